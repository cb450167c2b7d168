//! The bots of Tactics.

mod distance_maps;
mod evaluation;
mod greedy;
mod objectives;
mod regret;
mod search;
mod side;

use distance_maps::DistanceMaps;
use greedy::Style;

use super::{BotRng, Strategy};
use crate::rules::{
    Effort, View,
    tactics::{Order, Orders, Tactics},
};

/// With more units than this, even a glance at each plan would use up the search's work.
const MAX_UNITS_TO_SEARCH: usize = 4000;

/// Orders tried at normal effort, counting each unit in each dry run.
const WORK: u64 = 330_000;

/// How many ordinary attacks it costs to weigh the widest scatter or spell of the scenario.
fn attack_weight(rules: &Tactics) -> usize {
    const ORDINARY_CELLS: usize = 16;
    let scatters =
        rules.kinds.iter().filter_map(|kind| kind.ranged).map(|it| it.scatter_radius(it.range));
    let widest = scatters.chain(rules.spells.iter().map(|spell| spell.area)).max().unwrap_or(0);
    rules.grid.adjacency().disc(widest).count().div_ceil(ORDINARY_CELLS)
}

impl Strategy for Tactics {
    fn greedy(View { rules, state, seat }: View<'_, Self>, rng: &mut BotRng) -> Orders {
        let maps = DistanceMaps::new(rules, state, rules.header.team(seat));
        greedy::plan(&maps, Style::PLAIN, |unit| rules.owner(unit) == seat, rng)
            .into_iter()
            .collect()
    }

    fn search(view: View<'_, Self>, effort: Effort, rng: &mut BotRng) -> Orders {
        let weight = attack_weight(view.rules);
        if view.rules.placements.len() * weight > MAX_UNITS_TO_SEARCH {
            return Self::greedy(view, rng);
        }
        let (plans, replies) = if effort == Effort::Hard { (100, 32) } else { (40, 6) };
        let work = effort.scale(WORK) / weight as u64;
        search::plan(view, search::Budget { work, plans, replies }, rng)
    }

    fn scripted(View { rules, state, seat }: View<'_, Self>) -> Option<Orders> {
        let prompt = rules.lesson(state)?;
        let is_own = |order: &Order| rules.owner(order.unit) == seat;
        let has_a_part =
            rules.prompts.iter().any(|prompt| prompt.orders.iter().any(|order| is_own(&order)));
        if !has_a_part {
            return None;
        }
        let own = prompt.orders.iter().filter(is_own);
        Some(own.filter(|order| rules.allows(state, order)).collect())
    }
}
