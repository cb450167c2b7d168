//! Tiles, each painted from pieces of `assets/art/terrain.svg` that suit its neighbours.

use std::sync::OnceLock;

use bevy::prelude::*;
use resvg::{
    tiny_skia::{self, Pixmap, PixmapPaint},
    usvg::{Node, Tree},
};

use super::{Picture, Pictures, svg};
use crate::{
    grid::{
        Direction::{self, *},
        Terrain,
    },
    rules::tactics::{Look, Palette, TerrainKind},
};

const SHEET: &str = include_str!("../../../assets/art/terrain.svg");
/// The side of a piece on the sheet.
const UNITS: f32 = 128.0;

/// What covers a cell.
#[derive(Clone, Debug, PartialEq)]
pub enum Surface {
    Drawn(Look),
    /// An author's own.
    Picture(Picture),
    /// The floor and the walls of an indoor board.
    Panel,
    Block,
}

impl Surface {
    /// Of a cell that has none of the scenario's own terrain.
    pub fn plain(terrain: Terrain, is_outdoors: bool) -> Self {
        match (terrain, is_outdoors) {
            (Terrain::Floor, true) => Self::Drawn(Look::Grass),
            (Terrain::Water, true) => Self::Drawn(Look::Water),
            (Terrain::Wall, true) => Self::Drawn(Look::Wall),
            (Terrain::Floor, false) => Self::Panel,
            (_, false) => Self::Block,
        }
    }

