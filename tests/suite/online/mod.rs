//! Online play, with real processes and sockets on loopback.

mod crowds;
mod goals;
mod matches;
mod refusals;
mod resigning;
mod restarts;
mod secrets;
mod wary_guest;

use std::{net::TcpStream, time::Duration};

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
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.set_nodelay(true).unwrap();
        Client {
            socket: tungstenite::client(format!("ws://{}/", self.address), stream).unwrap().0,
            heard: Vec::new(),
        }
    }

    fn hello(&self, fields: Value) -> Client {
        let mut hello = json!({ "type": "hello", "version": 1 });
        hello.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        let mut client = self.connect();
        client.send(hello);
        client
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
