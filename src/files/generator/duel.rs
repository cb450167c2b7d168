//! New duels, each proven winnable.

use super::Lots;
use crate::{
    files::{self, Format, builtin},
    rules::{Ruleset, Seed, duel::Duel},
};

pub fn generate(seed: Seed) -> Option<String> {
    let template: Duel = files::parse(&builtin::find("zombie")?.text).ok()?;
    let mut duel = Lots::attempts(seed).map(|it| vary(&template, it)).find(is_worth_playing)?;
    duel.header.name = format!("Puzzle {seed}");
    duel.header.description = format!(
        "A duel that the solver has proven winnable. To share it, name the scenario puzzle:{seed}."
    );
    Some(duel.write())
}

fn vary(template: &Duel, mut lots: Lots) -> Duel {
    let mut duel = template.clone();
    lots.shuffle(&mut duel.actions);
    lots.shuffle(&mut duel.token);
    duel.hp = 4 + lots.below(3);
    duel.zombie_hp = 6 + lots.below(4);
    duel.distance = 3 + lots.below(3) as u8;
    duel.max_hp = duel.hp;
    duel
}

/// It can be won, neither at once nor without a scratch.
fn is_worth_playing(duel: &Duel) -> bool {
    let Ok(Some(best)) = duel.solve(&duel.start()) else { return false };
    (8..=18).contains(&best.fastest) && best.hp < duel.hp
}
