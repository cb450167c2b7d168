//! Whole battles with terrain, triggers and reserves, from the command line.

use gridlock::report::Report;
use serde_json::json;

use crate::common::{Field, Folder, GOAL_BATTLES, assert_contains};

#[test]
fn each_is_won_by_its_goal_and_its_record_replays_and_resumes() {
    let folder = Folder::new();
    for (name, [first, second]) in GOAL_BATTLES {
        let run =
            |seed| format!("run {name} --seed {seed} --seat {first}=greedy --seat {second}=random");
        let is_won = |&seed: &u64| {
            let last = folder.run(&format!("{} --json", run(seed))).json().pop().unwrap();
            last["outcome"] == json!({ "winners": [first], "reason": "goal" })
        };
        let seed = (0..40).find(is_won).expect(name);
        let played = folder.run(&format!("{} --record {name}.jsonl", run(seed))).ok();
        assert_contains(
            &played,
            &["A goal is decided", &format!("{first} wins. \""), "\" is decided: "],
        );
        assert_eq!(folder.run(&format!("replay {name}.jsonl")).ok(), played);

        folder.run(&format!("{} --turns 6 --record part-{name}.jsonl", run(seed))).ok();
        folder.run(&format!("run --resume part-{name}.jsonl")).ok();
        assert_eq!(folder.read(format!("part-{name}.jsonl")), folder.read(format!("{name}.jsonl")));
    }
}

#[test]
fn the_envoy_is_brought_into_the_keep_and_the_record_replays() {
    let folder = Folder::new();
    let played = folder.run("run gate.ron --orders gate.orders.ron --seed 1 --record r.jsonl").ok();
    assert_contains(
        &played,
        &[
            "The envoy moves to (9, 2).",
            r#"Crown wins. "Bring the envoy into the keep" is decided: The envoy gets there."#,
        ],
    );
    assert_eq!(folder.run("replay r.jsonl").ok(), played);
}

#[test]
fn the_json_has_the_reserves_the_goals_and_the_new_events() {
    let folder = Folder::new();
    let orders = r#"[{"c1": [Move(South)]}, {"c1": [Move(East)]},
        {"c1": [Move(East)], "b2": [Melee(Nearest)]}, {"c1": [Move(East)]}, {"b2": [Move(East)]}, {"b2": [Move(East)]},
        {"b2": [Move(East)]}]"#;
    let lines =
        folder.write("o.ron", orders).run("run gate.ron --orders o.ron --seed 1 --json").json();
    let event = |turn: usize, kind: &str| {
        lines[turn - 1]["events"].as_array().unwrap().iter().find(|it| it["type"] == kind).cloned()
    };
    assert_eq!(lines[0]["reserves"], json!([{ "id": "late", "called": false }]));
    assert_eq!(lines[0]["units"].as_array().unwrap().len(), 7);
    assert_eq!(
        lines[0]["units"][4]["stance"],
        json!({ "type": "guard", "radius": 1, "cell": [7, 2] })
    );
    assert_eq!(
        lines[0]["goals"][0],
        json!({ "goal": "Bring the envoy into the keep", "fired": false, "progress": "The envoy is 9 cells away" })
    );
    assert_eq!(event(3, "hit").or(event(3, "missed")).unwrap()["reaction"], true);
    assert_eq!(event(3, "said"), Some(json!({ "type": "said", "text": "Ambush!" })));
    assert_eq!(
        event(6, "arrived"),
        Some(json!({ "type": "arrived", "unit": "late", "at": [11, 2] }))
    );
    assert_eq!(
        event(7, "exposed"),
        Some(json!({ "type": "exposed", "unit": "b2", "at": [6, 3], "damage": 2, "heal": 0 }))
    );
}

#[test]
fn simulate_counts_goals_and_only_the_reserves_that_came() {
    let folder = Folder::new();
    let scenario = r#"Tactics(name: "x", map: (rows: ["*...."]), use: ["standard"],
        kinds: {"a": (hp: 9, moves: false), "b": (hp: 9, moves: false), "r": (hp: 1)},
        players: [(name: "A", units: [(id: "a", kind: "a", at: (0, 0)), (id: "r", kind: "r", at: (1, 0), reserve: true)]),
                  (name: "B", units: [(id: "b", kind: "b", at: (4, 0))])],
        triggers: [(goal: "Last", when: Round(2), then: [Win("A")]), (goal: "Never", when: Round(3), then: [Arrive(["r"])]),
                   (goal: "Last", when: Round(1), then: [])])"#;
    let study = &folder.write("s.ron", scenario).run("simulate s.ron --games 3 --json").json()[0];
    assert_eq!(study["goals"], json!({ "Last": 3, "Last (2)": 3, "Never": 0 }));
    assert_eq!(study["reasons"], json!({ "goal": 3 }));
    assert_eq!(
        (&study["kinds"]["a"]["damage_taken"], &study["kinds"]["r"]),
        (&json!(12), &json!(null))
    );
    assert_contains(&folder.run("simulate s.ron --games 3").ok(), &["100.0%  Last", "0.0%  Never"]);
}

#[test]
fn the_text_board_shows_a_base_that_is_also_a_goal() {
    let field = Field::new("A...b").with(r#"victory: Capture(bases: {"Blue": [(3, 0)]})"#);
    let played =
        field.triggers(r#"(goal: "g", when: At(Unit("A"), [(2, 0), (3, 0)]), then: [])"#).start();
    let board = played.game.rules().picture(played.game.state());
    assert_contains(&board, &["() []", "() is a goal's cell. [] is a base."]);
}
