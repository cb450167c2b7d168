//! One look for all screens: colours, fonts and art.

mod art;

use bevy::prelude::*;

pub use art::{Art, Gallery};

use crate::rules::{self, Header, Seat, SeatId};

const fn rgb(hex: u32) -> Color {
    Color::srgb_u8((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub const BACKGROUND: Color = rgb(0x11151c);
pub const PANEL: Color = rgb(0x1a202b);
pub const RAISED: Color = rgb(0x2a3548);
pub const BORDER: Color = rgb(0x3c4a63);
pub const TEXT: Color = rgb(0xe9edf3);
pub const MUTED: Color = rgb(0xa6b1c3);
pub const INK: Color = rgb(0x151a22);
pub const ACCENT: Color = rgb(0xf2bd52);
pub const DANGER: Color = rgb(0xff8577);
pub const GOOD: Color = rgb(0x86e0a2);
pub const MAGIC: Color = rgb(0xcfa6ff);

/// All light enough for dark icons.
const fn player_colour(named: rules::Color) -> Color {
    rgb(match named {
        rules::Color::Blue => 0x62b4ff,
        rules::Color::Red => 0xff7468,
        rules::Color::Yellow => 0xffd94f,
        rules::Color::Green => 0x7fdf7a,
        rules::Color::Purple => 0xc48cff,
        rules::Color::Orange => 0xffa550,
        rules::Color::White => 0xffffff,
        rules::Color::Pink => 0xff9ed2,
        rules::Color::Grey => 0x9ea6b0,
        rules::Color::Teal => 0x5fe0d0,
    })
}

/// How a player is told apart: by shape as well as colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Livery {
    pub colour: Color,
    pub shape: Art,
}

/// By seat.
#[derive(Clone, Debug, Default)]
pub struct Liveries(Vec<Livery>);

impl Liveries {
    /// A player has the colour that the scenario gives it, or else the one that it is named after,
    /// or else one that nobody has.
    pub fn new(header: &Header) -> Self {
        let chosen: Vec<_> = header.seats.iter().filter_map(|seat| seat.color).collect();
        let own = |seat: &Seat| {
            let named = rules::Color::NAMES.into_iter().find(|(name, colour)| {
                name.eq_ignore_ascii_case(&seat.name) && !chosen.contains(colour)
            });
            seat.color.or(named.map(|(_, colour)| colour))
        };
        let all = rules::Color::NAMES.map(|(_, colour)| colour).into_iter();
        let mut free =
            all.filter(|&colour| header.seats.iter().all(|seat| own(seat) != Some(colour)));
        let livery = |(seat, shape): (&Seat, Art)| Livery {
            colour: own(seat).or_else(|| free.next()).map_or(TEXT, player_colour),
            shape,
        };
        Self(header.seats.iter().zip(Art::BODIES).map(livery).collect())
    }

    pub fn of(&self, seat: SeatId) -> Livery {
        self.0[seat.index()]
    }
}

/// DejaVu, because Bevy's own font has only ASCII.
#[derive(Resource)]
pub struct Fonts {
    regular: Handle<Font>,
    bold: Handle<Font>,
    mono: Handle<Font>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typeface {
    Regular,
    Bold,
    Mono,
}

impl Fonts {
    pub fn get(&self, size: f32, typeface: Typeface) -> TextFont {
        let font = match typeface {
            Typeface::Regular => &self.regular,
            Typeface::Bold => &self.bold,
            Typeface::Mono => &self.mono,
        };
        TextFont { font: font.clone().into(), font_size: FontSize::Px(size), ..default() }
    }
}

pub fn plugin(app: &mut App) {
    let mut fonts = app.world_mut().resource_mut::<Assets<Font>>();
    let files = [dejavu::sans::regular(), dejavu::sans::bold(), dejavu::sans_mono::regular()];
    let [regular, bold, mono] = files.map(|bytes| fonts.add(Font::from_bytes(bytes.to_vec())));
    app.insert_resource(Fonts { regular, bold, mono })
        .init_resource::<Gallery>()
        .add_systems(PreUpdate, scale_to_window);
}

/// Screens are laid out for this size. A smaller window shrinks them, and a larger one gives more
/// room as well as larger text.
const DESIGN_SIZE: Vec2 = Vec2::new(1100.0, 690.0);

fn scale_to_window(window: Single<&Window>, mut scale: ResMut<UiScale>) {
    let fit = (window.size() / DESIGN_SIZE).min_element().max(0.5);
    let wanted = fit.min(1.0).max(0.85 * fit);
    if scale.0 != wanted {
        scale.0 = wanted;
    }
}
