//! The small pictures of terrain, kinds and players.

use std::collections::HashMap;

use bevy::prelude::*;

use super::scene::{self, Stage};
use crate::{
    client::{
        theme::{
            self, Part, texture,
            tiles::{Surface, Tile},
        },
        ui::*,
    },
    editor::{Desk, Swatch},
    files::Outline,
    grid::Terrain,
    rules::tactics::Palette,
};

const SIZE: f32 = 38.0;
const PIXELS: u32 = 96;

/// The tiles painted so far, by palette.
#[derive(Resource, Default)]
pub struct Swatches(HashMap<(Tile, u8), Handle<Image>>);

impl Swatches {
    pub fn picture(
        &mut self,
        swatch: &Swatch,
        (outline, desk, stage): (&Outline, &Desk, &Stage),
        images: &mut Assets<Image>,
    ) -> Widget {
        match swatch {
            Swatch::Player(player) => {
                let livery = stage.livery(*player);
                row([icon(livery.shape, livery.colour, 16.0)])
                    .pad(2.0, 2.0)
                    .rounded(6.0)
                    .fill(theme::INK)
                    .inert()
            }
            Swatch::Kind(name) => {
                let model = scene::model(outline, name, &stage.pictures);
                figure(model, stage.livery(desk.player).colour, Part::Whole, SIZE + 6.0)
            }
            Swatch::Terrain(symbol) => {
                let own = outline.catalogue.features.iter().find(|it| it.symbol == *symbol);
                let plain = Terrain::from_symbol(*symbol).unwrap_or_default();
                let plain = Surface::plain(plain, outline.palette.is_some());
                let surface = own.map_or(plain, |terrain| Surface::of(terrain, &stage.pictures));
                let palette = outline.palette.unwrap_or(Palette::Meadow);
                let known =
                    self.0.entry((Tile::new(&surface, UVec2::ZERO, |_| None), palette as u8));
                let image = known.or_insert_with_key(|(tile, _)| {
                    images.add(texture(&[tile.paint(palette, PIXELS)]))
                });
                picture(image.clone(), Vec2::splat(SIZE)).rounded(4.0)
            }
        }
    }
}
