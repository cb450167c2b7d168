//! The scenario editor, without its window: [`Input`] goes in, and a draft and the [`Row`]s of a
//! form come out.
//!
//! An edit changes a copy of the draft, which then becomes a step of the history. So no edit has to
//! know how it is undone.

mod army;
mod atoms;
mod backup;
mod desk;
mod file;
mod form;
mod history;
mod land;
mod pages;
mod problems;
mod recipes;
mod references;
mod strokes;
#[cfg(test)]
mod tests;
#[cfg(not(target_family = "wasm"))]
pub mod tiled;

use std::sync::Arc;

pub use army::Slot;
pub use backup::Backup;
pub use desk::{Desk, Page};
pub use file::{Conflict, File, Start, write};
pub use form::{Answer, Control, Key, Row, Swatch, Target};
pub use problems::{Problem, Subject};
pub use references::{named_cells, named_units};
pub use strokes::{Shape, Symmetry};

use self::{
    form::Sheet,
    history::{History, Step},
};
use crate::{
    files::{AnyDraft, Manuscript, Outline, Source},
    grid::Offset,
};

/// Of any map in the window.
pub const LONGEST_SIDE: u16 = 256;

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Open(Page),
    Show(Subject),
    Answer(Key, Answer),
    /// Has the board answer a row, or stops that.
    Pick(Key),
    /// The pointer has come down on the board, or moved on while it is down. The points count from
    /// the first cell, and may lie beyond the edges.
    Draw(Vec<Offset>),
    Lift,
    Erase(Offset),
    /// Takes the selected unit away.
    Remove,
    /// Gives up the stroke, or else the picking, or else the selection.
    Cancel,
    Undo,
    Redo,
}

/// A draft, with what follows from it.
#[derive(Clone)]
pub struct Version {
    pub manuscript: Arc<Manuscript>,
    pub draft: Arc<AnyDraft>,
    pub outline: Arc<Outline>,
}

impl Version {
    fn new((manuscript, draft): Step) -> Self {
        Self { outline: manuscript.outline(&draft).into(), manuscript, draft }
    }

    fn with(&self, draft: AnyDraft) -> Self {
        Self::new((self.manuscript.clone(), draft.into()))
    }

    /// Whether it is a clone of the `other`, so that what was worked out for that still holds.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.outline, &other.outline)
    }

    /// The file as it would be saved.
    pub fn text(&self) -> String {
        self.manuscript.print(&self.draft)
    }

    /// Whether it differs from the `other` in nothing but its title and its file.
    pub fn plays_as(&self, other: &Self) -> bool {
        self.draft.named(other.draft.name()) == *other.draft
            && self.outline.catalogue == other.outline.catalogue
    }

    /// The same as if it had just been read.
    pub fn source(&self) -> Source {
        let folder = self.manuscript.source.folder.clone();
        Source { folder, ..Source::new(self.draft.name(), &self.text()) }
    }
}

/// A stroke under way. Each move draws it afresh on the draft that it began with.
struct Stroke {
    points: Vec<Offset>,
    /// `None` once it has been given up.
    result: Option<Edit>,
}

struct Edit {
    version: Version,
    desk: Desk,
    warning: Option<String>,
}

pub struct Editor {
    history: History,
    current: Version,
    stroke: Option<Stroke>,
    desk: Desk,
}

impl Editor {
    pub fn new(manuscript: Manuscript, draft: AnyDraft) -> Self {
        let history = History::new((manuscript.into(), draft.into()));
        let current = Version::new(history.current().clone());
        Self { history, desk: Desk::new(&current), current, stroke: None }
    }

    /// Without the stroke under way.
    pub fn current(&self) -> &Version {
        &self.current
    }

    /// With the stroke under way.
    pub fn shown(&self) -> &Version {
        let edit = self.stroke.as_ref().and_then(|stroke| stroke.result.as_ref());
        edit.map_or(&self.current, |edit| &edit.version)
    }

