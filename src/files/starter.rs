//! A scenario for an author to start from.

use super::{AnyDraft, Document, Error, Source, builtin};

const BLANK: &str = include_str!("../../assets/starter.ron");

const HEADING: &str = "\
// `gridlock check FILE` finds mistakes, `gridlock play FILE` opens it, and
// `gridlock simulate FILE --games 100` tells whether it is fair.
";

const NOTES: [(&str, &str); 5] = [
    ("use", "Kinds, spells and terrain that the scenario need not define itself."),
    ("map", "A cell is (x, y), from (0, 0) at the top left. `.` is floor, `~` water and `#` wall."),
    ("kinds", "A unit has 2 action points by default: a step or a blow costs 1, and a shot 2."),
    ("triggers", "Each fires once. Those with a `goal` are shown to the players."),
    ("board", "The middle rows leave out the centre, where the token lies."),
];

/// The file for a copy of the built-in scenario `from`, or else for a small battle.
pub fn starter(from: Option<&str>) -> Result<String, Error> {
    let source = match from {
        None => Source::new("the starter", BLANK),
        Some(name) => builtin::named(name)?,
    };
    let document = Document::parse(source)?;
    if document.is_campaign() {
        return Ok(document.source.text);
    }
    Ok(format!("{HEADING}{}", AnyDraft::read(&document)?.print(&NOTES)))
}
