//! What the player can take out of the game, to keep or to send. The platform sees to it.

use std::path::PathBuf;

use bevy::prelude::*;

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Share {
    /// Copies the link to a room.
    Room(String),
    // The rest are for a browser, whose files are out of the player's reach.
    /// The one being set up.
    Scenario(Means),
    /// The one on screen.
    Match(Means),
    /// Downloads a past match.
    Record(PathBuf),
    /// Downloads what an editor has.
    Text { name: String, text: String },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Means {
    File,
    Link,
}
