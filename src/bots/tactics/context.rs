//! What a bot works out once, for all the positions that it looks at in a turn.

use super::{geometry::Geometry, goals::Goals, profile::Profile};
use crate::rules::{
    TeamId,
    tactics::{Battle, Tactics, UnitId},
};

pub struct Context<'a> {
    pub rules: &'a Tactics,
    pub geometry: &'a Geometry<'a>,
    /// By kind.
    profiles: Vec<Profile>,
    /// By team.
    goals: Vec<Goals<'a>>,
}

impl<'a> Context<'a> {
    pub fn new(rules: &'a Tactics, battle: &Battle, geometry: &'a Geometry<'a>) -> Self {
        let profiles = rules.kinds.iter().map(|kind| Profile::new(rules, kind)).collect();
        let goals = rules.team_ids().map(|team| Goals::new(rules, battle, team)).collect();
        Self { rules, geometry, profiles, goals }
    }

    #[inline]
    pub fn profile(&self, unit: UnitId) -> &Profile {
        &self.profiles[usize::from(self.rules.placements[unit.index()].kind)]
    }

    #[inline]
    pub fn goals(&self, team: TeamId) -> &Goals<'a> {
        &self.goals[team.index()]
    }

    /// From 0 at the start to 1 once a unit should have stopped holding back, and on from there.
    pub fn impatience(&self, battle: &Battle) -> f32 {
        let patience = (self.rules.settings.round_limit as f32 / 2.0).min(30.0);
        battle.rounds_played() as f32 / patience
    }
}
