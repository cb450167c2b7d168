//! Searches a battle that is small enough to judge as a whole.
//!
//! Regret matching finds how each side should mix its plans; one side then gains a plan that is
//! better against the other's mix; and so on in turn.

use super::{
    Budget, Decision, PLAIN_PLANS, Plan, regret,
    response::{Reply, Responder},
};
use crate::bots::{BotRng, tactics::side::Side};

pub fn search(
    responder: &mut Responder<'_>,
    mut plans: [Vec<Plan>; 2],
    budget: Budget,
    rng: &mut BotRng,
) -> Decision {
    let field = responder.field;
    let everyone: Vec<_> = field.battle.units().map(|(id, _)| id).collect();
    let mut choices = Side::BOTH.map(|side| {
        let mut choices = Vec::new();
        for situation in field.situations(side) {
            for &(id, at) in situation.friends.all() {
                choices.push(Responder::choice(situation, id, at, everyone.clone()));
            }
        }
        choices
    });
    let mut payoffs: Vec<Vec<f32>> = Vec::new();
    let (mut side, mut repeats) = (if FIRST > 0.0 { Side::Theirs } else { Side::Ours }, 0);
    loop {
        payoffs.resize(plans[Side::Ours].len(), Vec::new());
        for (row, ours) in payoffs.iter_mut().zip(&plans[Side::Ours]) {
            for theirs in &plans[Side::Theirs][row.len()..] {
                row.push(responder.evaluate([ours, theirs], &everyone, rng.dice()));
            }
        }
        responder.spend(payoffs.len() * payoffs[0].len() / 4);
        let mixes = mixes(&payoffs, budget.trust);
        if responder.is_spent() || repeats >= MAX_REPEATS {
            let [row, column] = mixes.each_ref().map(|mix| regret::pick(mix, rng));
            let luck = payoffs[row][column] - regret::value(&payoffs, &mixes);
            let [mut ours, mut theirs] = plans;
            return Decision { plans: [ours.swap_remove(row), theirs.swap_remove(column)], luck };
        }
        let mut replies = Vec::new();
        let drawn = regret::sample(&mixes[side.other()], budget.replies, rng);
        for same in drawn.chunk_by(|a, b| a == b) {
            let plan = &plans[side.other()][same[0]];
            replies.push(Reply { plan, weight: same.len() as f32, dice: rng.dice() });
        }
        let favourite = plans[side][regret::pick(&mixes[side], rng)].clone();
        let improved = responder.improve(side, favourite, &mut choices[side], &replies, rng);
        if plans[side].contains(&improved) {
            repeats += 1;
        } else {
            repeats = 0;
            plans[side].push(improved);
        }
        side = side.other();
    }
}

/// After so many plans in a row that it had already, the search has found all that it will.
const FIRST: f32 = 0.0;
const MAX_REPEATS: usize = 6;

/// Of the times that the enemy does not play its best, the share in which it plays a plain plan.
/// Otherwise it plays any of those that the search has come across.
const PLAIN_SHARE: f32 = 0.3;

/// Each side's mix, when the enemy follows its habits as often as `trust` says, and else its best.
fn mixes(payoffs: &[Vec<f32>], trust: f32) -> [Vec<f32>; 2] {
    let mut habits = vec![(1.0 - PLAIN_SHARE) / payoffs[0].len() as f32; payoffs[0].len()];
    for habit in &mut habits[..PLAIN_PLANS] {
        *habit += PLAIN_SHARE / PLAIN_PLANS as f32;
    }
    let blend = |row: &Vec<f32>| {
        let usual: f32 = row.iter().zip(&habits).map(|(payoff, share)| payoff * share).sum();
        row.iter().map(|payoff| payoff + trust * (usual - payoff)).collect()
    };
    let [ours, mut theirs] = regret::solve(&payoffs.iter().map(blend).collect::<Vec<_>>());
    for (share, habit) in theirs.iter_mut().zip(habits) {
        *share += trust * (habit - *share);
    }
    [ours, theirs]
}
