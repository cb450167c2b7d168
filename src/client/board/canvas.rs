//! What is drawn on the ground this frame, in board units.
//!
//! On a wrapping map every mark is repeated beyond the edges. So whatever leaves by one side
//! arrives at the other, and no view has to know of the seam.

use bevy::prelude::*;

use super::{Ground, Viewport};
use crate::client::theme::{self, Art, Fonts, Gallery};

/// Smaller text cannot be read, and is left out.
const SMALLEST_TEXT: f32 = 8.0;

/// From back to front.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layer {
    Tint = 1,
    Goal,
    Path,
    Body,
    Icon,
    Order,
    Gauge,
    GaugeFill,
    Effect,
    Caption,
    Veil,
    Cursor,
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    art: Art,
    at: Vec2,
    pub size: Vec2,
    /// Clockwise, in radians.
    pub turn: f32,
    colour: Color,
    layer: Layer,
}

#[derive(Component, Clone, Debug, PartialEq)]
pub struct Label {
    text: String,
    at: Vec2,
    size: f32,
    colour: Color,
    layer: Layer,
}

#[derive(Resource, Default)]
pub struct Canvas {
    marks: Vec<Mark>,
    labels: Vec<Label>,
    /// Pixels to a cell, for views to leave out detail that would be too small.
    pub cell_size: f32,
}

impl Canvas {
    pub fn put(&mut self, layer: Layer, art: Art, at: Vec2, size: f32, colour: Color) -> &mut Mark {
        self.marks.push_mut(Mark { art, at, size: Vec2::splat(size), turn: 0.0, colour, layer })
    }

    pub fn rect(&mut self, layer: Layer, rect: Rect, colour: Color) {
        self.put(layer, Art::Square, rect.center(), 0.0, colour).size = rect.size();
    }

    pub fn line(&mut self, layer: Layer, from: Vec2, to: Vec2, width: f32, colour: Color) {
        // Half of the picture is clear margin, which smooths a slanting line's edges.
        let mark = self.put(layer, Art::Line, from.midpoint(to), 0.0, colour);
        (mark.size, mark.turn) =
            (Vec2::new(from.distance(to), 2.0 * width), (to - from).to_angle());
    }

    pub fn dashes(&mut self, layer: Layer, from: Vec2, to: Vec2, width: f32, colour: Color) {
        let count = (from.distance(to) * 4.0).round().max(1.0);
        for dash in 0..count as u32 {
            let [start, end] = [0.0, 0.6].map(|part| from.lerp(to, (dash as f32 + part) / count));
            self.line(layer, start, end, width, colour);
        }
    }

    pub fn arrow(&mut self, layer: Layer, from: Vec2, to: Vec2, width: f32, colour: Color) {
        let (way, head) = ((to - from).normalize_or_zero(), 3.2 * width);
        self.line(layer, from, to - way * head * 0.6, width, colour);
        self.put(layer, Art::Head, to - way * head * 0.45, head, colour).turn = way.to_angle();
    }

    /// Bold text, centred on `at`, above the marks of its layer.
    pub fn label(
        &mut self,
        layer: Layer,
        text: impl Into<String>,
        at: Vec2,
        size: f32,
        colour: Color,
    ) {
        if size * self.cell_size >= SMALLEST_TEXT {
            self.labels.push(Label { text: text.into(), at, size, colour, layer });
        }
    }

    /// Text on a dark plate, readable over anything.
    pub fn caption(&mut self, text: impl Into<String>, at: Vec2, size: f32, colour: Color) {
        let (text, size) = (text.into(), size.max(11.0 / self.cell_size.max(1.0)));
        let plate = Vec2::new(0.68 * text.chars().count() as f32 + 0.5, 1.3) * size;
        self.rect(
            Layer::Caption,
            Rect::from_center_size(at, plate),
            theme::INK.with_alpha(colour.alpha()),
        );
        self.label(Layer::Caption, text, at, size, colour);
    }

    pub fn label_texts(&self) -> impl Iterator<Item = &str> {
        self.labels.iter().map(|label| label.text.as_str())
    }

