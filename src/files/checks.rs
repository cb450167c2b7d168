//! The checks that every validator needs: of numbers, names, keywords, lists and tables.

use std::{borrow::Cow, collections::BTreeSet, fmt::Display, ops::RangeInclusive};

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::{
    diagnostics::{brief, is_control, suggest},
    draft::Table,
    findings::{Spot, Step},
};
use crate::rules::{Header, Seat};

/// The most for hit points, damage and the like.
pub const MILLION: u32 = 1_000_000;
pub const MAX_NAME: usize = 64;
const MAX_PROSE: usize = 2000;
/// Text longer than this is refused without the work of normalising it.
const MAX_BYTES_NORMALISED: usize = 16 * MAX_PROSE;

/// `text` without the spaces round it, and with each accent the same however an editor encoded it.
pub fn tidy(text: &str) -> Cow<'_, str> {
    let text = text.trim();
    if text.len() > MAX_BYTES_NORMALISED || is_nfc(text) {
        text.into()
    } else {
        text.nfc().collect()
    }
}

/// An entry of a table, with its name checked.
pub struct Entry<'a, T> {
    pub name: String,
    pub value: &'a T,
    pub key: Spot<'a>,
    pub spot: Spot<'a>,
}

impl<'a> Spot<'a> {
    pub fn within<T: PartialOrd + Display>(&self, value: T, range: RangeInclusive<T>) -> Option<T> {
        if range.contains(&value) {
            return Some(value);
        }
        let subject = match self.place.last() {
            Some(Step::Field(name)) => format!("`{name}`"),
            _ => "this number".into(),
        };
        if value > *range.end() {
            self.error(format!("{subject} is too large: the limit is {}", range.end()));
        } else {
            self.error(format!("{subject} is too small: the least is {}", range.start()));
        }
        None
    }

    /// The `value` of a required field.
    pub fn number<T: PartialOrd + Display>(
        &self,
        field: &'static str,
        value: T,
        range: RangeInclusive<T>,
    ) -> Option<T> {
        if range.contains(&value) { Some(value) } else { self.field(field).within(value, range) }
    }

    /// The `value` of an optional field. After a mistake it is `default`, so that checking goes on.
    pub fn number_or<T: PartialOrd + Display>(
        &self,
        field: &'static str,
        value: Option<T>,
        default: T,
        range: RangeInclusive<T>,
    ) -> T {
        value.and_then(|value| self.number(field, value, range)).unwrap_or(default)
    }

    pub fn name(&self, text: &str) -> Option<String> {
        self.line(text, MAX_NAME, "a name")
    }

    /// One line, of 1 to `limit` characters.
    pub fn line(&self, text: &str, limit: usize, what: &str) -> Option<String> {
        let line = self.clean_text(text, limit, what, &[])?;
        if line.is_empty() {
            self.error(format!("{what} cannot be empty"));
            return None;
        }
        Some(line)
    }

    /// A few sentences, which may have line breaks.
    pub fn prose(&self, text: &str) -> Option<String> {
        let prose = self.clean_text(text, MAX_PROSE, "a text", &['\n', '\t'])?;
        Some(prose.lines().map(str::trim).collect::<Vec<_>>().join("\n").replace('\t', " "))
    }

    fn clean_text(&self, text: &str, limit: usize, what: &str, allowed: &[char]) -> Option<String> {
        let text = tidy(text);
        if let Some(control) = text.chars().find(|it| is_control(*it) && !allowed.contains(it)) {
            let control = control.escape_unicode();
            self.error(format!("{what} cannot hold the control character {control}"));
            return None;
        }
        self.limit(text.chars().count(), limit, "characters")?;
        Some(text.into_owned())
    }

    /// A header from the `name` and `description` that every scenario has.
    pub fn header(&self, name: &str, description: Option<&str>, seats: Vec<Seat>) -> Header {
        let mut header = Header::new(self.field("name").name(name).unwrap_or_default(), seats);
        let description = description.and_then(|text| self.field("description").prose(text));
        header.description = description.unwrap_or_default();
        header
    }

    /// The meaning of `word`, in any letter case.
    pub fn keyword<T: Copy>(&self, what: &str, word: &str, known: &[(&str, T)]) -> Option<T> {
        let found = known.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
        if found.is_none() {
            self.unknown(what, word, known.iter().map(|&(name, _)| name));
        }
        found.map(|&(_, meaning)| meaning)
    }

    /// The place of `name` among `known`.
    pub fn reference<'b>(
        &self,
        what: &str,
        name: &str,
        known: impl Iterator<Item = &'b str> + Clone,
    ) -> Option<usize> {
        let name = self.name(name)?;
        let place = known.clone().position(|it| it == name);
        if place.is_none() {
            self.unknown(what, &name, known);
        }
        place
    }

    /// Reports that `word` is no known `what`, and what might be meant.
    pub fn unknown<'b>(
        &self,
        what: &str,
        word: &str,
        known: impl Iterator<Item = &'b str> + Clone,
    ) {
        const MOST_LISTED: usize = 16;
        if self.is_full() {
            return;
        }
        let cause = format!("unknown {what} `{}`", brief(word));
        let listed: Vec<_> =
            known.clone().take(MOST_LISTED + 1).map(|it| format!("`{it}`")).collect();
        match suggest(word, known) {
            Some(near) => self.error_with(cause, format!("did you mean `{near}`?")),
            None if (1..=MOST_LISTED).contains(&listed.len()) => {
                self.error_with(cause, format!("expected one of {}", listed.join(", ")));
            }
            None => self.error(cause),
        }
    }

    /// Reports a `count` of `what` that is over the `limit`.
    pub fn limit(&self, count: usize, limit: usize, what: &str) -> Option<()> {
        if count > limit {
            self.error(format!("there are {count} {what}, and the limit is {limit}"));
            return None;
        }
        Some(())
    }

    /// The items of the list that is here, each with its spot, until the findings are full.
    pub fn items<'b, T>(
        &self,
        list: &'b [T],
    ) -> impl Iterator<Item = (Self, &'b T)> + use<'a, 'b, T> {
        let spot = self.clone();
        let items = list.iter().enumerate().map(move |(index, item)| (spot.item(index), item));
        items.take_while(|(spot, _)| !spot.is_full())
    }

    /// The entries of the table that is here: at most `limit` of `what`, each with its own name.
    pub fn entries<T>(&self, table: &'a Table<T>, limit: usize, what: &str) -> Vec<Entry<'a, T>> {
        if self.limit(table.0.len(), limit, &format!("{what}s")).is_none() {
            return Vec::new();
        }
        let (mut entries, mut seen) = (Vec::new(), BTreeSet::new());
        for (index, (name, value)) in table.0.iter().enumerate() {
            let key = self.key(index);
            let Some(name) = key.name(name) else { continue };
            if seen.insert(name.clone()) {
                entries.push(Entry { name, value, key, spot: self.item(index) });
            } else {
                key.error(format!("the {what} `{name}` is given twice"));
            }
        }
        entries
    }
}
