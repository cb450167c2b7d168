//! Parses RON into a flat tree that knows where each value stands.
//!
//! The `ron` crate stops at the first mistake, keeps no positions for values and lets a repeated
//! key win in silence. Reporting every error of meaning at its spot needs a tree instead.

use super::diagnostics::{Finding, brief};

/// Far deeper than any real file, and shallow enough for the stack.
const MAX_DEPTH: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Text,
    Number,
    /// `Wrap`, or a field's name.
    Word,
    /// `[a, b]`
    List,
    /// `{key: value}`; keys and values alternate.
    Map,
    /// `(a, b)` or `Name(a, b)`
    Tuple,
    /// `(field: value)` or `Name(field: value)`; names and values alternate.
    Struct,
}

/// A value. Its children follow it in the tree.
#[derive(Clone, Copy, Debug)]
pub(super) struct Value {
    pub shape: Shape,
    pub start: u32,
    pub end: u32,
    /// The index just past its last descendant.
    pub next: u32,
}

pub(super) fn parse(text: &str) -> Result<Vec<Value>, Finding> {
    let mut parser = Parser { text, at: 0, tree: Vec::new() };
    parser.skip_blanks()?;
    while parser.rest().starts_with("#![") {
        parser.at += parser.rest().find(']').map_or(3, |end| end + 1);
        parser.skip_blanks()?;
    }
    if parser.rest().is_empty() {
        return Err(Finding::error(0..0, "the file is empty, or holds only comments"));
    }
    parser.value(0)?;
    parser.eat(b',')?;
    parser.skip_blanks()?;
    if parser.rest().is_empty() {
        Ok(parser.tree)
    } else {
        Err(parser.unexpected("the end of the file"))
    }
}

/// The length of the word that `text` begins with.
pub(super) fn word_length(text: &str) -> usize {
    text.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(text.len())
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    tree: Vec<Value>,
}

