//! What a guest has heard of the people in its room.

use std::collections::VecDeque;

use crate::{
    files::printable,
    net::protocol::{ChatLine, LONGEST_CHAT, LONGEST_NAME, RoomInfo, Seating},
};

const CHAT_LINES_KEPT: usize = 100;
/// More than any match has.
const MOST_SEATS: usize = 16;

/// Its texts are fit to be shown, whatever the host sent.
#[derive(Default)]
pub struct Company {
    pub seating: Seating,
    pub chat: VecDeque<ChatLine>,
    /// Its room, and that room's key if this guest asked for it first.
    pub rematch: Option<(RoomInfo, Option<String>)>,
}

/// `text` on one line, and no longer than `longest`.
pub fn fit(text: &str, longest: usize) -> String {
    printable(&text.chars().take(longest).collect::<String>())
}

impl Company {
    pub(super) fn hear_seating(&mut self, mut seating: Seating) {
        seating.seats.truncate(MOST_SEATS);
        for seat in &mut seating.seats {
            seat.name = seat.name.as_deref().map(|name| fit(name, LONGEST_NAME));
        }
        self.seating = seating;
    }

    pub(super) fn hear_chat(&mut self, ChatLine { number, player, name, text }: ChatLine) {
        // Each connection is told the latest lines.
        if self.chat.back().is_some_and(|last| last.number >= number) {
            return;
        }
        let name = name.map(|name| fit(&name, LONGEST_NAME));
        self.chat.push_back(ChatLine { number, player, name, text: fit(&text, LONGEST_CHAT) });
        if self.chat.len() > CHAT_LINES_KEPT {
            self.chat.pop_front();
        }
    }
}
