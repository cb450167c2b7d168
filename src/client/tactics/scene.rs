//! Draws the units and objectives, and animates a round from its events.

use std::{collections::BTreeMap, f32::consts::PI};

use bevy::prelude::*;

use super::{art, goals};
use crate::{
    client::{
        board::{Canvas, Layer, centre, ease, progress, vector},
        play::{BoardView, Scene},
        theme::{self, Art},
    },
    grid::Cell,
    report,
    rules::tactics::{Action, Battle, Event, Tactics, UnitId},
};

// All move; then all attack; then the damage shows.
const MOVED: f32 = 0.5;
const STRUCK: f32 = 0.95;
const SETTLED: f32 = 1.85;

/// Pixels to a cell below which a unit loses its gauge, and then its icon.
const GAUGES_FROM: f32 = 20.0;
const ICONS_FROM: f32 = 11.0;

pub fn duration(events: &[Event]) -> f32 {
    if events.iter().all(Tactics::is_routine) { MOVED + 0.05 } else { SETTLED }
}

/// What a round does to one unit.
#[derive(Clone, Copy, Default)]
struct Fate {
    /// The step it takes, and one that it only tries.
    step: Vec2,
    bump: Vec2,
    swaps: bool,
    /// Towards the unit it strikes.
    lunge: Vec2,
    damage: u64,
    healing: u64,
    is_missed: bool,
    dies: bool,
    leaves: bool,
}

pub fn draw(rules: &Tactics, scene: &Scene<'_, Tactics>, canvas: &mut Canvas) {
    goals::draw_places(rules, scene.state, scene.liveries, canvas);
    let (battle, time) = (scene.state, scene.time);
    let fates = fates(rules, battle, scene.events);
    let (moving, striking, settling) = (
        progress(time, 0.0, MOVED),
        progress(time, MOVED, STRUCK),
        progress(time, STRUCK, SETTLED),
    );
    let in_goals = report::goals::units(rules, battle);
    for (id, unit) in battle.units() {
        let fate = fates.get(&id).copied().unwrap_or_default();
        let sidestep = if fate.swaps { 0.28 * (PI * moving).sin() } else { 0.0 };
        let at = centre(unit.at)
            + fate.step * ease(moving)
            + fate.step.perp() * sidestep
            + fate.bump * 0.38 * (PI * moving).sin()
            + fate.lunge * 0.35 * (PI * striking * striking).sin();
        let change = if settling > 0.0 { fate.healing as i64 - fate.damage as i64 } else { 0 };
        let opacity =
            if fate.dies || fate.leaves { 1.0 - progress(settling, 0.3, 0.9) } else { 1.0 };
        draw_unit(rules, scene, canvas, (id, rules.hp_after(id, unit.hp, change)), at, opacity);
        if in_goals.binary_search(&id).is_ok() {
            canvas.put(Layer::Path, Art::Glow, at, 1.7, theme::ACCENT.with_alpha(opacity));
        }
        if settling > 0.0 {
            draw_wounds(canvas, at, fate, settling);
        }
    }
    draw_reserves(rules, scene, canvas, progress(settling, 0.3, 0.9));
    if striking > 0.0 {
        let place = |id| {
            battle.unit(id).map_or(Vec2::ZERO, |unit| centre(unit.at))
                + fates.get(&id).map_or(Vec2::ZERO, |fate| fate.step)
        };
        scene
            .events
            .iter()
            .for_each(|event| draw_attack(rules, canvas, event, place, (striking, settling)));
    }
}

/// A reserve fades in as it `arrives`. One that waits for its cell to be free is a mark on it.
fn draw_reserves(rules: &Tactics, scene: &Scene<'_, Tactics>, canvas: &mut Canvas, arrives: f32) {
    for event in scene.events {
        if let Event::Arrived { unit, at } = *event {
            let hp = rules.placements[unit.index()].hp;
            draw_unit(rules, scene, canvas, (unit, hp), centre(at), arrives);
        }
    }
    for unit in rules.reserves_to_come(scene.state) {
        if scene.state.is_called(unit) {
            let livery = scene.liveries.of(rules.owner(unit));
            let corner = centre(rules.placements[unit.index()].at) + Vec2::new(-0.34, 0.1);
            canvas.put(Layer::Order, livery.shape, corner, 0.3, livery.colour);
        }
    }
}

