//! The resource that owns a match.

use std::{collections::VecDeque, sync::Arc};

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, TaskPool, futures::check_ready},
};

use crate::{
    bots::{self, BotRng, Strategy},
    rules::{BotKind, Controller, Match, Refusal, Ruleset, SeatId, Seed, Turn},
};

/// The match that the plugins run. Insert one to start it, and remove it to stop. An app runs one
/// match at a time.
#[derive(Resource)]
pub struct Game<R: Ruleset> {
    current: Match<R>,
    authority: Authority<R>,
    controllers: Vec<Controller>,
    /// By seat.
    desks: Vec<Desk<R>>,
    /// The turn between its commit and its judgement.
    resolving: Option<Turn<R>>,
    history: Vec<Turn<R>>,
    events: Vec<R::Event>,
    /// Whether entities have yet to be made for it.
    pub(super) is_new: bool,
    /// Queued orders from a save, waiting for those entities.
    pub(super) saved_plans: Option<serde_json::Value>,
}

/// Where turns are decided.
enum Authority<R: Ruleset> {
    /// Here, from the seats' orders and this seed.
    Local(Seed),
    /// By a host, whose turns wait here to be played.
    Remote(VecDeque<Turn<R>>),
}

/// One seat's planning for the coming turn.
struct Desk<R: Ruleset> {
    draft: Option<R::Orders>,
    /// Whether the draft was given outright, so that the units' queues must leave it alone.
    is_explicit: bool,
    is_confirmed: bool,
    thinking: Option<Task<R::Orders>>,
}

impl<R: Ruleset> Default for Desk<R> {
    fn default() -> Self {
        Self { draft: None, is_explicit: false, is_confirmed: false, thinking: None }
    }
}

impl<R: Ruleset> Game<R> {
    /// A match about to begin, with `controller` saying who plays each seat.
    pub fn new(
        rules: impl Into<Arc<R>>,
        seed: Seed,
        controller: impl FnMut(SeatId) -> Controller,
    ) -> Self {
        let current = Match::new(rules);
        let controllers = current.rules().header().seat_ids().map(controller).collect();
        Self::carry_on(current, Vec::new(), Some(seed), controllers)
    }

    /// A match that `history` has brought to `current`. Without a seed, it waits to be [fed].
    ///
    /// [fed]: Self::feed
    pub(crate) fn carry_on(
        current: Match<R>,
        history: Vec<Turn<R>>,
        seed: Option<Seed>,
        controllers: Vec<Controller>,
    ) -> Self {
        Self {
            current,
            authority: seed.map_or(Authority::Remote(VecDeque::new()), Authority::Local),
            desks: controllers.iter().map(|_| Desk::default()).collect(),
            controllers,
            resolving: None,
            history,
            events: Vec::new(),
            is_new: true,
            saved_plans: None,
        }
    }

    /// The match as it stands, which between two stages is part of the way through a turn.
    pub fn current(&self) -> &Match<R> {
        &self.current
    }

    /// What has happened so far in the turn being resolved, or else in the last one.
    pub fn events(&self) -> &[R::Event] {
        &self.events
    }

    /// Every turn played.
    pub fn history(&self) -> &[Turn<R>] {
        &self.history
    }

    /// Who plays each seat.
    pub fn controllers(&self) -> &[Controller] {
        &self.controllers
    }

    /// Hands a seat over. A draft that it has made stays until replaced.
    pub fn set_controller(&mut self, seat: SeatId, controller: Controller) {
        self.controllers[seat.index()] = controller;
        self.desks[seat.index()].thinking = None;
    }

    /// Sets the orders that `seat` will give, in place of any from its units' queues.
    pub fn draft(&mut self, seat: SeatId, orders: R::Orders) -> Result<(), Refusal> {
        self.check_planning(seat)?;
        self.current.check(seat, &orders)?;
        let desk = &mut self.desks[seat.index()];
        (desk.draft, desk.is_explicit) = (Some(orders), true);
        Ok(())
    }

    /// Ends the seat's planning. The turn resolves once every seat that acts has confirmed.
    pub fn confirm(&mut self, seat: SeatId) -> Result<(), Refusal> {
        self.check_planning(seat)?;
        let desk = &mut self.desks[seat.index()];
        desk.draft = desk.draft.take().or_else(|| self.current.rules().pass());
        desk.is_confirmed = desk.draft.is_some();
        desk.is_confirmed.then_some(()).ok_or_else(|| Refusal::new("a move has to be made"))
    }

    /// Drafts and confirms.
    pub fn submit(&mut self, seat: SeatId, orders: R::Orders) -> Result<(), Refusal> {
        self.draft(seat, orders).and_then(|()| self.confirm(seat))
    }

    /// Takes back a confirmation, unless the last one has arrived.
    pub fn withdraw(&mut self, seat: SeatId) -> Result<(), Refusal> {
        if !self.is_confirmed(seat) {
            return Err(Refusal::new("there is no confirmation to withdraw"));
        } else if matches!(self.authority, Authority::Local(_))
            && self.waiting_for().next().is_none()
        {
            return Err(Refusal::new("everyone has confirmed, and the turn is under way"));
        }
        self.desks[seat.index()].is_confirmed = false;
        Ok(())
    }

