//! Reads typed values from the tree, noting each mistake and carrying on.

use std::{borrow::Cow, fmt::Display, ops::RangeInclusive};

use serde::de::DeserializeOwned;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::{
    Document,
    diagnostics::{Finding, brief, is_control, suggest},
    syntax::{Shape, Value, word_length},
};
use crate::grid::Cell;

const MAX_NAME: usize = 64;
const MAX_PROSE: usize = 2000;

/// A value in a file. A reader that returns `None` has reported why, and any report fails the load.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(super) document: &'a Document,
    pub(super) index: u32,
}

impl<'a> Node<'a> {
    fn value(self) -> Value {
        self.document.tree[self.index as usize]
    }

    pub(super) fn shape(self) -> Shape {
        self.value().shape
    }

    pub(super) fn source(self) -> &'a str {
        &self.document.source.text[self.value().start as usize..self.value().end as usize]
    }

    /// The word itself, or the one before the parenthesis; otherwise empty.
    pub(super) fn head(self) -> &'a str {
        match self.shape() {
            Shape::Word | Shape::Tuple | Shape::Struct => {
                &self.source()[..word_length(self.source())]
            }
            _ => "",
        }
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
        self.document.note(|| self.finding(message));
    }

    /// Reports a mistake here, and how to mend it.
    pub fn error_with(self, message: impl Display, help: impl Display) {
        self.document.note(|| self.finding(message).with_help(help.to_string()));
    }

    /// Reports something legal that the author is unlikely to want.
    pub fn warn(self, message: impl Display) {
        self.document.note(|| {
            let mut finding = self.finding(message);
            finding.is_error = false;
            finding
        });
    }

    pub(super) fn finding(self, message: impl Display) -> Finding {
        let start = self.value().start as usize;
        let is_long_call = !self.head().is_empty() && self.shape() == Shape::Struct;
        let marked = if is_long_call { self.head() } else { self.source() };
        Finding::error(start..start + marked.len(), message.to_string())
    }

    /// Reports the failure of `result` here.
    pub fn check<T>(self, result: Result<T, impl Display>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.error(error);
                None
            }
        }
    }

    /// Reports that `word` is no known `what`, and what might be meant.
    pub(super) fn unknown<'b>(
        self,
        what: &str,
        word: &str,
        known: impl Iterator<Item = &'b str> + Clone,
    ) {
        self.document.note(|| {
            let finding = self.finding(format!("unknown {what} `{}`", brief(word)));
            let listed: Vec<_> = known.clone().take(17).map(|it| format!("`{it}`")).collect();
            match suggest(word, known) {
                Some(near) => finding.with_help(format!("did you mean `{near}`?")),
                None if (1..=16).contains(&listed.len()) => {
                    finding.with_help(format!("expected one of {}", listed.join(", ")))
                }
                None => finding,
            }
        });
    }

    pub(super) fn mismatch<T>(self, wanted: &str) -> Option<T> {
        let found = match self.shape() {
            Shape::Text => "text in quotes".into(),
            Shape::Number | Shape::Word => format!("`{}`", brief(self.source())),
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

    /// The items of a list of at most `limit` of `what`.
    pub(super) fn list_of(
        self,
        limit: usize,
        what: &str,
    ) -> Option<impl Iterator<Item = Self> + Clone + use<'a>> {
        let items = self.list()?;
        self.check_limit(items.clone().count(), limit, what)?;
        Some(items)
    }

    /// Reports a `count` of `what` that is over the `limit`.
    pub(super) fn check_limit(self, count: usize, limit: usize, what: &str) -> Option<()> {
        if count > limit {
            self.error(format!("there are {count} {what}, and the limit is {limit}"));
            return None;
        }
        Some(())
    }

    /// A whole number in `range`.
    pub fn number<T: TryFrom<i64> + Into<i64> + Copy>(self, range: RangeInclusive<T>) -> Option<T> {
        let (least, most): (i64, i64) = ((*range.start()).into(), (*range.end()).into());
        let digits = self.source().replace('_', "");
        let parsed = match digits.strip_prefix("0x") {
            Some(hex) => i64::from_str_radix(hex, 16),
            None => digits.parse(),
        };
        let number = match parsed.map_err(|error| *error.kind()) {
            Ok(number) => number,
            Err(std::num::IntErrorKind::PosOverflow) => i64::MAX,
            Err(std::num::IntErrorKind::NegOverflow) => i64::MIN,
            Err(_) => return self.mismatch("a whole number"),
        };
        if (least..=most).contains(&number) {
            return T::try_from(number).ok();
        }
        let (written, for_field) = (brief(self.source()), self.for_field());
        if number > most {
            self.error(format!("{written} is too large{for_field}: the limit is {most}"));
        } else {
            self.error(format!("{written} is too small{for_field}: the least is {least}"));
        }
        None
    }

    /// " for `hp`", if this is the value of that field.
    fn for_field(self) -> String {
        let before = Self { index: self.index.saturating_sub(1), ..self };
        let between =
            self.document.source.text.get(before.value().end as usize..self.value().start as usize);
        if before.shape() == Shape::Word && between.is_some_and(|it| it.trim() == ":") {
            format!(" for `{}`", before.source())
        } else {
            String::new()
        }
    }

    /// Exactly `N` values in parentheses, such as `example`.
    pub(super) fn tuple<const N: usize>(self, example: &str) -> Option<[Self; N]> {
        let items: Vec<Self> = self.children().take(N + 1).collect();
        match (self.shape(), <[Self; N]>::try_from(items)) {
            (Shape::Tuple, Ok(items)) => return Some(items),
            (Shape::List, _) => self.error_with(
                format!("expected `{example}`, found a list in `[ ]`"),
                "write it with parentheses, not square brackets",
            ),
            (Shape::Tuple | Shape::Struct, _) => {
                self.error(format!("expected the form `{example}`"))
            }
            _ => return self.mismatch(&format!("`{example}`")),
        }
        None
    }

    /// Two numbers in bare parentheses.
    pub(super) fn pair<T: TryFrom<i64> + Into<i64> + Copy>(
        self,
        example: &str,
        range: RangeInclusive<T>,
    ) -> Option<(T, T)> {
        if !self.head().is_empty() {
            return self.mismatch(&format!("`{example}`"));
        }
        let [first, second] = self.tuple(example)?.map(|node| node.number(range.clone()));
        Some((first?, second?))
    }

    /// A cell `(x, y)`.
    pub fn cell(self) -> Option<Cell> {
        self.pair("(x, y)", 0..=u16::MAX).map(Cell::from)
    }

    /// The text between the quotes, unescaped.
    pub(super) fn text(self) -> Option<Cow<'a, str>> {
        let source = self.source();
        match self.shape() {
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
        let name = self.clean_text(MAX_NAME, "a name", &[])?;
        if name.is_empty() {
            self.error("a name cannot be empty");
            return None;
        }
        Some(name)
    }

    /// A few sentences, which may have line breaks.
    pub(super) fn prose(self) -> Option<String> {
        let prose = self.clean_text(MAX_PROSE, "a text", &['\n', '\t'])?;
        Some(prose.lines().map(str::trim).collect::<Vec<_>>().join("\n").replace('\t', " "))
    }

    fn clean_text(self, limit: usize, what: &str, allowed: &[char]) -> Option<String> {
        let text = self.text()?;
        let text = text.trim();
        // Far too long is refused without the work of normalising it.
        let text = if text.len() > 16 * limit || is_nfc(text) {
            text.to_owned()
        } else {
            text.nfc().collect()
        };
        if let Some(control) = text.chars().find(|it| is_control(*it) && !allowed.contains(it)) {
            self.error(format!(
                "{what} cannot hold the control character {}",
                control.escape_unicode()
            ));
            return None;
        }
        self.check_limit(text.chars().count(), limit, "characters")?;
        Some(text)
    }

    /// The meaning of the word that this value is or begins with, in any letter case.
    pub(super) fn variant<T: Copy>(self, what: &str, known: &[(&str, T)]) -> Option<T> {
        let word = if self.shape() == Shape::Text { self.text()? } else { self.head().into() };
        if word.is_empty() {
            return self.mismatch(&format!("the {what}, such as `{}`", known[0].0));
        }
        let found = known.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
        if found.is_none() {
            self.unknown(what, &word, known.iter().map(|&(name, _)| name));
        }
        found.map(|&(_, meaning)| meaning)
    }

    /// The meaning of a bare keyword, in any letter case.
    pub fn keyword<T: Copy>(self, what: &str, known: &[(&str, T)]) -> Option<T> {
        let meaning = self.variant(what, known)?;
        if self.children().next().is_some() {
            self.error(format!("`{}` takes no values", self.head()));
            return None;
        }
        Some(meaning)
    }

    /// The place among `known` of the name written here.
    pub(super) fn reference<'b>(
        self,
        what: &str,
        known: impl Iterator<Item = &'b str> + Clone,
    ) -> Option<usize> {
        let name = self.name()?;
        let place = known.clone().position(|it| it == name);
        if place.is_none() {
            self.unknown(what, &name, known);
        }
        place
    }

    /// The value as any serde type, with a plainer message if it is wrong.
    pub fn deserialize<T: DeserializeOwned>(self) -> Option<T> {
        let options = ron::Options::default()
            .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        self.check(options.from_str(self.source()).map_err(|error| error.code))
    }
}
