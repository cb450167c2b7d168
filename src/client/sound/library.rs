//! The sounds that have been synthesised, and how each playing of one differs.

use std::{collections::BTreeMap, sync::Arc};

use super::{Request, Sound, mixer::Voice, random::Random, recipes};

/// Synthesises each sound on its first use. Keeping it also means the callback never frees one.
pub struct Library {
    samples: BTreeMap<Sound, Arc<[f32]>>,
    random: Random,
}

impl Library {
    pub fn new() -> Self {
        Self { samples: BTreeMap::new(), random: Random::new(1) }
    }

    pub fn voice(&mut self, Request { sound, semitones, volume }: Request) -> Voice {
        let samples = self.samples.entry(sound).or_insert_with(|| recipes::render(sound).into());
        let semitones = semitones + variation(sound) * self.random.signed();
        Voice::new(sound, Arc::clone(samples), semitones, volume)
    }
}

/// The most semitones by which a sound strays, so that repeats do not sound mechanical.
fn variation(sound: Sound) -> f32 {
    use Sound::*;
    match sound {
        Victory | Defeat | Draw | Tick => 0.0,
        // A cascade must be heard to rise.
        Burst => 0.1,
        // Melodies would sound out of tune with each other.
        Select | Order | Refuse | Heal | Ward | Horn | Warning => 0.25,
        _ => 1.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How far each of many plays is from the written pitch, in semitones.
    fn strays(sound: Sound) -> Vec<f32> {
        let mut library = Library::new();
        let written = Voice::new(sound, recipes::render(sound).into(), 0.0, 1.0).time_left();
        let request = Request { sound, semitones: 0.0, volume: 1.0 };
        (0..100)
            .map(|_| 12.0 * written.div_duration_f32(library.voice(request).time_left()).log2())
            .collect()
    }

    #[test]
    fn repeats_stray_a_little_either_way() {
        let strays = strays(Sound::Hit);
        assert!(strays.iter().all(|stray| stray.abs() < 1.01));
        assert!(strays.iter().any(|&stray| stray > 0.5));
        assert!(strays.iter().any(|&stray| stray < -0.5));
    }

    #[test]
    fn jingles_ticks_and_cascades_stay_in_tune() {
        for sound in [Sound::Victory, Sound::Defeat, Sound::Draw, Sound::Tick] {
            assert!(strays(sound).iter().all(|&stray| stray == 0.0), "{sound:?}");
        }
        assert!(strays(Sound::Burst).iter().all(|stray| stray.abs() < 0.11));
    }
}
