//! Where a record is kept.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "system.rs")]
mod backend;

use std::path::{Path, PathBuf};

pub use self::backend::{RecordFile, delete};
use crate::files::{Error, folders};

/// When a method returns `Ok`, what it was given will survive a crash.
pub trait Storage: Send + Sync {
    /// Adds to the record, in place of whatever a failed call left behind.
    fn append(&mut self, lines: &str) -> Result<(), Error>;

    /// Replaces the turn being planned, whole or not at all.
    fn set_pending(&mut self, text: Option<&str>) -> Result<(), Error>;
}

/// Where a host keeps its secrets for `record`, and where the first release did: beside a link,
/// and not beside the record that it leads to.
pub fn key_files(record: &Path) -> [PathBuf; 2] {
    [folders::beside(record, "keys"), record.with_added_extension("keys")]
}
