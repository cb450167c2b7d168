//! `use`, and the standard library.

use gridlock::{
    files::{self, Format},
    rules::tactics::Tactics,
};

use crate::common::{Folder, assert_contains};

const ARMY: &str = r#"Library(
    terrain: {"x": (name: "stakes", damage: 1)},
    spells: {"zap": (range: 1, damage: 2)},
    kinds: {"imp": (hp: 3, spells: ["zap", "mend"]), "giant": (hp: 40, ranged: (damage: 9, range: 60))},
)"#;

fn scenario(libraries: &str, more: &str) -> String {
    format!(
        r#"Tactics(name: "Shared", use: [{libraries}], map: (rows: [".xT......"]), {more} players: [
            (name: "A", units: [(id: "a", kind: "imp", at: (0, 0))]),
            (name: "B", units: [(id: "b", kind: "guard", at: (8, 0))])])"#
    )
}

fn folder_with(libraries: &str, more: &str) -> Folder {
    let folder = Folder::new();
    folder.write("maps/lib/army.ron", ARMY).write("maps/s.ron", scenario(libraries, more));
    folder
}

const BOTH: &str = r#""standard", "lib/army.ron""#;

#[test]
fn a_scenario_takes_in_what_it_needs_and_no_more() {
    let rules: Tactics = files::load(folder_with(BOTH, "").path("maps/s.ron")).unwrap();
    let written = rules.write();
    assert_contains(
        &written,
        &["format: 2", "stakes", "forest", "\"zap\"", "\"mend\"", "\"guard\""],
    );
    assert!(["use:", "giant", "fireball", "shrine"].iter().all(|word| !written.contains(word)));
}

#[test]
fn a_scenario_that_takes_only_kinds_is_still_written_in_format_1() {
    let text = scenario(r#""standard""#, "").replace("imp", "mage").replace(".xT", "......");
    assert_contains(&files::parse::<Tactics>(&text).unwrap().write(), &["format: 1"]);
}

#[test]
fn its_own_entry_replaces_a_librarys() {
    let folder = folder_with(BOTH, r#"kinds: {"guard": (hp: 77)},"#);
    assert_eq!(folder.run("run maps/s.ron --turns 1 --json").json()[0]["units"][1]["hp"], 77);
}

#[test]
fn a_clash_between_two_libraries_is_an_error() {
    let folder = folder_with(&format!(r#"{BOTH}, "more.ron""#), "");
    folder.write("maps/more.ron", r#"Library(kinds: {"giant": (hp: 1)})"#);
    folder
        .run("check maps/s.ron")
        .refused(&["the kind `giant` is in both `lib/army.ron` and `more.ron`"]);
}

#[test]
fn a_mistake_in_a_library_is_shown_in_its_own_file() {
    for (right, wrong, cause) in [
        ("hp: 3", "hp: 0", "too small"),
        ("hp: 3", "hq: 3", "did you mean `hp`?"),
        ("hp: 3", "hp: (3", "never closed"),
        ("range: 1,", "range: 9,", "covers the whole map"),
        ("Library(", r#"Library(use: ["standard"],"#, "no `use` of its own"),
        ("Library(", "Tactics(", "not a library"),
        ("Library(", "Library(format: 3,", "newer Gridlock"),
    ] {
        let folder = folder_with(BOTH, "");
        folder.write("maps/lib/army.ron", ARMY.replace(right, wrong));
        folder.run("check maps/s.ron").refused(&["maps/lib/army.ron:", cause]);
    }
}

#[test]
fn a_library_can_be_checked_by_itself_and_cannot_be_played() {
    let folder = folder_with(BOTH, "");
    assert_contains(&folder.run("check maps/lib/army.ron").ok(), &["ok: a library"]);
    folder.run("run maps/lib/army.ron").refused(&["a library, not a scenario"]);
    folder
        .write("x.ron", ARMY.replace("hp: 40", "hp: 0"))
        .run("check x.ron")
        .refused(&["too small"]);
}

#[test]
fn a_path_outside_the_folder_or_a_missing_file_is_refused_with_the_cause() {
    for (path, cause) in [
        ("../ford.ron", "outside the scenario's folder"),
        ("lib/../../ford.ron", "outside the scenario's folder"),
        (r"..\\ford.ron", "outside the scenario's folder"),
        ("/dev/zero", "outside the scenario's folder"),
        ("gone.ron", "cannot read `gone.ron`"),
        ("standrad", "did you mean `standard`?"),
        ("lib", "is a folder"),
    ] {
        folder_with(&format!("\"{path}\""), "")
            .run("check maps/s.ron")
            .refused(&["s.ron:1:", cause]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn links_out_of_the_folder_pipes_and_devices_are_refused_without_being_opened() {
    for (make, cause) in [
        ("ln -s ../ford.ron maps/x", "a link to outside"),
        ("ln -s /dev/zero maps/x", "a link to outside"),
        ("mkfifo maps/x", "a device or a pipe"),
    ] {
        let folder = folder_with(r#""x""#, "");
        folder.shell(make).ok();
        folder.run("check maps/s.ron").refused(&[cause]);
    }
    let piped = r#"cat maps/s.ron | "$GRIDLOCK" check /dev/stdin"#;
    folder_with(r#""zero""#, "").shell(piped).refused(&["a device or a pipe"]);
}

#[test]
fn a_record_has_the_flattened_scenario_and_text_from_elsewhere_names_no_file() {
    let folder = folder_with(BOTH, "");
    let played = folder.run("run maps/s.ron --seed 1 --turns 5 --record r.jsonl").ok();
    std::fs::remove_dir_all(folder.path("maps")).unwrap();
    assert_eq!(folder.run("replay r.jsonl").ok(), played);
    // The tests run in the package's folder, where this file is.
    let error = files::parse::<Tactics>(&scenario(r#""assets/standard.ron""#, "")).unwrap_err();
    assert_contains(&error.to_string(), &["is not a file"]);
}

/// Scenarios rely on these entries. One may be added only under a new library's name, since it
/// could clash with an author's own.
#[test]
fn the_standard_library_never_changes() {
    let kinds = ["guard", "axeman", "fencer", "lancer", "archer", "crossbow", "mage", "priest"];
    let unit = |(x, kind)| format!(r#"(id: "{kind}", kind: "{kind}", at: ({x}, 0)),"#);
    let text = format!(
        r#"Tactics(name: "All", use: ["standard"], map: (rows: ["T=,*+%^......"]), players: [
            (name: "A", units: [{}]), (name: "B", units: [(id: "b", kind: "guard", at: (9, 0))])])"#,
        (0..).zip(kinds).map(unit).collect::<String>()
    );
    let written = files::parse::<Tactics>(&text).unwrap().write();
    insta::assert_snapshot!(written.split("    players: [").next().unwrap());
}

#[test]
fn the_company_library_never_changes() {
    let entries = include_str!("../../../assets/company.ron").split_once("Library(").unwrap().1;
    insta::assert_snapshot!(entries);
}
