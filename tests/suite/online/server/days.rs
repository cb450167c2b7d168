//! Matches that go on while nobody is connected, and rooms that sleep and expire.

use std::time::Duration;

use serde_json::json;

use super::{Room, Server, assert_refused, north};
use crate::common::{Folder, wait_until};

#[test]
fn players_who_are_never_there_together_confirm_leave_and_come_back_to_the_reveal() {
    let server = Server::start("--sleep-after 0s");
    let room = server.create_joust(9, json!({}));
    let mut red = server.sit(&room, "Red");
    red.confirm(1, north());
    red.wait_until(|it| it["ready"] == json!(["Red"]));
    let red = red.leave();
    server.wait_for_health("awake", 0);
    assert_eq!(server.look(&room)["waiting"], json!(["Blue"]));

    let mut blue = server.sit(&room, "Blue");
    blue.confirm(1, json!({}));
    let turn = blue.wait_for("turn");
    drop(blue);
    server.wait_for_health("awake", 0);
    let glance = server.look(&room);
    assert_eq!((&glance["turn"], &glance["waiting"]), (&json!(2), &json!(["Red", "Blue"])));
    assert_eq!(server.return_as(&room, &red).wait_for("turn"), turn);
    assert_eq!(turn["orders"]["Red"], north());
}

#[test]
fn bots_make_their_moves_after_the_player_has_left() {
    let server = Server::start("--sleep-after 0s");
    let bots = json!({ "Red": "search", "Blue": "greedy" });
    let room = server.create(json!({ "scenario": "reactor", "players": 3, "seats": bots }));
    let mut yellow = server.sit(&room, "Yellow");
    yellow.confirm(1, json!([0, 0]));
    yellow.wait_for("turn");
    drop(yellow);
    server.wait_for_health("awake", 0);
    assert_eq!(
        server.folder.run(&format!("replay {} --json", server.file(".jsonl"))).json().len(),
        3
    );
}

/// Both seats are taken, and their guests have gone. Red has a draft.
fn left_with_a_draft(server: &Server, fields: serde_json::Value) -> Room {
    let room = server.create_joust(2, fields);
    let mut red = server.sit(&room, "Red");
    red.send(json!({ "type": "draft", "turn": 1, "orders": north() }));
    red.sync();
    server.sit(&room, "Blue").sync();
    room
}

#[test]
fn the_timer_of_a_match_over_days_runs_out_while_it_sleeps_and_that_of_a_live_one_does_not() {
    let server = Server::start("--sleep-after 0s");
    let live = left_with_a_draft(&server, json!({ "timer": 3 }));
    let over_days = left_with_a_draft(&server, json!({ "timer": 3, "live": false }));
    let server = server.restarted("--sleep-after 0s");
    assert_eq!(server.logged("finished").len(), 1);
    assert_eq!(server.hello(&over_days, json!({})).wait_for("turn")["orders"]["Red"], north());
    assert_eq!(server.look(&live)["turn"], 1);
}

#[test]
fn a_deadline_stays_where_it_is_through_sleep_and_restarts() {
    let server = Server::start("--sleep-after 0s");
    let room = left_with_a_draft(&server, json!({ "timer": 86_400 }));
    std::thread::sleep(Duration::from_secs(2));
    let left = server.restarted("").look(&room)["seconds_left"].as_u64().unwrap();
    assert!((86_000..=86_398).contains(&left), "{left}");
}

#[test]
fn each_kind_of_room_expires_after_its_own_time_and_leaves_no_file() {
    let mut server = Server::start("");
    let unfilled = server.create_joust(9, json!({}));
    let abandoned = left_with_a_draft(&server, json!({}));
    let finished = server.create_joust(9, json!({}));
    let mut red = server.sit(&finished, "Red");
    red.send(json!({ "type": "resign" }));
    red.wait_for("end");
    for (kind, room, left) in
        [("finished", finished, 2), ("unfilled", unfilled, 1), ("abandoned", abandoned, 0)]
    {
        server = server.restarted(&format!("--keep-{kind} 1s"));
        assert_eq!(server.logged("expired").len(), 1);
        assert_refused(&server.look(&room), "room", "expired");
        assert_eq!(server.health()["rooms"], left);
    }
    assert_eq!(server.files(), [""; 0]);
}

