//! Parses RON into a flat tree that knows where each value stands.
//!
//! The `ron` crate stops at the first mistake, keeps no positions for values and lets a repeated
//! key win in silence. Reporting every error of meaning at its spot needs a tree instead. The tests
//! hold it to all that the crate prints and reads.

mod mistakes;
pub(super) mod tokens;

use ron::extensions::Extensions;
pub(super) use tokens::word_length;
use tokens::{Kind, Token};

use super::diagnostics::Message;

/// Far deeper than any real file, and shallow enough for the stack.
const MAX_DEPTH: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// A string or a character.
    Text,
    Number,
    /// `Wrap`, or a field's name.
    Word,
    /// A range or a byte string.
    Other,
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

pub(super) struct Tree {
    /// The root comes first.
    pub values: Vec<Value>,
    /// Those that the file's attributes enable.
    pub extensions: Extensions,
}

pub(super) fn parse(text: &str) -> Result<Tree, Message> {
    let tree = Tree { values: Vec::new(), extensions: Extensions::empty() };
    let mut parser = Parser { text, token: tokens::next(text, 0), taken_to: 0, tree };
    while parser.is_at_attribute() {
        parser.attribute()?;
    }
    if parser.token.kind == Kind::End {
        return Err(Message::error(0..0, "the file is empty, or holds only comments"));
    }
    parser.value(0)?;
    parser.eat(b',');
    if parser.token.kind != Kind::End {
        return Err(parser.unexpected("the end of the file"));
    }
    Ok(parser.tree)
}

struct Parser<'a> {
    text: &'a str,
    /// The next token.
    token: Token,
    /// Where the last one ended.
    taken_to: usize,
    tree: Tree,
}

impl Parser<'_> {
    fn advance(&mut self) {
        self.taken_to = self.token.span.end;
        self.token = tokens::next(self.text, self.taken_to);
    }

    /// Takes `mark` if it comes next.
    fn eat(&mut self, mark: u8) -> bool {
        let found = self.token.kind == Kind::Mark(mark);
        if found {
            self.advance();
        }
        found
    }

    fn is_at_attribute(&self) -> bool {
        self.token.kind == Kind::Mark(b'#')
            && tokens::next(self.text, self.token.span.end).kind == Kind::Mark(b'!')
    }

    /// Takes `#![...]`, whatever it holds.
    fn attribute(&mut self) -> Result<(), Message> {
        while !self.eat(b']') {
            match self.token.kind {
                Kind::End => return Err(self.unexpected("`]`")),
                Kind::Word => {
                    let name = self.text[self.token.span.clone()].to_uppercase();
                    self.tree.extensions.extend(Extensions::from_name(&name));
                }
                _ => {}
            }
            self.advance();
        }
        Ok(())
    }

    fn value(&mut self, depth: usize) -> Result<(), Message> {
        let (index, start) = (self.tree.values.len(), self.token.span.start as u32);
        self.tree.values.push(Value { shape: Shape::Word, start, end: 0, next: 0 });
        let shape = match self.token.kind {
            Kind::Mark(b'[') => self.group(Shape::List, b']', depth)?,
            Kind::Mark(b'{') => self.group(Shape::Map, b'}', depth)?,
            Kind::Mark(b'(') => self.group(Shape::Tuple, b')', depth)?,
            Kind::Text => self.single(Shape::Text),
            Kind::Number => self.single(Shape::Number),
            Kind::Other => self.single(Shape::Other),
            Kind::Word => {
                self.advance();
                let is_call = self.token.kind == Kind::Mark(b'(');
                if is_call { self.group(Shape::Tuple, b')', depth)? } else { Shape::Word }
            }
            _ => return Err(self.unexpected("a value")),
        };
        let (end, next) = (self.taken_to as u32, self.tree.values.len() as u32);
        self.tree.values[index] = Value { shape, start, end, next };
        Ok(())
    }

    fn single(&mut self, shape: Shape) -> Shape {
        self.advance();
        shape
    }

    /// The items between a pair of brackets. A tuple becomes a struct at its first colon.
    fn group(&mut self, mut shape: Shape, close: u8, depth: usize) -> Result<Shape, Message> {
        if depth >= MAX_DEPTH {
            let cause = format!("brackets nest deeper than the limit of {MAX_DEPTH}");
            return Err(Message::error(self.token.span.clone(), cause));
        }
        self.advance();
        let first = self.tree.values.len();
        while !self.eat(close) {
            let is_first = self.tree.values.len() == first;
            self.value(depth + 1)?;
            let is_keyed = matches!(shape, Shape::Map | Shape::Struct);
            if (is_keyed || is_first && shape == Shape::Tuple) && self.eat(b':') {
                shape = if shape == Shape::Map { Shape::Map } else { Shape::Struct };
                self.value(depth + 1)?;
            } else if is_keyed {
                return Err(self.unexpected("`:`"));
            }
            if !self.eat(b',') && self.token.kind != Kind::Mark(close) {
                return Err(self.unexpected(&format!("`,` or `{}`", char::from(close))));
            }
        }
        Ok(shape)
    }

    fn unexpected(&self, wanted: &str) -> Message {
        mistakes::explain(self.text, &self.token, wanted)
    }
}
