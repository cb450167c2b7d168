//! A stretch of sound, and the ways to make, filter, shape and layer one.
//!
//! Whatever changes during a wave is given as a function of progress, from 0 to 1.

use std::f32::consts::{FRAC_1_SQRT_2, PI, TAU};

use super::{RATE, random::Random};

pub fn steady(hertz: f32) -> impl Fn(f32) -> f32 + Copy {
    move |_| hertz
}

/// Moves evenly in pitch, as the ear hears it.
pub fn glide(from: f32, to: f32) -> impl Fn(f32) -> f32 + Copy {
    move |progress| from * (to / from).powf(progress)
}

/// Goes to `middle` and back.
pub fn arch(ends: f32, middle: f32) -> impl Fn(f32) -> f32 + Copy {
    move |progress| ends + (middle - ends) * (PI * progress).sin()
}

pub fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

pub fn sample_count(seconds: f32) -> usize {
    (seconds * RATE) as usize
}

/// Rises from 0 to 1 without a corner at either end, and stays there.
fn ease(x: f32) -> f32 {
    let x = x.clamp(0.0, 1.0);
    x * x * (3.0 - 2.0 * x)
}

#[derive(Clone, Default)]
pub struct Wave {
    pub samples: Vec<f32>,
}

/// The outputs of a state-variable filter.
struct Bands {
    low: f32,
    middle: f32,
    high: f32,
}

impl Wave {
    fn silence(seconds: f32) -> Self {
        Self { samples: vec![0.0; sample_count(seconds)] }
    }

    pub fn noise(seconds: f32, seed: u64) -> Self {
        let mut random = Random::new(seed);
        Self::silence(seconds).map(|_, _| random.signed())
    }

    pub fn sine(seconds: f32, hertz: impl Fn(f32) -> f32) -> Self {
        let mut phase = 0.0;
        Self::silence(seconds).map(|_, progress| {
            phase = (phase + hertz(progress) / RATE).fract();
            (TAU * phase).sin()
        })
    }

    /// A sawtooth: the raw buzz of lips or a throat.
    pub fn buzz(seconds: f32, hertz: impl Fn(f32) -> f32) -> Self {
        let mut phase = 0.5;
        Self::silence(seconds).map(|_, progress| {
            let step = hertz(progress) / RATE;
            phase = (phase + step).fract();
            // The jump is rounded off over a sample on each side, or it would alias.
            let after = (1.0 - phase / step).max(0.0);
            let before = (1.0 - (1.0 - phase) / step).max(0.0);
            2.0 * phase - 1.0 + after * after - before * before
        })
    }

    /// Replaces each sample, given the sample and the progress.
    pub fn map(mut self, mut change: impl FnMut(f32, f32) -> f32) -> Self {
        let last = self.samples.len() as f32 - 1.0;
        for (index, sample) in self.samples.iter_mut().enumerate() {
            *sample = change(*sample, index as f32 / last);
        }
        self
    }

    pub fn low_pass(self, hertz: impl Fn(f32) -> f32) -> Self {
        self.filter(hertz, FRAC_1_SQRT_2, |bands| bands.low)
    }

    pub fn high_pass(self, hertz: impl Fn(f32) -> f32) -> Self {
        self.filter(hertz, FRAC_1_SQRT_2, |bands| bands.high)
    }

    /// The higher `q`, the narrower the band, and the more it rings.
    pub fn band_pass(self, hertz: impl Fn(f32) -> f32, q: f32) -> Self {
        self.filter(hertz, q, |bands| bands.middle)
    }

    /// Simper's state-variable filter, which stays stable while its frequency moves.
    fn filter(self, hertz: impl Fn(f32) -> f32, q: f32, pick: impl Fn(Bands) -> f32) -> Self {
        let (mut middle_state, mut low_state) = (0.0, 0.0);
        self.map(|sample, progress| {
            let gain = (PI * hertz(progress) / RATE).tan();
            let middle =
                (middle_state + gain * (sample - low_state)) / (1.0 + gain * (gain + 1.0 / q));
            let low = low_state + gain * middle;
            middle_state = 2.0 * middle - middle_state;
            low_state = 2.0 * low - low_state;
            pick(Bands { low, middle, high: sample - middle / q - low })
        })
    }

    /// Fades in over `attack` seconds, and out over `release`.
    pub fn fade(self, attack: f32, release: f32) -> Self {
        let seconds = self.samples.len() as f32 / RATE;
        self.map(|sample, progress| {
            sample * ease(progress * seconds / attack) * ease((1.0 - progress) * seconds / release)
        })
    }

    /// Rises over `attack` seconds and dies away, as anything struck does.
    pub fn decay(self, attack: f32) -> Self {
        let seconds = self.samples.len() as f32 / RATE;
        self.map(|sample, progress| sample * (-5.0 * progress).exp()).fade(attack, seconds / 4.0)
    }

    /// Adds silence at the end.
    pub fn pad(mut self, seconds: f32) -> Self {
        self.samples.resize(self.samples.len() + sample_count(seconds), 0.0);
        self
    }

    /// Lays `layer` over this wave from `start` seconds, scaled to peak at `level`.
    pub fn with(mut self, start: f32, level: f32, layer: Wave) -> Self {
        let start = sample_count(start);
        let gain = level / peak(&layer.samples);
        self.samples.resize(self.samples.len().max(start + layer.samples.len()), 0.0);
        for (sum, sample) in self.samples[start..].iter_mut().zip(layer.samples) {
            *sum += gain * sample;
        }
        self
    }

    /// Adds dull echoes, which peak at `level` of the wave's own peak and last `seconds` longer.
    pub fn in_room(self, level: f32, seconds: f32) -> Self {
        let dry = self.clone().pad(seconds).samples;

        // Schroeder's reverberator. The delays are primes, so that their echoes seldom coincide.
        let mut room = Self { samples: vec![0.0; dry.len()] };
        for delay in [1301, 1493, 1699, 1867, 2053, 2251] {
            let feedback = 0.01_f32.powf(delay as f32 / RATE / seconds);
            let mut echoes = vec![0.0; dry.len()];
            for index in delay..dry.len() {
                echoes[index] = dry[index - delay] + feedback * echoes[index - delay];
                room.samples[index] += echoes[index];
            }
        }
        let room = room.smear(241).smear(83).low_pass(steady(3500.0)).fade(0.01, seconds / 2.0);
        let level = level * peak(&dry);
        self.with(0.0, level, room)
    }

    /// An all-pass filter: turns each echo into many, without colouring it.
    fn smear(self, delay: usize) -> Self {
        let mut memory = vec![0.0; delay];
        let mut index = 0;
        self.map(|sample, _| {
            let out = memory[index] - 0.7 * sample;
            memory[index] = sample + 0.7 * out;
            index = (index + 1) % delay;
            out
        })
    }
}
