//! Draws plans on the board: the selection, orders, range, threats, and steps that will not work.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{
    looks,
    outlook::{Clash, Outlook},
    planner::{Planner, Tool},
};
use crate::{
    client::{
        board::{Canvas, Cursor, Figure, Layer, Tag, centre, vector},
        pacing::Idle,
        play::Playback,
        theme::{self, Art, Livery},
    },
    grid::Cell,
    rules::tactics::{Action, Order, OrderQueue, Tactics, Target, UnitId},
};

/// From the middle of a cell to where paths run, which is under the figures' feet.
pub const GROUND: Vec2 = Vec2::new(0.0, 0.16);
/// Pixels to a cell from which there is room for routes, words and badges.
const ROUTES_FROM: f32 = 30.0;

pub fn draw(
    (planner, outlook, playback): (Planner, Res<Outlook>, Res<Playback<Tactics>>),
    (cursor, idle): (Res<Cursor>, Res<Idle>),
    mut canvas: ResMut<Canvas>,
) {
    let (rules, battle, canvas) = (planner.rules(), planner.battle(), &mut *canvas);
    if !playback.is_animating() {
        // A lesson calls the units by name.
        let is_lesson = rules.lesson(playback.state()).is_some();
        let pointed = cursor.cell.filter(|_| outlook.pointed.odds.is_none());
        for (id, unit) in playback.state().units() {
            if is_lesson || pointed == Some(unit.at) {
                let name = looks::capitalised(&looks::title(rules, id));
                canvas.caption(name, centre(unit.at) + Vec2::Y * 0.24, 0.17, theme::TEXT);
            }
        }
    }
    if planner.session.viewer.is_none() {
        return;
    }
    for &cell in rules.lesson(battle).iter().flat_map(|it| &it.mark) {
        canvas.put(Layer::Goal, Art::Plate, centre(cell), 1.0, theme::MOVE.with_alpha(0.6));
        let tip = centre(cell) - Vec2::Y * (0.3 + 0.08 * idle.wave(0, 1.2));
        canvas.arrow(Layer::Effect, tip - Vec2::Y * 0.5, tip, 0.13, theme::GOOD);
    }
    if battle.rounds_played() == 0 && planner.state.undo.is_empty() && rules.prompts.is_empty() {
        // Whose army is whose.
        let own = battle.units().filter(|&(id, _)| planner.is_own(id)).map(|(_, unit)| unit.at);
        if let Some(top) = own.min_by_key(|cell| cell.y) {
            let tag = Tag { plate: theme::TEXT, ..Tag::new(0.2, theme::INK) };
            canvas.tag("Your army", centre(top) - Vec2::Y * (0.6 + 0.04 * idle.wave(0, 1.2)), tag);
        }
    }
    let threatened = if outlook.pointed.threat.is_empty() {
        Vec::from_iter(outlook.threats.iter().copied())
    } else {
        outlook.pointed.threat.clone()
    };
    for cell in threatened {
        canvas.put(
            Layer::Tint,
            Art::Hatch,
            centre(cell),
            1.0,
            theme::rgb(0x5c0f2e).with_alpha(0.62),
        );
    }
    for &unit in &planner.state.selected {
        let at = centre(planner.cell(unit));
        canvas.put(Layer::Goal, Art::Plate, at, 1.0, Color::WHITE.with_alpha(0.45));
        canvas.put(Layer::Path, Art::Disc, at + Figure::FEET, 0.0, Color::WHITE).size =
            Vec2::new(0.98, 0.62);
    }
    if let [unit] = Vec::from_iter(&planner.state.selected)[..] {
        draw_range(&planner, canvas, &outlook.order(*unit));
    }

    let plans = planner.plans();
    // The preview of an attack takes the place of the orders that it would replace.
    let is_replaced = |unit| {
        outlook.pointed.odds.is_some() && outlook.pointed.edit.iter().any(|(it, _)| *it == unit)
    };
    for (unit, _) in battle.units().filter(|&(unit, _)| !is_replaced(unit)) {
        let pen = Pen { planner: &planner, opacity: 1.0 };
        pen.draw(canvas, &outlook.order(unit), plans.get(&unit).copied());
    }
    let opacity = if outlook.pointed.odds.is_some() { 1.0 } else { 0.55 };
    for ((_, queue), order) in outlook.pointed.edit.iter().zip(&outlook.pointed.orders) {
        Pen { planner: &planner, opacity }.draw(canvas, order, Some(queue));
    }
    for &(cell, clash) in &outlook.clashes {
        draw_clash(canvas, centre(cell), clash);
    }
    if let Some(area) = cursor.selection_box {
        canvas.rect(Layer::Cursor, area, Color::WHITE.with_alpha(0.2));
    }
}

