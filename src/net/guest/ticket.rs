//! Keeps a seat's token on disk, so that a guest that was killed gets its seat back.

use std::{
    fs::{self, File},
    path::PathBuf,
};

use crate::files::folders;

pub struct Ticket {
    path: PathBuf,
    /// Held while the guest runs, so that a second guest on this machine does not push it out.
    _lock: File,
}

impl Ticket {
    /// `None` if another guest has it, or there is nowhere to keep it.
    pub fn open(address: &str, player: &str) -> Option<Self> {
        let folder = folders::data("seats").ok()?;
        fs::create_dir_all(&folder).ok()?;
        // Hashed, so that no name becomes a path.
        let name =
            blake3::hash(format!("{address}\n{}", player.to_lowercase()).as_bytes()).to_hex();
        let path = folder.join(&name[..32]);
        let lock = File::create(path.with_extension("lock")).ok()?;
        lock.try_lock().ok()?;
        Some(Self { path, _lock: lock })
    }

    pub fn token(&self) -> Option<String> {
        fs::read_to_string(&self.path).ok()
    }

    /// Without a copy on disk the guest can still play, and return while it keeps running.
    pub fn keep(&self, token: &str) {
        let _ = folders::replace(&self.path, token.as_bytes());
    }

    pub fn discard(self) {
        let _ = [self.path.with_extension("lock"), self.path].map(fs::remove_file);
    }
}
