//! What is left of a queue once a round has been played.

use std::collections::VecDeque;

use super::{fighter::Fighter, formation::straight_walk};
use crate::{
    grid::Cell,
    rules::tactics::{Battle, OrderQueue, Tactics, UnitId},
};

/// Drops what the round just played has used up, and mends the route of a unit that has left it.
pub fn advance(queue: &mut OrderQueue, rules: &Tactics, battle: &Battle, unit: UnitId) {
    // A puzzle's orders are for one round.
    let Some(unit) = Fighter::new(rules, battle, unit).filter(|_| rules.puzzle.is_none()) else {
        *queue = OrderQueue::default();
        return;
    };
    advance_path(&mut queue.path, unit);
    advance_attack(queue, unit);
    queue.engages &= !is_closing_on_a_goal(&queue.path, unit);
}

/// An attack-move ends as a walk if it leads to a place that wins the battle, so that no fight
/// draws the unit away from there.
pub fn is_closing_on_a_goal(path: &VecDeque<Cell>, unit: Fighter<'_>) -> bool {
    const LAST_STEPS: usize = 3;
    let rules = unit.rules;
    let mut goals = rules.bases().chain(rules.exits()).chain(rules.goal_cells(unit.battle));
    path.len() <= LAST_STEPS && path.back().is_some_and(|&end| goals.any(|(cell, _)| cell == end))
}

fn advance_path(path: &mut VecDeque<Cell>, unit: Fighter<'_>) {
    if let Some(reached) = path.iter().position(|&cell| cell == unit.at) {
        path.drain(..=reached);
    }
    let (Some(&next), Some(&goal)) = (path.front(), path.back()) else { return };
    // A sidestep may leave it as near to the cell after the next, which makes the next a waste.
    let has_shortcut = path.get(1).is_some_and(|&cell| unit.distance(cell) == 1);
    if unit.distance(next) != 1 || has_shortcut {
        let route =
            straight_walk(unit, goal).or_else(|| unit.rules.route(unit.battle, unit.id, goal));
        *path = route.unwrap_or_default().into();
    }
}

fn advance_attack(queue: &mut OrderQueue, unit: Fighter<'_>) {
    let quarry = queue.chase.and_then(|id| unit.other(id));
    queue.chase = quarry.map(|quarry| quarry.id);
    let Some(attack) = queue.attack else { return };
    if let Some(target) = unit.lasting_target(attack) {
        if unit.other(target).is_none() {
            queue.attack = None;
        } else if queue.path.is_empty() {
            queue.chase = Some(target);
        }
    } else if let Some(quarry) = quarry {
        // The attack has been saved for the end of the chase.
        if unit.reaches(&[attack.action], unit.at, quarry.at) {
            queue.chase = None;
        }
    } else {
        queue.attack = None;
    }
}
