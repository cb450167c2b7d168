//! What agents are rewarded for. `docs/learning.md` describes each weight.

use std::collections::{BTreeMap, BTreeSet};

use pyo3::PyResult;

use crate::{
    grid::Cell,
    python::{convert::value_error, game::Game, tactics::goal_places},
    rules::{
        Match,
        tactics::{Event, Tactics, UnitId, Who},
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

    /// What pays in the coming round. Once it is played, a goal that has been reached is gone.
    pub fn goals(&self, game: &Match<Tactics>) -> Vec<(Cell, Who)> {
        if self.goal == 0.0 { Vec::new() } else { goal_places(game).collect() }
    }

    /// Gives `earn` what units have earned in the round that `game` has just played, and returns
    /// the units that have left the map, each with what that is worth.
    pub fn of_round(
        &self,
        game: &Game<Tactics>,
        goals: &[(Cell, Who)],
        mut earn: impl FnMut(UnitId, f32),
    ) -> Vec<(UnitId, f32)> {
        let (rules, battle) = (game.rules(), game.now().state());
        // Backwards, so that the dead are known before the blows are. They then have falling ids.
        let (mut dead, mut gone) = (Vec::new(), Vec::new());
        for event in game.events().iter().rev() {
            let (unit, victim, damage) = match *event {
                Event::Struck { unit, victim, blow, hit: true, .. } => (unit, victim, blow.damage),
                Event::Affected { unit, victim, damage, .. } => (unit, victim, damage),
                Event::Exposed { unit, damage, .. } => {
                    earn(unit, self.hurt * damage as f32);
                    continue;
                }
                Event::Died { unit, .. } => {
                    gone.push((unit, self.death));
                    dead.push(unit);
                    continue;
                }
                Event::Escaped { unit, .. } => {
                    gone.push((unit, self.escape));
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
        let on_goals = goals.iter().filter_map(|&(cell, who)| {
            let is_meant = |&id: &UnitId| [Who::Unit(id), Who::Team(rules.team(id))].contains(&who);
            rules.occupant(battle, cell).filter(is_meant)
        });
        BTreeSet::from_iter(on_goals).into_iter().for_each(|id| earn(id, self.goal));
        gone
    }

    /// What the result is worth to a unit whose episode has just ended.
    pub fn of_result(&self, game: &Match<Tactics>, unit: UnitId) -> f32 {
        match game.outcome() {
            Some(outcome) if outcome.winners.contains(&game.rules().owner(unit)) => self.win,
            _ if is_beaten(game, unit) => self.loss,
            Some(outcome) if outcome.winners.is_empty() => self.draw,
            Some(_) => self.loss,
            None => 0.0,
        }
    }
}

/// Whether the unit's team is out, while another is still in.
pub fn is_beaten(game: &Match<Tactics>, unit: UnitId) -> bool {
    let (rules, battle) = (game.rules(), game.state());
    battle.is_out(rules.team(unit)) && rules.team_ids().any(|team| !battle.is_out(team))
}
