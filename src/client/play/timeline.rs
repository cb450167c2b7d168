//! The controls for looking back.

use bevy::{prelude::*, ui_widgets::ValueChange};

use super::{BoardView, Mode, PlaybackIntent, hud::MatchScreen};
use crate::client::{
    settings::Change,
    theme::{self, Art},
    ui::*,
};

pub fn scrub(change: On<ValueChange<f32>>, mut intents: MessageWriter<PlaybackIntent>) {
    intents.write(PlaybackIntent::Scrub(change.value));
}

impl<R: BoardView> MatchScreen<'_, R> {
    /// They work while the timeline is folded away, too.
    pub(super) fn timeline_keys(&self) -> Vec<Widget> {
        let mut keys = vec![
            shortcut(Hotkey::Home, PlaybackIntent::ToStart),
            shortcut(Hotkey::End, PlaybackIntent::ToPresent),
            shortcut(',', PlaybackIntent::StepBack),
            shortcut('.', PlaybackIntent::StepForward),
            shortcut('T', Change::Speed(self.settings.next_speed())),
        ];
        keys.push(if self.can_run() {
            shortcut('P', PlaybackIntent::PlayOrPause)
        } else {
            default()
        });
        keys
    }

    fn can_run(&self) -> bool {
        let is_between_bots = self.session.seats.is_empty() && self.session.mode == Mode::Local;
        !self.playback.is_live() || is_between_bots && !self.is_over()
    }

    pub(super) fn timeline(&self) -> Widget {
        let (turn, turns) = (self.playback.turn(), self.playback.turns.len());
        let played = turn as f32 / turns.max(1) as f32;
        let knob = Widget::default()
            .width(14.0)
            .height(14.0)
            .rounded(7.0)
            .fill(theme::TEXT)
            .at(Vec2::ZERO);
        let knob = knob.style(|node| {
            (node.left, node.top, node.margin) = (percent(100.0 * played), px(4), px(-7).left());
        });
        let track = row([meter(played, theme::ACCENT).grow(), knob]).grow().height(22.0);
        let track = row([track.inert()]).role(Role::Slider(played));

        let (has_past, has_future) = (turn > 0 || self.playback.is_animating(), turn < turns);
        let run = if self.can_run() && self.playback.is_rolling() { Art::Pause } else { Art::Play };
        let control =
            |art, hint, intent, is_enabled| icon_button(art, hint, intent).enabled(is_enabled);
        let speed =
            button(format!("{}x", self.settings.speed), Change::Speed(self.settings.next_speed()));
        let buttons = [
            control(Art::ToStart, "To the start (Home)", PlaybackIntent::ToStart, has_past),
            control(Art::StepBack, "A turn back (,)", PlaybackIntent::StepBack, has_past),
            control(run, "Play or pause (P)", PlaybackIntent::PlayOrPause, self.can_run()),
            control(Art::StepForward, "A turn on (.)", PlaybackIntent::StepForward, has_future),
            control(Art::ToEnd, "To the present (End)", PlaybackIntent::ToPresent, has_future),
            speed.hint("The speed of animations (T)").optional(),
        ];
        column([
            track.style(|node| node.margin = px(8).horizontal()),
            row(buttons.map(Widget::grow)).gap(3.0),
        ])
        .gap(0.0)
    }
}
