//! Many matches of one scenario, with the same seats.

use super::summary::Summary;
use crate::{
    bots::Strategy,
    cli::{
        Console, Failure,
        forfeits::Forfeits,
        roster::{Contender, Lineup},
        table::{Table, broken_bot},
        workers::{Job, Totals, Workers},
    },
    files::{Choices, Document, Error, Format, Origin},
    report::{Observer, Statistics},
    rules::{Header, Match, Seed},
};

pub struct Study<'a, R: Format> {
    start: Match<R>,
    first_seed: Seed,
    seats: Vec<Contender<'a, R>>,
}

impl<'a, R: Format + Strategy> Study<'a, R> {
    pub fn new(
        scenario: Document,
        lineup: &Lineup<'a, R>,
        choices: &Choices,
    ) -> Result<Self, Error> {
        let loaded = Origin::Scenario(scenario).start::<R>(choices, Header::default_bot)?.loaded;
        let seats = lineup.seat(loaded.game.rules().header(), loaded.seats())?;
        if seats.iter().any(|who| who.is_human()) {
            return Err(Error::new("`simulate` plays bots only, and --seat names a human"));
        }
        Ok(Self { first_seed: loaded.seed(), start: loaded.game, seats })
    }

    pub fn play(
        &self,
        games: u64,
        workers: &mut Workers,
        console: &mut Console<'_>,
    ) -> Result<Summary, Failure> {
        let Results { statistics, forfeits } =
            workers.add_up(games, console, |job, results| self.play_one(&job, results))?;
        Ok(Summary {
            statistics,
            forfeits,
            header: self.start.rules().header().clone(),
            seats: self.seats.iter().map(Contender::to_string).collect(),
            first_seed: self.first_seed,
            wanted: games,
        })
    }

    fn play_one(&self, job: &Job<'_>, results: &mut Results) -> Result<(), Failure> {
        let seed = Seed(self.first_seed.0.wrapping_add(job.index));
        let mut table = Table::new(self.start.clone(), seed, self.seats.clone())?;
        let mut observer = Observer::new(&**self.start.rules(), seed, &mut results.statistics);
        while !observer.has_seen_the_end(table.game()) {
            for forfeit in table.play(Vec::new(), &mut observer).map_err(broken_bot)?.forfeits {
                let message = format!("seed {seed}: {}", forfeit.message);
                results.forfeits.count(forfeit.seat.index(), job, message);
            }
        }
        Ok(())
    }
}

#[derive(Default)]
struct Results {
    statistics: Statistics,
    forfeits: Forfeits,
}

impl Totals for Results {
    fn merge(&mut self, other: Self) {
        self.statistics.merge(other.statistics);
        self.forfeits.merge(other.forfeits);
    }
}
