//! The planning time.

use std::time::Duration;

use super::{Referee, Venue};
use crate::{
    bots::Strategy,
    rules::{Controller, Ruleset, SeatId},
};

pub(super) struct Timer {
    limit: Option<Duration>,
    pub left: Option<Duration>,
    pub is_paused: bool,
    last_tick: Option<Duration>,
}

impl Timer {
    /// With no `seconds`, or 0, it never runs.
    pub fn new(seconds: Option<u32>) -> Self {
        let limit = seconds.filter(|&it| it > 0).map(|it| Duration::from_secs(it.into()));
        Self { limit, left: limit, is_paused: false, last_tick: None }
    }

    pub fn reset(&mut self) {
        self.left = self.limit;
    }

    /// A guest's never has: only the host's counts.
    pub fn has_run_out(&self) -> bool {
        self.limit.is_some() && self.left == Some(Duration::ZERO)
    }
}

impl<R: Ruleset> Referee<R> {
    /// The time left to plan, once it has started.
    pub fn time_left(&self) -> Option<Duration> {
        if self.is_resolving() || self.game.outcome().is_some() {
            return None;
        }
        let has_started = match self.venue {
            Venue::Local { .. } => self.at_screen().is_some(),
            Venue::Host { .. } => self.is_attended() && self.has_quorum(),
            Venue::Guest { .. } => true,
        };
        if has_started { self.timer.left } else { None }
    }

    /// For a turn whose time began to run before this referee was made.
    pub fn set_time_left(&mut self, left: Duration) {
        self.timer.left = self.timer.limit.map(|limit| left.min(limit));
    }

    /// How long after the last [`tick`](Self::tick) the time alone will change something.
    pub fn next_alarm(&self) -> Option<Duration> {
        if self.is_time_stopped() {
            return None;
        }
        let time_out = self.time_left().filter(|_| self.people_due().next().is_some());
        time_out.into_iter().chain(self.next_takeover()).min()
    }

    fn is_time_stopped(&self) -> bool {
        self.is_paused() || self.game.outcome().is_some() || !self.is_attended()
    }

    fn people_due(&self) -> impl Iterator<Item = SeatId> {
        self.waiting_for().filter(|&seat| self.controller(seat) == Controller::Human)
    }

    pub fn is_paused(&self) -> bool {
        self.timer.is_paused
    }

    /// Stops the timer, and the wait before a bot takes over, or lets them go on.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.timer.is_paused = is_paused;
    }
}

impl<R: Strategy> Referee<R> {
    /// Lets the time pass until `now`, on any steady clock, and returns the seats that ran out of
    /// it. The time is counted as things stood, so call this before acting on what has come since.
    pub fn tick(&mut self, now: Duration) -> Vec<SeatId> {
        let elapsed = now.saturating_sub(self.timer.last_tick.replace(now).unwrap_or(now));
        if self.is_time_stopped() {
            return Vec::new();
        }
        if let Some(left) = self.time_left() {
            self.timer.left = Some(left.saturating_sub(elapsed));
        }
        self.wait_for_absentees(elapsed);
        if !self.timer.has_run_out() {
            return Vec::new();
        }
        let late: Vec<SeatId> = match self.venue {
            Venue::Local { .. } => self.at_screen().into_iter().collect(),
            Venue::Host { .. } | Venue::Guest { .. } => self.people_due().collect(),
        };
        for &seat in &late {
            self.time_out(seat);
        }
        late
    }
}
