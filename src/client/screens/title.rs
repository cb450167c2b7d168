//! The first screen.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{Navigate, PUZZLES, records::Records, scenarios::new_battle};
use crate::{
    client::{
        Screen, Step,
        pacing::Pace,
        platform,
        rooms::Games,
        theme::{self, Art},
        ui::*,
    },
    files::builtin,
    rules::{Ruleset, duel::Duel, reactor::Reactor, tactics::Tactics},
};

#[derive(Resource)]
struct Title {
    last_played: Records,
    quick_battle: PathBuf,
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), |mut commands: Commands| {
        commands
            .insert_resource(Title { last_played: Records::latest(1), quick_battle: new_battle() });
    });
    app.add_systems(OnExit(Screen::Title), |mut commands: Commands| {
        commands.remove_resource::<Title>();
    });
    app.add_systems(Update, compose.in_set(Step::Compose).run_if(in_state(Screen::Title)));
}

fn compose(
    (state, games): (Res<Title>, Res<Games>),
    mut pace: ResMut<Pace>,
    mut layers: ResMut<Layers>,
) {
    let is_read = state.last_played.is_complete();
    let last_played = state.last_played.so_far(&mut pace);
    let resume = match last_played.first() {
        Some((path, Ok(summary))) if !summary.is_over => vec![
            menu_button(Art::Play, "Continue", Hotkey::Enter, Navigate::Continue(path.clone()))
                .lit(true),
            row([note(format!("{}. {}.", summary.title, summary.standing)).one_line()]).clipped(),
        ],
        _ => Vec::new(),
    };
    let is_newcomer = is_read && last_played.is_empty();
    let leads = is_read && resume.is_empty();
    let online = match games.due() {
        0 => "Online".into(),
        due => format!("Online: your move ({due})"),
    };
    let entry = |art, label, key: char, intent| menu_button(art, label, key.into(), intent);
    let minor = |art, label, key: char, intent| tile(art, label, Some(key.into()), intent).grow();
    let pair = |entries: [Widget; 2]| row(entries.map(|it| it.gap(8.0).grow()));
    let campaign = entry(Art::Banner, "Campaign", 'C', Navigate::Play(builtin::CAMPAIGN.into()));
    let advice = is_newcomer.then(|| note("New here? Its first battle teaches you to play."));
    let resume = (!resume.is_empty()).then(|| column(resume).gap(2.0).clipped());
    let mut campaign = column([campaign.lit(leads)]).with(advice).gap(2.0);
    if resume.is_none() {
        campaign = campaign.style(|node| node.grid_column = GridPlacement::span(2));
    }
    let entries = column(resume).with([
        campaign,
        entry(Art::Dice, "Quick battle", 'Q', Navigate::Play(state.quick_battle.clone())),
        pair([
            entry(Art::Swords, "Battles", 'B', Navigate::Browse(Tactics::NAME)),
            entry(Art::Puzzle, "Puzzles", 'Z', Navigate::Browse(PUZZLES)),
        ]),
        entry(Art::Globe, &online, 'J', Navigate::Go(Screen::Online)).lit(games.due() > 0),
        pair([
            entry(Art::Orb, "Reactor", 'R', Navigate::Browse(Reactor::NAME)),
            entry(Art::Skull, "Duel", 'D', Navigate::Browse(Duel::NAME)),
        ]),
        entry(Art::Brush, "Edit", 'E', Navigate::Workshop),
    ]);
    let entries = entries
        .gap(7.0)
        .when_compact(|it| it.in_columns(2).style(|node| node.align_items = AlignItems::Start));
    let menu = column([
        title("GRIDLOCK")
            .size(52.0)
            .colour(theme::ACCENT)
            .one_line()
            .when_compact(|it| it.size(40.0)),
        text("Plan in secret. Then everything happens at once.").size(13.5).colour(theme::MUTED),
        spacer(),
        entries,
        spacer(),
        row([
            minor(Art::Scroll, "Past matches", 'P', Navigate::Go(Screen::History)),
            minor(Art::Folder, "Open", 'O', Navigate::Show(Dialog::Open)),
            minor(Art::Gear, "Settings", 'S', Navigate::Show(Dialog::Settings)),
            platform::last_tile().grow(),
        ])
        .gap(4.0),
    ]);
    let menu = menu.gap(7.0).pad(22.0, 22.0).width(380.0).fill(theme::PANEL.with_alpha(0.985));
    let menu = menu.when_compact(|it| it.gap(3.0).pad(16.0, 10.0).width(590.0));
    let menu = column([menu
        .rounded(14.0)
        .style(|node| (node.flex_grow, node.max_height) = (1.0, px(660)))]);
    let menu = menu.centred().pad(20.0, 20.0).when_compact(|it| it.pad(10.0, 10.0));
    layers.screen = row([menu, spacer().role(Role::Backdrop)]).stretched().gap(0.0);
}
