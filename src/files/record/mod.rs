//! Records: one JSON object a line, only ever appended to, serving as both save and replay.

mod line;
mod reader;
mod writer;

use serde::{Deserialize, Serialize};

pub use reader::{Loaded, Opened};
pub use writer::{Recorder, keep, transcript};

use super::OrdersJson;
use crate::rules::Controller;

/// The newest format of records.
const FORMAT: u32 = 1;

/// The first line.
#[derive(Debug, Serialize, Deserialize)]
struct Head {
    format: u32,
    ruleset: String,
    rules: u32,
    /// As text, because many JSON readers round numbers this large.
    seed: String,
    seats: Vec<Controller>,
    /// The scenario as played, in RON.
    scenario: String,
}

/// Any later line: a turn with its `orders` and `hash`, new `seats`, or queued `plans`.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Entry {
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    orders: Option<OrdersJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hash: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seats: Option<Vec<Controller>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plans: Option<serde_json::Value>,
}
