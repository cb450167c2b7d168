//! What the window keeps about its stay in an online match, and how it moves on to another.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{BoardView, Lobby, Playback};
use crate::{
    client::{
        Request,
        launch::{self, Launching},
        rooms::Bookmark,
    },
    net::Invitation,
    rules::SeatId,
};

pub const REMOVED: &str = "The room's maker has taken you out of your seat. You are watching.";

#[derive(Default)]
pub struct Visit {
    /// It leads back to the same seat.
    pub invitation: Invitation,
    /// The file for the record, if the user has named one.
    pub record: Option<PathBuf>,
    /// Not in a window that hosts.
    pub may_rejoin: bool,
    pub bookmark: Option<Bookmark>,
    pub shows_panel: bool,
    /// The seat that a bot is being chosen for.
    pub choosing_for: Option<SeatId>,
    /// The seats that were free when last looked at.
    pub free_seats: Vec<String>,
    /// The numbers of the last line of chat that has come, and that has been on screen.
    pub chat_heard: u64,
    pub chat_read: u64,
    pub wants_rematch: bool,
}

impl Visit {
    pub fn forget_bookmark(&mut self) {
        if let Some(bookmark) = self.bookmark.take() {
            bookmark.forget();
        }
    }
}

impl Lobby {
    /// Joins the same match anew, as it did before.
    pub fn rejoin(&mut self, notice: Option<&'static str>) -> Launching {
        let (invitation, record) = (self.visit.invitation.clone(), self.visit.record.clone());
        // The next visit has to reserve the same file.
        self.record.take_if(|_| record.is_some());
        Launching::with(async move || {
            Ok(launch::telling(Request::Join(invitation, record).prepare().await?, notice))
        })
    }

    /// Joins it anew in a free seat.
    pub fn sit(&mut self, player: String) -> Launching {
        self.visit.invitation.player = Some(player);
        let launching = self.rejoin(None);
        self.visit.invitation.player = None;
        launching
    }

    /// Joins it anew as a spectator, since the seat is no longer this window's.
    pub fn leave_seat(&mut self, notice: Option<&'static str>) -> Launching {
        self.visit.forget_bookmark();
        (self.visit.invitation.player, self.visit.invitation.token) = (None, None);
        self.rejoin(notice)
    }
}

/// Notes how far the player has watched and read, for when they come back.
pub fn keep_bookmark<R: BoardView>(mut lobby: If<ResMut<Lobby>>, playback: Res<Playback<R>>) {
    let Visit { bookmark: Some(bookmark), chat_read, .. } = &mut lobby.visit else { return };
    let progress = (bookmark.seen.max(playback.turn() as u32), *chat_read);
    if progress != (bookmark.seen, bookmark.chat_read) {
        (bookmark.seen, bookmark.chat_read) = progress;
        // At worst, something is shown twice.
        let _ = bookmark.save();
    }
}
