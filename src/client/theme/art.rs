//! The icons, marks and effects in `assets/art`. They are embedded as SVG and drawn at start-up.

use bevy::prelude::*;

use super::svg;

macro_rules! art {
    ($($name:ident $file:literal)*) => {
        /// A picture. Most are white, to be tinted.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Art { $($name),* }

        const ALL: &[(Art, &str)] =
            &[$((Art::$name, include_str!(concat!("../../../assets/art/", $file, ".svg")))),*];
    };
}

// Within a layer of the board, later ones are drawn on top.
art! {
    Street "street" Rays "rays" Glow "glow" Hatch "hatch" Plate "plate" Square "square" Line "line"
    Disc "disc" Ring "ring" Frame "frame" Head "head" Reticle "reticle" Orbit "orbit" Orb "orb"
    Body1 "body-1" Body2 "body-2" Body3 "body-3" Body4 "body-4"
    Body5 "body-5" Body6 "body-6" Body7 "body-7" Body8 "body-8"
    Puff "puff" Impact "impact" Slash "slash" Blaze "blaze" Missile "missile"
    Grave "grave" Wreck "wreck"
    Bar "bar" Exit "exit" Base "base" Skull "skull" Banner "banner" Laurel "laurel"
    Sword "sword" Swords "swords" Shield "shield" Bow "bow" Cross "cross" Flame "flame"
    Snowflake "snowflake" Spark "spark" Heart "heart" Armor "armor" Bolt "bolt" Boot "boot"
    Advance "advance" Chase "chase" HoldFire "hold-fire" Group "group"
    Pawn "pawn" Move "move" Flee "flee" Backpack "backpack" Kick "kick" Arrow "arrow"
    Filled "filled" Rotate "rotate"
    Undo "undo" Redo "redo" Eye "eye" Question "question" Bulb "bulb" Scroll "scroll" Menu "menu"
    Hourglass "hourglass" Trophy "trophy" Medal "medal" Star "star" Check "check" Warning "warning"
    Play "play" Pause "pause" StepBack "step-back" StepForward "step-forward"
    ToStart "to-start" ToEnd "to-end" FastForward "fast-forward"
    Trash "trash" Globe "globe" Folder "folder" Gear "gear" Book "book" Puzzle "puzzle" Dice "dice"
    Door "door" Chat "chat" Download "download" Link "link"
    Brush "brush" Save "save" Scales "scales" Plus "plus" Minus "minus" Chevron "chevron"
}

impl Art {
    /// The teams' shapes.
    pub const BODIES: [Self; 8] = [
        Self::Body1,
        Self::Body2,
        Self::Body3,
        Self::Body4,
        Self::Body5,
        Self::Body6,
        Self::Body7,
        Self::Body8,
    ];

    /// The size of its texture, and how many times that is halved.
    fn resolution(self) -> (UVec2, u32) {
        match self {
            Self::Street => (UVec2::new(1000, 600), 1),
            Self::Square => (UVec2::ONE, 1),
            Self::Disc | Self::Ring | Self::Plate | Self::Laurel => (UVec2::splat(256), 6),
            _ => (UVec2::splat(128), 5),
        }
    }
}

#[derive(Resource)]
pub struct Gallery(Vec<Handle<Image>>);

impl Gallery {
    pub fn get(&self, art: Art) -> Handle<Image> {
        self.0[art as usize].clone()
    }
}

impl FromWorld for Gallery {
    fn from_world(world: &mut World) -> Self {
        let mut images = world.resource_mut::<Assets<Image>>();
        let handles = ALL.iter().map(|&(art, source)| {
            let (tree, (size, levels)) = (svg::parse(source, None), art.resolution());
            // Each level is drawn from the SVG, so that small sprites stay sharp.
            let levels: Vec<_> = (0..levels).map(|level| svg::draw(&tree, size >> level)).collect();
            images.add(svg::texture(&levels))
        });
        Self(handles.collect())
    }
}
