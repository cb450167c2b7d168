//! The grid's shape and terrain, and the geometry that follows from them.

use serde::{Deserialize, Serialize};

use super::{Cell, Direction, Offset};

/// What lies beyond the last row and column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "an edge mode")]
#[non_exhaustive]
pub enum Edges {
    /// Nothing.
    #[default]
    Bounded,
    /// The opposite edge.
    Wrap,
}

/// Which cells are neighbours, and so how distance is measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "an adjacency")]
#[non_exhaustive]
pub enum Adjacency {
    /// Straight steps only: distance is `|dx| + |dy|`.
    #[default]
    Four,
    /// Diagonal steps too: distance is `max(|dx|, |dy|)`.
    Eight,
}

impl Adjacency {
    /// The steps that can be taken.
    pub fn directions(self) -> &'static [Direction] {
        match self {
            Self::Four => &Direction::ALL[..4],
            Self::Eight => &Direction::ALL,
        }
    }

    /// The number of steps in `offset`, as written.
    #[inline]
    pub fn length(self, offset: Offset) -> u32 {
        self.combine(offset.dx.unsigned_abs(), offset.dy.unsigned_abs())
    }

    #[inline]
    fn combine(self, across: u16, down: u16) -> u32 {
        match self {
            Self::Four => u32::from(across) + u32::from(down),
            Self::Eight => across.max(down).into(),
        }
    }

    /// Every offset of at most `radius` steps, row by row.
    pub(crate) fn disc(self, radius: u32) -> impl Iterator<Item = Offset> + Clone {
        let radius = radius as i16;
        (-radius..=radius).flat_map(move |dy| {
            let reach = if self == Self::Four { radius - dy.abs() } else { radius };
            (-reach..=reach).map(move |dx| Offset::new(dx, dy))
        })
    }
}

/// What a cell is made of. A scenario's own terrain counts as the one of these that it is most like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Terrain {
    /// Open ground.
    #[default]
    Floor,
    /// Stops movement.
    Water,
    /// Stops movement and sight.
    Wall,
}

impl Terrain {
    /// The character that stands for it in map rows.
    pub const fn symbol(self) -> char {
        match self {
            Self::Floor => '.',
            Self::Water => '~',
            Self::Wall => '#',
        }
    }

    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        [Self::Floor, Self::Water, Self::Wall].into_iter().find(|it| it.symbol() == symbol)
    }
}

/// A scenario's own terrain, as far as walking and sight go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Feature {
    pub symbol: char,
    pub solid: bool,
    pub opaque: bool,
}

/// A rectangle of terrain. Methods that take a [`Cell`] expect one that it [contains].
///
/// [contains]: Grid::contains
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    width: u16,
    height: u16,
    edges: Edges,
    adjacency: Adjacency,
    terrain: Vec<Terrain>,
    features: Vec<Feature>,
    /// By cell: a place in `features`. Empty unless some cell has one.
    feature_places: Vec<Option<u8>>,
}

impl Grid {
    pub(crate) const MAX_SIDE: u16 = 1024;
    /// Any shorter, and two different steps would reach the same neighbour.
    pub(crate) const MIN_WRAPPING_SIDE: u16 = 3;

    /// A field of floor. `None` unless each side is 1 to 1024 cells, and at least 3 if it wraps.
    pub fn open(width: u16, height: u16, edges: Edges, adjacency: Adjacency) -> Option<Self> {
        let least = if edges == Edges::Wrap { Self::MIN_WRAPPING_SIDE } else { 1 };
        let sides = least..=Self::MAX_SIDE;
        if !sides.contains(&width) || !sides.contains(&height) {
            return None;
        }
        let terrain = vec![Terrain::Floor; usize::from(width) * usize::from(height)];
        let (features, feature_places) = Default::default();
        Some(Self { width, height, edges, adjacency, terrain, features, feature_places })
    }

    pub(crate) fn set_terrain(&mut self, cell: Cell, terrain: Terrain) {
        let index = self.index(cell);
        self.terrain[index] = terrain;
    }

    pub(crate) fn define_features(&mut self, features: Vec<Feature>) {
        self.features = features;
    }

    /// Puts the feature with that `place` among those defined on `cell`.
    pub(crate) fn set_feature(&mut self, cell: Cell, place: u8) {
        let terrain = match self.features[usize::from(place)] {
            Feature { solid: false, .. } => Terrain::Floor,
            Feature { opaque: false, .. } => Terrain::Water,
            _ => Terrain::Wall,
        };
        self.set_terrain(cell, terrain);
        self.feature_places.resize(self.area(), None);
        let index = self.index(cell);
        self.feature_places[index] = Some(place);
    }

