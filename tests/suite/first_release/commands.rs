//! `gridlock::cli`: the commands, their flags, their JSON and their records.

use std::io;

use gridlock::cli::Cli;
use serde_json::{Value, json};

use super::{
    duel::CELLAR,
    support::{Folder, JOUST, JOUST_ORDERS, assert_json, assert_says, json_lines},
};

/// The first round of the joust, as the first release recorded it.
const RECORD: &str = r#"{"format":1,"ruleset":"Tactics","rules":1,"seed":"7","seats":["human","human"],"scenario":"Tactics(format: 1, name: \"Joust\", description: \"\", map: (edges: Wrap, adjacency: Four, size: (7, 3)), rules: (speed_damage: 50, speed_miss: 0, round_limit: 200, at_limit: Draw, planning_seconds: None), spells: {}, kinds: {\"knight\": (hp: 25, armor: 0, initiative: 0, points: 2, move_cost: 1, melee: Some((damage:10,accuracy:100,cost:1)), ranged: None, spells: [], icon: \"sword\")}, players: [(name: \"Red\", team: \"Red\", seat: None, units: [(id: \"r\", kind: \"knight\", at: (1, 1), hp: 25)]), (name: \"Blue\", team: \"Blue\", seat: None, units: [(id: \"b\", kind: \"knight\", at: (5, 1), hp: 25)])], victory: Annihilation, prompts: [])","check":"bcc583dda82bb6cd"}
{"turn":1,"orders":{"Blue":{"b":[{"Move":"East"},{"Melee":{"Unit":"r"}}]},"Red":{"r":[{"Move":"West"},{"Melee":{"Unit":"b"}}]}},"hash":"06ac28b4eebd76fe93b4f64e705df2da","check":"393661f209d863ce"}
"#;

fn folder() -> Folder {
    Folder::with(&[
        ("joust.ron", JOUST),
        ("orders.ron", &format!("[{}]", JOUST_ORDERS.join(","))),
        ("rest.ron", &format!("[{}]", JOUST_ORDERS[1..].join(","))),
        ("old.jsonl", RECORD),
        ("cellar.ron", CELLAR),
        ("broken.ron", &JOUST.replace("hp:", "hq:")),
    ])
}

fn joust_lines() -> [Value; 3] {
    let units = |red: u16, blue: u16, hp: u32| {
        json!([
            { "id": "r", "player": "Red", "at": [red, 1], "hp": hp },
            { "id": "b", "player": "Blue", "at": [blue, 1], "hp": hp },
        ])
    };
    let hit = |id, v, hp| json!({ "type": "hit", "unit": id, "speed": v, "damage": hp });
    let [moved, died] = ["moved", "died"].map(|kind| json!({ "type": kind }));
    [
        json!({
            "turn": 1, "units": units(0, 6, 5), "outcome": null,
            "events": [moved, moved, hit("r", 2, 20), hit("b", 2, 20)],
        }),
        json!({
            "turn": 2, "units": units(6, 0, 4), "outcome": null,
            "events": [moved, moved, hit("r", -2, 1), hit("b", -2, 1)],
        }),
        json!({
            "turn": 3, "units": [], "outcome": { "winners": [], "reason": "annihilation" },
            "events": [hit("r", 0, 10), hit("b", 0, 10), died, died],
        }),
    ]
}

#[test]
fn check_validates_scenarios() {
    let folder = folder();
    let out = folder.run("check @joust.ron @cellar.ron reactor").ok();
    for word in ["Joust", "Cellar", "Reactor"] {
        assert_says(&out, word);
    }
    folder.run("check @joust.ron @broken.ron").refused("hq");
}

