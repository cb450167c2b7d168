//! The host: one thread that runs the engine and serves every guest in turn.

mod door;
mod keys;
mod peer;
mod table;

use std::{
    net::{SocketAddr, TcpListener},
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use self::{door::Door, keys::Keys, peer::Peer, table::Table};
use super::{
    protocol::{Cause, Hello, Status, ToGuest, ToHost, VERSION, encode},
    socket::TICK,
};
use crate::{
    bots::Strategy,
    files::{
        self, Format,
        record::{Loaded, Recorder},
    },
    rules::{BotKind, Controller, Match, SeatId},
};

const MAX_SPECTATORS: usize = 32;
/// Messages that one guest may have handled before the next gets a turn.
const MESSAGES_PER_TICK: usize = 16;
/// Beyond the resolved turns, the most messages that may wait for one guest.
const MAX_BACKLOG: usize = 4096;
/// Connections that have not said hello, or are on their way out. Beyond this, the oldest go.
const MAX_STRANGERS: usize = 64;
/// How long a finished match waits for a guest to return, or to take the record.
const FAREWELL_TIME: Duration = Duration::from_secs(10);
const RECORD_PIECE: usize = 1 << 20;

/// How a match is hosted.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    pub listen: SocketAddr,
    pub require_code: bool,
    /// In place of the scenario's planning time; 0 for no limit.
    pub timer: Option<u32>,
    /// How long a guest may be gone before a bot takes the seat.
    pub takeover: Option<Duration>,
}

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
    door: Door,
    keys: Keys,
    table: Table<R>,
    peers: Vec<Peer>,
    terms: Terms,
    /// By seat: since when its guest has been gone.
    gone_since: Vec<Option<Instant>>,
    /// As last sent, without the time left.
    status: (Status, Option<Instant>),
    notes: Vec<String>,
    pub controls: Arc<Controls>,
}

impl<R: Format + Strategy> Host<R> {
    /// Starts listening, and only then asks for the `recorder`, so a busy port leaves no file.
    pub fn open(
        terms: Terms,
        start: impl FnOnce() -> Result<(Recorder, Loaded<R>), files::Error>,
    ) -> Result<Self, HostError> {
        let needs_code = terms.require_code || !terms.listen.ip().is_loopback();
        let door =
            TcpListener::bind(terms.listen).and_then(|listener| Door::new(listener, needs_code));
        let door = door.map_err(|error| HostError::Listen(terms.listen, error))?;
        let (mut recorder, loaded) = start()?;
        recorder.save()?;
        let keys = Keys::open(recorder.path(), &loaded, needs_code)?;
        let gone_since = keys.claimed().map(|is_claimed| is_claimed.then(Instant::now)).collect();
        let table = Table::new(loaded, recorder, terms.timer);
        Ok(Self {
            door,
            keys,
            table,
            peers: Vec::new(),
            terms,
            gone_since,
            status: Default::default(),
            notes: Vec::new(),
            controls: Arc::default(),
        })
    }

    /// Whether the host of a finished match was stopped before it had told everyone.
    pub fn is_unsettled(loaded: &Loaded<R>) -> bool {
        loaded.origin().is_some_and(|record| Keys::beside(record).exists())
    }

    pub fn address(&self) -> SocketAddr {
        self.door.address
    }

    pub fn code(&self) -> Option<&str> {
        self.keys.code()
    }

    pub fn record_path(&self) -> &Path {
        self.table.record_path()
    }

