//! The rules: plain functions and data, with no Bevy, I/O, clock or floats.
//!
//! A [`Ruleset`] is a validated scenario together with the rules that it is played by, and a
//! [`Match`] is one being played.

pub(crate) mod dice;
pub mod duel;
mod history;
mod matches;
pub mod reactor;
mod resigning;
mod ruleset;
mod seats;
pub mod tactics;
pub(crate) mod words;

pub use dice::{Chance, Dice, Roll, Seed};
pub(crate) use history::{Entry, History, STAND_IN};
pub use matches::{Match, Turn, View};
pub use ruleset::{Events, Fingerprint, Header, Outcome, Refusal, Ruleset};
pub(crate) use seats::Color;
pub use seats::{BotKind, Controller, Effort, Seat, SeatId, TeamId};
