//! The resource that owns a match.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;

use super::{BotTasks, saving::Autosave};
use crate::{
    bots::Strategy,
    files::record::Plans,
    referee::{Command, Referee},
    rules::{Controller, History, Match, Refusal, Ruleset, SeatId, Seed, Turn},
};

/// The match that the plugins run. Insert one to start it, and remove it to stop. An app runs one
/// match at a time.
#[derive(Resource)]
pub struct Game<R: Ruleset> {
    pub(crate) referee: Referee<R>,
    pub(crate) bots: BotTasks<R>,
    pub(super) autosave: Option<Autosave<R>>,
    /// The units' queues as a save holds them.
    pub(crate) plans: Plans,
    /// The seats whose orders this turn do not simply follow their units' queues.
    overrides: BTreeMap<SeatId, Override>,
    /// Whether entities have yet to be made for it.
    pub(super) is_new: bool,
    /// Whether its units have queues.
    pub(super) has_queues: bool,
    /// How many of the turn's events, and of the resignations, have been written as messages.
    pub(super) events_written: usize,
    pub(super) resignations_written: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Override {
    /// The orders were given outright, and the queues must leave them alone.
    Drafted,
    /// The seat confirmed before its queues were last read, so their edits so far still count.
    JustConfirmed,
}

impl<R: Ruleset> Game<R> {
    /// A match about to begin, with `controller` saying who plays each seat.
    pub fn new(
        rules: impl Into<Arc<R>>,
        seed: Seed,
        controller: impl FnMut(SeatId) -> Controller,
    ) -> Self {
        let game = Match::new(rules);
        let seats = game.rules().header().seat_ids().map(controller).collect();
        Self::of(Referee::new(game, History::new(seed, seats)), Plans::new())
    }

    pub(crate) fn of(referee: Referee<R>, plans: Plans) -> Self {
        Self {
            bots: BotTasks::default(),
            autosave: None,
            plans,
            overrides: BTreeMap::new(),
            is_new: true,
            has_queues: false,
            events_written: referee.events().len(),
            resignations_written: referee.game().resigned().count(),
            referee,
        }
    }

    /// The match as it stands, which between two stages is part of the way through a turn.
    pub fn current(&self) -> &Match<R> {
        self.referee.game()
    }

    /// What has happened so far in the turn being resolved, or else in the last one.
    pub fn events(&self) -> &[R::Event] {
        self.referee.events()
    }

    /// Every turn played.
    pub fn history(&self) -> &[Turn<R>] {
        self.referee.history().turns()
    }

    /// Who plays each seat.
    pub fn controllers(&self) -> &[Controller] {
        self.referee.history().seats()
    }

    /// Hands a seat over. A draft that it has made stays until replaced. A seat that has resigned
    /// goes only to bots.
    pub fn set_controller(&mut self, seat: SeatId, controller: Controller) {
        self.referee.set_controller(seat, controller);
    }

    /// Sets the orders that `seat` will give, in place of any from its units' queues.
    pub fn draft(&mut self, seat: SeatId, orders: R::Orders) -> Result<(), Refusal> {
        self.referee.command(seat, Command::Draft(orders))?;
        self.overrides.insert(seat, Override::Drafted);
        Ok(())
    }

    /// Ends the seat's planning. The turn resolves once every seat that acts has confirmed.
    pub fn confirm(&mut self, seat: SeatId) -> Result<(), Refusal> {
        self.referee.command(seat, Command::Confirm(None))?;
        self.overrides.entry(seat).or_insert(Override::JustConfirmed);
        Ok(())
    }

    /// Drafts and confirms.
    pub fn submit(&mut self, seat: SeatId, orders: R::Orders) -> Result<(), Refusal> {
        self.draft(seat, orders)?;
        self.confirm(seat)
    }

    /// Takes back a confirmation, unless the last one has arrived.
    pub fn withdraw(&mut self, seat: SeatId) -> Result<(), Refusal> {
        Ok(self.referee.command(seat, Command::Withdraw)?)
    }

    /// Gives up, at any time but while a turn resolves. As long as other teams fight on, a bot
    /// plays the seat; once only one is left, the match ends with the reason `resigned`.
    pub fn resign(&mut self, seat: SeatId) -> Result<(), Refusal> {
        Ok(self.referee.command(seat, Command::Resign)?)
    }

    /// The seats that act this turn and have not confirmed.
    pub fn waiting_for(&self) -> impl Iterator<Item = SeatId> {
        self.referee.waiting_for()
    }

    /// Whether `seat` has confirmed its orders for this turn.
    pub fn is_confirmed(&self, seat: SeatId) -> bool {
        self.referee.is_confirmed(seat)
    }

    /// The orders that `seat` has so far for this turn. Show them only to its own team.
    pub fn drafted(&self, seat: SeatId) -> Option<&R::Orders> {
        self.referee.orders(seat)
    }

    /// Whether the seat's orders are what its units' queues yield.
    pub(super) fn follows_queues(&self, seat: SeatId) -> bool {
        self.referee.is_played_here(seat)
            && match self.overrides.get(&seat) {
                Some(Override::Drafted) => false,
                Some(Override::JustConfirmed) => true,
                None => self.referee.is_waiting_for(seat),
            }
    }

    /// The queues have been read: no later edit changes the orders confirmed so far.
    pub(super) fn seal_confirmations(&mut self) {
        self.overrides.retain(|_, it| *it != Override::JustConfirmed);
    }

    /// Not while a confirmation still has to take in its queues.
    pub(super) fn can_commit(&self) -> bool {
        let is_unsealed = self.overrides.values().any(|it| *it == Override::JustConfirmed);
        self.referee.can_commit() && !(self.has_queues && is_unsealed)
    }

    pub(super) fn commit(&mut self) {
        self.referee.commit();
        self.overrides.clear();
        self.events_written = 0;
    }
}

impl<R: Strategy> Game<R> {
    /// Ends the seat's planning with whatever it has drafted. If the rules demand a move and there
    /// is none, a random one is made.
    pub fn time_out(&mut self, seat: SeatId) {
        if self.confirm(seat).is_err() {
            self.referee.time_out(seat);
        }
    }
}
