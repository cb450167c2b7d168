//! How far each cell is, for one team, from the enemy, its goal, and what it has to guard.

use crate::{
    grid::{Cell, DistanceField},
    rules::{
        TeamId,
        tactics::{Action, Battle, SpellId, Tactics, UnitId, Victory},
    },
};

pub struct DistanceMaps<'a> {
    pub rules: &'a Tactics,
    pub battle: &'a Battle,
    pub team: TeamId,
    enemy: DistanceField<'a>,
    /// Enemy bases, or the team's exits.
    goal: Option<DistanceField<'a>>,
    /// The team's base, or the enemy's exits.
    home: Option<DistanceField<'a>>,
}

impl<'a> DistanceMaps<'a> {
    pub fn new(rules: &'a Tactics, battle: &'a Battle, team: TeamId) -> Self {
        let field = |cells: Vec<Cell>| {
            if cells.is_empty() { None } else { Some(DistanceField::new(&rules.grid, cells)) }
        };
        let enemies =
            battle.units().filter(|&(id, _)| rules.team(id) != team).map(|(_, unit)| unit.at);
        let home = match &rules.victory {
            Victory::Capture { bases, .. } => {
                bases.iter().filter(|&(_, &owner)| owner == team).map(|(&cell, _)| cell).collect()
            }
            Victory::Breakout { team: encircled, exits, .. } if *encircled != team => exits.clone(),
            _ => Vec::new(),
        };
        Self {
            rules,
            battle,
            team,
            enemy: DistanceField::new(&rules.grid, enemies),
            goal: field(rules.goals(team, |other| rules.team_size(battle, other) > 0)),
            home: field(home),
        }
    }

    /// The steps to the nearest enemy; 0 if none can be reached, so that nothing pulls.
    pub fn to_enemy(&self, cell: Cell) -> f32 {
        self.enemy.get(cell).unwrap_or(0) as f32
    }

    /// The steps to the nearest goal, if the team has one that can be reached.
    pub fn to_goal(&self, cell: Cell) -> Option<f32> {
        Some(self.goal.as_ref()?.get(cell)? as f32)
    }

    /// The steps to the nearest cell that the team has to guard, if one can be reached.
    pub fn to_home(&self, cell: Cell) -> Option<f32> {
        Some(self.home.as_ref()?.get(cell)? as f32)
    }

    /// How many steps `cell` is from where the unit would like to fight. Those who fight from afar
    /// like some room, but keep edging in, in case a wall is in the way.
    pub fn to_preferred_range(&self, unit: UnitId, cell: Cell) -> f32 {
        let (steps, range) = (self.to_enemy(cell), longest_range(self.rules, unit) as f32);
        if steps < 2.0 && range > 1.0 {
            range * 0.3
        } else {
            steps.min(range) * 0.3 + (steps - range).max(0.0)
        }
    }

    /// Whether the team has yet to leave its starting cells, and so most likely means to wait there.
    pub fn is_dug_in(&self) -> bool {
        let mut own = self.battle.units().filter(|&(id, _)| self.rules.team(id) == self.team);
        self.battle.rounds_played() >= 3
            && own.all(|(id, unit)| unit.at == self.rules.placements[id.index()].at)
    }

    /// From 0 at the start to 1 when the unit should stop holding back.
    pub fn boldness(&self) -> f32 {
        let patience = (self.rules.settings.round_limit as f32 / 2.0).min(30.0);
        self.battle.rounds_played() as f32 / patience
    }
}

pub fn longest_range(rules: &Tactics, unit: UnitId) -> u32 {
    let ranges = rules.actions(unit).filter_map(|action| rules.reach(rules.kind(unit), action));
    ranges.map(|reach| reach.range).max().unwrap_or(0)
}

/// The damage that the unit deals in an ordinary round.
pub fn firepower(rules: &Tactics, unit: UnitId) -> f32 {
    let kind = rules.kind(unit);
    let power = |action| match action {
        Action::Melee => kind.melee.map_or(0.0, |it| (it.damage * it.accuracy) as f32 / 100.0),
        Action::Shoot => kind
            .ranged
            .map_or(0.0, |it| (it.damage * it.accuracy) as f32 * it.launch as f32 / 7000.0),
        Action::Cast(spell) => {
            let spell = rules.spell(spell);
            ((spell.damage + spell.heal) * (2 + spell.area)) as f32 / f32::from(2 + spell.cooldown)
        }
    };
    rules.actions(unit).map(power).fold(0.0, f32::max)
}

/// What a spell's change to `victim` is worth to that unit, in hit points.
pub fn stat_change_worth(rules: &Tactics, battle: &Battle, spell: SpellId, victim: UnitId) -> f32 {
    let Some(change) = rules.spell(spell).change else { return 0.0 };
    let running = rules
        .changes(battle, victim)
        .find(|&(other, _)| other == spell)
        .map_or(0, |(_, rounds)| rounds - 1);
    let each_round = 0.4 * (change.armor + change.damage) as f32
        + 0.025 * change.accuracy as f32
        + 0.05 * change.initiative.clamp(-5, 5) as f32
        + 0.3 * firepower(rules, victim) * change.points.clamp(-2, 1) as f32;
    each_round * f32::from(change.rounds.min(3).saturating_sub(running))
}
