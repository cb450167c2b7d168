//! The hit points that a round may leave a unit with.

use crate::odds::Effect;

/// Four uncertain blows have every outcome counted. Further ones count as their average.
const MAX_OUTCOMES: usize = 16;
/// So does a stray shot.
const LEAST_CHANCE: f32 = 0.06;
/// The part of a unit's worth that it keeps down to its last hit point, since it hits as hard.
const WORTH_OF_LIVING: f32 = 0.45;

#[derive(Clone, Copy)]
pub struct Wounds {
    /// The most hit points that it can have.
    full: f32,
    /// Each a chance, and the hit points.
    outcomes: [(f32, f32); MAX_OUTCOMES],
    count: usize,
}

impl Wounds {
    pub const NONE: Self = Self { full: 1.0, outcomes: [(1.0, 1.0); _], count: 1 };

    pub fn reset(&mut self, hp: f32, full: f32) {
        (self.full, self.outcomes[0], self.count) = (full, (1.0, hp), 1);
    }

    pub fn add(&mut self, effect: &Effect) {
        let (chance, change) = (effect.chance as f32, effect.hp as f32);
        if !(LEAST_CHANCE..1.0).contains(&chance) || 2 * self.count > MAX_OUTCOMES {
            for (_, hp) in &mut self.outcomes[..self.count] {
                *hp += chance * change;
            }
            return;
        }
        for place in 0..self.count {
            let (before, hp) = self.outcomes[place];
            self.outcomes[place] = (before * (1.0 - chance), hp);
            self.outcomes[self.count + place] = (before * chance, hp + change);
        }
        self.count *= 2;
    }

    /// The chance that the unit lives, and the hit points that it then has on average.
    pub fn survival(&self) -> (f32, f32) {
        let (mut alive, mut total) = (0.0, 0.0);
        for &(chance, hp) in self.outcomes[..self.count].iter().filter(|(_, hp)| *hp > 0.0) {
            alive += chance;
            total += chance * hp.min(self.full);
        }
        if alive > 0.0 { (alive.min(1.0), (total / alive).max(1.0)) } else { (0.0, 1.0) }
    }

    /// The chance that it ends with at most `most` hit points, or dead.
    pub fn chance_of_at_most(&self, most: f32) -> f32 {
        let outcomes = self.outcomes[..self.count].iter();
        outcomes.filter(|(_, hp)| hp.min(self.full) <= most).map(|(chance, _)| chance).sum()
    }

    /// The share of the unit's whole worth that is left, were its hit points to `change` as well.
    pub fn worth(&self, change: f32) -> f32 {
        let worth = |&(chance, hp): &(f32, f32)| match hp + change {
            ..=0.0 => 0.0,
            hp => chance * (WORTH_OF_LIVING + (1.0 - WORTH_OF_LIVING) * (hp / self.full).min(1.0)),
        };
        self.outcomes[..self.count].iter().map(worth).sum()
    }
}
