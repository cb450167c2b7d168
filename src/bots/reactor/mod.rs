//! Reactor's bots.

mod alpha_beta;
mod position;

use super::{BotRng, Strategy, random};
use crate::{
    grid::Cell,
    rules::{
        Effort, View,
        reactor::{Cascade, PackedRules, Reactor},
    },
};

/// Moves tried at normal effort, on a packed board.
const WORK: u64 = 400_000;

impl Strategy for Reactor {
    /// The move that leaves it the most atoms.
    fn greedy(view: View<'_, Self>, rng: &mut BotRng) -> Cell {
        let View { rules, state, seat } = view;
        let mut moves: Vec<Cell> = rules.moves(state, seat).collect();
        rng.shuffle(&mut moves);
        let mut cascade = Cascade::default();
        let best = moves.into_iter().max_by_key(|&cell| {
            let atoms = rules.stack(state, cell).map_or(0, |stack| stack.atoms);
            if atoms + 1 < rules.critical_mass(cell) {
                return state.atoms(seat) + 1;
            }
            let mut board = state.clone();
            rules.place(&mut board, cell, &mut cascade, &mut ());
            board.atoms(seat)
        });
        best.unwrap_or_else(|| random(view, rng))
    }

    fn search(view: View<'_, Self>, effort: Effort, rng: &mut BotRng) -> Cell {
        let View { rules, state, seat } = view;
        let (work, area) = (effort.scale(WORK), rules.grid.area());
        let best = match PackedRules::new(rules) {
            Some(packed) => {
                alpha_beta::best_move(&packed, &packed.pack(state), seat, area, work, rng)
            }
            // A general board costs about its area to copy and weigh.
            None => alpha_beta::best_move(rules, state, seat, area, work * 2 / area as u64, rng),
        };
        match best {
            Some(index) => rules.grid.cell_at(index.into()),
            None => Self::greedy(view, rng),
        }
    }
}
