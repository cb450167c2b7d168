//! One room's trouble is no other's, and the server stops cleanly.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use serde_json::json;
use tungstenite::{Message, protocol::frame::coding::CloseCode};

use super::{Client, Server, assert_refused, north};
use crate::common::{Folder, assert_contains, wait_until};

fn assert_another_room_plays(server: &Server) {
    let room = server.create_joust(1, json!({ "seats": { "Blue": "greedy" } }));
    let mut red = server.sit(&room, "Red");
    red.confirm(1, north());
    red.wait_for("end");
}

#[test]
fn a_room_whose_disk_never_answers_holds_up_no_other() {
    let server = Server::start("");
    let stuck = server.create_joust(9, json!({}));
    // Opening a pipe waits until something opens its other end.
    let record = server.file(".jsonl");
    server.folder.shell(&format!("rm {record} && mkfifo {record}")).ok();
    let _waiting: Vec<_> = (0..40).map(|_| server.hello(&stuck, json!({}))).collect();
    server.wait_for_health("connections", 40);
    assert_another_room_plays(&server);
}

#[test]
fn thinking_bots_and_a_guest_that_reads_nothing_hold_up_no_other_room() {
    let server = Server::start("");
    let hard = json!({ "Yellow": "search:hard", "Blue": "search:hard", "Green": "search:hard" });
    let busy: Vec<_> =
        (0..4).map(|_| server.create(json!({ "scenario": "alliance", "seats": hard }))).collect();
    let _waiting: Vec<_> = busy.iter().map(|room| server.sit(room, "Red")).collect();
    let crowded = server.create(json!({ "scenario": "legions", "seats": { "Blue": "greedy" } }));
    let _deaf = server.hello(&crowded, json!({}));
    assert_another_room_plays(&server);
    server.folder.run(&format!("join {} --as Red --bot greedy", server.link(&crowded))).ok();
}

#[test]
fn a_room_that_cannot_save_acknowledges_nothing_and_comes_back_with_the_disk() {
    let server = Server::start("");
    let room = server.create_joust(9, json!({}));
    let mut red = server.sit(&room, "Red");
    let in_the_way = server.folder.path(server.file(".jsonl") + ".pending.gridlock-new");
    std::fs::create_dir(&in_the_way).unwrap();
    red.confirm(1, north());
    let last_words: Vec<_> =
        std::iter::from_fn(|| red.socket.read().ok()).filter(Message::is_text).collect();
    assert_eq!(last_words, []);
    assert_contains(server.logged("failed")[0]["error"].as_str().unwrap(), &["cannot write"]);
    assert_another_room_plays(&server);

    std::fs::remove_dir(in_the_way).unwrap();
    let mut red = server.return_as(&room, &red.heard);
    red.confirm(1, north());
    red.wait_until(|it| it["ready"] == json!(["Red"]));
}

#[test]
fn a_damaged_room_is_logged_and_left_as_it_is() {
    for (ending, cause, words) in [
        (".room", "room", "no such room"),
        (".keys", "unavailable", "cannot be opened"),
        (".jsonl", "unavailable", "cannot be opened"),
    ] {
        let server = Server::start("");
        let room = server.create_joust(9, json!({}));
        let damaged = server.file(ending);
        server.folder.write(&damaged, "{\"");
        let server = server.restarted("");
        assert_refused(&server.look(&room), cause, words);
        assert_contains(server.logged("failed")[0]["error"].as_str().unwrap(), &[&damaged]);
        assert_eq!((server.files().len(), server.folder.read(damaged).as_str()), (3, "{\""));
        assert_another_room_plays(&server);
    }
}

#[test]
fn a_second_server_is_kept_out_of_the_folder() {
    let server = Server::start("");
    server.folder.run("server --listen 127.0.0.1:0").refused(&["another server has the rooms"]);
}

#[test]
fn sigterm_says_goodbye_to_guests_and_leaves_only_the_rooms() {
    let server = Server::start("");
    let room = server.create_joust(9, json!({}));
    let (mut red, _silent) = (server.sit(&room, "Red"), Client::connect(&server.address, "/"));
    server.folder.shell(&format!("kill -TERM {}", server.process.child.id())).ok();
    let last = std::iter::from_fn(|| red.socket.read().ok()).last();
    assert!(
        matches!(&last, Some(Message::Close(Some(it))) if it.code == CloseCode::Away),
        "{last:?}"
    );
    server.logged("stopped");
    assert_eq!(server.files().len(), 3, "{:?}", server.files());
    server.process.finish().ok();
}

#[test]
fn a_log_that_nobody_reads_stops_neither_the_rooms_nor_the_stop() {
    let folder = Folder::new();
    let mut command = folder.command("server --listen 127.0.0.1:0");
    let mut server = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    // Each is a line of the log, and together they are more than a pipe holds.
    for _ in 0..1500 {
        Client::hello(line.trim_start_matches("listening on "), "/", json!({}))
            .expect_refusal("room", true);
    }
    folder.shell(&format!("kill -TERM {}", server.id())).ok();
    wait_until(|| "the exit".into(), || server.try_wait().unwrap());
    assert!(server.wait().unwrap().success());
}
