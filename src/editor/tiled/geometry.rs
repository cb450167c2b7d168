//! From Tiled's pixels and tiles to cells.

use tiled::{ChunkData, Map, Object, ObjectAlignment, ObjectShape, TileLayer};

use super::Placed;
use crate::grid::{Cell, Grid};

type Point = (f32, f32);

/// The part of Tiled's plane that becomes the map.
pub struct Frame {
    /// The tile that is the first cell.
    origin: (i32, i32),
    pub size: (u16, u16),
    /// In pixels.
    tile: Point,
}

impl Frame {
    /// An infinite map is cut down to its tiles.
    pub fn of(map: &Map, layers: &[Placed<'_>]) -> Result<Self, String> {
        if map.tile_width == 0 || map.tile_height == 0 {
            return Err("its tiles have no size".into());
        }
        let tile = (map.tile_width as f32, map.tile_height as f32);
        let mut frame = Self { origin: (0, 0), size: (0, 0), tile };
        let mut size = (i64::from(map.width), i64::from(map.height));
        if map.infinite() {
            let (xs, ys): (Vec<_>, Vec<_>) =
                layers.iter().flat_map(|it| frame.tiles_of(it)).unzip();
            let span = |all: &[i32]| Some((*all.iter().min()?, *all.iter().max()?));
            let (across, down) =
                span(&xs).zip(span(&ys)).ok_or("it is infinite, and has no tiles")?;
            let length = |(least, most): (i32, i32)| i64::from(most) - i64::from(least) + 1;
            (frame.origin, size) = ((across.0, down.0), (length(across), length(down)));
        }
        let side =
            |cells: i64| u16::try_from(cells).ok().filter(|it| (1..=Grid::MAX_SIDE).contains(it));
        frame.size = side(size.0).zip(side(size.1)).ok_or_else(|| {
            format!("it is {} x {} tiles, and a side has 1 to {}", size.0, size.1, Grid::MAX_SIDE)
        })?;
        Ok(frame)
    }

    fn tiles_of(&self, placed: &Placed<'_>) -> Vec<(i32, i32)> {
        let Some(TileLayer::Infinite(layer)) = placed.layer.as_tile_layer() else {
            return Vec::new();
        };
        let (side, shift) = (ChunkData::WIDTH as i32, self.shift(placed));
        let mut tiles = Vec::new();
        for ((column, row), chunk) in layer.chunks() {
            let places = (0..side * side).map(|place| (place % side, place / side));
            for (x, y) in places.filter(|&(x, y)| chunk.get_tile(x, y).is_some()) {
                tiles.push((
                    (column * side + x).saturating_add(shift.0),
                    (row * side + y).saturating_add(shift.1),
                ));
            }
        }
        tiles
    }

    /// A layer's offset, to the nearest tile.
    pub fn shift(&self, Placed { offset, .. }: &Placed<'_>) -> (i32, i32) {
        ((offset.0 / self.tile.0).round() as i32, (offset.1 / self.tile.1).round() as i32)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (width, height) = self.size;
        (0..height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    /// The tile of a layer that lies on a `cell`.
    pub fn tile_on(&self, cell: Cell, placed: &Placed<'_>) -> (i32, i32) {
        let shift = self.shift(placed);
        let x = (self.origin.0 + i32::from(cell.x)).saturating_sub(shift.0);
        (x, (self.origin.1 + i32::from(cell.y)).saturating_sub(shift.1))
    }

    /// `None` off the map.
    pub fn cell_under(&self, figure: &Figure) -> Option<Cell> {
        let along = |pixel: f32, tile: f32, origin: i32, side: u16| {
            let place = (pixel / tile).floor() - origin as f32;
            (0.0..f32::from(side)).contains(&place).then_some(place as u16)
        };
        let (x, y) = figure.middle();
        let x = along(x, self.tile.0, self.origin.0, self.size.0)?;
        Some(Cell::new(x, along(y, self.tile.1, self.origin.1, self.size.1)?))
    }

    /// Those whose middles it covers, or else the one under its own middle.
    pub fn cells_in(&self, figure: &Figure) -> Vec<Cell> {
        let along =
            |place: u16, origin: i32, tile: f32| (f32::from(place) + origin as f32 + 0.5) * tile;
        let middle = |cell: Cell| {
            (along(cell.x, self.origin.0, self.tile.0), along(cell.y, self.origin.1, self.tile.1))
        };
        let cells: Vec<_> = self.cells().filter(|&cell| figure.covers(middle(cell))).collect();
        if cells.is_empty() { self.cell_under(figure).into_iter().collect() } else { cells }
    }
}

/// An object's outline, as a polygon in the map's pixels.
pub struct Figure(Vec<Point>);

impl Figure {
    /// `None` for a line or a text, which covers nothing.
    pub fn of(object: &Object<'_>, offset: Point) -> Option<Self> {
        const CORNERS_OF_AN_ELLIPSE: u8 = 48;
        let tileset = object.get_tile().map(|tile| tile.get_tileset());
        let corners: Vec<Point> = match object.shape {
            ObjectShape::Rect { width, height } | ObjectShape::Capsule { width, height } => {
                let (left, top) = anchor(object);
                let own = tileset.filter(|_| width == 0.0 && height == 0.0);
                let (width, height) =
                    own.map_or((width, height), |it| (it.tile_width as f32, it.tile_height as f32));
                let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
                corners.map(|(x, y)| ((x - left) * width, (y - top) * height)).into()
            }
            ObjectShape::Ellipse { width, height } => (0..CORNERS_OF_AN_ELLIPSE)
                .map(|it| {
                    (std::f32::consts::TAU * f32::from(it) / f32::from(CORNERS_OF_AN_ELLIPSE))
                        .sin_cos()
                })
                .map(|(sin, cos)| ((1.0 + cos) * width / 2.0, (1.0 + sin) * height / 2.0))
                .collect(),
            ObjectShape::Polygon { ref points } if !points.is_empty() => points.clone(),
            ObjectShape::Point(..) => vec![(0.0, 0.0)],
            _ => return None,
        };
        let (sin, cos) = object.rotation.to_radians().sin_cos();
        let drawn = tileset.map_or((0.0, 0.0), |it| (it.offset_x as f32, it.offset_y as f32));
        let (left, top) = (object.x + offset.0 + drawn.0, object.y + offset.1 + drawn.1);
        Some(Self(
            corners
                .into_iter()
                .map(|(x, y)| (left + x * cos - y * sin, top + x * sin + y * cos))
                .collect(),
        ))
    }

    fn middle(&self) -> Point {
        let (x, y) = self.0.iter().fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        (x / self.0.len() as f32, y / self.0.len() as f32)
    }

    /// A ray from a point inside crosses an odd number of sides.
    fn covers(&self, (x, y): Point) -> bool {
        let sides = self.0.iter().zip(self.0.iter().cycle().skip(1));
        let crossed = sides.filter(|(a, b)| {
            (a.1 > y) != (b.1 > y) && x < a.0 + (b.0 - a.0) * (y - a.1) / (b.1 - a.1)
        });
        crossed.count() % 2 == 1
    }
}

/// Where an object's position is in its rectangle, from 0 to 1. A tile's is not its top left.
fn anchor(object: &Object<'_>) -> Point {
    use ObjectAlignment::*;
    match object.get_tile().map_or(TopLeft, |tile| tile.get_tileset().object_alignment) {
        TopLeft => (0.0, 0.0),
        Top => (0.5, 0.0),
        TopRight => (1.0, 0.0),
        Left => (0.0, 0.5),
        Center => (0.5, 0.5),
        Right => (1.0, 0.5),
        BottomLeft | Unspecified => (0.0, 1.0),
        Bottom => (0.5, 1.0),
        BottomRight => (1.0, 1.0),
    }
}
