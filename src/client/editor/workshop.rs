//! The page on which an author chooses what to edit. It is the shelves, under the unsaved work.

use std::path::PathBuf;

use bevy::prelude::*;

use super::EditorDialog;
use crate::{
    client::{
        Screen, Step,
        screens::{Navigate, Shelf, date},
        theme::{self, Art},
        ui::*,
    },
    editor::{Backup, Start},
    files::{Error, disk, printable},
    rules::{Ruleset, tactics::Tactics},
};

/// While it is there, a scenario that is chosen is edited, and not played.
#[derive(Resource, Default)]
pub struct Workshop {
    unsaved: Vec<Widget>,
}

#[derive(Message, Clone, Debug, PartialEq)]
pub struct Discard(pub PathBuf);

pub fn plugin(app: &mut App) {
    app.add_message::<Discard>().add_systems(Update, discard.in_set(Step::Act));
}

pub fn offer_scenarios(world: &mut World) {
    world.resource_mut::<Dialogs>().clear();
    world.insert_resource(Workshop::new());
    world.insert_resource(Shelf::new(Tactics::NAME, true, world.resource::<AssetServer>().clone()));
    NextState::set_if_neq(&mut world.resource_mut(), Screen::Scenarios);
}

fn discard(
    mut intents: MessageReader<Discard>,
    mut commands: Commands,
    mut dialogs: ResMut<Dialogs>,
) {
    for Discard(path) in intents.read() {
        dialogs.clear();
        if let Err(error) = disk::remove_file(path) {
            dialogs.fail(Error::io("remove", path, &error));
        }
        commands.insert_resource(Workshop::new());
    }
}

impl Workshop {
    fn new() -> Self {
        Self { unsaved: Backup::all().into_iter().map(entry).collect() }
    }

    pub fn unsaved_work(&self) -> Option<Widget> {
        let list = column([heading("Unsaved work")]).with(self.unsaved.iter().cloned());
        (!self.unsaved.is_empty()).then(|| list.pad(24.0, 6.0))
    }
}

fn entry((path, backup): (PathBuf, Result<Backup, Error>)) -> Widget {
    let (title, about) = match &backup {
        Ok(Backup { title, path: Some(file), .. }) => {
            (printable(title), printable(&file.to_string_lossy()))
        }
        Ok(Backup { title, .. }) => (printable(title), "It has no file yet".into()),
        Err(error) => ("this file".into(), error.message().into()),
    };
    let words = column([text(&title).bold(), note(about)]).gap(0.0).one_line().clipped().grow();
    let resume = button("Go on", Navigate::Edit(Start::Backup(path.clone())))
        .lit(true)
        .enabled(backup.is_ok());
    let date = note(date(&path).unwrap_or_default());
    let discard = Navigate::Show(Dialog::Editor(EditorDialog::Discard { backup: path, title }));
    let content = [
        icon(Art::Brush, theme::ACCENT, 26.0),
        words,
        date,
        resume,
        button("Discard", discard).with_icon(Art::Trash),
    ];
    card([row(content).gap(10.0)]).pad(14.0, 7.0)
}
