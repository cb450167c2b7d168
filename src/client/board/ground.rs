//! The terrain of a board, as a grid of tiles.

use std::collections::HashMap;

use bevy::prelude::*;
use resvg::tiny_skia::Pixmap;

use super::centre;
use crate::{
    client::theme::tiles::{Surface, Tile},
    grid::{Adjacency, Cell, Direction, Edges, Grid, Offset},
    rules::tactics::{Look, Palette},
};

/// The board being shown.
#[derive(Resource, Clone)]
pub struct Ground {
    pub grid: Grid,
    /// What the camera fits into view, in board units.
    pub extent: Rect,
    /// How many cells of the far side show beyond a wrapping edge.
    pub margin: u16,
    /// With a surface for each of the grid's features. An indoor board has none.
    scenery: Option<(Palette, Vec<Surface>)>,
    /// Each different tile, once. Redrawing only adds to them.
    tiles: Vec<Tile>,
    places: HashMap<Tile, u32>,
    /// Places in `tiles`, row by row, margins and slab included.
    pub(super) rows: Vec<Vec<u32>>,
}

impl Ground {
    /// `features` has a surface for each of the grid's own.
    pub fn outdoors(grid: &Grid, palette: Palette, features: Vec<Surface>) -> Self {
        Self::new(grid, Some((palette, features)))
    }

    pub fn indoors(grid: &Grid) -> Self {
        Self::new(grid, None)
    }

    pub fn new(grid: &Grid, scenery: Option<(Palette, Vec<Surface>)>) -> Self {
        let (wraps, is_outdoors) = (grid.edges() == Edges::Wrap, scenery.is_some());
        let margin = u16::from(wraps) * if is_outdoors { 2 } else { 1 };
        let mut extent = map(grid).inflate(margin.into());
        let has_slab = is_outdoors && !wraps;
        if has_slab {
            // Room for the slab, and for the heads of the back row.
            extent.max.y += 0.25;
            extent.min.y -= 0.15;
        } else if is_outdoors {
            // Half a cell less leaves more room for the real map, and shows that the copy goes on.
            extent = extent.inflate(-0.5);
        }
        let row = vec![0; usize::from(grid.width() + 2 * margin)];
        let rows = vec![row; usize::from(grid.height() + 2 * margin + u16::from(has_slab))];
        let (tiles, places) = default();
        let mut ground = Self { grid: grid.clone(), extent, margin, scenery, tiles, places, rows };
        ground.choose_tiles(|_| true);
        ground
    }

    /// Becomes the [`new`](Self::new) ground. If only some cells differ, only those are worked out.
    pub fn redraw(&mut self, grid: &Grid, scenery: Option<(Palette, Vec<Surface>)>) {
        let shape = |grid: &Grid| (grid.width(), grid.height(), grid.edges());
        if shape(grid) != shape(&self.grid) || scenery != self.scenery {
            *self = Self::new(grid, scenery);
            return;
        }
        let mut is_stale = vec![false; grid.area()];
        for cell in grid.cells().filter(|&cell| grid.symbol(cell) != self.grid.symbol(cell)) {
            for near in Adjacency::Eight.disc(1).filter_map(|offset| grid.shift(cell, offset)) {
                is_stale[grid.index(near)] = true;
            }
        }
        self.grid = grid.clone();
        self.choose_tiles(|cell| is_stale[grid.index(cell)]);
    }

    fn choose_tiles(&mut self, is_stale: impl Fn(Cell) -> bool) {
        let Self { grid, margin, scenery, tiles, places, rows, .. } = self;
        let surface = |cell| {
            let features = scenery.as_ref().map(|(_, features)| features);
            match features.zip(grid.feature_place(cell)) {
                Some((features, place)) => features[place].clone(),
                None => Surface::plain(grid.terrain(cell), scenery.is_some()),
            }
        };
        let first = -(*margin as i16);
        for (y, row) in (first..).zip(rows) {
            for (x, place) in (first..).zip(row) {
                let own = grid.shift(Cell::default(), Offset::new(x, y));
                // The slab is off the map, and goes by the cell above it.
                let cell = own.unwrap_or(Cell::new(x as u16, grid.height() - 1));
                if !is_stale(cell) {
                    continue;
                }
                let around = |way: Direction| Some(look(&surface(grid.shift(cell, way.offset())?)));
                let tile = match own {
                    Some(_) => Tile::new(&surface(cell), centre(cell).as_uvec2(), around),
                    None => Tile::slab(look(&surface(cell))),
                };
                *place = *places.entry(tile).or_insert_with_key(|tile| {
                    tiles.push(tile.clone());
                    tiles.len() as u32 - 1
                });
            }
        }
    }

