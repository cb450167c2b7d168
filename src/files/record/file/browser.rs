//! A record in a browser's storage. It is always written whole, so two tabs cannot mix their turns;
//! and a tab that has fallen behind writes nothing, so it cannot undo the other's.

use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use crate::files::{
    Error, disk, folders,
    record::{Storage, pending},
};

pub struct RecordFile {
    path: PathBuf,
    /// All that it held when this tab last read or wrote it.
    bytes: Vec<u8>,
    sound_bytes: usize,
    /// The same of the turn being planned.
    pending: Option<Vec<u8>>,
}

impl RecordFile {
    pub fn new(path: PathBuf) -> Self {
        Self { path, bytes: Vec::new(), sound_bytes: 0, pending: None }
    }

    /// It never fails for want of storage, which must not keep a guest out of a match.
    pub fn reserve(path: Option<PathBuf>) -> Result<Self, Error> {
        path.map_or_else(folders::new_record, Ok).map(Self::new)
    }

    /// A record of which `read_bytes` have been read, to be carried on after `sound_bytes`.
    pub fn open(path: &Path, read_bytes: u64, sound_bytes: u64) -> Result<Self, Error> {
        let bytes = disk::read(path).map_err(|error| Error::io("read", path, &error))?;
        if bytes.len() as u64 != read_bytes {
            return Err(overtaken());
        }
        let pending = disk::read(pending::beside(path)).ok();
        Ok(Self { path: path.into(), bytes, sound_bytes: sound_bytes as usize, pending })
    }

    /// One that has been deleted meanwhile is written anew.
    fn check_unchanged(&self) -> Result<(), Error> {
        match disk::read(&self.path) {
            Ok(bytes) if bytes != self.bytes => Err(overtaken()),
            Ok(_) if disk::read(pending::beside(&self.path)).ok() != self.pending => {
                Err(overtaken())
            }
            Err(error) if error.kind() != ErrorKind::NotFound => Err(Error::new(error)),
            _ => Ok(()),
        }
    }
}

fn overtaken() -> Error {
    Error::new("another tab has played on in this match, so reload this page to go on from there")
}

impl Storage for RecordFile {
    fn append(&mut self, lines: &str) -> Result<(), Error> {
        self.check_unchanged()?;
        let bytes = [&self.bytes[..self.sound_bytes], lines.as_bytes()].concat();
        disk::replace(&self.path, &bytes).map_err(Error::new)?;
        (self.sound_bytes, self.bytes) = (bytes.len(), bytes);
        Ok(())
    }

    fn set_pending(&mut self, text: Option<&str>) -> Result<(), Error> {
        self.check_unchanged()?;
        let path = pending::beside(&self.path);
        let stored = match text {
            Some(text) => disk::replace(&path, text.as_bytes()),
            None => disk::remove_file(&path),
        };
        stored.map_err(Error::new)?;
        self.pending = text.map(Into::into);
        Ok(())
    }
}

/// Removes a record, and the turn being planned in it.
pub fn delete(path: &Path) -> Result<(), Error> {
    let removed: io::Result<()> =
        [path, &pending::beside(path)].into_iter().try_for_each(disk::remove_file);
    removed.map_err(|error| Error::io("delete", path, &error))
}
