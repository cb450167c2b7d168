//! The referee: all of a match in progress that is not the rules.
//!
//! ```text
//! the seats' commands, the time  ->  Referee  ->  lines to store; one feed for each seat
//! ```
//!
//! It has no Bevy, I/O or clock of its own, so every race and timeout is a plain test. The engine's
//! `Game`, the host and the guest each drive one.

mod attendance;
mod feed;
mod following;
mod planning;
mod saving;
#[cfg(test)]
mod tests;
mod timer;

use std::time::Duration;

pub use feed::{Feed, News, Status};
pub use planning::{BotTurn, Command, Rejection};

use self::{
    attendance::Presence,
    planning::{Plan, Readiness},
    timer::Timer,
};
use crate::rules::{Controller, Header, History, Match, Ruleset, SeatId, Seed, Turn};

pub struct Referee<R: Ruleset> {
    game: Match<R>,
    history: History<R>,
    venue: Venue<R>,
    /// By seat.
    plans: Vec<Plan<R>>,
    /// By seat.
    presence: Vec<Presence>,
    timer: Timer,
    resolving: Option<Resolving<R>>,
    events: Vec<R::Event>,
    /// Counts the changes to the plans.
    edits: u64,
}

/// It differs whenever there is something new to store.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Revision {
    entries: usize,
    edits: u64,
}

/// Where the players are.
enum Venue<R: Ruleset> {
    /// At one screen, which they take in turn, or in one program.
    Local { at_screen: Option<SeatId> },
    /// They come and go.
    Host {
        /// A bot takes over for one who has been gone for so long.
        takeover: Option<Duration>,
        /// Otherwise the match goes on with nobody there.
        is_live: bool,
        /// Whether they may change seats before the match.
        may_move: bool,
    },
    /// Another referee decides, and this one follows it for `seat`, or for a spectator.
    Guest { seat: Option<SeatId>, announced: Option<Turn<R>> },
}

/// A turn between its commit and its judgement.
struct Resolving<R: Ruleset> {
    turn: Turn<R>,
    next_stage: usize,
}

impl<R: Ruleset> Referee<R> {
    /// The referee of a local match that `history` has brought to `game`.
    pub fn new(game: Match<R>, history: History<R>) -> Self {
        let header = game.rules().header();
        Self {
            venue: Venue::Local { at_screen: None },
            plans: header.seat_ids().map(|_| Plan::default()).collect(),
            presence: vec![Presence::Present; header.seats.len()],
            timer: Timer::new(header.planning_seconds),
            resolving: None,
            events: Vec::new(),
            edits: 0,
            game,
            history,
        }
    }

    /// The match as it stands, which between two stages is part of the way through a turn.
    pub fn game(&self) -> &Match<R> {
        &self.game
    }

    pub fn header(&self) -> &Header {
        self.game.rules().header()
    }

    pub fn history(&self) -> &History<R> {
        &self.history
    }

    /// What has happened so far in the turn being resolved, or else in the last one.
    pub fn events(&self) -> &[R::Event] {
        &self.events
    }

    /// The same, for a caller that does not want them kept: a turn can have millions.
    pub fn take_events(&mut self) -> Vec<R::Event> {
        std::mem::take(&mut self.events)
    }

    pub fn controller(&self, seat: SeatId) -> Controller {
        self.history.seats()[seat.index()]
    }

    /// A guest learns it only at the end.
    pub fn seed(&self) -> Option<Seed> {
        (!self.is_guest()).then(|| self.history.seed())
    }

    pub fn revision(&self) -> Revision {
        Revision { entries: self.history.entries().len(), edits: self.edits }
    }

    pub fn is_guest(&self) -> bool {
        matches!(self.venue, Venue::Guest { .. })
    }

    pub fn is_resolving(&self) -> bool {
        self.resolving.is_some()
    }

    /// Whether it will move on without any person doing anything.
    pub fn is_busy(&self) -> bool {
        self.is_resolving() || self.can_commit() || self.bots_due().next().is_some()
    }

    pub fn can_commit(&self) -> bool {
        if self.is_resolving() || self.game.outcome().is_some() {
            return false;
        }
        if let Venue::Guest { announced, .. } = &self.venue {
            return announced.is_some();
        }
        // Whoever confirms last and leaves at once still gets the turn played.
        let is_wanted = self.is_attended()
            || self.plans.iter().any(|plan| plan.readiness == Readiness::Confirmed);
        is_wanted && self.is_seated() && self.waiting_for().next().is_none()
    }

    /// Begins the turn, if everyone is ready for it.
    pub fn commit(&mut self) {
        if !self.can_commit() {
            return;
        }
        let announced = match &mut self.venue {
            Venue::Guest { announced, .. } => announced.take(),
            Venue::Local { .. } | Venue::Host { .. } => None,
        };
        let turn = announced.unwrap_or_else(|| self.confirmed_turn());
        self.game.commit(&turn).expect("orders are checked before they get here");
        self.events.clear();
        self.resolving = Some(Resolving { turn, next_stage: 0 });
    }

    fn confirmed_turn(&self) -> Turn<R> {
        let orders = self.game.acting().filter_map(|seat| Some((seat, self.orders(seat)?.clone())));
        Turn { orders: orders.collect(), dice: self.history.seed().dice(self.game.next_turn()) }
    }

    /// Carries out `stage` if it is the next, so that none can run twice or be skipped.
    pub fn resolve(&mut self, stage: usize) {
        if let Some(resolving) = &mut self.resolving
            && resolving.next_stage == stage
        {
            self.game.resolve(stage, resolving.turn.dice, &mut self.events);
            resolving.next_stage += 1;
        }
    }

    /// Ends the turn if all its stages have run, and says whether it did.
    pub fn judge(&mut self) -> bool {
        let is_resolved = |resolving: &mut Resolving<R>| resolving.next_stage == R::STAGES.len();
        let Some(Resolving { turn, .. }) = self.resolving.take_if(is_resolved) else {
            return false;
        };
        self.game.judge(&mut self.events);
        self.history.add_turn(self.game.turns_played(), turn, self.game.hash());
        self.plans.fill_with(Plan::default);
        self.timer.reset();
        if let Venue::Local { at_screen } = &mut self.venue {
            *at_screen = None;
        }
        true
    }

    /// Plays the whole turn if everyone is ready for it, and says whether it did.
    pub fn play_turn(&mut self) -> bool {
        self.commit();
        for stage in 0..R::STAGES.len() {
            self.resolve(stage);
        }
        self.judge()
    }
}
