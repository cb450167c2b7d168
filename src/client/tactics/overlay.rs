//! Draws plans on the board: the selection, orders, range, threats, and steps that will not work.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{
    looks,
    outlook::{Clash, Outlook},
    pen::{GROUND, Pen, ROUTES_FROM},
    planner::{Planner, Tool},
};
use crate::{
    client::{
        board::{Canvas, Cursor, Figure, Layer, Tag, centre},
        pacing::Idle,
        play::Playback,
        theme::{self, Art},
    },
    grid::Cell,
    report::{capitalised, count},
    rules::tactics::{Action, Battle, Order, Tactics},
    standing::Command,
};

pub fn draw(
    (planner, outlook, playback): (Planner, Res<Outlook>, Res<Playback<Tactics>>),
    (cursor, idle): (Res<Cursor>, Res<Idle>),
    mut canvas: ResMut<Canvas>,
) {
    if !playback.is_animating() {
        let pointed = cursor.cell.filter(|_| outlook.pointed.odds.is_none());
        draw_names(&planner, &outlook, playback.state(), &mut canvas, pointed);
    }
    if planner.session.viewer.is_none() {
        return;
    }
    draw_guidance(&planner, &mut canvas, idle.wave(0, 1.2));
    draw_threats(&outlook, &mut canvas);
    draw_selection(&planner, &outlook, &mut canvas);
    draw_orders(&planner, &outlook, &mut canvas);
    for &(cell, clash) in &outlook.clashes {
        draw_clash(&mut canvas, centre(cell), clash);
    }
    if let Some(area) = cursor.selection_box {
        canvas.rect(Layer::Cursor, area, Color::WHITE.with_alpha(0.2));
    }
}

fn draw_names(
    planner: &Planner<'_, '_>,
    outlook: &Outlook,
    battle: &Battle,
    canvas: &mut Canvas,
    pointed: Option<Cell>,
) {
    let rules = planner.rules();
    // Lessons and puzzles call the units by name.
    let is_told_of = |id| {
        looks::has_name(rules, id)
            && (planner.prompt().is_some() || planner.is_puzzle() && planner.is_own(id))
    };
    let size = if planner.is_puzzle() { 0.13 } else { 0.17 };
    for (id, unit) in
        battle.units().filter(|&(id, unit)| is_told_of(id) || pointed == Some(unit.at))
    {
        // A forecast's number goes where the name would.
        if outlook.prospect(id).is_some_and(|it| it.hp.keys().ne([&unit.hp])) {
            continue;
        }
        let name = capitalised(&looks::title(rules, id));
        canvas.caption(name, centre(unit.at) + Vec2::Y * 0.24, size, theme::TEXT);
    }
}

/// A lesson's marks, or at the start of any other battle whose army is whose.
fn draw_guidance(planner: &Planner<'_, '_>, canvas: &mut Canvas, bob: f32) {
    let battle = planner.battle();
    for cell in planner.lesson_marks() {
        canvas.put(Layer::Goal, Art::Plate, centre(cell), 1.0, theme::MOVE.with_alpha(0.6));
        let height = if planner.rules().occupant(battle, cell).is_some() { 0.55 } else { 0.3 };
        let tip = centre(cell) - Vec2::Y * (height + 0.08 * bob);
        canvas.arrow(Layer::Effect, tip - Vec2::Y * 0.5, tip, 0.16, Color::WHITE);
    }
    let own = battle.units().filter(|&(id, _)| planner.is_own(id)).map(|(_, unit)| unit.at);
    if planner.is_new_to_the_battle()
        && let Some(top) = own.min_by_key(|cell| cell.y)
    {
        let tag = Tag { plate: theme::TEXT, ..Tag::new(0.2, theme::INK) };
        canvas.tag("Your army", centre(top) - Vec2::Y * (0.6 + 0.04 * bob), tag);
    }
}

fn draw_threats(outlook: &Outlook, canvas: &mut Canvas) {
    let all = outlook.threats.iter().filter(|_| outlook.pointed.threat.is_empty());
    for &cell in all.chain(&outlook.pointed.threat) {
        let colour = theme::rgb(0x5c0f2e).with_alpha(0.62);
        canvas.put(Layer::Tint, Art::Hatch, centre(cell), 1.0, colour);
    }
}

