//! The terrain of a board, as a grid of tiles.

use std::collections::HashMap;

use bevy::prelude::*;
use resvg::tiny_skia::Pixmap;

use super::centre;
use crate::{
    client::theme::tiles::{Surface, Tile},
    grid::{Cell, Direction, Edges, Grid, Offset, Terrain},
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
    palette: Palette,
    /// Each different tile, once.
    tiles: Vec<Tile>,
    /// Places in `tiles`, row by row, margins and slab included.
    pub(super) rows: Vec<Vec<u32>>,
}

impl Ground {
    /// `features` has a surface for each of the grid's own.
    pub fn outdoors(grid: &Grid, palette: Palette, features: &[Surface]) -> Self {
        let surface = |cell| match (grid.feature_place(cell), grid.terrain(cell)) {
            (Some(place), _) => features[place].clone(),
            (None, Terrain::Floor) => Surface::Drawn(Look::Grass),
            (None, Terrain::Water) => Surface::Drawn(Look::Water),
            (None, _) => Surface::Drawn(Look::Wall),
        };
        let mut ground = Self::new(grid, 2, palette, surface);
        if ground.margin > 0 {
            // Half a cell less leaves more room for the real map, and shows that the copy goes on.
            ground.extent = ground.extent.inflate(-0.5);
            return ground;
        }
        let first = ground.tiles.len() as u32;
        ground.tiles.extend([Look::Grass, Look::Water].map(Tile::slab));
        let edge = (0..grid.width()).map(|x| surface(Cell::new(x, grid.height() - 1)));
        let slab =
            edge.map(|it| first + u32::from(Tile::slab(look(&it)) != ground.tiles[first as usize]));
        ground.rows.push(slab.collect());
        // Room for the slab, and for the heads of the back row.
        ground.extent.max.y += 0.25;
        ground.extent.min.y -= 0.15;
        ground
    }

    pub fn indoors(grid: &Grid) -> Self {
        let surface = |cell| if grid.is_open(cell) { Surface::Panel } else { Surface::Block };
        Self::new(grid, 1, Palette::Meadow, surface)
    }

    fn new(grid: &Grid, margin: u16, palette: Palette, surface: impl Fn(Cell) -> Surface) -> Self {
        let margin = if grid.edges() == Edges::Wrap { margin } else { 0 };
        let (mut tiles, mut places) = (Vec::new(), HashMap::new());
        let mut place_of = |x: i16, y: i16| {
            let cell = grid.shift(Cell::default(), Offset::new(x, y)).unwrap_or_default();
            let around = |way: Direction| Some(look(&surface(grid.shift(cell, way.offset())?)));
            let tile = Tile::new(&surface(cell), centre(cell).as_uvec2(), around);
            *places.entry(tile).or_insert_with_key(|tile| {
                tiles.push(tile.clone());
                tiles.len() as u32 - 1
            })
        };
        let span = |cells: u16| -(margin as i16)..(cells + margin) as i16;
        let row = |y| span(grid.width()).map(|x| place_of(x, y)).collect();
        let rows = span(grid.height()).map(row).collect();
        let extent = map(grid).inflate(margin.into());
        Self { grid: grid.clone(), extent, margin, palette, tiles, rows }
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
        self.tiles.iter().map(|tile| tile.paint(self.palette, side)).collect()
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
