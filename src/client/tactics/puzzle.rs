//! A puzzle: the enemy's orders beside the board, and hints from the solver.

use bevy::{
    prelude::*,
    tasks::{Task, futures::check_ready},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{cards, looks, planner::Planner};
use crate::{
    client::{
        board::{Canvas, Tag, centre},
        pacing::Pace,
        play::{Epilogue, Hud, Mode, PlayIntent, Playback},
        screens::{Navigate, PUZZLES},
        theme::{self, Art},
        thinking::{self, Question},
        ui::*,
    },
    files::OrdersJson,
    grid::{Direction, Offset},
    report::{capitalised, goals},
    rules::{
        Match,
        tactics::{Action, Battle, Order, OrderQueue, Orders, Tactics, Target},
    },
};

const PANEL_WIDTH: f32 = 290.0;

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct AskForHint;

/// What the player has been told in this round.
#[derive(Default)]
pub struct Hints {
    pub shown: Option<String>,
    pub solving: Option<Task<Solved>>,
}

/// The next orders of the simplest win, if there is one; or why the solver gave up.
type Solved = Result<Option<Value>, String>;

#[derive(Serialize, Deserialize)]
pub struct SolvePuzzle;

impl Question<Tactics> for SolvePuzzle {
    type Answer = Solved;

    fn answer(self, game: &Match<Tactics>) -> Solved {
        let solution = game.rules().solve(game.state()).map_err(|limit| limit.to_string())?;
        Ok(solution.map(|it| OrdersJson::encode(&**game.rules(), &it.line[0])))
    }
}

/// A round's first hint is the author's. Each after it mends one order.
pub fn give_hints(
    mut asked: MessageReader<AskForHint>,
    mut planner: Planner,
    mut pace: ResMut<Pace>,
) {
    let is_asked = asked.read().count() > 0;
    let Some(puzzle) = &planner.rules().puzzle else { return };
    let nudge = puzzle.hint.clone();
    if planner.session.active.is_none() {
        return;
    }
    if is_asked && nudge.is_some() && planner.state.hints.shown.is_none() {
        planner.state.hints.shown = nudge;
    } else if is_asked && planner.state.hints.solving.is_none() {
        planner.state.hints.solving = Some(thinking::ask(&planner.game.referee, SolvePuzzle));
    }
    let Some(solving) = &mut planner.state.hints.solving else { return };
    pace.keep_going();
    let shown = match check_ready(solving) {
        None => return,
        Some(Ok(Some(orders))) => {
            let right = thinking::read_orders(planner.rules(), orders);
            mend_one_order(&mut planner, &right)
        }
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

/// Such as "Wolf steps west, and strikes Hal".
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
    format!("{} {deeds}", capitalised(&looks::title(rules, order.unit)))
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
    (planner, playback, layout): (Planner, Res<Playback<Tactics>>, Res<Layout>),
    (mut hud, mut canvas): (ResMut<Hud>, ResMut<Canvas>),
) {
    let (rules, battle) = (planner.rules(), playback.state());
    if !planner.is_puzzle() {
        return;
    }
    if !playback.is_animating() {
        draw_initiatives(rules, battle, &mut canvas);
    }
    hud.side = Some(panel(&planner, battle));
    if battle.rounds_played() == 0 && !playback.is_animating() && !layout.is_compact {
        // The panel has the briefing, which would be here.
        hud.card.get_or_insert_default();
    }
    let next = Navigate::Next { shelf: PUZZLES, after: rules.header.name.clone() };
    let goals = goals::meters(rules, battle)
        .into_iter()
        .map(|meter| column([text(meter.text).bold(), note(meter.progress)]).gap(0.0));
    hud.epilogue = Epilogue {
        again: None,
        summary: Some(column(goals).gap(10.0).width(340.0)),
        next: Some(button("Next puzzle", next)),
        back: Some(button("Puzzles", Navigate::Browse(PUZZLES)).key('Q')),
    };
}

fn draw_initiatives(rules: &Tactics, battle: &Battle, canvas: &mut Canvas) {
    for (id, unit) in battle.units().filter(|&(id, _)| rules.kind(id).moves) {
        let tag = Tag { icon: Some(Art::Bolt), ..Tag::new(0.12, theme::MOVE) };
        let corner = centre(unit.at) + Vec2::new(0.34, -0.2);
        canvas.tag(rules.kind(id).initiative.to_string(), corner, tag);
    }
}

fn panel(planner: &Planner<'_, '_>, battle: &Battle) -> Widget {
    let rules = planner.rules();
    let mut lines = vec![text(&rules.header.description).size(13.5).optional()];
    for played in battle.rounds_played()..rules.settings.round_limit {
        lines.push(round_of_orders(planner, battle, played));
    }
    let hint = planner.state.hints.shown.as_ref().map(|hint| {
        let words = text(hint).size(13.5).colour(theme::INK).grow();
        card([row([icon(Art::Bulb, theme::INK, 20.0), words])]).fill(theme::TEXT).pad(8.0, 6.0)
    });
    let ask = button("Hint", AskForHint).key('H').enabled(planner.session.active.is_some());
    let again = button("Start again", PlayIntent::Rematch).key('N');
    column([title(&rules.header.name).size(20.0), scroll("puzzle", lines).gap(10.0)])
        .with(hint)
        .with([row([ask, again.grow().enabled(planner.session.mode == Mode::Local)])])
        .pad(12.0, 10.0)
        .width(PANEL_WIDTH)
        .fill(theme::PANEL)
}

/// What the enemy does after so many rounds have been `played`.
fn round_of_orders(planner: &Planner<'_, '_>, battle: &Battle, played: u32) -> Widget {
    let (rules, is_next) = (planner.rules(), played == battle.rounds_played());
    let name = if is_next { "this round".into() } else { format!("round {}", played + 1) };
    let line = |order: Order| {
        let face = cards::portrait(rules, &planner.session.looks, order.unit, 24.0);
        let words = text(in_words(rules, &order) + ".").size(13.0);
        let words = words.colour(if is_next { theme::TEXT } else { theme::MUTED }).grow();
        let cells = Vec::from_iter(battle.unit(order.unit).map(|unit| unit.at));
        row([face, words]).role(Role::PointsAt(cells)).rounded(4.0)
    };
    let is_void = |order: &Order| order.is_hold() || is_next && !rules.allows(battle, order);
    let orders = rules.orders_in_round(battle, played).filter(|order| !is_void(order));
    let lines = Vec::from_iter(orders.map(line));
    let none = lines.is_empty().then(|| note("Nobody does anything."));
    column([heading(format!("Their orders, {name}")).size(14.0)]).with(lines).with(none).gap(3.0)
}
