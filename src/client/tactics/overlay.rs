//! Draws plans on the board: orders, action points, range, and which steps will not work.

use bevy::prelude::*;

use super::planner::{Planner, Tool};
use crate::{
    client::{
        board::{Canvas, Layer, Viewport, centre, vector},
        theme::{self, Art},
        ui::Cursor,
    },
    grid::Cell,
    odds::DryRun,
    rules::{
        Dice,
        tactics::{Action, Event, Obstacle, Order, OrderQueue, Target, UnitId},
    },
};

/// For a larger selection, working out every path at each move of the mouse would lag.
const MOST_PREVIEWED: usize = 12;
const DETAIL_FROM: f32 = 20.0;

pub fn draw(
    planner: Planner,
    cursor: Res<Cursor>,
    viewport: Res<Viewport>,
    mut canvas: ResMut<Canvas>,
) {
    if planner.session.viewer.is_none() {
        return;
    }
    let (rules, battle, canvas) = (planner.rules(), planner.battle(), &mut *canvas);
    let (plans, orders) = (planner.plans(), planner.orders());
    let order = |unit| orders.get(&unit).copied().unwrap_or(Order::hold(unit));
    for &cell in
        rules.prompts.get(battle.rounds_played() as usize).iter().flat_map(|prompt| &prompt.mark)
    {
        canvas.put(Layer::Tint, Art::Plate, centre(cell), 1.0, theme::ACCENT.with_alpha(0.25));
        canvas.put(Layer::Order, Art::Frame, centre(cell), 1.08, theme::ACCENT);
    }
    for (unit, _) in battle.units() {
        let colour = planner.session.liveries.of(rules.owner(unit)).colour.mix(&Color::WHITE, 0.45);
        draw_order(&planner, canvas, &order(unit), plans.get(&unit).copied(), colour);
        if planner.commands(unit) && canvas.cell_size >= DETAIL_FROM {
            draw_points(&planner, canvas, &order(unit));
        }
    }
    for &unit in &planner.state.selected {
        canvas.put(
            Layer::Tint,
            Art::Plate,
            centre(planner.cell(unit)),
            1.06,
            Color::WHITE.with_alpha(0.75),
        );
    }
    if let (1, Some(&unit)) = (planner.state.selected.len(), planner.state.selected.first()) {
        draw_range(&planner, canvas, &order(unit));
    }
    if !planner.state.what_if {
        draw_clashes(&planner, canvas, orders.values());
    }
    let hovered = cursor.cell.filter(|_| {
        planner.session.active.is_some() && planner.state.selected.len() <= MOST_PREVIEWED
    });
    for (unit, queue) in
        hovered.and_then(|cell| planner.edit_for_click(cell, false).ok()).unwrap_or_default()
    {
        draw_order(
            &planner,
            canvas,
            &queue.order(rules, battle, unit),
            Some(&queue),
            Color::WHITE.with_alpha(0.3),
        );
    }
    if let Some(Rect { min, max }) = cursor.selection_box() {
        canvas.rect(
            Layer::Cursor,
            Rect::from_corners(viewport.to_board(min), viewport.to_board(max)),
            Color::WHITE.with_alpha(0.1),
        );
    }
}

fn draw_order(
    planner: &Planner<'_, '_>,
    canvas: &mut Canvas,
    order: &Order,
    queue: Option<&OrderQueue>,
    colour: Color,
) {
    let grid = &planner.rules().grid;
    let way = |from: Cell, to: Cell| (centre(from), centre(from) + vector(grid.offset(from, to)));
    let (from, next) = (planner.cell(order.unit), planner.destination(order));
    if order.step.is_some() {
        let (start, end) = way(from, next);
        canvas.arrow(Layer::Order, start.lerp(end, 0.4), start.lerp(end, 1.05), 0.11, colour);
    }
    if let Some(queue) = queue {
        let path = queue.path.iter().copied();
        for (start, end) in path.clone().zip(path.skip(1)).map(|(from, to)| way(from, to)) {
            canvas.dashes(Layer::Path, start, end, 0.06, colour);
            canvas.put(Layer::Path, Art::Disc, end, 0.14, colour);
        }
        if let Some(&goal) = queue.path.back().filter(|_| queue.path.len() > 1) {
            canvas.put(Layer::Path, Art::Ring, centre(goal), 0.42, colour);
        }
        if let Some(quarry) = queue.chase.filter(|_| order.attack.is_none()) {
            let (start, end) = way(next, planner.cell(quarry));
            canvas.dashes(Layer::Path, start, end, 0.03, theme::DANGER.with_alpha(colour.alpha()));
        }
    }
    let Some(attack) = order.attack else { return };
    let (start, end) = match attack.target {
        Target::Nearest => {
            let tint = theme::DANGER.with_alpha(colour.alpha());
            canvas.put(Layer::Order, Art::Ring, centre(next), 1.16, tint);
            return;
        }
        Target::Unit(target) if target == order.unit => way(next, next),
        Target::Unit(target) => way(next, planner.cell(target)),
        Target::Cell(offset) => (centre(next), centre(next) + vector(offset)),
    };
    let tint = if matches!(attack.action, Action::Cast(_)) { theme::MAGIC } else { theme::DANGER }
        .with_alpha(colour.alpha());
    let inset = (end - start).normalize_or_zero() * if order.step.is_some() { 0.1 } else { 0.36 };
    canvas.dashes(
        Layer::Order,
        start + inset,
        end - (end - start).normalize_or_zero() * 0.4,
        0.06,
        tint,
    );
    canvas.put(
        Layer::Order,
        Art::Reticle,
        end,
        if matches!(attack.target, Target::Unit(_)) { 1.12 } else { 0.6 },
        tint,
    );
}

