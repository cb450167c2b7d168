//! What a validator finds in a draft, as data. It knows nothing of the text that the draft came from.

use std::{cell::RefCell, fmt::Display};

use crate::grid::Cell;

/// The most findings for one file. More would bury the first, and could fill the memory.
pub const MAX_FINDINGS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The scenario cannot be played.
    Error,
    /// It can, but its author is unlikely to want this.
    Warning,
}

/// One step into a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Field(&'static str),
    /// Of a list or a variant, or the value of a table's entry.
    Item(usize),
    /// The name of a table's entry.
    Key(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub severity: Severity,
    /// The way from the draft to the value. It may end at a field that was left to its default.
    pub place: Vec<Step>,
    /// The cell that it is about, which may be off the map.
    pub cell: Option<Cell>,
    pub cause: String,
    pub help: Option<String>,
}

/// Runs a validator, and gives what it made and what it found.
pub fn collect<T>(validate: impl FnOnce(&Spot<'_>) -> T) -> (T, Vec<Finding>) {
    let findings = RefCell::default();
    let value = validate(&Spot { place: Vec::new(), cell: None, findings: &findings });
    (value, findings.into_inner())
}

/// A place in a draft, on which a validator reports. A check that gives `None` has said why.
#[derive(Clone)]
pub struct Spot<'a> {
    pub(super) place: Vec<Step>,
    cell: Option<Cell>,
    findings: &'a RefCell<Vec<Finding>>,
}

impl Spot<'_> {
    pub fn field(&self, name: &'static str) -> Self {
        self.then(Step::Field(name))
    }

    pub fn item(&self, index: usize) -> Self {
        self.then(Step::Item(index))
    }

    pub fn key(&self, index: usize) -> Self {
        self.then(Step::Key(index))
    }

    fn then(&self, step: Step) -> Self {
        Self { place: [&self.place[..], &[step]].concat(), ..*self }
    }

    /// The same place. What is found in it is about that `cell`.
    pub fn on(self, cell: Cell) -> Self {
        Self { cell: Some(cell), ..self }
    }

    pub fn error(&self, cause: impl Display) {
        self.note(Severity::Error, cause, None);
    }

    pub fn error_with(&self, cause: impl Display, help: impl Display) {
        self.note(Severity::Error, cause, Some(help.to_string()));
    }

    pub fn warn(&self, cause: impl Display) {
        self.note(Severity::Warning, cause, None);
    }

    pub fn warn_with(&self, cause: impl Display, help: impl Display) {
        self.note(Severity::Warning, cause, Some(help.to_string()));
    }

    /// Reports the failure of `result` here.
    pub fn check<T>(&self, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|why| self.error(why)).ok()
    }

    fn note(&self, severity: Severity, cause: impl Display, help: Option<String>) {
        if !self.is_full() {
            let (place, cell, cause) = (self.place.clone(), self.cell, cause.to_string());
            self.findings.borrow_mut().push(Finding { severity, place, cell, cause, help });
        }
    }

    /// Whether no more findings are kept, so that a long list need not be checked to its end.
    pub fn is_full(&self) -> bool {
        // Some go unshown, for being about values that could not be read.
        self.findings.borrow().len() >= 4 * MAX_FINDINGS
    }

    /// Whether an error has been found anywhere in the draft.
    pub fn any_errors(&self) -> bool {
        self.findings.borrow().iter().any(|finding| finding.severity == Severity::Error)
    }
}
