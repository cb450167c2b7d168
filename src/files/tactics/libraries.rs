//! `use`: kinds, spells and terrain that scenarios share.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::LazyLock,
};

use super::{
    defaults::SPEED_DAMAGE,
    draft::{self, Draft, Library},
    kinds, terrain,
};
use crate::{
    files::{
        Document, Error, Node, Source,
        checks::{Entry, tidy},
        diagnostics::{brief, suggest},
        draft::Table,
        findings::{self, Finding, Spot, Step},
        paths::{self, Fault},
    },
    rules::tactics::Tactics,
};

const MAX_LIBRARIES: usize = 16;
const MAX_MEBIBYTES: u64 = 1;
/// Of each sort, in one library.
pub const MAX_ENTRIES: usize = 1000;
/// By name.
pub const BUILT_IN: [(&str, &str); 2] = [
    ("standard", include_str!("../../../assets/standard.ron")),
    ("company", include_str!("../../../assets/company.ron")),
];

/// The help for a name that is unknown, and is in the standard library.
pub const TRY_STANDARD: &str = "the standard library has it: add `use: [\"standard\"]`";

pub static STANDARD: LazyLock<Library> = LazyLock::new(|| decode_built_in(BUILT_IN[0]));
pub static COMPANY: LazyLock<Library> = LazyLock::new(|| decode_built_in(BUILT_IN[1]));

fn decode_built_in((name, text): (&str, &str)) -> Library {
    let document = Document::parse(Source::new(name, text));
    document.ok().and_then(|it| it.root().decode()).expect("the built-in libraries are valid")
}

/// The libraries that a draft may name: the built-in ones, and the files that have been read.
#[derive(Default)]
pub struct Shelf(BTreeMap<String, Library>);

impl Shelf {
    /// With the files among the `names` that `scenario` uses.
    pub fn read(scenario: Node<'_>, names: &[String]) -> Option<Self> {
        let (documents, libraries) = open_all(scenario, names)?;
        report(Vec::new(), scenario, &documents);
        Some(Self(names.iter().cloned().zip(libraries).collect()))
    }

    /// Those that the `newer` one lacks stay, for drafts that still name them.
    pub fn updated(&self, newer: Self) -> Self {
        Self(self.0.clone().into_iter().chain(newer.0).collect())
    }

    pub fn named(&self, names: &[String]) -> Vec<Library> {
        let library = |name: &String| match built_in(name) {
            Some(source) if source.name == BUILT_IN[0].0 => STANDARD.clone(),
            Some(_) => COMPANY.clone(),
            None => self.0.get(name).cloned().unwrap_or_default(),
        };
        names.iter().map(library).collect()
    }
}

pub fn built_in(name: &str) -> Option<Source> {
    let (name, text) =
        BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()))?;
    Some(Source::new(name, text))
}

/// Opens the libraries that `scenario` names. `None` if any of them cannot be read.
pub fn open_all(scenario: Node<'_>, names: &[String]) -> Option<(Vec<Document>, Vec<Library>)> {
    if scenario.as_struct().and_then(|fields| fields.field("use")).is_some_and(Node::is_faulty) {
        return None;
    }
    let folder = scenario.document.source.folder.as_deref();
    let (sources, findings) = findings::collect(|spot| find_all(names, folder, &spot.field("use")));
    for finding in findings {
        scenario.report(finding);
    }
    let open = |source: Result<Source, Error>| {
        let document = Document::parse(source?)?;
        match decode(&document) {
            Some(library) => Ok((document, library)),
            None => document.conclude(None),
        }
    };
    let opened: Result<_, Error> = sources?.into_iter().map(open).collect();
    opened.inspect_err(|error| scenario.document.adopt_error(error)).ok()
}

/// The files that a scenario uses, as far as they can be found.
#[cfg(feature = "client")]
pub fn library_paths(scenario: &Source) -> Vec<PathBuf> {
    let Ok(document) = Document::parse(scenario.clone()) else { return Vec::new() };
    let listed = document.root().as_struct().and_then(|fields| fields.field("use"));
    let names: Vec<String> = listed.and_then(Node::decode).unwrap_or_default();
    let (paths, _) = findings::collect(|spot| {
        let names = names.iter().take(MAX_LIBRARIES);
        names.filter_map(|name| locate(name.trim(), scenario.folder.as_deref(), spot)).collect()
    });
    paths
}

