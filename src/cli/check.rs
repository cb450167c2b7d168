//! `gridlock check`

use std::path::Path;

use super::{Cli, Console, Failure, args};
use crate::{
    files::{self, Document, Setup, printable},
    report::count,
};

pub fn check(cli: &Cli, args: &args::Check, console: &mut Console<'_>) -> Result<(), Failure> {
    let (mut failed, mut printed) = (0_u32, Ok(()));
    for path in &args.files {
        match check_one(cli, path, console) {
            // A closed pipe must not hide a bad file further on.
            Ok(summary) => {
                let name = printable(&path.to_string_lossy());
                printed = printed.and(writeln!(console.out, "{name}: ok: {summary}"));
            }
            Err(error) => {
                console.tell(format!("{error}\n"));
                failed += 1;
            }
        }
    }
    if failed == 0 {
        return Ok(printed?);
    }
    console.tell(format!(
        "error: {failed} of {} cannot be played",
        count(args.files.len() as u64, "file")
    ));
    Err(Failure::Quiet(2))
}

fn check_one(cli: &Cli, path: &Path, console: &mut Console<'_>) -> Result<String, files::Error> {
    let scenario = Document::open(path)?;
    if scenario.is_library() {
        scenario.check_library()?;
        return Ok("a library".into());
    }
    let setup = Setup { lint: true, ..Setup::default() };
    let summary = if scenario.is_campaign() {
        let campaign = scenario.campaign(&setup)?;
        format!(
            "{} (a campaign, {})",
            campaign.name,
            count(campaign.chapters.len() as u64, "battle")
        )
    } else {
        let (ruleset, header) = cli.of_scenario(&scenario)?.load(&scenario, &setup)?;
        format!("{} ({ruleset}, {})", header.name, count(header.seats.len() as u64, "player"))
    };
    let warnings = scenario.take_messages();
    if !warnings.is_empty() {
        console.tell(format!("{warnings}\n"));
    }
    Ok(summary)
}
