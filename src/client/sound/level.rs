//! Makes the sounds of a group equally loud, so that no recipe has to mind its own level.

use super::{
    Sound,
    mixer::KNEE,
    wave::{Wave, peak, sample_count, steady},
};

#[derive(Clone, Copy, Debug)]
pub enum Group {
    /// Heard all the time, so kept in the background.
    Quiet,
    Battle,
    /// Must be noticed.
    Loud,
}

impl Group {
    pub fn of(sound: Sound) -> Self {
        use Sound::*;
        match sound {
            Click | Select | Order | Refuse | Tick | Place | Steps => Self::Quiet,
            EndTurn | Clash | Hit | Miss | Bow | Thud | Fire | Frost | Heal | Ward | Hex
            | Death | Warning | Burst | Groan => Self::Battle,
            Charge | Gunshot | Horn | Victory | Defeat | Draw => Self::Loud,
        }
    }

    /// In decibels below full scale.
    fn loudness(self) -> f32 {
        match self {
            Self::Quiet => -30.0,
            Self::Battle => -23.0,
            Self::Loud => -20.0,
        }
    }
}

/// Brings `wave` to its group's loudness, or as near as it gets without waking the limiter.
pub fn balance(wave: Wave, group: Group) -> Wave {
    // Rumble takes up headroom and is not heard. The padding lets the filter settle.
    let wave = wave.pad(0.03).high_pass(steady(45.0)).fade(0.0005, 0.01);
    let wanted = 10_f32.powf(group.loudness() / 20.0) / heard_level(&wave);
    let gain = wanted.min(0.99 * KNEE / peak(&wave.samples));
    wave.map(|sample, _| gain * sample)
}

/// Weighs the wave roughly as the ear does, by a very wide band: 360 Hz to 11 kHz.
fn heard_level(wave: &Wave) -> f32 {
    let q = 0.18;
    loudest_rms(&wave.clone().band_pass(steady(2000.0), q).samples) / q
}

/// The root mean square of the loudest tenth of a second, which is about how the ear averages.
pub fn loudest_rms(samples: &[f32]) -> f32 {
    let window = sample_count(0.1);
    let (mut energy, mut most) = (0.0, 0.0_f32);
    for (index, sample) in samples.iter().enumerate() {
        energy += sample * sample;
        if index >= window {
            energy -= samples[index - window].powi(2);
        }
        most = most.max(energy);
    }
    (most / window as f32).sqrt()
}
