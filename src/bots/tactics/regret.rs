//! Regret matching: how often to play each plan when the other side may guess it.

use super::side::Side;
use crate::bots::BotRng;

const ITERATIONS: usize = 48;

/// Near-optimal mixes for both sides of a zero-sum game. Our side has the rows, and wants more.
pub fn solve(payoffs: &[Vec<f32>]) -> [Vec<f32>; 2] {
    let sizes = [payoffs.len(), payoffs[0].len()];
    let mut regrets = sizes.map(|size| vec![0.0; size]);
    let mut averages = regrets.clone();
    let mut mixes = regrets.clone().map(normalised);
    for iteration in 1..=ITERATIONS {
        for side in Side::BOTH {
            let payoff = |own: usize, other: usize| match side {
                Side::Ours => payoffs[own][other],
                Side::Theirs => -payoffs[other][own],
            };
            let value_of = |own| {
                mixes[side.other()]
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
    let total: f32 = weights.iter().sum();
    let even_share = 1.0 / weights.len() as f32;
    for weight in &mut weights {
        *weight = if total > 0.0 { *weight / total } else { even_share };
    }
    weights
}

/// One pick from `mix`.
pub fn pick(mix: &[f32], rng: &mut BotRng) -> usize {
    quantile(mix, rng.fraction())
}

/// `count` picks from `mix`, evenly spread from a random start.
pub fn sample(mix: &[f32], count: usize, rng: &mut BotRng) -> Vec<usize> {
    let start = rng.fraction();
    (0..count).map(|pick| quantile(mix, (pick as f32 + start) / count as f32)).collect()
}

/// The place at which the shares of `mix` add up to more than `fraction`.
fn quantile(mix: &[f32], mut fraction: f32) -> usize {
    for (place, share) in mix.iter().enumerate() {
        fraction -= share;
        if fraction < 0.0 {
            return place;
        }
    }
    mix.len() - 1
}
