//! The messages about rooms, and about the people in them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{files::Portable, grid::Edges, rules::Controller};

/// In characters.
pub const LONGEST_NAME: usize = 24;
pub const LONGEST_CHAT: usize = 300;
/// A room with a timer of fewer seconds is live, unless its maker says otherwise.
pub const LONG_TIMER: u32 = 3600;

/// What a server is asked, outside any room.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToServer {
    Create(Create),
    List,
}

/// A misspelt field would make another room than was meant, so none is ignored.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Create {
    /// The name of a built-in one.
    pub scenario: Option<String>,
    /// One in RON, in its place.
    pub text: Option<String>,
    /// By player name. The others wait for guests.
    pub seats: BTreeMap<String, Controller>,
    pub players: Option<u8>,
    pub edges: Option<Edges>,
    /// In seconds, in place of the scenario's; 0 for none.
    pub timer: Option<u32>,
    pub live: Option<bool>,
    pub listed: bool,
}

impl From<Portable> for Create {
    fn from(scenario: Portable) -> Self {
        match scenario {
            Portable::BuiltIn(name) => Self { scenario: Some(name), ..Self::default() },
            Portable::Text(text) => Self { text: Some(text), ..Self::default() },
        }
    }
}

/// What stays the same for as long as a room lasts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomInfo {
    /// The secret in its link.
    pub id: String,
    pub code: String,
    pub title: String,
    pub ruleset: String,
    /// In seconds; 0 for none.
    pub timer: u32,
    /// Whether the match stands still while none of its players is connected.
    pub live: bool,
    pub listed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatInfo {
    pub player: String,
    pub who: Controller,
    /// Whether anyone may take it.
    pub open: bool,
    /// Its guest's own.
    pub name: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seating {
    pub seats: Vec<SeatInfo>,
    pub spectators: usize,
}

/// A room as it is seen from outside.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    #[serde(flatten)]
    pub room: RoomInfo,
    pub seats: Vec<SeatInfo>,
    pub over: bool,
}

impl Listing {
    pub fn open_seats(&self) -> usize {
        self.seats.iter().filter(|seat| seat.open && !self.over).count()
    }
}

/// The same, with whose move it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Glance {
    #[serde(flatten)]
    pub listing: Listing,
    pub turn: u32,
    /// The players who have yet to confirm.
    pub waiting: Vec<String>,
    pub seconds_left: Option<u32>,
}

/// With neither a `player` nor a `name`, it is the server that speaks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatLine {
    /// From 1, in each room.
    pub number: u64,
    /// `None` for a spectator.
    pub player: Option<String>,
    pub name: Option<String>,
    pub text: String,
}
