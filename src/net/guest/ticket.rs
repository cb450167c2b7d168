//! What a guest keeps on disk, so that after a kill it gets its seat and its queued orders back.

use std::{io::ErrorKind, path::PathBuf};

use super::Address;
use crate::files::{
    Error,
    disk::{self, Lock},
    folders,
    record::Plans,
};

/// The file of a seat's token.
pub struct Ticket {
    path: PathBuf,
    /// Held while the guest runs, so that a second guest on this machine does not push it out.
    _lock: Lock,
}

impl Ticket {
    /// `None` if another guest on this machine has it.
    pub fn open(address: &Address, player: &str) -> Result<Option<Self>, Error> {
        let path = folders::seat_file(&format!("{address}\n{}", player.to_lowercase()))?;
        let lock = disk::create_dir_all(folders::data("seats")?)
            .and_then(|()| Lock::take(path.with_extension("lock")));
        match lock {
            Ok(lock) => Ok(Some(Self { path, _lock: lock })),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(None),
            Err(error) => Err(Error::io("write", &path, &error)),
        }
    }

    pub fn token(&self) -> Option<String> {
        String::from_utf8(disk::read(&self.path).ok()?).ok()
    }

    pub fn keep(&self, token: &str) -> Result<(), Error> {
        folders::replace(&self.path, token.as_bytes())
    }

    /// Leaves the file with that `token`, or removes it.
    pub fn put_back(&self, token: Option<&str>) {
        match token {
            Some(token) => _ = self.keep(token),
            None => _ = disk::remove_file(&self.path),
        }
    }
}

/// The file of a seat's queues. The host hears only of each round's orders.
pub struct PlansFile(PathBuf);

impl PlansFile {
    pub fn of(token: &str) -> Result<Self, Error> {
        Ok(Self(folders::seat_file(token)?.with_extension("plans")))
    }

    /// With the turn that they were made for.
    pub fn read(&self) -> Option<(u32, Plans)> {
        serde_json::from_slice(&disk::read(&self.0).ok()?).ok()
    }

    pub fn write(&self, turn: u32, plans: &Plans) -> Result<(), Error> {
        if plans.is_empty() {
            self.discard();
            return Ok(());
        }
        folders::replace(&self.0, serde_json::json!([turn, plans]).to_string().as_bytes())
    }

    pub fn discard(&self) {
        let _ = disk::remove_file(&self.0);
    }
}
