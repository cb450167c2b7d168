//! A host: one room at an address of its own, for as long as its match lasts.

use std::{
    collections::BTreeSet,
    io,
    net::{SocketAddr, TcpListener},
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::Ordering::Relaxed,
        mpsc::{self, Sender},
    },
    time::{Duration, Instant},
};

use axum::Router;
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;

use super::{
    Controls,
    protocol::{Refused, ToHost},
    room::{self, BotPool, Door, Event, Happening, Keys, Next, Room, Setting, Step, Terms},
    web::{self, Connection, Policy, Tasks, Visitor},
};
use crate::{
    bots::Strategy,
    files::{self, Choices, Format, Started},
    referee::Referee,
    rules::{Controller, Match, SeatId, Turn},
};

/// How long a finished match waits for a guest to return.
const FAREWELL_TIME: Duration = Duration::from_secs(10);
const MAX_STRANGERS: usize = 64;
const PAGE: &str = "A match of Gridlock is hosted here. Join it with `gridlock join`.\n";

/// What a host tells whoever runs it. It is small, since it piles up while nobody listens.
pub enum HostNews<R: Format> {
    Turn(Turn<R>),
    Resigned(SeatId),
    Note(String),
}

#[derive(Debug, thiserror::Error)]
pub enum HostError {
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error("{}", .0.message())]
    Save(#[from] files::Error),
}

pub struct Host<R: Format + Strategy> {
    listener: TcpListener,
    address: SocketAddr,
    has_code: bool,
    room: Room<R>,
    record_path: PathBuf,
    pub controls: Arc<Controls>,
}

impl<R: Format + Strategy> Host<R> {
    /// Starts listening before it touches any file, so that a busy port leaves none.
    pub fn open(started: Started<R>, choices: &Choices, terms: Terms) -> Result<Self, HostError> {
        let mut keys = Keys::stored(&started.loaded)?.unwrap_or_else(|| Keys::new(&started.loaded));
        let has_code = terms.require_code || !terms.listen.ip().is_loopback();
        let (listener, address) =
            web::bind(terms.listen).map_err(|error| HostError::Listen(terms.listen, error))?;
        let (mut recorder, record_path) = started.recorder_or_default(choices)?;
        recorder.save()?;
        keys.issue(Some(Terms { listen: address, ..terms }), has_code)?;
        keys.keep_beside(&record_path);
        keys.save()?;

        let takeover = terms.takeover.map(|seconds| Duration::from_secs(seconds.into()));
        // A seat that has just been given to a bot no longer waits for its guest.
        let seats = started.loaded.seats().to_vec();
        let is_claimed = |seat: SeatId| {
            keys.token(seat).is_some()
                && (started.unnamed.contains(&seat) || seats[seat.index()] == Controller::Human)
        };
        let referee = Referee::resume(started.loaded).hosting(terms.timer, takeover, is_claimed);
        let room = Room::new(referee, recorder, keys, Setting::Host, BotPool::new()?);
        let (stop, fill_with_bots) = Default::default();
        let controls = Arc::new(Controls { stop, fill_with_bots, bell: room.bell() });
        Ok(Self { listener, address, has_code, room, record_path, controls })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn keys(&self) -> &Keys {
        &self.room.keys
    }

    pub fn record_path(&self) -> &Path {
        &self.record_path
    }

    pub fn game(&self) -> &Match<R> {
        self.room.referee.game()
    }

    /// The players whose guests it is waiting for.
    pub fn awaited(&self) -> impl Iterator<Item = &str> {
        let referee = &self.room.referee;
        referee.people().filter(|&it| !referee.is_present(it)).map(|it| referee.header().player(it))
    }

    /// Serves the match to its end, or until stopped. It goes on however long `tell` takes.
    pub fn run(self, tell: impl FnMut(HostNews<R>)) -> Result<(), HostError> {
        let Self { listener, address, has_code, room, controls, .. } = self;
        let (runtime, listener) =
            web::runtime(listener).map_err(|error| HostError::Listen(address, error))?;
        let max_message = room.max_incoming();
        let policy = Policy { admits_foreign_pages: has_code, is_behind_proxy: false, max_message };
        let (news, told) = mpsc::channel();
        let hosted = Hosted { room, controls, news, ended: None, seen_the_end: BTreeSet::new() };
        let serving = runtime.spawn(serve(listener, policy, Box::new(hosted)));
        told.into_iter().for_each(tell);
        Ok(runtime.block_on(serving).map_err(files::Error::new)??)
    }
}

async fn serve(
    listener: tokio::net::TcpListener,
    policy: Policy,
    room: Box<dyn Step>,
) -> Result<(), files::Error> {
    let (door, mut inbox) = room::door();
    let routes = Router::new().fallback(async move |visitor: Visitor| {
        visitor.answer(policy, PAGE, |connection| attend(connection, door))
    });
    let (connections, stop) = (Tasks::default(), CancellationToken::new());
    let listening = web::listen(listener, routes, MAX_STRANGERS, connections.clone(), stop.clone());
    let listening = tokio::spawn(listening);
    let served = room::run(room, &mut inbox, &stop).await;
    // The port is free and strangers are gone at once, while the guests still take what is on its way to them.
    listening.abort();
    drop(inbox);
    connections.all_done().await;
    served
}

async fn attend(mut connection: Connection, door: Door) {
    let first = connection.first_message().await;
    match first.and_then(|text| text.map(|text| ToHost::decode_first(&text)).transpose()) {
        Ok(Some(ToHost::Hello(hello))) => _ = connection.enter(door, hello, false).await,
        Ok(Some(_)) => _ = connection.turn_away(Refused::no_hello()).await,
        Ok(None) => {}
        Err(why) => _ = connection.turn_away(why).await,
    }
}

/// The room while it is served.
struct Hosted<R: Format + Strategy> {
    room: Room<R>,
    controls: Arc<Controls>,
    news: Sender<HostNews<R>>,
    ended: Option<Instant>,
    seen_the_end: BTreeSet<SeatId>,
}

impl<R: Format + Strategy> Step for Hosted<R> {
    fn step(&mut self, events: Vec<Event>) -> Result<Next, files::Error> {
        if self.controls.stop.load(Relaxed) && !self.room.is_over() {
            return Ok(Next::Close);
        }
        self.room.pass_time();
        if self.controls.fill_with_bots.swap(false, Relaxed) {
            self.room.fill_with_bots();
        }
        for event in events {
            if let Some((guest, _)) = self.room.handle(event)? {
                self.room.show_out(guest, Some(room::no_use_here()));
            }
        }
        self.room.play();
        for happening in self.room.save()? {
            self.report(happening);
        }
        if self.room.is_over() {
            return Ok(self.say_farewell());
        }
        self.room.tell();
        Ok(Next::Wait(self.room.alarm()))
    }

