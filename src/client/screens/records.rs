//! Reads the saved matches for the menus. Each has to be played to its end, so that goes on beside
//! the frames.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use crate::{
    client::{
        launch::{self, Summary},
        pacing::Pace,
        platform,
    },
    files::{Error, disk, folders},
};

pub type Read = (PathBuf, Result<Summary, Error>);

/// Dropping it stops the reading.
pub struct Records {
    read: Arc<Mutex<Vec<Read>>>,
}

impl Records {
    /// At most so many, the one played last first.
    pub fn latest(most: usize) -> Self {
        let read = Arc::<Mutex<Vec<Read>>>::default();
        let shelf = Arc::downgrade(&read);
        platform::spawn(async move || {
            let mut paths = folders::list("matches", "jsonl");
            paths.sort_by_cached_key(|path| disk::modified(path));
            for path in paths.into_iter().rev().take(most) {
                platform::make_way().await;
                let summary = launch::summary(&path, &|| shelf.strong_count() > 0);
                let Some(read) = shelf.upgrade() else { return };
                read.lock().unwrap_or_else(PoisonError::into_inner).push((path, summary));
            }
        });
        Self { read }
    }

    pub fn is_complete(&self) -> bool {
        Arc::weak_count(&self.read) == 0
    }

    /// Those read so far. It keeps the frames coming until there are no more.
    pub fn so_far(&self, pace: &mut Pace) -> MutexGuard<'_, Vec<Read>> {
        if !self.is_complete() {
            pace.keep_going();
        }
        self.read.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
