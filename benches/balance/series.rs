//! Plays many matches between two players.

use std::{
    collections::BTreeMap,
    fmt,
    sync::Arc,
    time::{Duration, Instant},
};

use gridlock::{
    bots::{self, BotRng, Strategy},
    rules::{
        BotKind, Match, Ruleset, SeatId, Seed, TeamId, Turn, View,
        reactor::Reactor,
        tactics::{Event, Tactics},
    },
};
use rayon::prelude::*;

/// A ruleset whose matches are measured.
pub trait Game: Strategy {
    /// Whether two units of the `team` changed places.
    fn is_friendly_swap(&self, _event: &Self::Event, _team: TeamId) -> bool {
        false
    }
}

impl Game for Reactor {}

impl Game for Tactics {
    fn is_friendly_swap(&self, event: &Event, team: TeamId) -> bool {
        let &Event::Moved { unit, swapped_with: Some(other), .. } = event else { return false };
        // Both units report a swap.
        unit < other && self.team(unit) == team && self.team(other) == team
    }
}

pub enum Player<R: Ruleset> {
    Bot(BotKind),
    Script(fn(View<'_, R>, BotRng) -> R::Orders),
}

impl<R: Ruleset> Clone for Player<R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: Ruleset> Copy for Player<R> {}

impl<R: Strategy> Player<R> {
    /// The orders of the acting seats that it `plays`.
    fn orders(
        self,
        game: &Match<R>,
        seed: Seed,
        plays: impl Fn(SeatId) -> bool,
    ) -> Vec<(SeatId, R::Orders)> {
        match self {
            Self::Bot(bot) => bots::turn(game, seed, |seat| plays(seat).then_some(bot)).orders,
            Self::Script(script) => {
                let rng = |seat| BotRng::new(seed, seat, game.next_turn());
                let seats = game.acting().filter(|&seat| plays(seat));
                seats.map(|seat| (seat, script(game.view(seat), rng(seat)))).collect()
            }
        }
    }
}

/// Which team the first player has.
#[derive(Clone, Copy)]
pub enum Seating {
    /// Always the first.
    Fixed,
    /// Each in turn, with the same seed.
    Exchanged,
}

/// How the first player did.
#[derive(Default)]
pub struct Score {
    /// Two for a win and one for a draw.
    pub half_points: u32,
    matches: u32,
    /// The half points that it got as the first team.
    as_first: u32,
    draws: u32,
    turns: u32,
    friendly_swaps: u32,
    reasons: BTreeMap<&'static str, u32>,
    /// How often it gave orders, and how long that took in all.
    decisions: u32,
    thinking: Duration,
}

impl Score {
    pub fn percent(&self) -> f64 {
        50.0 * f64::from(self.half_points) / f64::from(self.matches)
    }

    fn add(mut self, other: Self) -> Self {
        self.half_points += other.half_points;
        self.matches += other.matches;
        self.as_first += other.as_first;
        self.draws += other.draws;
        self.turns += other.turns;
        self.friendly_swaps += other.friendly_swaps;
        self.decisions += other.decisions;
        self.thinking += other.thinking;
        for (reason, count) in other.reasons {
            *self.reasons.entry(reason).or_default() += count;
        }
        self
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { matches, draws, reasons, .. } = self;
        write!(f, "{:.1}% of {matches}, with {draws} draws", self.percent())?;
        write!(f, " and {} points as the first team; ", f64::from(self.as_first) / 2.0)?;
        let each = self.thinking / self.decisions.max(1);
        write!(f, "{} turns, {each:.1?} for its orders, ", self.turns / matches)?;
        let swaps = f64::from(self.friendly_swaps) / f64::from(*matches);
        write!(f, "{swaps:.1} friendly swaps; {reasons:?}")
    }
}

pub fn series<R: Game>(
    rules: &Arc<R>,
    players: [Player<R>; 2],
    matches: u32,
    seating: Seating,
) -> Score {
    let play = |index: u32| match seating {
        Seating::Fixed => play(rules, players, Seed(index.into()), TeamId(0)),
        Seating::Exchanged => {
            play(rules, players, Seed((index / 2).into()), TeamId(index as u8 % 2))
        }
    };
    (0..matches).into_par_iter().with_max_len(1).map(play).reduce(Score::default, Score::add)
}

/// One match, in which the first player has that `team`.
fn play<R: Game>(
    rules: &Arc<R>,
    [first, second]: [Player<R>; 2],
    seed: Seed,
    team: TeamId,
) -> Score {
    let is_first = |seat| rules.header().team(seat) == team;
    let (mut game, mut score) = (Match::<R>::new(rules.clone()), Score::default());
    while game.outcome().is_none() {
        let start = Instant::now();
        let mut orders = first.orders(&game, seed, is_first);
        score.thinking += start.elapsed();
        score.decisions += orders.len() as u32;
        orders.extend(second.orders(&game, seed, |seat| !is_first(seat)));
        let mut events = Vec::new();
        game.play(&Turn { orders, dice: seed.dice(game.next_turn()) }, &mut events).unwrap();
        let swaps = events.iter().filter(|event| rules.is_friendly_swap(event, team));
        score.friendly_swaps += swaps.count() as u32;
    }
    let outcome = game.outcome().unwrap();
    let half_points = outcome.winners.first().map_or(1, |&seat| 2 * u32::from(is_first(seat)));
    Score {
        half_points,
        matches: 1,
        as_first: if team == TeamId(0) { half_points } else { 0 },
        draws: outcome.winners.is_empty().into(),
        turns: game.turns_played(),
        reasons: [(outcome.reason, 1)].into(),
        ..score
    }
}
