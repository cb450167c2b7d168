//! Text and JSON, made from what the rules report.

mod duel;
mod pacing;
mod reactor;
mod statistics;
mod tactics;
mod tally;
mod turns;

use std::fmt::Write as _;

use serde::Serialize;
use serde_json::Value;

pub(crate) use pacing::Pacing;
pub(crate) use statistics::{Observer, Statistics, wilson_interval};
#[cfg(any(feature = "client", test))]
pub(crate) use tactics::goals;
pub(crate) use tactics::subjects;
pub(crate) use tally::Incidents;
pub use tally::Tally;
pub(crate) use turns::{last_turn, streamed_events, streamed_text, streamed_turn};
pub use turns::{turn_json, turn_text};

use crate::{
    grid::{Cell, Grid},
    rules::{
        Header, Match, Outcome, Ruleset, SeatId,
        words::{clause, joint_clause},
    },
};

/// How a ruleset shows itself without a window.
pub trait Report: Ruleset {
    /// A position as a struct or map, whose fields join each line of `run --json`.
    fn state_json(&self, state: &Self::State) -> impl Serialize;

    /// An event as JSON.
    fn event_json(&self, event: &Self::Event) -> Value;

    /// The same as [`event_json`](Self::event_json), for a ruleset that can write it with no tree.
    #[doc(hidden)]
    fn streamed_event(&self, event: &Self::Event) -> impl Serialize {
        self.event_json(event)
    }

    /// A position as lines of text.
    fn picture(&self, state: &Self::State) -> String;

    /// An event as a sentence.
    fn narrate(&self, event: &Self::Event) -> String;

    /// What an online bot needs to know of the scenario, beside the players.
    fn scenario_json(&self) -> Value {
        Value::Null
    }

    /// What an online bot needs to know of a position, beside [`state_json`](Self::state_json).
    #[doc(hidden)]
    fn standing_json(&self, _state: &Self::State) -> serde_json::Map<String, Value> {
        serde_json::Map::new()
    }

    /// Why the match ended in `state`, as a sentence, if there is more to say than the reason.
    #[doc(hidden)]
    fn explain_outcome(&self, _state: &Self::State, _outcome: &Outcome) -> Option<String> {
        None
    }

    /// Counts some of a match's events for `simulate`, and with the last of them the match itself.
    #[doc(hidden)]
    fn tally(&self, _events: &[Self::Event], _are_last: bool, _tally: &mut Tally) {}
}

/// All of a position, as the protocol's `state` has it.
pub(crate) fn position<R: Report>(game: &Match<R>) -> impl Serialize {
    #[derive(Serialize)]
    struct Position<S> {
        #[serde(flatten)]
        state: S,
        #[serde(flatten)]
        standing: serde_json::Map<String, Value>,
    }
    let (rules, state) = (game.rules(), game.state());
    Position { state: rules.state_json(state), standing: rules.standing_json(state) }
}

/// The text for the resignation that `game` has just taken.
pub(crate) fn resignation_text<R: Ruleset>(game: &Match<R>, seat: SeatId) -> String {
    let header = game.rules().header();
    let resigns = clause(header.player(seat), "resigns");
    match game.outcome() {
        Some(outcome) if game.ends_with_resignation_of(seat) => {
            format!("\n{resigns}. {}.", verdict(header, outcome))
        }
        _ => format!("\n{resigns}, and a bot plays on."),
    }
}

/// Who won, in a few words.
pub(crate) fn verdict(header: &Header, outcome: &Outcome) -> String {
    let winners: Vec<_> = outcome.winners.iter().map(|&seat| header.player(seat)).collect();
    match winners.as_slice() {
        [] if header.seats.len() == 1 => "The fight is lost".into(),
        [] => "It is a draw".into(),
        _ => joint_clause(&winners, "wins"),
    }
}

/// Why the match ended, as a sentence that suits winners and losers alike.
#[cfg(any(feature = "client", test))]
pub(crate) fn ending<R: Report>(game: &Match<R>, outcome: &Outcome) -> String {
    game.rules().explain_outcome(game.state(), outcome).unwrap_or_else(|| cause(game, outcome))
}

/// Why the match ended, for the command line. Where the first release had a true sentence it
/// stays, since programs may look for it.
pub(crate) fn cause<R: Report>(game: &Match<R>, outcome: &Outcome) -> String {
    let known = match outcome.reason {
        "annihilation" if outcome.winners.is_empty() => "Nobody is left standing.",
        "annihilation" => "No enemy is left standing.",
        "capture" if outcome.winners.is_empty() => "The last teams fell together.",
        "capture" => "The base has fallen.",
        "breakout" => "Enough units have broken out.",
        "breakout_stopped" => "Too few are left to break out.",
        "goal" if let Some(goals) = game.rules().explain_outcome(game.state(), outcome) => {
            return goals;
        }
        "goal" => "A goal has decided it.",
        "round_limit" | "turn_limit" => "The turns have run out.",
        "last_standing" => "The last enemy atom is taken.",
        "zombie_slain" => "The zombie is down for good.",
        "player_slain" => "The zombie got you.",
        "resigned" => {
            let players = game.resigned().map(|seat| game.rules().header().player(seat));
            return format!("{} resigned.", players.collect::<Vec<_>>().join(" and "));
        }
        other => return format!("The cause: {}.", other.replace('_', " ")),
    };
    known.into()
}

/// "1 atom", "2 atoms".
pub(crate) fn count(number: impl Into<u64>, noun: &str) -> String {
    match number.into() {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

/// For "your lancer" at the start of a line.
pub(crate) fn capitalised(words: &str) -> String {
    let mut characters = words.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// A grid with numbered rows and columns, showing terrain where there is no `label`.
pub(crate) fn draw_grid(
    grid: &Grid,
    width: usize,
    label: impl Fn(Cell) -> Option<String>,
) -> String {
    const WIDEST: u16 = 64;
    if grid.width().max(grid.height()) > WIDEST {
        return format!("  (A {} x {} map is too large to draw.)\n", grid.width(), grid.height());
    }
    let mut text = "    ".to_owned();
    for x in 0..grid.width() {
        let _ = write!(text, " {x:>width$}");
    }
    for cell in grid.cells() {
        if cell.x == 0 {
            let _ = write!(text, "\n{:>4}", cell.y);
        }
        let label = label(cell).unwrap_or_else(|| grid.symbol(cell).into());
        let _ = write!(text, " {label:>width$}");
    }
    text + "\n"
}

fn grid_json(grid: &Grid) -> Value {
    let rows: Vec<String> = grid.rows().collect();
    serde_json::json!({ "rows": rows, "edges": grid.edges(), "adjacency": grid.adjacency() })
}
