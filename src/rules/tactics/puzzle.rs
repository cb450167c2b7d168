//! Puzzles: battles without luck, in which all but the first player follow orders that are shown.

use super::{Battle, Order, Orders, Tactics, Target};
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
        let orders = self.orders_in_round(battle, battle.rounds_played());
        orders.filter(|order| battle.unit(order.unit).is_some() && self.allows(battle, order))
    }

    /// Those after so many rounds have been `played`, less the parts about units that have died.
    pub(crate) fn orders_in_round(
        &self,
        battle: &Battle,
        played: u32,
    ) -> impl Iterator<Item = Order> {
        let orders = self.puzzle.as_ref().and_then(|puzzle| puzzle.rounds.get(played as usize));
        let is_gone = |unit| {
            battle.unit(unit).is_none() && !self.reserves_to_come(battle).any(|it| it == unit)
        };
        let of_the_living =
            orders.into_iter().flat_map(Orders::iter).filter(move |it| !is_gone(it.unit));
        of_the_living.map(move |order| match order.attack.map(|attack| attack.target) {
            Some(Target::Unit(target)) if is_gone(target) => order.attacking(None),
            _ => order,
        })
    }
}