#[test]
fn run_plays_an_orders_file_and_replay_repeats_it() {
    let folder = folder();
    let played = folder.run("run @joust.ron --orders @orders.ron --json").json();
    assert_json(&played, json!(joust_lines()));
    let text = folder.run("run @joust.ron --orders @orders.ron --seed 7 --record @new.jsonl").ok();
    assert_says(&text, "Joust");
    assert_eq!(folder.run("replay @new.jsonl").ok(), text);
    assert_eq!(folder.run("replay @new.jsonl --json").json(), played);

    let record = json_lines(&folder.read("new.jsonl"));
    assert_json(
        &record,
        json!([
            { "format": 1, "ruleset": "Tactics", "rules": 1, "seed": "7" },
            {
                "turn": 1, "hash": "06ac28b4eebd76fe93b4f64e705df2da",
                "orders": { "Red": { "r": [{ "Move": "West" }, { "Melee": { "Unit": "b" } }] } },
            },
            { "turn": 2 },
            { "turn": 3 },
        ]),
    );
    assert_eq!(record[0]["seats"], json!(["human", "human"]));
    assert!(record[0]["scenario"].is_string() && record[3]["check"].is_string());
    folder.run("run @joust.ron --record @new.jsonl").refused("new.jsonl");
}

#[test]
fn a_released_record_is_replayed_and_resumed() {
    let (folder, lines) = (folder(), joust_lines());
    assert_json(&folder.run("replay @old.jsonl --json").json(), json!(lines[..1]));
    let copied =
        folder.run("run --resume @old.jsonl --record @copy.jsonl --orders @rest.ron --json");
    assert_json(&copied.json(), json!(lines[1..]));
    assert_eq!(folder.read("old.jsonl"), RECORD);
    assert_json(&folder.run("replay @copy.jsonl --json").json(), json!(lines));
    folder.run("run --resume @old.jsonl --orders @rest.ron --turns 1").ok();
    assert_json(&folder.run("replay @old.jsonl --json").json(), json!(lines[..2]));

    let edited = Folder::with(&[("edited.jsonl", &RECORD.replace("West", "East"))]);
    edited.run("replay @edited.jsonl").refused("edited.jsonl");
}

#[test]
fn bots_take_the_seats_and_a_seed_repeats_their_match() {
    let folder = Folder::with(&[("one.ron", "[(4, 2)]")]);
    let command = "run skirmish --seed 3 --turns 2 --seat Red=random --seat blue=greedy --json";
    let played = folder.run(command).json();
    assert_json(&played, json!([{ "turn": 1 }, { "turn": 2 }]));
    assert_eq!(folder.run(command).json(), played);

    let command =
        "run reactor --players 3 --orders @one.ron --seat Red=random --seat Blue=greedy --json";
    assert_json(
        &folder.run(command).json(),
        json!([
            { "cells": [{ "at": [4, 2], "player": "Yellow", "atoms": 1 }], "next": "Red" },
            { "next": "Blue" },
            { "next": "Yellow" },
        ]),
    );
}

#[test]
fn solve_prints_an_orders_file() {
    let best = folder().run("solve @cellar.ron").ok();
    let folder = Folder::with(&[("cellar.ron", CELLAR), ("best.ron", &best)]);
    assert_json(
        &folder.run("run @cellar.ron --orders @best.ron --json").json()[10],
        json!({
            "turn": 11, "hp": 5, "zombie_hp": 0,
            "outcome": { "winners": ["Player"], "reason": "zombie_slain" },
        }),
    );
}

