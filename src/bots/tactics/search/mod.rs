//! Searches both sides' simultaneous orders.
//!
//! First it plays the postures of both sides against each other for some rounds, to see who should
//! attack, guard, escort or run. Their orders for this round are the plans from which it starts.
//! Each side then keeps gaining a plan, improved unit by unit against the other's, until the work
//! is spent.

mod budget;
mod crowd;
mod equilibrium;
mod field;
mod habits;
mod lookahead;
mod regret;
mod response;
mod second_round;
mod urgency;

pub use self::{budget::Budget, field::Field};
use self::{
    equilibrium::Matrix,
    field::{Plan, Roles},
    response::Responder,
};
use super::{
    evaluation::{MAX_SCOPE, network::Network},
    roles::Posture,
    side::Side,
};
use crate::bots::BotRng;

/// How many of each side's best postures give it a plan to start from.
const OPENINGS: usize = 5;
/// The steps that twelve units have between them, without diagonals. A round with more gets more work.
const USUAL_STEPS: u32 = 60;
/// How many plain plans are expected of the enemy.
const PLAIN_PLANS: usize = 2;

/// What a search comes to.
pub struct Decision {
    /// For each side, drawn from its mix so that the other cannot read it.
    pub plans: [Plan; 2],
    /// How much better that draw is for our side than the average one.
    #[cfg_attr(not(any(feature = "fitting", test)), expect(dead_code))]
    pub luck: f32,
}

impl Field<'_> {
    pub fn search(&self, network: &Network, budget: Budget, rng: &mut BotRng) -> Decision {
        let mut budget = self.adapt(budget);
        if rng.fraction() >= budget.attention {
            let plan = |side| self.plain_plan(side, &self.roles(side, Posture::Usual), rng);
            return Decision { plans: Side::BOTH.map(plan), luck: 0.0 };
        }
        if !self.stays_small() {
            budget = Budget { playouts: 0, guesses: 0, trials: 0, ..budget };
        }
        if self.battle.units().count() > MAX_SCOPE {
            budget.postures = 1;
            let (mut responder, plans) = self.begin(network, budget, rng);
            return crowd::search(&mut responder, plans, &self.plain_habit(rng), budget, rng);
        }
        budget.work = budget.work.max(budget.work * self.steps_to_weigh() / USUAL_STEPS);
        let mut matrix = self.matrix(network, budget, rng);
        if budget.trials > 0 {
            second_round::revise(self, network, &mut matrix, budget.trials, rng);
        }
        matrix.decide(rng)
    }

    fn steps_to_weigh(&self) -> u32 {
        let each = 1 + self.context.rules.grid.adjacency().directions().len();
        (each * self.battle.units().count()) as u32
    }

    /// Whether later positions are cheap to set up, and can be judged as a whole.
    fn stays_small(&self) -> bool {
        let reserves = self.context.rules.reserves_to_come(self.battle).count();
        self.context.geometry.is_small() && self.battle.units().count() + reserves <= MAX_SCOPE
    }

    fn matrix(&self, network: &Network, budget: Budget, rng: &mut BotRng) -> Matrix {
        let (mut responder, plans) = self.begin(network, budget, rng);
        let mut expected: Vec<_> = (0..PLAIN_PLANS).map(|_| self.plain_habit(rng)).collect();
        expected.extend(self.guessed_habits(network, budget.guesses, rng));
        let mut matrix = Matrix::new(plans, expected, budget);
        matrix.grow(&mut responder, rng);
        matrix
    }

    /// Settles the roles, and gives each side's first plans.
    fn begin<'a>(
        &'a self,
        network: &'a Network,
        budget: Budget,
        rng: &mut BotRng,
    ) -> (Responder<'a>, [Vec<Plan>; 2]) {
        let impatience = urgency::impatience(self, budget.patience);
        let options = Side::BOTH.map(|side| {
            let will_do = |posture: &Posture| impatience[side] < 1.0 || !posture.is_passive();
            lookahead::options(
                self,
                side,
                Posture::ALL.into_iter().filter(will_do),
                budget.postures,
            )
        });
        let options = lookahead::rank(self, network, options, budget.playouts, rng);
        let plans = Side::BOTH.map(|side| {
            let openings = options[side].iter().take(OPENINGS);
            openings.map(|roles| self.plain_plan(side, roles, rng)).collect::<Vec<_>>()
        });
        let mut responder =
            Responder::new(self, network, budget.work, options.each_ref().map(|it| &it[0]));
        let outlook = responder.outlook(plans.each_ref().map(|it| &it[0]), rng.dice());
        responder.pulls =
            Side::BOTH.map(|side| urgency::pull(impatience[side], side.sign() * outlook));
        (responder, plans)
    }
}
