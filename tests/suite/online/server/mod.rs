//! `gridlock server` and its rooms.

mod days;
#[cfg(unix)]
mod hardship;
mod kills;
mod limits;
mod page;
#[cfg(unix)]
mod proxies;
mod rooms;
mod secrets;

use serde_json::{Value, json};

use super::{Client, http, north};
use crate::common::{Folder, Running, wait_until};

pub struct Server {
    pub process: Running,
    pub address: String,
    pub folder: Folder,
}

/// What `created` says.
#[derive(Clone)]
pub struct Room {
    id: String,
    code: String,
    key: Value,
}

impl Room {
    fn of(message: &Value) -> Self {
        let text = |field: &str| {
            message["room"][field].as_str().unwrap_or_else(|| panic!("{message}")).into()
        };
        Self { id: text("id"), code: text("code"), key: message["key"].clone() }
    }

    fn path(&self) -> String {
        format!("/r/{}", self.id)
    }
}

impl Server {
    pub fn start(args: &str) -> Self {
        Self::start_in(Folder::new(), "127.0.0.1:0", args)
    }

    pub fn start_in(folder: Folder, listen: &str, args: &str) -> Self {
        let process = folder.start(&format!("server --listen {listen} {args}"));
        let find =
            || Some(process.out().strip_prefix("listening on ")?.split_once('\n')?.0.to_owned());
        Self { address: wait_until(|| process.err(), find), process, folder }
    }

    /// Kills it, and starts it at the same address.
    pub fn restarted(self, args: &str) -> Self {
        drop(self.process);
        Self::start_in(self.folder, &self.address, args)
    }

    /// The one answer to `question`.
    fn ask(&self, path: &str, question: Value) -> Value {
        let mut client = Client::connect(&self.address, path);
        client.send(question);
        client.wait_until(|_| true)
    }

    fn try_create(&self, mut fields: Value) -> Value {
        fields["type"] = json!("create");
        self.ask("/rooms", fields)
    }

    pub fn create(&self, fields: Value) -> Room {
        Room::of(&self.try_create(fields))
    }

    /// Of `joust.ron`, which ends after so many rounds.
    fn create_joust(&self, rounds: u32, mut fields: Value) -> Room {
        let limit = format!("speed_miss: 0, round_limit: {rounds}");
        fields["text"] = self.folder.read("joust.ron").replace("speed_miss: 0", &limit).into();
        self.create(fields)
    }

    fn link(&self, room: &Room) -> String {
        format!("http://{}{}", self.address, room.path())
    }

    fn hello(&self, room: &Room, fields: Value) -> Client {
        Client::hello(&self.address, &room.path(), fields)
    }

    /// Comes in as a social guest, and reads up to the first status.
    fn enter(&self, room: &Room, mut fields: Value) -> Client {
        fields["social"] = json!(true);
        let mut client = self.hello(room, fields);
        client.wait_for("status");
        client
    }

    fn sit(&self, room: &Room, player: &str) -> Client {
        self.enter(room, json!({ "player": player }))
    }

    /// In the seat that `earlier` had.
    fn return_as(&self, room: &Room, earlier: &[Value]) -> Client {
        self.hello(
            room,
            json!({ "player": earlier[0]["you"], "token": earlier[0]["token"], "social": true }),
        )
    }

    fn look(&self, room: &Room) -> Value {
        self.ask(&room.path(), json!({ "type": "look" }))
    }

    fn health(&self) -> Value {
        let reply = http(&self.address, "GET /health HTTP/1.0\r\n");
        serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap()
    }

    #[track_caller]
    fn wait_for_health(&self, field: &str, count: u64) {
        wait_until(|| self.health().to_string(), || (self.health()[field] == count).then_some(()));
    }

    /// The entries of the log that are of that event, once there is one.
    #[track_caller]
    fn logged(&self, event: &str) -> Vec<Value> {
        let find = || {
            let log = self.process.err();
            let entries = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
            Some(entries.filter(|it| it["event"] == event).collect::<Vec<_>>())
                .filter(|it| !it.is_empty())
        };
        wait_until(|| format!("`{event}` in:\n{}", self.process.err()), find)
    }

    /// Of the files in the folder of rooms, as paths in the data folder.
    fn files(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.folder.path("rooms")).unwrap();
        let names = entries.map(|it| format!("rooms/{}", it.unwrap().file_name().display()));
        names.filter(|name| name != "rooms/lock").collect()
    }

    /// The only one with that ending.
    fn file(&self, ending: &str) -> String {
        let [name] = self
            .files()
            .into_iter()
            .filter(|it| it.ends_with(ending))
            .collect::<Vec<_>>()
            .try_into()
            .unwrap();
        name
    }
}

#[track_caller]
fn assert_refused(answer: &Value, cause: &str, words: &str) {
    let is_so =
        answer["cause"] == cause && answer["message"].as_str().is_some_and(|it| it.contains(words));
    assert!(is_so, "{answer}");
}
