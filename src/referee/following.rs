//! A guest's referee. It mirrors the host's from the news, and checks them by its own rules.

use std::{sync::Arc, time::Duration};

use super::{
    Command, Referee, Status, Venue, attendance::Presence, planning::Readiness, timer::Timer,
};
use crate::rules::{
    Controller, Entry, History, Match, Refusal, Ruleset, STAND_IN, SeatId, Seed, Turn,
};

impl<R: Ruleset> Referee<R> {
    /// Follows a host from the first turn, for `seat` or else for a spectator.
    pub fn following(rules: Arc<R>, seat: Option<SeatId>) -> Self {
        // It is never rolled: each turn comes with its dice, and the real seed with the record.
        let unknown = Seed(0);
        let seats = vec![Controller::Human; rules.header().seats.len()];
        Self {
            venue: Venue::Guest { seat, announced: None },
            timer: Timer::new(None),
            ..Self::new(Match::new(rules), History::new(unknown, seats))
        }
    }

    /// Takes the host's next turn, to be committed and resolved like any other.
    pub fn hear_turn(&mut self, turn: Turn<R>) -> Result<(), Refusal> {
        self.game.check_turn(&turn)?;
        if let Venue::Guest { announced, .. } = &mut self.venue {
            *announced = Some(turn);
        }
        Ok(())
    }

    pub fn hear_resignation(&mut self, seat: SeatId) -> Result<(), Refusal> {
        Ok(self.command(seat, Command::Resign)?)
    }

    pub fn hear_draft(&mut self, seat: SeatId, orders: R::Orders) -> Result<(), Refusal> {
        self.game.check(seat, &orders)?;
        self.amend(seat, orders);
        Ok(())
    }

    /// The host has the seat's confirmation from before this guest came.
    pub fn hear_confirmation(&mut self, seat: SeatId) {
        self.edit(seat).readiness = Readiness::Confirmed;
    }

    pub fn hear_status(&mut self, status: &Status) {
        for seat in self.header().seat_ids() {
            // The guest knows best about its own seat: its last word may still be on the way.
            if self.is_played_here(seat) {
                continue;
            }
            let is_ready = status.ready.contains(&seat);
            self.plans[seat.index()].readiness =
                if is_ready { Readiness::Confirmed } else { Readiness::Planning };
            let is_absent = status.absent.contains(&seat);
            self.presence[seat.index()] =
                if is_absent { Presence::Away(Duration::ZERO) } else { Presence::Present };
            let is_bot = status.bots.contains(&seat);
            self.set_controller(seat, if is_bot { STAND_IN } else { Controller::Human });
        }
        self.timer.left = status.time_left;
        self.timer.is_paused = status.is_paused;
    }

    /// The host is out of reach, so its timer may not be running.
    pub fn lose_touch(&mut self) {
        self.timer.left = None;
    }

    /// Takes the host's whole history, seed included, if it is of the match that was played here.
    pub fn hear_record(&mut self, history: History<R>) -> Result<(), Refusal> {
        let is_same_turn = |(ours, theirs): (&Turn<R>, &Turn<R>)| {
            ours.dice == theirs.dice && ours.orders == theirs.orders
        };
        let is_same = self.game.outcome().is_some()
            && moves(&self.history).eq(moves(&history))
            && self.history.turns().iter().zip(history.turns()).all(is_same_turn);
        if !is_same {
            return Err(Refusal::new("the record is not of the match that was played"));
        }
        self.history = history;
        self.venue = Venue::Local { at_screen: None };
        Ok(())
    }
}

/// The entries that every guest has seen happen.
fn moves<R: Ruleset>(history: &History<R>) -> impl Iterator<Item = &Entry> {
    history.entries().iter().filter(|it| matches!(it, Entry::Turn { .. } | Entry::Resigned(_)))
}
