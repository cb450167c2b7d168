//! `simulate` for a campaign: bots play it through, many times.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use super::campaign_report::{Report, Results};
use crate::{
    cli::{
        Console, Failure, args, record_folder,
        roster::{Lineup, Roster},
        table::{Table, broken_bot},
        workers::{Job, Workers},
    },
    files::{
        Document, Error, Setup,
        campaign::{Army, Campaign, PLAYER, Victory},
        record::{RecordFile, Storage, transcript},
    },
    rules::{History, Match, Seed, tactics::Tactics},
};

/// A battle that is lost this often is passed over, with the army as it was.
const MOST_TRIES: u32 = 5;

struct Study<'a> {
    campaign: Campaign,
    lineup: Lineup<'a, Tactics>,
    first_seed: Seed,
    keeps_records: bool,
}

/// One try at a battle.
struct Fought {
    game: Match<Tactics>,
    history: History<Tactics>,
    victory: Option<Victory>,
}

pub fn simulate(
    document: &Document,
    roster: Roster<'_>,
    args: &args::Simulate,
    console: &mut Console<'_>,
) -> Result<(), Failure> {
    if args.sweep.is_some() || args.options.players.is_some() {
        return Err(Failure::input("--sweep and --players do not apply to a campaign"));
    }
    let study = Study {
        campaign: document.campaign(&Setup::default())?,
        lineup: roster.lineup(&args.options)?,
        first_seed: args.options.seed.unwrap_or_else(args::short_seed),
        keeps_records: args.records.is_some(),
    };
    let player = study.check_seats()?;
    if let Some(folder) = &args.records {
        record_folder::prepare(folder)?;
    }
    let mut workers = Workers::new(args.threads, args.games, "campaigns")?;
    let results = workers.add_up(args.games, console, |job, all| study.play_through(&job, all))?;
    if let Some(folder) = &args.records {
        save(&results.records, folder)?;
    }
    let Study { campaign, first_seed, .. } = study;
    let report = Report { campaign, player, first_seed, wanted: args.games, results };
    let text = if args.json { report.json().to_string() } else { report.text() };
    Ok(writeln!(console.out, "{text}")?)
}

fn save(records: &BTreeMap<(usize, usize), (u64, String)>, folder: &Path) -> Result<(), Error> {
    for ((chapter, medal), (_, text)) in records {
        let name = format!("battle-{}-medal-{}", chapter + 1, medal + 1);
        RecordFile::new(folder.join(name).with_extension(record_folder::EXTENSION)).append(text)?;
    }
    Ok(())
}

impl Study<'_> {
    /// Gives the name of the bot in the player's seat.
    fn check_seats(&self) -> Result<String, Error> {
        let (mut players, mut bots) = (BTreeSet::new(), Vec::new());
        for chapter in 0..self.campaign.chapters.len() {
            let header = self.campaign.stage(chapter, &self.campaign.army)?.header;
            let usual: Vec<_> = header.seat_ids().map(|seat| header.default_bot(seat)).collect();
            let seats = self.lineup.present_in(&header).seat(&header, &usual)?;
            if seats.iter().any(|who| who.is_human()) {
                return Err(Error::new("`simulate` plays bots only, and --seat names a human"));
            }
            bots.push(format!("{}: {}", header.player(PLAYER), seats[PLAYER.index()]));
            players.extend(self.lineup.present_in(&header).players().map(String::from));
        }
        if let Some(unknown) = self.lineup.players().find(|name| !players.contains(*name)) {
            return Err(Error::new(format!("no battle of this campaign has a player `{unknown}`")));
        }
        Ok(bots.swap_remove(0))
    }

    /// The choices are drawn by lot.
    fn play_through(&self, job: &Job<'_>, results: &mut Results) -> Result<(), Failure> {
        let run = Seed(self.first_seed.0.wrapping_add(job.index));
        let mut army = self.campaign.army.clone();
        results.runs += 1;
        for (index, chapter) in self.campaign.chapters.iter().enumerate() {
            for tries in 0..MOST_TRIES {
                let seed = Seed(run.derive(b"camp", index as u32, tries) >> 32);
                let Fought { game, history, victory } = self.fight(index, &army, seed, job)?;
                if tries == 0 {
                    results.count_first_try(index, game.turns_played(), victory.as_ref());
                }
                let Some(victory) = victory else { continue };
                let earned = chapter.medals.iter().map(|it| victory.medals.contains(&it.text()));
                for (medal, _) in earned.enumerate().filter(|&(_, is_earned)| is_earned) {
                    if self.keeps_records {
                        let record = || transcript(&**game.rules(), &history);
                        results.keep((index, medal), job.index, record);
                    }
                }
                army.lose(&victory.fallen);
                break;
            }
            let offered = Vec::from_iter(chapter.choices.iter().filter(|it| army.may_take(it)));
            let lot = run.dice(index as u32).roll(0, 0).below(offered.len() as u32);
            if let Some(choice) = offered.get(lot as usize) {
                army.enlist(&choice.member);
            }
        }
        Ok(())
    }

    fn fight(
        &self,
        chapter: usize,
        army: &Army,
        seed: Seed,
        job: &Job<'_>,
    ) -> Result<Fought, Failure> {
        let game = Match::<Tactics>::new(self.campaign.stage(chapter, army).map_err(Error::from)?);
        let header = &game.rules().header;
        let usual: Vec<_> = header.seat_ids().map(|seat| header.default_bot(seat)).collect();
        let seats = self.lineup.present_in(header).seat(header, &usual)?;
        let mut history = History::new(seed, seats.iter().map(|who| who.controller()).collect());
        let (mut table, mut events) = (Table::new(game, seed, seats)?, Vec::new());
        while table.game().outcome().is_none() {
            let step = table.play(Vec::new(), &mut events).map_err(broken_bot)?;
            for forfeit in step.forfeits {
                job.warn(format!("battle {}: {}", chapter + 1, forfeit.message));
            }
            for seat in step.resigned {
                history.add_resignation(seat);
            }
            if let Some(turn) = step.turn {
                history.add_turn(table.game().turns_played(), turn, table.game().hash());
            }
        }
        let victory = self.campaign.victory(chapter, table.game(), events.iter());
        Ok(Fought { game: table.game().clone(), history, victory })
    }
}
