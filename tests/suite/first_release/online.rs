//! `serve`, `join` and version 1 of the protocol, over loopback. The binary is `Cli::main`.

use std::{
    fs::File,
    net::TcpStream,
    process::{Child, Command, Stdio},
};

use gridlock::cli::Cli;
use serde_json::{Value, json};
use tungstenite::WebSocket;

use super::{
    nim::{NIM, Nim},
    reactor::CORNER,
    support::{Folder, JOUST, PATIENCE, assert_json, json_lines, wait_for},
};

/// The binary, with its output in `NAME.out` and `NAME.err`, and its data in the folder.
struct Running(Child);

impl Running {
    fn start(folder: &Folder, name: &str, command: &str) -> Self {
        let log = |kind| File::create(folder.path(&format!("{name}.{kind}"))).unwrap();
        let mut binary = Command::new(env!("CARGO_BIN_EXE_gridlock"));
        binary.args(&folder.args(command)[1..]).env("GRIDLOCK_HOME", folder.path("home"));
        Self(binary.stdin(Stdio::null()).stdout(log("out")).stderr(log("err")).spawn().unwrap())
    }

    fn status(mut self) -> Option<i32> {
        wait_for(|| self.0.try_wait().unwrap()).code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The rest of the line in which the host says `label`.
fn announced(folder: &Folder, label: &str) -> String {
    wait_for(|| Some(folder.read("host.err").split_once(label)?.1.split_once('\n')?.0.to_owned()))
}

struct Guest(WebSocket<TcpStream>);

impl Guest {
    fn hello(folder: &Folder, player: &str) -> Self {
        let address = announced(folder, "listening on ");
        let stream = TcpStream::connect(&address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let mut guest = Self(tungstenite::client(format!("ws://{address}/"), stream).unwrap().0);
        guest.send(json!({ "type": "hello", "version": 1, "player": player }));
        guest
    }

    fn send(&mut self, message: Value) {
        self.0.send(message.to_string().into()).unwrap();
    }

    /// The next message of that type.
    fn next(&mut self, kind: &str) -> Value {
        wait_for(|| {
            let message: Value =
                serde_json::from_slice(&self.0.read().unwrap().into_data()).ok()?;
            (message["type"] == kind).then_some(message)
        })
    }

    fn leave(mut self) {
        self.next("end");
        while self.0.read().is_ok() {}
    }
}

#[test]
fn guests_speak_the_protocol() {
    let folder = Folder::with(&[("joust.ron", &JOUST.replace("hp: 25", "hp: 20"))]);
    let command = "serve @joust.ron --listen 127.0.0.1:0 --seed 7 --record @r.jsonl --json";
    let host = Running::start(&folder, "host", command);
    let mut red = Guest::hello(&folder, "Red");
    let welcome = red.next("welcome");
    assert_json(
        &welcome,
        json!({
            "version": 1, "ruleset": "Tactics", "rules": 1, "you": "Red", "turns_played": 0,
            "players": [{ "name": "Red", "team": 0 }, { "name": "Blue", "team": 1 }],
            "info": { "map": { "edges": "Wrap" }, "unit_kinds": { "r": "knight" } },
        }),
    );
    assert!(welcome["token"].is_string() && welcome["scenario"].is_string());
    assert_json(
        &red.next("plan"),
        json!({
            "turn": 1, "acting": ["Red", "Blue"], "confirmed": false,
            "state": { "units": [{ "id": "r", "at": [1, 1] }, { "id": "b", "at": [5, 1] }] },
        }),
    );
    assert_json(
        &red.next("status"),
        json!({ "turn": 1, "ready": [], "absent": ["Blue"], "bots": [], "seconds_left": null }),
    );
    let taken = Guest::hello(&folder, "Red").next("refused");
    assert_json(&taken, json!({ "cause": "seat", "fatal": true }));

    let charge = json!({ "r": [{ "Move": "West" }, { "Melee": { "Unit": "b" } }] });
    let step = json!({ "b": [{ "Move": "East" }] });
    for (message, cause) in [
        (json!({ "type": "draft", "turn": 1, "orders": step }), "illegal"),
        (json!({ "type": "draft", "turn": 2, "orders": charge }), "stale"),
        (json!({ "type": "withdraw", "turn": 1 }), "repeated"),
    ] {
        red.send(message);
        assert_json(&red.next("refused"), json!({ "cause": cause, "fatal": false }));
    }
    red.send(json!({ "type": "confirm", "turn": 1, "orders": {} }));
    red.send(json!({ "type": "withdraw", "turn": 1 }));
    red.send(json!({ "type": "draft", "turn": 1, "orders": charge }));
    // Its refusal shows that the host has read all that came before.
    red.send(json!({ "type": "withdraw", "turn": 2 }));
    assert_eq!(red.next("refused")["cause"], "stale");
    red.send(json!({ "type": "confirm", "turn": 1 }));
    let mut blue = Guest::hello(&folder, "Blue");
    blue.next("plan");
    blue.send(json!({ "type": "confirm", "turn": 1, "orders": step }));

    let turn = red.next("turn");
    assert_json(
        &turn,
        json!({
            "turn": 1, "orders": { "Red": charge, "Blue": step },
            "dice": "14788530201789273508", "hash": "d68b7c192467f336a372f876c1801905",
            "report": { "outcome": { "winners": ["Red"], "reason": "annihilation" } },
        }),
    );
    assert!(red.next("record")["text"].is_string());
    red.leave();
    blue.leave();
    assert_eq!(host.status(), Some(0));
    assert_eq!(json_lines(&folder.read("host.out")), json!([turn["report"]]));
    assert_eq!(folder.run("replay @r.jsonl --json").json(), json!([turn["report"]]));
}

#[test]
fn a_bot_joins_with_the_code() {
    let folder = Folder::with(&[("corner.ron", &CORNER.replace("(4, 3)", "(2, 2)"))]);
    let command = "serve @corner.ron --listen 127.0.0.1:0 --require-code --seat Red=random --json";
    let host = Running::start(&folder, "host", command);
    let (address, code) = (announced(&folder, "listening on "), announced(&folder, "code: "));
    let join = format!("join {address} --as Yellow --bot random --seed 1 --json --record @r.jsonl");
    assert_eq!(Running::start(&folder, "stranger", &join).status(), Some(2));
    let guest = Running::start(&folder, "guest", &format!("{join} --code {code}"));
    assert_eq!((guest.status(), host.status()), (Some(0), Some(0)));
    let played = folder.run("replay @r.jsonl --json").ok();
    assert!(played.contains("last_standing"));
    assert_eq!([folder.read("host.out"), folder.read("guest.out")], [played.as_str(); 2]);
}

#[test]
fn a_ruleset_of_ones_own_is_served() {
    let folder = Folder::with(&[("nim.ron", &NIM.replace('9', "3"))]);
    let args =
        folder.args("serve @nim.ron --listen 127.0.0.1:0 --seat Second=greedy --record @r.jsonl");
    let mut log = File::create(folder.path("host.err")).unwrap();
    let host = std::thread::spawn(move || {
        Cli::default().ruleset::<Nim>().run(args, &mut std::io::sink(), &mut log)
    });
    let mut guest = Guest::hello(&folder, "First");
    assert_json(&guest.next("welcome"), json!({ "ruleset": "Nim", "rules": 1 }));
    assert_json(&guest.next("plan"), json!({ "acting": ["First"], "state": { "sticks": 3 } }));
    guest.send(json!({ "type": "confirm", "turn": 1, "orders": 3 }));
    assert_eq!(guest.next("turn")["report"]["outcome"]["winners"], json!(["First"]));
    guest.leave();
    wait_for(|| host.is_finished().then_some(()));
    assert_eq!(host.join().unwrap(), 0);
}
