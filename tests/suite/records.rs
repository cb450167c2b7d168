//! Saves and replays.

use std::time::Duration;

use gridlock::rules::Dice;

use crate::common::{Folder, assert_contains, wait_until};

const SCENARIOS: [&str; 3] = [
    include_str!("../../scenarios/arcana.ron"),
    include_str!("../../scenarios/reactor-walls.ron"),
    include_str!("../../scenarios/zombie-arsenal.ron"),
];

/// Two units that can never meet, for a million rounds.
const ENDLESS: &str = r#"Tactics(name: "Endless", map: (rows: ["..#.."]), rules: (round_limit: 1000000), kinds: {"k": (hp: 1)},
    players: [(name: "A", seat: "random", units: [(id: "a", kind: "k", at: (0, 0))]), (name: "B", units: [(id: "b", kind: "k", at: (4, 0))])])"#;

#[test]
fn a_replay_prints_the_same_bytes_after_the_scenario_is_deleted() {
    for (scenario, json) in SCENARIOS.into_iter().flat_map(|it| [(it, "--json"), (it, "")]) {
        let folder = Folder::new();
        let played =
            folder.write("s.ron", scenario).run(&format!("run s.ron --record r.jsonl {json}")).ok();
        std::fs::remove_file(folder.path("s.ron")).unwrap();
        assert_eq!(folder.run(&format!("replay r.jsonl {json}")).ok(), played);
    }
}

#[test]
fn a_match_stopped_and_resumed_ends_as_it_would_have() {
    for (scenario, seat) in
        SCENARIOS.into_iter().zip(["Red=search:easy", "Red=search:easy", "Player=random"])
    {
        let folder = Folder::new();
        let start = format!("run s.ron --seed 5 --seat {seat} --json");
        let whole =
            folder.write("s.ron", scenario).run(&format!("{start} --record whole.jsonl")).ok();
        let parts = [
            format!("{start} --turns 2 --record a.jsonl"),
            "run --resume a.jsonl --turns 1 --json".into(),
            "run --resume a.jsonl --record b.jsonl --json".into(),
        ];
        assert_eq!(parts.map(|args| folder.run(&args).ok()).concat(), whole);
        assert_eq!(folder.read("b.jsonl"), folder.read("whole.jsonl"));
        assert_eq!(folder.read("a.jsonl").lines().count(), 4);
    }
}

/// These files were written by record format 1. They must never be regenerated.
#[test]
fn records_of_format_1_still_replay() {
    let folder = Folder::new();
    for name in ["tactics", "spells", "reactor", "duel"] {
        let last =
            folder.run(&format!("replay {name}-1.record.jsonl --json")).json().pop().unwrap();
        assert!(last["outcome"].is_object(), "{name}");
        assert_eq!(last["turn"], folder.read(format!("{name}-1.record.jsonl")).lines().count() - 1);
    }
}

/// The hashes are of what the first release printed, as text and then as JSON.
#[test]
fn records_of_the_first_release_replay_byte_for_byte() {
    let folder = Folder::new();
    for (name, hash) in [
        ("tactics", "5a5c9ae66f7ad5d6"),
        ("spells", "3169ffba938af354"),
        ("window", "a4c81c5990a7b234"),
        ("reactor", "536a8030141d5baa"),
        ("duel", "83e5ba11e9991299"),
    ] {
        let replay = |flag| folder.run(&format!("replay {name}-1.record.jsonl {flag}")).ok();
        let printed = replay("") + &replay("--json");
        assert_eq!(&blake3::hash(printed.as_bytes()).to_hex()[..16], hash, "{name}");
    }
}

