//! The bots of Tactics.

mod appraisal;
mod bearings;
mod greedy;
mod regret;
mod search;

use bearings::Bearings;
use greedy::Style;

use super::{BotRng, Strategy};
use crate::rules::{
    Effort, View,
    tactics::{Order, Orders, Tactics},
};

/// With more units than this, even a glance at each plan would use up the search's work.
const MOST_UNITS_TO_SEARCH: usize = 4000;

impl Strategy for Tactics {
    fn greedy(View { rules, state, seat }: View<'_, Self>, rng: &mut BotRng) -> Orders {
        let bearings = Bearings::new(rules, state, rules.header.team(seat));
        greedy::plan(&bearings, Style::PLAIN, |unit| rules.owner(unit) == seat, rng)
            .into_iter()
            .collect()
    }

    fn search(view: View<'_, Self>, effort: Effort, rng: &mut BotRng) -> Orders {
        if view.rules.recruits.len() > MOST_UNITS_TO_SEARCH {
            return Self::greedy(view, rng);
        }
        search::plan(view, effort, rng)
    }

    fn scripted(View { rules, state, seat }: View<'_, Self>) -> Option<Orders> {
        let prompt = rules.prompts.get(state.rounds_played() as usize)?;
        let is_own = |order: &&Order| rules.owner(order.unit) == seat;
        let has_a_part =
            rules.prompts.iter().any(|prompt| prompt.orders.iter().any(|order| is_own(&order)));
        has_a_part.then(|| {
            prompt
                .orders
                .iter()
                .filter(is_own)
                .filter(|order| rules.allows(state, order))
                .copied()
                .collect()
        })
    }
}
