//! From an invitation to a host's match.

use std::path::PathBuf;

use bevy::utils::default;

use super::{NAMES, Prepared, VIEWS, telling};
use crate::{
    client::{
        pacing,
        play::{Lobby, REMOVED, Visit},
        rooms::Bookmark,
    },
    files::record::RecordFile,
    net::{Invitation, Link, LinkError, protocol::Cause},
};

/// With the `bookmark` that this machine has for that seat, if any.
pub async fn join(
    invitation: Invitation,
    bookmark: Option<Bookmark>,
    record: Option<PathBuf>,
) -> Prepared {
    let file = Some(RecordFile::reserve(record.clone())?);
    let mut invitation = Invitation { is_social: true, ..invitation };
    if let Some(bookmark) = &bookmark {
        invitation = bookmark.complete(invitation);
    }
    let mut notice = None;
    let link = match (Link::connect(&invitation, pacing::wake).await, &bookmark) {
        (Err(LinkError::Refused(Cause::Token, _)), Some(stale))
            if stale.token == invitation.token =>
        {
            stale.forget();
            (invitation.player, invitation.token, notice) = (None, None, Some(REMOVED));
            Link::connect(&invitation, pacing::wake).await
        }
        (connected, _) => connected,
    }?;
    invitation.token = link.token().map(Into::into);
    if link.room().is_some() {
        (invitation.address, invitation.code) = (link.address().link(), None);
    }
    let played = link.turns_before_joining();
    let (seen, chat_read) = bookmark.map_or((played, 0), |it| (it.seen, it.chat_read));
    let bookmark = link.room().map(|room| Bookmark {
        link: invitation.address.clone(),
        player: link.player().map(Into::into),
        token: invitation.token.clone(),
        key: invitation.key.clone(),
        title: room.title.clone(),
        seen,
        chat_read,
    });
    let visit = Visit {
        bookmark: bookmark.filter(|it| it.player.is_some() || it.key.is_some()),
        shows_panel: link.room().is_some() && (played == 0 || link.player().is_none()),
        may_rejoin: true,
        invitation,
        record,
        chat_read,
        ..default()
    };
    let lobby = Lobby { record: file, visit, ..default() };
    Ok(telling((VIEWS[link.ruleset(&NAMES)?].join)(link, lobby).await?, notice))
}
