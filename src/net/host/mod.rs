//! The host: one thread that drives a referee and serves every guest in turn.

mod keys;
mod listener;
pub(super) mod messages;
mod peer;
mod requests;
mod turns;

use std::{
    net::{SocketAddr, TcpListener},
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

pub use keys::{Keys, Terms};

use self::{listener::Listener, messages::Messages, peer::Peer, turns::Turns};
use super::{
    protocol::{Status, ToGuest},
    socket::TICK,
};
use crate::{
    bots::Strategy,
    engine::BotTasks,
    files::{
        self, Choices, Format, Started,
        record::{Plans, Recorder},
    },
    referee::{News, Referee, Revision},
    rules::{Controller, Match, SeatId},
};

/// Beyond the resolved turns, the most messages that may wait for one guest.
const MAX_BACKLOG: usize = 4096;
/// How long a finished match waits for a guest to return, or to take its next message.
const FAREWELL_TIME: Duration = Duration::from_secs(10);

/// Lets another thread, such as the window's, steer a running host.
#[derive(Debug, Default)]
pub struct Controls {
    pub stop: AtomicBool,
    /// Hands every seat that has no guest to a bot.
    pub fill_with_bots: AtomicBool,
}

/// What a host tells whoever runs it.
pub enum HostNews<'a, R: Format> {
    Turn(&'a Match<R>, &'a [R::Event]),
    Resigned(&'a Match<R>, SeatId),
    Note(String),
}

#[derive(Debug, thiserror::Error)]
pub enum HostError {
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, std::io::Error),
    #[error("{}", .0.message())]
    Save(#[from] files::Error),
}

pub struct Host<R: Format + Strategy> {
    listener: Listener,
    peers: Vec<Peer>,
    keys: Keys,
    referee: Referee<R>,
    bots: BotTasks<R>,
    messages: Messages,
    turns: Turns<R>,
    recorder: Recorder,
    record_path: PathBuf,
    /// The referee's revision when it was last saved.
    saved: Option<Revision>,
    notes: Vec<String>,
    pub controls: Arc<Controls>,
}

impl<R: Format + Strategy> Host<R> {
    /// Starts listening before it touches any file, so that a busy port leaves none.
    pub fn open(started: Started<R>, choices: &Choices, terms: Terms) -> Result<Self, HostError> {
        let mut keys = Keys::stored(&started.loaded)?.unwrap_or_else(|| Keys::new(&started.loaded));
        let needs_code = terms.require_code || !terms.listen.ip().is_loopback();
        let listener = TcpListener::bind(terms.listen)
            .and_then(|listener| Listener::new(listener, needs_code))
            .map_err(|error| HostError::Listen(terms.listen, error))?;
        let (mut recorder, record_path) = started.recorder_or_default(choices)?;
        recorder.save()?;
        keys.issue(&record_path, Terms { listen: listener.address, ..terms }, needs_code)?;

        let takeover = terms.takeover.map(|seconds| Duration::from_secs(seconds.into()));
        // A seat that has just been given to a bot no longer waits for its guest.
        let seats = started.loaded.seats().to_vec();
        let is_claimed = |seat: SeatId| {
            keys.token(seat).is_some()
                && (started.unnamed.contains(&seat) || seats[seat.index()] == Controller::Human)
        };
        let mut referee =
            Referee::resume(started.loaded).hosting(terms.timer, takeover, is_claimed);
        referee.set_paused(keys.is_paused());
        Ok(Self {
            listener,
            peers: Vec::new(),
            keys,
            messages: Messages::new(&**referee.game().rules()),
            turns: Turns::new(&referee),
            referee,
            bots: BotTasks::default(),
            recorder,
            record_path,
            saved: None,
            notes: Vec::new(),
            controls: Arc::default(),
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.listener.address
    }

    pub fn keys(&self) -> &Keys {
        &self.keys
    }

    pub fn record_path(&self) -> &Path {
        &self.record_path
    }

    /// The players whose guests it is waiting for.
    pub fn awaited(&self) -> impl Iterator<Item = &str> {
        let header = self.referee.header();
        self.referee.people().filter(|&it| !self.referee.is_present(it)).map(|it| header.player(it))
    }

    /// Serves the match to its end, or until stopped.
    pub fn run(mut self, mut tell: impl FnMut(HostNews<'_, R>)) -> Result<(), HostError> {
        let start = Instant::now();
        while self.referee.game().outcome().is_none() {
            if self.controls.stop.load(Relaxed) {
                return Ok(());
            }
            let resignations = self.referee.game().resigned().count();
            self.pass_time(start.elapsed());
            let has_heard = self.listen()?;
            self.bots.run(&mut self.referee);
            // A resignation is told by itself, while the match is as it left it.
            let has_played =
                self.referee.game().resigned().count() == resignations && self.referee.play_turn();
            self.save()?;

            let game = self.referee.game();
            for note in self.notes.drain(..) {
                tell(HostNews::Note(note));
            }
            for seat in game.resigned().skip(resignations) {
                tell(HostNews::Resigned(game, seat));
            }
            if has_played {
                tell(HostNews::Turn(game, self.referee.events()));
                self.turns.add(game, self.referee.history(), self.referee.events());
            }
            self.send_news();
            if !has_heard && !has_played {
                std::thread::sleep(TICK);
            }
        }
        Ok(self.say_farewell()?)
    }

    /// Notices who has left, and lets the referee run the timer and hand seats to bots.
    fn pass_time(&mut self, now: Duration) {
        let seats = self.referee.header().seat_ids();
        for seat in seats.clone() {
            if self.referee.is_present(seat) && !self.is_connected(seat) {
                self.referee.leave(seat);
                self.notes.push(format!("left: {}", self.referee.header().player(seat)));
            }
        }
        let absent: Vec<_> = seats.filter(|&seat| self.referee.is_absent(seat)).collect();
        self.referee.tick(now);
        if self.controls.fill_with_bots.swap(false, Relaxed) {
            self.referee.fill_with_bots();
        }
        for seat in absent {
            if !self.referee.is_absent(seat) {
                self.notes
                    .push(format!("a bot takes over for {}", self.referee.header().player(seat)));
            }
        }
    }

    fn is_connected(&self, seat: SeatId) -> bool {
        self.peers.iter().any(|peer| peer.seat() == Some(seat))
    }

    fn save(&mut self) -> Result<(), files::Error> {
        if self.saved != Some(self.referee.revision()) {
            self.referee.write_to(&mut self.recorder, &Plans::new());
            self.recorder.save()?;
            self.saved = Some(self.referee.revision());
        }
        Ok(())
    }

    /// The only place where anything is sent, so it must come after the save.
    fn send_news(&mut self) {
        let (game, header) = (self.referee.game(), self.referee.header());
        for peer in &mut self.peers {
            for news in peer.news(&self.referee) {
                match news {
                    News::Turn(number) => {
                        peer.forgive_some_messages();
                        peer.send(self.turns.tell(number, peer.is_brief));
                    }
                    News::Resigned(seat) => {
                        peer.send(
                            ToGuest::Resigned { player: header.player(seat).into() }.encode(),
                        );
                    }
                    News::Draft(seat, orders) => peer.send(messages::draft(game, seat, &orders)),
                    News::Plan { confirmed } => peer.send(messages::plan(game, confirmed)),
                    News::Status(status) => {
                        peer.send(ToGuest::Status(Status::of(header, &status)).encode())
                    }
                    News::Over => {
                        for message in self.messages.ending(&self.referee) {
                            peer.send(message.clone());
                        }
                        peer.close(FAREWELL_TIME);
                    }
                }
            }
        }
        let most_waiting = MAX_BACKLOG + self.referee.history().turns().len();
        self.peers.retain_mut(|peer| peer.flush(most_waiting));
    }

    /// Sees that everyone gets the record, and waits a little for a guest that is away.
    fn say_farewell(mut self) -> Result<(), files::Error> {
        let ended = Instant::now();
        loop {
            self.send_news();
            // Nobody leaves any more, so whoever has been present since the end has been told.
            let is_owed = |seat| self.keys.token(seat).is_some() && self.referee.is_absent(seat);
            if self.referee.header().seat_ids().any(is_owed) && ended.elapsed() < FAREWELL_TIME {
                self.listen()?;
            } else if !self.peers.iter().any(Peer::is_closing) {
                self.keys.discard();
                return Ok(());
            }
            std::thread::sleep(TICK);
        }
    }
}