fn draw_clash(canvas: &mut Canvas, at: Vec2, clash: Clash) {
    let (words, colour) = match clash {
        Clash::Contest => ("clash", theme::DANGER),
        Clash::Blocked => ("blocked", theme::DANGER),
        Clash::MayStall => ("may stall", theme::ACCENT),
    };
    if canvas.cell_size >= ROUTES_FROM {
        canvas.tag(words, at - Vec2::Y * 0.4, Tag::new(0.16, colour));
    } else if clash != Clash::MayStall {
        canvas.badge(Layer::Effect, Art::Bar, at, 0.5, colour);
    }
}

/// A unit's base, faintly, where it means to stand.
pub fn draw_footing(canvas: &mut Canvas, at: Vec2, livery: Livery, opacity: f32) {
    let colour = livery.light().with_alpha(0.75 * opacity);
    canvas.put(Layer::Trail, livery.shape, at + Figure::FEET, 0.0, colour).size =
        Vec2::new(0.72, 0.36);
}

/// An attack: a short arrow between neighbours, and a dashed one from afar.
pub fn draw_aim(canvas: &mut Canvas, from: Vec2, to: Vec2, width: f32, colour: Color) {
    let way = (to - from).normalize_or_zero();
    // To one side, so that two who attack each other have an arrow each.
    let aside = way.perp() * 0.11;
    let (start, tip) = (from + aside + way * 0.26, to + aside - way * 0.24);
    if from.distance(to) < 1.5 {
        return canvas.arrow(Layer::Aim, start, tip, width, colour);
    }
    let head = canvas.arrowhead(Layer::Aim, tip, way, width, colour);
    canvas.dashes(Layer::Aim, start, tip - way * head * 0.7, 0.7 * width, colour);
}

/// Draws one unit's order, and the plan that it comes from.
struct Pen<'a, 'w, 's> {
    planner: &'a Planner<'w, 's>,
    opacity: f32,
}

