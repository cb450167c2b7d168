//! The board, for every ruleset: a tilemap for the ground, and marks on top of it.

mod canvas;
mod ground;
mod viewport;

use bevy::prelude::*;

pub use canvas::{Canvas, Layer};
pub use ground::Ground;
pub use viewport::Viewport;

use super::Step;
use crate::grid::{Cell, Offset};

/// A cell's centre in board units: one to a cell, with y pointing down.
pub fn centre(cell: Cell) -> Vec2 {
    Vec2::new(cell.x.into(), cell.y.into())
}

pub fn vector(offset: Offset) -> Vec2 {
    Vec2::new(offset.dx.into(), offset.dy.into())
}

/// How far `time` is from `start` to `end`, from 0 to 1.
pub fn progress(time: f32, start: f32, end: f32) -> f32 {
    ((time - start) / (end - start)).clamp(0.0, 1.0)
}

pub fn ease(progress: f32) -> f32 {
    EaseFunction::SmoothStep.sample_clamped(progress)
}

pub fn plugin(app: &mut App) {
    app.add_plugins(bevy_ecs_tilemap::TilemapPlugin)
        .init_resource::<Viewport>()
        .init_resource::<Canvas>();
    app.add_systems(Update, (viewport::fit, canvas::wipe).chain().in_set(Step::Follow));
    app.add_systems(
        Update,
        ((ground::lay, ground::place).chain(), canvas::present).in_set(Step::Present),
    );
}
