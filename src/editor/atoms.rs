//! The atoms that a Reactor board starts with.

use super::Desk;
use crate::{
    files::{
        draft::Keyword,
        reactor::{Atoms, Draft, player_names},
    },
    grid::{Cell, Grid},
};

/// Each of the `cells` gains an atom of the player in hand, and one that would burst is emptied.
pub fn draw(
    draft: &mut Draft,
    desk: &Desk,
    grid: &Grid,
    cells: &[Cell],
    erases: bool,
) -> Result<(), String> {
    let names = player_names(draft.players);
    let Some(name) = names.get(desk.player) else { return Err("there are no players".into()) };
    let before = draft.atoms.clone();
    for &cell in cells {
        let own = before.iter().find(|it| it.at == cell && it.player.0.eq_ignore_ascii_case(name));
        let atoms = own.map_or(1, |stack| stack.atoms.saturating_add(1));
        for (at, player) in desk.symmetry.shares(cell, grid, desk.player, names.len()) {
            draft.atoms.retain(|stack| stack.at != at);
            if !erases && grid.is_open(at) && usize::from(atoms) < grid.neighbours(at).count() {
                draft.atoms.push(Atoms { at, player: Keyword(names[player].into()), atoms });
            }
        }
    }
    Ok(())
}
