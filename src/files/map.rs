//! The `map` of a scenario.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Node, Setup,
    checks::tidy,
    draft::{drop_default, is_unset},
    findings::Spot,
};
use crate::grid::{Adjacency, Cell, Edges, Feature, Grid, Terrain};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a map")]
pub struct Map {
    #[serde(skip_serializing_if = "is_unset")]
    pub edges: Option<Edges>,
    #[serde(skip_serializing_if = "is_unset")]
    pub adjacency: Option<Adjacency>,
    #[serde(skip_serializing_if = "is_unset")]
    pub size: Option<(u16, u16)>,
    #[serde(skip_serializing_if = "is_unset")]
    pub rows: Option<Vec<String>>,
}

/// What the characters of a map's rows may be, beside floor, water and wall.
pub struct Legend {
    pub features: Vec<Feature>,
    /// The help for a character that is none of them.
    pub help: fn(char) -> &'static str,
}

impl Default for Legend {
    fn default() -> Self {
        let help = |_| "use `.` for floor, `~` for water and `#` for wall";
        Self { features: Vec::new(), help }
    }
}

impl Node<'_> {
    /// A `map` whose sides are at most `max_side`.
    pub fn grid(self, max_side: u16, setup: &Setup) -> Option<Grid> {
        self.read_draft(|map: &Map, spot| map.validate(max_side, Legend::default(), setup, spot))
    }
}

impl Map {
    pub fn of(grid: &Grid) -> Self {
        let is_plain = grid.cells().all(|cell| grid.symbol(cell) == Terrain::Floor.symbol());
        Self {
            edges: Some(grid.edges()),
            adjacency: Some(grid.adjacency()),
            size: is_plain.then(|| (grid.width(), grid.height())),
            rows: (!is_plain).then(|| grid.rows().collect()),
        }
    }

    pub fn drop_defaults(&mut self) {
        drop_default(&mut self.edges, Edges::default());
        drop_default(&mut self.adjacency, Adjacency::default());
        let is_plain = |row: &String| row.chars().all(|it| it == Terrain::Floor.symbol());
        if let Some(rows) = self.rows.take_if(|rows| rows.iter().all(is_plain)) {
            self.size = Some((rows.first().map_or(0, String::len) as u16, rows.len() as u16));
        }
    }

    /// Reports what keeps it from being a rectangle with sides of at most `max_side`.
    pub fn check_shape(&self, max_side: u16, spot: &Spot<'_>) -> Option<(u16, u16)> {
        match (self.size, &self.rows) {
            (Some((width, height)), None) => {
                let side = |index, side| spot.field("size").item(index).within(side, 1..=max_side);
                side(0, width).zip(side(1, height))
            }
            (None, Some(rows)) => measure(rows, max_side.into(), &spot.field("rows")),
            (Some(_), Some(_)) => {
                spot.field("size").error("a map has either `size` or `rows`, not both");
                None
            }
            (None, None) => {
                spot.error("a map needs either `size: (width, height)` or `rows: [...]`");
                None
            }
        }
    }

    /// The grid as far as it can be drawn, whatever its mistakes.
    pub fn outline(&self, legend: Legend, spot: &Spot<'_>) -> Option<Grid> {
        let (width, height) = self.check_shape(Grid::MAX_SIDE, spot)?;
        let edges = (width.min(height) < Grid::MIN_WRAPPING_SIDE).then_some(Edges::Bounded);
        self.validate(Grid::MAX_SIDE, legend, &Setup { edges, ..Setup::default() }, spot)
    }

    pub fn validate(
        &self,
        max_side: u16,
        legend: Legend,
        setup: &Setup,
        spot: &Spot<'_>,
    ) -> Option<Grid> {
        let (width, height) = self.check_shape(max_side.min(Grid::MAX_SIDE), spot)?;
        let edges = setup.edges.or(self.edges).unwrap_or_default();
        let Some(mut grid) = Grid::open(width, height, edges, self.adjacency.unwrap_or_default())
        else {
            let least = Grid::MIN_WRAPPING_SIDE;
            spot.error(format!(
                "each side of a wrapping map is at least {least} cells; this one is {width} x {height}"
            ));
            return None;
        };
        paint(&mut grid, self.rows.as_deref().unwrap_or_default(), legend, &spot.field("rows"));
        Some(grid)
    }
}

/// The width and height of `rows`.
fn measure(rows: &[String], max_side: usize, spot: &Spot<'_>) -> Option<(u16, u16)> {
    spot.limit(rows.len(), max_side, "rows")?;
    let widths: Vec<usize> = rows.iter().map(|row| tidy(row).chars().count()).collect();
    // The odd row out is the one to blame, even if it is the first.
    let like = |width: &usize| widths.iter().filter(|&other| other == width).count();
    let Some(usual @ 1..) = widths.iter().copied().rev().max_by_key(like) else {
        spot.error("a map needs at least one cell");
        return None;
    };
    for (row, &width) in spot.items(&widths) {
        row.limit(width, max_side, "cells in this row")?;
        if width != usual {
            row.error(format!(
                "ragged rows: this one has {width} cells, and the others have {usual}"
            ));
        }
    }
    Some((usual as u16, rows.len() as u16))
}

fn paint(grid: &mut Grid, rows: &[String], legend: Legend, spot: &Spot<'_>) {
    let places: BTreeMap<char, u8> = legend.features.iter().map(|it| it.symbol).zip(0..).collect();
    grid.define_features(legend.features);
    // For each unknown character: where it is first, and how often it is used.
    let mut unknown = BTreeMap::<char, (Cell, usize)>::new();
    for (y, row) in (0..).zip(rows) {
        for (x, symbol) in (0..grid.width()).zip(tidy(row).chars()) {
            let cell = Cell::new(x, y);
            if let Some(terrain) = Terrain::from_symbol(symbol) {
                grid.set_terrain(cell, terrain);
            } else if let Some(&place) = places.get(&symbol) {
                grid.set_feature(cell, place);
            } else {
                unknown.entry(symbol).or_insert((cell, 0)).1 += 1;
            }
        }
    }
    for (symbol, (first, uses)) in unknown.into_iter().take_while(|_| !spot.is_full()) {
        let elsewhere = match uses {
            1 => String::new(),
            _ => format!(", the first of {uses} cells with it"),
        };
        spot.item(first.y.into()).on(first).error_with(
            format!("unknown terrain `{}` in column {}{elsewhere}", symbol.escape_debug(), first.x),
            (legend.help)(symbol),
        );
    }
}

impl Spot<'_> {
    /// `cell`, if `what` can stand on it. Without a grid, any cell will do.
    pub fn open_cell(&self, cell: Cell, grid: Option<&Grid>, what: &str) -> Option<Cell> {
        let Some(grid) = grid else { return Some(cell) };
        if grid.contains(cell) && grid.is_open(cell) {
            return Some(cell);
        }
        let spot = self.clone().on(cell);
        if !grid.contains(cell) {
            let last = Cell::new(grid.width() - 1, grid.height() - 1);
            // A larger number was read as that, so it may not be what the file says.
            let is_cut = cell.x.max(cell.y) == u16::MAX;
            let place = if is_cut { String::new() } else { format!(" at {cell}") };
            spot.error_with(
                format!("{what} is off the map{place}"),
                format!("cells run from (0, 0) to {last}"),
            );
            return None;
        }
        let obstacle = match grid.terrain(cell) {
            _ if grid.feature_place(cell).is_some() => "on solid terrain",
            Terrain::Water => "in water",
            _ => "in a wall",
        };
        spot.error(format!("{what} is {obstacle} at {cell}"));
        None
    }
}
