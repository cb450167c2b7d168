//! Splits RON into tokens. It never fails: what it cannot read is a token too.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// One of `()[]{},:#!`.
    Mark(u8),
    /// A string or a character.
    Text,
    Number,
    Word,
    /// A range or a byte string, which only a ruleset's own serde types can take.
    Other,
    UnclosedText,
    UnclosedComment,
    Stray,
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}

/// The first token that starts at or after `from`.
pub fn next(text: &str, from: usize) -> Token {
    let start = from + blank_length(&text[from..]);
    let rest = &text[start..];
    let (kind, length) = match rest.as_bytes() {
        [] => (Kind::End, 0),
        [mark @ (b'(' | b')' | b'[' | b']' | b'{' | b'}' | b',' | b':' | b'#' | b'!'), ..] => {
            (Kind::Mark(*mark), 1)
        }
        [b'/', b'*', ..] => (Kind::UnclosedComment, rest.len()),
        [b'"', ..] | [b'r', b'"', ..] | [b'r', b'#', b'"' | b'#', ..] => {
            string(rest, 0, Kind::Text)
        }
        [b'b', b'"', ..] | [b'b', b'r', b'"' | b'#', ..] => string(rest, 1, Kind::Other),
        [b'\'', ..] => character_length(rest).map_or((Kind::Stray, 1), |it| (Kind::Text, it)),
        [b'b', b'\'', ..] if let Some(length) = character_length(&rest[1..]) => {
            (Kind::Number, 1 + length)
        }
        [b'.', b'.', b'.', ..] => (Kind::Stray, 1),
        [b'0'..=b'9' | b'-' | b'+', ..] | [b'.', b'0'..=b'9' | b'.', ..] => number(rest),
        _ => match word_length(rest) {
            0 => (Kind::Stray, rest.ceil_char_boundary(1)),
            // As in `inf..0.5`.
            length if rest[length..].starts_with("..") => number(rest),
            length => (Kind::Word, length),
        },
    };
    Token { kind, span: start..start + length }
}

/// All the tokens of `text`, without the end.
pub fn all(text: &str) -> impl Iterator<Item = Token> {
    std::iter::successors(Some(next(text, 0)), |token| Some(next(text, token.span.end)))
        .take_while(|token| token.kind != Kind::End)
}

/// The length of the identifier that `text` begins with, which may be raw.
pub fn word_length(text: &str) -> usize {
    let is_plain = |it: char| it.is_alphanumeric() || unicode_ident::is_xid_continue(it);
    match text.strip_prefix("r#") {
        Some(raw) => {
            text.len() - raw.trim_start_matches(|it| is_plain(it) || ".+-".contains(it)).len()
        }
        None => text.len() - text.trim_start_matches(is_plain).len(),
    }
}

/// The length of the white space and whole comments that `text` begins with.
fn blank_length(text: &str) -> usize {
    let end = comments(text).last().map_or(0, |comment| comment.end);
    end + space_length(&text[end..])
}

fn space_length(text: &str) -> usize {
    // No-break spaces are not RON, but come along with text pasted from a web page.
    let is_blank = |it: char| it.is_whitespace() || matches!(it, '\u{200e}' | '\u{200f}');
    text.len() - text.trim_start_matches(is_blank).len()
}

/// The whole comments before the first token of `text`.
pub fn comments(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + space_length(&text[end..]);
        let rest = &text[start..];
        let length = match rest.as_bytes() {
            [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
            [b'/', b'*', ..] => block_comment_length(rest)?,
            _ => return None,
        };
        end = start + length;
        Some(start..end)
    })
}

fn block_comment_length(text: &str) -> Option<usize> {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 {
        match text.as_bytes()[at..] {
            [b'/', b'*', ..] => (at, depth) = (at + 2, depth + 1),
            [b'*', b'/', ..] => (at, depth) = (at + 2, depth - 1),
            [] => return None,
            _ => at += 1,
        }
    }
    Some(at)
}

/// A string, plain or raw, after a `prefix` of so many bytes.
fn string(text: &str, prefix: usize, kind: Kind) -> (Kind, usize) {
    let length = match text[prefix..].strip_prefix('r') {
        Some(raw) => raw_string_length(raw).map(|length| 1 + length),
        None => plain_string_length(&text[prefix..]),
    };
    length.map_or((Kind::UnclosedText, text.len()), |length| (kind, prefix + length))
}

fn plain_string_length(text: &str) -> Option<usize> {
    let mut at = 1;
    loop {
        match text.as_bytes().get(at)? {
            b'"' => return Some(at + 1),
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

fn raw_string_length(text: &str) -> Option<usize> {
    let hashes = text.bytes().take_while(|&byte| byte == b'#').count();
    let close = format!("\"{}", &text[..hashes]);
    let body = text[hashes..].strip_prefix('"')?.find(&close)?;
    Some(body + 2 * close.len())
}

/// The length of a character in single quotes.
fn character_length(text: &str) -> Option<usize> {
    const LONGEST: usize = r"'\u{10ffff}'".len();
    let text = &text[..text.floor_char_boundary(LONGEST)];
    let inside = match text.as_bytes().get(1)? {
        b'\\' => 2 + text.get(3..)?.find('\'')?,
        _ => text[1..].ceil_char_boundary(1),
    };
    if text[1 + inside..].starts_with('\'') { Some(inside + 2) } else { None }
}

/// A number, or a range of them. Whether it is a sound one shows when it is read.
fn number(text: &str) -> (Kind, usize) {
    let mut length = text.len();
    for (at, character) in text.char_indices().skip(1) {
        let goes_on = match character {
            '=' => text[..at].ends_with(".."),
            '-' | '+' => text[..at].ends_with(['e', 'E', '.', '=']),
            _ => character.is_alphanumeric() || matches!(character, '.' | '_'),
        };
        if !goes_on {
            length = at;
            break;
        }
    }
    (if text[..length].contains("..") { Kind::Other } else { Kind::Number }, length)
}
