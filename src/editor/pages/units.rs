//! What the next click places, or else the selected unit.

use super::{kinds, picks};
use crate::{
    editor::{Desk, Slot, army, form::Form, references},
    files::{
        Outline,
        draft::is_same_name,
        tactics::{Draft, libraries::BUILT_IN},
        tidy,
    },
    rules::tactics::Stance,
};

pub fn page(form: &Form<'_>, draft: &mut Draft, desk: &mut Desk, outline: &Outline) {
    if let Some(slot) = desk.unit.filter(|slot| slot.get(draft).is_some()) {
        return unit(form, draft, slot, desk, outline);
    }
    super::player_in_hand(form, desk, outline);
    super::symmetry(form, desk, outline);
    kinds::in_hand(form, desk, &outline.catalogue);
    let lacks = |library: &str| !draft.libraries.iter().any(|it| it.eq_ignore_ascii_case(library));
    let missing: Vec<String> =
        BUILT_IN.map(|(name, _)| name).into_iter().filter(|it| lacks(it)).map(Into::into).collect();
    if !missing.is_empty()
        && form
            .hint("Takes in the kinds and terrain of the built-in libraries")
            .button("More kinds")
    {
        draft.libraries.extend(missing);
    }
}

fn unit(form: &Form<'_>, draft: &mut Draft, slot: Slot, desk: &mut Desk, outline: &Outline) {
    let form = form.field("players").item(slot.player).field("units").item(slot.index);
    let mut unit = slot.unit(draft).clone();
    let pressed = form.heading("Unit", &["Remove", "Done"]);
    form.field("name").hint("What the players see it as").optional_line("Name", &mut unit.name);
    let kinds: Vec<_> =
        outline.catalogue.kinds.iter().map(|it| (&it.name, it.name.clone())).collect();
    if let Some(kind) = form.field("kind").choice("Kind", &tidy(&unit.kind).into_owned(), &kinds) {
        (unit.kind, unit.hp) = (kind, None);
    }
    let players: Vec<_> = draft.players.iter().map(|it| it.name.clone()).zip(0..).collect();
    let new_owner = form.field("player").choice("Player", &slot.player, &players);
    let full = outline.catalogue.kind(&unit.kind).map_or(1, |kind| kind.hp);
    form.field("hp").hint("It can start wounded").number_or("Hit points", &mut unit.hp, full);
    form.field("reserve").hint("A reserve stays off the map until a trigger calls it").flag(
        "Reserve",
        &mut unit.reserve,
        false,
    );
    let mut stance = unit.stance.unwrap_or_default();
    picks::stance(&form.field("stance"), &mut stance, unit.at);
    if stance != unit.stance.unwrap_or_default() {
        unit.stance = Some(stance).filter(|&it| it != Stance::Attack);
    }
    let id = form.field("id").hint("What orders files and bots know it by");
    if let Some(id) = id.unique_name("Id", &unit.id, |id| draft.unit_with_id(id).is_some()) {
        // If it had another unit's id, the triggers stay with that one.
        if draft.units().filter(|(_, it)| is_same_name(&it.id, &unit.id)).count() == 1 {
            references::for_each_unit_id(draft, |it| references::follow(it, &unit.id, &id));
        }
        unit.id = id;
    }

    *slot.unit(draft) = unit;
    if let Some(player) = new_owner {
        let unit = draft.players[slot.player].units.remove(slot.index);
        desk.unit = Some(Slot { player, index: draft.players[player].units.len() });
        draft.players[player].units.push(unit);
    }
    match (pressed, &outline.grid) {
        (Some("Remove"), Some(grid)) => army::remove(draft, desk, grid, slot),
        (Some(_), _) => desk.unit = None,
        (None, _) => {}
    }
}
