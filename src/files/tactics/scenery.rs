//! A map that is only looked at, such as a campaign's.

use super::{
    libraries::{COMPANY, STANDARD},
    terrain,
};
use crate::{
    files::{Setup, draft::Keyword, findings::Spot, map::Map},
    grid::Grid,
    rules::tactics::{Palette, TerrainKind},
};

const MAX_SIDE: u16 = 64;

pub(crate) struct Scenery {
    pub grid: Grid,
    /// In the order of the grid's features.
    pub terrains: Vec<TerrainKind>,
    pub palette: Palette,
}

impl Scenery {
    /// From the `map` and `palette` of the draft at `spot`, with the built-in libraries' terrain.
    pub(in crate::files) fn validate(
        map: &Map,
        palette: Option<&Keyword>,
        spot: &Spot<'_>,
    ) -> Option<Self> {
        let tables = [&STANDARD.terrain, &COMPANY.terrain];
        let entries = tables.into_iter().flat_map(|it| spot.entries(it, usize::MAX, "terrain"));
        let terrains = terrain::validate(&entries.collect::<Vec<_>>());
        let mut legend = terrain::legend(&terrains);
        legend.help = |_| "use `.`, `~`, `#` or the terrain of the built-in libraries";
        let grid = map.validate(MAX_SIDE, legend, &Setup::default(), &spot.field("map"));
        let palette = match palette {
            Some(name) => spot.field("palette").keyword("palette", &name.0, &Palette::NAMES)?,
            None => Palette::Meadow,
        };
        Some(Self { grid: grid?, terrains, palette })
    }
}
