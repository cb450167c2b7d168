//! Searching a board that is too large to pack.
//!
//! A move is weighed by the cells that it touches, and only explosions are followed further. So the
//! board's area hardly counts.

use std::{
    cmp::Reverse,
    hash::{Hash, Hasher},
};

use super::{
    alpha_beta::hash,
    position::{Material, Searchable},
    work::Work,
};
use crate::{
    grid::Cell,
    rules::{
        SeatId,
        reactor::{Board, Cascade, Reactor},
    },
};

/// How many cells cost as much to copy as a move costs to try, and how many to scan.
const CELLS_COPIED: usize = 512;
const CELLS_SCANNED: usize = 32;
/// The most fuses that are lit from one position: of those that reach an enemy, and of the others.
const FUSES_AT_THE_FRONT: usize = 12;
const FUSES_BEHIND: usize = 3;

pub struct Large<'a> {
    rules: &'a Reactor,
    /// Whose material is kept apart from everyone else's.
    seat: SeatId,
    cascade: Cascade,
    marked: Marks,
}

/// A board, with what would otherwise take a pass over all of it.
#[derive(Clone)]
pub struct Weighed {
    board: Board,
    material: [Material; 2],
    /// The hashes of the cells, combined.
    key: u64,
}

impl Hash for Weighed {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.key, self.board.next()).hash(hasher);
    }
}

impl<'a> Large<'a> {
    pub fn new(rules: &'a Reactor, seat: SeatId) -> Self {
        let marked = Marks { has: vec![false; rules.grid.area()], cells: Vec::new() };
        Self { rules, seat, cascade: Cascade::default(), marked }
    }

    pub fn weigh(&self, board: &Board) -> Weighed {
        let mut weighed = Weighed { board: board.clone(), material: Default::default(), key: 0 };
        for cell in self.rules.grid.cells() {
            if let Some((side, share)) = self.share(board, cell) {
                weighed.material[side] += share;
            }
        }
        weighed
    }

    /// The side whose material `cell` counts for, and what it adds.
    fn share(&self, board: &Board, cell: Cell) -> Option<(usize, Material)> {
        let rules = self.rules;
        let stack = rules.stack(board, cell)?;
        let is_own = stack.owner == self.seat;
        let threatens =
            |next| rules.primed_by(board, next).is_some_and(|owner| (owner == self.seat) != is_own);
        let is_exposed = rules.grid.neighbours(cell).any(|(_, next)| threatens(next));
        let is_primed = rules.primed_by(board, cell).is_some();
        Some((usize::from(!is_own), Material::of_cell(stack.atoms, is_exposed, is_primed)))
    }

    /// Brings `after` up to date with the marked cells, which are all that differ from `before`.
    fn reweigh(&mut self, before: &Board, after: &mut Weighed) {
        let rules = self.rules;
        for place in 0..self.marked.cells.len() {
            let cell = self.marked.cells[place];
            after.key ^= hash(&(cell, rules.stack(before, cell)));
            after.key ^= hash(&(cell, rules.stack(&after.board, cell)));
            // Only a primed cell exposes its neighbours.
            if rules.primed_by(before, cell) != rules.primed_by(&after.board, cell) {
                self.marked.add_around(rules, cell);
            }
        }
        for &cell in &self.marked.cells {
            if let Some((side, share)) = self.share(before, cell) {
                after.material[side] -= share;
            }
            if let Some((side, share)) = self.share(&after.board, cell) {
                after.material[side] += share;
            }
        }
    }

