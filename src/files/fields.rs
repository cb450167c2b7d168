//! Reads structs and maps, and notices names that are unknown, missing or repeated.

use std::{collections::BTreeSet, ops::RangeInclusive};

use super::{Node, diagnostics::suggest, syntax::Shape};

/// The fields of a `(name: value, ...)`. Their names may be in any letter case.
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    node: Node<'a>,
    what: &'static str,
}

/// One entry of a `{"name": value, ...}`.
pub(super) struct Entry<'a> {
    pub name: String,
    pub key: Node<'a>,
    pub value: Node<'a>,
}

impl<'a> Node<'a> {
    /// The fields of `what` (such as "a unit"), which may be any of `known`.
    pub fn fields(self, what: &'static str, known: &[&str]) -> Option<Fields<'a>> {
        let fields = self.unchecked_fields(what)?;
        let mut seen = vec![false; known.len()];
        for (key, _) in fields.node.pairs() {
            match known.iter().position(|name| name.eq_ignore_ascii_case(key.source())) {
                Some(place) if seen[place] => {
                    key.error(format!("`{}` is given twice", known[place]))
                }
                Some(place) => seen[place] = true,
                None if key.shape() == Shape::Text => {
                    key.error("a field's name has no quotes in RON, unlike JSON")
                }
                None => key.unknown("field", key.source(), known.iter().copied()),
            }
        }
        Some(fields)
    }

    pub(super) fn unchecked_fields(self, what: &'static str) -> Option<Fields<'a>> {
        let mut children = self.children();
        match (self.shape(), children.next(), children.next()) {
            (Shape::Struct, ..) | (Shape::Tuple, None, _) => Some(Fields { node: self, what }),
            // Plain RON doubles the parentheses of a variant that holds a struct.
            (Shape::Tuple, Some(inner), None) if inner.shape() == Shape::Struct => {
                Some(Fields { node: inner, what })
            }
            _ => self.mismatch(&format!("{what} as `(field: value, ...)`")),
        }
    }

    /// The entries of a map from the names of at most `limit` of `what`.
    pub(super) fn entries(self, limit: usize, what: &str) -> Option<Vec<Entry<'a>>> {
        if self.shape() != Shape::Map {
            return self.mismatch(&format!("{what}s as `{{\"name\": ...}}`"));
        }
        self.check_limit(self.pairs().count(), limit, &format!("{what}s"))?;
        let mut seen = BTreeSet::new();
        let mut entries = Vec::new();
        for (key, value) in self.pairs() {
            let name = match key.name() {
                Some(name) => name,
                // Without its quotes it is still known, so that each use of it is no further error.
                None if key.shape() == Shape::Word => key.source().into(),
                None => continue,
            };
            if !seen.insert(name.clone()) {
                key.error(format!("the {what} `{name}` is given twice"));
            }
            entries.push(Entry { name, key, value });
        }
        Some(entries)
    }
}

impl<'a> Fields<'a> {
    /// An optional field. `None` and `Some(...)` are understood, though never needed.
    pub fn get(self, name: &str) -> Option<Node<'a>> {
        let (_, value) =
            self.node.pairs().find(|(key, _)| key.source().eq_ignore_ascii_case(name))?;
        match (value.shape(), value.head()) {
            (Shape::Word, "None") => None,
            (Shape::Tuple, "Some") if value.children().count() == 1 => value.children().next(),
            _ => Some(value),
        }
    }

    /// A required field.
    pub fn need(self, name: &str) -> Option<Node<'a>> {
        let found = self.get(name);
        // A misspelling of it has been reported already.
        let is_misspelling = |(key, _): (Node<'_>, _)| {
            self.node.document.has_error_at(key)
                && suggest(key.source().trim_matches('"'), [name].into_iter()).is_some()
        };
        if found.is_none()
            && !self.node.document.is_full()
            && !self.node.pairs().any(is_misspelling)
        {
            self.node.error(format!("{} needs `{name}`", self.what));
        }
        found
    }

    /// An optional number. After a mistake it is `default`, so that reading can go on.
    pub fn number_or<T: TryFrom<i64> + Into<i64> + Copy>(
        self,
        name: &str,
        default: T,
        range: RangeInclusive<T>,
    ) -> T {
        self.get(name).and_then(|node| node.number(range)).unwrap_or(default)
    }

    /// A required number.
    pub fn number<T: TryFrom<i64> + Into<i64> + Copy>(
        self,
        name: &str,
        range: RangeInclusive<T>,
    ) -> Option<T> {
        self.need(name)?.number(range)
    }

    /// The field if it is there, and else the whole struct: where to point about its value.
    pub(super) fn location(self, name: &str) -> Node<'a> {
        self.get(name).unwrap_or(self.node)
    }

    /// The items of an optional list.
    pub(super) fn items(
        self,
        name: &str,
        limit: usize,
    ) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.get(name)
            .and_then(|node| node.list_of(limit, &format!("entries in `{name}`")))
            .into_iter()
            .flatten()
    }

    /// The entries of an optional map.
    pub(super) fn entries(self, name: &str, limit: usize, what: &str) -> Vec<Entry<'a>> {
        self.get(name).and_then(|node| node.entries(limit, what)).unwrap_or_default()
    }
}
