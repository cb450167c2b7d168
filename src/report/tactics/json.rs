//! The JSON of Tactics. It is spelled out here, so that no change to a type can alter it.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    grid::Cell,
    report::grid_json,
    rules::{
        TeamId,
        tactics::{Action, Battle, Event, Fizzle, Obstacle, SpellId, Tactics, UnitId, Victory},
    },
};

#[derive(Serialize)]
pub struct State<'a> {
    units: Vec<Unit<'a>>,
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
        }
    });
    State { units: units.collect() }
}

pub fn event(rules: &Tactics, event: &Event) -> Value {
    let name = |unit: UnitId| rules.name(unit);
    let team = |team: TeamId| &rules.teams[team.index()];
    let action = |action| match action {
        Action::Melee => "melee",
        Action::Shoot => "shoot",
        Action::Cast(_) => "cast",
    };
    match *event {
        Event::Moved { unit, from, to, swapped_with } => json!({
            "type": "moved", "unit": name(unit), "from": from, "to": to,
            "swapped_with": swapped_with.map(name),
        }),
        Event::Blocked { unit, at, toward, by } => {
            let (by, blocker) = match by {
                Obstacle::Edge => ("edge", None),
                Obstacle::Wall => ("wall", None),
                Obstacle::Water => ("water", None),
                Obstacle::Unit(blocker) => ("unit", Some(name(blocker))),
            };
            json!({
                "type": "blocked", "unit": name(unit), "at": at, "toward": [toward.dx, toward.dy],
                "by": by, "blocker": blocker,
            })
        }
        Event::LostContest { unit, cell, to, initiative, against, .. } => json!({
            "type": "lost_contest", "unit": name(unit), "cell": cell, "to": name(to),
            "tied": initiative == against,
        }),
        Event::Fizzled { unit, attack, why } => {
            let why = match why {
                Fizzle::TargetGone => "target_gone",
                Fizzle::NobodyThere => "nobody_there",
                Fizzle::OutOfRange => "out_of_range",
                Fizzle::OutOfSight => "out_of_sight",
            };
            json!({ "type": "fizzled", "unit": name(unit), "action": action(attack.action), "why": why })
        }
        Event::Misfired { unit, .. } => json!({ "type": "misfired", "unit": name(unit) }),
        Event::Shot { unit, aimed, landed, victim, .. } => json!({
            "type": "shot", "unit": name(unit), "aimed": aimed, "landed": landed,
            "victim": victim.map(name),
        }),
        Event::Struck { unit, victim, action: how, blow, hit } => json!({
            "type": if hit { "hit" } else { "missed" }, "unit": name(unit), "victim": name(victim),
            "action": action(how), "speed": blow.speed,
            "chance": [blow.chance.ways, blow.chance.out_of],
            "damage": if hit { blow.damage } else { 0 },
        }),
        Event::Cast { unit, spell, cell } => json!({
            "type": "cast", "unit": name(unit), "spell": rules.spell(spell).name, "cell": cell,
        }),
        Event::Affected { unit, victim, spell, damage, heal } => json!({
            "type": "affected", "unit": name(unit), "victim": name(victim),
            "spell": rules.spell(spell).name, "damage": damage, "heal": heal,
        }),
        Event::Died { unit, at } => json!({ "type": "died", "unit": name(unit), "at": at }),
        Event::Escaped { unit, at } => json!({ "type": "escaped", "unit": name(unit), "at": at }),
        Event::BaseHeld { team: owner, rounds, hold } => json!({
            "type": "base_held", "team": team(owner), "rounds": rounds, "hold": hold,
        }),
        Event::Captured { team: owner } => json!({ "type": "captured", "team": team(owner) }),
    }
}

pub fn scenario(rules: &Tactics) -> Value {
    let kinds = rules.kinds.iter().map(|kind| {
        let mut fields = json!(kind);
        fields["spells"] =
            kind.spells.iter().map(|&spell| rules.spell(spell).name.as_str()).collect();
        (&kind.name, fields)
    });
    let victory = match &rules.victory {
        Victory::Annihilation => json!({ "type": "annihilation" }),
        Victory::Capture { bases, hold } => {
            let bases = bases.iter().map(|(cell, team)| json!({ "at": cell, "team": team.0 }));
            json!({ "type": "capture", "bases": bases.collect::<Value>(), "hold": hold })
        }
        Victory::Breakout { team, exits, need } => {
            json!({ "type": "breakout", "team": team.0, "exits": exits, "need": need })
        }
    };
    let units = rules.unit_ids().map(|id| (rules.name(id), &rules.kind(id).name));
    json!({
        "map": grid_json(&rules.grid),
        "speed_damage": rules.settings.speed_damage,
        "speed_miss": rules.settings.speed_miss,
        "round_limit": rules.settings.round_limit,
        "kinds": kinds.collect::<BTreeMap<_, _>>(),
        "spells": rules.spells.iter().map(|spell| (&spell.name, spell)).collect::<BTreeMap<_, _>>(),
        "unit_kinds": units.collect::<BTreeMap<_, _>>(),
        "victory": victory,
    })
}
