//! Past matches, to watch, carry on with or delete.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{
    Navigate, page_head,
    records::{Read, Records},
};
use crate::{
    client::{
        Screen, Step,
        board::Ground,
        pacing::Pace,
        platform::IS_BROWSER,
        sharing::Share,
        theme::{self, Art},
        ui::*,
    },
    files::{disk, folders, printable, record},
};

const MOST_SHOWN: usize = 60;

#[derive(Message, Clone, Debug, PartialEq)]
pub struct Delete(pub PathBuf);

#[derive(Resource)]
struct History {
    records: Records,
    entries: Vec<(PathBuf, Widget)>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::History), |mut commands: Commands| {
        commands.remove_resource::<Ground>();
        commands
            .insert_resource(History { records: Records::latest(MOST_SHOWN), entries: Vec::new() });
    });
    app.add_systems(OnExit(Screen::History), |mut commands: Commands| {
        commands.remove_resource::<History>();
    });
    let systems = (delete.in_set(Step::Act), compose.in_set(Step::Compose));
    app.add_message::<Delete>().add_systems(Update, systems.run_if(in_state(Screen::History)));
}

fn delete(
    mut intents: MessageReader<Delete>,
    mut history: ResMut<History>,
    mut dialogs: ResMut<Dialogs>,
) {
    for Delete(path) in intents.read() {
        dialogs.clear();
        match record::delete(path) {
            Ok(()) => history.entries.retain(|(listed, _)| listed != path),
            Err(error) => dialogs.fail(error),
        }
    }
}

/// When it was last written, in the local time.
pub fn date(file: &Path) -> Option<String> {
    let written = jiff::Zoned::try_from(disk::modified(file)?).ok()?;
    Some(written.strftime("%-d %b %Y, %H:%M").to_string())
}

fn entry((path, summary): Read) -> (PathBuf, Widget) {
    let lines =
        |top: Widget, bottom: Widget| column([top, bottom]).gap(0.0).one_line().clipped().grow();
    let date = note(date(&path).unwrap_or_default());
    let (title, content) = match summary {
        Ok(summary) => {
            let (art, colour) = match (summary.is_won, summary.is_over) {
                (true, _) => (Art::Trophy, theme::ACCENT),
                (false, true) => (Art::Swords, theme::MUTED),
                (false, false) => (Art::Hourglass, theme::MUTED),
            };
            let content = row([
                icon(art, colour, 26.0),
                lines(text(&summary.title).bold(), note(summary.players)),
                lines(text(summary.standing), date),
                button("Watch", Navigate::Choose(path.clone())),
                button("Continue", Navigate::Continue(path.clone())).enabled(!summary.is_over),
            ]);
            (summary.title, content)
        }
        Err(error) => {
            let content = row([text(error.message()).colour(theme::DANGER).grow(), date]);
            ("this record".into(), content)
        }
    };
    let delete = Navigate::Show(Dialog::Delete { record: path.clone(), title });
    let download = icon_button(Art::Download, "Download", Share::Record(path.clone()));
    let content = content.with(IS_BROWSER.then_some(download));
    let content = content.with([button("Delete", delete).with_icon(Art::Trash)]).gap(10.0);
    (path, card([content]).pad(14.0, 7.0))
}

fn compose(mut history: ResMut<History>, mut pace: ResMut<Pace>, mut layers: ResMut<Layers>) {
    let History { records, entries } = &mut *history;
    let is_complete = records.is_complete();
    entries.extend(records.so_far(&mut pace).drain(..).map(entry));
    let folder = match folders::data("matches") {
        _ if IS_BROWSER => "this browser, which may clear them: download those that matter.".into(),
        Ok(folder) => printable(&folder.to_string_lossy()),
        Err(error) => error.message().into(),
    };
    let remark = if !is_complete {
        Some(note("Reading..."))
    } else if entries.is_empty() {
        Some(text("No matches yet. Every match is saved here as you play."))
    } else {
        None
    };
    let limit =
        (entries.len() == MOST_SHOWN).then(|| format!("The latest {MOST_SHOWN} are shown. "));
    layers.screen = column([
        page_head("Past matches", Navigate::Go(Screen::Title)),
        scroll("history", entries.iter().map(|(_, entry)| entry.clone())).with(remark),
        note(format!("{}All are kept in {folder}", limit.unwrap_or_default())),
    ])
    .gap(14.0)
    .pad(24.0, 16.0);
}
