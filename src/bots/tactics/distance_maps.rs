//! How far each cell is, for one team, from the enemy, its goal, and what it has to guard.

use std::collections::BTreeMap;

use super::objectives::Objectives;
use crate::{
    grid::{Cell, DistanceField, Grid},
    rules::{
        TeamId,
        tactics::{Action, Battle, Leashes, SpellId, Tactics, UnitId, Victory, routes::STEP},
    },
};

/// The most units that get a map to a goal of their own, since each takes a search of the whole map.
const MAX_SEARCHES: usize = 8;
/// How much more an enemy that must fall draws a unit than the nearest one does.
pub const QUARRY_PULL: f32 = 1.5;

pub struct DistanceMaps<'a> {
    pub rules: &'a Tactics,
    pub battle: &'a Battle,
    pub team: TeamId,
    pub objectives: Objectives,
    pub leashes: Leashes,
    enemy: DistanceField<'a>,
    /// Enemy bases, the team's exits, and the cells that its triggers want it on.
    goal: Option<Way<'a>>,
    errands: BTreeMap<UnitId, Way<'a>>,
    /// The enemies that must fall.
    quarry: Option<Way<'a>>,
    /// The team's base, the enemy's exits, and the cells that its triggers want the enemy off.
    home: Option<Way<'a>>,
}

/// How far it is to some cells, in steps.
enum Way<'a> {
    /// On foot, with costly and harmful terrain counting as more. A `step` weighs that much.
    Searched { field: DistanceField<'a>, step: f32 },
    /// As the crow flies.
    Straight(&'a Grid, Cell),
}

/// Whom a way is for: one `unit`, or the whole team.
#[derive(Clone, Copy)]
struct Walker<'a> {
    unit: Option<UnitId>,
    /// Its points for terrain.
    spare: u32,
    objectives: &'a Objectives,
}

impl<'a> Way<'a> {
    /// `None` if there are no `cells`.
    fn to(rules: &'a Tactics, cells: Vec<Cell>, walker: Walker<'_>) -> Option<Self> {
        let Walker { unit, spare, objectives } = walker;
        if cells.is_empty() {
            return None;
        }
        if !rules.grid.has_features() && !objectives.has_traps() {
            return Some(Self::Searched {
                field: DistanceField::new(&rules.grid, cells),
                step: 1.0,
            });
        }
        let weight =
            |cell| rules.step_weight(cell, spare).filter(|_| !objectives.is_trap(unit, cell));
        let field = DistanceField::weighted(&rules.grid, cells, weight, |_| false);
        Some(Self::Searched { field, step: STEP as f32 })
    }

    fn from(&self, cell: Cell) -> Option<f32> {
        match self {
            Self::Searched { field, step } => Some(field.get(cell)? as f32 / step),
            Self::Straight(grid, goal) => Some(grid.distance(cell, *goal) as f32),
        }
    }
}

/// The way for each unit that has cells of its own to reach.
fn errands<'a>(
    rules: &'a Tactics,
    battle: &Battle,
    objectives: &Objectives,
) -> BTreeMap<UnitId, Way<'a>> {
    let (mut ways, mut searches) = (BTreeMap::new(), 0);
    for (&id, cells) in &objectives.errands {
        let Some(unit) = battle.unit(id) else { continue };
        let way = if searches < MAX_SEARCHES && !cells.contains(&unit.at) {
            searches += 1;
            let spare = rules.spare_points(battle, id);
            Way::to(rules, cells.clone(), Walker { unit: Some(id), spare, objectives })
        } else {
            let nearest = cells.iter().min_by_key(|&&cell| rules.grid.distance(unit.at, cell));
            nearest.map(|&cell| Way::Straight(&rules.grid, cell))
        };
        ways.extend(way.map(|way| (id, way)));
    }
    ways
}

impl<'a> DistanceMaps<'a> {
    pub fn new(rules: &'a Tactics, battle: &'a Battle, team: TeamId) -> Self {
        let objectives = Objectives::new(rules, battle, team);
        let enemies = battle.units().filter(|&(id, _)| rules.team(id) != team).map(|(_, it)| it.at);
        let own = battle.units().map(|(id, _)| id).filter(|&id| rules.team(id) == team);
        let spare = own.map(|id| rules.spare_points(battle, id)).max().unwrap_or(0);
        let enemy = if rules.grid.has_features() {
            let is_passable =
                |cell| rules.entry_cost(cell) <= spare || rules.occupant(battle, cell).is_some();
            DistanceField::flood(&rules.grid, enemies, is_passable, None)
        } else {
            DistanceField::new(&rules.grid, enemies)
        };

        let mut goal = rules.goals(team, |other| rules.team_size(battle, other) > 0);
        goal.extend(&objectives.posts);
        let mut home = objectives.gates.clone();
        home.extend(rules.bases().filter(|&(_, owner)| owner == team).map(|(cell, _)| cell));
        home.extend(rules.exits().filter(|&(_, leaver)| leaver != team).map(|(cell, _)| cell));
        let quarry = objectives.quarry.iter().filter_map(|&id| Some(battle.unit(id)?.at)).collect();
        let anyone = Walker { unit: None, spare, objectives: &objectives };
        Self {
            rules,
            battle,
            team,
            leashes: Leashes::new(rules, battle, team),
            enemy,
            goal: Way::to(rules, goal, anyone),
            errands: errands(rules, battle, &objectives),
            quarry: Way::to(rules, quarry, anyone),
            home: Way::to(rules, home, anyone),
            objectives,
        }
    }

    /// The steps to the nearest enemy; 0 if none can be reached, so that nothing pulls.
    pub fn to_enemy(&self, cell: Cell) -> f32 {
        self.enemy.get(cell).unwrap_or(0) as f32
    }

    /// The steps to the unit's own goal, or else the team's nearest, if one can be reached.
    pub fn to_goal(&self, unit: UnitId, cell: Cell) -> Option<f32> {
        self.errands.get(&unit).or(self.goal.as_ref())?.from(cell)
    }

    /// Whether reaching its goal is the unit's whole task.
    pub fn must_run(&self, unit: UnitId) -> bool {
        self.errands.contains_key(&unit) || self.is_encircled()
    }

    pub fn is_encircled(&self) -> bool {
        matches!(self.rules.victory, Victory::Breakout { team, .. } if team == self.team)
    }

    /// The steps to the nearest enemy that must fall; 0 if there is none to reach.
    pub fn to_quarry(&self, cell: Cell) -> f32 {
        self.quarry.as_ref().and_then(|way| way.from(cell)).unwrap_or(0.0)
    }

    /// The steps to the nearest cell that the team has to guard, if one can be reached.
    pub fn to_home(&self, cell: Cell) -> Option<f32> {
        self.home.as_ref()?.from(cell)
    }

    /// How many steps `cell` is from where the unit would like to fight. Those who fight from afar
    /// like some room, but keep edging in, in case a wall is in the way.
    pub fn to_preferred_range(&self, unit: UnitId, cell: Cell) -> f32 {
        let (steps, range) = (self.to_enemy(cell), longest_range(self.rules, unit) as f32);
        if range == 0.0 && self.objectives.wards.contains(&unit) {
            // One that must live and cannot fight only wants to be out of reach.
            (3.0 - steps).max(0.0)
        } else if steps < 2.0 && range > 1.0 {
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
