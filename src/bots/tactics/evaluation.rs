//! How good a tried round looks for one team. An average unit is worth 1.

use super::{
    distance_maps::{DistanceMaps, QUARRY_PULL, firepower, stat_change_worth},
    side::Side,
};
use crate::{
    odds::{DryRun, Effect},
    rules::{
        TeamId,
        tactics::{Battle, Tactics, UnitId, Victory},
    },
};

/// The part of a unit's worth that it keeps down to its last hit point, since it hits as hard.
const WORTH_OF_LIVING: f32 = 0.4;
const VICTORY: f32 = 12.0;
/// What a unit is worth beside itself, if the match may turn on its life.
const WORTH_OF_BEING_VITAL: f32 = 4.0;
/// The most uncertain blows on one unit whose every outcome is counted.
const BLOWS_COUNTED: usize = 4;

pub struct Evaluator<'a> {
    rules: &'a Tactics,
    team: TeamId,
    /// By team.
    maps: &'a [DistanceMaps<'a>],
    /// By unit: what it is worth to `team`, and so negative for an enemy.
    worths: Vec<f32>,
    /// By unit: its chance to live through the tried round.
    survival: Vec<f32>,
    /// What a step towards the fight is worth. It grows, so that no stand-off lasts.
    pull: f32,
}

