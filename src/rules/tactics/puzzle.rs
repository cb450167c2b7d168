//! Puzzles: battles without luck, in which all but the first player follow orders that are shown.

use super::{Battle, Order, Orders, Tactics};
use crate::rules::SeatId;

/// It guides the window, the bots and the solver; the rules ignore it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Puzzle {
    /// A nudge that gives away no move.
    pub hint: Option<String>,
    /// What the others do, round by round.
    pub rounds: Vec<Orders>,
}

impl Puzzle {
    /// The seat that has to win.
    pub const SOLVER: SeatId = SeatId(0);
}

impl Tactics {
    /// A puzzle's orders for the round to come, as far as they can be carried out.
    pub(crate) fn shown_orders(&self, battle: &Battle) -> impl Iterator<Item = Order> {
        let round = battle.rounds_played() as usize;
        let orders = self.puzzle.as_ref().and_then(|puzzle| puzzle.rounds.get(round));
        let is_possible = |order: &Order| {
            let is_gone = battle.unit(order.unit).is_none();
            !is_gone && self.allows(battle, order)
        };
        orders.into_iter().flat_map(Orders::iter).filter(is_possible)
    }
}
