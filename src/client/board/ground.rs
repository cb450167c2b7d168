//! The terrain: a tilemap up close, and one small picture from afar.

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use bevy_ecs_tilemap::prelude::*;

use super::{Viewport, centre};
use crate::{
    client::theme::{Art, Gallery},
    grid::{Cell, Edges, Grid, Offset, Terrain},
};

/// Below this many pixels a cell, tiles only shimmer, and there are very many of them.
const SMALLEST_TILE: f32 = 14.0;

/// The board of the match being shown.
#[derive(Resource, Clone)]
pub struct Ground {
    pub grid: Grid,
    /// All that can be seen, in board units.
    pub extent: Rect,
    /// How many cells of the far side show beyond a wrapping edge.
    pub margin: u16,
    is_outdoors: bool,
    /// The tile for each of the grid's features.
    features: Vec<Art>,
}

impl Ground {
    pub fn outdoors(grid: &Grid, features: Vec<Art>) -> Self {
        Self { features, ..Self::new(grid, 2, true) }
    }

    pub fn indoors(grid: &Grid) -> Self {
        Self::new(grid, 1, false)
    }

    fn new(grid: &Grid, margin: u16, is_outdoors: bool) -> Self {
        let margin = if grid.edges() == Edges::Wrap { margin } else { 0 };
        let ground = Self {
            grid: grid.clone(),
            extent: Rect::default(),
            margin,
            is_outdoors,
            features: Vec::new(),
        };
        // Half a cell less leaves more room for the real map, and shows that the copy goes on.
        Self { extent: ground.tiled().inflate(if margin > 1 { -0.5 } else { 0.0 }), ..ground }
    }

    /// The map itself, in board units.
    pub fn map(&self) -> Rect {
        Rect::from_corners(
            Vec2::splat(-0.5),
            centre(Cell::new(self.grid.width(), self.grid.height())) - 0.5,
        )
    }

    fn tiled(&self) -> Rect {
        self.map().inflate(self.margin.into())
    }

    fn art(&self, cell: Cell) -> Art {
        if let Some(place) = self.grid.feature_place(cell) {
            return self.features[place];
        }
        match self.grid.terrain(cell) {
            Terrain::Floor if !self.is_outdoors => Art::TilePanel,
            Terrain::Floor
                if (cell.x * 7 + cell.y * 13 + (cell.x % 7) * (cell.y % 5)).is_multiple_of(5) =>
            {
                Art::TileTufts
            }
            Terrain::Floor => Art::TileGrass,
            Terrain::Water if self.is_outdoors => Art::TileWater,
            _ => Art::TileWall,
        }
    }

    /// The cells of the tiles, row by row, with `margin` more on each side.
    fn tiles(&self, margin: u16) -> (UVec2, impl Iterator<Item = (UVec2, Cell)>) {
        let size =
            UVec2::new(self.grid.width().into(), self.grid.height().into()) + 2 * u32::from(margin);
        let places = (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec2::new(x, y)));
        let cell = move |at: UVec2| {
            self.grid.shift(
                Cell::default(),
                Offset::new(at.x as i16 - margin as i16, at.y as i16 - margin as i16),
            )
        };
        (size, places.filter_map(move |at| Some((at, cell(at)?))))
    }

    /// A picture of `pixels` to a cell, with a dot for each of the `pieces`.
    pub fn miniature(&self, margin: u16, pixels: u32, pieces: &[(Cell, Color)]) -> Image {
        let (size, tiles) = self.tiles(margin);
        let size =
            Extent3d { width: size.x * pixels, height: size.y * pixels, depth_or_array_layers: 1 };
        let mut image = Image::new_fill(
            size,
            TextureDimension::D2,
            &[0; 4],
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::default(),
        );
        let pieces: std::collections::BTreeMap<Cell, Color> = pieces.iter().copied().collect();
        for (at, cell) in tiles {
            let shade = if (cell.x + cell.y).is_multiple_of(2) { 0 } else { 5 };
            let ground = match self.art(cell) {
                Art::TileWater => Color::srgb_u8(0x27, 0x50, 0x6f),
                Art::TileWall | Art::TileRock => Color::srgb_u8(0x7b, 0x82, 0x8f),
                Art::TileForest => Color::srgb_u8(0x2c, 0x6b, 0x41),
                Art::TileBridge | Art::TileRoad => Color::srgb_u8(0x7a, 0x62, 0x42),
                Art::TileRubble => Color::srgb_u8(0x5c, 0x61, 0x60),
                Art::TileFire => Color::srgb_u8(0xc9, 0x56, 0x2b),
                Art::TileShrine => Color::srgb_u8(0x6f, 0xb5, 0xa8),
                Art::TileMarsh => Color::srgb_u8(0x4b, 0x55, 0x38),
                Art::TileHill => Color::srgb_u8(0x6f, 0x84, 0x4e),
                Art::TilePanel => {
                    Color::srgb_u8(0x24 + 2 * shade, 0x2d + 2 * shade, 0x3d + 2 * shade)
                }
                _ => Color::srgb_u8(0x3a + shade, 0x50 + shade, 0x42 + shade),
            };
            for within in
                (0..pixels * pixels).map(|place| UVec2::new(place % pixels, place / pixels))
            {
                let radius = (within.as_vec2() + 0.5).distance(Vec2::splat(pixels as f32 / 2.0));
                let cover = (0.42 * pixels as f32 + 0.5 - radius).clamp(0.0, 1.0);
                let pixel = at * pixels + within;
                let _ = image.set_color_at(
                    pixel.x,
                    pixel.y,
                    pieces.get(&cell).map_or(ground, |piece| ground.mix(piece, cover)),
                );
            }
        }
        image
    }
}

