//! Where each unit of a group goes when they are all sent to one cell.

use std::collections::{BTreeMap, BTreeSet};

use super::{Plans, fighter::Fighter, ground::crookedness};
use crate::{
    grid::{Cell, DistanceField, Offset},
    rules::tactics::{UnitId, routes::STEP},
};

/// A place in the formation that takes this many more steps to walk to from the group's goal than
/// it seems to is behind a wall, and no part of the formation.
const MOST_EXTRA_STEPS: u32 = 4;
/// How many of the cells nearest to the goal are on offer, for each unit, to those without a place.
const SPARE_CELLS: usize = 4;

/// A goal of its own for each of `group` that can move and finds room. The one that is nearest to
/// `goal` goes there, and the others keep their places round it.
pub fn places(plans: &Plans<'_>, group: &[Fighter<'_>], goal: Cell) -> BTreeMap<UnitId, Cell> {
    let mut movers = group.to_vec();
    movers.retain(|unit| unit.rules.kind(unit.id).moves);
    movers.sort_by_key(|unit| unit.distance(goal));
    let mut places = BTreeMap::new();
    let Some(&leader) = movers.first() else { return places };
    let (rules, grid) = (leader.rules, &leader.rules.grid);
    let from_goal = DistanceField::new(grid, [goal]);
    let mut taken = taken_by_others(plans, &movers);
    let suits = |unit: Fighter<'_>, cell: Cell| {
        grid.is_open(cell)
            && rules.entry_cost(cell) <= rules.spare_points(unit.battle, unit.id)
            && (cell == goal || rules.terrain_hp_change(cell) >= 0)
    };

    let mut displaced = Vec::new();
    for &unit in &movers {
        let offset = grid.offset(leader.at, unit.at);
        let most_steps = grid.adjacency().length(offset) + MOST_EXTRA_STEPS;
        if let Some(place) = grid.shift(goal, offset)
            && from_goal.get(place).is_some_and(|steps| steps <= most_steps)
            && suits(unit, place)
            && taken.insert(place)
        {
            places.insert(unit.id, place);
        } else {
            displaced.push((unit, offset));
        }
    }
    if displaced.is_empty() {
        return places;
    }

    let free = grid.cells().filter(|cell| !taken.contains(cell));
    let mut spare: Vec<_> = free.filter_map(|cell| Some((from_goal.get(cell)?, cell))).collect();
    spare.sort_unstable();
    spare.truncate(SPARE_CELLS * movers.len());
    for (unit, wish) in displaced {
        let on_offer = spare.iter().filter(|&&(_, cell)| suits(unit, cell));
        let best = on_offer.min_by_key(|&&(steps, cell)| {
            let Offset { dx, dy } = grid.offset(goal, cell);
            steps + grid.adjacency().length(Offset::new(dx - wish.dx, dy - wish.dy))
        });
        if let Some(&(_, place)) = best {
            places.insert(unit.id, place);
            spare.retain(|&(_, cell)| cell != place);
        }
    }
    places
}

/// The cells on which the friends of `movers` stand for good, or mean to.
fn taken_by_others(plans: &Plans<'_>, movers: &[Fighter<'_>]) -> BTreeSet<Cell> {
    let moving: BTreeSet<_> = movers.iter().map(|unit| unit.id).collect();
    let mut taken = BTreeSet::new();
    for (id, unit) in movers[0].battle.units() {
        if !movers[0].is_enemy(id) && !moving.contains(&id) {
            let goal = plans.get(&id).and_then(|queue| queue.path.back());
            taken.insert(goal.copied().unwrap_or(unit.at));
        }
    }
    taken
}

/// The walk straight to `goal`, if it is all over plain ground. It takes no search, and has the same
/// shape for every unit of a formation.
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
