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
mod editor;
mod launch;
#[cfg(any(target_family = "wasm", test))]
mod links;
mod pacing;
mod platform;
mod play;
mod probe;
mod reactor;
mod rooms;
mod screens;
mod settings;
mod sharing;
mod sound;
mod tactics;
#[cfg(test)]
mod tests;
mod theme;
mod thinking;
mod ui;

use bevy::{
    app::PluginGroupBuilder,
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
};

pub use launch::{Request, WindowError};
#[cfg(target_family = "wasm")]
pub use platform::run_in_browser;
#[cfg(not(target_family = "wasm"))]
pub use platform::{INTERRUPTED, open, own_name};

use crate::engine::TurnSet;

#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Screen {
    Title,
    Scenarios,
    Setup,
    History,
    Online,
    Campaign,
    Editor,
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

fn bevy_plugins(window: Window) -> PluginGroupBuilder {
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(LogPlugin { level: Level::ERROR, ..default() })
        // An idle window draws no frames, so each one has to be complete.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });
    #[cfg(not(target_family = "wasm"))]
    let plugins = plugins.disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>();
    plugins
}

fn add_game(app: &mut App, settings: settings::Settings, first: Screen) {
    app.insert_resource(settings).insert_resource(ClearColor(theme::BACKGROUND));
    app.insert_state(first).add_message::<sharing::Share>();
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
        editor::plugin,
        rooms::plugin,
        tactics::plugin,
        reactor::plugin,
        duel::plugin,
    ));
}
