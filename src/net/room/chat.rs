//! What guests say to each other.

use std::time::Duration;

use super::{GuestId, Room};
use crate::{
    bots::Strategy,
    files::{Format, printable},
    net::{
        bucket::Bucket,
        protocol::{Cause, LONGEST_CHAT, Refused, refuse},
    },
};

const LINES_AT_ONCE: u32 = 8;
const LINE_EVERY: Duration = Duration::from_secs(3);

impl<R: Format + Strategy> Room<R> {
    pub(super) fn chat(&mut self, guest: GuestId, text: &str) -> Result<(), Refused> {
        let Some(peer) = self.peers.get(&guest) else { return Ok(()) };
        // Nothing is left in it that could steer a terminal, or pass for another line.
        let text = printable(text.trim());
        if text.chars().count() > LONGEST_CHAT {
            let why = format!("a line of chat may have at most {LONGEST_CHAT} characters");
            return refuse(Cause::Limit, why);
        }
        if text.is_empty() {
            return Ok(());
        }
        // By seat, so that connecting again earns nothing.
        let limit = self.chat_limits.entry(peer.seat());
        if !limit.or_insert_with(|| Bucket::new(LINES_AT_ONCE, LINE_EVERY)).take() {
            let seconds = LINE_EVERY.as_secs();
            let why =
                format!("chat takes {LINES_AT_ONCE} lines at once, then one in {seconds} seconds");
            return refuse(Cause::Limit, why);
        }
        let (player, name) = match peer.seat() {
            Some(seat) => (Some(self.referee.header().player(seat)), self.keys.name(seat)),
            None => (None, Some(peer.name.as_deref().unwrap_or("Spectator"))),
        };
        let (player, name) = (player.map(Into::into), name.map(Into::into));
        self.keys.add_chat(player, name, text);
        Ok(())
    }
}
