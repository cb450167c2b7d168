//! Reads the saved matches for the menus. Each has to be played to its end, so a thread does it.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread::JoinHandle,
};

use crate::{
    client::{
        launch::{self, Summary},
        pacing::Pace,
    },
    files::{Error, folders},
};

pub type Read = (PathBuf, Result<Summary, Error>);

/// Dropping it stops the reading.
pub struct Records {
    read: Arc<Mutex<Vec<Read>>>,
    thread: JoinHandle<()>,
}

impl Records {
    /// At most so many, the one played last first.
    pub fn latest(most: usize) -> Self {
        let read = Arc::<Mutex<Vec<Read>>>::default();
        let shelf = Arc::downgrade(&read);
        let thread = std::thread::spawn(move || {
            let mut paths = folders::list("matches", "jsonl");
            paths.sort_by_cached_key(|path| path.metadata().and_then(|it| it.modified()).ok());
            for path in paths.into_iter().rev().take(most) {
                let summary = launch::summary(&path, &|| shelf.strong_count() > 0);
                let Some(read) = shelf.upgrade() else { return };
                read.lock().unwrap_or_else(PoisonError::into_inner).push((path, summary));
            }
        });
        Self { read, thread }
    }

    pub fn is_complete(&self) -> bool {
        self.thread.is_finished()
    }

    /// Those read so far. It keeps the frames coming until there are no more.
    pub fn so_far(&self, pace: &mut Pace) -> MutexGuard<'_, Vec<Read>> {
        if !self.is_complete() {
            pace.keep_going();
        }
        self.read.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
