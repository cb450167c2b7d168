//! One connection, as its room knows it.

use std::{
    net::IpAddr,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use tungstenite::Utf8Bytes;

use super::turns::Detail;
use crate::{
    net::{
        outbox::{Outbox, Outgoing},
        protocol::{Hello, Refused, Seating},
    },
    referee::Feed,
    rules::SeatId,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GuestId(u64);

impl GuestId {
    pub fn next() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Relaxed))
    }
}

pub struct Arrival {
    pub guest: GuestId,
    pub hello: Hello,
    pub outbox: Outbox,
    pub address: IpAddr,
    /// Whether it has shown a server only the room's code, and not its whole id.
    pub by_code: bool,
}

pub struct Peer {
    pub(super) outbox: Outbox,
    /// What it gets once the room has saved.
    pub(super) unsent: Vec<Outgoing>,
    pub(super) feed: Feed,
    pub(super) detail: Detail,
    pub(super) name: Option<String>,
    /// Whether it is known to have got its seat's token.
    pub(super) has_token: bool,
    /// Whether it has shown the room's key.
    pub(super) has_key: bool,
    /// The seating, and the number of the line of chat, that it was last told.
    pub(super) told: (Seating, u64),
    pub is_social: bool,
    pub address: IpAddr,
}

impl Peer {
    pub fn seat(&self) -> Option<SeatId> {
        self.feed.seat()
    }

    pub fn send(&mut self, message: Utf8Bytes) {
        self.unsent.push(Outgoing::Own(message));
    }

    /// Refuses one message.
    pub fn refuse(&mut self, why: Refused) {
        self.send(why.encode(false));
    }
}
