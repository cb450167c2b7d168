//! Works out what is wrong with text that does not parse.
//!
//! The parser stumbles only some way after a quote or a bracket that was left open, so the place
//! where it stopped is the last one to blame.

use super::{
    MAX_DEPTH,
    tokens::{self, Kind, Token},
};
use crate::files::diagnostics::{Message, brief};

const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];
const STRAIGHTEN: &str =
    "these are curly quotes, as word processors make: write straight ones (\")";

/// The message for a parser that `wanted` something else than the token that it `found`.
pub fn explain(text: &str, found: &Token, wanted: &str) -> Message {
    let start = found.span.start;
    if let Some(quote) = unclosed_quote(text, found) {
        let message = Message::error(quote..quote + 1, "this string is not closed with `\"`");
        let line = text[quote..].lines().next().unwrap_or_default();
        return if line.contains(CURLY_QUOTES) { message.with_help(STRAIGHTEN) } else { message };
    }
    if found.kind == Kind::UnclosedComment {
        return Message::error(start..start + 2, "this comment is never closed with `*/`");
    }
    // After a stray character or quote, there is no telling which brackets are inside strings.
    if found.kind != Kind::Stray
        && !is_closing_quote(text, start)
        && let Some(bracket) = unclosed_bracket(text)
        && bracket.at < start
    {
        let cause = format!("this bracket is never closed with `{}`", char::from(bracket.close));
        return Message::error(bracket.at..bracket.at + 1, cause);
    }
    unexpected(text, found, wanted)
}

/// Where a string begins that has lost its closing quote, and so runs on to the next opening one.
fn unclosed_quote(text: &str, found: &Token) -> Option<usize> {
    let is_one_short = tokens::all(text).any(|token| token.kind == Kind::UnclosedText);
    for Token { kind, span } in tokens::all(text).take_while(|it| it.span.start < found.span.start)
    {
        let (string, after) = (&text[span.clone()], &text[span.end..]);
        let Some(inside) = string.strip_suffix('"').filter(|_| kind == Kind::Text) else {
            continue;
        };
        let ends_like_a_start =
            inside.trim_end_matches([' ', '\t']).ends_with([':', ',', '(', '[', '{', '\n']);
        let touches_more =
            after.starts_with(|it: char| !it.is_whitespace() && !",:)]}/".contains(it));
        let has_lines = inside.contains('\n');
        if touches_more && (ends_like_a_start || has_lines)
            || is_one_short && ends_like_a_start && has_lines
        {
            return Some(span.start);
        }
    }
    let start = found.span.start;
    (found.kind == Kind::UnclosedText && !is_closing_quote(text, start)).then_some(start)
}

/// Whether a quote stands `at` the end of a word, where no string would begin.
fn is_closing_quote(text: &str, at: usize) -> bool {
    text[at..].starts_with('"') && text[..at].ends_with(char::is_alphanumeric)
}

#[derive(Clone, Copy)]
struct Bracket {
    at: usize,
    close: u8,
    /// That of its line.
    indent: usize,
}

fn closer_of(kind: Kind) -> Option<u8> {
    match kind {
        Kind::Mark(b'(') => Some(b')'),
        Kind::Mark(b'[') => Some(b']'),
        Kind::Mark(b'{') => Some(b'}'),
        _ => None,
    }
}

/// If the text lacks a closing bracket, the opening one that it most likely belongs to: the first
/// that the indentation leaves behind, or else the one that is open when a wrong one closes.
fn unclosed_bracket(text: &str) -> Option<Bracket> {
    let lacking: Vec<u8> = b")]}".iter().copied().filter(|&close| lacks(text, close)).collect();
    let is_indented = text.contains("\n ") || text.contains("\n\t");
    let mut open: Vec<Bracket> = Vec::new();
    let (mut indent, mut last_end) = (0, 0);
    for Token { kind, span } in tokens::all(text) {
        let suspect = open.last().copied().filter(|bracket| lacking.contains(&bracket.close));
        let is_closer = matches!(kind, Kind::Mark(b')' | b']' | b'}'));
        if let Some((_, blanks)) = text[last_end..span.start].rsplit_once('\n') {
            indent = blanks.chars().take_while(|it| it.is_whitespace()).count();
            // The outermost value's fields are often not indented.
            if let Some(bracket) = suspect.filter(|_| is_indented && open.len() > 1)
                && (indent < bracket.indent || indent == bracket.indent && !is_closer)
            {
                return suspect;
            }
        }
        last_end = span.end;
        if let Some(close) = closer_of(kind) {
            open.push(Bracket { at: span.start, close, indent });
        } else if is_closer && Kind::Mark(open.pop()?.close) != kind {
            return suspect;
        }
        if open.len() > 2 * MAX_DEPTH {
            return None;
        }
    }
    open.pop()
}

/// Whether `close` is rarer than the bracket that it closes.
fn lacks(text: &str, close: u8) -> bool {
    let weight = |Token { kind, .. }| {
        i64::from(closer_of(kind) == Some(close)) - i64::from(kind == Kind::Mark(close))
    };
    tokens::all(text).map(weight).sum::<i64>() > 0
}

fn unexpected(text: &str, found: &Token, wanted: &str) -> Message {
    let (before, rest) = text.split_at(found.span.start);
    let Some(first) = rest.chars().next() else {
        let end = text.trim_end().len();
        return Message::error(end..end, format!("expected {wanted}, but the file ends"));
    };
    let word = &rest[..tokens::word_length(rest).max(first.len_utf8())];
    let shown = match first {
        '"' | '\'' => first.into(),
        _ => brief(word).escape_debug().to_string(),
    };
    let help = match first {
        _ if CURLY_QUOTES.contains(&first) => STRAIGHTEN,
        _ if is_closing_quote(text, found.span.start) => "the opening quote may be missing",
        '\'' | '.' => "text goes in double quotes, like \"this\"",
        '#' => "comments start with `//`",
        '=' => "a field is written `name: value`",
        '%' => "numbers are plain: leave out the `%`",
        ';' => "items are separated by commas",
        '\0' => "the file may be in another encoding, such as UTF-32: save it as UTF-8",
        '\u{2212}' | '\u{2013}' | '\u{2014}' => "this is a typographic dash: write a plain `-`",
        ':' if wanted.ends_with("`]`") => "a table of names goes in `{ }`, not in `[ ]`",
        _ if wanted == "`:`" && before.trim_end().ends_with(|it: char| it.is_ascii_digit()) => {
            "a field is written `name: value`, and a cell `(x, y)`"
        }
        ')' | ']' | '}' => "check that the brackets before it match",
        _ if before.ends_with('"') && first.is_alphanumeric() => {
            "a quote inside text is written `\\\"`; or else a comma is missing"
        }
        _ if wanted.starts_with("`,`") => "a comma may be missing before it",
        _ => "scenario and order files are written in RON",
    };
    let span = before.len()..before.len() + word.len();
    Message::error(span, format!("expected {wanted}, found `{shown}`")).with_help(help)
}
