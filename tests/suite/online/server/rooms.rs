//! Making rooms, finding them, and what people do in them.

use serde_json::{Value, json};

use super::{Client, Room, Server, assert_refused, north};
use crate::common::{Running, assert_contains};

fn seats(client: &mut Client, wanted: impl Fn(&Value) -> bool) -> Value {
    client.wait_until(|it| it["type"] == "seats" && wanted(&it["seats"]))["seats"].take()
}

#[test]
fn two_commands_meet_in_a_room_by_its_link_and_by_its_code() {
    let server = Server::start("");
    let made = server.folder.run(&format!("room skirmish --server {}", server.address));
    let code = made.err.lines().next().unwrap().strip_prefix("code: ").unwrap().to_lowercase();
    let link = made.ok();
    let join = |way: &str, player: &str| {
        server
            .folder
            .start(&format!("join {way} --as {player} --bot greedy --json --record {player}.jsonl"))
    };
    let guests =
        [join(link.trim(), "Red"), join(&format!("{} --code {code}", server.address), "Blue")];
    let [red, blue] = guests.map(|guest| guest.finish().ok());
    assert_eq!(red, blue);
    assert_eq!(server.folder.read("Red.jsonl"), server.folder.read(server.file(".jsonl")));
    assert_eq!(server.logged("finished")[0]["turns"], red.lines().count());
}

#[test]
fn a_seat_that_was_taken_by_the_code_comes_back_by_the_link() {
    let server = Server::start("");
    let room = server.create_joust(9, json!({}));
    let mut blue = server.sit(&room, "Blue");
    let join = |way: String| server.folder.start(&format!("join {way} --as Red --bot greedy"));
    let first = join(format!("{} --code {}", server.address, room.code));
    blue.wait_until(|it| it["ready"] == json!(["Red"]));
    drop(first);
    blue.send(json!({ "type": "resign" }));
    assert_contains(&join(server.link(&room)).finish().ok(), &["Red wins"]);
}

