//! Solves a puzzle by playing every set of orders that makes a difference, round after round.

use std::collections::BTreeMap;

use super::{Action, Attack, Battle, Order, Orders, Puzzle, Round, Tactics, Target, UnitId};
use crate::rules::{Dice, Fingerprint, Outcome, Ruleset};

/// A puzzle has no luck, so any dice will do.
const DICE: Dice = Dice(0);
const MAX_ROUNDS_PLAYED: u32 = 3_000_000;
const MAX_POSITIONS: usize = 200_000;

/// The simplest way to win: the fewest rounds, and then the fewest steps and attacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Solution {
    /// The solver's orders for each round.
    pub line: Vec<Orders>,
    /// How many lines win as soon. Attacks that reach nobody are not counted as different.
    pub ways: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the puzzle has more lines of play than the solver can try")]
pub(crate) struct TooManyLines;

/// The lines that lead to one position, or to a win.
#[derive(Clone, Default)]
struct Lines {
    simplest: Vec<Orders>,
    /// The steps and attacks in that one.
    effort: usize,
    count: u64,
}

impl Lines {
    /// Takes in the lines that play `orders` after those `before`.
    fn add(&mut self, before: &Self, orders: &[Order]) {
        let parts = |it: &Order| usize::from(it.step.is_some()) + usize::from(it.attack.is_some());
        let effort = before.effort + orders.iter().map(parts).sum::<usize>();
        if self.count == 0 || effort < self.effort {
            self.simplest.clone_from(&before.simplest);
            self.simplest.push(orders.iter().copied().collect());
            self.effort = effort;
        }
        self.count = self.count.saturating_add(before.count);
    }
}

struct Solver<'a> {
    rules: &'a Tactics,
    round: Round,
    rounds_played: u32,
    /// By their hash: the positions after the round being tried.
    open: BTreeMap<String, (Battle, Lines)>,
    wins: Lines,
}

impl Tactics {
    /// How to win a puzzle from `battle`, or `None` if that cannot be done.
    pub(crate) fn solve(&self, battle: &Battle) -> Result<Option<Solution>, TooManyLines> {
        let mut solver = Solver {
            rules: self,
            round: Round::default(),
            rounds_played: 0,
            open: BTreeMap::new(),
            wins: Lines::default(),
        };
        solver.try_round(battle, &Lines { count: 1, ..Lines::default() })?;
        while solver.wins.count == 0 && !solver.open.is_empty() {
            for (battle, lines) in std::mem::take(&mut solver.open).into_values() {
                solver.try_round(&battle, &lines)?;
            }
        }
        let Lines { simplest, count, .. } = solver.wins;
        Ok((count > 0).then_some(Solution { line: simplest, ways: count }))
    }
}

impl Solver<'_> {
    /// Tries each set of steps, and with it each set of the attacks that then reach someone.
    fn try_round(&mut self, battle: &Battle, lines: &Lines) -> Result<(), TooManyLines> {
        let rules = self.rules;
        let own = battle.units().filter(|&(id, _)| rules.owner(id) == Puzzle::SOLVER);
        let steps: Vec<_> = own.map(|(id, _)| steps_of(rules, battle, id)).collect();
        for steps in combinations(&steps) {
            let moved = self.after_movement(battle, &steps);
            let armed: Vec<_> = steps.iter().map(|&it| arm(rules, battle, &moved, it)).collect();
            for orders in combinations(&armed) {
                self.try_orders(battle, lines, &orders)?;
            }
        }
        Ok(())
    }

    fn try_orders(
        &mut self,
        battle: &Battle,
        lines: &Lines,
        orders: &[Order],
    ) -> Result<(), TooManyLines> {
        self.rounds_played += 1;
        if self.rounds_played > MAX_ROUNDS_PLAYED || self.open.len() > MAX_POSITIONS {
            return Err(TooManyLines);
        }
        match self.play(battle, orders) {
            (_, Some(outcome)) if outcome.winners.contains(&Puzzle::SOLVER) => {
                self.wins.add(lines, orders);
                self.open.clear();
            }
            // After a win, no later round is tried.
            (after, None) if self.wins.count == 0 => {
                let hash = Fingerprint::of(self.rules, &after);
                self.open.entry(hash).or_insert((after, Lines::default())).1.add(lines, orders);
            }
            _ => {}
        }
        Ok(())
    }

    fn take(&mut self, battle: &Battle, orders: &[Order]) {
        self.round.clear();
        for order in orders.iter().copied().chain(self.rules.shown_orders(battle)) {
            self.round.take(order);
        }
    }

    fn after_movement(&mut self, battle: &Battle, steps: &[Order]) -> Battle {
        let mut moved = battle.clone();
        self.take(battle, steps);
        self.round.begin(self.rules, battle);
        self.rules.move_units(&mut moved, &mut self.round, DICE, &mut ());
        moved
    }

    fn play(&mut self, battle: &Battle, orders: &[Order]) -> (Battle, Option<Outcome>) {
        let mut after = battle.clone();
        self.take(battle, orders);
        for stage in 0..Tactics::STAGES.len() {
            self.rules.resolve(stage, &mut after, &mut self.round, DICE, &mut ());
        }
        let outcome = self.rules.judge(&mut after, &mut ());
        (after, outcome)
    }
}

/// Holding, and each step onto open ground that the unit can afford.
fn steps_of(rules: &Tactics, battle: &Battle, id: UnitId) -> Vec<Order> {
    let ways = battle.unit(id).into_iter().flat_map(|unit| rules.grid.neighbours(unit.at));
    let steps = ways.map(|(direction, _)| Order::hold(id).moving(direction));
    let allowed = steps.filter(|order| rules.allows(battle, order));
    std::iter::once(Order::hold(id)).chain(allowed).collect()
}

/// `order` alone, and with each attack that goes off once everyone has `moved`, even at a friend.
fn arm(rules: &Tactics, battle: &Battle, moved: &Battle, order: Order) -> Vec<Order> {
    let attacks = rules.actions(order.unit).flat_map(|action| attacks_with(rules, moved, action));
    let armed = attacks
        .filter(|&attack| rules.aim(moved, order.unit, attack).is_ok())
        .map(|attack| order.attacking(attack))
        .filter(|armed| rules.allows(battle, armed));
    std::iter::once(order).chain(armed).collect()
}

/// Aiming at a cell does no more than naming whoever is on it, unless a spell has an area.
fn attacks_with(rules: &Tactics, battle: &Battle, action: Action) -> Vec<Attack> {
    match action {
        Action::Cast(spell) if rules.spell(spell).area > 0 => {
            let cells = rules.grid.adjacency().disc(rules.spell(spell).range);
            cells.map(|offset| action.at(Target::Cell(offset))).collect()
        }
        _ => battle.units().map(|(id, _)| action.at(Target::Unit(id))).collect(),
    }
}

/// Each way to take one order from each list. None is empty.
fn combinations(lists: &[Vec<Order>]) -> impl Iterator<Item = Vec<Order>> {
    let count = lists.iter().map(Vec::len).fold(1, usize::saturating_mul);
    (0..count).map(move |mut number| {
        let pick = |list: &Vec<Order>| {
            let order = list[number % list.len()];
            number /= list.len();
            order
        };
        lists.iter().map(pick).collect()
    })
}
