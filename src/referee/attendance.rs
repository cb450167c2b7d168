//! Who is there: the guests of a host, or whoever has the screen.

use std::time::Duration;

use super::{Referee, Venue, planning::Readiness, timer::Timer};
use crate::rules::{Controller, Ruleset, STAND_IN, SeatId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Presence {
    /// No guest has ever taken the seat.
    Unclaimed,
    Present,
    /// With how long the others have been kept waiting.
    Away(Duration),
}

impl<R: Ruleset> Referee<R> {
    /// Makes it a host's, with no guest connected yet. `timer` is in place of the scenario's.
    pub fn hosting(
        mut self,
        timer: Option<u32>,
        takeover: Option<Duration>,
        is_claimed: impl Fn(SeatId) -> bool,
    ) -> Self {
        let presence = |seat| {
            if is_claimed(seat) { Presence::Away(Duration::ZERO) } else { Presence::Unclaimed }
        };
        self.presence = self.header().seat_ids().map(presence).collect();
        self.timer = Timer::new(timer.or(self.header().planning_seconds));
        self.venue = Venue::Host { takeover, is_live: true, may_move: false };
        self
    }

    /// Makes a host's that of a room on a server, whose guests choose their seats. Unless it
    /// `is_live`, its timer runs and its bots move while nobody is connected.
    pub fn in_room(mut self, is_live: bool) -> Self {
        self.venue = Venue::Host { takeover: None, is_live, may_move: true };
        self
    }

    /// Whether the players have found their seats. Until then no turn is played, and team-mates do
    /// not see each other's drafts, since one who had could still change sides.
    pub fn is_seated(&self) -> bool {
        !matches!(self.venue, Venue::Host { may_move: true, .. })
            || self.game.turns_played() > 0
            || self.has_quorum()
    }

    /// Gives the seat to a bot or to the next guest, and forgets what had been planned for it.
    pub fn vacate(&mut self, seat: SeatId, controller: Controller) {
        self.presence[seat.index()] = Presence::Unclaimed;
        self.set_controller(seat, controller);
        if self.game.turns_played() == 0 {
            self.timer.reset();
        }
        let plan = self.edit(seat);
        (plan.draft, plan.readiness) = (None, Readiness::Planning);
    }

    /// A guest takes the seat, or takes it back from a bot, whose orders then no longer count.
    pub fn arrive(&mut self, seat: SeatId) {
        self.presence[seat.index()] = Presence::Present;
        if self.game.has_resigned(seat) || self.game.outcome().is_some() {
            return;
        }
        self.set_controller(seat, Controller::Human);
        if matches!(self.plans[seat.index()].readiness, Readiness::BotChose(_)) {
            self.edit(seat).readiness = Readiness::Planning;
        }
    }

    pub fn leave(&mut self, seat: SeatId) {
        if self.is_present(seat) {
            self.presence[seat.index()] = Presence::Away(Duration::ZERO);
        }
    }

    pub fn is_present(&self, seat: SeatId) -> bool {
        self.presence[seat.index()] == Presence::Present
    }

    /// Whether the seat is a person's, and they are not there.
    pub fn is_absent(&self, seat: SeatId) -> bool {
        self.controller(seat) == Controller::Human && !self.is_present(seat)
    }

    /// Hands every seat whose person is not there to a bot.
    pub fn fill_with_bots(&mut self) {
        for seat in self.header().seat_ids() {
            if self.is_absent(seat) {
                self.set_controller(seat, STAND_IN);
            }
        }
    }

    /// The seats that are still in the match and are a person's, even if a bot stands in for now.
    pub fn people(&self) -> impl Iterator<Item = SeatId> {
        self.header().seat_ids().filter(|&seat| match self.presence[seat.index()] {
            _ if self.is_out(seat) || self.game.has_resigned(seat) => false,
            Presence::Unclaimed => self.is_absent(seat),
            Presence::Present | Presence::Away(_) => true,
        })
    }

    /// Whether the match may go on: one of its people is there, or it has none or needs none.
    pub(super) fn is_attended(&self) -> bool {
        matches!(self.venue, Venue::Host { is_live: false, .. })
            || self.people().next().is_none()
            || self.people().any(|seat| self.is_present(seat))
    }

    /// Whether everyone has come who has to before the timer starts.
    pub(super) fn has_quorum(&self) -> bool {
        let is_needed = |seat| match self.game.turns_played() {
            0 => !self.is_out(seat),
            _ => self.is_waiting_for(seat),
        };
        !self.header().seat_ids().any(|seat| {
            self.presence[seat.index()] == Presence::Unclaimed
                && self.is_absent(seat)
                && is_needed(seat)
        })
    }

    pub fn is_out(&self, seat: SeatId) -> bool {
        self.game.rules().is_out(self.game.state(), seat)
    }

    /// Counts `elapsed` against those who are away, and hands over the seats of the overdue.
    pub(super) fn wait_for_absentees(&mut self, elapsed: Duration) {
        let Venue::Host { takeover: Some(patience), .. } = self.venue else { return };
        for seat in self.header().seat_ids() {
            let Presence::Away(waited) = &mut self.presence[seat.index()] else { continue };
            *waited += elapsed;
            if *waited >= patience && self.is_absent(seat) {
                self.set_controller(seat, STAND_IN);
            }
        }
    }

    /// How long it is until the first of them is overdue.
    pub(super) fn next_takeover(&self) -> Option<Duration> {
        let Venue::Host { takeover: Some(patience), .. } = self.venue else { return None };
        let left = |seat: SeatId| match self.presence[seat.index()] {
            Presence::Away(waited) if self.is_absent(seat) => Some(patience.saturating_sub(waited)),
            _ => None,
        };
        self.header().seat_ids().filter_map(left).min()
    }

    /// Whether a person at this machine gives the seat's orders.
    pub fn is_played_here(&self, seat: SeatId) -> bool {
        match self.venue {
            Venue::Local { .. } => self.controller(seat) == Controller::Human,
            Venue::Host { .. } => false,
            Venue::Guest { seat: own, .. } => own == Some(seat) && !self.game.has_resigned(seat),
        }
    }

    pub fn seats_here(&self) -> impl Iterator<Item = SeatId> {
        self.header().seat_ids().filter(|&seat| self.is_played_here(seat))
    }

    /// The person at this machine who plans next.
    pub fn due(&self) -> Option<SeatId> {
        self.waiting_for().find(|&seat| self.is_played_here(seat))
    }

    /// Whether several people plan this turn here, and so have secrets from each other.
    pub fn is_screen_shared(&self) -> bool {
        self.game.acting().filter(|&seat| self.is_played_here(seat)).count() > 1
    }

    /// The person who is due, once they have taken the screen.
    pub fn at_screen(&self) -> Option<SeatId> {
        match self.venue {
            Venue::Local { at_screen } => self.due().filter(|&due| at_screen == Some(due)),
            Venue::Host { .. } | Venue::Guest { .. } => self.due(),
        }
    }

    /// The person who is due takes the screen. Their time starts only now.
    pub fn take_screen(&mut self) {
        let due = self.due();
        if let Venue::Local { at_screen } = &mut self.venue
            && *at_screen != due
        {
            *at_screen = due;
            self.timer.reset();
        }
    }
}
