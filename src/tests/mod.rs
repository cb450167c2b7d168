//! Tests of what is private to the crate. They load scenarios, which the lower layers cannot.

mod attempts;
mod campaign;
mod deleting;
mod goals;
mod looks;
mod wording;

use crate::{
    bots,
    rules::{
        BotKind, Match, Seed, Turn,
        tactics::{Battle, Event, Tactics},
    },
};

/// Plays a match between greedy bots. `watch` gets the position before each round, its orders, its
/// events, and the match after it.
fn play_out(
    rules: &Tactics,
    seed: u64,
    mut watch: impl FnMut(&Battle, &Turn<Tactics>, &[Event], &Match<Tactics>),
) {
    let mut game = Match::<Tactics>::new(rules.clone());
    while game.outcome().is_none() {
        let turn = bots::turn(&game, Seed(seed), |_| Some(BotKind::Greedy));
        let (before, mut events) = (game.state().clone(), Vec::new());
        game.play(&turn, &mut events).unwrap();
        watch(&before, &turn, &events, &game);
    }
}
