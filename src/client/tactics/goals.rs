//! What a battle is fought for: its places on the board, and its meters and warnings above it.

use std::{
    collections::{BTreeMap, BTreeSet},
    f32::consts::FRAC_PI_2,
};

use bevy::prelude::*;

use super::{looks, planner::Planner};
use crate::{
    client::{
        board::{Canvas, Layer, centre},
        cues::Cue,
        play::{Hud, Playback},
        sound::Sound,
        theme::{self, Art, Liveries, Livery},
        ui::*,
    },
    grid::{Cell, Grid},
    report::{
        count,
        goals::{self, Brink, Meter},
    },
    rules::{
        TeamId,
        tactics::{AtLimit, Battle, Event, Tactics},
    },
};

/// The meters that fit side by side. The log's panel lists them all.
const IN_STRIP: usize = 4;
/// With more of them, a warning included, the bars have to speak for themselves.
const WITH_WORDS: usize = 2;
const MOST_LISTED: usize = 30;
const STRIP_HEIGHT: f32 = 28.0;

pub fn draw_places(rules: &Tactics, battle: &Battle, liveries: &Liveries, canvas: &mut Canvas) {
    let bases = rules.bases().map(|(cell, team)| (cell, Art::Base, Some(team)));
    let exits = rules.exits().map(|(cell, team)| (cell, Art::Exit, Some(team)));
    let zones = goals::cells(rules, battle).into_iter().map(|(it, team)| (it, Art::Banner, team));
    let holder = |cell| rules.occupant(battle, cell).map(|unit| liveries.of(rules.owner(unit)));
    mark_places(&rules.grid, bases.chain(exits).chain(zones), holder, liveries, canvas);
}

/// Each of the `places` is a cell, with its emblem and the team that it is for.
pub fn mark_places(
    grid: &Grid,
    places: impl IntoIterator<Item = (Cell, Art, Option<TeamId>)>,
    holder: impl Fn(Cell) -> Option<Livery>,
    liveries: &Liveries,
    canvas: &mut Canvas,
) {
    let middle = centre(Cell::new(grid.width() - 1, grid.height() - 1)) / 2.0;
    let colour =
        |team: Option<TeamId>| team.map_or(Color::WHITE, |it| liveries.of_team(it).light());
    let mut areas = BTreeMap::<_, BTreeSet<Cell>>::new();
    for (cell, art, team) in places {
        areas.entry(team).or_default().insert(cell);
        let (at, colour) = (centre(cell), colour(team));
        let is_bare = grid.feature_place(cell).is_none();
        let held = holder(cell).map(|livery| livery.light().with_alpha(0.8));
        if let Some(tint) = held.or(is_bare.then_some(colour.with_alpha(0.3))) {
            canvas.put(Layer::Tint, Art::Plate, at, 1.0, tint);
        }
        // The emblem stands aside from terrain, which may be what is fought for.
        let (at, size) = if is_bare { (at, 0.56) } else { (at - 0.28, 0.36) };
        let quarters = (Vec2::NEG_Y.angle_to(at - middle) / FRAC_PI_2).round();
        let turn =
            if art == Art::Exit && quarters.is_finite() { quarters * FRAC_PI_2 } else { 0.0 };
        canvas.put(Layer::Goal, Art::Disc, at, size, theme::INK.with_alpha(0.85));
        canvas.put(Layer::Goal, art, at, 0.68 * size, colour).turn = turn;
    }
    for (team, cells) in areas {
        canvas.region(Layer::Goal, &cells, colour(team));
    }
}

/// For the position after so many rounds.
pub struct Progress {
    rounds: u32,
    meters: Vec<Meter>,
    brinks: Vec<Brink>,
}

pub fn describe(
    (planner, playback): (Planner, Res<Playback<Tactics>>),
    (mut hud, mut cues): (ResMut<Hud>, MessageWriter<Cue>),
    mut kept: Local<Option<Progress>>,
) {
    let (rules, battle, liveries) =
        (planner.rules(), playback.state(), &planner.session.looks.liveries);
    let rounds = battle.rounds_played();
    let last = kept.take().filter(|_| !planner.session.is_added());
    let was_calm = last.as_ref().is_none_or(|last| last.brinks.is_empty());
    let Progress { meters, brinks, .. } = kept.insert(match last {
        Some(last) if last.rounds == rounds => last,
        _ => {
            let is_over = playback.is_live() && planner.game.current().outcome().is_some();
            // A warning goes by what an enemy could do, and a puzzle tells what it will.
            let brinks = if is_over || planner.is_puzzle() {
                Vec::new()
            } else {
                goals::brinks(rules, battle)
            };
            Progress { rounds, meters: goals::meters(rules, battle), brinks }
        }
    });
    if was_calm && !brinks.is_empty() && playback.is_live() {
        cues.write(Sound::Warning.into());
    }

    let objective = rules.objective(battle);
    let own = match planner.session.seats[..] {
        [only] => Some(rules.header.team(only)),
        _ => None,
    };
    let warning = warning(rules, brinks, own);
    let room = IN_STRIP - usize::from(warning.is_some());
    // What has happened and decided nothing is no longer of interest.
    let open = meters.iter().filter(|it| it.stakes.is_some() || !it.is_decided);
    let is_crowded = open.clone().count() + usize::from(warning.is_some()) > WITH_WORDS;
    let mut chips =
        Vec::from_iter(open.clone().take(room).map(|it| chip(it, liveries, is_crowded)));
    if let more @ 1.. = open.count() - chips.len() {
        chips.push(note(format!("{more} more in the log")));
    } else if meters.iter().all(|it| it.stakes.is_none()) {
        chips.insert(0, row([icon(Art::Banner, theme::ACCENT, 15.0), note(&objective)]));
    } else if let AtLimit::Team(team) = rules.settings.at_limit {
        let (limit, colour) = (rules.settings.round_limit, liveries.of_team(team).light());
        let (art, words) = if own.is_some_and(|own| own != team) {
            (Art::Hourglass, format!("{} left", count(limit.saturating_sub(rounds), "round")))
        } else {
            (Art::Banner, format!("Hold out for {}", count(limit, "round")))
        };
        chips.push(row([icon(art, colour, 15.0), text(words).size(13.5).bold()]).hint(&objective));
    }
    let strip = row(warning).with(chips).one_line().gap(18.0).centred().height(STRIP_HEIGHT);
    hud.strip = Some(strip.pad(12.0, 0.0).fill(theme::INK).when_compact(Hud::stacked));

    hud.details.push(heading("To win"));
    for meter in meters.iter().take(MOST_LISTED) {
        hud.details.extend([text(&meter.text).size(14.0).bold(), note(in_full(meter))]);
    }
    hud.details.push(note(objective));
    hud.details.extend(alliances(rules));
    if planner.state.selected.is_empty() && !playback.is_animating() {
        hud.overlays.extend(speech(rules, &playback));
    }
}

