//! The headless Bevy plugins that run a match. They work under `MinimalPlugins`.
//!
//! Add a plugin, insert a [`Game`], and give orders. Your own systems can watch between any two
//! [`TurnSet`]s or [`Stage`]s. They cannot change the rules, which forecasts, bots and replays
//! would then get wrong: for that, write a [`Ruleset`](crate::rules::Ruleset).
//!
//! | Plugin | Entities | Messages |
//! | --- | --- | --- |
//! | [`MatchPlugin`], for any ruleset | | [`Happened`], [`TurnResolved`], [`Resigned`] |
//! | [`TacticsPlugin`] | One for each unit | Those, and the ones in [`tactics`] |
//! | [`ReactorPlugin`] | One for each open cell | Those, and the ones in [`reactor`] |
//!
//! The plugins keep their components up to date, and read back only a unit's [`Queue`]. Add your
//! own, such as a sprite, to the same entities.
//!
//! ```
//! use bevy::prelude::*;
//! use gridlock::engine::{Game, TacticsPlugin, tactics::{Died, UnitKind}};
//! use gridlock::rules::{BotKind, Controller, Seed, tactics::Tactics};
//!
//! fn mourn(mut deaths: MessageReader<Died>, kinds: Query<&UnitKind>) -> Result {
//!     for death in deaths.read() {
//!         println!("A {} falls on {}.", kinds.get(death.unit)?.0, death.at);
//!     }
//!     Ok(())
//! }
//!
//! let rules: Tactics = gridlock::files::load("skirmish")?;
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, TacticsPlugin::default())).add_systems(Update, mourn);
//! app.insert_resource(Game::new(rules, Seed(1), |_seat| Controller::Bot(BotKind::Greedy)));
//! while app.world().resource::<Game<Tactics>>().current().outcome().is_none() {
//!     app.update();
//! }
//! # Ok::<(), gridlock::files::Error>(())
//! ```

mod bot_tasks;
mod components;
mod game;
mod plugin;
pub mod reactor;
mod saving;
pub mod tactics;

pub(crate) use bot_tasks::BotTasks;
pub use components::{Owner, Position};
pub use game::Game;
pub(crate) use plugin::Core;
pub use plugin::{Happened, MatchPlugin, Phase, Resigned, Stage, TurnResolved, TurnSet};
pub use reactor::ReactorPlugin;
pub(crate) use tactics::StandingOrders;
pub use tactics::{Mirror, Queue, TacticsPlugin};
