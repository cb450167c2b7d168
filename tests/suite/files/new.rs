//! `gridlock new`, and the files that Gridlock writes.

use gridlock::{
    files::{self, Format},
    rules::tactics::Tactics,
};

use crate::common::{Folder, assert_contains, built_ins};

#[test]
fn the_starter_is_tidy_and_has_nothing_to_warn_of() {
    let folder = Folder::new();
    folder.run("new mine.ron").ok();
    assert_eq!(folder.run("check mine.ron").err, "");
    insta::assert_snapshot!(folder.read("mine.ron"));
}

#[test]
fn a_copy_of_any_built_in_plays_as_it_does() {
    let folder = Folder::new();
    for name in
        built_ins().into_iter().map(|(name, _)| name).chain(["puzzle:7".into(), "random:7".into()])
    {
        let file = name.replace(':', "-") + ".ron";
        std::fs::remove_file(folder.path(&file)).ok();
        folder.run(&format!("new --from {name} {file}")).ok();
        let run = |scenario: &str| folder.run(&format!("run {scenario} --seed 1 --turns 2")).ok();
        assert_eq!(run(&file), run(&name));
    }
}

#[test]
fn it_overwrites_nothing_and_leaves_nothing_after_a_refusal() {
    let folder = Folder::new();
    let before = folder.read("ford.ron");
    folder.run("new ford.ron").refused(&["ford.ron is there already"]);
    assert_eq!(folder.read("ford.ron"), before);
    folder.run("new --from seige x.ron").refused(&["did you mean the built-in `siege`?"]);
    folder.run("new nowhere/x.ron").refused(&["cannot create nowhere/x.ron"]);
    assert!(!folder.path("x.ron").exists());
}

#[test]
fn format_2_is_written_only_where_one_of_its_additions_is_used() {
    let plain = r#"Tactics(name: "x", map: (size: (9, 9)), rules: (speed_miss: 0),
        spells: {"s": (range: 1, heal: 1)}, kinds: {"k": (hp: 1, melee: (damage: 1), ranged: (range: 3, damage: 1))},
        players: [(name: "A", units: [(id: "a", kind: "k", at: (0, 0)), (id: "c", kind: "k", at: (2, 0))]),
                  (name: "B", units: [(id: "b", kind: "k", at: (1, 0))])])"#;
    let written = |text: &str| files::parse::<Tactics>(text).unwrap().write();
    assert_contains(&written(plain), &["format: 1"]);
    for (after, addition) in [
        ("Tactics(", r#"terrain: {"x": (name: "x")}"#),
        ("Tactics(", r#"triggers: [(when: Round(1), then: [Say("x")])]"#),
        ("rules: (", "reaction: 50"),
        (r#""s": ("#, "affects: Friends"),
        (r#""k": ("#, "moves: false"),
        (r#""k": ("#, r#"icon: "gate""#),
        ("melee: (", "speed_damage: 0"),
        ("ranged: (", "speed_damage: 0"),
        ("ranged: (", "min_range: 2"),
        ("players: [(", r#"color: "Teal""#),
        ("units: [(", r#"name: "Ann""#),
        ("units: [(", "reserve: true"),
        ("units: [(", "stance: Hold"),
    ] {
        let text = plain.replacen(after, &format!("{after}{addition}, "), 1);
        assert_contains(&written(&text), &["format: 2"]);
        assert_eq!(files::parse::<Tactics>(&written(&text)), files::parse(&text));
    }
}

#[test]
fn text_is_written_as_it_was_typed_and_reads_back() {
    let gate = Folder::new().read("gate.ron");
    for text in ["Red's नमस्ते", "a \"b\" \\ \"# c", "one: (\n),\n] two", "/// x: ["] {
        let rules: Tactics =
            files::parse(&gate.replace("\"Ambush!\"", &format!("{text:?}"))).unwrap();
        assert_contains(&rules.write(), &[text]);
        assert_eq!(files::parse(&rules.write()), Ok(rules));
    }
}
