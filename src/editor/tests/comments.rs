//! An author's comments, through edits and saves.

use proptest::{prelude::*, sample::Index};

use super::{Author, assert_has};
use crate::{
    editor::{Input, Page},
    files::{builtin, tests::seeded},
    grid::Offset,
};

const FILE: &str = r#"// My first battle.
#![enable(implicit_some)]
Tactics(
    name: "Ford", // working title
    description: "Two lines:
// not a comment",
    use: ["standard"],
    map: (
        rows: [
            "..~.......", // the river
            "..=.......",
            // The south bank.
            "..~.......",
        ],
    ),
    /* Tuned by hand,
       twice. */
    rules: (speed_miss: 10),
    players: [
        // The attacker.
        (
            name: "Red",
            units: [
                (id: "r1", kind: "guard", at: (0, 0)), // too slow?
                // Fast.
                (id: "r2", kind: "lancer", at: (0, 1)),
                // Room for more.
            ],
        ),
        (
            name: "Blue",
            units: [
                (id: "b1", kind: "guard", at: (9, 1)),
            ],
        ),
    ],
    triggers: [
        // First.
        (when: Round(1), then: [Say("a")]),
        // Second.
        (when: Round(2), then: [Say("b")]),
    ],
)
// The end.
"#;

#[test]
fn a_tidy_file_is_saved_as_it_was() {
    assert_eq!(Author::of_text(FILE).editor.current().text(), FILE);
}

#[test]
fn each_stays_with_its_value_or_else_near_where_that_was() {
    let mut author = Author::of_text(FILE);
    author.click(5, 0).open(Page::Players).set("Name", "Rust");
    author.open(Page::Units).give(Input::Erase(Offset::ZERO));
    author.open(Page::Goals).press("In round 1: say something").press("Remove");
    author.open(Page::Rules).set("Speed miss %", "25");
    let text = author.editor.current().text();
    let squeezed = Vec::from_iter(text.lines().map(str::trim)).join("|");
    assert_has(
        &squeezed,
        &[
            r#""..~..~....", // the river|"#,
            r#"// The attacker.|(|name: "Rust""#,
            r#"// too slow?|units: [|// Fast.|(id: "r2""#,
            "// First.|triggers: [|// Second.|(when: Round(2)",
            "/* Tuned by hand,|twice. */",
        ],
    );
    author.rules();
}

#[test]
fn one_stays_on_a_row_that_is_painted_to_read_as_another() {
    let map = "map: (rows: [\n\"..#\",\n\"...\", // the road\n])";
    let mut author = Author::of_text(&format!("Reactor(name: \"R\", {map}, players: 2)"));
    assert_has(&author.click(2, 1).editor.current().text(), &["\"..#\", // the road"]);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn none_is_lost_wherever_it_stands(name in any::<Index>(), places in prop::collection::vec((any::<Index>(), 0..3), 1..12)) {
        let name = *name.get(&Vec::from_iter(builtin::names()));
        let plain = builtin::find(name).unwrap().text;
        // Within a text in quotes it would be no comment.
        let is_outside = |&end: &usize| plain[..end].replace("\\\"", "").matches('"').count().is_multiple_of(2);
        let ends = plain.match_indices(['(', '[', '{', ',', ':', ')', ']']).map(|(place, _)| place + 1);
        let ends: Vec<_> = ends.collect();
        let mut places: Vec<_> = places.iter().map(|(end, style)| (*end.get(&ends), style)).filter(|it| is_outside(&it.0)).collect();
        places.sort();
        let mut text = plain.clone();
        for (number, &(end, style)) in places.iter().enumerate().rev() {
            let styles = [" // note N \"(\n", "\n// note N\n", " /* note N /* , */\n*/ "];
            text.insert_str(end, &styles[*style as usize].replace('N', &format!("{number}.")));
        }

        let saved = Author::of_text(&text).editor.current().text();
        for number in 0..places.len() {
            prop_assert_eq!(saved.matches(&format!("note {number}.")).count(), 1, "{}", saved);
        }
        let tidy = Author::of_text(&Author::of(name).editor.current().text());
        prop_assert_eq!(&Author::of_text(&saved).editor.current().draft.clone(), &tidy.editor.current().draft);
    }
}
