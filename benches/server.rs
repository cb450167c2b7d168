//! The real `gridlock server` under load, with many sleeping rooms, and idle. For Linux, whose
//! `/proc` it reads. `cargo bench --bench server -- [load] [sleeping]`

use std::{
    error::Error,
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    sync::Arc,
    time::Duration,
};

use futures_util::{SinkExt, StreamExt, future::try_join_all};
use gridlock::{
    bots::{self, BotRng},
    files::{self, Format},
    rules::{BotKind, Dice, Match, Ruleset, Seed, Turn, tactics::Tactics},
};
use serde_json::{Value, json};
use tokio::{
    net::TcpStream,
    time::{Instant, sleep, sleep_until},
};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};
use tungstenite::{Message, protocol::WebSocketConfig};

const ROOMS: u32 = 1000;
const SLEEPING_ROOMS: u32 = 10_000;
const TURN_EVERY: Duration = Duration::from_secs(5);
const TURNS: u32 = 24;
const IDLE_FOR: Duration = Duration::from_secs(65);

type Outcome<T> = Result<T, Box<dyn Error>>;
type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(home: &Path) -> Outcome<Self> {
        let mut process = Command::new(env!("CARGO_BIN_EXE_gridlock"))
            // Every guest here has the same address.
            .args(
                "server --listen 127.0.0.1:0 --max-per-address 9999 --rooms-per-hour 99999"
                    .split(' '),
            )
            .env("GRIDLOCK_HOME", home)
            .stdout(Stdio::piped())
            .stderr(fs::File::create(home.join("log"))?)
            .spawn()?;
        let mut line = String::new();
        BufReader::new(process.stdout.take().ok_or("no output")?).read_line(&mut line)?;
        let address = line.trim().strip_prefix("listening on ").ok_or("it did not start")?.into();
        Ok(Self { process, address })
    }

    /// In megabytes: `VmRSS` is its memory now, and `VmHWM` the most that it has had.
    fn memory(&self, field: &str) -> Outcome<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let line = status.lines().find(|line| line.starts_with(field)).ok_or("no such field")?;
        Ok(line.split_whitespace().nth(1).ok_or("no figure")?.parse::<f64>()? * 1024.0 / 1e6)
    }

    /// In seconds, to a hundredth.
    fn processor_time(&self) -> Outcome<f64> {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.process.id()))?;
        let ticks = stat.split_whitespace().skip(13).take(2).map(str::parse::<f64>);
        Ok(ticks.sum::<Result<f64, _>>()? / 100.0)
    }

    async fn open(&self, path: &str, first: Value) -> Outcome<Socket> {
        let config = WebSocketConfig::default().read_buffer_size(8 << 10);
        let url = format!("ws://{}{path}", self.address);
        let (mut socket, _) = connect_async_with_config(url, Some(config), true).await?;
        socket.send(Message::text(first.to_string())).await?;
        Ok(socket)
    }

    /// Gives the room's path.
    async fn create(&self) -> Outcome<String> {
        let mut socket =
            self.open("/rooms", json!({ "type": "create", "scenario": "skirmish" })).await?;
        let created = next(&mut socket, "created").await?;
        Ok(format!("/r/{}", created["room"]["id"].as_str().ok_or("no id")?))
    }

    /// Two guests in a new room. They take full reports, as a bot without the rules does.
    async fn seat_two(&self) -> Outcome<[Socket; 2]> {
        let room = self.create().await?;
        let hello = |player| json!({ "type": "hello", "version": 1, "player": player });
        Ok([self.open(&room, hello("Red")).await?, self.open(&room, hello("Blue")).await?])
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The next message of that type.
async fn next(socket: &mut Socket, kind: &str) -> Outcome<Value> {
    let start = format!(r#"{{"type":"{kind}""#);
    loop {
        match socket.next().await.ok_or("the server has hung up")?? {
            Message::Text(text) if text.starts_with(&start) => {
                return Ok(serde_json::from_str(&text)?);
            }
            Message::Text(text) if text.starts_with(r#"{"type":"refused""#) => {
                return Err(text.as_str().into());
            }
            _ => {}
        }
    }
}

/// Plays `greedy` against itself, in a new room whenever a match ends. Gives each turn's time from
/// sending the last confirmation until both guests have read the turn.
async fn play(server: &Server, rules: Arc<Tactics>, first_turn: Instant) -> Outcome<Vec<Duration>> {
    sleep_until(first_turn - TURN_EVERY).await;
    let (mut guests, mut game) =
        (server.seat_two().await?, Match::<Tactics>::new(Arc::clone(&rules)));
    let mut waits = Vec::new();
    for round in 0..TURNS {
        let decide = |seat| {
            let rng = BotRng::new(Seed(round.into()), seat, game.next_turn());
            (seat, bots::decide(BotKind::Greedy, game.view(seat), rng))
        };
        let orders: Vec<_> = rules.header().seat_ids().map(decide).collect();
        sleep_until(first_turn + TURN_EVERY * round).await;
        let mut last_sent = Instant::now();
        for (guest, (_, orders)) in guests.iter_mut().zip(&orders) {
            let confirm = json!({ "type": "confirm", "turn": game.next_turn(), "orders": rules.to_wire(orders) });
            last_sent = Instant::now();
            guest.send(Message::text(confirm.to_string())).await?;
        }
        let told = try_join_all(guests.iter_mut().map(|guest| next(guest, "turn"))).await?;
        waits.push(last_sent.elapsed());

        let dice = Dice(told[0]["dice"].as_str().ok_or("no dice")?.parse()?);
        game.play(&Turn { orders, dice }, &mut ())?;
        if told[0]["hash"] != game.hash() {
            return Err("the server has another position".into());
        }
        if game.outcome().is_some() {
            (guests, game) = (server.seat_two().await?, Match::<Tactics>::new(Arc::clone(&rules)));
        }
    }
    Ok(waits)
}

/// Gives the 99th percentile.
async fn load(rooms: u32) -> Outcome<Duration> {
    let (home, rules) = (tempfile::tempdir()?, Arc::new(files::load::<Tactics>("skirmish")?));
    let (server, start) = (Server::start(home.path())?, Instant::now());
    // The rooms' turns are spread evenly over the five seconds.
    let first_turn = |room| start + TURN_EVERY + TURN_EVERY * room / rooms;
    let tables = (0..rooms).map(|room| play(&server, Arc::clone(&rules), first_turn(room)));
    let mut waits = try_join_all(tables).await?.concat();
    waits.sort();
    let percentile = |share: usize| waits[(waits.len() - 1) * share / 100];
    println!(
        "{rooms} rooms, {} turns: median {:.1?}, 99th percentile {:.1?}, longest {:.1?}; at most {:.0} MB; {:.0}% of a core",
        waits.len(),
        percentile(50),
        percentile(99),
        percentile(100),
        server.memory("VmHWM")?,
        100.0 * server.processor_time()? / start.elapsed().as_secs_f64(),
    );
    Ok(percentile(99))
}

/// The time from starting it until it answers, and its memory then.
async fn start_up(home: &Path) -> Outcome<(Server, Duration, f64)> {
    let start = Instant::now();
    let server = Server::start(home)?;
    next(&mut server.open("/rooms", json!({ "type": "list" })).await?, "rooms").await?;
    let (time, memory) = (start.elapsed(), server.memory("VmHWM")?);
    Ok((server, time, memory))
}

async fn sleeping() -> Outcome<()> {
    const AT_ONCE: u32 = 20;
    let home = tempfile::tempdir()?;
    let (server, empty_time, empty_memory) = start_up(home.path()).await?;
    for _ in 0..SLEEPING_ROOMS / AT_ONCE {
        try_join_all((0..AT_ONCE).map(|_| server.create())).await?;
    }
    drop(server);
    let (server, time, memory) = start_up(home.path()).await?;
    println!("no rooms: starts in {empty_time:.1?}, in {empty_memory:.1} MB");
    println!("{SLEEPING_ROOMS} sleeping rooms: starts in {time:.1?}, in {memory:.1} MB");
    let before = server.processor_time()?;
    sleep(IDLE_FOR).await;
    let used = server.processor_time()? - before;
    println!(
        "idle with them for {IDLE_FOR:?}: {used:.2} s, {:.2}% of a core",
        100.0 * used / IDLE_FOR.as_secs_f64()
    );
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Outcome<()> {
    #[cfg(unix)]
    {
        use rustix::process::{Resource::Nofile, Rlimit, getrlimit, setrlimit};
        let maximum = getrlimit(Nofile).maximum;
        setrlimit(Nofile, Rlimit { current: maximum, maximum })?;
    }
    let chosen: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let is_chosen = |part: &str| chosen.is_empty() || chosen.iter().any(|it| it == part);
    if is_chosen("load") {
        let (few, many) = (load(ROOMS / 100).await?, load(ROOMS).await?);
        println!(
            "a hundred times the rooms: {:.1}x the 99th percentile",
            many.div_duration_f64(few)
        );
    }
    if is_chosen("sleeping") {
        sleeping().await?;
    }
    Ok(())
}
