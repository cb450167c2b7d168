//! What to expect of the enemy.
//!
//! A bot remembers nothing, so the only habit that it can see is never to have moved.

use super::{Budget, Field, Plan, Roles, regret};
use crate::bots::{
    BotRng,
    tactics::{
        evaluation::network::Network,
        roles::{Posture, Role},
        side::Side,
    },
};

/// After so many rounds on its starting cells, a player is as likely as not to stay there.
const ROUNDS_TO_BE_IDLE: u32 = 3;
/// There is no use in waiting for an idle enemy.
const IDLE_PATIENCE: f32 = 4.0;
const PLAIN_PLANS: usize = 2;
/// The work of a guess, and how many plans it gives.
const GUESS_WORK: u32 = 1500;
const GUESS_DRAWS: usize = 2;

impl Field<'_> {
    /// By seat: whether it is another player who has yet to leave their starting cells.
    fn idle_seats(&self) -> Vec<bool> {
        let rules = self.context.rules;
        let can_tell = self.battle.rounds_played() >= ROUNDS_TO_BE_IDLE;
        let mut is_idle = vec![can_tell; rules.header.seats.len()];
        is_idle[self.seat.index()] = false;
        for (id, unit) in self.battle.units() {
            is_idle[rules.owner(id).index()] &= unit.at == rules.placements[id.index()].at;
        }
        is_idle
    }

    pub(super) fn expect_the_idle_to_stay(&self, roles: &mut Roles) {
        let (rules, is_idle) = (self.context.rules, self.idle_seats());
        for (id, _) in self.battle.units().filter(|&(id, _)| is_idle[rules.owner(id).index()]) {
            roles[id.index()] = Role::Stand;
        }
    }

    /// If every enemy is idle, trusts them more with each round to stay so.
    pub(super) fn adapt(&self, budget: Budget) -> Budget {
        let (header, is_idle) = (&self.context.rules.header, self.idle_seats());
        if !header.seat_ids().all(|seat| header.team(seat) == self.team || is_idle[seat.index()]) {
            return budget;
        }
        let doubt =
            ROUNDS_TO_BE_IDLE as f32 / (ROUNDS_TO_BE_IDLE + self.battle.rounds_played()) as f32;
        Budget {
            guesses: 0,
            trials: 0,
            trust: budget.trust.max(1.0 - doubt),
            spread: doubt * budget.spread,
            patience: budget.patience.min(IDLE_PATIENCE),
            ..budget
        }
    }

    /// Plans that a simple enemy would make.
    pub(super) fn plain_habits(&self, rng: &mut BotRng) -> Vec<Plan> {
        let mut roles = self.roles(Side::Theirs, Posture::Usual);
        self.expect_the_idle_to_stay(&mut roles);
        (0..PLAIN_PLANS).map(|_| self.plain_plan(Side::Theirs, &roles, rng)).collect()
    }

    /// Plans that a thoughtful enemy would make, if there is only one other team.
    pub(super) fn guessed_habits(
        &self,
        network: &Network,
        guesses: usize,
        rng: &mut BotRng,
    ) -> Vec<Plan> {
        let enemy = self.situations(Side::Theirs).find_map(|it| it.friends.all().first());
        let Some(&(enemy, _)) = enemy.filter(|_| guesses > 0 && self.situations.len() == 2) else {
            return Vec::new();
        };
        let theirs = Field::new(self.context, self.battle, self.context.rules.owner(enemy), rng);
        let budget = Budget { work: GUESS_WORK, playouts: 0, ..Budget::NORMAL };
        let mut plans = Vec::new();
        for _ in 0..guesses {
            let matrix = theirs.matrix(network, budget, rng);
            let drawn = regret::sample(&matrix.mixes()[Side::Ours], GUESS_DRAWS, rng);
            plans.extend(drawn.into_iter().map(|place| matrix.plans[Side::Ours][place].clone()));
        }
        plans
    }
}
