//! What a server knows of a room while it sleeps, and the room's files.
//!
//! A room exists for as long as its charter's file does. That is written after its record and keys,
//! and deleted before them.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use serde::{Deserialize, Serialize};

use super::{
    Limits,
    log::{Log, LogEntry},
};
use crate::{
    files::{Error, folders, record},
    net::protocol::{Glance, Listing, RoomInfo, whole_seconds},
};

const FORMAT: u32 = 1;
const EXTENSION: &str = "room";
const LABEL_LENGTH: usize = 20;

/// What a room is called in the log and on disk. Its id cannot be worked out from it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Label(String);

impl Label {
    pub fn of(room: &RoomInfo) -> Self {
        Self(blake3::hash(room.id.as_bytes()).to_hex()[..LABEL_LENGTH].into())
    }

    fn of_file(name: &str) -> Option<Self> {
        let (stem, _) = name.split_once('.')?;
        let is_label = stem.len() == LABEL_LENGTH && stem.bytes().all(|it| it.is_ascii_hexdigit());
        is_label.then(|| Self(stem.into()))
    }

    pub fn record(&self, folder: &Path) -> PathBuf {
        folder.join(&self.0).with_extension("jsonl")
    }

    fn charter(&self, folder: &Path) -> PathBuf {
        folder.join(&self.0).with_extension(EXTENSION)
    }

    pub fn delete_files(&self, folder: &Path) -> Result<(), Error> {
        let charter = self.charter(folder);
        fs::remove_file(&charter).map_err(|error| Error::io("delete", &charter, &error))?;
        record::delete(&self.record(folder))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Charter {
    pub format: u32,
    pub listing: Listing,
    /// Whether a turn has been played.
    pub has_begun: bool,
    /// When a player was last there, or the match ended.
    pub visited: SystemTime,
    /// In a room that is not live.
    pub deadline: Option<Deadline>,
    /// How long its bots have thought.
    pub bot_seconds: u64,
    pub rematch: Option<RoomInfo>,
    /// As the room left it on falling asleep. It is cleared on waking, so a kill leaves none.
    pub standing: Option<Standing>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub turn: u32,
    /// The players who have yet to confirm.
    pub waiting: Vec<String>,
}

/// When the time for a turn runs out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deadline {
    pub turn: u32,
    pub at: SystemTime,
}

impl Charter {
    pub fn new(listing: Listing) -> Self {
        Self {
            format: FORMAT,
            listing,
            has_begun: false,
            visited: SystemTime::now(),
            deadline: None,
            bot_seconds: 0,
            rematch: None,
            standing: None,
        }
    }

    pub fn label(&self) -> Label {
        Label::of(&self.listing.room)
    }

    /// How long it is until the room expires.
    pub fn time_to_live(&self, limits: &Limits, now: SystemTime) -> Duration {
        let kept = if self.listing.over {
            limits.keep_finished
        } else if self.has_begun || self.listing.open_seats() == 0 {
            limits.keep_abandoned
        } else {
            limits.keep_unfilled
        };
        kept.saturating_sub(now.duration_since(self.visited).unwrap_or_default())
    }

    /// `None` if only the room itself can tell.
    pub fn glance(&self, now: SystemTime) -> Option<Glance> {
        let Standing { turn, waiting } = self.standing.clone()?;
        let left = self.deadline.map(|deadline| deadline.time_left(now));
        let (listing, seconds_left) = (self.listing.clone(), left.map(whole_seconds));
        (left != Some(Duration::ZERO)).then_some(Glance { listing, turn, waiting, seconds_left })
    }

    pub fn save(&self, folder: &Path) -> Result<(), Error> {
        let text = serde_json::to_vec(self).map_err(Error::new)?;
        folders::replace(&self.label().charter(folder), &text)
    }

    fn read(label: &Label, folder: &Path) -> Result<Self, Error> {
        let path = label.charter(folder);
        let bytes = fs::read(&path).map_err(|error| Error::io("read", &path, &error))?;
        let fault = match serde_json::from_slice::<Self>(&bytes) {
            Ok(charter) if charter.format > FORMAT => "is from a newer Gridlock".into(),
            Ok(charter) if charter.label() != *label => "is that of another room".into(),
            Ok(charter) => return Ok(charter),
            // Not its message, which may quote the room's id.
            Err(why) => format!("is damaged at column {}", why.column()),
        };
        Err(Error::new(format!("{} {fault}", path.display())))
    }
}

impl Deadline {
    pub fn time_left(self, now: SystemTime) -> Duration {
        self.at.duration_since(now).unwrap_or_default()
    }
}

/// Every room in `folder`. One whose charter cannot be read is logged, and left as it is.
pub fn read_all(folder: &Path, log: &Log) -> Result<Vec<Charter>, Error> {
    let failed = |error| Error::io("read", folder, &error);
    let (mut rooms, mut other_files) = (BTreeSet::new(), Vec::new());
    for entry in fs::read_dir(folder).map_err(failed)? {
        let name = entry.map_err(failed)?.file_name();
        let Some(label) = name.to_str().and_then(Label::of_file) else { continue };
        if Path::new(&name).extension().is_some_and(|it| it == EXTENSION) {
            rooms.insert(label);
        } else {
            other_files.push((label, name));
        }
    }
    // A kill has left these of a room that was being made or deleted.
    for (_, name) in other_files.iter().filter(|(label, _)| !rooms.contains(label)) {
        let _ = fs::remove_file(folder.join(name));
    }
    let mut charters = Vec::new();
    for room in &rooms {
        match Charter::read(room, folder) {
            Ok(charter) => charters.push(charter),
            Err(error) => log.write(LogEntry::Failed { room, error: error.message() }),
        }
    }
    Ok(charters)
}
