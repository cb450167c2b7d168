//! Lines of sight.

use super::{Cell, Edges, Grid, Offset, Terrain};

impl Grid {
    /// Whether the line between two cell centres stays out of every wall, and passes through no
    /// opaque terrain. Touching a corner is fine, and of two equally short ways round a wrapping
    /// map, one clear way is enough.
    pub fn sees(&self, from: Cell, to: Cell) -> bool {
        let Offset { dx, dy } = self.offset(from, to);
        let both_ways = |delta: i16, side: u16| {
            let tied = self.edges() == Edges::Wrap && 2 * delta.unsigned_abs() == side;
            let ways = if tied { 2 } else { 1 };
            [delta, -delta].into_iter().take(ways)
        };
        both_ways(dx, self.width()).any(|dx| {
            both_ways(dy, self.height()).any(|dy| self.is_clear(from, Offset::new(dx, dy)))
        })
    }

    fn is_clear(&self, from: Cell, line: Offset) -> bool {
        let (across, down) = (i32::from(line.dx.abs()), i32::from(line.dy.abs()));
        let mut walked = Offset::ZERO;
        while walked != line {
            // The line next leaves by the side it reaches first; by both at once at a corner.
            let to_column = (1 + 2 * i32::from(walked.dx.abs())) * down;
            let to_row = (1 + 2 * i32::from(walked.dy.abs())) * across;
            if to_column <= to_row {
                walked.dx += line.dx.signum();
            }
            if to_row <= to_column {
                walked.dy += line.dy.signum();
            }
            let Some(cell) = self.shift(from, walked) else { return false };
            let blocks = match self.feature(cell) {
                Some(feature) => feature.opaque && walked != line,
                None => self.terrain(cell) == Terrain::Wall,
            };
            if blocks {
                return false;
            }
        }
        true
    }
}