    #[inline]
    pub(crate) fn has_features(&self) -> bool {
        !self.feature_places.is_empty()
    }

    /// The place, among those defined, of the feature on `cell`.
    #[inline]
    pub(crate) fn feature_place(&self, cell: Cell) -> Option<usize> {
        self.feature_places.get(self.index(cell)).copied()?.map(usize::from)
    }

    #[inline]
    pub(super) fn feature(&self, cell: Cell) -> Option<Feature> {
        Some(self.features[self.feature_place(cell)?])
    }

    /// The number of columns.
    pub fn width(&self) -> u16 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u16 {
        self.height
    }

    /// What lies beyond the edges.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// Which cells are neighbours.
    pub fn adjacency(&self) -> Adjacency {
        self.adjacency
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        self.terrain.len()
    }

    /// Whether `cell` is on the grid.
    pub fn contains(&self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// The place of `cell` in a row-by-row table.
    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x)
    }

    pub(crate) fn cell_at(&self, index: usize) -> Cell {
        let width = usize::from(self.width);
        Cell::new((index % width) as u16, (index / width) as u16)
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    /// What `cell` is made of.
    #[inline]
    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.terrain[self.index(cell)]
    }

    /// Whether a piece can stand on `cell`.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.terrain(cell) == Terrain::Floor
    }

    /// The character that stands for `cell` in map rows.
    pub(crate) fn symbol(&self, cell: Cell) -> char {
        self.feature(cell).map_or(self.terrain(cell).symbol(), |feature| feature.symbol)
    }

    /// The terrain as a scenario file spells it.
    pub(crate) fn rows(&self) -> impl Iterator<Item = String> {
        (0..self.height).map(|y| (0..self.width).map(|x| self.symbol(Cell::new(x, y))).collect())
    }

    /// The cell `offset` away, whatever its terrain. `None` off a bounded map.
    #[inline]
    pub fn shift(&self, from: Cell, offset: Offset) -> Option<Cell> {
        let x = i32::from(from.x) + i32::from(offset.dx);
        let y = i32::from(from.y) + i32::from(offset.dy);
        let (width, height) = (i32::from(self.width), i32::from(self.height));
        // Without its sign, a negative number is too large, which saves a comparison.
        if x.cast_unsigned() < self.width.into() && y.cast_unsigned() < self.height.into() {
            Some(Cell::new(x as u16, y as u16))
        } else if self.edges == Edges::Wrap {
            Some(Cell::new(x.rem_euclid(width) as u16, y.rem_euclid(height) as u16))
        } else {
            None
        }
    }

    /// The open cell one step away, if there is one.
    #[inline]
    pub fn step(&self, from: Cell, direction: Direction) -> Option<Cell> {
        self.shift(from, direction.offset()).filter(|&cell| self.is_open(cell))
    }

    /// Every step that leads to an open cell, with that cell.
    #[inline]
    pub fn neighbours(&self, from: Cell) -> impl Iterator<Item = (Direction, Cell)> + Clone {
        let directions = self.adjacency.directions().iter();
        directions.filter_map(move |&direction| Some((direction, self.step(from, direction)?)))
    }

    /// The step from `from` onto `to`, if they are neighbours and `to` is open.
    pub(crate) fn direction(&self, from: Cell, to: Cell) -> Option<Direction> {
        self.neighbours(from).find(|&(_, cell)| cell == to).map(|(direction, _)| direction)
    }

    /// The shortest way between two cells. Of two equal ways, the one that does not wrap.
    #[inline]
    pub fn offset(&self, from: Cell, to: Cell) -> Offset {
        let along = |from: u16, to: u16, side: u16| {
            let direct = to as i16 - from as i16;
            if self.edges == Edges::Wrap && 2 * direct.unsigned_abs() > side {
                direct - direct.signum() * side as i16
            } else {
                direct
            }
        };
        Offset::new(along(from.x, to.x, self.width), along(from.y, to.y, self.height))
    }

    /// The steps between two cells, were there no obstacles.
    #[inline]
    pub fn distance(&self, a: Cell, b: Cell) -> u32 {
        let (mut across, mut down) = (a.x.abs_diff(b.x), a.y.abs_diff(b.y));
        if self.edges == Edges::Wrap {
            across = across.min(self.width - across);
            down = down.min(self.height - down);
        }
        self.adjacency.combine(across, down)
    }
}
