//! Rooms on a server, from outside: those that are listed, and the player's own.

mod bookmark;
mod entries;
mod games;
mod inquiry;
mod page;
mod words;

use bevy::prelude::*;

pub use self::{
    bookmark::Bookmark,
    games::Games,
    page::{PageIntent, RoomWanted},
    words::{DAY, clock, dialog_for, pace, timer},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((games::plugin, page::plugin));
}
