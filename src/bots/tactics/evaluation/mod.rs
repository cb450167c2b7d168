//! How good a tried round looks for one team: the chance that it ends the match, and otherwise
//! what a network fitted by self-play makes of the position.

mod course;
mod ending;
pub mod features;
mod fighter;
pub mod network;
mod race;
#[cfg(test)]
mod tests;
mod wounds;

pub use self::ending::Ending;
use self::{
    features::{Features, Position},
    fighter::{Fighter, Magic},
    network::Network,
    wounds::Wounds,
};
use super::{context::Context, goals::Stake, profile, side::Side};
use crate::{
    odds::{DryRun, Effect},
    rules::{
        TeamId,
        tactics::{Battle, Condition, Trigger, UnitId},
    },
};

/// The most units that are judged together.
pub const MAX_SCOPE: usize = 20;
/// What an average unit is worth beside the chance of winning, which spans 2.
const MATERIAL: f32 = 0.02;
/// How many times its strength a unit is worth, if the match may turn on its life.
const WORTH_OF_BEING_VITAL: f32 = 4.0;

/// What is made of a tried round, for our side.
#[derive(Clone, Copy)]
pub struct Assessment {
    pub ending: Ending,
    /// The network's opinion, should the match go on.
    pub advantage: f32,
    /// The units kept and lost, where an average one is 1. It still tells plans apart when the
    /// network thinks the match decided.
    pub material: f32,
}

impl Assessment {
    /// The result to expect, from -1 to 1.
    pub fn result(self) -> f32 {
        self.ending.value(self.advantage)
    }

    /// What the search goes by.
    pub fn worth(self) -> f32 {
        self.result() + MATERIAL * self.material
    }

    /// The same for one corner of a battle, where to be winning is no reason to stop trying.
    /// Material counts for more there, since the network was fitted on whole battles.
    pub fn local_worth(self) -> f32 {
        12.0 * self.ending.settled + 2.0 * self.advantage + 0.6 * self.material
    }
}

/// What a side has before the round.
#[derive(Clone, Copy, Default)]
struct Totals {
    units: u32,
    hp: f32,
    reserves: u32,
    reserve_strength: f32,
}

/// Judges rounds tried from one position.
pub struct Evaluator<'a> {
    context: &'a Context<'a>,
    network: &'a Network,
    team: TeamId,
    /// How many other teams are in.
    rivals: f32,
    totals: [Totals; 2],
    /// The open triggers that decide the match.
    stakes: Vec<(&'a Condition, Stake)>,
    /// By unit: as it would be after a round in which nothing happened to it.
    fighters: Vec<Fighter>,
    /// By unit: what it is worth to our side, and so negative for an enemy.
    worths: Vec<f32>,
    /// The units of the last tally, each in its slot; and by unit, that slot.
    scope: Vec<UnitId>,
    slots: Vec<Option<u8>>,
    wounds: [Wounds; MAX_SCOPE],
    /// Those of the scope that may live.
    survivors: Vec<Fighter>,
    /// Of the last assessment.
    pub features: Features,
}

/// An evaluator that has tallied a round, and the position after that round's movement.
struct Trial<'a> {
    evaluator: &'a Evaluator<'a>,
    battle: &'a Battle,
}

