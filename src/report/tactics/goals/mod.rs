//! The triggers that players are shown, and how near each is to firing.

#[cfg(any(feature = "client", test))]
mod brinks;
#[cfg(any(feature = "client", test))]
mod meters;
#[cfg(any(feature = "client", test))]
mod outlook;

use std::collections::BTreeMap;

#[cfg(any(feature = "client", test))]
pub use self::{
    brinks::{Brink, brinks},
    meters::{Meter, meters},
};
use crate::{
    grid::Cell,
    report::count,
    rules::{
        TeamId,
        tactics::{Battle, Condition, Effect, Tactics, TextId, Trigger, UnitId, Who},
        words::{clause, joint_clause},
    },
};

/// The most parts of an `All` or `Any` whose progress is spelled out.
const MAX_PARTS: usize = 3;

pub struct Goal<'a> {
    pub text: &'a str,
    pub has_fired: bool,
    /// Such as "2 of 5 rounds held".
    pub progress: String,
    /// Such as "If Pia falls, Post loses.", or once it has fired "Pia falls, so Post loses."
    pub stakes: Option<String>,
}

pub fn all<'a>(rules: &'a Tactics, battle: &Battle) -> impl Iterator<Item = Goal<'a>> {
    triggers(rules, battle)
        .filter_map(|(trigger, has_fired)| Goal::of(rules, battle, trigger, has_fired))
}

/// Every trigger, and whether it has fired.
fn triggers<'a>(rules: &'a Tactics, battle: &Battle) -> impl Iterator<Item = (&'a Trigger, bool)> {
    rules.triggers.list.iter().zip(battle.progress.fired.iter().copied())
}

impl<'a> Goal<'a> {
    /// `None` for a trigger that is not shown.
    fn of(rules: &'a Tactics, battle: &Battle, trigger: &Trigger, has_fired: bool) -> Option<Self> {
        let text = rules.text(trigger.goal?);
        let progress =
            if has_fired { "decided".into() } else { progress(rules, battle, &trigger.when) };
        let stakes = verdict(rules, trigger).map(|verdict| {
            let cause = cause(rules, &trigger.when);
            if has_fired {
                format!("{cause}, so {verdict}.")
            } else {
                format!("If {cause}, {verdict}.")
            }
        });
        Some(Self { text, has_fired, progress, stakes })
    }
}

/// What each goal is counted under: its text, with a number if an earlier goal has the same.
pub fn labels(rules: &Tactics) -> BTreeMap<TextId, String> {
    let (mut labels, mut uses) = (BTreeMap::new(), BTreeMap::<&str, u32>::new());
    for goal in rules.triggers.list.iter().filter_map(|trigger| trigger.goal) {
        let text = rules.text(goal);
        let number = uses.entry(text).or_default();
        *number += 1;
        labels.insert(goal, if *number == 1 { text.into() } else { format!("{text} ({number})") });
    }
    labels
}

/// The cells that the open goals name, each with the team that it is for, unless several want it.
pub fn cells(rules: &Tactics, battle: &Battle) -> BTreeMap<Cell, Option<TeamId>> {
    let mut marked = BTreeMap::new();
    for (cell, team) in rules.goal_cells(battle) {
        let owner = marked.entry(cell).or_insert(Some(team));
        *owner = owner.filter(|&owner| owner == team);
    }
    marked
}

/// The units that the open goals name one by one.
#[cfg(feature = "client")]
pub fn units(rules: &Tactics, battle: &Battle) -> Vec<UnitId> {
    let open = rules.open_triggers(battle).filter(|trigger| trigger.goal.is_some());
    let leaves = open.flat_map(|trigger| trigger.when.leaves());
    let mut units: Vec<_> = leaves.flat_map(Condition::units).copied().collect();
    units.sort_unstable();
    units
}

/// That `goal` has been decided, and by what.
pub fn decision(rules: &Tactics, goal: TextId) -> String {
    let trigger = rules.triggers.list.iter().find(|trigger| trigger.goal == Some(goal));
    let cause = trigger.map(|it| format!(" ({})", cause(rules, &it.when))).unwrap_or_default();
    format!("A goal is decided: {}{cause}.", rules.text(goal).trim_end_matches('.'))
}

/// The triggers that ended the match, and what fired them.
pub fn ending(rules: &Tactics, battle: &Battle, winner: Option<TeamId>) -> Option<String> {
    let fired =
        triggers(rules, battle).filter(|&(_, has_fired)| has_fired).map(|(trigger, _)| trigger);
    let mut deciding: Vec<_> = fired.filter(|it| verdict(rules, it).is_some()).collect();
    // A win says it all, whoever was put out on the way.
    let is_win = |it: &&Trigger| winner.is_some_and(|team| it.then.contains(&Effect::Win(team)));
    if deciding.iter().any(is_win) {
        deciding.retain(is_win);
    }
    if deciding.is_empty() {
        return None;
    }
    let describe = |trigger: &&Trigger| {
        let cause = cause(rules, trigger.when.narrowed(&|part| rules.holds(battle, part)));
        match trigger.goal {
            Some(goal) => {
                format!("\"{}\" is decided: {cause}", rules.text(goal).trim_end_matches('.'))
            }
            None => format!("A hidden goal is decided: {cause}"),
        }
    };
    Some(list(&deciding, ". ", describe) + ".")
}

