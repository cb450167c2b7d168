//! The messages of the turns played so far.
//!
//! A turn can have millions of events. Those of a crowded turn are not kept: it is played again for
//! a guest that wants them, once that guest has room for them.

use std::{
    io,
    iter::once_with,
    sync::{Arc, Mutex, PoisonError, Weak},
};

use tungstenite::Utf8Bytes;

use super::messages::{bare_turn, turn_message, turn_of};
use crate::{
    files::Format,
    net::{
        outbox::Outgoing,
        protocol::{MAX_MESSAGE, ToGuest, encode},
    },
    referee::Referee,
    report,
    rules::{History, Match, Turn},
};

/// A turn with more events than this is crowded. It is also the most in one `events` message.
const MANY_EVENTS: usize = 4096;

/// How much a guest is told of a turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Only what it takes to play it.
    Bare,
    /// Without the events of a crowded one.
    Brief,
    Full,
}

pub struct Turns<R: Format> {
    played: Vec<Played<R>>,
    /// What their messages take.
    pub bytes: usize,
    /// The match after the last of them, if crowded ones are to be told in full.
    latest: Option<Arc<Match<R>>>,
}

struct Played<R: Format> {
    bare: Utf8Bytes,
    brief: Utf8Bytes,
    crowded: Option<Arc<Crowded<R>>>,
}

struct Crowded<R: Format> {
    before: Arc<Match<R>>,
    turn: Turn<R>,
    after: Arc<Match<R>>,
    /// The `turn` message without its events.
    brief: Utf8Bytes,
    /// Shared by the guests that are being told at the same time.
    telling: Mutex<Weak<Telling<R>>>,
}

/// How a crowded turn's events reach a guest.
enum Telling<R: Format> {
    /// In the `turn` message, as long as that is not too large.
    Whole(Utf8Bytes),
    /// In messages of their own, ahead of the brief one.
    InPieces(Vec<R::Event>),
}

impl<R: Format> Turns<R> {
    pub fn new(referee: &Referee<R>, tells_crowded: bool) -> Self {
        let (rules, history) = (referee.game().rules(), referee.history());
        let latest = tells_crowded.then(|| Arc::new(Match::new(rules.clone())));
        let mut turns = Self { played: Vec::new(), bytes: 0, latest };
        history.replay(rules.clone(), |game, events| turns.add(game, history, &events));
        turns
    }

    /// Adds the turn that `game` has just played, while its position is still at hand.
    pub fn add(&mut self, game: &Match<R>, history: &History<R>, events: &[R::Event]) {
        let turn = history.turn(game.turns_played());
        let is_crowded = events.len() > MANY_EVENTS;
        let brief = if is_crowded {
            encode(&turn_message(game, Some(turn), &[], Some(events.len())))
        } else {
            turn_of(game, Some(turn), events)
        };
        let mut crowded = None;
        if let Some(latest) = &mut self.latest {
            let before = std::mem::replace(latest, Arc::new(game.clone()));
            let (turn, after, brief) = (turn.clone(), Arc::clone(latest), brief.clone());
            let telling = Mutex::default();
            crowded = is_crowded.then(|| Arc::new(Crowded { before, turn, after, brief, telling }));
        }
        let bare = bare_turn(game, turn);
        self.bytes += bare.len() + brief.len();
        self.played.push(Played { bare, brief, crowded });
    }

    /// What tells a guest of the turn with that `number`.
    pub fn tell(&self, number: u32, detail: Detail) -> Outgoing {
        let Played { bare, brief, crowded } = &self.played[number as usize - 1];
        match (detail, crowded) {
            (Detail::Bare, _) => Outgoing::Shared(bare.clone()),
            (Detail::Brief, _) | (Detail::Full, None) => Outgoing::Shared(brief.clone()),
            (Detail::Full, Some(crowded)) => {
                let crowded = Arc::clone(crowded);
                Outgoing::Stream(Box::new(once_with(|| crowded.messages()).flatten()))
            }
        }
    }
}

impl<R: Format> Crowded<R> {
    fn messages(self: Arc<Self>) -> impl Iterator<Item = Utf8Bytes> + Send + Sync {
        let telling = self.telling();
        let pieces = match &*telling {
            Telling::Whole(_) => 0,
            Telling::InPieces(events) => events.len().div_ceil(MANY_EVENTS),
        };
        (0..=pieces).map(move |piece| match &*telling {
            Telling::Whole(message) => message.clone(),
            Telling::InPieces(events) => match events.chunks(MANY_EVENTS).nth(piece) {
                Some(events) => encode(&ToGuest::Events {
                    turn: self.after.turns_played(),
                    events: report::streamed_events(&**self.after.rules(), events),
                }),
                None => self.brief.clone(),
            },
        })
    }

    fn telling(&self) -> Arc<Telling<R>> {
        let mut shared = self.telling.lock().unwrap_or_else(PoisonError::into_inner);
        let telling = shared.upgrade().unwrap_or_else(|| Arc::new(self.play_again()));
        *shared = Arc::downgrade(&telling);
        telling
    }

    fn play_again(&self) -> Telling<R> {
        let (mut game, mut events) = (Match::clone(&self.before), Vec::new());
        game.play(&self.turn, &mut events).expect("it has been played before");
        let whole = turn_message(&self.after, Some(&self.turn), &events, None);
        if serde_json::to_writer(Space(MAX_MESSAGE), &whole).is_ok() {
            return Telling::Whole(encode(&whole));
        }
        drop(whole);
        Telling::InPieces(events)
    }
}

/// Takes so many bytes, keeps none, and then fails.
struct Space(usize);

impl io::Write for Space {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 = self.0.checked_sub(bytes.len()).ok_or(io::ErrorKind::StorageFull)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
