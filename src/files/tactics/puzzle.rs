//! The `puzzle` of a scenario, which takes all luck out of it.

use std::collections::BTreeMap;

use super::{draft, orders};
use crate::{
    files::findings::Spot,
    report::count,
    rules::{
        Ruleset,
        tactics::{AtLimit, Battle, Order, Puzzle, Tactics},
    },
};

// The solver copies the position for each set of orders that it tries.
const MAX_ROUNDS: usize = 5;
const MAX_UNITS: usize = 16;
const MAX_CELLS: usize = 256;

/// Turns a sound scenario into its puzzle. `written` are the `rules` as its file has them.
pub fn make(
    rules: &mut Tactics,
    draft: &draft::Puzzle,
    written: &draft::Rules,
    scenario: &Spot<'_>,
) -> Option<()> {
    let spot = scenario.field("puzzle");
    spot.limit(rules.placements.len(), MAX_UNITS, "units in this puzzle")?;
    spot.limit(rules.grid.area(), MAX_CELLS, "cells in this puzzle")?;
    if !rules.prompts.is_empty() {
        scenario.field("prompts").error("a puzzle cannot be a tutorial too");
    }
    let puzzle = check_rounds(rules, draft, &spot)?;
    check_for_draws(rules, &puzzle, &spot);
    set_limit(rules, puzzle.rounds.len() as u32, written, &scenario.field("rules"));
    make_attacks_sure(rules);
    for (seat, player) in rules.header.seat_ids().zip(&mut rules.header.seats) {
        player.is_scripted = seat != Puzzle::SOLVER;
    }
    rules.puzzle = Some(puzzle);
    Some(())
}

fn check_rounds(rules: &Tactics, draft: &draft::Puzzle, spot: &Spot<'_>) -> Option<Puzzle> {
    let rounds = spot.field("rounds");
    rounds.limit(draft.rounds.len(), MAX_ROUNDS, "rounds")?;
    if draft.rounds.is_empty() {
        rounds.error_with("a puzzle needs at least one round", "in `{}`, the enemy stands still");
        return None;
    }
    let start = rules.start();
    let rounds = rounds.items(&draft.rounds).enumerate().map(|(played, (spot, table))| {
        orders::validate(rules, table, |order| check_order(rules, &start, played, order), &spot)
    });
    let hint = draft.hint.as_ref().and_then(|hint| spot.field("hint").prose(hint));
    Some(Puzzle { hint, rounds: rounds.collect() })
}

/// For the round after so many have been `played`.
fn check_order(
    rules: &Tactics,
    start: &Battle,
    played: usize,
    order: &Order,
) -> Result<(), String> {
    let (owner, kind) = (rules.owner(order.unit), rules.kind(order.unit));
    if owner == Puzzle::SOLVER {
        return Err(format!("{} is the first player's, who solves it", rules.mention(order.unit)));
    }
    let reach = order.attack.and_then(|attack| rules.reach(kind, attack.action));
    let could_pay = kind.moves && kind.move_cost + reach.map_or(0, |it| it.cost) <= kind.points;
    // Where a later step leads depends on where the unit will stand by then.
    let step = order.step.filter(|step| played == 0 || !could_pay || step.is_diagonal());
    rules.check_order(start, owner, &order.moving(step)).map_err(|why| why.to_string())
}

/// Reports whatever could still be left to the dice.
fn check_for_draws(rules: &Tactics, puzzle: &Puzzle, spot: &Spot<'_>) {
    let shown = || puzzle.rounds.iter().flat_map(|orders| orders.iter());
    let may_step = |&unit: &_| match rules.owner(unit) {
        Puzzle::SOLVER => rules.kind(unit).moves,
        _ => shown().any(|order| order.unit == unit && order.step.is_some()),
    };
    let mut by_initiative = BTreeMap::new();
    for unit in rules.unit_ids().filter(may_step) {
        let initiative = rules.kind(unit).initiative;
        if let Some(other) = by_initiative.insert(initiative, unit) {
            let (other, unit) = (rules.mention(other), rules.mention(unit));
            spot.error_with(
                format!("{other} and {unit} both have initiative {initiative}"),
                "a puzzle has no luck, so each unit that can step needs an initiative of its own",
            );
        }
    }
    for spell in &rules.spells {
        if spell.change.is_some_and(|change| change.accuracy < 0 || change.initiative != 0) {
            let name = &spell.name;
            spot.error(format!(
                "`{name}` changes accuracy or initiative, and a puzzle has no luck"
            ));
        }
    }
    if rules.settings.reaction.is_some() {
        spot.error("a reaction attack may need a draw, and a puzzle has no luck");
    }
}

/// When the rounds run out, the solver has lost.
fn set_limit(rules: &mut Tactics, rounds: u32, written: &draft::Rules, spot: &Spot<'_>) {
    if written.round_limit.is_some_and(|limit| limit != rounds) {
        let cause = format!("this puzzle has {}", count(rounds, "round"));
        spot.field("round_limit").error_with(cause, "leave `round_limit` out");
    }
    rules.settings.round_limit = rounds;
    let own = rules.header.team(Puzzle::SOLVER);
    if written.at_limit.is_none()
        && let Some(enemy) = rules.team_ids().find(|&team| team != own)
    {
        rules.settings.at_limit = AtLimit::Team(enemy);
    }
}

pub(crate) fn make_attacks_sure(rules: &mut Tactics) {
    rules.settings.speed_miss = 0;
    for kind in &mut rules.kinds {
        if let Some(weapon) = &mut kind.melee {
            weapon.accuracy = 100;
        }
        if let Some(weapon) = &mut kind.ranged {
            (weapon.accuracy, weapon.launch, weapon.spread) = (100, 100, 0);
        }
    }
    for terrain in &mut rules.terrains {
        terrain.cover = 0;
    }
}

/// Runs the solver, if the scenario is a puzzle.
pub fn warn(rules: &Tactics, spot: &Spot<'_>) {
    let Some(puzzle) = &rules.puzzle else { return };
    match rules.solve(&rules.start()) {
        Ok(Some(solution)) if solution.line.len() < puzzle.rounds.len() => {
            let rounds = count(solution.line.len() as u64, "round");
            spot.warn_with(format!("this puzzle can be won in {rounds}"), "`solve` shows how");
        }
        Ok(Some(_)) => {}
        Ok(None) => spot.warn("this puzzle cannot be won"),
        Err(limit) => spot.warn_with(limit, "so it is not proven winnable, and has no hints"),
    }
}
