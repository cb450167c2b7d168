//! The map as one seat's units find it, and short searches for a way round those who stay.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::fighter::Fighter;
use crate::{
    grid::{Cell, Grid},
    rules::tactics::routes::STEP,
};

/// An enemy further off than this will have moved by the time that a unit gets there.
const ENEMY_HORIZON: u32 = 4;
/// The cells that a search may visit, and how many more for each step that it has to cover. This
/// keeps a crowd with nowhere to go from searching the whole map, unit by unit.
const VISITS: u32 = 400;
const VISITS_PER_STEP: u32 = 4;
/// The most cells that count as a pocket, rather than as open country.
const POCKET: usize = 200;

/// What it weighs to change places with a friend that waits, so that a short way round is better.
const CHANGING_PLACES: u32 = 4 * STEP;

/// What a friend is doing on a cell this round.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Free,
    /// It has further to go, so it can change places with another and find its way again.
    Waits,
    /// It stays there, or is about to.
    Holds,
}

pub struct Ground<'a> {
    pub grid: &'a Grid,
    /// By cell.
    uses: Vec<Use>,
    /// By cell: the last search that visited it, so that none has to wipe the table.
    visited: Vec<u32>,
    searches: u32,
}

/// What a search looks for.
pub struct Quest<'a> {
    /// The way ends within `range` of one of these, of which there is at least one.
    pub near: &'a [Cell],
    pub range: u32,
    /// The most that the way may weigh.
    pub limit: u32,
    /// The first step to take, if it is as good as any.
    pub preferred: Option<Cell>,
    /// Whether the way may lead through friends that wait.
    pub changes_places: bool,
}

pub struct Way {
    pub first: Cell,
    pub end: Cell,
}

#[derive(PartialEq)]
pub enum Lost {
    NoWay,
    GaveUp,
}

/// A cell that a search has got to. The fields are in the order in which they rank it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Lead {
    least_total: u32,
    least_left: u32,
    crookedness: i32,
    cell: Cell,
    first: Cell,
}

/// Less for a cell that is more in a straight line with `goal`, which is what a player expects.
pub fn crookedness(grid: &Grid, cell: Cell, goal: Cell) -> i32 {
    let rest = grid.offset(cell, goal);
    i32::from(rest.dx).pow(2) + i32::from(rest.dy).pow(2)
}

impl<'a> Ground<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        Self {
            grid,
            uses: vec![Use::Free; grid.area()],
            visited: vec![0; grid.area()],
            searches: 0,
        }
    }

    pub fn hold(&mut self, cell: Cell) {
        self.uses[self.grid.index(cell)] = Use::Holds;
    }

    pub fn wait_on(&mut self, cell: Cell) {
        self.uses[self.grid.index(cell)] = Use::Waits;
    }

    pub fn is_waited_on(&self, cell: Cell) -> bool {
        self.uses[self.grid.index(cell)] == Use::Waits
    }

    pub fn is_held(&self, cell: Cell) -> bool {
        self.uses[self.grid.index(cell)] == Use::Holds
    }

    /// Whether a friend that stays or waits, or an enemy nearby, is on `cell`.
    pub fn is_barred(&self, unit: Fighter<'_>, cell: Cell) -> bool {
        self.uses[self.grid.index(cell)] != Use::Free
            || unit.has_enemy_on(cell) && unit.distance(cell) <= ENEMY_HORIZON
    }

    /// The step onto `first`, and then those that do as well on the way to `goal`. None is barred.
    pub fn steps_like(&self, unit: Fighter<'_>, first: Cell, goal: Cell) -> Vec<Cell> {
        let spare = unit.rules.spare_points(unit.battle, unit.id);
        let weight = |cell| unit.rules.step_weight(cell, spare);
        let is_nearer = |cell| self.grid.distance(cell, goal) < unit.distance(goal);
        let mut steps: Vec<_> = unit.steps().filter(|&cell| !self.is_barred(unit, cell)).collect();
        steps.retain(|&cell| {
            cell == first || is_nearer(first) && is_nearer(cell) && weight(cell) <= weight(first)
        });
        steps.sort_by_key(|&cell| (cell != first, crookedness(self.grid, cell, goal)));
        steps
    }

    /// The best way to another cell that `is_end` accepts, by A*. Its end may be barred.
    pub fn search(
        &mut self,
        unit: Fighter<'_>,
        quest: &Quest<'_>,
        is_end: impl Fn(&Self, Cell) -> bool,
    ) -> Result<Way, Lost> {
        let grid = self.grid;
        let spare = unit.rules.spare_points(unit.battle, unit.id);
        let lead = |cell, first, spent: u32| {
            let nearest = quest.near.iter().map(|&near| grid.distance(cell, near)).min();
            let least_left = STEP * nearest.unwrap_or(0).saturating_sub(quest.range);
            let crookedness = crookedness(grid, cell, quest.near[0]);
            Reverse(Lead { least_total: spent + least_left, least_left, crookedness, cell, first })
        };
        self.searches += 1;
        let mut visits_left = VISITS + VISITS_PER_STEP * unit.distance(quest.near[0]);
        let mut leads = BinaryHeap::from([lead(unit.at, unit.at, 0)]);
        while let Some(Reverse(Lead { least_total, least_left, cell, first, .. })) = leads.pop() {
            if least_total > quest.limit {
                break;
            }
            if !self.visit(cell) {
                continue;
            }
            let is_start = cell == unit.at;
            if !is_start && is_end(self, cell) {
                return Ok(Way { first, end: cell });
            }
            let may_pass = is_start || quest.changes_places && self.is_waited_on(cell);
            if !may_pass && self.is_barred(unit, cell) {
                continue;
            }
            visits_left = visits_left.checked_sub(1).ok_or(Lost::GaveUp)?;
            for (_, next) in grid.neighbours(cell).filter(|&(_, next)| !self.is_visited(next)) {
                let Some(weight) = unit.rules.step_weight(next, spare) else { continue };
                // Less than a step, so that it only settles ties.
                let straying = u32::from(is_start && quest.preferred.is_some_and(|it| it != next));
                let changing = if self.is_waited_on(next) { CHANGING_PLACES } else { 0 };
                let spent = least_total - least_left + weight + straying + changing;
                leads.push(lead(next, if is_start { next } else { first }, spent));
            }
        }
        Err(Lost::NoWay)
    }

    /// The pockets next to `door` that could not be entered or left, were it held.
    pub fn pockets_behind(&mut self, door: Cell) -> Vec<Vec<Cell>> {
        let starts = self.grid.neighbours(door).map(|(_, cell)| cell);
        starts.filter_map(|start| self.pocket(start, door)).collect()
    }

    fn pocket(&mut self, start: Cell, door: Cell) -> Option<Vec<Cell>> {
        if self.is_held(start) {
            return None;
        }
        self.searches += 1;
        self.visit(door);
        self.visit(start);
        let mut cells = vec![start];
        for done in 0..POCKET {
            let Some(&cell) = cells.get(done) else { return Some(cells) };
            for (_, next) in self.grid.neighbours(cell) {
                if !self.is_held(next) && self.visit(next) {
                    cells.push(next);
                }
            }
        }
        None
    }

    fn is_visited(&self, cell: Cell) -> bool {
        self.visited[self.grid.index(cell)] == self.searches
    }

    /// Whether this is the search's first visit to `cell`.
    fn visit(&mut self, cell: Cell) -> bool {
        let is_first = !self.is_visited(cell);
        self.visited[self.grid.index(cell)] = self.searches;
        is_first
    }
}
