//! The buttons for planning, the card of the unit in view, and what to do next.

use bevy::prelude::*;

use super::{
    cards, looks,
    orders::PlanIntent,
    outlook::Outlook,
    planner::{Planner, Tool},
};
use crate::{
    client::{
        board::{Cursor, Viewport, centre},
        play::{Hud, PlayIntent, Playback},
        theme::{self, Art},
        ui::*,
    },
    grid::Cell,
    rules::tactics::{Action, Order, Tactics, Task, UnitId},
    standing::Command,
};

pub fn describe(
    (planner, outlook): (Planner, Res<Outlook>),
    (playback, cursor, viewport): (Res<Playback<Tactics>>, Res<Cursor>, Res<Viewport>),
    mut hud: ResMut<Hud>,
) {
    let (state, is_planning) = (&planner.state, planner.session.active.is_some());
    let cell = cursor.cell.filter(|_| !playback.is_animating());
    let selected = Vec::from_iter(state.selected.iter().copied().filter(|_| is_planning));
    let (rules, battle, looks) = (planner.rules(), playback.state(), &planner.session.looks);
    let unit = |id| cards::unit(rules, battle, looks, id, rules.cost(battle, &outlook.order(id)));
    hud.card = match selected[..] {
        [] => None,
        [id] => Some(unit(id)),
        _ => Some(cards::group(rules, looks, &selected)),
    };
    if let Some(cell) = cell {
        let pointed = match rules.occupant(battle, cell) {
            Some(id) => (selected != [id]).then(|| unit(id)),
            None => rules.terrain(cell).filter(|_| selected.is_empty()).map(cards::terrain),
        };
        hud.overlays.extend(pointed.map(|card| in_a_corner(card, &viewport, cell)));
    }
    if !planner.session.seats.is_empty() {
        hud.views = views(&planner)
            .into_iter()
            .map(|view| if is_planning { view } else { view.enabled(false) })
            .collect();
    }
    if state.is_marching {
        hud.stop = Some(button("Stop", PlanIntent::Cancel).with_icon(Art::Pause).key(Hotkey::Esc));
        return;
    }
    if !is_planning {
        return;
    }
    hud.tools = if state.selected.is_empty() { army_tools(&planner) } else { unit_tools(&planner) };
    hud.tools.extend([
        shortcut('E', PlanIntent::SelectAll),
        shortcut(Hotkey::Ctrl('A'), PlanIntent::SelectAll),
        shortcut(Hotkey::Tab, PlanIntent::SelectNext),
        shortcut(Hotkey::ShiftTab, PlanIntent::SelectPrevious),
        shortcut(Hotkey::Ctrl('Z'), PlanIntent::Undo),
        shortcut(Hotkey::Ctrl('Y'), PlanIntent::Redo),
        shortcut(Hotkey::CtrlShift('Z'), PlanIntent::Redo),
    ]);
    if !planner.is_puzzle() {
        hud.tools.push(shortcut('S', PlayIntent::Suggest));
    }
    if state.can_cancel() {
        hud.tools.push(shortcut(Hotkey::Esc, PlanIntent::Cancel));
    }
    if state.what_if {
        hud.tools.push(shortcut('G', PlanIntent::Guess));
    } else if outlook.can_march {
        let go_on =
            tile(Art::FastForward, "Until contact", Some('G'.into()), PlanIntent::GoOnUntilContact);
        hud.tools.push(
            go_on.hint("Go on until contact: play the quiet rounds, and stop before a fight."),
        );
    }
    hud.hint = hint(&planner, &outlook, cell);
    hud.tally = Some(tally(&planner, &outlook));
    hud.main = Some(if planner.task() == Some(Task::Read) {
        button("Next", PlanIntent::Next).size(18.0).primary()
    } else if planner.is_waiting_for_the_player() {
        button("End turn", PlanIntent::Remind).size(18.0).key(Hotkey::Enter)
    } else {
        button("End turn", PlayIntent::EndTurn).size(18.0).primary()
    });
}

/// At the bottom left of the board, unless it might cover the `pointed` cell there.
fn in_a_corner(content: Widget, viewport: &Viewport, pointed: Cell) -> Widget {
    let (view, size) = (viewport.visible(), viewport.cells_under(Vec2::new(400.0, 84.0)) + 0.5);
    let is_low = centre(pointed).x < view.min.x + size.x && centre(pointed).y > view.max.y - size.y;
    card([content]).pad(8.0, 6.0).inert().style(|node| {
        (node.position_type, node.left) = (PositionType::Absolute, px(6));
        *(if is_low { &mut node.top } else { &mut node.bottom }) = px(6);
    })
}

