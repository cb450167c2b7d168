//! The miniatures in `assets/art/figures`, painted in a team's colour when first needed.
//!
//! A file has the body in its left half and the weapon in its right, each 128 units square and
//! facing right. Shapes of the classes `team`, `team-dark` and `team-light` take the colour.

use std::collections::HashMap;

use bevy::prelude::*;
use resvg::tiny_skia::{self, Pixmap, PixmapPaint};

use super::{Picture, svg};

const UNITS: f32 = 128.0;
/// Where a figure's feet are, in those units.
const FEET: Vec2 = Vec2::new(64.0, 108.0);
const LEVELS: u32 = 5;

/// How a weapon moves in an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Swing,
    Thrust,
    /// A lance comes down, and then goes forward.
    Couch,
    Aim,
    Raise,
}

struct Design {
    source: &'static str,
    motion: Motion,
    /// What the weapon turns about.
    pivot: [f32; 2],
    /// The centre and the side of a square.
    portrait: [f32; 3],
}

macro_rules! figurines {
    ($($name:ident $file:literal $motion:ident $pivot:tt $portrait:tt)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Figurine { $($name),* }

        const DESIGNS: &[Design] = &[$(Design {
            source: include_str!(concat!("../../../assets/art/figures/", $file, ".svg")),
            motion: Motion::$motion,
            pivot: $pivot,
            portrait: $portrait,
        }),*];
    };
}

figurines! {
    Fencer "sword" Swing [75.0, 68.0] [60.0, 42.0, 68.0]
    Guard "shield" Swing [80.0, 66.0] [62.0, 44.0, 64.0]
    Axeman "axe" Swing [84.0, 68.0] [59.0, 44.0, 68.0]
    Lancer "lance" Couch [50.0, 52.0] [68.0, 42.0, 76.0]
    Archer "bow" Aim [72.0, 68.0] [62.0, 44.0, 62.0]
    Crossbowman "crossbow" Aim [50.0, 69.0] [60.0, 44.0, 64.0]
    Mage "staff" Raise [76.0, 72.0] [61.0, 43.0, 70.0]
    Priest "cross" Raise [76.0, 70.0] [61.0, 40.0, 68.0]
    Herald "banner" Raise [70.0, 74.0] [55.0, 50.0, 60.0]
    Rogue "dagger" Thrust [76.0, 80.0] [66.0, 57.0, 58.0]
    Noble "crown" Raise [76.0, 70.0] [62.0, 42.0, 64.0]
    Ogre "ogre" Swing [93.0, 58.0] [66.0, 38.0, 66.0]
    Wolf "wolf" Raise [73.0, 83.0] [86.0, 56.0, 62.0]
    Ram "ram" Thrust [64.0, 78.0] [66.0, 66.0, 96.0]
    Gate "gate" Thrust [64.0, 64.0] [64.0, 62.0, 108.0]
    Tower "tower" Aim [72.0, 50.0] [66.0, 46.0, 84.0]
    Survivor "survivor" Aim [75.0, 67.0] [62.0, 42.0, 58.0]
    Zombie "zombie" Raise [60.0, 71.0] [68.0, 42.0, 60.0]
}

/// What a figure looks like.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Model {
    Drawn(Figurine),
    /// An author's own.
    Picture(Picture),
}

/// A model's texture has the first three side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Body,
    Weapon,
    Whole,
    Portrait,
}

impl Model {
    /// Where the feet are, from the middle of the square, in parts of its side and with y up.
    pub const FEET: Vec2 = Vec2::new(FEET.x / UNITS - 0.5, 0.5 - FEET.y / UNITS);

