//! The board, for every ruleset: a camera, a tilemap for the ground, figures, and marks.

mod canvas;
mod figures;
mod gestures;
mod ground;
mod marks;
mod tilemap;
mod viewport;

use std::f32::consts::PI;

use bevy::prelude::*;

pub use canvas::{Canvas, Layer, Tag};
pub use figures::{Figure, Pose};
pub use gestures::{BoardInput, Cursor, Stroke, ViewIntent, area};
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

/// The world has the same units, with y pointing up.
fn to_world(point: Vec2, depth: f32) -> Vec3 {
    Vec3::new(point.x, -point.y, depth)
}

/// How far `time` is from `start` to `end`, from 0 to 1.
pub fn progress(time: f32, start: f32, end: f32) -> f32 {
    ((time - start) / (end - start).max(f32::EPSILON)).clamp(0.0, 1.0)
}

pub fn ease(progress: f32) -> f32 {
    EaseFunction::SmoothStep.sample_clamped(progress)
}

/// From 0 to a little over 1, and back to 1: the size of something that appears.
pub fn pop(progress: f32) -> f32 {
    EaseFunction::BackOut.sample_clamped(progress)
}

/// From 0 to 1 and back to 0.
pub fn arc(progress: f32) -> f32 {
    (PI * progress).sin().max(0.0)
}

pub fn plugin(app: &mut App) {
    app.add_plugins((bevy_ecs_tilemap::TilemapPlugin, gestures::plugin, viewport::plugin));
    app.init_resource::<Canvas>();
    app.add_systems(Update, canvas::wipe.after(viewport::fit).in_set(Step::Follow));
    let present = (tilemap::lay, figures::present, marks::present_marks, marks::present_labels);
    app.add_systems(Update, (canvas::veil, present).chain().in_set(Step::Present));
}
