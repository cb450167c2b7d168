//! Picks the attack to go with a step.

use super::{Enemy, Planner};
use crate::{
    bots::{
        BotRng,
        tactics::{profile, situation::Situation},
    },
    grid::Cell,
    rules::tactics::{
        Action, Affects, Attack, Order, Ranged, Spell, SpellId, Target, UnitId, scatter,
    },
};

/// How many friends a caster considers.
const MAX_FRIENDS: usize = 6;
/// The cells that one unit, and a whole team, may look at to weigh spells. Each gets one spell
/// weighed whatever that takes, since casting it takes as much.
const MAX_CELLS_FOR_A_UNIT: usize = 1 << 12;
const MAX_CELLS_FOR_A_TEAM: usize = 1 << 19;

#[derive(Clone, Copy)]
pub struct Aim {
    pub attack: Attack,
    /// In ordinary blows.
    pub worth: f32,
    pub victim: UnitId,
    /// The change in the victim's hit points that it should bring.
    pub change: f32,
}

/// Weighs the attacks of one unit.
pub struct Gunner<'a> {
    planner: &'a Planner<'a>,
    id: UnitId,
    from: Cell,
    enemies: &'a [Enemy],
    /// Its friends that a spell might reach, each as if it were an enemy that stays.
    friends: Vec<Enemy>,
    actions: Vec<Action>,
    /// What a spell at a cell does to all but the caster, in hit points.
    blasts: Vec<(SpellId, Cell, f32)>,
    cells_left: usize,
}

pub fn hurts_friends(spell: &Spell) -> bool {
    spell.damage > spell.heal && spell.area > 0 && spell.affects != Affects::Enemies
}

impl<'a> Gunner<'a> {
    pub fn new(
        planner: &'a Planner<'a>,
        id: UnitId,
        from: Cell,
        enemies: &'a [Enemy],
        rng: &mut BotRng,
    ) -> Self {
        let Situation { context, ref friends, .. } = *planner.situation;
        let (mut actions, mut near) = (Vec::new(), Vec::new());
        let casts = !context.rules.kind(id).spells.is_empty();
        if casts || !enemies.is_empty() {
            actions.extend(context.rules.actions(id));
            rng.shuffle(&mut actions);
        }
        if casts {
            let found = friends.find(from, context.profile(id).range + 1, MAX_FRIENDS);
            near.extend(found.iter().map(|it| Enemy { id: it.id, at: it.at, advanced: it.at }));
        }
        let cells_left =
            (MAX_CELLS_FOR_A_TEAM / friends.all().len()).clamp(1, MAX_CELLS_FOR_A_UNIT);
        Self { planner, id, from, enemies, friends: near, actions, blasts: Vec::new(), cells_left }
    }

    /// The best attack to go with `walk`, which should end on `end`, if any does good.
    pub fn best_attack(&mut self, walk: Order, end: Cell) -> Option<Aim> {
        let Situation { context, battle, .. } = *self.planner.situation;
        let blow = match context.profile(self.id).firepower {
            0.0 => self.planner.situation.typical_blow(),
            own => own,
        };
        let mut best: Option<Aim> = None;
        for place in 0..self.actions.len() {
            let action = self.actions[place];
            let friends = if matches!(action, Action::Cast(_)) { self.friends.len() } else { 0 };
            for place in 0..self.enemies.len() + friends {
                let target = match self.enemies.get(place) {
                    Some(&enemy) => enemy,
                    None => self.friends[place - self.enemies.len()],
                };
                let attack = action.at(Target::Unit(target.id));
                if place == 0 && !context.rules.allows(battle, &walk.attacking(attack)) {
                    break;
                }
                let (worth, change) = self.weigh(action, target, end);
                if worth / blow > best.map_or(0.0, |best| best.worth) {
                    best = Some(Aim { attack, worth: worth / blow, victim: target.id, change });
                }
            }
        }
        best
    }

    /// What the attack is worth in hit points, and the change that it should bring to its target.
    fn weigh(&mut self, action: Action, target: Enemy, end: Cell) -> (f32, f32) {
        let Situation { context, battle, .. } = *self.planner.situation;
        let (rules, id) = (context.rules, self.id);
        let (grid, kind) = (&rules.grid, rules.kind(id));
        let Some(reach) = rules.reach(kind, action) else { return (0.0, 0.0) };
        // With time it stops believing that the enemy will come, or two archers would wait for ever.
        let comes = 0.55 * (1.0 - self.planner.boldness).max(0.05);
        let comes = if target.advanced == target.at { 0.0 } else { comes };
        let (mut worth, mut change) = (0.0, 0.0);
        for (cell, likelihood) in [(target.at, 1.0 - comes), (target.advanced, comes)] {
            let cell = if target.id == id { end } else { cell };
            // Two who head for one cell end up side by side.
            let distance = grid.distance(end, cell).max(u32::from(target.id != id));
            if likelihood == 0.0
                || !reach.covers(distance)
                || distance > 1 && !context.geometry.sees(cell, end)
            {
                continue;
            }
            let (weapon, arrives) = match (action, kind.melee, kind.ranged) {
                (Action::Cast(spell), ..) => {
                    worth += likelihood * self.weigh_spell(spell, target.id, cell, end);
                    let spell = rules.spell(spell);
                    change += likelihood * (spell.heal as f32 - spell.damage as f32);
                    continue;
                }
                (Action::Melee, Some(weapon), _) => (weapon.into(), 1.0),
                (_, _, Some(weapon)) => {
                    worth -= likelihood * self.risk_to_friends(&weapon, cell, distance);
                    (weapon.into(), profile::arrival(grid.adjacency(), &weapon, distance))
                }
                _ => continue,
            };
            let speed = (grid.distance(self.from, target.at) as i32 - distance as i32).clamp(-2, 2);
            let blow = rules.blow(battle, id, target.id, speed, weapon, false);
            let chance = likelihood * arrives * blow.chance.probability() as f32;
            worth += chance * self.wound(target.id, blow.damage as f32);
            change -= chance * blow.damage as f32;
        }
        (worth, change)
    }

