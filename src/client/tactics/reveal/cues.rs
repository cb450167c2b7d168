//! What is heard when in the reveal.

use super::{BlowKind, Exit, Gait, Script};
use crate::client::{cues::Cue, sound::Sound};

impl Script {
    pub fn cues(&self) -> Vec<(f32, Cue)> {
        let mut cues = vec![(0.0, Sound::EndTurn)];
        let has_gait =
            |wanted: &[Gait]| self.steps.values().any(|step| wanted.contains(&step.gait));
        if has_gait(&[Gait::Walk, Gait::Swap]) {
            cues.push((self.moving, Sound::Steps));
        }
        if has_gait(&[Gait::Bounce]) {
            cues.push((self.moving.midpoint(self.moved), Sound::Clash));
        }
        for blow in self.blows.values() {
            match blow.kind {
                BlowKind::Air(_) | BlowKind::Misfire => cues.push((blow.release(), Sound::Miss)),
                BlowKind::Shot { finds_a_unit: true, .. } => {
                    cues.push((blow.release(), Sound::Bow))
                }
                BlowKind::Shot { .. } => {
                    cues.extend([(blow.release(), Sound::Bow), (blow.impact, Sound::Thud)]);
                }
                BlowKind::Spell { magic, .. } => cues.push((blow.impact, magic.sound())),
                BlowKind::Melee { .. } => {}
            }
        }
        for wound in self.wounds.values().flatten() {
            let sound = match wound.by.and_then(|by| self.blows.get(&by)).map(|blow| &blow.kind) {
                Some(BlowKind::Spell { .. }) => continue,
                None if wound.damage > 0 => Sound::Fire,
                None => Sound::Heal,
                Some(_) if wound.is_miss => Sound::Miss,
                Some(BlowKind::Melee { percent: 101.., .. }) => Sound::Charge,
                Some(_) => Sound::Hit,
            };
            cues.push((self.time_of(wound), sound));
        }
        if self.dead().next().is_some() {
            cues.push((self.falling, Sound::Death));
        }
        let has_escape = self.exits.values().any(|&exit| exit == Exit::Leaves);
        if self.has_news || has_escape || !self.arrivals.is_empty() {
            cues.push((self.falling, Sound::Horn));
        }
        cues.sort_by(|a, b| a.0.total_cmp(&b.0));
        cues.into_iter().map(|(time, sound)| (time, sound.into())).collect()
    }
}
