//! Notices when the open scenario's file or one of its libraries changes, for its author to reload it.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, SystemTime},
};

use bevy::prelude::*;

use super::{PlayIntent, Session};
use crate::{
    client::{Request, launch::Launching, pacing, platform::IS_BROWSER, ui::Dialogs},
    files::{Choices, Source, disk, library_paths},
};

const LOOK_EVERY: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Watcher {
    path: PathBuf,
    folder: Option<PathBuf>,
    choices: Choices,
    changed: Arc<AtomicBool>,
}

impl Watcher {
    /// `None` for a scenario that is not a file. A thread looks, so that the window can sleep.
    pub fn new(path: PathBuf, mut source: Source, choices: Choices) -> Option<Self> {
        if !disk::is_file(&path) {
            return None;
        }
        let watcher = Self {
            path: path.clone(),
            folder: path.parent().map(Path::to_owned),
            choices: Choices { record: None, ..choices },
            changed: Arc::default(),
        };
        // A browser has only a copy of the file.
        if IS_BROWSER {
            return Some(watcher);
        }
        let changed = Arc::downgrade(&watcher.changed);
        std::thread::spawn(move || {
            let mut seen = None;
            let mut libraries = stamps_of_libraries(&source);
            while let Some(changed) = changed.upgrade() {
                let mut has_changed = false;
                let stamp = stamp_of(&path);
                if stamp.is_some() && std::mem::replace(&mut seen, stamp) != stamp {
                    let now = Source::read(&path).ok();
                    has_changed = now.as_ref().is_none_or(|now| now.text != source.text);
                    source = now.unwrap_or(source);
                }
                has_changed |= libraries.iter().any(|(path, stamp)| stamp_of(path) != *stamp);
                if has_changed {
                    libraries = stamps_of_libraries(&source);
                    changed.store(true, Relaxed);
                    pacing::wake();
                }
                drop(changed);
                std::thread::sleep(LOOK_EVERY);
            }
        });
        Some(watcher)
    }

    /// For a scenario that has a `folder` with its pictures, but no file to watch.
    pub fn idle(folder: Option<PathBuf>) -> Self {
        Self { folder, ..default() }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub fn has_changed(&self) -> bool {
        self.changed.load(Relaxed)
    }
}

/// When a file was last written, and its size.
type Stamp = (Option<SystemTime>, u64);

fn stamp_of(path: &Path) -> Option<Stamp> {
    path.metadata().ok().map(|it| (it.modified().ok(), it.len()))
}

fn stamps_of_libraries(scenario: &Source) -> Vec<(PathBuf, Option<Stamp>)> {
    library_paths(scenario).into_iter().map(|path| (path.clone(), stamp_of(&path))).collect()
}

pub fn reload(
    mut intents: MessageReader<PlayIntent>,
    mut commands: Commands,
    session: If<Res<Session>>,
    mut dialogs: ResMut<Dialogs>,
) {
    for intent in intents.read() {
        let (&PlayIntent::Reload(wanted), Some(watcher)) = (intent, &session.watcher) else {
            continue;
        };
        watcher.changed.store(false, Relaxed);
        if !wanted {
            continue;
        }
        let reloaded = Source::read(&watcher.path).and_then(|source| {
            // The file may no longer have all the players that seats were chosen for.
            let header = crate::client::launch::preview(&source, &watcher.choices.setup)?.header;
            let mut choices = watcher.choices.clone();
            choices.seats.retain(|(player, _)| header.find(player).is_ok());
            Ok(Request::Play(watcher.path.clone(), source, choices))
        });
        match reloaded {
            Ok(request) => commands.insert_resource(Launching::new(request)),
            Err(error) => dialogs.fail(error),
        }
    }
}
