//! Online play, with real processes and sockets on loopback.

mod crowds;
mod goals;
mod lines;
mod matches;
mod refusals;
mod resigning;
mod restarts;
mod secrets;
pub mod server;
mod slow_line;
mod wary_guest;

use std::{
    io::{Read, Write},
    net::TcpStream,
    time::Duration,
};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use crate::common::{Folder, Running};

/// A, B and C in `three.ron`, each for themselves. B can kill C with one blow.
fn with_three_players() -> Folder {
    let folder = Folder::new();
    folder.write(
        "three.ron",
        r#"Tactics(name: "Three", map: (size: (9, 1)), kinds: {"k": (hp: 1, melee: (damage: 1, accuracy: 100))},
            players: [(name: "A", units: [(id: "a", kind: "k", at: (0, 0))]), (name: "B", units: [(id: "b", kind: "k", at: (7, 0))]),
                      (name: "C", units: [(id: "c", kind: "k", at: (8, 0))])])"#,
    );
    folder
}

fn dial(address: &str) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}

/// The whole reply to a request with that `head`.
fn http(address: &str, head: &str) -> String {
    let (mut stream, mut reply) = (dial(address), String::new());
    stream.write_all(format!("{head}\r\n").as_bytes()).unwrap();
    stream.read_to_string(&mut reply).unwrap();
    reply
}

fn north() -> Value {
    json!({ "r": [{ "Move": "North" }] })
}

pub struct Host {
    pub process: Running,
    pub address: String,
    pub folder: Folder,
}

impl Host {
    /// Serves on a free port, and records in `host.jsonl`.
    pub fn start(args: &str) -> Self {
        Self::start_in(Folder::new(), args)
    }

    fn start_in(folder: Folder, args: &str) -> Self {
        let process =
            folder.start(&format!("serve {args} --listen 127.0.0.1:0 --record host.jsonl --json"));
        Self { address: process.told("listening on "), process, folder }
    }

    fn bot(&self, player: &str) -> Running {
        self.folder.start(&format!(
            "join {} --as {player} --bot greedy --json --record {player}.jsonl",
            self.address
        ))
    }

    fn connect(&self) -> Client {
        Client::connect(&self.address, "/")
    }

    fn hello(&self, fields: Value) -> Client {
        Client::hello(&self.address, "/", fields)
    }

    /// Takes a seat, and reads up to the first status.
    fn sit(&self, player: &str) -> Client {
        let mut client = self.hello(json!({ "player": player }));
        client.wait_for("status");
        client
    }

    /// Waits for the end, checks that the record replays as the host printed it, and returns that.
    fn finish(self) -> String {
        let printed = self.process.finish().ok();
        assert!(printed.lines().last().unwrap().contains("\"winners\""));
        let replayed = self.folder.run("replay host.jsonl --json").ok();
        assert!(replayed.ends_with(&printed));
        replayed
    }
}

/// A guest that speaks the protocol by hand.
struct Client {
    socket: WebSocket<TcpStream>,
    heard: Vec<Value>,
}

impl Client {
    fn connect(address: &str, path: &str) -> Self {
        let (socket, _) =
            tungstenite::client(format!("ws://{address}{path}"), dial(address)).unwrap();
        Self { socket, heard: Vec::new() }
    }

    fn hello(address: &str, path: &str, fields: Value) -> Self {
        let mut hello = json!({ "type": "hello", "version": 1 });
        hello.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        let mut client = Self::connect(address, path);
        client.send(hello);
        client
    }

    fn last(&self, kind: &str) -> &Value {
        self.heard.iter().rfind(|it| it["type"] == kind).unwrap_or(&Value::Null)
    }

    /// Hangs up, and gives all that it has heard.
    fn leave(self) -> Vec<Value> {
        self.heard
    }

    fn send(&mut self, message: Value) {
        self.socket.send(Message::text(message.to_string())).unwrap();
    }

    fn confirm(&mut self, turn: u32, orders: Value) {
        self.send(json!({ "type": "confirm", "turn": turn, "orders": orders }));
    }

    #[track_caller]
    fn wait_until(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        // Bounded, since pings would keep a wait going for ever.
        for _ in 0..200 {
            let message = self
                .socket
                .read()
                .unwrap_or_else(|error| panic!("{error} after {:?}", self.heard.last()));
            if let Message::Text(text) = message {
                let message = self.heard.push_mut(serde_json::from_str(&text).unwrap());
                if wanted(message) {
                    return message.clone();
                }
            }
        }
        panic!("it did not come: {:?}", self.heard.last());
    }

    #[track_caller]
    fn wait_for(&mut self, kind: &str) -> Value {
        self.wait_until(|message| message["type"] == kind)
    }

    #[track_caller]
    fn expect_refusal(&mut self, cause: &str, fatal: bool) {
        let refusal = self.wait_for("refused");
        assert_eq!(
            (&refusal["cause"], &refusal["fatal"]),
            (&json!(cause), &json!(fatal)),
            "{refusal}"
        );
    }

    /// Returns once the host has handled all that was sent before.
    fn sync(&mut self) {
        self.send(json!({ "type": "withdraw", "turn": 0 }));
        self.expect_refusal("stale", false);
    }
}
