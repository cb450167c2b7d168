//! Other ways to spell a scenario. The library's own tests hold the reader to the `ron` crate.

use gridlock::{files, rules::tactics::Tactics};

use crate::common::Folder;

fn assert_same(spellings: &[(&str, &str)]) {
    let gate = Folder::new().read("gate.ron");
    let expected = files::parse::<Tactics>(&gate).unwrap();
    for (usual, other) in spellings {
        assert!(gate.contains(usual), "{usual}");
        assert_eq!(
            files::parse(&gate.replacen(usual, other, 1)).as_ref(),
            Ok(&expected),
            "{other}"
        );
    }
}

#[test]
fn whatever_is_ron_is_read() {
    assert_same(&[
        ("Tactics(", "# ! [ enable ( /* ] */ implicit_some , ) ] #![type = \"]\"] Tactics("),
        ("at: (0, 2)", "at: Cell(0, 2)"),
        ("at: (0, 2)", "at: r#my-cell.2(0, 2)"),
        ("hp: 14", "hp: 0b1110"),
        ("hp: 14", "hp: 0o16"),
        ("hp: 14", "hp: +0xe"),
        ("hp: 14", "hp: 1_4u32"),
        ("hp: 14", r"hp: b'\x0e'"),
        ("hp: 14", "r#hp: 14"),
        ("Hold", "r#Hold"),
        ("\"The Gate\",", "\"The Gate\"\u{200f},\u{200e}"),
        ("\"The Gate\"", "r#\"The Gate\"#"),
        ("\"The Gate\"", "\"The \\\n    G\\u{61}te\""),
        ("\"T\":", "'T':"),
        ("melee: (damage: 4)", "melee: Some(Melee(damage: 4))"),
        ("melee: (damage: 4)", "melee: Some(damage: 4)"),
    ]);
}

#[test]
fn so_is_what_the_first_release_allowed_beyond_that() {
    assert_same(&[
        ("hp: 14", "HP: Some(1__4_), armor: None"),
        ("hp: 14", "hp: 0x_e"),
        ("seat: \"search\"", "seat: SEARCH"),
        ("map: (", "map: (edges: \" bounded \", adjacency: Four(),"),
        ("rules: (", "victory: \"annihilation\", prompts: None, rules: ("),
        ("melee: (damage: 4)", "melee: ((damage: 4))"),
        ("Tactics(", "#![anything at all] Tactics("),
    ]);
}
