//! The players, and their teams.

use crate::{
    editor::{form::Form, recipes, references},
    files::{
        draft::{Keyword, is_same_name},
        tactics::{
            Draft,
            draft::{Player, Victory},
        },
        tidy,
    },
    report::count,
    rules::{Color, Controller, tactics::Tactics},
};

pub fn page(form: &Form<'_>, draft: &mut Draft) {
    let mut leaving = None;
    for place in 0..draft.players.len() {
        let form = form.field("players").item(place);
        let units = count(draft.players[place].units.len() as u64, "unit");
        let buttons: &[&str] = if draft.players.len() > 2 { &["Remove"] } else { &[] };
        if form.heading(&format!("Player {}, with {units}", place + 1), buttons).is_some() {
            leaving = Some(place);
        }
        player(&form, draft, place);
    }
    if let Some(place) = leaving {
        let units = references::remove_units(draft, |slot, _| slot.player == place);
        form.warn_of_losses(&[(units, "unit")]);
        draft.players.remove(place);
        let teams = draft.teams();
        if let Some(Victory::Capture { bases, .. }) = &mut draft.victory {
            bases.0.retain(|(owner, _)| teams.iter().any(|team| is_same_name(team, owner)));
        }
    }
    if draft.players.len() < Tactics::MAX_PLAYERS && form.button("Add a player") {
        let colour = Color::NAMES.into_iter().find(|(name, _)| !is_taken(draft, name));
        let name = super::free_name(colour.map_or("Player", |it| it.0), |it| is_taken(draft, it));
        draft.players.push(Player { name, ..Player::default() });
    }
}

/// By a player or a team, since a player's name is its team's by default.
fn is_taken(draft: &Draft, name: &str) -> bool {
    draft.players.iter().any(|it| is_same_name(&it.name, name) || is_same_name(it.team(), name))
}

fn player(form: &Form<'_>, draft: &mut Draft, place: usize) {
    let Player { name, team, .. } = &draft.players[place];
    let (name, team) = (tidy(name).into_owned(), tidy(team.as_ref().unwrap_or(name)).into_owned());
    if let Some(new) = form.field("name").unique_name("Name", &name, |it| is_taken(draft, it)) {
        let namesakes = draft.players.iter().filter(|it| is_same_name(&it.name, &name)).count();
        if team == name && namesakes == 1 {
            rename_team(draft, &name, &new);
        }
        draft.players[place].name = new;
    }
    self::team(form, draft, place, &team);
    let player = &mut draft.players[place];
    form.field("color").keyword("Colour", &mut player.color, "by name", &Color::NAMES);
    let seat = form.field("seat").hint("Who plays it, unless someone else is chosen");
    let mut options = vec![("Anyone", Ok(None))];
    options.extend(Controller::TITLES.map(|(title, it)| (title, Ok(Some(it)))));
    let current = player.seat.as_ref().map(|Keyword(word)| word.parse()).transpose();
    if let Some(Ok(chosen)) = seat.choice("Played by", &current, &options) {
        player.seat = chosen.map(|it| Keyword(it.into()));
    }
}

fn team(form: &Form<'_>, draft: &mut Draft, place: usize, team: &str) {
    let name = draft.players[place].name.clone();
    let mut others = draft.teams();
    let members = draft.players.iter().filter(|it| is_same_name(it.team(), team)).count();
    others.retain(|it| it != team || members > 1);
    let has_allies = members > 1;
    let mut options = vec![("Alone".to_owned(), None)];
    options.extend(others.iter().map(|it| (format!("With {it}"), Some(it.clone()))));
    let row =
        form.field("team").hint("A team wins together, and its players see each other's plans");
    if let Some(chosen) = row.choice("Team", &has_allies.then(|| team.to_owned()), &options) {
        let new = chosen.unwrap_or_else(|| {
            super::free_name(&name, |it| others.iter().any(|other| other == it))
        });
        draft.players[place].team = Some(new).filter(|new| *new != name);
    }
    if (has_allies || !is_same_name(team, &name))
        && let Some(new) = row
            .indented()
            .unique_name("Team's name", team, |it| others.iter().any(|other| other == it))
    {
        for player in draft.players.iter_mut().filter(|it| is_same_name(it.team(), team)) {
            player.team = Some(new.clone());
        }
        rename_team(draft, team, &new);
    }
}

fn rename_team(draft: &mut Draft, old: &str, new: &str) {
    references::rename_team(draft, old, new);
    recipes::reword_for_team(draft, old, new);
}
