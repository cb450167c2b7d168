//! `gridlock arena`

mod names;
mod ratings;
mod records;
mod results;
mod summary;
mod venue;

pub use self::venue::{Venue, open as open_venue};
use self::{
    records::Records,
    results::{Pairing, Results},
    summary::Summary,
};
use super::{
    Cli, Console, Failure, args,
    roster::Roster,
    workers::{Job, Workers},
};
use crate::{
    files::{Document, printable},
    rules::Seed,
};

pub fn arena(cli: &Cli, args: &args::Arena, console: &mut Console<'_>) -> Result<(), Failure> {
    if args.bots.len() < 2 {
        return Err(Failure::input("an arena needs two bots or more: give --bot for each"));
    }
    let roster = Roster::new(&cli.bots, &args.programs, args.bots.iter().map(String::as_str))?;
    let mut venues = Vec::new();
    for path in &args.scenarios {
        let scenario = Document::open(path)?;
        venues.push(cli.of_scenario(&scenario)?.venue(&scenario, roster, &args.bots)?);
    }
    let scenarios = args.scenarios.iter().map(|path| printable(&path.to_string_lossy()));
    let arena = Arena {
        venues,
        scenarios: names::distinct(scenarios),
        pairings: Pairing::all(args.bots.len()).collect(),
        first_seed: args.seed.unwrap_or_else(args::short_seed),
        records: args.records.as_deref().map(|folder| Records::new(folder, args)).transpose()?,
    };

    let pairs = (args.games / 2).saturating_mul(arena.pairs_per_seed());
    let results = Workers::new(args.threads, pairs, "pairs of matches")?.add_up(
        pairs,
        console,
        |job, results| arena.play_pair(&job, results),
    )?;
    let summary = Summary {
        results,
        bots: names::distinct(args.bots.iter().map(|name| printable(name.trim()))),
        scenarios: arena.scenarios,
        first_seed: arena.first_seed,
        wanted: pairs.saturating_mul(2),
    };
    let text = if args.json { format!("{}\n", summary.json()) } else { summary.text() };
    Ok(console.out.write_all(text.as_bytes())?)
}

struct Arena<'a> {
    venues: Vec<Box<dyn Venue + 'a>>,
    /// What each venue is called.
    scenarios: Vec<String>,
    pairings: Vec<Pairing>,
    first_seed: Seed,
    records: Option<Records>,
}

impl Arena<'_> {
    fn pairs_per_seed(&self) -> u64 {
        (self.venues.len() * self.pairings.len()) as u64
    }

    /// Plays one seed both ways round. Every pairing has a seed on every scenario before any has
    /// the next, so an arena that is cut short is still even.
    fn play_pair(&self, job: &Job<'_>, results: &mut Results) -> Result<(), Failure> {
        let seed = Seed(self.first_seed.0.wrapping_add(job.index / self.pairs_per_seed()));
        let place = (job.index % self.pairs_per_seed()) as usize;
        let scenario = place / self.pairings.len();
        let pairing @ Pairing { bot, opponent } = self.pairings[place % self.pairings.len()];

        let mut play = |sides| -> Result<_, Failure> {
            let record = self.records.as_ref().map(|it| it.path(scenario, seed, sides));
            let played = self.venues[scenario].play(sides, seed, record)?;
            for (bot, message) in played.forfeits {
                let message = format!("{}, seed {seed}: {message}", self.scenarios[scenario]);
                results.forfeits.count(bot, job, message);
            }
            Ok(played.winner)
        };
        let winners = [play([bot, opponent])?, play([opponent, bot])?];
        results.count_pair(scenario, pairing, winners);
        Ok(())
    }
}
