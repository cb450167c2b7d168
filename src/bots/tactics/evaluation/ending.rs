//! The chance that a tried round ends the match: the rules' verdict, with chances in place of facts.
//!
//! A test holds it equal to the rules where nothing is left to chance.

use super::{Trial, network::squash};
use crate::{
    bots::tactics::{goals::Stake, side::Side},
    grid::Cell,
    rules::{
        TeamId,
        tactics::{AtLimit, Condition, UnitId, Victory, Who},
    },
};

#[derive(Clone, Copy)]
pub struct Ending {
    /// The chance of a win, less that of a defeat.
    pub settled: f32,
    /// The chance that the match goes on.
    pub open: f32,
}

impl Ending {
    /// The result to expect, from -1 to 1, given the `advantage` if the match goes on.
    pub fn value(self, advantage: f32) -> f32 {
        self.settled + self.open * squash(advantage)
    }
}

/// The chance that at least one of two independent things happens.
fn either(a: f32, b: f32) -> f32 {
    a + b - a * b
}

impl Trial<'_> {
    pub(super) fn ending(&self) -> Ending {
        let rules = self.evaluator.context.rules;
        // By side. A win by a goal counts even if the side's last unit falls as it comes.
        let mut wins = [0.0; 2];
        for &(condition, stake) in &self.evaluator.stakes {
            let side = if stake == Stake::Good { Side::Ours } else { Side::Theirs };
            wins[side] = either(wins[side], self.chance_of(condition));
        }
        let mut falls = Side::BOTH.map(|side| 1.0 - self.chance_that_enough_live(side, 1));
        match rules.victory {
            Victory::Annihilation => {}
            Victory::Capture { hold, .. } => self.add_captures(hold, &mut falls),
            Victory::Breakout { team, ref exits, need } => {
                let side = self.side_of(team);
                let missing = need.saturating_sub(self.battle.escaped());
                let leaving = self
                    .fighters()
                    .filter(|it| rules.team(it.id) == team && exits.binary_search(&it.at).is_ok());
                wins[side] = either(wins[side], at_least(missing, leaving.map(|it| it.alive)));
                if self.evaluator.rivals == 1.0 || side == Side::Ours {
                    let needed = missing.saturating_sub(self.evaluator.totals[side].reserves);
                    falls[side] = 1.0 - self.chance_that_enough_live(side, needed.max(1));
                }
            }
        }
        let no_goal = (1.0 - wins[Side::Ours]) * (1.0 - wins[Side::Theirs]);
        let settled = wins[Side::Ours] - wins[Side::Theirs]
            + no_goal * (falls[Side::Theirs] - falls[Side::Ours]);
        let open = no_goal * (1.0 - falls[Side::Ours]) * (1.0 - falls[Side::Theirs]);
        if self.battle.rounds_played() + 1 < rules.settings.round_limit {
            Ending { settled, open }
        } else {
            Ending { settled: settled + open * self.result_at_limit(), open: 0.0 }
        }
    }

    fn side_of(&self, team: TeamId) -> Side {
        Side::of(team, self.evaluator.team)
    }

    fn result_at_limit(&self) -> f32 {
        match self.evaluator.context.rules.settings.at_limit {
            AtLimit::Draw => 0.0,
            AtLimit::Team(team) => self.side_of(team).sign(),
            AtLimit::MostHp => {
                let mut hp = self.evaluator.totals.map(|totals| totals.hp);
                for unit in self.fighters() {
                    hp[unit.side] +=
                        unit.alive * unit.hp - self.evaluator.fighters[unit.id.index()].hp;
                }
                squash(hp[Side::Ours] - hp[Side::Theirs] / self.evaluator.rivals)
            }
        }
    }

    /// That at least so many of the side's units are on the map after the round.
    fn chance_that_enough_live(&self, side: Side, count: u32) -> f32 {
        let in_scope = self.fighters().filter(|it| it.side == side);
        let elsewhere = self.evaluator.totals[side].units - in_scope.clone().count() as u32;
        at_least(count.saturating_sub(elsewhere), in_scope.map(|it| it.alive))
    }

    fn add_captures(&self, hold: u32, falls: &mut [f32; 2]) {
        let context = self.evaluator.context;
        for unit in self.fighters() {
            let team = context.rules.team(unit.id);
            let is_there =
                context.goals(team).shared.as_ref().and_then(|it| it.steps(unit.at)) == Some(0);
            if is_there
                && let Some(owner) = context.rules.base_owner(unit.at)
                && owner != team
                && self.battle.held_for(owner) + 1 >= hold
            {
                let side = self.side_of(owner);
                // One of several rivals is only a part of their side.
                let share = if side == Side::Theirs { 1.0 / self.evaluator.rivals } else { 1.0 };
                falls[side] = either(falls[side], share * unit.alive);
            }
        }
    }

    fn chance_of(&self, condition: &Condition) -> f32 {
        let (rules, battle) = (self.evaluator.context.rules, self.battle);
        match condition {
            Condition::Round(round) => f32::from(battle.rounds_played() + 1 >= *round),
            Condition::Dead(units) => units.iter().map(|&it| self.chance_of_hurt(it, 0)).product(),
            Condition::Hurt(unit, hp) => self.chance_of_hurt(*unit, *hp),
            Condition::At(Who::Unit(unit), cells) => match battle.unit(*unit) {
                Some(there) if cells.contains(&there.at) => 1.0 - self.chance_of_hurt(*unit, 0),
                _ => 0.0,
            },
            Condition::At(Who::Team(team), cells) => self.chance_on(cells, |it| it == *team),
            Condition::Held(place) => {
                let zone = &rules.triggers.zones[*place];
                match zone.rounds.saturating_sub(battle.progress.held[*place]) {
                    0 => 1.0,
                    1 => {
                        self.chance_on(&zone.cells, |it| it == zone.team)
                            * (1.0 - self.chance_on(&zone.cells, |it| it != zone.team))
                    }
                    _ => 0.0,
                }
            }
            Condition::All(parts) => parts.iter().map(|part| self.chance_of(part)).product(),
            Condition::Any(parts) => {
                parts.iter().map(|part| self.chance_of(part)).fold(0.0, either)
            }
        }
    }

    /// That the unit is dead after the round, or has at most `most` hit points.
    fn chance_of_hurt(&self, id: UnitId, most: u32) -> f32 {
        match (self.evaluator.wounds_of(id), self.battle.unit(id)) {
            (Some(wounds), _) => wounds.chance_of_at_most(most as f32),
            (None, Some(unit)) => f32::from(unit.hp <= most),
            (None, None) => f32::from(self.battle.has_died(id)),
        }
    }

    /// That a living unit of a team that `counts` stands on one of the `cells`.
    fn chance_on(&self, cells: &[Cell], counts: impl Fn(TeamId) -> bool) -> f32 {
        let rules = self.evaluator.context.rules;
        let units = cells.iter().filter_map(|&cell| rules.occupant(self.battle, cell));
        let counted = units.filter(|&id| counts(rules.team(id)));
        counted.map(|id| 1.0 - self.chance_of_hurt(id, 0)).fold(0.0, either)
    }
}

/// The chance that at least `count` of some independent things happen.
fn at_least(count: u32, chances: impl Iterator<Item = f32>) -> f32 {
    // By number: the chance that at least so many have.
    let mut reached = [0.0; super::MAX_SCOPE + 1];
    let Some(reached) = reached.get_mut(..=count as usize) else { return 0.0 };
    reached[0] = 1.0;
    for chance in chances {
        for number in (1..reached.len()).rev() {
            reached[number] += chance * (reached[number - 1] - reached[number]);
        }
    }
    reached[count as usize]
}
