//! The race to the goals, counted in rounds, and who can stop it.

use super::{
    MAX_SCOPE,
    course::{Course, Run, closeness},
    features::{Position, damped, flag},
    fighter::Fighter,
    network::squash,
};
use crate::bots::tactics::{goals::Demand, side::Side};

pub const UNIT_FEATURES: usize = 12;
pub const SIDE_FEATURES: usize = 23;

const NEVER: f32 = 99.0;

/// One unit's part in keeping the enemy from its goal.
#[derive(Clone, Copy)]
struct Watch {
    steps: f32,
    /// How many steps earlier than the first enemy it can be there.
    lead: f32,
    /// How many enemies have got past it.
    passed: f32,
}

/// A side's best hopes.
#[derive(Clone, Copy)]
struct Standing {
    demand: Option<Demand>,
    rounds: f32,
    /// The same for the runners that should live through their toll.
    sure_rounds: f32,
    /// And for those that have left every enemy behind.
    free_rounds: f32,
    /// The runners that come close behind the first, less the enemies that can meet them.
    surplus: f32,
    /// What those enemies deal in a round, as a share of those runners' hit points.
    resistance: f32,
    /// The best of each runner's [`closeness`], times its chance to get there.
    promise: f32,
    /// The sum of those.
    depth: f32,
    lead: f32,
    /// The share of the cells that enemies stand on.
    blocked: f32,
    rounds_to_hold: f32,
    /// How many runners it can lose.
    spare: f32,
}

pub struct Race {
    runs: [Option<Run>; MAX_SCOPE],
    watches: [Option<Watch>; MAX_SCOPE],
    standings: [Standing; 2],
    rounds_left: f32,
}

impl Race {
    pub fn new(position: &Position<'_>) -> Self {
        let none = Standing {
            demand: None,
            rounds: NEVER,
            sure_rounds: NEVER,
            free_rounds: NEVER,
            surplus: 0.0,
            resistance: 0.0,
            promise: 0.0,
            depth: 0.0,
            lead: 0.0,
            blocked: 0.0,
            rounds_to_hold: 0.0,
            spare: 0.0,
        };
        let mut race = Self {
            runs: [None; _],
            watches: [None; _],
            standings: [none; 2],
            rounds_left: position.rounds_left(),
        };
        for side in Side::BOTH {
            race.run(position, side);
        }
        race
    }

    fn run(&mut self, position: &Position<'_>, side: Side) {
        let Position { context, fighters, .. } = *position;
        let mut course: Option<Course<'_>> = None;
        let mut finishes = [(NEVER, NEVER); MAX_SCOPE];
        let mut runners = 0.0;
        for (slot, unit) in fighters.iter().enumerate().filter(|(_, it)| it.side == side) {
            let goals = context.goals(context.rules.team(unit.id));
            let Some(place) = goals.place_for(unit.id) else { continue };
            // Those with the same place come one after the other, and share the work.
            course.take_if(|course| !std::ptr::eq(course.place, place));
            let course = course.get_or_insert_with(|| Course::new(position, place, side));
            let Some((run, enemy_steps)) = course.run(position, unit) else { continue };
            self.runs[slot] = Some(run);
            runners += unit.alive;
            let standing = &mut self.standings[side];
            let promise = unit.alive * run.promise();
            standing.promise = standing.promise.max(promise);
            standing.depth += promise;
            if unit.alive < 0.5 {
                continue;
            }
            finishes[slot] = (run.rounds, if run.toll < 1.0 { run.rounds } else { NEVER });
            if run.lead >= 1.0 {
                standing.free_rounds = standing.free_rounds.min(run.rounds);
            }
            if run.rounds < standing.rounds {
                standing.demand = Some(place.demand);
                (standing.rounds, standing.lead) = (run.rounds, run.lead);
                (standing.blocked, standing.rounds_to_hold) =
                    (course.blocked, course.rounds_to_hold);
                for (watch, steps) in self.watches.iter_mut().zip(*enemy_steps) {
                    if let Some(steps) = steps {
                        *watch = Some(Watch { steps, lead: run.steps - steps, passed: 0.0 });
                    }
                }
            }
        }
        self.compare_numbers(fighters, side);
        let standing = &mut self.standings[side];
        let needed = match standing.demand {
            Some(Demand::Escape(need)) => need.saturating_sub(position.battle.escaped()).max(1),
            Some(_) => 1,
            None => return,
        };
        let last = (needed as usize).min(fighters.len()) - 1;
        let finishes = &mut finishes[..fighters.len()];
        standing.rounds = finishes.select_nth_unstable_by(last, |a, b| a.0.total_cmp(&b.0)).1.0;
        standing.sure_rounds =
            finishes.select_nth_unstable_by(last, |a, b| a.1.total_cmp(&b.1)).1.1;
        standing.depth /= needed as f32;
        standing.spare = (runners - needed as f32).max(0.0);
    }

