//! How a match begins: from a scenario or a record, with the choices made for it.

use std::path::{Path, PathBuf};

use rand::{Rng, rngs::Xoshiro256PlusPlus};
use unicode_normalization::UnicodeNormalization;

use super::{
    Document, Error, Format, Setup, folders,
    record::{Loaded, Opened, Recorder},
};
use crate::rules::{Controller, Header, SeatId, Seed};

/// A seed that nobody can guess.
pub fn fresh_seed() -> Seed {
    Seed(rand::make_rng::<Xoshiro256PlusPlus>().next_u64())
}

/// What the user chose for a match; the rest is left to the scenario or record.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub setup: Setup,
    pub seed: Option<Seed>,
    /// By player name.
    pub seats: Vec<(String, Controller)>,
    /// A new file to record in.
    pub record: Option<PathBuf>,
}

/// An opened file whose ruleset may not be known yet.
pub enum Origin {
    Scenario(Document),
    Record(Opened),
}

/// A match ready to be played.
pub struct Started<R: Format> {
    pub loaded: Loaded<R>,
    /// The seats that the choices did not name.
    pub unnamed: Vec<SeatId>,
    /// Whether the seats differ from those in the record that it came from.
    reseated: bool,
}

impl Origin {
    pub fn scenario(path: &Path) -> Result<Self, Error> {
        Document::open(path).map(Self::Scenario)
    }

    pub fn record(path: &Path) -> Result<Self, Error> {
        Opened::file(path).map(Self::Record)
    }

    /// The place among `known` of its ruleset.
    pub fn ruleset(&self, known: &[&str]) -> Result<usize, Error> {
        match self {
            Self::Scenario(document) => document.ruleset(known),
            Self::Record(record) => record.ruleset(known),
        }
    }

    /// Loads the match. A seat that the choices do not name is as in the record, or else `default`.
    pub fn start<R: Format>(
        self,
        choices: &Choices,
        default: impl Fn(&Header, SeatId) -> Controller,
    ) -> Result<Started<R>, Error> {
        let mut loaded = match self {
            Self::Scenario(document) => {
                let rules: R = document.scenario(&choices.setup)?;
                let seats = rules.header().seats.len();
                if choices.setup.players.is_some_and(|players| usize::from(players) != seats) {
                    return Err(Error::new(format!(
                        "--players does not apply to this {} scenario, which seats {seats}",
                        R::NAME
                    )));
                }
                Loaded::fresh(rules, choices.seed.unwrap_or_else(fresh_seed), Vec::new())
            }
            Self::Record(record) => record.load()?,
        };
        let header = loaded.game.rules().header();
        let mut named = vec![None; header.seats.len()];
        for (player, controller) in &choices.seats {
            let seat = header.find(&player.nfc().collect::<String>())?;
            if named[seat.index()].replace(*controller).is_some() {
                return Err(Error::new(format!("--seat names {} twice", header.player(seat))));
            }
        }
        let fill = |seat: SeatId| {
            named[seat.index()]
                .or(loaded.seats.get(seat.index()).copied())
                .unwrap_or_else(|| default(header, seat))
        };
        let seats: Vec<_> = header.seat_ids().map(fill).collect();
        let unnamed = header.seat_ids().filter(|seat| named[seat.index()].is_none()).collect();
        let reseated = seats != loaded.seats && loaded.game.outcome().is_none();
        loaded.seats = seats;
        Ok(Started { loaded, unnamed, reseated })
    }
}

impl<R: Format> Started<R> {
    /// A recorder for the file chosen, or else for the record being resumed.
    pub fn recorder(&self, choices: &Choices) -> Result<Option<Recorder>, Error> {
        let is_same = |a: &Path, b: &Path| {
            a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
        };
        let mut recorder = match (choices.record.as_deref(), self.loaded.origin()) {
            (None, None) => return Ok(None),
            (Some(new), old) if !old.is_some_and(|old| is_same(old, new)) => {
                Recorder::new(new.into(), &self.loaded)
            }
            (Some(path), _) | (_, Some(path)) => {
                let mut recorder = Recorder::append(path, &self.loaded)?;
                if self.reseated {
                    recorder.seats(&self.loaded.seats);
                }
                recorder
            }
        };
        recorder.save()?;
        Ok(Some(recorder))
    }

    /// As [`recorder`](Self::recorder), or else one for a new file in the data folder.
    pub fn recorder_or_default(&self, choices: &Choices) -> Result<Recorder, Error> {
        self.recorder(choices)?
            .map_or_else(|| Ok(Recorder::new(folders::new_record()?, &self.loaded)), Ok)
    }
}
