//! Online play. A room runs one match, and guests follow it over WebSocket. A host has one room, and
//! a server has many. Outside programs speak the same protocol over pipes.
//!
//! ```text
//! guest  <-->  web: a task for each connection  <-->  room: a task for each match
//! ```

mod bucket;
mod guest;
mod host;
mod life;
mod outbox;
pub mod program;
pub mod protocol;
mod room;
mod secret;
pub mod server;
mod web;

pub use guest::{
    Address, Guest, Invitation, Link, LinkError, PlansFile, Ticket, Update, fit, lobby,
};
pub use host::{Controls, Host, HostError, HostNews};
pub use room::{Keys, Terms};
pub use secret::{ALPHABET, is_room_code};
