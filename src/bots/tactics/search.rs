//! Searches both sides' simultaneous orders.
//!
//! Each side starts with a portfolio of plain plans. Regret matching finds how each should mix
//! them; each side then gains a plan improved unit by unit against the other's mix; and so on until
//! the work is spent. The bot draws its orders from the final mix, so that it cannot be read.

use super::{
    distance_maps::{DistanceMaps, longest_range},
    evaluation::Evaluator,
    greedy::{self, Style},
    regret,
    side::Side,
};
use crate::{
    bots::BotRng,
    grid::Cell,
    odds::DryRun,
    rules::{
        Dice, View,
        tactics::{Order, Orders, Tactics, UnitId},
    },
};

/// The enemy's first plans are plain ones, and it is supposed to play one of them this often.
/// Pure game theory would never lose to a trick, but would never punish a simple opponent either.
const PLAIN_PLANS: usize = 3;
const TRUST_IN_PLAIN_PLANS: f32 = 0.5;

/// A unit's order is weighed among this many of the nearest units.
const SCOPE: usize = 14;

/// How much to search.
#[derive(Clone, Copy)]
pub struct Budget {
    /// Orders to try, counting each unit in each dry run.
    pub work: u64,
    /// The most plans for each side.
    pub plans: usize,
    /// How many of the other side's plans each change to an order is tried against.
    pub replies: usize,
}

/// An order for every unit of the scenario. Each side reads only those of its own units.
type Plan = Vec<Order>;

/// A unit whose order is open to change.
struct Choice {
    unit: UnitId,
    options: Vec<Order>,
    scope: Vec<UnitId>,
}

/// One of the other side's plans, to try orders against.
struct Reply<'a> {
    plan: &'a Plan,
    weight: f32,
    dice: Dice,
}

struct Search<'a> {
    view: View<'a, Tactics>,
    dry_run: DryRun<'a>,
    evaluator: Evaluator<'a>,
    everyone: Vec<UnitId>,
    work_left: u64,
}

pub fn plan(view: View<'_, Tactics>, budget: Budget, rng: &mut BotRng) -> Orders {
    let View { rules, state, seat } = view;
    let maps: Vec<_> = rules.team_ids().map(|team| DistanceMaps::new(rules, state, team)).collect();
    let mut search = Search {
        view,
        dry_run: DryRun::new(rules, state),
        evaluator: Evaluator::new(&maps, rules.header.team(seat)),
        everyone: state.units().map(|(id, _)| id).collect(),
        work_left: budget.work,
    };
    let mut choices = Side::BOTH.map(|side| search.choices(side, &maps));
    let openings = search.openings(&maps, rng);
    let mut plans = [openings[PLAIN_PLANS - 1..].to_vec(), openings];
    let mut payoffs = Vec::new();
    let mut side = Side::Ours;
    loop {
        search.extend_payoffs(&mut payoffs, &plans, rng);
        let mixes = mixes(&payoffs);
        let favourite = &plans[side][regret::pick(&mixes[side], rng)];
        if search.work_left == 0 || plans[side].len() >= budget.plans {
            let chosen = &plans[Side::Ours][regret::pick(&mixes[Side::Ours], rng)];
            return chosen
                .iter()
                .filter(|order| rules.owner(order.unit) == seat)
                .copied()
                .collect();
        }
        let mut replies = Vec::new();
        for same in
            regret::sample(&mixes[side.other()], budget.replies, rng).chunk_by(|a, b| a == b)
        {
            let plan = &plans[side.other()][same[0]];
            replies.push(Reply { plan, weight: same.len() as f32, dice: rng.dice() });
        }
        // Equally good orders must not favour a direction, or one side of a map has an edge.
        rng.shuffle(&mut choices[side]);
        for choice in &mut choices[side] {
            rng.shuffle(&mut choice.options);
        }
        let improved = search.improve(side, favourite.clone(), &choices[side], &replies);
        plans[side].push(improved);
        side = side.other();
    }
}

/// Each side's mix, when the enemy plays a plain plan part of the time and its best otherwise.
fn mixes(payoffs: &[Vec<f32>]) -> [Vec<f32>; 2] {
    let blend = |row: &Vec<f32>| {
        let against_plain = row[..PLAIN_PLANS].iter().sum::<f32>() / PLAIN_PLANS as f32;
        row.iter().map(|payoff| payoff + TRUST_IN_PLAIN_PLANS * (against_plain - payoff)).collect()
    };
    let [ours, mut theirs] = regret::solve(&payoffs.iter().map(blend).collect::<Vec<_>>());
    for (place, share) in theirs.iter_mut().enumerate() {
        let plain = if place < PLAIN_PLANS { 1.0 / PLAIN_PLANS as f32 } else { 0.0 };
        *share += TRUST_IN_PLAIN_PLANS * (plain - *share);
    }
    [ours, theirs]
}

