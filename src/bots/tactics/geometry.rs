//! Walking distances and lines of sight between cells, each worked out once on a small map.

use std::cell::{self, OnceCell};

use crate::grid::{Cell, DistanceField, Distances, Grid};

/// The tables grow with the square of the area.
const MAX_AREA_FOR_TABLES: usize = 2048;

/// By cell: whether it can be seen from some other, if that has been asked.
type Sight = Box<[cell::Cell<Option<bool>>]>;

pub struct Geometry<'a> {
    grid: &'a Grid,
    /// By cell. Both are empty on a large map.
    walks: Vec<OnceCell<Distances>>,
    sights: Vec<OnceCell<Sight>>,
}

impl<'a> Geometry<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        let cells = if grid.area() <= MAX_AREA_FOR_TABLES { grid.area() } else { 0 };
        Self { grid, walks: vec![OnceCell::new(); cells], sights: vec![OnceCell::new(); cells] }
    }

    pub fn is_small(&self) -> bool {
        !self.walks.is_empty()
    }

    /// The steps between two cells, round walls but through units; on a large map, as the crow
    /// flies. `None` if there is no way.
    #[inline]
    pub fn steps(&self, from: Cell, to: Cell) -> Option<u32> {
        match self.walks.get(self.grid.index(from)) {
            Some(walk) => {
                walk.get_or_init(|| DistanceField::new(self.grid, [from]).into()).get(self.grid, to)
            }
            None => Some(self.grid.distance(from, to)),
        }
    }

    #[inline]
    pub fn sees(&self, from: Cell, to: Cell) -> bool {
        let Some(sight) = self.sights.get(self.grid.index(from)) else {
            return self.grid.sees(from, to);
        };
        let sight = sight.get_or_init(|| vec![cell::Cell::new(None); self.grid.area()].into());
        let known = &sight[self.grid.index(to)];
        let sees = known.get().unwrap_or_else(|| self.grid.sees(from, to));
        known.set(Some(sees));
        sees
    }
}
