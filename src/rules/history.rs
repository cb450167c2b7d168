//! All that has happened in a match: what a record holds, and what guests are told.

use std::sync::Arc;

use super::{BotKind, Controller, Match, Ruleset, SeatId, Seed, Turn};

/// Who plays for a person who has resigned or gone.
pub const STAND_IN: Controller = Controller::Bot(BotKind::Greedy);

/// One thing that has happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// A turn was played, and left the position with that hash.
    Turn {
        number: u32,
        hash: String,
    },
    /// Who plays from here on.
    Seats(Vec<Controller>),
    Resigned(SeatId),
    /// The match was taken back to here, and goes on with this seed.
    Rewound(Seed),
}

pub struct History<R: Ruleset> {
    pub first_seed: Seed,
    pub first_seats: Vec<Controller>,
    seed: Seed,
    seats: Vec<Controller>,
    turns: Vec<Turn<R>>,
    entries: Vec<Entry>,
}

impl<R: Ruleset> Clone for History<R> {
    fn clone(&self) -> Self {
        Self {
            first_seats: self.first_seats.clone(),
            seats: self.seats.clone(),
            turns: self.turns.clone(),
            entries: self.entries.clone(),
            ..*self
        }
    }
}

impl<R: Ruleset> History<R> {
    pub fn new(seed: Seed, seats: Vec<Controller>) -> Self {
        Self {
            first_seed: seed,
            first_seats: seats.clone(),
            seed,
            seats,
            turns: Vec::new(),
            entries: Vec::new(),
        }
    }

    /// The seed of the next turn.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// Who plays each seat now.
    pub fn seats(&self) -> &[Controller] {
        &self.seats
    }

    pub fn turns(&self) -> &[Turn<R>] {
        &self.turns
    }

    /// The turn with that number, from 1.
    pub fn turn(&self, number: u32) -> &Turn<R> {
        &self.turns[number as usize - 1]
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The hash of the position after the last turn.
    pub fn last_hash(&self) -> Option<&str> {
        self.entries.iter().rev().find_map(|entry| match entry {
            Entry::Turn { hash, .. } => Some(hash.as_str()),
            _ => None,
        })
    }

    pub fn is_rewound(&self) -> bool {
        self.seed != self.first_seed
    }

    pub fn add_turn(&mut self, number: u32, turn: Turn<R>, hash: String) {
        self.turns.push(turn);
        self.entries.push(Entry::Turn { number, hash });
    }

    pub fn set_seats(&mut self, seats: Vec<Controller>) {
        if seats != self.seats {
            self.entries.push(Entry::Seats(seats.clone()));
            self.seats = seats;
        }
    }

    pub fn set_seat(&mut self, seat: SeatId, controller: Controller) {
        let mut seats = self.seats.clone();
        seats[seat.index()] = controller;
        self.set_seats(seats);
    }

    pub fn add_resignation(&mut self, seat: SeatId) {
        self.entries.push(Entry::Resigned(seat));
        if self.seats[seat.index()] == Controller::Human {
            self.seats[seat.index()] = STAND_IN;
        }
    }

    pub fn reseed(&mut self, seed: Seed) {
        self.entries.push(Entry::Rewound(seed));
        self.seed = seed;
    }

    /// Keeps only the seed and the seats, so that a record of any length can be read as a stream.
    pub fn forget(&mut self) {
        self.turns.clear();
        self.entries.clear();
    }

    /// The first so many turns, to go on with a new `seed`, so that nobody knows the dice or the
    /// bots' orders in advance. Whoever resigned later has their seat back.
    pub fn branch(&self, turns: usize, seed: Seed) -> Self {
        let mut branch = Self::new(self.first_seed, self.first_seats.clone());
        let mut seats = self.seats.clone();
        for entry in &self.entries {
            if branch.turns.len() < turns {
                branch.copy(entry, self);
            } else if let Entry::Resigned(seat) = entry {
                seats[seat.index()] = Controller::Human;
            }
        }
        branch.reseed(seed);
        branch.set_seats(seats);
        branch
    }

    fn copy(&mut self, entry: &Entry, from: &Self) {
        match entry {
            &Entry::Turn { number, ref hash } => {
                self.add_turn(number, from.turn(number).clone(), hash.clone());
            }
            Entry::Seats(seats) => self.set_seats(seats.clone()),
            Entry::Resigned(seat) => self.add_resignation(*seat),
            Entry::Rewound(seed) => self.reseed(*seed),
        }
    }

    /// Plays it all again, and shows `watch` the match and the events after each turn.
    pub fn replay(
        &self,
        rules: Arc<R>,
        mut watch: impl FnMut(&Match<R>, Vec<R::Event>),
    ) -> Match<R> {
        const WAS_LEGAL: &str = "it has happened before, and the rules are deterministic";
        let mut game = Match::new(rules);
        for entry in &self.entries {
            match *entry {
                Entry::Turn { number, .. } => {
                    let mut events = Vec::new();
                    game.play(self.turn(number), &mut events).expect(WAS_LEGAL);
                    watch(&game, events);
                }
                Entry::Resigned(seat) => game.resign(seat).expect(WAS_LEGAL),
                Entry::Seats(_) | Entry::Rewound(_) => {}
            }
        }
        game
    }
}
