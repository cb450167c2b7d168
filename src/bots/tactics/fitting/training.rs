//! Temporal-difference learning, by gradient descent with Adam.

use rayon::prelude::*;

use super::self_play::{Game, Sample};
use crate::bots::{
    BotRng,
    tactics::{
        evaluation::{
            features::Features,
            network::{Network, SIDE_WIDTH, UNIT_WIDTH, dot, squash},
        },
        side::Side,
    },
};

/// How much of a round's target comes from beyond the next round.
const LAMBDA: f32 = 0.8;
const BATCH: usize = 256;
const LEARNING_RATE: f32 = 0.001;
const WEIGHT_DECAY: f32 = 0.02;
/// How much of the latest weights goes into their running average at each step.
const AVERAGING: f32 = 0.002;

pub struct Trainer {
    latest: Network,
    /// Steadier than the latest weights, and so the ones to play with.
    pub average: Network,
    /// The running means of the gradient and of its square.
    moments: [Network; 2],
    steps: i32,
}

pub fn random_network(rng: &mut BotRng) -> Network {
    let mut network = Network::ZERO;
    for weight in network.weights() {
        *weight = 0.4 * (rng.fraction() - 0.5);
    }
    network
}

/// Each round after which the match went on, with the result to expect from there.
fn targets<'a>(network: &Network, game: &'a Game) -> Vec<(&'a Features, f32)> {
    let (mut targets, mut later) = (Vec::new(), None::<f32>);
    for Sample { features, ending, luck, fortune } in game.rounds.iter().rev() {
        let foreseen = squash(network.advantage(features));
        // Fortune and luck are 0 on average, so leaving them out only takes away noise.
        let target = later.map(|later| later - fortune);
        if let Some(target) = target.filter(|_| ending.open > 0.0) {
            targets.push((features, target));
        }
        let if_open = foreseen + LAMBDA * (target.unwrap_or(foreseen) - foreseen);
        later = Some(ending.settled + ending.open * if_open - luck);
    }
    targets
}

/// The mean square of how far the network is from its targets in the `games`.
pub fn error(network: &Network, games: &[Game]) -> f32 {
    let targets: Vec<_> = games.iter().flat_map(|game| targets(network, game)).collect();
    let error = |&(features, target): &(_, f32)| squash(network.advantage(features)) - target;
    (targets.iter().map(|it| f64::from(error(it)).powi(2)).sum::<f64>() / targets.len() as f64)
        as f32
}

impl Trainer {
    pub fn new(network: Network) -> Self {
        Self { latest: network.clone(), average: network, moments: [Network::ZERO; 2], steps: 0 }
    }

    pub fn learn(&mut self, games: &[&Game], epochs: usize, rng: &mut BotRng) {
        for _ in 0..epochs {
            let mut samples: Vec<_> =
                games.par_iter().flat_map_iter(|game| targets(&self.average, game)).collect();
            rng.shuffle(&mut samples);
            for batch in samples.chunks_exact(BATCH) {
                let mut gradient = Network::ZERO;
                for &(features, target) in batch {
                    add_gradient(&self.latest, features, target, &mut gradient);
                }
                self.step(gradient);
            }
        }
    }

    fn step(&mut self, mut gradient: Network) {
        const DECAYS: [f32; 2] = [0.9, 0.995];
        self.steps += 1;
        // The means start at 0, and would be too small at first.
        let corrections = DECAYS.map(|decay| 1.0 - decay.powi(self.steps));
        let [means, squares] = &mut self.moments;
        let weights = self.latest.weights().zip(self.average.weights());
        let moments = means.weights().zip(squares.weights());
        for (((weight, average), (mean, square)), slope) in
            weights.zip(moments).zip(gradient.weights())
        {
            *mean += (1.0 - DECAYS[0]) * (*slope - *mean);
            *square += (1.0 - DECAYS[1]) * (*slope * *slope + 1e-12 - *square);
            let direction = *mean / corrections[0] / (*square / corrections[1]).sqrt();
            *weight -= LEARNING_RATE * (direction + WEIGHT_DECAY * *weight);
            // Subnormal numbers are very slow to work with.
            for value in [&mut *weight, mean].into_iter().filter(|it| it.abs() < 1e-12) {
                *value = 0.0;
            }
            *average += AVERAGING * (*weight - *average);
            if average.abs() < 1e-12 {
                *average = 0.0;
            }
        }
    }
}

