//! Where each of a seat's units ends its move, so that none is in another's way.

use std::collections::{BTreeMap, VecDeque};

use super::{
    closing::Closing,
    fighter::Fighter,
    ground::Ground,
    intent::Intent,
    walking::{self, Heading, Journey},
};
use crate::{grid::Cell, rules::tactics::OrderQueue};

/// A unit with the steps that it would take, best first. With none, it stays.
struct Mover<'a> {
    unit: Fighter<'a>,
    queue: &'a OrderQueue,
    steps: Vec<Cell>,
}

/// Works out the movers one by one, each in the light of those before.
struct Traffic<'a> {
    ground: Ground<'a>,
    closing: Closing<'a>,
    /// Of the walkers that have more than a step to go.
    journeys: Vec<Journey>,
    movers: Vec<Mover<'a>>,
}

/// Each of one seat's `units`, with the cell that it heads for or stays on.
pub fn destinations<'a>(
    units: &[(Fighter<'a>, &'a OrderQueue)],
) -> Vec<(Fighter<'a>, &'a OrderQueue, Cell)> {
    let Some(&(anyone, _)) = units.first() else { return Vec::new() };
    let mut traffic = Traffic::new(anyone, units);
    let mut intents: Vec<_> =
        units.iter().map(|&(unit, queue)| (unit, queue, Intent::of(unit, queue))).collect();
    // Those with the least way to go choose first, and the others go round them.
    intents.sort_by_key(|(unit, _, intent)| intent.steps_left(*unit));
    for (unit, _, intent) in &intents {
        if let Intent::Walk(path) = intent
            && path.len() > 1
        {
            traffic.journeys.push(Journey { from: unit.at, goal: path[path.len() - 1] });
        }
    }
    for (unit, queue, intent) in intents {
        traffic.add(unit, queue, intent);
    }
    let ends = share_out(&traffic.movers);
    traffic
        .movers
        .into_iter()
        .zip(ends)
        .map(|(mover, end)| (mover.unit, mover.queue, end))
        .collect()
}

impl<'a> Traffic<'a> {
    fn new(anyone: Fighter<'a>, units: &[(Fighter<'a>, &OrderQueue)]) -> Self {
        let mut ground = Ground::new(&anyone.rules.grid);
        // A friend whose plans are not known is taken to stay.
        for (id, friend) in anyone.battle.units().filter(|&(id, _)| !anyone.is_enemy(id)) {
            if units.binary_search_by_key(&id, |(unit, _)| unit.id).is_err() {
                ground.hold(friend.at);
            }
        }
        Self { ground, closing: Closing::default(), journeys: Vec::new(), movers: Vec::new() }
    }

    fn add(&mut self, unit: Fighter<'a>, queue: &'a OrderQueue, intent: Intent<'a>) {
        let steps = match intent {
            Intent::Stand => Vec::new(),
            Intent::Walk(path) => self.walk(unit, path),
            Intent::Chase { quarry, arms } => {
                self.closing.chase(&mut self.ground, unit, quarry, &arms)
            }
            Intent::Engage { enemies, path } => {
                let fight = self.closing.engage(&mut self.ground, unit, &enemies);
                fight.unwrap_or_else(|| self.walk(unit, path))
            }
        };
        if steps.is_empty() && !self.ground.is_waited_on(unit.at) {
            self.ground.hold(unit.at);
        }
        self.movers.push(Mover { unit, queue, steps });
    }

    fn walk(&mut self, unit: Fighter<'a>, path: &VecDeque<Cell>) -> Vec<Cell> {
        let steps = match path.len() {
            0 => return Vec::new(),
            1 => self.arrive(unit, path[0]),
            _ => match walking::heading(&mut self.ground, unit, path) {
                Heading::Onward { next, landmark } => self.ground.steps_like(unit, next, landmark),
                Heading::Detour(next) if self.ground.is_waited_on(next) => {
                    self.change_places(unit, path, next)
                }
                Heading::Detour(next) => self.ground.steps_like(unit, next, next),
            },
        };
        if steps.is_empty() {
            self.ground.wait_on(unit.at);
            self.stop_followers(unit.at);
        }
        steps
    }

    /// Stops the line of movers that had counted on `cell` coming free, so that those still to
    /// choose know that they wait.
    fn stop_followers(&mut self, mut cell: Cell) {
        while let Some(follower) = self.movers.iter_mut().find(|mover| mover.steps == [cell]) {
            follower.steps.clear();
            cell = follower.unit.at;
            self.ground.wait_on(cell);
        }
    }

    /// The last step of a walk. It is taken even onto an enemy, since that is how one swaps.
    fn arrive(&mut self, unit: Fighter<'a>, goal: Cell) -> Vec<Cell> {
        if !unit.can_step(goal) || self.ground.is_held(goal) || self.ground.is_waited_on(goal) {
            return Vec::new();
        }
        if unit.has_enemy_on(goal) {
            // The step may well fail, so nobody can count on the cell behind it.
            self.ground.hold(unit.at);
        } else if walking::shuts_out(&mut self.ground, goal, &self.journeys) {
            return Vec::new();
        }
        self.ground.hold(goal);
        vec![goal]
    }

    /// Swaps `unit` with the friend that waits on `cell`, if that gains something and both can.
    fn change_places(&mut self, unit: Fighter<'a>, path: &VecDeque<Cell>, cell: Cell) -> Vec<Cell> {
        let Some(friend) = self.movers.iter().position(|mover| mover.unit.at == cell) else {
            return Vec::new();
        };
        let Mover { unit: other, queue, .. } = self.movers[friend];
        // With no further to go from there, it would only take the other's place in the line.
        let is_as_near = cell == path[0] && path.len() - 1 <= queue.path.len();
        if is_as_near || !unit.can_step(cell) || !other.can_step(unit.at) {
            return Vec::new();
        }
        self.stop_followers(unit.at);
        self.movers[friend].steps = vec![unit.at];
        self.ground.hold(cell);
        self.ground.hold(unit.at);
        vec![cell]
    }
}

/// Gives each mover the first of its steps that nobody else has. One that is left with none stays,
/// and whoever meant to follow it into its cell chooses again. Chains, swaps and rings need no
/// more.
fn share_out(movers: &[Mover<'_>]) -> Vec<Cell> {
    let mut ends: Vec<_> = movers.iter().map(|mover| mover.unit.at).collect();
    let mut claims = BTreeMap::new();
    let mut undecided: VecDeque<_> = (0..movers.len()).collect();
    while let Some(index) = undecided.pop_front() {
        let Mover { unit, steps, .. } = &movers[index];
        let free = steps.iter().find(|&cell| !claims.contains_key(cell));
        ends[index] = free.copied().unwrap_or(unit.at);
        if let Some(follower) = claims.insert(ends[index], index) {
            undecided.push_back(follower);
        }
    }
    ends
}
