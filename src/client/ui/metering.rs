//! Lets Bevy see one press or release a frame.
//!
//! Picking looks only at where the pointer is when a frame starts, so in a slow frame it would
//! lose a quick tap, or give two clicks to one widget. This way each input meets the screen that
//! the last one left, in the order in which they came.

use std::collections::VecDeque;

use bevy::{
    ecs::message::MessageCursor,
    input::{
        keyboard::{Key, KeyboardInput},
        mouse::MouseScrollUnit,
        touch::TouchPhase,
    },
    picking::PickingSystems,
    prelude::*,
    window::WindowEvent,
};

use crate::client::{Screen, pacing::Pace};

#[derive(Resource, Default)]
pub struct InputQueue {
    waiting: VecDeque<WindowEvent>,
    /// How many clicks, taps and keys have been let through.
    pub handled: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Press,
    Release,
    Key,
    /// Any number of these can share a frame.
    Passing,
}

fn kind(event: &WindowEvent) -> Kind {
    match event {
        WindowEvent::MouseButtonInput(input) if input.state.is_pressed() => Kind::Press,
        WindowEvent::MouseButtonInput(_) => Kind::Release,
        WindowEvent::TouchInput(touch) if touch.phase == TouchPhase::Started => Kind::Press,
        WindowEvent::TouchInput(touch) if touch.phase != TouchPhase::Moved => Kind::Release,
        WindowEvent::KeyboardInput(input) if input.state.is_pressed() => match input.logical_key {
            Key::Shift | Key::Control | Key::Alt | Key::Super => Kind::Passing,
            _ => Kind::Key,
        },
        _ => Kind::Passing,
    }
}

impl InputQueue {
    fn next_frame(&mut self) -> Vec<WindowEvent> {
        let mut events = Vec::new();
        while let Some(kind) = self.waiting.front().map(kind) {
            // A release goes to what was under the pointer a frame earlier.
            if kind == Kind::Release && !events.is_empty() {
                break;
            }
            events.extend(self.waiting.pop_front());
            self.handled += u32::from(matches!(kind, Kind::Release | Kind::Key));
            if kind != Kind::Passing {
                break;
            }
        }
        events
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<InputQueue>().add_systems(First, meter.before(PickingSystems::Input));
}

fn meter(
    mut queue: ResMut<InputQueue>,
    mut events: ResMut<Messages<WindowEvent>>,
    mut keys: ResMut<Messages<KeyboardInput>>,
    mut seen: Local<MessageCursor<WindowEvent>>,
    (window, screen): (Single<&Window>, Res<NextState<Screen>>),
    mut pace: ResMut<Pace>,
) {
    queue.waiting.extend(seen.read(&events).cloned());
    events.clear();
    keys.clear();
    // The screen that is about to show has no buttons or keys yet.
    if !matches!(*screen, NextState::Unchanged) {
        return pace.keep_going();
    }
    for mut event in queue.next_frame() {
        match &mut event {
            WindowEvent::KeyboardInput(input) => _ = keys.write(input.clone()),
            // A trackpad reports physical pixels, and Bevy scrolls by logical ones.
            WindowEvent::MouseWheel(wheel) if wheel.unit == MouseScrollUnit::Pixel => {
                wheel.x /= window.scale_factor();
                wheel.y /= window.scale_factor();
            }
            _ => {}
        }
        if kind(&event) != Kind::Passing || !queue.waiting.is_empty() {
            pace.keep_going();
        }
        if kind(&event) != Kind::Passing || matches!(event, WindowEvent::CursorMoved(_)) {
            pace.stir();
        }
        events.write(event);
    }
    seen.clear(&events);
}

#[cfg(test)]
mod tests {
    use bevy::input::{ButtonState, mouse::MouseButtonInput};

    use super::*;

    #[test]
    fn two_quick_clicks_are_spread_over_frames_in_their_order() {
        let window = Entity::PLACEHOLDER;
        let moved =
            WindowEvent::CursorMoved(CursorMoved { window, position: Vec2::ONE, delta: None });
        let [press, release] = [ButtonState::Pressed, ButtonState::Released].map(|state| {
            WindowEvent::MouseButtonInput(MouseButtonInput {
                button: MouseButton::Left,
                state,
                window,
            })
        });
        let given = [&moved, &press, &release, &moved, &press, &moved, &release];
        let mut queue = InputQueue { waiting: given.into_iter().cloned().collect(), handled: 0 };
        let sizes = [(); 6].map(|()| queue.next_frame().len());
        assert_eq!((sizes, queue.handled), ([2, 1, 2, 1, 1, 0], 2));
    }
}
