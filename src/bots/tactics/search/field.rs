//! A position to search, and the plain plans that can be made in it.

use crate::{
    bots::{
        BotRng,
        tactics::{
            context::Context,
            greedy,
            roles::{Posture, Role},
            side::Side,
            situation::Situation,
        },
    },
    rules::{
        SeatId, TeamId,
        tactics::{Battle, Order, UnitId},
    },
};

/// An order for every unit of the scenario. Each side reads only those of its own units.
pub type Plan = Vec<Order>;
/// By unit.
pub type Roles = Vec<Role>;

/// One position, as each team that is in it sees it.
pub struct Field<'a> {
    pub context: &'a Context<'a>,
    pub battle: &'a Battle,
    /// Whom the search is for. Its team is our side.
    pub seat: SeatId,
    pub team: TeamId,
    pub situations: Vec<Situation<'a>>,
}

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

    pub fn situations(&self, side: Side) -> impl Iterator<Item = &Situation<'a>> {
        self.situations.iter().filter(move |it| Side::of(it.team, self.team) == side)
    }

    pub fn everyone(&self) -> Vec<UnitId> {
        self.battle.units().map(|(id, _)| id).collect()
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
}
