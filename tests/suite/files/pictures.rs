//! Pictures of an author's own, icons and palettes.

use gridlock::{
    files::{self, Format},
    rules::tactics::Tactics,
};

use crate::common::{Folder, assert_contains};

const PLAIN: &str = r#"Tactics(name: "Skirmish", map: (size: (3, 1)), kinds: {"troll": (hp: 3, melee: (damage: 1))},
    players: [(name: "A", units: [(id: "a", kind: "troll", at: (0, 0))]),
              (name: "B", units: [(id: "b", kind: "troll", at: (2, 0))])])"#;

fn with_picture(path: &str) -> String {
    PLAIN.replace("hp: 3,", &format!("hp: 3, picture: {path:?},"))
}

#[test]
fn each_new_field_is_written_back_and_needs_format_2() {
    let terrain = r#"terrain: {"x": (name: "bog", picture: "bog.JPG")}, kinds"#;
    for (text, written) in [
        (with_picture("art/troll.png"), r#"picture: "art/troll.png""#),
        (PLAIN.replace("kinds", terrain), r#"picture: "bog.JPG""#),
        (PLAIN.replace("hp: 3,", "hp: 3, icon: Crown,"), r#"icon: "crown""#),
        (PLAIN.replace("kinds", "palette: Snow, kinds"), r#"palette: "snow""#),
    ] {
        let rules: Tactics = files::parse(&text).unwrap();
        assert_contains(&rules.write(), &["format: 2", written]);
        assert_eq!(files::parse::<Tactics>(&rules.write()).unwrap(), rules);
    }
    assert_contains(&files::parse::<Tactics>(PLAIN).unwrap().write(), &["format: 1"]);
}

#[test]
fn an_absent_picture_is_only_a_warning_and_the_record_keeps_its_path() {
    let folder = Folder::new();
    let checked = folder.write("maps/s.ron", with_picture("art/troll.png")).run("check maps/s.ron");
    assert_eq!(checked.status, Some(0));
    assert_contains(&checked.err, &["warning", "cannot read `art/troll.png`", "stands in"]);

    folder.run("run maps/s.ron --turns 1 --record r.jsonl").ok();
    assert_contains(&folder.read("r.jsonl"), &["art/troll.png"]);
    assert_eq!(folder.run("replay r.jsonl").err, "");

    assert_eq!(folder.write("maps/art/troll.png", "x").run("check maps/s.ron").err, "");
    folder.write("maps/art/troll.png", "x".repeat((4 << 20) + 1));
    assert_contains(&folder.run("check maps/s.ron").err, &["warning", "limit of 4 MiB"]);
}

#[test]
fn a_path_that_leaves_the_folder_or_is_no_picture_is_an_error() {
    for (path, cause) in [
        ("../troll.png", "outside the scenario's folder"),
        ("/troll.png", "outside the scenario's folder"),
        (r"C:\troll.png", "outside the scenario's folder"),
        ("troll.svg", "not a PNG or a JPEG"),
        ("", "cannot be empty"),
    ] {
        let error = files::parse::<Tactics>(&with_picture(path)).unwrap_err();
        assert_contains(&error.to_string(), &[cause]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_link_out_of_the_folder_is_an_error() {
    let folder = Folder::new();
    folder.write("maps/s.ron", with_picture("x.png")).shell("ln -s ../ford.ron maps/x.png").ok();
    folder.run("check maps/s.ron").refused(&["a link to outside"]);
}
