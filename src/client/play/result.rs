//! The result: who won and why, strength over time, and each side's luck.

use bevy::prelude::*;

use super::{BoardView, Mode, Playback, Session};
use crate::{
    client::{Screen, theme, ui::*},
    engine::Game,
    report,
};

const CHART: Vec2 = Vec2::new(500.0, 140.0);
/// A longer match is sampled.
const MOST_POINTS: usize = 50;

pub fn compose<R: BoardView>(
    game: Res<Game<R>>,
    playback: Res<Playback<R>>,
    session: Res<Session>,
    mut layers: ResMut<Layers>,
) {
    let Some(outcome) = game.current().outcome() else { return };
    if !playback.is_live() || !session.shows_result {
        return;
    }
    let rules = game.current().rules();
    let sides = rules.sides(&session.liveries);
    let mut luck = vec![(0.0, 0); sides.len()];
    for (seat, chance, hit) in
        playback.events.iter().flatten().filter_map(|event| rules.roll(event))
    {
        let (expected, actual) = &mut luck[seat.index()];
        (*expected, *actual) = (*expected + chance, *actual + u32::from(hit));
    }
    let legend =
        sides.iter().zip(luck).enumerate().map(|(place, ((name, colour), (expected, actual)))| {
            let shape = theme::Art::BODIES[place];
            let luck = (expected > 0.0).then(|| {
                let surplus = f64::from(actual) - expected;
                note(format!(
                    "Luck {surplus:+.1}: {}, {expected:.1} expected",
                    report::count(actual, "hit")
                ))
            });
            row([icon(shape, *colour, 18.0), text(name).bold().grow()]).with(luck)
        });
    let seed = match game.referee.seed() {
        Some(_) if game.referee.history().is_rewound() => " Rewound on the way.".into(),
        Some(seed) => format!(" Seed {seed}."),
        None => String::new(),
    };
    let body = [
        text(report::cause(game.current(), outcome)),
        heading(format!(
            "{} over {}",
            R::STRENGTH,
            report::count(game.current().turns_played(), &R::TURN.to_lowercase())
        )),
        chart(&playback.strengths, &sides),
        column(legend).gap(3.0),
        note(format!("{}.{seed}", rules.header().name)),
    ];
    let buttons = [
        button("Menu", Intent::Go(Screen::Menu)).key(Hotkey::Esc),
        button("Review", PlayIntent::ShowResult(false)).key('V'),
        button("Rematch", PlayIntent::Rematch)
            .key('R')
            .lit(true)
            .enabled(session.mode != Mode::Online),
    ];
    layers.dialog = Some(dialog(report::verdict(rules.header(), outcome), 600.0, body, buttons));
}

fn chart(strengths: &[Vec<u64>], sides: &[(String, Color)]) -> Widget {
    let most = strengths.iter().flatten().copied().max().unwrap_or(0).max(1);
    let steps = (strengths.len() - 1).clamp(1, MOST_POINTS);
    let point = |side: usize, step: usize| {
        let strength = strengths[step * (strengths.len() - 1) / steps][side];
        CHART * Vec2::new(step as f32 / steps as f32, 1.0 - strength as f32 / most as f32)
    };
    let lines = sides.iter().enumerate().flat_map(|(side, &(_, colour))| {
        let segments = (0..steps).map(move |step| {
            let (from, to) = (point(side, step), point(side, step + 1));
            let size = Vec2::new(from.distance(to) + 2.0, 3.0);
            Widget::default()
                .width(size.x)
                .height(size.y)
                .rounded(1.5)
                .fill(colour)
                .at(from.midpoint(to) - size / 2.0)
                .turned((to - from).to_angle())
        });
        segments.chain([icon(theme::Art::BODIES[side], colour, 14.0).at(point(side, steps) - 7.0)])
    });
    let scale = column([note(most.to_string()).size(12.0), spacer(), note("0").size(12.0)])
        .one_line()
        .width(32.0);
    row([scale, column(lines).width(CHART.x).height(CHART.y)])
        .stretched()
        .pad(8.0, 10.0)
        .fill(theme::BACKGROUND)
        .rounded(6.0)
}