/// A dot for each action point: bright while it is unspent.
fn draw_points(planner: &Planner<'_, '_>, canvas: &mut Canvas, order: &Order) {
    const MOST_DOTS: u32 = 4;
    let points = planner.rules().stats(planner.battle(), order.unit).points;
    let left = points.saturating_sub(planner.rules().cost(planner.battle(), order));
    let corner = centre(planner.cell(order.unit)) + Vec2::new(0.39, -0.39);
    if points > MOST_DOTS {
        return canvas.caption(left.to_string(), corner, 0.2, theme::ACCENT);
    }
    for dot in 0..points {
        let at = corner + Vec2::Y * 0.18 * dot as f32;
        canvas.put(Layer::Gauge, Art::Disc, at, 0.2, theme::INK);
        canvas.put(
            Layer::GaugeFill,
            Art::Disc,
            at,
            0.14,
            if dot < left { theme::ACCENT } else { theme::BORDER },
        );
    }
}

/// The cells in range and in sight from where the unit will stand.
fn draw_range(planner: &Planner<'_, '_>, canvas: &mut Canvas, order: &Order) {
    let (rules, from) = (planner.rules(), planner.destination(order));
    let is_meant =
        |action: &Action| !matches!(planner.state.tool, Tool::Aim(chosen) if chosen != *action);
    let ranges = rules
        .actions(order.unit)
        .filter(is_meant)
        .filter_map(|action| rules.reach(rules.kind(order.unit), action));
    let range = ranges.clone().map(|reach| reach.range).max().unwrap_or(0);
    for cell in rules.grid.adjacency().disc(range).filter_map(|offset| {
        rules.grid.shift(from, offset).filter(|&it| rules.grid.offset(from, it) == offset)
    }) {
        let is_in_reach = ranges.clone().any(|reach| reach.covers(rules.grid.distance(from, cell)));
        if cell != from && is_in_reach && rules.grid.sees(from, cell) {
            canvas.put(Layer::Tint, Art::Plate, centre(cell), 1.0, Color::WHITE.with_alpha(0.035));
        }
    }
}

/// Runs the real movement on the team's own orders, with the enemy standing still.
fn draw_clashes<'a>(
    planner: &Planner<'_, '_>,
    canvas: &mut Canvas,
    orders: impl Iterator<Item = &'a Order>,
) {
    let moves: Vec<_> =
        orders.filter(|order| order.step.is_some()).map(|order| order.attacking(None)).collect();
    if moves.is_empty() {
        return;
    }
    let mut events = Vec::new();
    DryRun::new(planner.rules(), planner.battle()).run(moves.iter().copied(), Dice(0), &mut events);
    let moves_too = |unit: UnitId| moves.binary_search_by_key(&unit, |order| order.unit).is_ok();
    for event in events {
        let (at, words, colour) = match event {
            Event::LostContest { cell, .. } => (centre(cell), "clash", theme::DANGER),
            Event::Blocked { at, by: Obstacle::Unit(other), .. }
                if planner.is_enemy(other) || moves_too(other) =>
            {
                (centre(at), "may stall", theme::ACCENT)
            }
            Event::Blocked { at, .. } => (centre(at), "blocked", theme::DANGER),
            _ => continue,
        };
        if canvas.cell_size >= 34.0 {
            canvas.caption(words, at + Vec2::Y * 0.06, 0.19, colour);
        } else {
            canvas.put(Layer::Effect, Art::Bar, at, 0.5, colour);
        }
    }
}