fn views(planner: &Planner<'_, '_>) -> Vec<Widget> {
    let state = &planner.state;
    let threats = "Threats: show where the enemy can strike next round";
    let what_if = "What if: guess the enemy's orders, and see how the round would go";
    let mut views = vec![
        icon_button(Art::Undo, "Undo", PlanIntent::Undo).key('Z').enabled(!state.undo.is_empty()),
        icon_button(Art::Redo, "Redo", PlanIntent::Redo).key('Y').enabled(!state.redo.is_empty()),
    ];
    if planner.is_puzzle() {
        return views;
    }
    views.extend([
        button("Threats", PlanIntent::ShowThreats)
            .size(13.5)
            .pad(8.0, 0.0)
            .key('D')
            .hint(threats)
            .lit(state.shows_threats),
        button("What if", PlanIntent::WhatIf)
            .size(13.5)
            .pad(8.0, 0.0)
            .key('W')
            .hint(what_if)
            .lit(state.what_if || planner.task() == Some(Task::WhatIf)),
    ]);
    views
}

/// With nothing selected.
fn army_tools(planner: &Planner<'_, '_>) -> Vec<Widget> {
    if planner.is_puzzle() || planner.is_led() && !planner.state.what_if {
        return Vec::new();
    }
    let all = tile(Art::Group, "Select all", Some('E'.into()), PlanIntent::SelectAll);
    let advice = if planner.state.what_if {
        tile(Art::Question, "Guess for me", Some('G'.into()), PlanIntent::Guess)
    } else {
        tile(Art::Bulb, "Suggest", Some('S'.into()), PlayIntent::Suggest)
            .hint("Have a bot draft this round's orders.")
    };
    vec![all, advice]
}

fn unit_tools(planner: &Planner<'_, '_>) -> Vec<Widget> {
    let pick = |art, label, key: char, tool| {
        tile(art, label, Some(key.into()), PlanIntent::Pick(tool)).lit(planner.state.tool == tool)
    };
    let mut actions: Vec<(Action, Vec<UnitId>)> = Vec::new();
    for &unit in &planner.state.selected {
        for action in planner.rules().actions(unit) {
            match actions.iter_mut().find(|(known, _)| *known == action) {
                Some((_, units)) => units.push(unit),
                None => actions.push((action, vec![unit])),
            }
        }
    }
    let abilities = actions
        .iter()
        .enumerate()
        .map(|(place, (action, units))| ability(planner, place, *action, units));
    let hold = tile(Art::HoldFire, "Hold fire", Some('H'.into()), PlanIntent::HoldFire);
    let walk = pick(Art::Boot, "Move", 'M', Tool::Walk)
        .hint("Move: walk to any cell, even one that is occupied.");
    let clear = tile(Art::Bar, "Clear", Some(Hotkey::Del), PlanIntent::Clear)
        .hint("Clear: drop all orders.");
    if planner.is_puzzle() {
        return [walk].into_iter().chain(abilities).chain([clear]).collect();
    }
    let mut tools = vec![
        walk,
        pick(Art::Advance, "Attack-move", 'A', Tool::AttackMove)
            .hint("Attack-move: walk, and fight whatever is on the way."),
    ];
    tools.extend(abilities);
    tools.extend([
        pick(Art::Chase, "Chase", 'C', Tool::Chase)
            .hint("Chase: go after an enemy until one of them falls."),
        hold.hint("Hold fire: do not attack unless told to.").lit(planner.is_holding_fire()),
        clear,
    ]);
    tools
}

/// The tile for an attack that the `units` have, with its cost, and its cooldown if none is ready.
fn ability(planner: &Planner<'_, '_>, place: usize, action: Action, units: &[UnitId]) -> Widget {
    let (rules, battle, tool) = (planner.rules(), planner.battle(), Tool::Aim(action));
    let wait = |unit| {
        if let Action::Cast(spell) = action { rules.cooldown(battle, unit, spell) } else { 0 }
    };
    let unit = units.iter().copied().min_by_key(|&unit| wait(unit)).unwrap_or(units[0]);
    let (art, name) = (looks::action_art(rules, action), looks::action_name(rules, action));
    let tile = tile(art, name, Hotkey::digit(place), PlanIntent::Pick(tool));
    let tile =
        tile.hint(cards::in_full(rules, battle, unit, action)).lit(planner.state.tool == tool);
    let cost = rules.reach(rules.kind(unit), action).map_or(0, |reach| reach.cost);
    let (art, number) = match wait(unit) {
        0 => (Art::Disc, cost),
        rounds => (Art::Hourglass, rounds.into()),
    };
    let corner = row([icon(art, theme::ACCENT, 9.0), text(number.to_string()).size(11.0).bold()]);
    let corner = corner.gap(2.0).pad(3.0, 0.0).rounded(5.0).fill(theme::INK).at(Vec2::ONE);
    tile.enabled(wait(unit) == 0)
        .with([corner.style(|node| (node.left, node.right) = (auto(), px(1))).inert()])
}

