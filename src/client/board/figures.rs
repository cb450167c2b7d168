//! Each figure is an entity that lasts while it is in view, with a child for each of its parts.
//! Its pose comes from the playback alone, so a rewind cannot leave anything behind.

use std::collections::HashMap;

use bevy::{prelude::*, sprite::Anchor};

use super::{Canvas, Viewport, to_world};
use crate::client::theme::{self, Gallery, Livery, Model, Models, Motion, Part};

/// The side of a model's square, in cells.
const MODEL_SIZE: f32 = 1.0;
const BASE_SIZE: Vec2 = Vec2::new(0.78, 0.38);
/// Pixels to a cell below which a figure is one picture, and then only its team's shape.
const JOINTED_FROM: f32 = 30.0;
const DRAWN_FROM: f32 = 13.0;

#[derive(Component, Clone, Debug, PartialEq)]
pub struct Figure {
    /// The same in every frame.
    pub id: u32,
    pub model: Model,
    pub livery: Livery,
    /// The middle of the cell that it stands on.
    pub at: Vec2,
    pub pose: Pose,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// 1 to the right, and -1 to the left.
    pub facing: f32,
    /// Forwards, in radians.
    pub lean: f32,
    /// Above its base, in cells.
    pub lift: f32,
    /// How much taller and thinner than at rest.
    pub stretch: f32,
    /// The weapon: -1 drawn back, 0 at rest, and 1 at the blow.
    pub swing: f32,
    /// 1 for all white.
    pub flash: f32,
    pub opacity: f32,
    pub size: f32,
    pub has_base: bool,
}

impl Default for Pose {
    fn default() -> Self {
        let (lean, lift, stretch, swing, flash) = default();
        Self {
            facing: 1.0,
            lean,
            lift,
            stretch,
            swing,
            flash,
            opacity: 1.0,
            size: 1.0,
            has_base: true,
        }
    }
}

impl Figure {
    /// From the middle of its cell to its feet.
    pub const FEET: Vec2 = Vec2::new(0.0, 0.25);

    /// Those further to the front are nearer; those alike lie together, to be drawn in one batch.
    fn transform(&self) -> Transform {
        let row = ((self.at.y + 4.0) * 4.0).round() / 2.0;
        let model = if let Model::Drawn(figurine) = self.model { figurine as u8 } else { 0 };
        let batch = f32::from(model) / 64.0 + f32::from(self.livery.shape as u8 % 8) / 512.0;
        Transform::from_translation(to_world(self.at + Self::FEET, 20.0 + row + batch))
    }

    fn body(&self) -> Transform {
        let Pose { facing, lean, lift, stretch, size, .. } = self.pose;
        let scale = MODEL_SIZE * size * Vec2::new(facing * (1.0 - stretch / 2.0), 1.0 + stretch);
        Transform::from_xyz(0.0, lift, 0.0)
            .with_rotation(Quat::from_rotation_z(-lean * facing))
            .with_scale(scale.extend(1.0))
    }

    fn weapon(&self, motion: Motion, pivot: Vec2) -> Transform {
        let swing = self.pose.swing;
        let (turn, slide) = match motion {
            Motion::Swing => (swing * if swing < 0.0 { 0.9 } else { 1.35 }, Vec2::ZERO),
            Motion::Thrust => (0.0, Vec2::X * 0.07 * swing),
            Motion::Couch => (0.7 * swing.abs().sqrt(), Vec2::X * 0.07 * swing),
            Motion::Aim => (-0.3 * swing.abs(), Vec2::X * 0.03 * swing),
            Motion::Raise => (0.45 * swing, Vec2::Y * 0.09 * swing.abs()),
        };
        let grip = (pivot - Model::FEET + slide).extend(1.0 / 1024.0);
        let body = self.body();
        let rotation = body.rotation * Quat::from_rotation_z(-turn * self.pose.facing);
        Transform { translation: body.transform_point(grip), rotation, ..body }
    }
}

#[derive(Component, Clone, Copy, PartialEq)]
pub enum Piece {
    /// The base's side and its shadow.
    Rim,
    Base,
    Body,
    Weapon,
}

#[derive(Component, Clone, Copy, PartialEq)]
pub enum Detail {
    Token,
    Whole,
    Jointed,
}

/// Which copy of a figure this is, on a wrapping map.
#[derive(Component, Clone, Copy, PartialEq)]
pub struct Lap(u8);

