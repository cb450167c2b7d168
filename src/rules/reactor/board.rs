//! The position, and how a move changes it.

use std::{convert::Infallible, ops::ControlFlow};

use super::{Cascade, Event, Reactor};
use crate::{
    grid::Cell,
    rules::{Events, SeatId},
};

/// The atoms on one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stack {
    /// Whose they are.
    pub owner: SeatId,
    /// How many there are.
    pub atoms: u8,
}

/// Whose turn it is. The sets have one bit for each seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct TurnOrder {
    /// Who moves next; the winner, once only one is playing.
    pub mover: SeatId,
    /// Those who are not out.
    pub playing: u8,
    /// Those who have yet to own an atom, and so cannot be out.
    pub waiting: u8,
}

impl TurnOrder {
    #[inline]
    pub fn next(self) -> Option<SeatId> {
        let has_won = self.playing == 1 << self.mover.0;
        if has_won { None } else { Some(self.mover) }
    }

    /// Hands the turn on, given who has atoms.
    #[inline]
    pub fn advance(&mut self, owners: u8) {
        self.playing = owners | self.waiting;
        let later = self.playing & (u8::MAX << (self.mover.0 + 1));
        let candidates = if later == 0 { self.playing } else { later };
        self.mover = SeatId(candidates.trailing_zeros() as u8);
    }
}

/// The atoms on the board, and whose turn it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// By cell.
    pub(super) stacks: Vec<Stack>,
    /// By seat.
    totals: [u32; Reactor::PLAYERS.len()],
    pub(super) turn_order: TurnOrder,
}

impl Board {
    pub(super) fn new(rules: &Reactor) -> Self {
        Self::set_up(rules, &rules.atoms, SeatId(0), &[])
    }

    /// The board with those `atoms`, on which `mover` is next.
    pub(crate) fn set_up(
        rules: &Reactor,
        atoms: &[(Cell, Stack)],
        mover: SeatId,
        out: &[SeatId],
    ) -> Self {
        let seats = rules.header.seat_ids().filter(|seat| !out.contains(seat));
        let playing = seats.map(|seat| 1 << seat.0).sum();
        let mut board = Self {
            stacks: vec![Stack::default(); rules.grid.area()],
            totals: Default::default(),
            turn_order: TurnOrder { mover, playing, waiting: playing },
        };
        for &(cell, stack) in atoms {
            board.stacks[rules.grid.index(cell)] = stack;
            board.totals[stack.owner.index()] += u32::from(stack.atoms);
        }
        board.turn_order.waiting &= !board.owners();
        board
    }

    /// Who moves next, unless the game is over.
    pub fn next(&self) -> Option<SeatId> {
        self.turn_order.next()
    }

    /// How many atoms `seat` has.
    pub fn atoms(&self, seat: SeatId) -> u32 {
        self.totals[seat.index()]
    }

    /// Whether `seat` has lost all its atoms.
    pub fn is_out(&self, seat: SeatId) -> bool {
        self.turn_order.playing & (1 << seat.0) == 0
    }

    fn owners(&self) -> u8 {
        (0..).zip(self.totals).map(|(seat, total)| u8::from(total > 0) << seat).sum()
    }
}

impl Reactor {
    /// Plays a legal move to its end.
    pub(crate) fn place(
        &self,
        board: &mut Board,
        at: Cell,
        cascade: &mut Cascade,
        events: &mut impl Events<Event>,
    ) {
        let TurnOrder { mover: seat, playing: were_playing, .. } = board.turn_order;
        events.emit(|| Event::Placed { seat, at });
        let ControlFlow::Continue(()) = self.place_while(board, at, cascade, |wave| {
            events.emit(|| {
                let mut cells = wave.to_vec();
                cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
                Event::Wave { cells }
            });
            ControlFlow::<Infallible>::Continue(())
        });
        for seat in self.header.seat_ids() {
            if board.is_out(seat) && were_playing & (1 << seat.0) != 0 {
                events.emit(|| Event::Eliminated { seat });
            }
        }
    }

    /// Plays a legal move, and shows `watch` each wave before it bursts. If that breaks off, the
    /// board is left in the middle of the move.
    pub(crate) fn place_while<B>(
        &self,
        board: &mut Board,
        at: Cell,
        cascade: &mut Cascade,
        mut watch: impl FnMut(&[Cell]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Cascade { wave, next_wave, .. } = cascade;
        let seat = board.turn_order.mover;
        board.turn_order.waiting &= !(1 << seat.0);
        wave.clear();
        self.drop_atom(board, at, wave);
        // Only a cascade that wins can be endless, so that is the only one to cut short.
        while !wave.is_empty() && board.owners() | board.turn_order.waiting != 1 << seat.0 {
            watch(wave)?;
            next_wave.clear();
            self.explode(board, wave, next_wave);
            std::mem::swap(wave, next_wave);
        }
        board.turn_order.advance(board.owners());
        ControlFlow::Continue(())
    }

    /// The owner of `cell`, if one more atom would make it explode.
    #[inline]
    pub(crate) fn primed_by(&self, board: &Board, cell: Cell) -> Option<SeatId> {
        let stack = self.stack(board, cell)?;
        (stack.atoms + 1 == self.critical_mass(cell)).then_some(stack.owner)
    }

    /// The cells on which an atom of `seat` would explode, row by row.
    pub(crate) fn primed_cells(&self, board: &Board, seat: SeatId) -> impl Iterator<Item = Cell> {
        let cells = board.stacks.iter().zip(&self.critical_masses).enumerate();
        let primed = cells.filter(move |&(_, (stack, &mass))| {
            (stack.atoms > 0) & (stack.atoms + 1 == mass) & (stack.owner == seat)
        });
        primed.map(|(index, _)| self.grid.cell_at(index))
    }

    /// Bursts one wave, and adds to `critical` the cells that make up the next. No cell ever holds
    /// twice its critical mass, so each is stable after its burst until atoms arrive.
    pub(crate) fn explode(&self, board: &mut Board, wave: &[Cell], critical: &mut Vec<Cell>) {
        for &cell in wave {
            let mass = self.critical_mass(cell);
            board.stacks[self.grid.index(cell)].atoms -= mass;
            board.totals[board.turn_order.mover.index()] -= u32::from(mass);
        }
        for (_, neighbour) in wave.iter().flat_map(|&cell| self.grid.neighbours(cell)) {
            self.drop_atom(board, neighbour, critical);
        }
    }

    /// Gives the mover `cell` with one more atom, and adds it to `critical` if that tips it.
    #[inline]
    pub(crate) fn drop_atom(&self, board: &mut Board, cell: Cell, critical: &mut Vec<Cell>) {
        let stack = &mut board.stacks[self.grid.index(cell)];
        board.totals[stack.owner.index()] -= u32::from(stack.atoms);
        *stack = Stack { owner: board.turn_order.mover, atoms: stack.atoms + 1 };
        board.totals[stack.owner.index()] += u32::from(stack.atoms);
        if stack.atoms == self.critical_mass(cell) {
            critical.push(cell);
        }
    }
}
