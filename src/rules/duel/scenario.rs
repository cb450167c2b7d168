//! The part of a duel that never changes.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{
    grid::{Cell, Grid, Offset},
    rules::Header,
};

/// The eight cells round the token, clockwise from the top left.
pub(crate) const RING: [Cell; 8] = [
    Cell::new(0, 0),
    Cell::new(1, 0),
    Cell::new(2, 0),
    Cell::new(2, 1),
    Cell::new(2, 2),
    Cell::new(1, 2),
    Cell::new(0, 2),
    Cell::new(0, 1),
];

/// What the player does on a cell of the action board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "an action")]
#[non_exhaustive]
pub enum Action {
    /// May shift the zombie one cell, closer or away.
    Move,
    /// May shift the zombie two cells away.
    Flee,
    /// Uses the weapon in hand.
    Attack,
    /// May use an item or change weapons.
    Backpack,
    /// Breaks a grab.
    Kick,
}

/// What the token tells the zombie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a symbol")]
#[non_exhaustive]
pub enum Symbol {
    /// Walk one cell, or hit.
    Arrow,
    /// Run two cells, or grab.
    Filled,
    /// Wait.
    Dot,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Weapon {
    pub name: String,
    pub damage: u32,
    pub range: RangeInclusive<u8>,
    /// `None` if it never runs out.
    pub shots: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Item {
    pub name: String,
    pub count: u8,
    pub heal: u32,
    pub damage: u32,
    /// The distances at which its damage reaches the zombie.
    pub range: RangeInclusive<u8>,
}

/// A Duel scenario.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Duel {
    pub(crate) header: Header,
    /// The 3 x 3 action board.
    pub(crate) grid: Grid,
    /// In the order of [`RING`].
    pub(crate) actions: [Action; 8],
    /// In the order of [`RING`], before the first turn.
    pub(crate) token: [Symbol; 8],
    pub(crate) pawn: Cell,
    /// The last cell of the track.
    pub(crate) track: u8,
    pub(crate) distance: u8,
    pub(crate) hp: u32,
    pub(crate) max_hp: u32,
    pub(crate) zombie_hp: u32,
    pub(crate) hit_damage: u32,
    pub(crate) grab_damage: u32,
    pub(crate) weapons: Vec<Weapon>,
    pub(crate) in_hand: u8,
    pub(crate) items: Vec<Item>,
    pub(crate) turn_limit: u32,
}

impl Duel {
    /// The most weapons, and the most kinds of item.
    pub(crate) const MAX_GEAR: usize = 6;

    /// The action on `cell`. The centre has none.
    pub fn action(&self, cell: Cell) -> Option<Action> {
        Some(self.actions[RING.iter().position(|&it| it == cell)?])
    }

    /// The symbol that faces `cell` after so many turns.
    pub fn symbol(&self, cell: Cell, turns_played: u32) -> Option<Symbol> {
        let place = RING.iter().position(|&it| it == cell)?;
        // A quarter turn carries each symbol two places round the ring.
        Some(self.token[(place + 8 - 2 * (turns_played % 4) as usize) % 8])
    }

    /// The two cells that a knight's move from `pawn` reaches.
    pub fn destinations(&self, pawn: Cell) -> impl Iterator<Item = Cell> {
        const JUMPS: [(i16, i16); 8] =
            [(-1, -2), (1, -2), (-2, -1), (2, -1), (-2, 1), (2, 1), (-1, 2), (1, 2)];
        JUMPS.into_iter().filter_map(move |(dx, dy)| self.grid.shift(pawn, Offset::new(dx, dy)))
    }

    /// The weapons' names. [`Choice::Equip`](super::Choice::Equip) counts through them.
    pub fn weapon_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.weapons.iter().map(|weapon| weapon.name.as_str())
    }

    /// The items' names. [`Choice::Use`](super::Choice::Use) counts through them.
    pub fn item_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.items.iter().map(|item| item.name.as_str())
    }
}
