//! A tutorial's rounds. They guide the window and the bots; the rules ignore them.

use super::{Battle, Orders, Tactics, UnitId};
use crate::{grid::Cell, rules::SeatId};

/// One round of a tutorial.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Prompt {
    /// What the player has to do first, in order.
    pub lessons: Vec<Lesson>,
    /// Said once the lessons are done.
    pub say: String,
    /// The cells to point at meanwhile.
    pub mark: Vec<Cell>,
    /// What the bots do, so that the round comes out as told.
    pub orders: Orders,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lesson {
    pub say: String,
    pub until: Task,
}

impl Lesson {
    /// Whom lessons are for.
    pub const PUPIL: SeatId = SeatId(0);
}

/// What a lesson waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    /// A press of Next.
    Read,
    Select(UnitId),
    /// The order to walk there, however far it is.
    Walk(UnitId, Cell),
    /// The first unit's order to attack the second.
    Attack(UnitId, UnitId),
    /// That what-if is open.
    WhatIf,
    /// The guess that the first unit, an enemy, attacks the second.
    Guess(UnitId, UnitId),
}

impl Task {
    /// The unit that it is about.
    pub fn subject(self) -> Option<UnitId> {
        match self {
            Self::Select(unit)
            | Self::Walk(unit, _)
            | Self::Attack(unit, _)
            | Self::Guess(unit, _) => Some(unit),
            Self::Read | Self::WhatIf => None,
        }
    }
}

impl Tactics {
    /// The tutorial's prompt for the round to come.
    pub(crate) fn prompt(&self, battle: &Battle) -> Option<&Prompt> {
        self.prompts.get(battle.rounds_played() as usize)
    }
}
