//! One look for all screens: colours, fonts and art.

mod art;

use bevy::prelude::*;

pub use art::{Art, Gallery};

use crate::rules::{Header, SeatId};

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

/// All light enough for dark icons. A player named after one of them gets it.
const PLAYER_COLOURS: [(&str, Color); 10] = [
    ("blue", rgb(0x62b4ff)),
    ("red", rgb(0xff7468)),
    ("yellow", rgb(0xffd94f)),
    ("green", rgb(0x7fdf7a)),
    ("purple", rgb(0xc48cff)),
    ("orange", rgb(0xffa550)),
    ("white", rgb(0xffffff)),
    ("pink", rgb(0xff9ed2)),
    ("grey", rgb(0x9ea6b0)),
    ("teal", rgb(0x5fe0d0)),
];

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
    pub fn new(header: &Header) -> Self {
        let named =
            |name: &str| PLAYER_COLOURS.into_iter().find(|(it, _)| it.eq_ignore_ascii_case(name));
        let is_free = |(name, _): &(&str, Color)| {
            header.seats.iter().all(|seat| !seat.name.eq_ignore_ascii_case(name))
        };
        let mut free = PLAYER_COLOURS.into_iter().filter(is_free);
        let livery = |(seat, shape): (&crate::rules::Seat, Art)| Livery {
            colour: named(&seat.name).or_else(|| free.next()).map_or(TEXT, |(_, colour)| colour),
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
