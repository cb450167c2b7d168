//! One trigger: its condition, and its effects.

use std::mem::discriminant;

use super::picks;
use crate::{
    editor::{Desk, form::Form, recipes::ROUNDS_TO_HOLD},
    files::tactics::{
        Draft,
        draft::{Condition, Effect, Trigger, Who},
    },
    grid::Cell,
    rules::tactics::Stance,
};

/// Any deeper, and the rows would have no room.
const DEEPEST: u8 = 4;

impl Trigger {
    /// For the editor's own lists.
    pub fn title(&self) -> String {
        let when = match &self.when {
            Condition::Round(round) => format!("In round {round}"),
            other => format!("When {}", name_of(other).to_lowercase()),
        };
        let effects = self.then.iter().map(|effect| match effect {
            Effect::Win(team) => format!("victory for {team}"),
            Effect::Lose(team) => format!("defeat for {team}"),
            Effect::Arrive(ids) => format!("call {}", ids.join(", ")),
            Effect::Say(_) => "say something".into(),
            Effect::Stance(..) => "change stances".into(),
        });
        self.goal
            .clone()
            .unwrap_or_else(|| format!("{when}: {}", Vec::from_iter(effects).join("; ")))
    }
}

fn name_of(condition: &Condition) -> &'static str {
    match condition {
        Condition::Round(_) => "A round has ended",
        Condition::Dead(_) => "Units have died",
        Condition::Hurt(..) => "A unit is hurt",
        Condition::At(Who::Unit(_), _) => "A unit gets somewhere",
        Condition::At(Who::Team(_), _) => "A team gets somewhere",
        Condition::Held(..) => "A zone is held",
        Condition::All(_) => "All of several hold",
        Condition::Any(_) => "Any of several holds",
    }
}

pub fn page(form: &Form<'_>, draft: &mut Draft, desk: &mut Desk, place: usize) {
    let form = form.field("triggers").item(place);
    let mut trigger = draft.triggers[place].clone();
    let pressed =
        form.heading(if trigger.goal.is_some() { "Goal" } else { "Trigger" }, &["Remove", "Done"]);
    let goal = form
        .field("goal")
        .hint("The players see it, with its progress. Empty keeps the trigger hidden");
    goal.optional_line("Shown as", &mut trigger.goal);
    condition(&form.field("when"), "When", &mut trigger.when, draft);
    let partners = partners(draft, place);
    if !partners.is_empty() {
        let shared = form
            .field("shared")
            .hint("Whether the other teams' zones follow as you paint this one");
        shared.indented().choose(
            "Same for all",
            &mut desk.shares_zones,
            &[("No", false), ("Yes", true)],
        );
    }
    let (effects, mut removed) = (form.field("then"), None);
    for (place, effect) in trigger.then.iter_mut().enumerate() {
        let form = effects.item(place);
        if form.heading(if place == 0 { "Then" } else { "And" }, &["Remove"]).is_some() {
            removed = Some(place);
        }
        self::effect(&form, effect, draft);
    }
    removed.map(|place| trigger.then.remove(place));
    if effects.button("Add an effect") {
        trigger.then.push(Effect::Win(first_team(draft)));
    }

    if let Condition::Held(_, zone, _) = &trigger.when {
        for partner in partners.into_iter().filter(|_| desk.shares_zones) {
            if let Condition::Held(_, cells, _) = &mut draft.triggers[partner].when {
                cells.clone_from(zone);
            }
        }
    }
    draft.triggers[place] = trigger;
    if pressed == Some("Remove") {
        draft.triggers.remove(place);
    }
    if pressed.is_some() {
        desk.trigger = None;
    }
}

/// The places of the triggers by which other teams hold the same zone.
fn partners(draft: &Draft, place: usize) -> Vec<usize> {
    let Condition::Held(team, zone, _) = &draft.triggers[place].when else { return Vec::new() };
    let is_partner = |&other: &usize| matches!(&draft.triggers[other].when, Condition::Held(it, cells, _) if it != team && cells == zone);
    (0..draft.triggers.len()).filter(is_partner).collect()
}

fn first_team(draft: &Draft) -> String {
    draft.teams().into_iter().next().unwrap_or_default()
}

/// A choice of the `fresh` values, of which the `value` is the one with its variant.
pub fn variant<T, const N: usize>(
    form: &Form<'_>,
    label: &str,
    value: &mut T,
    fresh: [(&str, T); N],
) {
    let current = fresh.iter().position(|(_, it)| discriminant(it) == discriminant(value));
    let options: Vec<_> = fresh.iter().map(|&(name, _)| name).zip((0..).map(Some)).collect();
    if let Some(Some(place)) = form.choice(label, &current, &options)
        && let Some((_, chosen)) = fresh.into_iter().nth(place)
    {
        *value = chosen;
    }
}

