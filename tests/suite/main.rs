//! All the tests that need only the public API, in one binary, because each binary links Bevy again.

mod bots;
mod commands;
mod common;
mod disk;
mod duel;
mod engine;
mod files;
mod first_release;
mod fourth_ruleset;
mod goal_battles;
mod grid;
mod manual;
mod odds;
mod online;
mod reactor;
mod records;
mod tactics;
#[cfg(feature = "client")]
mod window;
mod wording;
