//! Drafts, confirmations and resignations.

use super::{Referee, Venue};
use crate::{
    bots::{self, Strategy},
    rules::{BotKind, Controller, Refusal, Ruleset, SeatId},
};

/// What a seat can tell the referee.
#[derive(Clone, Debug, PartialEq)]
pub enum Command<Orders> {
    Draft(Orders),
    /// Ends the seat's planning with these orders, or else with its draft.
    Confirm(Option<Orders>),
    Withdraw,
    Resign,
}

/// A decision that is asked of a bot.
#[derive(Clone, Copy, PartialEq)]
pub struct BotTurn {
    pub seat: SeatId,
    pub bot: BotKind,
    turn: u32,
}

/// Why a command was refused. It has then changed nothing.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Rejection {
    #[error("these orders are confirmed already")]
    Confirmed,
    #[error("there is no confirmation to withdraw")]
    NotConfirmed,
    #[error("everyone has confirmed, and the turn is under way")]
    UnderWay,
    #[error("the time is up")]
    TimeIsUp,
    #[error("this seat has resigned")]
    Resigned,
    #[error("the match is over")]
    Over,
    #[error(transparent)]
    Illegal(#[from] Refusal),
}

impl From<Rejection> for Refusal {
    fn from(rejection: Rejection) -> Self {
        Self::new(rejection.to_string())
    }
}

/// One seat's planning for the coming turn.
pub(super) struct Plan<R: Ruleset> {
    pub draft: Option<R::Orders>,
    pub readiness: Readiness<R::Orders>,
    /// The referee's count of edits when this last changed; 0 if it has not.
    pub edited: u64,
}

#[derive(PartialEq)]
pub(super) enum Readiness<Orders> {
    Planning,
    Confirmed,
    /// Kept apart from the draft, which a person who comes back wants to find as they left it.
    BotChose(Orders),
}

impl<R: Ruleset> Default for Plan<R> {
    fn default() -> Self {
        Self { draft: None, readiness: Readiness::Planning, edited: 0 }
    }
}

impl<R: Ruleset> Referee<R> {
    pub fn command(&mut self, seat: SeatId, command: Command<R::Orders>) -> Result<(), Rejection> {
        if self.game.has_resigned(seat) {
            return Err(Rejection::Resigned);
        }
        if self.game.outcome().is_some() {
            return Err(Rejection::Over);
        }
        match command {
            Command::Draft(orders) => self.draft(seat, orders),
            Command::Confirm(orders) => self.confirm(seat, orders),
            Command::Withdraw => self.withdraw(seat),
            Command::Resign => self.resign(seat),
        }
    }

    fn draft(&mut self, seat: SeatId, orders: R::Orders) -> Result<(), Rejection> {
        self.check_planning(seat)?;
        self.game.check(seat, &orders)?;
        self.amend(seat, orders);
        Ok(())
    }

    pub(super) fn confirm(
        &mut self,
        seat: SeatId,
        orders: Option<R::Orders>,
    ) -> Result<(), Rejection> {
        self.check_planning(seat)?;
        if let Some(orders) = orders {
            self.draft(seat, orders)?;
        } else if self.plans[seat.index()].draft.is_none() {
            let pass = self.game.rules().pass();
            self.amend(seat, pass.ok_or_else(|| Refusal::new("a move has to be made"))?);
        }
        self.edit(seat).readiness = Readiness::Confirmed;
        Ok(())
    }

    fn withdraw(&mut self, seat: SeatId) -> Result<(), Rejection> {
        if !self.is_confirmed(seat) {
            return Err(Rejection::NotConfirmed);
        }
        let is_under_way = match &self.venue {
            Venue::Guest { announced, .. } => announced.is_some() || self.is_resolving(),
            Venue::Local { .. } | Venue::Host { .. } => {
                self.is_seated() && self.waiting_for().next().is_none()
            }
        };
        if is_under_way {
            return Err(Rejection::UnderWay);
        }
        if self.timer.has_run_out() {
            return Err(Rejection::TimeIsUp);
        }
        let plan = self.edit(seat);
        if let Readiness::BotChose(orders) = &plan.readiness {
            plan.draft = Some(orders.clone());
        }
        plan.readiness = Readiness::Planning;
        Ok(())
    }

    /// Orders that the seat has confirmed stand for this turn.
    fn resign(&mut self, seat: SeatId) -> Result<(), Rejection> {
        if self.is_resolving() {
            return Err(Rejection::UnderWay);
        }
        self.game.resign(seat)?;
        self.history.add_resignation(seat);
        Ok(())
    }