    /// Serves the match to its end, or until stopped.
    pub fn run(mut self, mut tell: impl FnMut(HostNews<'_, R>)) -> Result<(), HostError> {
        while self.table.game().current().outcome().is_none() {
            if self.controls.stop.load(Relaxed) {
                return Ok(());
            }
            let mut is_idle = !self.listen()?;
            self.mind_the_seats()?;
            if self.table.advance()? {
                is_idle = false;
                tell(HostNews::Turn(self.table.game().current(), self.table.game().events()));
                self.announce_turn();
            }
            self.announce_status();
            let most_waiting = MAX_BACKLOG + self.table.turns.len();
            self.peers.retain_mut(|peer| peer.flush(most_waiting));
            self.notes.drain(..).for_each(|note| tell(HostNews::Note(note)));
            if is_idle {
                std::thread::sleep(TICK);
            }
        }
        Ok(self.say_farewell()?)
    }

    /// Admits newcomers and hears everyone, and says whether anyone had something to say.
    fn listen(&mut self) -> Result<bool, files::Error> {
        let mut surplus =
            self.peers.iter().filter(|peer| !peer.is_welcome).count().saturating_sub(MAX_STRANGERS);
        self.peers.retain(|peer| {
            let stays = peer.is_welcome || surplus == 0;
            surplus -= usize::from(!stays);
            stays
        });
        self.peers.extend(self.door.admit());
        (0..self.peers.len()).try_fold(false, |heard, index| Ok(self.listen_to(index)? || heard))
    }

    /// Handles what one guest has sent, and says whether there was anything.
    fn listen_to(&mut self, index: usize) -> Result<bool, files::Error> {
        for handled in 0..MESSAGES_PER_TICK {
            let Some(message) = self.peers[index].receive() else { return Ok(handled > 0) };
            match (message, self.peers[index].is_welcome, self.peers[index].seat) {
                (ToHost::Hello(hello), false, _) => self.greet(index, &hello)?,
                (ToHost::Hello(_), true, _) => {
                    self.peers[index].refuse(Cause::Repeated, "you have said hello already")
                }
                (_, false, _) => {
                    self.peers[index].dismiss(Cause::Malformed, "the first message must be `hello`")
                }
                (_, true, None) => {
                    self.peers[index].refuse(Cause::Seat, "a spectator gives no orders")
                }
                (message, true, Some(seat)) => match self.table.take(seat, message) {
                    Ok(true) => self.share_draft(seat),
                    Ok(false) => {}
                    Err((cause, why)) => self.peers[index].refuse(cause, &why),
                },
            }
        }
        Ok(true)
    }

    fn greet(&mut self, index: usize, hello: &Hello) -> Result<(), files::Error> {
        let seat = match self.seat_for(hello) {
            Ok(seat) => seat,
            Err((cause, why)) => {
                self.peers[index].dismiss(cause, &why);
                return Ok(());
            }
        };
        let token = seat.map(|seat| self.keys.claim(seat)).transpose()?;
        if let Some(seat) = seat {
            for earlier in self.peers.iter_mut().filter(|peer| peer.seat == Some(seat)) {
                earlier
                    .dismiss(Cause::Replaced, "the seat has been taken up from another connection");
            }
            self.table.reseat(seat, Controller::Human)?;
            self.gone_since[seat.index()] = None;
            self.notes.push(format!("joined: {}", self.table.header().player(seat)));
        }
        let peer = &mut self.peers[index];
        peer.welcome(seat, self.table.max_message());
        peer.send(self.table.welcome(seat, token));
        self.table.turns.iter().skip(hello.have as usize).for_each(|turn| peer.send(turn.clone()));
        if let Some(seat) = seat {
            self.table
                .team_of(seat)
                .filter_map(|mate| self.table.draft(mate))
                .for_each(|draft| peer.send(draft));
            peer.send(self.table.plan(seat));
        }
        // So that the newcomer gets one, even if nothing has changed.
        self.status.0 = Status::default();
        Ok(())
    }

    /// The seat that `hello` may take; `None` for a spectator.
    fn seat_for(&self, hello: &Hello) -> Result<Option<SeatId>, (Cause, String)> {
        let refuse = |cause, why: &str| Err((cause, why.to_owned()));
        if hello.version != VERSION {
            return refuse(
                Cause::Version,
                &format!(
                    "this host speaks version {VERSION} of the protocol, not {}",
                    hello.version
                ),
            );
        } else if !self.keys.accepts_code(hello.code.as_deref()) {
            return refuse(Cause::Code, "the code is wrong or missing: ask the host for it");
        }
        let Some(player) = &hello.player else {
            let spectators =
                self.peers.iter().filter(|peer| peer.is_welcome && peer.seat.is_none());
            return if spectators.count() < MAX_SPECTATORS {
                Ok(None)
            } else {
                refuse(Cause::Full, "there is no room for more spectators")
            };
        };
        let seat =
            self.table.header().find(player).map_err(|why| (Cause::Seat, why.to_string()))?;
        match &hello.token {
            Some(token) if self.keys.accepts_token(seat, token) => Ok(Some(seat)),
            Some(_) => refuse(Cause::Token, "the token is wrong for that seat"),
            None if self.keys.is_claimed(seat) => {
                refuse(Cause::Seat, "that seat is taken: only its token gets it back")
            }
            None if self.table.game().controllers()[seat.index()] != Controller::Human => {
                refuse(Cause::Seat, "a bot plays that seat")
            }
            None => Ok(Some(seat)),
        }
    }

    fn share_draft(&mut self, seat: SeatId) {
        let Some(draft) = self.table.draft(seat) else { return };
        for mate in self.table.team_of(seat).filter(|&mate| mate != seat) {
            self.peers
                .iter_mut()
                .filter(|peer| peer.seat == Some(mate))
                .for_each(|peer| peer.send(draft.clone()));
        }
    }

    fn is_absent(&self, seat: SeatId) -> bool {
        self.table.game().controllers()[seat.index()] == Controller::Human
            && self.peers.iter().all(|peer| peer.seat != Some(seat))
    }

    /// Notices who has left, hands abandoned seats to a bot, and runs the clock once all have come.
    fn mind_the_seats(&mut self) -> Result<(), files::Error> {
        let fill = self.controls.fill_with_bots.swap(false, Relaxed);
        let mut all_have_come = true;
        for seat in self.table.header().seat_ids() {
            if !self.is_absent(seat) {
                continue;
            }
            let player = self.table.header().player(seat);
            let gone_since = &mut self.gone_since[seat.index()];
            if self.keys.is_claimed(seat) && gone_since.is_none() {
                *gone_since = Some(Instant::now());
                self.notes.push(format!("left: {player}"));
            }
            all_have_come &= gone_since.is_some();
            if fill
                || gone_since
                    .zip(self.terms.takeover)
                    .is_some_and(|(since, patience)| since.elapsed() >= patience)
            {
                self.notes.push(format!("a bot takes over for {player}"));
                self.table.reseat(seat, Controller::Bot(BotKind::Greedy))?;
            }
        }
        if all_have_come {
            self.table.run_clock();
        }
        Ok(())
    }

    fn announce_turn(&mut self) {
        for peer in self.peers.iter_mut().filter(|peer| peer.is_welcome) {
            peer.forgive_some_messages();
            self.table.turns.last().into_iter().for_each(|turn| peer.send(turn.clone()));
            if let Some(seat) =
                peer.seat.filter(|_| self.table.game().current().outcome().is_none())
            {
                peer.send(self.table.plan(seat));
            }
        }
    }

    fn announce_status(&mut self) {
        let game = self.table.game();
        let names = |wanted: &dyn Fn(SeatId) -> bool| {
            let header = self.table.header();
            header
                .seat_ids()
                .filter(|&seat| wanted(seat))
                .map(|seat| header.player(seat).to_owned())
                .collect()
        };
        let status = Status {
            turn: game.current().next_turn(),
            ready: names(&|seat| game.is_confirmed(seat)),
            absent: names(&|seat| self.is_absent(seat)),
            bots: names(&|seat| game.controllers()[seat.index()] != Controller::Human),
            seconds_left: None,
        };
        let latest = (status, self.table.deadline);
        if latest == self.status || game.current().outcome().is_some() {
            return;
        }
        let seconds_left = latest.1.map(|deadline| {
            deadline.saturating_duration_since(Instant::now()).as_secs_f32().round() as u32
        });
        let message = encode(&ToGuest::Status(Status { seconds_left, ..latest.0.clone() }));
        self.peers
            .iter_mut()
            .filter(|peer| peer.is_welcome)
            .for_each(|peer| peer.send(message.clone()));
        self.status = latest;
    }

    /// Gives everyone the record, and waits a little for a guest that is away.
    fn say_farewell(mut self) -> Result<(), files::Error> {
        let record = self.table.transcript();
        let (mut rest, mut messages) = (record.as_str(), Vec::new());
        while !rest.is_empty() {
            let (piece, later) = rest.split_at(rest.floor_char_boundary(RECORD_PIECE));
            messages.push(encode(&ToGuest::Record { text: piece.into() }));
            rest = later;
        }
        messages.push(encode(&ToGuest::End));
        let is_owed = |&seat: &SeatId| self.keys.is_claimed(seat) && self.is_absent(seat);
        let mut owed: Vec<_> = self.table.header().seat_ids().filter(is_owed).collect();
        let ended = Instant::now();
        loop {
            for peer in self.peers.iter_mut().filter(|peer| peer.is_welcome) {
                owed.retain(|&seat| Some(seat) != peer.seat);
                messages.iter().for_each(|message| peer.send(message.clone()));
                peer.close(FAREWELL_TIME);
            }
            self.peers.retain_mut(|peer| peer.flush(usize::MAX));
            if !owed.is_empty() && ended.elapsed() < FAREWELL_TIME {
                self.listen()?;
            } else if !self.peers.iter().any(Peer::is_closing) {
                self.keys.discard();
                return Ok(());
            }
            std::thread::sleep(TICK);
        }
    }
}
