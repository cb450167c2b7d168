//! Online play: one host that runs the match, and guests that follow it over WebSocket.
//! Outside programs speak the same protocol over pipes.

mod guest;
mod host;
pub mod program;
mod protocol;
mod socket;

pub use guest::{Guest, Invitation, Link, LinkError, PlansFile, Update};
pub use host::{Controls, Host, HostError, HostNews, Keys, Terms};
