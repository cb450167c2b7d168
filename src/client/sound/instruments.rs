//! The instruments that the sounds are played on.

use std::f32::consts::TAU;

use super::wave::{Wave, arch, glide, steady};

/// One way in which a struck thing rings: a multiple of its pitch, a level, a share of its time.
type Partial = (f32, f32, f32);

fn struck(hertz: f32, seconds: f32, attack: f32, partials: &[Partial]) -> Wave {
    let mut wave = Wave::default();
    for &(multiple, level, share) in partials {
        let partial = Wave::sine(seconds * share, steady(hertz * multiple)).decay(attack);
        wave = wave.with(0.0, level, partial);
    }
    wave
}

pub fn woodblock(hertz: f32, seconds: f32) -> Wave {
    struck(hertz, seconds, 0.001, &[(1.0, 1.0, 1.0), (1.58, 0.4, 0.6), (2.71, 0.25, 0.35)]).with(
        0.0,
        0.25,
        puff(hertz * 2.5, 0.012),
    )
}

pub fn marimba(hertz: f32, seconds: f32) -> Wave {
    struck(hertz, seconds, 0.002, &[(1.0, 1.0, 1.0), (3.98, 0.3, 0.3), (9.2, 0.06, 0.1)])
}

/// The twin of the first partial beats slowly against it, which makes a bell shimmer.
pub fn bell(hertz: f32, seconds: f32) -> Wave {
    let partials =
        [(1.0, 1.0, 1.0), (1.004, 0.3, 1.0), (2.0, 0.3, 0.6), (2.76, 0.2, 0.4), (5.4, 0.06, 0.2)];
    struck(hertz, seconds, 0.002, &partials)
}

pub fn steel(hertz: f32, seconds: f32) -> Wave {
    let partials = [
        (1.0, 0.8, 1.0),
        (1.47, 1.0, 0.8),
        (2.09, 0.7, 0.7),
        (2.56, 0.6, 0.6),
        (3.43, 0.4, 0.45),
        (4.61, 0.25, 0.3),
        (6.13, 0.15, 0.2),
    ];
    struck(hertz, seconds, 0.001, &partials)
}

/// A plucked string: its higher harmonics are weaker and die sooner.
pub fn harp(hertz: f32, seconds: f32) -> Wave {
    let partials = [
        (1.0, 1.0, 1.0),
        (2.0, 0.55, 0.7),
        (3.0, 0.3, 0.45),
        (4.0, 0.12, 0.3),
        (5.0, 0.08, 0.2),
        (7.0, 0.04, 0.12),
    ];
    struck(hertz, seconds, 0.003, &partials)
}

/// The upper partials are what a laptop's speakers can play of it.
pub fn drum(hertz: f32, seconds: f32) -> Wave {
    let skin = [(1.59, 0.6, 0.7), (2.14, 0.5, 0.55), (2.92, 0.35, 0.4), (4.06, 0.2, 0.25)];
    struck(hertz, seconds, 0.002, &skin).with(0.0, 1.0, thump(hertz, seconds)).with(
        0.0,
        0.5,
        puff(900.0, 0.05),
    )
}

/// A blow to something soft: a tone that drops quickly to its pitch.
pub fn thump(hertz: f32, seconds: f32) -> Wave {
    Wave::sine(seconds, |progress| hertz * (1.0 + (-14.0 * progress).exp())).decay(0.002)
}

/// The noise of a contact.
pub fn puff(hertz: f32, seconds: f32) -> Wave {
    Wave::noise(seconds, hertz as u64)
        .band_pass(steady(hertz), 1.0)
        .low_pass(steady(hertz * 3.0))
        .decay(0.001)
}

/// Moving air, loudest `attack` seconds in.
pub fn wind(seconds: f32, attack: f32, hertz: impl Fn(f32) -> f32) -> Wave {
    Wave::noise(seconds, 7)
        .band_pass(&hertz, 2.2)
        .low_pass(|progress| 2.0 * hertz(progress))
        .fade(attack, seconds - attack)
}

/// Each note slides up to its pitch, and is brightest where it is loudest.
pub fn horn(hertz: f32, seconds: f32) -> Wave {
    let lips = |progress: f32| {
        let time = progress * seconds;
        let slide = 0.04 * (-40.0 * time).exp();
        let vibrato = 0.004 * progress * (TAU * 5.5 * time).sin();
        hertz * (1.0 - slide + vibrato)
    };
    Wave::buzz(seconds, lips).low_pass(arch(hertz * 1.8, hertz * 4.5)).fade(0.03, seconds * 0.45)
}

/// A rough voice, closing from "ah" to "oo".
pub fn throat(seconds: f32, hertz: impl Fn(f32) -> f32) -> Wave {
    let wobble = |progress: f32| 1.0 + 0.025 * (TAU * 7.0 * progress * seconds).sin();
    let cords = Wave::buzz(seconds, |progress| hertz(progress) * wobble(progress))
        .with(0.0, 0.25, Wave::noise(seconds, 3))
        .map(|sample, progress| sample * (1.0 + 0.4 * (TAU * 29.0 * progress * seconds).sin()));
    Wave::default()
        .with(0.0, 1.0, cords.clone().band_pass(glide(620.0, 340.0), 5.0))
        .with(0.0, 0.5, cords.clone().band_pass(glide(1080.0, 720.0), 7.0))
        .with(0.0, 0.08, cords.band_pass(steady(2400.0), 9.0))
        .low_pass(steady(2800.0))
}

/// Plays `notes` one after another, `gap` seconds apart, each ringing for `seconds`.
pub fn run(instrument: fn(f32, f32) -> Wave, notes: &[f32], gap: f32, seconds: f32) -> Wave {
    let mut wave = Wave::default();
    for (index, &hertz) in notes.iter().enumerate() {
        wave = wave.with(index as f32 * gap, 1.0, instrument(hertz, seconds));
    }
    wave
}
