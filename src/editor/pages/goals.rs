//! How a battle is won: its goals and triggers, and its bases or exits.

use super::{picks, triggers};
use crate::{
    editor::{Desk, form::Form, recipes::Recipe},
    files::{
        draft::{Table, is_same_name},
        tactics::{Draft, defaults, draft::Victory},
    },
    rules::words::name_in,
};

pub fn page(form: &Form<'_>, draft: &mut Draft, desk: &mut Desk) {
    if let Some(recipe) = desk.recipe {
        return ask_for_unit(form, draft, desk, recipe);
    }
    if let Some(place) = desk.trigger.filter(|&place| place < draft.triggers.len()) {
        return triggers::page(form, draft, desk, place);
    }
    form.heading("Add a goal", &[]);
    match form.buttons(&Recipe::NAMES) {
        Some(recipe) if !recipe.needs_a_unit() => add(draft, desk, recipe, None),
        Some(_) if draft.units().next().is_none() => form.warn("place a unit for it first"),
        recipe => desk.recipe = recipe,
    }
    if !draft.triggers.is_empty() {
        form.heading("Goals and triggers", &[]);
    }
    for (place, trigger) in draft.triggers.iter().enumerate() {
        if form.field("triggers").item(place).link(&trigger.title()) {
            desk.trigger = Some(place);
        }
    }
    victory(&form.field("victory"), draft);
}

fn add(draft: &mut Draft, desk: &mut Desk, recipe: Recipe, id: Option<&str>) {
    let unit = id.and_then(|id| draft.unit_with_id(id)).map(|(slot, _)| slot);
    (desk.recipe, desk.trigger) = (None, Some(draft.triggers.len()));
    recipe.add(draft, unit);
}

fn ask_for_unit(form: &Form<'_>, draft: &mut Draft, desk: &mut Desk, recipe: Recipe) {
    if form.heading(name_in(&Recipe::NAMES, recipe), &["Cancel"]).is_some() {
        desk.recipe = None;
    }
    let mut id = String::new();
    picks::unit(form, "Which one?", &mut id, draft);
    if draft.unit_with_id(&id).is_some() {
        add(draft, desk, recipe, Some(&id));
    }
}

fn victory(form: &Form<'_>, draft: &mut Draft) {
    form.heading("Other ways to win", &[]);
    form.note("The last team standing always wins.");
    let teams = draft.teams();
    let mut victory = draft.victory.clone().unwrap_or(Victory::Annihilation);
    let (before, first_team) = (victory.clone(), teams.first().cloned().unwrap_or_default());
    let ways = [
        ("Neither", Victory::Annihilation),
        ("Bases", Victory::Capture { bases: Table::default(), hold: None }),
        ("Exits", Victory::Breakout { team: first_team, exits: Vec::new(), need: None }),
    ];
    let way = form.hint("Capture an enemy's base, or bring one team out by its exits");
    triggers::variant(&way, "Bases or exits", &mut victory, ways);
    match &mut victory {
        Victory::Annihilation => {}
        Victory::Capture { bases, hold } => {
            // One whose team is gone can still be emptied.
            let mut owners = teams.clone();
            owners.extend(
                bases
                    .0
                    .iter()
                    .map(|it| it.0.clone())
                    .filter(|it| !teams.iter().any(|team| is_same_name(team, it))),
            );
            for team in owners {
                let old = bases.get_mut(&team).cloned().unwrap_or_default();
                let mut cells = old.clone();
                picks::cells(&form.field("bases"), &format!("Base of {team}"), &mut cells);
                match &cells[..] {
                    _ if cells == old => {}
                    [] => bases.remove(&team),
                    _ => bases.insert(&team, cells),
                }
            }
            form.field("hold").hint("How many rounds an enemy has to stand on a base").number_or(
                "Rounds to hold",
                hold,
                defaults::HOLD,
            );
        }
        Victory::Breakout { team, exits, need } => {
            picks::team(&form.field("team"), "Who breaks out", team, draft);
            picks::cells(&form.field("exits"), "Exit cells", exits);
            form.field("need").hint("How many of its units have to get out").number_or(
                "Units needed",
                need,
                defaults::NEED,
            );
        }
    }
    if victory != before {
        draft.victory = Some(victory).filter(|it| *it != Victory::Annihilation);
    }
}