fn fates(rules: &Tactics, battle: &Battle, events: &[Event]) -> BTreeMap<UnitId, Fate> {
    let mut fates = BTreeMap::<UnitId, Fate>::new();
    let mut moved = BTreeMap::new();
    for event in events {
        match *event {
            Event::Moved { unit, from, to, swapped_with } => {
                let fate = fates.entry(unit).or_default();
                (fate.step, fate.swaps) =
                    (vector(rules.grid.offset(from, to)), swapped_with.is_some());
                moved.insert(unit, to);
            }
            Event::Blocked { unit, toward, .. } => {
                fates.entry(unit).or_default().bump = vector(toward)
            }
            Event::LostContest { unit, at, cell, .. } => {
                fates.entry(unit).or_default().bump = vector(rules.grid.offset(at, cell))
            }
            Event::Struck { unit, victim, action, blow, hit } => {
                let cell = |id| {
                    moved
                        .get(&id)
                        .copied()
                        .or(battle.unit(id).map(|unit| unit.at))
                        .unwrap_or_default()
                };
                if action == Action::Melee {
                    fates.entry(unit).or_default().lunge =
                        vector(rules.grid.offset(cell(unit), cell(victim)));
                }
                let fate = fates.entry(victim).or_default();
                fate.damage += if hit { blow.damage.into() } else { 0 };
                fate.is_missed |= !hit;
            }
            Event::Affected { victim, damage, heal, .. }
            | Event::Exposed { unit: victim, damage, heal, .. } => {
                let fate = fates.entry(victim).or_default();
                (fate.damage, fate.healing) =
                    (fate.damage + u64::from(damage), fate.healing + u64::from(heal));
            }
            Event::Died { unit, .. } => fates.entry(unit).or_default().dies = true,
            Event::Escaped { unit, .. } => fates.entry(unit).or_default().leaves = true,
            Event::Captured { team } | Event::Defeated { team } => {
                battle
                    .units()
                    .filter(|&(id, _)| rules.team(id) == team)
                    .for_each(|(id, _)| fates.entry(id).or_default().leaves = true);
            }
            _ => {}
        }
    }
    fates
}

fn draw_unit(
    rules: &Tactics,
    scene: &Scene<'_, Tactics>,
    canvas: &mut Canvas,
    (id, hp): (UnitId, u32),
    at: Vec2,
    opacity: f32,
) {
    let (livery, kind) = (scene.liveries.of(rules.owner(id)), rules.kind(id));
    if canvas.cell_size < ICONS_FROM {
        canvas.put(Layer::Body, livery.shape, at, 1.1, livery.colour.with_alpha(opacity));
        return;
    }
    canvas.put(Layer::Body, livery.shape, at, 0.86, livery.colour.with_alpha(opacity));
    canvas.put(
        Layer::Icon,
        art(kind.icon),
        at - Vec2::Y * 0.025,
        0.47,
        theme::INK.with_alpha(opacity),
    );
    if rules.changes(scene.state, id).next().is_some() {
        canvas.put(Layer::Path, Art::Burst, at, 1.14, theme::MAGIC.with_alpha(opacity));
    }
    if canvas.cell_size < GAUGES_FROM || opacity < 1.0 {
        return;
    }
    let health = hp as f32 / kind.hp as f32;
    let gauge = Rect::from_center_size(
        at + Vec2::Y * 0.37,
        Vec2::new(0.72, if canvas.cell_size < 29.0 { 0.16 } else { 0.24 }),
    );
    let filled =
        Rect { max: Vec2::new(gauge.min.x + gauge.width() * health, gauge.max.y), ..gauge };
    let colour = if health > 0.6 {
        theme::GOOD
    } else if health > 0.3 {
        theme::ACCENT
    } else {
        theme::DANGER
    };
    canvas.rect(Layer::Gauge, gauge.inflate(0.02), theme::INK);
    if canvas.cell_size < 29.0 {
        return canvas.rect(Layer::GaugeFill, filled, colour);
    }
    canvas.rect(Layer::GaugeFill, filled, colour.mix(&theme::INK, 0.55));
    canvas.label(Layer::GaugeFill, hp.to_string(), gauge.center(), 0.24, Color::WHITE);
    // With few units there is room to name them, as the log and the tutorial do.
    if rules.placements.len() <= 40 {
        let name = tag(rules.display_name(id));
        let size = (9.0 / canvas.cell_size).max(0.18);
        let plate = Vec2::new(0.66 * name.chars().count() as f32 + 0.4, 1.2) * size;
        let place = at + Vec2::splat(-0.48) + plate / 2.0;
        canvas.rect(Layer::Gauge, Rect::from_center_size(place, plate), theme::INK);
        canvas.label(Layer::Gauge, name, place, size, theme::TEXT);
    }
}

