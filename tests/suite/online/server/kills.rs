//! The server is killed again and again, while rooms are being made and played.

use std::{
    collections::BTreeMap,
    net::TcpStream,
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use super::{Room, Server};
use crate::common::wait_until;

const KILLS: usize = 100;
const TABLES: usize = 8;
const ROUNDS: u64 = 6;
const OPTIONS: &str = "--rooms-per-hour 1000000 --max-per-address 1000 --sleep-after 0s";
const SEATS: [(&str, &str); 2] = [("Red", "r"), ("Blue", "b")];

/// Each method gives `None` once the server has died.
struct Guest(WebSocket<TcpStream>);

impl Guest {
    fn open(address: &str, path: &str, first: Value) -> Option<Self> {
        let stream = TcpStream::connect(address).ok()?;
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.set_nodelay(true).ok()?;
        let mut guest = Self(tungstenite::client(format!("ws://{address}{path}"), stream).ok()?.0);
        guest.0.send(Message::text(first.to_string())).ok()?;
        Some(guest)
    }

    fn next(&mut self) -> Option<Value> {
        loop {
            if let Message::Text(text) = self.0.read().ok()? {
                return Some(serde_json::from_str(&text).unwrap());
            }
        }
    }
}

/// All that the server has acknowledged of one room.
struct Ledger {
    room: Room,
    /// Whether each seat has been welcomed.
    is_seated: [bool; 2],
    turns: Vec<Value>,
    /// By turn and seat.
    confirmed: BTreeMap<(u64, usize), Value>,
    is_over: bool,
}

impl Ledger {
    /// Takes the seat, and holds all that it is told to what has been acknowledged before.
    fn join(&mut self, address: &str, seat: usize) -> Option<Guest> {
        let (player, token) = (SEATS[seat].0, format!("{}{seat}", self.room.id));
        let hello =
            |field: &str| json!({ "type": "hello", "version": 1, "player": player, field: token });
        let mut guest = Guest::open(address, &self.room.path(), hello("token"))?;
        let mut welcome = guest.next()?;
        if welcome["cause"] == "token" && !self.is_seated[seat] {
            guest = Guest::open(address, &self.room.path(), hello("claim"))?;
            welcome = guest.next()?;
        }
        assert!(welcome["turns_played"].as_u64() >= Some(self.turns.len() as u64), "{welcome}");
        self.is_seated[seat] = true;
        Some(guest)
    }

    /// Reads up to the message that is `wanted`, or the end.
    fn read(
        &mut self,
        guest: &mut Guest,
        seat: usize,
        wanted: impl Fn(&Value) -> bool,
    ) -> Option<Value> {
        loop {
            let message = guest.next()?;
            let turn = message["turn"].as_u64().unwrap_or_default();
            match message["type"].as_str().unwrap() {
                "turn" => self.check_turn(turn, &message),
                "plan" if self.confirmed.contains_key(&(turn, seat)) => {
                    assert_eq!(message["confirmed"], true, "a confirmation is lost");
                }
                "refused" => panic!("{message}"),
                "end" => self.is_over = true,
                _ => {}
            }
            if wanted(&message) || message["type"] == "end" {
                return Some(message);
            }
        }
    }

    fn check_turn(&mut self, turn: u64, message: &Value) {
        for (&(_, seat), orders) in self.confirmed.range((turn, 0)..=(turn, 1)) {
            assert_eq!(message["orders"][SEATS[seat].0], *orders, "other orders were played");
        }
        match self.turns.get(turn as usize - 1) {
            Some(earlier) => assert_eq!(message, earlier),
            None => self.turns.push(message.clone()),
        }
    }

    fn play(&mut self, address: &str, progress: &AtomicUsize) -> Option<()> {
        let mut guests = [self.join(address, 0)?, self.join(address, 1)?];
        loop {
            let mut plans = Vec::new();
            for (seat, guest) in guests.iter_mut().enumerate() {
                plans.push(self.read(guest, seat, |it| it["type"] == "plan")?);
            }
            if self.is_over {
                return Some(());
            }
            for (seat, plan) in plans.iter().enumerate().filter(|(_, it)| it["confirmed"] == false)
            {
                // They differ from try to try, so that a lost confirmation cannot be made good.
                let way = ["North", "South"][progress.fetch_add(1, Relaxed) % 2];
                let (turn, orders) =
                    (plan["turn"].as_u64()?, json!({ SEATS[seat].1: [{ "Move": way }] }));
                let confirm = json!({ "type": "confirm", "turn": turn, "orders": orders });
                guests[seat].0.send(Message::text(confirm.to_string())).ok()?;
                let is_ready =
                    |it: &Value| it["ready"] == json!([SEATS[seat].0]) && it["turn"] == turn;
                self.read(&mut guests[seat], seat, |it| is_ready(it) || it["type"] == "turn")?;
                self.confirmed.insert((turn, seat), orders);
            }
        }
    }
}

/// Plays its latest room to the end, or makes the next.
fn keep_busy(
    ledgers: &mut Vec<Ledger>,
    address: &str,
    scenario: &str,
    progress: &AtomicUsize,
) -> Option<()> {
    if let Some(ledger) = ledgers.last_mut().filter(|it| !it.is_over) {
        return ledger.play(address, progress);
    }
    let created =
        Guest::open(address, "/rooms", json!({ "type": "create", "text": scenario }))?.next()?;
    let (is_seated, turns, confirmed, is_over) = Default::default();
    ledgers.push(Ledger { room: Room::of(&created), is_seated, turns, confirmed, is_over });
    Some(())
}

#[test]
fn a_hundred_kills_under_load_lose_no_room_turn_or_confirmation() {
    let mut server = Server::start(OPTIONS);
    let scenario =
        server.folder.read("joust.ron").replace("speed_miss: 0", &format!("round_limit: {ROUNDS}"));
    let (address, progress) = (server.address.clone(), AtomicUsize::new(0));
    let (is_done, finished) = (AtomicBool::new(false), Mutex::new(Vec::new()));
    let play = || {
        let mut ledgers = Vec::new();
        while !is_done.load(Relaxed) {
            if keep_busy(&mut ledgers, &address, &scenario, &progress).is_none() {
                std::thread::sleep(Duration::from_millis(5));
            }
        }
        finished.lock().unwrap().extend(ledgers);
    };
    let server = std::thread::scope(|scope| {
        let _ends_the_load = SetOnDrop(&is_done);
        (0..TABLES).for_each(|_| _ = scope.spawn(play));
        for kill in 0..KILLS {
            let due = progress.load(Relaxed) + TABLES + kill % 23;
            wait_until(|| server.process.err(), || (progress.load(Relaxed) >= due).then_some(()));
            assert!(!server.process.err().contains("failed"), "{}", server.process.err());
            server = server.restarted(OPTIONS);
        }
        server
    });

    let mut ledgers = finished.into_inner().unwrap();
    assert!(ledgers.len() > KILLS, "{} rooms", ledgers.len());
    for ledger in &mut ledgers {
        ledger.is_over = false;
        ledger.play(&server.address, &progress).unwrap();
        assert_eq!(ledger.turns.len() as u64, ROUNDS);
    }
}

struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
