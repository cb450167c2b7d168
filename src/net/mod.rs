//! Online play. A room runs one match, and guests follow it over WebSocket. A host has one room, and
//! a server has many. Outside programs speak the same protocol over pipes. A browser has only the guest.
//!
//! ```text
//! guest  <-->  web: a task for each connection  <-->  room: a task for each match
//! ```

#[cfg(not(target_family = "wasm"))]
mod bucket;
mod controls;
mod guest;
#[cfg(not(target_family = "wasm"))]
mod host;
#[cfg(not(target_family = "wasm"))]
mod life;
#[cfg(not(target_family = "wasm"))]
mod outbox;
#[cfg(not(target_family = "wasm"))]
pub mod program;
pub mod protocol;
#[cfg(not(target_family = "wasm"))]
mod room;
mod secret;
#[cfg(not(target_family = "wasm"))]
pub mod server;
#[cfg(not(target_family = "wasm"))]
mod web;

pub use controls::Controls;
pub use guest::{
    Address, Guest, Invitation, Link, LinkError, PlansFile, Ticket, Update, fit, lobby, spawn,
    within,
};
#[cfg(not(target_family = "wasm"))]
pub use host::{Host, HostError, HostNews};
#[cfg(not(target_family = "wasm"))]
pub use room::{Keys, Terms};
pub use secret::{ALPHABET, is_room_code};
