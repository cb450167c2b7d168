//! What the search needs of a board, and how a packed board provides it.

use std::{
    hash::Hash,
    ops::{AddAssign, SubAssign},
};

use super::work::Work;
use crate::rules::{
    SeatId,
    reactor::{PackedBoard, PackedRules},
};

/// How many waves of a cascade cost as much as trying a move.
const WAVES_A_MOVE: usize = 4;

/// Moves are cell indexes. What takes `work` gives `None` once that has run out.
pub trait Searchable {
    type Board: Hash;
    /// If so, the mover may also settle for the board as it stands.
    const LISTS_ONLY_EXPLOSIONS: bool;

    fn next(board: &Self::Board) -> Option<SeatId>;
    fn is_out(board: &Self::Board, seat: SeatId) -> bool;
    /// Adds the mover's moves that are worth a try, those that explode first.
    fn moves(
        &mut self,
        board: &Self::Board,
        mover: SeatId,
        moves: &mut Vec<u16>,
        work: &mut Work,
    ) -> Option<()>;
    fn after(&mut self, board: &Self::Board, cell: u16, work: &mut Work) -> Option<Self::Board>;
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
    pub fn of_cell(atoms: u8, is_exposed: bool, is_primed: bool) -> Self {
        Self {
            atoms: atoms.into(),
            exposed_atoms: if is_exposed { atoms.into() } else { 0 },
            safe_cells: (!is_exposed).into(),
            safe_primed: (!is_exposed && is_primed).into(),
        }
    }

    /// Its value, if each exposed atom costs `risk`.
    pub fn worth(self, risk: u32) -> i32 {
        (4 * self.atoms + 3 * self.safe_cells + 2 * self.safe_primed) as i32
            - (risk * self.exposed_atoms) as i32
    }
}

impl AddAssign for Material {
    fn add_assign(&mut self, other: Self) {
        self.atoms += other.atoms;
        self.exposed_atoms += other.exposed_atoms;
        self.safe_cells += other.safe_cells;
        self.safe_primed += other.safe_primed;
    }
}

impl SubAssign for Material {
    fn sub_assign(&mut self, other: Self) {
        self.atoms -= other.atoms;
        self.exposed_atoms -= other.exposed_atoms;
        self.safe_cells -= other.safe_cells;
        self.safe_primed -= other.safe_primed;
    }
}

impl Searchable for PackedRules {
    type Board = PackedBoard;
    const LISTS_ONLY_EXPLOSIONS: bool = false;

    fn next(board: &PackedBoard) -> Option<SeatId> {
        board.next()
    }

    fn is_out(board: &PackedBoard, seat: SeatId) -> bool {
        board.is_out(seat)
    }

    fn moves(
        &mut self,
        board: &PackedBoard,
        _: SeatId,
        moves: &mut Vec<u16>,
        _: &mut Work,
    ) -> Option<()> {
        let (legal, primed) = (Self::moves(self, board), self.primed(board));
        for mut cells in [legal & primed, legal & !primed] {
            while cells != 0 {
                moves.push(cells.trailing_zeros() as u16);
                cells &= cells - 1;
            }
        }
        Some(())
    }

    #[inline]
    fn after(&mut self, board: &PackedBoard, cell: u16, work: &mut Work) -> Option<PackedBoard> {
        let mut board = *board;
        let waves = self.place_counting(&mut board, cell.into());
        work.spend(1 + waves / WAVES_A_MOVE)?;
        Some(board)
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
