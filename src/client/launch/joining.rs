//! From an invitation to a host's match.

use std::path::PathBuf;

use bevy::utils::default;

use super::{NAMES, Prepared, VIEWS};
use crate::{
    client::{
        pacing,
        play::{Lobby, Visit},
        rooms::Bookmark,
    },
    files::record::RecordFile,
    net::{Invitation, Link, LinkError, protocol::Cause},
};

/// With the `bookmark` that this machine has for that seat, if any.
pub fn join(
    invitation: Invitation,
    bookmark: Option<Bookmark>,
    record: Option<PathBuf>,
) -> Prepared {
    let record = Some(RecordFile::reserve(record)?);
    let mut invitation = Invitation { is_social: true, ..invitation };
    let is_token_given = invitation.token.is_some();
    if let Some(bookmark) = &bookmark {
        invitation = bookmark.complete(invitation);
    }
    let link = match (Link::connect(&invitation, pacing::wake), &bookmark) {
        // The room's maker has given the seat away, and it may be free again.
        (Err(LinkError::Refused(Cause::Token, _)), Some(stale)) if !is_token_given => {
            stale.forget();
            (invitation.player, invitation.token) = (None, None);
            Link::connect(&invitation, pacing::wake)
        }
        (connected, _) => connected,
    }?;
    let seen = bookmark.map(|bookmark| bookmark.seen);
    let bookmark = link.room().map(|room| Bookmark {
        link: link.address().link(),
        player: link.player().map(Into::into),
        token: link.token().map(Into::into),
        key: invitation.key.clone(),
        title: room.title.clone(),
        seen: seen.unwrap_or(link.turns_before_joining()),
    });
    let bookmark = bookmark.filter(|it| it.player.is_some() || it.key.is_some());
    let shows_panel =
        link.room().is_some() && (link.turns_before_joining() == 0 || link.player().is_none());
    let visit = Visit { invitation, bookmark, shows_panel, ..default() };
    (VIEWS[link.ruleset(&NAMES)?].join)(link, Lobby { record, visit, ..default() })
}
