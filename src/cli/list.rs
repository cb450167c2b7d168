//! `gridlock list`

use super::{Cli, Console, Failure};
use crate::{
    files::{Document, Setup, builtin},
    report::count,
};

pub fn list(cli: &Cli, console: &mut Console<'_>) -> Result<(), Failure> {
    for source in builtin::names().filter_map(builtin::find) {
        let name = source.name.clone();
        let scenario = Document::parse(source)?;
        let (ruleset, header) = cli.of_scenario(&scenario)?.load(&scenario, &Setup::default())?;
        let players = count(header.seats.len() as u64, "player");
        let summary =
            header.description.split_inclusive('.').next().unwrap_or_default().replace('\n', " ");
        writeln!(console.out, "{name:<15} {ruleset:<8} {players:<10} {summary}")?;
    }
    console.tell(
        "note: `campaign` is the campaign, `random:SEED` a new battle and `puzzle:SEED` a new duel",
    );
    Ok(())
}
