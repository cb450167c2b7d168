//! The JSON of positions. It is spelled out here, so that no change to a type can alter it.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::goals;
use crate::{
    grid::Cell,
    rules::tactics::{Absence, Battle, Condition, SpellId, Stance, Tactics},
};

#[derive(Serialize)]
pub struct State<'a> {
    units: Vec<Unit<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    reserves: Vec<Reserve<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    goals: Vec<Goal<'a>>,
}

#[derive(Serialize)]
struct Reserve<'a> {
    id: &'a str,
    called: bool,
}

#[derive(Serialize)]
struct Goal<'a> {
    goal: &'a str,
    fired: bool,
    progress: String,
}

#[derive(Serialize)]
struct Unit<'a> {
    id: &'a str,
    player: &'a str,
    at: Cell,
    hp: u32,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    cooldowns: BTreeMap<&'a str, u16>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    changes: BTreeMap<&'a str, u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stance: Option<Value>,
}

pub fn state<'a>(rules: &'a Tactics, battle: &Battle) -> State<'a> {
    let named = |(spell, rounds): (SpellId, u16)| (rules.spell(spell).name.as_str(), rounds);
    let units = battle.units().map(|(id, unit)| {
        let cooldowns = rules.spell_ids().map(|spell| (spell, rules.cooldown(battle, id, spell)));
        Unit {
            id: rules.name(id),
            player: rules.header.player(rules.owner(id)),
            at: unit.at,
            hp: unit.hp,
            cooldowns: cooldowns.filter(|&(_, rounds)| rounds > 0).map(named).collect(),
            changes: rules.changes(battle, id).map(named).collect(),
            stance: Some(battle.stance(id))
                .filter(|&it| it != Stance::Attack)
                .map(|it| stance(it, Some(rules.placements[id.index()].at))),
        }
    });
    let reserves = rules
        .reserves_to_come(battle)
        .map(|id| Reserve { id: rules.name(id), called: battle.is_called(id) });
    let goals = goals::all(rules, battle).map(|goal| Goal {
        goal: goal.text,
        fired: goal.has_fired,
        progress: goal.progress,
    });
    State { units: units.collect(), reserves: reserves.collect(), goals: goals.collect() }
}

/// The counts that a position has beside its units. Only the protocol has them, because the lines
/// of a first release's record are replayed byte for byte.
pub fn standing(rules: &Tactics, battle: &Battle) -> Map<String, Value> {
    let progress = &battle.progress;
    let triggers = rules.triggers.list.iter().zip(&progress.fired).map(|(trigger, fired)| {
        let held = trigger.when.leaves().into_iter().filter_map(|leaf| match *leaf {
            Condition::Held(zone) => Some(progress.held[zone]),
            _ => None,
        });
        json!({ "fired": fired, "held": held.collect::<Value>() })
    });
    let left = rules.unit_ids().filter(|&id| match progress.absence(id) {
        Some(Absence::Left) => true,
        Some(Absence::Called) => battle.is_out(rules.team(id)),
        Some(Absence::Waiting) | None => false,
    });
    let fields: [(&str, Value); 4] = [
        ("escaped", battle.escaped().into()),
        ("base_held", rules.team_ids().map(|team| battle.held_for(team)).collect()),
        ("left", left.map(|id| rules.name(id)).collect()),
        ("triggers", triggers.collect()),
    ];
    fields.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

/// The `start` of the unit that has the stance, if it is one unit's, is what `Guard` stays near.
pub fn stance(stance: Stance, start: Option<Cell>) -> Value {
    match stance {
        Stance::Attack => json!({ "type": "attack" }),
        Stance::Hold => json!({ "type": "hold" }),
        Stance::Guard(radius) => json!({ "type": "guard", "radius": radius, "cell": start }),
        Stance::Goto(cell) => json!({ "type": "goto", "cell": cell }),
    }
}
