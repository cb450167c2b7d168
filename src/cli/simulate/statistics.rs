//! The totals of many matches, the same in whatever order they were played.

use std::collections::BTreeMap;

use super::pacing::{Pace, Pacing};
use crate::{
    cli::{forfeits::Forfeits, workers::Totals},
    report::Tally,
    rules::{Outcome, SeatId, Seed},
};

/// Some matches that are alike in one way.
#[derive(Clone, Copy)]
pub struct Group {
    pub games: u64,
    /// The lowest of their seeds.
    pub example: Seed,
}

#[derive(Default)]
pub struct Statistics {
    /// `None` for matches that nobody won.
    pub winners: BTreeMap<Option<SeatId>, Group>,
    pub lengths: BTreeMap<u32, Group>,
    pub reasons: BTreeMap<&'static str, Group>,
    pub forfeits: Forfeits,
    pub pacing: Pacing,
    pub tally: Tally,
}

fn add<K: Ord>(groups: &mut BTreeMap<K, Group>, more: impl IntoIterator<Item = (K, Group)>) {
    for (key, Group { games, example }) in more {
        let group = groups.entry(key).or_insert(Group { games: 0, example });
        *group = Group { games: group.games + games, example: group.example.min(example) };
    }
}

impl Totals for Statistics {
    fn merge(&mut self, other: Self) {
        add(&mut self.winners, other.winners);
        add(&mut self.lengths, other.lengths);
        add(&mut self.reasons, other.reasons);
        self.forfeits.merge(other.forfeits);
        self.pacing.merge(other.pacing);
        self.tally.merge(other.tally);
    }
}

impl Statistics {
    pub fn count(&mut self, seed: Seed, turns: u32, outcome: &Outcome, pace: Pace) {
        let one = Group { games: 1, example: seed };
        if outcome.winners.is_empty() {
            add(&mut self.winners, [(None, one)]);
        }
        add(&mut self.winners, outcome.winners.iter().map(|&winner| (Some(winner), one)));
        add(&mut self.lengths, [(turns, one)]);
        add(&mut self.reasons, [(outcome.reason, one)]);
        self.pacing.count(pace, turns);
    }

    pub fn games(&self) -> u64 {
        self.lengths.values().map(|group| group.games).sum()
    }

    pub fn turns(&self) -> u64 {
        self.lengths.iter().map(|(&turns, group)| u64::from(turns) * group.games).sum()
    }

    pub fn wins(&self, winner: Option<SeatId>) -> u64 {
        self.winners.get(&winner).map_or(0, |group| group.games)
    }

    pub fn per_game(&self, total: u64) -> f64 {
        total as f64 / self.games().max(1) as f64
    }

    /// The share of all rounds that had no contact.
    pub fn quiet_share(&self) -> f64 {
        self.pacing.quiet_rounds as f64 / self.turns().max(1) as f64
    }

    /// The length that `percent` of the matches do not exceed.
    pub fn length_at(&self, percent: u64) -> u32 {
        let wanted = (self.games() * percent).div_ceil(100);
        let mut seen = 0;
        for (&turns, group) in &self.lengths {
            seen += group.games;
            if seen >= wanted {
                return turns;
            }
        }
        0
    }

    pub fn interval(&self, count: u64) -> [f64; 2] {
        wilson_interval(count, self.games())
    }
}

/// The 95% confidence interval for something seen in `count` of so many `games`.
pub fn wilson_interval(count: u64, games: u64) -> [f64; 2] {
    const Z: f64 = 1.96;
    let (count, games) = (count as f64, games.max(1) as f64);
    let margin = Z * (count * (games - count) / games + Z * Z / 4.0).sqrt();
    [-margin, margin]
        .map(|margin| ((count + Z * Z / 2.0 + margin) / (games + Z * Z)).clamp(0.0, 1.0))
}
