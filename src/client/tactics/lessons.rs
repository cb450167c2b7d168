//! A tutorial's lessons: each waits until it has been done, and answers anything else with a hint.

use bevy::prelude::*;

use super::{
    looks,
    orders::PlanIntent,
    planner::{Edit, Planner, Tool},
};
use crate::{
    client::{
        play::{Hud, Playback},
        theme::{self, Art},
        ui::*,
    },
    grid::Cell,
    rules::tactics::{Lesson, Order, OrderQueue, Prompt, Tactics, Target, Task, UnitId},
};

const STRIP_HEIGHT: f32 = 58.0;

/// Whether `queue` is the order that `task` asks for.
fn fulfils(queue: &OrderQueue, task: Task) -> bool {
    match task {
        Task::Walk(_, cell) => queue.route().last() == Some(cell) && !queue.engages,
        Task::Attack(_, target) | Task::Guess(_, target) => {
            let is_named = queue.attack.is_some_and(|it| it.target == Target::Unit(target));
            is_named || queue.chase == Some(target)
        }
        _ => false,
    }
}

impl Planner<'_, '_> {
    /// This round's, unless the player has chosen to do without.
    pub fn prompt(&self) -> Option<&Prompt> {
        self.rules().prompt(self.battle()).filter(|_| !self.state.skips_lessons)
    }

    fn lessons(&self) -> &[Lesson] {
        let prompt = self.prompt().filter(|_| self.session.viewer == Some(Lesson::PUPIL));
        prompt.map_or(&[], |prompt| &prompt.lessons)
    }

    /// In a round with lessons, only the orders that they ask for are taken.
    pub fn is_led(&self) -> bool {
        !self.lessons().is_empty()
    }

    /// What the lesson under way waits for.
    pub fn task(&self) -> Option<Task> {
        self.lessons().get(self.state.lessons_done).map(|lesson| lesson.until)
    }

    /// One that cannot be done any more counts as done, so that nobody is left stuck.
    fn is_done(&self, task: Task) -> bool {
        let is_gone = |unit| self.battle().unit(unit).is_none();
        match task {
            _ if task.subject().is_some_and(is_gone) => true,
            Task::Attack(_, target) | Task::Guess(_, target) if is_gone(target) => true,
            Task::Walk(unit, cell) if self.cell(unit) == cell => true,
            Task::Walk(unit, _) | Task::Attack(unit, _) | Task::Guess(unit, _) => {
                self.plans().get(&unit).is_some_and(|queue| fulfils(queue, task))
            }
            Task::Select(unit) => self.has_selected_only(unit),
            Task::WhatIf => self.state.what_if,
            Task::Read => false,
        }
    }

    fn has_selected_only(&self, unit: UnitId) -> bool {
        self.state.selected.iter().eq([&unit])
    }

    /// Whether the turn may not be ended yet. A prompt without lessons waits for a step onto one of
    /// its marks, if any unit can take one.
    pub fn is_waiting_for_the_player(&self) -> bool {
        let Some(prompt) = self.prompt() else { return false };
        if self.is_led() {
            return self.task().is_some();
        }
        let can_reach = |unit| {
            let mut steps = self.rules().grid.neighbours(self.cell(unit));
            let can_take =
                |step| self.rules().allows(self.battle(), &Order::hold(unit).moving(step));
            self.is_own(unit)
                && steps.any(|(step, cell)| prompt.mark.contains(&cell) && can_take(step))
        };
        self.battle().units().any(|(unit, _)| can_reach(unit))
            && !self.drafted().any(|order| prompt.mark.contains(&self.destination(&order)))
    }

    pub fn lesson_admits(&self, edit: &Edit) -> bool {
        let Some(task) = self.task() else { return !self.is_led() || self.state.what_if };
        // A friend who makes way is the only other who may be given an order.
        let told = edit.iter().filter(|(unit, _)| self.state.selected.contains(unit));
        match Vec::from_iter(told)[..] {
            [(unit, queue)] => task.subject() == Some(*unit) && fulfils(queue, task),
            _ => false,
        }
    }

    /// Whether a click may select `unit`, or with `None` do nothing, and need no hint.
    pub fn lesson_admits_selecting(&self, unit: Option<UnitId>) -> bool {
        match self.task() {
            None => true,
            Some(task) => unit.is_some() && unit == task.subject(),
        }
    }

    /// The cells to point at.
    pub fn lesson_marks(&self) -> Vec<Cell> {
        match self.task() {
            None => self.prompt().map_or(Vec::new(), |prompt| prompt.mark.clone()),
            Some(Task::Walk(unit, cell)) if self.has_selected_only(unit) => vec![cell],
            Some(Task::Attack(unit, target) | Task::Guess(unit, target))
                if self.has_selected_only(unit) =>
            {
                vec![self.cell(target)]
            }
            Some(task) => Vec::from_iter(task.subject().map(|unit| self.cell(unit))),
        }
    }

