//! Opening files: by the browser's dialog, or by dropping them on the page.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use crossbeam_channel::Receiver;
use js_sys::{Map, Uint8Array};
use wasm_bindgen::prelude::*;

use super::{address, wake};
use crate::{
    client::{
        Step,
        pacing::Pace,
        screens::{Navigate, navigate},
        settings::Settings,
        ui::*,
    },
    files::{Document, Error, disk},
};

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    /// `take` gets the bytes of each file by its name.
    fn onOpened(take: &Closure<dyn Fn(Map)>);
    fn browse();
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
struct Browse;

/// The files that have been opened together.
#[derive(Resource)]
struct Opened(Receiver<Vec<PathBuf>>);

pub fn plugin(app: &mut App) {
    let (sender, opened) = crossbeam_channel::unbounded();
    let take = Closure::new(move |files: Map| {
        let mut paths = Vec::new();
        files.for_each(&mut |bytes, name| {
            let name = name.as_string().unwrap_or_default();
            paths.push(disk::take_in(&name, Uint8Array::from(bytes).to_vec()));
        });
        let _ = sender.send(paths);
        wake();
    });
    onOpened(&take);
    take.forget();
    app.insert_resource(Opened(opened)).add_message::<Browse>();
    app.add_systems(Update, (ask, collect).before(navigate).in_set(Step::Act));
}

pub fn open_dialog(_: &Settings) -> Widget {
    let body = [
        text("Choose a scenario or a campaign to play, or a record to watch."),
        note("Choose the files that it uses along with it. You can also drop them on the page."),
    ];
    let buttons = [
        button("Cancel", Navigate::Close).key(Hotkey::Esc),
        button("Choose files", Browse).primary(),
    ];
    dialog("Open a file", 620.0, body, buttons)
}

/// A page has no folders to choose from.
pub fn browse_to_save() -> Option<Widget> {
    None
}

fn ask(mut moves: MessageReader<Navigate>, mut asked: MessageReader<Browse>) {
    let shown = moves.read().filter(|it| **it == Navigate::Show(Dialog::Open));
    if shown.count() + asked.read().count() > 0 {
        browse();
    }
}

fn collect(
    opened: Res<Opened>,
    mut commands: Commands,
    (mut pace, mut dialogs): (ResMut<Pace>, ResMut<Dialogs>),
) {
    for paths in opened.0.try_iter() {
        match paths.into_iter().map(|path| (Kind::of(&path), path)).min() {
            Some((Kind::Other, path)) => dialogs.fail(nothing_to_play(&path)),
            Some((_, path)) => {
                address::clear();
                commands.write_message(Navigate::Choose(path));
            }
            None => {}
        }
        pace.keep_going();
    }
}

fn nothing_to_play(path: &Path) -> Error {
    let name = path.file_name().unwrap_or_default().display();
    Error::new(format!("{name} is not a scenario, a campaign or a record"))
        .with_help("their names end in .ron or .jsonl; a scenario that you open next can use it")
}

/// Of several files, the one that uses the others comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Campaign,
    Scenario,
    RecordOrFaulty,
    Library,
    Other,
}

impl Kind {
    fn of(path: &Path) -> Self {
        let is_ours = path.extension().is_some_and(|it| it == "ron" || it == "jsonl");
        match Document::open(path) {
            Ok(document) if document.is_campaign() => Self::Campaign,
            Ok(document) if document.is_library() => Self::Library,
            Ok(_) => Self::Scenario,
            Err(_) if is_ours => Self::RecordOrFaulty,
            Err(_) => Self::Other,
        }
    }
}
