//! What each sound is made of. The tuned ones share the key of D, so that they agree in a crowd.

use std::f32::consts::TAU;

use super::{
    Sound,
    instruments::{
        bell, drum, harp, horn, marimba, puff, run, steel, throat, thump, wind, woodblock,
    },
    level::{self, Group},
    random::Random,
    wave::{Wave, arch, glide, steady},
};

const D2: f32 = 73.42;
const A2: f32 = 110.0;
const D3: f32 = 146.83;
const A3: f32 = 220.0;
const B_FLAT3: f32 = 233.08;
const D4: f32 = 293.66;
const E4: f32 = 329.63;
const F4: f32 = 349.23;
const F_SHARP4: f32 = 369.99;
const G4: f32 = 392.0;
const G_SHARP4: f32 = 415.3;
const A4: f32 = 440.0;
const D5: f32 = 587.33;
const F_SHARP5: f32 = 739.99;
const G_SHARP5: f32 = 830.61;
const A5: f32 = 880.0;
const D6: f32 = 1174.66;

pub fn render(sound: Sound) -> Vec<f32> {
    level::balance(recipe(sound), Group::of(sound)).samples
}

/// Each layer is `.with(start in seconds, level, wave)`.
fn recipe(sound: Sound) -> Wave {
    let silence = Wave::default();
    match sound {
        Sound::Click => woodblock(720.0, 0.05).with(0.0, 0.5, thump(260.0, 0.04)),
        Sound::Select => harp(D5, 0.28).with(0.0, 0.3, woodblock(D6, 0.03)),
        Sound::Order => run(marimba, &[A4, D5], 0.065, 0.24),
        Sound::Refuse => run(harp, &[B_FLAT3, A3], 0.11, 0.17).low_pass(steady(1100.0)),
        Sound::Tick => woodblock(D6, 0.08).with(0.0, 0.4, marimba(D5, 0.09)),
        Sound::Place => silence
            .with(0.0, 1.0, Wave::sine(0.11, glide(340.0, 900.0)).decay(0.004))
            .with(0.0, 0.3, woodblock(520.0, 0.04)),
        Sound::EndTurn => silence
            .with(0.0, 0.45, drum(D3, 0.25))
            .with(0.09, 0.55, drum(D3, 0.25))
            .with(0.2, 1.0, drum(A2, 0.7))
            .with(0.2, 0.55, puff(750.0, 0.3))
            .in_room(0.15, 0.5),
        Sound::Steps => steps(),
        Sound::Clash => silence
            .with(0.0, 1.0, steel(690.0, 0.45))
            .with(0.028, 0.7, steel(935.0, 0.35))
            .with(0.0, 0.6, puff(2600.0, 0.05))
            .with(0.0, 0.4, thump(150.0, 0.12))
            .in_room(0.1, 0.3),
        Sound::Hit => blow(165.0, 0.2),
        Sound::Charge => silence
            .with(0.0, 1.0, blow(115.0, 0.42))
            .with(0.03, 0.45, puff(520.0, 0.4))
            .with(0.01, 0.3, steel(330.0, 0.4))
            .in_room(0.15, 0.4),
        Sound::Miss => wind(0.28, 0.11, arch(380.0, 1250.0)),
        Sound::Bow => silence.with(0.0, 1.0, twang()).with(0.0, 0.5, woodblock(430.0, 0.04)).with(
            0.02,
            0.35,
            wind(0.28, 0.05, glide(3000.0, 1300.0)),
        ),
        Sound::Thud => silence
            .with(0.0, 0.7, thump(170.0, 0.12))
            .with(0.0, 0.8, puff(600.0, 0.13))
            .with(0.01, 0.55, quiver(woodblock(310.0, 0.32), 11.0)),
        Sound::Fire => fire(),
        Sound::Frost => silence
            .with(0.0, 1.0, run(bell, &[2349.0, 1760.0, 2637.0, 1976.0, 1319.0], 0.05, 0.35))
            .with(0.0, 0.6, wind(0.6, 0.08, glide(5200.0, 2400.0)))
            .with(0.0, 0.5, puff(3400.0, 0.04))
            .in_room(0.2, 0.45),
        Sound::Heal => silence
            .with(0.0, 1.0, run(harp, &[D4, F_SHARP4, A4, D5, F_SHARP5], 0.06, 0.6))
            .with(0.3, 0.4, bell(A5, 0.65))
            .in_room(0.25, 0.5),
        Sound::Ward => silence
            .with(0.0, 0.5, Wave::sine(0.2, glide(D4, D5)).fade(0.12, 0.08))
            .with(0.13, 1.0, run(bell, &[D5, A5], 0.0, 0.75))
            .with(0.08, 0.5, quiver(Wave::sine(0.7, steady(D4)), 6.0).fade(0.1, 0.6))
            .in_room(0.2, 0.4),
        Sound::Hex => silence
            .with(0.0, 1.0, moan(D4))
            .with(0.04, 0.9, moan(G_SHARP4))
            .with(0.0, 0.4, wind(0.6, 0.1, glide(1800.0, 350.0)))
            .in_room(0.3, 0.45),
        Sound::Death => silence
            .with(
                0.0,
                0.8,
                Wave::buzz(0.5, glide(D4, A2)).low_pass(glide(1300.0, 250.0)).decay(0.02),
            )
            .with(0.2, 1.0, drum(82.0, 0.45))
            .with(0.23, 0.2, steel(560.0, 0.15))
            .with(0.33, 0.12, steel(470.0, 0.2))
            .in_room(0.12, 0.35),
        Sound::Horn => silence
            .with(0.0, 0.8, horn(A3, 0.22))
            .with(0.2, 1.0, horn(D4, 0.75))
            .with(0.2, 0.35, horn(A3, 0.75))
            .in_room(0.25, 0.6),
        Sound::Warning => silence
            .with(0.0, 1.0, run(bell, &[G_SHARP5, D5, G_SHARP5, D5], 0.16, 0.5))
            .with(0.0, 0.6, run(drum, &[A2, A2], 0.32, 0.35))
            .in_room(0.15, 0.4),
        Sound::Victory => victory(),
        Sound::Defeat => defeat(),
        // A chord with no third is neither glad nor sad.
        Sound::Draw => silence
            .with(0.0, 0.7, run(marimba, &[A4, G4, A4], 0.19, 0.45))
            .with(0.6, 1.0, run(harp, &[D3, A3, E4, A4], 0.035, 1.2))
            .in_room(0.2, 0.5),
        // Low, long and dull, because a cascade plays it up to four times as fast.
        Sound::Burst => silence
            .with(0.0, 1.0, marimba(D4, 0.5))
            .with(0.0, 0.6, thump(D3, 0.22))
            .with(0.0, 0.7, puff(700.0, 0.2))
            .low_pass(steady(2200.0)),
        Sound::Gunshot => silence
            .with(0.0, 1.0, Wave::noise(0.3, 5).low_pass(glide(5000.0, 250.0)).decay(0.001))
            .with(0.0, 0.6, thump(105.0, 0.2))
            .map(|sample, _| (3.0 * sample).tanh())
            .low_pass(steady(6000.0))
            .in_room(0.15, 0.55),
        Sound::Groan => {
            let pitch = |progress| arch(88.0, 112.0)(progress) - 18.0 * progress;
            throat(0.95, pitch).fade(0.16, 0.5).in_room(0.12, 0.3)
        }
    }
}