impl<'a> Evaluator<'a> {
    pub fn new(maps: &'a [DistanceMaps<'a>], team: TeamId) -> Self {
        let own = &maps[team.index()];
        let rules = own.rules;
        let strength = |id| {
            let kind = rules.kind(id);
            let toughness = kind.hp as f32 * (1.0 + 0.25 * kind.armor.min(8) as f32);
            (toughness * (0.5 + firepower(rules, id))).sqrt()
        };
        let mean = rules.unit_ids().map(strength).sum::<f32>() / rules.placements.len() as f32;
        let worths = rules.unit_ids().map(|id| {
            let extra = if own.objectives.is_vital(id) { WORTH_OF_BEING_VITAL } else { 0.0 };
            (strength(id) / mean + extra) * Side::of(rules.team(id), team).sign()
        });
        let pull = 0.02 + 0.2 * own.boldness() * own.boldness();
        Self {
            rules,
            team,
            maps,
            worths: worths.collect(),
            survival: vec![1.0; rules.placements.len()],
            pull: pull.min(1.0),
        }
    }

    /// The value of the last run of `dry_run`, in which the units in `scope` had orders.
    pub fn value(&mut self, dry_run: &mut DryRun<'_>, scope: &[UnitId]) -> f32 {
        dry_run.effects.sort_unstable_by_key(|effect| (effect.victim, effect.unit));
        let mut value = 0.0;
        for effects in dry_run.effects.chunk_by(|a, b| a.victim == b.victim) {
            value += self.value_of_effects(&dry_run.battle, effects);
        }
        value += self.value_of_places(&dry_run.battle, scope);
        for effect in &dry_run.effects {
            self.survival[effect.victim.index()] = 1.0;
        }
        value
    }

    fn value_of_effects(&mut self, battle: &Battle, effects: &[Effect]) -> f32 {
        let victim = effects[0].victim;
        let before = battle.unit(victim).map_or(0, |unit| unit.hp) as f32;
        let full = self.rules.kind(victim).hp as f32;
        let (counted, rest) = effects.split_at(effects.len().min(BLOWS_COUNTED));
        let averaged: f32 = rest.iter().map(|effect| effect.chance as f32 * effect.hp as f32).sum();
        let (survival, mut hp) = survival_and_hp(before + averaged, full, counted);
        for spell in effects.iter().filter_map(|effect| effect.spell) {
            hp += survival * 0.7 * stat_change_worth(self.rules, battle, spell, victim);
        }
        self.survival[victim.index()] = survival;
        self.worths[victim.index()]
            * (WORTH_OF_LIVING * (survival - 1.0) + (1.0 - WORTH_OF_LIVING) * (hp - before) / full)
    }

    fn value_of_places(&self, battle: &Battle, scope: &[UnitId]) -> f32 {
        let mut value = 0.0;
        // By side: the best claim on a goal, and the fewest steps to a goal and to home.
        let mut claims = [0.0_f32; 2];
        let (mut runners, mut guards) = ([f32::MAX; 2], [f32::MAX; 2]);
        for &id in scope {
            let Some(unit) = battle.unit(id) else { continue };
            let maps = &self.maps[self.rules.team(id).index()];
            let side = Side::of(maps.team, self.team);
            let survival = self.survival[id.index()];
            let to_goal = maps.to_goal(id, unit.at);
            let mut own = -self.pull * maps.to_preferred_range(id, unit.at);
            own -= QUARRY_PULL * self.pull * maps.to_quarry(unit.at);
            if maps.objectives.is_trap(Some(id), unit.at) {
                own -= VICTORY;
            }
            match (&self.rules.victory, to_goal) {
                (_, Some(to_goal)) if maps.objectives.errands.contains_key(&id) => {
                    own -= (0.1 + self.pull) * to_goal;
                    let stake = if to_goal == 0.0 { VICTORY } else { 2.5 * closeness(to_goal) };
                    claims[side] = claims[side].max(survival * stake);
                }
                (Victory::Breakout { need, .. }, Some(to_goal)) if maps.is_encircled() => {
                    let stake = VICTORY / 4.0 / (need - battle.escaped()) as f32;
                    own = survival * stake * (closeness(to_goal) + 0.3)
                        - (0.05 + self.pull) * to_goal;
                }
                (Victory::Capture { hold, .. }, Some(to_goal)) => {
                    own -= (0.01 + 0.5 * self.pull) * to_goal;
                    let is_on_goal = to_goal == 0.0;
                    let held_for = if is_on_goal && let Some(owner) = self.rules.base_owner(unit.at)
                    {
                        battle.held_for(owner)
                    } else {
                        0
                    };
                    let to_wait = hold.saturating_sub(held_for + 1);
                    let stake = if is_on_goal && to_wait == 0 {
                        VICTORY
                    } else {
                        2.5 * closeness(to_goal + to_wait as f32)
                    };
                    claims[side] = claims[side].max(survival * stake);
                }
                (_, Some(to_goal)) => {
                    own -= (0.02 + self.pull) * to_goal;
                    claims[side] = claims[side].max(survival * 1.5 * closeness(to_goal));
                }
                (_, None) => {}
            }
            runners[side] = runners[side].min(to_goal.unwrap_or(f32::MAX));
            guards[side] = guards[side].min(maps.to_home(unit.at).unwrap_or(f32::MAX));
            value += side.sign() * own;
        }
        // All units have one speed, so a runner that gets ahead of every guard is never caught.
        let lead = |side: Side| {
            let (runner, guard) = (runners[side], guards[side.other()]);
            if runner < f32::MAX && guard < f32::MAX {
                0.12 * (guard - runner + 1.0).clamp(0.0, 5.0)
            } else {
                0.0
            }
        };
        value + claims[Side::Ours] - claims[Side::Theirs] + lead(Side::Ours) - lead(Side::Theirs)
    }
}

/// 1 at the goal, and falling away from it.
fn closeness(steps: f32) -> f32 {
    1.0 / (1.0 + 0.5 * steps + 0.1 * steps * steps)
}

/// The chance to live through `effects`, and the hit points to expect.
fn survival_and_hp(hp: f32, full: f32, effects: &[Effect]) -> (f32, f32) {
    let Some((effect, rest)) = effects.split_first() else {
        return if hp > 0.0 { (1.0, hp.min(full)) } else { (0.0, 0.0) };
    };
    let (survival_if_hit, hp_if_hit) = survival_and_hp(hp + effect.hp as f32, full, rest);
    let (survival_if_missed, hp_if_missed) = survival_and_hp(hp, full, rest);
    let chance = effect.chance as f32;
    let average = |if_hit: f32, if_missed: f32| chance * if_hit + (1.0 - chance) * if_missed;
    (average(survival_if_hit, survival_if_missed), average(hp_if_hit, hp_if_missed))
}
