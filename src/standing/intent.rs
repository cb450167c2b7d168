//! What a unit's queue comes to this round, before its friends are thought of.

use std::collections::VecDeque;

use super::fighter::Fighter;
use crate::{
    grid::Cell,
    rules::tactics::{Action, OrderQueue},
};

/// How many steps a unit on an attack-move goes out of its way for a fight.
pub const ENGAGING_STEPS: u32 = 5;
/// How many of the nearest enemies it considers going for.
const MOST_ENEMIES: usize = 6;

pub enum Intent<'a> {
    Stand,
    /// Along a path, which is not empty.
    Walk(&'a VecDeque<Cell>),
    /// To a cell from which one of `arms` reaches `quarry`, however far that is.
    Chase {
        quarry: Fighter<'a>,
        arms: Vec<Action>,
    },
    /// To a cell nearby from which it reaches one of `enemies`, the nearest of which is first.
    /// Failing that, along `path`.
    Engage {
        enemies: Vec<Cell>,
        path: &'a VecDeque<Cell>,
    },
}

impl<'a> Intent<'a> {
    pub fn of(unit: Fighter<'a>, queue: &'a OrderQueue) -> Self {
        if unit.steps().next().is_none() {
            return Self::Stand;
        }
        if let Some(quarry) = queue.chase.and_then(|id| unit.other(id)) {
            let arms = chasing_arms(unit, queue);
            if unit.reaches(&arms, unit.at, quarry.at) {
                return Self::Stand;
            }
            return Self::Chase { quarry, arms };
        }
        if let Some(attack) = queue.attack {
            // An attack that is made once comes first, and the walk goes on afterwards.
            let from = unit.attacks_from(attack.action, queue.path.front().copied());
            if from == unit.at && unit.lasting_target(attack).is_none() {
                return Self::Stand;
            }
        } else if queue.engages
            && let Some(intent) = Self::engaging(unit, &queue.path)
        {
            return intent;
        }
        if queue.path.is_empty() { Self::Stand } else { Self::Walk(&queue.path) }
    }

    /// `None` if there is nobody near to fight.
    fn engaging(unit: Fighter<'a>, path: &'a VecDeque<Cell>) -> Option<Self> {
        let arms = unit.arms();
        let enemies = unit.enemies_within(unit.range(&arms) + ENGAGING_STEPS);
        if arms.is_empty() {
            return None;
        }
        if enemies.iter().any(|enemy| unit.reaches(&arms, unit.at, enemy.at)) {
            return Some(Self::Stand);
        }
        // A tower or a gate is worth no detour.
        let movers = enemies.iter().filter(|enemy| unit.rules.kind(enemy.id).moves);
        let enemies: Vec<_> = movers.take(MOST_ENEMIES).map(|enemy| enemy.at).collect();
        (!enemies.is_empty()).then_some(Self::Engage { enemies, path })
    }

    /// Roughly how many steps the unit has to go.
    pub fn steps_left(&self, unit: Fighter<'_>) -> u32 {
        match self {
            Self::Stand => 0,
            Self::Walk(path) => path.len() as u32,
            Self::Chase { quarry, .. } => unit.distance(quarry.at),
            Self::Engage { enemies, .. } => unit.distance(enemies[0]),
        }
    }
}

/// What a chaser means to use on its quarry.
pub fn chasing_arms(unit: Fighter<'_>, queue: &OrderQueue) -> Vec<Action> {
    match queue.attack {
        Some(attack) => vec![attack.action],
        None => unit.arms(),
    }
}