    fn check_planning(&self, seat: SeatId) -> Result<(), Rejection> {
        if self.is_confirmed(seat) {
            return Err(Rejection::Confirmed);
        }
        if !self.is_waiting_for(seat) {
            return Err(Refusal::new("this seat has no move now").into());
        }
        Ok(())
    }

    /// Replaces the draft, confirmed or not, with orders that are known to be legal.
    pub fn amend(&mut self, seat: SeatId, orders: R::Orders) {
        if self.plans[seat.index()].draft.as_ref() != Some(&orders) {
            self.edit(seat).draft = Some(orders);
        }
    }

    pub(super) fn edit(&mut self, seat: SeatId) -> &mut Plan<R> {
        self.edits += 1;
        let plan = &mut self.plans[seat.index()];
        plan.edited = self.edits;
        plan
    }

    /// Hands a seat over, unless it has resigned and a person wants it.
    pub fn set_controller(&mut self, seat: SeatId, controller: Controller) {
        if controller == Controller::Human && self.game.has_resigned(seat) {
            return;
        }
        self.history.set_seat(seat, controller);
    }

    /// The orders that the seat would give if the turn began now.
    pub fn orders(&self, seat: SeatId) -> Option<&R::Orders> {
        let plan = self.plans.get(seat.index())?;
        match &plan.readiness {
            Readiness::BotChose(orders) => Some(orders),
            Readiness::Planning | Readiness::Confirmed => plan.draft.as_ref(),
        }
    }

    /// Whether the seat has drafted anything but a pass.
    pub fn has_draft(&self, seat: SeatId) -> bool {
        let draft = &self.plans[seat.index()].draft;
        draft.is_some() && *draft != self.game.rules().pass()
    }

    pub fn is_confirmed(&self, seat: SeatId) -> bool {
        self.plans.get(seat.index()).is_some_and(|plan| plan.readiness != Readiness::Planning)
    }

    /// The seats that act this turn and have not confirmed.
    pub fn waiting_for(&self) -> impl Iterator<Item = SeatId> {
        self.game.acting().filter(|&seat| !self.is_resolving() && !self.is_confirmed(seat))
    }

    pub fn is_waiting_for(&self, seat: SeatId) -> bool {
        self.waiting_for().any(|waiting| waiting == seat)
    }

    /// The bots that should be thinking now.
    pub fn bots_due(&self) -> impl Iterator<Item = BotTurn> {
        let may_play = !self.is_guest() && self.is_attended();
        let turn = self.game.next_turn();
        self.waiting_for()
            .filter(move |_| may_play)
            .filter_map(move |seat| Some(BotTurn { seat, bot: self.controller(seat).bot()?, turn }))
    }

    fn take_bot_orders(&mut self, seat: SeatId, orders: R::Orders) -> Result<(), Rejection> {
        self.check_planning(seat)?;
        self.game.check(seat, &orders)?;
        self.edit(seat).readiness = Readiness::BotChose(orders);
        Ok(())
    }
}

impl<R: Strategy> Referee<R> {
    /// The work of a bot's decision, for the caller to do on a thread of its choosing.
    pub fn bot_job(&self, asked: BotTurn) -> impl FnOnce() -> R::Orders + use<R> {
        let (game, seed) = (self.game.clone(), self.history.seed());
        move || bots::decide_in_match(asked.bot, &game, asked.seat, seed)
    }

    /// Takes what a bot has decided, unless that is no longer wanted. If it has failed to give legal
    /// orders, its seat times out.
    pub fn take_decision(
        &mut self,
        asked: BotTurn,
        orders: Option<R::Orders>,
    ) -> Result<(), Rejection> {
        if self.bots_due().all(|due| due != asked) {
            return Ok(());
        }
        let taken = orders.map_or(Ok(()), |orders| self.take_bot_orders(asked.seat, orders));
        // It does nothing to a seat that has its orders.
        self.time_out(asked.seat);
        taken
    }

    /// Ends the seat's planning with whatever it has drafted. If the rules demand a move and there
    /// is none, a random one is made.
    pub fn time_out(&mut self, seat: SeatId) {
        if self.is_waiting_for(seat) && self.confirm(seat, None).is_err() {
            let orders =
                bots::decide_in_match(BotKind::Random, &self.game, seat, self.history.seed());
            // Only a ruleset whose random orders are illegal leaves the seat waiting.
            let _ = self.confirm(seat, Some(orders));
        }
    }
}
