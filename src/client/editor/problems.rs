//! Runs the validator after each step, beside the frames, and shows what it finds.

use std::collections::BTreeMap;

use bevy::prelude::*;
use crossbeam_channel::Receiver;

use super::{Workbench, controls, input::EditIntent};
use crate::{
    client::{
        board::{Canvas, Layer, centre},
        pacing::{self, Pace},
        platform::{self, IS_BROWSER},
        theme::{self, Art},
        ui::*,
    },
    editor::{Input, Page, Problem, Version},
    files::AnyDraft,
    grid::Cell,
    report::{capitalised, count},
};

/// One about a common kind or terrain would hide the map.
const MOST_CELLS_MARKED: usize = 200;
const MOST_LISTED: usize = 100;

#[derive(Resource, Default)]
pub struct Review {
    /// Of an earlier draft, until the validator has caught up.
    pub problems: Vec<Problem>,
    /// The draft that was last given to it.
    of: Option<Version>,
    running: Option<Receiver<Vec<Problem>>>,
}

pub fn follow(bench: Res<Workbench>, mut review: ResMut<Review>, mut pace: ResMut<Pace>) {
    if let Some(running) = &review.running {
        match running.try_recv() {
            Err(error) if error.is_empty() => return,
            problems => (review.problems, review.running) = (problems.unwrap_or_default(), None),
        }
        pace.keep_going();
    }
    let version = bench.editor.current().clone();
    if review.of.as_ref().is_some_and(|known| known.is(&version)) {
        return;
    }
    let has_a_solver = match &*version.draft {
        AnyDraft::Tactics(draft) => draft.puzzle.is_some(),
        AnyDraft::Reactor(_) => false,
        AnyDraft::Duel(_) => true,
    };
    // On a page's one thread, solving would hold up every edit for seconds.
    let lint = !(IS_BROWSER && has_a_solver);
    let (reply, running) = crossbeam_channel::bounded(1);
    (review.of, review.running) = (Some(version.clone()), Some(running));
    pace.keep_going();
    platform::spawn(async move || {
        let _ = reply.send(Problem::all_in(&version, lint));
        pacing::wake();
    });
}

fn colour(problem: &Problem) -> Color {
    if problem.is_error { theme::DANGER } else { theme::ACCENT }
}

fn sentence(problem: &Problem) -> String {
    let help =
        problem.help.as_deref().map(|help| format!(" {}", capitalised(help))).unwrap_or_default();
    let stop = if help.is_empty() || help.ends_with('?') { "" } else { "." };
    format!("{}.{help}{stop}", capitalised(&problem.cause))
}

/// For the row that can mend it, or the status line.
pub fn remark(problem: &Problem) -> Widget {
    let words = text(sentence(problem)).size(12.5).colour(colour(problem));
    row([icon(Art::Warning, colour(problem), 14.0), words.grow()])
}

impl Review {
    pub fn at(&self, cell: Cell) -> Option<&Problem> {
        self.problems.iter().find(|problem| problem.cells.contains(&cell))
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let mut marked = BTreeMap::new();
        for problem in self.problems.iter().rev() {
            marked.extend(problem.cells.iter().take(MOST_CELLS_MARKED).map(|&it| (it, problem)));
        }
        // From afar it is larger than its cell, so that it is still seen.
        let size = (15.0 / canvas.cell_size).max(0.36);
        for (cell, problem) in marked {
            let (at, colour) = (centre(cell), colour(problem));
            let tint = if problem.is_error { theme::ALARM } else { colour };
            canvas.put(Layer::Goal, Art::Plate, at, 1.0, tint.with_alpha(0.55));
            canvas.badge(Layer::Effect, Art::Warning, at + Vec2::new(0.32, -0.32), size, colour);
        }
    }

    /// For the top bar.
    pub fn button(&self, is_open: bool) -> Widget {
        let errors = self.problems.iter().filter(|it| it.is_error).count() as u64;
        let (art, colour, words) = match (errors, self.problems.len() as u64) {
            (0, 0) => (Art::Check, theme::GOOD, "No problems".into()),
            (0, warnings) => (Art::Warning, theme::ACCENT, count(warnings, "warning")),
            _ => (Art::Warning, theme::DANGER, count(errors, "problem")),
        };
        let content = row([icon(art, colour, 18.0), text(words).bold().colour(colour)]);
        let button = raised(content, EditIntent::Give(Input::Open(Page::Problems)));
        button.width(138.0).height(40.0).lit(is_open)
    }

    pub fn page(&self) -> Vec<Widget> {
        let entries = self.problems.iter().take(MOST_LISTED).map(|problem| {
            let visit = EditIntent::Visit(problem.subject.clone(), problem.cells.first().copied());
            controls::link([text(&problem.title).size(13.5).bold(), remark(problem)], visit)
        });
        let summary = match self.problems.first() {
            None => "Nothing is wrong. It can be played as it is.",
            Some(problem) if problem.is_error => {
                "It cannot be played until these are mended. Press one to go to it."
            }
            Some(_) => "It can be played, but you may not have meant these.",
        };
        [heading(Page::Problems.name()), note(summary)].into_iter().chain(entries).collect()
    }
}
