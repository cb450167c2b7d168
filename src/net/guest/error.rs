//! Why a guest has no connection.

use std::fmt::Display;

use crate::{files::printable, net::protocol::Cause};

#[derive(Clone, Debug, thiserror::Error)]
pub enum LinkError {
    #[error("`{0}` is not an address: write HOST:PORT, a room's link, or a ws:// or wss:// URL")]
    Address(String),
    #[error("the host refuses: {1}")]
    Refused(Cause, String),
    #[error("cannot reach the host: {0}")]
    Unreachable(String),
    #[error("the host cannot be trusted: {0}")]
    Untrusted(String),
}

pub fn unreachable(why: impl Display) -> LinkError {
    LinkError::Unreachable(printable(&why.to_string()))
}

pub fn untrusted(why: impl Display) -> LinkError {
    LinkError::Untrusted(printable(&why.to_string().chars().take(600).collect::<String>()))
}

pub fn closed() -> LinkError {
    unreachable("the connection closed")
}

pub fn too_slow() -> LinkError {
    unreachable("it does not answer in time")
}
