//! From a socket to a room: accepting connections, and carrying each one's messages.

mod connection;
mod listener;
mod relay;
mod stranger;
mod tasks;

pub use connection::{Connection, Policy, Visitor};
pub use listener::{bind, listen, runtime};
pub use tasks::{Running, Tasks};
