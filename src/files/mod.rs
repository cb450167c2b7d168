//! Scenario, campaign, order and record files, and the messages for their mistakes.
//!
//! ```
//! use gridlock::{files, rules::tactics::Tactics};
//!
//! let skirmish: Tactics = files::load("skirmish")?;
//! assert_eq!(skirmish.grid().width(), 13);
//!
//! let error = files::parse::<Tactics>("Tactics(nmae: \"Oops\")").unwrap_err();
//! assert!(error.to_string().contains("did you mean `name`?"));
//! # Ok::<(), files::Error>(())
//! ```

pub(crate) mod builtin;
pub(crate) mod campaign;
mod checks;
mod comments;
mod decode;
mod diagnostics;
pub(crate) mod disk;
mod document;
pub(crate) mod draft;
pub(crate) mod duel;
mod fields;
pub(crate) mod findings;
pub(crate) mod folders;
mod format;
mod generator;
pub(crate) mod gzip;
mod manuscript;
pub(crate) mod map;
mod node;
mod parts;
mod paths;
mod pictures;
mod print;
pub(crate) mod reactor;
pub(crate) mod record;
mod script;
mod source;
mod start;
mod starter;
mod syntax;
pub(crate) mod tactics;
mod template;
#[cfg(test)]
pub(crate) mod tests;

use std::path::Path;

pub(crate) use checks::{MAX_NAME, tidy};
pub use diagnostics::Error;
pub(crate) use diagnostics::{brief, printable};
pub(crate) use document::Document;
pub use fields::Fields;
pub(crate) use format::OrdersJson;
pub use format::{Format, Setup};
pub(crate) use manuscript::{AnyDraft, Manuscript, Outline};
pub use node::Node;
#[cfg(any(feature = "client", test))]
pub(crate) use pictures::read_picture;
pub(crate) use script::Script;
pub(crate) use source::{Portable, Source};
pub(crate) use start::{Choices, Origin, Started, by_seat, fresh_seed};
pub(crate) use starter::starter;
#[cfg(feature = "client")]
pub(crate) use tactics::library_paths;
pub(crate) use tactics::{SavedQueue, Scenery};
pub(crate) use template::Template;

/// Loads a scenario file, or the built-in scenario of that name.
pub fn load<R: Format>(scenario: impl AsRef<Path>) -> Result<R, Error> {
    Document::open(scenario.as_ref())?.scenario(&Setup::default())
}

/// Reads a scenario from its text.
pub fn parse<R: Format>(text: &str) -> Result<R, Error> {
    Document::parse(Source::new("scenario", text))?.scenario(&Setup::default())
}

/// Reads one turn's orders, written as an entry of an orders file, for the seats of `game`.
pub fn parse_orders<R: Format>(
    game: &crate::rules::Match<R>,
    text: &str,
) -> Result<Vec<(crate::rules::SeatId, R::Orders)>, Error> {
    let document = Document::parse(Source::new("orders", text))?;
    let seats: Vec<_> = game.rules().header().seat_ids().collect();
    document.conclude(R::read_turn(game, document.root(), &seats))
}
