//! The buttons for planning, the card of the unit in view, and what to do next.

use bevy::prelude::*;

use super::{
    cards, goals,
    planner::{Planner, Tool},
};
use crate::{
    client::{
        play::{Hud, Playback},
        theme,
        ui::*,
    },
    rules::tactics::{Action, Tactics},
};

pub fn describe(
    planner: Planner,
    playback: Res<Playback<Tactics>>,
    cursor: Res<Cursor>,
    mut hud: ResMut<Hud>,
) {
    let (rules, battle, state) = (planner.rules(), playback.state(), &planner.state);
    let is_planning = planner.session.active.is_some();
    let lesson = rules.prompts.get(playback.turn()).map(|prompt| {
        row([text(&prompt.say).size(15.0).grow()]).style(|node| node.min_height = px(56))
    });
    let above: Vec<_> = lesson.into_iter().chain(goals::banner(rules, &playback)).collect();
    if !above.is_empty() {
        hud.prompt = Some(column(above).gap(3.0));
    }

    let selected = state.selected.first().copied().filter(|_| is_planning);
    let hovered = cursor.cell.and_then(|cell| rules.occupant(battle, cell));
    let about = match (hovered, cursor.cell.and_then(|cell| rules.terrain(cell)), selected) {
        (Some(unit), ..) | (None, None, Some(unit)) => {
            cards::unit(rules, battle, unit, &planner.session.liveries)
        }
        (None, Some(terrain), _) => cards::terrain(terrain),
        (None, None, None) => cards::victory(rules, battle),
    };
    let reserve =
        cursor.cell.and_then(|cell| cards::reserve(rules, battle, cell, planner.session.active));
    // Of one height, so that the log does not jump as the mouse moves.
    let height = match (rules.spells.is_empty(), rules.terrains.is_empty()) {
        (true, true) => 112.0,
        (true, false) => 144.0,
        (false, _) => 176.0,
    };
    hud.panel.insert(
        0,
        column([scroll("unit", [column(reserve).with([about.gap(3.0)]).gap(3.0)])])
            .height(height)
            .pad(8.0, 6.0)
            .outlined(theme::RAISED),
    );
    if !is_planning {
        return;
    }
    hud.tools = tools(&planner);
    hud.hint = hint(&planner, cursor.cell);
    let idle = planner.idle().len() as u64;
    let warning = match idle {
        0 => note("Every unit has orders.").colour(theme::GOOD),
        1 => note("1 unit is idle. Tab finds it.").colour(theme::ACCENT),
        _ => note(format!("{idle} units are idle. Tab finds them.")).colour(theme::ACCENT),
    };
    let what_if = button("What if", PlanIntent::WhatIf).key('W').lit(state.what_if);
    let advice = if state.what_if {
        button("Guess for me", PlanIntent::Guess).key('G')
    } else {
        button("Suggest", PlayIntent::Suggest).key('S')
    };
    hud.footer = vec![
        row([what_if.grow(), advice.grow()]),
        warning,
        button("End turn", PlayIntent::EndTurn).size(16.0).primary().height(40.0),
    ];
}

fn tools(planner: &Planner<'_, '_>) -> Vec<Widget> {
    let (rules, state) = (planner.rules(), &planner.state);
    let has_selection = !state.selected.is_empty();
    let mut actions: Vec<Action> = Vec::new();
    for action in state.selected.iter().flat_map(|&unit| rules.actions(unit)) {
        actions.extend(Some(action).filter(|it| !actions.contains(it)));
    }
    let is_crowded = actions.len() > 3;
    let attacks = actions.into_iter().enumerate().map(|(place, action)| {
        let name: String = match action {
            Action::Melee => "Strike".into(),
            Action::Shoot => "Shoot".into(),
            Action::Cast(spell) => {
                rules.spell(spell).name.chars().take(if is_crowded { 4 } else { 12 }).collect()
            }
        };
        button(name, PlanIntent::Aim(action))
            .maybe_key(Hotkey::digit(place))
            .lit(state.tool == Tool::Aim(action))
    });
    let walk = button("Move", PlanIntent::Walk)
        .key('M')
        .lit(state.tool == Tool::Walk)
        .enabled(has_selection);
    let rest = [
        button("Chase", PlanIntent::Chase)
            .key('C')
            .lit(state.tool == Tool::Chase)
            .enabled(has_selection),
        button("Clear", PlanIntent::Clear).key(Hotkey::Del).enabled(has_selection),
        spacer(),
        button("Undo", PlanIntent::Undo).key('Z').enabled(!state.undo.is_empty()),
        button("Redo", PlanIntent::Redo).key('Y').enabled(!state.redo.is_empty()),
    ];
    let react = rules.settings.reaction.map(|_| {
        button("Nearest", PlanIntent::React)
            .key('A')
            .lit(planner.is_reacting())
            .enabled(has_selection)
    });
    [walk].into_iter().chain(attacks).chain(react).chain(rest).collect()
}

fn hint(planner: &Planner<'_, '_>, hovered: Option<crate::grid::Cell>) -> String {
    let state = &planner.state;
    let hovered = hovered
        .filter(|_| state.selected.len() == 1)
        .map(|cell| planner.edit_for_click(cell, false));
    match (state.tool, hovered) {
        _ if state.selected.is_empty() && state.what_if => {
            "What if: click an enemy and give it the orders you expect. Nobody sees these guesses."
                .into()
        }
        _ if state.selected.is_empty() => {
            "Click one of your units, or drag a box round several.".into()
        }
        (_, Some(Err(why))) => format!("Not there: {}.", why.to_string().replace('`', "")),
        (_, Some(Ok(edit))) if edit.iter().any(|(_, queue)| queue.chase.is_some()) => {
            "Click to chase it, and attack it each round, until one of them falls.".into()
        }
        (Tool::Any, _) if planner.is_reacting() => {
            let percent = planner.rules().settings.reaction.unwrap_or_default();
            format!("It attacks whichever enemy ends up nearest, at {percent}% of its accuracy.")
        }
        (Tool::Any, _) => {
            "Click a cell to walk there, or an enemy to attack it. Right click attacks a cell."
                .into()
        }
        (Tool::Walk, _) => "Click any cell to walk there, even one that is occupied.".into(),
        (Tool::Chase, _) => "Click an enemy to chase and attack it, round after round.".into(),
        (Tool::Aim(action), _) => {
            format!("Click the unit or cell to {} at.", planner.rules().verb(action))
        }
    }
}
