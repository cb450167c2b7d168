//! Opening files: by the browser's dialog, or by dropping them on the page.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use crossbeam_channel::Receiver;
use js_sys::{Map, Uint8Array};
use wasm_bindgen::prelude::*;

use super::wake;
use crate::{
    client::{
        Step,
        pacing::Pace,
        screens::{Navigate, navigate},
        settings::Settings,
        ui::*,
    },
    files::{Document, disk},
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
        text("Choose a scenario to play, or a record to watch. You can also drop it on the page."),
        note("If a scenario uses libraries or pictures, choose them along with it."),
    ];
    let buttons = [
        button("Cancel", Navigate::Close).key(Hotkey::Esc),
        button("Choose files", Browse).primary(),
    ];
    dialog("Open a file", 620.0, body, buttons)
}

fn ask(mut moves: MessageReader<Navigate>, mut asked: MessageReader<Browse>) {
    let shown = moves.read().filter(|it| **it == Navigate::Show(Dialog::Open));
    if shown.count() + asked.read().count() > 0 {
        browse();
    }
}

fn collect(opened: Res<Opened>, mut commands: Commands, mut pace: ResMut<Pace>) {
    for path in opened.0.try_iter().filter_map(|paths| paths.into_iter().min_by_key(|it| rank(it)))
    {
        commands.write_message(Navigate::Choose(path));
        pace.keep_going();
    }
}

/// Of several files, the one that uses the others has the lowest.
fn rank(path: &Path) -> u8 {
    match Document::open(path) {
        Ok(document) if document.is_campaign() => 0,
        Ok(document) if document.is_library() => 3,
        Ok(_) => 1,
        Err(_) if path.extension().is_some_and(|it| it == "ron" || it == "jsonl") => 2,
        Err(_) => 4,
    }
}