/// As much of a name as fits on a unit. Of a long one, the longest word says the most.
fn tag(name: &str) -> String {
    const ROOM: usize = 7;
    let length = |text: &&str| text.chars().count();
    let word = name.split(' ').max_by_key(length).filter(|_| length(&name) > ROOM);
    word.unwrap_or(name).chars().take(ROOM).collect()
}

fn draw_wounds(canvas: &mut Canvas, at: Vec2, fate: Fate, settling: f32) {
    let fade = 1.0 - progress(settling, 0.75, 1.0);
    if fate.damage > 0 {
        canvas.put(
            Layer::Effect,
            Art::Burst,
            at,
            0.5 + settling * 2.0,
            Color::WHITE.with_alpha(1.0 - progress(settling, 0.0, 0.25)),
        );
    }
    if fate.dies {
        canvas.put(
            Layer::Effect,
            Art::Skull,
            at,
            0.55,
            theme::TEXT.with_alpha(progress(settling, 0.3, 0.6) * fade),
        );
    }
    let (words, colour) = match (fate.damage, fate.healing) {
        (0, 0) if fate.is_missed => ("miss".into(), theme::MUTED),
        (0, 0) => return,
        (0, healing) => (format!("+{healing}"), theme::GOOD),
        (damage, 0) => (format!("-{damage}"), theme::DANGER),
        (damage, healing) => (format!("-{damage} +{healing}"), theme::ACCENT),
    };
    if canvas.cell_size >= ICONS_FROM {
        canvas.caption(
            words,
            at - Vec2::Y * (0.25 + 0.4 * ease(settling)),
            0.3,
            colour.with_alpha(fade),
        );
    }
}

fn draw_attack(
    rules: &Tactics,
    canvas: &mut Canvas,
    event: &Event,
    place: impl Fn(UnitId) -> Vec2,
    (striking, settling): (f32, f32),
) {
    // The short way from a unit to a cell, which may lead across the seam.
    let flight = |unit, cell| {
        let from = place(unit);
        let start = rules
            .grid
            .shift(Cell::default(), crate::grid::Offset::new(from.x as i16, from.y as i16))
            .unwrap_or_default();
        (centre(start), centre(start) + vector(rules.grid.offset(start, cell)))
    };
    match *event {
        Event::Shot { unit, aimed, drift, victim, .. } => {
            let (from, aim) = flight(unit, aimed);
            let to = aim + vector(drift);
            canvas.dashes(
                Layer::Order,
                from,
                from.lerp(to, striking),
                0.03,
                Color::WHITE.with_alpha(0.5 * (1.0 - settling)),
            );
            if striking < 1.0 {
                let tip = from.lerp(to, striking);
                canvas.arrow(
                    Layer::Effect,
                    tip - (to - from).normalize_or_zero() * 0.55,
                    tip,
                    0.06,
                    Color::WHITE,
                );
            } else if victim.is_none() {
                canvas.put(
                    Layer::Effect,
                    Art::Bar,
                    to,
                    0.3,
                    theme::TEXT.with_alpha(1.0 - settling),
                );
            }
        }
        Event::Misfired { unit, .. } if canvas.cell_size >= GAUGES_FROM => {
            canvas.caption(
                "misfire",
                place(unit) - Vec2::Y * 0.3 * striking,
                0.22,
                theme::MUTED.with_alpha(1.0 - settling),
            );
        }
        Event::Cast { unit, spell, cell } => {
            let (from, to) = flight(unit, cell);
            let colour = if rules.spell(spell).damage > 0 { theme::DANGER } else { theme::GOOD }
                .mix(&theme::MAGIC, 0.4);
            if striking < 1.0 {
                canvas.put(Layer::Effect, Art::Glow, from.lerp(to, striking), 0.8, colour);
                canvas
                    .put(Layer::Effect, Art::Burst, from.lerp(to, striking), 0.4, Color::WHITE)
                    .turn = 6.0 * striking;
            } else {
                rules.spell_cells(spell, cell).for_each(|it| {
                    _ = canvas.put(
                        Layer::Order,
                        Art::Plate,
                        centre(it),
                        1.0,
                        colour.with_alpha(0.55 * (1.0 - settling)),
                    )
                });
            }
        }
        _ => {}
    }
}