    fn design(&self) -> Option<&'static Design> {
        match self {
            Self::Drawn(figurine) => Some(&DESIGNS[*figurine as usize]),
            Self::Picture(_) => None,
        }
    }

    /// How its weapon moves, and about which point, measured as [`FEET`](Self::FEET) is.
    pub fn weapon(&self) -> Option<(Motion, Vec2)> {
        let Design { motion, pivot: [x, y], .. } = *self.design()?;
        Some((motion, Vec2::new(x / UNITS - 0.5, 0.5 - y / UNITS)))
    }

    fn pixels(&self) -> u32 {
        match self {
            Self::Drawn(Figurine::Survivor | Figurine::Zombie) => 512,
            _ => 256,
        }
    }

    /// In its texture.
    pub fn rect(&self, part: Part) -> Rect {
        let square = |place: f32| Rect::new(place * UNITS, 0.0, (place + 1.0) * UNITS, UNITS);
        let rect = match (part, self.design()) {
            (Part::Body, _) => square(0.0),
            (Part::Weapon, _) => square(1.0),
            (Part::Portrait, Some(&Design { portrait: [x, y, side], .. })) => {
                Rect::from_center_size(Vec2::new(2.0 * UNITS + x, y), Vec2::splat(side))
            }
            (Part::Whole | Part::Portrait, _) => square(2.0),
        };
        let scale = self.pixels() as f32 / UNITS;
        Rect::from_corners(rect.min * scale, rect.max * scale)
    }

    /// For each of the `sides`, the three parts in squares of so many pixels.
    pub fn paint(&self, colour: Color, sides: impl Iterator<Item = u32>) -> Vec<Pixmap> {
        match self {
            Self::Drawn(figurine) => {
                let tree = svg::parse(DESIGNS[*figurine as usize].source, Some(team_style(colour)));
                sides.map(|side| strip(&svg::draw(&tree, UVec2::new(2 * side, side)))).collect()
            }
            Self::Picture(picture) => sides.map(|side| strip(&stand(picture, side))).collect(),
        }
    }
}

/// The body and the weapon, which are side by side in `halves`, and then the two together.
fn strip(halves: &Pixmap) -> Pixmap {
    let side = halves.height();
    let mut strip = svg::blank(UVec2::new(3 * side, side));
    // Copying is many times faster than drawing.
    let lines = strip.pixels_mut().chunks_mut(3 * side as usize);
    for (line, both) in lines.zip(halves.pixels().chunks(2 * side as usize)) {
        let (apart, together) = line.split_at_mut(both.len());
        apart.copy_from_slice(both);
        together.copy_from_slice(&both[..together.len()]);
    }
    let area = tiny_skia::IntRect::from_xywh(side as i32, 0, side, side);
    if let Some(weapon) = area.and_then(|area| halves.clone_rect(area)) {
        let (paint, place) = (PixmapPaint::default(), tiny_skia::Transform::identity());
        strip.draw_pixmap(2 * side as i32, 0, weapon.as_ref(), &paint, place, None);
    }
    strip
}

fn team_style(colour: Color) -> String {
    let hex = |colour: Color| colour.to_srgba().to_hex();
    let (dark, light) = (colour.mix(&super::INK, 0.36), colour.mix(&Color::WHITE, 0.38));
    format!(
        ".team{{fill:{}}} .team-dark{{fill:{}}} .team-light{{fill:{}}}",
        hex(colour),
        hex(dark),
        hex(light)
    )
}

/// The picture standing where a figure's feet are, beside an empty square for the weapon.
fn stand(picture: &Picture, side: u32) -> Pixmap {
    let scale = side as f32 / UNITS;
    let size = picture.size() / picture.size().max_element() * 100.0 * scale;
    let corner = (FEET + 6.0 * Vec2::Y) * scale - size * Vec2::new(0.5, 1.0);
    let mut halves = svg::blank(UVec2::new(2 * side, side));
    let fitted = picture.stretched(size.as_uvec2());
    let (paint, place) = (PixmapPaint::default(), tiny_skia::Transform::identity());
    halves.draw_pixmap(corner.x as i32, corner.y as i32, fitted.as_ref(), &paint, place, None);
    halves
}

/// The textures painted so far.
#[derive(Resource, Default)]
pub struct Models(HashMap<(Model, u32), Handle<Image>>);

impl Models {
    pub fn get(
        &mut self,
        model: &Model,
        colour: Color,
        images: &mut Assets<Image>,
    ) -> Handle<Image> {
        let painted =
            self.0.entry((model.clone(), colour.to_linear().as_u32())).or_insert_with(|| {
                let sides = (0..LEVELS).map(|level| model.pixels() >> level);
                images.add(svg::texture(&model.paint(colour, sides)))
            });
        painted.clone()
    }

    /// An author who keeps redrawing a picture must not fill the memory with its old versions.
    pub fn forget_pictures(&mut self) {
        self.0.retain(|(model, _), _| matches!(model, Model::Drawn(_)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_figure_but_the_zombie_wears_its_teams_colour() {
        for (place, design) in DESIGNS.iter().enumerate() {
            let tree = svg::parse(design.source, Some(team_style(Color::srgb(1.0, 0.0, 1.0))));
            let pixmap = svg::draw(&tree, UVec2::new(128, 64));
            let pixels = pixmap.pixels().iter();
            let worn = pixels.filter(|it| it.red().min(it.blue()) > it.green().saturating_add(80));
            assert_eq!(worn.count() > 60, place != Figurine::Zombie as usize, "figure {place}");
        }
    }
}
