//! Searches both sides' simultaneous orders.
//!
//! First it plays the postures of both sides against each other for some rounds, to see who should
//! attack, guard, escort or run. Their orders for this round are the plans from which it starts.
//! Each side then keeps gaining a plan, improved unit by unit against the other's, until the work
//! is spent.

mod crowd;
mod equilibrium;
mod lookahead;
mod regret;
mod response;

use self::response::Responder;
use super::{
    context::Context,
    evaluation::{MAX_SCOPE, network::Network},
    greedy,
    roles::{Posture, Role},
    side::Side,
    situation::Situation,
};
use crate::{
    bots::BotRng,
    rules::{
        Effort, SeatId, TeamId,
        tactics::{Battle, Order},
    },
};

/// How much to search.
#[derive(Clone, Copy)]
pub struct Budget {
    /// Rounds to try and judge.
    pub work: u32,
    /// How many of the other side's plans each change to an order is tried against.
    pub replies: usize,
    /// How many postures each side has.
    pub postures: usize,
    /// How often each pair of them is played out.
    pub playouts: usize,
    /// How often the enemy is supposed to play one of its plain plans. Pure game theory would never
    /// lose to a trick, but would never punish a simple opponent either.
    pub trust: f32,
}

impl Budget {
    pub fn of(effort: Effort) -> Self {
        match effort {
            Effort::Easy => Self { work: 100, replies: 1, postures: 1, playouts: 0, trust: 0.8 },
            Effort::Normal => Self { work: 4000, replies: 4, postures: 5, playouts: 1, trust: 0.3 },
            Effort::Hard => {
                Self { work: 80_000, replies: 16, postures: 12, playouts: 4, trust: 0.2 }
            }
        }
    }
}

/// An order for every unit of the scenario. Each side reads only those of its own units.
pub type Plan = Vec<Order>;

/// What a search comes to.
pub struct Decision {
    /// For each side, drawn from its mix so that the other cannot read it.
    pub plans: [Plan; 2],
    /// How much better that draw is for our side than the average one.
    #[cfg_attr(not(feature = "fitting"), expect(dead_code))]
    pub luck: f32,
}

/// One position, as each team that is in it sees it.
pub struct Field<'a> {
    context: &'a Context<'a>,
    battle: &'a Battle,
    /// Whom the search is for. Its team is our side.
    seat: SeatId,
    team: TeamId,
    situations: Vec<Situation<'a>>,
}

/// By unit.
type Roles = Vec<Role>;

impl<'a> Field<'a> {
    pub fn new(
        context: &'a Context<'a>,
        battle: &'a Battle,
        seat: SeatId,
        rng: &mut BotRng,
    ) -> Self {
        let teams = context.rules.team_ids().filter(|&it| context.rules.team_size(battle, it) > 0);
        let situations = teams.map(|it| Situation::new(context, battle, it, rng.dice())).collect();
        Self { context, battle, seat, team: context.rules.header.team(seat), situations }
    }

    fn situations(&self, side: Side) -> impl Iterator<Item = &Situation<'a>> {
        self.situations.iter().filter(move |it| Side::of(it.team, self.team) == side)
    }

    pub fn roles(&self, side: Side, posture: Posture) -> Roles {
        let mut roles = vec![Role::Attack; self.context.rules.placements.len()];
        for situation in self.situations(side) {
            for (&(id, _), role) in situation.friends.all().iter().zip(posture.roles(situation)) {
                roles[id.index()] = role;
            }
        }
        roles
    }

    /// What `greedy` makes of those roles.
    pub fn plain_plan(&self, side: Side, roles: &Roles, rng: &mut BotRng) -> Plan {
        let mut plan: Plan = self.context.rules.unit_ids().map(Order::hold).collect();
        for situation in self.situations(side) {
            let roles = situation.friends.all().iter().map(|&(id, _)| (id, roles[id.index()]));
            for order in greedy::plan(situation, roles, rng) {
                plan[order.unit.index()] = order;
            }
        }
        plan
    }

    /// The orders of the units on the map, when each side follows its plan.
    pub fn orders(&self, plans: [&Plan; 2]) -> impl Iterator<Item = Order> {
        let side = |id| Side::of(self.context.rules.team(id), self.team);
        self.battle.units().map(move |(id, _)| plans[side(id)][id.index()])
    }

    /// Gives `Stand` to the units of each other player who has yet to leave their starting cells,
    /// and so most likely means to wait there.
    fn expect_the_idle_to_stay(&self, roles: &mut Roles) {
        let rules = self.context.rules;
        let mut is_idle = vec![self.battle.rounds_played() >= 3; rules.header.seats.len()];
        is_idle[self.seat.index()] = false;
        for (id, unit) in self.battle.units() {
            is_idle[rules.owner(id).index()] &= unit.at == rules.placements[id.index()].at;
        }
        for (id, _) in self.battle.units().filter(|&(id, _)| is_idle[rules.owner(id).index()]) {
            roles[id.index()] = Role::Stand;
        }
    }

    pub fn search(&self, network: &Network, budget: Budget, rng: &mut BotRng) -> Decision {
        let is_a_crowd = self.battle.units().count() > MAX_SCOPE;
        let playouts =
            if is_a_crowd || !self.context.geometry.is_small() { 0 } else { budget.playouts };
        let postures = if is_a_crowd { 1 } else { budget.postures };
        let mut options = lookahead::rank_postures(self, network, postures, playouts, rng);
        for roles in &mut options[Side::Ours] {
            self.expect_the_idle_to_stay(roles);
        }
        let mut responder =
            Responder::new(self, network, budget.work, [&options[0][0], &options[1][0]]);

        let mut expected = self.roles(Side::Theirs, Posture::Usual);
        self.expect_the_idle_to_stay(&mut expected);
        let mut plans = [Vec::new(), Vec::new()];
        for _ in 0..PLAIN_PLANS {
            plans[Side::Theirs].push(self.plain_plan(Side::Theirs, &expected, rng));
        }
        for side in Side::BOTH {
            let openings = options[side].iter().take(OPENINGS);
            plans[side].extend(openings.map(|roles| self.plain_plan(side, roles, rng)));
        }
        responder.set_pulls([&plans[Side::Ours][0], &plans[Side::Theirs][0]], rng.dice());
        if is_a_crowd {
            crowd::search(&mut responder, plans, budget, rng)
        } else {
            equilibrium::search(&mut responder, plans, budget, rng)
        }
    }
}

/// The enemy's first plans are those that a simple player would make.
const PLAIN_PLANS: usize = 2;
/// How many of each side's best postures give it a plan to start from.
const OPENINGS: usize = 5;
