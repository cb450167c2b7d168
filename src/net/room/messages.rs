//! A room's messages about its match.

use serde::Serialize;
use serde_json::Value;
use tungstenite::Utf8Bytes;

use crate::{
    files::{Format, OrdersJson, record},
    net::protocol::{Player, ToGuest, VERSION, Welcome, encode, max_incoming},
    referee::Referee,
    report,
    rules::{History, Match, SeatId, Turn},
};

const RECORD_PIECE: usize = 256 << 10;

/// The messages that are the same for everyone are encoded once.
pub struct Messages {
    scenario: String,
    /// From the result to `end`.
    ending: Vec<Utf8Bytes>,
}

impl Messages {
    pub fn new(rules: &impl Format) -> Self {
        Self { scenario: rules.write(), ending: Vec::new() }
    }

    pub fn max_incoming(&self) -> usize {
        // JSON may spell a letter in twelve bytes, and each order can repeat the longest names.
        let spelling = if self.scenario.is_ascii() { 1 } else { 6 };
        max_incoming(spelling * self.scenario.len())
    }

    /// A bare one, without a token.
    pub fn welcome<R: Format>(&self, game: &Match<R>, seat: Option<SeatId>) -> Welcome {
        let header = game.rules().header();
        let players =
            header.seats.iter().map(|it| Player { name: it.name.clone(), team: it.team.0 });
        Welcome {
            version: VERSION,
            ruleset: R::NAME.into(),
            rules: R::VERSION,
            you: seat.map(|seat| header.player(seat).into()),
            token: None,
            players: players.collect(),
            turns_played: game.turns_played(),
            scenario: self.scenario.clone(),
            info: Value::Null,
            accepts: ["resign", "pause", "unpause"].map(String::from).into(),
            room: None,
        }
    }

    /// From the result to `end`.
    pub fn ending<R: Format>(&mut self, referee: &Referee<R>) -> &[Utf8Bytes] {
        if self.ending.is_empty() {
            self.ending = ending(referee.game(), referee.history());
        }
        &self.ending
    }
}

pub fn plan<R: Format>(game: &Match<R>, confirmed: bool) -> Utf8Bytes {
    plan_with(game, confirmed, report::position(game))
}

pub fn bare_plan<R: Format>(game: &Match<R>, confirmed: bool) -> Utf8Bytes {
    plan_with(game, confirmed, ())
}

fn plan_with<R: Format>(game: &Match<R>, confirmed: bool, state: impl Serialize) -> Utf8Bytes {
    let acting = game.acting().map(|seat| game.rules().header().player(seat).into()).collect();
    encode(&ToGuest::Plan { turn: game.next_turn(), acting, confirmed, state })
}

pub fn draft<R: Format>(game: &Match<R>, seat: SeatId, orders: &R::Orders) -> Utf8Bytes {
    let (turn, rules) = (game.next_turn(), &**game.rules());
    let (player, orders) = (rules.header().player(seat).into(), OrdersJson::encode(rules, orders));
    ToGuest::Draft { turn, player, orders }.encode()
}

/// Tells of the turn that `game` has just `played`. One that a resignation closes has no orders and
/// no dice.
pub fn turn_of<R: Format>(
    game: &Match<R>,
    played: Option<&Turn<R>>,
    events: &[R::Event],
) -> Utf8Bytes {
    encode(&turn_message(game, played, events, None))
}

pub fn turn_message<R: Format>(
    game: &Match<R>,
    played: Option<&Turn<R>>,
    events: &[R::Event],
    events_left_out: Option<usize>,
) -> ToGuest<impl Serialize> {
    turn_with(game, played, report::streamed_turn(game, events), events_left_out)
}

pub fn bare_turn<R: Format>(game: &Match<R>, played: &Turn<R>) -> Utf8Bytes {
    turn_with(game, Some(played), (), None).encode()
}

fn turn_with<R: Format, Json>(
    game: &Match<R>,
    played: Option<&Turn<R>>,
    report: Json,
    events_left_out: Option<usize>,
) -> ToGuest<Json> {
    ToGuest::Turn {
        turn: report::last_turn(game),
        orders: played.map(|turn| OrdersJson::of(&**game.rules(), turn)).unwrap_or_default(),
        dice: played.map_or(0, |turn| turn.dice.0).to_string(),
        hash: game.hash(),
        report,
        events_left_out,
    }
}

fn ending<R: Format>(game: &Match<R>, history: &History<R>) -> Vec<Utf8Bytes> {
    let mut messages = Vec::new();
    if game.ended_between_turns() {
        messages.push(turn_of(game, None, &[]));
    }
    let record = record::transcript(&**game.rules(), history);
    let mut rest = record.as_str();
    while !rest.is_empty() {
        let (piece, later) = rest.split_at(rest.floor_char_boundary(RECORD_PIECE));
        messages.push(ToGuest::Record { text: piece.into() }.encode());
        rest = later;
    }
    messages.push(ToGuest::End.encode());
    messages
}
