//! Sums the sounds that are playing. It runs in the device's callback, so it never allocates.

use std::{sync::Arc, time::Duration};

use super::{RATE, Sound};

pub const MOST_OF_ONE_SOUND: usize = 4;
pub const MOST_VOICES: usize = 16;
/// Room for every voice, and for as many again that are fading out.
const CAPACITY: usize = 2 * MOST_VOICES;
/// A voice that must give way fades over 5 ms, since cutting it would click.
const FADE_PER_SAMPLE: f32 = 1.0 / (0.005 * RATE);

/// The limiter leaves levels up to this alone. No sound reaches it by itself.
pub const KNEE: f32 = 0.7;
/// Short of 1, as the device's resampling may overshoot.
const CEILING: f32 = 0.92;
/// The limiter lets go over about 150 ms.
const RELEASE: f32 = 1.0 - 1.0 / (0.15 * RATE);

/// One playing of a sound.
pub struct Voice {
    sound: Sound,
    pub samples: Arc<[f32]>,
    /// An `f32` is too coarse to keep the pitch towards the end of a long sound.
    position: f64,
    pub speed: f64,
    pub volume: f32,
    fading: bool,
}

impl Voice {
    pub fn new(sound: Sound, samples: Arc<[f32]>, semitones: f32, volume: f32) -> Self {
        let speed = f64::from(semitones / 12.0).exp2();
        Self { sound, samples, position: 0.0, speed, volume, fading: false }
    }

    pub fn time_left(&self) -> Duration {
        let samples = (self.samples.len() as f64 - self.position).max(0.0);
        Duration::from_secs_f64(samples / self.speed / f64::from(RATE))
    }

    fn progress(&self) -> f64 {
        self.position / self.samples.len() as f64
    }

    /// Returns whether there is more to play.
    fn add_to(&mut self, out: &mut [f32]) -> bool {
        for sum in out {
            let index = self.position as usize;
            let Some(&[before, after]) = self.samples.get(index..index + 2) else { return false };
            *sum += self.volume * (before + (after - before) * self.position.fract() as f32);
            self.position += self.speed;
            if self.fading {
                self.volume -= FADE_PER_SAMPLE;
                if self.volume <= 0.0 {
                    return false;
                }
            }
        }
        true
    }
}

pub struct Mixer {
    voices: Vec<Voice>,
    /// The recent peak, never below the knee.
    peak: f32,
}

impl Mixer {
    pub fn new() -> Self {
        Self { voices: Vec::with_capacity(CAPACITY), peak: KNEE }
    }

    /// In a crowd the new voice wins, since it belongs to what is on the screen now.
    pub fn start(&mut self, voice: Voice) {
        self.make_room(MOST_OF_ONE_SOUND, |other| other.sound == voice.sound);
        self.make_room(MOST_VOICES, |_| true);
        if self.voices.len() < CAPACITY {
            self.voices.push(voice);
        }
    }

    /// If `cap` voices are rivals, ends the one that is furthest through its sound.
    fn make_room(&mut self, cap: usize, is_rival: impl Fn(&Voice) -> bool) {
        let rivals = self.voices.iter().enumerate().filter(|(_, v)| !v.fading && is_rival(v));
        if rivals.clone().count() < cap {
            return;
        }
        let furthest = rivals.max_by(|(_, a), (_, b)| a.progress().total_cmp(&b.progress()));
        let Some((index, voice)) = furthest else { return };
        // One that has not begun needs no fade.
        if voice.position > 0.0 {
            self.voices[index].fading = true;
        } else {
            self.voices.remove(index);
        }
    }

    pub fn fill(&mut self, out: &mut [f32]) {
        out.fill(0.0);
        self.voices.retain_mut(|voice| voice.add_to(out));
        for sample in out {
            *sample = self.limit(*sample);
        }
    }

