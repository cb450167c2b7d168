//! The bots of Tactics.

mod context;
mod distance_maps;
mod evaluation;
#[cfg(any(feature = "fitting", test))]
#[cfg_attr(not(feature = "fitting"), expect(dead_code))]
pub mod fitting;
mod geometry;
mod goals;
mod greedy;
mod nearby;
mod profile;
mod rehearsal;
mod roles;
mod search;
mod side;
mod situation;

use self::{
    context::Context,
    evaluation::network::{FITTED, Network},
    geometry::Geometry,
    roles::Posture,
    search::{Budget, Field},
    situation::Situation,
};
use super::{BotRng, Strategy};
use crate::rules::{
    Effort, View,
    tactics::{Order, Orders, Tactics},
};

/// With more units than this in the scenario, the plain plans alone would use up the search's work.
const MAX_UNITS_TO_SEARCH: usize = 2000;
/// On a large map, there is nothing to search while no enemy is this far beyond a unit's range.
const OUT_OF_TOUCH: u32 = 12;

fn plain_orders(situation: &Situation<'_>, view: View<'_, Tactics>, rng: &mut BotRng) -> Orders {
    let units = situation.friends.all().iter().map(|&(id, _)| id);
    let roles = units.zip(Posture::Usual.roles(situation));
    let own = roles.filter(|&(id, _)| view.rules.owner(id) == view.seat);
    greedy::plan(situation, own, rng).into_iter().collect()
}

fn searched_orders(
    view: View<'_, Tactics>,
    network: &Network,
    budget: Budget,
    rng: &mut BotRng,
) -> Orders {
    let View { rules, state, seat } = view;
    let geometry = Geometry::new(&rules.grid);
    let (context, team) = (Context::new(rules, state, &geometry), rules.header.team(seat));
    let situation = Situation::new(&context, state, team, rng.dice());
    let is_in_touch = |&(id, at): &(_, _)| {
        !situation.enemies.find(at, context.profile(id).range + OUT_OF_TOUCH, 1).is_empty()
    };
    if rules.placements.len() > MAX_UNITS_TO_SEARCH
        || !geometry.is_small() && !situation.friends.all().iter().any(is_in_touch)
    {
        return plain_orders(&situation, view, rng);
    }
    let [ours, _] = Field::new(&context, state, seat, rng).search(network, budget, rng).plans;
    ours.into_iter().filter(|order| rules.owner(order.unit) == seat).collect()
}

impl Strategy for Tactics {
    fn greedy(view: View<'_, Self>, rng: &mut BotRng) -> Orders {
        let View { rules, state, seat } = view;
        let geometry = Geometry::new(&rules.grid);
        let context = Context::new(rules, state, &geometry);
        let situation = Situation::new(&context, state, rules.header.team(seat), rng.dice());
        plain_orders(&situation, view, rng)
    }

    fn search(view: View<'_, Self>, effort: Effort, rng: &mut BotRng) -> Orders {
        searched_orders(view, &FITTED, Budget::of(effort), rng)
    }

    fn scripted(View { rules, state, seat }: View<'_, Self>) -> Option<Orders> {
        let is_own = |order: &Order| rules.owner(order.unit) == seat;
        if rules.header.seats[seat.index()].is_scripted {
            return Some(rules.shown_orders(state).filter(is_own).collect());
        }
        let prompt = rules.prompt(state)?;
        let has_a_part =
            rules.prompts.iter().any(|prompt| prompt.orders.iter().any(|order| is_own(&order)));
        if !has_a_part {
            return None;
        }
        let own = prompt.orders.iter().filter(is_own);
        Some(own.filter(|order| rules.allows(state, order)).collect())
    }
}
