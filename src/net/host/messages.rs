//! A feed's news, as messages of the protocol.

use serde_json::{Value, json};
use tungstenite::Utf8Bytes;

use crate::{
    files::{Format, OrdersJson, record},
    net::protocol::{self, Player, ToGuest, VERSION, Welcome, encode},
    referee::{News, Referee},
    report,
    rules::{History, Match, SeatId, Turn},
};

const RECORD_PIECE: usize = 1 << 20;

/// The messages that are the same for everyone are encoded once.
pub struct Messages {
    scenario: String,
    /// One for each turn so far.
    turns: Vec<Utf8Bytes>,
    /// From the result to `end`.
    ending: Vec<Utf8Bytes>,
}

impl Messages {
    pub fn new<R: Format>(referee: &Referee<R>) -> Self {
        let (rules, history) = (referee.game().rules(), referee.history());
        let mut turns = Vec::new();
        history.replay(rules.clone(), |game, events| turns.push(turn(game, history, &events)));
        Self { turns, ..Self::without_turns(&**rules) }
    }

    pub fn without_turns(rules: &impl Format) -> Self {
        Self { scenario: rules.write(), turns: Vec::new(), ending: Vec::new() }
    }

    /// Adds the turn that the referee has just played, while its position is still at hand.
    pub fn add_turn<R: Format>(&mut self, referee: &Referee<R>) {
        self.turns.push(turn(referee.game(), referee.history(), referee.events()));
    }

    /// Room for an order to every piece of the scenario.
    pub fn max_incoming(&self) -> usize {
        (64 << 10) + 8 * self.scenario.len()
    }

    pub fn welcome<R: Format>(
        &self,
        game: &Match<R>,
        seat: Option<SeatId>,
        token: Option<String>,
    ) -> Utf8Bytes {
        let header = game.rules().header();
        let players =
            header.seats.iter().map(|it| Player { name: it.name.clone(), team: it.team.0 });
        encode(&ToGuest::Welcome(Welcome {
            version: VERSION,
            ruleset: R::NAME.into(),
            rules: R::VERSION,
            you: seat.map(|seat| header.player(seat).into()),
            token,
            players: players.collect(),
            turns_played: game.turns_played(),
            scenario: self.scenario.clone(),
            info: game.rules().scenario_json(),
            accepts: ["resign", "pause", "unpause"].map(String::from).into(),
        }))
    }

    pub fn of<R: Format>(&mut self, news: News<R::Orders>, referee: &Referee<R>) -> Vec<Utf8Bytes> {
        let (game, rules) = (referee.game(), &**referee.game().rules());
        let (turn, name) = (game.next_turn(), |seat| rules.header().player(seat).to_owned());
        let message = match news {
            News::Turn(number) => return vec![self.turns[number as usize - 1].clone()],
            News::Over => {
                if self.ending.is_empty() {
                    self.ending = ending(game, referee.history());
                }
                return self.ending.clone();
            }
            News::Resigned(seat) => ToGuest::Resigned { player: name(seat) },
            News::Draft(seat, orders) => ToGuest::Draft {
                turn,
                player: name(seat),
                orders: OrdersJson::encode(rules, &orders),
            },
            News::Plan { confirmed } => return vec![plan(game, confirmed)],
            News::Status(status) => ToGuest::Status(protocol::Status::of(rules.header(), &status)),
        };
        vec![encode(&message)]
    }
}

pub fn plan<R: Format>(game: &Match<R>, confirmed: bool) -> Utf8Bytes {
    let acting = game.acting().map(|seat| game.rules().header().player(seat).into()).collect();
    encode(&ToGuest::Plan { turn: game.next_turn(), acting, confirmed, state: state(game) })
}

fn state<R: Format>(game: &Match<R>) -> Value {
    let mut state = json!(game.rules().state_json(game.state()));
    if let Some(fields) = state.as_object_mut() {
        fields.extend(game.rules().standing_json(game.state()));
    }
    state
}

fn turn<R: Format>(game: &Match<R>, history: &History<R>, events: &[R::Event]) -> Utf8Bytes {
    // The turn that a resignation closes has no orders and no dice.
    turn_of(game, history.turns().get(report::last_turn(game) as usize - 1), events)
}

pub fn turn_of<R: Format>(
    game: &Match<R>,
    played: Option<&Turn<R>>,
    events: &[R::Event],
) -> Utf8Bytes {
    encode(&ToGuest::Turn {
        turn: report::last_turn(game),
        orders: played.map(|turn| OrdersJson::of(&**game.rules(), turn)).unwrap_or_default(),
        dice: played.map_or(0, |turn| turn.dice.0).to_string(),
        hash: game.hash(),
        report: serde_json::from_str(&report::turn_json(game, events)).unwrap_or_default(),
    })
}

fn ending<R: Format>(game: &Match<R>, history: &History<R>) -> Vec<Utf8Bytes> {
    let mut messages = Vec::new();
    if game.ended_between_turns() {
        messages.push(turn(game, history, &[]));
    }
    let record = record::transcript(&**game.rules(), history);
    let mut rest = record.as_str();
    while !rest.is_empty() {
        let (piece, later) = rest.split_at(rest.floor_char_boundary(RECORD_PIECE));
        messages.push(encode(&ToGuest::Record { text: piece.into() }));
        rest = later;
    }
    messages.push(encode(&ToGuest::End));
    messages
}
