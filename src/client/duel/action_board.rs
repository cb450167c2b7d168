//! Draws the ring of actions, the token in its middle, and the pawn.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::{ZOMBIE, script::Moment};
use crate::{
    client::{
        board::{Canvas, Layer, centre},
        play::Scene,
        theme::{self, Art},
    },
    rules::{
        SeatId,
        duel::{Action, Duel, RING, Symbol},
    },
};

fn action_art(action: Action) -> (Art, Color, &'static str) {
    match action {
        Action::Move => (Art::Move, theme::MOVE, "1 either way"),
        Action::Flee => (Art::Flee, theme::MOVE, "2 away"),
        Action::Attack => (Art::Reticle, theme::ATTACK, "use weapon"),
        Action::Backpack => (Art::Backpack, theme::GOOD, "item, weapon"),
        Action::Kick => (Art::Kick, theme::MAGIC, "break a grab"),
    }
}

/// A symbol's picture, its colour, and its size against the others.
pub fn symbol_art(symbol: Symbol) -> (Art, Color, f32) {
    match symbol {
        Symbol::Arrow => (Art::Arrow, theme::ACCENT, 1.0),
        Symbol::Filled => (Art::Filled, theme::DANGER, 1.0),
        Symbol::Dot => (Art::Disc, theme::GOOD, 0.5),
    }
}

pub fn draw(rules: &Duel, scene: &Scene<'_, Duel>, moment: &Moment, canvas: &mut Canvas) {
    for (cell, action) in RING.into_iter().zip(rules.actions) {
        let ((art, colour, meaning), at) = (action_art(action), centre(cell));
        canvas.put(Layer::Trail, art, at - Vec2::Y * 0.13, 0.34, colour);
        canvas.label(Layer::Trail, format!("{action:?}"), at + Vec2::Y * 0.16, 0.135, theme::TEXT);
        canvas.label(Layer::Trail, meaning, at + Vec2::Y * 0.31, 0.095, theme::MUTED);
    }

    canvas.put(Layer::Path, Art::Disc, Vec2::ONE, 1.04, theme::INK);
    canvas.put(Layer::Path, Art::Ring, Vec2::ONE, 1.1, ZOMBIE.colour.darker(0.15));
    canvas.put(Layer::Aim, ZOMBIE.shape, Vec2::ONE, 0.15, ZOMBIE.colour);
    canvas.put(Layer::Aim, Art::Rotate, Vec2::ONE, 0.42, theme::BORDER).turn =
        FRAC_PI_2 * moment.spin;
    for cell in RING {
        let Some(symbol) = rules.symbol(cell, scene.state.turns_played) else { continue };
        let angle = (centre(cell) - Vec2::ONE).to_angle() + FRAC_PI_2 * moment.spin;
        let ((art, colour, size), at) =
            (symbol_art(symbol), Vec2::ONE + 0.34 * Vec2::from_angle(angle));
        canvas.put(Layer::Aim, art, at, 0.2 * size, colour).turn = angle + FRAC_PI_2;
    }

    let perch = moment.pawn - 0.31;
    canvas.emblem(Layer::Gauge, Art::Disc, perch, 0.3, scene.looks.liveries.of(SeatId(0)).colour);
    canvas.put(Layer::Gauge, Art::Pawn, perch, 0.21, Color::WHITE);
}
