//! What one seat or spectator is told. Nothing reaches a guest but through its feed.

use std::time::Duration;

use super::Referee;
use crate::rules::{Controller, Entry, Ruleset, SeatId};

#[derive(Clone, Debug, PartialEq)]
pub enum News<Orders> {
    /// The turn of the history with that number has been played.
    Turn(u32),
    Resigned(SeatId),
    /// A team-mate's orders, or the seat's own from before it came.
    Draft(SeatId, Orders),
    /// The referee takes orders for the next turn.
    Plan {
        confirmed: bool,
    },
    Status(Status),
    /// Nothing follows.
    Over,
}

/// What everyone may know of the turn being planned.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Status {
    pub turn: u32,
    pub ready: Vec<SeatId>,
    pub absent: Vec<SeatId>,
    pub bots: Vec<SeatId>,
    /// `None` unless the timer is running.
    pub time_left: Option<Duration>,
    pub is_paused: bool,
}

impl<R: Ruleset> Referee<R> {
    fn status(&self) -> Status {
        let seats = || self.header().seat_ids();
        Status {
            turn: self.game.next_turn(),
            ready: seats().filter(|&seat| self.is_confirmed(seat)).collect(),
            absent: seats().filter(|&seat| self.is_absent(seat)).collect(),
            bots: seats().filter(|&seat| self.controller(seat) != Controller::Human).collect(),
            time_left: if self.is_paused() { None } else { self.time_left() },
            is_paused: self.is_paused(),
        }
    }
}

/// How much a seat has been told. One that comes late catches up by the same route.
#[derive(Clone, Debug, Default)]
pub struct Feed {
    seat: Option<SeatId>,
    /// The turns that it knew when it came.
    turns_known: u32,
    entries_told: usize,
    edits_told: u64,
    /// The turn of the last `Plan`.
    turn_told: Option<u32>,
    status_told: Status,
    has_ended: bool,
}

impl Feed {
    /// For `seat`, or else for a spectator.
    pub fn new(seat: Option<SeatId>, turns_known: u32) -> Self {
        Self { seat, turns_known, ..Self::default() }
    }

    pub fn seat(&self) -> Option<SeatId> {
        self.seat
    }

    /// From now on it is a spectator's.
    pub fn stand(&mut self) {
        self.seat = None;
    }

    /// All that is new since the last call.
    pub fn news<R: Ruleset>(&mut self, referee: &Referee<R>) -> Vec<News<R::Orders>> {
        if self.has_ended || referee.is_resolving() {
            return Vec::new();
        }
        let mut news = Vec::new();
        for entry in &referee.history.entries()[self.entries_told..] {
            match *entry {
                Entry::Turn { number, .. } if number > self.turns_known => {
                    news.push(News::Turn(number));
                }
                Entry::Resigned(seat) => news.push(News::Resigned(seat)),
                Entry::Turn { .. } | Entry::Seats(_) | Entry::Rewound(_) => {}
            }
        }
        self.entries_told = referee.history.entries().len();
        if referee.game.outcome().is_some() {
            self.has_ended = true;
            news.push(News::Over);
            return news;
        }
        if let Some(seat) = self.seat
            && !referee.game.has_resigned(seat)
        {
            self.tell_plans(seat, referee, &mut news);
        }
        self.tell_status(referee.status(), &mut news);
        news
    }

    fn tell_plans<R: Ruleset>(
        &mut self,
        seat: SeatId,
        referee: &Referee<R>,
        news: &mut Vec<News<R::Orders>>,
    ) {
        let (header, turn) = (referee.header(), referee.game.next_turn());
        let shares_drafts = referee.is_seated();
        let is_seen = |it| it == seat || shares_drafts && header.team(it) == header.team(seat);
        for mate in header.seat_ids().filter(|&it| is_seen(it)) {
            let is_echo = mate == seat && self.turn_told.is_some();
            if is_echo || referee.plans[mate.index()].edited <= self.edits_told {
                continue;
            }
            // With none, a bot's orders have been taken back, and a pass says so.
            let orders = referee.orders(mate).cloned().or_else(|| referee.game.rules().pass());
            if let Some(orders) = orders {
                news.push(News::Draft(mate, orders));
            }
        }
        if shares_drafts {
            self.edits_told = referee.edits;
        }
        if self.turn_told != Some(turn) {
            self.turn_told = Some(turn);
            news.push(News::Plan { confirmed: referee.is_confirmed(seat) });
        }
    }

    fn tell_status<Orders>(&mut self, status: Status, news: &mut Vec<News<Orders>>) {
        // Whether the timer runs is news, and how far it has run is not.
        let gist =
            Status { time_left: status.time_left.and(Some(Duration::ZERO)), ..status.clone() };
        if gist != self.status_told {
            self.status_told = gist;
            news.push(News::Status(status));
        }
    }
}
