//! Notices above the board: of the save, the scenario's file and the connection.

use super::{BoardView, Lobby, PlayIntent, RoomIntent, Watcher, hud::MatchScreen};
use crate::client::{theme, ui::*};

fn banner(words: Widget, buttons: impl IntoIterator<Item = Widget>) -> Widget {
    row([words.grow()]).with(buttons).pad(14.0, 5.0).fill(theme::RAISED)
}

impl<R: BoardView> MatchScreen<'_, R> {
    /// One widget, so that those after it keep their entities as banners come and go.
    pub(super) fn banners(&self) -> Widget {
        let mut banners = Vec::new();
        if let Some(failure) = self.game.save_error() {
            let why = failure.message();
            let words = format!("Not saved: {why}. It will be tried again with your next order.");
            banners.push(banner(text(words).colour(theme::DANGER), []));
        }
        if self.session.watcher.as_ref().is_some_and(Watcher::has_changed) {
            let words = text("The scenario's file has changed. Reloading starts a new match.");
            let reload = button("Reload", PlayIntent::Reload(true)).key(Hotkey::F5).lit(true);
            banners.push(banner(
                words,
                [reload, button("Ignore", PlayIntent::Reload(false)).key('I')],
            ));
        }
        if let (Some(lobby), None) = (self.lobby, self.game.current().outcome()) {
            banners.extend(self.lobby_banners(lobby));
        }
        column(banners).gap(1.0)
    }

    fn lobby_banners(&self, lobby: &Lobby) -> Vec<Widget> {
        if let Some(trouble) = &lobby.trouble {
            let has_given_up = self.guest.is_none() && lobby.visit.may_rejoin;
            let again =
                has_given_up.then(|| button("Connect again", RoomIntent::Reconnect).lit(true));
            return vec![banner(text(trouble).colour(theme::DANGER), again)];
        }
        let mut banners = Vec::from_iter(self.absence_banner(lobby));
        if self.game.referee.is_paused() {
            let go_on = button("Go on", PlayIntent::Pause(false)).key('O').lit(true);
            let buttons = lobby.may_pause().then_some(go_on);
            banners.push(banner(text("The host has paused the timer."), buttons));
        }
        banners
    }

    fn absence_banner(&self, lobby: &Lobby) -> Option<Widget> {
        let referee = &self.game.referee;
        let header = self.rules().header();
        let absent = header.seat_ids().filter(|&it| referee.is_absent(it) && !referee.is_out(it));
        // Over days, it is usual to be away.
        let absent = absent
            .filter(|&it| !self.is_over_days() || self.seat_info(it).is_some_and(|it| it.open));
        let absent: Vec<_> = absent.map(|seat| header.player(seat)).collect();
        // The room's panel says as much.
        if absent.is_empty() || self.room().is_some() && self.shows_room() {
            return None;
        }
        let mut words = format!("Waiting for {} to join", absent.join(", "));
        let Some(hosting) = &lobby.hosting else { return Some(banner(text(words), [])) };
        words += &format!(" at {}", hosting.address);
        if let Some(code) = &hosting.code {
            words += &format!(", with the code {code}");
        }
        Some(banner(text(words), [button("Hand to a bot", PlayIntent::FillWithBots).key('K')]))
    }
}
