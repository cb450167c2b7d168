//! A match that is one of a campaign's battles. It is known by its scenario, however it was opened.

use std::path::{Path, PathBuf};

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
        disk,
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

/// The path of the campaign that was played last. Two campaigns may have the very same battle.
#[derive(Resource, Default)]
pub struct Latest(pub PathBuf);

pub fn plugin(app: &mut App) {
    let follow = (
        recognise.run_if(resource_added::<Session>),
        (credit, describe).chain().run_if(resource_exists::<Fighting>),
    );
    app.init_resource::<Latest>();
    let in_a_battle = resource_exists::<Game<Tactics>>;
    app.add_systems(Update, follow.chain().in_set(Step::Describe).run_if(in_a_battle));
    app.add_systems(OnExit(Screen::Match), |mut commands: Commands| {
        commands.remove_resource::<Fighting>();
    });
}

fn recognise(
    mut commands: Commands,
    (game, mut session): (Res<Game<Tactics>>, ResMut<Session>),
    (mut latest, mut dialogs): (ResMut<Latest>, ResMut<Dialogs>),
) {
    commands.remove_resource::<Fighting>();
    if session.mode != Mode::Local || session.own != [PLAYER] {
        return;
    }
    let rules = game.current().rules();
    match find(rules, session.record.as_deref(), &latest.0) {
        Ok(None) => {}
        Ok(Some(fighting)) => {
            if let Some(folder) = &fighting.journey.campaign.chapters[fighting.chapter].folder {
                session.looks = Looks::new(&**rules, Some(folder));
                commands.insert_resource(rules.ground(&session.looks.pictures));
            }
            latest.0.clone_from(&fighting.journey.path);
            commands.insert_resource(fighting);
        }
        Err(error) => dialogs.fail(format!("This match counts for no campaign.\n{error}")),
    }
}

/// The campaign that has an attempt at this battle. It is told of this match's record.
fn find(rules: &Tactics, record: Option<&Path>, latest: &Path) -> Result<Option<Fighting>, Error> {
    let (mut claims, mut unreadable) = (Vec::new(), None);
    for file in ProgressFile::all() {
        match file.load() {
            Ok(progress) => claims.extend(progress.claim(rules, record)),
            Err(error) => unreadable = Some(error),
        }
    }
    let best = claims.into_iter().max_by_key(|it| (it.is_its_record, it.campaign == latest));
    let Some(claim) = best else {
        // A match that is only now begun came by way of its campaign, if it has one.
        let is_resumed = record.is_some_and(disk::exists);
        return unreadable.filter(|_| is_resumed).map_or(Ok(None), Err);
    };
    let mut journey = Journey::before_loading(&claim.campaign)?;
    let chapters = &journey.campaign.chapters;
    let Some(chapter) = chapters.iter().position(|it| it.name == rules.header.name) else {
        return Ok(None);
    };
    journey.note_attempt(rules, record)?;
    Ok(Some(Fighting { journey, chapter, victory: None }))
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
                again: None,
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
