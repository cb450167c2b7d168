//! A match as its files hold it.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Draft, Plans, chain::Chain};
use crate::{
    files::Format,
    rules::{Controller, History, Match, Seed},
};

/// A match with all that it takes to carry on with it.
pub struct Loaded<R: Format> {
    /// As it stands after the last turn.
    pub game: Match<R>,
    pub history: History<R>,
    /// For the next turn.
    pub drafts: Vec<Draft<R>>,
    pub plans: Plans,
    pub(super) tail: Tail,
}

/// How the record's file ends.
#[derive(Debug, Default)]
pub(super) struct Tail {
    pub path: Option<PathBuf>,
    pub chain: Chain,
    pub read_bytes: u64,
    /// The same, without a last line that was cut short.
    pub sound_bytes: u64,
    pub lacks_newline: bool,
    /// How many entries of the history it has.
    pub entries: usize,
    pub plans: Plans,
}

impl<R: Format> Loaded<R> {
    /// A match that has not begun.
    pub fn fresh(rules: impl Into<Arc<R>>, seed: Seed, seats: Vec<Controller>) -> Self {
        Self::of(rules.into(), History::new(seed, seats))
    }

    /// The match that `history` leads to, which has no file yet.
    pub fn of(rules: Arc<R>, history: History<R>) -> Self {
        Self {
            game: history.replay(rules, |_, _| {}),
            history,
            drafts: Vec::new(),
            plans: Plans::new(),
            tail: Tail::default(),
        }
    }

    pub fn seed(&self) -> Seed {
        self.history.seed()
    }

    pub fn seats(&self) -> &[Controller] {
        self.history.seats()
    }

    /// The record that it came from.
    pub fn origin(&self) -> Option<&Path> {
        self.tail.path.as_deref()
    }

    /// Whether the record ended in the middle of a line, as after a kill or on a full disk.
    pub fn was_cut_short(&self) -> bool {
        self.tail.sound_bytes < self.tail.read_bytes
    }
}
