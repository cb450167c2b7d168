//! Campaigns: battles in a row, and an army that goes from each to the next.
//!
//! Each battle is an ordinary scenario. [Staging](Campaign::stage) puts the army into it, and from
//! there on it is a match like any other, whose record needs no campaign.

mod army;
mod draft;
mod medals;
mod progress;
mod rehearsal;
mod saving;
mod staging;
#[cfg(test)]
mod tests;
mod validate;

use std::{collections::BTreeMap, path::PathBuf};

pub use army::{Army, Choice, Member};
pub use medals::{Medal, Victory};
pub use progress::{Attempt, Progress};
pub use saving::ProgressFile;

use super::{Document, Error, Scenery, Setup, tactics::Editable};
use crate::{grid::Cell, rules::SeatId};

/// The player has the first seat of each battle.
pub const PLAYER: SeatId = SeatId(0);

pub struct Campaign {
    pub name: String,
    pub description: String,
    /// The map of progress.
    pub scenery: Scenery,
    /// At the start.
    pub army: Army,
    pub chapters: Vec<Chapter>,
    /// The id of everyone who is or could come to be a member, by their name.
    places: BTreeMap<String, String>,
}

/// One battle, with all that goes with it.
pub struct Chapter {
    /// Its scenario's, which no other has. Progress is stored under it.
    pub name: String,
    /// On the map of progress.
    pub at: Cell,
    pub before: Vec<Speech>,
    pub after: Vec<Speech>,
    pub medals: Vec<Medal>,
    /// For after it has been won.
    pub choices: Vec<Choice>,
    /// Of its scenario's file.
    pub folder: Option<PathBuf>,
    scenario: Editable,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Speech {
    /// `None` for the narrator.
    pub who: Option<String>,
    pub say: String,
}

impl Campaign {
    fn is_member(&self, name: &str) -> bool {
        self.places.contains_key(name)
    }

    /// The lines of `story`, less those of members who are not in the `army`.
    pub fn told<'a>(&self, story: &'a [Speech], army: &Army) -> Vec<&'a Speech> {
        let is_absent = |name: &String| self.is_member(name) && !army.has(name);
        story.iter().filter(|speech| !speech.who.as_ref().is_some_and(is_absent)).collect()
    }
}

impl Document {
    /// Reads a campaign, and the scenarios that it names.
    pub fn campaign(&self, setup: &Setup) -> Result<Campaign, Error> {
        if !self.is_campaign() {
            return Err(Error::new(format!("{} is not a campaign", self.source.name)));
        }
        self.conclude(self.check_format())?;
        self.conclude(
            self.root().read_draft(|it: &draft::Draft, spot| it.validate(self, setup, spot)),
        )
    }
}
