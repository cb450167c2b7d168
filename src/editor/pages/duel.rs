//! The pages of a Duel.

use std::fmt::Debug;

use crate::{
    editor::{Page, form::Form, references},
    files::{
        draft::{Table, is_same_name, unless},
        duel::{
            Draft,
            draft::{COUNT, GRAB, HIT, Item, RANGE, TURN_LIMIT, Weapon},
        },
    },
    grid::Cell,
    rules::duel::{Action, Symbol},
};

/// As the rows of the board list them.
const PLACES: [&[(&str, Cell)]; 3] = [
    &[("Top left", Cell::new(0, 0)), ("Top", Cell::new(1, 0)), ("Top right", Cell::new(2, 0))],
    &[("Left", Cell::new(0, 1)), ("Right", Cell::new(2, 1))],
    &[
        ("Bottom left", Cell::new(0, 2)),
        ("Bottom", Cell::new(1, 2)),
        ("Bottom right", Cell::new(2, 2)),
    ],
];

pub fn page(form: &Form<'_>, draft: &mut Draft, page: Page) {
    use Action::*;
    match page {
        Page::Board => {
            form.field("pawn").choose_or(
                "Pawn starts",
                &mut draft.pawn,
                Cell::default(),
                &PLACES.concat(),
            );
            ring(
                &form.field("board"),
                "Actions",
                &mut draft.board,
                &[Move, Flee, Attack, Backpack, Kick],
            );
            ring(
                &form.field("token"),
                "The zombie's token",
                &mut draft.token,
                &[Symbol::Arrow, Symbol::Filled, Symbol::Dot],
            );
        }
        Page::Gear => gear(form, draft),
        Page::Rules => rules(form, draft),
        _ => {}
    }
}

fn ring<T: Copy + Debug + PartialEq>(
    form: &Form<'_>,
    heading: &str,
    rows: &mut [Vec<T>],
    all: &[T],
) {
    form.heading(heading, &[]);
    let options: Vec<_> = all.iter().map(|&it| (format!("{it:?}"), it)).collect();
    for (y, (row, places)) in rows.iter_mut().zip(PLACES).enumerate() {
        for (x, (value, (label, _))) in row.iter_mut().zip(places).enumerate() {
            form.item(y).item(x).choose(label, value, &options);
        }
    }
}

fn rules(form: &Form<'_>, draft: &mut Draft) {
    super::title(form, &mut draft.name, &mut draft.description);
    form.field("track")
        .hint("The greatest distance between the two")
        .number("Street length", &mut draft.track);
    form.field("turn_limit").coarse().number_or("Turn limit", &mut draft.turn_limit, TURN_LIMIT);
    let (player, zombie) = (form.field("player"), form.field("zombie"));
    player.heading("The player", &[]);
    player.field("hp").number("Hit points", &mut draft.player.hp);
    player.field("max_hp").number_or("Heals up to", &mut draft.player.max_hp, draft.player.hp);
    zombie.heading("The zombie", &[]);
    zombie.field("hp").number("Hit points", &mut draft.zombie.hp);
    zombie.field("at").number("Distance", &mut draft.zombie.at);
    zombie.field("hit").number_or("Hits for", &mut draft.zombie.hit, HIT);
    zombie.field("grab").number_or("Grabs for", &mut draft.zombie.grab, GRAB);
}

fn gear(form: &Form<'_>, draft: &mut Draft) {
    let names: Vec<_> =
        draft.weapons.0.iter().map(|(name, _)| (name.clone(), name.clone())).collect();
    form.field("in_hand").choose("In hand", &mut draft.in_hand, &names);
    let weapon = Weapon { damage: 1, range: None, shots: None };
    let renamed =
        table(&form.field("weapons"), "Weapon", &mut draft.weapons, weapon, |form, it| {
            form.field("damage").number("Damage", &mut it.damage);
            range(form, &mut it.range);
            if let Some(shots) = form.field("shots").optional("Runs out", &mut it.shots, 3) {
                form.field("shots").indented().number("Shots", shots);
            }
        });
    if let Some((old, new)) = renamed {
        references::follow(&mut draft.in_hand, &old, &new);
    }
    let item = Item { count: None, heal: Some(1), damage: None, range: None };
    table(&form.field("items"), "Item", &mut draft.items, item, |form, it| {
        form.field("count").number_or("How many", &mut it.count, COUNT);
        form.field("heal").number_or("Healing", &mut it.heal, 0);
        form.field("damage").number_or("Damage", &mut it.damage, 0);
        range(form, &mut it.range);
    });
}

/// Gives the old and the new name of an entry that has been renamed.
fn table<T>(
    form: &Form<'_>,
    noun: &str,
    table: &mut Table<T>,
    fresh: T,
    fields: impl Fn(&Form<'_>, &mut T),
) -> Option<(String, String)> {
    let names: Vec<String> = table.0.iter().map(|(name, _)| name.clone()).collect();
    let is_taken = |name: &str| names.iter().any(|it| is_same_name(it, name));
    let (mut removed, mut renamed) = (None, None);
    for (place, (name, value)) in table.0.iter_mut().enumerate() {
        let form = form.item(place);
        if form.heading(noun, &["Remove"]).is_some() {
            removed = Some(place);
        }
        if let Some(new) = form.field("name").unique_name("Name", name, is_taken) {
            renamed = Some((std::mem::replace(name, new.clone()), new));
        }
        fields(&form, value);
    }
    removed.map(|place| table.0.remove(place));
    let noun = noun.to_lowercase();
    if form.button(&format!("New {noun}")) {
        table.0.push((super::free_name(&noun, is_taken), fresh));
    }
    renamed
}

fn range(form: &Form<'_>, range: &mut Option<(u8, u8)>) {
    let mut ends = range.unwrap_or(RANGE);
    form.field("range").number("Nearest", &mut ends.0);
    form.field("range").number("Furthest", &mut ends.1);
    if ends != range.unwrap_or(RANGE) {
        *range = unless(ends, RANGE);
    }
}
