//! What a guest of one room, and a reader of the log, can learn.

use serde_json::{Value, json};
use tungstenite::Message;

use super::{Client, Room, Server, assert_refused, http, north};

/// Every frame up to one that has `last` in it, but for pings, and with the room's own secrets
/// blanked out.
fn frames(client: &mut Client, room: &Room, last: &str) -> Vec<String> {
    let mut frames = Vec::<String>::new();
    while frames.last().is_none_or(|it| !it.contains(last)) {
        match client.socket.read().unwrap() {
            Message::Ping(_) => {}
            frame => {
                frames.push(frame.to_text().unwrap().replace(&room.id, "").replace(&room.code, ""))
            }
        }
    }
    frames
}

/// All that Blue and a spectator receive while Red drafts `orders` and confirms, and `meanwhile`
/// is done on the same server.
fn overheard(orders: &[Value], meanwhile: impl Fn(&Server)) -> Vec<String> {
    let server = Server::start("");
    meanwhile(&server);
    let room = server.create(json!({ "scenario": "skirmish" }));
    let mut red = server.sit(&room, "Red");
    let (mut guests, mut heard) = (Vec::new(), Vec::new());
    for hello in [
        json!({ "player": "Blue", "social": true, "claim": "B".repeat(26) }),
        json!({ "social": true }),
    ] {
        heard.extend(frames(guests.push_mut(server.hello(&room, hello)), &room, r#""status""#));
    }
    for orders in orders {
        red.send(json!({ "type": "draft", "turn": 1, "orders": orders }));
        red.sync();
        meanwhile(&server);
    }
    red.send(json!({ "type": "confirm", "turn": 1 }));
    for guest in &mut guests {
        heard.extend(frames(guest, &room, r#""ready":["Red"]"#));
    }
    heard.push(server.look(&room).to_string().replace(&room.id, "").replace(&room.code, ""));
    heard
}

#[test]
fn a_guests_bytes_depend_neither_on_the_enemys_orders_nor_on_other_rooms() {
    let busy = [
        json!({ "r1": [{ "Move": "East" }] }),
        json!({ "r2": [{ "Move": "North" }, { "Melee": { "Unit": "b1" } }] }),
    ];
    let play_elsewhere = |server: &Server| {
        let other =
            server.create_joust(1, json!({ "listed": true, "seats": { "Blue": "greedy" } }));
        let mut red = server.enter(&other, json!({ "player": "Red", "name": "Ann" }));
        red.send(json!({ "type": "chat", "text": "hello" }));
        red.confirm(1, north());
        red.wait_for("end");
    };
    assert_eq!(overheard(&[], |_| {}), overheard(&busy, play_elsewhere));
}

#[test]
fn no_token_key_or_code_of_one_room_opens_another() {
    let server = Server::start("");
    let [ours, theirs] = [(); 2].map(|()| server.create_joust(9, json!({})));
    let (red, _their_red) = (server.sit(&ours, "Red"), server.sit(&theirs, "Red"));
    server.return_as(&theirs, &red.heard).expect_refusal("token", true);
    let token = &red.heard[0]["token"];
    server
        .hello(&theirs, json!({ "player": "Blue", "token": token }))
        .expect_refusal("token", true);
    server.hello(&theirs, json!({ "key": ours.key })).expect_refusal("key", true);
    let mut by_code = Client::hello(&server.address, "/", json!({ "code": ours.code }));
    assert_eq!(by_code.wait_for("welcome")["room"]["id"], ours.id);
    let spliced = format!("{}{}", theirs.code, &ours.id[ours.code.len()..]);
    for id in [&spliced, &theirs.id[..25], token.as_str().unwrap(), "..%2Flock", "é"] {
        let path = format!("/r/{}", id.replace('é', "%C3%A9"));
        assert_refused(&server.ask(&path, json!({ "type": "look" })), "room", "no such room");
    }
}

#[test]
fn nobody_sees_an_allys_orders_and_then_changes_sides() {
    let server = Server::start("");
    let room = server.create(json!({ "scenario": "alliance", "seats": { "Green": "greedy" } }));
    let mut red = server.enter(&room, json!({ "player": "Red", "key": room.key }));
    let orders = json!({ "r1": [{ "Move": "SouthEast" }] });
    red.confirm(1, orders.clone());
    red.sync();
    let mut yellow = server.sit(&room, "Yellow");
    yellow.sync();
    assert!(yellow.heard.iter().all(|it| it["type"] != "draft"));

    let _blue = server.sit(&room, "Blue");
    assert_eq!(yellow.wait_for("draft")["orders"], orders);
    yellow.send(json!({ "type": "stand" }));
    assert_refused(&yellow.wait_for("refused"), "stale", "allies");
    red.send(json!({ "type": "seat", "player": "Green", "who": "human" }));
    assert_refused(&red.wait_for("refused"), "stale", "allies");
}

#[test]
fn a_code_admits_no_stranger_once_the_seats_are_taken() {
    let server = Server::start("");
    let room = server.create_joust(9, json!({}));
    let by_code = Room { id: room.code.clone(), ..room.clone() };
    let (red, _blue) = (server.sit(&by_code, "Red"), server.sit(&by_code, "Blue"));
    server.hello(&by_code, json!({})).expect_refusal("code", true);
    server.hello(&by_code, json!({ "token": "guess" })).expect_refusal("code", true);
    assert_refused(&server.look(&by_code), "code", "only the room's link");
    server.return_as(&by_code, &red.heard).wait_for("welcome");
    server.hello(&room, json!({})).wait_for("welcome");
}

#[test]
fn the_log_is_json_and_neither_it_nor_a_page_has_a_secret_or_a_guests_words() {
    let server = Server::start("");
    let room = server.create_joust(1, json!({}));
    let mut red = server.enter(&room, json!({ "player": "Red", "name": "Ann", "key": room.key }));
    server.hello(&room, json!({ "player": "Ann" })).expect_refusal("seat", true);
    red.send(json!({ "type": "chat", "text": "Ann says so" }));
    red.send(json!({ "type": "resign" }));
    red.wait_for("end");
    assert_eq!(server.logged("refused")[0]["cause"], "seat");
    assert_eq!(server.logged("finished")[0]["room"], server.logged("created")[0]["room"]);

    let page = |path: &str| http(&server.address, &format!("GET {path} HTTP/1.0\r\n"));
    let invitation = page(&room.path());
    assert!(invitation.contains("200 OK") && invitation.contains("text/plain"), "{invitation}");
    let log = server.process.err();
    assert!(
        log.lines().all(|line| serde_json::from_str::<Value>(line).unwrap()["time"].is_string())
    );
    let public =
        [log, server.process.out(), server.files().concat(), invitation, page("/Ann")].concat();
    for secret in
        [&room.code, room.key.as_str().unwrap(), red.heard[0]["token"].as_str().unwrap(), "Ann"]
    {
        assert!(!public.contains(secret), "{secret} is in {public}");
    }
}
