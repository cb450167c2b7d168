//! The totals of many matches, the same in whatever order they were played.

use std::collections::BTreeMap;

use super::{
    Report, Tally,
    pacing::{Pace, Pacing},
};
use crate::rules::{Events, Match, Outcome, SeatId, Seed};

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
    pub pacing: Pacing,
    pub tally: Tally,
}

fn add<K: Ord>(groups: &mut BTreeMap<K, Group>, more: impl IntoIterator<Item = (K, Group)>) {
    for (key, Group { games, example }) in more {
        let group = groups.entry(key).or_insert(Group { games: 0, example });
        *group = Group { games: group.games + games, example: group.example.min(example) };
    }
}

impl Statistics {
    pub fn merge(&mut self, other: Self) {
        add(&mut self.winners, other.winners);
        add(&mut self.lengths, other.lengths);
        add(&mut self.reasons, other.reasons);
        self.pacing.merge(other.pacing);
        self.tally.merge(other.tally);
    }

    fn count(&mut self, seed: Seed, turns: u32, outcome: &Outcome, pace: Pace) {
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

/// Adds one match to some statistics. It counts each event as it is made, so that none is stored.
pub struct Observer<'a, R> {
    rules: &'a R,
    seed: Seed,
    statistics: &'a mut Statistics,
    pace: Pace,
    contacts_before_turn: u64,
}

impl<'a, R: Report> Observer<'a, R> {
    pub fn new(rules: &'a R, seed: Seed, statistics: &'a mut Statistics) -> Self {
        let contacts_before_turn = statistics.tally.contacts;
        Self { rules, seed, statistics, pace: Pace::default(), contacts_before_turn }
    }

    /// To be asked before each turn, until it says yes.
    pub fn has_seen_the_end(&mut self, game: &Match<R>) -> bool {
        let contacts = self.statistics.tally.contacts;
        if contacts > std::mem::replace(&mut self.contacts_before_turn, contacts) {
            self.pace.add_contact(game.turns_played());
        }
        let Some(outcome) = game.outcome() else { return false };
        self.rules.tally(&[], true, &mut self.statistics.tally);
        self.statistics.count(self.seed, game.turns_played(), outcome, self.pace);
        true
    }
}

impl<R: Report> Events<R::Event> for Observer<'_, R> {
    #[inline(always)]
    fn emit(&mut self, make: impl FnOnce() -> R::Event) {
        self.rules.tally(&[make()], false, &mut self.statistics.tally);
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
