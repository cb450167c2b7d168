//! Shows the canvas's marks and labels. They have no identity, so their entities are reused.

use bevy::prelude::*;

use super::{
    Canvas, Layer, Viewport,
    canvas::{Label, Mark},
    to_world,
};
use crate::client::theme::{Fonts, Gallery, Typeface};

/// Where something of `layer` shows. What lies over the veil is not repeated.
fn places(viewport: &Viewport, at: Vec2, reach: f32, layer: Layer) -> impl Iterator<Item = Vec2> {
    let is_repeated = layer < Layer::Veil;
    let copies = viewport.copies(at, reach).filter(move |_| is_repeated).map(|(_, at)| at);
    copies.chain((!is_repeated).then_some(at))
}

pub fn present_marks(
    mut commands: Commands,
    (canvas, viewport, gallery): (Res<Canvas>, Res<Viewport>, Res<Gallery>),
    mut sprites: Query<(Entity, &mut Mark, &mut Sprite, &mut Transform)>,
) {
    let looks = |mark: Mark| {
        // Sprites of one picture lie together, so that they are drawn in one batch.
        let order = (f32::from(mark.rank) + f32::from(mark.art as u8) / 128.0) / 5.0;
        let sprite = Sprite {
            image: gallery.get(mark.art),
            color: mark.colour,
            custom_size: Some(mark.size),
            ..default()
        };
        let transform = Transform::from_translation(to_world(mark.at, mark.layer.depth() + order));
        (sprite, transform.with_rotation(Quat::from_rotation_z(-mark.turn)))
    };
    let mut shown = sprites.iter_mut();
    for mark in canvas.marks.iter().filter(|mark| mark.colour.alpha() > 0.0) {
        for at in places(&viewport, mark.at, mark.size.max_element() / 2.0, mark.layer) {
            let mark = Mark { at, ..*mark };
            match shown.next() {
                Some((_, old, ..)) if *old == mark => {}
                Some((_, mut old, mut sprite, mut transform)) => {
                    (*old, (*sprite, *transform)) = (mark, looks(mark));
                }
                None => _ = commands.spawn((mark, looks(mark))),
            }
        }
    }
    for (surplus, ..) in shown {
        commands.entity(surplus).despawn();
    }
}

pub fn present_labels(
    mut commands: Commands,
    (canvas, viewport, fonts): (Res<Canvas>, Res<Viewport>, Res<Fonts>),
    mut texts: Query<(Entity, &mut Text2d, &mut TextFont, &mut TextColor, &mut Transform)>,
) {
    let pixel = 1.0 / viewport.cell_size();
    let mut shown = texts.iter_mut();
    for &Label { ref text, at, size, scale, colour, layer } in &canvas.labels {
        for at in places(&viewport, at, 1.0, layer) {
            // Glyphs are drawn in pixels of the screen, and shrunk to the board's units.
            let font = fonts.get((size / pixel).round(), Typeface::Bold);
            let transform = Transform::from_translation(to_world(at, layer.depth() + 0.9))
                .with_scale(Vec2::splat(scale * pixel).extend(1.0));
            let Some((_, mut old_text, mut old_font, mut old_colour, mut old_transform)) =
                shown.next()
            else {
                commands.spawn((Text2d::new(text), font, TextColor(colour), transform));
                continue;
            };
            if old_text.0 != *text {
                old_text.0.clone_from(text);
            }
            old_font.set_if_neq(font);
            old_colour.set_if_neq(TextColor(colour));
            old_transform.set_if_neq(transform);
        }
    }
    for (surplus, ..) in shown {
        commands.entity(surplus).despawn();
    }
}
