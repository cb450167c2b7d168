//! All that a room does differently on a server, where it has neighbours and its guests are strangers.

use crate::net::protocol::RoomInfo;

pub enum Setting {
    Host,
    Server(RoomInfo),
}

impl Setting {
    pub(super) fn info(&self) -> Option<&RoomInfo> {
        match self {
            Self::Host => None,
            Self::Server(info) => Some(info),
        }
    }

    /// No room may take the threads that others need.
    pub(super) fn bots_at_once(&self) -> usize {
        match self {
            Self::Host => usize::MAX,
            Self::Server(_) => 1,
        }
    }

    /// It takes a copy of the match for each such turn, and a great deal of memory to send one.
    pub(super) fn tells_crowded_turns(&self) -> bool {
        matches!(self, Self::Host)
    }

    /// Whether there is chat after the end, and a rematch.
    pub(super) fn outlasts_match(&self) -> bool {
        matches!(self, Self::Server(_))
    }

    /// Beyond those about the match.
    pub(super) fn accepts(&self) -> &'static [&'static str] {
        match self {
            Self::Host => &["chat"],
            Self::Server(_) => &["chat", "seat", "stand", "rematch"],
        }
    }
}
