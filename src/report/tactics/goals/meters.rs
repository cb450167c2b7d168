//! How far each way to win has got, as a bar and a few words.

use super::{Goal, MAX_PARTS, distance, rounds_held, triggers};
use crate::{
    grid::Cell,
    report::count,
    rules::{
        TeamId,
        tactics::{Battle, Condition, Effect, Tactics, Trigger, UnitId, Victory, Who},
        words::{clause, possessive},
    },
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Meter {
    /// Such as "Take Blue's base".
    pub text: String,
    /// Whom it favours as it fills.
    pub team: Option<TeamId>,
    /// Who loses by it, if it counts the wounds of their own units.
    pub endangers: Option<TeamId>,
    /// At most `of`.
    pub done: u32,
    /// At least 1.
    pub of: u32,
    /// Such as "2 of 5 rounds held".
    pub progress: String,
    /// Who wins or loses by it, as a sentence.
    pub stakes: Option<String>,
    pub is_decided: bool,
}

/// One for each base, breakout and shown trigger. The open come first, and of them those that can
/// decide the match.
pub fn meters(rules: &Tactics, battle: &Battle) -> Vec<Meter> {
    let mut meters = match rules.victory {
        Victory::Annihilation => Vec::new(),
        Victory::Capture { hold, .. } => {
            rules.team_ids().filter_map(|owner| of_base(rules, battle, owner, hold)).collect()
        }
        Victory::Breakout { team, need, .. } => vec![of_breakout(rules, battle, team, need)],
    };
    for (trigger, has_fired) in triggers(rules, battle) {
        meters.extend(of_trigger(rules, battle, trigger, has_fired));
    }
    meters.sort_by_key(|meter| (meter.is_decided, meter.stakes.is_none()));
    meters
}

fn of_base(rules: &Tactics, battle: &Battle, owner: TeamId, hold: u32) -> Option<Meter> {
    let (name, cells) = (rules.team_name(owner), rules.base_of(owner));
    if cells.is_empty() {
        return None;
    }
    let (held, is_decided) = (battle.held_for(owner), battle.is_out(owner));
    let progress = match nearest(rules, battle, &cells, |id| rules.team(id) != owner) {
        _ if is_decided => clause(name, "is out"),
        Some(distance @ 1..) => format!("{} away", count(distance, "cell")),
        _ => rounds_held(held, hold),
    };
    let mut on_base = cells.iter().filter_map(|&cell| rules.occupant(battle, cell));
    let holder = on_base.find(|&id| rules.team(id) != owner).map(|id| rules.team(id));
    Some(Meter {
        text: format!("Take {} base", possessive(name)),
        team: holder.or(rules.only_rival(battle, owner)),
        endangers: None,
        done: held.min(hold),
        of: hold,
        progress,
        stakes: Some(format!(
            "If the base is held for {}, {}.",
            count(hold, "round"),
            clause(name, "loses")
        )),
        is_decided,
    })
}

fn of_breakout(rules: &Tactics, battle: &Battle, team: TeamId, need: u32) -> Meter {
    let done = battle.escaped().min(need);
    Meter {
        text: format!("Get {need} out"),
        team: Some(team),
        endangers: None,
        done,
        of: need,
        progress: format!("{done} of {need} out"),
        stakes: Some(format!(
            "With {} out by the exits, {}.",
            count(need, "unit"),
            clause(rules.team_name(team), "wins")
        )),
        is_decided: done == need || battle.is_out(team),
    }
}

fn of_trigger(
    rules: &Tactics,
    battle: &Battle,
    trigger: &Trigger,
    has_fired: bool,
) -> Option<Meter> {
    let Goal { text, mut progress, stakes, .. } = Goal::of(rules, battle, trigger, has_fired)?;
    // Of several ways that each have parts, there is room for the nearest only.
    if let Condition::Any(ways) = &trigger.when
        && !has_fired
        && ways.len() < trigger.when.leaves().len()
        && let Some(nearest) = ways.iter().max_by_key(|way| bar(rules, battle, way).percent())
    {
        progress = super::progress(rules, battle, nearest);
    }
    let Bar { done, of } = bar(rules, battle, &trigger.when);
    Some(Meter {
        text: text.into(),
        team: favoured(rules, battle, trigger),
        endangers: endangered(rules, trigger),
        done: if has_fired { of } else { done },
        of,
        progress,
        stakes,
        is_decided: has_fired,
    })
}

fn endangered(rules: &Tactics, trigger: &Trigger) -> Option<TeamId> {
    let is_of_wounds = |leaf: &Condition| matches!(leaf, Condition::Dead(_) | Condition::Hurt(..));
    let leaves = trigger.when.leaves();
    let team = rules.team(*leaves.iter().flat_map(|leaf| leaf.units()).next()?);
    (leaves.into_iter().all(is_of_wounds) && trigger.then.contains(&Effect::Lose(team)))
        .then_some(team)
}

/// Whom the trigger's weightiest effect helps, or else who has to bring it about.
fn favoured(rules: &Tactics, battle: &Battle, trigger: &Trigger) -> Option<TeamId> {
    let mut reinforced = None;
    for effect in &trigger.then {
        match *effect {
            Effect::Win(team) => return Some(team),
            Effect::Lose(team) if let Some(rival) = rules.only_rival(battle, team) => {
                return Some(rival);
            }
            Effect::Arrive(ref units) => reinforced = units.first().map(|&id| rules.team(id)),
            _ => {}
        }
    }
    reinforced.or(match trigger.when {
        Condition::At(Who::Unit(id), _) => Some(rules.team(id)),
        Condition::At(Who::Team(team), _) => Some(team),
        Condition::Held(zone) => Some(rules.triggers.zones[zone].team),
        _ => None,
    })
}

#[derive(Clone, Copy)]
struct Bar {
    done: u32,
    of: u32,
}

impl Bar {
    fn new(done: u32, of: u32) -> Self {
        let of = of.max(1);
        Self { done: done.min(of), of }
    }

    /// For a number that has to fall from `start` to 0, and has `left` to go.
    fn countdown(start: u32, left: u32) -> Self {
        let of = start.max(1);
        Self::new(of.saturating_sub(left), of)
    }

    fn percent(self) -> u32 {
        self.done * 100 / self.of
    }
}

fn bar(rules: &Tactics, battle: &Battle, condition: &Condition) -> Bar {
    let first_hp = |id: UnitId| rules.placements[id.index()].hp;
    let hp = |id: UnitId| match battle.unit(id) {
        Some(unit) => unit.hp,
        None if battle.has_died(id) => 0,
        None => first_hp(id),
    };
    match *condition {
        Condition::Round(round) => Bar::new(battle.rounds_played(), round),
        Condition::Dead(ref units) if units.len() <= MAX_PARTS => {
            let units = units.iter().copied();
            Bar::countdown(units.clone().map(first_hp).sum(), units.map(hp).sum())
        }
        Condition::Dead(ref units) => {
            let fallen = units.iter().filter(|&&id| battle.has_died(id)).count();
            Bar::new(fallen as u32, units.len() as u32)
        }
        Condition::Hurt(id, most) => {
            Bar::countdown(first_hp(id).saturating_sub(most), hp(id).saturating_sub(most))
        }
        Condition::At(who, ref cells) => journey(rules, battle, who, cells),
        Condition::Held(zone) => {
            Bar::new(battle.progress.held[zone], rules.triggers.zones[zone].rounds)
        }
        Condition::All(ref parts) => {
            let percents = parts.iter().map(|part| bar(rules, battle, part).percent());
            Bar::new(percents.sum(), 100 * parts.len() as u32)
        }
        Condition::Any(ref parts) => {
            let bars = parts.iter().map(|part| bar(rules, battle, part));
            bars.max_by_key(|bar| bar.percent()).unwrap_or(Bar::new(0, 1))
        }
    }
}

/// The distance to `cells` that has been covered since the start.
fn journey(rules: &Tactics, battle: &Battle, who: Who, cells: &[Cell]) -> Bar {
    let is_meant = |id: UnitId| match who {
        Who::Unit(unit) => id == unit,
        Who::Team(team) => rules.team(id) == team,
    };
    let starts = rules.unit_ids().filter(|&id| is_meant(id));
    let start = starts.filter_map(|id| distance(rules, rules.placements[id.index()].at, cells));
    let left = nearest(rules, battle, cells, is_meant);
    Bar::countdown(start.min().unwrap_or(0), left.unwrap_or(u32::MAX))
}

/// The distance to `cells` of the nearest unit that `counts`.
fn nearest(
    rules: &Tactics,
    battle: &Battle,
    cells: &[Cell],
    counts: impl Fn(UnitId) -> bool,
) -> Option<u32> {
    let units = battle.units().filter(|&(id, _)| counts(id));
    units.filter_map(|(_, unit)| distance(rules, unit.at, cells)).min()
}
