//! Hosts that are killed, and guests that are not there.

use std::time::Duration;

use serde_json::{Value, json};

use super::{Client, Host, north, with_three_players};
use crate::common::{Folder, assert_contains};

impl Host {
    fn killed_and_resumed(self, args: &str) -> Self {
        let Self { process, folder, .. } = self;
        drop(process);
        let process =
            folder.start(&format!("serve --resume host.jsonl --listen 127.0.0.1:0 --json {args}"));
        Self { address: process.told("listening on "), process, folder }
    }

    /// The seat of `earlier`, taken up again, and all that it is told up to its first status.
    fn return_as(&self, earlier: &[Value]) -> Client {
        let mut client =
            self.hello(json!({ "player": earlier[0]["you"], "token": earlier[0]["token"] }));
        client.wait_for("status");
        client
    }

    fn turns(&self) -> usize {
        self.folder.run("replay host.jsonl --json").json().len()
    }
}

#[test]
fn a_confirmation_outlives_its_host_and_is_not_in_the_record() {
    let host = Host::start("joust.ron");
    let (mut red, mut blue) = (host.sit("Red"), host.sit("Blue"));
    red.confirm(1, north());
    blue.wait_until(|it| it["ready"] == json!(["Red"]));
    let host = host.killed_and_resumed("");
    assert!(!host.folder.read("host.jsonl").contains("North"));

    let mut blue = host.return_as(&blue.heard);
    assert_eq!(blue.last("status")["ready"], json!(["Red"]));
    assert!(!json!(blue.heard).to_string().contains("North"));
    blue.confirm(1, json!({}));
    assert_eq!(blue.wait_for("turn")["orders"]["Red"], north());
}

