//! Fits the interface to the screen, and to fingers.

use bevy::{input::touch::TouchPhase, prelude::*, window::WindowEvent};

use super::{Face, Role, Widget};
use crate::client::settings::Settings;

/// Screens are laid out for this size. A smaller window shrinks them, and a larger one gives more
/// room as well as larger text.
const DESIGN_SIZE: Vec2 = Vec2::new(1100.0, 690.0);
/// The same for a phone held sideways, where that would make the text too small to read.
const COMPACT_SIZE: Vec2 = Vec2::new(960.0, 440.0);
/// In the screen's own pixels: a lower window is compact.
const LOWEST_ROOMY: f32 = 520.0;
/// The least that a finger can hit, in the same.
const FINGER: f32 = 44.0;

/// A line of text, and the field's border.
const FIELD_TEXT_HEIGHT: f32 = 19.0;
const TOUCH_WORDS: [(&str, &str); 8] = [
    (", or drag a box round several.", ". Hold a finger on anything to look at it."),
    ("Esc lets go.", "Hold a finger on an enemy for the odds."),
    ("Press Esc, then", "Press the lit button again, then"),
    (" End returns to the present.", ""),
    ("Point at ", "Hold a finger on "),
    ("point at ", "hold a finger on "),
    ("Click ", "Tap "),
    ("click ", "tap "),
];
const COMPACT_WORDS: [(&str, &str); 2] =
    [("at the bottom left", "on the right"), ("at the top right", "on the left")];

#[derive(Resource, Clone, Copy, Default)]
pub struct Layout {
    /// Whether the screen was last touched, and not clicked.
    pub is_touch: bool,
    /// Whether it is too low for the usual arrangement.
    pub is_compact: bool,
    /// [`FINGER`] in the interface's units.
    finger: f32,
}

impl Layout {
    pub(super) fn adapt(self, widget: &mut Widget) {
        if let Some(change) = widget.when_compact.take().filter(|_| self.is_compact) {
            *widget = change(std::mem::take(widget));
        }
        if self.is_touch {
            widget.children.retain(|child| !child.face.is_key_cap);
            self.enlarge(&mut widget.face);
        }
        for child in &mut widget.children {
            self.adapt(child);
        }
    }

    fn enlarge(self, Face { node, role, is_target, .. }: &mut Face) {
        if matches!(role, Role::Field(_)) {
            // Its text stays in the middle.
            let more = px((self.finger - FIELD_TEXT_HEIGHT).max(0.0) / 2.0);
            (node.padding.top, node.padding.bottom) = (more, more);
        } else if *is_target || matches!(role, Role::Slider(_)) {
            for least in [&mut node.min_width, &mut node.min_height] {
                if !matches!(*least, Val::Px(pixels) if pixels > self.finger) {
                    *least = px(self.finger);
                }
            }
        }
    }

    /// An instruction, which is written for a mouse and a large window, as it suits the screen.
    pub fn instruction(self, words: &str) -> String {
        let changes = TOUCH_WORDS.iter().filter(|_| self.is_touch);
        let changes = changes.chain(COMPACT_WORDS.iter().filter(|_| self.is_compact));
        changes.fold(words.into(), |words, (from, to)| words.replace(from, to))
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Layout>().add_systems(PreUpdate, (note_pointer, fit));
}

/// Only when a press ends, so that nothing moves away from under it.
fn note_pointer(mut events: MessageReader<WindowEvent>, mut layout: ResMut<Layout>) {
    for event in events.read() {
        match event {
            WindowEvent::TouchInput(touch) if touch.phase == TouchPhase::Ended => {
                layout.is_touch = true;
            }
            WindowEvent::MouseButtonInput(input) if !input.state.is_pressed() => {
                layout.is_touch = false;
            }
            _ => {}
        }
    }
}

fn fit(
    (window, settings): (Single<&Window>, Res<Settings>),
    (mut layout, mut scale): (ResMut<Layout>, ResMut<UiScale>),
) {
    layout.is_compact = window.height() < LOWEST_ROOMY;
    let design = if layout.is_compact { COMPACT_SIZE } else { DESIGN_SIZE };
    let fit = (window.size() / design).min_element().max(0.3);
    let wanted = fit.min(1.0).max(0.85 * fit) * settings.interface_size;
    if scale.0 != wanted {
        scale.0 = wanted;
    }
    // Bevy rounds each edge to a pixel.
    layout.finger = (FINGER + 1.0) / wanted;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_phrase_that_is_replaced_is_still_in_use() {
        let instructions = concat!(
            include_str!("../tactics/bar.rs"),
            include_str!("../tactics/lessons.rs"),
            include_str!("../duel/choosing.rs"),
            include_str!("../play/bottom_bar.rs"),
            include_str!("../../../scenarios/campaign/campaign-1.ron"),
        );
        for (phrase, _) in TOUCH_WORDS.iter().chain(&COMPACT_WORDS) {
            assert!(instructions.contains(phrase), "{phrase}");
        }
    }
}
