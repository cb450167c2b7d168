//! Reads typed values from the tree, noting each mistake and carrying on.

use std::{
    borrow::Cow,
    fmt::Display,
    num::IntErrorKind,
    ops::{Range, RangeInclusive},
};

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use super::{
    Document,
    diagnostics::{Message, brief},
    findings::{self, Finding, Severity, Spot, Step},
    syntax::{Shape, Value, word_length},
};
use crate::grid::Cell;

/// A value in a file. A reader that returns `None` has reported why, and any report fails the load.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(super) document: &'a Document,
    pub(super) index: u32,
}

impl<'a> Node<'a> {
    fn value(self) -> Value {
        self.document.tree.values[self.index as usize]
    }

    pub(super) fn shape(self) -> Shape {
        self.value().shape
    }

    pub(super) fn source(self) -> &'a str {
        &self.document.source.text[self.span()]
    }

    pub(super) fn span(self) -> Range<usize> {
        self.value().start as usize..self.value().end as usize
    }

    /// The word itself, or the one before the parenthesis; otherwise empty.
    pub(super) fn head(self) -> &'a str {
        let word = match self.shape() {
            Shape::Word => self.source(),
            Shape::Tuple | Shape::Struct => &self.source()[..word_length(self.source())],
            _ => "",
        };
        word.strip_prefix("r#").unwrap_or(word)
    }

    pub(super) fn children(self) -> impl Iterator<Item = Self> + Clone + use<'a> {
        let end = self.value().next;
        let within =
            move |index: u32| if index < end { Some(Self { index, ..self }) } else { None };
        std::iter::successors(within(self.index + 1), move |child| within(child.value().next))
    }

    pub(super) fn pairs(self) -> impl Iterator<Item = (Self, Self)> + Clone + use<'a> {
        self.children().step_by(2).zip(self.children().skip(1).step_by(2))
    }

    /// Reports a mistake here.
    pub fn error(self, message: impl Display) {
        self.validate(|spot| spot.error(message));
    }

    /// Reports a mistake here, and how to mend it.
    pub fn error_with(self, message: impl Display, help: impl Display) {
        self.validate(|spot| spot.error_with(message, help));
    }

    /// Reports something legal that the author is unlikely to want.
    pub fn warn(self, message: impl Display) {
        self.validate(|spot| spot.warn(message));
    }

    /// Reports the failure of `result` here.
    pub fn check<T>(self, result: Result<T, impl Display>) -> Option<T> {
        self.validate(|spot| spot.check(result))
    }

    /// Runs a check that is about this value as a whole, and reports what it finds here.
    pub(super) fn validate<T>(self, check: impl FnOnce(&Spot<'_>) -> T) -> T {
        let (value, findings) = findings::collect(check);
        for finding in findings {
            if finding.severity == Severity::Error {
                self.document.mark_faulty(self);
            }
            self.show(finding);
        }
        value
    }

    /// Decodes this value as a draft, and reports what `validate` finds in that.
    pub(super) fn read_draft<D: DeserializeOwned, T>(
        self,
        validate: impl FnOnce(&D, &Spot<'_>) -> Option<T>,
    ) -> Option<T> {
        let draft = self.decode()?;
        let (value, findings) = findings::collect(|spot| validate(&draft, spot));
        for finding in findings {
            self.report(finding);
        }
        value
    }

    /// Shows a finding about the draft that was decoded from here, as near to its place as the text
    /// goes. If the value there could not be read, the finding is about a blank, and is dropped.
    pub(super) fn report(self, finding: Finding) {
        let mut node = self;
        for &step in &finding.place {
            match node.follow(step) {
                Some(inner) => node = inner,
                None => break,
            }
        }
        if !node.was_left_blank() {
            node.show(finding);
        }
    }

    /// Whether a blank stands for this value, for one of its fields, or for part of a tuple.
    fn was_left_blank(self) -> bool {
        self.is_faulty()
            || self.as_struct().is_some_and(Self::is_faulty)
            || self.shape() == Shape::Tuple
                && self.document.has_fault_in(self.index..self.value().next)
    }

    fn follow(self, step: Step) -> Option<Self> {
        match (step, self.shape()) {
            (Step::Field(name), _) => self.as_struct()?.field(name),
            // What it holds was never read.
            _ if self.is_faulty() => None,
            (Step::Item(index), Shape::Map) => self.children().nth(2 * index + 1),
            (Step::Key(index), Shape::Map) => self.children().nth(2 * index),
            (Step::Item(index), Shape::List | Shape::Tuple) => self.children().nth(index),
            _ => None,
        }
    }

    pub(super) fn is_faulty(self) -> bool {
        self.document.has_fault_in(self.index..self.index + 1)
    }

    fn show(self, Finding { severity, cause, help, .. }: Finding) {
        let start = self.value().start as usize;
        let length = match word_length(self.source()) {
            name @ 1.. if self.shape() == Shape::Struct => name,
            _ => self.source().len(),
        };
        self.document.note(Message { severity, span: start..start + length, cause, help });
    }

    pub(super) fn mismatch<T>(self, wanted: &str) -> Option<T> {
        let found = match self.shape() {
            Shape::Text => "text in quotes".into(),
            Shape::Number | Shape::Word | Shape::Other => format!("`{}`", brief(self.source())),
            Shape::List => "a list in `[ ]`".into(),
            Shape::Map => "a map in `{ }`".into(),
            Shape::Tuple | Shape::Struct => format!("`{}(...)`", brief(self.head())),
        };
        let message = format!("expected {wanted}, found {found}");
        match self.shape() {
            Shape::Map => self.error_with(
                message,
                "this looks like JSON; RON has `(field: value)` and `Name(value)`",
            ),
            _ => self.error(message),
        }
        None
    }

    /// The items of a list.
    pub fn list(self) -> Option<impl Iterator<Item = Self> + Clone + use<'a>> {
        if self.shape() == Shape::List {
            Some(self.children())
        } else {
            self.mismatch("a list in `[ ]`")
        }
    }

    /// A whole number in `range`.
    pub fn number<T: TryFrom<i64> + Into<i64> + Copy>(self, range: RangeInclusive<T>) -> Option<T> {
        let (number, range) = (self.integer()?, (*range.start()).into()..=(*range.end()).into());
        T::try_from(self.validate(|spot| spot.within(number, range))?).ok()
    }

    /// A whole number. One that is too long to hold becomes the nearest that is not.
    pub(super) fn integer(self) -> Option<i64> {
        if matches!(self.shape(), Shape::Number | Shape::Word) {
            // Underscores may stand anywhere, which is more than `ron` allows.
            let digits = self.source().replace('_', "");
            match digits.parse::<i64>().map_err(|error| *error.kind()) {
                Ok(number) => return Some(number),
                Err(IntErrorKind::PosOverflow) => return Some(i64::MAX),
                Err(IntErrorKind::NegOverflow) => return Some(i64::MIN),
                Err(_) => {}
            }
            for spelling in [self.source(), &digits] {
                if let Ok(Ok(number)) = ron::from_str(spelling).map(ron::Value::into_rust) {
                    return Some(number);
                }
            }
        }
        self.mismatch("a whole number")
    }

    /// The values in a pair of parentheses, if there are `length` of them, as the `form` says.
    pub(super) fn members<F: Fn() -> String>(
        self,
        length: usize,
        form: F,
    ) -> Option<impl Iterator<Item = Self> + use<'a, F>> {
        match self.shape() {
            Shape::Tuple if self.children().count() == length => return Some(self.children()),
            Shape::Tuple | Shape::Struct => self.error(format!("expected {}", form())),
            Shape::List => self.error_with(
                format!("expected {}, found a list in `[ ]`", form()),
                "write it with parentheses, not square brackets",
            ),
            _ => return self.mismatch(&form()),
        }
        None
    }

    /// A cell `(x, y)`.
    pub fn cell(self) -> Option<Cell> {
        let mut numbers = self.members(2, || "`(x, y)`".into())?.map(|it| it.number(0..=u16::MAX));
        let (x, y) = (numbers.next()?, numbers.next()?);
        Some(Cell::new(x?, y?))
    }

    /// The text between the quotes, unescaped.
    pub(super) fn text(self) -> Option<Cow<'a, str>> {
        let source = self.source();
        match self.shape() {
            Shape::Text if source.starts_with('\'') => {
                self.deserialize::<char>().map(|character| character.to_string().into())
            }
            Shape::Text if source.starts_with('"') && !source.contains('\\') => {
                Some(source[1..source.len() - 1].into())
            }
            Shape::Text => self.deserialize::<String>().map(Cow::Owned),
            Shape::Word | Shape::Number => {
                self.error_with("expected text in quotes", format!("write \"{}\"", brief(source)));
                None
            }
            _ => self.mismatch("text in quotes"),
        }
    }

    /// A name: 1 to 64 characters, with no control characters. Spaces around it are dropped, and an
    /// accent counts the same however the editor encoded it.
    pub fn name(self) -> Option<String> {
        let text = self.text()?;
        self.validate(|spot| spot.name(&text))
    }

    /// The word that this value is or begins with, in quotes or not.
    fn word(self, wanted: impl Fn() -> String) -> Option<Cow<'a, str>> {
        match self.shape() {
            Shape::Text => self.text(),
            _ if self.head().is_empty() => self.mismatch(&wanted()),
            _ => Some(self.head().into()),
        }
    }

    pub(super) fn bare_word(self, wanted: &str) -> Option<Cow<'a, str>> {
        let word = self.word(|| wanted.into())?;
        self.check_is_bare()?;
        Some(word)
    }

    pub(super) fn check_is_bare(self) -> Option<()> {
        if self.children().next().is_some() {
            self.error(format!("`{}` takes no values", brief(self.head())));
            return None;
        }
        Some(())
    }

    /// The meaning of the word that this value is or begins with, in any letter case.
    pub(super) fn variant<T: Copy>(self, what: &str, known: &[(&str, T)]) -> Option<T> {
        let word = self.word(|| format!("the {what}, such as `{}`", known[0].0))?;
        self.validate(|spot| spot.keyword(what, &word, known))
    }

    /// The meaning of a bare keyword, in any letter case.
    pub fn keyword<T: Copy>(self, what: &str, known: &[(&str, T)]) -> Option<T> {
        let meaning = self.variant(what, known)?;
        self.check_is_bare()?;
        Some(meaning)
    }

    /// The value as any serde type, with a plainer message if it is wrong.
    pub fn deserialize<T: DeserializeOwned>(self) -> Option<T> {
        let read = |extensions: Extensions| {
            let extensions = extensions | Extensions::IMPLICIT_SOME;
            ron::Options::default().with_default_extension(extensions).from_str(self.source())
        };
        // A file need not use the extensions that it enables.
        let value = read(self.document.tree.extensions).or_else(|_| read(Extensions::empty()));
        self.check(value.map_err(|error| error.code))
    }
}
