//! Draws the action board, the token, the track and the fighters.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;

use crate::{
    client::{
        board::{Canvas, Layer, centre, ease, progress},
        play::Scene,
        theme::{self, Art},
    },
    rules::{
        SeatId,
        duel::{Action, Duel, Event, RING, Symbol},
    },
};

/// The action board, with the track to its right.
pub const EXTENT: Rect = Rect { min: Vec2::new(-0.55, -0.55), max: Vec2::new(5.45, 2.55) };
const TRACK: Rect = Rect { min: Vec2::new(3.25, 1.28), max: Vec2::new(5.4, 1.58) };

// The pawn jumps, the player acts, the zombie acts, and the token turns.
const JUMPED: f32 = 0.4;
const ACTED: f32 = 0.85;
const ANSWERED: f32 = 1.35;
pub const DURATION: f32 = 1.75;

pub fn action_art(action: Action) -> (Art, &'static str) {
    match action {
        Action::Move => (Art::Move, "1 either way"),
        Action::Flee => (Art::Flee, "2 away"),
        Action::Attack => (Art::Reticle, "use weapon"),
        Action::Backpack => (Art::Backpack, "item, weapon"),
        Action::Kick => (Art::Kick, "break a grab"),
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

pub fn draw(rules: &Duel, scene: &Scene<'_, Duel>, canvas: &mut Canvas) {
    let (fight, time) = (scene.state, scene.time);
    let colour = scene.liveries.of(SeatId(0)).colour;
    for (cell, action) in RING.into_iter().zip(rules.actions) {
        let (art, meaning) = action_art(action);
        canvas.put(Layer::Icon, art, centre(cell) - Vec2::Y * 0.13, 0.36, theme::TEXT);
        canvas.label(
            Layer::Icon,
            format!("{action:?}"),
            centre(cell) + Vec2::Y * 0.19,
            0.135,
            theme::TEXT,
        );
        canvas.label(Layer::Icon, meaning, centre(cell) + Vec2::Y * 0.34, 0.08, theme::MUTED);
    }

    let spin = FRAC_PI_2 * ease(progress(time, ANSWERED, DURATION));
    canvas.put(Layer::Body, Art::Disc, Vec2::ONE, 1.12, theme::INK);
    canvas.put(Layer::Body, Art::Ring, Vec2::ONE, 1.16, theme::BORDER);
    canvas.label(Layer::Icon, "↻", Vec2::ONE, 0.26, theme::MUTED);
    for (cell, symbol) in
        RING.into_iter().filter_map(|cell| Some((cell, rules.symbol(cell, fight.turns_played)?)))
    {
        let (angle, (art, colour, size)) =
            ((centre(cell) - Vec2::ONE).to_angle() + spin, symbol_art(symbol));
        canvas
            .put(Layer::Icon, art, Vec2::ONE + 0.37 * Vec2::from_angle(angle), 0.22 * size, colour)
            .turn = angle + FRAC_PI_2;
    }

    let mut pawn = centre(fight.pawn);
    let mut distance = f32::from(fight.distance);
    let (mut hp, mut zombie_hp, mut grabbed) = (fight.hp, fight.zombie_hp, fight.grabbed);
    let (acting, answering) = (progress(time, JUMPED, ACTED), progress(time, ACTED, ANSWERED));
    // What rises over the player or the zombie, and how far it has come.
    let mut news: Vec<(bool, String, Color, f32)> = Vec::new();
    for event in scene.events {
        match *event {
            Event::Landed { on, .. } => {
                let jump = ease(progress(time, 0.0, JUMPED));
                pawn = pawn.lerp(centre(on), jump) - Vec2::Y * 0.3 * (PI * jump).sin();
            }
            Event::Shifted { distance: to } => distance = distance.lerp(to.into(), ease(acting)),
            Event::Approached { distance: to, .. } => {
                distance = distance.lerp(to.into(), ease(answering))
            }
            Event::Attacked { damage, .. } | Event::Used { damage, healed: 0, .. }
                if acting > 0.0 =>
            {
                zombie_hp = zombie_hp.saturating_sub(damage);
                news.push((
                    false,
                    format!("-{damage}"),
                    theme::DANGER,
                    progress(time, JUMPED, ANSWERED),
                ));
            }
            Event::Used { healed, damage, .. } if acting > 0.0 => {
                (hp, zombie_hp) = (hp + healed, zombie_hp.saturating_sub(damage));
                news.push((true, format!("+{healed}"), theme::GOOD, acting));
            }
            Event::OutOfRange { .. } => {
                news.push((true, "out of range".into(), theme::MUTED, acting))
            }
            Event::OutOfShots { .. } => news.push((true, "no shots".into(), theme::MUTED, acting)),
            Event::BrokeFree if acting > 0.0 => grabbed = false,
            Event::Mauled { damage, grabbed: grabs } if answering > 0.0 => {
                (hp, grabbed) = (hp.saturating_sub(damage), grabbed || grabs);
                news.push((
                    true,
                    format!("-{damage}"),
                    theme::DANGER,
                    progress(time, ACTED, DURATION),
                ));
            }
            Event::Waited => news.push((false, "waits".into(), theme::MUTED, answering)),
            _ => {}
        }
    }
    let perch = pawn + Vec2::splat(-0.33);
    canvas.put(Layer::Order, Art::Disc, perch, 0.32, colour);
    canvas.put(Layer::Order, Art::Pawn, perch, 0.22, theme::INK);

    let step = TRACK.width() / f32::from(rules.track + 1);
    let on_track =
        |distance: f32| Vec2::new(TRACK.min.x + step * (distance + 0.5), TRACK.center().y);
    let weapon = &rules.weapons[usize::from(fight.in_hand)];
    for place in 0..=rules.track {
        let at = on_track(place.into());
        let fill = if weapon.range.contains(&place) {
            colour.mix(&theme::INK, 0.55)
        } else {
            theme::RAISED
        };
        canvas.rect(
            Layer::Tint,
            Rect::from_center_size(at, Vec2::new(step * 0.92, TRACK.height())),
            fill,
        );
        canvas.label(
            Layer::Tint,
            if place == 0 { "X".into() } else { place.to_string() },
            at,
            (step * 0.6).min(0.15),
            theme::TEXT,
        );
    }
    let middle = TRACK.center().x - 0.25;
    canvas.label(
        Layer::Tint,
        format!("Blue: in range of your {}", weapon.name),
        Vec2::new(middle + 0.2, 1.76),
        0.1,
        theme::MUTED,
    );
    let (you, zombie) = (Vec2::new(TRACK.min.x - 0.2, 0.96), on_track(distance) - Vec2::Y * 0.47);
    canvas.put(
        Layer::Body,
        Art::Survivor,
        you,
        0.6,
        colour.with_alpha(if hp > 0 { 1.0 } else { 0.2 }),
    );
    canvas.put(
        Layer::Body,
        if zombie_hp > 0 { Art::Zombie } else { Art::Skull },
        zombie,
        if zombie_hp > 0 { 0.6 } else { 0.4 },
        theme::GOOD,
    );
    if grabbed {
        canvas.caption("Grabbed: Kick to get free", Vec2::new(middle, 2.1), 0.13, theme::DANGER);
    }
    for (row, (name, left, full, colour)) in
        [("You", hp, rules.max_hp, colour), ("Zombie", zombie_hp, rules.zombie_hp, theme::GOOD)]
            .into_iter()
            .enumerate()
    {
        let bar = Rect::from_center_size(
            Vec2::new(middle + 0.05, -0.3 + 0.32 * row as f32),
            Vec2::new(2.5, 0.25),
        );
        canvas.rect(Layer::Gauge, bar, theme::RAISED);
        let filled = Rect {
            max: Vec2::new(bar.min.x + bar.width() * left as f32 / full as f32, bar.max.y),
            ..bar
        };
        canvas.rect(Layer::GaugeFill, filled, colour.mix(&theme::INK, 0.55));
        canvas.label(
            Layer::GaugeFill,
            format!("{name}: {left} of {full} hp"),
            bar.center(),
            0.13,
            theme::TEXT,
        );
    }
    for (is_yours, words, colour, rise) in
        news.into_iter().filter(|&(.., rise)| rise > 0.0 && rise < 1.0)
    {
        canvas.caption(
            words,
            if is_yours { you } else { zombie } - Vec2::Y * (0.35 + 0.2 * rise),
            0.16,
            colour,
        );
    }
}
