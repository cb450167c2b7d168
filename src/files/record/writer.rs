//! Writes a record so that a kill or a full disk leaves every finished turn readable.

use std::{
    fs::{File, TryLockError},
    io::{self, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use super::{Entry, FORMAT, Head, Loaded, line::Chain};
use crate::{
    files::{Error, Format, OrdersJson, folders},
    rules::{Controller, Match, Turn},
};

/// A record being written. Lines wait in memory until they are [saved](Self::save), and stay there
/// if that fails, so the next save catches up.
#[derive(Debug)]
pub struct Recorder {
    path: PathBuf,
    /// `None` until the first save creates it.
    file: Option<File>,
    saved_bytes: u64,
    unsaved: String,
    chain: Chain,
}

/// A whole record as text.
pub fn transcript<R: Format>(loaded: &Loaded<R>) -> String {
    Recorder::new(PathBuf::new(), loaded).unsaved
}

/// Writes a whole record to a new file: at `path`, or else in the data folder.
pub fn keep<R: Format>(loaded: &Loaded<R>, path: Option<PathBuf>) -> Result<PathBuf, Error> {
    let mut recorder = Recorder::new(path.map_or_else(folders::new_record, Ok)?, loaded);
    recorder.save().map(|()| recorder.path)
}

impl Recorder {
    /// A record of the match so far, for a file that does not exist yet.
    pub fn new<R: Format>(path: PathBuf, loaded: &Loaded<R>) -> Self {
        let mut recorder = Self {
            path,
            file: None,
            saved_bytes: 0,
            unsaved: String::new(),
            chain: Chain::default(),
        };
        let rules = loaded.game.rules();
        recorder.push(&Head {
            format: FORMAT,
            ruleset: R::NAME.into(),
            rules: R::VERSION,
            seed: loaded.seed.to_string(),
            seats: loaded.seats.clone(),
            scenario: rules.write(),
        });
        Match::retrace(rules.clone(), &loaded.turns, |game, turn, _| recorder.turn(game, turn));
        loaded.plans.iter().for_each(|plans| recorder.plans(plans.clone()));
        recorder
    }

    /// Carries on in the file that `loaded` came from, dropping a last line that was cut short.
    pub fn append<R: Format>(path: &Path, loaded: &Loaded<R>) -> Result<Self, Error> {
        let failed = |error| Error::io("write to", path, &error);
        let file = File::options().write(true).open(path).and_then(lock).map_err(failed)?;
        if file.metadata().map_err(failed)?.len() != loaded.tail.read_bytes {
            return Err(Error::new(format!("{} changed while it was being read", path.display())));
        }
        let unsaved = if loaded.tail.lacks_newline { "\n" } else { "" }.into();
        let chain = loaded.tail.chain.clone();
        Ok(Self {
            path: path.into(),
            file: Some(file),
            saved_bytes: loaded.tail.sound_bytes,
            unsaved,
            chain,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Adds the turn that `game` has just played.
    pub fn turn<R: Format>(&mut self, game: &Match<R>, turn: &Turn<R>) {
        self.push(&Entry {
            turn: Some(game.turns_played()),
            orders: Some(OrdersJson::of(&**game.rules(), turn)),
            hash: Some(game.hash()),
            ..Entry::default()
        });
    }

    /// Notes who plays from here on.
    pub fn seats(&mut self, seats: &[Controller]) {
        self.push(&Entry { seats: Some(seats.to_vec()), ..Entry::default() });
    }

    /// Notes the orders queued for the coming turns.
    pub fn plans(&mut self, plans: serde_json::Value) {
        self.push(&Entry { plans: Some(plans), ..Entry::default() });
    }

    fn push(&mut self, line: &impl serde::Serialize) {
        self.unsaved += &self.chain.seal(line);
    }

    /// Puts everything added so far on disk.
    pub fn save(&mut self) -> Result<(), Error> {
        match &mut self.file {
            Some(file) => extend(file, self.saved_bytes, self.unsaved.as_bytes()),
            None => create(&self.path, self.unsaved.as_bytes()).map(|file| self.file = Some(file)),
        }
        .map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => {
                Error::new(format!("{} exists already", self.path.display())).with_help(
                    "a record is never overwritten: choose another name, or carry on with --resume",
                )
            }
            _ => Error::io("save to", &self.path, &error),
        })?;
        self.saved_bytes += self.unsaved.len() as u64;
        self.unsaved.clear();
        Ok(())
    }
}

/// The file appears with its first lines in it, or not at all.
fn create(path: &Path, bytes: &[u8]) -> io::Result<File> {
    let Ok(existing) = path.metadata() else {
        let staged = folders::stage(path, bytes)?;
        return lock(staged.persist_noclobber(path).map_err(|failed| failed.error)?);
    };
    // An empty file, a pipe or a device has nothing to lose.
    if existing.is_file() && existing.len() > 0 {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    let file = File::options().write(true).open(path)?;
    let mut file = if existing.is_file() { lock(file)? } else { file };
    extend(&mut file, 0, bytes).map(|()| file)
}

fn lock(file: File) -> io::Result<File> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            Err(io::Error::other("another Gridlock is playing this match"))
        }
        // Some file systems have no locks, and that is no reason to refuse to save.
        _ => Ok(file),
    }
}

fn extend(file: &mut File, sound_bytes: u64, bytes: &[u8]) -> io::Result<()> {
    if !file.metadata()?.is_file() {
        return file.write_all(bytes);
    }
    // Whatever a failed write left behind goes first.
    file.set_len(sound_bytes)?;
    file.seek(SeekFrom::Start(sound_bytes))?;
    file.write_all(bytes)?;
    file.sync_data()
}
