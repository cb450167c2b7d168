//! `gridlock solve`

use std::fmt::Display;

use super::{Console, Failure, args};
use crate::{
    files::{Document, Setup},
    report::{Report, count},
    rules::{
        Dice, Match, Ruleset, Turn,
        duel::Duel,
        tactics::{Orders, Puzzle, Tactics},
    },
};

pub fn solve(args: &args::Solve, console: &mut Console<'_>) -> Result<(), Failure> {
    let scenario = Document::open(&args.scenario)?;
    let path = args.scenario.display();
    if scenario.holds(Duel::NAME) {
        return solve_duel(&scenario.scenario(&Setup::default())?, path, console);
    }
    if scenario.holds(Tactics::NAME) {
        let rules: Tactics = scenario.scenario(&Setup::default())?;
        if rules.puzzle.is_some() {
            return solve_puzzle(rules, path, console);
        }
    }
    Err(Failure::input(format!("{path} is not a Duel or a puzzle, and only those can be solved")))
}

fn solve_duel(duel: &Duel, path: impl Display, console: &mut Console<'_>) -> Result<(), Failure> {
    let mut fight = duel.start();
    let Some(best) =
        duel.solve(&fight).map_err(|limit| Failure::input(format!("{path}: {limit}")))?
    else {
        return Ok(writeln!(console.out, "// {} cannot be won.", duel.header.name)?);
    };
    let (hp, turns) = (count(best.hp, "hit point"), count(best.line.len() as u64, "turn"));
    writeln!(console.out, "// {}: best play wins with {hp} in {turns}.", duel.header.name)?;
    writeln!(console.out, "// The fastest win takes {}.\n[", count(best.fastest as u64, "turn"))?;
    for step in best.line {
        let mut events = Vec::new();
        fight = duel.after(fight, step, &mut events);
        let story: Vec<_> = events.iter().skip(1).map(|event| duel.narrate(event)).collect();
        writeln!(console.out, "    {:<40} // {}", duel.write_move(step) + ",", story.join(" "))?;
    }
    Ok(writeln!(console.out, "]")?)
}

fn solve_puzzle(
    rules: Tactics,
    path: impl Display,
    console: &mut Console<'_>,
) -> Result<(), Failure> {
    let mut game = Match::<Tactics>::new(rules);
    let rules = game.rules().clone();
    let solved = rules.solve(game.state());
    let Some(best) = solved.map_err(|limit| Failure::input(format!("{path}: {limit}")))? else {
        return Ok(writeln!(console.out, "// {} cannot be won.", rules.header.name)?);
    };
    let (rounds, ways) = (count(best.line.len() as u64, "round"), count(best.ways, "way"));
    writeln!(console.out, "// {}: it is won in {rounds}, in {ways}.\n[", rules.header.name)?;
    for own in best.line {
        writeln!(console.out, "    {},", rules.write_orders(&own))?;
        let orders_of = |seat| -> Orders {
            let shown = rules.shown_orders(game.state()).filter(|it| rules.owner(it.unit) == seat);
            if seat == Puzzle::SOLVER { own.clone() } else { shown.collect() }
        };
        let orders = game.acting().map(|seat| (seat, orders_of(seat))).collect();
        let mut events = Vec::new();
        game.play(&Turn { orders, dice: Dice(0) }, &mut events)
            .map_err(super::table::broken_bot)?;
        for event in &events {
            writeln!(console.out, "    // {}", rules.narrate(event))?;
        }
    }
    Ok(writeln!(console.out, "]")?)
}
