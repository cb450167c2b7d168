//! On a low screen, what the top and bottom bars hold stands at the sides, so that the board has all
//! the height.

use bevy::prelude::*;

use super::{BoardView, Hud, RoomIntent, hud::MatchScreen};
use crate::client::{board::BoardInput, settings::Change, theme, ui::*};

/// One button, or four above a view's own panel.
const LEFT_WIDTHS: [f32; 2] = [66.0, 240.0];
const RIGHT_WIDTH: f32 = 300.0;

/// A panel hides a unit's card and its orders, so a tap on the board closes it.
pub fn close_panels(
    (mut inputs, layout): (MessageReader<BoardInput>, Res<Layout>),
    (mut changes, mut room): (MessageWriter<Change>, MessageWriter<RoomIntent>),
) {
    if inputs.read().count() > 0 && layout.is_compact {
        changes.write(Change::Log(false));
        room.write(RoomIntent::Show(false));
    }
}

impl<R: BoardView> MatchScreen<'_, R> {
    pub(super) fn left_rail(&self, views: Vec<Widget>, side: Option<Widget>) -> Widget {
        let buttons = [self.menu_button()].into_iter().chain(self.panel_buttons()).chain(views);
        let buttons = buttons.map(|it| it.size(12.0).pad(0.0, 0.0).wrapping().gap(2.0));
        let width = LEFT_WIDTHS[usize::from(side.is_some())];
        let rail = match side {
            Some(side) => {
                let side = side.pad(4.0, 0.0).grow().style(|node| node.width = auto());
                column([row(buttons.map(Widget::grow)).gap(4.0), side])
            }
            None => {
                let number = title(self.turn_number().to_string()).size(20.0);
                let turn = column([note(R::TURN).size(11.5), number]).colour(theme::ACCENT);
                column([turn.gap(0.0).centred()]).with(buttons).gap(3.0)
            }
        };
        rail.pad(5.0, 5.0).width(width).fill(theme::PANEL)
    }

    /// A `panel` covers all but the main button.
    pub(super) fn right_rail(
        &self,
        hud: Hud,
        strip: Option<Widget>,
        notice: Option<Widget>,
        panel: Option<Widget>,
    ) -> Widget {
        let main = hud.main.or_else(|| self.main_button()).map(|it| it.height(52.0));
        let parts = if let Some(panel) = panel {
            let panel = panel.rounded(8.0).grow().style(|node| node.width = auto());
            column([panel]).with(notice.map(|it| it.size(13.5)))
        } else {
            let card = hud.card.unwrap_or_else(|| self.summary());
            let words = scroll("status", strip).with([self.status_line(notice, &hud.hint), card]);
            let tools = if self.is_reviewing() {
                self.timeline()
            } else {
                row(hud.tools).gap(3.0).in_columns(4)
            };
            column([self.balance(), words, tools]).with(hud.tally.map(Widget::clipped))
        };
        column(self.clock())
            .with([parts.grow()])
            .with(main)
            .pad(6.0, 6.0)
            .width(RIGHT_WIDTH)
            .fill(theme::PANEL)
    }
}