/// Overdriving the layers together fuses them into one blow, and makes it loud for its peak.
fn blow(hertz: f32, seconds: f32) -> Wave {
    thump(hertz, seconds)
        .with(0.0, 0.7, woodblock(hertz * 2.1, seconds * 0.5))
        .with(0.0, 1.2, puff(hertz * 8.0, seconds * 0.55))
        .map(|sample, _| (1.4 * sample).tanh())
        .low_pass(steady(5000.0))
}

/// Four footfalls, each a heel, a scuff and a clink of gear, and no two alike.
fn steps() -> Wave {
    let mut wave = Wave::default();
    for (start, level, hertz) in
        [(0.0, 1.0, 150.0), (0.128, 0.7, 128.0), (0.25, 0.9, 144.0), (0.381, 0.65, 122.0)]
    {
        let step = thump(hertz, 0.07)
            .with(0.0, 1.0, puff(hertz * 3.5, 0.08))
            .with(0.018, 0.4, puff(hertz * 11.0, 0.1))
            .with(0.03, 0.05, steel(hertz * 12.0, 0.06));
        wave = wave.with(start, level, step);
    }
    wave
}

fn twang() -> Wave {
    Wave::buzz(0.24, glide(196.0, 165.0)).low_pass(glide(2400.0, 300.0)).decay(0.002)
}

/// Makes `wave` swell and sink, `times` over.
fn quiver(wave: Wave, times: f32) -> Wave {
    wave.map(|sample, progress| sample * (0.6 + 0.4 * (TAU * times * progress).cos()))
}

/// A wavering tone that sinks by a fourth.
fn moan(hertz: f32) -> Wave {
    let pitch = |progress: f32| {
        glide(hertz, hertz * 0.75)(progress) * (1.0 + 0.025 * (TAU * 6.0 * progress).sin())
    };
    Wave::buzz(0.65, pitch).low_pass(glide(1700.0, 400.0)).fade(0.07, 0.45)
}

fn fire() -> Wave {
    let roar = Wave::noise(0.8, 11).low_pass(glide(1500.0, 250.0)).fade(0.07, 0.7);
    let mut wave = Wave::default()
        .with(0.0, 1.0, roar)
        .with(0.0, 0.6, wind(0.35, 0.1, glide(300.0, 1800.0)))
        .with(0.04, 0.4, thump(90.0, 0.35));
    let mut random = Random::new(2);
    for spark in 0..12 {
        let start = 0.14 + 0.05 * spark as f32 + 0.022 * random.signed();
        let crackle = puff(2300.0 + 900.0 * random.signed(), 0.014);
        wave = wave.with(start, 0.55 - 0.035 * spark as f32, crackle);
    }
    wave
}

fn victory() -> Wave {
    Wave::default()
        .with(0.0, 0.6, run(horn, &[A3, D4, F_SHARP4], 0.14, 0.15))
        .with(0.42, 0.7, horn(A4, 0.27))
        .with(0.7, 0.6, horn(F_SHARP4, 0.14))
        .with(0.84, 1.0, run(horn, &[D4, F_SHARP4, A4, D5], 0.0, 0.95))
        .with(0.42, 0.3, drum(A2, 0.35))
        .with(0.84, 0.5, drum(D2, 0.7))
        .with(0.84, 0.4, run(bell, &[D5, F_SHARP5, A5, D6], 0.08, 0.9))
        .in_room(0.22, 0.6)
}

fn defeat() -> Wave {
    Wave::default()
        .with(0.0, 0.8, run(harp, &[A4, F4, E4], 0.3, 0.8))
        .with(0.0, 0.3, horn(B_FLAT3, 0.62))
        .with(0.58, 0.3, horn(A3, 0.4))
        .with(0.95, 1.0, run(harp, &[D3, A3, D4, F4], 0.045, 1.3))
        .with(0.95, 0.35, horn(D3, 1.1))
        .with(0.95, 0.35, drum(D2, 0.8))
        .in_room(0.22, 0.5)
}
