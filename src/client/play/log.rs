//! The panel that folds away: every event in words, and the timeline.

use bevy::prelude::*;

use super::{BoardView, Played, hud::MatchScreen};
use crate::client::{
    theme::{self, Art},
    ui::*,
};

const WIDTH: f32 = 320.0;
/// Of one turn.
const MOST_EVENTS: usize = 58;
/// Enough for one whole turn: its heading, each player's dead, its events and a word on the rest.
const MOST_LINES: usize = MOST_EVENTS + 12;

impl<R: BoardView> MatchScreen<'_, R> {
    /// The latest turn first.
    pub(super) fn log_panel(&self, details: Vec<Widget>) -> Widget {
        let turns = self.playback.turns[..self.playback.turn()].iter().enumerate().rev();
        let mut lines: Vec<_> =
            turns.flat_map(|(index, turn)| self.log_of(index + 1, turn)).take(MOST_LINES).collect();
        if lines.is_empty() {
            lines.push(note("Nothing has happened yet."));
        }
        let list = scroll("log", [column(details).gap(3.0)]).with(lines).gap(3.0);
        let timeline = (self.layout.is_compact || !self.is_reviewing()).then(|| self.timeline());
        column([list])
            .with(timeline)
            .pad(10.0, 8.0)
            .width(WIDTH)
            .fill(theme::INK)
            .when_compact(|it| it.pad(6.0, 6.0))
    }

    fn log_of(&self, number: usize, Played { events, account }: &Played<R>) -> Vec<Widget> {
        let mut told: Vec<_> = events.iter().enumerate().collect();
        if told.len() > MOST_EVENTS {
            told.sort_by_key(|(_, event)| R::is_routine(event));
        }
        let mut lines = vec![heading(format!("{} {number}", R::TURN))];
        let deaths = account.summary.iter().filter(|line| line.icon == Art::Skull);
        lines.extend(deaths.map(|line| text(&line.text).size(13.0).bold()));
        for (place, event) in told.into_iter().take(MOST_EVENTS) {
            let (seat, cells) = self.rules().subject(self.playback.state(), event);
            let livery = seat.map(|seat| self.session.looks.liveries.of(seat));
            let colour = livery.map_or(theme::TEXT, |it| it.light().mix(&theme::TEXT, 0.35));
            let colour = if R::is_routine(event) { colour.mix(&theme::INK, 0.25) } else { colour };
            let remark = account.remarks.get(&place).map_or("", String::as_str);
            let words = note(self.rules().log_line(event) + remark).colour(colour);
            lines.push(row([words.grow()]).role(Role::PointsAt(cells)).rounded(3.0));
        }
        if events.is_empty() {
            lines.push(note("Nothing happens."));
        } else if events.len() > MOST_EVENTS {
            lines.push(note(format!("And {} more.", events.len() - MOST_EVENTS)));
        }
        lines
    }
}
