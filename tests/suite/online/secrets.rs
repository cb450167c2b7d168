//! Who gets to see what.

use serde_json::{Value, json};

use super::Host;

/// All that Blue and a spectator receive while Red drafts `orders` and confirms.
fn overheard(seed: u64, orders: &[Value]) -> [Vec<Value>; 2] {
    let host = Host::start(&format!("skirmish --seed {seed}"));
    let (mut red, blue) = (host.sit("Red"), host.sit("Blue"));
    let mut spectator = host.hello(json!({}));
    spectator.wait_for("status");
    orders
        .iter()
        .for_each(|orders| red.send(json!({ "type": "draft", "turn": 1, "orders": orders })));
    red.send(json!({ "type": "confirm", "turn": 1 }));
    [blue, spectator].map(|mut client| {
        client.wait_until(|it| it["ready"] == json!(["Red"]));
        client.heard[0]["token"].take();
        client.heard
    })
}

#[test]
fn what_a_guest_receives_is_the_same_whatever_the_opponent_drafts_and_whatever_the_seed() {
    let busy = [
        json!({ "r1": [{ "Move": "East" }] }),
        json!({ "r2": [{ "Move": "North" }, { "Melee": { "Unit": "b1" } }] }),
    ];
    assert_eq!(overheard(1, &[]), overheard(2, &busy));
}

#[test]
fn team_mates_see_each_others_drafts() {
    let host = Host::start("alliance");
    let [mut red, mut yellow, mut blue] = ["Red", "Yellow", "Blue"].map(|player| host.sit(player));
    let orders = json!({ "r1": [{ "Move": "SouthEast" }] });
    red.send(json!({ "type": "draft", "turn": 1, "orders": orders }));
    assert_eq!(
        yellow.wait_for("draft"),
        json!({ "type": "draft", "turn": 1, "player": "Red", "orders": orders })
    );
    blue.sync();
    assert!(blue.heard.iter().all(|it| it["type"] != "draft"));
}

#[test]
fn the_seed_comes_only_with_the_record_which_has_no_token_or_code() {
    const SEED: &str = "8765432109876543210";
    let host = Host::start(&format!("joust.ron --seed {SEED} --seat Blue=greedy --require-code"));
    let code = host.process.told("code: ");
    let mut red = host.hello(json!({ "player": "Red", "code": code.to_lowercase() }));
    while let Some(turn) =
        red.wait_until(|it| it["type"] == "plan" || it["type"] == "record")["turn"].as_u64()
    {
        red.confirm(turn as u32, json!({}));
    }
    let record = red.heard.pop().unwrap().to_string();
    assert!(record.contains(SEED) && !json!(red.heard).to_string().contains(SEED));
    assert!(!record.contains(&code) && !record.contains(red.heard[0]["token"].as_str().unwrap()));
}