impl Search<'_> {
    fn side(&self, unit: UnitId) -> Side {
        let View { rules, seat, .. } = self.view;
        Side::of(rules.team(unit), rules.header.team(seat))
    }

    /// Whether the search picks the unit's orders, as it does for all but those of allies.
    fn is_searched(&self, unit: UnitId) -> bool {
        self.side(unit) == Side::Theirs || self.view.rules.owner(unit) == self.view.seat
    }

    /// The plain plans, and then one in each other style. Allies always play plainly.
    fn openings(&self, maps: &[DistanceMaps<'_>], rng: &mut BotRng) -> Vec<Plan> {
        let View { rules, seat, .. } = self.view;
        let mut plans = Vec::new();
        let mut plan: Plan = rules.unit_ids().map(Order::hold).collect();
        for style in [Style::PLAIN; PLAIN_PLANS].into_iter().chain(Style::OTHERS) {
            let is_plain = plans.len() < PLAIN_PLANS;
            let is_open = |unit| is_plain || self.is_searched(unit);
            for maps in maps {
                let stays = is_plain && maps.team != rules.header.team(seat) && maps.is_dug_in();
                let style = if stays { Style::DUG_IN } else { style };
                for order in greedy::plan(maps, style, is_open, rng) {
                    plan[order.unit.index()] = order;
                }
            }
            plans.push(plan.clone());
        }
        plans
    }

    /// The units of `side` whose orders are open to change: in a large battle, only the engaged.
    fn choices(&self, side: Side, maps: &[DistanceMaps<'_>]) -> Vec<Choice> {
        let View { rules, state, .. } = self.view;
        let is_large = self.everyone.len() > 3 * SCOPE;
        let mut choices = Vec::new();
        for (id, unit) in state.units() {
            if self.side(id) != side || !self.is_searched(id) {
                continue;
            }
            let maps = &maps[rules.team(id).index()];
            let is_engaged = maps.to_enemy(unit.at) <= longest_range(rules, id) as f32 + 2.0;
            if is_engaged || !is_large {
                let mut options = rules.options(state, id);
                options.retain(|order| maps.leashes.allow(order));
                choices.push(Choice { unit: id, options, scope: self.scope(id, unit.at) });
            }
        }
        choices
    }

    /// The units among which the order of `unit` is weighed.
    fn scope(&self, unit: UnitId, at: Cell) -> Vec<UnitId> {
        if self.everyone.len() <= SCOPE {
            return self.everyone.clone();
        }
        let View { rules, state, .. } = self.view;
        let reach = longest_range(rules, unit) + 3;
        let mut near = rules.units_near(state, at, reach.max(6));
        // Of those as near, enemies first: going by the list would favour one player.
        near.sort_by_key(|&other| {
            let distance = state.unit(other).map(|it| rules.grid.distance(at, it.at));
            (distance, self.side(other) == self.side(unit))
        });
        near.truncate(SCOPE);
        near
    }

    /// The value for our side when the units in `scope` follow their side's plan.
    fn evaluate(&mut self, plans: [&Plan; 2], scope: Option<&[UnitId]>, dice: Dice) -> f32 {
        let (rules, scope) = (self.view.rules, scope.unwrap_or(&self.everyone));
        let team = rules.header.team(self.view.seat);
        // A dry run has a fixed cost too, which matters once few units are left.
        self.work_left = self.work_left.saturating_sub(scope.len() as u64 + 3);
        let orders =
            scope.iter().map(|&unit| plans[Side::of(rules.team(unit), team)][unit.index()]);
        self.dry_run.run(orders, dice, &mut ());
        self.evaluator.value(&mut self.dry_run, scope)
    }

    /// Extends the table to every pair of plans.
    fn extend_payoffs(
        &mut self,
        payoffs: &mut Vec<Vec<f32>>,
        plans: &[Vec<Plan>; 2],
        rng: &mut BotRng,
    ) {
        let [our_plans, their_plans] = plans;
        payoffs.resize(our_plans.len(), Vec::new());
        for (row, ours) in payoffs.iter_mut().zip(our_plans) {
            for theirs in &their_plans[row.len()..] {
                // Twice, to even out tied contests.
                let first = self.evaluate([ours, theirs], None, rng.dice());
                let second = self.evaluate([ours, theirs], None, rng.dice());
                row.push(first + second);
            }
        }
        let pairs = our_plans.len() * their_plans.len();
        self.work_left = self.work_left.saturating_sub(2 * pairs as u64);
    }

    /// Gives each unit in turn its best order against the weighted `replies`.
    fn improve(
        &mut self,
        side: Side,
        mut plan: Plan,
        choices: &[Choice],
        replies: &[Reply<'_>],
    ) -> Plan {
        for Choice { unit, options, scope } in choices {
            let current = plan[unit.index()];
            let (mut best, mut best_value) = (current, f32::MIN);
            for &option in [current].iter().chain(options) {
                if self.work_left == 0 {
                    break;
                }
                plan[unit.index()] = option;
                let mut value = 0.0;
                for reply in replies {
                    let plans = match side {
                        Side::Ours => [&plan, reply.plan],
                        Side::Theirs => [reply.plan, &plan],
                    };
                    value +=
                        side.sign() * reply.weight * self.evaluate(plans, Some(scope), reply.dice);
                }
                // An attack that meets nobody costs nothing, and may catch a move not thought of.
                if option.attack.is_some() {
                    value += 1e-3;
                }
                if value > best_value + 1e-4 {
                    (best, best_value) = (option, value);
                }
            }
            plan[unit.index()] = best;
        }
        plan
    }
}
