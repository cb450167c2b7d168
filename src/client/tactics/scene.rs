//! Draws a battle: its places, the remains of the dead, and each unit's figure.

use bevy::prelude::*;

use super::{
    gauge::Gauge,
    goals,
    looks::{self, Magic},
    reveal, trails,
};
use crate::{
    client::{
        board::{Canvas, Figure, Layer, Pose, centre},
        play::Scene,
        theme::{self, Art},
    },
    grid::Cell,
    report,
    rules::tactics::{Battle, Tactics, UnitId},
};

/// Pixels to a cell from which a figure breathes, and turns to its nearest foe.
const LIVELY_FROM: f32 = 26.0;
/// A figure faces the nearest enemy within so many cells, or else the enemy's main body.
const ALERT_RADIUS: u32 = 2;

pub fn draw(rules: &Tactics, scene: &Scene<'_, Tactics>, canvas: &mut Canvas) {
    let battle = scene.state;
    goals::draw_places(rules, battle, &scene.looks.liveries, canvas);
    trails::draw(rules, scene, canvas);
    let (in_goals, fronts) = (report::goals::units(rules, battle), fronts(rules, battle));
    let arrivals = scene.reveal.into_iter().flat_map(|(script, _)| &script.arrivals);
    let arrivals = arrivals.map(|(&id, &at)| (id, at, rules.placements[id.index()].hp));
    for (id, cell, hp) in battle.units().map(|(id, unit)| (id, unit.at, unit.hp)).chain(arrivals) {
        let is_near = canvas.cell_size >= LIVELY_FROM;
        let foe = if is_near { nearest_foe(rules, battle, id, cell) } else { None };
        let side = foe.unwrap_or(fronts[rules.team(id).index()] - f32::from(cell.x));
        let breath =
            if is_near && rules.kind(id).moves { scene.idle.wave(id.0, 0.55) } else { 0.0 };
        let mut figure = Figure {
            id: id.0,
            model: looks::model(rules, scene.looks, id),
            livery: scene.looks.liveries.of(rules.owner(id)),
            at: centre(cell),
            pose: Pose {
                facing: side.signum(),
                stretch: 0.022 * breath,
                swing: 0.04 * breath,
                ..default()
            },
        };
        let (mut now, mut has_gauge) = (hp, true);
        if let Some((script, time)) = scene.reveal {
            script.pose(id, &mut figure, time, scene.is_calm);
            (now, has_gauge) =
                (rules.hp_after(id, hp, script.hp_change(id, time)), script.has_gauge(id, time));
            if let Some(shown) = script.remains(id, time) {
                let art = trails::remains(rules, id);
                trails::draw_remains(canvas, figure.at.round(), art, figure.livery, shown);
            }
        }
        if has_gauge && let Some(gauge) = Gauge::new(canvas, figure.at, rules.kind(id).hp) {
            gauge.draw(canvas, now);
            gauge.mark(canvas, now as f32, hp.max(now) as f32, theme::rgb(0xff4632));
            draw_badges(rules, battle, canvas, id, figure.at, in_goals.binary_search(&id).is_ok());
        }
        canvas.stand(figure);
    }
    // A reserve that waits for its cell to be free.
    for unit in rules.reserves_to_come(battle).filter(|&unit| battle.is_called(unit)) {
        let livery = scene.looks.liveries.of(rules.owner(unit));
        let corner = centre(rules.placements[unit.index()].at) + Vec2::new(-0.36, 0.12);
        canvas.badge(Layer::Gauge, Art::Hourglass, corner, 0.28, livery.light());
    }
    reveal::draw_effects(rules, scene, canvas);
}

/// Down the left of its cell: a star if a goal names it, and the spells that it is under.
fn draw_badges(
    rules: &Tactics,
    battle: &Battle,
    canvas: &mut Canvas,
    id: UnitId,
    at: Vec2,
    is_in_goal: bool,
) {
    let spells = rules.changes(battle, id).map(|(spell, _)| Magic::of(rules.spell(spell)));
    let star = is_in_goal.then_some((Art::Star, theme::ACCENT));
    let badges = star.into_iter().chain(spells.map(|magic| (magic.art(), magic.colour())));
    for (row, (art, colour)) in badges.take(3).enumerate() {
        canvas.badge(
            Layer::Gauge,
            art,
            at + Vec2::new(-0.35, 0.27 * row as f32 - 0.35),
            0.3,
            colour,
        );
    }
}

/// By team: the mean column of its enemies.
fn fronts(rules: &Tactics, battle: &Battle) -> [f32; Tactics::MAX_PLAYERS] {
    let mut sums = [Vec2::ZERO; Tactics::MAX_PLAYERS];
    for (id, unit) in battle.units() {
        sums[rules.team(id).index()] += Vec2::new(unit.at.x.into(), 1.0);
    }
    let all: Vec2 = sums.iter().sum();
    sums.map(|own| (all.x - own.x) / (all.y - own.y).max(1.0))
}

/// How far to the right the nearest enemy is that is not straight above or below.
fn nearest_foe(rules: &Tactics, battle: &Battle, id: UnitId, at: Cell) -> Option<f32> {
    let is_foe =
        |cell| rules.occupant(battle, cell).is_some_and(|it| rules.team(it) != rules.team(id));
    let around = rules.grid.adjacency().disc(ALERT_RADIUS).filter(|offset| offset.dx != 0);
    let foes = around.filter(|&offset| rules.grid.shift(at, offset).is_some_and(is_foe));
    foes.min_by_key(|offset| offset.dx.abs() + offset.dy.abs()).map(|offset| offset.dx.into())
}
