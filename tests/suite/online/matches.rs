//! Whole matches, with drops and kills on the way.

use std::sync::Barrier;

use serde_json::json;

use super::Host;
use crate::common::{Folder, Running, assert_contains, wait_until};

fn bots_play(args: &str, players: &[&str]) {
    let host = Host::start(args);
    let guests: Vec<_> = players.iter().map(|player| host.bot(player)).collect();
    let printed: Vec<_> = guests.into_iter().map(|guest| guest.finish().ok()).collect();
    assert!(players.iter().all(
        |player| host.folder.read(format!("{player}.jsonl")) == host.folder.read("host.jsonl")
    ));
    let replayed = host.finish();
    assert!(printed.iter().all(|it| *it == replayed));
}

#[test]
fn two_bots_play_to_the_end_and_all_get_the_record() {
    bots_play("skirmish", &["Red", "Blue"]);
}

#[test]
fn six_bots_play_reactor() {
    bots_play("reactor --players 6", &["Yellow", "Red", "Blue", "Grey", "Purple", "White"]);
}

const EIGHT: [&str; 8] = ["A", "B", "C", "D", "E", "F", "G", "H"];

fn with_eight_players() -> Folder {
    let players = EIGHT.iter().zip(0..).map(|(name, x)| {
        format!(r#"(name: "{name}", units: [(id: "{name}", kind: "k", at: ({x}, 0))]),"#)
    });
    let kinds = r#"{"k": (hp: 30, melee: (damage: 4))}"#;
    let folder = Folder::new();
    folder.write("eight.ron", format!(r#"Tactics(name: "Eight", map: (size: (8, 6)), rules: (round_limit: 5), kinds: {kinds}, players: [{}])"#, players.collect::<String>()));
    folder
}

#[test]
fn eight_bots_play_to_the_end() {
    let host = Host::start_in(with_eight_players(), "eight.ron");
    let printed = EIGHT.map(|player| host.bot(player)).map(|guest| guest.finish().ok());
    assert_eq!(printed.to_vec(), vec![host.finish(); 8]);
}

#[test]
fn eight_players_confirm_at_the_same_instant() {
    let (host, barrier) = (Host::start_in(with_eight_players(), "eight.ron"), Barrier::new(8));
    std::thread::scope(|scope| {
        for (player, mut client) in EIGHT.map(|player| (player, host.sit(player))) {
            let barrier = &barrier;
            scope.spawn(move || {
                for turn in 1..=5 {
                    barrier.wait();
                    client.confirm(turn, json!({ player: [{ "Move": "South" }] }));
                    client.wait_for("turn");
                }
                client.wait_for("end");
            });
        }
    });
    assert_eq!(host.finish().lines().last().unwrap().matches(",5],\"hp\"").count(), 8);
}

#[test]
#[ignore = "needs Python with the websockets package"]
fn the_python_bot_plays_to_the_end() {
    for (scenario, player) in [("arcana", "Blue"), ("reactor", "Yellow")] {
        let host = Host::start(scenario);
        let mut python = host.folder.program("python3");
        python.args([
            concat!(env!("CARGO_MANIFEST_DIR"), "/examples/bot.py"),
            &host.address,
            player,
        ]);
        [Running::new(python), host.bot("Red")]
            .into_iter()
            .for_each(|guest| _ = guest.finish().ok());
        host.finish();
    }
}

#[test]
fn a_draft_counts_when_the_time_runs_out() {
    let host = Host::start("joust.ron --timer 2");
    let mut red = host.sit("Red");
    red.send(json!({ "type": "draft", "turn": 1, "orders": { "r": [{ "Move": "North" }] } }));
    red.sync();
    let _blue = host.sit("Blue");
    assert_eq!(red.wait_for("turn")["report"]["units"][0]["at"], json!([1, 0]));
}

#[test]
fn a_confirmation_can_be_withdrawn_and_everyone_sees_who_is_ready() {
    let host = Host::start("joust.ron");
    let [mut red, mut blue] = ["Red", "Blue"].map(|player| host.sit(player));
    red.confirm(1, json!({ "r": [{ "Move": "North" }] }));
    blue.wait_until(|it| it["ready"] == json!(["Red"]));
    red.send(json!({ "type": "withdraw", "turn": 1 }));
    blue.wait_until(|it| it["ready"] == json!([]));
    blue.confirm(1, json!({}));
    red.confirm(1, json!({ "r": [{ "Move": "South" }] }));
    assert_eq!(blue.wait_for("turn")["report"]["units"][0]["at"], json!([1, 2]));
}

/// Blue, a real guest, has confirmed round 2, and Red has not.
fn in_mid_round(host: &Host) -> (super::Client, Running) {
    let (mut red, blue) = (host.sit("Red"), host.bot("Blue"));
    red.confirm(1, json!({}));
    red.wait_until(|it| it["turn"] == 2 && it["ready"] == json!(["Blue"]));
    (red, blue)
}

fn red_bot_returns(host: &Host, red: &super::Client) -> Running {
    let token = red.heard[0]["token"].as_str().unwrap();
    host.folder
        .start(&format!("join {} --as Red --bot greedy --json --token {token}", host.address))
}

#[test]
fn a_killed_guest_gets_its_seat_back_by_itself() {
    let host = Host::start("skirmish");
    let (mut red, blue) = in_mid_round(&host);
    drop(blue);
    red.wait_until(|it| it["absent"] == json!(["Blue"]));
    let guests = [host.bot("Blue"), red_bot_returns(&host, &red)];
    red.expect_refusal("replaced", true);
    assert_eq!(guests.map(|guest| guest.finish().ok()).to_vec(), vec![host.finish(); 2]);
}

#[test]
fn a_killed_host_resumes_with_no_turn_lost() {
    let host = Host::start("skirmish");
    let (red, blue) = in_mid_round(&host);
    let Host { process, address, folder } = host;
    drop(process);
    blue.told("reconnecting");
    for suffix in ["", ".keys"] {
        std::fs::rename(
            folder.path(format!("host.jsonl{suffix}")),
            folder.path(format!("old.jsonl{suffix}")),
        )
        .unwrap();
    }
    let host = Host {
        process: folder.start(&format!(
            "serve --resume old.jsonl --record host.jsonl --listen {address} --json"
        )),
        address,
        folder,
    };
    host.process.told("listening on ");
    let printed = [red_bot_returns(&host, &red), blue].map(|guest| guest.finish().ok());
    let first: serde_json::Value =
        serde_json::from_str(printed[0].lines().next().unwrap()).unwrap();
    assert_eq!(first, red.heard.iter().find(|it| it["type"] == "turn").unwrap()["report"]);
    assert_eq!(printed.to_vec(), vec![host.finish(); 2]);
}

#[test]
fn a_guest_that_was_away_at_the_end_still_gets_the_result() {
    let folder = Folder::new();
    folder.write("joust.ron", folder.read("joust.ron").replace("speed_miss: 0", "round_limit: 1"));
    let host = Host::start_in(folder, "joust.ron");
    let (mut red, mut blue) = (host.sit("Red"), host.sit("Blue"));
    red.confirm(1, json!({}));
    red.sync();
    red.socket.close(None).unwrap();
    blue.wait_until(|it| it["absent"] == json!(["Red"]));
    blue.confirm(1, json!({}));
    blue.wait_for("end");
    drop(blue);
    assert_eq!(red_bot_returns(&host, &red).finish().ok(), host.finish());
}

#[test]
fn a_host_that_closes_on_its_last_guests_return_still_tells_that_guest_everything() {
    for _ in 0..30 {
        let host = Host::start("joust.ron");
        let (mut red, mut blue) = (host.sit("Red"), host.sit("Blue"));
        red.sync();
        let token = red.leave()[0]["token"].clone();
        blue.wait_until(|it| it["absent"] == json!(["Red"]));
        blue.send(json!({ "type": "resign" }));
        blue.wait_for("end");
        host.hello(json!({ "player": "Red", "token": token })).wait_for("end");
    }
}

#[test]
fn an_abandoned_seat_goes_to_a_bot() {
    let host = Host::start("skirmish --takeover 0");
    let (red, blue) = in_mid_round(&host);
    drop(red);
    blue.finish().ok();
    wait_until(
        || host.process.err(),
        || host.process.err().contains("a bot takes over for Red").then_some(()),
    );
    assert_contains(&host.folder.read("host.jsonl"), &[r#"{"seats":["greedy","human"]"#]);
    host.finish();
}
