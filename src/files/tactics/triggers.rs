//! The `triggers` of a scenario.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    armies::{Armies, check_stance},
    draft,
    victory::check_cells,
};
use crate::{
    files::{checks::MILLION, findings::Spot},
    grid::{Cell, Grid},
    rules::tactics::{Condition, Effect, TextId, Trigger, Triggers, UnitId, Who, Zone},
};

const MAX_TRIGGERS: usize = 1000;
const MAX_GOAL: usize = 200;
/// In one trigger. `All` and `Any` count as conditions too.
const MAX_EFFECTS: usize = 32;
const MAX_CONDITIONS: usize = 64;
const MAX_NESTING: usize = 8;
/// The cells and units that all the triggers name. A round looks at each of them.
const MAX_NAMED: usize = 100_000;

pub fn validate(
    triggers: &[draft::Trigger],
    grid: Option<&Grid>,
    armies: &Armies,
    spot: &Spot<'_>,
) -> Triggers {
    if triggers.is_empty() || check_sizes(triggers, spot).is_none() {
        return Triggers::default();
    }
    let ids = armies.names.iter().map(AsRef::as_ref).zip((0..).map(UnitId)).collect();
    let mut builder = Builder { grid, armies, ids, triggers: Triggers::default() };
    for (spot, trigger) in spot.items(triggers) {
        builder.add(trigger, &spot);
    }
    builder.triggers
}

fn check_sizes(triggers: &[draft::Trigger], spot: &Spot<'_>) -> Option<()> {
    spot.limit(triggers.len(), MAX_TRIGGERS, "triggers")?;
    let mut named = 0;
    for (spot, trigger) in spot.items(triggers) {
        let size = Size::of(&trigger.when);
        spot.field("when").limit(size.nesting, MAX_NESTING, "levels of conditions")?;
        spot.field("when").limit(size.conditions, MAX_CONDITIONS, "conditions in this trigger")?;
        spot.field("then").limit(trigger.then.len(), MAX_EFFECTS, "effects in this trigger")?;
        named += size.named;
        for effect in &trigger.then {
            if let draft::Effect::Arrive(units) | draft::Effect::Stance(units, _) = effect {
                named += units.len();
            }
        }
    }
    spot.limit(named, MAX_NAMED, "cells and units named in triggers")
}

struct Size {
    nesting: usize,
    conditions: usize,
    named: usize,
}

impl Size {
    fn of(condition: &draft::Condition) -> Self {
        let single = |named| Self { nesting: 1, conditions: 1, named };
        match condition {
            draft::Condition::Round(_) => single(0),
            draft::Condition::Hurt(..) => single(1),
            draft::Condition::Dead(units) => single(units.len()),
            draft::Condition::At(_, cells) | draft::Condition::Held(_, cells, _) => {
                single(cells.len())
            }
            draft::Condition::All(parts) | draft::Condition::Any(parts) => {
                let mut size = single(0);
                for part in parts.iter().map(Self::of) {
                    size.nesting = size.nesting.max(1 + part.nesting);
                    size.conditions += part.conditions;
                    size.named += part.named;
                }
                size
            }
        }
    }
}

struct Builder<'a> {
    grid: Option<&'a Grid>,
    armies: &'a Armies,
    ids: BTreeMap<&'a str, UnitId>,
    triggers: Triggers,
}

