//! Shows the ground: a tilemap up close, and one picture from afar.

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;

use super::{Ground, Viewport, to_world};
use crate::client::{pacing::Pace, theme::texture};

/// Below this many pixels a cell there are too many tiles in view to draw one by one.
const SMALLEST_TILE: u32 = 16;
const LARGEST_TILE: u32 = 256;
const FAR_PIXELS: u32 = 8;

/// The ground, with the pixels to a cell that it was painted at.
#[derive(Component)]
pub struct Laid(u32);

/// Paints the tiles anew whenever the zoom has doubled or halved, so that they stay sharp.
pub fn lay(
    mut commands: Commands,
    (ground, viewport): (Option<Res<Ground>>, Res<Viewport>),
    window: Single<&Window>,
    laid: Query<(Entity, &Laid)>,
    (mut images, mut pace): (ResMut<Assets<Image>>, ResMut<Pace>),
) {
    let shown = (viewport.cell_size() * window.scale_factor()) as u32;
    let side = match shown {
        ..SMALLEST_TILE => FAR_PIXELS,
        _ => shown.next_power_of_two().min(LARGEST_TILE),
    };
    let is_current = ground.as_ref().is_some_and(|ground| !ground.is_changed());
    for (entity, laid) in &laid {
        if is_current && laid.0 == side {
            return;
        }
        commands.entity(entity).despawn();
    }
    let Some(ground) = ground.filter(|_| viewport.is_placed()) else { return };
    pace.keep_going();
    let transform = Transform::from_translation(to_world(ground.tiled().center(), 0.0))
        .with_scale(Vec2::splat(1.0 / side as f32).extend(1.0));
    if side == FAR_PIXELS {
        let picture = images.add(texture(&[ground.paint(side)]));
        commands.spawn((Laid(side), Sprite::from_image(picture), transform));
        return;
    }

    let size = ground.size();
    let map = commands.spawn(Laid(side)).id();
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
