//! Many matches of one scenario, with the same seats.

use super::{pacing::Pace, statistics::Statistics, summary::Summary};
use crate::{
    bots::Strategy,
    cli::{
        Console, Failure,
        roster::{Contender, Lineup},
        table::{Table, broken_bot},
        workers::{Job, Workers},
    },
    files::{Choices, Document, Error, Format, Origin},
    report::{Report, Tally},
    rules::{Events, Header, Match, Seed},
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
        Ok(Summary {
            statistics: workers
                .add_up(games, console, |job, totals| self.play_one(&job, totals))?,
            header: self.start.rules().header().clone(),
            seats: self.seats.iter().map(Contender::to_string).collect(),
            first_seed: self.first_seed,
            wanted: games,
        })
    }

    fn play_one(&self, job: &Job<'_>, statistics: &mut Statistics) -> Result<(), Failure> {
        let (rules, seed) =
            (&**self.start.rules(), Seed(self.first_seed.0.wrapping_add(job.index)));
        let mut table = Table::new(self.start.clone(), seed, self.seats.clone())?;
        let mut pace = Pace::default();
        loop {
            if let Some(outcome) = table.game().outcome() {
                rules.tally(&[], true, &mut statistics.tally);
                statistics.count(seed, table.game().turns_played(), outcome, pace);
                return Ok(());
            }
            let contacts = statistics.tally.contacts;
            let events = &mut Tallying { rules, tally: &mut statistics.tally };
            let step = table.play(Vec::new(), events).map_err(broken_bot)?;
            for forfeit in step.forfeits {
                let message = format!("seed {seed}: {}", forfeit.message);
                statistics.forfeits.count(forfeit.seat.index(), job, message);
            }
            if statistics.tally.contacts > contacts {
                pace.add_contact(table.game().turns_played());
            }
        }
    }
}

/// Counts each event as it is made, so that none is stored.
struct Tallying<'a, R> {
    rules: &'a R,
    tally: &'a mut Tally,
}

impl<R: Report> Events<R::Event> for Tallying<'_, R> {
    #[inline(always)]
    fn emit(&mut self, make: impl FnOnce() -> R::Event) {
        self.rules.tally(&[make()], false, self.tally);
    }
}
