//! How hard each unit is pulled where its role leads.
//!
//! To wait is often best, and two players who know it would never meet. So the pull grows as the
//! battle falls behind a schedule, and most for the side that has least to lose by forcing it.

use super::Field;
use crate::{bots::tactics::side::Side, rules::tactics::AtLimit};

/// What a step is worth, beside the chance of winning, which spans 2: at first, and what it has
/// gained once patience has run out.
const FIRST_PULL: f32 = 0.003;
const LATER_PULL: f32 = 0.01;
const STRONGEST_PULL: f32 = 0.5;
/// How many times as much is added for a side that is sure to win.
const PULL_OF_A_LEAD: f32 = 4.0;
/// The schedule: the rounds for the armies to meet, and for all their hit points to be lost, which
/// takes a crowd longer.
const ROUNDS_TO_MEET: f32 = 4.0;
const ROUNDS_TO_FIGHT: f32 = 27.0;
const ROUNDS_FOR_A_UNIT: f32 = 0.25;

/// By side: 0 while the battle keeps to the schedule or time is on that side, and 1 once it is
/// `patience` rounds behind.
pub fn impatience(field: &Field<'_>, patience: f32) -> [f32; 2] {
    let impatience = rounds_behind(field) / patience;
    Side::BOTH.map(|side| match field.context.rules.settings.at_limit {
        AtLimit::Team(winner) if Side::of(winner, field.team) == side => 0.0,
        _ => impatience,
    })
}

/// For a side that expects the result `outlook`.
pub fn pull(impatience: f32, outlook: f32) -> f32 {
    let pull = FIRST_PULL + LATER_PULL * impatience.powi(2);
    (pull * (1.0 + PULL_OF_A_LEAD * outlook.max(0.0).powi(2))).min(STRONGEST_PULL)
}

pub fn rounds_behind(&Field { context, battle, .. }: &Field<'_>) -> f32 {
    let rules = context.rules;
    let (mut left, mut full) = (0.0, 0.0);
    for id in rules.unit_ids().filter(|&id| battle.unit(id).is_some() || battle.has_died(id)) {
        left += battle.unit(id).map_or(0.0, |unit| unit.hp as f32);
        full += rules.kind(id).hp as f32;
    }
    let to_fight = ROUNDS_TO_FIGHT + ROUNDS_FOR_A_UNIT * rules.placements.len() as f32;
    let due = ROUNDS_TO_MEET + to_fight * (1.0 - left / full);
    (battle.rounds_played() as f32 - due).max(0.0)
}
