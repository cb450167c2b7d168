//! A scenario's own terrain: what it costs to enter, and what it does to those who stand on it.

use serde::Serialize;

use super::{Battle, Event, Round, Tactics, UnitId};
use crate::{
    grid::{Cell, Feature},
    rules::{Events, words::name_in},
};

/// A type of terrain that a scenario defines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TerrainKind {
    /// The character that stands for it in map rows.
    #[serde(skip)]
    pub symbol: char,
    /// What people call it.
    pub name: String,
    /// Action points added to a step aimed at it.
    pub enter: u32,
    /// Percent taken off the accuracy of a shot at a unit on it.
    pub cover: u32,
    /// Hit points that a unit on it loses each round, whatever its armor.
    pub damage: u32,
    /// Hit points that a unit on it regains each round.
    pub heal: u32,
    /// Whether it cannot be entered.
    pub solid: bool,
    /// Whether it blocks sight, except to or from itself.
    pub opaque: bool,
    #[serde(skip)]
    pub(crate) look: Look,
    /// The author's own image, which the `look` stands in for: a path in the scenario's folder.
    #[serde(skip)]
    pub(crate) picture: Option<String>,
}

impl TerrainKind {
    pub(crate) fn feature(&self) -> Feature {
        Feature { symbol: self.symbol, solid: self.solid, opaque: self.opaque }
    }

    /// Healing less damage.
    pub(crate) fn hp_change(&self) -> i64 {
        i64::from(self.heal) - i64::from(self.damage)
    }
}

/// The picture that draws a terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    Forest,
    Bridge,
    Rubble,
    Fire,
    Shrine,
    Marsh,
    Hill,
    Road,
    Rock,
    Grass,
    Water,
    Wall,
}

impl Look {
    pub const NAMES: [(&str, Self); 12] = [
        ("forest", Self::Forest),
        ("bridge", Self::Bridge),
        ("rubble", Self::Rubble),
        ("fire", Self::Fire),
        ("shrine", Self::Shrine),
        ("marsh", Self::Marsh),
        ("hill", Self::Hill),
        ("road", Self::Road),
        ("rock", Self::Rock),
        ("grass", Self::Grass),
        ("water", Self::Water),
        ("wall", Self::Wall),
    ];

    pub fn name(self) -> &'static str {
        name_in(&Self::NAMES, self)
    }
}

impl Tactics {
    /// The scenario's own terrain on `cell`. `None` for plain floor, water and wall.
    #[inline]
    pub fn terrain(&self, cell: Cell) -> Option<&TerrainKind> {
        Some(&self.terrains[self.grid.feature_place(cell)?])
    }

    /// The action points that the terrain of `cell` adds to a step.
    pub(crate) fn entry_cost(&self, cell: Cell) -> u32 {
        self.terrain(cell).map_or(0, |terrain| terrain.enter)
    }

    /// What a round on `cell` does to a unit's hit points.
    pub(crate) fn terrain_hp_change(&self, cell: Cell) -> i64 {
        self.terrain(cell).map_or(0, TerrainKind::hp_change)
    }

    /// The units on terrain that hurts or heals.
    pub(crate) fn exposed_units(&self, battle: &Battle) -> impl Iterator<Item = UnitId> {
        battle.units().filter(|(_, unit)| self.terrain_hp_change(unit.at) != 0).map(|(id, _)| id)
    }

    /// Adds what the terrain does to the round's other damage and healing.
    pub(super) fn apply_terrain(
        &self,
        battle: &Battle,
        round: &mut Round,
        events: &mut impl Events<Event>,
    ) {
        for (id, unit) in battle.units() {
            let Some(&TerrainKind { damage, heal, .. }) = self.terrain(unit.at) else { continue };
            let change = &mut round.hp_changes[id.index()];
            let is_hurt = unit.hp < self.kind(id).hp || *change < 0;
            if damage > 0 || heal > 0 && is_hurt {
                *change += self.terrain_hp_change(unit.at);
                events.emit(|| Event::Exposed { unit: id, at: unit.at, damage, heal });
            }
        }
    }
}
