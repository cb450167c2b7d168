//! Scenarios that follow from a seed. Like any built-in, each stays as it was released.

mod armies;
mod battle;
mod duel;
mod land;

use super::Source;
use crate::rules::{Dice, Seed};

/// The scenario `random:SEED`, which is a battle, or `puzzle:SEED`, which is a duel.
pub fn find(name: &str) -> Option<Source> {
    let (generator, seed) = name.split_once(':')?;
    let seed = seed.parse().ok()?;
    let text = match generator.to_ascii_lowercase().as_str() {
        "random" => battle::generate(seed),
        "puzzle" => duel::generate(seed)?,
        _ => return None,
    };
    Some(Source::new(name, &text))
}

/// The choices of one attempt, drawn one after another.
struct Lots {
    dice: Dice,
    drawn: u64,
}

impl Lots {
    /// Those of each attempt in turn.
    fn attempts(seed: Seed) -> impl Iterator<Item = Self> {
        (0..).map(move |attempt| Self { dice: seed.dice(attempt), drawn: 0 })
    }

    fn below(&mut self, bound: u32) -> u32 {
        self.drawn += 1;
        self.dice.roll(self.drawn, 0).below(bound)
    }

    fn one_in(&mut self, times: u32) -> bool {
        self.below(times) == 0
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u32) as usize]
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        items.sort_by_cached_key(|_| self.below(u32::MAX));
    }
}