/// Who wins or loses by it, if anyone.
fn verdict(rules: &Tactics, trigger: &Trigger) -> Option<String> {
    let verdicts = trigger.then.iter().filter_map(|effect| match *effect {
        Effect::Win(team) => Some(clause(rules.team_name(team), "wins")),
        Effect::Lose(team) => Some(clause(rules.team_name(team), "loses")),
        _ => None,
    });
    Some(verdicts.collect::<Vec<_>>().join(" and ")).filter(|words| !words.is_empty())
}

/// The first few `parts` in words, and how many more there are.
fn list<T>(parts: &[T], separator: &str, describe: impl Fn(&T) -> String) -> String {
    let mut shown: Vec<_> = parts.iter().take(MAX_PARTS).map(describe).collect();
    if parts.len() > MAX_PARTS {
        shown.push(format!("{} more", parts.len() - MAX_PARTS));
    }
    shown.join(separator)
}

/// What makes `condition` hold, such as "Pia falls".
fn cause(rules: &Tactics, condition: &Condition) -> String {
    let name = |unit: &UnitId| rules.display_name(*unit).to_owned();
    match condition {
        Condition::Round(round) => format!("round {round} ends"),
        Condition::Dead(units) if let [unit] = &units[..] => format!("{} falls", name(unit)),
        Condition::Dead(units) if units.len() <= MAX_PARTS => {
            joint_clause(&Vec::from_iter(units.iter().map(|&it| rules.display_name(it))), "falls")
        }
        Condition::Dead(units) => format!("all {} fall", units.len()),
        Condition::Hurt(unit, hp) => format!("{} is down to {hp} hp", name(unit)),
        Condition::At(Who::Unit(unit), _) => format!("{} gets there", name(unit)),
        Condition::At(Who::Team(team), _) => clause(rules.team_name(*team), "gets there"),
        Condition::Held(zone) => {
            let zone = &rules.triggers.zones[*zone];
            let holds = clause(rules.team_name(zone.team), "holds");
            format!("{holds} it for {}", count(zone.rounds, "round"))
        }
        Condition::All(parts) => list(parts, " and ", |part| cause(rules, part)),
        Condition::Any(parts) => list(parts, " or ", |part| cause(rules, part)),
    }
}

fn progress(rules: &Tactics, battle: &Battle, condition: &Condition) -> String {
    match condition {
        Condition::Round(round) => {
            format!("{} of {} played", battle.rounds_played().min(*round), count(*round, "round"))
        }
        Condition::Dead(units) if units.len() <= MAX_PARTS => {
            list(units, "; ", |&unit| health(rules, battle, unit))
        }
        Condition::Dead(units) => {
            let fallen = units.iter().filter(|&&unit| battle.has_died(unit)).count();
            format!("{fallen} of {} fallen", units.len())
        }
        Condition::Hurt(unit, _) => health(rules, battle, *unit),
        Condition::At(Who::Unit(id), cells) => {
            let Some(unit) = battle.unit(*id) else { return health(rules, battle, *id) };
            let name = rules.display_name(*id);
            match distance(rules, unit.at, cells) {
                Some(0) | None => format!("{name} is there"),
                Some(distance) => format!("{name} is {} away", count(distance, "cell")),
            }
        }
        Condition::At(Who::Team(team), _) => {
            let who = if rules.holds(battle, condition) { "a unit" } else { "no unit" };
            format!("{who} of {} is there", rules.team_name(*team))
        }
        Condition::Held(zone) => {
            let (held, needed) = (battle.progress.held[*zone], rules.triggers.zones[*zone].rounds);
            rounds_held(held, needed)
        }
        Condition::All(parts) | Condition::Any(parts) => {
            list(parts, "; ", |part| progress(rules, battle, part))
        }
    }
}

/// From a cell to the nearest of `cells`, as the crow flies.
fn distance(rules: &Tactics, from: Cell, cells: &[Cell]) -> Option<u32> {
    cells.iter().map(|&cell| rules.grid.distance(from, cell)).min()
}

fn rounds_held(held: u32, needed: u32) -> String {
    format!("{} of {} held", held.min(needed), count(needed, "round"))
}

fn health(rules: &Tactics, battle: &Battle, id: UnitId) -> String {
    let name = rules.display_name(id);
    match battle.unit(id) {
        Some(unit) => format!("{name} has {} hp", unit.hp),
        None if battle.has_died(id) => format!("{name} has fallen"),
        None => format!("{name} is not on the map"),
    }
}
