//! The validator's findings, each with its cells on the board and the form in which it is mended.

use super::{Control, Page, Row, Slot, Version, land, named_cells, named_units};
use crate::{
    files::{
        AnyDraft,
        draft::is_same_name,
        findings::{Finding, Severity, Step},
        printable,
        tactics::{Catalogue, Defined, Draft},
    },
    grid::Cell,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Page(Page),
    Unit(Slot),
    Kind(String),
    Spell(String),
    Terrain(char),
    Trigger(usize),
}

impl Subject {
    pub fn page(&self) -> Page {
        match self {
            Self::Page(page) => *page,
            Self::Unit(_) => Page::Units,
            Self::Kind(_) | Self::Spell(_) => Page::Kinds,
            Self::Terrain(_) => Page::Land,
            Self::Trigger(_) => Page::Goals,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// If not, it is a warning.
    pub is_error: bool,
    pub subject: Subject,
    /// What it is about, in a word or two.
    pub title: String,
    pub cause: String,
    pub help: Option<String>,
    pub cells: Vec<Cell>,
    place: Vec<Step>,
}

impl Problem {
    /// Errors first. With `lint`, the warnings too, which can take seconds for a puzzle.
    pub fn all_in(version: &Version, lint: bool) -> Vec<Self> {
        let findings = version.manuscript.review(&version.draft, lint).into_iter();
        let mut problems: Vec<_> = findings.map(|finding| Self::new(finding, version)).collect();
        problems.sort_by_key(|problem| !problem.is_error);
        problems
    }

    fn new(Finding { severity, place, cell, cause, help }: Finding, version: &Version) -> Self {
        let known = match &*version.draft {
            AnyDraft::Tactics(draft) => about(draft, &version.outline.catalogue, &place),
            _ => None,
        };
        let (subject, title, cells) = known.unwrap_or_else(|| {
            let page = page_of(&place);
            (Subject::Page(page), page.name().into(), Vec::new())
        });
        let cells = cell.map_or(cells, |cell| vec![cell]).into_iter();
        // One that is off the map shows at the nearest edge.
        let cells = cells.filter_map(|Cell { x, y }| {
            let grid = version.outline.grid.as_ref()?;
            Some(Cell::new(x.min(grid.width() - 1), y.min(grid.height() - 1)))
        });
        let plain = |words: &str| printable(words).replace('`', "");
        Self {
            is_error: severity == Severity::Error,
            subject,
            title: plain(&title),
            cause: plain(&cause),
            help: help.as_deref().map(plain),
            cells: cells.collect(),
            place,
        }
    }

    /// The place among the `rows` of the one that is nearest to its value.
    pub fn row(&self, rows: &[Row]) -> Option<usize> {
        let closeness = |row: &Row| {
            let place = &row.key.place;
            // A heading stands for its own fields, and not for all that is below them.
            let reach = if matches!(row.control, Control::Heading(_)) { 1 } else { usize::MAX };
            let rest = self.place.strip_prefix(&place[..])?;
            (!place.is_empty() && rest.len() <= reach).then_some(place.len())
        };
        let near =
            rows.iter().enumerate().filter_map(|(place, row)| Some((closeness(row)?, place)));
        near.max().map(|(_, place)| place)
    }
}

fn page_of(place: &[Step]) -> Page {
    let Some(Step::Field(field)) = place.first() else { return Page::Rules };
    match *field {
        "map" | "palette" | "terrain" => Page::Land,
        "kinds" | "spells" => Page::Kinds,
        "victory" | "triggers" => Page::Goals,
        "atoms" => Page::Atoms,
        "board" | "token" | "pawn" => Page::Board,
        "weapons" | "items" | "in_hand" => Page::Gear,
        _ => Page::Rules,
    }
}

fn about(
    draft: &Draft,
    catalogue: &Catalogue,
    place: &[Step],
) -> Option<(Subject, String, Vec<Cell>)> {
    use Step::{Field, Item};
    fn defined<'a, T>(all: &'a [Defined<T>], place: &[Step]) -> Option<&'a Defined<T>> {
        all.iter().find(|it| place.starts_with(&it.place))
    }
    let cells_of_kinds = |is_meant: &dyn Fn(&str) -> bool| {
        draft.units().filter(|(_, unit)| is_meant(&unit.kind)).map(|(_, unit)| unit.at).collect()
    };
    if let Some(Defined { name, .. }) = defined(&catalogue.kinds, place) {
        let cells = cells_of_kinds(&|kind| is_same_name(kind, name));
        return Some((Subject::Kind(name.clone()), name.clone(), cells));
    }
    if let Some(Defined { name, .. }) = defined(&catalogue.spells, place) {
        let casters = catalogue.kinds.iter().filter(|it| it.value.spells.contains(name));
        let cells = cells_of_kinds(&|kind| casters.clone().any(|it| is_same_name(kind, &it.name)));
        return Some((Subject::Spell(name.clone()), name.clone(), cells));
    }
    if let Some(Defined { name, value, .. }) = defined(&catalogue.terrain, place) {
        let symbol = name.chars().next()?;
        return Some((
            Subject::Terrain(symbol),
            value.name.clone(),
            land::cells_with(&draft.map, symbol),
        ));
    }
    Some(match *place {
        [Field("players"), Item(player), Field("units"), Item(index), ..] => {
            let slot = Slot { player, index };
            (Subject::Unit(slot), slot.get(draft)?.title(), Vec::new())
        }
        [Field("players"), Item(player), ref rest @ ..] => {
            let page = if rest == [Field("units")] { Page::Units } else { Page::Players };
            (Subject::Page(page), draft.players.get(player)?.name.clone(), Vec::new())
        }
        [Field("players")] => (Subject::Page(Page::Players), "Players".into(), Vec::new()),
        [Field("triggers"), Item(index), ..] => {
            let trigger = draft.triggers.get(index)?;
            let mut cells = named_cells(trigger);
            cells.extend(
                named_units(trigger).iter().filter_map(|id| Some(draft.unit_with_id(id)?.1.at)),
            );
            (Subject::Trigger(index), trigger.title(), cells)
        }
        _ => return None,
    })
}
