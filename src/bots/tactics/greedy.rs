//! Gives each unit in turn the order that looks best, supposing enemies stand or come straight on.

use super::distance_maps::{
    DistanceMaps, QUARRY_PULL, firepower, longest_range, stat_change_worth,
};
use crate::{
    bots::BotRng,
    grid::{Cell, Direction},
    rules::tactics::{Action, Order, SpellId, Target, UnitId, scatter},
};

/// How many of the nearest units one considers, so that a crowd costs no more than a scuffle.
const MAX_NEIGHBOURS: usize = 10;
/// How far a unit that must live looks out for enemies, as if it were its range.
const WARDS_SIGHT: u32 = 5;

/// What a plan cares for. Pulls are in hit points a step.
#[derive(Clone, Copy)]
pub struct Style {
    enemy_pull: f32,
    goal_pull: f32,
    home_pull: f32,
    caution: f32,
    moves: bool,
}

impl Style {
    pub const PLAIN: Self =
        Self { enemy_pull: 1.0, goal_pull: 1.2, home_pull: 0.0, caution: 0.15, moves: true };
    pub const DUG_IN: Self = Self { moves: false, ..Self::PLAIN };
    /// Other ways to play, from which a search starts: charge, stand, fall back, run for the goal.
    pub const OTHERS: [Self; 4] = [
        Self { enemy_pull: 3.0, goal_pull: 0.0, home_pull: 0.0, caution: 0.0, moves: true },
        Self { enemy_pull: 0.0, goal_pull: 0.0, home_pull: 0.0, caution: 0.1, moves: true },
        Self { enemy_pull: -1.0, goal_pull: 0.0, home_pull: 2.0, caution: 0.6, moves: true },
        Self { enemy_pull: 0.2, goal_pull: 8.0, home_pull: 0.0, caution: 0.3, moves: true },
    ];
}

struct Planner<'a> {
    maps: &'a DistanceMaps<'a>,
    style: Style,
    /// By cell: whether a friend will, or still might, end its move there.
    reserved: Vec<bool>,
    /// By unit: the change in hit points that the orders so far should bring.
    expected: Vec<f32>,
}

/// A unit near the one being planned for.
#[derive(Clone, Copy)]
struct Neighbour {
    id: UnitId,
    at: Cell,
    hp: f32,
    is_enemy: bool,
    /// Where it ends up if it comes straight on.
    advanced: Cell,
}

/// An order that a unit might be given.
struct Candidate {
    worth: f32,
    order: Order,
    /// The cell that it heads for.
    to: Cell,
    /// Its target, and the change in hit points that it should bring there.
    expected: Option<(UnitId, f32)>,
}

/// An order for each unit of the team that `commands` picks.
pub fn plan(
    maps: &DistanceMaps<'_>,
    style: Style,
    commands: impl Fn(UnitId) -> bool,
    rng: &mut BotRng,
) -> Vec<Order> {
    let DistanceMaps { rules, battle, team, .. } = *maps;
    let mut planner = Planner {
        maps,
        style,
        reserved: vec![false; rules.grid.area()],
        expected: vec![0.0; rules.placements.len()],
    };
    let mut units = Vec::new();
    for (id, unit) in battle.units().filter(|&(id, _)| rules.team(id) == team) {
        planner.reserved[rules.grid.index(unit.at)] = true;
        if commands(id) {
            units.push((id, unit.at));
        }
    }
    // The front rank goes first, so that those behind can follow into its cells.
    rng.shuffle(&mut units);
    units.sort_by_key(|&(_, at)| maps.to_enemy(at) as u32);
    units.into_iter().map(|(id, at)| planner.order(id, at, rng)).collect()
}

