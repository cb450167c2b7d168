//! New duels, made from a seed. The scenario `puzzle:7` is the one for seed 7.

use super::{Format, Source, builtin};
use crate::rules::{Ruleset, Seed, duel::Duel};

const PREFIX: &str = "puzzle:";

pub fn find(name: &str) -> Option<Source> {
    let seed: Seed = name.strip_prefix(PREFIX)?.parse().ok()?;
    let template: Duel = super::parse(&builtin::find("zombie")?.text).ok()?;

    let duel = (0..).map(|attempt| generate(&template, seed, attempt)).find(is_worth_playing)?;
    Some(Source::new(name, &duel.write()))
}

fn generate(template: &Duel, seed: Seed, attempt: u32) -> Duel {
    let (dice, mut rolls) = (seed.dice(attempt), 0);
    let mut below = |bound: u32| {
        rolls += 1;
        dice.roll(rolls, 0).below(bound)
    };
    let mut duel = template.clone();
    duel.actions.sort_by_cached_key(|_| below(u32::MAX));
    duel.token.sort_by_cached_key(|_| below(u32::MAX));
    duel.hp = 4 + below(3);
    duel.zombie_hp = 6 + below(4);
    duel.distance = 3 + below(3) as u8;
    duel.max_hp = duel.hp;
    duel.header.name = format!("Puzzle {seed}");
    duel.header.description = format!(
        "A duel that the solver has proven winnable. To share it, name the scenario {PREFIX}{seed}."
    );
    duel
}

/// It can be won, neither at once nor without a scratch.
fn is_worth_playing(duel: &Duel) -> bool {
    let Ok(Some(best)) = duel.solve(&duel.start()) else { return false };
    (8..=18).contains(&best.fastest) && best.hp < duel.hp
}
