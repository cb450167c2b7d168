//! Searches both sides' simultaneous orders.
//!
//! Each side starts with a portfolio of plain plans. Regret matching finds how each should mix
//! them; each side then gains a plan improved unit by unit against the other's mix; and so on until
//! the work is spent. The bot draws its orders from the final mix, so that it cannot be read.

use super::{
    appraisal::Appraiser,
    bearings::{Bearings, longest_range},
    greedy::{self, Style},
    regret,
};
use crate::{
    bots::BotRng,
    odds::Trial,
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
    /// Orders to try, counting each unit in each trial.
    pub work: u64,
    /// The most plans for each side.
    pub plans: usize,
    /// How many of the other side's plans each change to an order is tried against.
    pub replies: usize,
}

const OURS: usize = 0;
const THEIRS: usize = 1;

/// An order for every unit of the scenario. Each side reads only those of its own units.
type Plan = Vec<Order>;

/// A unit whose order is open to change.
struct Choice {
    unit: UnitId,
    options: Vec<Order>,
    scope: Vec<UnitId>,
}

struct Search<'a> {
    view: View<'a, Tactics>,
    trial: Trial<'a>,
    appraiser: Appraiser<'a>,
    everyone: Vec<UnitId>,
    work_left: u64,
}

pub fn plan(view: View<'_, Tactics>, budget: Budget, rng: &mut BotRng) -> Orders {
    let View { rules, state, seat } = view;
    let bearings: Vec<_> = rules.team_ids().map(|team| Bearings::new(rules, state, team)).collect();
    let mut search = Search {
        view,
        trial: Trial::new(rules, state),
        appraiser: Appraiser::new(&bearings, rules.header.team(seat)),
        everyone: state.units().map(|(id, _)| id).collect(),
        work_left: budget.work,
    };
    let mut choices = [OURS, THEIRS].map(|side| search.choices(side, &bearings));
    let openings = search.openings(&bearings, rng);
    let mut plans = [openings[PLAIN_PLANS - 1..].to_vec(), openings];
    let mut payoffs = Vec::new();
    let mut side = OURS;
    loop {
        search.fill(&mut payoffs, &plans, rng);
        let mixes = mixes(&payoffs);
        let favourite = regret::sample(&mixes[side], 1, rng).sum::<usize>();
        if search.work_left == 0 || plans[side].len() >= budget.plans {
            let chosen = regret::sample(&mixes[OURS], 1, rng).sum::<usize>();
            return plans[OURS][chosen]
                .iter()
                .filter(|order| rules.owner(order.unit) == seat)
                .copied()
                .collect();
        }
        let replies: Vec<_> = regret::sample(&mixes[1 - side], budget.replies, rng).collect();
        let replies: Vec<_> = replies
            .chunk_by(|a, b| a == b)
            .map(|same| (&plans[1 - side][same[0]], same.len() as f32, rng.dice()))
            .collect();
        // Equally good orders must not favour a direction, or one side of a map has an edge.
        rng.shuffle(&mut choices[side]);
        choices[side].iter_mut().for_each(|choice| rng.shuffle(&mut choice.options));
        let improved =
            search.improve(side, plans[side][favourite].clone(), &choices[side], &replies);
        plans[side].push(improved);
        side = 1 - side;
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
    fn side(&self, unit: UnitId) -> usize {
        usize::from(self.view.rules.team(unit) != self.view.rules.header.team(self.view.seat))
    }

    /// The plain plans, and then one in each other style. Allies always play plainly.
    fn openings(&self, bearings: &[Bearings<'_>], rng: &mut BotRng) -> Vec<Plan> {
        let View { rules, seat, .. } = self.view;
        let mut plans: Vec<Plan> = Vec::new();
        for style in [Style::PLAIN; PLAIN_PLANS].into_iter().chain(Style::OTHERS) {
            let mut plan = plans
                .last()
                .cloned()
                .unwrap_or_else(|| rules.unit_ids().map(Order::hold).collect());
            let is_open = |unit| {
                plans.len() < PLAIN_PLANS || self.side(unit) == THEIRS || rules.owner(unit) == seat
            };
            for team in bearings {
                let stays = plans.len() < PLAIN_PLANS
                    && team.team != rules.header.team(seat)
                    && team.is_dug_in();
                for order in
                    greedy::plan(team, if stays { Style::DUG_IN } else { style }, is_open, rng)
                {
                    plan[order.unit.index()] = order;
                }
            }
            plans.push(plan);
        }
        plans
    }

    fn choices(&self, side: usize, bearings: &[Bearings<'_>]) -> Vec<Choice> {
        let View { rules, state, seat } = self.view;
        let is_small = self.everyone.len() <= SCOPE;
        let choice = |(unit, at)| {
            let reach = longest_range(rules, unit) + 3;
            let scope = match is_small {
                true => self.everyone.clone(),
                false => {
                    let mut near = rules.units_near(state, at, reach.max(6));
                    // Of those as near, enemies first: going by the list would favour one player.
                    near.sort_by_key(|&other| {
                        (
                            state.unit(other).map(|it| rules.grid.distance(at, it.at)),
                            self.side(other) == side,
                        )
                    });
                    near.truncate(SCOPE);
                    near
                }
            };
            Choice { unit, options: rules.options(state, unit), scope }
        };
        let open = state.units().filter(|&(id, unit)| {
            let is_engaged = bearings[rules.team(id).index()].to_enemy(unit.at)
                <= longest_range(rules, id) as f32 + 2.0;
            self.side(id) == side
                && (side == THEIRS || rules.owner(id) == seat)
                && (is_engaged || self.everyone.len() <= 3 * SCOPE)
        });
        open.map(|(id, unit)| (id, unit.at)).map(choice).collect()
    }

    /// The value for our side when the units in `scope` follow their side's plan.
    fn try_out(&mut self, plans: [&Plan; 2], scope: Option<&[UnitId]>, dice: Dice) -> f32 {
        let (rules, scope) = (self.view.rules, scope.unwrap_or(&self.everyone));
        let team = rules.header.team(self.view.seat);
        // A trial has a fixed cost too, which matters once few units are left.
        self.work_left = self.work_left.saturating_sub(scope.len() as u64 + 3);
        let orders =
            scope.iter().map(|&unit| plans[usize::from(rules.team(unit) != team)][unit.index()]);
        self.trial.run(orders, dice, &mut ());
        self.appraiser.value(&mut self.trial, scope)
    }

    /// Extends the table to every pair of plans.
    fn fill(&mut self, payoffs: &mut Vec<Vec<f32>>, plans: &[Vec<Plan>; 2], rng: &mut BotRng) {
        payoffs.resize(plans[OURS].len(), Vec::new());
        for (row, ours) in payoffs.iter_mut().zip(&plans[OURS]) {
            for theirs in &plans[THEIRS][row.len()..] {
                // Twice, to even out tied contests.
                row.push((0..2).map(|_| self.try_out([ours, theirs], None, rng.dice())).sum());
            }
        }
        self.work_left =
            self.work_left.saturating_sub((2 * payoffs.len() * plans[THEIRS].len()) as u64);
    }

    /// Gives each unit in turn its best order against the weighted `replies`.
    fn improve(
        &mut self,
        side: usize,
        mut plan: Plan,
        choices: &[Choice],
        replies: &[(&Plan, f32, Dice)],
    ) -> Plan {
        for Choice { unit, options, scope } in choices {
            let mut best = (f32::MIN, plan[unit.index()]);
            for &option in [best.1].iter().chain(options) {
                if self.work_left == 0 {
                    break;
                }
                plan[unit.index()] = option;
                let value = replies.iter().map(|&(reply, weight, dice)| match side {
                    OURS => weight * self.try_out([&plan, reply], Some(scope), dice),
                    _ => -weight * self.try_out([reply, &plan], Some(scope), dice),
                });
                // An attack that meets nobody costs nothing, and may catch a move not thought of.
                let value = value.sum::<f32>() + if option.attack.is_some() { 1e-3 } else { 0.0 };
                if value > best.0 + 1e-4 {
                    best = (value, option);
                }
            }
            plan[unit.index()] = best.1;
        }
        plan
    }
}
