//! Standing orders: units that defend themselves, fight on the march and keep out of each other's
//! way. They are planning aids, which yield ordinary orders: the rules never see them.
//!
//! A [`command`] edits the units' queues, [`orders`] plans a round from those, and [`advance`]
//! brings each up to date afterwards.

mod closing;
mod commands;
mod fighter;
mod formation;
mod ground;
mod intent;
mod literal;
mod planning;
mod targets;
#[cfg(test)]
mod tests;
mod threats;
mod traffic;
mod upkeep;
mod walking;

use std::collections::BTreeMap;

pub use commands::{Command, command};
pub use planning::orders;
pub use threats::{in_contact, threatened_cells};
pub use upkeep::advance;

use crate::rules::tactics::{OrderQueue, UnitId};

/// The queue of every living unit that is being commanded, empty ones included.
pub type Plans<'a> = BTreeMap<UnitId, &'a OrderQueue>;
