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

    /// The steps from `cell` to the nearest goal. `None` if there is no way.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<u32> {
        match self.steps[self.grid.index(cell)] {
            UNREACHED => None,
            steps => Some(steps),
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
        let field = DistanceField::flood(self, [to], passable, Some(from));
        let mut walk = Vec::new();
        let mut here = from;
        for left in (0..field.get(from)?).rev() {
            // Of equally short walks, the straightest is the one that a player expects.
            let closer = self.neighbours(here).filter(|&(_, cell)| field.get(cell) == Some(left));
            (_, here) = closer.min_by_key(|&(_, cell)| {
                let rest = self.offset(cell, to);
                i32::from(rest.dx).pow(2) + i32::from(rest.dy).pow(2)
            })?;
            walk.push(here);
        }
        Some(walk)
    }
}
