//! Totals over many matches. They only add up, so the order of the matches does not matter.

use std::{collections::BTreeMap, ops::AddAssign};

use serde::Serialize;

use crate::grid::{Cell, Grid};

/// What happened to the pieces in many matches of one scenario.
#[doc(hidden)]
#[derive(Debug, Default)]
pub struct Tally {
    /// By the kind's place in the scenario, so that counting an event looks up no name.
    kinds: Vec<KindTally>,
    pub(super) kind_names: Vec<String>,
    pub(crate) incidents: Incidents,
    /// The events that make a round other than quiet.
    pub(crate) contacts: u64,
    pub(crate) deaths: BTreeMap<Cell, u64>,
    /// By the text of a goal: how often its trigger fired.
    pub(crate) goals: BTreeMap<String, u64>,
    /// The map of the battles; `None` if the ruleset has none to count.
    pub(crate) grid: Option<Grid>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct KindTally {
    pub fielded: u64,
    pub died: u64,
    pub damage_dealt: u64,
    pub damage_taken: u64,
}

/// What comes of everyone acting at once.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Incidents {
    /// Those that were tried, spells included.
    pub attacks: u64,
    pub fizzled: u64,
    /// One for each unit that lost a cell to another.
    pub contests: u64,
    pub friendly_swaps: u64,
    pub enemy_swaps: u64,
    /// Melee blows between two units that were closing.
    pub charges: u64,
    pub shots: u64,
    /// Shots that came down away from their aim.
    pub scatters: u64,
}

impl AddAssign for KindTally {
    fn add_assign(&mut self, other: Self) {
        self.fielded += other.fielded;
        self.died += other.died;
        self.damage_dealt += other.damage_dealt;
        self.damage_taken += other.damage_taken;
    }
}

impl AddAssign for Incidents {
    fn add_assign(&mut self, other: Self) {
        self.attacks += other.attacks;
        self.fizzled += other.fizzled;
        self.contests += other.contests;
        self.friendly_swaps += other.friendly_swaps;
        self.enemy_swaps += other.enemy_swaps;
        self.charges += other.charges;
        self.shots += other.shots;
        self.scatters += other.scatters;
    }
}

impl Tally {
    /// The counts for the kind at that place in the scenario.
    #[inline]
    pub(super) fn kind(&mut self, place: usize) -> &mut KindTally {
        if place >= self.kinds.len() {
            self.kinds.resize(place + 1, KindTally::default());
        }
        &mut self.kinds[place]
    }

    /// The kinds that have taken the field, by name.
    pub(crate) fn kinds(&self) -> BTreeMap<&str, KindTally> {
        let named = self.kind_names.iter().map(String::as_str).zip(self.kinds.iter().copied());
        named.filter(|(_, kind)| kind.fielded > 0).collect()
    }

    pub(crate) fn merge(&mut self, other: Self) {
        for (place, kind) in other.kinds.into_iter().enumerate() {
            *self.kind(place) += kind;
        }
        self.incidents += other.incidents;
        self.contacts += other.contacts;
        for (cell, deaths) in other.deaths {
            *self.deaths.entry(cell).or_default() += deaths;
        }
        for (goal, fired) in other.goals {
            *self.goals.entry(goal).or_default() += fired;
        }
        if self.grid.is_none() {
            (self.grid, self.kind_names) = (other.grid, other.kind_names);
        }
    }
}
