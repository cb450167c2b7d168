//! Searches a battle that is small enough to judge as a whole.
//!
//! Regret matching finds how each side should mix its plans; one side then gains a plan that is
//! better against the other's mix; and so on in turn.

use super::{
    Budget, Decision, Plan, regret,
    response::{Reply, Responder},
};
use crate::bots::{BotRng, tactics::side::Side};

/// After so many plans in a row that it had already, the search has found all that it will.
const MAX_REPEATS: usize = 6;

/// The round as a game between the plans found so far.
pub struct Matrix {
    pub plans: [Vec<Plan>; 2],
    /// What our side gets. It has the rows.
    pub payoffs: Vec<Vec<f32>>,
    /// The enemy's plans that are expected of it. The likelier ones are listed more than once.
    expected: Vec<usize>,
    budget: Budget,
}

impl Matrix {
    pub fn new(plans: [Vec<Plan>; 2], expected: Vec<Plan>, budget: Budget) -> Self {
        let mut matrix =
            Self { plans: Default::default(), payoffs: Vec::new(), expected: Vec::new(), budget };
        for (side, plans) in Side::BOTH.into_iter().zip(plans) {
            for plan in plans {
                matrix.add(side, plan);
            }
        }
        matrix.expected = expected.into_iter().map(|it| matrix.add(Side::Theirs, it)).collect();
        matrix
    }

    /// Gives the plan's place, at which it may have been already.
    fn add(&mut self, side: Side, plan: Plan) -> usize {
        let plans = &mut self.plans[side];
        plans.iter().position(|known| *known == plan).unwrap_or_else(|| {
            plans.push(plan);
            plans.len() - 1
        })
    }

    /// Adds plans until the work is spent.
    pub fn grow(&mut self, responder: &mut Responder<'_>, rng: &mut BotRng) {
        let field = responder.field;
        let everyone = field.everyone();
        let mut choices = Side::BOTH.map(|side| {
            let mut choices = Vec::new();
            for situation in field.situations(side) {
                for &(id, at) in situation.friends.all() {
                    choices.push(Responder::choice(situation, id, at, everyone.clone()));
                }
            }
            choices
        });
        let (mut side, mut repeats) = (Side::Ours, 0);
        loop {
            self.payoffs.resize(self.plans[Side::Ours].len(), Vec::new());
            for (row, ours) in self.payoffs.iter_mut().zip(&self.plans[Side::Ours]) {
                for theirs in &self.plans[Side::Theirs][row.len()..] {
                    row.push(responder.evaluate([ours, theirs], &everyone, rng.dice()));
                }
            }
            responder.spend(self.payoffs.len() * self.payoffs[0].len() / 4);
            if responder.is_spent() || repeats >= MAX_REPEATS {
                return;
            }
            let mixes = self.mixes();
            let mut replies = Vec::new();
            let drawn = regret::sample(&mixes[side.other()], self.budget.replies, rng);
            for same in drawn.chunk_by(|a, b| a == b) {
                let plan = &self.plans[side.other()][same[0]];
                replies.push(Reply { plan, weight: same.len() as f32, dice: rng.dice() });
            }
            let favourite = self.plans[side][regret::pick(&mixes[side], rng)].clone();
            let improved = responder.improve(side, favourite, &mut choices[side], &replies, rng);
            let known = self.plans[side].len();
            repeats = if self.add(side, improved) < known { repeats + 1 } else { 0 };
            side = side.other();
        }
    }

    /// Each side's mix, when the enemy follows its habits as often as we trust it to, and else plays
    /// its best.
    pub fn mixes(&self) -> [Vec<f32>; 2] {
        let (columns, Budget { trust, spread, .. }) = (self.payoffs[0].len(), self.budget);
        let mut habits = vec![spread / columns as f32; columns];
        for &column in &self.expected {
            habits[column] += (1.0 - spread) / self.expected.len() as f32;
        }
        let blend = |row: &Vec<f32>| {
            let usual = regret::mean(row, &habits);
            row.iter().map(|payoff| payoff + trust * (usual - payoff)).collect()
        };
        let [ours, mut theirs] = regret::solve(&self.payoffs.iter().map(blend).collect::<Vec<_>>());
        for (share, habit) in theirs.iter_mut().zip(habits) {
            *share += trust * (habit - *share);
        }
        [ours, theirs]
    }

    pub fn decide(self, rng: &mut BotRng) -> Decision {
        let mixes = self.mixes();
        let [row, column] = mixes.each_ref().map(|mix| regret::pick(mix, rng));
        let luck = self.payoffs[row][column] - regret::value(&self.payoffs, &mixes);
        let [mut ours, mut theirs] = self.plans;
        Decision { plans: [ours.swap_remove(row), theirs.swap_remove(column)], luck }
    }
}