    /// What to do next, for a player who has done something else.
    fn correction(&self) -> String {
        let name = |unit| looks::title(self.rules(), unit);
        let Some(task) = self.task() else {
            return if self.is_led() {
                "This round's orders are ready. Press End turn.".into()
            } else {
                "Nobody goes to the marked cell yet. Click a unit, and then that cell.".into()
            };
        };
        match task {
            Task::Walk(unit, cell) if self.has_selected_only(unit) => {
                let is_taken = self.rules().occupant(self.battle(), cell).is_some();
                match (self.state.tool, is_taken) {
                    (Tool::Any, false) | (Tool::Walk, _) => {
                        "Not there. Click the cell under the arrow.".into()
                    }
                    _ => "Press Move, and then click the marked cell.".into(),
                }
            }
            Task::Attack(unit, target) | Task::Guess(unit, target)
                if self.has_selected_only(unit) =>
            {
                match self.state.tool {
                    Tool::Walk | Tool::AttackMove => {
                        format!("Press Esc, then click {}.", name(target))
                    }
                    _ => format!("Not there. Click {}, under the arrow.", name(target)),
                }
            }
            Task::Select(unit)
            | Task::Walk(unit, _)
            | Task::Attack(unit, _)
            | Task::Guess(unit, _) => {
                format!("First click {}, under the arrow.", name(unit))
            }
            Task::WhatIf => "Press What if, at the top right.".into(),
            Task::Read => "Press Next, at the bottom right.".into(),
        }
    }
}

/// Moves on past the lessons that have been done, or back to one whose order has been undone.
pub fn follow(mut planner: Planner) {
    if !planner.is_led() {
        return;
    }
    let tasks: Vec<Task> = planner.lessons().iter().map(|lesson| lesson.until).collect();
    let before = planner.state.lessons_done;
    let reached = before + tasks[before..].iter().take_while(|&&it| planner.is_done(it)).count();
    let is_order = |task: Task| matches!(task, Task::Walk(..) | Task::Attack(..));
    // A later lesson's order to the same unit may well have replaced it.
    let is_undone = |&place: &usize| {
        let (task, mut later) = (tasks[place], tasks[place + 1..reached].iter());
        is_order(task)
            && !planner.is_done(task)
            && !later.any(|&it| is_order(it) && it.subject() == task.subject())
    };
    let done = (0..reached).find(is_undone).unwrap_or(reached);
    if done != before {
        (planner.state.lessons_done, planner.state.has_strayed) = (done, false);
    }
    let Some(task) = planner.task().filter(|&task| task.subject().is_some()) else { return };
    let what_if = matches!(task, Task::Guess(..));
    if planner.state.what_if != what_if {
        planner.state.what_if = what_if;
        planner.state.selected.clear();
    }
}

/// Takes the place of the goals, above the board.
pub fn describe(
    planner: Planner,
    playback: Res<Playback<Tactics>>,
    layout: Res<Layout>,
    mut hud: ResMut<Hud>,
) {
    let shown = planner.rules().prompt(playback.state()).filter(|_| !planner.state.skips_lessons);
    let Some(prompt) = shown else { return };
    let is_planning = planner.session.active.is_some();
    let lesson = planner.lessons().get(planner.state.lessons_done).filter(|_| is_planning);
    let say = text(layout.instruction(lesson.map_or(&prompt.say, |lesson| &lesson.say)));
    let say = say.size(15.5).bold();
    let is_corrected = is_planning
        && planner.state.has_strayed
        && (planner.is_led() || planner.is_waiting_for_the_player());
    let correction = is_corrected
        .then(|| text(layout.instruction(&planner.correction())).bold().colour(theme::ALARM));
    let words = column([say.colour(theme::INK)]).with(correction).gap(0.0).grow();
    let words = words.when_compact(|it| it.size(13.5));
    let skip = button("Skip lessons", PlanIntent::SkipLessons).size(12.5).height(32.0);
    let strip =
        row([icon(Art::Book, theme::INK, 28.0).optional(), words, skip.enabled(is_planning)]);
    let paper = if is_planning { theme::TEXT } else { theme::MUTED };
    let strip =
        strip.gap(14.0).pad(14.0, 0.0).fill(paper).when_compact(|it| it.gap(6.0).pad(8.0, 2.0));
    hud.lesson = Some(strip.style(|node| node.min_height = px(STRIP_HEIGHT)));
}
