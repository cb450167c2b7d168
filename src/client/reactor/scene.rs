//! Draws Reactor's atoms, and a cascade wave by wave.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::{
    client::{
        board::{Canvas, Layer, Tag, arc, centre, ease, pop, progress, vector},
        cues::Cue,
        pacing::Idle,
        play::{Reveal, Scene},
        sound::Sound,
        theme::{self, Art, Livery},
    },
    grid::Cell,
    rules::{
        SeatId,
        reactor::{Event, Reactor},
    },
};

const PLACING: f32 = 0.22;
/// The board rests after a cascade, so that a winning one is seen before the result.
const AFTERGLOW: f32 = 0.45;
/// However many waves there are, those after the first few share this many seconds.
const LONGEST_RUSH: f32 = 4.0;
/// Pixels to a cell from which an atom has its orbit and its owner's shape.
const ORBITS_FROM: f32 = 24.0;

#[derive(Default)]
pub struct Cascade {
    placed: Option<(SeatId, Cell)>,
    waves: Vec<Wave>,
}

struct Wave {
    cells: Vec<Cell>,
    start: f32,
    end: f32,
}

pub fn reveal(events: &[Event]) -> Reveal<Cascade> {
    let (mut script, mut cues) = (Cascade::default(), Vec::new());
    let shortest = (LONGEST_RUSH / events.len() as f32).min(0.06);
    let (mut time, mut seconds) = (PLACING, 0.36_f32);
    for event in events {
        match event {
            &Event::Placed { seat, at } => {
                script.placed = Some((seat, at));
                cues.push((0.0, Sound::Place.into()));
            }
            Event::Wave { cells } => {
                // Each wave is quicker than the last, and a tone higher.
                let semitones = 2.0 * script.waves.len().min(12) as f32;
                cues.push((time, Cue { sound: Sound::Burst, semitones }));
                script.waves.push(Wave { cells: cells.clone(), start: time, end: time + seconds });
                (time, seconds) = (time + seconds, (seconds * 0.86).max(shortest));
            }
            Event::Eliminated { .. } => cues.push((time, Sound::Death.into())),
        }
    }
    Reveal {
        duration: time + if script.waves.is_empty() { 0.0 } else { AFTERGLOW },
        script,
        cues,
        acts: Vec::new(),
    }
}

pub fn draw(rules: &Reactor, scene: &Scene<'_, Reactor>, canvas: &mut Canvas) {
    let mut board = scene.state.clone();
    let mut bursting: (&[Cell], f32) = (&[], 0.0);
    if let Some((Cascade { placed: Some((seat, at)), waves }, time)) = scene.reveal {
        let ripple = progress(time, 0.0, PLACING);
        let colour = scene.looks.liveries.of(*seat).light().with_alpha(1.0 - ripple);
        canvas.put(Layer::Effect, Art::Ring, centre(*at), 0.4 + ripple, colour);
        rules.drop_atom(&mut board, *at, &mut Vec::new());
        let begun = waves.iter().take_while(|wave| wave.start <= time);
        if let Some((count @ 1.., wave)) = begun.enumerate().last() {
            let scale = 0.7 + 0.3 * pop(progress(time, wave.start, wave.start + 0.15));
            let tag = Tag { scale, plate: theme::ACCENT, ..Tag::new(0.3, theme::INK) };
            canvas.tag(format!("Chain ×{}", count + 1), centre(wave.cells[0]), tag);
        }
        for wave in waves.iter().take_while(|wave| wave.start <= time) {
            if time < wave.end {
                bursting = (&wave.cells, progress(time, wave.start, wave.end));
            } else {
                rules.explode(&mut board, &wave.cells, &mut Vec::new());
            }
        }
    } else if let Some(&Event::Placed { at, .. }) =
        scene.past.last().and_then(|it| it.events.first())
    {
        canvas.put(Layer::Trail, Art::Frame, centre(at), 0.84, Color::WHITE.with_alpha(0.35));
    }
    let (cells, flight) = bursting;
    for (cell, stack) in rules.stacks(&board) {
        let (livery, mass) = (scene.looks.liveries.of(stack.owner), rules.critical_mass(cell));
        let bursts = cells.binary_search_by_key(&(cell.y, cell.x), |it| (it.y, it.x)).is_ok();
        let atoms = stack.atoms - if bursts { mass } else { 0 };
        if atoms > 0 {
            draw_stack(scene.idle, canvas, cell, atoms, atoms + 1 >= mass, livery);
        }
        if !bursts {
            continue;
        }
        let (at, glare) = (centre(cell), livery.light().with_alpha(1.0 - flight));
        canvas.put(Layer::Effect, Art::Ring, at, 0.4 + 1.3 * flight, glare);
        if !scene.is_calm {
            canvas.put(Layer::Aim, Art::Glow, at, 1.5 + 1.5 * flight, glare);
            canvas.put(Layer::Aim, Art::Impact, at, 0.6 + 0.6 * flight, glare);
            let core = Color::WHITE.with_alpha(1.0 - progress(flight, 0.2, 0.6));
            canvas.put(Layer::Aim, Art::Impact, at, 0.4 + 0.5 * flight, core).rank = 2;
        }
        for (direction, _) in rules.grid.neighbours(cell) {
            let at = at + vector(direction.offset()) * (0.15 + 0.85 * ease(flight));
            draw_atom(canvas, at, 0.36 + 0.1 * arc(flight), livery);
        }
    }
}

