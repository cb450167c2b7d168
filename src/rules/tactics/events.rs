//! What happened in a round, and why.

use super::{Action, Attack, Blow, SpellId, TextId, UnitId};
use crate::{
    grid::{Cell, Offset},
    rules::{Chance, TeamId},
};

/// Something that happened. `unit` is always the one that acted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Event {
    /// It took its step, perhaps by changing places.
    #[non_exhaustive]
    Moved { unit: UnitId, from: Cell, to: Cell, swapped_with: Option<UnitId> },
    /// It stays `at` its cell, because the step `toward` another was barred.
    #[non_exhaustive]
    Blocked { unit: UnitId, at: Cell, toward: Offset, by: Obstacle },
    /// It lost `cell` to a unit whose initiative is `against`; by a draw if that equals its own.
    #[non_exhaustive]
    LostContest { unit: UnitId, at: Cell, cell: Cell, to: UnitId, initiative: u32, against: u32 },
    /// Its attack did not happen.
    #[non_exhaustive]
    Fizzled { unit: UnitId, attack: Attack, why: Fizzle },
    /// Its shot failed the `launch` roll.
    #[non_exhaustive]
    Misfired { unit: UnitId, launch: Chance },
    /// Its shot came down `drift` away from its aim; `landed` is `None` off the map.
    #[non_exhaustive]
    Shot { unit: UnitId, aimed: Cell, drift: Offset, landed: Option<Cell>, victim: Option<UnitId> },
    /// It rolled to hit with a weapon.
    #[non_exhaustive]
    Struck { unit: UnitId, victim: UnitId, action: Action, blow: Blow, hit: bool },
    /// Its spell went off on `cell`.
    #[non_exhaustive]
    Cast { unit: UnitId, spell: SpellId, cell: Cell },
    /// Its spell reached `victim`.
    #[non_exhaustive]
    Affected { unit: UnitId, victim: UnitId, spell: SpellId, damage: u32, heal: u32 },
    /// The terrain on which it ended its move hurt or healed it.
    #[non_exhaustive]
    Exposed { unit: UnitId, at: Cell, damage: u32, heal: u32 },
    /// It ran out of hit points.
    #[non_exhaustive]
    Died { unit: UnitId, at: Cell },
    /// It left by an exit.
    #[non_exhaustive]
    Escaped { unit: UnitId, at: Cell },
    /// An enemy has stood on the team's base for `rounds` of the `hold` that it takes.
    #[non_exhaustive]
    BaseHeld { team: TeamId, rounds: u32, hold: u32 },
    /// The team lost its base, and its units leave the map.
    #[non_exhaustive]
    Captured { team: TeamId },
    /// The trigger with that `goal` fired, for better or worse.
    #[non_exhaustive]
    Decided { goal: TextId },
    /// A trigger had something to say.
    #[non_exhaustive]
    Said { text: TextId },
    /// It came out of reserve onto the map.
    #[non_exhaustive]
    Arrived { unit: UnitId, at: Cell },
    /// A trigger put the team out, and its units leave the map.
    #[non_exhaustive]
    Defeated { team: TeamId },
}

/// What barred a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The edge of a bounded map.
    Edge,
    /// A wall.
    Wall,
    /// Water.
    Water,
    /// A unit that stayed.
    Unit(UnitId),
    /// The scenario's own solid [terrain](super::Tactics::terrain) on that cell.
    Terrain(Cell),
}

/// Why an attack did not happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fizzle {
    /// The target had already left the map, or had yet to arrive.
    TargetGone,
    /// No unit stood on the cell.
    NobodyThere,
    /// The target ended its move too far away, or too near.
    OutOfRange,
    /// A wall or opaque terrain was in the way.
    OutOfSight,
}
