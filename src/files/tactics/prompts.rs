//! The `prompts` of a tutorial.

use super::{draft, orders};
use crate::{
    files::findings::Spot,
    grid::Cell,
    rules::{
        Ruleset,
        tactics::{Lesson, Order, Prompt, Tactics, Task},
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
            lessons: lessons.filter_map(|(spot, it)| lesson(it, rules, &spot)).collect(),
            say: spot.field("say").prose(&prompt.say).unwrap_or_default(),
            mark: marks.items(&prompt.mark).filter_map(on_map).collect(),
            orders: orders::validate(rules, &prompt.orders, is_legal, &spot.field("orders")),
        });
    }
    Some(checked)
}

fn lesson(lesson: &draft::Lesson, rules: &Tactics, spot: &Spot<'_>) -> Option<Lesson> {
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
    Some(Lesson { say: say?, until })
}
