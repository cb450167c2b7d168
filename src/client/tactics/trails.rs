//! What past rounds leave on the board: the remains of the dead, and faint trails of the last one.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{overlay::GROUND, summary::death};
use crate::{
    client::{
        board::{Canvas, Figure, Layer, Tag, centre, pop, vector},
        play::Scene,
        theme::{self, Art, Livery},
    },
    grid::Cell,
    rules::tactics::{Event, Tactics, UnitId},
};

/// Pixels to a cell from which there is room for remains, and then for trails.
const REMAINS_FROM: f32 = 13.0;
const TRAILS_FROM: f32 = 26.0;

pub fn draw(rules: &Tactics, scene: &Scene<'_, Tactics>, canvas: &mut Canvas) {
    if canvas.cell_size < REMAINS_FROM {
        return;
    }
    let livery = |unit| scene.looks.liveries.of(rules.owner(unit));
    let events = scene.past.iter().flat_map(|turn| &turn.events);
    let graves: BTreeMap<Cell, UnitId> =
        events.filter_map(death).map(|(unit, at)| (at, unit)).collect();
    for (at, unit) in graves {
        draw_remains(canvas, centre(at), livery(unit), 1.0);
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
                    let (start, way) =
                        (centre(from) + GROUND, vector(rules.grid.offset(from, grave)));
                    let end = start + way - way.normalize_or_zero() * 0.3;
                    canvas.arrow(
                        Layer::Trail,
                        start,
                        end,
                        0.05,
                        livery(unit).light().with_alpha(0.85),
                    );
                }
            }
            _ => {}
        }
    }
    for (unit, at) in dead {
        let tag = Tag { icon: Some(Art::Skull), ..Tag::new(0.17, livery(unit).light()) };
        let kind: String = rules.kind(unit).name.chars().take(10).collect();
        canvas.tag(kind, centre(at) - Vec2::Y * 0.27, tag);
    }
}

/// A grave on the unit's own base, which is `shown` from 0 to 1.
pub fn draw_remains(canvas: &mut Canvas, at: Vec2, livery: Livery, shown: f32) {
    let base = canvas.put(
        Layer::Goal,
        livery.shape,
        at + Figure::FEET,
        0.0,
        livery.colour.with_alpha(0.55 * shown),
    );
    base.size = Vec2::new(0.66, 0.36);
    canvas.put(Layer::Goal, Art::Grave, at + Vec2::Y * 0.06, 0.56 * pop(shown), Color::WHITE);
}
