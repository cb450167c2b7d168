//! Plays postures against each other for several rounds, by the real rules.

use super::{Field, Roles, regret};
use crate::{
    bots::{
        BotRng,
        tactics::{
            evaluation::{Evaluator, network::Network},
            rehearsal::play_round,
            roles::Posture,
            side::Side,
        },
    },
    odds::DryRun,
    rules::tactics::Round,
};

/// How many rounds a playout lasts, the one that is only tried and judged included.
const ROUNDS: usize = 6;

/// The roles of the first `count` of the `postures` that differ.
pub fn options(
    field: &Field<'_>,
    side: Side,
    postures: impl Iterator<Item = Posture>,
    count: usize,
) -> Vec<Roles> {
    let mut options = Vec::new();
    for posture in postures {
        let mut roles = field.roles(side, posture);
        field.expect_the_idle_to_stay(&mut roles);
        if !options.contains(&roles) {
            options.push(roles);
        }
        if options.len() == count {
            break;
        }
    }
    options
}

/// Puts each side's best `options` first.
pub fn rank(
    field: &Field<'_>,
    network: &Network,
    options: [Vec<Roles>; 2],
    playouts: usize,
    rng: &mut BotRng,
) -> [Vec<Roles>; 2] {
    if playouts == 0 {
        return options;
    }
    let mut payoffs = vec![vec![0.0; options[Side::Theirs].len()]; options[Side::Ours].len()];
    for _ in 0..playouts {
        // Every pair gets the same luck, so that only the postures differ.
        let luck = rng.fork();
        for (row, ours) in payoffs.iter_mut().zip(&options[Side::Ours]) {
            for (payoff, theirs) in row.iter_mut().zip(&options[Side::Theirs]) {
                *payoff += play_out(field, network, [ours, theirs], luck.clone()) / playouts as f32;
            }
        }
    }
    let mixes = regret::solve(&payoffs);
    Side::BOTH.map(|side| {
        // Half against the other side's best mix, and half against anything.
        let others = &mixes[side.other()];
        let worth = |own: usize| -> f32 {
            let against = |(other, share): (usize, &f32)| {
                (share + 1.0 / others.len() as f32) * regret::payoff(&payoffs, side, own, other)
            };
            others.iter().enumerate().map(against).sum()
        };
        let mut ranking: Vec<_> = (0..options[side].len()).collect();
        ranking.sort_by(|&a, &b| worth(b).total_cmp(&worth(a)));
        ranking.into_iter().map(|place| options[side][place].clone()).collect()
    })
}

/// The result to expect for our side, if both keep to their roles.
fn play_out(start: &Field<'_>, network: &Network, roles: [&Roles; 2], mut rng: BotRng) -> f32 {
    let Field { context, seat, team, .. } = *start;
    let rules = context.rules;
    let (mut battle, mut round) = (start.battle.clone(), Round::default());
    for played in 0..ROUNDS {
        let mut rng = rng.fork();
        let later;
        let field = if played == 0 {
            start
        } else {
            later = Field::new(context, &battle, seat, &mut rng.clone());
            &later
        };
        let dice = rng.dice();
        let [ours, theirs] =
            Side::BOTH.map(|side| field.plain_plan(side, roles[side], &mut rng.fork()));
        let orders: Vec<_> = field.orders([&ours, &theirs]).collect();
        if played + 1 == ROUNDS {
            let scope: Vec<_> = orders.iter().map(|order| order.unit).collect();
            let mut dry_run = DryRun::new(rules, &battle);
            dry_run.run(orders.into_iter(), dice, &mut ());
            return Evaluator::new(context, &battle, team, network)
                .assess(&dry_run, &scope)
                .result();
        }
        if let Some(result) = play_round(rules, (&mut battle, &mut round), &orders, [dice; 2], team)
        {
            // A little more than any position is worth, and more the sooner it comes.
            return result * (1.0 + 0.01 * (ROUNDS - played) as f32);
        }
    }
    0.0
}
