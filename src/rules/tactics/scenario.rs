//! The part of a battle that never changes. Only the validator builds one, so it is valid.

use std::{collections::BTreeMap, ops::Range};

use super::{Kind, Palette, Prompt, Puzzle, Spell, Stance, TerrainKind, Triggers};
use crate::{
    grid::{Cell, Grid},
    rules::{Header, SeatId, TeamId},
};

/// A unit's place in the scenario, counting through the players in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct UnitId(pub(crate) u32);

impl UnitId {
    /// The place as an index, from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A spell's place in the scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SpellId(pub(crate) u8);

/// A Tactics scenario. Methods that take an id expect one from this scenario.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tactics {
    pub(crate) header: Header,
    pub(crate) grid: Grid,
    pub(crate) palette: Palette,
    pub(crate) settings: Settings,
    pub(crate) kinds: Vec<Kind>,
    pub(crate) spells: Vec<Spell>,
    /// In the order of the grid's features.
    pub(crate) terrains: Vec<TerrainKind>,
    pub(crate) teams: Vec<String>,
    pub(crate) placements: Vec<Placement>,
    /// Kept apart from `placements`, which the resolver reads and wants small.
    pub(crate) names: Vec<Box<str>>,
    /// By unit: a hash of its name, so that its rolls do not depend on where it is listed.
    pub(crate) dice_keys: Vec<u64>,
    /// Every unit, sorted by that hash.
    pub(crate) by_key: Vec<UnitId>,
    /// For the units that have a `name` beside their id.
    pub(crate) display_names: BTreeMap<UnitId, String>,
    /// The units that start off the map, in order.
    pub(crate) reserves: Vec<UnitId>,
    /// For the units that start with another stance than `Attack`.
    pub(crate) stances: BTreeMap<UnitId, Stance>,
    pub(crate) victory: Victory,
    pub(crate) triggers: Triggers,
    /// One for each of the first rounds.
    pub(crate) prompts: Vec<Prompt>,
    pub(crate) puzzle: Option<Puzzle>,
}

/// The numbers that a scenario's `rules` set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    pub speed_damage: u32,
    pub speed_miss: u32,
    pub round_limit: u32,
    pub at_limit: AtLimit,
    /// The percentage of its accuracy that an attack on the nearest enemy has, if it is allowed.
    pub reaction: Option<u32>,
}

/// Who wins when the rounds run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AtLimit {
    Draw,
    MostHp,
    Team(TeamId),
}

/// The way to win, beside being the last team left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Victory {
    Annihilation,
    Capture {
        bases: BTreeMap<Cell, TeamId>,
        hold: u32,
    },
    /// `exits` is sorted.
    Breakout {
        team: TeamId,
        exits: Vec<Cell>,
        need: u32,
    },
}

/// A unit as the scenario places it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    pub at: Cell,
    pub hp: u32,
    pub kind: u16,
    pub seat: SeatId,
    pub team: TeamId,
}

impl Placement {
    pub fn dice_key(name: &str) -> u64 {
        crate::rules::dice::digest(name.as_bytes())
    }
}

impl Tactics {
    pub(crate) const MAX_PLAYERS: usize = 8;
    /// One bit each in a `u16`.
    pub(crate) const MAX_SPELLS: usize = 16;

    /// The map.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Every unit of the scenario, reserves included.
    pub fn unit_ids(&self) -> impl Iterator<Item = UnitId> + use<> {
        (0..self.placements.len() as u32).map(UnitId)
    }

    /// The [ids](UnitId) of one player's units, reserves included.
    pub(super) fn places_of(&self, seat: SeatId) -> Range<u32> {
        let first = self.placements.partition_point(|it| it.seat < seat);
        let end = self.placements.partition_point(|it| it.seat <= seat);
        first as u32..end as u32
    }

