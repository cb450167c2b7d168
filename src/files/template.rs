//! A scenario with one of its numbers left open.
//!
//! The author's own text is edited, so that whatever defaults to the number follows it, as a unit's
//! hit points follow its kind's. What that text leaves to a default or a library is copied in from
//! the scenario as a record would hold it.

use std::ops::Range;

use super::{
    Document, Error, Format, Node, Setup, Source, brief,
    diagnostics::suggest,
    parts::{Part, parts, without_some},
    syntax::{Shape, word_length},
};

/// The most parts of a value that a message names.
const MOST_LISTED: usize = 16;

pub struct Template {
    text: Gap,
    /// Without its text.
    source: Source,
}

impl Template {
    /// Leaves open the number at `path`, such as `kinds.ogre.hp`.
    pub fn new<R: Format>(scenario: &Document, setup: &Setup, path: &str) -> Result<Self, Error> {
        let Source { name, text, folder } = &scenario.source;
        let full = Document::parse(Source::new(name, &scenario.scenario::<R>(setup)?.write()))?;
        let (root, steps) = (scenario.root(), path.split('.').collect::<Vec<_>>());
        let gap = open(root, full.root(), &steps).map_err(|help| {
            Error::new(format!("{name} has no number at `{}`", brief(path))).with_help(&help)
        })?;
        Ok(Self {
            text: gap.between(&text[..root.span().start], &text[root.span().end..]),
            source: Source { name: name.clone(), text: String::new(), folder: folder.clone() },
        })
    }

    /// The scenario with that number, yet to be validated.
    pub fn fill(&self, number: i64) -> Result<Document, Error> {
        let text = format!("{}{number}{}", self.text.before, self.text.after);
        Document::parse(Source { text, ..self.source.clone() })
    }
}

/// The text on both sides of the number.
#[derive(Default)]
struct Gap {
    before: String,
    after: String,
}

impl Gap {
    fn between(self, before: &str, after: &str) -> Self {
        Self { before: before.to_owned() + &self.before, after: self.after + after }
    }

    /// The text of `outer`, with this in place of a `span` of it.
    fn replacing(self, span: Range<usize>, outer: Node<'_>) -> Self {
        let (text, whole) = (&outer.document.source.text, outer.span());
        self.between(&text[whole.start..span.start], &text[span.end..whole.end])
    }

    /// The text of the struct or map `outer`, with this as a new first entry.
    fn added_as(self, key: &str, outer: Node<'_>) -> Self {
        let holder = outer.as_struct().unwrap_or(outer);
        let closing_bracket = holder.span().end - 1;
        let at = holder.children().next().map_or(closing_bracket, |first| first.span().start);
        self.between(&format!("{key}: "), ", ").replacing(at..at, outer)
    }
}

/// The text of the value `written`, with a gap at the end of the `steps`; or else some help. `full`
/// is the same value with every default filled in.
fn open(written: Node<'_>, full: Node<'_>, steps: &[&str]) -> Result<Gap, String> {
    let full = without_some(full);
    let known = parts(full);
    if steps.is_empty() {
        let is_number = full.shape() == Shape::Number || full.source() == "None";
        return if is_number { Ok(Gap::default()) } else { Err(how_to_go_on(&known)) };
    }
    let written = Some(without_some(written)).filter(|&it| is_alike(it, full)).unwrap_or(full);
    let Some((place, rest)) = follow(&known, steps) else {
        return open_unset_field(written, &known, steps);
    };
    let Part { name, key, value } = &known[place];
    let own = if key.is_some() { entry(written, name) } else { written.children().nth(place) };
    Ok(match own {
        Some(own) => open(own, *value, rest)?.replacing(own.span(), written),
        None => open(*value, *value, rest)?.added_as(key.map_or("", Node::source), written),
    })
}

/// A setting that is off by default is written nowhere. Its reader will say if there is none such.
fn open_unset_field(written: Node<'_>, known: &[Part<'_>], steps: &[&str]) -> Result<Gap, String> {
    if let Some(near) = suggest(steps[0], known.iter().map(|part| &*part.name)) {
        return Err(format!("for `{}`, did you mean `{near}`?", brief(steps[0])));
    }
    let is_word = |name: &str| !name.is_empty() && word_length(name) == name.len();
    // A lone word, such as `hp`, is far likelier to be a path without its beginning.
    let is_inner_struct =
        written.as_struct().is_some() && written.index != written.document.root().index;
    match *steps {
        [field] if is_word(field) && is_inner_struct => Ok(match entry(written, field) {
            Some(unset) => Gap::default().replacing(unset.span(), written),
            None => Gap::default().added_as(field, written),
        }),
        _ => Err(format!("in place of `{}`, {}", brief(steps[0]), how_to_go_on(known))),
    }
}

/// The place of the part that the first steps name, and the other steps. A name may have dots.
fn follow<'s>(parts: &[Part<'_>], steps: &'s [&'s str]) -> Option<(usize, &'s [&'s str])> {
    (1..=steps.len()).rev().find_map(|taken| {
        let name = steps[..taken].join(".");
        Some((parts.iter().position(|part| part.name == name)?, &steps[taken..]))
    })
}

fn how_to_go_on(parts: &[Part<'_>]) -> String {
    let names: Vec<_> = parts.iter().take(MOST_LISTED).map(|it| format!("`{}`", it.name)).collect();
    match parts.len() {
        0 => "the path must end at a whole number, as `rules.round_limit` does".into(),
        1..=MOST_LISTED => format!("go on with one of {}", names.join(", ")),
        _ => format!("go on with one of {} and so on", names.join(", ")),
    }
}

/// A value in a map, or in a struct, whose fields may be written in any letter case.
fn entry<'a>(node: Node<'a>, name: &str) -> Option<Node<'a>> {
    let is_named = |part: &Part<'_>| match node.shape() {
        Shape::Map => part.name.trim() == name,
        _ => part.name.eq_ignore_ascii_case(name),
    };
    parts(node).into_iter().find(is_named).map(|part| part.value)
}

/// Whether each part of `full` either is in `written` or can be added to it.
fn is_alike(written: Node<'_>, full: Node<'_>) -> bool {
    match full.shape() {
        _ if full.as_struct().is_some() => written.as_struct().is_some(),
        Shape::Map => written.shape() == Shape::Map,
        shape => written.shape() == shape && written.children().count() == full.children().count(),
    }
}
