//! What `simulate` counts in a battle.

use super::goals;
use crate::{
    grid::{Cell, Offset},
    report::{Tally, tally::KindTally},
    rules::tactics::{Action, Event, Tactics, TextId, UnitId},
};

/// Inlined where the resolver makes the event, so that only one arm is left there, and the event
/// itself is never built.
#[inline(always)]
pub fn count_event(rules: &Tactics, event: &Event, tally: &mut Tally) {
    let incidents = &mut tally.incidents;
    match *event {
        // Both units report a swap.
        Event::Moved { unit, swapped_with: Some(other), .. } if unit < other => {
            if rules.team(unit) == rules.team(other) {
                incidents.friendly_swaps += 1;
            } else {
                incidents.enemy_swaps += 1;
            }
        }
        Event::LostContest { .. } => incidents.contests += 1,
        Event::Fizzled { .. } => {
            incidents.attacks += 1;
            incidents.fizzled += 1;
        }
        Event::Misfired { .. } | Event::Cast { .. } => incidents.attacks += 1,
        Event::Shot { drift, .. } => {
            incidents.attacks += 1;
            incidents.shots += 1;
            incidents.scatters += u64::from(drift != Offset::ZERO);
            tally.contacts += 1;
        }
        Event::Struck { unit, victim, action, blow, hit } => {
            // A shot was counted when it went off.
            if action == Action::Melee {
                incidents.attacks += 1;
                incidents.charges += u64::from(blow.speed > 0);
                tally.contacts += 1;
            }
            count_damage(rules, unit, victim, u32::from(hit) * blow.damage, tally);
        }
        Event::Affected { unit, victim, damage, .. } => {
            tally.contacts += u64::from(rules.team(unit) != rules.team(victim));
            count_damage(rules, unit, victim, damage, tally);
        }
        Event::Exposed { unit, damage, .. } => {
            kind_of(rules, unit, tally).damage_taken += u64::from(damage);
        }
        Event::Died { unit, at } => count_death(rules, unit, at, tally),
        Event::Arrived { unit, .. } => kind_of(rules, unit, tally).fielded += 1,
        Event::Decided { goal } => count_goal(rules, goal, tally),
        _ => {}
    }
}

/// Counts the units that began a match, and with the first match notes what the scenario has.
pub fn count_match(rules: &Tactics, tally: &mut Tally) {
    for unit in rules.unit_ids().filter(|&unit| !rules.is_reserve(unit)) {
        kind_of(rules, unit, tally).fielded += 1;
    }
    if tally.grid.is_none() {
        tally.grid = Some(rules.grid.clone());
        tally.kind_names = rules.kinds.iter().map(|kind| kind.name.clone()).collect();
        for label in goals::labels(rules).into_values() {
            tally.goals.entry(label).or_default();
        }
    }
}

#[inline]
fn kind_of<'a>(rules: &Tactics, unit: UnitId, tally: &'a mut Tally) -> &'a mut KindTally {
    tally.kind(rules.placements[unit.index()].kind.into())
}

#[inline]
fn count_damage(rules: &Tactics, unit: UnitId, victim: UnitId, damage: u32, tally: &mut Tally) {
    kind_of(rules, unit, tally).damage_dealt += u64::from(damage);
    kind_of(rules, victim, tally).damage_taken += u64::from(damage);
}

fn count_death(rules: &Tactics, unit: UnitId, at: Cell, tally: &mut Tally) {
    kind_of(rules, unit, tally).died += 1;
    *tally.deaths.entry(at).or_default() += 1;
}

/// A trigger fires at most once in a match, so this may go by name.
#[cold]
fn count_goal(rules: &Tactics, goal: TextId, tally: &mut Tally) {
    if let Some(label) = goals::labels(rules).remove(&goal) {
        *tally.goals.entry(label).or_default() += 1;
    }
}
