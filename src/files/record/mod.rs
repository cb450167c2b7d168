//! Records: one JSON object a line, only ever appended to, serving as both save and replay.

pub(super) mod chain;
mod file;
mod loaded;
mod pending;
mod reader;
mod writer;

use serde::{Deserialize, Serialize};

pub use file::{RecordFile, Storage, delete, key_files};
pub use loaded::Loaded;
pub use pending::Draft;
pub use reader::{Opened, Progress};
pub use writer::{Recorder, transcript};

use super::OrdersJson;
use crate::rules::Controller;

/// The newest format of records.
const FORMAT: u32 = 1;

/// The orders that units have queued for the coming turns, in a form that their ruleset knows.
pub type Plans = Vec<serde_json::Value>;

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

/// Any later line.
#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "its line is of a kind that is not known here")]
enum Line {
    Turn {
        turn: u32,
        #[serde(default)]
        orders: OrdersJson,
        hash: String,
    },
    Seats {
        seats: Vec<Controller>,
    },
    Plans {
        plans: Plans,
    },
    Resigned {
        resigned: String,
    },
    /// With the new seed.
    Rewound {
        rewound: String,
    },
}
