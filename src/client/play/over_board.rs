//! The buttons that lie over the board. They keep away from End turn, so that a double click or a
//! late one neither ends a turn nor shows the next player's orders.

use bevy::prelude::*;

use super::{BoardView, Mode, PlayIntent, PlaybackIntent, hud::MatchScreen};
use crate::client::{theme::Art, ui::*};

impl<R: BoardView> MatchScreen<'_, R> {
    /// Skips the animation, unless the view has something else to `stop`.
    pub(super) fn interruption(&self, stop: Option<Widget>) -> Option<Widget> {
        let skip = || button("Skip", PlaybackIntent::Skip).key(Hotkey::Space);
        let button = stop.or_else(|| self.playback.is_animating().then(skip))?;
        Some(button.style(|node| {
            (node.position_type, node.right, node.bottom) = (PositionType::Absolute, px(8), px(8));
        }))
    }

    /// At a shared screen: who is to look next.
    pub(super) fn hand_over(&self) -> Option<Widget> {
        let (head, words, next) = if let Some(seat) = self.session.awaited {
            let name = format!("Pass the screen to {}", self.rules().header().player(seat));
            let head = row([badge(self.session.looks.liveries.of(seat)), title(name).size(22.0)]);
            (head, "Everyone else, look away.", button("Plan my orders", PlayIntent::TakeSeat))
        } else if self.is_gathering() {
            let reveal = button("Reveal", PlayIntent::Reveal).with_icon(Art::Eye);
            (title("All orders are in").size(22.0), "Call everyone back to the screen.", reveal)
        } else {
            return None;
        };
        let card = card([head, text(words), next.primary()]).centred().gap(8.0).pad(24.0, 14.0);
        Some(column([card]).centred().covering())
    }

    fn is_gathering(&self) -> bool {
        self.session.mode == Mode::Local
            && self.session.is_holding
            && self.playback.is_live()
            && self.game.referee.is_screen_shared()
            && self.game.referee.due().is_none()
            && !self.is_over()
    }
}
