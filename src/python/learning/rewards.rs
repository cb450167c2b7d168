//! What agents are rewarded for. `docs/learning.md` describes each weight.

use std::collections::BTreeMap;

use pyo3::PyResult;

use crate::{
    python::{convert::value_error, game::Game, tactics::goal_cells},
    rules::{
        Match,
        tactics::{Event, Tactics, UnitId},
    },
};

#[derive(Default)]
pub struct Rewards {
    win: f32,
    loss: f32,
    draw: f32,
    damage: f32,
    hurt: f32,
    kill: f32,
    death: f32,
    escape: f32,
    goal: f32,
    round: f32,
}

impl Rewards {
    pub fn new(weights: &BTreeMap<String, f32>) -> PyResult<Self> {
        let mut rewards = Self::default();
        let Self { win, loss, draw, damage, hurt, kill, death, escape, goal, round } = &mut rewards;
        let mut known = [
            ("win", win),
            ("loss", loss),
            ("draw", draw),
            ("damage", damage),
            ("hurt", hurt),
            ("kill", kill),
            ("death", death),
            ("escape", escape),
            ("goal", goal),
            ("round", round),
        ];
        let names = known.each_ref().map(|(name, _)| *name).join(", ");
        for (name, &weight) in weights {
            let Some((_, field)) = known.iter_mut().find(|(known, _)| known == name) else {
                return Err(value_error(format!("there is no reward `{name}`: use {names}")));
            };
            if !weight.is_finite() {
                return Err(value_error(format!("the reward `{name}` is {weight}")));
            }
            **field = weight;
        }
        Ok(rewards)
    }

    /// Gives `earn` all that units have earned in the round that `game` has just played.
    pub fn of_round(&self, game: &Game<Tactics>, mut earn: impl FnMut(UnitId, f32)) {
        let (rules, battle) = (game.rules(), game.now().state());
        // Backwards, so that the dead are known before the blows are. They then have falling ids.
        let mut dead = Vec::new();
        for event in game.events().iter().rev() {
            let (unit, victim, damage) = match *event {
                Event::Struck { unit, victim, blow, hit: true, .. } => (unit, victim, blow.damage),
                Event::Affected { unit, victim, damage, .. } => (unit, victim, damage),
                Event::Exposed { unit, damage, .. } => {
                    earn(unit, self.hurt * damage as f32);
                    continue;
                }
                Event::Died { unit, .. } => {
                    earn(unit, self.death);
                    dead.push(unit);
                    continue;
                }
                Event::Escaped { unit, .. } => {
                    earn(unit, self.escape);
                    continue;
                }
                _ => continue,
            };
            let is_kill = damage > 0 && dead.binary_search_by(|it| victim.cmp(it)).is_ok();
            let worth = self.damage * damage as f32 + if is_kill { self.kill } else { 0.0 };
            earn(unit, if rules.team(unit) == rules.team(victim) { -worth } else { worth });
            earn(victim, self.hurt * damage as f32);
        }
        if self.round != 0.0 {
            battle.units().for_each(|(id, _)| earn(id, self.round));
        }
        if self.goal != 0.0 {
            for team in rules.team_ids() {
                let cells = goal_cells(game.now(), team).into_iter();
                let units = cells.filter_map(|cell| rules.occupant(battle, cell));
                units.filter(|&id| rules.team(id) == team).for_each(|id| earn(id, self.goal));
            }
        }
    }

    /// What the result is worth to a unit whose episode has just ended.
    pub fn of_result(&self, game: &Match<Tactics>, unit: UnitId) -> f32 {
        let rules = game.rules();
        match game.outcome() {
            Some(outcome) if outcome.winners.is_empty() => self.draw,
            Some(outcome) if outcome.winners.contains(&rules.owner(unit)) => self.win,
            Some(_) => self.loss,
            None if game.state().is_out(rules.team(unit)) => self.loss,
            None => 0.0,
        }
    }
}
