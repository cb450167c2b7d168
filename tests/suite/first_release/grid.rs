//! `gridlock::grid`

use gridlock::grid::{Adjacency, Cell, Direction, DistanceField, Edges, Grid, Offset, Terrain};
use serde_json::json;

use super::support::{at, field};

#[test]
fn cells_and_offsets() {
    const CELL: Cell = Cell::new(3, 4);
    const OFFSET: Offset = Offset::new(-1, 2);
    let (Cell { x, y }, Offset { dx, dy }) = (CELL, OFFSET);
    assert_eq!((x, y, dx, dy), (3_u16, 4_u16, -1_i16, 2_i16));
    assert_eq!((Cell::from((3, 4)), <(u16, u16)>::from(CELL)), (Cell { x: 3, y: 4 }, (3, 4)));
    assert_eq!(Cell::default(), at(0, 0));
    assert_eq!([Offset::ZERO, Offset::default()], [Offset { dx: 0, dy: 0 }; 2]);
    assert!(at(0, 9) < at(1, 0) && at(1, 0) < at(1, 1));
    assert_eq!(format!("{CELL} {OFFSET}"), "(3, 4) (-1, 2)");
    assert_eq!(json!(CELL), json!([3, 4]));
    assert_eq!(serde_json::from_str::<Cell>("[3, 4]").unwrap(), CELL);
}

#[test]
fn there_are_eight_directions() {
    const NORTH: (Offset, bool) = (Direction::North.offset(), Direction::North.is_diagonal());
    assert_eq!(NORTH, (Offset::new(0, -1), false));
    for (index, direction) in Direction::ALL.into_iter().enumerate() {
        let (place, name, dx, dy) = match direction {
            Direction::North => (0, "North", 0, -1),
            Direction::East => (1, "East", 1, 0),
            Direction::South => (2, "South", 0, 1),
            Direction::West => (3, "West", -1, 0),
            Direction::NorthEast => (4, "NorthEast", 1, -1),
            Direction::SouthEast => (5, "SouthEast", 1, 1),
            Direction::SouthWest => (6, "SouthWest", -1, 1),
            Direction::NorthWest => (7, "NorthWest", -1, -1),
        };
        assert_eq!((index, direction as usize), (place, place));
        assert_eq!((direction.offset(), direction.is_diagonal()), (Offset { dx, dy }, place >= 4));
        assert_eq!(json!(direction), json!(name));
        assert_eq!(serde_json::from_value::<Direction>(json!(name)).unwrap(), direction);
    }
}

#[test]
fn edges_adjacency_and_terrain() {
    const SYMBOLS: [char; 3] =
        [Terrain::Floor.symbol(), Terrain::Water.symbol(), Terrain::Wall.symbol()];
    assert_eq!(SYMBOLS, ['.', '~', '#']);
    assert_eq!((Edges::Bounded, Adjacency::Four, Terrain::Floor), Default::default());
    assert_eq!(json!([Edges::Bounded, Edges::Wrap]), json!(["Bounded", "Wrap"]));
    assert_eq!(json!([Adjacency::Four, Adjacency::Eight]), json!(["Four", "Eight"]));
    assert_eq!(Adjacency::Four.directions(), &Direction::ALL[..4]);
    assert_eq!(Adjacency::Eight.directions(), Direction::ALL);
    assert_eq!([Adjacency::Four, Adjacency::Eight].map(|it| it.length(Offset::new(-2, 3))), [5, 3]);
}

#[test]
fn a_bounded_grid() {
    let grid = Grid::open(3, 2, Edges::Bounded, Adjacency::Four).unwrap();
    assert_eq!((grid.width(), grid.height(), grid.area()), (3, 2, 6));
    assert_eq!((grid.edges(), grid.adjacency()), (Edges::Bounded, Adjacency::Four));
    assert!(grid.cells().eq([at(0, 0), at(1, 0), at(2, 0), at(0, 1), at(1, 1), at(2, 1)]));
    assert_eq!([at(2, 1), at(3, 1), at(2, 2)].map(|it| grid.contains(it)), [true, false, false]);
    assert_eq!(grid.index(at(1, 1)), 4);
    assert_eq!(grid.shift(at(0, 0), Offset::new(2, 1)), Some(at(2, 1)));
    assert_eq!(grid.step(at(0, 0), Direction::West), None);
    let neighbours: Vec<_> = grid.neighbours(at(0, 0)).collect();
    assert_eq!(neighbours, [(Direction::East, at(1, 0)), (Direction::South, at(0, 1))]);
    assert_eq!(grid.offset(at(2, 1), at(0, 0)), Offset::new(-2, -1));
    assert_eq!(grid.distance(at(2, 1), at(0, 0)), 3);
    assert!(Grid::open(1024, 1, Edges::Bounded, Adjacency::Four).is_some());
    assert!(Grid::open(0, 1, Edges::Bounded, Adjacency::Four).is_none());
}

#[test]
fn a_wrapping_grid() {
    let grid = Grid::open(7, 4, Edges::Wrap, Adjacency::Eight).unwrap();
    assert_eq!(grid.step(at(0, 0), Direction::NorthWest), Some(at(6, 3)));
    assert_eq!(grid.neighbours(at(0, 0)).count(), 8);
    assert_eq!(grid.offset(at(1, 0), at(5, 2)), Offset::new(-3, 2));
    assert_eq!(grid.distance(at(1, 0), at(5, 2)), 3);
    assert_eq!(grid.path(at(1, 1), at(6, 1)), Some(vec![at(0, 1), at(6, 1)]));
    assert!(Grid::open(2, 3, Edges::Wrap, Adjacency::Four).is_none());
}

#[test]
fn terrain_stops_steps_sight_and_paths() {
    let rules = field(&[("r", "knight", 0, 2)], &[("b", "knight", 8, 2)], "");
    let (grid, cells) = (rules.grid(), [at(4, 1), at(4, 4), at(4, 0)]);
    assert_eq!(cells.map(|it| grid.terrain(it)), [Terrain::Floor, Terrain::Water, Terrain::Wall]);
    assert_eq!(cells.map(|it| grid.is_open(it)), [true, false, false]);
    assert_eq!(grid.step(at(3, 0), Direction::East), None);
    assert_eq!(grid.shift(at(3, 0), Offset::new(1, 0)), Some(at(4, 0)));
    assert!(!grid.sees(at(3, 0), at(5, 0)) && grid.sees(at(3, 4), at(5, 4)));
    assert_eq!(grid.path(at(3, 0), at(5, 0)), Some(vec![at(3, 1), at(4, 1), at(5, 1), at(5, 0)]));
    assert_eq!(grid.path(at(3, 0), at(3, 0)), Some(vec![]));
    assert_eq!(grid.path(at(3, 0), at(4, 0)), None);
    let steps = DistanceField::new(grid, [at(5, 0), at(0, 4)]);
    let cells = [at(5, 0), at(3, 0), at(1, 4), at(4, 0)];
    assert_eq!(cells.map(|it| steps.get(it)), [Some(0), Some(4), Some(1), None]);
}
