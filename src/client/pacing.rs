//! Draws frames only while something moves, so that an idle window costs nothing.

use std::time::Duration;

use bevy::{
    diagnostic::FrameCount,
    platform::time::Instant,
    prelude::*,
    window::{WindowResized, WindowScaleFactorChanged},
    winit::{UpdateMode, WinitSettings},
};

pub use super::platform::wake;
use super::{board::Ground, platform::Alarm, settings::Settings};

/// A change takes a few frames to pass through states, layout and text.
const SETTLING_FRAMES: u8 = 4;
const LONGEST_SLEEP: Duration = Duration::from_secs(600);

/// Figures breathe and atoms circle for this long after the last sign of life.
const IDLE_SECONDS: f32 = 6.0;
const IDLE_FRAME: Duration = Duration::from_millis(33);

#[derive(Resource)]
pub struct Pace {
    frames_left: u8,
    sleep: Duration,
    stirred: Instant,
}

impl Default for Pace {
    fn default() -> Self {
        Self { frames_left: SETTLING_FRAMES, sleep: LONGEST_SLEEP, stirred: Instant::now() }
    }
}

impl Pace {
    /// Something is changing.
    pub fn keep_going(&mut self) {
        self.frames_left = SETTLING_FRAMES;
    }

    /// The user has done something, or a turn has been shown.
    pub fn stir(&mut self) {
        self.stirred = Instant::now();
    }

    pub fn since_stirred(&self) -> Duration {
        self.stirred.elapsed()
    }

    /// Something will change within `delay`.
    pub fn wake_within(&mut self, delay: Duration) {
        self.sleep = self.sleep.min(delay);
    }

    pub fn is_settled(&self) -> bool {
        self.frames_left == 0
    }
}

/// The motion that things have while nothing happens.
#[derive(Resource, Clone, Copy, Default)]
pub struct Idle {
    /// In seconds. It runs slower and slower as the motion dies down.
    pub time: f32,
    /// From 1 down to 0.
    pub strength: f32,
}

impl Idle {
    /// Swings between -1 and 1 so many times a second, out of step for each `id`.
    pub fn wave(self, id: u32, hertz: f32) -> f32 {
        self.strength * (std::f32::consts::TAU * hertz * self.time + 2.4 * id as f32).sin()
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Pace>().init_resource::<Idle>().init_resource::<Alarm>();
    app.add_systems(PreUpdate, (follow_size, run_idle_motion))
        .add_systems(PostUpdate, (show_window, set_pace).chain());
}

fn show_window(frames: Res<FrameCount>, mut window: Single<&mut Window>, mut pace: ResMut<Pace>) {
    if !window.visible {
        window.visible = frames.0 >= SETTLING_FRAMES.into();
        pace.keep_going();
    }
}

/// The board is fitted to the layout of the frame before, so one frame is not enough.
fn follow_size(
    mut sizes: MessageReader<WindowResized>,
    mut densities: MessageReader<WindowScaleFactorChanged>,
    mut pace: ResMut<Pace>,
) {
    if sizes.read().count() + densities.read().count() > 0 {
        pace.keep_going();
    }
}

fn run_idle_motion(
    mut idle: ResMut<Idle>,
    mut pace: ResMut<Pace>,
    (time, settings): (Res<Time>, Res<Settings>),
    board: Option<Res<Ground>>,
) {
    let left = IDLE_SECONDS - pace.since_stirred().as_secs_f32();
    let may_move = board.is_some() && !settings.reduced_motion;
    idle.strength = if may_move { left.clamp(0.0, 1.0) } else { 0.0 };
    idle.time += time.delta_secs().min(0.1) * idle.strength;
    if idle.strength > 0.0 {
        pace.wake_within(IDLE_FRAME);
    }
}

fn set_pace(mut pace: ResMut<Pace>, mut alarm: ResMut<Alarm>, mut winit: ResMut<WinitSettings>) {
    pace.frames_left = pace.frames_left.saturating_sub(1);
    alarm.set(std::mem::replace(&mut pace.sleep, LONGEST_SLEEP));
    let mode = if pace.is_settled() {
        UpdateMode::reactive_low_power(LONGEST_SLEEP)
    } else {
        UpdateMode::Continuous
    };
    *winit = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}
