//! Where each unit of a group goes when they are all sent to one cell.

use std::collections::{BTreeMap, BTreeSet};

use super::{Plans, fighter::Fighter, ground::crookedness};
use crate::{
    grid::{Cell, DistanceField, Offset},
    rules::tactics::{UnitId, routes::STEP},
};

/// A cell that takes this many more steps to walk to from the group's goal than it seems to is
/// behind a wall, and no part of the formation.
const MOST_EXTRA_STEPS: u32 = 4;
/// How many of the cells nearest to the goal are on offer, for each unit, to those without a place.
const SPARE_CELLS: usize = 6;

/// A goal of its own for each of `group` that can move and finds room. The one that is nearest to
/// `goal` goes there, and the others keep their places round it.
pub fn places(plans: &Plans<'_>, group: &[Fighter<'_>], goal: Cell) -> BTreeMap<UnitId, Cell> {
    let mut movers = group.to_vec();
    movers.retain(|unit| unit.rules.kind(unit.id).moves);
    // The front goes first, so that a file closes up behind an obstacle in the order that it had.
    movers.sort_by_key(|unit| unit.distance(goal));
    let mut places = BTreeMap::new();
    let Some(&leader) = movers.first() else { return places };
    let (rules, grid) = (leader.rules, &leader.rules.grid);
    let from_goal = DistanceField::new(grid, [goal]);
    let extra_steps = |cell| Some(from_goal.get(cell)? - grid.distance(goal, cell));

    let mut taken = taken_by_others(plans, &movers);
    let mut spare: Vec<_> = grid.cells().collect();
    spare.retain(|&cell| from_goal.get(cell).is_some() && !taken[grid.index(cell)]);
    spare.sort_by_key(|&cell| from_goal.get(cell));
    spare.truncate(SPARE_CELLS * movers.len());

    for unit in movers {
        let spare_points = rules.spare_points(unit.battle, unit.id);
        let suits = |cell: &Cell| {
            grid.is_open(*cell)
                && !taken[grid.index(*cell)]
                && rules.entry_cost(*cell) <= spare_points
                && (*cell == goal || rules.terrain_hp_change(*cell) >= 0)
        };
        let wish = grid.offset(leader.at, unit.at);
        // Of two cells as near to its place, it takes the one on its own side.
        let drawback = |&cell: &Cell| {
            let Offset { dx, dy } = grid.offset(goal, cell);
            let astray = grid.adjacency().length(Offset::new(dx - wish.dx, dy - wish.dy));
            2 * (astray + extra_steps(cell).unwrap_or(0)) + unit.distance(cell)
        };
        let is_near = |cell| extra_steps(cell).is_some_and(|steps| steps <= MOST_EXTRA_STEPS);
        let place = match grid.shift(goal, wish) {
            Some(place) if suits(&place) && is_near(place) => Some(place),
            _ => spare.iter().copied().filter(suits).min_by_key(drawback),
        };
        if let Some(place) = place {
            taken[grid.index(place)] = true;
            places.insert(unit.id, place);
        }
    }
    places
}

/// By cell: whether a friend of `movers` stands there for good, or means to.
fn taken_by_others(plans: &Plans<'_>, movers: &[Fighter<'_>]) -> Vec<bool> {
    let grid = &movers[0].rules.grid;
    let moving: BTreeSet<_> = movers.iter().map(|unit| unit.id).collect();
    let mut taken = vec![false; grid.area()];
    for (id, unit) in movers[0].battle.units() {
        if !movers[0].is_enemy(id) && !moving.contains(&id) {
            let goal = plans.get(&id).and_then(|queue| queue.path.back());
            taken[grid.index(goal.copied().unwrap_or(unit.at))] = true;
        }
    }
    taken
}

/// The walk straight to `goal`, if it is all over plain ground. It takes no search, and has the
/// same shape for every unit of a formation.
pub fn straight_walk(unit: Fighter<'_>, goal: Cell) -> Option<Vec<Cell>> {
    let grid = &unit.rules.grid;
    let mut walk = Vec::new();
    let mut here = unit.at;
    while here != goal {
        let steps_left = grid.distance(here, goal);
        let onward = grid.neighbours(here).map(|(_, cell)| cell).filter(|&cell| {
            grid.distance(cell, goal) < steps_left && unit.rules.step_weight(cell, 0) == Some(STEP)
        });
        here = onward.min_by_key(|&cell| crookedness(grid, cell, goal))?;
        walk.push(here);
    }
    Some(walk)
}
