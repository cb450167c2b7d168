//! What the author has in hand: the open page, the tools and the selection. Undo leaves it alone.

use super::{Key, Shape, Slot, Subject, Symmetry, Version, land::Anchor, recipes::Recipe};
use crate::{
    files::{AnyDraft, tactics::Defined},
    grid::Terrain,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Land,
    Units,
    Kinds,
    Players,
    Goals,
    Rules,
    Atoms,
    Board,
    Gear,
    // These two have no form.
    Problems,
    Fairness,
}

impl Page {
    /// Those that have a form for that `draft`.
    pub fn all_of(draft: &AnyDraft) -> &'static [Self] {
        use Page::*;
        match draft {
            AnyDraft::Tactics(_) => &[Land, Units, Kinds, Players, Goals, Rules],
            AnyDraft::Reactor(_) => &[Land, Atoms, Rules],
            AnyDraft::Duel(_) => &[Board, Gear, Rules],
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Land => "Land",
            Self::Units => "Units",
            Self::Kinds => "Kinds",
            Self::Players => "Players",
            Self::Goals => "Goals",
            Self::Rules => "Rules",
            Self::Atoms => "Atoms",
            Self::Board => "Board",
            Self::Gear => "Gear",
            Self::Problems => "Problems",
            Self::Fairness => "Is it fair?",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Desk {
    pub page: Page,
    pub shape: Shape,
    /// How many cells the brush reaches beyond the one under it.
    pub reach: i16,
    pub symmetry: Symmetry,
    pub(super) anchor: Anchor,
    pub terrain: char,
    pub player: usize,
    pub kind: String,
    pub(super) spell: String,
    pub unit: Option<Slot>,
    pub trigger: Option<usize>,
    /// Whether a zone that several teams fight for is painted once for all of them.
    pub(super) shares_zones: bool,
    /// One that waits for its unit.
    pub(super) recipe: Option<Recipe>,
    /// The row that the board answers.
    pub picking: Option<Key>,
}

impl Desk {
    pub(super) fn new(version: &Version) -> Self {
        let is_outdoors = version.outline.palette.is_some();
        let mut desk = Self {
            page: Page::all_of(&version.draft)[0],
            shape: Shape::Brush,
            reach: 0,
            symmetry: Symmetry::None,
            anchor: Anchor::Centre,
            terrain: if is_outdoors { Terrain::Water } else { Terrain::Wall }.symbol(),
            player: 0,
            kind: String::new(),
            spell: String::new(),
            unit: None,
            trigger: None,
            shares_zones: true,
            recipe: None,
            picking: None,
        };
        desk.fit(version);
        desk
    }

    pub(super) fn open(&mut self, page: Page) {
        (self.page, self.unit, self.trigger, self.recipe) = (page, None, None, None);
        self.picking = None;
    }

    pub(super) fn show(&mut self, subject: Subject) {
        self.open(subject.page());
        match subject {
            Subject::Page(_) => {}
            Subject::Unit(slot) => self.unit = Some(slot),
            Subject::Kind(name) => self.kind = name,
            Subject::Spell(name) => self.spell = name,
            Subject::Terrain(symbol) => self.terrain = symbol,
            Subject::Trigger(place) => self.trigger = Some(place),
        }
    }

    pub(super) fn toggle_picking(&mut self, key: Key) {
        self.picking = Some(key).filter(|key| self.picking.as_ref() != Some(key));
    }

    pub fn has_selection(&self) -> bool {
        self.picking.is_some() || self.shows_detail()
    }

    /// Whether the page is given over to one unit or goal.
    pub fn shows_detail(&self) -> bool {
        self.unit.is_some() || self.trigger.is_some() || self.recipe.is_some()
    }

    pub(super) fn let_go(&mut self) {
        if self.picking.take().is_none() || self.recipe.is_some() {
            self.open(self.page);
        }
    }

    /// Lets go of whatever the draft no longer has.
    pub(super) fn fit(&mut self, Version { draft, outline, .. }: &Version) {
        let pages = Page::all_of(draft);
        if !pages.contains(&self.page) && !matches!(self.page, Page::Problems | Page::Fairness) {
            self.open(pages[0]);
        }
        self.player = self.player.min(outline.header.seats.len().saturating_sub(1));
        fit_name(&mut self.kind, &outline.catalogue.kinds);
        fit_name(&mut self.spell, &outline.catalogue.spells);
        let is_defined = outline.catalogue.features.iter().any(|it| it.symbol == self.terrain);
        if !is_defined && Terrain::from_symbol(self.terrain).is_none() {
            self.terrain = Terrain::Floor.symbol();
        }
        if let AnyDraft::Tactics(draft) = &**draft {
            self.unit.take_if(|slot| slot.get(draft).is_none());
            self.trigger.take_if(|place| *place >= draft.triggers.len());
        }
    }
}

fn fit_name<T>(name: &mut String, defined: &[Defined<T>]) {
    if defined.iter().all(|it| it.name != *name) {
        *name = defined.first().map(|it| it.name.clone()).unwrap_or_default();
    }
}
