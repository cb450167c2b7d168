//! One unit's run for a goal, and what the enemy can do about it.

use super::{
    MAX_SCOPE,
    features::{Position, flag},
    fighter::Fighter,
};
use crate::{
    bots::tactics::{
        goals::{Demand, Place},
        side::Side,
    },
    grid::Cell,
};

/// A place with no more cells than this is a race to each, since a guard may cover only one.
const FEW_CELLS: usize = 4;
/// What it adds to the way if an enemy stands on the cell.
const STEPS_TO_CLEAR_A_CELL: u32 = 3;

/// One unit's chance of winning by standing somewhere.
#[derive(Clone, Copy)]
pub struct Run {
    pub steps: f32,
    /// The rounds, after the one being tried, until it has won.
    pub rounds: f32,
    /// How many steps later than it the first enemy can be there.
    pub lead: f32,
    /// The damage that those who can catch it will deal by then, as a share of its hit points.
    pub toll: f32,
    /// How many enemies are nearer to the place.
    pub guards: f32,
}

impl Run {
    /// From 0 for a hopeless one to 1 for one that has won.
    pub fn promise(&self) -> f32 {
        closeness(self.rounds) / (1.0 + self.toll * self.toll)
    }
}

/// 1 at the goal, and falling away from it.
pub fn closeness(rounds: f32) -> f32 {
    1.0 / (1.0 + 0.25 * rounds + 0.04 * rounds * rounds)
}

/// By slot, for the enemies that can get there.
type EnemySteps = [Option<f32>; MAX_SCOPE];

/// One cell of a place, or with `None` whichever is nearest.
#[derive(Clone, Copy)]
struct Finish {
    cell: Option<Cell>,
    enemy_steps: EnemySteps,
    is_taken: bool,
}

/// A place, as all of one side's runners find it.
pub struct Course<'a> {
    pub place: &'a Place<'a>,
    finishes: [Option<Finish>; FEW_CELLS],
    /// The share of the cells that enemies stand on.
    pub blocked: f32,
    /// After the round being tried.
    pub rounds_to_hold: f32,
}

impl<'a> Course<'a> {
    pub fn new(position: &Position<'_>, place: &'a Place<'a>, side: Side) -> Self {
        let Position { context, battle, fighters, .. } = *position;
        let standing =
            fighters.iter().filter(|it| it.alive >= 0.5 && place.steps(it.at) == Some(0));
        let is_stood_on = standing.clone().any(|unit| unit.side == side);
        let blockers = standing.filter(|unit| unit.side != side).count() as f32;
        let before = place.rounds_to_hold(context.rules, battle);
        let rounds_to_hold = match place.demand {
            Demand::Arrive | Demand::Escape(_) => 1,
            Demand::Capture(_, hold) if !is_stood_on => hold,
            Demand::Hold(_) if !is_stood_on || blockers > 0.0 => before,
            Demand::Capture(..) | Demand::Hold(_) => before.saturating_sub(1),
        };
        // One enemy, anywhere in a zone, is enough to stop its count.
        let is_a_zone = matches!(place.demand, Demand::Hold(_));
        let blocked =
            if is_a_zone { blockers.min(1.0) } else { blockers / place.cells.len() as f32 };
        let mut course =
            Self { place, finishes: [None; _], blocked, rounds_to_hold: rounds_to_hold as f32 };
        if is_a_zone || place.cells.len() > FEW_CELLS {
            course.finishes[0] = Some(course.finish(position, None, side));
        } else {
            for (slot, &cell) in place.cells.iter().enumerate() {
                course.finishes[slot] = Some(course.finish(position, Some(cell), side));
            }
        }
        course
    }

    fn finish(&self, position: &Position<'_>, cell: Option<Cell>, side: Side) -> Finish {
        let mut finish = Finish { cell, enemy_steps: [None; _], is_taken: false };
        for (slot, enemy) in position.fighters.iter().enumerate().filter(|(_, it)| it.side != side)
        {
            let steps = self.steps(position, cell, enemy);
            let in_reach = steps.filter(|&steps| enemy.moves || steps <= enemy.range.max(1));
            finish.enemy_steps[slot] = in_reach.map(|steps| steps as f32);
            finish.is_taken |= cell == Some(enemy.at) && enemy.alive >= 0.5;
        }
        finish
    }

    #[inline]
    fn steps(&self, position: &Position<'_>, to: Option<Cell>, unit: &Fighter) -> Option<u32> {
        match to {
            Some(cell) => position.context.geometry.steps(cell, unit.at),
            None => self.place.steps(unit.at),
        }
    }

    /// The unit's most promising run, and how far each enemy is from its end.
    pub fn run(&self, position: &Position<'_>, unit: &Fighter) -> Option<(Run, &EnemySteps)> {
        let runs =
            self.finishes.iter().flatten().filter_map(|finish| {
                Some((self.run_to(position, unit, finish)?, &finish.enemy_steps))
            });
        runs.max_by(|(a, _), (b, _)| a.promise().total_cmp(&b.promise()))
    }

    fn run_to(&self, position: &Position<'_>, unit: &Fighter, finish: &Finish) -> Option<Run> {
        let delay = if finish.is_taken { STEPS_TO_CLEAR_A_CELL } else { 0 };
        let steps = (self.steps(position, finish.cell, unit)? + delay) as f32;
        if steps > 0.0 && !unit.moves {
            return None;
        }
        let rounds = (steps - 1.0).max(0.0) + self.rounds_to_hold;
        let (mut first, mut toll, mut guards) = (steps + 8.0, 0.0, 0.0);
        for (enemy, &enemy_steps) in position.fighters.iter().zip(&finish.enemy_steps) {
            let Some(enemy_steps) = enemy_steps else { continue };
            if enemy.alive >= 0.5 {
                first = first.min(enemy_steps);
            }
            guards += enemy.alive * flag(enemy_steps < steps);
            // The rounds in which it can strike before the runner has won.
            let blows = |reach: u32| {
                (rounds + 1.0 + reach as f32 - enemy_steps).min(rounds).clamp(0.0, 3.0)
            };
            let melee = enemy.melee.against(unit.armor) * blows(1);
            let missile = enemy.missile.against(unit.armor) * blows(enemy.range.saturating_sub(1));
            toll += enemy.alive * melee.max(missile);
        }
        Some(Run { steps, rounds, lead: first - steps, toll: toll / unit.hp, guards })
    }
}
