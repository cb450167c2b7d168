//! A generated battle's map. It looks the same when turned half round, which makes it fair.

use std::collections::BTreeMap;

use super::Lots;
use crate::{
    files::map::Map,
    grid::{Adjacency, Cell, DistanceField, Edges, Grid, Terrain},
};

/// A kind of country.
#[derive(Clone, Copy)]
pub struct Country {
    pub palette: &'static str,
    /// What its battles are called after.
    pub places: [&'static str; 3],
    /// The terrain of its patches; one that is listed twice is twice as common.
    patches: &'static [char],
}

const fn country(
    palette: &'static str,
    places: [&'static str; 3],
    patches: &'static [char],
) -> Country {
    Country { palette, places, patches }
}

const COUNTRIES: [Country; 10] = [
    country("meadow", ["Green", "Meadow", "Common"], &['T', 'T', '^', '~', 'o']),
    country("autumn", ["Wood", "Grove", "Chase"], &['T', 'T', 'T', '^', 'o']),
    country("desert", ["Sands", "Wells", "Ruins"], &['#', ',', '^', 'o', 'T']),
    country("snow", ["Pass", "Tarn", "Fell"], &['T', 'o', '^', '~']),
    country("harvest", ["Acres", "Farm", "Field"], &['#', 'T', '^', '^']),
    country("cave", ["Deep", "Mine", "Hollow"], &['#', '#', ',', 'o', '~']),
    country("dusk", ["Abbey", "Walls", "Court"], &['#', '#', ',', 'T']),
    country("fen", ["Fen", "Marsh", "Carr"], &['%', '%', '~', 'T']),
    country("night", ["Barrows", "Moor", "Stones"], &['o', '^', '^', 'T', '~']),
    country("ash", ["Waste", "Forge", "Crater"], &['*', 'o', ',', '^']),
];

pub struct Land {
    pub country: Country,
    /// Only its shape, and where one can walk.
    pub grid: Grid,
    /// The cells that are not plain floor.
    symbols: BTreeMap<Cell, char>,
}

impl Land {
    pub fn new(lots: &mut Lots) -> Self {
        let edges = if lots.one_in(4) { Edges::Wrap } else { Edges::Bounded };
        // On a wrapping map, the way round the back is as long as the way across.
        let width = if edges == Edges::Wrap { 13 } else { 11 };
        let grid = Grid::open(width, lots.pick(&[7, 7, 9]), edges, Adjacency::Four);
        let grid = grid.expect("these sides suit any edges");
        let mut land = Self { country: lots.pick(&COUNTRIES), grid, symbols: BTreeMap::new() };
        for _ in 0..3 + lots.below(3) {
            land.add_patch(lots);
        }
        if lots.one_in(4) {
            land.add_river(lots);
        }
        if lots.one_in(3) {
            let shrine = Cell::new(land.middle().x - 1, lots.pick(&[0, 1]));
            land.paint(shrine, '+');
        }
        land
    }

    pub fn middle(&self) -> Cell {
        Cell::new(self.grid.width() / 2, self.grid.height() / 2)
    }

    /// Where `cell` comes to lie when the map is turned half round.
    pub fn opposite(&self, cell: Cell) -> Cell {
        Cell::new(self.grid.width() - 1 - cell.x, self.grid.height() - 1 - cell.y)
    }

    /// Sets `cell` and its opposite.
    pub fn paint(&mut self, cell: Cell, symbol: char) {
        let terrain = if "~#o".contains(symbol) { Terrain::Wall } else { Terrain::Floor };
        for cell in [cell, self.opposite(cell)] {
            self.symbols.insert(cell, symbol);
            self.grid.set_terrain(cell, terrain);
        }
    }

    fn add_patch(&mut self, lots: &mut Lots) {
        let symbol = lots.pick(self.country.patches);
        let (x, y) = (lots.below(self.grid.width().into()), lots.below(self.grid.height().into()));
        let mut cell = Cell::new(x as u16, y as u16);
        let size = if "*o".contains(symbol) { 1 } else { 2 + lots.below(3) };
        for _ in 0..size {
            self.paint(cell, symbol);
            let step = lots.pick(Adjacency::Four.directions());
            cell = self.grid.shift(cell, step.offset()).unwrap_or(cell);
        }
    }

    /// Down the middle, with a bridge there and two more crossings.
    fn add_river(&mut self, lots: &mut Lots) {
        let middle = self.middle();
        for y in 0..middle.y {
            self.paint(Cell::new(middle.x, y), '~');
        }
        for (y, symbol) in [(middle.y, '='), (middle.y - 2, lots.pick(&['=', '%']))] {
            self.paint(Cell::new(middle.x, y), symbol);
            self.paint(Cell::new(middle.x - 1, y), '.');
            self.paint(Cell::new(middle.x + 1, y), '.');
        }
    }

    /// Whether every open cell can be reached from `start`, and the middle with no long detour.
    pub fn is_passable_from(&self, start: Cell) -> bool {
        let steps = DistanceField::new(&self.grid, [start]);
        let most = self.grid.distance(start, self.middle()) + 2;
        steps.get(self.middle()).is_some_and(|steps| steps <= most)
            && self.grid.cells().all(|cell| !self.grid.is_open(cell) || steps.get(cell).is_some())
    }

    pub fn symbol(&self, cell: Cell) -> char {
        self.symbols.get(&cell).copied().unwrap_or('.')
    }

    pub fn map(&self) -> Map {
        let row = |y| (0..self.grid.width()).map(|x| self.symbol(Cell::new(x, y))).collect();
        Map {
            edges: Some(self.grid.edges()),
            rows: Some((0..self.grid.height()).map(row).collect()),
            ..Map::default()
        }
    }
}