    /// Sets the first wave of the side's runners against the enemies that can meet it.
    fn compare_numbers(&mut self, fighters: &[Fighter], side: Side) {
        let standing = &mut self.standings[side];
        if standing.demand.is_none() {
            return;
        }
        let runners = fighters.iter().zip(&self.runs).filter(|(unit, _)| unit.side == side);
        let runners = runners.filter_map(|(unit, run)| Some((unit, run.as_ref()?)));
        let (mut hp, mut firepower) = (0.0, 0.0);
        for (unit, _) in runners.clone().filter(|(_, run)| run.rounds <= standing.rounds + 2.0) {
            standing.surplus += unit.alive;
            hp += unit.alive * unit.hp;
        }
        for (guard, watch) in fighters.iter().zip(&mut self.watches) {
            let Some(watch) = watch.as_mut().filter(|_| guard.side != side) else { continue };
            let ahead = runners.clone().filter(|(_, run)| run.steps < watch.steps);
            watch.passed = ahead.map(|(unit, _)| unit.alive).sum();
            if watch.lead >= -1.0 {
                standing.surplus -= guard.alive;
                firepower += guard.alive * guard.firepower;
            }
        }
        standing.resistance = firepower / hp;
    }

    pub fn unit_features(&self, slot: usize) -> [f32; UNIT_FEATURES] {
        let mut features = [0.0; _];
        if let Some(run @ Run { steps, rounds, lead, toll, guards }) = self.runs[slot] {
            let near = closeness(rounds);
            features[..7].copy_from_slice(&[
                flag(steps == 0.0),
                near,
                (1.0 - steps / 16.0).max(0.0),
                squash(0.4 * lead),
                damped(toll),
                run.promise(),
                near / (1.0 + 2.0 * guards),
            ]);
        }
        if let Some(Watch { steps, lead, passed }) = self.watches[slot] {
            features[7..].copy_from_slice(&[
                flag(steps == 0.0),
                closeness(steps),
                (1.0 - steps / 16.0).max(0.0),
                squash(0.4 * lead),
                damped(passed),
            ]);
        }
        features
    }

    pub fn side_features(&self, side: Side) -> [f32; SIDE_FEATURES] {
        let (own, other) = (&self.standings[side], &self.standings[side.other()]);
        let Some(demand) = own.demand else { return [0.0; _] };
        let has_a_rival = flag(other.demand.is_some());
        [
            1.0,
            flag(matches!(demand, Demand::Hold(_))),
            flag(matches!(demand, Demand::Escape(_))),
            closeness(own.rounds),
            (1.0 - own.rounds / 20.0).max(0.0),
            closeness(own.sure_rounds),
            own.promise,
            damped(own.depth),
            squash(0.4 * own.lead),
            own.blocked,
            flag(own.blocked == 1.0),
            damped(0.4 * own.rounds_to_hold),
            damped(0.4 * own.spare),
            has_a_rival * squash(0.7 * (other.rounds - own.rounds)),
            has_a_rival * squash(0.7 * (other.sure_rounds - own.sure_rounds)),
            // Whether the rounds run out first.
            squash(0.3 * (own.rounds - self.rounds_left)) + 1.0,
            closeness(own.free_rounds),
            flag(own.rounds < other.rounds),
            flag(own.sure_rounds < other.sure_rounds),
            flag(own.sure_rounds < other.rounds),
            flag(own.free_rounds < other.rounds),
            squash(0.5 * own.surplus),
            damped(2.0 * own.resistance),
        ]
    }
}