    fn bell(&self) -> Arc<Notify> {
        self.room.bell()
    }
}

impl<R: Format + Strategy> Hosted<R> {
    fn report(&self, happening: Happening) {
        let referee = &self.room.referee;
        let note =
            |words, seat| HostNews::Note(format!("{words} {}", referee.header().player(seat)));
        let _ = self.news.send(match happening {
            Happening::Played => {
                HostNews::Turn(referee.history().turn(referee.game().turns_played()).clone())
            }
            Happening::Resigned(seat) => HostNews::Resigned(seat),
            Happening::Left(_) | Happening::Joined(_) if self.ended.is_some() => return,
            Happening::Joined(seat) => note("joined:", seat),
            Happening::Left(seat) => note("left:", seat),
            Happening::TakenOver(seat) => note("a bot takes over for", seat),
            Happening::Paused(true) => HostNews::Note("paused".into()),
            Happening::Paused(false) => HostNews::Note("unpaused".into()),
        });
    }

    /// Sees that everyone gets the record, and waits a little for a guest that is away.
    fn say_farewell(&mut self) -> Next {
        self.seen_the_end.extend(self.room.seats_taken());
        self.room.tell();
        let Room { referee, keys, .. } = &mut self.room;
        let is_owed = |seat| {
            keys.token(seat).is_some()
                && referee.is_absent(seat)
                && !self.seen_the_end.contains(&seat)
        };
        let waited = self.ended.get_or_insert_with(Instant::now).elapsed();
        if waited < FAREWELL_TIME && referee.header().seat_ids().any(is_owed) {
            return Next::Wait(Some(FAREWELL_TIME - waited));
        }
        keys.discard();
        Next::Close
    }
}
