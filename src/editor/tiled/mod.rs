//! Makes a battle of a map from the Tiled editor.

mod geometry;
mod objects;
mod properties;
mod reading;
mod tiles;

use std::{collections::BTreeMap, path::Path};

use tiled::{Layer, LayerType, Map, Orientation};

use self::{geometry::Frame, properties::Properties};
use super::{File, LONGEST_SIDE, Problem, Start, file::title_of, land};
use crate::{
    files::{AnyDraft, Error, draft::Keyword, tactics::Draft, tactics::libraries::BUILT_IN},
    grid::{Adjacency, Edges},
    panics,
};

/// A map with something wrong in every object would bury the first.
const MOST_WARNINGS: usize = 100;

pub struct Imported {
    pub text: String,
    /// What could not be used.
    pub warnings: Vec<String>,
    pub problems: Vec<Problem>,
    pub fits_the_window: bool,
}

/// What could not be used, each thing once, with how often it came up.
#[derive(Default)]
struct Unused(BTreeMap<String, (usize, u64)>);

impl Unused {
    fn note(&mut self, what: String) {
        let order = self.0.len();
        self.0.entry(what).or_insert((order, 0)).1 += 1;
    }

    fn into_warnings(self) -> Vec<String> {
        let mut notes = Vec::from_iter(self.0);
        notes.sort_by_key(|&(_, (order, _))| order);
        let word =
            |(what, (_, times))| if times == 1 { what } else { format!("{what} ({times} times)") };
        notes.into_iter().map(word).collect()
    }
}

/// A layer of tiles or objects that is visible, with its offset in pixels and its groups'.
struct Placed<'m> {
    layer: Layer<'m>,
    offset: (f32, f32),
}

pub fn import(path: &Path) -> Result<Imported, Error> {
    let (blank, _) = File::open(Start::Battle)?;
    let AnyDraft::Tactics(mut draft) = (*blank.current.draft).clone() else {
        unreachable!("a blank battle is one");
    };
    draft.name = title_of(path).unwrap_or(draft.name);
    draft.libraries = BUILT_IN.map(|(name, _)| name.into()).into();
    // A blank battle's limit would be too short for a large map.
    draft.rules.iter_mut().for_each(|rules| rules.round_limit = None);
    let version_of = |draft: &Draft| blank.current.with(AnyDraft::Tactics(draft.clone().into()));
    let known = &version_of(&draft).outline.catalogue;

    let mut unused = Unused::default();
    let converted = panics::catch(|| {
        let map = reading::load(path)?;
        let layers = flatten(map.layers(), (0.0, 0.0), &mut unused);
        let frame = check_orientation(&map).and_then(|()| Frame::of(&map, &layers));
        let frame = frame.map_err(|why| Error::new(format!("{}: {why}", path.display())))?;
        settings(&map, &mut draft, &mut unused);
        tiles::lay(&layers, &frame, known, &mut draft, &mut unused);
        objects::place(&layers, &frame, &version_of(&draft).outline, &mut draft, &mut unused);
        Ok(())
    });
    converted.unwrap_or_else(|_| {
        let cause =
            "a layer has fewer tiles than its size says, or a tileset's sizes do not add up";
        Err(Error::new(format!("{} is damaged: {cause}", path.display())))
    })?;

    let mut warnings = unused.into_warnings();
    if warnings.len() > MOST_WARNINGS {
        let more = warnings.split_off(MOST_WARNINGS).len();
        warnings.push(format!("{more} more things were left out"));
    }
    let (version, (width, height)) = (version_of(&draft), land::size(&draft.map));
    let (text, problems) = (version.text(), Problem::all_in(&version, true));
    Ok(Imported { text, warnings, problems, fits_the_window: width.max(height) <= LONGEST_SIDE })
}

fn check_orientation(map: &Map) -> Result<(), String> {
    let sort = match map.orientation {
        Orientation::Orthogonal => return Ok(()),
        Orientation::Hexagonal => "hexagonal",
        Orientation::Isometric => "isometric",
        Orientation::Staggered => "staggered isometric",
        Orientation::Oblique => "oblique",
    };
    Err(format!(
        "this map is {sort}, and Gridlock's cells are squares: only an orthogonal one can be imported"
    ))
}

/// From the bottom up.
fn flatten<'m>(
    layers: impl Iterator<Item = Layer<'m>>,
    (x, y): (f32, f32),
    unused: &mut Unused,
) -> Vec<Placed<'m>> {
    let mut flat = Vec::new();
    for layer in layers {
        let (name, offset) = (&layer.name, (x + layer.offset_x, y + layer.offset_y));
        match layer.layer_type() {
            _ if !layer.visible => {
                unused.note(format!("the layer `{name}` is hidden, and is left out"))
            }
            LayerType::Image(_) => {
                unused.note(format!("the layer `{name}` is an image, and is left out"))
            }
            layer_type => {
                Properties::new(format!("the layer `{name}`"), [&layer.properties]).finish(unused);
                match layer_type {
                    LayerType::Group(group) => flat.extend(flatten(group.layers(), offset, unused)),
                    _ => flat.push(Placed { layer, offset }),
                }
            }
        }
    }
    flat
}

fn settings(map: &Map, draft: &mut Draft, unused: &mut Unused) {
    let mut properties = Properties::new("the map".into(), [&map.properties]);
    if let Some(name) = properties.take("name") {
        draft.name = name;
    }
    draft.description = properties.take("description");
    draft.palette = properties.take("palette").map(Keyword).or(draft.palette.take());
    draft.map.edges =
        properties.take_one_of("edges", &[("Bounded", Edges::Bounded), ("Wrap", Edges::Wrap)]);
    let steps = [("Four", Adjacency::Four), ("Eight", Adjacency::Eight)];
    draft.map.adjacency = properties.take_one_of("adjacency", &steps);
    properties.finish(unused);
}
