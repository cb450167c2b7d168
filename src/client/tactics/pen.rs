//! Draws orders: steps, routes and attacks.

use bevy::prelude::*;

use super::{
    looks::{self, Magic},
    planner::Planner,
};
use crate::{
    client::{
        board::{Canvas, Figure, Layer, Tag, centre, vector},
        theme::{self, Art, Livery},
    },
    grid::Cell,
    odds::Forecast,
    rules::tactics::{Action, Order, OrderQueue, Target, UnitId},
};

/// From the middle of a cell to where paths run, which is under the figures' feet.
pub const GROUND: Vec2 = Vec2::new(0.0, 0.2);
/// Pixels to a cell from which there is room for routes, words and badges.
pub const ROUTES_FROM: f32 = 30.0;

/// A unit's base, faintly, where it means to stand.
pub fn draw_footing(canvas: &mut Canvas, at: Vec2, livery: Livery, opacity: f32) {
    let colour = livery.light().with_alpha(0.75 * opacity);
    canvas.put(Layer::Trail, livery.shape, at + Figure::FEET, 0.0, colour).size =
        Vec2::new(0.72, 0.36);
}

/// A step, which ends on a cell that `is_taken` now or on a free one.
pub fn draw_step(
    canvas: &mut Canvas,
    from: Vec2,
    way: Vec2,
    is_taken: bool,
    livery: Livery,
    opacity: f32,
) {
    let (start, colour) = (from + GROUND, theme::MOVE.with_alpha(opacity));
    if !is_taken {
        draw_footing(canvas, from + way, livery, opacity);
        return canvas.arrow(Layer::Path, start, start + way, 0.1, colour);
    }
    // Over the figure that would hide it; and to one side, so that a swap has two arrows.
    let start = start - 0.1 * way.perp();
    canvas.arrow(Layer::Aim, start + 0.25 * way, start + 0.8 * way, 0.075, colour);
}

/// An attack: a short arrow between neighbours, and a dashed one from afar. Its tail tells whose.
pub fn draw_aim(
    canvas: &mut Canvas,
    (from, to): (Vec2, Vec2),
    width: f32,
    colour: Color,
    livery: Livery,
) {
    let way = (to - from).normalize_or_zero();
    // To one side, so that two who attack each other have an arrow each.
    let aside = way.perp() * 0.11;
    let (start, tip) = (from + aside + way * 0.26, to + aside - way * 0.24);
    let tail = 0.1 + width;
    canvas
        .put(Layer::Aim, Art::Disc, start, tail + 0.05, theme::INK.with_alpha(colour.alpha()))
        .rank = 2;
    canvas.put(Layer::Aim, Art::Disc, start, tail, livery.colour.with_alpha(colour.alpha())).rank =
        3;
    if from.distance(to) < 1.5 {
        return canvas.arrow(Layer::Aim, start, tip, width, colour);
    }
    let head = canvas.arrowhead(Layer::Aim, tip, way, width, colour);
    canvas.dashes(Layer::Aim, start, tip - way * head * 0.7, 0.7 * width, colour);
}

/// Draws one unit's order, and the plan that it comes from.
pub struct Pen<'a, 'w, 's> {
    pub planner: &'a Planner<'w, 's>,
    pub opacity: f32,
    /// How the round will go, where nothing is unknown. Attacks are then drawn as they will happen.
    pub sure: Option<&'a Forecast>,
}