impl Builder<'_> {
    fn add(&mut self, trigger: &draft::Trigger, spot: &Spot<'_>) {
        let goal = trigger
            .goal
            .as_ref()
            .and_then(|goal| spot.field("goal").line(goal, MAX_GOAL, "a goal"));
        let goal = goal.map(|goal| self.add_text(goal));
        let when = self.condition(&trigger.when, &spot.field("when"));
        if trigger.then.is_empty() && trigger.goal.is_none() {
            spot.field("then").error("a trigger needs an effect in `then`, or a `goal`");
        }
        let effects = spot.field("then").items(&trigger.then);
        let then = effects.filter_map(|(spot, effect)| self.effect(effect, &spot)).collect();
        if let Some(when) = when {
            self.triggers.list.push(Trigger { goal, when, then });
        }
    }

    fn add_text(&mut self, text: String) -> TextId {
        self.triggers.texts.push(text);
        TextId(self.triggers.texts.len() as u32 - 1)
    }

    fn condition(&mut self, condition: &draft::Condition, spot: &Spot<'_>) -> Option<Condition> {
        let (first, second) = (spot.item(0), spot.item(1));
        Some(match condition {
            draft::Condition::Round(round) => Condition::Round(first.within(*round, 1..=MILLION)?),
            draft::Condition::Dead(names) => Condition::Dead(self.units(names, &first)),
            draft::Condition::Hurt(name, hp) => {
                let (unit, hp) = self.unit(name, &first).zip(second.within(*hp, 0..=MILLION))?;
                Condition::Hurt(unit, hp)
            }
            draft::Condition::At(who, cells) => {
                let cells = self.cells(cells, &second);
                let who = match who {
                    draft::Who::Unit(name) => Who::Unit(self.unit(name, &first.item(0))?),
                    draft::Who::Team(name) => {
                        Who::Team(self.armies.find_team(name, &first.item(0))?)
                    }
                };
                Condition::At(who, cells)
            }
            draft::Condition::Held(team, cells, rounds) => {
                let (cells, rounds) =
                    (self.cells(cells, &second), spot.item(2).within(*rounds, 1..=MILLION));
                let team = self.armies.find_team(team, &first)?;
                self.triggers.zones.push(Zone { team, cells, rounds: rounds? });
                Condition::Held(self.triggers.zones.len() - 1)
            }
            draft::Condition::All(parts) => Condition::All(self.conditions(parts, &first)),
            draft::Condition::Any(parts) => Condition::Any(self.conditions(parts, &first)),
        })
    }

    fn conditions(&mut self, parts: &[draft::Condition], spot: &Spot<'_>) -> Vec<Condition> {
        if parts.is_empty() {
            spot.error("this list needs at least one condition");
        }
        spot.items(parts).filter_map(|(spot, part)| self.condition(part, &spot)).collect()
    }

    fn effect(&mut self, effect: &draft::Effect, spot: &Spot<'_>) -> Option<Effect> {
        let first = spot.item(0);
        Some(match effect {
            draft::Effect::Win(team) => Effect::Win(self.armies.find_team(team, &first)?),
            draft::Effect::Lose(team) => Effect::Lose(self.armies.find_team(team, &first)?),
            draft::Effect::Arrive(names) => Effect::Arrive(self.reserves(names, &first)),
            draft::Effect::Say(text) => {
                let text = first.prose(text)?;
                if text.is_empty() {
                    first.error("there is nothing to say");
                }
                Effect::Say(self.add_text(text))
            }
            draft::Effect::Stance(names, stance) => {
                let units = self.units(names, &first);
                Effect::Stance(units, check_stance(*stance, self.grid, &spot.item(1))?)
            }
        })
    }

    fn cells(&self, cells: &[Cell], spot: &Spot<'_>) -> Vec<Cell> {
        check_cells(cells, self.grid, "this place", &mut BTreeSet::new(), spot)
    }

    fn unit(&self, name: &str, spot: &Spot<'_>) -> Option<UnitId> {
        if name.is_empty() {
            spot.error("this needs a unit");
            return None;
        }
        let name = spot.name(name)?;
        let unit = self.ids.get(name.as_str()).copied();
        if unit.is_some() || self.armies.lacks_ids || spot.is_full() {
            return unit;
        }
        match self.armies.display_names.iter().find(|&(_, shown)| *shown == name) {
            Some((unit, _)) => spot.error_with(
                format!("`{name}` is a unit's `name`, not its `id`"),
                format!("write \"{}\"", self.armies.names[unit.index()]),
            ),
            None => spot.unknown("unit", &name, self.ids.keys().copied()),
        }
        None
    }

    fn units(&self, names: &[String], spot: &Spot<'_>) -> Vec<UnitId> {
        if names.is_empty() {
            spot.error("this list needs at least one unit");
        }
        spot.items(names).filter_map(|(spot, name)| self.unit(name, &spot)).collect()
    }

    fn reserves(&self, names: &[String], spot: &Spot<'_>) -> Vec<UnitId> {
        let units = self.units(names, spot);
        // Otherwise an unknown unit has been left out, and the places would not match.
        if units.len() == names.len() {
            for (spot, unit) in spot.items(&units) {
                if self.armies.reserves.binary_search(unit).is_err() {
                    let cause = format!("`{}` starts on the map", self.armies.names[unit.index()]);
                    spot.error_with(cause, "only a unit with `reserve: true` can arrive");
                }
            }
        }
        units
    }
}
