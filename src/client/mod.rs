//! The window.
//!
//! Each frame, buttons and keys write messages, systems act on them, and the screens describe
//! afresh what should be seen: a tree of widgets, and figures and marks on the board. Only what
//! differs from the last frame touches entities. So nothing on screen can go stale, and an
//! animation or a rewind is just a position and a time.

mod board;
mod campaign;
mod cues;
mod duel;
mod launch;
mod pacing;
mod platform;
mod play;
mod probe;
mod reactor;
mod rooms;
mod screens;
mod settings;
mod sound;
mod tactics;
#[cfg(test)]
mod tests;
mod theme;
mod ui;

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    log::{Level, LogPlugin},
    prelude::*,
    render::{RenderPlugin, pipelined_rendering::PipelinedRenderingPlugin},
    window::WindowResizeConstraints,
};

pub use launch::{Request, WindowError};

use crate::engine::TurnSet;

/// The exit status after Ctrl-C.
pub const INTERRUPTED: u8 = 130;

#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Screen {
    Title,
    Scenarios,
    Setup,
    History,
    Online,
    Campaign,
    Match,
}

/// The parts of a frame, in order. The engine runs between `Act` and `Follow`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Step {
    Input,
    Act,
    Follow,
    /// The rulesets' views say what they have to show.
    Describe,
    /// The screens put that together.
    Compose,
    Present,
}

fn order_steps(app: &mut App) {
    app.configure_sets(Update, (Step::Input, Step::Act).chain().before(TurnSet::Plan));
    app.configure_sets(
        Update,
        (Step::Follow, Step::Describe, Step::Compose, Step::Present).chain().after(TurnSet::Judge),
    );
}

/// What the player has chosen to be called online.
pub fn own_name() -> Option<String> {
    settings::Settings::load().name()
}

/// Opens the window, in a match or at the menu, and returns when it closes.
pub fn open(request: Option<Request>) -> Result<(), WindowError> {
    // A mistake in a file is told on the terminal, before any window appears.
    let install = request.map(Request::prepare).transpose()?;

    // Bevy's own handler leaves its word for the next frame, which an idle window never draws.
    let _ = ctrlc::try_set_handler(|| {
        TerminalCtrlCHandlerPlugin::gracefully_exit();
        pacing::wake();
    });
    let settings = settings::Settings::load();
    let window = Window {
        title: "Gridlock".into(),
        // Until it has been drawn, it would show whatever was in its memory.
        visible: false,
        mode: settings.window_mode(),
        resolution: settings.window.into(),
        resize_constraints: WindowResizeConstraints {
            min_width: settings::SMALLEST_WINDOW.x as f32,
            min_height: settings::SMALLEST_WINDOW.y as f32,
            ..default()
        },
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(LogPlugin { level: Level::ERROR, ..default() })
        // An idle window draws no frames, so each one has to be complete.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<PipelinedRenderingPlugin>();
    let mut app = App::new();
    platform::explain_failure(|| _ = app.add_plugins(plugins)).map_err(WindowError::Unavailable)?;
    app.insert_resource(settings)
        .insert_resource(ClearColor(theme::BACKGROUND))
        .insert_state(if install.is_some() { Screen::Match } else { Screen::Title });
    app.add_plugins((
        order_steps,
        theme::plugin,
        pacing::plugin,
        settings::plugin,
        cues::plugin,
        ui::plugin,
        board::plugin,
        probe::plugin,
    ));
    app.add_plugins((
        launch::plugin,
        screens::plugin,
        play::plugin,
        campaign::plugin,
        rooms::plugin,
        tactics::plugin,
        reactor::plugin,
        duel::plugin,
    ));
    if let Some(install) = install {
        install(app.world_mut());
    }
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(code) if code.get() == INTERRUPTED => Err(WindowError::Interrupted),
        AppExit::Error(_) => {
            Err(WindowError::Unavailable("the window stopped with an error".into()))
        }
    }
}
