//! A unit's health bar.

use bevy::prelude::*;

use crate::client::{
    board::{Canvas, Layer},
    theme,
};

/// Pixels to a cell below which there is no room for it, and then for its segments.
const SHOWN_FROM: f32 = 16.0;
const SEGMENTED_FROM: f32 = 36.0;
const MOST_SEGMENTS: u32 = 10;
const HEALTH: Color = theme::rgb(0xf2ffe0);

pub struct Gauge {
    bar: Rect,
    most: u32,
}

impl Gauge {
    /// For a unit at that place with so many hit points at `most`, if there is room for one.
    pub fn new(canvas: &Canvas, at: Vec2, most: u32) -> Option<Self> {
        // A tougher unit has a longer bar.
        let length = (0.19 * (most as f32).sqrt()).clamp(0.4, 0.84);
        let size = Vec2::new(length, (2.0 / canvas.cell_size).max(0.08));
        let bar = Rect::from_center_size(at + Vec2::Y * 0.43, size);
        (canvas.cell_size >= SHOWN_FROM).then_some(Self { bar, most })
    }

    fn between(&self, from: f32, to: f32) -> Rect {
        let x = |hp: f32| self.bar.min.x + self.bar.width() * hp / self.most as f32;
        Rect::new(x(from), self.bar.min.y, x(to), self.bar.max.y)
    }

    pub fn draw(&self, canvas: &mut Canvas, hp: u32) {
        let pixel = 1.0 / canvas.cell_size;
        canvas.rect(Layer::Gauge, self.bar.inflate(pixel.max(0.024)), theme::INK).rank = 0;
        let colour = if 3 * hp > self.most { HEALTH } else { theme::DANGER };
        canvas.rect(Layer::Gauge, self.between(0.0, hp as f32), colour);
        if canvas.cell_size < SEGMENTED_FROM {
            return;
        }
        // A round number of hit points to a segment.
        let sizes = (0..).flat_map(|power| [2, 5, 10].map(|digit| digit * 10_u32.pow(power)));
        let size = sizes.into_iter().find(|size| size * MOST_SEGMENTS >= self.most).unwrap_or(1);
        for notch in (size..hp).step_by(size as usize) {
            let middle = self.between(notch as f32, notch as f32).center();
            let notch = Rect::from_center_size(middle, Vec2::new(pixel, self.bar.height()));
            canvas.rect(Layer::Gauge, notch, theme::INK).rank = 3;
        }
    }

    /// Colours the part between two numbers of hit points: what has gone, or may go.
    pub fn mark(&self, canvas: &mut Canvas, from: f32, to: f32, colour: Color) {
        canvas.rect(Layer::Gauge, self.between(from, to), colour).rank = 2;
    }
}
