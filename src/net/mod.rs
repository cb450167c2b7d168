//! Online play: one host that runs the match, and guests that follow it over WebSocket.

mod guest;
mod host;
mod protocol;
mod socket;

pub use guest::{Guest, Invitation, Link, LinkError, PlansFile, Update};
pub use host::{Controls, Host, HostError, HostNews, Keys, Terms};