#[test]
fn an_edit_is_reported_with_the_first_wrong_turn() {
    let folder = Folder::new();
    folder.run("run joust.ron --orders joust.orders.ron --seed 1 --record r.jsonl").ok();
    let record = folder.read("r.jsonl");
    let without_turn_2: String =
        record.split_inclusive('\n').filter(|line| !line.contains("\"turn\":2")).collect();
    for (edited, cause) in [
        // The same blow by another name: the position does not change.
        (record.replace(r#"{"Cell":[1,0]}"#, r#"{"Unit":"b"}"#), "wrong at turn 2"),
        (without_turn_2, "wrong at turn 2"),
        (
            record.replace(r#"{"Cell":[-1,0]}"#, r#"{"Unit":"r"}"#).trim_end().into(),
            "wrong at turn 3",
        ),
        (record.replace("hp: 25", "hp: 26"), "wrong before turn 1"),
        (record.replace("\"format\":1", "\"format\":2"), "newer Gridlock"),
    ] {
        folder.write("x.jsonl", &edited).run("replay x.jsonl").refused(&["x.jsonl", cause]);
        folder.run("run --resume x.jsonl").refused(&[cause]);
        assert_eq!(folder.read("x.jsonl"), edited);
    }
}

#[test]
fn a_record_cut_anywhere_resumes_to_the_same_file() {
    let folder = Folder::new();
    folder.run("run joust.ron --orders joust.orders.ron --seed 1 --record whole.jsonl").ok();
    let whole = folder.read("whole.jsonl");
    folder.write("last.ron", r#"[{"r": [Melee(Unit("b"))], "b": [Melee(Cell(-1, 0))]}]"#);
    for length in whole.trim_end().rfind('\n').unwrap()..whole.len() {
        folder
            .write("cut.jsonl", &whole[..length])
            .run("run --resume cut.jsonl --orders last.ron")
            .ok();
        assert_eq!(folder.read("cut.jsonl"), whole, "cut at {length}");
    }
}

#[test]
fn a_bot_only_stands_in_for_a_human_and_orders_can_take_over_from_bots() {
    let folder = Folder::new();
    folder.run("run joust.ron --orders joust.orders.ron --turns 1 --record humans.jsonl").ok();
    assert_contains(
        &folder.run("run --resume humans.jsonl --turns 1").err,
        &["greedy stands in for Red"],
    );
    assert_eq!(folder.read("humans.jsonl").matches("\"seats\"").count(), 1);

    folder.run("run joust.ron --turns 0 --record bots.jsonl").ok();
    assert_eq!(
        folder.run("run --resume bots.jsonl --orders joust.orders.ron --json").json().len(),
        3
    );
}

#[test]
fn a_record_saved_again_by_an_editor_still_replays() {
    let folder = Folder::new();
    folder.write(
        "x.jsonl",
        format!("\u{feff}{}\r\n", folder.read("duel-1.record.jsonl").replace('\n', "\r\n")),
    );
    assert_eq!(folder.run("replay x.jsonl").ok(), folder.run("replay duel-1.record.jsonl").ok());
}

#[test]
fn a_kill_at_any_moment_leaves_every_printed_turn_readable() {
    let folder = Folder::new();
    folder.write("s.ron", ENDLESS);
    for attempt in 0..20 {
        let record = format!("{attempt}.jsonl");
        let mut running = folder.start(&format!("run s.ron --json --record {record}"));
        wait_until(|| record.clone(), || folder.path(&record).exists().then_some(()));
        std::thread::sleep(Duration::from_micros(Dice(attempt).roll(0, 0).below(30_000).into()));
        running.child.kill().unwrap();
        let printed = running.finish().out;
        assert!(folder.run(&format!("replay {record} --json")).ok().starts_with(&printed));
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_reported_and_leaves_every_printed_turn_readable() {
    let folder = Folder::new();
    let script = r#"(trap '' XFSZ; ulimit -f 8; "$GRIDLOCK" run s.ron --json --record r.jsonl; echo "status $?" >&2) | cat"#;
    let output = folder.write("s.ron", ENDLESS).shell(script);
    assert_contains(&output.err, &["cannot save to r.jsonl", "status 1"]);
    assert!(
        !output.out.is_empty() && folder.run("replay r.jsonl --json").ok().starts_with(&output.out)
    );
}

#[test]
fn a_record_is_never_overwritten_or_written_twice_at_once() {
    let folder = Folder::new();
    let before = folder.read("ford.ron");
    folder.run("run skirmish --record ford.ron").refused(&["exists already"]);
    assert_eq!(folder.read("ford.ron"), before);

    let host = folder.start("serve skirmish --listen 127.0.0.1:0 --record r.jsonl");
    host.told("listening on ");
    folder.run("run --resume r.jsonl").refused(&["another Gridlock"]);
}
