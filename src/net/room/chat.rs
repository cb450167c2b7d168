//! What guests call themselves, and what they say to each other.

use std::time::Duration;

use super::{GuestId, Room};
use crate::{
    bots::Strategy,
    files::{Format, printable},
    net::{
        bucket::Bucket,
        protocol::{Cause, LONGEST_CHAT, LONGEST_NAME, Refused, refuse},
    },
};

const LINES_AT_ONCE: u32 = 8;
const LINE_EVERY: Duration = Duration::from_secs(3);

pub fn checked_name(name: &str) -> Result<String, Refused> {
    one_line(name, "a name", LONGEST_NAME)
}

/// `text` with nothing in it that could steer a terminal or pass for another line.
fn one_line(text: &str, what: &str, longest: usize) -> Result<String, Refused> {
    let text = printable(text.trim());
    if text.chars().count() > longest {
        return refuse(Cause::Limit, format!("{what} may have at most {longest} characters"));
    }
    Ok(text)
}

impl<R: Format + Strategy> Room<R> {
    pub(super) fn chat(&mut self, guest: GuestId, text: &str) -> Result<(), Refused> {
        let Some(peer) = self.peers.get(&guest) else { return Ok(()) };
        let text = one_line(text, "a line of chat", LONGEST_CHAT)?;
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