impl Pen<'_, '_, '_> {
    /// The short way, which may lead across the seam.
    fn way(&self, from: Cell, to: Cell) -> (Vec2, Vec2) {
        (centre(from), centre(from) + vector(self.planner.rules().grid.offset(from, to)))
    }

    /// Where the unit is sure to end its move.
    fn sure_end(&self, unit: UnitId) -> Option<Cell> {
        self.sure?.units.get(&unit)?.cells.keys().next().copied()
    }

    fn livery(&self, unit: UnitId) -> Livery {
        self.planner.session.looks.liveries.of(self.planner.rules().owner(unit))
    }

    pub fn draw(&self, canvas: &mut Canvas, order: &Order, plan: Option<&OrderQueue>) {
        if order.step.is_some() {
            let next = self.planner.destination(order);
            let (start, end) = self.way(self.planner.cell(order.unit), next);
            let is_taken = self.planner.rules().occupant(self.planner.battle(), next).is_some();
            draw_step(canvas, start, end - start, is_taken, self.livery(order.unit), self.opacity);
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
        if shows_route && !self.is_detour(order, plan) {
            for (from, to) in plan.route().zip(plan.route().skip(1)) {
                let (start, end) = self.way(from, to);
                canvas.dashes(Layer::Path, start + GROUND, end + GROUND, 0.05, colour);
            }
        }
        if let Some(goal) = plan.route().skip(1).last() {
            let art = if plan.engages { Art::Advance } else { Art::Boot };
            if shows_route {
                canvas.badge(Layer::Path, art, centre(goal) + GROUND, 0.36, colour);
            } else if !is_detailed {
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

    /// Whether the step leads away from the planned route, which will then be made anew.
    fn is_detour(&self, order: &Order, plan: &OrderQueue) -> bool {
        let (grid, next) = (&self.planner.rules().grid, self.planner.destination(order));
        order.step.is_some() && plan.route().take(2).all(|cell| grid.distance(next, cell) > 1)
    }

    fn badge(&self, canvas: &mut Canvas, order: &Order, art: Art, colour: Color) {
        let corner = centre(self.planner.cell(order.unit)) + Vec2::new(0.35, -0.35);
        canvas.badge(Layer::Gauge, art, corner, 0.3, colour.with_alpha(self.opacity));
    }

    fn draw_attack(&self, canvas: &mut Canvas, order: &Order, plan: Option<&OrderQueue>) {
        let Some(attack) = order.attack else { return };
        let rules = self.planner.rules();
        let next = self.sure_end(order.unit).unwrap_or(self.planner.destination(order));
        let colour = match attack.action {
            Action::Cast(spell) => Magic::of(rules.spell(spell)).aim_colour(),
            _ => theme::ATTACK,
        };
        let (start, end) = match attack.target {
            Target::Unit(target) if target != order.unit => {
                self.way(next, self.sure_end(target).unwrap_or(self.planner.cell(target)))
            }
            Target::Cell(offset) => (centre(next), centre(next) + vector(offset)),
            _ => return self.badge(canvas, order, looks::action_art(rules, attack.action), colour),
        };
        // What a unit does of its own accord is drawn more lightly than what it was told.
        let is_told = plan.is_none_or(|plan| plan.attack.is_some() || plan.chase.is_some());
        if !is_told && canvas.cell_size < ROUTES_FROM {
            return;
        }
        let is_waiting = match self.sure.and_then(|sure| sure.units.get(&order.unit)) {
            Some(prospect) => prospect.hits.is_empty(),
            None => self.planner.lies_in_wait(order),
        };
        // In a fight, a line for each attack that may not happen would hide those that will.
        if is_waiting && self.sure.is_none() && !self.planner.state.selected.contains(&order.unit) {
            return self.badge(canvas, order, Art::Eye, theme::MUTED);
        }
        let (width, colour) = match (is_waiting, is_told) {
            (true, _) => (0.025, theme::MUTED.with_alpha(0.8 * self.opacity)),
            (false, true) => (0.085, colour.with_alpha(self.opacity)),
            (false, false) => (0.045, colour.with_alpha(self.opacity)),
        };
        draw_aim(canvas, (start, end), width, colour, self.livery(order.unit));
        if is_waiting && self.sure.is_some() && self.planner.is_own(order.unit) {
            canvas.tag("misses", start.midpoint(end), Tag::new(0.12, theme::MUTED));
        }
        if matches!(attack.target, Target::Cell(_)) {
            canvas.emblem(Layer::Aim, Art::Reticle, end, 0.6, colour);
        }
    }
}

fn named(target: Target) -> Option<UnitId> {
    if let Target::Unit(unit) = target { Some(unit) } else { None }
}
