//! The headless Bevy plugins that run a match. They work under `MinimalPlugins`.
//!
//! Add a plugin, insert a [`Game`], and give orders. Your own systems can watch between any two
//! [`TurnSet`]s or [`Stage`]s. They cannot change the rules, which forecasts, bots and replays
//! would then get wrong: for that, write a [`Ruleset`](crate::rules::Ruleset).
//!
//! ```
//! use bevy::prelude::*;
//! use gridlock::engine::{Game, TacticsPlugin};
//! use gridlock::rules::{BotKind, Controller, Seed, tactics::Tactics};
//!
//! let rules: Tactics = gridlock::files::load("skirmish")?;
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, TacticsPlugin::default()));
//! app.insert_resource(Game::new(rules, Seed(1), |_seat| Controller::Bot(BotKind::Greedy)));
//! while app.world().resource::<Game<Tactics>>().current().outcome().is_none() {
//!     app.update();
//! }
//! # Ok::<(), gridlock::files::Error>(())
//! ```

mod game;
mod plugin;
pub(crate) mod saving;
mod tactics;

pub use game::Game;
pub use plugin::{MatchPlugin, Phase, Stage, TurnResolved, TurnSet};
pub use tactics::{Mirror, Queue, TacticsPlugin};
