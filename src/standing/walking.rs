//! Steps along a planned path, and round whoever is in its way.

use std::collections::VecDeque;

use super::{
    fighter::Fighter,
    ground::{Ground, Quest},
};
use crate::{grid::Cell, rules::tactics::routes::STEP};

/// The most steps that a unit adds to its walk to get round enemies. Otherwise it stands and
/// fights, or waits behind those who do.
const STEPS_ROUND_ENEMIES: u32 = 4;
/// How many cells further along its path a unit steers by when it sidesteps.
const LOOK_AHEAD: usize = 2;

/// Where a unit is, and where its walk ends.
pub struct Journey {
    pub from: Cell,
    pub goal: Cell,
}

/// Where a walker goes next.
pub enum Heading {
    /// Onto the next cell of its path, or one as near to `landmark`.
    Onward { next: Cell, landmark: Cell },
    /// Onto this cell, which begins the way round or through those in its path.
    Detour(Cell),
}

/// The heading of a unit with more than a step to go. With no way past, it keeps to its `path`.
pub fn heading(ground: &mut Ground<'_>, unit: Fighter<'_>, path: &VecDeque<Cell>) -> Heading {
    let last = path.len() - 1;
    let (next, goal) = (path[0], path[last]);
    let mut obstacles = path.range(..last).filter(|&&cell| ground.is_barred(unit, cell)).peekable();
    if obstacles.peek().is_some() {
        let limit = if obstacles.any(|&cell| unit.has_enemy_on(cell)) {
            weight(unit, path) + STEPS_ROUND_ENEMIES * STEP + 1
        } else {
            u32::MAX
        };
        let quest =
            Quest { near: &[goal], range: 0, limit, preferred: Some(next), changes_places: true };
        if let Ok(way) = ground.search(unit, &quest, |_, cell| cell == goal) {
            return Heading::Detour(way.first);
        }
    }
    Heading::Onward { next, landmark: path[LOOK_AHEAD.min(last)] }
}

fn weight(unit: Fighter<'_>, path: &VecDeque<Cell>) -> u32 {
    let spare = unit.rules.spare_points(unit.battle, unit.id);
    path.iter().filter_map(|&cell| unit.rules.step_weight(cell, spare)).sum()
}

/// Whether a unit that settled on `cell` would cut one of the `journeys` off from its goal.
pub fn shuts_out(ground: &mut Ground<'_>, cell: Cell, journeys: &[Journey]) -> bool {
    if journeys.is_empty() {
        return false;
    }
    ground.pockets_behind(cell).into_iter().any(|mut pocket| {
        pocket.sort_unstable();
        let is_inside = |cell| pocket.binary_search(&cell).is_ok();
        journeys.iter().any(|&Journey { from, goal }| {
            if is_inside(goal) {
                // Its own cell may be held already, by one that means to follow it.
                !ground.grid.neighbours(from).any(|(_, next)| is_inside(next))
            } else {
                is_inside(from) && goal != cell && !ground.is_held(goal)
            }
        })
    })
}
