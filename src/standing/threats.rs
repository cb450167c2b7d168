//! Who could harm whom in the coming round.

use std::collections::BTreeSet;

use super::fighter::Fighter;
use crate::{
    grid::Cell,
    rules::{
        TeamId,
        tactics::{Action, Battle, Tactics, UnitId},
    },
};

/// Whether a unit of `team` could attack an enemy in the coming round, or be attacked by one.
pub fn in_contact(rules: &Tactics, battle: &Battle, team: TeamId) -> bool {
    let mut units = battle.units().filter_map(|(id, _)| Fighter::new(rules, battle, id));
    units.any(|unit| {
        // Both may take a step before the attack.
        let mut enemies = unit.enemies_within(furthest_harm(unit) + 2);
        enemies.retain(|enemy| rules.team(unit.id) == team || rules.team(enemy.id) == team);
        if enemies.is_empty() {
            return false;
        }
        let threatened = threatened_by(unit);
        enemies.iter().any(|enemy| enemy.destinations().any(|cell| threatened.contains(&cell)))
    })
}

/// The open cells that `unit` could harm in the coming round, sorted.
pub fn threatened_cells(rules: &Tactics, battle: &Battle, unit: UnitId) -> Vec<Cell> {
    let Some(unit) = Fighter::new(rules, battle, unit) else { return Vec::new() };
    threatened_by(unit).into_iter().collect()
}

fn furthest_harm(unit: Fighter<'_>) -> u32 {
    let area = |action| match action {
        Action::Cast(spell) => unit.rules.spell(spell).area,
        _ => 0,
    };
    unit.harmful_actions().map(|action| unit.range(&[action]) + area(action)).max().unwrap_or(0)
}

fn threatened_by(unit: Fighter<'_>) -> BTreeSet<Cell> {
    let mut cells = BTreeSet::new();
    for action in unit.harmful_actions() {
        let aims = aims(unit, action);
        match action {
            Action::Cast(spell) => {
                cells.extend(aims.into_iter().flat_map(|aim| unit.rules.spell_cells(spell, aim)));
            }
            _ => cells.extend(aims),
        }
    }
    cells.retain(|&cell| unit.rules.grid.is_open(cell));
    cells
}

/// The cells that `action` can be aimed at, after any step that leaves the points for it.
fn aims(unit: Fighter<'_>, action: Action) -> BTreeSet<Cell> {
    let grid = &unit.rules.grid;
    let mut aims = BTreeSet::new();
    for from in unit.destinations().filter(|&to| unit.can_use(action, to)) {
        let offsets = grid.adjacency().disc(unit.range(&[action]));
        let cells = offsets.filter_map(|offset| grid.shift(from, offset));
        aims.extend(
            cells.filter(|&cell| unit.reaches(&[action], from, cell) && grid.sees(from, cell)),
        );
    }
    aims
}
