//! The tools that paint, the map's size and shape, and the scenario's terrain.

use super::definitions::{self, Action};
use crate::{
    editor::{
        Desk, LONGEST_SIDE, Shape, Swatch,
        form::Form,
        land::{self, Anchor, Resizing},
        references,
    },
    files::{
        Outline,
        draft::Keyword,
        map::Map,
        tactics::{Catalogue, Draft, draft},
    },
    grid::{Adjacency, Edges, Terrain},
    report::count,
    rules::tactics::{Look, Palette, TerrainKind},
};

pub fn outdoors(form: &Form<'_>, draft: &mut Draft, desk: &mut Desk, outline: &Outline) {
    let plain = [
        (Terrain::Floor, "grass", "Open ground"),
        (Terrain::Water, "water", "Stops units, but not shots"),
        (Terrain::Wall, "wall", "Stops units, and blocks sight"),
    ];
    let plain = plain.map(|(terrain, name, effect)| (terrain.symbol(), name.into(), effect.into()));
    let features =
        outline.catalogue.features.iter().map(|it| (it.symbol, it.name.clone(), effects(it)));
    tools(form, desk, outline, plain.into_iter().chain(features));

    if let Some(resizing) = map(form, &mut draft.map, desk) {
        let (units, cells) = references::follow_map(draft, resizing);
        form.warn_of_losses(&[(units, "unit"), (cells, "marked cell")]);
    }
    let steps = [("4 ways", Adjacency::Four), ("8 ways", Adjacency::Eight)];
    let adjacency =
        form.field("map").field("adjacency").hint("Whether units step and strike diagonally too");
    adjacency.choose_or("Steps", &mut draft.map.adjacency, Adjacency::Four, &steps);
    if let Some(current) = outline.palette
        && let Some(chosen) = form.field("palette").choice("Colours", &current, &Palette::NAMES)
    {
        draft.palette = Some(Keyword(chosen.name().into()));
    }
    terrain(form, draft, desk, &outline.catalogue);
}

/// Each of the `terrains` is a symbol, a name and a hint.
pub fn tools(
    form: &Form<'_>,
    desk: &mut Desk,
    outline: &Outline,
    terrains: impl IntoIterator<Item = (char, String, String)>,
) {
    let swatches =
        terrains.into_iter().map(|(it, name, hint)| (it, (Swatch::Terrain(it), name, hint)));
    form.swatches("Terrain", &mut desk.terrain, swatches);
    let shapes = [("Brush", Shape::Brush), ("Rectangle", Shape::Rectangle), ("Fill", Shape::Fill)];
    form.choose("Tool", &mut desk.shape, &shapes);
    super::symmetry(form, desk, outline);
    if desk.shape == Shape::Brush {
        form.choose("Brush size", &mut desk.reach, &[("1", 0), ("3", 1), ("5", 2), ("9", 4)]);
    }
}

/// Says where the cells have gone, if it has been resized.
pub fn map(form: &Form<'_>, map: &mut Map, desk: &mut Desk) -> Option<Resizing> {
    form.field("map").heading("Map", &[]);
    let (old, mut new) = (land::size(map), land::size(map));
    form.number("Width", &mut new.0);
    form.number("Height", &mut new.1);
    let anchors = [
        ("Top left", Anchor::TopLeft),
        ("Centre", Anchor::Centre),
        ("Bottom right", Anchor::BottomRight),
    ];
    form.hint("What stays in place as the map grows or shrinks").choose(
        "Resize from",
        &mut desk.anchor,
        &anchors,
    );
    let edges = form
        .field("map")
        .field("edges")
        .hint("On a wrapping map, each edge joins the opposite one");
    edges.choose_or(
        "Edges",
        &mut map.edges,
        Edges::Bounded,
        &[("Bounded", Edges::Bounded), ("Wrapping", Edges::Wrap)],
    );
    if ![new.0, new.1].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
        form.warn(format!("a side has 1 to {LONGEST_SIDE} cells"));
        return None;
    }
    (new != old).then(|| land::resize(map, new, desk.anchor))
}

fn effects(terrain: &TerrainKind) -> String {
    let effects = [
        (terrain.solid, "stops units".into()),
        (terrain.enter > 0, format!("costs {} more to enter", count(terrain.enter, "point"))),
        (terrain.cover > 0, format!("gives {}% cover", terrain.cover)),
        (terrain.opaque, "blocks sight".into()),
        (terrain.damage > 0, format!("deals {} damage a round", terrain.damage)),
        (terrain.heal > 0, format!("heals {} a round", terrain.heal)),
    ];
    let effects: Vec<String> = effects.into_iter().filter(|it| it.0).map(|it| it.1).collect();
    if effects.is_empty() { "Open ground".into() } else { format!("It {}", effects.join(", ")) }
}

fn terrain(form: &Form<'_>, draft: &mut Draft, desk: &mut Desk, catalogue: &Catalogue) {
    let chosen = catalogue.terrain.iter().find(|it| it.name == desk.terrain.to_string());
    let new = match chosen {
        Some(it) => match definitions::edit(form, "This terrain", (&mut draft.terrain, it), fields)
        {
            Some(Action::Copy) => Some(it.value.clone()),
            Some(Action::Remove) => {
                let cells = land::cells_with(&draft.map, desk.terrain);
                land::paint(&mut draft.map, cells, Terrain::Floor.symbol());
                None
            }
            None => None,
        },
        None => form
            .button("New terrain")
            .then(|| draft::Terrain { name: "terrain".into(), ..Default::default() }),
    };
    let Some(mut new) = new else { return };
    new.name =
        super::free_name(&new.name, |name| catalogue.features.iter().any(|it| it.name == name));
    let is_taken = |symbol: char| definitions::is_taken(&catalogue.terrain, &symbol.to_string());
    match land::free_symbol(&new.name, is_taken) {
        Some(symbol) => {
            draft.terrain.insert(&symbol.to_string(), new);
            desk.terrain = symbol;
        }
        None => form.warn("there is no letter left for another terrain"),
    }
}

fn fields(form: &Form<'_>, terrain: &mut draft::Terrain) {
    if let Some(name) = form.field("name").line("Name", &terrain.name) {
        terrain.name = name;
    }
    form.field("look").keyword("Look", &mut terrain.look, "by what it does", &Look::NAMES);
    form.field("enter").hint("Action points added to a step onto it").number_or(
        "Extra cost",
        &mut terrain.enter,
        0,
    );
    form.field("cover")
        .hint("Taken off the accuracy of a shot at a unit on it")
        .coarse()
        .number_or("Cover %", &mut terrain.cover, 0);
    form.field("damage").hint("To a unit on it, each round").number_or(
        "Damage",
        &mut terrain.damage,
        0,
    );
    form.field("heal").hint("For a unit on it, each round").number_or(
        "Healing",
        &mut terrain.heal,
        0,
    );
    form.field("solid").flag("Stops units", &mut terrain.solid, false);
    form.field("opaque").flag("Blocks sight", &mut terrain.opaque, false);
    form.field("picture")
        .hint(super::kinds::PICTURE)
        .optional_line("Picture", &mut terrain.picture);
}