impl Pen<'_, '_, '_> {
    /// The short way, which may lead across the seam.
    fn way(&self, from: Cell, to: Cell) -> (Vec2, Vec2) {
        (centre(from), centre(from) + vector(self.planner.rules().grid.offset(from, to)))
    }

    fn draw(&self, canvas: &mut Canvas, order: &Order, plan: Option<&OrderQueue>) {
        let (from, next) = (self.planner.cell(order.unit), self.planner.destination(order));
        let colour = theme::MOVE.with_alpha(self.opacity);
        if order.step.is_some() {
            let (start, end) = self.way(from, next);
            let is_taken = self.planner.rules().occupant(self.planner.battle(), next).is_some();
            if !is_taken {
                let owner = self.planner.rules().owner(order.unit);
                draw_footing(
                    canvas,
                    end,
                    self.planner.session.looks.liveries.of(owner),
                    self.opacity,
                );
            }
            // Under a figure it would not be seen.
            let (layer, reach) =
                if is_taken { (Layer::Aim, 0.3..0.8) } else { (Layer::Path, 0.0..1.0) };
            let [start, end] = [reach.start, reach.end].map(|part| start.lerp(end, part) + GROUND);
            canvas.arrow(layer, start, end, 0.11, colour);
        }
        if let Some(plan) = plan {
            self.draw_plan(canvas, order, plan);
        }
        self.draw_attack(canvas, order, plan);
    }

    fn draw_plan(&self, canvas: &mut Canvas, order: &Order, plan: &OrderQueue) {
        let colour = theme::MOVE.with_alpha(self.opacity);
        let is_detailed = canvas.cell_size >= ROUTES_FROM;
        // In a fight, everyone's routes would only hide the blows.
        let is_selected = self.planner.state.selected.contains(&order.unit);
        let shows_route = is_detailed && (is_selected || order.attack.is_none());
        for (from, to) in plan.route().zip(plan.route().skip(1)).filter(|_| shows_route) {
            let (start, end) = self.way(from, to);
            canvas.dashes(Layer::Path, start + GROUND, end + GROUND, 0.05, colour);
        }
        if let Some(goal) = plan.route().skip(1).last() {
            let art = if plan.engages { Art::Advance } else { Art::Boot };
            if shows_route {
                canvas.badge(Layer::Path, art, centre(goal) + GROUND, 0.36, colour);
            } else {
                canvas.emblem(Layer::Path, Art::Disc, centre(goal) + GROUND, 0.16, colour);
            }
        }
        let quarry = plan.chase.or(plan.attack.and_then(|it| named(it.target)));
        if let Some(quarry) = quarry.filter(|&it| it != order.unit) {
            let colour = theme::ATTACK.with_alpha(self.opacity);
            let (start, end) = self.way(self.planner.destination(order), self.planner.cell(quarry));
            canvas.emblem(Layer::Aim, Art::Frame, end, 0.96, colour);
            if is_detailed
                && is_selected
                && order.attack.and_then(|it| named(it.target)) != Some(quarry)
            {
                canvas.dashes(Layer::Path, start + GROUND, end + GROUND, 0.025, colour);
            }
        }
        if plan.holds_fire {
            self.badge(canvas, order, Art::HoldFire, theme::TEXT);
        }
    }

    fn badge(&self, canvas: &mut Canvas, order: &Order, art: Art, colour: Color) {
        let corner = centre(self.planner.cell(order.unit)) + Vec2::new(0.35, -0.35);
        canvas.badge(Layer::Gauge, art, corner, 0.3, colour.with_alpha(self.opacity));
    }

    fn draw_attack(&self, canvas: &mut Canvas, order: &Order, plan: Option<&OrderQueue>) {
        let Some(attack) = order.attack else { return };
        let (rules, next) = (self.planner.rules(), self.planner.destination(order));
        let colour =
            if matches!(attack.action, Action::Cast(_)) { theme::MAGIC } else { theme::ATTACK };
        let (start, end) = match attack.target {
            Target::Unit(target) if target != order.unit => {
                self.way(next, self.planner.cell(target))
            }
            Target::Cell(offset) => (centre(next), centre(next) + vector(offset)),
            _ => return self.badge(canvas, order, looks::action_art(rules, attack.action), colour),
        };
        // What a unit does of its own accord is drawn more lightly than what it was told.
        let is_told = plan.is_none_or(|plan| plan.attack.is_some() || plan.chase.is_some());
        if !is_told && canvas.cell_size < ROUTES_FROM {
            return;
        }
        let colour = colour.with_alpha(self.opacity);
        draw_aim(canvas, start, end, if is_told { 0.085 } else { 0.04 }, colour);
        if matches!(attack.target, Target::Cell(_)) {
            canvas.emblem(Layer::Aim, Art::Reticle, end, 0.6, colour);
        }
    }
}

fn named(target: Target) -> Option<UnitId> {
    if let Target::Unit(unit) = target { Some(unit) } else { None }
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
