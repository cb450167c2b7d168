//! The pages of a Reactor board.

use super::land;
use crate::{
    editor::{Desk, Page, form::Form},
    files::{
        Outline,
        reactor::{Draft, player_names},
    },
    grid::Terrain,
    rules::reactor::Reactor,
};

pub fn page(form: &Form<'_>, draft: &mut Draft, desk: &mut Desk, outline: &Outline) {
    match desk.page {
        Page::Land => {
            let terrains = [
                (Terrain::Floor, "cell", "Holds atoms"),
                (Terrain::Wall, "wall", "Its neighbours burst sooner"),
            ];
            land::tools(
                form,
                desk,
                outline,
                terrains.map(|(it, name, hint)| (it.symbol(), name.into(), hint.into())),
            );
            if let Some(resizing) = land::map(form, &mut draft.map, desk) {
                form.warn_of_losses(&[(
                    resizing.move_all(&mut draft.atoms, |it| &mut it.at),
                    "stack",
                )]);
            }
        }
        Page::Atoms => {
            super::player_in_hand(form, desk, outline);
            super::symmetry(form, desk, outline);
            if form.field("atoms").button("Clear all atoms") {
                draft.atoms.clear();
            }
        }
        Page::Rules => {
            super::title(form, &mut draft.name, &mut draft.description);
            let counts: Vec<_> =
                (2..=Reactor::PLAYERS.len() as u8).map(|it| (it.to_string(), it)).collect();
            if let Some(players) = form.field("players").choice("Players", &draft.players, &counts)
            {
                draft.players = players;
                let (names, before) = (player_names(players), draft.atoms.len());
                draft.atoms.retain(|stack| {
                    names.iter().any(|it| it.eq_ignore_ascii_case(&stack.player.0))
                });
                form.warn_of_losses(&[(before - draft.atoms.len(), "stack")]);
            }
        }
        _ => {}
    }
}