    /// Where its tiles differ from those of an `earlier` state of it, and what they are now. `None`
    /// if it is another ground.
    pub(super) fn changes_since(&self, earlier: &Self) -> Option<Vec<(UVec2, u32)>> {
        let is_same = self.tiled() == earlier.tiled()
            && self.palette() == earlier.palette()
            && self.tiles.starts_with(&earlier.tiles);
        let rows =
            (0..).zip(self.rows.iter().zip(&earlier.rows)).filter(|(_, (new, old))| new != old);
        let changes = rows.flat_map(|(y, (new, old))| {
            let tiles = (0..).zip(new.iter().zip(old)).filter(|(_, (new, old))| new != old);
            tiles.map(move |(x, (&new, _))| (UVec2::new(x, y), new))
        });
        is_same.then(|| changes.collect())
    }

    fn palette(&self) -> Palette {
        self.scenery.as_ref().map_or(Palette::Meadow, |&(palette, _)| palette)
    }

    /// The map itself, in board units.
    pub fn map(&self) -> Rect {
        map(&self.grid)
    }

    /// All that has tiles.
    pub fn tiled(&self) -> Rect {
        let corner = self.map().min - f32::from(self.margin);
        Rect::from_corners(corner, corner + self.size().as_vec2())
    }

    /// In tiles.
    pub(super) fn size(&self) -> UVec2 {
        UVec2::new(self.rows[0].len() as u32, self.rows.len() as u32)
    }

    /// Each different tile, in a square of `side` pixels.
    pub(super) fn paint_tiles(&self, side: u32) -> Vec<Pixmap> {
        (0..self.tiles.len() as u32).map(|tile| self.paint_tile(tile, side)).collect()
    }

    pub(super) fn paint_tile(&self, tile: u32, side: u32) -> Pixmap {
        self.tiles[tile as usize].paint(self.palette(), side)
    }

    /// All the tiles in one picture, with `side` pixels to a cell.
    pub fn paint(&self, side: u32) -> Pixmap {
        let (tiles, size) = (self.paint_tiles(side), self.size() * side);
        let mut picture = Pixmap::new(size.x, size.y).expect("a map has cells");
        let mut lines = picture.pixels_mut().chunks_mut(side as usize);
        for row in &self.rows {
            for top in (0..side * side).step_by(side as usize) {
                for (&tile, line) in row.iter().zip(&mut lines) {
                    line.copy_from_slice(
                        &tiles[tile as usize].pixels()[top as usize..][..line.len()],
                    );
                }
            }
        }
        picture
    }
}

fn map(grid: &Grid) -> Rect {
    Rect::from_corners(Vec2::splat(-0.5), centre(Cell::new(grid.width(), grid.height())) - 0.5)
}

/// What a surface is to its neighbours.
fn look(surface: &Surface) -> Look {
    if let Surface::Drawn(look) = surface { *look } else { Look::Grass }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Terrain;

    #[test]
    fn a_redrawn_ground_looks_like_a_new_one() {
        for edges in [Edges::Bounded, Edges::Wrap] {
            let mut grid = Grid::open(6, 4, edges, Adjacency::Four).unwrap();
            let scenery = || Some((Palette::Snow, Vec::new()));
            let first = Ground::new(&grid, scenery());
            let mut ground = first.clone();
            for (cell, terrain) in
                [((0, 0), Terrain::Wall), ((5, 3), Terrain::Water), ((4, 3), Terrain::Water)]
            {
                grid.set_terrain(cell.into(), terrain);
                ground.redraw(&grid, scenery());
                assert_eq!(ground.paint(8), Ground::new(&grid, scenery()).paint(8));
            }
            assert!(ground.changes_since(&first).is_some_and(|changes| changes.len() >= 3));
        }
    }
}
