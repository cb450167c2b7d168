//! A puzzle: the enemy's orders beside the board, and hints from the solver.

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::{looks, planner::Planner};
use crate::{
    client::{
        board::{Canvas, Tag, centre},
        pacing::Pace,
        play::{Epilogue, Hud, PlayIntent, Playback},
        screens::{Navigate, PUZZLES},
        theme::{self, Art},
        ui::*,
    },
    grid::{Direction, Offset},
    report::count,
    rules::tactics::{Action, Order, OrderQueue, Orders, Solution, Tactics, Target, TooManyLines},
};

const PANEL_WIDTH: f32 = 270.0;

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct AskForHint;

/// What the player has been told in this round.
#[derive(Default)]
pub struct Hints {
    shown: Option<String>,
    solving: Option<Task<Result<Option<Solution>, TooManyLines>>>,
}

/// The first hint is the author's. Each after it mends one order.
pub fn give_hints(
    mut asked: MessageReader<AskForHint>,
    mut planner: Planner,
    mut pace: ResMut<Pace>,
) {
    let is_asked = asked.read().count() > 0;
    let Some(puzzle) = &planner.rules().puzzle else { return };
    let nudge = puzzle.hint.clone().filter(|_| planner.battle().rounds_played() == 0);
    if planner.session.active.is_none() {
        return;
    }
    if is_asked && nudge.is_some() && planner.state.hints.shown.is_none() {
        planner.state.hints.shown = nudge;
    } else if is_asked && planner.state.hints.solving.is_none() {
        let game = planner.game.current().clone();
        let solve = async move { game.rules().solve(game.state()) };
        planner.state.hints.solving = Some(AsyncComputeTaskPool::get().spawn(solve));
    }
    let Some(solving) = &mut planner.state.hints.solving else { return };
    pace.keep_going();
    let shown = match check_ready(solving) {
        None => return,
        Some(Ok(Some(solution))) => mend_one_order(&mut planner, &solution.line[0]),
        Some(Ok(None)) => "It cannot be won from here. Start again.".into(),
        Some(Err(limit)) => format!("There is no hint: {limit}."),
    };
    planner.state.hints = Hints { shown: Some(shown), solving: None };
}

fn mend_one_order(planner: &mut Planner<'_, '_>, right: &Orders) -> String {
    let (rules, battle) = (planner.rules(), planner.battle());
    let own = || battle.units().map(|(unit, _)| unit).filter(|&unit| planner.is_own(unit));
    let drafted = |unit| planner.drafted().find(|it| it.unit == unit).unwrap_or(Order::hold(unit));
    let wanted =
        own().map(|unit| right.iter().find(|it| it.unit == unit).unwrap_or(Order::hold(unit)));
    let Some(order) = wanted.into_iter().find(|order| *order != drafted(order.unit)) else {
        return "These orders are right. End the turn.".into();
    };
    let (words, queue) = (in_words(rules, &order), OrderQueue::of(rules, battle, order));
    planner.apply(vec![(order.unit, queue)]);
    format!("{words}. That order is now given.")
}

/// Such as "The wolf steps west, and strikes Hal".
fn in_words(rules: &Tactics, order: &Order) -> String {
    let step = order.step.map(|step| format!("steps {}", compass(step.offset())));
    let attack = order.attack.map(|attack| {
        let verb = match attack.action {
            Action::Melee => "strikes".into(),
            Action::Shoot => "shoots".into(),
            Action::Cast(spell) => format!("casts {} on", rules.spell(spell).name),
        };
        match attack.target {
            Target::Unit(target) => format!("{verb} {}", looks::title(rules, target)),
            Target::Cell(offset) => format!("{verb} whoever is {}", compass(offset)),
            Target::Nearest => format!("{verb} the nearest"),
        }
    });
    let deeds = Vec::from_iter(step.into_iter().chain(attack));
    let deeds = if deeds.is_empty() { "does nothing".into() } else { deeds.join(", and ") };
    format!("{} {deeds}", looks::capitalised(&looks::title(rules, order.unit)))
}

/// Such as "west", or "2 south and 1 east".
fn compass(offset: Offset) -> String {
    let legs = [(offset.dy, "north", "south"), (offset.dx, "west", "east")];
    let legs = legs.into_iter().filter(|&(cells, ..)| cells != 0);
    let legs =
        legs.map(|(cells, back, on)| (cells.unsigned_abs(), if cells < 0 { back } else { on }));
    if Direction::ALL.iter().any(|way| way.offset() == offset) {
        return legs.map(|(_, way)| way).collect();
    }
    let legs: Vec<_> = legs.map(|(cells, way)| format!("{cells} {way}")).collect();
    if legs.is_empty() { "on its own cell".into() } else { legs.join(" and ") }
}

pub fn describe(
    (planner, playback): (Planner, Res<Playback<Tactics>>),
    (mut hud, mut canvas): (ResMut<Hud>, ResMut<Canvas>),
) {
    let (rules, battle) = (planner.rules(), playback.state());
    let Some(puzzle) = &rules.puzzle else { return };
    if !playback.is_animating() {
        for (id, unit) in battle.units().filter(|&(id, _)| rules.kind(id).moves) {
            let tag = Tag { icon: Some(Art::Bolt), ..Tag::new(0.15, theme::MOVE) };
            let corner = centre(unit.at) + Vec2::new(0.31, -0.38);
            canvas.tag(rules.kind(id).initiative.to_string(), corner, tag);
        }
    }

    let mut lines = Vec::new();
    for (played, orders) in puzzle.rounds.iter().enumerate().skip(battle.rounds_played() as usize) {
        let is_next = played == battle.rounds_played() as usize;
        let colour = if is_next { theme::TEXT } else { theme::MUTED };
        let name = if is_next { "this round".into() } else { format!("round {}", played + 1) };
        lines.push(heading(format!("Their orders, {name}")).size(14.0).pad(0.0, 3.0));
        let present = orders.iter().filter_map(|it| Some((it, battle.unit(it.unit)?.at)));
        let told = present.map(|(order, at)| {
            let words = text(in_words(rules, &order) + ".").size(13.5).colour(colour).grow();
            row([words]).role(Role::PointsAt(vec![at])).rounded(4.0)
        });
        let told = Vec::from_iter(told);
        let none = told.is_empty().then(|| note("Nobody does anything."));
        lines.extend(told.into_iter().chain(none));
    }
    let hint = planner.state.hints.shown.as_ref().map(|hint| {
        let words = text(hint).size(13.5).colour(theme::INK).grow();
        card([row([icon(Art::Bulb, theme::INK, 20.0), words])]).fill(theme::TEXT).pad(8.0, 6.0)
    });
    let ask = button("Hint", AskForHint).key('H').enabled(planner.session.active.is_some());
    let again = button("Start again", PlayIntent::Rematch).key('N');
    let panel = column([
        title(&rules.header.name).size(20.0),
        note(format!("Win in {}.", count(puzzle.rounds.len() as u64, "round"))),
        scroll("puzzle", lines).gap(2.0),
    ]);
    let next = Navigate::Next { shelf: PUZZLES, after: rules.header.name.clone() };
    let back = button("Puzzles", Navigate::Browse(PUZZLES)).key('Q');
    hud.epilogue =
        Epilogue { summary: None, next: Some(button("Next puzzle", next)), back: Some(back) };
    let buttons = row([ask, again.grow().enabled(!planner.session.own.is_empty())]);
    hud.side = Some(
        panel.with(hint).with([buttons]).pad(12.0, 10.0).width(PANEL_WIDTH).fill(theme::PANEL),
    );
}
