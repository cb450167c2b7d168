//! A room: one referee, its files, and the guests who are connected to it.
//!
//! It is plain blocking code that moves in [steps](Step). Each lets the time pass, handles what has
//! come, plays, saves, and only then tells anyone.

mod admission;
mod bots;
mod chat;
mod keys;
pub(super) mod messages;
mod peer;
mod requests;
mod seating;
mod setting;
mod task;
mod telling;
mod turns;

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use tokio::sync::Notify;

pub use self::{
    bots::BotPool,
    keys::{Keys, Terms},
    peer::{Arrival, GuestId, Peer},
    requests::no_use_here,
    setting::Setting,
    task::{Door, Event, Inbox, Next, Step, door, run},
};
use self::{bots::Bots, messages::Messages, turns::Turns};
use super::bucket::Bucket;
use crate::{
    bots::Strategy,
    files::{
        Error, Format,
        record::{Plans, Recorder},
    },
    referee::{Referee, Revision},
    rules::SeatId,
};

/// What has happened in a room, for whoever runs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    Joined(SeatId),
    Left(SeatId),
    TakenOver(SeatId),
    Paused(bool),
    Resigned(SeatId),
    /// The latest turn has been played.
    Played,
}

pub struct Room<R: Format + Strategy> {
    pub referee: Referee<R>,
    pub keys: Keys,
    setting: Setting,
    peers: BTreeMap<GuestId, Peer>,
    /// By seat. The spectators share one.
    chat_limits: BTreeMap<Option<SeatId>, Bucket>,
    bots: Bots<R>,
    messages: Messages,
    turns: Turns<R>,
    recorder: Recorder,
    /// The referee's revision when it was last saved.
    saved: Option<Revision>,
    opened: Instant,
    happenings: Vec<Happening>,
}

impl<R: Format + Strategy> Room<R> {
    pub fn new(
        mut referee: Referee<R>,
        recorder: Recorder,
        keys: Keys,
        setting: Setting,
        pool: BotPool,
    ) -> Self {
        referee.set_paused(keys.is_paused());
        Self {
            messages: Messages::new(&**referee.game().rules()),
            turns: Turns::new(&referee, setting.tells_crowded_turns()),
            bots: Bots::new(pool, setting.bots_at_once()),
            referee,
            keys,
            setting,
            peers: BTreeMap::new(),
            chat_limits: BTreeMap::new(),
            recorder,
            saved: None,
            opened: Instant::now(),
            happenings: Vec::new(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.referee.game().outcome().is_some()
    }

    pub fn guests(&self) -> Vec<GuestId> {
        self.peers.keys().copied().collect()
    }

    /// The seats whose guests are connected.
    pub fn seats_taken(&self) -> impl Iterator<Item = SeatId> {
        self.peers.values().filter_map(Peer::seat)
    }

    pub fn peer(&mut self, guest: GuestId) -> Option<&mut Peer> {
        self.peers.get_mut(&guest)
    }

    pub fn has_guests(&self) -> bool {
        !self.peers.is_empty()
    }

    /// The most bytes in a message from a guest with a seat.
    pub fn max_incoming(&self) -> usize {
        self.messages.max_incoming()
    }

    /// About how much memory the turns take.
    pub fn match_bytes(&self) -> usize {
        self.turns.bytes
    }

    /// It is notified when a bot has decided.
    pub fn bell(&self) -> Arc<Notify> {
        Arc::clone(&self.bots.bell)
    }

    pub fn is_thinking(&self) -> bool {
        self.bots.is_thinking()
    }

    /// How long its bots have thought since it opened.
    pub fn bot_time(&self) -> Duration {
        self.bots.time_spent
    }

    /// Begins a step.
    pub fn pass_time(&mut self) {
        self.note_takeovers(|room| _ = room.referee.tick(room.opened.elapsed()));
    }

    /// Hands every seat that has no guest to a bot.
    pub fn fill_with_bots(&mut self) {
        self.note_takeovers(|room| room.referee.fill_with_bots());
    }

    fn note_takeovers(&mut self, change: impl FnOnce(&mut Self)) {
        let seats = self.referee.header().seat_ids();
        let absent: Vec<_> = seats.filter(|&seat| self.referee.is_absent(seat)).collect();
        change(self);
        let taken_over = absent.into_iter().filter(|&seat| !self.referee.is_absent(seat));
        self.happenings.extend(taken_over.map(Happening::TakenOver));
    }

    /// Plays a turn if everyone is ready for it, and sets the bots thinking.
    pub fn play(&mut self) {
        self.bots.collect(&mut self.referee);
        if self.referee.play_turn() {
            let events = self.referee.take_events();
            self.turns.add(self.referee.game(), self.referee.history(), &events);
            self.happenings.push(Happening::Played);
        }
        self.bots.start(&self.referee);
    }

    /// Stores every change, and gives what has happened since the last call.
    pub fn save(&mut self) -> Result<Vec<Happening>, Error> {
        if self.saved != Some(self.referee.revision()) {
            self.referee.write_to(&mut self.recorder, &Plans::new());
            self.recorder.save()?;
            self.saved = Some(self.referee.revision());
        }
        self.keys.save()?;
        Ok(std::mem::take(&mut self.happenings))
    }

    /// When the time alone calls for the next step.
    pub fn alarm(&self) -> Option<Duration> {
        if self.referee.can_commit() { Some(Duration::ZERO) } else { self.referee.next_alarm() }
    }
}
