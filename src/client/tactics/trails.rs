//! What past rounds leave on the board: the remains of the dead, and faint trails of the last one.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{looks, pen::GROUND, summary::death};
use crate::{
    client::{
        board::{Canvas, Figure, Layer, Tag, centre, pop, vector},
        play::Scene,
        theme::{self, Art, Livery},
    },
    grid::Cell,
    rules::tactics::{Event, Tactics, UnitId},
};

/// Pixels to a cell from which there is room for remains, for trails, and for the names of the dead.
const REMAINS_FROM: f32 = 13.0;
const TRAILS_FROM: f32 = 26.0;
const NAMES_FROM: f32 = 52.0;

pub fn draw(rules: &Tactics, scene: &Scene<'_, Tactics>, canvas: &mut Canvas) {
    if canvas.cell_size < REMAINS_FROM {
        return;
    }
    let livery = |unit| scene.looks.liveries.of(rules.owner(unit));
    let events = scene.past.iter().flat_map(|turn| &turn.events);
    let graves: BTreeMap<Cell, UnitId> =
        events.filter_map(death).map(|(unit, at)| (at, unit)).collect();
    for (at, unit) in graves {
        draw_remains(canvas, centre(at), remains(rules, unit), livery(unit), 1.0);
    }
    let (Some(last), None, true) =
        (scene.past.last(), scene.reveal, canvas.cell_size >= TRAILS_FROM)
    else {
        return;
    };
    let dead: BTreeMap<UnitId, Cell> = last.events.iter().filter_map(death).collect();
    let place = |unit| scene.state.unit(unit).map(|it| it.at).or(dead.get(&unit).copied());
    for event in &last.events {
        match *event {
            Event::Moved { from, to, .. } => {
                let (start, way) = (centre(from) + GROUND, vector(rules.grid.offset(from, to)));
                // Footprints.
                for (part, side) in [(0.0, 1.0), (0.2, -1.0), (0.4, 1.0), (0.6, -1.0)] {
                    let at = start + way * part + way.normalize().perp() * 0.06 * side;
                    let print =
                        canvas.put(Layer::Trail, Art::Disc, at, 0.0, theme::INK.with_alpha(0.4));
                    (print.size, print.turn) = (Vec2::new(0.12, 0.07), way.to_angle());
                }
            }
            Event::Struck { unit, victim, hit: true, .. }
            | Event::Affected { unit, victim, damage: 1.., .. } => {
                if let (Some(from), Some(&grave)) = (place(unit), dead.get(&victim)) {
                    let way = vector(rules.grid.offset(from, grave));
                    draw_killing(canvas, Layer::Trail, centre(from), way, livery(unit), 0.5);
                }
            }
            _ => {}
        }
    }
    for (unit, at) in dead {
        let (at, colour) = (centre(at), livery(unit).light());
        if canvas.cell_size < NAMES_FROM {
            canvas.badge(Layer::Gauge, Art::Skull, at - Vec2::Y * 0.2, 0.5, colour);
            continue;
        }
        let is_named = looks::has_name(rules, unit);
        let name = if is_named { rules.display_name(unit) } else { &rules.kind(unit).name };
        let name: String = name.chars().take(12).collect();
        let tag = Tag { icon: Some(Art::Skull), ..Tag::new(0.16, colour) };
        canvas.tag(name, at - Vec2::Y * 0.27, tag);
    }
}

/// From a killer to its victim, in the killer's colour.
pub fn draw_killing(
    canvas: &mut Canvas,
    layer: Layer,
    from: Vec2,
    way: Vec2,
    livery: Livery,
    opacity: f32,
) {
    let margin = way.normalize_or_zero() * 0.24;
    // To one side, so that two who kill each other have an arrow each; and further between a unit
    // and the one above it, where figures and numbers would hide it.
    let from = from + margin.perp() * if way.x == 0.0 && way.y.abs() < 1.5 { 1.9 } else { 0.4 };
    if way.length() > 0.7 {
        canvas.arrow(
            layer,
            from + margin,
            from + way - margin,
            0.08 * opacity,
            livery.light().with_alpha(opacity),
        );
    }
}

pub fn remains(rules: &Tactics, unit: UnitId) -> Art {
    if rules.kind(unit).moves { Art::Grave } else { Art::Wreck }
}

/// Remains on the unit's own base, which are `shown` from 0 to 1.
pub fn draw_remains(canvas: &mut Canvas, at: Vec2, art: Art, livery: Livery, shown: f32) {
    let base = canvas.put(
        Layer::Goal,
        livery.shape,
        at + Figure::FEET,
        0.0,
        livery.colour.with_alpha(0.55 * shown),
    );
    base.size = Vec2::new(0.66, 0.36);
    let size = if art == Art::Wreck { 0.86 } else { 0.6 };
    canvas.put(
        Layer::Goal,
        art,
        at + Vec2::Y * (0.36 - size / 2.0),
        size * pop(shown),
        Color::WHITE,
    );
}
