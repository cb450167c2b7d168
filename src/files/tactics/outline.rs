//! What the validator makes of a draft's parts, whatever their mistakes, for an editor to show.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    armies::Armies,
    draft::{self, Draft, Library},
    kinds,
    libraries::MAX_ENTRIES,
    terrain,
};
use crate::{
    files::{
        Outline,
        checks::{Entry, tidy},
        draft::Table,
        findings::{Spot, Step},
    },
    rules::tactics::{Kind, Tactics, TerrainKind},
};

/// All that a scenario and its libraries define, whether it is used or not.
#[derive(Default, PartialEq)]
pub struct Catalogue {
    pub terrain: Vec<Defined<draft::Terrain>>,
    pub kinds: Vec<Defined<draft::Kind>>,
    pub spells: Vec<Defined<draft::Spell>>,
    /// The terrain with its defaults filled in, in the order of the grid's features.
    pub features: Vec<TerrainKind>,
    filled_kinds: BTreeMap<String, Kind>,
}

impl Catalogue {
    /// With its defaults filled in.
    pub fn kind(&self, name: &str) -> Option<&Kind> {
        self.filled_kinds.get(name).or_else(|| self.filled_kinds.get(&*tidy(name)))
    }
}

#[derive(PartialEq)]
pub struct Defined<T> {
    pub name: String,
    pub value: T,
    /// Where the findings about it are.
    pub place: Vec<Step>,
    /// Whether the scenario defines it, perhaps in place of a library's.
    pub is_own: bool,
    pub is_in_library: bool,
}

impl Draft {
    pub fn outline(&self, libraries: &[Library], spot: &Spot<'_>) -> Outline {
        let (terrain_entries, terrain) =
            gather("terrain", &self.terrain, libraries, |it| &it.terrain, spot);
        let (spell_entries, spells) =
            gather("spells", &self.spells, libraries, |it| &it.spells, spot);
        let (kind_entries, kinds) = gather("kinds", &self.kinds, libraries, |it| &it.kinds, spot);

        let mut features = terrain::validate(&terrain_entries);
        features.truncate(u8::MAX.into());
        let context = kinds::Context {
            grid: None,
            spells: &kinds::validate_spells(&spell_entries, None),
            unused_spells: Some(&[]),
            speed_damage: self.speed_damage(),
        };
        let filled_kinds = kinds::validate(&kind_entries, context).into_iter();
        let filled_kinds = filled_kinds.map(|kind| (kind.name.clone(), kind)).collect();
        let mut armies = Armies::default();
        for player in self.players.iter().take(Tactics::MAX_PLAYERS) {
            armies.add_seat(player, spot);
        }
        Outline {
            header: spot.header(&self.name, None, armies.seats),
            grid: self.map.outline(terrain::legend(&features), spot),
            palette: Some(self.check_palette(spot)),
            catalogue: Catalogue { terrain, kinds, spells, features, filled_kinds },
        }
    }
}

/// The scenario's own entries, and then its libraries'. One that replaces another takes its place,
/// so that a list of them stays put.
fn gather<'a, T: Clone>(
    field: &'static str,
    own: &'a Table<T>,
    libraries: &'a [Library],
    of: fn(&Library) -> &Table<T>,
    spot: &Spot<'a>,
) -> (Vec<Entry<'a, T>>, Vec<Defined<T>>) {
    let mut own = spot.field(field).entries(own, usize::MAX, field);
    let (mut shared, mut shared_names) = (Vec::new(), BTreeSet::new());
    for (spot, library) in spot.field("use").items(libraries) {
        for entry in spot.field(field).entries(of(library), MAX_ENTRIES, field) {
            if shared_names.insert(entry.name.clone()) {
                let replacement = own.iter().position(|it| it.name == entry.name);
                shared.push(replacement.map_or(entry, |place| own.remove(place)));
            }
        }
    }
    own.append(&mut shared);
    let defined = own.iter().map(|entry| Defined {
        name: entry.name.clone(),
        value: entry.value.clone(),
        place: entry.spot.place.clone(),
        is_own: entry.spot.place[0] == Step::Field(field),
        is_in_library: shared_names.contains(&entry.name),
    });
    let defined = defined.collect();
    (own, defined)
}
