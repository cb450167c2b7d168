//! The `map` of a scenario.

use super::{
    Fields, Node, Setup,
    format::{commas, quote},
};
use crate::grid::{Adjacency, Cell, Edges, Grid, Terrain};

const EDGES: [(&str, Edges); 2] = [("Bounded", Edges::Bounded), ("Wrap", Edges::Wrap)];
const ADJACENCIES: [(&str, Adjacency); 2] =
    [("Four", Adjacency::Four), ("Eight", Adjacency::Eight)];

impl Node<'_> {
    /// A `map` whose sides are at most `max_side`.
    pub fn grid(self, max_side: u16, setup: &Setup) -> Option<Grid> {
        let fields = self.fields("a map", &["size", "rows", "edges", "adjacency"])?;
        let edges = fields.get("edges").and_then(|it| it.keyword("edge mode", &EDGES));
        let adjacency =
            fields.get("adjacency").and_then(|it| it.keyword("adjacency", &ADJACENCIES));
        let max_side = max_side.min(Grid::MAX_SIDE);
        let Extent { width, height, rows } = read_extent(self, fields, max_side)?;
        // After a mistake, guess what would find the fewest false errors in the rest of the file.
        let edges = setup.edges.or(edges).unwrap_or(Edges::Bounded);
        let adjacency = adjacency.unwrap_or(Adjacency::Four);
        let Some(mut grid) = Grid::open(width, height, edges, adjacency) else {
            let least = Grid::MIN_WRAPPING_SIDE;
            self.error(format!(
                "each side of a wrapping map is at least {least} cells; this one is {width} x {height}"
            ));
            return None;
        };
        for (y, row) in (0..).zip(rows) {
            for (x, terrain) in (0..width).zip(row) {
                grid.set_terrain(Cell::new(x, y), terrain);
            }
        }
        Some(grid)
    }

    /// A cell of `grid` on which `what` can stand. Without a grid, any cell.
    pub(super) fn open_cell(self, grid: Option<&Grid>, what: &str) -> Option<Cell> {
        let cell = self.cell()?;
        let Some(grid) = grid else { return Some(cell) };
        if !grid.contains(cell) {
            let last = Cell::new(grid.width() - 1, grid.height() - 1);
            self.error_with(
                format!("{what} is off the map at {cell}"),
                format!("cells run from (0, 0) to {last}"),
            );
            return None;
        }
        match grid.terrain(cell) {
            Terrain::Floor => return Some(cell),
            Terrain::Water => self.error(format!("{what} is in water at {cell}")),
            Terrain::Wall => self.error(format!("{what} is in a wall at {cell}")),
        }
        None
    }
}

struct Extent {
    width: u16,
    height: u16,
    /// Empty if the map gives only its size.
    rows: Vec<Vec<Terrain>>,
}

fn read_extent(map: Node<'_>, fields: Fields<'_>, max_side: u16) -> Option<Extent> {
    match (fields.get("size"), fields.get("rows")) {
        (Some(size), None) => {
            let (width, height) = size.pair("(width, height)", 1..=max_side)?;
            return Some(Extent { width, height, rows: Vec::new() });
        }
        (None, Some(rows)) => return read_rows(rows, max_side.into()),
        (Some(size), Some(_)) => size.error("a map has either `size` or `rows`, not both"),
        (None, None) => map.error("a map needs either `size: (width, height)` or `rows: [...]`"),
    }
    None
}

fn read_rows(list: Node<'_>, max_side: usize) -> Option<Extent> {
    let nodes: Vec<_> = list.list_of(max_side, "rows")?.collect();
    // Collected twice, so that a bad row does not hide the mistakes in those after it.
    let rows: Vec<_> = nodes.iter().map(|&row| read_row(row, max_side)).collect();
    let rows: Vec<_> = rows.into_iter().collect::<Option<_>>()?;
    // The odd row out is the one to blame, even if it is the first.
    let like = |width: &usize| rows.iter().filter(|row| row.len() == *width).count();
    let Some(width @ 1..) = rows.iter().map(Vec::len).rev().max_by_key(like) else {
        list.error("a map needs at least one cell");
        return None;
    };
    for (node, row) in nodes.iter().zip(&rows).filter(|(_, row)| row.len() != width) {
        node.error(format!(
            "ragged rows: this one has {} cells, and the others have {width}",
            row.len()
        ));
    }
    Some(Extent { width: width as u16, height: rows.len() as u16, rows })
}

fn read_row(row: Node<'_>, max_side: usize) -> Option<Vec<Terrain>> {
    let text = row.text()?;
    let symbols = text.trim().chars();
    row.check_limit(symbols.clone().count(), max_side, "cells in this row")?;
    if let Some((x, odd)) =
        symbols.clone().enumerate().find(|&(_, it)| Terrain::from_symbol(it).is_none())
    {
        let message = format!("unknown terrain `{}` in column {x}", odd.escape_debug());
        row.error_with(message, "use `.` for floor, `~` for water and `#` for wall");
    }
    Some(symbols.map(|symbol| Terrain::from_symbol(symbol).unwrap_or_default()).collect())
}

pub(super) fn write_grid(grid: &Grid) -> String {
    let extent = if grid.cells().all(|cell| grid.is_open(cell)) {
        format!("size: ({}, {})", grid.width(), grid.height())
    } else {
        format!("rows: [{}]", commas(grid.rows().map(|row| quote(&row))))
    };
    format!("(edges: {:?}, adjacency: {:?}, {extent})", grid.edges(), grid.adjacency())
}
