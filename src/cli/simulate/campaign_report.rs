//! The totals of many runs through a campaign, written out.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::summary::CAVEAT;
use crate::{
    cli::{
        columns::{percent, percent_range, row, table},
        workers::Totals,
    },
    files::campaign::{Campaign, Victory},
    report::wilson_interval,
    rules::Seed,
};

/// Of the first tries at one battle.
#[derive(Clone, Default)]
struct Tries {
    wins: u64,
    rounds: u64,
    /// The members who died in those that were won.
    fallen: u64,
    /// By their text.
    medals: BTreeMap<String, u64>,
}

impl Tries {
    fn add(&mut self, other: Self) {
        self.wins += other.wins;
        self.rounds += other.rounds;
        self.fallen += other.fallen;
        for (medal, earned) in other.medals {
            *self.medals.entry(medal).or_default() += earned;
        }
    }

    fn earned(&self, medal: &str) -> u64 {
        self.medals.get(medal).copied().unwrap_or(0)
    }
}

#[derive(Default)]
pub struct Results {
    pub runs: u64,
    /// By chapter.
    tries: BTreeMap<usize, Tries>,
    /// By chapter and medal: the first run that earned it, and the record of that match.
    pub records: BTreeMap<(usize, usize), (u64, String)>,
}

impl Results {
    pub fn count_first_try(&mut self, chapter: usize, rounds: u32, victory: Option<&Victory>) {
        let Victory { medals, fallen } = victory.cloned().unwrap_or_default();
        self.tries.entry(chapter).or_default().add(Tries {
            wins: victory.is_some().into(),
            rounds: rounds.into(),
            fallen: fallen.len() as u64,
            medals: medals.into_iter().map(|medal| (medal, 1)).collect(),
        });
    }

    pub fn keep(&mut self, medal: (usize, usize), run: u64, record: impl FnOnce() -> String) {
        if self.records.get(&medal).is_none_or(|&(earlier, _)| run < earlier) {
            self.records.insert(medal, (run, record()));
        }
    }

    fn of(&self, chapter: usize) -> Tries {
        self.tries.get(&chapter).cloned().unwrap_or_default()
    }
}

impl Totals for Results {
    fn merge(&mut self, other: Self) {
        self.runs += other.runs;
        for (chapter, tries) in other.tries {
            self.tries.entry(chapter).or_default().add(tries);
        }
        for (medal, (run, record)) in other.records {
            self.keep(medal, run, || record);
        }
    }
}

pub struct Report {
    pub campaign: Campaign,
    /// The player, and the bot in that seat.
    pub player: String,
    pub first_seed: Seed,
    /// More than were played, after Ctrl-C.
    pub wanted: u64,
    pub results: Results,
}

impl Report {
    pub fn json(&self) -> Value {
        let runs = self.results.runs;
        let battles = self.campaign.chapters.iter().enumerate().map(|(index, chapter)| {
            let tries = self.results.of(index);
            let medals = chapter.medals.iter().map(|medal| medal.text());
            let medals = medals.map(|text| json!({ "games": tries.earned(&text), "medal": text }));
            json!({
                "name": chapter.name,
                "wins": tries.wins,
                "win_interval": wilson_interval(tries.wins, runs),
                "turns": tries.rounds,
                "fallen": tries.fallen,
                "medals": medals.collect::<Value>(),
            })
        });
        json!({
            "games": runs,
            "interrupted": runs < self.wanted,
            "seed": self.first_seed,
            "seed_text": self.first_seed.to_string(),
            "battles": battles.collect::<Value>(),
        })
    }

    pub fn text(&self) -> String {
        let Self { campaign, player, first_seed, wanted, results } = self;
        let runs = results.runs;
        let each = |total: u64| total as f64 / runs.max(1) as f64;
        let mut battles =
            vec![row(["First try", "Won", "95% interval", "Rounds", "Fallen in a win"])];
        let mut medals = vec![row(["Medal", "Earned"])];
        for (index, chapter) in campaign.chapters.iter().enumerate() {
            let (tries, number) = (results.of(index), index + 1);
            battles.push(vec![
                format!("{number:>2} {}", chapter.name),
                percent(each(tries.wins)),
                percent_range(wilson_interval(tries.wins, runs)),
                format!("{:.1}", each(tries.rounds)),
                format!("{:.1}", tries.fallen as f64 / tries.wins.max(1) as f64),
            ]);
            for text in chapter.medals.iter().map(|medal| medal.text()) {
                medals
                    .push(vec![format!("{number:>2} {text}"), percent(each(tries.earned(&text)))]);
            }
        }
        let of_wanted =
            if runs < *wanted { format!(" of {wanted} (interrupted)") } else { String::new() };
        format!(
            "{}: {runs}{of_wanted} campaigns from seed {first_seed} ({player})\n\n{}\n{}\n{CAVEAT}",
            campaign.name,
            table(battles),
            table(medals),
        )
    }
}
