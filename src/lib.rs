//! A simultaneous-turn tactics game and engine.
//!
//! | To | Use |
//! | --- | --- |
//! | load a scenario | [`files::load`] |
//! | play turns, with no Bevy app | [`rules::Match`] |
//! | run a match in your own Bevy app | [`engine`] |
//! | write a bot | [`rules::View`], [`odds::Forecast`], [`bots`] |
//! | add a ruleset | [`rules::Ruleset`], [`report::Report`], [`files::Format`], [`cli::Cli`] |
//!
//! Each module imports only from those listed before it: [`grid`], [`rules`], [`odds`], the
//! standing orders, [`report`], [`files`], the editor, [`bots`], the referee, [`engine`], the
//! network, the window, [`cli`], the Python package.

#![warn(missing_docs)]
// Some helpers serve only the window. The full build still finds any that serve nothing.
#![cfg_attr(not(feature = "client"), allow(dead_code, unused_imports))]
// And some only the commands, of which a browser has none.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

pub mod bots;
#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
pub mod cli;
#[cfg(feature = "client")]
mod client;
mod editor;
pub mod engine;
pub mod files;
pub mod grid;
mod net;
pub mod odds;
#[cfg(not(target_family = "wasm"))]
mod panics;
#[cfg(feature = "python")]
mod python;
mod referee;
pub mod report;
pub mod rules;
mod standing;
#[cfg(test)]
mod tests;

#[cfg(all(target_family = "wasm", feature = "client"))]
#[doc(hidden)]
pub use client::run_in_browser;
