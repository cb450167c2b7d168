//! `gridlock solve`

use super::{Console, Failure, args};
use crate::{
    files::{Document, Setup},
    report::{Report, count},
    rules::{Ruleset, duel::Duel},
};

pub fn solve(args: &args::Solve, console: &mut Console<'_>) -> Result<(), Failure> {
    let scenario = Document::open(&args.scenario)?;
    let path = args.scenario.display();
    if scenario.ruleset(&[Duel::NAME]).is_err() {
        return Err(Failure::input(format!("{path} is not a Duel, and only a Duel can be solved")));
    }
    let duel: Duel = scenario.scenario(&Setup::default())?;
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
