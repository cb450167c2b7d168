//! Turns a match into the lines of its record.

use std::path::Path;

use super::{
    Draft, FORMAT, Head, Line, Loaded, Plans, RecordFile, Storage, chain::Chain, loaded::Tail,
    pending,
};
use crate::{
    files::{Error, Format, OrdersJson},
    rules::{Entry, History, Match, Seed, Turn},
};

/// A record being written. Lines wait in memory until they are [saved](Self::save), and stay there
/// if that fails, so the next save catches up.
pub struct Recorder {
    storage: Box<dyn Storage>,
    chain: Chain,
    unsaved: String,
    /// How many entries of the history it has.
    entries: usize,
    /// The plans that reading the record would give.
    plans: Plans,
    pending: Option<String>,
    is_pending_saved: bool,
}

/// A whole record as text.
pub fn transcript<R: Format>(rules: &R, history: &History<R>) -> String {
    let mut chain = Chain::default();
    let mut text = chain.seal(&head(rules, history));
    for entry in history.entries() {
        text += &chain.seal(&line(rules, history, entry));
    }
    text
}

fn head<R: Format>(rules: &R, history: &History<R>) -> Head {
    Head {
        format: FORMAT,
        ruleset: R::NAME.into(),
        rules: R::VERSION,
        seed: history.first_seed.to_string(),
        seats: history.first_seats.clone(),
        scenario: rules.write(),
    }
}

fn line<R: Format>(rules: &R, history: &History<R>, entry: &Entry) -> Line {
    match entry {
        Entry::Turn { number, hash } => Line::Turn {
            turn: *number,
            orders: OrdersJson::of(rules, history.turn(*number)),
            hash: hash.clone(),
        },
        Entry::Seats(seats) => Line::Seats { seats: seats.clone() },
        Entry::Resigned(seat) => Line::Resigned { resigned: rules.header().player(*seat).into() },
        Entry::Rewound(seed) => Line::Rewound { rewound: seed.to_string() },
    }
}

impl Recorder {
    /// A record of the match so far, for storage that is empty.
    pub fn new<R: Format>(
        storage: impl Storage + 'static,
        rules: &R,
        history: &History<R>,
    ) -> Self {
        let mut recorder = Self::after(storage, &Tail::default());
        recorder.unsaved = recorder.chain.seal(&head(rules, history));
        recorder.is_pending_saved = false;
        recorder.catch_up(rules, history, &Plans::new());
        recorder
    }

    /// Carries on in the file that `loaded` came from, dropping a last line that was cut short.
    pub fn append<R: Format>(path: &Path, loaded: &Loaded<R>) -> Result<Self, Error> {
        let file = RecordFile::open(path, loaded.tail.read_bytes, loaded.tail.sound_bytes)?;
        Ok(Self::resume(file, loaded))
    }

    /// Carries on in the storage that `loaded` came from.
    pub fn resume<R: Format>(storage: impl Storage + 'static, loaded: &Loaded<R>) -> Self {
        let mut recorder = Self::after(storage, &loaded.tail);
        recorder.catch_up(&**loaded.game.rules(), &loaded.history, &loaded.plans);
        recorder
    }

    fn after(storage: impl Storage + 'static, tail: &Tail) -> Self {
        Self {
            storage: Box::new(storage),
            chain: tail.chain.clone(),
            unsaved: if tail.lacks_newline { "\n" } else { "" }.into(),
            entries: tail.entries,
            plans: tail.plans.clone(),
            pending: None,
            is_pending_saved: true,
        }
    }

    /// Adds the entries of `history` that it lacks, and after any, the `plans` that are left.
    pub fn catch_up<R: Format>(&mut self, rules: &R, history: &History<R>, plans: &Plans) {
        let new = &history.entries()[self.entries..];
        for entry in new {
            self.push(line(rules, history, entry));
        }
        if !new.is_empty() {
            self.add_plans(plans);
        }
        self.entries += new.len();
    }

    /// Adds the turn that `game` has just played, for a caller that keeps no history.
    pub fn add_turn<R: Format>(&mut self, game: &Match<R>, turn: &Turn<R>) {
        let orders = OrdersJson::of(&**game.rules(), turn);
        self.push(Line::Turn { turn: game.turns_played(), orders, hash: game.hash() });
    }

    /// Adds the resignation of a `player`, for a caller that keeps no history.
    pub fn add_resignation(&mut self, player: &str) {
        self.push(Line::Resigned { resigned: player.into() });
    }

    /// Puts the queued orders in the record itself, so that a copy of it alone has them.
    pub fn add_plans(&mut self, plans: &Plans) {
        if *plans != self.plans {
            self.plans.clone_from(plans);
            self.push(Line::Plans { plans: plans.clone() });
        }
    }

    fn push(&mut self, line: Line) {
        if matches!(line, Line::Turn { .. }) {
            self.plans.clear();
            (self.pending, self.is_pending_saved) = (None, false);
        }
        self.unsaved += &self.chain.seal(&line);
    }

    /// Sets what has been planned for the next turn of `game`.
    pub fn set_pending<R: Format>(
        &mut self,
        game: &Match<R>,
        seed: Seed,
        drafts: Vec<Draft<R>>,
        plans: &Plans,
    ) {
        let changed_plans = (*plans != self.plans).then(|| plans.clone());
        let pending = pending::write(game, seed, drafts, changed_plans);
        if pending != self.pending {
            (self.pending, self.is_pending_saved) = (pending, false);
        }
    }

    /// Whether any orders have been given for the next turn.
    pub fn has_work_in_progress(&self) -> bool {
        self.pending.is_some() || !self.plans.is_empty()
    }

    /// Stores everything so far. The record comes first: a confirmation may go only once its turn
    /// is safe.
    pub fn save(&mut self) -> Result<(), Error> {
        if !self.unsaved.is_empty() {
            self.storage.append(&self.unsaved)?;
            self.unsaved.clear();
        }
        if !self.is_pending_saved {
            self.storage.set_pending(self.pending.as_deref())?;
            self.is_pending_saved = true;
        }
        Ok(())
    }
}