/// What the player's units will do this round.
fn tally(planner: &Planner<'_, '_>, outlook: &Outlook) -> Widget {
    let (mut attacking, mut waiting, mut moving, mut standing) = (0, 0, 0, 0);
    let is_sure = planner.is_puzzle();
    let misses = |unit| is_sure && outlook.prospect(unit).is_none_or(|it| it.hits.is_empty());
    let idle = if is_sure { "missing" } else { "ready if the foe comes near" };
    for (unit, _) in planner.battle().units().filter(|&(unit, _)| planner.is_own(unit)) {
        let order = outlook.order(unit);
        match (order.attack, order.step) {
            (Some(_), _) if planner.lies_in_wait(&order) || misses(unit) => waiting += 1,
            (Some(_), _) => attacking += 1,
            (None, Some(_)) => moving += 1,
            (None, None) => standing += 1,
        }
    }
    let parts = [
        (Art::Sword, theme::ATTACK, attacking, "attacking"),
        (Art::Eye, theme::MUTED, waiting, idle),
        (Art::Boot, theme::MOVE, moving, "moving"),
        (Art::Shield, theme::MUTED, standing, "standing"),
    ];
    let parts =
        parts.into_iter().filter(|&(.., units, _)| units > 0).map(|(art, colour, units, doing)| {
            row([icon(art, colour, 13.0), note(format!("{units} {doing}")).colour(colour)]).gap(3.0)
        });
    row(parts).gap(10.0).one_line()
}

fn hint(planner: &Planner<'_, '_>, outlook: &Outlook, cell: Option<Cell>) -> String {
    let (rules, state, pointed) = (planner.rules(), &planner.state, &outlook.pointed);
    if let Some(why) = &pointed.refusal {
        return format!("Not there: {}.", why.to_string().replace('`', ""));
    }
    if planner.is_puzzle() {
        return if state.selected.is_empty() {
            "Click one of your units. The board shows what your orders would lead to."
        } else {
            "Click a cell next to it to step, and an enemy to attack. Move steps onto anyone."
        }
        .into();
    }
    if planner.is_led() {
        return String::new();
    }
    if let Some(reserve) =
        cell.and_then(|it| cards::reserve(rules, planner.battle(), it, planner.session.active))
    {
        return reserve;
    }
    if let Some(seat) = planner.session.active
        && planner.is_new_to_the_battle()
        && pointed.threat.is_empty()
    {
        let player = rules.header.player(seat);
        return format!(
            "You command {player}. Click one of your units, or drag a box round several."
        );
    }
    if state.selected.is_empty() {
        return if state.what_if {
            "What if: click an enemy and give it the orders you expect. Nobody sees these guesses."
        } else if !pointed.threat.is_empty() {
            "The hatched cells are where it can strike next round."
        } else if rules.prompt(planner.battle()).is_some() {
            "Click one of your units."
        } else {
            "Click one of your units, or drag a box round several. Units defend themselves."
        }
        .into();
    }
    let terrain = cell.and_then(|cell| rules.terrain(cell));
    match (state.tool, pointed.command, terrain) {
        (_, Some(Command::Attack { .. }), _)
            if pointed.odds.is_none() && !pointed.edit.is_empty() =>
        {
            let leads_away = |order: &Order, cell| {
                let distance = |from| rules.grid.distance(from, cell);
                distance(planner.destination(order)) > distance(planner.cell(order.unit))
            };
            match (&pointed.orders[..], cell) {
                ([only], Some(cell)) if leads_away(only, cell) => {
                    "A friend or an obstacle is in the way. Click to go the long way round.".into()
                }
                _ => "Out of reach this round. Click to go after it.".into(),
            }
        }
        (Tool::Any, Some(Command::Attack { .. }), _) => {
            "Click to attack it, round after round.".into()
        }
        (_, Some(Command::Walk(_) | Command::AttackMove(_)), Some(terrain)) => {
            format!("Click to go there. It is {}.", terrain.describe())
        }
        (Tool::Any, ..) => {
            "Click a cell to walk there, or an enemy to attack it. Esc lets go.".into()
        }
        (Tool::Walk, ..) => "Click any cell to walk there, even one that is occupied.".into(),
        (Tool::AttackMove, ..) => {
            "Click a cell to walk there, fighting whatever is on the way.".into()
        }
        (Tool::Chase, ..) => "Click an enemy to chase and attack it, round after round.".into(),
        (Tool::Aim(action), ..) => format!("Click the unit or cell to {} at.", rules.verb(action)),
    }
}
