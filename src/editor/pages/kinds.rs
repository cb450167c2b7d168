//! The kinds of unit, and the spells.

use super::{
    definitions::{self, Action},
    free_name,
};
use crate::{
    editor::{Desk, Swatch, form::Form, references},
    files::{
        Outline,
        draft::is_same_name,
        tactics::{
            Catalogue, Draft, defaults,
            draft::{Change, Kind, Melee, Ranged, Spell},
        },
    },
    report::count,
    rules::tactics::{Affects, Icon},
};

pub const PICTURE: &str = "A PNG or JPEG of your own, by its path from the scenario's folder";
const COST: &str = "In action points";

pub fn page(form: &Form<'_>, draft: &mut Draft, desk: &mut Desk, outline: &Outline) {
    in_hand(form, desk, &outline.catalogue);
    kind(form, draft, desk, &outline.catalogue);
    spell(form, draft, desk, &outline.catalogue);
}

pub fn in_hand(form: &Form<'_>, desk: &mut Desk, catalogue: &Catalogue) {
    let kinds = catalogue.kinds.iter();
    let kinds = kinds.map(|it| {
        (it.name.clone(), (Swatch::Kind(it.name.clone()), it.name.clone(), facts(&it.value)))
    });
    form.swatches("Kind", &mut desk.kind, kinds);
}

fn facts(kind: &Kind) -> String {
    let mut facts = vec![count(kind.hp, "hit point")];
    facts.extend(kind.armor.map(|armor| format!("{armor} armor")));
    facts.extend(kind.melee.as_ref().map(|it| format!("strikes for {}", it.damage)));
    facts.extend(
        kind.ranged.as_ref().map(|it| format!("shoots for {} at range {}", it.damage, it.range)),
    );
    facts.extend(kind.spells.iter().map(|spell| format!("casts {spell}")));
    facts.join(", ")
}

fn kind(form: &Form<'_>, draft: &mut Draft, desk: &mut Desk, catalogue: &Catalogue) {
    let all = &catalogue.kinds;
    let add = |draft: &mut Draft, desk: &mut Desk, name: &str, kind: Kind| {
        desk.kind = free_name(name, |name| definitions::is_taken(all, name));
        draft.kinds.insert(&desk.kind, kind);
    };
    let Some(defined) = all.iter().find(|it| it.name == desk.kind) else {
        if form.field("kinds").button("New kind") {
            let melee = Some(Melee { damage: 4, ..Melee::default() });
            add(draft, desk, "soldier", Kind { hp: 10, melee, ..Kind::default() });
        }
        return;
    };
    let (old, speed_damage, mut new_name) = (&defined.name, draft.speed_damage(), None);
    let action = definitions::edit(form, old, (&mut draft.kinds, defined), |form, kind| {
        new_name = definitions::new_name(form, defined, all);
        stats(form, kind);
        weapons(form, kind, speed_damage);
        if !catalogue.spells.is_empty() || !kind.spells.is_empty() {
            form.field("spells").toggles(
                "Casts",
                &mut kind.spells,
                catalogue.spells.iter().map(|it| &*it.name),
            );
        }
    });
    match action {
        Some(Action::Copy) => add(draft, desk, old, defined.value.clone()),
        Some(Action::Remove) => {
            let units = references::remove_units(draft, |_, unit| is_same_name(&unit.kind, old));
            form.warn_of_losses(&[(units, "unit")]);
        }
        None => {}
    }
    if let Some(new) = new_name {
        let units = draft.players.iter_mut().flat_map(|player| &mut player.units);
        for name in units.map(|unit| &mut unit.kind).chain(draft.kinds.names_mut()) {
            references::follow(name, old, &new);
        }
        desk.kind = new;
    }
}

fn stats(form: &Form<'_>, kind: &mut Kind) {
    form.field("hp").number("Hit points", &mut kind.hp);
    form.field("armor").hint("Taken off each blow and shot").number_or("Armor", &mut kind.armor, 0);
    form.field("initiative").hint("The highest wins a contested cell").number_or(
        "Initiative",
        &mut kind.initiative,
        0,
    );
    form.field("points").hint("To spend in each round, on one step and one attack").number_or(
        "Action points",
        &mut kind.points,
        defaults::POINTS,
    );
    form.field("moves").hint("A gate or a tower does not").flag("Moves", &mut kind.moves, true);
    if kind.moves != Some(false) {
        form.field("move_cost").hint(COST).indented().number_or(
            "Cost",
            &mut kind.move_cost,
            defaults::MOVE_COST,
        );
    }
    form.field("icon").keyword("Figure", &mut kind.icon, "by its weapons", &Icon::NAMES);
    form.field("picture").hint(PICTURE).optional_line("Picture", &mut kind.picture);
}

