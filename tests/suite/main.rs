//! All the tests that need only the public API, in one binary, because each binary links Bevy again.

mod arena;
mod bots;
mod campaigns;
mod commands;
mod common;
mod disk;
mod duel;
mod engine;
mod files;
mod first_release;
mod fourth_ruleset;
mod generated;
mod goal_battles;
mod grid;
mod import;
#[cfg(target_os = "linux")]
mod interrupts;
mod manual;
mod odds;
mod online;
#[cfg(unix)]
mod programs;
mod puzzles;
mod reactor;
mod records;
mod registered_bots;
mod searches;
mod studies;
mod tactics;
#[cfg(feature = "client")]
mod window;
mod wording;
