//! Values of whichever ruleset, since Python's classes cannot be generic.

use std::sync::Arc;

use pyo3::{PyResult, exceptions::PyTypeError};

use super::game::Game;
use crate::rules::{Ruleset, duel::Duel, reactor::Reactor, tactics::Tactics};

/// In the order that [`of_ruleset`] counts in.
pub const RULESETS: [&str; 3] = [Tactics::NAME, Reactor::NAME, Duel::NAME];

#[derive(Clone)]
pub enum Any<T, R, D> {
    Tactics(T),
    Reactor(R),
    Duel(D),
}

pub type AnyRules = Any<Arc<Tactics>, Arc<Reactor>, Arc<Duel>>;
pub type AnyGame = Any<Game<Tactics>, Game<Reactor>, Game<Duel>>;

impl<T, R, D> Any<T, R, D> {
    pub fn ruleset(&self) -> &'static str {
        match self {
            Self::Tactics(_) => Tactics::NAME,
            Self::Reactor(_) => Reactor::NAME,
            Self::Duel(_) => Duel::NAME,
        }
    }

    pub fn tactics(&self) -> PyResult<&T> {
        match self {
            Self::Tactics(it) => Ok(it),
            _ => Err(PyTypeError::new_err(format!("this is for Tactics, not {}", self.ruleset()))),
        }
    }
}

/// Evaluates `$body` with what is in an [`Any`].
macro_rules! with {
    ($any:expr, $it:pat => $body:expr) => {
        match $any {
            Any::Tactics($it) => $body,
            Any::Reactor($it) => $body,
            Any::Duel($it) => $body,
        }
    };
}

/// The same, and gives an [`Any`] of the same ruleset.
macro_rules! map {
    ($any:expr, $it:pat => $body:expr) => {
        match $any {
            Any::Tactics($it) => Any::Tactics($body),
            Any::Reactor($it) => Any::Reactor($body),
            Any::Duel($it) => Any::Duel($body),
        }
    };
}

/// The [`Any`] that `$body` makes, for the ruleset with that `$place` in [`RULESETS`].
macro_rules! of_ruleset {
    ($place:expr, $body:expr) => {
        match $place {
            0 => Any::Tactics($body),
            1 => Any::Reactor($body),
            _ => Any::Duel($body),
        }
    };
}

pub(super) use {map, of_ruleset, with};
