//! The `prompts` of a tutorial.

use super::{draft, orders};
use crate::{
    files::findings::Spot,
    grid::Cell,
    rules::{
        Ruleset,
        tactics::{Battle, Lesson, Order, Prompt, Tactics, Task},
    },
};

/// Of prompts, and of one prompt's marks and lessons.
const MOST: usize = 100;

pub fn validate(
    prompts: &[draft::Prompt],
    rules: &Tactics,
    spot: &Spot<'_>,
) -> Option<Vec<Prompt>> {
    spot.limit(prompts.len(), MOST, "prompts")?;
    if prompts.is_empty() {
        return Some(Vec::new());
    }
    let start = rules.start();
    let is_legal = |order: &Order| {
        rules.check_order(&start, rules.owner(order.unit), order).map_err(|why| why.to_string())
    };
    let mut checked = Vec::new();
    for (spot, prompt) in spot.items(prompts) {
        let (marks, lessons) = (spot.field("mark"), spot.field("lessons"));
        marks.limit(prompt.mark.len(), MOST, "marks")?;
        lessons.limit(prompt.lessons.len(), MOST, "lessons")?;
        let on_map =
            |(spot, &cell): (Spot<'_>, &Cell)| spot.open_cell(cell, Some(&rules.grid), "this mark");
        let lessons = lessons.items(&prompt.lessons);
        checked.push(Prompt {
            lessons: lessons.filter_map(|(spot, it)| lesson(it, rules, &start, &spot)).collect(),
            say: spot.field("say").prose(&prompt.say).unwrap_or_default(),
            mark: marks.items(&prompt.mark).filter_map(on_map).collect(),
            orders: orders::validate(rules, &prompt.orders, is_legal, &spot.field("orders")),
        });
    }
    Some(checked)
}

fn lesson(
    lesson: &draft::Lesson,
    rules: &Tactics,
    start: &Battle,
    spot: &Spot<'_>,
) -> Option<Lesson> {
    let say = spot.field("say").prose(&lesson.say);
    let (first, second) = (spot.field("until").item(0), spot.field("until").item(1));
    let pair = |id, target| {
        orders::find_unit(rules, id, &first).zip(orders::find_unit(rules, target, &second))
    };
    let until = match &lesson.until {
        draft::Task::Read => Task::Read,
        draft::Task::Select(id) => Task::Select(orders::find_unit(rules, id, &first)?),
        draft::Task::Walk(id, cell) => {
            let cell = second.open_cell(*cell, Some(&rules.grid), "this destination");
            Task::Walk(orders::find_unit(rules, id, &first)?, cell?)
        }
        draft::Task::Attack(id, target) => pair(id, target).map(|(a, b)| Task::Attack(a, b))?,
        draft::Task::WhatIf => Task::WhatIf,
        draft::Task::Guess(id, target) => pair(id, target).map(|(a, b)| Task::Guess(a, b))?,
    };
    spot.field("until").check(check_task(until, rules, start))?;
    Some(Lesson { say: say?, until })
}

/// Refuses what could not be done in any round.
fn check_task(task: Task, rules: &Tactics, start: &Battle) -> Result<(), String> {
    let Some(unit) = task.subject() else { return Ok(()) };
    let is_enemy = rules.team(unit) != rules.header.team(Lesson::PUPIL);
    let why = match task {
        Task::Guess(..) if !is_enemy => "is not an enemy of the first player",
        Task::Select(_) | Task::Walk(..) | Task::Attack(..)
            if rules.owner(unit) != Lesson::PUPIL =>
        {
            "is not the first player's"
        }
        Task::Walk(..) if !rules.kind(unit).moves => "cannot move",
        Task::Walk(_, cell)
            if start.unit(unit).is_some_and(|it| it.at != cell)
                && rules.route(start, unit, cell).is_none() =>
        {
            "has no way there"
        }
        Task::Attack(..) | Task::Guess(..) if rules.actions(unit).next().is_none() => {
            "has no attack"
        }
        Task::Attack(_, target) | Task::Guess(_, target) if target == unit => {
            "cannot attack itself"
        }
        _ => return Ok(()),
    };
    Err(format!("{} {why}", rules.mention(unit)))
}