/// One of the two ways to show the ground.
#[derive(Component, PartialEq)]
pub enum Detail {
    Tiles,
    Miniature,
}

pub fn lay(
    mut commands: Commands,
    ground: Option<Res<Ground>>,
    laid: Query<Entity, With<Detail>>,
    gallery: Res<Gallery>,
    mut images: ResMut<Assets<Image>>,
) {
    if ground.as_ref().is_some_and(|ground| !ground.is_changed()) {
        return;
    }
    laid.iter().for_each(|entity| commands.entity(entity).despawn());
    let Some(ground) = ground else { return };
    let miniature =
        Image { sampler: ImageSampler::nearest(), ..ground.miniature(ground.margin, 1, &[]) };
    commands.spawn((Detail::Miniature, Sprite::from_image(images.add(miniature))));

    let (size, tiles) = ground.tiles(ground.margin);
    let map = commands.spawn(Detail::Tiles).id();
    let mut storage = TileStorage::empty(size.into());
    for (at, cell) in tiles {
        // The tilemap's y points up.
        let position = TilePos::new(at.x, size.y - 1 - at.y);
        let texture_index = TileTextureIndex(ground.art(cell) as u32);
        let tile = TileBundle { position, texture_index, tilemap_id: TilemapId(map), ..default() };
        storage.set(&position, commands.spawn((tile, ChildOf(map))).id());
    }
    let tile_size = TilemapTileSize::from(Vec2::splat(Art::TILE_PIXELS as f32));
    commands.entity(map).insert(TilemapBundle {
        size: size.into(),
        grid_size: tile_size.into(),
        tile_size,
        storage,
        texture: TilemapTexture::Vector(Art::TILES.map(|tile| gallery.get(tile)).into()),
        anchor: TilemapAnchor::Center,
        ..default()
    });
}

pub fn place(
    ground: If<Res<Ground>>,
    viewport: Res<Viewport>,
    mut laid: Query<(&Detail, &mut Transform, &mut Visibility)>,
) {
    let wanted =
        if viewport.cell_size() < SMALLEST_TILE { Detail::Miniature } else { Detail::Tiles };
    for (detail, mut transform, mut visibility) in &mut laid {
        let pixels = if *detail == Detail::Tiles { Art::TILE_PIXELS as f32 } else { 1.0 };
        let scale = Vec2::splat(viewport.cell_size() / pixels).extend(1.0);
        transform.set_if_neq(
            Transform::from_translation(viewport.to_world(ground.tiled().center()).extend(0.0))
                .with_scale(scale),
        );
        visibility.set_if_neq(if *detail == wanted {
            Visibility::Visible
        } else {
            Visibility::Hidden
        });
    }
}
