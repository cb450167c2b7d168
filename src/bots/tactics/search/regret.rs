//! Regret matching: how often to play each plan when the other side may guess it.

use crate::bots::{BotRng, tactics::side::Side};

const ITERATIONS: usize = 64;

/// What `side` gets if it plays its plan `own` against the plan `other`.
#[inline]
pub fn payoff(payoffs: &[Vec<f32>], side: Side, own: usize, other: usize) -> f32 {
    match side {
        Side::Ours => payoffs[own][other],
        Side::Theirs => -payoffs[other][own],
    }
}

/// Near-optimal mixes for both sides of a zero-sum game. Our side has the rows, and wants more.
pub fn solve(payoffs: &[Vec<f32>]) -> [Vec<f32>; 2] {
    let sizes = [payoffs.len(), payoffs[0].len()];
    let mut regrets = sizes.map(|size| vec![0.0; size]);
    let (mut averages, mut mixes, mut values) = (regrets.clone(), regrets.clone(), regrets.clone());
    for mix in &mut mixes {
        normalise(mix);
    }
    for iteration in 1..=ITERATIONS {
        for side in Side::BOTH {
            values[side].fill(0.0);
            let played = mixes[side.other()].iter().enumerate().filter(|(_, share)| **share > 0.0);
            for (other, share) in played {
                for (own, value) in values[side].iter_mut().enumerate() {
                    *value += share * payoff(payoffs, side, own, other);
                }
            }
            let mean = mean(&values[side], &mixes[side]);
            for (regret, value) in regrets[side].iter_mut().zip(&values[side]) {
                *regret = (*regret + value - mean).max(0.0);
            }
            mixes[side].copy_from_slice(&regrets[side]);
            normalise(&mut mixes[side]);
            // Later iterations are better informed, so they weigh more.
            for (average, share) in averages[side].iter_mut().zip(&mixes[side]) {
                *average += share * (iteration * iteration) as f32;
            }
        }
    }
    for average in &mut averages {
        normalise(average);
    }
    averages
}

/// What our side gets on average, if both play those `mixes`.
pub fn value(payoffs: &[Vec<f32>], [ours, theirs]: &[Vec<f32>; 2]) -> f32 {
    mean(&payoffs.iter().map(|row| mean(row, theirs)).collect::<Vec<f32>>(), ours)
}

pub fn mean(values: &[f32], mix: &[f32]) -> f32 {
    values.iter().zip(mix).map(|(value, share)| value * share).sum()
}

fn normalise(weights: &mut [f32]) {
    let total: f32 = weights.iter().sum();
    let even_share = 1.0 / weights.len() as f32;
    for weight in weights {
        *weight = if total > 0.0 { *weight / total } else { even_share };
    }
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
