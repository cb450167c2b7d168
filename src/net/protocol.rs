//! The messages, as `docs/protocol.md` describes them.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tungstenite::Utf8Bytes;

use crate::files::OrdersJson;

pub const VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToHost {
    Hello(Hello),
    Draft { turn: u32, orders: Value },
    Confirm { turn: u32, orders: Option<Value> },
    Withdraw { turn: u32 },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Hello {
    pub version: u32,
    /// `None` for a spectator.
    pub player: Option<String>,
    pub code: Option<String>,
    pub token: Option<String>,
    /// How many turns the guest has seen already.
    #[serde(default)]
    pub have: u32,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToGuest {
    Welcome(Welcome),
    Plan {
        turn: u32,
        acting: Vec<String>,
        confirmed: bool,
        state: Value,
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
        report: Value,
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
}

/// Why the host refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Version,
    Code,
    Token,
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

pub fn encode(message: &impl Serialize) -> Utf8Bytes {
    serde_json::to_string(message).expect("messages have only text keys").into()
}