impl Parser<'_> {
    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    fn skip_blanks(&mut self) -> Result<(), Finding> {
        loop {
            match self.text.as_bytes()[self.at..] {
                [b' ' | b'\n' | b'\t', ..] => self.at += 1,
                [b'/', b'/', ..] => self.at += self.rest().find('\n').unwrap_or(self.rest().len()),
                [b'/', b'*', ..] => self.skip_block_comment()?,
                [b'!'..=b'~', ..] | [] => return Ok(()),
                // No-break and other odd spaces come along with text pasted from a web page.
                _ => match self.rest().chars().next() {
                    Some(space) if space.is_whitespace() => self.at += space.len_utf8(),
                    _ => return Ok(()),
                },
            }
        }
    }

    fn skip_block_comment(&mut self) -> Result<(), Finding> {
        let (start, mut depth) = (self.at, 0);
        loop {
            let (change, length) = match self.text.as_bytes()[self.at..] {
                [b'/', b'*', ..] => (1, 2),
                [b'*', b'/', ..] => (-1, 2),
                [] => {
                    return Err(Finding::error(
                        start..start + 2,
                        "this comment is never closed with `*/`",
                    ));
                }
                _ => (0, 1),
            };
            depth += change;
            self.at += length;
            if depth == 0 {
                return Ok(());
            }
        }
    }

    /// Takes `byte` if it comes next, and the blanks before it either way.
    fn eat(&mut self, byte: u8) -> Result<bool, Finding> {
        self.skip_blanks()?;
        let found = self.text.as_bytes().get(self.at) == Some(&byte);
        if found {
            self.at += 1;
        }
        Ok(found)
    }

    fn value(&mut self, depth: usize) -> Result<(), Finding> {
        self.skip_blanks()?;
        let (index, start) = (self.tree.len(), self.at);
        self.tree.push(Value { shape: Shape::Word, start: start as u32, end: 0, next: 0 });
        let shape = match self.text.as_bytes()[start..] {
            [b'"', ..] => self.string()?,
            [b'r', b'"' | b'#', ..] => self.raw_string()?,
            [b'0'..=b'9' | b'-' | b'+', ..] => {
                let digits =
                    self.rest()[1..].find(|it: char| !it.is_alphanumeric() && !"._".contains(it));
                self.at = digits.map_or(self.text.len(), |length| start + 1 + length);
                Shape::Number
            }
            [b'[', ..] => self.group(Shape::List, b']', depth)?,
            [b'{', ..] => self.group(Shape::Map, b'}', depth)?,
            _ => self.word_or_call(depth)?,
        };
        let next = self.tree.len() as u32;
        self.tree[index] = Value { shape, start: start as u32, end: self.at as u32, next };
        Ok(())
    }

    fn word_or_call(&mut self, depth: usize) -> Result<Shape, Finding> {
        let (start, end) = (self.at, self.at + word_length(self.rest()));
        self.at = end;
        self.skip_blanks()?;
        if self.rest().starts_with('(') {
            self.group(Shape::Tuple, b')', depth)
        } else if end > start {
            self.at = end;
            Ok(Shape::Word)
        } else {
            Err(self.unexpected("a value"))
        }
    }

    /// The items between a pair of brackets. A tuple becomes a struct at its first colon.
    fn group(&mut self, mut shape: Shape, close: u8, depth: usize) -> Result<Shape, Finding> {
        let (open, first) = (self.at, self.tree.len());
        if depth >= MAX_DEPTH {
            let message = format!("brackets nest deeper than the limit of {MAX_DEPTH}");
            return Err(Finding::error(open..open + 1, message));
        }
        self.at += 1;
        while !self.eat(close)? {
            if self.rest().is_empty() {
                let message = format!("this bracket is never closed with `{}`", char::from(close));
                return Err(Finding::error(open..open + 1, message));
            }
            let is_first = self.tree.len() == first;
            self.value(depth + 1)?;
            let keyed = matches!(shape, Shape::Map | Shape::Struct);
            if (keyed || is_first && shape == Shape::Tuple) && self.eat(b':')? {
                shape = if shape == Shape::Map { Shape::Map } else { Shape::Struct };
                self.value(depth + 1)?;
            } else if keyed {
                return Err(self.unexpected("`:`"));
            }
            if !self.eat(b',')? && self.rest().bytes().next().is_some_and(|next| next != close) {
                return Err(self.unexpected(&format!("`,` or `{}`", char::from(close))));
            }
        }
        Ok(shape)
    }

    fn string(&mut self) -> Result<Shape, Finding> {
        let mut at = self.at + 1;
        loop {
            match self.text.as_bytes().get(at) {
                Some(b'"') => break,
                Some(b'\\') => at += 2,
                Some(_) => at += 1,
                None => return Err(self.unclosed_string(self.at)),
            }
        }
        self.at = at + 1;
        Ok(Shape::Text)
    }

    fn raw_string(&mut self) -> Result<Shape, Finding> {
        let hashes = self.rest()[1..].bytes().take_while(|&byte| byte == b'#').count();
        let close = format!("\"{}", "#".repeat(hashes));
        let body = self.rest()[1 + hashes..].strip_prefix('"');
        let length =
            body.and_then(|body| body.find(&close)).ok_or_else(|| self.unclosed_string(self.at))?;
        self.at += 2 + hashes + length + close.len();
        Ok(Shape::Text)
    }

    fn unclosed_string(&self, start: usize) -> Finding {
        let finding = Finding::error(start..start + 1, "this string is not closed with `\"`");
        let line = self.text[start..].lines().next().unwrap_or_default();
        if line.contains(CURLY_QUOTES) { finding.with_help(STRAIGHTEN) } else { finding }
    }

    fn unexpected(&self, wanted: &str) -> Finding {
        // A string that lost its closing quote runs on to the next one, on a later line.
        if let Some(string) = self.tree.last()
            && string.shape == Shape::Text
            && string.end as usize == self.at
            && self.text[string.start as usize..self.at].contains('\n')
        {
            return self.unclosed_string(string.start as usize);
        }
        let Some(first) = self.rest().chars().next() else {
            let end = self.text.trim_end().len();
            return Finding::error(end..end, format!("expected {wanted}, but the file ends"));
        };
        let found = &self.rest()[..word_length(self.rest()).max(first.len_utf8())];
        let shown = if matches!(first, '"' | '\'') {
            first.into()
        } else {
            brief(found).escape_debug().to_string()
        };
        let finding = Finding::error(
            self.at..self.at + found.len(),
            format!("expected {wanted}, found `{shown}`"),
        );
        finding.with_help(match first {
            _ if CURLY_QUOTES.contains(&first) => STRAIGHTEN,
            '\'' => "text goes in double quotes, like \"this\"",
            '#' => "comments start with `//`",
            '=' => "a field is written `name: value`",
            '%' => "write a percentage as a plain number",
            ';' => "items are separated by commas",
            '\u{2212}' | '\u{2013}' | '\u{2014}' => "this is a typographic dash: write a plain `-`",
            ')' | ']' | '}' => "check that the brackets before it match",
            _ if wanted.starts_with("`,`") => "a comma may be missing before it",
            _ => "scenario and order files are written in RON",
        })
    }
}

const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];
const STRAIGHTEN: &str =
    "these are curly quotes, as word processors make: write straight ones (\")";
