//! A record on disk, kept so that a kill or a full disk leaves every finished turn readable.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use super::key_files;
use crate::files::{
    Error,
    disk::{self, Lock},
    folders,
    record::{Storage, pending},
};

/// A record's file, and those beside it.
pub struct RecordFile {
    path: PathBuf,
    /// `None` until the first lines create it.
    file: Option<File>,
    sound_bytes: u64,
    /// The file's length as it was left here; not known after a failed write.
    length: Option<u64>,
    lock: Option<Lock>,
}

impl RecordFile {
    /// A file to be made when there is something to put in it.
    pub fn new(path: PathBuf) -> Self {
        Self { path, file: None, sound_bytes: 0, length: None, lock: None }
    }

    /// As [`new`](Self::new), at `path` or else in the data folder, but finds out now whether it
    /// can be made.
    pub fn reserve(path: Option<PathBuf>) -> Result<Self, Error> {
        let mut record = Self::new(path.map_or_else(folders::new_record, Ok)?);
        let tried = record.claim().and_then(|()| match &mut record.file {
            // A device that takes nothing says so even of an empty write.
            Some(file) => file.write(&[]).map(drop),
            None => disk::stage(&record.path, b"\n").map(drop),
        });
        tried.map_err(|error| record.explain(&error))?;
        Ok(record)
    }

    /// A record of which `read_bytes` have been read, to be carried on after `sound_bytes`.
    pub fn open(path: &Path, read_bytes: u64, sound_bytes: u64) -> Result<Self, Error> {
        let failed = |error| Error::io("write to", path, &error);
        let file = File::options().write(true).open(path).map_err(failed)?;
        let lock = lock(path).map_err(failed)?;
        if file.metadata().map_err(failed)?.len() != read_bytes {
            return Err(Error::new(format!("{} changed while it was being read", path.display())));
        }
        Ok(Self {
            path: path.into(),
            file: Some(file),
            sound_bytes,
            length: Some(read_bytes),
            lock,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn is_pipe_or_device(&self) -> bool {
        self.path.metadata().is_ok_and(|it| !it.is_file())
    }

    /// Takes the lock, and opens what is at the path if it has nothing to lose.
    fn claim(&mut self) -> io::Result<()> {
        if self.path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        if self.lock.is_none() && !self.is_pipe_or_device() {
            self.lock = lock(&self.path)?;
        }
        if self.path.exists() {
            self.file = Some(File::options().write(true).open(&self.path)?);
        }
        Ok(())
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.file.is_none() {
            self.claim()?;
        }
        let Some(file) = &mut self.file else {
            // The file appears with its first lines in it, or not at all.
            self.file = Some(disk::stage(&self.path, bytes)?.persist_noclobber(&self.path)?);
            return disk::sync_folder_of(&self.path);
        };
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return file.write_all(bytes);
        }
        // The lock goes by the name, and a file can have several.
        if self.length.is_some_and(|length| length != metadata.len()) {
            return Err(io::Error::other("something else has written to it"));
        }
        self.length = None;
        file.set_len(self.sound_bytes)?;
        file.seek(SeekFrom::Start(self.sound_bytes))?;
        file.write_all(bytes)?;
        file.sync_data()
    }

    fn explain(&self, error: &io::Error) -> Error {
        if error.kind() != ErrorKind::AlreadyExists {
            return Error::io("save to", &self.path, error);
        }
        Error::new(format!("{} exists already", self.path.display())).with_help(
            "a record is never overwritten: choose another name, or carry on with --resume",
        )
    }
}

impl Storage for RecordFile {
    fn append(&mut self, lines: &str) -> Result<(), Error> {
        self.write(lines.as_bytes()).map_err(|error| self.explain(&error))?;
        self.sound_bytes += lines.len() as u64;
        self.length = Some(self.sound_bytes);
        Ok(())
    }

    fn set_pending(&mut self, text: Option<&str>) -> Result<(), Error> {
        // Nothing resumes from a pipe.
        if self.is_pipe_or_device() {
            return Ok(());
        }
        let path = pending::beside(&self.path);
        match text {
            Some(text) => folders::replace(&path, text.as_bytes()),
            None if path.exists() => fs::remove_file(&path)
                .and_then(|()| disk::sync_folder_of(&path))
                .map_err(|error| Error::io("remove", &path, &error)),
            None => Ok(()),
        }
    }
}

/// Removes a record and every file beside it, unless it is being played. Of a link to a record,
/// only the link goes.
pub fn delete(path: &Path) -> Result<(), Error> {
    let failed = |error| Error::io("delete", path, &error);
    if path.is_symlink() {
        return fs::remove_file(path).map_err(failed);
    }
    let _lock = lock(path).map_err(failed)?;
    let [keys, _] = key_files(path);
    let beside = [pending::beside(path), keys];
    // The record goes first, so that one that cannot be deleted loses nothing.
    fs::remove_file(path).map_err(failed)?;
    for file in beside {
        disk::unstage(&file);
        if file.exists() {
            fs::remove_file(&file).map_err(|error| Error::io("delete", &file, &error))?;
        }
    }
    Ok(())
}

/// Keeps other writers out, and clears away what one that was killed left half written.
fn lock(record: &Path) -> io::Result<Option<Lock>> {
    let lock = match Lock::take(folders::beside(record, "lock")) {
        Ok(lock) => lock,
        Err(error) if error.kind() == ErrorKind::WouldBlock => {
            return Err(io::Error::other("another Gridlock is playing this match"));
        }
        // A record can be open to writing in a folder that is not.
        Err(error) if error.kind() == ErrorKind::PermissionDenied => return Ok(None),
        Err(error) => return Err(error),
    };
    disk::unstage(record);
    disk::unstage(&pending::beside(record));
    Ok(Some(lock))
}