#[test]
fn simulate_reports_on_many_matches() {
    // The prompt leaves the bots no choice.
    let scenario = r#"Tactics(
        name: "Rout", map: (size: (2, 1)),
        kinds: {"ogre": (hp: 9, melee: (damage: 4, accuracy: 100)), "rat": (hp: 4)},
        players: [
            (name: "Red", units: [(id: "r", kind: "ogre", at: (0, 0))]),
            (name: "Blue", units: [(id: "b", kind: "rat", at: (1, 0))]),
        ],
        prompts: [(say: "Now.", orders: {"r": [Melee(Unit("b"))], "b": [Move(East)]})],
    )"#;
    let folder = Folder::with(&[("rout.ron", scenario)]);
    let command = "simulate @rout.ron --games 4 --seed 10 --threads 2 --seat Blue=random --json";
    let study = &folder.run(command).json()[0];
    assert_json(
        study,
        json!({
            "games": 4, "seed": 10, "interrupted": false,
            "wins": { "Red": 4, "Blue": 0 }, "draws": 0, "reasons": { "annihilation": 4 },
            "turns": 4, "lengths": [{ "turns": 1, "games": 4 }],
            "kinds": {
                "ogre": { "fielded": 4, "died": 0, "damage_dealt": 16, "damage_taken": 0 },
                "rat": { "fielded": 4, "died": 4, "damage_dealt": 0, "damage_taken": 16 },
            },
            "deaths": [{ "at": [1, 0], "count": 4 }],
        }),
    );
    let percent =
        |interval: &Value| [0, 1].map(|end| (100.0 * interval[end].as_f64().unwrap()).round());
    assert_eq!(percent(&study["win_intervals"]["Red"]), [51.0, 100.0]);
    assert_eq!(percent(&study["draw_interval"]), [0.0, 49.0]);
    assert!(study["replay"][0]["why"].is_string() && study["replay"][0]["seed"] == 10);
    assert_says(folder.run("simulate @rout.ron --games 1 --threads 1").ok(), "Rout");
}

#[test]
fn match_i_of_a_study_is_the_one_that_run_plays() {
    let folder = Folder::with(&[]);
    let table =
        "reactor --players 3 --seat Yellow=random --seat Red=random --seat Blue=random --json";
    let length = |seed| folder.run(&format!("run {table} --seed {seed}")).ok().lines().count();
    let study = folder.run(&format!("simulate {table} --seed 5 --games 2 --threads 2")).json();
    assert_eq!(study[0]["turns"], length(5) + length(6));
}

#[test]
fn bad_input_has_the_status_2() {
    let folder = folder();
    for (command, word) in [
        ("no-such-command", "no-such-command"),
        ("run skirmish --no-such-flag", "--no-such-flag"),
        ("run @gone.ron", "gone.ron"),
        ("run skirmish --seat Pink=greedy", "Pink"),
        ("run skirmish --seat Red=nobody", "nobody"),
        ("simulate skirmish --games 0", "--games"),
        ("solve skirmish", "skirmish"),
        ("replay @joust.ron", "joust.ron"),
    ] {
        folder.run(command).refused(word);
    }
}

#[test]
fn a_failed_output_has_the_status_1_and_a_closed_pipe_0() {
    struct Failing(io::ErrorKind);
    impl io::Write for Failing {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            Err(self.0.into())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let status =
        |kind| Cli::default().run(["gridlock", "list"], &mut Failing(kind), &mut io::sink());
    assert_eq!([io::ErrorKind::StorageFull, io::ErrorKind::BrokenPipe].map(status), [1, 0]);
}

/// The words before `--help` are parsed, and then no window or socket is opened.
#[test]
fn the_flags_for_the_window_and_the_network_are_known() {
    let folder = folder();
    for command in [
        "",
        "play reactor --seed 1 --seat Red=search:hard --players 3 --record @new.jsonl",
        "resume @old.jsonl --seat Red=human --record @new.jsonl",
        "replay @old.jsonl --watch",
        "serve reactor --seed 1 --seat Red=search --players 3 --record @new.jsonl --json",
        "serve --resume @old.jsonl --listen 127.0.0.1:0 --require-code --timer 9 --takeover 9",
        "join ADDRESS --as Red --code C --token T --bot search:easy --seed 1 --record @new.jsonl",
        "join ADDRESS --watch --json",
    ] {
        assert_says(folder.run(&format!("{command} --help")).ok(), "gridlock");
        folder.run(&format!("{command} --no-such-flag --help")).refused("--no-such-flag");
    }
    assert_says(folder.run("--version").ok(), "gridlock");
}
