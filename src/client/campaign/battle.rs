//! A match that is one of a campaign's battles. It is known by its scenario, however it was opened.

use bevy::prelude::*;

use super::{Arrival, CampaignIntent, journey::Journey, story};
use crate::{
    client::{
        Screen, Step,
        play::{BoardView, Epilogue, Hud, Looks, Mode, Playback, Session},
        theme::{self, Art},
        ui::*,
    },
    engine::Game,
    files::{
        Error,
        campaign::{Medal, PLAYER, ProgressFile, Victory},
    },
    rules::{
        tactics::{Event, Tactics},
        words::joint_clause,
    },
};

#[derive(Resource)]
struct Fighting {
    journey: Journey,
    chapter: usize,
    /// Once the battle is won.
    victory: Option<Victory>,
}

pub fn plugin(app: &mut App) {
    let follow = (
        recognise.run_if(resource_added::<Session>),
        (credit, describe).chain().run_if(resource_exists::<Fighting>),
    );
    let in_a_battle = resource_exists::<Game<Tactics>>;
    app.add_systems(Update, follow.chain().in_set(Step::Describe).run_if(in_a_battle));
    app.add_systems(OnExit(Screen::Match), |mut commands: Commands| {
        commands.remove_resource::<Fighting>();
    });
}

fn recognise(
    mut commands: Commands,
    (game, mut session): (Res<Game<Tactics>>, ResMut<Session>),
    mut dialogs: ResMut<Dialogs>,
) {
    commands.remove_resource::<Fighting>();
    if session.mode != Mode::Local || session.own != [PLAYER] {
        return;
    }
    let rules = game.current().rules();
    match find(rules, &session) {
        Ok(None) => {}
        Ok(Some(fighting)) => {
            if let Some(folder) = &fighting.journey.campaign.chapters[fighting.chapter].folder {
                session.looks = Looks::new(&**rules, Some(folder));
                commands.insert_resource(rules.ground(&session.looks.pictures));
            }
            commands.insert_resource(fighting);
        }
        Err(error) => dialogs.fail(format!("This match counts for no campaign.\n{error}")),
    }
}

/// The campaign that has an attempt at this battle. It is told of this match's record.
fn find(rules: &Tactics, session: &Session) -> Result<Option<Fighting>, Error> {
    let (record, mut unreadable) = (session.record.as_deref(), None);
    for file in ProgressFile::all() {
        let progress = file.load().inspect_err(|error| unreadable = Some(error.clone()));
        let Some(path) = progress.ok().and_then(|it| it.campaign_of(rules, record)) else {
            continue;
        };
        let mut journey = Journey::before_loading(&path)?;
        let chapters = &journey.campaign.chapters;
        if let Some(chapter) = chapters.iter().position(|it| it.name == rules.header.name) {
            journey.note_attempt(rules, record)?;
            return Ok(Some(Fighting { journey, chapter, victory: None }));
        }
    }
    // A match that is only now begun came by way of its campaign, if it has one.
    let is_resumed = record.is_some_and(|record| record.exists());
    unreadable.filter(|_| is_resumed).map_or(Ok(None), Err)
}

fn events(playback: &Playback<Tactics>, rounds: usize) -> impl Iterator<Item = &Event> + Clone {
    playback.turns[..rounds].iter().flat_map(|turn| &turn.events)
}

/// As soon as the engine has the result, so that leaving during the last animation loses nothing.
fn credit(
    (game, playback): (Res<Game<Tactics>>, Res<Playback<Tactics>>),
    mut fighting: ResMut<Fighting>,
    mut dialogs: ResMut<Dialogs>,
) {
    let Fighting { journey, chapter, victory: noted @ None } = &mut *fighting else { return };
    let (campaign, rounds) = (journey.campaign.clone(), playback.turns.len());
    if rounds != game.current().turns_played() as usize {
        return;
    }
    *noted = campaign.victory(*chapter, game.current(), events(&playback, rounds));
    let Some(victory) = noted else { return };
    let battle = &campaign.chapters[*chapter].name;
    if let Err(error) = journey.update(|progress| progress.add_victory(battle, victory)) {
        let rescue =
            "The match's record has the win, and opening the campaign takes it from there.";
        dialogs.fail(format!("{error}\n{rescue}"));
    }
}

fn describe(
    fighting: Res<Fighting>,
    (game, playback): (Res<Game<Tactics>>, Res<Playback<Tactics>>),
    mut hud: ResMut<Hud>,
) {
    let Fighting { journey, chapter, victory } = &*fighting;
    let medals = &journey.campaign.chapters[*chapter].medals;
    let shown = playback.turn();
    let is_over = game.current().outcome().is_some() && playback.is_live();
    let soonest_win = shown as u32 + u32::from(!is_over);
    // The others are in the strip already, as goals.
    let chips = medals.iter().filter(|it| matches!(it, Medal::Within(_) | Medal::NobodyLost));
    let is_open =
        |it: &&Medal| it.holds(game.current().rules(), soonest_win, events(&playback, shown));
    let chips = chips.filter(is_open).map(|medal| {
        let label = if let Medal::Within(rounds) = medal {
            format!("by round {rounds}")
        } else {
            "all live".into()
        };
        let label = note(label).colour(theme::ACCENT).one_line();
        let chip = row([icon(Art::Medal, theme::ACCENT, 17.0), label]);
        chip.gap(2.0).hint(format!("A medal that can still be earned: {}.", medal.text()))
    });
    hud.aside = Some(row(chips).gap(10.0));

    let to_campaign = |arrival| CampaignIntent::Open(journey.path.clone(), arrival);
    hud.epilogue = match victory {
        Some(Victory { medals: earned, fallen }) => {
            let medals =
                medals.iter().map(|it| story::medal(it.text(), earned.contains(&it.text())));
            let fallen = Vec::from_iter(fallen.iter().map(String::as_str));
            let dead = (!fallen.is_empty())
                .then(|| text(joint_clause(&fallen, "has fallen.")).colour(theme::DANGER));
            Epilogue {
                summary: Some(column([heading("Medals")]).with(medals).with(dead).width(340.0)),
                next: Some(button("Continue", to_campaign(Arrival::Victory(*chapter)))),
                back: None,
            }
        }
        None => {
            let back = button("Map", to_campaign(Arrival::Battle(*chapter))).key('Q');
            Epilogue { back: Some(back), ..default() }
        }
    };
}
