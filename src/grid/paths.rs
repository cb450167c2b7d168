//! Walking distances and shortest paths, round obstacles and across the seam.

use std::collections::VecDeque;

use super::{Cell, Grid};

const UNREACHED: u32 = u32::MAX;

/// For every cell, the number of steps to the nearest of some goals.
#[derive(Clone, Debug)]
pub struct DistanceField<'a> {
    grid: &'a Grid,
    steps: Vec<u32>,
}

impl<'a> DistanceField<'a> {
    /// Measures the whole grid from `goals`.
    pub fn new(grid: &'a Grid, goals: impl IntoIterator<Item = Cell>) -> Self {
        Self::spread(grid, goals, |_| true, None)
    }

    /// Spreads from `goals` over the cells that are `passable`, and may stop once at `until`.
    pub(crate) fn spread(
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
        while let Some(cell) = frontier.pop_front().filter(|&cell| Some(cell) != until) {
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

    /// The steps from `cell` to the nearest goal. `None` if there is no way.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<u32> {
        Some(self.steps[self.grid.index(cell)]).filter(|&steps| steps != UNREACHED)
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
        let field =
            DistanceField::spread(self, self.is_open(to).then_some(to), passable, Some(from));
        let mut here = from;
        let walk = (0..field.get(from)?).rev().map(|left| {
            // Of equally short walks, the straightest is the one that a player expects.
            let closer = self.neighbours(here).filter(|&(_, cell)| field.get(cell) == Some(left));
            (_, here) = closer.min_by_key(|&(_, cell)| {
                let rest = self.offset(cell, to);
                i32::from(rest.dx).pow(2) + i32::from(rest.dy).pow(2)
            })?;
            Some(here)
        });
        walk.collect()
    }
}
