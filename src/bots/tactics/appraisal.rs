//! How good a tried round looks for one team. An average unit is worth 1.

use super::bearings::{Bearings, enchantment_worth, firepower, steps};
use crate::{
    odds::{Effect, Trial},
    rules::{
        TeamId,
        tactics::{Battle, Tactics, UnitId, Victory},
    },
};

/// The part of a unit's worth that it keeps down to its last hit point, since it hits as hard.
const WORTH_OF_LIVING: f32 = 0.4;
const VICTORY: f32 = 12.0;
/// The most uncertain blows on one unit whose every outcome is counted.
const BLOWS_COUNTED: usize = 4;

pub struct Appraiser<'a> {
    rules: &'a Tactics,
    team: TeamId,
    /// By team.
    bearings: &'a [Bearings<'a>],
    /// By unit: what it is worth to `team`, and so negative for an enemy.
    worths: Vec<f32>,
    /// By unit: its chance to live through the tried round.
    survival: Vec<f32>,
    /// What a step towards the fight is worth. It grows, so that no stand-off lasts.
    pull: f32,
}

impl<'a> Appraiser<'a> {
    pub fn new(bearings: &'a [Bearings<'a>], team: TeamId) -> Self {
        let own = &bearings[team.index()];
        let rules = own.rules;
        let strength = |id| {
            let kind = rules.kind(id);
            (kind.hp as f32
                * (1.0 + 0.25 * kind.armor.min(8) as f32)
                * (0.5 + firepower(rules, id)))
            .sqrt()
        };
        let mean = rules.unit_ids().map(strength).sum::<f32>() / rules.recruits.len() as f32;
        let worths = rules
            .unit_ids()
            .map(|id| strength(id) / mean * if rules.team(id) == team { 1.0 } else { -1.0 });
        let pull = 0.02 + 0.2 * own.boldness() * own.boldness();
        Self {
            rules,
            team,
            bearings,
            worths: worths.collect(),
            survival: vec![1.0; rules.recruits.len()],
            pull: pull.min(1.0),
        }
    }

    /// The value of the last run of `trial`, in which the units in `scope` had orders.
    pub fn value(&mut self, trial: &mut Trial<'_>, scope: &[UnitId]) -> f32 {
        trial.effects.sort_unstable_by_key(|effect| (effect.victim, effect.unit));
        let mut value = 0.0;
        for effects in trial.effects.chunk_by(|a, b| a.victim == b.victim) {
            value += self.value_of_effects(&trial.battle, effects);
        }
        value += self.value_of_places(&trial.battle, scope);
        for effect in &trial.effects {
            self.survival[effect.victim.index()] = 1.0;
        }
        value
    }

    fn value_of_effects(&mut self, battle: &Battle, effects: &[Effect]) -> f32 {
        let victim = effects[0].victim;
        let (before, full) = (
            battle.unit(victim).map_or(0, |unit| unit.hp) as f32,
            self.rules.kind(victim).hp as f32,
        );
        let (counted, rest) = effects.split_at(effects.len().min(BLOWS_COUNTED));
        let averaged: f32 = rest.iter().map(|effect| effect.chance as f32 * effect.hp as f32).sum();
        let (survival, mut hp) = outlook(before + averaged, full, counted);
        for spell in effects.iter().filter_map(|effect| effect.spell) {
            hp += survival * 0.7 * enchantment_worth(self.rules, battle, spell, victim);
        }
        self.survival[victim.index()] = survival;
        self.worths[victim.index()]
            * (WORTH_OF_LIVING * (survival - 1.0) + (1.0 - WORTH_OF_LIVING) * (hp - before) / full)
    }

    fn value_of_places(&self, battle: &Battle, scope: &[UnitId]) -> f32 {
        let mut value = 0.0;
        // By side, own first: the best claim on a goal, and how near the nearest guard is to home.
        let (mut claims, mut guards) = ([0.0_f32; 2], [f32::MAX; 2]);
        let mut runners = [f32::MAX; 2];
        for &id in scope {
            let Some(unit) = battle.unit(id) else { continue };
            let bearings = &self.bearings[self.rules.team(id).index()];
            let side = usize::from(bearings.team != self.team);
            let survival = self.survival[id.index()];
            let to_goal = steps(bearings.goal.as_ref(), unit.at);
            let mut own = -self.pull * bearings.to_post(id, unit.at);
            match (&self.rules.victory, to_goal) {
                (Victory::Breakout { need, .. }, Some(to_goal)) => {
                    let stake = VICTORY / 4.0 / (need - battle.escaped()) as f32;
                    own = survival * stake * (closeness(to_goal) + 0.3)
                        - (0.05 + self.pull) * to_goal;
                }
                (Victory::Capture { hold, .. }, Some(to_goal)) => {
                    own -= (0.01 + 0.5 * self.pull) * to_goal;
                    let owner = self.rules.base_owner(unit.at).filter(|_| to_goal == 0.0);
                    let to_wait =
                        hold.saturating_sub(owner.map_or(0, |owner| battle.held_for(owner)) + 1);
                    let stake = if to_goal == 0.0 && to_wait == 0 {
                        VICTORY
                    } else {
                        2.5 * closeness(to_goal + to_wait as f32)
                    };
                    claims[side] = claims[side].max(survival * stake);
                }
                _ => {}
            }
            runners[side] = runners[side].min(to_goal.unwrap_or(f32::MAX));
            guards[side] =
                guards[side].min(steps(bearings.home.as_ref(), unit.at).unwrap_or(f32::MAX));
            value += if side == 0 { own } else { -own };
        }
        // All units have one speed, so a runner that gets ahead of every guard is never caught.
        let lead = |side: usize| match (runners[side], guards[1 - side]) {
            (runner, guard) if runner < f32::MAX && guard < f32::MAX => {
                0.12 * (guard - runner + 1.0).clamp(0.0, 5.0)
            }
            _ => 0.0,
        };
        value + claims[0] - claims[1] + lead(0) - lead(1)
    }
}

/// 1 at the goal, and falling away from it.
fn closeness(steps: f32) -> f32 {
    1.0 / (1.0 + 0.5 * steps + 0.1 * steps * steps)
}

/// The chance to live through `effects`, and the hit points to expect.
fn outlook(hp: f32, full: f32, effects: &[Effect]) -> (f32, f32) {
    let Some((effect, rest)) = effects.split_first() else {
        return if hp > 0.0 { (1.0, hp.min(full)) } else { (0.0, 0.0) };
    };
    let (chance, hit, missed) =
        (effect.chance as f32, outlook(hp + effect.hp as f32, full, rest), outlook(hp, full, rest));
    (chance * hit.0 + (1.0 - chance) * missed.0, chance * hit.1 + (1.0 - chance) * missed.1)
}
