//! All the tests, in one binary, because each binary links Bevy again.

mod bots;
mod commands;
mod common;
mod duel;
mod engine;
mod files;
mod fourth_ruleset;
mod grid;
mod manual;
mod odds;
mod online;
mod reactor;
mod records;
mod tactics;
#[cfg(feature = "client")]
mod window;
