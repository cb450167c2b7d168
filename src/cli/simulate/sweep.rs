//! One study for each value of a number in the scenario.

use serde_json::{Value, json};

use super::{
    study::Study,
    summary::{CAVEAT, Summary},
};
use crate::{
    bots::Strategy,
    cli::{
        Console, Failure,
        args::{self, Sweep},
        columns::{self, percent, percent_range, row},
        roster::Lineup,
        workers::Workers,
    },
    files::{Choices, Document, Format, Template, printable},
    rules::SeatId,
};

/// Every study has the same seeds, so that the value is all that differs.
pub fn report<R: Format + Strategy>(
    scenario: &Document,
    sweep: &Sweep,
    lineup: &Lineup<'_, R>,
    choices: &Choices,
    args: &args::Simulate,
    console: &mut Console<'_>,
) -> Result<String, Failure> {
    if choices.setup.players.is_some() && sweep.path == "players" {
        return Err(Failure::input("--players would override the `players` that --sweep sets"));
    }
    let template = Template::new::<R>(scenario, &choices.setup, &sweep.path)?;
    let study = |value| {
        let study = template.fill(value).and_then(|it| Study::new(it, lineup, choices));
        study.map_err(|error| error.with_help(&format!("--sweep set `{}` to {value}", sweep.path)))
    };
    // A bad value is found before any time is spent. Scenarios can be too large to keep them all.
    sweep.values.iter().try_for_each(|&value| study(value).map(drop))?;

    let matches = args.games * sweep.values.len() as u64;
    let mut workers = Workers::new(args.threads, matches, "matches")?;
    let mut studies = Vec::new();
    for &value in &sweep.values {
        studies.push((value, study(value)?.play(args.games, &mut workers, console)?));
        if workers.are_interrupted() {
            break;
        }
    }
    let played: u64 = studies.iter().map(|(_, summary)| summary.statistics.games()).sum();
    let report = Report { path: &sweep.path, studies, is_interrupted: played < matches };
    Ok(if args.json { report.json().to_string() } else { report.text() })
}

struct Report<'a> {
    path: &'a str,
    studies: Vec<(i64, Summary)>,
    is_interrupted: bool,
}

impl Report<'_> {
    fn json(&self) -> Value {
        let studies = self.studies.iter().map(|(value, summary)| {
            let mut study = summary.json();
            study["value"] = json!(value);
            study
        });
        json!({
            "sweep": self.path,
            "interrupted": self.is_interrupted,
            "studies": studies.collect::<Value>(),
        })
    }

    fn text(&self) -> String {
        // The number may be that of the players.
        let summaries = self.studies.iter().map(|(_, summary)| summary);
        let Some(fullest) = summaries.clone().max_by_key(|it| it.seats.len()) else {
            return String::new();
        };
        let has_battles = summaries.clone().any(Summary::has_battles);
        let path = printable(self.path);

        let mut heading = row([path.as_str(), "Matches"]);
        heading.extend(fullest.players().map(|(player, _)| player.to_owned()));
        heading.extend(row(["(nobody)", "Turns"]));
        if has_battles {
            heading.extend(row(["First contact", "Quiet"]));
        }
        let rows = self.studies.iter().map(|(value, summary)| {
            let statistics = &summary.statistics;
            let mut cells = vec![value.to_string(), statistics.games().to_string()];
            cells.extend(fullest.header.seat_ids().map(|seat| wins(summary, seat)));
            cells.push(percent(statistics.per_game(statistics.wins(None))));
            cells.push(format!("{:.1}", statistics.per_game(statistics.turns())));
            if has_battles {
                let first_contact = statistics.pacing.first_contact();
                cells.push(first_contact.map_or("never".into(), |round| format!("{round:.1}")));
                cells.push(percent(statistics.quiet_share()));
            }
            cells
        });

        format!(
            "{}: wins for each value, with 95% intervals{}, from seed {} ({})\n\n{}{}\n{CAVEAT}",
            fullest.header.name,
            if self.is_interrupted { " (interrupted)" } else { "" },
            fullest.first_seed,
            fullest.seating(),
            columns::table([heading].into_iter().chain(rows)),
            self.forfeits(&path),
        )
    }

    fn forfeits(&self, path: &str) -> String {
        let paragraphs = self.studies.iter().filter_map(|(value, summary)| {
            let forfeits = summary.forfeits();
            (!forfeits.is_empty()).then(|| format!("\n  With {path} at {value}:{forfeits}"))
        });
        paragraphs.collect()
    }
}

fn wins(summary: &Summary, seat: SeatId) -> String {
    if seat.index() >= summary.seats.len() {
        return "-".into();
    }
    let statistics = &summary.statistics;
    let wins = statistics.wins(Some(seat));
    format!("{} ({})", percent(statistics.per_game(wins)), percent_range(statistics.interval(wins)))
}
