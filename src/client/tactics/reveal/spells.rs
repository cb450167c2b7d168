//! A spell's flight, and what each kind of magic does where it lands.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::Blow;
use crate::{
    client::{
        board::{Canvas, Layer, arc, centre, ease, pop, progress},
        tactics::looks::Magic,
        theme::Art,
    },
    grid::Cell,
};

const LASTS: f32 = 0.75;

pub fn draw(canvas: &mut Canvas, blow: &Blow, magic: Magic, cells: &[Cell], time: f32) {
    if time < blow.impact {
        draw_flight(canvas, blow, magic, progress(time, blow.release(), blow.impact));
    } else if time < blow.impact + LASTS {
        for &cell in cells {
            draw_landing(canvas, magic, centre(cell), (time - blow.impact) / LASTS);
        }
    }
}

fn draw_flight(canvas: &mut Canvas, blow: &Blow, magic: Magic, flown: f32) {
    let path = |part: f32| blow.from + blow.way * part - Vec2::Y * 0.4 * arc(part);
    for lag in [0.0, 1.0, 2.0, 3.0] {
        let at = path((flown - 0.07 * lag).max(0.0));
        canvas.put(Layer::Aim, Art::Glow, at, 0.9 - 0.16 * lag, magic.colour());
    }
    canvas.emblem(Layer::Effect, magic.art(), path(flown), 0.42, magic.colour());
}

/// On one cell, as it has `spread` from 0 to 1. The figure there stays in view.
fn draw_landing(canvas: &mut Canvas, magic: Magic, at: Vec2, spread: f32) {
    let fade = 1.0 - progress(spread, 0.6, 1.0);
    let glow = magic.colour().with_alpha(fade);
    canvas.put(Layer::Trail, Art::Plate, at, 1.0, glow.with_alpha(0.5 * fade));
    if magic == Magic::Ward {
        let size = pop(progress(spread, 0.0, 0.4));
        canvas.put(Layer::Effect, Art::Ring, at, size, Color::WHITE.with_alpha(0.8 * fade));
        return canvas.emblem(
            Layer::Effect,
            Art::Shield,
            at + 0.3 * Vec2::new(1.0, -1.0),
            0.34 * size,
            glow,
        );
    }
    for place in [0.0, 1.0, 2.0] {
        let way = Vec2::from_angle(TAU * (place / 3.0 + 0.25));
        match magic {
            Magic::Fire => {
                // The first is at the figure's feet, and the others behind it.
                let (layer, most) =
                    if place == 0.0 { (Layer::Effect, 0.4) } else { (Layer::Path, 0.75) };
                let size = most * arc(progress(spread, 0.06 * place, 1.0).sqrt());
                canvas.put(
                    layer,
                    Art::Blaze,
                    at + 0.3 * way - Vec2::Y * 0.1 * spread,
                    size,
                    Color::WHITE,
                );
            }
            Magic::Heal => {
                let rise = Vec2::new(0.28 * (place - 1.0), 0.25 - 0.6 * spread + 0.1 * way.y);
                canvas.emblem(Layer::Effect, Art::Cross, at + rise, 0.24, glow);
            }
            _ => {
                let whirl = Vec2::from_angle(2.0 * spread).rotate(way) * 0.4 * ease(spread).sqrt();
                canvas.emblem(Layer::Effect, magic.art(), at + whirl, 0.3, glow);
            }
        }
    }
}
