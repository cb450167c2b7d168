//! The menu within a match.

use bevy::prelude::*;

use super::{BoardView, Lobby, Mode, PlayIntent, Session};
use crate::{
    client::{
        Screen,
        editor::Workbench,
        platform::IS_BROWSER,
        screens::Navigate,
        sharing::{Means, Share},
        theme::Art,
        ui::*,
    },
    engine::Game,
};

pub fn compose<R: BoardView>(
    (game, session, dialogs): (Res<Game<R>>, Res<Session>, Res<Dialogs>),
    (lobby, workbench): (Option<Res<Lobby>>, Option<Res<Workbench>>),
    mut layers: ResMut<Layers>,
) {
    if dialogs.last() != Some(&Dialog::Pause) {
        return;
    }
    let is_online = session.mode == Mode::Online;
    let is_kept = lobby.as_ref().is_some_and(|lobby| lobby.visit.bookmark.is_some());
    let leave = if lobby.as_ref().is_some_and(|lobby| lobby.is_hosting()) {
        Navigate::Show(Dialog::StopHosting)
    } else if lobby.is_some() {
        Navigate::Go(Screen::Online)
    } else if workbench.is_some() {
        Navigate::Go(Screen::Editor)
    } else {
        Navigate::Go(Screen::Title)
    };
    let resign = resignation(&game, &session);
    let may_resign = resign.is_some();
    let entries = [
        ("Resume", Art::Play, Hotkey::Esc, Navigate::Close.into(), true),
        ("How to play", Art::Book, 'H'.into(), Navigate::Show(Dialog::Help).into(), true),
        ("Settings", Art::Gear, 'S'.into(), Navigate::Show(Dialog::Settings).into(), true),
        ("Restart", Art::Rotate, 'N'.into(), PlayIntent::Rematch.into(), !is_online),
        (
            "Resign",
            Art::Banner,
            'R'.into(),
            resign.map_or(Navigate::Close, Navigate::Show).into(),
            may_resign,
        ),
        ("Leave", Art::Door, 'Q'.into(), Intent::from(leave), true),
    ];
    let buttons = entries.map(|(label, art, key, intent, is_enabled)| {
        menu_button(art, label, key, intent).lit(key == Hotkey::Esc).enabled(is_enabled)
    });
    let remark = match session.mode {
        Mode::Online if is_kept => "If you leave, you keep your place, and find it under Online.",
        Mode::Online if game.current().outcome().is_some() => "The match is over.",
        Mode::Online => "The match goes on while this menu is open.",
        Mode::Local => "The match is saved with every order.",
        Mode::Watch => "This is a record.",
    };
    // Until it is over, a guest does not have the record.
    let download = (IS_BROWSER && game.referee.seed().is_some())
        .then(|| menu_button(Art::Download, "Download", 'D'.into(), Share::Match(Means::File)));
    let name = if is_online { "Menu" } else { "Paused" };
    layers.dialog = Some(menu_card(name, buttons.into_iter().chain(download), remark));
}

/// For the one person at the screen, or else for whoever has it.
fn resignation<R: BoardView>(game: &Game<R>, session: &Session) -> Option<Dialog> {
    let seat = match session.seats[..] {
        [only] => only,
        _ => session.active?,
    };
    if game.current().outcome().is_some() || game.referee.is_out(seat) {
        return None;
    }
    let player = game.referee.header().player(seat).into();
    Some(Dialog::Resign { seat, player, ends_match: game.current().would_end_if_resigned(seat) })
}