    /// Turns the whole mix down by its recent peak. Bending each sample instead would distort.
    fn limit(&mut self, sample: f32) -> f32 {
        self.peak = (self.peak * RELEASE).max(sample.abs()).max(KNEE);
        let headroom = CEILING - KNEE;
        let allowed = KNEE + headroom * ((self.peak - KNEE) / headroom).tanh();
        sample * (allowed / self.peak)
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use super::super::{tests::ALL, wave::peak};
    use super::*;

    /// A second at one level, so that the mix shows how many are playing.
    fn steady(sound: Sound, level: f32) -> Voice {
        Voice::new(sound, vec![level; RATE as usize].into(), 0.0, 1.0)
    }

    /// A second at 200 Hz.
    fn tone(sound: Sound, semitones: f32, volume: f32) -> Voice {
        let samples = (0..RATE as usize).map(|i| (TAU * 200.0 * i as f32 / RATE).sin()).collect();
        Voice::new(sound, samples, semitones, volume)
    }

    fn listen(mixer: &mut Mixer, seconds: f32) -> Vec<f32> {
        let mut out = vec![f32::NAN; (seconds * RATE) as usize];
        out.chunks_mut(480).for_each(|chunk| mixer.fill(chunk));
        out
    }

    #[test]
    fn a_lone_voice_is_scaled_by_its_volume_and_then_ends() {
        let mut mixer = Mixer::new();
        mixer.start(Voice::new(Sound::Hit, [0.0, 0.8, -0.4, 0.0].into(), 0.0, 0.5));
        assert_eq!(listen(&mut mixer, 0.01)[..5], [0.0, 0.4, -0.2, 0.0, 0.0]);
        assert!(mixer.voices.is_empty());
    }

    #[test]
    fn semitones_set_the_pitch() {
        for (semitones, hertz) in [(-12.0, 100), (0.0, 200), (7.0, 300), (24.0, 800)] {
            let mut mixer = Mixer::new();
            mixer.start(tone(Sound::Burst, semitones, 0.5));
            let out = listen(&mut mixer, 0.2);
            let cycles = out.windows(2).filter(|pair| pair[0] > 0.0 && pair[1] <= 0.0).count();
            assert_eq!(cycles * 5, hertz);
        }
    }

    #[test]
    fn voices_of_one_sound_are_capped() {
        let mut mixer = Mixer::new();
        for _ in 0..100 {
            mixer.start(steady(Sound::Hit, 1.0 / 64.0));
        }
        assert_eq!(listen(&mut mixer, 0.01)[0] * 64.0, MOST_OF_ONE_SOUND as f32);
    }

    #[test]
    fn voices_in_all_are_capped() {
        let mut mixer = Mixer::new();
        for sound in ALL {
            mixer.start(steady(sound, 1.0 / 64.0));
        }
        assert_eq!(listen(&mut mixer, 0.01)[0] * 64.0, MOST_VOICES as f32);
    }

    #[test]
    fn the_oldest_voice_gives_way_without_a_click() {
        let mut mixer = Mixer::new();
        let mut out = Vec::new();
        for level in [0.5, 0.0, 0.0, 0.0, 0.0] {
            mixer.start(steady(Sound::Hit, level));
            out.extend(listen(&mut mixer, 0.01));
        }
        assert_eq!((out[0], out[out.len() - 1]), (0.5, 0.0));
        assert!(out.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.01));
    }

    #[test]
    fn a_flood_never_outgrows_the_mixer() {
        let mut mixer = Mixer::new();
        for sound in ALL.repeat(10) {
            mixer.start(steady(sound, 0.1));
            mixer.fill(&mut [0.0]);
            assert!(mixer.voices.len() <= CAPACITY);
        }
    }

    #[test]
    fn a_crowd_is_turned_down_and_not_clipped() {
        let mut mixer = Mixer::new();
        for sound in ALL {
            mixer.start(tone(sound, 0.0, 1.0));
        }
        let out = listen(&mut mixer, 1.0);
        assert!(peak(&out) < CEILING + 1e-4);
        // A sine has half the power of its peak; a clipped one has more.
        let power = out.iter().map(|x| x * x).sum::<f32>() / out.len() as f32;
        assert!((power / CEILING.powi(2) - 0.5).abs() < 0.02);

        listen(&mut mixer, 1.0);
        mixer.start(steady(Sound::Hit, 0.5));
        assert_eq!(listen(&mut mixer, 0.01)[0], 0.5, "the limiter lets go");
    }
}
