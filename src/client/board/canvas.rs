//! What is on the board this frame, in board units.
//!
//! On a wrapping map everything is repeated beyond the edges. So whatever leaves by one side
//! arrives at the other, and no view has to know of the seam.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{Figure, Ground, Viewport, centre};
use crate::{
    client::theme::{self, Art},
    grid::Cell,
};

/// Smaller text cannot be read, and is left out.
const SMALLEST_TEXT: f32 = 8.0;
/// Text on a plate is never smaller than this.
const SMALLEST_CAPTION: f32 = 11.0;
const OUTLINE: f32 = 0.028;

/// From back to front. The figures stand between `Path` and `Aim`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Layer {
    Tint,
    Goal,
    Trail,
    Path,
    Aim,
    Gauge,
    Effect,
    Caption,
    Veil,
    Cursor,
}

impl Layer {
    pub(super) fn depth(self) -> f32 {
        let above_figures = if self > Self::Path { 600.0 } else { 0.0 };
        1.0 + f32::from(self as u8) + above_figures
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub(super) art: Art,
    pub(super) at: Vec2,
    pub(super) colour: Color,
    pub(super) layer: Layer,
    pub size: Vec2,
    /// Clockwise, in radians.
    pub turn: f32,
    /// Within the layer: 0 for outlines, 1 as a rule, and up to 3.
    pub rank: u8,
}

#[derive(Component, Clone, Debug, PartialEq)]
pub struct Label {
    pub(super) text: String,
    pub(super) at: Vec2,
    pub(super) size: f32,
    /// For an animation, which must not draw the glyphs anew at every size.
    pub(super) scale: f32,
    pub(super) colour: Color,
    pub(super) layer: Layer,
}

/// Words on a plate, which can be read over anything.
#[derive(Clone, Copy)]
pub struct Tag {
    pub icon: Option<Art>,
    pub size: f32,
    pub scale: f32,
    pub ink: Color,
    pub plate: Color,
    /// Where it overhangs, if wider than a cell: to the left at -1, evenly at 0, to the right at 1.
    pub lean: f32,
}

impl Tag {
    pub fn new(size: f32, ink: Color) -> Self {
        Self { icon: None, size, scale: 1.0, ink, plate: theme::INK, lean: 0.0 }
    }
}

#[derive(Resource, Default)]
pub struct Canvas {
    pub(super) marks: Vec<Mark>,
    pub(super) labels: Vec<Label>,
    pub(super) figures: Vec<Figure>,
    /// Pixels to a cell, for views to leave out detail that would be too small.
    pub cell_size: f32,
}

impl Canvas {
    pub fn stand(&mut self, figure: Figure) {
        self.figures.push(figure);
    }

    pub fn put(&mut self, layer: Layer, art: Art, at: Vec2, size: f32, colour: Color) -> &mut Mark {
        let size = Vec2::splat(size);
        self.marks.push_mut(Mark { art, at, size, turn: 0.0, colour, layer, rank: 1 })
    }

    /// A picture with a dark shadow, which shows on any ground.
    pub fn emblem(&mut self, layer: Layer, art: Art, at: Vec2, size: f32, colour: Color) {
        self.put(layer, art, at + 0.01 * Vec2::Y, size + 2.0 * OUTLINE, shade(colour)).rank = 0;
        self.put(layer, art, at, size, colour);
    }

    /// An icon on a dark disc.
    pub fn badge(&mut self, layer: Layer, art: Art, at: Vec2, size: f32, colour: Color) {
        self.put(layer, Art::Disc, at, size, shade(colour)).rank = 2;
        self.put(layer, art, at, 0.66 * size, colour).rank = 3;
    }

    pub fn rect(&mut self, layer: Layer, rect: Rect, colour: Color) -> &mut Mark {
        let mark = self.put(layer, Art::Square, rect.center(), 0.0, colour);
        mark.size = rect.size();
        mark
    }

    pub fn line(
        &mut self,
        layer: Layer,
        from: Vec2,
        to: Vec2,
        width: f32,
        colour: Color,
    ) -> &mut Mark {
        // Half of the picture is clear margin, which smooths a slanting line's edges.
        let mark = self.put(layer, Art::Line, from.midpoint(to), 0.0, colour);
        (mark.size, mark.turn) =
            (Vec2::new(from.distance(to), 2.0 * width), (to - from).to_angle());
        mark
    }

    /// A line with a dark outline.
    pub fn stroke(&mut self, layer: Layer, from: Vec2, to: Vec2, width: f32, colour: Color) {
        let cap = (to - from).normalize_or_zero() * 0.7 * OUTLINE;
        self.line(layer, from - cap, to + cap, width + 1.4 * OUTLINE, shade(colour)).rank = 0;
        self.line(layer, from, to, width, colour);
    }

    /// A faint tint on the `cells`, and a line round them.
    pub fn region(&mut self, layer: Layer, cells: &BTreeSet<Cell>, colour: Color) {
        for &cell in cells {
            let at = centre(cell);
            self.put(Layer::Tint, Art::Square, at, 1.0, colour.with_alpha(0.12 * colour.alpha()));
            for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                let beyond = (at + way).as_u16vec2();
                if (at + way).min_element() < 0.0 || !cells.contains(&Cell::new(beyond.x, beyond.y))
                {
                    let [from, to] = [-0.5, 0.5].map(|side| at + 0.5 * way + side * way.perp());
                    self.stroke(layer, from, to, 0.035, colour);
                }
            }
        }
    }