fn weapons(form: &Form<'_>, kind: &mut Kind, speed_damage: u32) {
    let aim = |form: &Form<'_>, accuracy: &mut Option<u32>, speed: &mut Option<u32>| {
        form.field("accuracy").coarse().number_or("Accuracy %", accuracy, defaults::ACCURACY);
        form.field("speed_damage").hint(super::rules::SPEED_DAMAGE).coarse().number_or(
            "Charge %",
            speed,
            speed_damage,
        );
    };
    let melee = form.field("melee");
    if let Some(weapon) =
        melee.optional("Strikes", &mut kind.melee, Melee { damage: 4, ..Melee::default() })
    {
        let form = melee.indented();
        form.field("damage").number("Damage", &mut weapon.damage);
        aim(&form, &mut weapon.accuracy, &mut weapon.speed_damage);
        form.field("cost").hint(COST).number_or("Cost", &mut weapon.cost, defaults::MELEE_COST);
    }
    let ranged = form.field("ranged");
    if let Some(weapon) = ranged.optional(
        "Shoots",
        &mut kind.ranged,
        Ranged { damage: 3, range: 3, ..Ranged::default() },
    ) {
        let form = ranged.indented();
        form.field("damage").number("Damage", &mut weapon.damage);
        form.field("range").number("Range", &mut weapon.range);
        form.field("min_range").number_or(
            "Least range",
            &mut weapon.min_range,
            defaults::MIN_RANGE,
        );
        aim(&form, &mut weapon.accuracy, &mut weapon.speed_damage);
        form.field("launch").hint("The chance that the shot goes off at all").coarse().number_or(
            "Launch %",
            &mut weapon.launch,
            defaults::LAUNCH,
        );
        form.field("spread")
            .hint("How far a shot may scatter, against the distance")
            .coarse()
            .number_or("Spread %", &mut weapon.spread, defaults::SPREAD);
        form.field("cost").hint(COST).number_or("Cost", &mut weapon.cost, defaults::SHOT_COST);
    }
}

fn spell(form: &Form<'_>, draft: &mut Draft, desk: &mut Desk, catalogue: &Catalogue) {
    let all = &catalogue.spells;
    let add = |draft: &mut Draft, desk: &mut Desk, name: &str, spell: Spell| {
        desk.spell = free_name(name, |name| definitions::is_taken(all, name));
        draft.spells.insert(&desk.spell, spell);
    };
    let Some(defined) = all.iter().find(|it| it.name == desk.spell) else {
        if form.field("spells").button("New spell") {
            add(draft, desk, "bolt", Spell { range: 3, damage: Some(3), ..Spell::default() });
        }
        return;
    };
    let (old, mut new_name) = (&defined.name, None);
    let action =
        definitions::edit(form, "Spells", (&mut draft.spells, defined), |fields, spell| {
            let names: Vec<_> = all.iter().map(|it| (&it.name, it.name.clone())).collect();
            form.choose("Spell", &mut desk.spell, &names);
            new_name = definitions::new_name(fields, defined, all);
            spell_fields(fields, spell);
        });
    match action {
        Some(Action::Copy) => add(draft, desk, old, defined.value.clone()),
        Some(Action::Remove) => {
            for (_, kind) in &mut draft.kinds.0 {
                kind.spells.retain(|name| !is_same_name(name, old));
            }
        }
        None => {}
    }
    if let Some(new) = new_name {
        draft.spells.names_mut().for_each(|name| references::follow(name, old, &new));
        references::rename_spell(draft, old, &new);
        desk.spell = new;
    }
}

fn spell_fields(form: &Form<'_>, spell: &mut Spell) {
    form.field("range").number("Range", &mut spell.range);
    form.field("area").hint("How many cells round its target it reaches").number_or(
        "Area",
        &mut spell.area,
        0,
    );
    form.field("damage").number_or("Damage", &mut spell.damage, 0);
    form.field("heal").number_or("Healing", &mut spell.heal, 0);
    form.field("cost").hint(COST).number_or("Cost", &mut spell.cost, defaults::SPELL_COST);
    form.field("cooldown").hint("The rounds until it can be cast again").number_or(
        "Cooldown",
        &mut spell.cooldown,
        0,
    );
    let affected =
        [("All", Affects::All), ("Enemies", Affects::Enemies), ("Friends", Affects::Friends)];
    form.field("affects").choose_or("Affects", &mut spell.affects, Affects::All, &affected);
    let lasting = form.field("change").hint("It adds to its targets' stats for some rounds");
    let fresh = Change { rounds: 2, armor: Some(1), ..Change::default() };
    if let Some(change) = lasting.optional("Alters stats", &mut spell.change, fresh) {
        let form = lasting.indented();
        form.field("rounds").number("Rounds", &mut change.rounds);
        form.field("armor").number_or("Armor", &mut change.armor, 0);
        form.field("damage").number_or("Damage", &mut change.damage, 0);
        form.field("accuracy").coarse().number_or("Accuracy %", &mut change.accuracy, 0);
        form.field("initiative").number_or("Initiative", &mut change.initiative, 0);
        form.field("points").number_or("Action points", &mut change.points, 0);
    }
}