#[test]
fn a_scenario_of_ones_own_goes_to_the_server_with_all_that_it_uses() {
    let (server, home) = (Server::start(""), crate::common::Folder::new());
    home.write("kinds.ron", r#"Library(kinds: {"squire": (hp: 1, melee: (damage: 1))})"#);
    let own = home
        .read("joust.ron")
        .replace("name: \"Joust\",", r#"format: 2, name: "Mine", use: ["kinds.ron"],"#);
    home.write("mine.ron", own.replace(r#""b", kind: "knight""#, r#""b", kind: "squire""#));
    let link =
        home.run(&format!("room mine.ron --seat Blue=greedy --server {}", server.address)).ok();
    assert_contains(&home.run(&format!("join {link} --as Red --bot greedy")).ok(), &["Red wins"]);
}

#[test]
#[ignore = "needs Python with the websockets package"]
fn the_first_releases_python_bot_plays_in_a_room_and_at_a_host() {
    let play = |folder: &crate::common::Folder, args: &[&str]| {
        let mut python = folder.program("python3");
        python.arg("bot-1.py").args(args);
        Running::new(python)
    };
    let server = Server::start("");
    let room = server.create(json!({ "scenario": "arcana" }));
    let host = crate::online::Host::start("reactor --seat Red=greedy");
    for bot in [
        play(&server.folder, &[&format!("ws://{}{}", server.address, room.path()), "Red"]),
        play(&server.folder, &[&server.address, "Blue", "--code", &room.code]),
        play(&host.folder, &[&host.address, "Yellow"]),
    ] {
        assert_contains(&bot.finish().ok(), &["Winners:"]);
    }
}

#[test]
fn only_listed_rooms_are_listed_and_only_until_they_are_over() {
    let server = Server::start("");
    server.create(json!({ "scenario": "skirmish" }));
    let open = server.create(json!({ "scenario": "reactor", "players": 3, "listed": true }));
    let full = server
        .create_joust(9, json!({ "listed": true, "timer": 60, "seats": { "Blue": "greedy" } }));
    let mut red = server.enter(&full, json!({ "player": "Red", "name": "Ann" }));
    let list = || server.ask("/rooms", json!({ "type": "list" }))["rooms"].take();
    let rooms = list();
    assert_eq!((rooms.as_array().unwrap().len(), &rooms[0]["id"]), (2, &json!(open.id)));
    assert_eq!(
        rooms[1],
        json!({
            "id": full.id, "code": full.code, "title": "Joust", "ruleset": "Tactics", "timer": 60, "live": true,
            "listed": true, "over": false, "seats": [
                { "player": "Red", "who": "human", "open": false, "name": "Ann" },
                { "player": "Blue", "who": "greedy", "open": false, "name": null },
            ],
        })
    );
    red.send(json!({ "type": "resign" }));
    red.wait_for("end");
    assert_eq!(list().as_array().unwrap().len(), 1);
}

#[test]
fn the_maker_adds_and_removes_bots_and_nobody_else_does() {
    let server = Server::start("");
    let room = server.create_joust(9, json!({}));
    let mut maker = server.enter(&room, json!({ "player": "Red", "key": room.key }));
    let reseat = |who: &str| json!({ "type": "seat", "player": "Blue", "who": who });
    let mut blue = server.sit(&room, "Blue");
    blue.send(reseat("random"));
    blue.expect_refusal("key", false);
    blue.confirm(1, json!({ "b": [{ "Move": "North" }] }));
    blue.sync();

    maker.send(reseat("human"));
    blue.expect_refusal("seat", true);
    server.return_as(&room, &blue.heard).expect_refusal("token", true);
    maker.send(reseat("search:easy"));
    seats(&mut maker, |it| it[1]["who"] == "search:easy");
    server.hello(&room, json!({ "player": "Blue" })).expect_refusal("seat", true);
    maker.confirm(1, json!({}));
    assert_ne!(maker.wait_for("turn")["orders"]["Blue"], json!({ "b": [{ "Move": "North" }] }));
    maker.send(reseat("random"));
    maker.expect_refusal("stale", false);
}

#[test]
fn a_player_who_stands_up_leaves_no_orders_and_hears_none() {
    let server = Server::start("");
    let room = server.create(json!({ "scenario": "alliance" }));
    let (mut red, mut yellow) = (server.sit(&room, "Red"), server.sit(&room, "Yellow"));
    red.confirm(1, json!({ "r1": [{ "Move": "SouthEast" }] }));
    red.send(json!({ "type": "stand" }));
    seats(&mut yellow, |it| it[0]["open"] == true);
    yellow.confirm(1, json!({}));
    red.wait_until(|it| it["ready"] == json!(["Yellow"]));
    assert!(red.heard.iter().all(|it| it["type"] != "draft"));
    let next = server.sit(&room, "Red");
    assert!(!json!(next.heard).to_string().contains("SouthEast"));
    assert_eq!(next.last("plan")["confirmed"], false);
}

#[test]
fn chat_and_names_stay_text_and_outlive_the_server() {
    let server = Server::start("");
    let room = server.create_joust(9, json!({}));
    let mut red = server.enter(&room, json!({ "player": "Red", "name": " <b>Ann\u{1b}[2J " }));
    let mut plain = server.hello(&room, json!({ "player": "Blue" }));
    let mut spectator = server.enter(&room, json!({}));
    red.send(json!({ "type": "chat", "text": "\"${x}\"\n{\"type\":\"end\"} \u{202e}é" }));
    let first = spectator.wait_for("chat");
    assert_eq!(
        first,
        json!({
            "type": "chat", "number": 1, "player": "Red", "name": "<b>Ann\u{fffd}[2J",
            "text": "\"${x}\" {\"type\":\"end\"} \u{fffd}é",
        })
    );
    spectator.send(json!({ "type": "chat", "text": "hello" }));
    let second = red.wait_until(|it| it["number"] == 2);
    assert_eq!((&second["player"], &second["name"]), (&json!(null), &json!("Spectator")));
    plain.sync();
    assert!(plain.heard.iter().all(|it| it["type"] != "chat" && it["type"] != "seats"));

    let server = server.restarted("");
    let late = server.enter(&room, json!({}));
    assert_eq!(
        late.heard.iter().filter(|it| it["type"] == "chat").collect::<Vec<_>>(),
        [&first, &second]
    );
}

#[test]
fn a_rematch_is_one_new_room_that_only_the_players_hear_of() {
    let server = Server::start("");
    let room = server.create_joust(1, json!({ "listed": true, "timer": 86_400 }));
    let [mut red, mut blue] = ["Red", "Blue"].map(|player| server.sit(&room, player));
    let mut spectator = server.enter(&room, json!({}));
    red.send(json!({ "type": "rematch" }));
    red.expect_refusal("stale", false);
    red.confirm(1, north());
    blue.confirm(1, json!({}));
    red.wait_for("end");
    red.send(json!({ "type": "rematch" }));
    let (made, offered) = (red.wait_for("rematch"), blue.wait_for("rematch"));
    assert_eq!((&made["room"], &offered["key"]), (&offered["room"], &json!(null)));
    assert_eq!((&made["room"]["timer"], &made["room"]["listed"]), (&json!(86_400), &json!(false)));
    spectator.send(json!({ "type": "rematch" }));
    spectator.expect_refusal("seat", false);
    assert!(spectator.heard.iter().all(|it| it["type"] != "rematch"));

    let server = server.restarted("");
    let mut blue = server.return_as(&room, &blue.heard);
    blue.send(json!({ "type": "rematch" }));
    assert_eq!(blue.wait_for("rematch"), offered);
    assert_eq!(server.health()["rooms"], 2);
    let again = Room::of(&made);
    let red = server.enter(&again, json!({ "player": "Red", "key": again.key }));
    assert_eq!(red.heard[0]["scenario"], blue.heard[0]["scenario"]);
}

#[test]
fn a_room_that_cannot_be_made_is_refused_with_the_cause() {
    let server = Server::start("");
    let joust = server.folder.read("joust.ron");
    let with_library =
        joust.replace("name: \"Joust\",", r#"format: 2, name: "J", use: ["joust.ron"],"#);
    for (fields, cause, words) in [
        (json!({}), "scenario", "either"),
        (json!({ "scenario": "skirmsh" }), "scenario", "did you mean the built-in `skirmish`?"),
        (json!({ "scenario": "joust.ron" }), "scenario", "is not built in"),
        (json!({ "scenario": "zombie" }), "scenario", "one seat"),
        (json!({ "scenario": "campaign" }), "scenario", "this is a campaign"),
        (json!({ "scenario": "reactor", "players": 200 }), "scenario", "2 to 6"),
        (json!({ "text": joust.replace("hp:", "pp:") }), "scenario", "--> the scenario:6"),
        (json!({ "text": with_library }), "scenario", "joust.ron"),
        (json!({ "text": joust, "seats": { "Green": "greedy" } }), "scenario", "no player `Green`"),
        (
            json!({ "text": joust, "seats": { "Red": "greedy", "Blue": "greedy" } }),
            "seat",
            "a seat for a guest",
        ),
        (json!({ "text": joust, "timer": 9_999_999 }), "limit", "a week"),
        (json!({ "text": joust, "lsted": true }), "malformed", "unknown field `lsted`"),
    ] {
        assert_refused(&server.try_create(fields), cause, words);
    }
    assert_eq!(server.files(), [""; 0]);
    let join = format!("join {} --as Red --bot greedy", server.address);
    server.folder.run(&join).refused(&["a server with many rooms"]);
    let host = crate::online::Host::start("joust.ron");
    let room = format!("room skirmish --server {}", host.address);
    host.folder.run(&room).refused(&["the host of a single match"]);
}

#[test]
fn no_turn_is_played_while_a_seat_is_free() {
    let server = Server::start("");
    let room = server.create(json!({ "scenario": "reactor" }));
    let mut yellow = server.sit(&room, "Yellow");
    yellow.confirm(1, json!([0, 0]));
    yellow.wait_until(|it| it["ready"] == json!(["Yellow"]));
    yellow.send(json!({ "type": "withdraw", "turn": 1 }));
    yellow.confirm(1, json!([1, 1]));
    yellow.sync();
    let _red = server.sit(&room, "Red");
    assert_eq!(yellow.wait_for("turn")["orders"]["Yellow"], json!([1, 1]));
}
