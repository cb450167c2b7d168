//! `gridlock arena`

use std::fs;

use serde_json::{Value, json};

use crate::common::{Folder, assert_contains};

fn arena(folder: &Folder, args: &str) -> Value {
    folder.run(&format!("arena {args} --json")).json().remove(0)
}

fn records(folder: &Folder, name: &str) -> Vec<String> {
    let entries = fs::read_dir(folder.path(name)).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Nobody can move, and the rounds run out with that result.
fn standoff(at_limit: &str) -> String {
    format!(
        r#"Tactics(name: "Standoff", map: (size: (5, 1)), kinds: {{"post": (hp: 1, moves: false)}},
        rules: (round_limit: 2, at_limit: {at_limit}),
        players: [(name: "A", team: "Us", units: [(id: "a", kind: "post", at: (0, 0))]),
                  (name: "B", team: "Them", units: [(id: "b", kind: "post", at: (2, 0))]),
                  (name: "C", team: "Us", units: [(id: "c", kind: "post", at: (4, 0))])])"#
    )
}

#[test]
fn it_plays_the_matches_of_run_both_ways_round_and_records_them() {
    let folder = Folder::new();
    let results =
        arena(&folder, "ford.ron --bot random --bot greedy --games 6 --seed 8 --records out");
    let (mut wins, mut draws) = (0, 0);
    for seed in 8..11 {
        for (red, blue, own) in [("random", "greedy", "Blue"), ("greedy", "random", "Red")] {
            let run = format!("run ford.ron --seed {seed} --seat Red={red} --seat Blue={blue}");
            let replay = format!("replay out/ford-{seed}-{red}-{blue}.jsonl");
            assert_eq!(folder.run(&replay).ok(), folder.run(&run).ok());
            let end = folder.run(&format!("{run} --json")).json().pop().unwrap();
            wins += u32::from(end["outcome"]["winners"] == json!([own]));
            draws += u32::from(end["outcome"]["winners"] == json!([]));
        }
    }
    assert_eq!(records(&folder, "out").len(), 6);
    let best = &results["bots"][0];
    assert_eq!(
        [&best["bot"], &best["wins"], &best["draws"]],
        [&json!("greedy"), &json!(wins), &json!(draws)]
    );
    assert_eq!(results["pairings"][0]["losses"], wins);
    assert_eq!((&results["games"], &results["seed_text"]), (&json!(6), &json!("8")));
}

#[test]
fn the_results_are_the_same_on_any_number_of_threads() {
    let folder = Folder::new();
    let args = "ford.ron reactor --bot greedy --bot random --bot random --games 4 --seed 3";
    let results = arena(&folder, &format!("{args} --threads 1"));
    assert_eq!(results, arena(&folder, &format!("{args} --threads 3")));
    assert_eq!(results["games"], 2 * 3 * 4);
    assert_eq!(
        (&results["scenarios"][1]["scenario"], &results["scenarios"][1]["games"]),
        (&json!("reactor"), &json!(12))
    );
    let ratings =
        results["bots"].as_array().unwrap().iter().map(|bot| bot["rating"].as_f64().unwrap());
    assert!(ratings.sum::<f64>().abs() < 1e-6);
    assert_contains(
        &folder.run(&format!("arena {args}")).ok(),
        &["3 bots on 2 scenarios: 24 matches from seed 3", "random v random (2)", "Score in"],
    );
}

#[test]
fn a_bot_is_level_with_itself_and_its_records_have_names_of_their_own() {
    let folder = Folder::new();
    let results = arena(
        &folder,
        "joust.ron ./joust.ron --bot random --bot RANDOM --games 2 --seed 1 --records out",
    );
    assert_eq!(
        (&results["pairings"][0]["score"], &results["bots"][0]["rating"]),
        (&json!(0.5), &json!(0.0))
    );
    assert!(results["bots"][0]["rating_interval"][1].as_f64() > Some(100.0));
    assert_eq!(
        records(&folder, "out"),
        [
            "joust-1-random-random_2.jsonl",
            "joust-1-random_2-random.jsonl",
            "joust_2-1-random-random_2.jsonl",
            "joust_2-1-random_2-random.jsonl"
        ]
    );
}

#[test]
fn a_draw_counts_half_and_a_bot_has_every_seat_of_its_team() {
    let folder = Folder::new();
    folder.write("draw.ron", standoff("Draw")).write("won.ron", standoff(r#"Team("Us")"#));
    let results = arena(
        &folder,
        "draw.ron won.ron --bot greedy --bot random --games 2 --seed 1 --records out",
    );
    let counts = |scenario: usize| {
        let pairing = &results["scenarios"][scenario]["pairings"][0];
        json!(["wins", "draws", "losses", "score"].map(|field| &pairing[field]))
    };
    assert_eq!([counts(0), counts(1)], [json!([0, 2, 0, 0.5]), json!([1, 0, 1, 0.5])]);
    assert_contains(
        &folder.run("replay out/won-1-random-greedy.jsonl").ok(),
        &["A: random, B: greedy, C: random"],
    );
}

#[test]
fn a_record_is_never_overwritten() {
    let folder = Folder::new();
    let name = "out/joust-1-random-greedy.jsonl";
    folder
        .write(name, "mine")
        .run("arena joust.ron --bot random --bot greedy --seed 1 --records out")
        .refused(&["out has records"]);
    assert_eq!((folder.read(name), records(&folder, "out").len()), ("mine".into(), 1));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let folder = Folder::new();
    let three_teams = standoff("Draw").replacen("Us", "Others", 1);
    folder.write("three.ron", three_teams);
    for (args, parts) in [
        ("skirmish", &["--bot"][..]),
        ("--bot greedy --bot random", &["SCENARIO"]),
        ("skirmish --bot greedy", &["two bots or more"]),
        ("skirmish --bot greedy --bot human", &["bots only"]),
        ("skirmish --bot greedy --bot clever", &["`clever`", "search:easy", "--program"]),
        ("skirmish --bot greedy --bot random --games 5", &["even number"]),
        ("skirmish --bot greedy --bot random --games 0", &["--games"]),
        ("skirmish zombie --bot greedy --bot random", &["Zombie has 1 team,", "`simulate`"]),
        ("three.ron --bot greedy --bot random", &["has 3 teams"]),
        ("skirmish skirmsh --bot greedy --bot random", &["skirmsh"]),
        ("skirmish --bot greedy --bot random --records joust.ron", &["cannot create joust.ron"]),
    ] {
        folder.run(&format!("arena {args}")).refused(parts);
    }
}
