//! What every sound must satisfy, and what the speaker accepts.

use std::sync::LazyLock;

use super::{
    Request,
    Sound::{self, *},
    Speaker,
    level::{Group, loudest_rms},
    mixer::KNEE,
    recipes,
    wave::{Wave, peak, sample_count, steady},
};

pub const ALL: [Sound; 28] = [
    Click, Select, Order, Refuse, EndTurn, Steps, Clash, Hit, Charge, Miss, Bow, Thud, Fire, Frost,
    Heal, Ward, Hex, Death, Horn, Warning, Tick, Victory, Defeat, Draw, Place, Burst, Gunshot,
    Groan,
];

static RENDERED: LazyLock<[(Sound, Vec<f32>); 28]> =
    LazyLock::new(|| ALL.map(|sound| (sound, recipes::render(sound))));

#[test]
fn every_sound_is_finite_short_and_below_the_limiter() {
    for (sound, samples) in &*RENDERED {
        assert!(samples.iter().all(|sample| sample.is_finite()), "{sound:?}");
        assert!(samples.len() < sample_count(3.0), "{sound:?}");
        assert!(peak(samples) <= KNEE, "{sound:?}");
    }
}

#[test]
fn every_sound_starts_and_ends_at_silence() {
    for (sound, samples) in &*RENDERED {
        assert!(peak(&samples[..3]) < 0.001, "{sound:?}");
        assert!(peak(&samples[samples.len() - sample_count(0.005)..]) < 0.001, "{sound:?}");
    }
}

#[test]
fn no_sound_has_a_dc_offset() {
    for (sound, samples) in &*RENDERED {
        let mean = samples.iter().sum::<f32>() / samples.len() as f32;
        assert!(mean.abs() < 0.0001, "{sound:?}: {mean}");
    }
}

/// Measured without weighting, so that it also catches a sound that booms.
#[test]
fn every_sound_is_within_its_groups_band_of_loudness() {
    for (sound, samples) in &*RENDERED {
        let band = match Group::of(*sound) {
            Group::Quiet => -31.0..-24.0,
            Group::Battle => -24.0..-17.0,
            Group::Loud => -21.0..-14.0,
        };
        let decibels = 20.0 * loudest_rms(samples).log10();
        assert!(band.contains(&decibels), "{sound:?}: {decibels} dB");
    }
}

#[test]
fn a_burst_does_not_alias_two_octaves_up() {
    let burst = Wave { samples: recipes::render(Burst) };
    let treble = burst.clone().high_pass(steady(6000.0)).high_pass(steady(6000.0));
    assert!(loudest_rms(&treble.samples) < 0.01 * loudest_rms(&burst.samples));
}

#[test]
fn requests_are_kept_within_range_or_dropped() {
    let highest = Request { sound: Hit, semitones: 24.0, volume: 1.0 };
    assert_eq!(Request::new(Hit, f32::INFINITY, 9.0), Some(highest));
    for (semitones, volume) in [(0.0, 0.0), (0.0, -1.0), (0.0, f32::NAN), (f32::NAN, 1.0)] {
        assert_eq!(Request::new(Hit, semitones, volume), None);
    }
}

#[test]
fn the_speaker_can_be_shared_between_threads() {
    fn shareable(_: impl Send + Sync + 'static) {}
    shareable(Speaker::open());
}