    /// What a shot at `aimed` may cost, if it strays onto a friend beside that cell.
    fn risk_to_friends(&self, weapon: &Ranged, aimed: Cell, distance: u32) -> f32 {
        let grid = &self.planner.situation.context.rules.grid;
        let mut drifts = scatter::chances(grid.adjacency(), weapon.scatter_radius(distance));
        let Some((_, beside)) = drifts.nth(1) else { return 0.0 };
        let friends =
            grid.neighbours(aimed).filter_map(|(_, it)| self.planner.claims[grid.index(it)]);
        let harm: f32 = friends.map(|friend| self.wound(friend, weapon.damage as f32)).sum();
        harm * beside.probability() as f32 * (weapon.launch * weapon.accuracy) as f32 / 10_000.0
    }

    /// Damage counts until the victim should be dead, and the kill counts extra. A friend's death
    /// counts as more than it could gain.
    fn wound(&self, victim: UnitId, damage: f32) -> f32 {
        let situation = self.planner.situation;
        let (profile, hp) = (situation.context.profile(victim), situation.hp(victim));
        let left = hp + self.planner.expected[victim.index()];
        let worth = if situation.context.rules.team(victim) == situation.team {
            if damage >= left { 20.0 * damage } else { 1.2 * damage }
        } else if left <= 0.0 {
            0.2 * damage.min(hp)
        } else if damage >= left {
            left + profile.firepower
        } else {
            damage * (1.0 + 0.5 * damage / left)
        };
        if situation.goals.is_vital(victim) || self.is_about_to_win(victim) {
            3.0 * worth
        } else if !situation.goals.quarry.is_empty() && !profile.is_armed() {
            // One that can do no harm is only a distraction from the hunt.
            0.02 * worth
        } else {
            worth
        }
    }

    fn is_about_to_win(&self, victim: UnitId) -> bool {
        let Situation { context, battle, goals, team, .. } = *self.planner.situation;
        let (Some(home), Some(unit)) = (&goals.home, battle.unit(victim)) else { return false };
        context.rules.team(victim) != team && home.steps(unit.at).is_some_and(|steps| steps <= 1)
    }

    /// What a spell is worth, if its `target` ends up on `centre` and its caster on `end`.
    fn weigh_spell(&mut self, spell: SpellId, target: UnitId, centre: Cell, end: Cell) -> f32 {
        let Situation { context, battle, team, .. } = *self.planner.situation;
        let (rules, area) = (context.rules, context.rules.spell(spell).area);
        if area == 0 {
            return self.effect_on(target, spell);
        }
        let known = self.blasts.iter().find(|&&(it, cell, _)| (it, cell) == (spell, centre));
        let others = match known {
            Some(&(.., worth)) => worth,
            None if self.cells_left == 0 => return 0.0,
            None => {
                let mut worth = 0.0;
                for cell in rules.spell_cells(spell, centre) {
                    let enemy = rules.occupant(battle, cell).filter(|&it| rules.team(it) != team);
                    let friend = self.planner.claims[rules.grid.index(cell)];
                    for victim in [enemy, friend].into_iter().flatten() {
                        if victim != self.id && victim != target {
                            worth += self.effect_on(victim, spell);
                        }
                    }
                }
                if target != self.id {
                    worth += self.effect_on(target, spell);
                }
                self.cells_left = self.cells_left.saturating_sub((2 * area as usize + 1).pow(2));
                self.blasts.push((spell, centre, worth));
                worth
            }
        };
        let is_caught = rules.grid.distance(end, centre) <= area;
        others + if is_caught { self.effect_on(self.id, spell) } else { 0.0 }
    }

    /// What it is worth to the team that the spell reaches `victim`.
    fn effect_on(&self, victim: UnitId, spell: SpellId) -> f32 {
        let Situation { context, battle, team, .. } = *self.planner.situation;
        let rules = context.rules;
        let is_friend = rules.team(victim) == team;
        match rules.spell(spell).affects {
            Affects::Enemies if is_friend => return 0.0,
            Affects::Friends if !is_friend => return 0.0,
            _ => {}
        }
        let hp = self.planner.situation.hp(victim) + self.planner.expected[victim.index()];
        let missing = (rules.kind(victim).hp as f32 - hp).max(0.0);
        let mut good_for_it = missing.min(rules.spell(spell).heal as f32);
        match rules.spell_damage(battle, self.id, spell, victim) {
            0 => {}
            damage => good_for_it -= self.wound(victim, damage as f32),
        }
        // A change wins nothing by itself, so it is only for a fight, and not for ever.
        if self.enemies.iter().any(|enemy| context.profile(enemy.id).is_armed()) {
            let firepower = context.profile(victim).firepower;
            let change = profile::change_worth(rules, battle, spell, victim, firepower);
            good_for_it += change * (1.0 - self.planner.boldness).max(0.1);
        }
        if is_friend { good_for_it } else { -good_for_it }
    }
}