    pub fn of(terrain: &TerrainKind, pictures: &Pictures) -> Self {
        pictures.get(terrain.picture.as_deref()).map_or(Self::Drawn(terrain.look), Self::Picture)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tile {
    /// The ids of groups on the sheet, from the bottom up.
    pieces: Vec<&'static str>,
    picture: Option<Picture>,
}

const SIDES: [Direction; 4] = [North, West, East, South];

impl Tile {
    /// The tile for the cell `at` a place. `around` tells the look of its neighbours, and gives
    /// `None` off the map.
    pub fn new(surface: &Surface, at: UVec2, around: impl Fn(Direction) -> Option<Look>) -> Self {
        let mut tile = Self::default();
        match surface {
            Surface::Panel => tile.pieces.push("panel"),
            Surface::Block => tile.pieces.push("block"),
            Surface::Picture(picture) => {
                tile.pieces.push("grass-1");
                tile.picture = Some(picture.clone());
            }
            Surface::Drawn(look @ (Look::Water | Look::Bridge)) => {
                tile.add_water(*look, at, around)
            }
            Surface::Drawn(Look::Wall) => {
                tile.pieces.extend(["grass-1", "wall"]);
                let faces = ["wall-n", "wall-w", "wall-e", "wall-s"];
                tile.add_where(SIDES, faces, |side| around(side) != Some(Look::Wall));
            }
            Surface::Drawn(look) => tile.add_land(*look, at, around),
        }
        tile
    }

    /// The board's cut edge, below a cell that has that `look`.
    pub fn slab(look: Look) -> Self {
        Self { pieces: vec![if is_wet(Some(look)) { "slab-water" } else { "slab" }], picture: None }
    }

    fn add_where<T>(
        &mut self,
        cases: [T; 4],
        pieces: [&'static str; 4],
        holds: impl Fn(T) -> bool,
    ) {
        for (case, piece) in cases.into_iter().zip(pieces) {
            if holds(case) {
                self.pieces.push(piece);
            }
        }
    }

    fn add_land(&mut self, look: Look, at: UVec2, around: impl Fn(Direction) -> Option<Look>) {
        const GRASS: [&str; 12] = [
            "grass-1", "grass-2", "grass-3", "grass-1", "grass-2", "grass-3", "grass-1", "grass-2",
            "grass-3", "grass-4", "grass-5", "grass-6",
        ];
        let is_odd = (at.x + at.y) % 2 == 1;
        let scattered = (at.x.wrapping_mul(0x9e37_79b9) ^ at.y.wrapping_mul(0x85eb_ca6b)) >> 13;
        let grass = if look == Look::Grass { scattered as usize % GRASS.len() } else { 0 };
        self.pieces.push(GRASS[grass]);
        if is_odd {
            self.pieces.push("checker");
        }
        self.pieces.push("grid");
        for (side, shadow) in [(West, "shadow-w"), (North, "shadow-n")] {
            if around(side) == Some(Look::Wall) {
                self.pieces.push(shadow);
            }
        }
        if look == Look::Road {
            let joins = |side| matches!(around(side), Some(Look::Road | Look::Bridge));
            self.add_where(SIDES, ["road-n", "road-w", "road-e", "road-s"], joins);
        }
        let variants = match look {
            Look::Forest => ["forest-1", "forest-2"],
            Look::Rubble => ["rubble-1", "rubble-2"],
            Look::Rock => ["rock-1", "rock-2"],
            Look::Marsh => ["marsh-1", "marsh-2"],
            Look::Hill => ["hill-1", "hill-2"],
            Look::Fire => ["fire"; 2],
            Look::Shrine => ["shrine"; 2],
            Look::Road => ["road"; 2],
            Look::Grass | Look::Water | Look::Bridge | Look::Wall => return,
        };
        self.pieces.push(variants[usize::from(is_odd)]);
    }

    fn add_water(&mut self, look: Look, at: UVec2, around: impl Fn(Direction) -> Option<Look>) {
        const CORNERS: [[Direction; 3]; 4] = [
            [North, East, NorthEast],
            [South, East, SouthEast],
            [South, West, SouthWest],
            [North, West, NorthWest],
        ];
        let is_land = |way| around(way).is_some() && !is_wet(around(way));
        self.pieces.push(if (at.x + at.y) % 2 == 1 { "water-2" } else { "water-1" });
        self.add_where(SIDES, ["shore-n", "shore-w", "shore-e", "shore-s"], is_land);
        let bays = ["shore-ne", "shore-se", "shore-sw", "shore-nw"];
        self.add_where(CORNERS, bays, |[a, b, _]| is_land(a) && is_land(b));
        let capes = ["cape-ne", "cape-se", "cape-sw", "cape-nw"];
        self.add_where(CORNERS, capes, |[a, b, across]| {
            is_land(across) && !is_land(a) && !is_land(b)
        });
        if look == Look::Bridge {
            // It runs the way in which there is more to walk onto, and rather to land.
            let footing =
                |way| 2 * u8::from(is_land(way)) + u8::from(around(way) == Some(Look::Bridge));
            let runs_across = footing(East) + footing(West) >= footing(North) + footing(South);
            self.pieces.push(if runs_across { "bridge-ew" } else { "bridge-ns" });
        }
    }

    pub fn paint(&self, palette: Palette, side: u32) -> Pixmap {
        let mut pixmap = svg::blank(UVec2::splat(side));
        let scale = side as f32 / UNITS;
        for piece in self.pieces.iter().filter_map(|id| sheet(palette).node_by_id(id)) {
            // `render_node` moves the corner of what is drawn to the origin, and this undoes that.
            if let (Node::Group(group), Some(drawn)) = (piece, piece.abs_layer_bounding_box()) {
                let corner = group.abs_transform();
                let place = tiny_skia::Transform::from_scale(scale, scale)
                    .pre_translate(drawn.x() - corner.tx, drawn.y() - corner.ty);
                resvg::render_node(piece, place, &mut pixmap.as_mut());
            }
        }
        if let Some(picture) = &self.picture {
            let (paint, place) = (PixmapPaint::default(), tiny_skia::Transform::identity());
            pixmap.draw_pixmap(
                0,
                0,
                picture.stretched(UVec2::splat(side)).as_ref(),
                &paint,
                place,
                None,
            );
        }
        pixmap
    }
}

fn is_wet(look: Option<Look>) -> bool {
    matches!(look, Some(Look::Water | Look::Bridge))
}

fn sheet(palette: Palette) -> &'static Tree {
    static SHEETS: [OnceLock<Tree>; Palette::NAMES.len()] = [const { OnceLock::new() }; _];
    let style = match palette {
        Palette::Meadow => include_str!("../../../assets/art/palettes/meadow.css"),
        Palette::Autumn => include_str!("../../../assets/art/palettes/autumn.css"),
        Palette::Desert => include_str!("../../../assets/art/palettes/desert.css"),
        Palette::Snow => include_str!("../../../assets/art/palettes/snow.css"),
        Palette::Harvest => include_str!("../../../assets/art/palettes/harvest.css"),
        Palette::Cave => include_str!("../../../assets/art/palettes/cave.css"),
        Palette::Dusk => include_str!("../../../assets/art/palettes/dusk.css"),
        Palette::Fen => include_str!("../../../assets/art/palettes/fen.css"),
        Palette::Night => include_str!("../../../assets/art/palettes/night.css"),
        Palette::Ash => include_str!("../../../assets/art/palettes/ash.css"),
    };
    SHEETS[palette as usize].get_or_init(|| svg::parse(SHEET, Some(style.into())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_look_is_made_of_pieces_that_exist_and_covers_its_cell() {
        let looks = Look::NAMES.map(|(_, look)| look);
        for (look, neighbour, x) in
            looks.into_iter().flat_map(|a| looks.into_iter().zip(0..).map(move |(b, x)| (a, b, x)))
        {
            let everywhere =
                Tile::new(&Surface::Drawn(look), UVec2::new(x, 0), |_| Some(neighbour));
            let diagonally = Tile::new(&Surface::Drawn(look), UVec2::new(x, 1), |way| {
                Some(if way.is_diagonal() { neighbour } else { look })
            });
            for tile in [everywhere, diagonally] {
                assert!(tile.pieces.iter().all(|id| sheet(Palette::Snow).node_by_id(id).is_some()));
                let pixmap = tile.paint(Palette::Snow, 8);
                assert!(pixmap.pixels().iter().all(|pixel| pixel.alpha() > 250), "{tile:?}");
            }
        }
    }
}
