//! The fitted part of the evaluation: a small neural network from features to who is winning.
//!
//! One layer sums up each unit. The sums of a side's units, with the side's own features, go
//! through a second layer once as ours and once as theirs, so that neither side can be favoured.
//! It uses only arithmetic that gives the same bits on every machine.

use std::sync::LazyLock;

use super::features::{Features, SIDE_FEATURES, UNIT_FEATURES};
use crate::bots::tactics::side::Side;

pub const UNIT_WIDTH: usize = 32;
pub const SIDE_INPUTS: usize = UNIT_WIDTH + SIDE_FEATURES;
pub const SIDE_WIDTH: usize = 48;

/// Written by the `fit` program.
pub static FITTED: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("weights.bin")));

/// Each layer has a row of weights for each of its inputs.
#[derive(Clone)]
pub struct Network {
    pub unit: [[f32; UNIT_WIDTH]; UNIT_FEATURES],
    pub own: [[f32; SIDE_WIDTH]; SIDE_INPUTS],
    pub other: [[f32; SIDE_WIDTH]; SIDE_INPUTS],
    pub output: [f32; SIDE_WIDTH],
}

impl Network {
    pub const ZERO: Self =
        Self { unit: [[0.0; _]; _], own: [[0.0; _]; _], other: [[0.0; _]; _], output: [0.0; _] };

    /// Reads little-endian floats.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut network = Self::ZERO;
        for (weight, &bytes) in network.weights().zip(bytes.as_chunks().0) {
            *weight = f32::from_le_bytes(bytes);
        }
        network
    }

    pub fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        let Self { unit, own, other, output } = self;
        let layers =
            [unit.as_flattened_mut(), own.as_flattened_mut(), other.as_flattened_mut(), output];
        layers.into_iter().flatten()
    }

    /// Above 0 if our side is ahead. [`squash`] makes a result of it.
    pub fn advantage(&self, features: &Features) -> f32 {
        let inputs = self.side_inputs(features);
        let worth = |side| dot(&self.side_layer(&inputs, side), &self.output);
        worth(Side::Ours) - worth(Side::Theirs)
    }

    #[inline]
    pub fn unit_layer(&self, features: &[f32; UNIT_FEATURES]) -> [f32; UNIT_WIDTH] {
        let mut sums = [0.0; _];
        add_weighted(&mut sums, features, &self.unit);
        sums.map(rectified)
    }

    pub fn side_inputs(&self, features: &Features) -> [[f32; SIDE_INPUTS]; 2] {
        let mut inputs = [[0.0; SIDE_INPUTS]; 2];
        for unit in &features.units {
            for (sum, value) in inputs[unit.side].iter_mut().zip(self.unit_layer(&unit.features)) {
                *sum += unit.weight * value;
            }
        }
        for side in Side::BOTH {
            inputs[side][UNIT_WIDTH..].copy_from_slice(&features.sides[side]);
        }
        inputs
    }

    #[inline]
    pub fn side_layer(&self, inputs: &[[f32; SIDE_INPUTS]; 2], side: Side) -> [f32; SIDE_WIDTH] {
        let mut sums = [0.0; _];
        add_weighted(&mut sums, &inputs[side], &self.own);
        add_weighted(&mut sums, &inputs[side.other()], &self.other);
        sums.map(rectified)
    }
}

// Inlined, it is no longer vectorised.
#[inline(never)]
fn add_weighted<const IN: usize, const OUT: usize>(
    sums: &mut [f32; OUT],
    inputs: &[f32; IN],
    weights: &[[f32; OUT]; IN],
) {
    for (input, row) in inputs.iter().zip(weights) {
        for (sum, weight) in sums.iter_mut().zip(row) {
            *sum += input * weight;
        }
    }
}

#[inline]
fn rectified(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Brings any number between -1 and 1.
#[inline]
pub fn squash(value: f32) -> f32 {
    value / (1.0 + value * value).sqrt()
}
