//! Carries an author's comments over to a scenario that has been printed afresh.
//!
//! Each stays with the value that it stood above or beside. If that is gone, it goes above the
//! nearest value round it that is not, so none is ever lost.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use super::{
    Document, Node, Source,
    parts::{Part, parts, without_some},
    syntax::tokens::{self, Kind},
};

struct Comment {
    span: Range<usize>,
    /// Whether it is the end of a line that has more on it.
    is_trailing: bool,
}

/// Where a comment goes, by the line that has a given place in the new text.
#[derive(Clone, Copy)]
enum Side {
    Above,
    Beside,
    Below,
}

/// `new`, with the comments of `old`, and with all that `old` has before and after its value.
pub fn carry_over(old: &str, new: &str) -> String {
    let [Ok(from), Ok(to)] = [old, new].map(|text| Document::parse(Source::new("", text))) else {
        // A text that cannot be read back has no places for them, but they are still kept.
        let comments = comments_in(old, 0..old.len()).into_iter();
        return comments.map(|it| format!("{}\n", &old[it.span])).collect::<String>() + new;
    };
    let (old, new, root) = (&*from.source.text, &*to.source.text, from.root().span());
    let mut weaver = Weaver { old, new, line_ends: line_ends(new), insertions: Vec::new() };
    weaver.follow(from.root(), to.root(), &comments_in(old, root.clone()));
    let woven = weaver.finish();
    format!("{}{}{}\n", &old[..root.start], woven.trim_end(), old[root.end..].trim_end())
}

fn comments_in(text: &str, span: Range<usize>) -> Vec<Comment> {
    let ends = tokens::all(&text[span.clone()]).map(|token| span.start + token.span.end);
    let mut comments = Vec::new();
    for end in [span.start].into_iter().chain(ends) {
        for comment in tokens::comments(&text[end..span.end]) {
            let span = end + comment.start..end + comment.end;
            comments.push(Comment { is_trailing: !text[end..span.end].contains('\n'), span });
        }
    }
    comments
}

/// Those that are not within a text in quotes.
fn line_ends(text: &str) -> Vec<usize> {
    let (mut ends, mut after) = (Vec::new(), 0);
    for token in tokens::all(text) {
        ends.extend(text[after..token.span.start].find('\n').map(|offset| after + offset));
        after = token.span.end;
    }
    ends.push(after);
    ends
}

struct Weaver<'a> {
    old: &'a str,
    new: &'a str,
    line_ends: Vec<usize>,
    /// With their places in the new text.
    insertions: Vec<(usize, String)>,
}

impl Weaver<'_> {
    /// Places the `comments` that are within `old`, whose counterpart is `new`.
    fn follow(&mut self, old: Node<'_>, new: Node<'_>, mut comments: &[Comment]) {
        if comments.is_empty() {
            return;
        }
        let (old_parts, new_parts) = (parts(without_some(old)), parts(new));
        let counterparts = pair_up(&old_parts, &new_parts);
        let mut take_before = |end: usize| {
            comments.split_off(..comments.partition_point(|it| it.span.start < end)).unwrap_or(&[])
        };
        let opening = new.span().start;
        // What a trailing comment follows: the opening bracket, and then each part.
        let mut last = Some(opening);
        for (part, counterpart) in old_parts.iter().zip(counterparts) {
            let start = counterpart.map_or(opening, |it| it.value.span().start);
            for comment in take_before(part.key.unwrap_or(part.value).span().start) {
                match last {
                    _ if !comment.is_trailing => self.put(comment, Side::Above, start),
                    Some(last) => self.put(comment, Side::Beside, last),
                    None => self.put(comment, Side::Above, opening),
                }
            }
            let within = take_before(part.value.span().end);
            match counterpart {
                Some(counterpart) => self.follow(part.value, counterpart.value, within),
                None => within.iter().for_each(|it| self.put(it, Side::Above, opening)),
            }
            last = counterpart.map(|it| it.value.span().end);
        }
        for comment in take_before(usize::MAX) {
            match last {
                Some(last) if comment.is_trailing => self.put(comment, Side::Beside, last),
                Some(last) => self.put(comment, Side::Below, last),
                None => self.put(comment, Side::Above, opening),
            }
        }
    }

    fn put(&mut self, comment: &Comment, side: Side, place: usize) {
        let line = self.line_ends.partition_point(|&end| end < place);
        let start = line.checked_sub(1).map_or(0, |above| self.line_ends[above] + 1);
        let (end, rest) = (self.line_ends[line], &self.new[start..]);
        let indent = &rest[..rest.len() - rest.trim_start().len()];
        let words = self.old[comment.span.clone()].trim_end();
        self.insertions.push(match side {
            Side::Above => (start, format!("{indent}{words}\n")),
            Side::Beside => (end, format!(" {words}")),
            Side::Below => (end, format!("\n{indent}{words}")),
        });
    }

    fn finish(mut self) -> String {
        self.insertions.sort_by_key(|&(place, _)| place);
        let (mut woven, mut copied) = (String::new(), 0);
        for (place, insertion) in &self.insertions {
            woven.extend([&self.new[copied..*place], insertion]);
            copied = *place;
        }
        woven + &self.new[copied..]
    }
}

/// For each `old` part, the `new` one that it has become.
fn pair_up<'a, 'n>(old: &[Part<'_>], new: &'a [Part<'n>]) -> Vec<Option<&'a Part<'n>>> {
    let (old_names, new_names) = (identities(old), identities(new));
    // Several rows of a map may read the same, and those that are where they were are taken.
    let differs = |&place: &usize| old_names.get(place) != new_names.get(place);
    let displaced = BTreeSet::from_iter((0..old.len()).filter(differs).map(|it| &old_names[it]));
    let arrived = (0..new.len()).filter(differs).map(|it| (&new_names[it], &new[it]));
    let by_name = BTreeMap::from_iter(arrived.rev());
    let counterpart = |(place, name): (usize, &String)| {
        let in_its_place = new_names.get(place);
        if in_its_place == Some(name) {
            return new.get(place);
        }
        // What is new in the same place is the same thing, renamed or altered. A field is not.
        let is_field = old[place].key.is_some_and(|key| !key.head().is_empty());
        let is_altered = !is_field && in_its_place.is_some_and(|it| !displaced.contains(it));
        by_name.get(name).copied().or(new.get(place).filter(|_| is_altered))
    };
    old_names.iter().enumerate().map(counterpart).collect()
}

/// An item that has no name is known by what it says.
fn identities(parts: &[Part<'_>]) -> Vec<String> {
    let identity = |(place, part): (usize, &Part<'_>)| {
        if part.key.is_some() || part.name != place.to_string() {
            return part.name.to_lowercase();
        }
        let text = part.value.source();
        let words = tokens::all(text).filter(|token| token.kind != Kind::Mark(b','));
        words.flat_map(|token| [&text[token.span], " "]).collect()
    };
    parts.iter().enumerate().map(identity).collect()
}