#[test]
fn a_rematch_that_has_expired_is_made_anew() {
    let server = Server::start("");
    let room = server.create_joust(9, json!({}));
    let mut red = server.sit(&room, "Red");
    red.send(json!({ "type": "resign" }));
    red.send(json!({ "type": "rematch" }));
    let first = red.wait_for("rematch");
    let server = server.restarted("--keep-unfilled 0s");
    server.logged("expired");
    let mut red = server.return_as(&room, &red.heard);
    red.send(json!({ "type": "rematch" }));
    assert_ne!(red.wait_for("rematch")["room"]["id"], first["room"]["id"]);
}

#[test]
fn a_look_does_not_wake_a_room_and_is_right_after_a_kill() {
    let server = Server::start("--sleep-after 0s");
    let room = server.create_joust(9, json!({}));
    let red = server.sit(&room, "Red").leave();
    server.wait_for_health("awake", 0);
    let (record, away) = (server.folder.path(server.file(".jsonl")), server.folder.path("away"));
    std::fs::rename(&record, &away).unwrap();
    assert_eq!(server.look(&room)["waiting"], json!(["Red", "Blue"]));
    std::fs::rename(&away, &record).unwrap();

    let mut red = server.return_as(&room, &red);
    red.confirm(1, north());
    red.wait_until(|it| it["ready"] == json!(["Red"]));
    assert_eq!(server.restarted("").look(&room)["waiting"], json!(["Blue"]));
}

#[test]
fn a_seat_whose_welcome_was_lost_is_still_free_after_the_room_has_slept() {
    let server = Server::start("--sleep-after 0s");
    let room = server.create_joust(9, json!({}));
    let lost = server.hello(&room, json!({ "player": "Red" }));
    server.logged("joined");
    drop(lost);
    server.wait_for_health("awake", 0);
    assert_eq!(server.sit(&room, "Red").heard[0]["you"], "Red");
}

#[test]
fn a_room_does_not_expire_under_its_guests() {
    let server = Server::start("--keep-unfilled 8s --sleep-after 0s");
    let room = server.create_joust(9, json!({}));
    let mut red = server.sit(&room, "Red");
    let later = server.create_joust(9, json!({}));
    server.logged("expired");
    assert_eq!(server.look(&later)["cause"], "room");
    red.sync();
    drop(red);
    wait_until(|| format!("{:?}", server.files()), || server.files().is_empty().then_some(()));
}

/// The first release that had a server wrote these files. They must never be regenerated.
#[test]
fn a_room_in_format_1_wakes_whole() {
    let folder = Folder::new();
    for ending in ["room", "jsonl", "jsonl.keys", "jsonl.pending"] {
        folder.write(
            &format!("rooms/582fc493c362b3c9fb02.{ending}"),
            folder.read(format!("room-1.{ending}")),
        );
    }
    let server = Server::start_in(folder, "127.0.0.1:0", "--keep-abandoned 100years");
    let room = Room {
        id: "WHFQXC3Y078Y7EWT6FVN742SHS".into(),
        code: String::new(),
        key: json!("RPN1GMZ5D84F8WDF1Z0KCGDED2"),
    };
    let red = server.enter(
        &room,
        json!({ "player": "Red", "token": "REDREDREDREDREDREDREDREDRED", "key": room.key }),
    );
    assert_eq!(
        (&red.last("plan")["turn"], &red.last("plan")["confirmed"]),
        (&json!(2), &json!(true))
    );
    assert_eq!(
        (&red.last("chat")["name"], &red.last("chat")["text"]),
        (&json!("Ann"), &json!("Your move"))
    );
    assert_eq!(server.ask("/rooms", json!({ "type": "list" }))["rooms"][0]["title"], "Joust");
}