#[test]
fn a_resumed_host_keeps_its_timer_and_takeover_unless_told_otherwise() {
    let host = Host::start("joust.ron --timer 500 --takeover 0");
    let (red, _blue) = (host.sit("Red"), host.sit("Blue"));
    let host = host.killed_and_resumed("--timer 400");
    let host = host.killed_and_resumed("");
    let mut red = host.return_as(&red.heard);
    assert!((300..=400).contains(&red.last("status")["seconds_left"].as_u64().unwrap()));
    red.confirm(1, json!({}));
    red.wait_for("turn");
    assert_contains(&host.folder.read("host.jsonl"), &[r#""greedy""#]);
}

#[test]
fn a_resumed_timed_match_waits_for_a_person() {
    let host = Host::start("joust.ron --timer 500");
    let (red, _blue) = (host.sit("Red"), host.sit("Blue"));
    let host = host.killed_and_resumed("--timer 1");
    std::thread::sleep(Duration::from_millis(2500));
    assert_eq!(host.turns(), 0);
    host.return_as(&red.heard).wait_for("turn");
}

#[test]
fn bots_do_not_finish_a_match_that_every_guest_has_left() {
    let host = Host::start("joust.ron --takeover 0");
    let (red, mut blue) = (host.sit("Red"), host.sit("Blue"));
    let red = red.leave();
    blue.wait_until(|it| it["ready"] == json!(["Red"]));
    drop(blue);
    host.process.told("left: Blue");
    std::thread::sleep(Duration::from_millis(500));
    assert_eq!(host.turns(), 0);
    assert_eq!(host.return_as(&red).last("plan")["turn"], 1);
}

#[test]
fn a_guest_who_returns_within_the_turn_finds_its_draft() {
    let host = Host::start("joust.ron --takeover 0");
    let (mut red, mut blue) = (host.sit("Red"), host.sit("Blue"));
    red.send(json!({ "type": "draft", "turn": 1, "orders": north() }));
    red.sync();
    let red = red.leave();
    blue.wait_until(|it| it["ready"] == json!(["Red"]));
    let red = host.return_as(&red);
    assert_eq!(
        (&red.last("draft")["orders"], &red.last("plan")["confirmed"]),
        (&north(), &json!(false))
    );
}

#[test]
fn the_timer_does_not_wait_for_a_player_who_is_out() {
    let folder = with_three_players();
    folder.write("kill.ron", r#"[{"b": [Melee(Unit("c"))]}]"#);
    folder.run("run three.ron --orders kill.ron --record old.jsonl").ok();
    let host = Host::start_in(folder, "--resume old.jsonl --timer 500");
    let (_a, mut b) = (host.sit("A"), host.sit("B"));
    b.sync();
    assert!(b.last("status")["seconds_left"].is_u64(), "{}", b.last("status"));
}

#[test]
fn join_finds_out_that_it_cannot_save_before_it_takes_a_seat() {
    let host = Host::start("joust.ron --seat Blue=greedy");
    let join = |args: &str| format!("join {} --as Red --bot greedy {args}", host.address);
    let output = host.folder.run(&join("--record absent/r.jsonl"));
    assert_eq!(output.out, "");
    output.refused(&["cannot save to absent/r.jsonl"]);
    Folder::new().write("matches", "a file").run(&join("")).refused(&["cannot create", "matches"]);
    host.sit("Red");
}

#[test]
fn a_token_that_cannot_be_kept_is_shown_instead() {
    let (host, folder) = (Host::start("joust.ron"), Folder::new());
    let join = format!("join {} --as Red --bot greedy", host.address);
    let guest = folder.write("seats", "a file").start(&join);
    assert_contains(&guest.told("warning: "), &["token cannot be kept", "seats"]);
    let token = guest.told("To get the seat back after a crash, join with --token ");
    drop(guest);
    assert_eq!(host.return_as(&[json!({ "you": "Red", "token": token })]).heard[0]["you"], "Red");
}

#[cfg(unix)]
#[test]
fn a_host_resumed_through_a_link_still_asks_for_its_tokens() {
    let host = Host::start("joust.ron");
    host.sit("Red");
    let Host { process, folder, .. } = host;
    drop(process);
    std::os::unix::fs::symlink("host.jsonl", folder.path("latest.jsonl")).unwrap();
    let process = folder.start("serve --resume latest.jsonl --listen 127.0.0.1:0");
    let host = Host { address: process.told("listening on "), process, folder };
    host.hello(json!({ "player": "Red" })).expect_refusal("seat", true);
}

#[test]
fn seats_given_to_bots_on_resuming_wait_for_nobody() {
    let host = Host::start("joust.ron");
    let _guests = (host.sit("Red"), host.sit("Blue"));
    host.killed_and_resumed("--seat Red=greedy --seat Blue=greedy").finish();
}

#[test]
fn run_plays_the_orders_that_were_confirmed() {
    let host = Host::start("joust.ron");
    let mut red = host.sit("Red");
    red.confirm(1, north());
    red.wait_until(|it| it["ready"] == json!(["Red"]));
    red.confirm(1, json!("malformed"));
    red.expect_refusal("repeated", false);
    drop(host.process);
    let turns = host.folder.run("run --resume host.jsonl --turns 1 --json").json();
    assert_eq!(turns[0]["units"][0]["at"], json!([1, 0]));
}

#[test]
fn a_takeover_can_be_called_off_when_resuming() {
    let host = Host::start("joust.ron --takeover 0");
    let (red, _blue) = (host.sit("Red"), host.sit("Blue"));
    let host = host.killed_and_resumed("--no-takeover");
    let mut red = host.return_as(&red.heard);
    red.sync();
    red.sync();
    assert_eq!(red.last("status")["absent"], json!(["Blue"]));
}

#[test]
fn only_the_host_can_pause_and_a_pause_outlives_it() {
    let host = Host::start("joust.ron --timer 500");
    let key = host.process.told("key for pausing: ");
    let (mut red, _blue) = (host.sit("Red"), host.sit("Blue"));
    red.send(json!({ "type": "pause" }));
    red.expect_refusal("key", false);
    host.hello(json!({ "key": "guess" })).expect_refusal("key", true);
    let mut owner = host.hello(json!({ "key": key }));
    owner.send(json!({ "type": "pause" }));
    assert!(red.wait_until(|it| it["paused"] == true)["seconds_left"].is_null());
    assert!(!json!(red.heard).to_string().contains(&key));

    let host = host.killed_and_resumed("");
    let mut red = host.return_as(&red.heard);
    assert_eq!(red.last("status")["paused"], true);
    let mut owner = host.hello(json!({ "key": key }));
    owner.send(json!({ "type": "unpause" }));
    assert_eq!(red.wait_until(|it| it["paused"] == false)["seconds_left"], 500);
}

/// The first release's host wrote these files. They must never be regenerated.
#[test]
fn the_code_and_tokens_of_the_first_release_still_open_their_seats() {
    let host = Host::start("--resume hosted-1.record.jsonl");
    let keys: Value =
        serde_json::from_str(&host.folder.read("hosted-1.record.jsonl.keys")).unwrap();
    host.hello(json!({ "player": "Red", "code": keys["code"] })).expect_refusal("seat", true);
    let mut red =
        host.hello(json!({ "player": "Red", "code": keys["code"], "token": keys["tokens"][0] }));
    assert_eq!(red.wait_for("plan")["turn"], 1);
}
