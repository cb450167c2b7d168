//! Reads structs, and notices fields that are unknown, missing or repeated.

use std::ops::RangeInclusive;

use super::{Node, diagnostics::suggest, syntax::Shape};
use crate::rules::{Header, Seat};

/// The fields of a `(name: value, ...)`. Their names may be in any letter case.
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    node: Node<'a>,
    what: &'static str,
}

impl<'a> Node<'a> {
    /// The fields of `what` (such as "a unit"), which may be any of `known`.
    pub fn fields(self, what: &'static str, known: &[&str]) -> Option<Fields<'a>> {
        Some(Fields { node: self.checked_struct(what, known)?, what })
    }

    /// The node that holds this value's fields, if it is a struct.
    pub(super) fn as_struct(self) -> Option<Self> {
        let mut children = self.children();
        match (self.shape(), children.next(), children.next()) {
            (Shape::Struct, ..) | (Shape::Tuple, None, _) => Some(self),
            // Plain RON doubles the parentheses of a variant that holds a struct.
            (Shape::Tuple, Some(inner), None) if inner.shape() == Shape::Struct => Some(inner),
            _ => None,
        }
    }

    /// As [`as_struct`](Self::as_struct), reporting each field that is not `known`, or is repeated.
    pub(super) fn checked_struct(self, what: &str, known: &[&str]) -> Option<Self> {
        let Some(holder) = self.as_struct() else {
            return self.mismatch(&format!("{what} as `(field: value, ...)`"));
        };
        let mut seen = vec![false; known.len()];
        let mut unknown = Vec::new();
        for (key, _) in holder.pairs().take_while(|_| !self.document.is_full()) {
            match known.iter().position(|name| key.is_field_name(name)) {
                Some(place) if seen[place] => {
                    key.error(format!("`{}` is given twice", known[place]))
                }
                Some(place) => seen[place] = true,
                None => unknown.push(key),
            }
        }
        let absent = known.iter().zip(&seen).filter(|&(_, &seen)| !seen).map(|(&name, _)| name);
        for key in unknown.into_iter().take_while(|_| !self.document.is_full()) {
            // It may be a slip for a field that the validator will miss.
            self.document.mark_faulty(holder);
            if key.shape() == Shape::Text {
                key.error("a field's name has no quotes in RON, unlike JSON");
            } else {
                key.validate(|spot| spot.unknown("field", key.source(), absent.clone()));
            }
        }
        Some(holder)
    }

    fn is_field_name(self, name: &str) -> bool {
        self.shape() == Shape::Word && self.head().eq_ignore_ascii_case(name)
    }

    /// A field of this struct. `None` and `Some(...)` are understood, though never needed.
    pub(super) fn field(self, name: &str) -> Option<Self> {
        let (_, value) = self.pairs().find(|(key, _)| key.is_field_name(name))?;
        match (value.shape(), value.head()) {
            (Shape::Word, "None") => None,
            (Shape::Tuple, "Some") if value.children().count() == 1 => value.children().next(),
            _ => Some(value),
        }
    }

    /// Reports that this struct, which is `what`, lacks a `field`; unless a misspelling of that has
    /// been reported already.
    pub(super) fn report_missing(self, what: &str, field: &str) {
        let is_misspelling = |(key, _): (Self, Self)| {
            key.is_faulty()
                && suggest(key.source().trim_matches('"'), [field].into_iter()).is_some()
        };
        if !self.document.is_full() && !self.pairs().any(is_misspelling) {
            self.error(format!("{what} needs `{field}`"));
        }
    }
}

impl<'a> Fields<'a> {
    /// An optional field. `None` and `Some(...)` are understood, though never needed.
    pub fn get(self, name: &str) -> Option<Node<'a>> {
        self.node.field(name)
    }

    /// A required field.
    pub fn need(self, name: &str) -> Option<Node<'a>> {
        let found = self.get(name);
        if found.is_none() {
            self.node.report_missing(self.what, name);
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

    /// A header from the `name` and `description` that every scenario takes.
    pub fn header(self, seats: Vec<Seat>) -> Header {
        let name = self.need("name").and_then(Node::name);
        let mut header = Header::new(name.unwrap_or_default(), seats);
        if let Some(node) = self.get("description")
            && let Some(text) = node.text()
        {
            header.description = node.validate(|spot| spot.prose(&text)).unwrap_or_default();
        }
        header
    }
}
