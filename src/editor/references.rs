//! Everything in a battle's draft that names a unit, a team or a cell, so that it can follow them.

use std::collections::BTreeSet;

use super::{Slot, land::Resizing};
use crate::{
    files::{
        draft::{Table, is_same_name},
        tactics::{
            Draft,
            draft::{AtLimit, Condition, Effect, Task, Trigger, Unit, Victory, Who},
            wire::{Command, WireTarget},
        },
        tidy,
    },
    grid::Cell,
    rules::tactics::Stance,
};

enum Reference<'a> {
    Unit(&'a mut String),
    Units(&'a mut Vec<String>),
    Orders(&'a mut Table<Vec<Command>>),
    Team(&'a mut String),
    Cell(&'a mut Cell),
    Cells(&'a mut Vec<Cell>),
}

type Visitor<'v> = &'v mut dyn FnMut(Reference<'_>);

fn visit(draft: &mut Draft, visitor: Visitor<'_>) {
    for player in &mut draft.players {
        player.team.iter_mut().for_each(|team| visitor(Reference::Team(team)));
        for stance in player.units.iter_mut().filter_map(|unit| unit.stance.as_mut()) {
            visit_stance(stance, visitor);
        }
    }
    if let Some(AtLimit::Team(team)) = draft.rules.as_mut().and_then(|it| it.at_limit.as_mut()) {
        visitor(Reference::Team(team));
    }
    match &mut draft.victory {
        Some(Victory::Capture { bases, .. }) => {
            for (team, cells) in &mut bases.0 {
                visitor(Reference::Team(team));
                visitor(Reference::Cells(cells));
            }
        }
        Some(Victory::Breakout { team, exits, .. }) => {
            visitor(Reference::Team(team));
            visitor(Reference::Cells(exits));
        }
        Some(Victory::Annihilation) | None => {}
    }
    for trigger in &mut draft.triggers {
        visit_trigger(trigger, visitor);
    }
    for prompt in &mut draft.prompts {
        visitor(Reference::Cells(&mut prompt.mark));
        visitor(Reference::Orders(&mut prompt.orders));
        prompt.lessons.iter_mut().for_each(|lesson| visit_task(&mut lesson.until, visitor));
    }
    for round in draft.puzzle.iter_mut().flat_map(|puzzle| &mut puzzle.rounds) {
        visitor(Reference::Orders(round));
    }
}

fn visit_trigger(trigger: &mut Trigger, visitor: Visitor<'_>) {
    visit_condition(&mut trigger.when, visitor);
    for effect in &mut trigger.then {
        match effect {
            Effect::Win(team) | Effect::Lose(team) => visitor(Reference::Team(team)),
            Effect::Arrive(ids) => visitor(Reference::Units(ids)),
            Effect::Stance(ids, stance) => {
                visitor(Reference::Units(ids));
                visit_stance(stance, visitor);
            }
            Effect::Say(_) => {}
        }
    }
}

fn visit_condition(condition: &mut Condition, visitor: Visitor<'_>) {
    match condition {
        Condition::Round(_) => {}
        Condition::Dead(ids) => visitor(Reference::Units(ids)),
        Condition::Hurt(id, _) => visitor(Reference::Unit(id)),
        Condition::At(Who::Unit(id), cells) => {
            visitor(Reference::Unit(id));
            visitor(Reference::Cells(cells));
        }
        Condition::At(Who::Team(team), cells) | Condition::Held(team, cells, _) => {
            visitor(Reference::Team(team));
            visitor(Reference::Cells(cells));
        }
        Condition::All(parts) | Condition::Any(parts) => {
            parts.iter_mut().for_each(|part| visit_condition(part, visitor));
        }
    }
}

fn visit_stance(stance: &mut Stance, visitor: Visitor<'_>) {
    if let Stance::Goto(cell) = stance {
        visitor(Reference::Cell(cell));
    }
}

fn visit_task(task: &mut Task, visitor: Visitor<'_>) {
    match task {
        Task::Read | Task::WhatIf => {}
        Task::Select(id) => visitor(Reference::Unit(id)),
        Task::Walk(id, cell) => {
            visitor(Reference::Unit(id));
            visitor(Reference::Cell(cell));
        }
        Task::Attack(id, target) | Task::Guess(id, target) => {
            visitor(Reference::Unit(id));
            visitor(Reference::Unit(target));
        }
    }
}

impl Reference<'_> {
    fn for_each_unit_id(self, change: &mut impl FnMut(&mut String)) {
        match self {
            Self::Unit(id) => change(id),
            Self::Units(ids) => ids.iter_mut().for_each(change),
            Self::Orders(orders) => {
                orders.names_mut().for_each(&mut *change);
                for command in orders.0.iter_mut().flat_map(|(_, commands)| commands) {
                    if let Command::Cast(_, target)
                    | Command::Melee(target)
                    | Command::Shoot(target) = command
                        && let WireTarget::Unit(id) = target
                    {
                        change(id);
                    }
                }
            }
            Self::Team(_) | Self::Cell(_) | Self::Cells(_) => {}
        }
    }
}

pub fn for_each_unit_id(draft: &mut Draft, mut change: impl FnMut(&mut String)) {
    visit(draft, &mut |reference| reference.for_each_unit_id(&mut change));
}

/// Has a `name` that is `old` be `new`.
pub fn follow(name: &mut String, old: &str, new: &str) {
    if is_same_name(name, old) {
        *name = new.into();
    }
}

pub fn rename_team(draft: &mut Draft, old: &str, new: &str) {
    visit(draft, &mut |reference| {
        if let Reference::Team(team) = reference {
            follow(team, old, new);
        }
    });
}

pub fn rename_spell(draft: &mut Draft, old: &str, new: &str) {
    for (_, kind) in &mut draft.kinds.0 {
        kind.spells.iter_mut().for_each(|name| follow(name, old, new));
    }
    visit(draft, &mut |reference| {
        let Reference::Orders(orders) = reference else { return };
        for command in orders.0.iter_mut().flat_map(|(_, commands)| commands) {
            if let Command::Cast(spell, _) = command {
                follow(spell, old, new);
            }
        }
    });
}

/// They leave the lists that they are in. A trigger about one of them alone stays, and waits for
/// another to be picked. Gives their number.
pub fn remove_units(draft: &mut Draft, is_leaving: impl Fn(Slot, &Unit) -> bool) -> usize {
    let (mut ids, mut removed) = (BTreeSet::new(), 0);
    for (player, it) in draft.players.iter_mut().enumerate() {
        let mut slots = (0..).map(|index| Slot { player, index });
        for unit in
            it.units.extract_if(.., |unit| slots.next().is_some_and(|it| is_leaving(it, unit)))
        {
            ids.insert(tidy(&unit.id).into_owned());
            removed += 1;
        }
    }
    // In a faulty draft, another unit may have the same id.
    for (_, unit) in draft.units() {
        ids.remove(&*tidy(&unit.id));
    }
    visit(draft, &mut |reference| match reference {
        Reference::Units(list) => list.retain(|id| !ids.contains(&*tidy(id))),
        Reference::Orders(orders) => orders.0.retain(|(id, _)| !ids.contains(&*tidy(id))),
        _ => {}
    });
    for trigger in &mut draft.triggers {
        visit_trigger(trigger, &mut |reference| match reference {
            Reference::Unit(id) if ids.contains(&*tidy(id)) => id.clear(),
            _ => {}
        });
    }
    removed
}

/// Moves everything along with the map. Gives how many units and marked cells were cut off.
pub fn follow_map(draft: &mut Draft, resizing: Resizing) -> (usize, usize) {
    let units = remove_units(draft, |_, unit| resizing.moved(unit.at).is_none());
    for unit in draft.players.iter_mut().flat_map(|player| &mut player.units) {
        unit.at = resizing.nearest(unit.at);
    }
    let mut marked = 0;
    visit(draft, &mut |reference| match reference {
        Reference::Cell(cell) => *cell = resizing.nearest(*cell),
        Reference::Cells(cells) => marked += resizing.move_all(cells, |cell| cell),
        _ => {}
    });
    (units, marked)
}

/// The ids that a `trigger` names.
pub fn named_units(trigger: &Trigger) -> Vec<String> {
    let mut ids = Vec::new();
    let mut note = |id: &mut String| ids.push(tidy(id).into_owned());
    visit_trigger(&mut trigger.clone(), &mut |reference| reference.for_each_unit_id(&mut note));
    ids.retain(|id| !id.is_empty());
    ids
}

/// The cells that a `trigger` names.
pub fn named_cells(trigger: &Trigger) -> Vec<Cell> {
    let mut all = Vec::new();
    visit_trigger(&mut trigger.clone(), &mut |reference| match reference {
        Reference::Cell(cell) => all.push(*cell),
        Reference::Cells(cells) => all.append(cells),
        _ => {}
    });
    all
}
