//! Tiles become terrain, by their class.

use std::collections::BTreeMap;

use tiled::LayerTile;

use super::{Frame, Placed, Properties, Unused};
use crate::{
    editor::land,
    files::{
        draft::Keyword,
        tactics::{Catalogue, Draft, draft},
        tidy,
    },
    grid::Terrain,
};

const PLAIN: [(&str, Terrain); 5] = [
    ("floor", Terrain::Floor),
    ("grass", Terrain::Floor),
    ("ground", Terrain::Floor),
    ("water", Terrain::Water),
    ("wall", Terrain::Wall),
];

/// A higher layer covers a lower one, but for its tiles that have no class.
pub fn lay(
    layers: &[Placed<'_>],
    frame: &Frame,
    known: &Catalogue,
    draft: &mut Draft,
    unused: &mut Unused,
) {
    let mut symbols = land::floor(frame.size);
    let mut meanings = BTreeMap::new();
    for placed in layers {
        let Some(layer) = placed.layer.as_tile_layer() else { continue };
        if layer.width().is_some() && frame.shift(placed) != (0, 0) {
            let name = &placed.layer.name;
            unused.note(format!(
                "the layer `{name}` is offset, and what that moves off the map is left out"
            ));
        }
        for cell in frame.cells() {
            let (x, y) = frame.tile_on(cell, placed);
            let Some(tile) = layer.get_tile(x, y) else { continue };
            let meaning = meanings.entry((tile.tileset_index(), tile.id()));
            match meaning.or_insert_with(|| symbol_for(&tile, known, draft, unused)) {
                Ok(symbol) => symbols[usize::from(cell.y)][usize::from(cell.x)] = *symbol,
                Err(why) => unused.note(why.clone()),
            }
        }
    }
    land::set_symbols(&mut draft.map, &symbols);
}

fn symbol_for(
    tile: &LayerTile<'_>,
    known: &Catalogue,
    draft: &mut Draft,
    unused: &mut Unused,
) -> Result<char, String> {
    let owner = format!("tile {} of the tileset `{}`", tile.id(), tile.get_tileset().name);
    let data = tile.get_tile().ok_or_else(|| format!("there is no {owner}, so it is left out"))?;
    let class = tidy(&data.user_type);
    if class.is_empty() {
        return Err(format!("{owner} has no class, and is left out"));
    }
    let mut properties = Properties::new(owner, [&data.properties]);
    let symbol = match PLAIN.iter().find(|(name, _)| name.eq_ignore_ascii_case(&class)) {
        Some((_, terrain)) => Some(terrain.symbol()),
        None => define(&class, &mut properties, known, draft, unused),
    };
    properties.finish(unused);
    symbol.ok_or_else(|| {
        format!("there is no letter left for the class `{class}`, so it is left out")
    })
}

/// The library's terrain of that name or a new one, with the `properties` as its fields.
fn define(
    class: &str,
    properties: &mut Properties,
    known: &Catalogue,
    draft: &mut Draft,
    unused: &mut Unused,
) -> Option<char> {
    let shared = known.terrain.iter().find(|it| it.value.name.eq_ignore_ascii_case(class));
    let plain = draft::Terrain { name: class.into(), ..Default::default() };
    let base = shared.map_or(&plain, |it| &it.value);
    let terrain = draft::Terrain {
        enter: properties.take("enter").or(base.enter),
        cover: properties.take("cover").or(base.cover),
        damage: properties.take("damage").or(base.damage),
        heal: properties.take("heal").or(base.heal),
        solid: properties.take("solid").or(base.solid),
        opaque: properties.take("opaque").or(base.opaque),
        look: properties.take("look").map(Keyword).or(base.look.clone()),
        ..base.clone()
    };
    let shared = known.terrain.iter().map(|it| (&it.name, &it.value));
    let all = shared.chain(draft.terrain.0.iter().map(|(symbol, terrain)| (symbol, terrain)));
    if let Some((symbol, _)) = all.clone().find(|&(_, it)| *it == terrain) {
        return symbol.chars().next();
    }
    if terrain == plain {
        unused.note(format!("the class `{class}` is no known terrain, and is open ground until it is given properties"));
    }
    let symbol =
        land::free_symbol(class, |symbol| all.clone().any(|(it, _)| it.starts_with(symbol)))?;
    draft.terrain.insert(&symbol.to_string(), terrain);
    Some(symbol)
}
