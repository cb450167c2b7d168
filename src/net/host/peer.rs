//! One guest's connection, and the limits that it is held to.

use std::time::{Duration, Instant};

use tungstenite::Utf8Bytes;

use crate::{
    net::{
        protocol::{Cause, ToGuest, ToHost, VERSION},
        socket::{Broken, HANDSHAKE_TIME, Metered, Outgoing, Socket},
    },
    referee::{Feed, News, Referee},
    rules::{Ruleset, SeatId},
};

pub const MAX_HELLO: usize = 4096;
/// A guest may send this many messages at once, and earns them back with time and with each turn.
const BURST: f32 = 200.0;
const EARNED_PER_SECOND: f32 = 50.0;
const EARNED_PER_TURN: f32 = 8.0;
const LONGEST_REASON: usize = 300;

pub struct Peer {
    socket: Socket<Metered>,
    phase: Phase,
    /// Whether it has shown the host's key.
    pub has_key: bool,
    /// Whether it can do without the events of a crowded turn.
    pub is_brief: bool,
    connected: Instant,
    credit: f32,
    credited: Instant,
}

enum Phase {
    /// It has yet to say hello.
    Greeting,
    Welcome(Feed),
    /// On its way out. It goes at the latest when it has taken no message for that long.
    Closing {
        since: Instant,
        patience: Duration,
    },
}

impl Peer {
    pub fn new(socket: Socket<Metered>, connected: Instant) -> Self {
        Self {
            socket,
            phase: Phase::Greeting,
            has_key: false,
            is_brief: false,
            connected,
            credit: BURST,
            credited: connected,
        }
    }

    pub fn welcome(&mut self, feed: Feed, max_message: usize) {
        self.phase = Phase::Welcome(feed);
        if self.seat().is_some() {
            self.socket
                .inner
                .set_config(|config| *config = crate::net::socket::config(max_message));
        }
    }

    pub fn is_welcome(&self) -> bool {
        matches!(self.phase, Phase::Welcome(_))
    }

    pub fn seat(&self) -> Option<SeatId> {
        let Phase::Welcome(feed) = &self.phase else { return None };
        feed.seat()
    }

    /// What it has yet to be told.
    pub fn news<R: Ruleset>(&mut self, referee: &Referee<R>) -> Vec<News<R::Orders>> {
        let Phase::Welcome(feed) = &mut self.phase else { return Vec::new() };
        feed.news(referee)
    }

    pub fn send(&mut self, message: impl Into<Outgoing>) {
        self.socket.send(message);
    }

    /// Refuses one message.
    pub fn refuse(&mut self, cause: Cause, why: &str) {
        self.send(refusal(cause, why, false));
    }

    /// Refuses the guest, and hangs up.
    pub fn dismiss(&mut self, cause: Cause, why: &str) {
        self.socket.drop_backlog();
        self.send(refusal(cause, why, true));
        self.close(Duration::from_secs(1));
    }

    /// Hangs up, once all is sent or one message has outlasted the `patience`.
    pub fn close(&mut self, patience: Duration) {
        self.phase = Phase::Closing { since: Instant::now(), patience };
    }

    pub fn is_closing(&self) -> bool {
        matches!(self.phase, Phase::Closing { .. })
    }

    pub fn forgive_some_messages(&mut self) {
        self.credit += EARNED_PER_TURN;
    }

    /// The next well-formed message. Anything else ends the connection, with the reason.
    pub fn receive(&mut self) -> Option<ToHost> {
        if self.is_closing() {
            return None;
        }
        let received = self.socket.receive();
        let earned = std::mem::replace(&mut self.credited, Instant::now()).elapsed().as_secs_f32()
            * EARNED_PER_SECOND;
        self.credit =
            BURST.min(self.credit + earned) - std::mem::take(&mut self.socket.received) as f32;
        let (cause, why) = match received {
            _ if self.credit < 0.0 => (
                Cause::Flood,
                format!("more than {BURST} messages at once, or {EARNED_PER_SECOND} a second"),
            ),
            Ok(Some(text)) => match serde_json::from_str(&text) {
                Ok(message) => return Some(message),
                Err(_) if !self.is_welcome() && is_another_version(&text) => {
                    (Cause::Version, format!("this host speaks version {VERSION} of the protocol"))
                }
                Err(error) => {
                    (Cause::Malformed, format!("that is not a message of this protocol: {error}"))
                }
            },
            Ok(None) if self.is_welcome() || self.connected.elapsed() < HANDSHAKE_TIME => {
                return None;
            }
            Ok(None) => (
                Cause::Timeout,
                format!("no `hello` came within {} seconds", HANDSHAKE_TIME.as_secs()),
            ),
            Err(broken @ Broken::TooLarge(_)) => (Cause::TooLarge, broken.to_string()),
            Err(broken @ Broken::NotText) => (Cause::Malformed, broken.to_string()),
            Err(Broken::Closed | Broken::Deaf) => {
                self.close(Duration::ZERO);
                return None;
            }
        };
        self.dismiss(cause, &why);
        None
    }

    /// Sends what it can, and says whether the connection is worth keeping.
    pub fn flush(&mut self, most_waiting: usize) -> bool {
        match self.phase {
            Phase::Closing { since, patience } => {
                !self.socket.linger() && since.max(self.socket.last_sent).elapsed() < patience
            }
            _ => self.socket.flush().is_ok() && self.socket.backlog() <= most_waiting,
        }
    }
}

fn refusal(cause: Cause, why: &str, fatal: bool) -> Utf8Bytes {
    // The reason may quote the guest, and must not echo a huge message back.
    ToGuest::Refused { cause, message: why.chars().take(LONGEST_REASON).collect(), fatal }.encode()
}

/// Another version's `hello` may have any shape, and the version is the cause to name.
fn is_another_version(text: &str) -> bool {
    let message = serde_json::from_str::<serde_json::Value>(text).unwrap_or_default();
    message["version"].as_u64().is_some_and(|version| version != u64::from(VERSION))
}