    pub fn dashes(&mut self, layer: Layer, from: Vec2, to: Vec2, width: f32, colour: Color) {
        let count = (from.distance(to) * 3.5).round().max(1.0);
        for dash in 0..count as u32 {
            let [start, end] = [0.2, 0.75].map(|part| from.lerp(to, (dash as f32 + part) / count));
            self.stroke(layer, start, end, width, colour);
        }
    }

    pub fn arrow(&mut self, layer: Layer, from: Vec2, to: Vec2, width: f32, colour: Color) {
        let way = (to - from).normalize_or_zero();
        let head = self.arrowhead(layer, to, way, width, colour);
        self.stroke(layer, from, to - way * head * 0.7, width, colour);
    }

    /// Gives its length.
    pub fn arrowhead(
        &mut self,
        layer: Layer,
        tip: Vec2,
        way: Vec2,
        width: f32,
        colour: Color,
    ) -> f32 {
        let length = 0.1 + 2.0 * width;
        let at = tip - way * length * 0.45;
        let outline =
            self.put(layer, Art::Head, at + way * 0.01, length + 3.0 * OUTLINE, shade(colour));
        (outline.turn, outline.rank) = (way.to_angle(), 0);
        self.put(layer, Art::Head, at, length, colour).turn = way.to_angle();
        length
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
            self.labels.push(Label { text: text.into(), at, size, scale: 1.0, colour, layer });
        }
    }

    pub fn caption(&mut self, text: impl Into<String>, at: Vec2, size: f32, colour: Color) {
        self.tag(text, at, Tag::new(size, colour));
    }

    pub fn tag(&mut self, text: impl Into<String>, at: Vec2, tag: Tag) {
        let (text, Tag { icon, scale, ink, plate, lean, .. }) = (text.into(), tag);
        if scale <= 0.0 {
            return;
        }
        let size = tag.size.max(SMALLEST_CAPTION / self.cell_size.max(1.0));
        let (em, layer) = (size * scale, Layer::Caption);
        let icon_width = if icon.is_some() { 1.3 * em } else { 0.0 };
        let width = text.chars().map(advance).sum::<f32>() * em + icon_width;
        let (height, straight) = (1.32 * em, (width - 0.45 * em).max(0.0));
        let at = at + Vec2::X * lean * (straight + height - 1.0).max(0.0) / 2.0;
        self.rect(layer, Rect::from_center_size(at, Vec2::new(straight, height)), plate);
        for end in [-0.5, 0.5] {
            self.put(layer, Art::Disc, at + Vec2::X * end * straight, height, plate);
        }
        if let Some(art) = icon {
            self.put(layer, art, at - Vec2::X * (width - em) / 2.0, em, ink).rank = 2;
        }
        let at = at + Vec2::X * icon_width / 2.0;
        self.labels.push(Label { text, at, size, scale, colour: ink, layer });
    }

    pub fn label_texts(&self) -> impl Iterator<Item = &str> {
        self.labels.iter().map(|label| label.text.as_str())
    }

    #[cfg(test)]
    pub fn areas(&self, layer: Layer) -> impl Iterator<Item = Rect> {
        let marks = self.marks.iter().filter(move |mark| mark.layer == layer);
        marks.map(|mark| Rect::from_center_size(mark.at, mark.size))
    }

    pub fn figures(&self) -> &[Figure] {
        &self.figures
    }
}

/// The outline for something of that colour.
fn shade(colour: Color) -> Color {
    theme::INK.with_alpha(colour.alpha())
}

/// About how wide a character is, in ems.
fn advance(character: char) -> f32 {
    match character {
        ' ' | '.' | ',' | '\'' | '-' | 'i' | 'l' | 'j' => 0.32,
        'm' | 'w' | 'M' | 'W' | '%' => 0.92,
        '\u{2e80}'.. => 1.0,
        _ if character.is_uppercase() => 0.68,
        _ => 0.58,
    }
}

pub fn wipe(mut canvas: ResMut<Canvas>, viewport: Res<Viewport>) {
    canvas.marks.clear();
    canvas.labels.clear();
    canvas.figures.clear();
    canvas.cell_size = viewport.cell_size();
}

/// Dims the copy beyond a wrapping map's edges, hides what sticks out of it, and outlines the map.
pub fn veil(mut canvas: ResMut<Canvas>, ground: If<Res<Ground>>) {
    if ground.margin == 0 {
        return;
    }
    let (map, copy) = (ground.map(), ground.extent);
    for (inner, outer, colour) in [
        (map, copy, theme::BACKGROUND.with_alpha(0.86)),
        (copy, copy.inflate(2.5), theme::BACKGROUND),
        (map, map.inflate(1.5 / canvas.cell_size), theme::TEXT),
    ] {
        for strip in [
            Rect::new(outer.min.x, outer.min.y, outer.max.x, inner.min.y),
            Rect::new(outer.min.x, inner.max.y, outer.max.x, outer.max.y),
            Rect::new(outer.min.x, inner.min.y, inner.min.x, inner.max.y),
            Rect::new(inner.max.x, inner.min.y, outer.max.x, inner.max.y),
        ] {
            canvas.rect(Layer::Veil, strip, colour).rank = u8::from(colour.is_fully_opaque());
        }
    }
}