fn in_full(meter: &Meter) -> String {
    let progress = if meter.is_decided { "Decided" } else { &meter.progress };
    format!("{progress}. {}", meter.stakes.as_deref().unwrap_or_default())
}

fn chip(goal: &Meter, liveries: &Liveries, is_crowded: bool) -> Widget {
    let colour =
        goal.endangers.or(goal.team).map_or(theme::ACCENT, |team| liveries.of_team(team).light());
    if goal.stakes.is_none() && !is_crowded {
        let words = note(format!("{} ({})", goal.text, goal.progress));
        return row([icon(Art::Hourglass, colour, 15.0), words]).shrinking(2.0).hint(&goal.text);
    }
    let share = goal.done as f32 / goal.of as f32;
    let (art, share, progress) = match goal.endangers {
        Some(_) if goal.is_decided => (Art::Skull, 0.0, "Decided"),
        None if goal.is_decided => (Art::Check, share, "Decided"),
        // It drains, as health does.
        Some(_) => (Art::Heart, 1.0 - share, &*goal.progress),
        None if goal.stakes.is_none() => (Art::Hourglass, share, &*goal.progress),
        None => (Art::Banner, share, &*goal.progress),
    };
    row([
        icon(art, colour, 15.0),
        row([text(&goal.text).size(13.5).bold()]).shrinking(1.0).when_compact(Widget::grow),
        meter(share, colour).width(if is_crowded { 60.0 } else { 84.0 }).height(14.0),
    ])
    .with((!is_crowded).then(|| row([note(progress).size(12.5)]).shrinking(3.0).optional()))
    .shrinking(1.0)
    .hint(format!("{} {}", goal.text, in_full(goal)))
}

/// Bad news for the player's `own` team comes before good.
fn warning(rules: &Tactics, brinks: &[Brink], own: Option<TeamId>) -> Option<Widget> {
    let is_good = |brink: &Brink| own.is_some_and(|own| (brink.team == own) == brink.wins);
    let brink = brinks.iter().min_by_key(|brink| is_good(brink))?;
    let who = if Some(brink.team) == own { "You" } else { rules.team_name(brink.team) };
    let words =
        format!("{who} can {} this round {}", if brink.wins { "win" } else { "lose" }, brink.how);
    let (art, fill, ink) = if is_good(brink) {
        (Art::Trophy, theme::GOOD, theme::INK)
    } else {
        (Art::Warning, theme::ALARM, Color::WHITE)
    };
    let pill = row([icon(art, ink, 16.0), text(words).size(14.0).bold().colour(ink)]);
    Some(
        pill.pad(12.0, 0.0)
            .height(24.0)
            .rounded(12.0)
            .fill(fill)
            .shrinking(0.2)
            .when_compact(|it| it.size(12.5).style(|node| node.height = auto())),
    )
}

fn alliances(rules: &Tactics) -> impl Iterator<Item = Widget> {
    rules.team_ids().filter_map(|team| {
        let players = rules.header.seats.iter().filter(|seat| seat.team == team);
        let players: Vec<_> = players.map(|seat| seat.name.as_str()).collect();
        (players.len() > 1)
            .then(|| note(format!("{}: {}", rules.team_name(team), players.join(", "))))
    })
}

/// What was said at the end of the round that was shown last.
fn speech(rules: &Tactics, playback: &Playback<Tactics>) -> Option<Widget> {
    let said =
        playback.last_shown()?.events.iter().filter(|event| matches!(event, Event::Said { .. }));
    let lines: Vec<_> =
        said.map(|event| text(looks::sentence(rules, event)).colour(theme::INK).bold()).collect();
    if lines.is_empty() {
        return None;
    }
    let bubble =
        card(lines).fill(theme::TEXT).pad(16.0, 7.0).style(|node| node.max_width = percent(70));
    Some(
        row([bubble])
            .centred()
            .at(Vec2::new(0.0, 6.0))
            .style(|node| node.width = percent(100))
            .inert(),
    )
}
