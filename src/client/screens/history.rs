//! Past matches, to watch or carry on with.

use bevy::prelude::*;

use super::records::{Read, Records};
use crate::{
    client::{Screen, Step, pacing::Pace, theme, ui::*},
    files::{folders, printable},
    report::count,
};

const MOST_SHOWN: usize = 60;

#[derive(Resource)]
struct History {
    records: Records,
    entries: Vec<Widget>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::History), |mut commands: Commands| {
        commands
            .insert_resource(History { records: Records::latest(MOST_SHOWN), entries: Vec::new() })
    });
    app.add_systems(OnExit(Screen::History), |mut commands: Commands| {
        commands.remove_resource::<History>()
    });
    app.add_systems(Update, compose.in_set(Step::Compose).run_if(in_state(Screen::History)));
}

fn entry((path, summary): Read) -> Widget {
    let age = match folders::age(&path).as_secs() / 60 {
        0 => "just now".into(),
        minutes @ ..60 => format!("{} ago", count(minutes, "minute")),
        minutes @ ..1440 => format!("{} ago", count(minutes / 60, "hour")),
        minutes => format!("{} ago", count(minutes / 1440, "day")),
    };
    let content = match summary {
        Ok(summary) => row([
            text(summary.title).bold().grow(),
            text(summary.standing).grow(),
            note(age).width(120.0),
        ])
        .with([
            button("Watch", Intent::Watch(path.clone())),
            button("Continue", Intent::Continue(path)).enabled(!summary.is_over),
        ]),
        Err(error) => row([text(error.message()).colour(theme::DANGER).grow()]),
    };
    card([content]).pad(12.0, 6.0)
}

fn compose(mut history: ResMut<History>, mut pace: ResMut<Pace>, mut layers: ResMut<Layers>) {
    let History { records, entries } = &mut *history;
    let is_complete = records.is_complete();
    entries.extend(records.so_far(&mut pace).drain(..).map(entry));
    let folder = folders::data("matches")
        .map_or_else(|error| error.message().into(), |it| printable(&it.to_string_lossy()));
    let remark = if !is_complete {
        Some(note("Reading..."))
    } else if entries.is_empty() {
        Some(text("No matches yet. Every match is saved here as you play."))
    } else {
        None
    };
    layers.screen = column([
        row([button("Back", Intent::Go(Screen::Menu)).key(Hotkey::Esc), title("Past matches")])
            .gap(16.0),
        scroll("history", entries.iter().cloned().chain(remark)),
        note(format!("The latest {MOST_SHOWN} are shown. All are kept in {folder}")),
    ])
    .gap(14.0)
    .pad(32.0, 24.0);
}
