//! The messages, as `docs/protocol.md` describes them.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tungstenite::Utf8Bytes;

use crate::{
    files::OrdersJson,
    referee,
    rules::{Header, SeatId},
};

pub const VERSION: u32 = 1;
pub const DEFAULT_PORT: u16 = 7464;
/// The most bytes in a message that Gridlock's own guest takes, in any release.
pub const MAX_MESSAGE: usize = 128 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToHost {
    Hello(Hello),
    Draft { turn: u32, orders: Value },
    Confirm { turn: u32, orders: Option<Value> },
    Withdraw { turn: u32 },
    Resign,
    Pause,
    Unpause,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Hello {
    pub version: u32,
    /// `None` for a spectator.
    pub player: Option<String>,
    pub code: Option<String>,
    pub token: Option<String>,
    /// The host's, for a guest that may pause.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    /// How many turns the guest has seen already.
    #[serde(default)]
    pub have: u32,
    /// Whether it can do without the events of a crowded turn.
    #[serde(default)]
    pub brief: bool,
}

/// `Json` is what the host writes for guests that have no rules. Our own guest skips it.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToGuest<Json = ()> {
    Welcome(Welcome),
    Plan {
        turn: u32,
        acting: Vec<String>,
        confirmed: bool,
        #[serde(skip_deserializing)]
        state: Json,
    },
    Status(Status),
    Draft {
        turn: u32,
        player: String,
        orders: Value,
    },
    /// `dice` is text, because many JSON readers round numbers this large.
    Turn {
        turn: u32,
        orders: OrdersJson,
        dice: String,
        hash: String,
        #[serde(skip_deserializing)]
        report: Json,
        /// How many events the turn had, if they are not in its `report`.
        #[serde(skip_serializing_if = "Option::is_none")]
        events_left_out: Option<usize>,
    },
    /// Some events of the `turn` that follows, which would be too large with them.
    Events {
        turn: u32,
        #[serde(skip_deserializing)]
        events: Json,
    },
    Resigned {
        player: String,
    },
    Refused {
        cause: Cause,
        message: String,
        fatal: bool,
    },
    Record {
        text: String,
    },
    End,
    /// From a later host. A guest ignores it, so that the protocol can grow.
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Welcome {
    pub version: u32,
    pub ruleset: String,
    pub rules: u32,
    pub you: Option<String>,
    pub token: Option<String>,
    pub players: Vec<Player>,
    pub turns_played: u32,
    /// In RON, for a guest that has the rules.
    pub scenario: String,
    /// In JSON, for one that has not.
    pub info: Value,
    /// The types of message that the host takes, beyond those that every host does.
    #[serde(default)]
    pub accepts: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    pub team: u8,
}

/// Who is where, by player name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub turn: u32,
    pub ready: Vec<String>,
    /// Seats whose guest is not connected.
    pub absent: Vec<String>,
    pub bots: Vec<String>,
    pub seconds_left: Option<u32>,
    #[serde(default)]
    pub paused: bool,
}

impl Status {
    pub fn of(header: &Header, status: &referee::Status) -> Self {
        let names = |seats: &[SeatId]| seats.iter().map(|&it| header.player(it).into()).collect();
        Self {
            turn: status.turn,
            ready: names(&status.ready),
            absent: names(&status.absent),
            bots: names(&status.bots),
            seconds_left: status.time_left.map(|left| left.as_secs_f32().round() as u32),
            paused: status.is_paused,
        }
    }

    pub fn with_seats(&self, header: &Header) -> referee::Status {
        let seats = |names: &[String]| names.iter().filter_map(|it| header.find(it).ok()).collect();
        referee::Status {
            turn: self.turn,
            ready: seats(&self.ready),
            absent: seats(&self.absent),
            bots: seats(&self.bots),
            time_left: self.seconds_left.map(|seconds| Duration::from_secs(seconds.into())),
            is_paused: self.paused,
        }
    }
}

/// Why the host refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Version,
    Code,
    Token,
    Key,
    Seat,
    Full,
    Replaced,
    Malformed,
    TooLarge,
    Flood,
    Timeout,
    Stale,
    Repeated,
    Illegal,
    #[serde(other)]
    Unknown,
}

impl ToGuest {
    /// As [`encode`], where there is no `Json` to tell the type by.
    pub fn encode(&self) -> Utf8Bytes {
        encode(self)
    }
}

pub fn encode(message: &impl Serialize) -> Utf8Bytes {
    serde_json::to_string(message).expect("messages have only text keys").into()
}