pub fn draw_stack(
    idle: Idle,
    canvas: &mut Canvas,
    cell: Cell,
    atoms: u8,
    is_critical: bool,
    livery: Livery,
) {
    let (mut at, id) = (centre(cell), u32::from(cell.x) * 7 + u32::from(cell.y) * 13);
    if is_critical {
        canvas.put(Layer::Tint, Art::Plate, at, 0.98, livery.colour);
        canvas.put(Layer::Goal, Art::Plate, at, 0.9, livery.colour.mix(&theme::INK, 0.78));
        at += 0.014 * Vec2::new(idle.wave(id, 9.0), idle.wave(id + 1, 11.0));
    }
    let spin = id as f32 + idle.time * if is_critical { 3.0 } else { 1.2 };
    if canvas.cell_size >= ORBITS_FROM {
        canvas.put(
            Layer::Trail,
            Art::Glow,
            at,
            1.0,
            livery.colour.with_alpha(0.12 * f32::from(atoms)),
        );
        canvas.put(Layer::Path, Art::Orbit, at, 0.86, livery.light().with_alpha(0.55)).turn = -spin;
    }
    let (orbit, size) = match atoms {
        1 => (0.0, 0.46),
        2 => (0.17, 0.39),
        _ => (0.2, 0.35),
    };
    for atom in 0..atoms {
        let angle = spin + TAU * f32::from(atom) / f32::from(atoms);
        draw_atom(canvas, at + orbit * Vec2::from_angle(angle), size, livery);
    }
}

fn draw_atom(canvas: &mut Canvas, at: Vec2, size: f32, livery: Livery) {
    canvas.put(Layer::Gauge, Art::Orb, at, size, livery.colour.mix(&Color::WHITE, 0.12));
    if canvas.cell_size >= ORBITS_FROM {
        canvas.put(Layer::Gauge, livery.shape, at, 0.4 * size, Color::WHITE);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cascade_rises_in_pitch() {
        let wave = || Event::Wave { cells: Vec::new() };
        let (seat, at) = (SeatId(0), Cell::default());
        let events =
            [Event::Placed { seat, at }, wave(), wave(), wave(), Event::Eliminated { seat }];
        let heard: Vec<_> =
            reveal(&events).cues.iter().map(|(_, cue)| (cue.sound, cue.semitones)).collect();
        let bursts = [0.0, 2.0, 4.0].map(|semitones| (Sound::Burst, semitones));
        assert_eq!(heard, [&[(Sound::Place, 0.0)][..], &bursts, &[(Sound::Death, 0.0)]].concat());
    }
}
