//! The triggers that players are shown, and how near each is to firing.

use std::collections::BTreeMap;

use crate::{
    grid::Cell,
    report::count,
    rules::{
        TeamId,
        tactics::{Battle, Condition, Effect, Tactics, TextId, Trigger, UnitId, Who},
    },
};

/// The most parts of an `All` or `Any` whose progress is spelled out.
const MAX_PARTS: usize = 3;

pub struct Goal<'a> {
    pub text: &'a str,
    pub has_fired: bool,
    /// Such as "held for 2 of 5 rounds".
    pub progress: String,
    /// Such as "Crown wins"; empty if it decides nothing.
    pub stakes: String,
}

pub fn all<'a>(rules: &'a Tactics, battle: &Battle) -> impl Iterator<Item = Goal<'a>> {
    rules.triggers.list.iter().zip(&battle.progress.fired).filter_map(|(trigger, &has_fired)| {
        let text = rules.text(trigger.goal?);
        let progress =
            if has_fired { "decided".into() } else { progress(rules, battle, &trigger.when) };
        Some(Goal { text, has_fired, progress, stakes: stakes(rules, trigger) })
    })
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
    for trigger in rules.open_triggers(battle).filter(|trigger| trigger.goal.is_some()) {
        for leaf in trigger.when.leaves() {
            let (team, cells) = match *leaf {
                Condition::At(Who::Unit(unit), ref cells) => (rules.team(unit), cells),
                Condition::At(Who::Team(team), ref cells) => (team, cells),
                Condition::Held(zone) => {
                    (rules.triggers.zones[zone].team, &rules.triggers.zones[zone].cells)
                }
                _ => continue,
            };
            for &cell in cells {
                let owner = marked.entry(cell).or_insert(Some(team));
                *owner = owner.filter(|&owner| owner == team);
            }
        }
    }
    marked
}

/// The units that the open goals name one by one.
#[cfg(feature = "client")]
pub fn units(rules: &Tactics, battle: &Battle) -> Vec<UnitId> {
    let open = rules.open_triggers(battle).filter(|trigger| trigger.goal.is_some());
    let mut units = Vec::new();
    for leaf in open.flat_map(|trigger| trigger.when.leaves()) {
        match leaf {
            Condition::Dead(named) => units.extend(named),
            Condition::Hurt(unit, _) | Condition::At(Who::Unit(unit), _) => units.push(*unit),
            _ => {}
        }
    }
    units.sort_unstable();
    units
}

fn stakes(rules: &Tactics, trigger: &Trigger) -> String {
    let verdicts = trigger.then.iter().filter_map(|effect| match *effect {
        Effect::Win(team) => Some(format!("{} wins", rules.team_name(team))),
        Effect::Lose(team) => Some(format!("{} loses", rules.team_name(team))),
        _ => None,
    });
    verdicts.collect::<Vec<_>>().join(", ")
}

fn progress(rules: &Tactics, battle: &Battle, condition: &Condition) -> String {
    let each = |parts: &[Condition], separator: &str| {
        let shown: Vec<_> =
            parts.iter().take(MAX_PARTS).map(|it| progress(rules, battle, it)).collect();
        match parts.len().saturating_sub(MAX_PARTS) {
            0 => shown.join(separator),
            rest => format!("{}{separator}{rest} more", shown.join(separator)),
        }
    };
    match condition {
        Condition::Round(round) => {
            format!("{} of {} played", battle.rounds_played().min(*round), count(*round, "round"))
        }
        Condition::Dead(units) if let [unit] = units[..] => health(rules, battle, unit),
        Condition::Dead(units) => {
            let fallen = units.iter().filter(|&&unit| battle.has_died(unit)).count();
            format!("{fallen} of {} fallen", units.len())
        }
        Condition::Hurt(unit, hp) => format!("{} (the mark is {hp})", health(rules, battle, *unit)),
        Condition::At(Who::Unit(id), cells) => {
            let Some(unit) = battle.unit(*id) else { return health(rules, battle, *id) };
            let name = rules.display_name(*id);
            match cells.iter().map(|&cell| rules.grid.distance(unit.at, cell)).min() {
                Some(0) | None => format!("{name} is there"),
                Some(distance) => format!("{name} is {} away", count(distance, "cell")),
            }
        }
        Condition::At(Who::Team(team), _) => {
            let place = if rules.holds(battle, condition) { "there" } else { "not there" };
            format!("{} is {place}", rules.team_name(*team))
        }
        Condition::Held(zone) => {
            let (held, needed) = (battle.progress.held[*zone], rules.triggers.zones[*zone].rounds);
            format!("held for {} of {}", held.min(needed), count(needed, "round"))
        }
        Condition::All(parts) => each(parts, ", and "),
        Condition::Any(parts) => each(parts, ", or "),
    }
}

fn health(rules: &Tactics, battle: &Battle, id: UnitId) -> String {
    let name = rules.display_name(id);
    match battle.unit(id) {
        Some(unit) => format!("{name} has {} hp", unit.hp),
        None if battle.has_died(id) => format!("{name} has fallen"),
        None => format!("{name} is not on the map"),
    }
}
