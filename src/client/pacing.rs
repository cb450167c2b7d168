//! Draws frames only while something moves, so that an idle window costs nothing.

use std::{sync::OnceLock, time::Duration};

use bevy::{
    prelude::*,
    winit::{EventLoopProxy, EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};

/// A change takes a few frames to pass through states, layout and text.
const SETTLING_FRAMES: u8 = 4;
const LONGEST_SLEEP: Duration = Duration::from_secs(600);

static EVENT_LOOP: OnceLock<EventLoopProxy<WinitUserEvent>> = OnceLock::new();

/// Asks for a frame, from any thread.
pub fn wake() {
    if let Some(event_loop) = EVENT_LOOP.get() {
        let _ = event_loop.send_event(WinitUserEvent::WakeUp);
    }
}

#[derive(Resource)]
pub struct Pace {
    frames_left: u8,
    sleep: Duration,
}

impl Default for Pace {
    fn default() -> Self {
        Self { frames_left: SETTLING_FRAMES, sleep: LONGEST_SLEEP }
    }
}

impl Pace {
    /// Something is changing.
    pub fn keep_going(&mut self) {
        self.frames_left = SETTLING_FRAMES;
    }

    /// Something will change within `delay`.
    pub fn wake_within(&mut self, delay: Duration) {
        self.sleep = self.sleep.min(delay);
    }

    pub fn is_settled(&self) -> bool {
        self.frames_left == 0
    }
}

pub fn plugin(app: &mut App) {
    let _ = EVENT_LOOP.set((**app.world().resource::<EventLoopProxyWrapper>()).clone());
    app.init_resource::<Pace>().add_systems(PostUpdate, set_pace);
}

fn set_pace(mut pace: ResMut<Pace>, mut winit: ResMut<WinitSettings>) {
    pace.frames_left = pace.frames_left.saturating_sub(1);
    let sleep = std::mem::replace(&mut pace.sleep, LONGEST_SLEEP);
    let mode = if pace.is_settled() {
        UpdateMode::reactive_low_power(sleep)
    } else {
        UpdateMode::Continuous
    };
    *winit = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}
