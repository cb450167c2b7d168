//! The messages, as `docs/protocol.md` describes them.

mod rooms;

use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, de::DeserializeOwned};
use serde_json::Value;
#[cfg(not(target_family = "wasm"))]
use tungstenite::Utf8Bytes;

pub use self::rooms::*;
use crate::{
    files::OrdersJson,
    referee::{self, Rejection},
    rules::{Controller, Header, SeatId},
};

#[cfg(target_family = "wasm")]
type Utf8Bytes = String;

pub const VERSION: u32 = 1;
pub const DEFAULT_PORT: u16 = 7464;
/// The most bytes in a message that Gridlock's own guest is sure to take, whatever its release.
pub const MAX_MESSAGE: usize = 128 << 20;
/// The most bytes in a message from a guest that has no seat.
pub const MAX_HELLO: usize = 4096;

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
    Chat { text: String },
    Seat { player: String, who: Controller },
    Stand,
    Rematch,
    Look,
}

impl ToHost {
    /// A connection's first message.
    pub fn decode_first(text: &str) -> Result<Self, Refused> {
        if text.len() > MAX_HELLO {
            return Err(Refused::too_large(MAX_HELLO));
        }
        // Another version's `hello` may have any shape, and the version is the cause to name.
        let message = serde_json::from_str::<Value>(text).unwrap_or_default();
        if let Some(version) = message["version"].as_u64()
            && version != u64::from(VERSION)
        {
            let why = format!("this host speaks version {VERSION} of the protocol, not {version}");
            return Err(Refused::new(Cause::Version, why));
        }
        decode(text)
    }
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
    /// Whether it has the rules, and so needs no `info`, `state` or `report`.
    #[serde(default, deserialize_with = "or_default")]
    pub bare: bool,
    /// Whether large messages may come compressed.
    #[serde(default, deserialize_with = "or_default")]
    pub gzip: bool,
    /// Whether it wants to hear of seats, chat and a rematch.
    #[serde(default, deserialize_with = "or_default")]
    pub social: bool,
    /// What others see it as.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The token that it wants, if it takes a free seat.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Option::is_none")]
    pub claim: Option<String>,
}

/// A program may have been sending a field of its own under a name that has a meaning now.
fn or_default<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(
    field: D,
) -> Result<T, D::Error> {
    Ok(T::deserialize(Value::deserialize(field)?).unwrap_or_default())
}

/// `Json` is what the host writes for guests that have no rules. Our own guest skips it.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToGuest<Json = ()> {
    Welcome(Box<Welcome>),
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
    Seats(Seating),
    Chat(ChatLine),
    /// Only its maker gets the `key`.
    Rematch {
        room: RoomInfo,
        key: Option<String>,
    },
    Created {
        room: RoomInfo,
        key: String,
    },
    Rooms {
        rooms: Vec<Listing>,
    },
    Glance(Box<Glance>),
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
    /// Only a server's has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<RoomInfo>,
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
            seconds_left: status.time_left.map(whole_seconds),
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

pub fn whole_seconds(time: Duration) -> u32 {
    time.as_secs_f64().round() as u32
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
    Room,
    Scenario,
    Limit,
    Unavailable,
    #[serde(other)]
    Unknown,
}

/// A refusal, before it is known whether it ends the connection.
#[derive(Clone, Debug)]
pub struct Refused {
    pub cause: Cause,
    pub message: String,
}

impl Refused {
    pub fn new(cause: Cause, why: impl ToString) -> Self {
        // The reason may quote the guest, and must not echo a huge message back.
        let longest = if cause == Cause::Scenario { 4000 } else { 300 };
        Self { cause, message: why.to_string().chars().take(longest).collect() }
    }

    pub fn no_hello() -> Self {
        Self::new(Cause::Malformed, "the first message must be `hello`")
    }

    /// A room's code is short enough to be guessed in time, so it works only while it has to.
    pub fn spent_code() -> Self {
        Self::new(Cause::Code, "every seat is taken, so only the room's link opens it now")
    }

    pub fn closed_room() -> Self {
        Self::new(Cause::Unavailable, "the room cannot be opened just now")
    }

    pub fn too_large(limit: usize) -> Self {
        Self::new(Cause::TooLarge, format!("a message was larger than the limit of {limit} bytes"))
    }

    pub fn encode(self, fatal: bool) -> Utf8Bytes {
        ToGuest::Refused { cause: self.cause, message: self.message, fatal }.encode()
    }
}

pub fn refuse<T>(cause: Cause, why: impl ToString) -> Result<T, Refused> {
    Err(Refused::new(cause, why))
}

impl From<Rejection> for Refused {
    fn from(rejection: Rejection) -> Self {
        let cause = match rejection {
            Rejection::Confirmed | Rejection::NotConfirmed | Rejection::Resigned => Cause::Repeated,
            Rejection::UnderWay | Rejection::TimeIsUp | Rejection::Over => Cause::Stale,
            Rejection::Illegal(_) => Cause::Illegal,
        };
        Self::new(cause, rejection)
    }
}

impl ToGuest {
    /// As [`encode`], where there is no `Json` to tell the type by.
    pub fn encode(&self) -> Utf8Bytes {
        encode(self)
    }
}

pub fn decode<T: DeserializeOwned>(text: &str) -> Result<T, Refused> {
    serde_json::from_str(text).map_err(|error| {
        Refused::new(Cause::Malformed, format!("that is not a message of this protocol: {error}"))
    })
}

/// Room for an order to every piece of a scenario that is written out in so many bytes.
pub fn max_incoming(scenario_bytes: usize) -> usize {
    (64 << 10) + 8 * scenario_bytes
}

#[cfg_attr(target_family = "wasm", expect(clippy::useless_conversion))]
pub fn encode(message: &impl Serialize) -> Utf8Bytes {
    serde_json::to_string(message).expect("messages have only text keys").into()
}