    /// Dims the copy beyond the edges, hides what sticks out of it, and outlines the real map.
    fn veil(&mut self, ground: &Ground) {
        let (map, copy) = (ground.map(), ground.extent);
        for (inner, outer, colour) in [
            (map, copy, theme::BACKGROUND.with_alpha(0.84)),
            (copy, copy.inflate(64.0), theme::BACKGROUND),
            (map, map.inflate(1.5 / self.cell_size), theme::MUTED),
        ] {
            self.rect(
                Layer::Veil,
                Rect::new(outer.min.x, outer.min.y, outer.max.x, inner.min.y),
                colour,
            );
            self.rect(
                Layer::Veil,
                Rect::new(outer.min.x, inner.max.y, outer.max.x, outer.max.y),
                colour,
            );
            self.rect(
                Layer::Veil,
                Rect::new(outer.min.x, inner.min.y, inner.min.x, inner.max.y),
                colour,
            );
            self.rect(
                Layer::Veil,
                Rect::new(inner.max.x, inner.min.y, outer.max.x, inner.max.y),
                colour,
            );
        }
    }
}

pub fn wipe(mut canvas: ResMut<Canvas>, viewport: Res<Viewport>) {
    canvas.marks.clear();
    canvas.labels.clear();
    canvas.cell_size = viewport.cell_size();
}

pub fn present(
    mut commands: Commands,
    mut canvas: ResMut<Canvas>,
    (ground, viewport): (Option<Res<Ground>>, Res<Viewport>),
    (gallery, fonts): (Res<Gallery>, Res<Fonts>),
    mut sprites: Query<(Entity, &mut Mark, &mut Sprite, &mut Transform), Without<Label>>,
    mut texts: Query<(Entity, &mut Label)>,
) {
    let wrapping = ground.as_deref().filter(|ground| ground.margin > 0);
    wrapping.into_iter().for_each(|ground| canvas.veil(ground));
    let (period, scale) = (wrapping.map(|ground| ground.map().size()), viewport.cell_size());
    let visible =
        wrapping.map_or(viewport.visible(), |ground| ground.extent.intersect(viewport.visible()));
    let places = |at: Vec2, reach: f32, layer: Layer| {
        let laps: &[f32] = if period.is_some() && (layer as u8) < Layer::Veil as u8 {
            &[-1.0, 0.0, 1.0]
        } else {
            &[0.0]
        };
        let copies = laps.iter().flat_map(move |&x| {
            laps.iter().map(move |&y| at + period.unwrap_or_default() * Vec2::new(x, y))
        });
        copies
            .filter(move |&at| visible.inflate(reach).contains(at))
            .map(|at| viewport.to_world(at))
    };

    let mut shown = sprites.iter_mut();
    for mark in &canvas.marks {
        for at in places(mark.at, mark.size.max_element(), mark.layer) {
            let mark = Mark { at, size: mark.size * scale, ..*mark };
            let looks = || {
                // Sprites of one picture lie together, so that they are drawn in one batch.
                let depth = f32::from(mark.layer as u8) + f32::from(mark.art as u8) / 256.0;
                let sprite = Sprite {
                    image: gallery.get(mark.art),
                    color: mark.colour,
                    custom_size: Some(mark.size),
                    ..default()
                };
                (
                    sprite,
                    Transform::from_translation(at.extend(depth))
                        .with_rotation(Quat::from_rotation_z(-mark.turn)),
                )
            };
            match shown.next() {
                Some((_, old, ..)) if *old == mark => {}
                Some((_, mut old, mut sprite, mut transform)) => {
                    (*old, (*sprite, *transform)) = (mark, looks())
                }
                None => _ = commands.spawn((mark, looks())),
            }
        }
    }
    shown.for_each(|(surplus, ..)| commands.entity(surplus).despawn());

    let mut shown = texts.iter_mut();
    for label in &canvas.labels {
        for at in places(label.at, 2.0, label.layer) {
            let label =
                Label { at: at.round(), size: (label.size * scale).round(), ..label.clone() };
            let mut entity = match shown.next() {
                Some((_, old)) if *old == label => continue,
                Some((entity, _)) => commands.entity(entity),
                None => commands.spawn_empty(),
            };
            let transform =
                Transform::from_translation(label.at.extend(f32::from(label.layer as u8) + 0.5));
            entity.insert((
                Text2d::new(&label.text),
                fonts.get(label.size, theme::Typeface::Bold),
                TextColor(label.colour),
                transform,
                label,
            ));
        }
    }
    shown.for_each(|(surplus, _)| commands.entity(surplus).despawn());
}
