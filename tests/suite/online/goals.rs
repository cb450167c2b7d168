//! Battles with goals, and what the protocol tells a bot of them.

use serde_json::{Value, json};

use super::Host;
use crate::common::{Folder, GOAL_BATTLES};

#[test]
fn each_battle_is_played_to_a_goal_by_guests_that_have_none_of_its_files() {
    for (name, players) in GOAL_BATTLES {
        let ends_by_goal = |seed| {
            let host = Host::start(&format!("{name} --seed {seed}"));
            let elsewhere = Folder::new();
            let join = |(player, bot)| {
                let options = format!("--bot {bot} --seed {seed} --json --record {player}.jsonl");
                elsewhere.start(&format!("join {} --as {player} {options}", host.address))
            };
            let guests = [(players[0], "greedy"), (players[1], "random")].map(join);
            let printed = guests.map(|guest| guest.finish().ok());
            let replayed = host.finish();
            assert_eq!(printed, [replayed.as_str(); 2]);
            assert_eq!(
                elsewhere.run(&format!("replay {}.jsonl --json", players[0])).ok(),
                replayed
            );
            let last: Value = serde_json::from_str(replayed.lines().last().unwrap()).unwrap();
            last["outcome"] == json!({ "winners": [players[0]], "reason": "goal" })
        };
        assert!((0..30).any(ends_by_goal), "{name}");
    }
}

#[test]
fn the_envoy_is_brought_into_the_keep_as_by_run() {
    let folder = Folder::new();
    let run = "run gate.ron --orders gate.orders.ron --seed 1 --json --record r.jsonl";
    let played = folder.run(run).ok();
    let host = Host::start("gate.ron --seed 1");
    let (mut crown, mut raiders) = (host.sit("Crown"), host.sit("Raiders"));
    for (turn, line) in (1..).zip(folder.read("r.jsonl").lines().skip(1)) {
        crown.confirm(turn, serde_json::from_str::<Value>(line).unwrap()["orders"]["Crown"].take());
        raiders.confirm(turn, json!({}));
        crown.wait_for("turn");
    }
    drop((crown, raiders));
    assert_eq!(host.finish(), played);
}

#[test]
fn info_and_state_hold_all_of_a_scenario_with_goals() {
    let host = Host::start("gate.ron --seat Raiders=greedy");
    let mut crown = host.hello(json!({ "player": "Crown" }));
    let info = &crown.wait_for("welcome")["info"];
    assert_eq!(info["map"]["rows"][3], "...T..*.#...");
    assert_eq!(
        info["terrain"]["T"],
        json!({ "name": "forest", "enter": 1, "cover": 40, "damage": 0, "heal": 0, "solid": false, "opaque": true })
    );
    assert_eq!(
        (&info["reaction"], &info["at_limit"]),
        (&json!(75), &json!({ "type": "team", "team": 1 }))
    );
    let (tower, rider) = (&info["kinds"]["tower"], &info["kinds"]["rider"]);
    assert_eq!(
        json!([
            tower["moves"],
            tower["ranged"]["min_range"],
            tower["ranged"]["speed_damage"],
            rider["melee"]["speed_damage"]
        ]),
        json!([false, 2, 50, 100])
    );
    assert_eq!(info["spells"]["stomp"]["affects"], "Enemies");
    assert_eq!(info["unit_names"], json!({ "envoy": "The envoy" }));
    assert_eq!(info["reserves"], json!({ "late": { "player": "Crown", "at": [11, 2], "hp": 14 } }));
    assert_eq!(
        info["triggers"][1],
        json!({
            "goal": null,
            "when": { "type": "any", "of": [{ "type": "round", "round": 6 }, { "type": "hurt", "unit": "envoy", "hp": 4 }] },
            "then": [{ "type": "arrive", "units": ["late"] }, { "type": "say", "text": "Help rides out of the keep." }],
        })
    );
    let state = &crown.wait_for("plan")["state"];
    assert_eq!(state["triggers"], json!(vec![json!({ "fired": false, "held": [] }); 4]));
    crown.confirm(1, json!({ "tower": [{ "Shoot": "Nearest" }] }));
    assert_eq!(
        crown.wait_for("turn")["orders"]["Crown"],
        json!({ "tower": [{ "Shoot": "Nearest" }] })
    );
}

#[test]
fn state_counts_captures_escapes_and_held_rounds() {
    let state_after_a_step = |more: &str| {
        let folder = Folder::new();
        folder.write(
            "s.ron",
            format!(
                r#"Tactics(name: "x", map: (size: (6, 1)), kinds: {{"k": (hp: 1)}}, {more}, players: [
                (name: "A", units: [(id: "a", kind: "k", at: (1, 0)), (id: "c", kind: "k", at: (2, 0))]),
                (name: "B", units: [(id: "b", kind: "k", at: (5, 0))])])"#
            ),
        );
        let host = Host::start_in(folder, "s.ron --seat B=greedy");
        let mut guest = host.sit("A");
        guest.confirm(1, json!({ "a": [{ "Move": "West" }] }));
        guest.wait_for("plan")["state"].clone()
    };
    let capture = state_after_a_step(r#"victory: Capture(hold: 3, bases: {"B": [(0, 0)]})"#);
    assert_eq!(capture["base_held"], json!([0, 1]));
    let breakout = state_after_a_step(
        r#"victory: Breakout(team: "A", need: 2, exits: [(0, 0)]),
           triggers: [(when: Held("A", [(2, 0)], 9), then: [Win("A")])]"#,
    );
    assert_eq!((&breakout["escaped"], &breakout["left"]), (&json!(1), &json!(["a"])));
    assert_eq!(breakout["triggers"], json!([{ "fired": false, "held": [1] }]));
}
