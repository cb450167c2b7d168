//! The odds of a round that has been played, to set beside what came of them.

use std::collections::{BTreeMap, BTreeSet};

use super::DryRun;
use crate::rules::{
    Dice,
    tactics::{Battle, Event, Order, Tactics, UnitId},
};

/// A weapon attack that was made, even if it misfired or strayed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attempt {
    pub unit: UnitId,
    /// Of hitting an enemy, once all had moved: launch, scatter and accuracy together.
    pub chance: f64,
    /// Whether it hit an enemy.
    pub hit: bool,
}

/// The attempts, by unit, of the round in which everyone's `orders` led from `before` to `events`.
pub fn attempts(
    rules: &Tactics,
    before: &Battle,
    orders: impl Iterator<Item = Order>,
    events: &[Event],
) -> Vec<Attempt> {
    let are_enemies = |unit, victim| rules.team(unit) != rules.team(victim);
    let (mut moved, mut attempts) = (BTreeSet::new(), BTreeMap::new());
    for event in events {
        let (unit, hit) = match *event {
            Event::Moved { unit, .. } => {
                moved.insert(unit);
                continue;
            }
            Event::Misfired { unit, .. } | Event::Shot { unit, .. } => (unit, false),
            // It comes after its `Shot`, and so replaces that.
            Event::Struck { unit, victim, hit, .. } => (unit, hit && are_enemies(unit, victim)),
            _ => continue,
        };
        attempts.insert(unit, Attempt { unit, chance: 0.0, hit });
    }

    // Without the steps that failed there is no contest, so any dice will do.
    let as_moved = |order: Order| order.moving(order.step.filter(|_| moved.contains(&order.unit)));
    let mut dry_run = DryRun::new(rules, before);
    dry_run.run(orders.map(as_moved), Dice(0), &mut ());
    for effect in &dry_run.effects {
        if let Some(attempt) = effect.unit.and_then(|unit| attempts.get_mut(&unit))
            && are_enemies(attempt.unit, effect.victim)
        {
            attempt.chance += effect.chance;
        }
    }
    attempts.into_values().collect()
}
