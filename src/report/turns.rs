//! A turn as text or as JSON. Both are written event by event, since a turn can have millions.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::{Report, cause, verdict};
use crate::rules::{Header, Match, Outcome, Ruleset};

/// The line that `run --json` prints for the turn that `game` has just played.
pub fn turn_json<R: Report>(game: &Match<R>, events: &[R::Event]) -> String {
    serde_json::to_string(&streamed_turn(game, events))
        .expect("`state_json` gives a struct or a map")
}

/// The text that `run` prints for the turn that `game` has just played.
pub fn turn_text<R: Report>(game: &Match<R>, events: &[R::Event]) -> String {
    streamed_text(game, events).to_string()
}

/// [`turn_json`], for any writer.
pub(crate) fn streamed_turn<R: Report>(game: &Match<R>, events: &[R::Event]) -> impl Serialize {
    #[derive(Serialize)]
    struct Line<'a, S, E> {
        turn: u32,
        #[serde(flatten)]
        state: S,
        events: E,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        resigned: Vec<&'a str>,
        outcome: Option<Value>,
    }
    let rules = &**game.rules();
    Line {
        turn: last_turn(game),
        resigned: game.resigned().map(|seat| rules.header().player(seat)).collect(),
        state: rules.state_json(game.state()),
        events: streamed_events(rules, events),
        outcome: game.outcome().map(|outcome| outcome_json(rules.header(), outcome)),
    }
}

/// A list of events in JSON.
pub(crate) fn streamed_events<R: Report>(rules: &R, events: &[R::Event]) -> impl Serialize {
    struct List<'a, 'b, R: Report>(&'a R, &'b [R::Event]);

    impl<R: Report> Serialize for List<'_, '_, R> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let Self(rules, events) = self;
            serializer.collect_seq(events.iter().map(|event| rules.streamed_event(event)))
        }
    }

    List(rules, events)
}

/// [`turn_text`], for any writer.
pub(crate) fn streamed_text<R: Report>(game: &Match<R>, events: &[R::Event]) -> impl Display {
    let rules = game.rules();
    fmt::from_fn(move |f| {
        writeln!(f, "\nTurn {}", game.turns_played())?;
        for event in events {
            writeln!(f, "  {}", rules.narrate(event))?;
        }
        if events.is_empty() {
            writeln!(f, "  Nothing happens.")?;
        }
        write!(f, "\n{}", rules.picture(game.state()))?;
        if let Some(outcome) = game.outcome() {
            write!(f, "\n\n{}. {}", verdict(rules.header(), outcome), cause(game, outcome))?;
        }
        Ok(())
    })
}

/// The number of the turn that has just ended. A resignation that ends the match closes the turn
/// being planned with no events, so that the last turn reported always has the result.
pub(crate) fn last_turn<R: Ruleset>(game: &Match<R>) -> u32 {
    if game.ended_between_turns() { game.next_turn() } else { game.turns_played() }
}

fn outcome_json(header: &Header, outcome: &Outcome) -> Value {
    let winners: Vec<_> = outcome.winners.iter().map(|&seat| header.player(seat)).collect();
    serde_json::json!({ "winners": winners, "reason": outcome.reason })
}
