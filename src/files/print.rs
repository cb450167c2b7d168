//! Writes drafts with `ron`'s pretty printer, and then folds what is short onto one line.

use ron::{
    extensions::Extensions,
    ser::{PrettyConfig, path_meta::Field},
};
use serde::Serialize;

const WIDTH: usize = 100;
/// A player's units lie this deep. They, and all below, get a line each from the printer itself.
const DEPTH: usize = 4;
/// Stands for the printer's line ends, to tell them from those in a text. No valid text has it.
const BREAK: &str = "\u{2028}";

/// The file for the `draft` of a scenario, with a comment above each field that has `notes`.
pub fn scenario(ruleset: &str, draft: &impl Serialize, notes: &[(&'static str, &str)]) -> String {
    let mut comments = Field::empty();
    comments.build_fields(|fields| {
        for &(field, note) in notes {
            fields.field(field).with_doc(note);
        }
    });
    let mut config = PrettyConfig::new().depth_limit(DEPTH).new_line(BREAK);
    config.path_meta = Some(comments);
    format!("{ruleset}{}\n", fold(&print(draft, config)))
}

/// A value on one line.
pub fn inline(value: &impl Serialize) -> String {
    print(value, PrettyConfig::new().depth_limit(0))
}

fn print(value: &impl Serialize, config: PrettyConfig) -> String {
    // Escaping would turn apostrophes, and the vowel signs of many scripts, into codes.
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .to_string_pretty(value, config.escape_strings(false))
        .expect("a draft has only numbers, texts and plain names")
}

fn fold(printed: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    // For each open bracket, the index of its line.
    let mut open = Vec::new();
    for line in printed.split(BREAK) {
        lines.push(line.into());
        if line.trim_start().starts_with([')', ']', '}'])
            && let Some(first) = open.pop()
            && !open.is_empty()
            && let Some(folded) = one_line(&lines[first..])
        {
            lines.truncate(first);
            lines.push(folded);
        }
        if line.ends_with(['(', '[', '{']) {
            open.push(lines.len() - 1);
        }
    }
    lines.join("\n")
}

/// The lines from an opening bracket to its closing one as one line, if that reads as well.
fn one_line(lines: &[String]) -> Option<String> {
    let [opening, items @ .., closing] = lines else { return None };
    let is_record = |item: &String| item.contains(": ") || item.trim_start().starts_with('[');
    let is_listing = !opening.ends_with('(') && items.iter().any(is_record);
    let has_lines = items.iter().any(|item| !item.ends_with(',') || item.contains('\n'));
    if is_listing || has_lines || opening.ends_with("rows: [") || items.len() > WIDTH {
        return None;
    }
    let items = items.iter().map(|item| item.trim_start()).collect::<Vec<_>>().join(" ");
    let line = format!("{opening}{}{}", items.strip_suffix(',')?, closing.trim_start());
    if line.chars().count() <= WIDTH { Some(line) } else { None }
}
