//! The Duel's bots.

use std::{cmp::Reverse, collections::HashSet};

use super::{BotRng, Strategy, random};
use crate::rules::{
    Effort, View,
    duel::{Duel, Fight, Move},
};

/// Moves tried at normal effort.
const WORK: u64 = 100_000;
/// The turns that the search can afford to look ahead, however wide the duel is.
const HORIZON: u64 = 25;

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

    fn search(view: View<'_, Self>, effort: Effort, rng: &mut BotRng) -> Move {
        look_ahead(view.rules, view.state, effort.scale(WORK))
            .unwrap_or_else(|| Self::greedy(view, rng))
    }
}

/// A fight that the search has reached, and the first move of the way there.
#[derive(Clone, Copy)]
struct Line {
    fight: Fight,
    first: Option<Move>,
}

/// A beam search: turn by turn, it follows the most promising fights that the `work` allows. Unlike
/// the solver it stops at the first turn that has a win. `None` if every line that it tried loses.
fn look_ahead(rules: &Duel, start: &Fight, mut work: u64) -> Option<Move> {
    let work_a_turn = work / HORIZON;
    let mut seen = HashSet::from([start.timeless()]);
    let mut beam = vec![Line { fight: *start, first: None }];
    loop {
        let (mut next, mut tried) = (Vec::new(), 0);
        for line in &beam {
            if tried >= work_a_turn {
                break;
            }
            for step in rules.moves(&line.fight) {
                tried += 1;
                let fight = rules.after(line.fight, step, &mut ());
                let is_lost = fight.zombie_hp > 0 && rules.is_over(&fight);
                if !is_lost && seen.insert(fight.timeless()) {
                    next.push(Line { fight, first: line.first.or(Some(step)) });
                }
            }
        }
        let wins = next.iter().filter(|line| line.fight.zombie_hp == 0);
        if let Some(win) = wins.min_by_key(|line| Reverse(line.fight.hp)) {
            return win.first;
        }
        next.sort_by_cached_key(|line| Reverse(promise(rules, start, &line.fight)));
        work = work.saturating_sub(tried);
        if work == 0 || next.is_empty() {
            return next.first()?.first;
        }
        beam = next;
    }
}

/// How well `fight` has gone since `start`: the share of its life that the player has kept, less the
/// zombie's. Healing in the backpack counts in full, and damage that has yet to be dealt counts half.
fn promise(rules: &Duel, start: &Fight, fight: &Fight) -> i128 {
    let items = |fight: &Fight| rules.items.iter().zip(fight.items.map(i128::from));
    let life = |fight: &Fight| {
        let healing = items(fight).map(|(item, left)| i128::from(item.heal) * left);
        i128::from(fight.hp) + healing.sum::<i128>()
    };
    let shots = rules.weapons.iter().map(|weapon| weapon.damage).zip(fight.shots.map(i128::from));
    let throws = items(fight).map(|(item, left)| (item.damage, left));
    let stock: i128 = shots.chain(throws).map(|(damage, left)| i128::from(damage) * left).sum();
    let zombie = i128::from(fight.zombie_hp);
    2 * life(fight) * i128::from(start.zombie_hp) - (2 * zombie - stock.min(zombie)) * life(start)
}
