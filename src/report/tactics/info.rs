//! A scenario in JSON, for an online bot. Teams are numbers here, as they are in `welcome`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::json::stance;
use crate::{
    report::grid_json,
    rules::tactics::{AtLimit, Condition, Effect, Tactics, Trigger, UnitId, Victory, Who},
};

pub fn scenario(rules: &Tactics) -> Value {
    let kinds = rules.kinds.iter().map(|kind| {
        let mut fields = json!(kind);
        fields["spells"] =
            kind.spells.iter().map(|&spell| rules.spell(spell).name.as_str()).collect();
        (&kind.name, fields)
    });
    let spells = rules.spells.iter().map(|spell| (&spell.name, spell));
    let terrain = rules.terrains.iter().map(|terrain| (terrain.symbol, terrain));
    let unit_kinds = rules.unit_ids().map(|id| (rules.name(id), &rules.kind(id).name));
    let unit_names = rules.display_names.iter().map(|(&id, name)| (rules.name(id), name));
    let reserves = rules.reserves.iter().map(|&id| {
        let placement = rules.placements[id.index()];
        let player = rules.header.player(placement.seat);
        (rules.name(id), json!({ "player": player, "at": placement.at, "hp": placement.hp }))
    });
    json!({
        "map": grid_json(&rules.grid),
        "terrain": terrain.collect::<BTreeMap<_, _>>(),
        "speed_damage": rules.settings.speed_damage,
        "speed_miss": rules.settings.speed_miss,
        "reaction": rules.settings.reaction,
        "round_limit": rules.settings.round_limit,
        "at_limit": at_limit(rules.settings.at_limit),
        "teams": rules.teams,
        "kinds": kinds.collect::<BTreeMap<_, _>>(),
        "spells": spells.collect::<BTreeMap<_, _>>(),
        "unit_kinds": unit_kinds.collect::<BTreeMap<_, _>>(),
        "unit_names": unit_names.collect::<BTreeMap<_, _>>(),
        "reserves": reserves.collect::<BTreeMap<_, _>>(),
        "victory": victory(&rules.victory),
        "triggers": rules.triggers.list.iter().map(|it| trigger(rules, it)).collect::<Value>(),
    })
}

fn at_limit(at_limit: AtLimit) -> Value {
    match at_limit {
        AtLimit::Draw => json!({ "type": "draw" }),
        AtLimit::MostHp => json!({ "type": "most_hp" }),
        AtLimit::Team(team) => json!({ "type": "team", "team": team.0 }),
    }
}

fn victory(victory: &Victory) -> Value {
    match victory {
        Victory::Annihilation => json!({ "type": "annihilation" }),
        Victory::Capture { bases, hold } => {
            let bases = bases.iter().map(|(cell, team)| json!({ "at": cell, "team": team.0 }));
            json!({ "type": "capture", "bases": bases.collect::<Value>(), "hold": hold })
        }
        Victory::Breakout { team, exits, need } => {
            json!({ "type": "breakout", "team": team.0, "exits": exits, "need": need })
        }
    }
}

fn ids(rules: &Tactics, units: &[UnitId]) -> Value {
    units.iter().map(|&unit| rules.name(unit)).collect()
}

fn trigger(rules: &Tactics, trigger: &Trigger) -> Value {
    let effects = trigger.then.iter().map(|effect| match effect {
        Effect::Win(team) => json!({ "type": "win", "team": team.0 }),
        Effect::Lose(team) => json!({ "type": "lose", "team": team.0 }),
        Effect::Arrive(units) => json!({ "type": "arrive", "units": ids(rules, units) }),
        Effect::Say(text) => json!({ "type": "say", "text": rules.text(*text) }),
        Effect::Stance(units, new) => {
            json!({ "type": "stance", "units": ids(rules, units), "stance": stance(*new, None) })
        }
    });
    json!({
        "goal": trigger.goal.map(|goal| rules.text(goal)),
        "when": condition(rules, &trigger.when),
        "then": effects.collect::<Value>(),
    })
}

fn condition(rules: &Tactics, when: &Condition) -> Value {
    let each = |parts: &[Condition]| parts.iter().map(|it| condition(rules, it)).collect::<Value>();
    match when {
        Condition::Round(round) => json!({ "type": "round", "round": round }),
        Condition::Dead(units) => json!({ "type": "dead", "units": ids(rules, units) }),
        Condition::Hurt(unit, hp) => json!({ "type": "hurt", "unit": rules.name(*unit), "hp": hp }),
        Condition::At(Who::Unit(unit), cells) => {
            json!({ "type": "unit_at", "unit": rules.name(*unit), "cells": cells })
        }
        Condition::At(Who::Team(team), cells) => {
            json!({ "type": "team_at", "team": team.0, "cells": cells })
        }
        Condition::Held(zone) => {
            let zone = &rules.triggers.zones[*zone];
            json!({ "type": "held", "team": zone.team.0, "cells": zone.cells, "rounds": zone.rounds })
        }
        Condition::All(parts) => json!({ "type": "all", "of": each(parts) }),
        Condition::Any(parts) => json!({ "type": "any", "of": each(parts) }),
    }
}
