//! One scenario of an arena, with the bots ready for its ruleset.

use std::path::PathBuf;

use crate::{
    bots::Strategy,
    cli::{
        Failure,
        roster::{Contender, Roster},
        table::{Table, broken_bot},
    },
    files::{
        Document, Error, Format, Setup,
        record::{RecordFile, Recorder},
    },
    report::count,
    rules::{History, Match, SeatId, Seed, TeamId},
};

/// A bot is known by its place on the command line.
pub trait Venue: Sync {
    /// Plays a match in which those bots have every seat of the first team and of the second.
    fn play(
        &self,
        sides: [usize; 2],
        seed: Seed,
        record: Option<PathBuf>,
    ) -> Result<Played, Failure>;
}

pub struct Played {
    pub winner: Option<usize>,
    /// Each with its message.
    pub forfeits: Vec<(usize, String)>,
}

struct TwoTeams<'a, R: Format> {
    start: Match<R>,
    first_team: TeamId,
    bots: Vec<Contender<'a, R>>,
}

pub fn open<'a, R: Format + Strategy>(
    scenario: &Document,
    roster: Roster<'a>,
    bots: &[String],
) -> Result<Box<dyn Venue + 'a>, Error> {
    let rules: R = scenario.scenario(&Setup::default())?;
    let header = rules.header();
    let mut teams: Vec<_> = header.seats.iter().map(|seat| seat.team).collect();
    teams.sort_unstable();
    teams.dedup();
    let [first_team, _] = teams[..] else {
        let teams = count(teams.len() as u64, "team");
        return Err(Error::new(format!("{} has {teams}, and an arena needs two", header.name))
            .with_help("`simulate` plays any scenario, and its --seat takes the same bots"));
    };
    let bots = bots.iter().map(|name| roster.find::<R>(name)).collect::<Result<Vec<_>, _>>()?;
    if bots.iter().any(|bot| bot.is_human()) {
        return Err(Error::new("an arena is for bots only, and --bot names a human"));
    }
    Ok(Box::new(TwoTeams { start: Match::new(rules), first_team, bots }))
}

impl<R: Format + Strategy> Venue for TwoTeams<'_, R> {
    fn play(
        &self,
        [first, second]: [usize; 2],
        seed: Seed,
        record: Option<PathBuf>,
    ) -> Result<Played, Failure> {
        let (rules, header) = (&**self.start.rules(), self.start.rules().header());
        let bot = |seat: SeatId| if header.team(seat) == self.first_team { first } else { second };
        let seats: Vec<_> = header.seat_ids().map(|seat| self.bots[bot(seat)]).collect();
        let mut recorder = record.map(|path| {
            let history = History::new(seed, seats.iter().map(|who| who.controller()).collect());
            Recorder::new(RecordFile::new(path), rules, &history)
        });

        let mut table = Table::new(self.start.clone(), seed, seats)?;
        let mut forfeits = Vec::new();
        let winners = loop {
            if let Some(outcome) = table.game().outcome() {
                break &outcome.winners;
            }
            let step = table.play(Vec::new(), &mut ()).map_err(broken_bot)?;
            if let Some(recorder) = &mut recorder {
                step.record(table.game(), recorder);
            }
            forfeits.extend(step.forfeits.into_iter().map(|it| (bot(it.seat), it.message)));
        };
        // In one piece, since each save waits for the disk.
        if let Some(recorder) = &mut recorder {
            recorder.save()?;
        }
        // A ruleset may let both sides win, which is a draw.
        let has_won_alone = |&side: &usize| winners.iter().all(|&seat| bot(seat) == side);
        Ok(Played {
            winner: winners.first().map(|&seat| bot(seat)).filter(has_won_alone),
            forfeits,
        })
    }
}
