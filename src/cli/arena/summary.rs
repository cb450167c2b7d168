//! An arena's results, written out.

use serde_json::{Value, json};

use super::{
    ratings::{self, Rating},
    results::{Pairing, Results, Score, Scores},
};
use crate::{
    cli::columns::{percent, percent_range, row, table},
    report::count,
    rules::Seed,
};

pub struct Summary {
    pub results: Results,
    pub bots: Vec<String>,
    pub scenarios: Vec<String>,
    pub first_seed: Seed,
    /// More matches than were played, after Ctrl-C.
    pub wanted: u64,
}

impl Summary {
    /// The bots, best first.
    fn ranking(&self) -> Vec<(usize, Rating)> {
        let ratings = ratings::rate(self.bots.len(), &self.results.overall);
        let mut ranking: Vec<_> = ratings.into_iter().enumerate().collect();
        ranking.sort_by(|(_, a), (_, b)| b.elo.total_cmp(&a.elo));
        ranking
    }

    /// Those that have been played.
    fn scenarios(&self) -> impl Iterator<Item = (&String, &Scores)> {
        self.results.by_scenario.iter().map(|(&place, scores)| (&self.scenarios[place], scores))
    }

    pub fn json(&self) -> Value {
        let overall = &self.results.overall;
        let ratings = self.ranking().into_iter().map(|(bot, rating)| {
            let mut entry = self.score_json(bot, overall.of_bot(bot));
            entry["rating"] = json!(rating.elo);
            entry["rating_interval"] = json!(rating.interval);
            entry
        });
        let scenarios = self.scenarios().map(|(scenario, scores)| {
            let bots = (0..self.bots.len()).map(|bot| self.score_json(bot, scores.of_bot(bot)));
            json!({
                "scenario": scenario,
                "games": scores.games(),
                "bots": bots.collect::<Value>(),
                "pairings": self.pairings_json(scores),
            })
        });
        json!({
            "games": overall.games(),
            "interrupted": overall.games() < self.wanted,
            "seed": self.first_seed,
            "seed_text": self.first_seed.to_string(),
            "bots": ratings.collect::<Value>(),
            "pairings": self.pairings_json(overall),
            "scenarios": scenarios.collect::<Value>(),
            "forfeits": self.results.forfeits.by_name(|bot| &self.bots[bot]),
        })
    }

    fn pairings_json(&self, scores: &Scores) -> Value {
        let pairings = Pairing::all(self.bots.len()).map(|pairing| {
            let mut entry = self.score_json(pairing.bot, scores.of_pairing(pairing));
            entry["opponent"] = json!(self.bots[pairing.opponent]);
            entry
        });
        pairings.collect()
    }

    fn score_json(&self, bot: usize, score: Score) -> Value {
        json!({
            "bot": self.bots[bot],
            "games": score.games(),
            "wins": score.wins,
            "draws": score.draws,
            "losses": score.losses,
            "score": score.share(),
            "score_interval": score.interval(),
        })
    }

    pub fn text(&self) -> String {
        let (games, ranking) = (self.results.overall.games(), self.ranking());
        let of_wanted = if games < self.wanted {
            format!(" of {} (interrupted)", self.wanted)
        } else {
            String::new()
        };
        let heading = format!(
            "{} bots on {}: {games}{of_wanted} matches from seed {}\n",
            self.bots.len(),
            count(self.scenarios.len() as u64, "scenario"),
            self.first_seed,
        );
        let tables = [heading, self.ratings(&ranking), self.pairings(), self.by_scenario(&ranking)];
        tables.join("\n") + &self.results.forfeits.text(|bot| &self.bots[bot])
    }

    fn ratings(&self, ranking: &[(usize, Rating)]) -> String {
        // As an integer, so that nothing is "-0".
        let elo = |elo: f64| format!("{:+}", elo.round() as i64);
        let rows = ranking.iter().map(|&(bot, rating)| {
            let (score, interval) = (self.results.overall.of_bot(bot), rating.interval.map(elo));
            let cells =
                [self.bots[bot].clone(), elo(rating.elo), interval.join(" to "), share(score)];
            cells.into_iter().chain(counts(score)).collect()
        });
        let heading = row(["Bot", "Elo", "95% interval", "Score", "Won", "Drawn", "Lost"]);
        table([heading].into_iter().chain(rows))
    }

    fn pairings(&self) -> String {
        let rows = Pairing::all(self.bots.len()).map(|pairing| {
            let score = self.results.overall.of_pairing(pairing);
            let names = format!("{} v {}", self.bots[pairing.bot], self.bots[pairing.opponent]);
            let cells = [names, share(score), percent_range(score.interval())];
            cells.into_iter().chain(counts(score)).collect()
        });
        let heading = row(["Pairing", "Score", "95% interval", "Won", "Drawn", "Lost"]);
        table([heading].into_iter().chain(rows))
    }

    fn by_scenario(&self, ranking: &[(usize, Rating)]) -> String {
        let rows = self.scenarios().map(|(scenario, scores)| {
            let shares = ranking.iter().map(|&(bot, _)| share(scores.of_bot(bot)));
            [scenario.clone()].into_iter().chain(shares).collect()
        });
        let bots = ranking.iter().map(|&(bot, _)| self.bots[bot].as_str());
        table([row(["Score in"].into_iter().chain(bots))].into_iter().chain(rows))
    }
}

fn share(score: Score) -> String {
    score.share().map_or("-".into(), percent)
}

fn counts(score: Score) -> [String; 3] {
    [score.wins, score.draws, score.losses].map(|games| games.to_string())
}
