//! Draws the street: the survivor, the zombie, and the track between them.

use bevy::prelude::*;

use super::{
    ZOMBIE,
    script::{Fighter, Moment},
};
use crate::{
    client::{
        board::{Canvas, Figure, Layer, Pose, Tag, pop},
        play::Scene,
        theme::{self, Art, Figurine, Livery, Model},
    },
    rules::{SeatId, duel::Duel},
};

pub const STREET: Rect = Rect { min: Vec2::new(2.7, -0.08), max: Vec2::new(7.0, 2.5) };
const TRACK: Rect = Rect { min: Vec2::new(3.68, 2.16), max: Vec2::new(6.85, 2.42) };
/// Where the fighters' feet are.
const GROUND: f32 = 2.06;

pub fn draw(rules: &Duel, scene: &Scene<'_, Duel>, moment: &Moment, canvas: &mut Canvas) {
    canvas.put(Layer::Tint, Art::Street, STREET.center(), 0.0, Color::WHITE).size = STREET.size();
    let step = TRACK.width() / f32::from(rules.track + 1);
    let on_track = |distance: f32| TRACK.min.x + step * (distance + 0.5);
    let weapon = &rules.weapons[usize::from(scene.state.in_hand)];
    for place in 0..=rules.track {
        let at = Vec2::new(on_track(place.into()), TRACK.center().y);
        let is_in_range = weapon.range.contains(&place);
        let (fill, ink) =
            if is_in_range { (theme::ATTACK, theme::INK) } else { (theme::INK, theme::TEXT) };
        canvas.rect(
            Layer::Goal,
            Rect::from_center_size(at, Vec2::new(step * 0.92, TRACK.height())),
            fill,
        );
        let number = if place == 0 { "X".into() } else { place.to_string() };
        canvas.label(Layer::Goal, number, at, (step * 0.6).min(0.15), ink);
    }
    let (words, ink) = match moment.distance.round() as u8 {
        distance if distance < *weapon.range.start() => ("too near", theme::MUTED),
        distance if distance > *weapon.range.end() => ("too far", theme::MUTED),
        _ => ("in range", theme::ATTACK),
    };
    let tag = Tag { icon: Some(Art::Reticle), ..Tag::new(0.09, ink) };
    canvas.tag(words, Vec2::new(STREET.min.x + 0.48, TRACK.center().y), tag);

    let (you, zombie) =
        (Vec2::new(STREET.min.x + 0.62, GROUND), Vec2::new(on_track(moment.distance), GROUND));
    let livery = scene.looks.liveries.of(SeatId(0));
    draw_fighter(canvas, Figurine::Survivor, livery, you, &moment.survivor, rules.max_hp);
    draw_fighter(canvas, Figurine::Zombie, ZOMBIE, zombie, &moment.zombie, rules.zombie_hp);
    let (muzzle, flash) = (you + Vec2::new(0.62, -0.66), theme::ACCENT.with_alpha(moment.shot));
    canvas.put(Layer::Effect, Art::Impact, muzzle, 0.3, flash);
    canvas.line(Layer::Effect, muzzle, Vec2::new(zombie.x.max(muzzle.x), muzzle.y), 0.02, flash);
    if moment.is_grabbed {
        let tag =
            Tag { icon: Some(Art::Kick), plate: theme::ALARM, ..Tag::new(0.13, Color::WHITE) };
        canvas.tag("Grabbed: Kick to get free", Vec2::new(STREET.center().x + 0.7, 1.5), tag);
    }
}

fn draw_fighter(
    canvas: &mut Canvas,
    figurine: Figurine,
    livery: Livery,
    feet: Vec2,
    fighter: &Fighter,
    most_hp: u32,
) {
    canvas.put(Layer::Trail, Art::Disc, feet, 0.0, theme::INK.with_alpha(0.6)).size =
        Vec2::new(0.7, 0.14);
    let pose = Pose { size: 1.5, ..fighter.pose };
    canvas.stand(Figure {
        id: figurine as u32,
        model: Model::Drawn(figurine),
        livery,
        at: feet - Figure::FEET,
        pose,
    });
    let head = feet - Vec2::Y * 1.26;
    let hp = Tag { icon: Some(Art::Heart), ..Tag::new(0.12, livery.light()) };
    canvas.tag(format!("{}/{most_hp}", fighter.hp), head, hp);
    for (words, colour, rise) in fighter.news.iter().filter(|(.., rise)| *rise < 1.0) {
        let tag = Tag { scale: pop(4.0 * rise), ..Tag::new(0.2, *colour) };
        canvas.tag(words, head - Vec2::Y * (0.26 + 0.12 * rise), tag);
    }
}
