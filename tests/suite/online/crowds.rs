//! Turns with very many events.

use serde_json::{Value, json};

use super::{Client, Host};
use crate::common::Folder;

/// Two rounds in which `random` mages fill a square, and each spell reaches hundreds of them. Names
/// that are longer make a large turn of fewer events.
fn serve_mages(side: usize, name_length: usize, seats: &str) -> Host {
    let spell = "s".repeat(name_length);
    let army = |team| {
        let unit = |cell| {
            format!(
                r#"(id: "u{cell:0name_length$}", kind: "k", at: ({}, {})),"#,
                cell % side,
                cell / side
            )
        };
        (team..side * side).step_by(2).map(unit).collect::<String>()
    };
    let folder = Folder::new();
    folder.write(
        "mages.ron",
        format!(
            r#"Tactics(name: "Mages", map: (size: ({side}, {side}), adjacency: Eight), rules: (round_limit: 2),
            spells: {{"{spell}": (range: 1, area: 8, cost: 0, damage: 1)}}, kinds: {{"k": (hp: 9999, spells: ["{spell}"])}},
            players: [(name: "Red", units: [{}]), (name: "Blue", units: [{}])])"#,
            army(0),
            army(1),
        ),
    );
    Host::start_in(folder, &format!("mages.ron --seed 1 {seats}"))
}

#[test]
fn a_crowded_turn_comes_whole_to_all_but_a_brief_guest() {
    let host = serve_mages(15, 3, "--seat Blue=random");
    let mut brief = host.hello(json!({ "brief": true }));
    brief.wait_for("status");
    let mut red = host.sit("Red");
    red.confirm(1, json!({}));
    let (whole, short) = (red.wait_for("turn"), brief.wait_for("turn"));
    let mut late = host.hello(json!({}));
    assert_eq!(late.wait_for("turn"), whole);
    red.confirm(2, json!({}));
    let second = red.wait_for("turn");
    drop((red, brief, late));

    let printed = host.finish();
    let lines: Vec<Value> = printed.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    assert_eq!([&whole["report"], &second["report"]], [&lines[0], &lines[1]]);
    let mut expected = whole;
    let events = std::mem::replace(&mut expected["report"]["events"], json!([]));
    expected["events_left_out"] = events.as_array().unwrap().len().into();
    assert_eq!(short, expected);
}

/// The events that come ahead of the next turn, and that turn.
fn count_events_ahead(client: &mut Client) -> (usize, Value) {
    let mut count = 0;
    loop {
        let message = client.wait_until(|it| it["type"] == "events" || it["type"] == "turn");
        client.heard.clear();
        match message["events"].as_array() {
            Some(events) => count += events.len(),
            None => return (count, message),
        }
    }
}

#[test]
fn the_events_of_a_turn_over_the_size_limit_come_ahead_of_it() {
    let host = serve_mages(56, 63, "");
    let mut red = host.sit("Red");
    let _blue = host
        .folder
        .start(&format!("join {} --as Blue --bot random --record b.jsonl", host.address));
    let plan = red.heard.iter().find(|it| it["type"] == "plan").unwrap();
    let units =
        plan["state"]["units"].as_array().unwrap().iter().filter(|it| it["player"] == "Red");
    let cast = json!([{ "Cast": ["s".repeat(63), { "Cell": [0, 0] }] }]);
    let orders =
        units.map(|unit| (unit["id"].as_str().unwrap().to_owned(), cast.clone())).collect();
    red.confirm(1, Value::Object(orders));

    let (count, turn) = count_events_ahead(&mut red);
    assert!(count > 500_000, "{count}");
    assert_eq!((&turn["events_left_out"], &turn["report"]["events"]), (&json!(count), &json!([])));
    red.wait_until(|it| it["type"] == "status" && it["ready"] == json!(["Blue"]));
}

#[test]
fn the_longest_legal_orders_fit_in_a_message_even_with_every_letter_escaped() {
    const CASTERS: usize = 400;
    let (name, escaped) = ("\u{20000}".repeat(64), r"\ud840\udc00".repeat(64));
    let caster = |it| format!(r#"(id: "u{it}", kind: "k", at: ({}, {})),"#, it % 20, it / 20);
    let folder = Folder::new();
    folder.write(
        "long.ron",
        format!(
            r#"Tactics(name: "Long", map: (size: (60, 60)), spells: {{"{name}": (range: 50, cost: 0, damage: 1)}},
            kinds: {{"k": (hp: 9999, spells: ["{name}"])}},
            players: [(name: "Red", units: [{}]), (name: "Blue", units: [(id: "{name}", kind: "k", at: (0, 20))])])"#,
            (0..CASTERS).map(caster).collect::<String>(),
        ),
    );
    let host = Host::start_in(folder, "long.ron");
    let mut red = host.sit("Red");
    let cast = json!([{ "Cast": [name, { "Unit": name }] }]);
    let orders: Value = (0..CASTERS).map(|it| (format!("u{it}"), cast.clone())).collect();
    let confirm = json!({ "type": "confirm", "turn": 1, "orders": orders });
    red.socket.send(confirm.to_string().replace(&name, &escaped).into()).unwrap();
    red.wait_until(|it| it["ready"] == json!(["Red"]));
}
