//! Reactor, after Olaf Thyssen's game: place atoms, and set off chain reactions.

mod board;
mod packed;

use board::TurnOrder;
pub use board::{Board, Stack};
#[doc(hidden)]
pub use packed::{PackedBoard, PackedRules};

use super::{Dice, Events, Fingerprint, Header, Outcome, Refusal, Roll, Ruleset, SeatId};
use crate::grid::{Cell, Grid};

/// A Reactor scenario.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reactor {
    pub(crate) header: Header,
    pub(crate) grid: Grid,
    /// The starting position.
    pub(crate) atoms: Vec<(Cell, Stack)>,
    /// By cell.
    critical_masses: Vec<u8>,
}

/// Something that happened in a turn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Event {
    /// The player put an atom `at` a cell.
    #[non_exhaustive]
    Placed { seat: SeatId, at: Cell },
    /// These cells exploded together. They are listed row by row.
    #[non_exhaustive]
    Wave { cells: Vec<Cell> },
    /// The player lost their last atom.
    #[non_exhaustive]
    Eliminated { seat: SeatId },
}

/// A move waiting to be played, and room for its waves.
#[derive(Debug, Default)]
pub struct Cascade {
    placed: Option<Cell>,
    wave: Vec<Cell>,
    next_wave: Vec<Cell>,
}

impl Reactor {
    pub(crate) const PLAYERS: [&str; 6] = ["Yellow", "Red", "Blue", "Grey", "Purple", "White"];

    pub(crate) fn new(header: Header, grid: Grid, atoms: Vec<(Cell, Stack)>) -> Self {
        let critical_masses =
            grid.cells().map(|cell| grid.neighbours(cell).count() as u8).collect();
        Self { header, grid, atoms, critical_masses }
    }

    /// The board's shape.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The number of atoms at which `cell` explodes.
    #[inline]
    pub fn critical_mass(&self, cell: Cell) -> u8 {
        self.critical_masses[self.grid.index(cell)]
    }

    /// The atoms on `cell`, if there are any.
    #[inline]
    pub fn stack(&self, board: &Board, cell: Cell) -> Option<Stack> {
        let stack = board.stacks[self.grid.index(cell)];
        if stack.atoms > 0 { Some(stack) } else { None }
    }

    /// Every cell that has atoms, row by row.
    pub fn stacks(&self, board: &Board) -> impl Iterator<Item = (Cell, Stack)> {
        self.grid.cells().filter_map(|cell| Some((cell, self.stack(board, cell)?)))
    }

    /// The cells on which `seat` may place an atom, row by row.
    pub fn moves(&self, board: &Board, seat: SeatId) -> impl Iterator<Item = Cell> {
        self.grid.cells().filter(move |&cell| {
            self.grid.is_open(cell) && self.stack(board, cell).is_none_or(|it| it.owner == seat)
        })
    }
}

impl Ruleset for Reactor {
    const NAME: &'static str = "Reactor";

    type State = Board;
    type Orders = Cell;
    type Pending = Cascade;
    type Event = Event;

    fn header(&self) -> &Header {
        &self.header
    }

    fn start(&self) -> Board {
        Board::new(self)
    }

    fn acts(&self, board: &Board, seat: SeatId) -> bool {
        board.next() == Some(seat)
    }

    fn is_out(&self, board: &Board, seat: SeatId) -> bool {
        board.is_out(seat)
    }

    fn check(&self, board: &Board, seat: SeatId, &cell: &Cell) -> Result<(), Refusal> {
        let reason = if !self.grid.contains(cell) {
            format!("{cell} is off the {} x {} board", self.grid.width(), self.grid.height())
        } else if !self.grid.is_open(cell) {
            format!("{cell} is a wall")
        } else if let Some(stack) = self.stack(board, cell)
            && stack.owner != seat
        {
            let (mover, owner) = (self.header.player(seat), self.header.player(stack.owner));
            format!("{mover} cannot play on {cell}: it belongs to {owner}")
        } else {
            return Ok(());
        };
        Err(Refusal::new(reason))
    }

    fn commit(&self, cascade: &mut Cascade, _: SeatId, &cell: &Cell) {
        cascade.placed = Some(cell);
    }

    fn resolve(
        &self,
        _: usize,
        board: &mut Board,
        cascade: &mut Cascade,
        _: Dice,
        events: &mut impl Events<Event>,
    ) {
        if let Some(cell) = cascade.placed.take() {
            self.place(board, cell, cascade, events);
        }
    }

    fn judge(&self, board: &mut Board, _: &mut impl Events<Event>) -> Option<Outcome> {
        match board.next() {
            Some(_) => None,
            None => Some(Outcome::new([board.turn_order.mover], "last_standing")),
        }
    }

    fn random_orders(&self, board: &Board, seat: SeatId, roll: &mut impl FnMut() -> Roll) -> Cell {
        let pick = roll().below(self.moves(board, seat).count() as u32);
        self.moves(board, seat).nth(pick as usize).unwrap_or_default()
    }

    fn fingerprint(&self, board: &Board, fingerprint: &mut Fingerprint) {
        let TurnOrder { mover, playing, waiting } = board.turn_order;
        fingerprint.add([mover.0, playing, waiting].map(u32::from));
        for (cell, stack) in self.stacks(board) {
            fingerprint.add([
                cell.x.into(),
                cell.y.into(),
                stack.owner.0.into(),
                stack.atoms.into(),
            ]);
        }
    }
}
