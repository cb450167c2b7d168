//! The totals of many matches, the same in whatever order they were played.

use std::collections::BTreeMap;

use crate::{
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
pub struct Study {
    /// `None` for matches that nobody won.
    pub winners: BTreeMap<Option<SeatId>, Group>,
    pub lengths: BTreeMap<u32, Group>,
    pub reasons: BTreeMap<&'static str, Group>,
    pub tally: Tally,
}

fn add<K: Ord>(groups: &mut BTreeMap<K, Group>, more: impl IntoIterator<Item = (K, Group)>) {
    for (key, Group { games, example }) in more {
        let group = groups.entry(key).or_insert(Group { games: 0, example });
        *group = Group { games: group.games + games, example: group.example.min(example) };
    }
}

impl Study {
    pub fn count(&mut self, seed: Seed, turns: u32, outcome: &Outcome) {
        let one = Group { games: 1, example: seed };
        let winners = outcome
            .winners
            .iter()
            .copied()
            .map(Some)
            .chain(outcome.winners.is_empty().then_some(None));
        add(&mut self.winners, winners.map(|winner| (winner, one)));
        add(&mut self.lengths, [(turns, one)]);
        add(&mut self.reasons, [(outcome.reason, one)]);
    }

    pub fn merge(mut self, other: Self) -> Self {
        add(&mut self.winners, other.winners);
        add(&mut self.lengths, other.lengths);
        add(&mut self.reasons, other.reasons);
        self.tally.merge(other.tally);
        self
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

    /// The length that `percent` of the matches do not exceed.
    pub fn length_at(&self, percent: u64) -> u32 {
        let (wanted, mut seen) = ((self.games() * percent).div_ceil(100), 0);
        let reached = self.lengths.iter().find(|(_, group)| {
            seen += group.games;
            seen >= wanted
        });
        reached.map_or(0, |(&turns, _)| turns)
    }

    /// Wilson's 95% confidence interval for something seen in `count` of the matches.
    pub fn interval(&self, count: u64) -> [f64; 2] {
        const Z: f64 = 1.96;
        let (count, games) = (count as f64, self.games().max(1) as f64);
        let margin = Z * (count * (games - count) / games + Z * Z / 4.0).sqrt();
        [-margin, margin]
            .map(|margin| ((count + Z * Z / 2.0 + margin) / (games + Z * Z)).clamp(0.0, 1.0))
    }
}
