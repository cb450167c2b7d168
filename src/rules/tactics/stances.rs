//! Stances: where a bot may move a unit. They never make an order illegal.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Battle, Order, Tactics, UnitId, routes::STEP};
use crate::{
    grid::{Cell, Direction, DistanceField},
    rules::TeamId,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a stance")]
pub(crate) enum Stance {
    /// Goes wherever the bot likes.
    #[default]
    Attack,
    /// Never steps.
    Hold,
    /// Stays within that distance of its start, or goes back there.
    Guard(u32),
    /// Walks to that cell, and stays.
    Goto(Cell),
}

/// What a unit in the way adds to a walk, if it may move off and if it will not.
const DETOUR_ROUND_A_WALKER: u32 = 3 * STEP;
const DETOUR_ROUND_A_FIXTURE: u32 = 20 * STEP;
/// The cells that a team's searches for ways may cover in a turn. Further walkers go straight.
const MAX_SEARCHED: usize = 1 << 20;

/// For each unit of a team that its stance restricts: the steps that it may take, with `None` for staying.
pub(crate) struct Leashes(BTreeMap<UnitId, Vec<Option<Direction>>>);

impl Leashes {
    pub fn new(rules: &Tactics, battle: &Battle, team: TeamId) -> Self {
        let mut leashes = BTreeMap::new();
        // By destination and kind, since all of those go by the same map of distances.
        let mut walkers = BTreeMap::<(Cell, u16), Vec<(UnitId, Cell)>>::new();
        for (&id, &stance) in &battle.progress.stances {
            let Some(unit) = battle.unit(id).filter(|_| rules.team(id) == team) else { continue };
            let placement = rules.placements[id.index()];
            let mut walk_to =
                |goal| walkers.entry((goal, placement.kind)).or_default().push((id, unit.at));
            match stance {
                Stance::Attack => {}
                Stance::Hold => _ = leashes.insert(id, vec![None]),
                Stance::Goto(goal) if goal == unit.at => _ = leashes.insert(id, vec![None]),
                Stance::Goto(goal) => walk_to(goal),
                Stance::Guard(radius) if rules.grid.distance(placement.at, unit.at) > radius => {
                    walk_to(placement.at);
                }
                Stance::Guard(radius) => {
                    let steps = rules.grid.neighbours(unit.at);
                    let near =
                        steps.filter(|&(_, to)| rules.grid.distance(placement.at, to) <= radius);
                    leashes.insert(id, near.map(|(step, _)| Some(step)).chain([None]).collect());
                }
            }
        }
        let mut walkers = walkers.into_iter();
        for ((goal, _), units) in walkers.by_ref().take(MAX_SEARCHED / rules.grid.area()) {
            leashes.extend(search_ways(rules, battle, goal, &units));
        }
        for ((goal, _), units) in walkers {
            for (id, at) in units {
                let left = rules.grid.distance(at, goal);
                let steps = rules.grid.neighbours(at);
                let closer = steps.filter(|&(_, to)| rules.grid.distance(to, goal) < left);
                leashes.insert(id, leash(rules, battle, id, closer));
            }
        }
        Self(leashes)
    }

    #[inline]
    pub fn allow(&self, order: &Order) -> bool {
        self.0.get(&order.unit).is_none_or(|steps| steps.contains(&order.step))
    }
}

/// The first steps of the best walks to `goal`, for some `units` of one kind.
fn search_ways(
    rules: &Tactics,
    battle: &Battle,
    goal: Cell,
    units: &[(UnitId, Cell)],
) -> Vec<(UnitId, Vec<Option<Direction>>)> {
    let cost = |cell| {
        let detour = match rules.occupant(battle, cell) {
            None => 0,
            Some(other) if rules.kind(other).moves && battle.stance(other) != Stance::Hold => {
                DETOUR_ROUND_A_WALKER
            }
            Some(_) => DETOUR_ROUND_A_FIXTURE,
        };
        Some(rules.step_weight(cell, rules.spare_points(battle, units[0].0))? + detour)
    };
    let mut unreached: BTreeSet<Cell> = units.iter().map(|&(_, at)| at).collect();
    let is_last = |cell| unreached.remove(&cell) && unreached.is_empty();
    let field = DistanceField::weighted(&rules.grid, [goal], cost, is_last);
    units
        .iter()
        .map(|&(id, at)| (id, leash(rules, battle, id, field.best_steps(at, cost))))
        .collect()
}

/// The unit has to take one of `steps`, and stays only if none is free to take.
fn leash(
    rules: &Tactics,
    battle: &Battle,
    unit: UnitId,
    steps: impl Iterator<Item = (Direction, Cell)>,
) -> Vec<Option<Direction>> {
    let (mut allowed, mut must_wait) = (Vec::new(), true);
    for (step, to) in steps {
        allowed.push(Some(step));
        let can_pay = rules.allows(battle, &Order::hold(unit).moving(step));
        must_wait &= !can_pay || rules.occupant(battle, to).is_some();
    }
    if must_wait {
        allowed.push(None);
    }
    allowed
}