    /// The unit with that `id` in the scenario file.
    pub fn unit_named(&self, name: &str) -> Option<UnitId> {
        let (wanted, key) =
            (Placement::dice_key(name), |unit: &UnitId| self.dice_keys[unit.index()]);
        let first = self.by_key.partition_point(|unit| key(unit) < wanted);
        self.by_key[first..]
            .iter()
            .copied()
            .take_while(|unit| key(unit) == wanted)
            .find(|&unit| self.name(unit) == name)
    }

    /// The unit's `id` in the scenario file.
    pub fn name(&self, unit: UnitId) -> &str {
        &self.names[unit.index()]
    }

    /// What people are shown for the unit: its `name` in the scenario file, or else its `id`.
    pub fn display_name(&self, unit: UnitId) -> &str {
        self.display_names.get(&unit).map_or(self.name(unit), String::as_str)
    }

    /// The unit's kind.
    #[inline]
    pub fn kind(&self, unit: UnitId) -> &Kind {
        &self.kinds[usize::from(self.placements[unit.index()].kind)]
    }

    /// The player who commands the unit.
    #[inline]
    pub fn owner(&self, unit: UnitId) -> SeatId {
        self.placements[unit.index()].seat
    }

    /// The team that the unit fights for.
    #[inline]
    pub fn team(&self, unit: UnitId) -> TeamId {
        self.placements[unit.index()].team
    }

    /// What a spell does.
    pub fn spell(&self, spell: SpellId) -> &Spell {
        &self.spells[usize::from(spell.0)]
    }

    /// The spell with that name.
    pub fn spell_named(&self, name: &str) -> Option<SpellId> {
        self.spell_ids().find(|&spell| self.spell(spell).name == name)
    }

    /// Each cell of a base, with the team that defends it. There are none unless bases decide.
    pub fn bases(&self) -> impl Iterator<Item = (Cell, TeamId)> {
        let bases = match &self.victory {
            Victory::Capture { bases, .. } => Some(bases),
            _ => None,
        };
        bases.into_iter().flatten().map(|(&cell, &team)| (cell, team))
    }

    /// Each exit, with the team that leaves by it. There are none unless a breakout decides.
    pub fn exits(&self) -> impl Iterator<Item = (Cell, TeamId)> {
        let (team, exits) = match &self.victory {
            Victory::Breakout { team, exits, .. } => (*team, exits.as_slice()),
            _ => (TeamId::default(), [].as_slice()),
        };
        exits.iter().map(move |&cell| (cell, team))
    }

    pub(crate) fn is_reserve(&self, unit: UnitId) -> bool {
        self.reserves.binary_search(&unit).is_ok()
    }

    pub(crate) fn team_name(&self, team: TeamId) -> &str {
        &self.teams[team.index()]
    }

    pub(crate) fn spell_ids(&self) -> impl Iterator<Item = SpellId> + use<> {
        (0..self.spells.len() as u8).map(SpellId)
    }

    pub(crate) fn team_ids(&self) -> impl Iterator<Item = TeamId> + Clone + use<> {
        (0..self.teams.len() as u8).map(TeamId)
    }

    /// The cells of the base that `team` defends.
    pub(crate) fn base_of(&self, team: TeamId) -> Vec<Cell> {
        self.bases().filter(|&(_, owner)| owner == team).map(|(cell, _)| cell).collect()
    }

    /// The team whose base `cell` is part of.
    pub(crate) fn base_owner(&self, cell: Cell) -> Option<TeamId> {
        let Victory::Capture { bases, .. } = &self.victory else { return None };
        bases.get(&cell).copied()
    }

    /// The cells that `team` wants to reach: enemy bases, or its exits.
    pub(crate) fn goals(&self, team: TeamId, is_in: impl Fn(TeamId) -> bool) -> Vec<Cell> {
        match &self.victory {
            Victory::Capture { bases, .. } => {
                let hostile = bases.iter().filter(|&(_, &owner)| owner != team && is_in(owner));
                hostile.map(|(&cell, _)| cell).collect()
            }
            Victory::Breakout { team: encircled, exits, .. } if *encircled == team => exits.clone(),
            _ => Vec::new(),
        }
    }
}
