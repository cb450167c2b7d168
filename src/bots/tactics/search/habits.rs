//! What to expect of the enemy.
//!
//! A bot remembers nothing, so it sees only the habits that show in how far units are from where
//! they started: never to move, and always to run.

use super::{Budget, Field, Plan, Roles, regret, urgency};
use crate::{
    bots::{
        BotRng,
        tactics::{
            evaluation::network::Network,
            roles::{Posture, Role},
            side::Side,
            situation::Situation,
        },
    },
    grid::Cell,
    rules::tactics::UnitId,
};

/// After so many rounds on its starting cells, a player is as likely as not to stay there.
const ROUNDS_TO_BE_IDLE: u32 = 3;
/// There is no use in waiting for an idle enemy.
const IDLE_PATIENCE: f32 = 4.0;
/// A rush shows after so many rounds, in the share of them that brought a step nearer to the goal.
const ROUNDS_TO_RUSH: u32 = 2;
const PACE_OF_A_RUSH: f32 = 0.7;
const TRUST_IN_A_RUSH: f32 = 0.6;
const SPREAD_IN_A_RUSH: f32 = 0.2;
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

    /// Whether the enemies, taken together, have spent most rounds running for their goal.
    fn is_rushed(&self) -> bool {
        let (rules, rounds) = (self.context.rules, self.battle.rounds_played());
        let (mut possible, mut gained) = (0.0, 0.0);
        for situation in self.situations(Side::Theirs) {
            for &(id, at) in situation.friends.all() {
                let start = rules.placements[id.index()].at;
                if let Some(place) = situation.goals.place_for(id)
                    && let (Some(then), Some(now)) = (place.steps(start), place.steps(at))
                {
                    possible += rounds as f32;
                    gained += then as f32 - now as f32;
                }
            }
        }
        rounds >= ROUNDS_TO_RUSH && gained > PACE_OF_A_RUSH * possible
    }

    /// Whether one of ours is within a step of what an enemy can strike without moving.
    fn is_in_danger(&self) -> bool {
        let threatens = |situation: &Situation<'_>, &(id, at): &(UnitId, Cell)| {
            let profile = self.context.profile(id);
            let reach = profile.range.max(profile.band.furthest) + 1;
            profile.is_armed() && !situation.enemies.find(at, reach, 1).is_empty()
        };
        let mut enemies = self.situations(Side::Theirs);
        enemies.any(|team| team.friends.all().iter().any(|unit| threatens(team, unit)))
    }

    /// Trusts enemies who have shown a habit to keep it: idle ones more with each round.
    pub(super) fn adapt(&self, budget: Budget) -> Budget {
        let (header, is_idle) = (&self.context.rules.header, self.idle_seats());
        if header.seat_ids().all(|seat| header.team(seat) == self.team || is_idle[seat.index()]) {
            let rounds = self.battle.rounds_played();
            let doubt = ROUNDS_TO_BE_IDLE as f32 / (ROUNDS_TO_BE_IDLE + rounds) as f32;
            // The network may see no good in a detour that a plain plan takes.
            let is_stalled = urgency::rounds_behind(self) > IDLE_PATIENCE && !self.is_in_danger();
            Budget {
                attention: if is_stalled { 0.0 } else { budget.attention },
                guesses: 0,
                trials: 0,
                trust: budget.trust.max(1.0 - doubt),
                spread: doubt * budget.spread,
                patience: budget.patience.min(IDLE_PATIENCE),
                ..budget
            }
        } else if self.is_rushed() {
            Budget {
                trust: budget.trust.max(TRUST_IN_A_RUSH),
                spread: budget.spread.min(SPREAD_IN_A_RUSH),
                ..budget
            }
        } else {
            budget
        }
    }

    /// A plan that a simple enemy would make.
    pub(super) fn plain_habit(&self, rng: &mut BotRng) -> Plan {
        let posture = if self.is_rushed() { Posture::RUSH } else { Posture::Usual };
        let mut roles = self.roles(Side::Theirs, posture);
        self.expect_the_idle_to_stay(&mut roles);
        self.plain_plan(Side::Theirs, &roles, rng)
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