pub fn present(
    mut commands: Commands,
    (canvas, viewport): (Res<Canvas>, Res<Viewport>),
    mut painter: Painter,
    mut shown: Query<(Entity, &mut Figure, &Lap, &Detail, &mut Transform, &Children)>,
    mut pieces: Query<(&Piece, &mut Sprite, &mut Transform), Without<Figure>>,
) {
    let mut wanted = HashMap::new();
    for figure in &canvas.figures {
        for (lap, at) in viewport.copies(figure.at, figure.pose.size) {
            wanted.insert((figure.id, lap), Figure { at, ..figure.clone() });
        }
    }
    let detail = match canvas.cell_size {
        ..DRAWN_FROM => Detail::Token,
        ..JOINTED_FROM => Detail::Whole,
        _ => Detail::Jointed,
    };
    for (entity, mut old, lap, old_detail, mut transform, children) in &mut shown {
        let key = (old.id, lap.0);
        let is_alike =
            wanted.get(&key).is_some_and(|it| it.model == old.model) && *old_detail == detail;
        let Some(figure) = is_alike.then(|| wanted.remove(&key)).flatten() else {
            commands.entity(entity).despawn();
            continue;
        };
        if *old != figure {
            *transform = figure.transform();
            let mut parts = pieces.iter_many_mut(children);
            while let Some((&piece, mut sprite, mut transform)) = parts.fetch_next() {
                (*sprite, *transform) = painter.looks(&figure, piece, detail);
            }
            *old = figure;
        }
    }
    for ((_, lap), figure) in wanted {
        let root = (Lap(lap), detail, figure.transform(), Visibility::default(), figure.clone());
        let mut root = commands.spawn(root);
        let weapon = figure.model.weapon().map(|(_, pivot)| pivot);
        let parts: &[Piece] = match detail {
            Detail::Token => &[Piece::Base],
            Detail::Jointed if weapon.is_some() => {
                &[Piece::Rim, Piece::Base, Piece::Body, Piece::Weapon]
            }
            Detail::Jointed => &[Piece::Rim, Piece::Base, Piece::Body],
            Detail::Whole => &[Piece::Base, Piece::Body],
        };
        for &piece in parts {
            let anchor = match piece {
                Piece::Rim | Piece::Base => Vec2::ZERO,
                Piece::Body => Model::FEET,
                Piece::Weapon => weapon.unwrap_or_default(),
            };
            root.with_child((piece, Anchor(anchor), painter.looks(&figure, piece, detail)));
        }
    }
}

#[derive(bevy::ecs::system::SystemParam)]
pub struct Painter<'w> {
    gallery: Res<'w, Gallery>,
    models: ResMut<'w, Models>,
    images: ResMut<'w, Assets<Image>>,
}

impl Painter<'_> {
    fn looks(&mut self, figure: &Figure, piece: Piece, detail: Detail) -> (Sprite, Transform) {
        let Figure { model, livery, pose, .. } = figure;
        let (part, transform) = match (piece, model.weapon()) {
            (Piece::Rim | Piece::Base, _) => return self.base(figure, piece, detail),
            (Piece::Weapon, Some((motion, pivot))) => (Part::Weapon, figure.weapon(motion, pivot)),
            _ if detail == Detail::Whole => (Part::Whole, figure.body()),
            _ => (Part::Body, figure.body()),
        };
        // A tint brighter than white washes the picture out.
        let glare = 1.0 + 24.0 * pose.flash * pose.flash;
        let sprite = Sprite {
            image: self.models.get(model, livery.colour, &mut self.images),
            rect: Some(model.rect(part)),
            custom_size: Some(Vec2::ONE),
            color: LinearRgba::new(glare, glare, glare, pose.opacity).into(),
            ..default()
        };
        (sprite, transform)
    }

    fn base(&self, figure: &Figure, piece: Piece, detail: Detail) -> (Sprite, Transform) {
        let Figure { livery, pose, .. } = figure;
        let (colour, size, place) = match (piece, detail) {
            (_, Detail::Token) => (livery.colour, Vec2::splat(1.15), Figure::FEET),
            (Piece::Rim, _) => {
                (livery.colour.mix(&theme::INK, 0.6), BASE_SIZE, Vec2::new(0.0, -0.045))
            }
            _ => (livery.light(), BASE_SIZE, Vec2::ZERO),
        };
        let sprite = Sprite {
            image: self.gallery.get(livery.shape),
            custom_size: Some(size * pose.size),
            color: colour.with_alpha(if pose.has_base { pose.opacity } else { 0.0 }),
            ..default()
        };
        // All bases lie under all figures.
        let depth = 10.0 + f32::from(piece as u8) + f32::from(livery.shape as u8) / 128.0;
        let depth = depth - figure.transform().translation.z;
        (sprite, Transform::from_translation(place.extend(depth)))
    }
}