    /// Marks a fuse: the mover's primed cells that are joined to `start`, any of which sets off the
    /// others. Gives its length, and a cell of it that is next to an enemy.
    fn mark_fuse(&mut self, board: &Board, mover: SeatId, start: Cell) -> (usize, Option<Cell>) {
        let first = self.marked.cells.len();
        let (mut next, mut front) = (first, None);
        self.marked.add(self.rules, start);
        while let Some(&cell) = self.marked.cells.get(next) {
            for (_, neighbour) in self.rules.grid.neighbours(cell) {
                if self.rules.primed_by(board, neighbour) == Some(mover) {
                    self.marked.add(self.rules, neighbour);
                } else if self.rules.stack(board, neighbour).is_some_and(|it| it.owner != mover) {
                    front = Some(cell);
                }
            }
            next += 1;
        }
        (next - first, front)
    }

    /// One cell from each of the mover's longest fuses, those that reach an enemy first.
    pub fn fuses(&mut self, board: &Board, mover: SeatId, work: &mut Work) -> Option<Vec<u16>> {
        let rules = self.rules;
        let (mut at_the_front, mut behind) = (Vec::new(), Vec::new());
        self.marked.clear(rules);
        for cell in rules.primed_cells(board, mover) {
            if self.marked.has[rules.grid.index(cell)] {
                continue;
            }
            match self.mark_fuse(board, mover, cell) {
                (length, Some(front)) => at_the_front.push((length, front)),
                (length, None) => behind.push((length, cell)),
            }
        }
        work.spend(rules.grid.area() / CELLS_SCANNED + self.marked.cells.len())?;
        let longest = |mut fuses: Vec<(usize, Cell)>, most| {
            fuses.sort_by_key(|&(length, _)| Reverse(length));
            fuses.into_iter().take(most).map(|(_, cell)| rules.grid.index(cell) as u16)
        };
        Some(
            longest(at_the_front, FUSES_AT_THE_FRONT)
                .chain(longest(behind, FUSES_BEHIND))
                .collect(),
        )
    }
}

impl Searchable for Large<'_> {
    type Board = Weighed;
    const LISTS_ONLY_EXPLOSIONS: bool = true;

    fn next(weighed: &Weighed) -> Option<SeatId> {
        weighed.board.next()
    }

    fn is_out(weighed: &Weighed, seat: SeatId) -> bool {
        weighed.board.is_out(seat)
    }

    fn moves(
        &mut self,
        weighed: &Weighed,
        mover: SeatId,
        moves: &mut Vec<u16>,
        work: &mut Work,
    ) -> Option<()> {
        moves.extend(self.fuses(&weighed.board, mover, work)?);
        Some(())
    }

    fn after(&mut self, before: &Weighed, index: u16, work: &mut Work) -> Option<Weighed> {
        let Self { rules, cascade, marked, .. } = self;
        work.spend(1 + rules.grid.area() / CELLS_COPIED)?;
        let (mut after, cell) = (before.clone(), rules.grid.cell_at(index.into()));
        marked.clear(rules);
        marked.add(rules, cell);
        let played = rules.place_while(&mut after.board, cell, cascade, |wave| {
            wave.iter().for_each(|&cell| marked.add_around(rules, cell));
            work.burst(wave.len())
        });
        played.continue_value()?;
        self.reweigh(&before.board, &mut after);
        work.spend(self.marked.cells.len())?;
        Some(after)
    }

    fn material(&self, weighed: &Weighed, _: SeatId) -> [Material; 2] {
        weighed.material
    }
}

/// A set of cells that is listed and emptied in time linear in its size.
struct Marks {
    /// By cell.
    has: Vec<bool>,
    cells: Vec<Cell>,
}

impl Marks {
    fn add(&mut self, rules: &Reactor, cell: Cell) {
        if !std::mem::replace(&mut self.has[rules.grid.index(cell)], true) {
            self.cells.push(cell);
        }
    }

    fn add_around(&mut self, rules: &Reactor, cell: Cell) {
        rules.grid.neighbours(cell).for_each(|(_, next)| self.add(rules, next));
    }

    fn clear(&mut self, rules: &Reactor) {
        for cell in self.cells.drain(..) {
            self.has[rules.grid.index(cell)] = false;
        }
    }
}