fn find_all(
    names: &[String],
    folder: Option<&Path>,
    spot: &Spot<'_>,
) -> Option<Vec<Result<Source, Error>>> {
    spot.limit(names.len(), MAX_LIBRARIES, "libraries")?;
    let mut sources = Vec::new();
    for (index, (spot, name)) in spot.items(names).enumerate() {
        if names[..index].contains(name) {
            spot.error("this library is listed twice");
        } else if let Some(source) = built_in(name) {
            sources.push(Ok(source));
        } else if let Some(path) = locate(name.trim(), folder, &spot) {
            sources.push(Source::read_at_most(&path, MAX_MEBIBYTES));
        }
    }
    if sources.len() == names.len() { Some(sources) } else { None }
}

/// The path of a library's file, if that is an ordinary file inside the scenario's folder.
fn locate(name: &str, folder: Option<&Path>, spot: &Spot<'_>) -> Option<PathBuf> {
    const INSIDE: &str =
        "a library's path is relative to the scenario, and stays inside its folder";
    let Some(folder) = folder else {
        let shown = brief(name);
        let cause =
            format!("cannot use `{shown}`: this scenario is not a file, so it has no folder");
        spot.error_with(cause, "the built-in libraries are `standard` and `company`");
        return None;
    };
    let fault = match paths::locate(folder, name) {
        Ok(path) => return Some(path),
        Err(fault) => fault,
    };
    let cause = fault.explain(name);
    match fault {
        Fault::Unreadable(_) if let Some(near) = suggest(name, BUILT_IN.iter().map(|it| it.0)) => {
            spot.error_with(cause, format!("did you mean `{near}`?"));
        }
        Fault::Folder | Fault::DeviceOrPipe => spot.error(cause),
        _ => spot.error_with(cause, INSIDE),
    }
    None
}

fn decode(document: &Document) -> Option<Library> {
    let root = document.root();
    if !document.is_library() {
        let help = "a library is `Library(kinds: ..., spells: ..., terrain: ...)`";
        root.error_with("this is not a library", help);
        return None;
    }
    document.check_format()?;
    if let Some(node) = root.as_struct()?.field("use") {
        node.error_with("a library has no `use` of its own", "list both in the scenario");
        return None;
    }
    root.decode()
}

/// Shows each finding in the file that it is about.
pub fn report(findings: Vec<Finding>, scenario: Node<'_>, documents: &[Document]) {
    for mut finding in findings {
        let [Step::Field("use"), Step::Item(library), _, ..] = finding.place[..] else {
            scenario.report(finding);
            continue;
        };
        finding.place.drain(..2);
        if documents[library].source.folder.is_none()
            && let Some(help) = &mut finding.help
        {
            *help += "; an entry of the same name in the scenario replaces this one";
        }
        documents[library].root().report(finding);
    }
    for document in documents {
        scenario.document.adopt(document);
    }
}

impl Document {
    /// Checks a library by itself, as far as that goes without a map.
    pub fn check_library(&self) -> Result<(), Error> {
        let library = self.conclude(decode(self))?;
        let ((), findings) = findings::collect(|spot| {
            terrain::validate(&spot.field("terrain").entries(
                &library.terrain,
                MAX_ENTRIES,
                "terrain",
            ));
            let spells = spot.field("spells").entries(&library.spells, MAX_ENTRIES, "spell");
            kinds::validate_spells(&spells, None);
            // Its kinds may know spells that another library or the scenario defines.
            let context = kinds::Context {
                grid: None,
                spells: &[],
                unused_spells: None,
                speed_damage: SPEED_DAMAGE,
            };
            kinds::validate(
                &spot.field("kinds").entries(&library.kinds, MAX_ENTRIES, "kind"),
                context,
            );
        });
        for finding in findings {
            self.root().report(finding);
        }
        self.conclude(Some(()))
    }
}

