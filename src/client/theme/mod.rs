//! One look for all screens: colours, fonts and art.

mod art;
mod figures;
mod liveries;
mod pictures;
mod svg;
pub mod tiles;

use bevy::prelude::*;

pub use art::{Art, Gallery};
pub use figures::{Figurine, Model, Models, Motion, Part};
pub use liveries::{Liveries, Livery};
pub use pictures::{Picture, Pictures};
pub use svg::texture;

pub const fn rgb(hex: u32) -> Color {
    Color::srgb_u8((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// The table on which the board stands.
pub const BACKGROUND: Color = rgb(0x2f2925);
pub const PANEL: Color = rgb(0x201b18);
pub const RAISED: Color = rgb(0x453a31);
pub const BORDER: Color = rgb(0x66564a);
pub const TEXT: Color = rgb(0xf8f0e0);
pub const MUTED: Color = rgb(0xc4b6a1);
pub const INK: Color = rgb(0x191210);
pub const ACCENT: Color = rgb(0xf7c64f);
pub const ACCENT_EDGE: Color = rgb(0xb9852a);
pub const DANGER: Color = rgb(0xff927c);
pub const ALARM: Color = rgb(0x9c1f1c);
pub const GOOD: Color = rgb(0xa4e592);
// What orders are drawn in. None is a team's colour.
pub const MOVE: Color = rgb(0xd8f8ff);
pub const ATTACK: Color = rgb(0xffb81f);
pub const MAGIC: Color = rgb(0xe9b8ff);

/// The system's fonts stand in for any script that these lack.
#[derive(Resource)]
pub struct Fonts([Handle<Font>; 4]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typeface {
    Regular,
    Bold,
    Display,
    Mono,
}

impl Fonts {
    pub fn get(&self, size: f32, typeface: Typeface) -> TextFont {
        let weight = match typeface {
            Typeface::Regular | Typeface::Mono => FontWeight::NORMAL,
            Typeface::Bold => FontWeight::BOLD,
            Typeface::Display => FontWeight::BLACK,
        };
        let font = self.0[typeface as usize].clone().into();
        TextFont { font, font_size: FontSize::Px(size), weight, ..default() }
    }
}

pub fn plugin(app: &mut App) {
    let mut fonts = app.world_mut().resource_mut::<Assets<Font>>();
    let files = [
        notosans::REGULAR_TTF,
        notosans::BOLD_TTF,
        ttf_inter::REGULAR,
        dejavu::sans_mono::regular(),
    ];
    let fonts = Fonts(files.map(|bytes| fonts.add(Font::from_bytes(bytes.to_vec()))));
    app.insert_resource(fonts).init_resource::<Gallery>().init_resource::<Models>();
}
