//! A guest is as careful with what a host sends.

use std::net::TcpListener;

use serde_json::{Value, json};
use tungstenite::Message;

use crate::common::{Folder, Output};

/// Lets a bot join a mock host, which sends `messages`.
fn join(messages: impl Fn(&Folder) -> Vec<Value>) -> Output {
    let (folder, listener) = (Folder::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let guest =
        folder.start(&format!("join {} --as Red --bot greedy", listener.local_addr().unwrap()));
    let mut socket = tungstenite::accept(listener.accept().unwrap().0).unwrap();
    messages(&folder)
        .iter()
        .for_each(|message| _ = socket.send(Message::text(message.to_string())));
    guest.finish()
}

fn welcome(scenario: String) -> Value {
    json!({
        "type": "welcome", "version": 1, "ruleset": "Tactics", "rules": 1, "you": "Red", "token": "T",
        "players": [], "turns_played": 0, "scenario": scenario, "info": null,
    })
}

#[test]
fn a_host_that_misbehaves_is_refused_with_the_cause() {
    let turn = |orders| json!({ "type": "turn", "turn": 1, "orders": orders, "dice": "1", "hash": "0", "report": null });
    for (message, cause) in [
        (turn(json!({})), "another position"),
        (turn(json!({ "Red": { "b": [{ "Move": "West" }] } })), "belongs to Blue"),
        (json!({ "type": "turn" }), "malformed"),
        (json!({ "type": "end" }), "not a record"),
        (json!({ "type": "record", "text": "x".repeat(2 << 20) }), "larger than the match"),
    ] {
        join(|folder| vec![welcome(folder.read("joust.ron")), message.clone()])
            .refused(&["cannot be trusted", cause]);
    }
    join(|folder| vec![welcome(folder.read("joust.ron").replace("(7, 3)", "(60000, 60000)"))])
        .refused(&["the limit is 1024"]);
}

#[test]
fn a_hosts_words_cannot_steer_the_terminal() {
    let output = join(|_| {
        vec![json!({ "type": "refused", "cause": "new", "message": "no\u{1b}[2J", "fatal": true })]
    });
    output.refused(&["no\u{fffd}[2J"]);
}

#[test]
fn a_host_that_never_answers_is_given_up_on() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let output = Folder::new()
        .run(&format!("join {} --as Red --bot greedy", listener.local_addr().unwrap()));
    assert_eq!((output.status, output.err.contains("does not answer")), (Some(1), true));
}