    pub fn desk(&self) -> &Desk {
        &self.desk
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn can_cancel(&self) -> bool {
        self.stroke.is_some() || self.desk.has_selection()
    }

    /// For when the pointer's lifting will not be told.
    pub fn drop_stroke(&mut self) {
        self.stroke = None;
    }

    /// The form of the page that is open.
    pub fn rows(&self) -> Vec<Row> {
        self.rows_of(self.shown())
    }

    fn rows_of(&self, Version { draft, outline, .. }: &Version) -> Vec<Row> {
        let sheet = Sheet::default();
        pages::fill_in(&sheet.form(), &mut (**draft).clone(), &mut self.desk.clone(), outline);
        sheet.into_rows()
    }

    /// Takes another file's text as the next step.
    fn replace(&mut self, manuscript: Manuscript, draft: AnyDraft) {
        self.stroke = None;
        self.history.push((manuscript.into(), draft.into()));
        self.follow_history();
    }

    /// Gives a warning if it could not be done, or has done more than the author may think.
    pub fn take(&mut self, input: Input) -> Option<String> {
        let stroke = self.stroke.take();
        // Anything else gives a stroke up. The pointer is still down, and must not begin another.
        self.stroke = stroke.as_ref().map(|_| Stroke { points: Vec::new(), result: None });
        match input {
            Input::Open(page) => self.desk.open(page),
            Input::Show(subject) => self.desk.show(subject),
            Input::Answer(key, answer) => return self.answer(key, answer),
            // Lit and still empty, it looks like the next thing to press.
            Input::Pick(key)
                if self.picked_row().is_some_and(|it| it.key == key && it.is_unpicked()) => {}
            Input::Pick(key) => self.desk.toggle_picking(key),
            Input::Draw(points) => self.stroke = self.go_on(stroke, points),
            Input::Lift => {
                self.stroke = None;
                return self.keep(stroke?.result?);
            }
            Input::Erase(point) => return self.keep(self.draw(&[point], true)),
            Input::Remove => {
                return self.keep(self.edit(|draft, desk, outline| {
                    army::remove_selected(draft, desk, outline);
                    None
                }));
            }
            Input::Cancel if stroke.is_some() => {}
            Input::Cancel => self.desk.let_go(),
            Input::Undo => {
                self.history.undo();
                self.follow_history();
            }
            Input::Redo => {
                self.history.redo();
                self.follow_history();
            }
        }
        None
    }

    fn answer(&mut self, key: Key, answer: Answer) -> Option<String> {
        let (before, is_choice) = (self.rows(), matches!(answer, Answer::Option(_)));
        self.desk.picking = None;
        let warning = self.keep(self.answered(key, answer));
        // A choice that brings up a list of units or cells goes straight on to picking them.
        let is_new = |row: &Row| is_choice && before.iter().all(|it| it.key != row.key);
        self.desk.picking = self.first_unpicked(is_new);
        warning
    }

    fn first_unpicked(&self, is_wanted: impl Fn(&Row) -> bool) -> Option<Key> {
        self.rows().into_iter().find(|row| row.is_unpicked() && is_wanted(row)).map(|row| row.key)
    }

    fn go_on(&self, stroke: Option<Stroke>, more: Vec<Offset>) -> Option<Stroke> {
        let mut points = stroke.as_ref().map_or(Vec::new(), |it| it.points.clone());
        let known = points.len();
        points.extend(more);
        points.dedup();
        if points.len() == known || stroke.as_ref().is_some_and(|it| it.result.is_none()) {
            return stroke;
        }
        Some(Stroke { result: Some(self.draw(&points, false)), points })
    }

    fn draw(&self, points: &[Offset], erases: bool) -> Edit {
        let Some(key) = &self.desk.picking else {
            return self.edit(|draft, desk, outline| {
                strokes::draw(draft, desk, outline, points, erases).err()
            });
        };
        let row = self.picked_row();
        match row.map(|row| strokes::pick(&row.control, &self.current, points, erases)) {
            Some(Ok(answer)) => self.answered(key.clone(), answer),
            refused => self.edit(|_, _, _| refused?.err()),
        }
    }

    fn answered(&self, key: Key, answer: Answer) -> Edit {
        self.edit(|draft, desk, outline| {
            let sheet = Sheet::answering(key, answer);
            pages::fill_in(&sheet.form(), draft, desk, outline);
            sheet.into_warning()
        })
    }

    /// Runs a `change`, which gives its warning if it has one, on copies.
    fn edit(
        &self,
        change: impl FnOnce(&mut AnyDraft, &mut Desk, &Outline) -> Option<String>,
    ) -> Edit {
        let (mut draft, mut desk) = ((*self.current.draft).clone(), self.desk.clone());
        let warning = change(&mut draft, &mut desk, &self.current.outline);
        // An unknown character, such as a space, may not read the same at the end of a row.
        if draft.map() != self.current.draft.map() && !draft.map().is_some_and(land::is_rectangle) {
            let warning = Some("paint over the map's unknown terrain first".into());
            return Edit { version: self.current.clone(), desk: self.desk.clone(), warning };
        }
        if let (AnyDraft::Tactics(before), AnyDraft::Tactics(draft)) =
            (&*self.current.draft, &mut draft)
        {
            recipes::follow_units(before, draft);
        }
        let is_same = draft == *self.current.draft;
        let version = if is_same { self.current.clone() } else { self.current.with(draft) };
        Edit { version, desk, warning }
    }

    fn keep(&mut self, Edit { version, desk, warning }: Edit) -> Option<String> {
        if !version.is(&self.current) {
            self.history.push((version.manuscript.clone(), version.draft.clone()));
        }
        let was_picking = self.desk.picking.is_some();
        (self.current, self.desk) = (version, desk);
        self.desk.fit(&self.current);
        // Once the one unit or cell has been picked, whatever else is missing comes next.
        if was_picking && warning.is_none() && self.picked_row().is_none_or(|it| it.takes_one()) {
            self.desk.picking = self.first_unpicked(|_| true);
        }
        warning
    }

    fn picked_row(&self) -> Option<Row> {
        let key = self.desk.picking.as_ref()?;
        self.rows_of(&self.current).into_iter().find(|row| row.key == *key)
    }

    fn follow_history(&mut self) {
        // It was drawn on another step.
        if let Some(stroke) = &mut self.stroke {
            stroke.result = None;
        }
        self.current = Version::new(self.history.current().clone());
        self.desk.fit(&self.current);
        self.desk.picking = self.picked_row().map(|row| row.key);
    }
}
