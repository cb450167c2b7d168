//! The bottom bar: what has just happened, the tools, and the one thing to press next.

use bevy::prelude::*;

use super::{BoardView, Hud, Line, Mode, PlayIntent, PlaybackIntent, hud::MatchScreen};
use crate::{
    client::{
        theme::{self, Art},
        ui::*,
    },
    net::Guest,
};

const HEIGHT: f32 = 62.0;
const SUMMARY_LINES: usize = 3;

impl<R: BoardView> MatchScreen<'_, R> {
    pub(super) fn bottom_bar(&self, hud: Hud, notice: Option<Widget>) -> Widget {
        let status = row([self.status_line(notice, &hud.hint).one_line()]).clipped().grow();
        let tools =
            if self.is_reviewing() { vec![self.timeline().width(330.0)] } else { hud.tools };
        let tools = scroll("tools", tools).gap(4.0).snug().style(|node| {
            (node.flex_direction, node.overflow) = (FlexDirection::Row, Overflow::scroll_x());
            node.align_items = AlignItems::Center;
        });
        let card = column([hud.card.unwrap_or_else(|| self.summary())]).grow().clipped();
        let main = hud.main.or_else(|| self.main_button());
        let main = main.map(|it| it.height(HEIGHT).style(|node| node.min_width = px(150)));
        let card = card.height(HEIGHT).style(|node| node.min_width = px(230));
        // The timeline is higher for fingers.
        let height = if self.layout.is_touch { auto() } else { px(HEIGHT) };
        column([
            row([status]).with(hud.tally).gap(16.0).height(20.0),
            row([card, tools]).with(main).gap(8.0).style(|node| node.height = height),
        ])
        .gap(1.0)
        .pad(8.0, 0.0)
        .style(|node| node.padding.bottom = px(5))
        .fill(theme::PANEL)
    }

    /// A `notice` takes the place of the `hint`.
    pub(super) fn status_line(&self, notice: Option<Widget>, hint: &str) -> Widget {
        let hint = || note(self.layout.instruction(hint));
        notice.or_else(|| self.status()).unwrap_or_else(hint).size(13.5)
    }

    /// Whether the timeline is wanted more than any tools.
    pub(super) fn is_reviewing(&self) -> bool {
        let is_looking_back = !self.playback.is_live() && !self.playback.is_rolling();
        is_looking_back || self.is_over() || self.session.seats.is_empty() || self.is_out()
    }

    /// Whether everyone at this screen is out of a match that goes on, as far as it has been shown.
    fn is_out(&self) -> bool {
        let is_out = |&seat| {
            let resigned = self.game.current().has_resigned(seat);
            resigned || self.rules().is_out(self.playback.state(), seat)
        };
        !self.is_over() && !self.session.own.is_empty() && self.session.own.iter().all(is_out)
    }

    /// What is going on, whenever nobody here is planning.
    fn status(&self) -> Option<Widget> {
        if self.session.active.is_some() {
            return None;
        }
        let header = self.rules().header();
        if self.is_out() {
            let words = "You are out. Watch the others play on, or skip to the end.";
            return Some(text(words).bold().colour(theme::ACCENT));
        }
        let waiting: Vec<_> = self.game.waiting_for().map(|seat| header.player(seat)).collect();
        let (turn, turns) = (self.playback.turn(), self.playback.turns.len());
        let may_leave = self.is_over_days() && self.guest.is_some_and(Guest::is_acknowledged);
        if may_leave && self.playback.is_live() && !waiting.is_empty() {
            let advice = "The server has your orders: you can leave, and come back under Online.";
            return Some(
                text(format!("Waiting for {}. {advice}", waiting.join(", "))).colour(theme::GOOD),
            );
        }
        Some(note(if self.playback.is_animating() {
            String::new()
        } else if self.is_over() {
            "The match is over. Step back through it, or play on from any turn.".into()
        } else if turn < turns {
            let words =
                format!("Looking back: {turn} of {turns} played. End returns to the present.");
            self.layout.instruction(&words)
        } else if self.session.mode == Mode::Watch {
            "The record ends here. Play on from it as a new match.".into()
        } else if !self.playback.is_rolling() {
            "Paused.".into()
        } else if waiting.is_empty() && self.room().is_some() && self.has_free_seat() {
            "Your move is played once every seat is taken.".into()
        } else if waiting.is_empty() {
            String::new()
        } else {
            format!("Waiting for {}.", waiting.join(", "))
        }))
    }

    pub(super) fn main_button(&self) -> Option<Widget> {
        let may_withdraw = self.session.mode == Mode::Online
            && self.session.viewer.is_some_and(|seat| self.game.is_confirmed(seat));
        let may_branch = self.game.referee.seed().is_some()
            && (!self.playback.is_live() && !self.playback.is_rolling()
                || self.session.mode == Mode::Watch);
        let may_hurry = self.session.mode == Mode::Local && self.playback.is_rolling();
        Some(if self.is_out() && may_hurry {
            let skip = button("Skip to the end", PlaybackIntent::SkipToEnd).primary();
            skip.enabled(!self.playback.is_hurrying())
        } else if self.playback.is_animating() {
            return None;
        } else if self.is_over() {
            button("Show the result", PlayIntent::ShowResult(true)).primary()
        } else if may_withdraw {
            button("Change my orders", PlayIntent::Withdraw).key('U')
        } else if may_branch {
            button("Play on from here", PlayIntent::Branch).key('B')
        } else {
            return None;
        })
    }

    /// Of the turn shown last, or before the first what the scenario is about.
    pub(super) fn summary(&self) -> Widget {
        if let Some((now, over)) = self.playback.acts().split_last() {
            let over = over
                .iter()
                .flat_map(|&act| [note(act).size(16.0), icon(Art::Head, theme::MUTED, 9.0)]);
            return row(over)
                .with([heading(*now).size(20.0)])
                .gap(10.0)
                .height(HEIGHT)
                .one_line()
                .when_compact(|it| it.wrapping().gap(4.0));
        }
        let Some(played) = self.playback.last_shown() else {
            return text(&self.rules().header().description).size(14.0);
        };
        let line = |Line { icon: art, seat, text: words, cells }: &Line| {
            let colour = seat.map_or(theme::MUTED, |it| self.session.looks.liveries.of(it).light());
            let words = text(words).size(14.0).one_line();
            let words = if *art == Art::Skull { words.bold() } else { words };
            let words = words.when_compact(|words| words.size(13.0).many_lines().grow());
            row([icon(*art, colour, 16.0), words]).role(Role::PointsAt(cells.clone())).rounded(4.0)
        };
        let lines = column(played.account.summary.iter().take(SUMMARY_LINES).map(line)).gap(2.0);
        let replay = tile(Art::Rotate, "Replay", Some('R'.into()), PlaybackIntent::Replay);
        row([replay.enabled(!self.playback.is_animating()), lines.grow()])
            .gap(10.0)
            .when_compact(|it| it.gap(6.0))
    }
}
