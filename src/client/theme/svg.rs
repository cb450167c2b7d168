//! From SVG to textures.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use resvg::{
    tiny_skia::{self, Pixmap},
    usvg::{Options, Tree},
};

/// One of the game's own pictures, with a style sheet that recolours it.
pub fn parse(source: &str, style_sheet: Option<String>) -> Tree {
    Tree::from_str(source, &Options { style_sheet, ..default() }).expect("the art is valid SVG")
}

pub fn blank(size: UVec2) -> Pixmap {
    Pixmap::new(size.x.max(1), size.y.max(1)).expect("no picture is that large")
}

/// Stretched to `size`.
pub fn draw(tree: &Tree, size: UVec2) -> Pixmap {
    let mut pixmap = blank(size);
    let scale = size.as_vec2() / Vec2::new(tree.size().width(), tree.size().height());
    resvg::render(tree, tiny_skia::Transform::from_scale(scale.x, scale.y), &mut pixmap.as_mut());
    pixmap
}

/// Each of the `levels` after the first is half the size of the one before, for showing it small.
pub fn texture(levels: &[Pixmap]) -> Image {
    let (width, height) = (levels[0].width(), levels[0].height());
    let mut image = Image::new_uninit(
        Extent3d { width, height, depth_or_array_layers: 1 },
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    let pixels = levels.iter().flat_map(Pixmap::pixels).map(|pixel| match pixel.alpha() {
        // Clear pixels are blended into the edges, where grey shows least.
        0 => [96, 96, 96, 0],
        alpha => {
            let pixel = pixel.demultiply();
            [pixel.red(), pixel.green(), pixel.blue(), alpha]
        }
    });
    image.texture_descriptor.mip_level_count = levels.len() as u32;
    image.data = Some(Vec::from_iter(pixels).into_flattened());
    image
}
