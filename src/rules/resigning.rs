//! How resignations end a match. It is the same for every ruleset.

use std::collections::BTreeSet;

use super::{Match, Outcome, Ruleset, SeatId, TeamId};

const REASON: &str = "resigned";

/// A bot that plays on for a team that has given up cannot win the match for it.
pub(super) fn review<R: Ruleset>(game: &Match<R>, verdict: Outcome) -> Outcome {
    let is_void =
        !verdict.winners.is_empty() && verdict.winners.iter().all(|&seat| game.has_resigned(seat));
    if is_void { Outcome::new([], REASON) } else { verdict }
}

/// The result if a whole team has given up, and at most one is left fighting.
pub(super) fn ending<R: Ruleset>(
    game: &Match<R>,
    has_resigned: impl Fn(SeatId) -> bool,
) -> Option<Outcome> {
    let (rules, header) = (game.rules(), game.rules().header());
    let in_play = header.seat_ids().filter(|&seat| !rules.is_out(game.state(), seat));
    let teams: BTreeSet<TeamId> = in_play.clone().map(|seat| header.team(seat)).collect();
    let fighting: BTreeSet<TeamId> =
        in_play.filter(|&seat| !has_resigned(seat)).map(|seat| header.team(seat)).collect();
    if fighting.len() > 1 || fighting == teams {
        return None;
    }
    let winners = header.seat_ids().filter(|&seat| fighting.contains(&header.team(seat)));
    Some(Outcome::new(winners, REASON))
}
