//! What a bot has left to spend on a move.

use std::ops::ControlFlow;

/// Counted in moves tried on a packed board, or their like in time.
pub struct Work(u64);

impl Work {
    pub fn new(budget: u64) -> Self {
        Self(budget)
    }

    pub fn left(&self) -> u64 {
        self.0
    }

    /// `None` if there is not that much, and then nothing is left.
    #[inline]
    pub fn spend(&mut self, amount: usize) -> Option<()> {
        let rest = self.0.checked_sub(amount as u64);
        self.0 = rest.unwrap_or(0);
        rest.map(drop)
    }

    /// Pays for the cells that burst in one wave of a cascade, or stops it.
    pub fn burst(&mut self, cells: usize) -> ControlFlow<()> {
        match self.spend(cells) {
            Some(()) => ControlFlow::Continue(()),
            None => ControlFlow::Break(()),
        }
    }
}
