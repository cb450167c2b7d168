//! Gives each unit in turn the order that looks best for its role, supposing that enemies stand or
//! come straight on.

mod aim;

use self::aim::{Aim, Gunner};
use super::{distance_maps::Heading, roles::Role, situation::Situation};
use crate::{
    bots::BotRng,
    grid::{Cell, Direction},
    rules::tactics::{Action, Order, Stance, Target, UnitId},
};

/// How many enemies a unit considers, so that a crowd costs no more than a scuffle.
const MAX_ENEMIES: usize = 6;
/// How far a unit that must live looks out for enemies.
const WARDS_SIGHT: u32 = 7;
/// The boldness at which it stops expecting a shooter to walk into its range.
const WAIT_FOR_A_SHOOTER: f32 = 0.3;
/// The worth of a cell on which the unit would die, or lose the match.
const FATAL: f32 = -1000.0;

/// A unit to be given an order.
#[derive(Clone, Copy)]
struct Task {
    id: UnitId,
    from: Cell,
    role: Role,
    heading: Heading,
}

/// An enemy near the unit being planned for.
#[derive(Clone, Copy)]
struct Enemy {
    id: UnitId,
    at: Cell,
    /// Where it ends up if it comes straight on.
    advanced: Cell,
}

/// An order that a unit might be given. Worths are in ordinary blows.
struct Candidate {
    worth: f32,
    order: Order,
    to: Cell,
    /// Its target, and the change in hit points that it should bring there.
    expected: Option<(UnitId, f32)>,
}

impl Candidate {
    /// `walk`, which leads to a cell of that `worth`, with the attack of `aim`.
    fn new(walk: Order, to: Cell, worth: f32, aim: Option<Aim>) -> Self {
        Self {
            worth: worth + aim.map_or(0.0, |aim| aim.worth),
            order: walk.attacking(aim.map(|aim| aim.attack)),
            to,
            expected: aim.map(|aim| (aim.victim, aim.change)),
        }
    }
}

struct Planner<'a> {
    situation: &'a Situation<'a>,
    boldness: f32,
    /// By cell: the friend that will, or still might, end its move there.
    claims: Vec<Option<UnitId>>,
    /// By cell: whether a spell is to fall on it that hurts friends too.
    blasted: Vec<bool>,
    /// By unit: the change in hit points that the orders so far should bring.
    expected: Vec<f32>,
    /// By unit: its right of way, if it has yet to get its order.
    waiting: Vec<Option<u8>>,
}

impl Role {
    /// What a step in the right direction is worth.
    fn pull(self) -> f32 {
        match self {
            Self::Run => 2.0,
            Self::Guard => 1.2,
            Self::Hunt | Self::Escort => 0.4,
            Self::Attack | Self::Support | Self::Wait | Self::Stand => 0.3,
        }
    }

    /// A unit makes way for one with a lower number.
    fn right_of_way(self) -> u8 {
        match self {
            Self::Run | Self::Stand => 0,
            Self::Attack | Self::Hunt | Self::Guard | Self::Escort => 1,
            Self::Support | Self::Wait => 2,
        }
    }
}

/// An order for each unit of the team that has a role. The others are expected to stay.
pub fn plan(
    situation: &Situation<'_>,
    roles: impl Iterator<Item = (UnitId, Role)>,
    rng: &mut BotRng,
) -> Vec<Order> {
    let Situation { context, battle, .. } = *situation;
    let (grid, units) = (&context.rules.grid, context.rules.placements.len());
    let mut planner = Planner {
        situation,
        boldness: context.impatience(battle).min(1.0),
        claims: vec![None; grid.area()],
        blasted: vec![false; grid.area()],
        expected: vec![0.0; units],
        waiting: vec![None; units],
    };
    for &(id, at) in situation.friends.all() {
        planner.claims[grid.index(at)] = Some(id);
    }
    let mut tasks = Vec::new();
    for (id, role) in roles {
        if let Some(unit) = battle.unit(id) {
            planner.waiting[id.index()] = Some(role.right_of_way());
            let heading = situation.heading(id, unit.at, role);
            tasks.push(Task { id, from: unit.at, role, heading });
        }
    }
    // The front rank goes first, so that those behind can follow into its cells; and those who
    // could hit a friend go last, so that they know where their friends will be.
    rng.shuffle(&mut tasks);
    tasks.sort_by_key(|task| {
        let profile = context.profile(task.id);
        let is_firing = profile.band.furthest > 1 && task.heading.left == 0;
        (task.role.right_of_way(), profile.blasts, is_firing, task.heading.left)
    });
    tasks.iter().map(|task| planner.order(task, rng)).collect()
}

