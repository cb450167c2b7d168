//! How a match begins: from a scenario or a record, with the choices made for it.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use rand::{Rng, rngs::Xoshiro256PlusPlus};
use unicode_normalization::UnicodeNormalization;

use super::{
    Document, Error, Format, Setup, disk, folders,
    record::{Loaded, Opened, RecordFile, Recorder},
};
use crate::rules::{Controller, Header, STAND_IN, SeatId, Seed};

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
    /// The seats that the choices did not name, that are not scripted and that have not resigned.
    pub unnamed: Vec<SeatId>,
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
        let (loaded, named) = match self {
            Self::Scenario(document) => {
                let rules: R = document.scenario(&choices.setup)?;
                let (header, seats) = (rules.header(), rules.header().seats.len());
                if choices.setup.players.is_some_and(|players| usize::from(players) != seats) {
                    return Err(Error::new(format!(
                        "--players does not apply to this {} scenario, which seats {seats}",
                        R::NAME
                    )));
                }
                let named = by_seat(header, &choices.seats)?;
                let fill = |seat: SeatId| match named.get(&seat) {
                    Some(&chosen) => chosen,
                    None if header.seats[seat.index()].is_scripted => STAND_IN,
                    None => default(header, seat),
                };
                let seats = header.seat_ids().map(fill).collect();
                (Loaded::fresh(rules, choices.seed.unwrap_or_else(fresh_seed), seats), named)
            }
            Self::Record(record) => {
                let mut loaded = record.load::<R>()?.with_pending()?;
                let named = by_seat(loaded.game.rules().header(), &choices.seats)?;
                reseat(&mut loaded, &named)?;
                (loaded, named)
            }
        };
        let header = loaded.game.rules().header();
        let is_open = |&seat: &SeatId| {
            let is_taken = named.contains_key(&seat) || header.seats[seat.index()].is_scripted;
            !is_taken && !loaded.game.has_resigned(seat)
        };
        let unnamed = header.seat_ids().filter(is_open).collect();
        Ok(Started { loaded, unnamed })
    }
}

/// What has been chosen by player name, by seat.
pub fn by_seat<T: Copy>(
    header: &Header,
    chosen: &[(String, T)],
) -> Result<BTreeMap<SeatId, T>, Error> {
    let mut named = BTreeMap::new();
    for (player, who) in chosen {
        let seat = header.find(&player.nfc().collect::<String>())?;
        if named.insert(seat, *who).is_some() {
            return Err(Error::new(format!("--seat names {} twice", header.player(seat))));
        }
    }
    Ok(named)
}

fn reseat<R: Format>(
    loaded: &mut Loaded<R>,
    named: &BTreeMap<SeatId, Controller>,
) -> Result<(), Error> {
    if loaded.game.outcome().is_some() {
        return Ok(());
    }
    let mut seats = loaded.seats().to_vec();
    for (&seat, &controller) in named {
        if controller == Controller::Human && loaded.game.has_resigned(seat) {
            let player = loaded.game.rules().header().player(seat);
            return Err(Error::new(format!("{player} has resigned, so only a bot can play on")));
        }
        seats[seat.index()] = controller;
    }
    loaded.history.set_seats(seats);
    Ok(())
}

impl<R: Format> Started<R> {
    /// A recorder for the file chosen, or else for the record being resumed, with its path.
    pub fn recorder(&self, choices: &Choices) -> Result<Option<(Recorder, PathBuf)>, Error> {
        let origin = self.loaded.origin();
        let Some(path) = choices.record.as_deref().or(origin) else { return Ok(None) };
        let is_origin = |origin| disk::is_same_file(origin, path);
        let mut recorder = if choices.record.is_none() || origin.is_some_and(is_origin) {
            Recorder::append(path, &self.loaded)?
        } else {
            self.new_recorder(path.into())
        };
        recorder.save()?;
        Ok(Some((recorder, path.into())))
    }

    /// As [`recorder`](Self::recorder), or else one for a file in the data folder that its first
    /// save will make.
    pub fn recorder_or_default(&self, choices: &Choices) -> Result<(Recorder, PathBuf), Error> {
        if let Some(chosen) = self.recorder(choices)? {
            return Ok(chosen);
        }
        let path = folders::new_record()?;
        Ok((self.new_recorder(path.clone()), path))
    }

    fn new_recorder(&self, path: PathBuf) -> Recorder {
        let Loaded { game, history, plans, .. } = &self.loaded;
        let mut recorder = Recorder::new(RecordFile::new(path), &**game.rules(), history);
        recorder.add_plans(plans);
        recorder
    }
}
