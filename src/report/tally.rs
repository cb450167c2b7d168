//! Totals over many matches. They only add up, so the order of the matches does not matter.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::grid::{Cell, Grid};

/// What happened to the pieces of many matches.
#[doc(hidden)]
#[derive(Debug, Default)]
pub struct Tally {
    pub(crate) kinds: BTreeMap<String, KindTally>,
    pub(crate) deaths: BTreeMap<Cell, u64>,
    /// By the text of a goal: how often its trigger fired.
    pub(crate) goals: BTreeMap<String, u64>,
    /// The map on which the deaths lie.
    pub(crate) grid: Option<Grid>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct KindTally {
    pub fielded: u64,
    pub died: u64,
    pub damage_dealt: u64,
    pub damage_taken: u64,
}

impl KindTally {
    pub fn add(&mut self, other: Self) {
        self.fielded += other.fielded;
        self.died += other.died;
        self.damage_dealt += other.damage_dealt;
        self.damage_taken += other.damage_taken;
    }
}

impl Tally {
    pub(crate) fn merge(&mut self, other: Self) {
        for (name, kind) in other.kinds {
            self.kinds.entry(name).or_default().add(kind);
        }
        for (cell, deaths) in other.deaths {
            *self.deaths.entry(cell).or_default() += deaths;
        }
        for (goal, fired) in other.goals {
            *self.goals.entry(goal).or_default() += fired;
        }
        if self.grid.is_none() {
            self.grid = other.grid;
        }
    }
}