impl Trial<'_> {
    fn fighters(&self) -> impl Iterator<Item = &Fighter> + Clone {
        self.evaluator.survivors.iter()
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(
        context: &'a Context<'a>,
        battle: &Battle,
        team: TeamId,
        network: &'a Network,
    ) -> Self {
        let rules = context.rules;
        let side = |id| Side::of(rules.team(id), team);
        let mut totals = [Totals::default(); 2];
        let mut strength = 0.0;
        for (id, unit) in battle.units() {
            totals[side(id)].units += 1;
            totals[side(id)].hp += unit.hp as f32;
            strength += context.profile(id).strength;
        }
        for id in rules.reserves_to_come(battle) {
            totals[side(id)].reserves += 1;
            totals[side(id)].reserve_strength += context.profile(id).strength;
        }
        let mean = strength / battle.units().count() as f32;
        let worth = |id| {
            let factor = if context.goals(team).is_vital(id) { WORTH_OF_BEING_VITAL } else { 1.0 };
            side(id).sign() * factor * context.profile(id).strength / mean
        };
        let stake = |trigger: &'a Trigger| Some((&trigger.when, Stake::of(trigger, team)?));
        let is_rival = |&other: &TeamId| other != team && rules.team_size(battle, other) > 0;
        let untouched = |id| Fighter::new(context, battle, id, side(id), Magic::default());
        Self {
            context,
            network,
            team,
            rivals: rules.team_ids().filter(is_rival).count().max(1) as f32,
            totals,
            stakes: rules.open_triggers(battle).filter_map(stake).collect(),
            fighters: rules.unit_ids().map(untouched).collect(),
            worths: rules.unit_ids().map(worth).collect(),
            scope: Vec::new(),
            slots: vec![None; rules.placements.len()],
            wounds: [Wounds::NONE; _],
            survivors: Vec::new(),
            features: Features::EMPTY,
        }
    }

    /// How many cells and units the conditions that decide the match name.
    pub fn size_of_stakes(&self) -> usize {
        let leaves = self.stakes.iter().flat_map(|(condition, _)| condition.leaves());
        let size = |leaf: &Condition| match leaf {
            Condition::At(_, cells) => cells.len(),
            &Condition::Held(zone) => self.context.rules.triggers.zones[zone].cells.len(),
            _ => leaf.units().len(),
        };
        leaves.map(|leaf| 1 + size(leaf)).sum()
    }

    /// Works out what the last run of `dry_run` may leave of the units in `scope`.
    pub fn tally(&mut self, dry_run: &DryRun<'_>, scope: &[UnitId]) {
        if self.scope != scope {
            for id in self.scope.drain(..) {
                self.slots[id.index()] = None;
            }
            self.scope.extend(scope);
            for (slot, id) in (0..).zip(scope) {
                self.slots[id.index()] = Some(slot);
            }
        }
        for (wounds, id) in self.wounds.iter_mut().zip(scope) {
            let Fighter { hp, full, .. } = self.fighters[id.index()];
            wounds.reset(hp, full);
        }
        for effect in &dry_run.effects {
            if let Some(slot) = self.slots[effect.victim.index()] {
                self.wounds[usize::from(slot)].add(effect);
            }
        }
    }

    fn wounds_of(&self, id: UnitId) -> Option<&Wounds> {
        Some(&self.wounds[usize::from(self.slots[id.index()]?)])
    }

    /// The material that one more `effect` would add to the last tally.
    pub fn gain(&self, battle: &Battle, effect: &Effect) -> f32 {
        let victim = &self.fighters[effect.victim.index()];
        let mut untouched = Wounds::NONE;
        untouched.reset(victim.hp, victim.full);
        let wounds = self.wounds_of(victim.id).unwrap_or(&untouched);
        let mut share = wounds.worth(effect.hp as f32) - wounds.worth(0.0);
        if let Some(spell) = effect.spell {
            let rules = self.context.rules;
            share += 0.4 * profile::change_worth(rules, battle, spell, victim.id, victim.firepower)
                / victim.full;
        }
        effect.chance as f32 * share * self.worths[victim.id.index()]
    }

    /// Judges the last run of `dry_run`, in which the units in `scope` had orders.
    pub fn assess(&mut self, dry_run: &DryRun<'_>, scope: &[UnitId]) -> Assessment {
        self.tally(dry_run, scope);
        let battle = &dry_run.battle;
        let mut material = 0.0;
        let mut magic = [Magic::default(); MAX_SCOPE];
        for effect in &dry_run.effects {
            let slot = self.slots[effect.victim.index()].map(usize::from);
            if slot.is_none() {
                material += self.gain(battle, effect);
            }
            let Some(spell) = effect.spell else { continue };
            if let Some(slot) = slot {
                magic[slot].touched |= 1 << spell.0;
            }
            if let Some(caster) = effect.unit.and_then(|id| self.slots[id.index()]) {
                magic[usize::from(caster)].cast = Some(spell);
            }
        }
        self.survivors.clear();
        for (slot, &id) in scope.iter().enumerate() {
            let mut fighter = self.fighters[id.index()];
            if magic[slot] != Magic::default() {
                fighter = Fighter::new(self.context, battle, id, fighter.side, magic[slot]);
            }
            (fighter.alive, fighter.hp) = self.wounds[slot].survival();
            fighter.at = battle.unit(id).map_or(fighter.at, |unit| unit.at);
            material += self.worths[id.index()] * self.wounds[slot].worth(0.0);
            self.survivors.push(fighter);
        }
        let ending = Trial { evaluator: self, battle }.ending();
        self.survivors.retain(|fighter| fighter.alive > 0.0);
        if ending.open == 0.0 {
            return Assessment { ending, advantage: 0.0, material };
        }
        self.features.measure(&Position {
            context: self.context,
            battle,
            team: self.team,
            fighters: &self.survivors,
            reserves: self.totals.map(|totals| totals.reserve_strength),
            rivals: self.rivals,
        });
        Assessment { ending, advantage: self.network.advantage(&self.features), material }
    }
}
