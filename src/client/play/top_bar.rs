//! The top bar: the turn, who is ahead, and the clock.

use bevy::prelude::*;

use super::{BoardView, Lobby, Mode, PlayIntent, Side, hud::MatchScreen};
use crate::{
    client::{
        rooms,
        screens::Navigate,
        settings::Change,
        theme::{self, Art, Typeface},
        ui::*,
    },
    rules::{Controller, SeatId},
};

/// With more sides than this, there is room only for their names.
const MOST_IN_FULL: usize = 3;

impl<R: BoardView> MatchScreen<'_, R> {
    pub(super) fn top_bar(&self, views: Vec<Widget>) -> Widget {
        let buttons = row(views).with(self.panel_buttons()).gap(4.0);
        row([self.menu_button(), self.turn(), self.balance().grow()])
            .with(self.clock())
            .with([buttons])
            .gap(14.0)
            .pad(6.0, 2.0)
            .fill(theme::PANEL)
    }

    pub(super) fn menu_button(&self) -> Widget {
        let menu = icon_button(Art::Menu, "The menu", Navigate::Show(Dialog::Pause));
        menu.key(Hotkey::Esc).with([shortcut(Hotkey::F1, Navigate::Show(Dialog::Help))])
    }

    pub(super) fn panel_buttons(&self) -> impl Iterator<Item = Widget> + use<R> {
        let shows_log = self.settings.log && !self.shows_room();
        let log = icon_button(Art::Scroll, "The log and the timeline", Change::Log(!shows_log));
        [log.key('L').lit(shows_log)].into_iter().chain(self.room_button())
    }

    pub(super) fn turn_number(&self) -> usize {
        self.playback.turn() + usize::from(!self.is_over())
    }

    fn turn(&self) -> Widget {
        let number = self.turn_number();
        let turn = text(format!("{} {number}", R::TURN)).size(18.0).typeface(Typeface::Display);
        let is_rewound = self.game.referee.history().is_rewound();
        let name = note(if is_rewound { "Rewound" } else { &self.rules().header().name });
        column([turn.colour(theme::ACCENT), name.size(11.5)])
            .gap(0.0)
            .one_line()
            .width(104.0)
            .clipped()
    }

    /// The sides, over a bar that they share by their strength.
    pub(super) fn balance(&self) -> Widget {
        let sides = self.rules().sides(self.playback.state(), &self.session.looks.liveries);
        let strengths = &self.playback.strengths[self.playback.turn()];
        let shares = sides.iter().zip(strengths).filter(|&(_, &strength)| strength > 0).map(
            |(side, &strength)| {
                let share = Widget::default().fill(side.livery.colour).rounded(3.0);
                share.grow().style(|node| node.flex_grow = strength as f32)
            },
        );
        let bar = row(shares).stretched().gap(3.0).height(10.0);
        let names = sides.iter().map(|side| self.side(side, sides.len() <= MOST_IN_FULL));
        let names =
            row(names).gap(10.0).style(|it| it.justify_content = JustifyContent::SpaceBetween);
        let all = sides.iter().map(|side| format!("{}: {}", side.name, side.standing));
        column([names, bar]).gap(3.0).hint(all.collect::<Vec<_>>().join(".  "))
    }

    fn side(&self, side: &Side, is_in_full: bool) -> Widget {
        let doing = side.seat.and_then(|seat| self.doing(seat));
        let doing = doing.map(|(words, colour)| note(words).size(12.0).bold().colour(colour));
        let name = row([text(&side.name).bold().colour(side.livery.light())]).shrinking(1.0);
        let is_own = side.seat.is_some_and(|seat| self.session.own == [seat]) && side.name != "You";
        // These would crowd out what a player is at, or push it over to the next one's name.
        let giving_way = |part: Widget| if doing.is_some() { part.optional() } else { part };
        let you = is_own.then(|| giving_way(note("(you)").colour(theme::TEXT)));
        let name = name.with(you).one_line();
        // A part that has no room wraps out of sight, and so is never cut in half. The strut keeps
        // the first line from having to take one.
        let strut = Widget::default().height(20.0);
        let parts = side.standing.split(", ").map(|part| note(part).one_line());
        let standing = row([strut]).with(parts).gap(7.0).height(20.0).shrinking(1000.0);
        let standing = standing.style(|node| {
            (node.flex_wrap, node.align_content) = (FlexWrap::Wrap, AlignContent::FlexStart);
            node.margin.left = px(-6);
        });
        let line = row([badge(side.livery), name]).with(is_in_full.then(|| giving_way(standing)));
        line.with(doing.map(Widget::one_line)).gap(5.0).shrinking(1.0)
    }

    /// What a player is at, if that is worth a word.
    fn doing(&self, seat: SeatId) -> Option<(&'static str, Color)> {
        let resigned_after = self.game.current().resigned_after(seat);
        if resigned_after.is_some_and(|turn| turn as usize <= self.playback.turn()) {
            return Some(("resigned", theme::MUTED));
        }
        if self.is_over() || !self.playback.is_live() || self.session.mode == Mode::Watch {
            return None;
        }
        if self.room().is_some() && self.seat_info(seat).is_some_and(|it| it.open) {
            return Some(("free", theme::MUTED));
        }
        if self.game.referee.is_absent(seat) && !self.is_over_days() {
            return Some(("away", theme::DANGER));
        }
        let people = self.game.controllers().iter().filter(|&&it| it == Controller::Human).count();
        if people < 2 || self.game.controllers()[seat.index()] != Controller::Human {
            return None;
        }
        if self.session.active == Some(seat) {
            return Some(("to play", theme::ACCENT));
        }
        self.game.is_confirmed(seat).then_some(("ready", theme::GOOD))
    }

    pub(super) fn clock(&self) -> Option<Widget> {
        let seconds = self.game.referee.time_left()?.as_secs_f32().ceil() as u32;
        let colour = if seconds <= 10 { theme::DANGER } else { theme::TEXT };
        let left = text(format!("{} left", rooms::clock(seconds))).size(17.0).bold();
        // Fixed, so that the bar stays put as the digits change.
        let width = if seconds < 3600 { 84.0 } else { 128.0 };
        let may_pause = self.lobby.is_some_and(Lobby::may_pause);
        let pause = icon_button(Art::Pause, "Pause the timer", PlayIntent::Pause(true)).key('O');
        let clock =
            [icon(Art::Hourglass, colour, 18.0), left.colour(colour).one_line().width(width)];
        Some(row(clock).with(may_pause.then_some(pause)))
    }
}
