//! The board that every ruleset shares: cells, edges, distance, terrain, sight and paths.
//!
//! ```
//! use gridlock::grid::{Adjacency, Cell, Direction, Edges, Grid};
//!
//! let grid = Grid::open(7, 3, Edges::Wrap, Adjacency::Four).unwrap();
//! assert_eq!(grid.step(Cell::new(0, 1), Direction::West), Some(Cell::new(6, 1)));
//! assert_eq!(grid.distance(Cell::new(1, 1), Cell::new(5, 1)), 3);
//! ```

mod cell;
mod map;
mod paths;
mod sight;

pub use cell::{Cell, Direction, Offset};
pub(crate) use map::Feature;
pub use map::{Adjacency, Edges, Grid, Terrain};
pub use paths::DistanceField;
pub(crate) use paths::Distances;