impl Planner<'_> {
    fn order(&mut self, id: UnitId, from: Cell, rng: &mut BotRng) -> Order {
        let DistanceMaps { rules, battle, .. } = *self.maps;
        let near = self.neighbours(id, from, rng);
        self.reserved[rules.grid.index(from)] = false;
        let mut best =
            Candidate { worth: f32::MIN, order: Order::hold(id), to: from, expected: None };
        for (step, to) in self.open_steps(id, from) {
            let walk = Order::hold(id).moving(step);
            // An enemy on the cell most likely stays there.
            let is_barred =
                step.is_some() && near.iter().any(|other| other.is_enemy && other.at == to);
            let end = if is_barred { from } else { to };
            // The noise grows, so that two who mirror each other round a wall fall out of step.
            let noise = (0.2 + 1.5 * self.maps.boldness().min(1.0)) * rng.fraction();
            let step_cost = if step.is_some() { 0.2 } else { 0.0 };
            let place = self.worth_of_standing(id, from, end, &near) + noise - step_cost;
            if place > best.worth {
                best = Candidate { worth: place, order: walk, to, expected: None };
            }
            for action in rules.actions(id) {
                for target in
                    near.iter().filter(|it| it.is_enemy || matches!(action, Action::Cast(_)))
                {
                    let order = walk.attacking(action.at(Target::Unit(target.id)));
                    if !rules.allows(battle, &order) {
                        break;
                    }
                    let (worth, change) = self.worth_of_attack(id, (from, end), action, target);
                    if worth > 0.0 && place + worth > best.worth {
                        let expected = Some((target.id, change));
                        best = Candidate { worth: place + worth, order, to, expected };
                    }
                }
            }
        }
        self.reserved[rules.grid.index(best.to)] = true;
        if let Some((target, change)) = best.expected {
            self.expected[target.index()] += change;
        }
        if best.order.attack.is_none() && near.iter().any(|other| other.is_enemy) {
            return self.with_reaction(best.order);
        }
        best.order
    }

    /// The steps that the unit may take, with `None` for staying, and where each leads. It stays
    /// against its stance if friends have taken every cell that the stance allows.
    fn open_steps(&self, id: UnitId, from: Cell) -> Vec<(Option<Direction>, Cell)> {
        let DistanceMaps { rules, battle, .. } = *self.maps;
        let steps = rules.grid.neighbours(from).filter(|_| self.style.moves);
        let mut open = vec![(None, from)];
        open.extend(steps.map(|(direction, to)| (Some(direction), to)));
        open.retain(|&(step, to)| {
            let walk = Order::hold(id).moving(step);
            !self.reserved[rules.grid.index(to)]
                && rules.allows(battle, &walk)
                && self.maps.leashes.allow(&walk)
        });
        if open.is_empty() { vec![(None, from)] } else { open }
    }

    /// `order` with an attack on whoever comes nearest, if the rules and its points allow that.
    fn with_reaction(&self, order: Order) -> Order {
        let DistanceMaps { rules, battle, .. } = *self.maps;
        let armed =
            [Action::Shoot, Action::Melee].map(|it| order.attacking(it.at(Target::Nearest)));
        armed.into_iter().find(|it| rules.allows(battle, it)).unwrap_or(order)
    }

    fn neighbours(&self, id: UnitId, from: Cell, rng: &mut BotRng) -> Vec<Neighbour> {
        let DistanceMaps { rules, battle, team, .. } = *self.maps;
        let is_ward = self.maps.objectives.wards.contains(&id);
        let range = longest_range(rules, id).max(if is_ward { WARDS_SIGHT } else { 1 });
        let casts = !rules.kind(id).spells.is_empty();
        if range == 1 && !casts && self.maps.to_enemy(from) > 3.0 {
            return Vec::new();
        }
        let mut near = rules.units_near(battle, from, range + 2);
        near.retain(|&other| casts || rules.team(other) != team);
        let mut near: Vec<_> =
            near.into_iter().filter_map(|id| Some((id, battle.unit(id)?))).collect();
        rng.shuffle(&mut near);
        near.sort_by_key(|(_, unit)| rules.grid.distance(from, unit.at));
        near.truncate(if casts { 3 * MAX_NEIGHBOURS } else { MAX_NEIGHBOURS });
        let mut neighbours = Vec::with_capacity(near.len());
        for (id, unit) in near {
            let free =
                rules.grid.neighbours(unit.at).map(|(_, cell)| cell).filter(|&cell| cell != from);
            let nearest = free.min_by_key(|&cell| (rules.grid.distance(from, cell), rng.roll()));
            let advanced = match nearest.filter(|_| rules.kind(id).moves) {
                Some(cell) if rules.grid.distance(from, unit.at) > longest_range(rules, id) => cell,
                _ => unit.at,
            };
            let is_enemy = rules.team(id) != team;
            neighbours.push(Neighbour { id, at: unit.at, hp: unit.hp as f32, is_enemy, advanced });
        }
        neighbours
    }

    fn worth_of_standing(&self, id: UnitId, from: Cell, cell: Cell, near: &[Neighbour]) -> f32 {
        let (maps, style) = (self.maps, self.style);
        let rules = maps.rules;
        let mut worth = -style.enemy_pull * maps.to_preferred_range(id, cell);
        if let Some(to_goal) = maps.to_goal(id, cell) {
            // A unit runs for the goal when that is its whole task, or nearer than any fight.
            let is_near =
                maps.to_goal(id, from).is_none_or(|steps| steps <= maps.to_enemy(from) + 2.0);
            let pull = style.goal_pull * if maps.must_run(id) || is_near { 3.0 } else { 0.4 };
            worth -= pull * (to_goal - if to_goal == 0.0 { 3.0 } else { 0.0 });
        }
        worth -= style.home_pull * maps.to_home(cell).unwrap_or(0.0);
        worth -= QUARRY_PULL
            * style.enemy_pull.max(0.0)
            * (maps.to_quarry(cell) - longest_range(rules, id) as f32).max(0.0);
        worth += self.worth_of_ground(id, cell, near);
        let threats =
            near.iter().filter(|it| it.is_enemy && rules.grid.distance(cell, it.advanced) <= 1);
        let danger: f32 = threats.map(|enemy| firepower(rules, enemy.id)).sum();
        if maps.objectives.wards.contains(&id) {
            worth -= self.risk_to_ward(id, cell, near);
        }
        worth - style.caution * (1.0 - maps.boldness()).max(0.0) * danger
    }

    /// What it costs for a unit that must live to stand where enemies could reach it. It minds less
    /// as the rounds run out.
    fn risk_to_ward(&self, id: UnitId, cell: Cell, near: &[Neighbour]) -> f32 {
        const CERTAIN_DEATH: f32 = 14.0;
        let DistanceMaps { rules, battle, .. } = *self.maps;
        let threatens = |enemy: &&Neighbour| {
            let reach = longest_range(rules, enemy.id);
            let charges = reach == 1 && rules.kind(enemy.id).moves;
            enemy.is_enemy && rules.grid.distance(cell, enemy.at) <= reach + u32::from(charges)
        };
        let harm: f32 = near.iter().filter(threatens).map(|it| 1.5 * firepower(rules, it.id)).sum();
        let hp = battle.unit(id).map_or(1, |unit| unit.hp) as f32;
        let time_left = 1.0 - battle.rounds_played() as f32 / rules.settings.round_limit as f32;
        CERTAIN_DEATH * (harm / hp).min(1.5) * (2.0 * time_left).min(1.0)
    }

    /// What the terrain and the triggers make of a round on `cell`.
    fn worth_of_ground(&self, id: UnitId, cell: Cell, near: &[Neighbour]) -> f32 {
        const FATAL: f32 = -1000.0;
        let DistanceMaps { rules, battle, .. } = *self.maps;
        if self.maps.objectives.is_trap(Some(id), cell) {
            return FATAL;
        }
        let (Some(terrain), Some(unit)) = (rules.terrain(cell), battle.unit(id)) else {
            return 0.0;
        };
        let change = match rules.hp_after(id, unit.hp, terrain.hp_change()) {
            0 => return FATAL,
            hp => hp as f32 - unit.hp as f32,
        };
        let is_shot_at = near.iter().any(|it| it.is_enemy && rules.kind(it.id).ranged.is_some());
        let cover = if is_shot_at { 0.01 * terrain.cover as f32 } else { 0.0 };
        // It minds less with time, or a line of fire would keep two armies apart for ever.
        (1.5 * change + cover) * (1.0 - self.maps.boldness()).max(0.1)
    }

    /// What the attack is worth, and the change in the target's hit points that it should bring.
    fn worth_of_attack(
        &self,
        id: UnitId,
        (from, to): (Cell, Cell),
        action: Action,
        target: &Neighbour,
    ) -> (f32, f32) {
        let DistanceMaps { rules, battle, .. } = *self.maps;
        let (grid, kind) = (&rules.grid, rules.kind(id));
        let Some(reach) = rules.reach(kind, action) else { return (0.0, 0.0) };
        let (mut worth, mut change) = (0.0, 0.0);
        // With time it stops believing that the enemy will come, or two archers would wait for ever.
        let comes = 0.55 * (1.0 - self.maps.boldness()).max(0.05);
        for (cell, likelihood) in [(target.at, 1.0 - comes), (target.advanced, comes)] {
            let cell = if target.id == id { to } else { cell };
            // Two who head for one cell end up side by side.
            let distance = grid.distance(to, cell).max(u32::from(target.id != id));
            if !reach.covers(distance) || distance > 1 && !grid.sees(to, cell) {
                continue;
            }
            let (weapon, arrives) = match (action, kind.melee, kind.ranged) {
                (Action::Cast(spell), ..) => {
                    worth += likelihood * self.worth_of_spell(id, spell, target.at);
                    change += likelihood
                        * (rules.spell(spell).heal as f32 - rules.spell(spell).damage as f32);
                    continue;
                }
                (Action::Melee, Some(weapon), _) => (weapon.into(), 1.0),
                (_, _, Some(weapon)) => {
                    let on_target =
                        scatter::chances(grid.adjacency(), weapon.scatter_radius(distance)).next();
                    let on_target =
                        on_target.map_or(1.0, |(_, chance)| chance.probability() as f32);
                    (weapon.into(), on_target * weapon.launch as f32 / 100.0)
                }
                _ => continue,
            };
            let speed = (grid.distance(from, target.at) as i32 - distance as i32).clamp(-2, 2);
            let blow = rules.blow(battle, id, target.id, speed, weapon, false);
            let chance = likelihood * arrives * blow.chance.probability() as f32;
            worth += chance * self.worth_of_wound(target.id, target.hp, blow.damage as f32);
            change -= chance * blow.damage as f32;
        }
        (worth, change)
    }

    /// Damage counts until the victim should be dead, and the kill counts extra.
    fn worth_of_wound(&self, victim: UnitId, hp: f32, damage: f32) -> f32 {
        let worth = match hp + self.expected[victim.index()] {
            ..=0.0 => 0.2 * damage.min(hp),
            left if damage >= left => left + firepower(self.maps.rules, victim),
            left => damage * (1.0 + 0.5 * damage / left),
        };
        let objectives = &self.maps.objectives;
        if objectives.is_vital(victim) {
            3.0 * worth
        } else if !objectives.quarry.is_empty() && firepower(self.maps.rules, victim) == 0.0 {
            // One that can do no harm is only a distraction from the hunt.
            0.02 * worth
        } else {
            worth
        }
    }

    fn worth_of_spell(&self, id: UnitId, spell: SpellId, centre: Cell) -> f32 {
        let DistanceMaps { rules, battle, team, .. } = *self.maps;
        let victims = rules.spell_victims(battle, id, spell, centre);
        let worth = |victim: UnitId| {
            let unit = battle.unit(victim)?;
            let missing =
                ((rules.kind(victim).hp - unit.hp) as f32 - self.expected[victim.index()]).max(0.0);
            let wound = self.worth_of_wound(
                victim,
                unit.hp as f32,
                rules.spell_damage(battle, id, spell, victim) as f32,
            );
            let in_action = rules.team(victim) != team || self.maps.to_enemy(unit.at) <= 3.0;
            let change =
                if in_action { stat_change_worth(rules, battle, spell, victim) } else { 0.0 };
            let good_for_it = missing.min(rules.spell(spell).heal as f32) - wound + change;
            Some(if rules.team(victim) == team { good_for_it } else { -good_for_it })
        };
        victims.filter_map(worth).sum()
    }
}