/// One of each sort, with as much of the `old` one as it can take over.
fn alternatives(old: &Condition, draft: &Draft) -> [Condition; 8] {
    let cells = match old {
        Condition::At(_, cells) | Condition::Held(_, cells, _) => cells.clone(),
        _ => Vec::new(),
    };
    let parts = match old {
        Condition::All(parts) | Condition::Any(parts) => parts.clone(),
        other => vec![other.clone()],
    };
    [
        Condition::Round(1),
        Condition::Dead(Vec::new()),
        Condition::Hurt(String::new(), 1),
        Condition::At(Who::Unit(String::new()), cells.clone()),
        Condition::At(Who::Team(first_team(draft)), cells.clone()),
        Condition::Held(first_team(draft), cells, ROUNDS_TO_HOLD),
        Condition::All(parts.clone()),
        Condition::Any(parts),
    ]
}

fn condition(form: &Form<'_>, label: &str, when: &mut Condition, draft: &Draft) {
    let is_group = |it: &Condition| matches!(it, Condition::All(_) | Condition::Any(_));
    let mut options = Vec::from(alternatives(when, draft));
    options.retain(|it| !is_group(it) || is_group(when) || form.depth() < DEEPEST);
    let names: Vec<_> = options.iter().map(name_of).map(|name| (name, name)).collect();
    if let Some(name) = form.choice(label, &name_of(when), &names)
        && let Some(chosen) = options.into_iter().find(|it| name_of(it) == name)
    {
        *when = chosen;
    }
    let [first, second, third] = [0, 1, 2].map(|place| form.item(place).indented());
    match when {
        Condition::Round(round) => first.number("Round", round),
        Condition::Dead(ids) => picks::units(&first, "All of", ids, draft),
        Condition::Hurt(id, hp) => {
            picks::unit(&first, "Unit", id, draft);
            second.hint("It has this many hit points or fewer").number("Down to hp", hp);
        }
        Condition::At(who, cells) => {
            match who {
                Who::Unit(id) => picks::unit(&first, "Unit", id, draft),
                Who::Team(team) => picks::team(&first, "Team", team, draft),
            }
            picks::cells(&second, "Where", cells);
        }
        Condition::Held(team, cells, rounds) => {
            picks::team(&first, "Team", team, draft);
            picks::cells(&second, "Zone", cells);
            third.hint("In all, with a unit in the zone and no enemy").number("Rounds", rounds);
        }
        Condition::All(parts) | Condition::Any(parts) => group(&first, parts, draft),
    }
}

fn group(form: &Form<'_>, parts: &mut Vec<Condition>, draft: &Draft) {
    let mut removed = None;
    for (place, part) in parts.iter_mut().enumerate() {
        let form = form.item(place);
        if form.heading(&format!("Condition {}", place + 1), &["Remove"]).is_some() {
            removed = Some(place);
        }
        condition(&form, "It is that", part, draft);
    }
    removed.map(|place| parts.remove(place));
    if form.button("Add a condition") {
        parts.push(Condition::Round(1));
    }
}

fn effect(form: &Form<'_>, effect: &mut Effect, draft: &Draft) {
    let team = match &*effect {
        Effect::Win(team) | Effect::Lose(team) => team.clone(),
        _ => first_team(draft),
    };
    let effects = [
        ("A team wins", Effect::Win(team.clone())),
        ("A team loses", Effect::Lose(team)),
        ("Reserves arrive", Effect::Arrive(Vec::new())),
        ("Someone speaks", Effect::Say(String::new())),
        ("Stances change", Effect::Stance(Vec::new(), Stance::Attack)),
    ];
    variant(form, "Effect", effect, effects);
    let first = form.item(0).indented();
    match effect {
        Effect::Win(team) | Effect::Lose(team) => picks::team(&first, "Team", team, draft),
        Effect::Arrive(ids) => picks::units(&first, "Reserves", ids, draft),
        Effect::Say(words) => {
            if let Some(typed) = first.prose("Words", words) {
                *words = typed;
            }
        }
        Effect::Stance(ids, stance) => {
            picks::units(&first, "Units", ids, draft);
            let here = ids.first().and_then(|id| draft.unit_with_id(id));
            picks::stance(
                &form.item(1).indented(),
                stance,
                here.map_or(Cell::default(), |it| it.1.at),
            );
        }
    }
}
