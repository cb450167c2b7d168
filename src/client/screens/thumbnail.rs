//! A small picture of a scenario's start.

use std::collections::HashMap;

use bevy::prelude::*;
use resvg::tiny_skia::{self, IntRect, PixmapPaint};

use crate::client::{
    board::{Canvas, Figure},
    launch::Preview,
    theme::{Model, texture},
    ui::{Widget, picture, row},
};

fn paint(preview: &Preview, pixels: u32) -> Image {
    let corner = preview.ground.tiled().min;
    let cell = (pixels / preview.ground.tiled().size().max_element() as u32).max(2);
    let mut picture = preview.ground.paint(cell);

    let mut canvas = Canvas::default();
    (preview.draw)(&mut canvas);
    let mut figures = canvas.figures().to_vec();
    figures.sort_by(|a, b| a.at.y.total_cmp(&b.at.y));
    // On a large map they are larger than life, to be made out.
    let is_small = preview.ground.map().width() < 9.0;
    let side = if is_small { cell * 5 / 4 } else { cell * 5 / 3 };
    let mut painted = HashMap::new();
    for Figure { model, livery, at, pose, .. } in &figures {
        let whole = painted.entry((model, livery.shape as u8)).or_insert_with(|| {
            let strip = model.paint(livery.colour, [side].into_iter()).remove(0);
            strip.clone_rect(IntRect::from_xywh(2 * side as i32, 0, side, side)?)
        });
        let Some(whole) = whole else { continue };
        let feet = (*at + Figure::FEET - corner) * cell as f32;
        let place = tiny_skia::Transform::from_translate(feet.x.round(), feet.y.round())
            .pre_scale(pose.facing, 1.0);
        let top = (side as f32 * (Model::FEET.y - 0.5)) as i32;
        picture.draw_pixmap(
            -(side as i32) / 2,
            top,
            whole.as_ref(),
            &PixmapPaint::default(),
            place,
            None,
        );
    }
    texture(&[picture])
}

/// A picture as an asset, with its size in pixels.
pub struct Thumbnail(Handle<Image>, Vec2);

impl Thumbnail {
    /// The map with its figures, about `pixels` wide or high.
    pub fn new(preview: &Preview, pixels: u32, assets: &AssetServer) -> Self {
        let image = paint(preview, pixels);
        let size = image.size_f32();
        Self(assets.add(image), size)
    }

    /// It fills the `room`, and what sticks out is cut off.
    pub fn filling(&self, room: Vec2) -> Widget {
        self.scaled((room / self.1).max_element(), room)
    }

    pub fn within(&self, room: Vec2) -> Widget {
        self.scaled((room / self.1).min_element(), room)
    }

    fn scaled(&self, scale: f32, room: Vec2) -> Widget {
        let size = self.1 * scale;
        let picture = picture(self.0.clone(), size).at((room - size) / 2.0);
        row([picture]).centred().width(room.x).height(room.y).clipped()
    }
}
