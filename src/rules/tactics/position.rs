//! A battle set up from what the protocol tells of it, for a bot that is not told the dice.

use super::{
    Absence, Battle, SpellId, Stance, Tactics, Unit, UnitId,
    triggers::{Verdicts, apply},
};
use crate::rules::{Refusal, Ruleset};

pub struct Position {
    pub rounds_played: u32,
    pub on_map: Vec<OnMap>,
    /// The units that are neither on the map nor dead.
    pub absent: Vec<(UnitId, Absence)>,
    /// By trigger.
    pub fired: Vec<bool>,
    /// By zone.
    pub held: Vec<u32>,
    /// By team.
    pub base_held: Vec<u32>,
    pub escaped: u32,
}

pub struct OnMap {
    pub id: UnitId,
    pub unit: Unit,
    pub stance: Stance,
    pub cooldowns: Vec<(SpellId, u16)>,
    pub changes: Vec<(SpellId, u16)>,
}

impl Position {
    pub fn set_up(self, rules: &Tactics) -> Result<Battle, Refusal> {
        let mut battle = rules.start();
        if self.fired.len() != battle.progress.fired.len()
            || self.held.len() != battle.progress.held.len()
            || self.base_held.len() != rules.teams.len()
        {
            return Err(Refusal::new("its triggers or teams are not the scenario's"));
        }
        battle.rounds_played = self.rounds_played;
        battle.escaped = self.escaped;
        battle.held_for[..rules.teams.len()].copy_from_slice(&self.base_held);
        self.restore_progress(rules, &mut battle);
        self.place_units(rules, &mut battle)?;
        for team in rules.team_ids() {
            battle.out[team.index()] =
                self.rounds_played > 0 && rules.team_size(&battle, team) == 0;
        }
        Ok(battle)
    }

    fn restore_progress(&self, rules: &Tactics, battle: &mut Battle) {
        let progress = &mut battle.progress;
        progress.fired.clone_from(&self.fired);
        progress.held.clone_from(&self.held);
        // Nothing else tells the stances of reserves, or which of them have come and died.
        let fired = rules.triggers.list.iter().zip(&self.fired).filter(|&(_, &fired)| fired);
        for effect in fired.flat_map(|(trigger, _)| &trigger.then) {
            apply(effect, progress, &mut Verdicts::default(), &mut ());
        }
        for &reserve in &rules.reserves {
            if progress.absence(reserve) == Some(Absence::Called) {
                progress.set_absence(reserve, None);
            }
        }
        for &(id, absence) in &self.absent {
            progress.set_absence(id, Some(absence));
        }
    }

    fn place_units(&self, rules: &Tactics, battle: &mut Battle) -> Result<(), Refusal> {
        for id in rules.unit_ids() {
            if battle.unit(id).is_some() {
                battle.remove(rules, id);
            }
        }
        for &OnMap { id, unit, stance, ref cooldowns, ref changes } in &self.on_map {
            let is_free = rules.grid.contains(unit.at) && rules.occupant(battle, unit.at).is_none();
            if !is_free || unit.hp == 0 || battle.unit(id).is_some() {
                return Err(Refusal::new(format!(
                    "{} cannot be on {}",
                    rules.mention(id),
                    unit.at
                )));
            }
            battle.put(rules, id, unit);
            if stance != battle.stance(id) {
                battle.progress.stances.insert(id, stance);
            }
            for &(spell, rounds) in cooldowns {
                battle.timers[rules.timer(id, spell)].cooldown = rounds;
            }
            for &(spell, rounds) in changes {
                battle.timers[rules.timer(id, spell)].change = rounds;
            }
        }
        Ok(())
    }
}
