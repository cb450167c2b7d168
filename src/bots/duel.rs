//! The Duel's bots.

use super::{BotRng, Strategy, random};
use crate::rules::{
    Effort, View,
    duel::{Duel, Move},
};

impl Strategy for Duel {
    /// The best trade of hit points this turn, with a loaded weapon kept in range.
    fn greedy(view: View<'_, Self>, rng: &mut BotRng) -> Move {
        let View { rules, state, .. } = view;
        let mut moves: Vec<Move> = rules.moves(state).collect();
        rng.shuffle(&mut moves);
        let best = moves.into_iter().max_by_key(|&step| {
            let fight = rules.after(*state, step, &mut ());
            let weapon = &rules.weapons[usize::from(fight.in_hand)];
            let is_loaded = weapon.shots.is_none() || fight.shots[usize::from(fight.in_hand)] > 0;
            let trade = i64::from(fight.hp) - 2 * i64::from(fight.zombie_hp);
            (
                fight.zombie_hp == 0,
                fight.hp > 0,
                is_loaded,
                trade,
                weapon.range.contains(&fight.distance),
            )
        });
        best.unwrap_or_else(|| random(view, rng))
    }

    fn search(view: View<'_, Self>, _: Effort, rng: &mut BotRng) -> Move {
        if let Ok(Some(solution)) = view.rules.solve(view.state)
            && let Some(&first) = solution.line.first()
        {
            return first;
        }
        Self::greedy(view, rng)
    }
}