    /// The seats that act this turn and have not confirmed.
    pub fn waiting_for(&self) -> impl Iterator<Item = SeatId> {
        self.current.acting().filter(|&seat| self.resolving.is_none() && !self.is_confirmed(seat))
    }

    pub(crate) fn is_confirmed(&self, seat: SeatId) -> bool {
        self.desks.get(seat.index()).is_some_and(|desk| desk.is_confirmed)
    }

    pub(crate) fn drafted(&self, seat: SeatId) -> Option<&R::Orders> {
        self.desks[seat.index()].draft.as_ref()
    }

    pub(crate) fn seed(&self) -> Option<Seed> {
        match self.authority {
            Authority::Local(seed) => Some(seed),
            Authority::Remote(_) => None,
        }
    }

    pub(crate) fn is_resolving(&self) -> bool {
        self.resolving.is_some()
    }

    /// Queues a turn that the host has resolved.
    pub(crate) fn feed(&mut self, turn: Turn<R>) {
        if let Authority::Remote(turns) = &mut self.authority {
            turns.push_back(turn);
        }
    }

    /// Whether it will move on without anyone doing anything.
    pub(crate) fn is_busy(&self) -> bool {
        let is_bot = |seat: SeatId| self.controllers[seat.index()] != Controller::Human;
        self.resolving.is_some()
            || match &self.authority {
                Authority::Remote(turns) => !turns.is_empty(),
                Authority::Local(_) if self.current.outcome().is_some() => false,
                Authority::Local(_) => {
                    self.waiting_for().any(is_bot) || self.waiting_for().next().is_none()
                }
            }
    }

    fn check_planning(&self, seat: SeatId) -> Result<(), Refusal> {
        if self.is_confirmed(seat) {
            Err(Refusal::new("these orders are confirmed already"))
        } else if self.waiting_for().all(|waiting| waiting != seat) {
            Err(Refusal::new("this seat has no move now"))
        } else {
            Ok(())
        }
    }

    /// Sets a person's draft to what their units' queues yield.
    pub(super) fn draft_from_queues(&mut self, seat: SeatId, orders: R::Orders) {
        let desk = &mut self.desks[seat.index()];
        if !desk.is_explicit && self.controllers[seat.index()] == Controller::Human {
            desk.draft = Some(orders);
        }
    }

    pub(super) fn commit(&mut self) {
        if self.resolving.is_some() || self.current.outcome().is_some() {
            return;
        }
        let is_ready = self.waiting_for().next().is_none();
        let turn = match &mut self.authority {
            Authority::Remote(turns) => turns.pop_front(),
            Authority::Local(seed) => is_ready.then(|| {
                let orders = self
                    .current
                    .acting()
                    .filter_map(|seat| Some((seat, self.desks[seat.index()].draft.take()?)));
                Turn { orders: orders.collect(), dice: seed.dice(self.current.next_turn()) }
            }),
        };
        let Some(turn) = turn else { return };
        self.current.commit(&turn).expect("orders are checked before they get here");
        self.events.clear();
        self.resolving = Some(turn);
    }

    pub(super) fn resolve(&mut self, stage: usize) {
        if let Some(turn) = &self.resolving {
            self.current.resolve(stage, turn.dice, &mut self.events);
        }
    }

    /// Ends the turn being resolved, and says whether there was one.
    pub(super) fn judge(&mut self) -> bool {
        let Some(turn) = self.resolving.take() else { return false };
        self.current.judge(&mut self.events);
        self.history.push(turn);
        self.desks.fill_with(Desk::default);
        true
    }
}

impl<R: Strategy> Game<R> {
    /// Ends the seat's planning with whatever it has drafted. If the rules demand a move and there
    /// is none, a random one is made.
    pub fn time_out(&mut self, seat: SeatId) {
        if self.confirm(seat).is_err()
            && self.check_planning(seat).is_ok()
            && let Some(seed) = self.seed()
        {
            let rng = BotRng::new(seed, seat, self.current.next_turn());
            let _ = self.submit(seat, bots::decide(BotKind::Random, self.current.view(seat), rng));
        }
    }

    /// Sets each waiting bot thinking, off the main thread, and collects what they have decided.
    pub(super) fn run_bots(&mut self) {
        let Some(seed) = self.seed() else { return };
        for seat in self.waiting_for().collect::<Vec<_>>() {
            let Some(bot) = self.controllers[seat.index()].bot() else { continue };
            let thinking = self.desks[seat.index()].thinking.get_or_insert_with(|| {
                let (game, rng) =
                    (self.current.clone(), BotRng::new(seed, seat, self.current.next_turn()));
                let pool = AsyncComputeTaskPool::get_or_init(TaskPool::default);
                pool.spawn(async move { bots::decide(bot, game.view(seat), rng) })
            });
            let Some(orders) = check_ready(thinking) else { continue };
            self.desks[seat.index()].thinking = None;
            if let Err(refusal) = self.submit(seat, orders) {
                warn!("the {} bot gave illegal orders: {refusal}", Controller::Bot(bot));
                self.time_out(seat);
            }
        }
    }
}
