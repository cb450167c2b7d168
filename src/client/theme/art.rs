//! The pictures in `assets/art`. They are embedded as SVG and drawn at start-up.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use resvg::{tiny_skia, usvg};

macro_rules! art {
    ($($name:ident $file:literal)*) => {
        /// A picture. All but the tiles are white, to be tinted.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Art { $($name),* }

        const SOURCES: &[&str] = &[$(include_str!(concat!("../../../assets/art/", $file, ".svg"))),*];
    };
}

art! {
    TileGrass "tile-grass" TileTufts "tile-tufts" TileWater "tile-water" TileWall "tile-wall" TilePanel "tile-panel"
    TileForest "tile-forest" TileBridge "tile-bridge" TileRubble "tile-rubble" TileFire "tile-fire" TileShrine "tile-shrine"
    TileMarsh "tile-marsh" TileHill "tile-hill" TileRoad "tile-road" TileRock "tile-rock"
    Square "square" Line "line" Plate "plate" Glow "glow" Disc "disc" Ring "ring" Frame "frame" Head "head" Reticle "reticle"
    Burst "burst" Bar "bar" Exit "exit" Base "base" Skull "skull" Atom "atom"
    Body1 "body-1" Body2 "body-2" Body3 "body-3" Body4 "body-4" Body5 "body-5" Body6 "body-6" Body7 "body-7" Body8 "body-8"
    Sword "sword" Shield "shield" Axe "axe" Lance "lance" Bow "bow" Crossbow "crossbow" Staff "staff" Cross "cross" Banner "banner"
    Gate "gate" Tower "tower"
    Pawn "pawn" Zombie "zombie" Survivor "survivor" Move "move" Flee "flee" Backpack "backpack" Kick "kick" Arrow "arrow" Filled "filled"
}

impl Art {
    /// They come first, so that a tile's number is also its place in the tilemap's texture.
    pub const TILES: [Self; 14] = [
        Self::TileGrass,
        Self::TileTufts,
        Self::TileWater,
        Self::TileWall,
        Self::TilePanel,
        Self::TileForest,
        Self::TileBridge,
        Self::TileRubble,
        Self::TileFire,
        Self::TileShrine,
        Self::TileMarsh,
        Self::TileHill,
        Self::TileRoad,
        Self::TileRock,
    ];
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
    pub const TILE_PIXELS: u32 = 128;
}

/// Enough for a cell on a 4K screen.
const SPRITE_PIXELS: u32 = 256;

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
        let drawn =
            SOURCES.iter().enumerate().map(|(place, source)| match place < Art::TILES.len() {
                true => draw(source, Art::TILE_PIXELS, 1),
                false => draw(source, SPRITE_PIXELS, 6),
            });
        Self(drawn.map(|image| images.add(image)).collect())
    }
}

/// Each of the `levels` is drawn from the SVG at half the last size, so small sprites stay sharp.
fn draw(source: &str, side: u32, levels: u32) -> Image {
    let tree =
        usvg::Tree::from_str(source, &usvg::Options::default()).expect("the art is valid SVG");
    let mut data = Vec::new();
    for side in (0..levels).map(|level| side >> level) {
        let mut pixmap = tiny_skia::Pixmap::new(side, side).expect("the side is not zero");
        let scale = side as f32 / tree.size().width();
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        data.extend(pixmap.pixels().iter().map(|pixel| pixel.demultiply()).flat_map(|pixel| {
            match pixel.alpha() {
                // Clear pixels are blended into the edges, which black ones would darken.
                0 => [200, 200, 200, 0],
                alpha => [pixel.red(), pixel.green(), pixel.blue(), alpha],
            }
        }));
    }
    let size = Extent3d { width: side, height: side, depth_or_array_layers: 1 };
    let mut image = Image::new_uninit(
        size,
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    image.texture_descriptor.mip_level_count = levels;
    image.data = Some(data);
    image
}
