//! Regret matching: how often to play each plan when the other side may guess it.

use crate::bots::BotRng;

const ITERATIONS: usize = 48;

/// Near-optimal mixes for both sides of a zero-sum game. The side with the rows wants more.
pub fn solve(payoffs: &[Vec<f32>]) -> [Vec<f32>; 2] {
    let sizes = [payoffs.len(), payoffs[0].len()];
    let mut regrets = sizes.map(|size| vec![0.0; size]);
    let mut averages = regrets.clone();
    let mut mixes = regrets.clone().map(normalised);
    for iteration in 1..=ITERATIONS {
        for side in 0..2 {
            let payoff = |own: usize, other: usize| {
                if side == 0 { payoffs[own][other] } else { -payoffs[other][own] }
            };
            let value_of = |own| {
                mixes[1 - side]
                    .iter()
                    .enumerate()
                    .map(|(other, share)| share * payoff(own, other))
                    .sum()
            };
            let values: Vec<f32> = (0..sizes[side]).map(value_of).collect();
            let mean: f32 =
                values.iter().zip(&mixes[side]).map(|(value, share)| value * share).sum();
            for (regret, value) in regrets[side].iter_mut().zip(values) {
                *regret = (*regret + value - mean).max(0.0);
            }
            mixes[side] = normalised(regrets[side].clone());
            // Later iterations are better informed, so they weigh more.
            for (average, share) in averages[side].iter_mut().zip(&mixes[side]) {
                *average += share * (iteration * iteration) as f32;
            }
        }
    }
    averages.map(normalised)
}

fn normalised(mut weights: Vec<f32>) -> Vec<f32> {
    let (total, count): (f32, _) = (weights.iter().sum(), weights.len() as f32);
    weights
        .iter_mut()
        .for_each(|weight| *weight = if total > 0.0 { *weight / total } else { 1.0 / count });
    weights
}

/// `count` picks from `mix`, evenly spread from a random start.
pub fn sample(mix: &[f32], count: usize, rng: &mut BotRng) -> impl Iterator<Item = usize> {
    let start = rng.fraction();
    (0..count).map(move |pick| {
        let mut left = (pick as f32 + start) / count as f32;
        let reached = mix.iter().position(|share| {
            left -= share;
            left < 0.0
        });
        reached.unwrap_or(mix.len() - 1)
    })
}