impl Planner<'_> {
    fn order(&mut self, task: &Task, rng: &mut BotRng) -> Order {
        let Task { id, from, role, heading } = *task;
        let situation = self.situation;
        let enemies = self.enemies_near(id, from, rng);
        let mut gunner = Gunner::new(self, id, from, &enemies, rng);
        let mut best = None::<Candidate>;
        for (step, to) in situation.steps(id, from) {
            if role == Role::Stand && step.is_some() {
                continue;
            }
            let Some(bother) = self.bother_to_friends(task, to) else { continue };
            let walk = Order::hold(id).moving(step);
            // An enemy on the cell most likely stays there.
            let is_barred = enemies.iter().any(|enemy| enemy.at == to);
            let end = if is_barred { from } else { to };
            let progress = heading.progress(step) * if is_barred { 0.1 } else { 1.0 };
            // The noise grows, so that two who mirror each other round a wall fall out of step.
            let noise = (0.04 + 0.25 * self.boldness) * rng.fraction();
            let effort = if step.is_some() { 0.05 } else { 0.0 };
            let place = role.pull() * (progress - bother) + noise - effort
                + self.worth_of_standing(task, end, &enemies);
            let candidate = Candidate::new(walk, to, place, gunner.best_attack(walk, end));
            if best.as_ref().is_none_or(|best| candidate.worth > best.worth) {
                best = Some(candidate);
            }
        }
        // If friends have taken every cell that its stance allows, it stays all the same.
        let stay = Order::hold(id);
        let best =
            best.unwrap_or_else(|| Candidate::new(stay, from, 0.0, gunner.best_attack(stay, from)));
        self.settle(task, &best);
        if best.order.attack.is_none() && !enemies.is_empty() {
            return self.with_reaction(best.order);
        }
        best.order
    }

    /// What it costs in steps to go to `to`, for a friend that has to make way. `None` if a friend
    /// keeps the cell.
    fn bother_to_friends(&self, task: &Task, to: Cell) -> Option<f32> {
        let grid = &self.situation.context.rules.grid;
        let Some(other) = self.claims[grid.index(to)].filter(|&other| other != task.id) else {
            return Some(0.0);
        };
        let makes_way = self.waiting[other.index()]? > task.role.right_of_way()
            && self.situation.context.rules.occupant(self.situation.battle, to) == Some(other)
            && self.claims[grid.index(task.from)] == Some(task.id)
            && self.situation.may_step(other, Some(grid.direction(to, task.from)?));
        makes_way.then_some(0.4)
    }

    /// Notes the unit's order, for those that follow to reckon with.
    fn settle(&mut self, task: &Task, chosen: &Candidate) {
        let Situation { context, battle, .. } = *self.situation;
        let (rules, grid) = (context.rules, &context.rules.grid);
        self.waiting[task.id.index()] = None;
        for cell in grid.neighbours(task.from).map(|(_, cell)| cell).chain([task.from]) {
            self.claims[grid.index(cell)].take_if(|claimant| *claimant == task.id);
        }
        let displaced = self.claims[grid.index(chosen.to)].replace(task.id);
        let is_barred = rules
            .occupant(battle, chosen.to)
            .is_some_and(|it| rules.team(it) != self.situation.team);
        if is_barred {
            self.claims[grid.index(task.from)].get_or_insert(task.id);
        } else if chosen.to != task.from && displaced.is_some() {
            // It can always change places.
            self.claims[grid.index(task.from)] = displaced;
        }
        let Some((target, change)) = chosen.expected else { return };
        self.expected[target.index()] += change;
        if let Some(Action::Cast(spell)) = chosen.order.attack.map(|attack| attack.action)
            && aim::hurts_friends(rules.spell(spell))
            && let Some(target) = battle.unit(target)
        {
            let disc = grid.adjacency().disc(rules.spell(spell).area);
            for cell in disc.filter_map(|offset| grid.shift(target.at, offset)) {
                self.blasted[grid.index(cell)] = true;
            }
        }
    }

    /// `order` with an attack on whoever comes nearest, if the rules and its points allow that.
    fn with_reaction(&self, order: Order) -> Order {
        let Situation { context, battle, .. } = *self.situation;
        let armed =
            [Action::Shoot, Action::Melee].map(|it| order.attacking(it.at(Target::Nearest)));
        armed.into_iter().find(|it| context.rules.allows(battle, it)).unwrap_or(order)
    }

    fn enemies_near(&self, id: UnitId, from: Cell, rng: &mut BotRng) -> Vec<Enemy> {
        let Situation { context, battle, goals, .. } = *self.situation;
        let grid = &context.rules.grid;
        let profile = context.profile(id);
        let sight = if goals.wards.contains(&id) { WARDS_SIGHT } else { 3 };
        let radius = sight.max(profile.range.max(profile.band.furthest) + 2);
        let dice = rng.dice();
        let enemy = |near: &super::nearby::Near| {
            let theirs = context.profile(near.id);
            let comes = context.rules.kind(near.id).moves
                && battle.stance(near.id) != Stance::Hold
                && theirs.is_armed()
                && near.distance > theirs.band.furthest
                && (theirs.band.furthest == 1 || self.boldness < WAIT_FOR_A_SHOOTER);
            let rank = |&(step, cell): &(Direction, Cell)| {
                (grid.distance(from, cell), dice.roll(near.id.index() as u64, step as u8))
            };
            let step = if comes { grid.neighbours(near.at).min_by_key(rank) } else { None };
            Enemy { id: near.id, at: near.at, advanced: step.map_or(near.at, |(_, cell)| cell) }
        };
        self.situation.enemies.find(from, radius, MAX_ENEMIES).iter().map(enemy).collect()
    }

    /// What the ground and the enemies make of a round on `cell`.
    fn worth_of_standing(&self, task: &Task, cell: Cell, enemies: &[Enemy]) -> f32 {
        let Situation { context, battle, goals, .. } = *self.situation;
        let (rules, id) = (context.rules, task.id);
        let hp = self.situation.hp(id);
        if goals.is_trap(Some(id), cell) || rules.terrain_hp_change(cell) as f32 <= -hp {
            return FATAL;
        }
        let (mut melee, mut in_reach, mut shots) = (0.0, 0.0, 0.0);
        for enemy in enemies {
            let profile = context.profile(enemy.id);
            let gap =
                rules.grid.distance(cell, enemy.at).min(rules.grid.distance(cell, enemy.advanced));
            if profile.band.furthest > 1 && gap <= profile.band.furthest {
                shots += profile.firepower;
            } else if gap <= 1 {
                melee += profile.firepower;
            } else if gap == 2 {
                in_reach += profile.firepower;
            }
        }
        let mut worth = if self.blasted[rules.grid.index(cell)] { -3.0 } else { 0.0 };
        if goals.wards.contains(&id) {
            // It minds less as the rounds run out.
            let time_left = 1.0 - battle.rounds_played() as f32 / rules.settings.round_limit as f32;
            let risk = ((1.5 * melee + shots + 0.3 * in_reach) / hp).min(1.5);
            worth -= 4.0 * risk * (2.0 * time_left).min(1.0);
        }
        let mut change = -0.15 * melee;
        if task.role == Role::Wait || task.role == Role::Support {
            change -= 0.3 * (melee + shots);
        }
        if let Some(terrain) = rules.terrain(cell) {
            let after = rules.hp_after(id, hp as u32, terrain.hp_change());
            change += (after as f32 - hp) * if task.heading.left == 0 { 1.0 } else { 0.3 };
            change += shots * terrain.cover as f32 / 200.0;
        }
        // It minds less with time, or a line of fire would keep two armies apart for ever.
        let scale = self.situation.typical_blow().max(melee / 3.0);
        worth + (change / scale).clamp(-1.0, 1.0) * (1.0 - self.boldness).max(0.1)
    }
}
