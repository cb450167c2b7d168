//! One position as one team sees it.

use super::{context::Context, distance_maps::DistanceMaps, goals::Goals, nearby::Nearby};
use crate::{
    grid::{Cell, Direction},
    rules::{
        Dice, TeamId,
        tactics::{Battle, Leashes, Order, UnitId},
    },
};

pub struct Situation<'a> {
    pub context: &'a Context<'a>,
    pub battle: &'a Battle,
    pub team: TeamId,
    pub goals: &'a Goals<'a>,
    pub friends: Nearby<'a>,
    pub enemies: Nearby<'a>,
    /// The damage that all the team's units deal in an ordinary round.
    pub firepower: f32,
    pub maps: DistanceMaps,
    leashes: Leashes,
}

impl<'a> Situation<'a> {
    pub fn new(context: &'a Context<'a>, battle: &'a Battle, team: TeamId, dice: Dice) -> Self {
        let rules = context.rules;
        let friends = Nearby::new(&rules.grid, battle, dice, |id| rules.team(id) == team);
        Self {
            context,
            battle,
            team,
            goals: context.goals(team),
            firepower: friends.all().iter().map(|&(id, _)| context.profile(id).firepower).sum(),
            friends,
            enemies: Nearby::new(&rules.grid, battle, dice, |id| rules.team(id) != team),
            maps: DistanceMaps::default(),
            leashes: Leashes::new(rules, battle, team),
        }
    }

    pub fn hp(&self, unit: UnitId) -> f32 {
        self.battle.unit(unit).map_or(0.0, |unit| unit.hp as f32)
    }

    /// The damage that an average unit of the team deals in a round, and at least 1.
    pub fn typical_blow(&self) -> f32 {
        (self.firepower / self.friends.all().len() as f32).max(1.0)
    }

    /// Whether the rules and the unit's stance let it take that step, or with `None` stay.
    pub fn may_step(&self, unit: UnitId, step: Option<Direction>) -> bool {
        let walk = Order::hold(unit).moving(step);
        self.context.rules.allows(self.battle, &walk) && self.leashes.allow(&walk)
    }

    /// The steps that a unit on `from` may take, with `None` for staying, and where each leads.
    pub fn steps(
        &self,
        unit: UnitId,
        from: Cell,
    ) -> impl Iterator<Item = (Option<Direction>, Cell)> {
        let steps = self.context.rules.grid.neighbours(from).map(|(step, to)| (Some(step), to));
        [(None, from)].into_iter().chain(steps).filter(move |&(step, _)| self.may_step(unit, step))
    }
}