fn draw_selection(planner: &Planner<'_, '_>, outlook: &Outlook, canvas: &mut Canvas) {
    for &unit in &planner.state.selected {
        let at = centre(planner.cell(unit));
        canvas.put(Layer::Goal, Art::Plate, at, 1.0, Color::WHITE.with_alpha(0.45));
        canvas.put(Layer::Path, Art::Disc, at + Figure::FEET, 0.0, Color::WHITE).size =
            Vec2::new(0.98, 0.56);
    }
    let [&unit] = Vec::from_iter(&planner.state.selected)[..] else { return };
    let is_aiming = matches!(planner.state.tool, Tool::Aim(_))
        || matches!(outlook.pointed.command, Some(Command::Attack { .. }));
    if is_aiming {
        let previewed = outlook.pointed.orders.first().copied();
        return draw_range(planner, canvas, &previewed.unwrap_or(outlook.order(unit)));
    }
    let (rules, battle) = (planner.rules(), planner.battle());
    for (step, cell) in rules.grid.neighbours(planner.cell(unit)) {
        let is_free = rules.grid.is_open(cell) && rules.occupant(battle, cell).is_none();
        if is_free && rules.allows(battle, &Order::hold(unit).moving(step)) {
            canvas.put(Layer::Tint, Art::Plate, centre(cell), 0.8, theme::MOVE.with_alpha(0.45));
        }
    }
    if let [(_, walk)] = &outlook.pointed.edit[..]
        && let Some((steps @ 1.., goal)) = walk.route().enumerate().last()
    {
        let at = centre(goal) + GROUND - Vec2::Y * 0.38;
        canvas.caption(count(steps as u64 + 1, "round"), at, 0.17, theme::MOVE);
    }
}

fn draw_orders(planner: &Planner<'_, '_>, outlook: &Outlook, canvas: &mut Canvas) {
    let (plans, pointed) = (planner.plans(), &outlook.pointed);
    // The preview of an attack takes the place of the orders that it would replace.
    let is_replaced = |unit| pointed.odds.is_some() && pointed.edit.iter().any(|it| it.0 == unit);
    let sure = outlook.forecast.as_ref().filter(|_| planner.is_puzzle());
    let pen = Pen { planner, opacity: 1.0, sure };
    for (unit, _) in planner.battle().units().filter(|&(unit, _)| !is_replaced(unit)) {
        pen.draw(canvas, &outlook.order(unit), plans.get(&unit).copied());
    }
    let opacity = if pointed.odds.is_some() { 1.0 } else { 0.55 };
    let previews = pointed.edit.iter().zip(&pointed.orders);
    for ((_, queue), order) in
        previews.filter(|(_, it)| sure.is_none() || **it != outlook.order(it.unit))
    {
        Pen { planner, opacity, sure: None }.draw(canvas, order, Some(queue));
    }
}

fn draw_clash(canvas: &mut Canvas, at: Vec2, clash: Clash) {
    let (words, colour) = match clash {
        Clash::Contest => ("clash", theme::DANGER),
        Clash::Blocked => ("blocked", theme::DANGER),
        Clash::MayStall => ("may stall", theme::ACCENT),
    };
    if canvas.cell_size >= ROUTES_FROM {
        canvas.tag(words, at - Vec2::Y * 0.52, Tag::new(0.14, colour));
    } else if clash != Clash::MayStall {
        canvas.badge(Layer::Effect, Art::Bar, at, 0.5, colour);
    }
}

/// The cells in range and in sight from where the unit will stand.
fn draw_range(planner: &Planner<'_, '_>, canvas: &mut Canvas, order: &Order) {
    let (rules, from) = (planner.rules(), planner.destination(order));
    let is_meant =
        |action: &Action| !matches!(planner.state.tool, Tool::Aim(chosen) if chosen != *action);
    let actions = rules.actions(order.unit).filter(is_meant);
    let reaches = actions.filter_map(|action| rules.reach(rules.kind(order.unit), action));
    let range = reaches.clone().map(|reach| reach.range).max().unwrap_or(0);
    let mut area = BTreeSet::new();
    for offset in rules.grid.adjacency().disc(range) {
        // On a small wrapping map, several offsets lead to one cell.
        let Some(cell) =
            rules.grid.shift(from, offset).filter(|&it| rules.grid.offset(from, it) == offset)
        else {
            continue;
        };
        let is_in_reach =
            reaches.clone().any(|reach| reach.covers(rules.grid.distance(from, cell)));
        if cell == from || is_in_reach && rules.grid.is_open(cell) && rules.grid.sees(from, cell) {
            area.insert(cell);
        }
    }
    if area.len() > 1 {
        canvas.region(Layer::Goal, &area, theme::ATTACK);
    }
}