/// Backpropagation, for the loss whose slope at the output is the error in the result.
fn add_gradient(network: &Network, features: &Features, target: f32, gradient: &mut Network) {
    let inputs = network.side_inputs(features);
    let hidden = Side::BOTH.map(|side| network.side_layer(&inputs, side));
    let advantage =
        dot(&hidden[Side::Ours], &network.output) - dot(&hidden[Side::Theirs], &network.output);
    let error = squash(advantage) - target;

    // By side: the slope at the sums of its units.
    let mut at_sums = [[0.0; UNIT_WIDTH]; 2];
    for side in Side::BOTH {
        let slope = side.sign() * error;
        add_scaled(&mut gradient.output, slope, &hidden[side]);
        let at_hidden: [f32; SIDE_WIDTH] = std::array::from_fn(|place| {
            if hidden[side][place] > 0.0 { slope * network.output[place] } else { 0.0 }
        });
        let halves = [
            (side, &network.own, &mut gradient.own),
            (side.other(), &network.other, &mut gradient.other),
        ];
        for (side, weights, slopes) in halves {
            for (row, &input) in slopes.iter_mut().zip(&inputs[side]) {
                add_scaled(row, input, &at_hidden);
            }
            for (at_sum, row) in at_sums[side].iter_mut().zip(weights) {
                *at_sum += dot(row, &at_hidden);
            }
        }
    }
    for unit in &features.units {
        let hidden = network.unit_layer(&unit.features);
        let at_hidden: [f32; UNIT_WIDTH] = std::array::from_fn(|place| {
            if hidden[place] > 0.0 { unit.weight * at_sums[unit.side][place] } else { 0.0 }
        });
        for (row, &input) in gradient.unit.iter_mut().zip(&unit.features) {
            add_scaled(row, input, &at_hidden);
        }
    }
}

#[inline]
fn add_scaled<const N: usize>(sums: &mut [f32; N], scale: f32, values: &[f32; N]) {
    if scale != 0.0 {
        for (sum, value) in sums.iter_mut().zip(values) {
            *sum += scale * value;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        bots::tactics::fitting::self_play,
        rules::{SeatId, Seed},
    };

    #[test]
    fn the_gradient_is_the_slope_of_the_advantage() {
        const NUDGE: f32 = 0.001;
        let rng = &mut BotRng::new(Seed(1), SeatId(0), 1);
        let network = random_network(rng);
        // A position that is the same for both sides has no slope.
        let rounds = (0..9).flat_map(|_| self_play::play(&network, None, rng).rounds);
        let is_uneven = |features: &Features| network.advantage(features).abs() > 0.1;
        let features = &rounds.map(|round| round.features).find(is_uneven).unwrap();
        let advantage = network.advantage(features);
        let mut gradient = Network::ZERO;
        add_gradient(&network, features, squash(advantage) - 1.0, &mut gradient);
        let (mut wrong, mut steep) = (0, 0);
        for (place, slope) in gradient.weights().enumerate().step_by(7) {
            let mut nudged = network.clone();
            *nudged.weights().nth(place).unwrap() += NUDGE;
            steep += usize::from(slope.abs() > 0.01);
            wrong += usize::from(
                ((nudged.advantage(features) - advantage) / NUDGE - *slope).abs() > 0.002,
            );
        }
        // A nudge now and then crosses a bend.
        assert!(steep > 50 && wrong < steep / 10, "{wrong} of {steep}");
    }
}
