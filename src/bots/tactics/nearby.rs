//! Finds the units nearest to a cell, in a time that does not grow with the crowd.

use crate::{
    grid::{Cell, Edges, Grid},
    rules::{
        Dice,
        tactics::{Battle, UnitId},
    },
};

/// So few are quicker to go through than to sort into squares.
const FEW: usize = 48;
/// The side of a square, in cells.
const SIDE: u16 = 4;

/// A unit that was found.
#[derive(Clone, Copy)]
pub struct Near {
    pub id: UnitId,
    pub at: Cell,
    pub distance: u32,
}

/// Some of a battle's units, by the square of the map in which they stand.
pub struct Nearby<'a> {
    grid: &'a Grid,
    units: Vec<(UnitId, Cell)>,
    /// By square: where its units begin, and one more for the end. Empty if the units are few.
    starts: Vec<u32>,
    /// Ranks those that are equally near, since going by the list would favour one player.
    dice: Dice,
}

impl<'a> Nearby<'a> {
    pub fn new(
        grid: &'a Grid,
        battle: &Battle,
        dice: Dice,
        includes: impl Fn(UnitId) -> bool,
    ) -> Self {
        let units = battle.units().filter(|&(id, _)| includes(id)).map(|(id, it)| (id, it.at));
        let mut nearby = Self { grid, units: units.collect(), starts: Vec::new(), dice };
        if nearby.units.len() > FEW {
            let [columns, rows] = nearby.squares().map(|count| count as usize);
            let square = |at: Cell| usize::from(at.y / SIDE) * columns + usize::from(at.x / SIDE);
            nearby.units.sort_by_key(|&(_, at)| square(at));
            nearby.starts = vec![0; columns * rows + 1];
            for &(_, at) in &nearby.units {
                nearby.starts[square(at) + 1] += 1;
            }
            for place in 1..nearby.starts.len() {
                nearby.starts[place] += nearby.starts[place - 1];
            }
        }
        nearby
    }

    pub fn all(&self) -> &[(UnitId, Cell)] {
        &self.units
    }

    /// Up to `count` units within `radius`, the nearest first. In a crowd, one that is a little
    /// further may take the place of another.
    pub fn find(&self, centre: Cell, radius: u32, count: usize) -> Vec<Near> {
        let mut found = Vec::new();
        if self.starts.is_empty() {
            self.add_within(&self.units, centre, radius, &mut found);
        } else {
            self.add_by_squares(centre, radius, count, &mut found);
        }
        let rank = |it: &Near| (it.distance, self.dice.roll(it.id.index() as u64, 0));
        if found.len() > count {
            found.select_nth_unstable_by_key(count, rank);
            found.truncate(count);
        }
        found.sort_unstable_by_key(rank);
        found
    }

    fn add_within(
        &self,
        units: &[(UnitId, Cell)],
        centre: Cell,
        radius: u32,
        found: &mut Vec<Near>,
    ) {
        for &(id, at) in units {
            let distance = self.grid.distance(centre, at);
            if distance <= radius {
                found.push(Near { id, at, distance });
            }
        }
    }

    /// Goes outwards ring by ring, until it has enough.
    fn add_by_squares(&self, centre: Cell, radius: u32, count: usize, found: &mut Vec<Near>) {
        let [columns, rows] = self.squares();
        let (column, row) = (i32::from(centre.x / SIDE), i32::from(centre.y / SIDE));
        let wraps = self.grid.edges() == Edges::Wrap;
        // Across the seam lies a square that may be narrower.
        let rings = (radius.div_ceil(SIDE.into()) + u32::from(wraps)) as i32;
        for ring in 0..=rings.min(columns.max(rows)) {
            for dy in -ring..=ring {
                let stride = if dy.abs() == ring { 1 } else { 2 * ring as usize };
                for dx in (-ring..=ring).step_by(stride) {
                    if let Some(x) = shifted(column, dx, columns, wraps)
                        && let Some(y) = shifted(row, dy, rows, wraps)
                    {
                        let square = (y * columns + x) as usize;
                        let units = self.starts[square] as usize..self.starts[square + 1] as usize;
                        self.add_within(&self.units[units], centre, radius, found);
                    }
                }
            }
            if ring > i32::from(wraps) && found.len() >= count {
                return;
            }
        }
    }

    /// How many squares the map is wide and high.
    fn squares(&self) -> [i32; 2] {
        [self.grid.width(), self.grid.height()].map(|side| side.div_ceil(SIDE).into())
    }
}

/// The square that lies `by` further on. No two shifts lead to the same one.
fn shifted(square: i32, by: i32, count: i32, wraps: bool) -> Option<i32> {
    if wraps {
        (-count < 2 * by && 2 * by <= count).then(|| (square + by).rem_euclid(count))
    } else {
        Some(square + by).filter(|square| (0..count).contains(square))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Ruleset, tactics::Tactics};

    #[test]
    fn it_finds_each_unit_in_the_radius_once() {
        for edges in ["Bounded", "Wrap"] {
            let unit = |n| format!("(id: \"u{n}\", kind: \"k\", at: ({}, {})),", n % 13, n / 13);
            let units: String = (1..13 * 18).step_by(3).map(unit).collect();
            let rules: Tactics = crate::files::parse(&format!(
                "Tactics(name: \"N\", map: (size: (13, 18), edges: {edges}), kinds: {{\"k\": (hp: 1)}},
                 players: [(name: \"A\", units: [{units}]), (name: \"B\", units: [{}])])",
                unit(0)
            ))
            .unwrap();
            let battle = rules.start();
            let nearby = Nearby::new(&rules.grid, &battle, Dice(1), |_| true);
            for (centre, radius) in rules.grid.cells().zip([1, 3, 4, 9, 40].into_iter().cycle()) {
                let mut found: Vec<_> =
                    nearby.find(centre, radius, 999).iter().map(|it| it.id).collect();
                found.sort();
                assert_eq!(found, rules.units_near(&battle, centre, radius), "{edges} {centre}");
            }
        }
    }
}
