//! A scenario's file in an editor's hands. Its draft may have mistakes, and is still checked, drawn
//! and written.

use super::{
    Document, Error, Setup, Source, comments, duel,
    findings::{self, Finding},
    map::{Legend, Map},
    print, reactor,
    tactics::{self, Catalogue, libraries::Shelf},
};
use crate::{
    grid::Grid,
    rules::{
        Header, Ruleset,
        duel::Duel,
        reactor::Reactor,
        tactics::{Palette, Tactics},
    },
};

const RULESETS: [&str; 3] = [Tactics::NAME, Reactor::NAME, Duel::NAME];

#[derive(Clone, Debug, PartialEq)]
pub enum AnyDraft {
    Tactics(Box<tactics::Draft>),
    Reactor(Box<reactor::Draft>),
    Duel(Box<duel::Draft>),
}

impl AnyDraft {
    /// It fails if the text has anything that a draft cannot hold, since that would be lost.
    pub fn read(document: &Document) -> Result<Self, Error> {
        let ruleset = RULESETS[document.ruleset(&RULESETS)?];
        document.conclude(document.check_format())?;
        let draft = match ruleset {
            Tactics::NAME => document.root().decode().map(Self::Tactics),
            Reactor::NAME => document.root().decode().map(Self::Reactor),
            _ => document.root().decode().map(Self::Duel),
        };
        if let Some(number) = document.clamped_number() {
            number.error("this number is too large");
        }
        document.conclude(draft)
    }

    /// With a comment above each field that has `notes`.
    pub fn print(&self, notes: &[(&'static str, &str)]) -> String {
        match self {
            Self::Tactics(draft) => print::scenario(Tactics::NAME, draft, notes),
            Self::Reactor(draft) => print::scenario(Reactor::NAME, draft, notes),
            Self::Duel(draft) => print::scenario(Duel::NAME, draft, notes),
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Tactics(draft) => &draft.name,
            Self::Reactor(draft) => &draft.name,
            Self::Duel(draft) => &draft.name,
        }
    }

    pub fn named(&self, name: &str) -> Self {
        let mut copy = self.clone();
        *match &mut copy {
            Self::Tactics(draft) => &mut draft.name,
            Self::Reactor(draft) => &mut draft.name,
            Self::Duel(draft) => &mut draft.name,
        } = name.into();
        copy
    }

    pub fn map(&self) -> Option<&Map> {
        match self {
            Self::Tactics(draft) => Some(&draft.map),
            Self::Reactor(draft) => Some(&draft.map),
            Self::Duel(_) => None,
        }
    }

    /// The files that it needs beside its own, but for pictures, which have stand-ins.
    pub fn library_files(&self) -> impl Iterator<Item = &str> {
        let names = if let Self::Tactics(draft) = self { &draft.libraries[..] } else { &[] };
        names.iter().map(String::as_str).filter(|it| tactics::libraries::built_in(it).is_none())
    }
}

/// As much of a draft as can be drawn.
pub struct Outline {
    pub header: Header,
    /// A duel has none.
    pub grid: Option<Grid>,
    /// Only for a map that is out of doors.
    pub palette: Option<Palette>,
    pub catalogue: Catalogue,
}

/// All of a file that is not its draft.
pub struct Manuscript {
    /// For its comments, and its folder.
    pub source: Source,
    libraries: Shelf,
}

impl Manuscript {
    /// Its map has to be a rectangle with sides of at most `max_side`.
    pub fn open(source: Source, max_side: u16) -> Result<(Self, AnyDraft), Error> {
        let document = Document::parse(source)?;
        let (root, draft) = (document.root(), AnyDraft::read(&document)?);
        let libraries = match &draft {
            AnyDraft::Tactics(draft) => Shelf::read(root, &draft.libraries),
            _ => Some(Shelf::default()),
        };
        if let Some(map) = draft.map() {
            let (_, findings) = findings::collect(|it| map.check_shape(max_side, &it.field("map")));
            findings.into_iter().for_each(|finding| root.report(finding));
        }
        let libraries = document.conclude(libraries)?;
        Ok((Self { source: document.source, libraries }, draft))
    }

    /// With the folder and the libraries of its `copy`, and still with its own comments.
    pub fn moved_to(&self, copy: Self) -> Self {
        let source = Source { folder: copy.source.folder, ..self.source.clone() };
        Self { source, libraries: self.libraries.updated(copy.libraries) }
    }

    /// What `check` would find in the `draft`, but for the warnings unless `lint`.
    pub fn review(&self, draft: &AnyDraft, lint: bool) -> Vec<Finding> {
        let setup = &Setup { lint, ..Setup::default() };
        let ((), findings) = findings::collect(|spot| match draft {
            AnyDraft::Tactics(draft) => {
                let libraries = self.libraries.named(&draft.libraries);
                draft.validate_in(self.source.folder.as_deref(), &libraries, setup, spot);
            }
            AnyDraft::Reactor(draft) => _ = draft.validate(setup, spot),
            AnyDraft::Duel(draft) => _ = duel::validate(draft, setup, spot),
        });
        findings
    }

    pub fn outline(&self, draft: &AnyDraft) -> Outline {
        let indoors = |seats, grid| Outline {
            header: Header::new(draft.name(), seats),
            grid,
            palette: None,
            catalogue: Catalogue::default(),
        };
        let (outline, _) = findings::collect(|spot| match draft {
            AnyDraft::Tactics(it) => it.outline(&self.libraries.named(&it.libraries), spot),
            AnyDraft::Reactor(it) => indoors(
                reactor::seats(reactor::player_names(it.players)),
                it.map.outline(Legend::default(), spot),
            ),
            AnyDraft::Duel(_) => indoors(Vec::new(), None),
        });
        outline
    }

    /// The file for the `draft`: without defaults, and with all the comments that this one has.
    pub fn print(&self, draft: &AnyDraft) -> String {
        let mut tidy = draft.clone();
        match &mut tidy {
            AnyDraft::Tactics(it) => it.drop_defaults(&self.outline(draft).catalogue),
            AnyDraft::Reactor(it) => it.drop_defaults(),
            AnyDraft::Duel(it) => it.drop_defaults(),
        }
        comments::carry_over(&self.source.text, &tidy.print(&[]))
    }
}
