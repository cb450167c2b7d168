//! What the search needs of a board, for packed boards and for those too large to pack.

use std::hash::Hash;

use crate::{
    grid::Cell,
    rules::{
        SeatId,
        reactor::{Board, Cascade, PackedBoard, PackedRules, Reactor},
    },
};

/// Moves are cell indexes.
pub trait Searchable {
    type Board: Clone + Hash;

    fn next(board: &Self::Board) -> Option<SeatId>;
    fn is_out(board: &Self::Board, seat: SeatId) -> bool;
    /// The mover's moves, those that explode first.
    fn moves(&self, board: &Self::Board, mover: SeatId, moves: &mut Vec<u16>);
    fn after(&self, board: &Self::Board, cell: u16) -> Self::Board;
    /// What `seat` holds, and what all the others do.
    fn material(&self, board: &Self::Board, seat: SeatId) -> [Material; 2];
}

/// One side's share of the board. A cell is exposed if an enemy can explode next to it.
#[derive(Clone, Copy, Default)]
pub struct Material {
    atoms: u32,
    exposed_atoms: u32,
    safe_cells: u32,
    /// Safe cells that are one atom short of exploding.
    safe_primed: u32,
}

impl Material {
    /// Its value, if each exposed atom costs `risk`.
    pub fn worth(self, risk: u32) -> i32 {
        (4 * self.atoms + 3 * self.safe_cells + 2 * self.safe_primed) as i32
            - (risk * self.exposed_atoms) as i32
    }
}

impl Searchable for PackedRules {
    type Board = PackedBoard;

    fn next(board: &PackedBoard) -> Option<SeatId> {
        board.next()
    }

    fn is_out(board: &PackedBoard, seat: SeatId) -> bool {
        board.is_out(seat)
    }

    fn moves(&self, board: &PackedBoard, _: SeatId, moves: &mut Vec<u16>) {
        let (legal, primed) = (self.moves(board), self.primed(board));
        for mut cells in [legal & primed, legal & !primed] {
            while cells != 0 {
                moves.push(cells.trailing_zeros() as u16);
                cells &= cells - 1;
            }
        }
    }

    #[inline]
    fn after(&self, board: &PackedBoard, cell: u16) -> PackedBoard {
        let mut board = *board;
        self.place(&mut board, cell.into());
        board
    }

    #[inline]
    fn material(&self, board: &PackedBoard, seat: SeatId) -> [Material; 2] {
        let (own, primed) = (board.owned(seat), self.primed(board));
        let others = board.occupied() & !own;
        [(own, others), (others, own)].map(|(cells, enemy)| {
            let exposed = cells & self.around(enemy & primed);
            Material {
                atoms: board.atoms_on(cells),
                exposed_atoms: board.atoms_on(exposed),
                safe_cells: (cells & !exposed).count_ones(),
                safe_primed: (cells & !exposed & primed).count_ones(),
            }
        })
    }
}

impl Reactor {
    fn is_primed(&self, board: &Board, cell: Cell) -> bool {
        self.stack(board, cell).is_some_and(|stack| stack.atoms + 1 == self.critical_mass(cell))
    }
}

impl Searchable for Reactor {
    type Board = Board;

    fn next(board: &Board) -> Option<SeatId> {
        board.next()
    }

    fn is_out(board: &Board, seat: SeatId) -> bool {
        board.is_out(seat)
    }

    fn moves(&self, board: &Board, mover: SeatId, moves: &mut Vec<u16>) {
        for primed in [true, false] {
            let cells =
                self.moves(board, mover).filter(|&cell| self.is_primed(board, cell) == primed);
            moves.extend(cells.map(|cell| self.grid.index(cell) as u16));
        }
    }

    fn after(&self, board: &Board, cell: u16) -> Board {
        let mut board = board.clone();
        self.place(&mut board, self.grid.cell_at(cell.into()), &mut Cascade::default(), &mut ());
        board
    }

    fn material(&self, board: &Board, seat: SeatId) -> [Material; 2] {
        let (mut own, mut others) = (Material::default(), Material::default());
        for (cell, stack) in self.stacks(board) {
            let is_enemy = |cell| {
                self.stack(board, cell)
                    .is_some_and(|it| (it.owner == seat) != (stack.owner == seat))
            };
            let material = if stack.owner == seat { &mut own } else { &mut others };
            material.atoms += u32::from(stack.atoms);
            let mut neighbours = self.grid.neighbours(cell);
            if neighbours.any(|(_, next)| is_enemy(next) && self.is_primed(board, next)) {
                material.exposed_atoms += u32::from(stack.atoms);
            } else {
                material.safe_cells += 1;
                material.safe_primed += u32::from(self.is_primed(board, cell));
            }
        }
        [own, others]
    }
}
