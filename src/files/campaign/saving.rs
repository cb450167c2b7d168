//! The file that holds a player's progress. One that cannot be read is never written to.

use std::{io::ErrorKind, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::Progress;
use crate::files::{
    Error, Source, builtin,
    disk::{self, Lock},
    folders,
    record::chain::Chain,
};

const FOLDER: &str = "campaigns";
const EXTENSION: &str = "json";
/// The newest format of progress.
const FORMAT: u32 = 1;

/// One line, which ends with a check as a record's lines do.
#[derive(Serialize, Deserialize)]
struct Stored<P> {
    format: u32,
    #[serde(flatten)]
    progress: P,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProgressFile(PathBuf);

impl ProgressFile {
    /// In the data folder. Its name is a hash of the campaign's, so no name ever becomes a path.
    pub fn of(campaign: &str) -> Result<Self, Error> {
        let name = &blake3::hash(campaign.as_bytes()).to_hex()[..16];
        Ok(Self::at(folders::data(FOLDER)?.join(name).with_extension(EXTENSION)))
    }

    /// No copy of the built-in campaign shares it, whatever its name.
    pub fn of_built_in() -> Result<Self, Error> {
        Ok(Self::at(folders::data(FOLDER)?.join(builtin::CAMPAIGN).with_extension(EXTENSION)))
    }

    pub(super) fn at(path: PathBuf) -> Self {
        Self(path)
    }

    /// Of every campaign that has been begun.
    pub fn all() -> impl Iterator<Item = Self> {
        folders::list(FOLDER, EXTENSION).into_iter().map(Self::at)
    }

    pub fn load(&self) -> Result<Progress, Error> {
        if disk::is_absent(&self.0).map_err(|error| Error::io("read", &self.0, &error))? {
            return Ok(Progress::default());
        }
        let (source, path) = (Source::read(&self.0)?, self.0.display());
        let line = source.text.trim();
        let damaged = |why: &str| Error::new(format!("{path} is damaged: {why}"));
        let Stored::<()> { format, .. } =
            serde_json::from_str(line).map_err(|error| damaged(&error.to_string()))?;
        if format > FORMAT {
            let cause =
                format!("{path} is in format {format}, and the newest known here is {FORMAT}");
            return Err(Error::new(cause).with_help("open it with a newer Gridlock"));
        }
        if !Chain::default().accept(line.as_bytes()) {
            return Err(damaged("it has been altered since it was saved"));
        }
        let stored: Stored<Progress> =
            serde_json::from_str(line).map_err(|error| damaged(&error.to_string()))?;
        Ok(stored.progress)
    }

    /// Makes a `change` to what the file holds now, which another window may have added to.
    pub fn update(&self, change: impl FnOnce(&mut Progress)) -> Result<Progress, Error> {
        let _lock = self.lock()?;
        let mut progress = self.load()?;
        change(&mut progress);
        let line = Chain::default().seal(&Stored { format: FORMAT, progress: &progress });
        folders::replace(&self.0, line.as_bytes())?;
        Ok(progress)
    }

    /// Gives the file a name that is free, so that the campaign can start afresh.
    pub fn set_aside(&self) -> Result<PathBuf, Error> {
        let _lock = self.lock()?;
        let failed = |error| Error::io("rename", &self.0, &error);
        let name = |number: u32| self.0.with_added_extension(format!("kept-{number}"));
        let mut number = 1;
        while !disk::is_absent(&name(number)).map_err(failed)? {
            number += 1;
        }
        let kept = name(number);
        disk::rename(&self.0, &kept).map_err(failed)?;
        Ok(kept)
    }

    fn lock(&self) -> Result<Lock, Error> {
        let folder = self.0.parent().map_or(Ok(()), disk::create_dir_all);
        let lock = folder.and_then(|()| Lock::take(self.0.with_added_extension("lock")));
        lock.map_err(|error| match error.kind() {
            ErrorKind::WouldBlock => Error::new("another Gridlock is saving this campaign"),
            _ => Error::io("write", &self.0, &error),
        })
    }
}
