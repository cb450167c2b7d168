//! What a battle is fought for: its places on the board, and its goals and speeches above it.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use crate::{
    client::{
        board::{Canvas, Layer, centre},
        play::Playback,
        theme::{self, Art, Liveries},
        ui::*,
    },
    grid::Cell,
    report::{
        Report,
        goals::{self, Goal},
    },
    rules::{
        TeamId,
        tactics::{Battle, Effect, Event, Tactics},
    },
};

/// The goals that fit side by side. The panel lists any more.
const IN_BANNER: usize = 3;
/// The characters that surely fit on a line of the banner. It has two at most; the log has it all.
const SPEECH_LINE: usize = 80;

/// The bases, the exits and the cells of the open goals.
pub fn places(rules: &Tactics, battle: &Battle, liveries: &Liveries) -> Vec<(Cell, Art, Color)> {
    let colour = |team: TeamId| {
        let first = rules.header.seat_ids().find(|&seat| rules.header.team(seat) == team);
        first.map_or(theme::TEXT, |seat| liveries.of(seat).colour)
    };
    let bases = rules.bases().map(|(cell, team)| (cell, Art::Base, colour(team)));
    let exits = rules.exits().map(|(cell, team)| (cell, Art::Exit, colour(team)));
    let zones = goals::cells(rules, battle).into_iter();
    let zones = zones.map(|(cell, team)| (cell, Art::Frame, team.map_or(theme::ACCENT, colour)));
    bases.chain(exits).chain(zones).collect()
}

pub fn draw_places(rules: &Tactics, battle: &Battle, liveries: &Liveries, canvas: &mut Canvas) {
    let middle = centre(Cell::new(rules.grid.width() - 1, rules.grid.height() - 1)) / 2.0;
    for (cell, art, colour) in places(rules, battle, liveries) {
        let at = centre(cell);
        canvas.put(Layer::Tint, Art::Plate, at, 1.0, colour.with_alpha(0.2));
        if art == Art::Frame {
            canvas.put(Layer::Goal, Art::Frame, at, 1.0, colour);
            canvas.put(Layer::Goal, Art::Banner, at, 0.42, colour);
            continue;
        }
        let mark = canvas.put(Layer::Goal, art, at, 0.68, colour);
        let quarters = (Vec2::NEG_Y.angle_to(at - middle) / FRAC_PI_2).round();
        if art == Art::Exit && quarters.is_finite() {
            mark.turn = quarters * FRAC_PI_2;
        }
    }
}

/// The first goals with their progress, and what was said last round. Its height never changes, so
/// that the board stays put.
pub fn banner(rules: &Tactics, playback: &Playback<Tactics>) -> Vec<Widget> {
    let mut lines = Vec::new();
    let shown = sorted(rules, playback.state()).into_iter().take(IN_BANNER);
    let shown: Vec<_> =
        shown.map(|goal| describe(&goal).style(|node| node.flex_basis = px(0)).grow()).collect();
    if !shown.is_empty() {
        let height = if shown.len() < IN_BANNER { 48.0 } else { 62.0 };
        let goals = row(shown).gap(14.0).style(|node| node.align_items = AlignItems::Start);
        lines.push(goals.height(height).clipped());
    }
    if let Some(longest) = longest_speech(rules) {
        let words = text(speech(rules, playback)).size(15.0).colour(theme::ACCENT);
        let strip = row([words.grow()]).style(|node| node.align_items = AlignItems::Start);
        lines.push(strip.height(if longest > SPEECH_LINE { 36.0 } else { 18.0 }).clipped());
    }
    lines
}

/// The goals that the banner has no room for.
pub fn overflow(rules: &Tactics, battle: &Battle) -> Vec<Widget> {
    const MOST_LISTED: usize = 30;
    sorted(rules, battle).iter().skip(IN_BANNER).take(MOST_LISTED).map(describe).collect()
}

/// Those that decide the match come first and, unless all fit in the banner, the open ones.
fn sorted<'a>(rules: &'a Tactics, battle: &Battle) -> Vec<Goal<'a>> {
    let mut all: Vec<_> = goals::all(rules, battle).collect();
    let is_crowded = all.len() > IN_BANNER;
    all.sort_by_key(|goal| (goal.stakes.is_none(), is_crowded && goal.has_fired));
    all
}

fn describe(goal: &Goal<'_>) -> Widget {
    let stakes = goal.stakes.as_deref().unwrap_or_default();
    let progress = if goal.has_fired { "Decided" } else { &goal.progress };
    let detail = format!("{progress}. {stakes}");
    let colour = if goal.has_fired { theme::ACCENT } else { theme::TEXT };
    column([text(goal.text).size(14.0).bold().colour(colour), note(detail).size(12.0)]).gap(1.0)
}

/// The most characters that one trigger says, if any says something.
fn longest_speech(rules: &Tactics) -> Option<usize> {
    let length = |effect: &Effect| match *effect {
        Effect::Say(text) => rules.text(text).chars().count(),
        _ => 0,
    };
    let speeches = rules.triggers.list.iter().map(|trigger| trigger.then.iter().map(length).sum());
    speeches.max().filter(|&longest| longest > 0)
}

/// What was said at the end of the round that was shown last.
fn speech(rules: &Tactics, playback: &Playback<Tactics>) -> String {
    let events = playback.events[..playback.turn()].last().into_iter().flatten();
    let said = events.filter(|event| matches!(event, Event::Said { .. }));
    said.map(|event| rules.narrate(event)).collect::<Vec<_>>().join("  ")
}
