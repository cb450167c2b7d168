//! `gridlock simulate`

pub mod campaign;
mod campaign_report;
mod study;
mod summary;
mod sweep;

use self::study::Study;
use super::{Console, Failure, args, roster::Roster, workers::Workers};
use crate::{
    bots::Strategy,
    files::{Document, Format},
};

pub fn simulate<R: Format + Strategy>(
    scenario: Document,
    roster: Roster<'_>,
    args: &args::Simulate,
    console: &mut Console<'_>,
) -> Result<(), Failure> {
    if args.records.is_some() {
        return Err(Failure::input("--records is for a campaign; `run --record` keeps a match"));
    }
    let lineup = roster.lineup::<R>(&args.options)?;
    let mut choices = args.options.choices_with(lineup.controllers(), None);
    choices.seed.get_or_insert_with(args::short_seed);
    let text = if let Some(sweep) = &args.sweep {
        sweep::report(&scenario, sweep, &lineup, &choices, args, console)?
    } else {
        let study = Study::new(scenario, &lineup, &choices)?;
        let mut workers = Workers::new(args.threads, args.games, "matches")?;
        let summary = study.play(args.games, &mut workers, console)?;
        if args.json { summary.json().to_string() } else { summary.text() }
    };
    Ok(writeln!(console.out, "{text}")?)
}
