//! The `terrain` of a scenario.

use super::{
    draft,
    kinds::MAX_POINTS,
    libraries::{STANDARD, TRY_STANDARD},
};
use crate::{
    files::{
        checks::{Entry, MILLION},
        map::Legend,
    },
    grid::Terrain,
    rules::tactics::{Look, TerrainKind},
};

pub fn validate(entries: &[Entry<'_, draft::Terrain>]) -> Vec<TerrainKind> {
    entries.iter().filter_map(check_terrain).collect()
}

/// A terrain with a mistake in its fields is kept, so that the map does not report it as unknown.
fn check_terrain(
    Entry { name, value, key, spot }: &Entry<'_, draft::Terrain>,
) -> Option<TerrainKind> {
    let Some(symbol) = name.parse().ok().filter(|&it| Terrain::from_symbol(it).is_none()) else {
        key.error_with(
            format!("`{name}` cannot stand for a terrain"),
            "use one character other than `.`, `~`, `#` and white space",
        );
        return None;
    };
    let mut terrain = TerrainKind {
        symbol,
        name: spot.field("name").name(&value.name).unwrap_or_default(),
        enter: spot.number_or("enter", value.enter, 0, 0..=MAX_POINTS),
        cover: spot.number_or("cover", value.cover, 0, 0..=100),
        damage: spot.number_or("damage", value.damage, 0, 0..=MILLION),
        heal: spot.number_or("heal", value.heal, 0, 0..=MILLION),
        solid: value.solid.unwrap_or(false),
        opaque: value.opaque.unwrap_or(false),
        look: Look::Road,
        picture: value.picture.as_ref().and_then(|it| spot.field("picture").picture(it)),
    };
    let look =
        value.look.as_ref().and_then(|it| spot.field("look").keyword("look", &it.0, &Look::NAMES));
    terrain.look = look.unwrap_or(default_look(&terrain));
    Some(terrain)
}

pub fn default_look(terrain: &TerrainKind) -> Look {
    match terrain {
        TerrainKind { solid: true, opaque: true, .. } => Look::Wall,
        TerrainKind { solid: true, .. } => Look::Rock,
        TerrainKind { damage: 1.., .. } => Look::Fire,
        TerrainKind { heal: 1.., .. } => Look::Shrine,
        TerrainKind { opaque: true, .. } => Look::Forest,
        TerrainKind { cover: 1.., .. } => Look::Rubble,
        TerrainKind { enter: 1.., .. } => Look::Marsh,
        _ => Look::Road,
    }
}

pub fn legend(terrains: &[TerrainKind]) -> Legend {
    let help = |symbol: char| {
        let is_standard = STANDARD.terrain.0.iter().any(|(key, _)| key.starts_with(symbol));
        let otherwise =
            "use `.` for floor, `~` for water and `#` for wall, or define it in `terrain`";
        if is_standard { TRY_STANDARD } else { otherwise }
    };
    Legend { features: terrains.iter().map(TerrainKind::feature).collect(), help }
}
