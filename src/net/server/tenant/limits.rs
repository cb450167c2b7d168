//! Holds a match and its bots to the server's limits.

use std::time::Duration;

use super::Tenant;
use crate::{
    bots::Strategy,
    files::Format,
    net::{
        protocol::{Cause, Refused, refuse},
        room::Room,
    },
    rules::{BotKind, Controller},
};

/// What plays on once a room's bots have had their time.
const CHEAP_BOT: Controller = Controller::Bot(BotKind::Random);

impl<R: Format + Strategy> Tenant<R> {
    /// Whether the match may go on.
    pub(super) fn check_limits(&self) -> Result<(), Refused> {
        let limits = &self.shared.settings.limits;
        if !self.room.is_over() && self.room.match_bytes() > limits.match_bytes() {
            let why =
                format!("the match has outgrown this server's limit of {} MiB", limits.max_match);
            return refuse(Cause::Limit, why);
        }
        if self.is_left_to_bots() && !self.has_bot_time() {
            return refuse(
                Cause::Limit,
                "only bots are left in the match, and they have had their time",
            );
        }
        Ok(())
    }

    pub(super) fn is_left_to_bots(&self) -> bool {
        !self.room.is_over() && self.room.referee.people().next().is_none()
    }

    pub(super) fn bot_time(&self) -> Duration {
        self.other_bot_time.saturating_add(self.room.bot_time())
    }

    pub(super) fn has_bot_time(&self) -> bool {
        self.bot_time() < self.shared.settings.limits.bot_time
    }

    pub(super) fn hold_bots_to_their_time(&mut self) {
        if self.has_bot_time() || self.room.is_over() {
            return;
        }
        let Room { referee, keys, .. } = &mut self.room;
        for seat in referee.header().seat_ids() {
            if ![Controller::Human, CHEAP_BOT].contains(&referee.controller(seat)) {
                referee.set_controller(seat, CHEAP_BOT);
                let player = referee.header().player(seat);
                let notice =
                    format!("This room's time for bots is used up. {player} moves at random.");
                keys.add_chat(None, None, notice);
            }
        }
    }
}
