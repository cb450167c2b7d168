//! Walking distances and shortest paths, round obstacles and across the seam.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
};

use super::{Cell, Direction, Grid};

const UNREACHED: u32 = u32::MAX;

/// For every cell, the number of steps to the nearest of some goals.
#[derive(Clone, Debug)]
pub struct DistanceField<'a> {
    grid: &'a Grid,
    steps: Vec<u32>,
}

/// A [`DistanceField`] that has let go of its grid, so that it can be kept in a cache.
#[derive(Clone)]
pub(crate) struct Distances(Vec<u32>);

impl Distances {
    #[inline]
    pub fn get(&self, grid: &Grid, cell: Cell) -> Option<u32> {
        Some(self.0[grid.index(cell)]).filter(|&steps| steps != UNREACHED)
    }
}

impl From<DistanceField<'_>> for Distances {
    fn from(field: DistanceField<'_>) -> Self {
        Self(field.steps)
    }
}

impl<'a> DistanceField<'a> {
    /// Measures the whole grid from `goals`.
    pub fn new(grid: &'a Grid, goals: impl IntoIterator<Item = Cell>) -> Self {
        Self::flood(grid, goals, |_| true, None)
    }

    /// Searches breadth first from `goals` over the `passable` cells, and may stop once at `until`.
    pub(crate) fn flood(
        grid: &'a Grid,
        goals: impl IntoIterator<Item = Cell>,
        passable: impl Fn(Cell) -> bool,
        until: Option<Cell>,
    ) -> Self {
        let mut steps = vec![UNREACHED; grid.area()];
        let mut frontier: VecDeque<Cell> = goals.into_iter().collect();
        for &goal in &frontier {
            steps[grid.index(goal)] = 0;
        }
        while let Some(cell) = frontier.pop_front() {
            if Some(cell) == until {
                break;
            }
            let further = steps[grid.index(cell)] + 1;
            for (_, next) in grid.neighbours(cell) {
                let known = &mut steps[grid.index(next)];
                if *known == UNREACHED && (Some(next) == until || passable(next)) {
                    *known = further;
                    frontier.push_back(next);
                }
            }
        }
        Self { grid, steps }
    }

    /// Measures from `goals` by `cost`: that of stepping onto a cell, or `None` where nobody may.
    /// It goes outwards, and stops after the cell for which `is_last` says so.
    pub(crate) fn weighted(
        grid: &'a Grid,
        goals: impl IntoIterator<Item = Cell>,
        cost: impl Fn(Cell) -> Option<u32>,
        mut is_last: impl FnMut(Cell) -> bool,
    ) -> Self {
        let mut steps = vec![UNREACHED; grid.area()];
        let mut frontier = Frontier::default();
        for goal in goals {
            if std::mem::take(&mut steps[grid.index(goal)]) != 0 {
                frontier.in_order.push_back((0, goal));
            }
        }
        let mut cheapest = u32::MAX;
        while let Some((total, cell)) = frontier.pop() {
            if total > steps[grid.index(cell)] {
                continue;
            }
            if is_last(cell) {
                break;
            }
            let Some(cost) = cost(cell) else { continue };
            cheapest = cheapest.min(cost);
            let further = total.saturating_add(cost);
            let is_in_order = cost == cheapest
                && frontier.in_order.back().is_none_or(|&(last, _)| last <= further);
            for (_, next) in grid.neighbours(cell) {
                let known = &mut steps[grid.index(next)];
                if further < *known {
                    *known = further;
                    if is_in_order {
                        frontier.in_order.push_back((further, next));
                    } else {
                        frontier.others.push(Reverse((further, next)));
                    }
                }
            }
        }
        Self { grid, steps }
    }

    /// The steps from `cell` to the nearest goal. `None` if there is no way.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<u32> {
        match self.steps[self.grid.index(cell)] {
            UNREACHED => None,
            steps => Some(steps),
        }
    }

    /// The steps with which the best walks from `cell` begin, if the field was measured by `cost`.
    pub(crate) fn best_steps(
        &self,
        cell: Cell,
        cost: impl Fn(Cell) -> Option<u32>,
    ) -> impl Iterator<Item = (Direction, Cell)> {
        let total_by = move |next| self.get(next)?.checked_add(cost(next)?);
        let total = self.get(cell);
        self.grid
            .neighbours(cell)
            .filter(move |&(_, next)| total.is_some() && total_by(next) == total)
    }

    /// The walk to the field's one goal, `to`.
    fn walk(&self, from: Cell, to: Cell, cost: impl Fn(Cell) -> Option<u32>) -> Option<Vec<Cell>> {
        let mut walk = Vec::new();
        let mut here = from;
        while here != to {
            // Of equally good walks, the straightest is the one that a player expects.
            (_, here) = self.best_steps(here, &cost).min_by_key(|&(_, cell)| {
                let rest = self.grid.offset(cell, to);
                i32::from(rest.dx).pow(2) + i32::from(rest.dy).pow(2)
            })?;
            walk.push(here);
        }
        Some(walk)
    }
}

/// The cells to visit, each with its total. Most steps cost the same and so come in order, which
/// spares them the heap.
#[derive(Default)]
struct Frontier {
    in_order: VecDeque<(u32, Cell)>,
    others: BinaryHeap<Reverse<(u32, Cell)>>,
}

impl Frontier {
    #[inline]
    fn pop(&mut self) -> Option<(u32, Cell)> {
        match (self.in_order.front(), self.others.peek()) {
            (Some(&(first, _)), Some(&Reverse((other, _)))) if first <= other => {
                self.in_order.pop_front()
            }
            (_, Some(_)) => self.others.pop().map(|Reverse(entry)| entry),
            (_, None) => self.in_order.pop_front(),
        }
    }
}

impl Grid {
    /// A shortest walk, without `from` and with `to`. `None` if there is no way.
    pub fn path(&self, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        self.path_over(from, to, |_| true)
    }

    /// As [`path`](Self::path), through `passable` cells only.
    pub(crate) fn path_over(
        &self,
        from: Cell,
        to: Cell,
        passable: impl Fn(Cell) -> bool,
    ) -> Option<Vec<Cell>> {
        if !self.is_open(to) {
            return None;
        }
        DistanceField::flood(self, [to], passable, Some(from)).walk(from, to, |_| Some(1))
    }

    /// As [`path`](Self::path), but with the least total `cost`, which is at least 1 for a step
    /// onto a cell, or `None` where nobody may.
    pub(crate) fn cheapest_path(
        &self,
        from: Cell,
        to: Cell,
        cost: impl Fn(Cell) -> Option<u32>,
    ) -> Option<Vec<Cell>> {
        DistanceField::weighted(self, [to], &cost, |cell| cell == from).walk(from, to, &cost)
    }
}
