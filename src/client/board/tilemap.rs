//! Shows the ground: a tilemap up close, and one picture from afar.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;
use resvg::tiny_skia::{Pixmap, PremultipliedColorU8};

use super::{Ground, Viewport, to_world};
use crate::client::{pacing::Pace, theme::texture};

/// Below this many pixels a cell there are too many tiles in view to draw one by one.
const SMALLEST_TILE: u32 = 16;
const LARGEST_TILE: u32 = 256;
const FAR_PIXELS: u32 = 8;

/// With more cells altered than this, the whole ground is laid anew.
const MOST_PATCHES: usize = 4096;

/// The ground as it was laid. Laying takes too long for each stroke of an editor, so a cell that has
/// been altered since is covered with a sprite.
#[derive(Component)]
pub struct Laid {
    ground: Ground,
    /// The pixels to a cell that it was painted at.
    side: u32,
    /// By a tile's place and picture.
    patches: HashMap<(UVec2, u32), Entity>,
    pictures: HashMap<u32, Handle<Image>>,
}

impl Laid {
    /// Says whether that was enough to show the `ground`.
    fn patch(
        &mut self,
        own: Entity,
        ground: &Ground,
        commands: &mut Commands,
        images: &mut Assets<Image>,
    ) -> bool {
        let changes = ground.changes_since(&self.ground);
        let Some(changes) = changes.filter(|it| it.len() <= MOST_PATCHES) else { return false };
        let mut stale = std::mem::take(&mut self.patches);
        for (place, tile) in changes {
            let patch = stale.remove(&(place, tile)).unwrap_or_else(|| {
                let paint =
                    || images.add(texture(&[without_shadow(ground.paint_tile(tile, self.side))]));
                let picture = self.pictures.entry(tile).or_insert_with(paint).clone();
                let at = (place.as_vec2() + 0.5 - ground.size().as_vec2() / 2.0) * self.side as f32;
                // Sprites of one picture lie together, so that they are drawn in one batch.
                let transform =
                    Transform::from_translation(to_world(at, 0.1 + tile as f32 / 16384.0));
                commands.spawn((Sprite::from_image(picture), transform, ChildOf(own))).id()
            });
            self.patches.insert((place, tile), patch);
        }
        stale.into_values().for_each(|patch| commands.entity(patch).despawn());
        true
    }
}

/// The slab's is there already, under the patch.
fn without_shadow(mut tile: Pixmap) -> Pixmap {
    for pixel in tile.pixels_mut().iter_mut().filter(|pixel| pixel.alpha() < 192) {
        *pixel = PremultipliedColorU8::TRANSPARENT;
    }
    tile
}

/// Paints the tiles anew whenever the zoom has doubled or halved, so that they stay sharp.
pub fn lay(
    mut commands: Commands,
    (ground, viewport): (Option<Res<Ground>>, Res<Viewport>),
    window: Single<&Window>,
    mut laid: Query<(Entity, &mut Laid)>,
    (mut images, mut pace): (ResMut<Assets<Image>>, ResMut<Pace>),
) {
    let shown = (viewport.cell_size() * window.scale_factor()) as u32;
    let side = match shown {
        ..SMALLEST_TILE => FAR_PIXELS,
        _ => shown.next_power_of_two().min(LARGEST_TILE),
    };
    for (entity, mut laid) in &mut laid {
        if let Some(ground) = ground.as_ref().filter(|_| laid.side == side)
            && (!ground.is_changed() || laid.patch(entity, ground, &mut commands, &mut images))
        {
            return;
        }
        commands.entity(entity).despawn();
    }
    let Some(ground) = ground.filter(|_| viewport.is_placed()) else { return };
    pace.keep_going();
    let laid = Laid { ground: ground.clone(), side, patches: default(), pictures: default() };
    let transform = Transform::from_translation(to_world(ground.tiled().center(), 0.0))
        .with_scale(Vec2::splat(1.0 / side as f32).extend(1.0));
    if side == FAR_PIXELS {
        let picture = images.add(texture(&[ground.paint(side)]));
        commands.spawn((laid, Sprite::from_image(picture), transform));
        return;
    }

    let size = ground.size();
    let map = commands.spawn(laid).id();
    let mut storage = TileStorage::empty(size.into());
    // The tilemap's y points up.
    for (y, row) in (0..).zip(ground.rows.iter().rev()) {
        for (x, &tile) in (0..).zip(row) {
            let (position, texture_index) = (TilePos::new(x, y), TileTextureIndex(tile));
            let tile =
                TileBundle { position, texture_index, tilemap_id: TilemapId(map), ..default() };
            storage.set(&position, commands.spawn((tile, ChildOf(map))).id());
        }
    }
    let textures = ground.paint_tiles(side).into_iter().map(|tile| images.add(texture(&[tile])));
    let tile_size = TilemapTileSize::from(Vec2::splat(side as f32));
    commands.entity(map).insert(TilemapBundle {
        size: size.into(),
        grid_size: tile_size.into(),
        tile_size,
        storage,
        texture: TilemapTexture::Vector(textures.collect()),
        anchor: TilemapAnchor::Center,
        transform,
        ..default()
    });
}
