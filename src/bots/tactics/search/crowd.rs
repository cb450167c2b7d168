//! Searches a battle that is too large to judge as a whole.
//!
//! Each engaged unit is weighed among its nearest neighbours. The sides take turns to answer the
//! other's latest plans; with so many units, that mixes their orders well enough. Our side also
//! answers the plan that it expects, as far as it trusts the enemy's habits.

use super::{
    Budget, Decision, Plan,
    response::{Choice, Reply, Responder},
};
use crate::bots::{
    BotRng,
    tactics::{evaluation::MAX_SCOPE, side::Side},
};

/// How many of each side are in a unit's scope.
const NEIGHBOURS: usize = (MAX_SCOPE - 1) / 2;
/// A crowd gets up to so many times the work of a small battle.
const MAX_EXTRA_WORK: usize = 3;
/// But no more than this, since its rounds take longer to try.
const MAX_WORK: u32 = 40_000;

pub fn search(
    responder: &mut Responder<'_>,
    mut plans: [Vec<Plan>; 2],
    expected: &Plan,
    budget: Budget,
    rng: &mut BotRng,
) -> Decision {
    let mut choices = Side::BOTH.map(|side| engaged(responder, side));
    let factor = (choices[Side::Ours].len() / NEIGHBOURS).clamp(1, MAX_EXTRA_WORK) as u32;
    responder.set_work((factor * budget.work).min(MAX_WORK));
    let mut side = Side::Ours;
    while !responder.is_spent() && !choices[Side::Ours].is_empty() {
        let latest = plans[side.other()].iter().rev().take(budget.replies);
        let trust = if side == Side::Ours { budget.trust } else { 0.0 };
        let weight = (1.0 - trust) / latest.len() as f32;
        let mut replies: Vec<_> =
            latest.map(|plan| Reply { plan, weight, dice: rng.dice() }).collect();
        if side == Side::Ours {
            replies.push(Reply { plan: expected, weight: trust, dice: rng.dice() });
        }
        let own = plans[side].last().cloned().unwrap_or_default();
        let improved = responder.improve(side, own, &mut choices[side], &replies, rng);
        responder.spend(16 + improved.len());
        plans[side].push(improved);
        side = side.other();
    }
    Decision { plans: plans.map(|mut plans| plans.pop().unwrap_or_default()), luck: 0.0 }
}

fn engaged(responder: &Responder<'_>, side: Side) -> Vec<Choice> {
    let mut choices = Vec::new();
    for situation in responder.field.situations(side) {
        for &(id, at) in situation.friends.all() {
            let reach = situation.context.profile(id).range.max(2) + 2;
            let enemies = situation.enemies.find(at, reach + 2, NEIGHBOURS);
            if enemies.first().is_some_and(|nearest| nearest.distance <= reach) {
                let friends = situation.friends.find(at, reach + 2, NEIGHBOURS + 1);
                let scope = friends.iter().chain(&enemies).map(|it| it.id).collect();
                choices.push(Responder::choice(situation, id, at, scope));
            }
        }
    }
    choices
}
