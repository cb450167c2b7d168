//! Reactor's bots.

mod alpha_beta;
mod large;
mod position;
mod work;

use std::cmp::Reverse;

use self::{large::Large, position::Searchable, work::Work};
use super::{BotRng, Strategy, random};
use crate::{
    grid::Cell,
    rules::{
        Effort, View,
        reactor::{Cascade, PackedRules, Reactor},
    },
};

/// The search's work at normal effort, and the most that `greedy` does.
const WORK: u64 = 400_000;

impl Strategy for Reactor {
    /// The move that leaves it the most atoms, of those that it has the work to try.
    fn greedy(view: View<'_, Self>, rng: &mut BotRng) -> Cell {
        let View { rules, state, seat } = view;
        let mut moves: Vec<Cell> = rules.moves(state, seat).collect();
        rng.shuffle(&mut moves);
        let (mut cascade, mut work) = (Cascade::default(), Work::new(WORK));
        let best = moves.into_iter().max_by_key(|&cell| {
            if rules.primed_by(state, cell).is_none() || work.left() == 0 {
                return state.atoms(seat) + 1;
            }
            let mut board = state.clone();
            // A cascade never loses atoms, so one that is cut short wins at least this many.
            let _ =
                rules.place_while(&mut board, cell, &mut cascade, |wave| work.burst(wave.len()));
            board.atoms(seat)
        });
        best.unwrap_or_else(|| random(view, rng))
    }

    fn search(view: View<'_, Self>, effort: Effort, rng: &mut BotRng) -> Cell {
        let work = Work::new(effort.scale(WORK));
        let best = match PackedRules::new(view.rules) {
            Some(packed) => search_packed(packed, view, work, rng),
            None => search_large(view, work, rng),
        };
        match best {
            Some(index) => view.rules.grid.cell_at(index.into()),
            None => random(view, rng),
        }
    }
}

fn search_packed(
    mut packed: PackedRules,
    View { state, seat, .. }: View<'_, Reactor>,
    mut work: Work,
    rng: &mut BotRng,
) -> Option<u16> {
    let (board, mut moves) = (packed.pack(state), Vec::new());
    Searchable::moves(&mut packed, &board, seat, &mut moves, &mut work)?;
    rng.shuffle(&mut moves);
    alpha_beta::best_move(&mut packed, &board, seat, moves, work)
}

/// Glances at as many moves as half of the work allows, and searches those. The first is `greedy`'s,
/// so that even a small effort misses no cascade that `greedy` would see.
fn search_large(view: View<'_, Reactor>, mut work: Work, rng: &mut BotRng) -> Option<u16> {
    let View { rules, state, seat } = view;
    let index = |cell| rules.grid.index(cell) as u16;
    let mut large = Large::new(rules, seat);
    let board = large.weigh(state);
    let greedy = index(Reactor::greedy(view, rng));
    let mut likely = vec![greedy];
    likely.extend(large.fuses(state, seat, &mut work)?.into_iter().filter(|&it| it != greedy));
    let mut others: Vec<_> = rules.moves(state, seat).map(index).collect();
    others.retain(|cell| !likely.contains(cell));
    rng.shuffle(&mut others);

    let (mut glanced, half) = (Vec::new(), work.left() / 2);
    for cell in likely.into_iter().chain(others) {
        let Some(after) = large.after(&board, cell, &mut work) else { break };
        glanced.push((alpha_beta::glance(&large, &after, seat, 0), cell));
        if work.left() < half {
            break;
        }
    }
    glanced.sort_by_key(|&(value, _)| Reverse(value));
    let candidates = glanced.into_iter().map(|(_, cell)| cell).collect();
    alpha_beta::best_move(&mut large, &board, seat, candidates, work).or(Some(greedy))
}