/// A scenario's own definitions together with its libraries'.
pub struct Definitions<'a> {
    pub terrain: Merged<'a, draft::Terrain>,
    pub spells: Merged<'a, draft::Spell>,
    pub kinds: Merged<'a, draft::Kind>,
}

pub struct Merged<'a, T> {
    /// The scenario's own entries, and then those of its libraries that it needs. The rest are left
    /// out, so that they count for no limit and need not suit the map.
    pub used: Vec<Entry<'a, T>>,
    /// The names of the rest.
    pub unused: Vec<String>,
}

/// One sort of definition.
struct Sort<T> {
    field: &'static str,
    noun: &'static str,
    limit: usize,
    of: fn(&Library) -> &Table<T>,
}

const TERRAIN: Sort<draft::Terrain> =
    Sort { field: "terrain", noun: "terrain", limit: 64, of: |library| &library.terrain };
const SPELLS: Sort<draft::Spell> = Sort {
    field: "spells",
    noun: "spell",
    limit: Tactics::MAX_SPELLS,
    of: |library| &library.spells,
};
const KINDS: Sort<draft::Kind> =
    Sort { field: "kinds", noun: "kind", limit: 1000, of: |library| &library.kinds };

pub fn flatten<'a>(draft: &'a Draft, libraries: &'a [Library], spot: &Spot<'a>) -> Definitions<'a> {
    let merger = Merger { names: &draft.libraries, libraries, spot };
    let rows = draft.map.rows.iter().flatten();
    let symbols = || {
        let symbols: BTreeSet<char> =
            rows.flat_map(|row| tidy(row).chars().collect::<Vec<_>>()).collect();
        symbols.into_iter().map(String::from).collect()
    };
    let terrain = merger.merge(&TERRAIN, &draft.terrain, symbols);
    let units = draft.players.iter().flat_map(|player| &player.units);
    let kinds =
        merger.merge(&KINDS, &draft.kinds, || units.map(|unit| tidy(&unit.kind).into()).collect());
    let known = kinds.used.iter().flat_map(|kind| &kind.value.spells);
    let spells =
        merger.merge(&SPELLS, &draft.spells, || known.map(|name| tidy(name).into()).collect());
    Definitions { terrain, spells, kinds }
}

struct Merger<'a, 's> {
    names: &'a [String],
    libraries: &'a [Library],
    spot: &'s Spot<'a>,
}

impl<'a> Merger<'a, '_> {
    fn merge<T>(
        &self,
        &Sort { field, noun, limit, of }: &Sort<T>,
        own: &'a Table<T>,
        needed: impl FnOnce() -> BTreeSet<String>,
    ) -> Merged<'a, T> {
        let used = self.spot.field(field).entries(own, limit, noun);
        let mut merged = Merged { used, unused: Vec::new() };
        if self.libraries.is_empty() {
            return merged;
        }
        let needed = needed();
        let replaced: BTreeSet<String> =
            merged.used.iter().map(|entry| entry.name.clone()).collect();
        let mut origins = BTreeMap::new();
        for ((spot, library), origin) in
            self.spot.field("use").items(self.libraries).zip(self.names)
        {
            for entry in spot.field(field).entries(of(library), MAX_ENTRIES, noun) {
                if replaced.contains(&entry.name) {
                    continue;
                }
                if let Some(earlier) = origins.insert(entry.name.clone(), origin) {
                    spot.error_with(
                        format!(
                            "the {noun} `{}` is in both `{earlier}` and `{origin}`",
                            entry.name
                        ),
                        "rename one of them, or define it in the scenario",
                    );
                } else if needed.contains(&entry.name) {
                    merged.used.push(entry);
                } else {
                    merged.unused.push(entry.name);
                }
            }
        }
        let what = format!("{noun}s with those that the libraries add");
        if self.spot.field("use").limit(merged.used.len(), limit, &what).is_none() {
            merged.used.truncate(limit);
        }
        merged
    }
}
