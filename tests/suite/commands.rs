//! The command line.

use serde_json::{Value, json};

use crate::common::{Folder, assert_contains};

/// The expected files leave out `events` and `reason`.
fn assert_gives_expected(name: &str) {
    let folder = Folder::new();
    let mut lines = folder.run(&format!("run {name}.ron --orders {name}.orders.ron --json")).json();
    for line in &mut lines {
        assert!(line.as_object_mut().unwrap().remove("events").unwrap().is_array());
        line["outcome"].as_object_mut().map(|outcome| outcome.remove("reason").unwrap());
    }
    let expected: Vec<Value> = folder
        .read(format!("{name}.expected.jsonl"))
        .lines()
        .map(|it| serde_json::from_str(it).unwrap())
        .collect();
    assert_eq!(lines, expected);
}

#[test]
fn the_examples_give_their_expected_output() {
    assert_gives_expected("joust");
    assert_gives_expected("reactor");
}

#[test]
fn the_ford_plays_to_a_result_and_a_seed_repeats_it() {
    let folder = Folder::new();
    let play = |seed| folder.run(&format!("run ford.ron --seed {seed} --json")).json();
    assert!(play(1).last().unwrap()["outcome"].is_object());
    assert_eq!(play(1), play(1));
    assert_ne!(play(1), play(2));
}

#[test]
fn the_text_shows_the_board_and_the_reasons() {
    let text = Folder::new().run("run joust.ron --orders joust.orders.ron").ok();
    assert_contains(
        &text,
        &[
            "   1  b  .  .  .  .  .  r",
            "r hits b for 20 (10 x 200%; 100% to hit closing at +2).",
            "It is a draw.",
        ],
    );
}

#[test]
fn every_built_in_scenario_checks_without_a_warning() {
    let names: Vec<_> = crate::common::built_ins().into_iter().map(|(name, _)| name).collect();
    let checked = Folder::new().run(&format!("check {}", names.join(" ")));
    assert_eq!((checked.err.clone(), checked.ok().lines().count()), (String::new(), names.len()));
}

#[test]
fn a_bots_turn_in_reactor_takes_no_entry() {
    let folder = Folder::new();
    let lines = folder.write("o.ron", "[(0, 0), (0, 0)]").run("run reactor --players 3 --orders o.ron --seat Red=random --seat blue=greedy --seed 1 --json").json();
    assert_eq!(lines.len(), 6);
    assert_eq!(
        lines[3]["events"][0],
        json!({ "type": "placed", "player": "Yellow", "at": [0, 0] })
    );
}

#[test]
fn bad_input_exits_with_2_and_names_the_cause() {
    let folder = Folder::new();
    for (args, parts) in [
        ("run skirmsh", &["skirmsh", "did you mean the built-in `skirmish`?"][..]),
        ("check nowhere/x.ron", &["cannot read nowhere/x.ron"]),
        ("check .", &["cannot read ."]),
        ("run skirmish --seat Pink=greedy", &["no player `Pink`", "Red, Blue"]),
        ("run skirmish --seat Red=clever", &["`clever`", "greedy"]),
        ("run skirmish --seat Red=human", &["--orders"]),
        ("run skirmish --seat Red=random --seat Red=greedy", &["twice"]),
        ("run skirmish --players 3", &["--players"]),
        ("run reactor --players 7", &["2..=6"]),
        (
            "run joust.ron --orders joust.orders.ron --seat Blue=greedy",
            &["joust.orders.ron:3:", "`b` belongs to Blue, which a bot plays"],
        ),
        ("simulate skirmish --games 0", &["--games"]),
        ("solve skirmish", &["not a Duel"]),
        ("run duel-1.record.jsonl", &["is a record", "--resume"]),
        ("check joust.orders.ron", &["not a scenario"]),
        ("replay joust.ron", &["not a record"]),
        ("serve zombie --listen 127.0.0.1:0", &["one seat"]),
        ("join ftp://127.0.0.1:1 --as Red --bot greedy", &["not an address"]),
    ] {
        folder.run(args).refused(parts);
    }
}

#[cfg(all(target_os = "linux", feature = "client"))]
#[test]
fn with_no_display_it_says_so_and_names_run() {
    let output = Folder::new().run("");
    assert_eq!(output.status, Some(1));
    assert_contains(&output.err, &["no display", "gridlock run"]);
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_quietly() {
    let output = Folder::new()
        .shell(r#"("$GRIDLOCK" run legions --json; echo "status $?" >&2) | head -c 1"#);
    assert_eq!(output.err, "status 0\n");
}

#[test]
fn simulate_plays_the_matches_of_run_on_any_number_of_threads() {
    let folder = Folder::new();
    let study = |threads| {
        folder
            .run(&format!("simulate ford.ron --games 12 --seed 40 --threads {threads} --json"))
            .json()
            .remove(0)
    };
    let ends: Vec<_> = (40..52)
        .map(|seed| folder.run(&format!("run ford.ron --seed {seed} --json")).json().pop().unwrap())
        .collect();
    let won =
        |winners: Value| ends.iter().filter(|end| end["outcome"]["winners"] == winners).count();
    let whole = study(1);
    assert_eq!(whole, study(3));
    assert_eq!(whole["wins"], json!({ "Red": won(json!(["Red"])), "Blue": won(json!(["Blue"])) }));
    assert_eq!((&whole["games"], &whole["draws"]), (&json!(12), &json!(won(json!([])))));
    assert_eq!(whole["turns"], ends.iter().map(|end| end["turn"].as_u64().unwrap()).sum::<u64>());
    assert_eq!(whole["kinds"]["lancer"]["fielded"], 24);
}
