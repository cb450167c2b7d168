//! The JSON of events. It is spelled out here, so that no change to a type can alter it.

use serde::{Serialize, Serializer, ser::SerializeMap};

use crate::rules::{
    TeamId,
    tactics::{Action, Event, Fizzle, Obstacle, Tactics, UnitId},
};

/// Its fields go in alphabetical order, so that it prints as it would by way of a `Value`.
pub struct EventJson<'a>(pub &'a Tactics, pub Event);

impl Serialize for EventJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(rules, event) = *self;
        let name = |unit: UnitId| rules.name(unit);
        let team = |team: TeamId| rules.team_name(team);
        let mut object = serializer.serialize_map(None)?;
        macro_rules! fields {
            ($($key:literal: $value:expr),+ $(,)?) => {{ $(object.serialize_entry($key, &$value)?;)+ }};
        }
        match event {
            Event::Moved { unit, from, to, swapped_with } => fields! {
                "from": from, "swapped_with": swapped_with.map(name), "to": to,
                "type": "moved", "unit": name(unit),
            },
            Event::Blocked { unit, at, toward, by } => {
                let (by, blocker) = match by {
                    Obstacle::Edge => ("edge", None),
                    Obstacle::Wall => ("wall", None),
                    Obstacle::Water => ("water", None),
                    Obstacle::Terrain(_) => ("terrain", None),
                    Obstacle::Unit(blocker) => ("unit", Some(name(blocker))),
                };
                fields! {
                    "at": at, "blocker": blocker, "by": by, "toward": [toward.dx, toward.dy],
                    "type": "blocked", "unit": name(unit),
                }
            }
            Event::LostContest { unit, cell, to, initiative, against, .. } => fields! {
                "cell": cell, "tied": initiative == against, "to": name(to),
                "type": "lost_contest", "unit": name(unit),
            },
            Event::Fizzled { unit, attack, why } => fields! {
                "action": verb(attack.action), "type": "fizzled", "unit": name(unit),
                "why": cause(why),
            },
            Event::Misfired { unit, .. } => fields! { "type": "misfired", "unit": name(unit) },
            Event::Shot { unit, aimed, landed, victim, .. } => fields! {
                "aimed": aimed, "landed": landed, "type": "shot", "unit": name(unit),
                "victim": victim.map(name),
            },
            Event::Struck { unit, victim, action, blow, hit } => {
                fields! { "action": verb(action), "chance": [blow.chance.ways, blow.chance.out_of] }
                if blow.cover > 0 {
                    fields! { "cover": blow.cover }
                }
                fields! { "damage": if hit { blow.damage } else { 0 } }
                if blow.is_reaction {
                    fields! { "reaction": true }
                }
                fields! {
                    "speed": blow.speed, "type": if hit { "hit" } else { "missed" },
                    "unit": name(unit), "victim": name(victim),
                }
            }
            Event::Cast { unit, spell, cell } => fields! {
                "cell": cell, "spell": rules.spell(spell).name, "type": "cast", "unit": name(unit),
            },
            Event::Affected { unit, victim, spell, damage, heal } => fields! {
                "damage": damage, "heal": heal, "spell": rules.spell(spell).name,
                "type": "affected", "unit": name(unit), "victim": name(victim),
            },
            Event::Exposed { unit, at, damage, heal } => fields! {
                "at": at, "damage": damage, "heal": heal, "type": "exposed", "unit": name(unit),
            },
            Event::Died { unit, at } => fields! { "at": at, "type": "died", "unit": name(unit) },
            Event::Escaped { unit, at } => {
                fields! { "at": at, "type": "escaped", "unit": name(unit) }
            }
            Event::BaseHeld { team: owner, rounds, hold } => fields! {
                "hold": hold, "rounds": rounds, "team": team(owner), "type": "base_held",
            },
            Event::Captured { team: owner } => fields! { "team": team(owner), "type": "captured" },
            Event::Decided { goal } => fields! { "goal": rules.text(goal), "type": "decided" },
            Event::Said { text } => fields! { "text": rules.text(text), "type": "said" },
            Event::Arrived { unit, at } => {
                fields! { "at": at, "type": "arrived", "unit": name(unit) }
            }
            Event::Defeated { team: loser } => fields! { "team": team(loser), "type": "defeated" },
        }
        object.end()
    }
}

fn verb(action: Action) -> &'static str {
    match action {
        Action::Melee => "melee",
        Action::Shoot => "shoot",
        Action::Cast(_) => "cast",
    }
}

fn cause(why: Fizzle) -> &'static str {
    match why {
        Fizzle::TargetGone => "target_gone",
        Fizzle::NobodyThere => "nobody_there",
        Fizzle::OutOfRange => "out_of_range",
        Fizzle::OutOfSight => "out_of_sight",
    }
}
