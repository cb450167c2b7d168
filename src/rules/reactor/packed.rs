//! Reactor in bit planes, for searching boards of up to 64 cells. A property test holds it equal to
//! the general code. It is public only for that test and the benchmark.

use super::{Board, Reactor, Stack, board::TurnOrder};
use crate::{
    grid::{Cell, Direction, Edges},
    rules::SeatId,
};

/// Moves the cells in `from` to their neighbours on one side.
#[derive(Clone, Copy, Debug, Default)]
struct Shift {
    from: u64,
    rotation: u32,
}

impl Shift {
    #[inline]
    fn apply(self, cells: u64) -> u64 {
        (cells & self.from).rotate_left(self.rotation)
    }
}

/// A board's shape, with bit `n` standing for the cell with index `n`.
#[derive(Clone, Debug)]
pub struct PackedRules {
    open: u64,
    /// The cells of critical mass 2, 3 and 4.
    masses: [u64; 3],
    /// For each direction, the steps within the board and those across the seam.
    shifts: [[Shift; 2]; 4],
    wraps: bool,
    players: usize,
}

/// A position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PackedBoard {
    /// The ones, twos and fours of each cell's atoms. No cell ever holds eight.
    planes: [u64; 3],
    owned: [u64; Reactor::PLAYERS.len()],
    turn_order: TurnOrder,
}

impl PackedRules {
    /// `None` if the board has more than 64 cells.
    pub fn new(rules: &Reactor) -> Option<Self> {
        let grid = &rules.grid;
        if grid.area() > 64 {
            return None;
        }
        let mut packed = Self {
            open: 0,
            masses: [0; 3],
            shifts: Default::default(),
            wraps: grid.edges() == Edges::Wrap,
            players: rules.header.seats.len(),
        };
        for cell in grid.cells().filter(|&cell| grid.is_open(cell)) {
            let bit = 1 << grid.index(cell);
            packed.open |= bit;
            packed.masses[usize::from(rules.critical_mass(cell)) - 2] |= bit;
            for (direction, neighbour) in grid.neighbours(cell) {
                let [within, across] = &mut packed.shifts[direction as usize];
                let shift = if crosses_seam(cell, direction, neighbour) { across } else { within };
                shift.from |= bit;
                shift.rotation = ((64 + grid.index(neighbour) - grid.index(cell)) % 64) as u32;
            }
        }
        Some(packed)
    }

    /// The same position in bit planes.
    pub fn pack(&self, board: &Board) -> PackedBoard {
        let mut packed =
            PackedBoard { planes: [0; 3], owned: Default::default(), turn_order: board.turn_order };
        for (index, &Stack { owner, atoms }) in board.stacks.iter().enumerate() {
            packed.owned[owner.index()] |= u64::from(atoms > 0) << index;
            for (digit, plane) in packed.planes.iter_mut().enumerate() {
                *plane |= u64::from(atoms >> digit & 1) << index;
            }
        }
        packed
    }

    /// The cells that the mover may play on.
    #[inline]
    pub fn moves(&self, board: &PackedBoard) -> u64 {
        self.open & !board.occupied() | board.owned[board.turn_order.mover.index()]
    }

    /// Plays a legal move on the cell with that index.
    #[inline]
    pub fn place(&self, board: &mut PackedBoard, index: u32) {
        self.place_counting(board, index);
    }

    /// As [`place`](Self::place), and gives the number of waves.
    #[inline]
    pub(crate) fn place_counting(&self, board: &mut PackedBoard, index: u32) -> usize {
        let (seat, bit) = (board.turn_order.mover.index(), 1 << index);
        board.turn_order.waiting &= !(1 << seat);
        board.owned[seat] |= bit;
        board.add(bit);
        let mut owners = board.turn_order.playing & !board.turn_order.waiting;
        let mut waves = 0;
        if self.critical(board) != 0 {
            (owners, waves) = self.cascade(board, seat);
        }
        board.turn_order.advance(owners);
        waves
    }

    /// Bursts waves until the board is stable or won, and gives who still has atoms, and the waves.
    fn cascade(&self, board: &mut PackedBoard, seat: usize) -> (u8, usize) {
        let mut hostile = board.occupied() & !board.owned[seat];
        let (mut wave, mut waves) = (self.critical(board), 0);
        while wave != 0 && (hostile != 0 || board.turn_order.waiting != 0) {
            board.subtract(self.masses.map(|cells| cells & wave));
            for side in 0..4 {
                let reached = self.beside(wave, side);
                board.add(reached);
                hostile &= !reached;
            }
            wave = self.critical(board);
            waves += 1;
        }
        board.owned = board.owned.map(|cells| cells & hostile);
        board.owned[seat] = board.occupied() & !hostile;
        ((0..self.players).map(|seat| u8::from(board.owned[seat] != 0) << seat).sum(), waves)
    }

    #[inline]
    fn beside(&self, cells: u64, side: usize) -> u64 {
        let [within, across] = self.shifts[side];
        within.apply(cells) | if self.wraps { across.apply(cells) } else { 0 }
    }

    #[inline]
    fn critical(&self, board: &PackedBoard) -> u64 {
        let [ones, twos, fours] = board.planes;
        fours | twos & (self.masses[0] | ones & self.masses[1])
    }

    /// The cells one atom short of exploding.
    #[inline]
    pub(crate) fn primed(&self, board: &PackedBoard) -> u64 {
        let [ones, twos, _] = board.planes;
        ones & self.masses[0] | twos & (self.masses[1] | ones)
    }

    /// The cells next to any of `cells`.
    #[inline]
    pub(crate) fn around(&self, cells: u64) -> u64 {
        (0..4).fold(0, |all, side| all | self.beside(cells, side))
    }
}

fn crosses_seam(from: Cell, direction: Direction, to: Cell) -> bool {
    let offset = direction.offset();
    (from.x.wrapping_add_signed(offset.dx), from.y.wrapping_add_signed(offset.dy)) != (to.x, to.y)
}

impl PackedBoard {
    /// Who moves next, unless the game is over.
    #[inline]
    pub fn next(&self) -> Option<SeatId> {
        self.turn_order.next()
    }

    #[inline]
    pub(crate) fn owned(&self, seat: SeatId) -> u64 {
        self.owned[seat.index()]
    }

    #[inline]
    pub(crate) fn is_out(&self, seat: SeatId) -> bool {
        self.turn_order.playing & (1 << seat.0) == 0
    }

    #[inline]
    pub(crate) fn occupied(&self) -> u64 {
        self.planes[0] | self.planes[1] | self.planes[2]
    }

    /// The number of atoms on `cells`.
    #[inline]
    pub(crate) fn atoms_on(&self, cells: u64) -> u32 {
        (0..3).map(|digit| (self.planes[digit] & cells).count_ones() << digit).sum()
    }

    #[inline]
    fn add(&mut self, cells: u64) {
        let [ones, twos, fours] = self.planes;
        self.planes = [ones ^ cells, twos ^ (ones & cells), fours ^ (twos & ones & cells)];
    }

    /// Takes two, three and four atoms from the three sets of cells.
    #[inline]
    fn subtract(&mut self, [two, three, four]: [u64; 3]) {
        let [ones, twos, fours] = self.planes;
        let (take_twos, borrow) = (two | three, three & !ones);
        let borrow_four = !twos & (take_twos | borrow) | take_twos & borrow;
        self.planes = [ones ^ three, twos ^ take_twos ^ borrow, fours ^ four ^ borrow_four];
    }
}
