//! What is known of the room outside it: its charter, and a glance.

use std::time::{Duration, SystemTime};

use super::Tenant;
use crate::{
    bots::Strategy,
    files::{Error, Format},
    net::{
        protocol::{Glance, Listing, whole_seconds},
        server::{
            charter::{Charter, Deadline, Standing},
            log::LogEntry,
        },
    },
};

/// While players are there, their visit is noted on disk this often.
const VISIT_NOTED_EVERY: Duration = Duration::from_secs(600);
/// Each step works the deadline out a little differently, and that is not worth a write.
const DEADLINE_SLACK: Duration = Duration::from_secs(1);

impl<R: Format + Strategy> Tenant<R> {
    pub(super) fn save_charter(&mut self, is_last: bool) -> Result<(), Error> {
        let game = self.room.referee.game();
        if self.room.is_over() && !self.charter.listing.over {
            self.shared
                .log
                .write(LogEntry::Finished { room: &self.label, turns: game.turns_played() });
            self.charter.visited = SystemTime::now();
        }
        self.charter = Charter {
            listing: self.listing(),
            has_begun: game.turns_played() > 0,
            deadline: self.deadline(),
            bot_seconds: whole_seconds(self.bot_time()).into(),
            standing: is_last.then(|| self.standing()),
            ..self.charter.clone()
        };
        // The time of the visit alone changes with every step, and can wait.
        let unnoted = self.charter.visited.duration_since(self.saved.visited).unwrap_or_default();
        let mut compared = self.charter.clone();
        if !is_last && unnoted < VISIT_NOTED_EVERY {
            compared.visited = self.saved.visited;
        }
        if compared != self.saved {
            self.charter.save(&self.shared.folder)?;
            self.shared.registry.update(&self.charter);
            self.saved.clone_from(&self.charter);
        }
        Ok(())
    }

    fn listing(&self) -> Listing {
        let room = self.charter.listing.room.clone();
        Listing { room, seats: self.room.seating().seats, over: self.room.is_over() }
    }

    fn deadline(&self) -> Option<Deadline> {
        let referee = &self.room.referee;
        if self.charter.listing.room.live || referee.is_paused() || self.check_limits().is_err() {
            return None;
        }
        let (turn, left) = (referee.game().next_turn(), referee.time_left()?);
        let now = SystemTime::now();
        let still_holds =
            |it: &Deadline| it.turn == turn && it.time_left(now).abs_diff(left) < DEADLINE_SLACK;
        Some(self.charter.deadline.filter(still_holds).unwrap_or(Deadline { turn, at: now + left }))
    }

    fn standing(&self) -> Standing {
        let referee = &self.room.referee;
        let waiting = referee.waiting_for().map(|seat| referee.header().player(seat).into());
        Standing { turn: referee.game().next_turn(), waiting: waiting.collect() }
    }

    pub(super) fn answer_onlookers(&mut self) {
        for reply in std::mem::take(&mut self.onlookers) {
            let (referee, Standing { turn, waiting }) = (&self.room.referee, self.standing());
            let seconds_left =
                referee.time_left().filter(|_| !referee.is_paused()).map(whole_seconds);
            let _ = reply.send(Glance { listing: self.listing(), turn, waiting, seconds_left });
        }
    }
}
