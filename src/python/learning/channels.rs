//! What an observation can show of a cell. `docs/learning.md` describes each.

use pyo3::PyResult;

use crate::{
    grid::{Cell, Terrain},
    python::convert::value_error,
    rules::tactics::Tactics,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Channel {
    Ground(Ground),
    Ally,
    AllyHp,
    Enemy,
    EnemyHp,
    /// With its place among the scenario's.
    Kind(u16),
    Recharging,
    Goal,
    EnemyGoal,
    Round,
}

/// The channels that never change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    Blocked,
    Opaque,
    Cover,
    Slow,
    Harm,
    Heal,
    X,
    Y,
}

const NAMES: [(&str, Channel); 16] = [
    ("blocked", Channel::Ground(Ground::Blocked)),
    ("ally", Channel::Ally),
    ("ally_hp", Channel::AllyHp),
    ("enemy", Channel::Enemy),
    ("enemy_hp", Channel::EnemyHp),
    ("recharging", Channel::Recharging),
    ("goal", Channel::Goal),
    ("enemy_goal", Channel::EnemyGoal),
    ("opaque", Channel::Ground(Ground::Opaque)),
    ("cover", Channel::Ground(Ground::Cover)),
    ("slow", Channel::Ground(Ground::Slow)),
    ("harm", Channel::Ground(Ground::Harm)),
    ("heal", Channel::Ground(Ground::Heal)),
    ("x", Channel::Ground(Ground::X)),
    ("y", Channel::Ground(Ground::Y)),
    ("round", Channel::Round),
];

/// Stands for a channel for each kind that the scenario's units have, in the order of their names.
const ALL_KINDS: &str = "kinds";

/// The channels with those `names`, each with its own name.
pub fn find(rules: &Tactics, names: &[String]) -> PyResult<Vec<(String, Channel)>> {
    let named =
        |kind: u16| (format!("kind:{}", rules.kinds[usize::from(kind)].name), Channel::Kind(kind));
    let mut kinds: Vec<_> = rules.placements.iter().map(|it| it.kind).collect();
    kinds.sort_by_key(|&kind| &rules.kinds[usize::from(kind)].name);
    kinds.dedup();
    let kinds: Vec<_> = kinds.into_iter().map(named).collect();
    let known = || NAMES.map(|(name, it)| (name.to_owned(), it)).into_iter().chain(kinds.clone());

    let mut found = Vec::new();
    for name in names {
        if name == ALL_KINDS {
            found.extend(kinds.clone());
        } else if let Some(channel) = known().find(|(known, _)| known == name) {
            found.push(channel);
        } else {
            let known = Vec::from_iter(known().map(|(name, _)| name)).join(", ");
            return Err(value_error(format!(
                "there is no channel `{name}`: use {known} or {ALL_KINDS}"
            )));
        }
    }
    for (place, channel) in found.iter().enumerate() {
        if found[..place].contains(channel) {
            return Err(value_error(format!("the channel `{}` is chosen twice", channel.0)));
        }
    }
    if found.is_empty() {
        return Err(value_error("choose at least one channel"));
    }
    Ok(found)
}

impl Ground {
    /// The `cell` is `None` off the map.
    pub fn value(self, rules: &Tactics, cell: Option<Cell>) -> f32 {
        let Some(cell) = cell else { return f32::from(self == Self::Blocked) };
        let (grid, own) = (rules.grid(), rules.terrain(cell));
        let along = |place: u16, side: u16| f32::from(place) / f32::from((side - 1).max(1));
        match self {
            Self::Blocked => (!grid.is_open(cell)).into(),
            Self::Opaque => own.map_or(grid.terrain(cell) == Terrain::Wall, |it| it.opaque).into(),
            Self::Cover => own.map_or(0.0, |it| it.cover as f32 / 100.0),
            Self::Slow => (rules.entry_cost(cell) > 0).into(),
            Self::Harm => (rules.terrain_hp_change(cell) < 0).into(),
            Self::Heal => (rules.terrain_hp_change(cell) > 0).into(),
            Self::X => along(cell.x, grid.width()),
            Self::Y => along(cell.y, grid.height()),
        }
    }
}
