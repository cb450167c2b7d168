//! Who has beaten whom.

use std::{collections::BTreeMap, iter::Sum, ops::Add};

use crate::cli::{forfeits::Forfeits, workers::Totals};

/// The standard deviations on each side of a 95% interval.
pub const Z_95: f64 = 1.96;

/// Two bots, by their places on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pairing {
    pub bot: usize,
    pub opponent: usize,
}

impl Pairing {
    /// Each of so many bots against each that comes later.
    pub fn all(bots: usize) -> impl Iterator<Item = Self> {
        (0..bots).flat_map(move |bot| (bot + 1..bots).map(move |opponent| Self { bot, opponent }))
    }
}

/// A bot's results. A win is a point, and a draw half of one.
///
/// The two matches of a seed have the same dice, so it is the pairs that are independent, and the
/// spread is measured between those.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The pairs of matches that brought 0, 1/2, 1, 3/2 and 2 points.
    pub pairs: [u64; 5],
}

impl Score {
    /// Of `bot`, in two matches that had those winners.
    pub fn of_pair(bot: usize, winners: [Option<usize>; 2]) -> Self {
        let mut score = Self::default();
        for winner in winners {
            match winner {
                Some(winner) if winner == bot => score.wins += 1,
                Some(_) => score.losses += 1,
                None => score.draws += 1,
            }
        }
        score.pairs[(2 * score.wins + score.draws) as usize] = 1;
        score
    }

    /// The same matches, as the opponent sees them.
    fn reversed(mut self) -> Self {
        self.pairs.reverse();
        Self { wins: self.losses, losses: self.wins, ..self }
    }

    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, if any were played for.
    pub fn share(self) -> Option<f64> {
        let points = self.wins as f64 + self.draws as f64 / 2.0;
        (self.games() > 0).then(|| points / self.games() as f64)
    }

    /// Each number of points that a pair can bring, with how many did. Half a pair won and half a
    /// pair lost are added, so that no share is certain and no spread is nothing.
    fn smoothed(self) -> impl Iterator<Item = (f64, f64)> {
        let played =
            (0..).zip(self.pairs).map(|(halves, pairs)| (f64::from(halves) / 2.0, pairs as f64));
        played.chain([(0.0, 0.5), (2.0, 0.5)])
    }

    pub fn smoothed_games(self) -> f64 {
        self.smoothed().map(|(_, pairs)| 2.0 * pairs).sum()
    }

    pub fn smoothed_points(self) -> f64 {
        self.smoothed().map(|(points, pairs)| points * pairs).sum()
    }

    /// The variance of the points in all, if a match is expected to bring that `share` of one.
    pub fn variance(self, share: f64) -> f64 {
        self.smoothed().map(|(points, pairs)| pairs * (points - 2.0 * share).powi(2)).sum()
    }

    /// The 95% confidence interval of the share. It is worked out on the logarithm of the odds, as
    /// the ratings' are, so that the two agree.
    pub fn interval(self) -> [f64; 2] {
        let games = self.smoothed_games();
        let share = self.smoothed_points() / games;
        let margin = Z_95 * self.variance(share).sqrt() / (games * share * (1.0 - share));
        let log_odds = (share / (1.0 - share)).ln();
        // No odds are long enough to reach a clean sweep.
        let seen = self.share().unwrap_or(share);
        [share_at(log_odds - margin).min(seen), share_at(log_odds + margin).max(seen)]
    }
}

/// The share of the points that goes with the natural logarithm of the odds.
pub fn share_at(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

impl Add for Score {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
            pairs: std::array::from_fn(|halves| self.pairs[halves] + other.pairs[halves]),
        }
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        scores.fold(Self::default(), Self::add)
    }
}

/// The scores of one scenario, or of several together.
#[derive(Default)]
pub struct Scores(BTreeMap<Pairing, Score>);

impl Scores {
    /// Adds to the score of the pairing's `bot`, and so to its opponent's.
    pub fn add(&mut self, pairing: Pairing, score: Score) {
        let total = self.0.entry(pairing).or_default();
        *total = *total + score;
    }

    fn add_all(&mut self, other: &Self) {
        other.0.iter().for_each(|(&pairing, &score)| self.add(pairing, score));
    }

    pub fn of_pairing(&self, pairing: Pairing) -> Score {
        self.0.get(&pairing).copied().unwrap_or_default()
    }

    /// Against everyone.
    pub fn of_bot(&self, bot: usize) -> Score {
        let own = self.0.iter().map(|(pairing, &score)| match *pairing {
            Pairing { bot: first, .. } if first == bot => score,
            Pairing { opponent, .. } if opponent == bot => score.reversed(),
            _ => Score::default(),
        });
        own.sum()
    }

    pub fn games(&self) -> u64 {
        self.0.values().map(|score| score.games()).sum()
    }
}

#[derive(Default)]
pub struct Results {
    pub overall: Scores,
    /// By the scenario's place on the command line.
    pub by_scenario: BTreeMap<usize, Scores>,
    pub forfeits: Forfeits,
}

impl Results {
    pub fn count_pair(&mut self, scenario: usize, pairing: Pairing, winners: [Option<usize>; 2]) {
        let score = Score::of_pair(pairing.bot, winners);
        self.overall.add(pairing, score);
        self.by_scenario.entry(scenario).or_default().add(pairing, score);
    }
}

impl Totals for Results {
    fn merge(&mut self, other: Self) {
        self.overall.add_all(&other.overall);
        for (scenario, scores) in other.by_scenario {
            self.by_scenario.entry(scenario).or_default().add_all(&scores);
        }
        self.forfeits.merge(other.forfeits);
    }
}
