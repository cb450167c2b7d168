//! Past matches, to watch or carry on with.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::{
    client::{
        Screen, Step,
        launch::{self, Summary},
        theme,
        ui::*,
    },
    files::{Error, folders, printable},
    report::count,
};

/// Each one shown has to be read to its end.
const MOST_SHOWN: usize = 60;

#[derive(Resource)]
struct History(Vec<Widget>);

/// The latest saved matches, the one played last first.
pub fn recent() -> impl Iterator<Item = (PathBuf, Result<Summary, Error>)> {
    let mut paths = folders::list("matches", "jsonl");
    paths.sort_by_cached_key(|path| path.metadata().and_then(|it| it.modified()).ok());
    paths.into_iter().rev().take(MOST_SHOWN).map(|path| (path.clone(), launch::summary(&path)))
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::History), |mut commands: Commands| {
        commands.insert_resource(History(recent().map(entry).collect()))
    });
    app.add_systems(Update, compose.in_set(Step::Compose).run_if(in_state(Screen::History)));
}

fn entry((path, summary): (PathBuf, Result<Summary, Error>)) -> Widget {
    let age =
        path.metadata().and_then(|it| it.modified()).ok().and_then(|time| time.elapsed().ok());
    let age = match age.unwrap_or_default().as_secs() / 60 {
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
            button("Continue", Intent::Resume(path)).enabled(!summary.is_over),
        ]),
        Err(error) => row([text(error.message()).colour(theme::DANGER).grow()]),
    };
    card([content]).pad(12.0, 6.0)
}

fn compose(history: Res<History>, mut layers: ResMut<Layers>) {
    let folder = folders::data("matches")
        .map_or_else(|error| error.message().into(), |it| printable(&it.to_string_lossy()));
    let nothing = history
        .0
        .is_empty()
        .then(|| text("No matches yet. Every match is saved here as you play."));
    layers.screen = column([
        row([button("Back", Intent::Go(Screen::Menu)).key(Hotkey::Esc), title("Past matches")])
            .gap(16.0),
        scroll("history", history.0.iter().cloned().chain(nothing)),
        note(format!("The latest {MOST_SHOWN} are shown. All are kept in {folder}")),
    ])
    .gap(14.0)
    .pad(32.0, 24.0);
}
