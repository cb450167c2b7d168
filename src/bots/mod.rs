//! The built-in opponents: `random`, `greedy` and `search`.
//!
//! A bot is a function from a [`View`] to orders. It keeps no memory and counts its effort in work,
//! not time, so a seed reproduces a match, even one that was stopped and resumed.
//!
//! ```
//! use gridlock::{bots, files, rules::{BotKind, Match, Seed, tactics::Tactics}};
//!
//! let mut game = Match::new(files::load::<Tactics>("skirmish")?);
//! while game.outcome().is_none() {
//!     let turn = bots::turn(&game, Seed(1), |_seat| Some(BotKind::Greedy));
//!     game.play(&turn, &mut ())?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod duel;
mod reactor;
mod tactics;

#[cfg(feature = "fitting")]
#[doc(hidden)]
pub use tactics::fitting;

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::rules::{BotKind, Dice, Effort, Match, Roll, Ruleset, SeatId, Seed, Turn, View};

/// How many random orders the default greedy bot looks at.
const GREEDY_TRIES: usize = 32;

/// A ruleset's bots. An empty `impl` gives it plain ones.
pub trait Strategy: Ruleset {
    /// What looks best right now. By default, the first of a few random orders that wins at once.
    fn greedy(view: View<'_, Self>, rng: &mut BotRng) -> Self::Orders {
        let View { rules, state, seat } = view;
        // Where others act too, a turn cannot be tried without their orders.
        let acts_alone =
            rules.header().seat_ids().all(|other| other == seat || !rules.acts(state, other));
        if acts_alone {
            for _ in 0..GREEDY_TRIES {
                let orders = random(view, rng);
                if wins_at_once(view, &orders) {
                    return orders;
                }
            }
        }
        random(view, rng)
    }

    /// What looks best after looking ahead. By default, the same as `greedy`.
    fn search(view: View<'_, Self>, _effort: Effort, rng: &mut BotRng) -> Self::Orders {
        Self::greedy(view, rng)
    }

    /// Orders that the scenario lays down for any bot in this seat, as in a tutorial or a puzzle.
    fn scripted(_view: View<'_, Self>) -> Option<Self::Orders> {
        None
    }
}

/// A bot's own randomness, from which the dice cannot be worked out.
#[derive(Clone, Debug)]
pub struct BotRng(Xoshiro256PlusPlus);

impl BotRng {
    /// The randomness of one seat on one turn.
    pub fn new(seed: Seed, seat: SeatId, turn: u32) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed.derive(b"bots", turn, seat.0.into())))
    }

    /// The next roll.
    pub fn roll(&mut self) -> Roll {
        self.dice().roll(0, 0)
    }

    fn dice(&mut self) -> Dice {
        Dice(self.0.next_u64())
    }

    /// Another source, so that how much is drawn from it leaves this one as it is.
    fn fork(&mut self) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(self.0.next_u64()))
    }

    /// A number from 0 up to, and without, 1.
    fn fraction(&mut self) -> f32 {
        (self.0.next_u64() >> 40) as f32 / (1 << 24) as f32
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.roll().below(last as u32 + 1) as usize);
        }
    }
}

fn random<R: Ruleset>(view: View<'_, R>, rng: &mut BotRng) -> R::Orders {
    view.rules.random_orders(view.state, view.seat, &mut || rng.roll())
}

fn wins_at_once<R: Ruleset>(View { rules, state, seat }: View<'_, R>, orders: &R::Orders) -> bool {
    let (mut state, mut pending) = (state.clone(), R::Pending::default());
    rules.commit(&mut pending, seat, orders);
    for stage in 0..R::STAGES.len() {
        rules.resolve(stage, &mut state, &mut pending, Dice(0), &mut ());
    }
    rules.judge(&mut state, &mut ()).is_some_and(|outcome| outcome.winners.contains(&seat))
}

/// The orders that a bot gives, for a seat that acts.
pub fn decide<R: Strategy>(bot: BotKind, view: View<'_, R>, mut rng: BotRng) -> R::Orders {
    if let Some(orders) = R::scripted(view) {
        return orders;
    }
    match bot {
        BotKind::Random => random(view, &mut rng),
        BotKind::Greedy => R::greedy(view, &mut rng),
        BotKind::Search(effort) => R::search(view, effort, &mut rng),
    }
}

/// The same with the randomness that a match gives the bot. Allies that search get the same, so
/// that they arrive at the same plan for their team.
pub(crate) fn decide_in_match<R: Strategy>(
    bot: BotKind,
    game: &Match<R>,
    seat: SeatId,
    seed: Seed,
) -> R::Orders {
    let header = game.rules().header();
    let first_ally = header.seat_ids().find(|&other| header.team(other) == header.team(seat));
    let leader = first_ally.filter(|_| matches!(bot, BotKind::Search(_)));
    decide(bot, game.view(seat), BotRng::new(seed, leader.unwrap_or(seat), game.next_turn()))
}

/// The next turn of `game`: its dice, and the orders of each acting seat that has a bot.
pub fn turn<R: Strategy>(
    game: &Match<R>,
    seed: Seed,
    bot: impl Fn(SeatId) -> Option<BotKind>,
) -> Turn<R> {
    let number = game.next_turn();
    let mut orders = Vec::new();
    for seat in game.acting() {
        if let Some(bot) = bot(seat) {
            orders.push((seat, decide_in_match(bot, game, seat, seed)));
        }
    }
    Turn { orders, dice: seed.dice(number) }
}

impl Effort {
    /// The work to spend, given what it is at normal.
    fn scale(self, normal: u64) -> u64 {
        match self {
            Self::Easy => normal / 16,
            Self::Normal => normal,
            Self::Hard => normal * 12,
        }
    }
}
