//! The events of a round, with entities in place of ids.

#![expect(missing_docs, reason = "each message explains its fields")]

use bevy::prelude::*;

use super::UnitEntities;
use crate::{
    engine::{Game, Happened},
    grid::{Cell, Offset},
    rules::{
        Chance, TeamId,
        tactics::{Action, Attack, Blow, Event, Fizzle, Obstacle, SpellId, Tactics, Target},
    },
};

/// It took its step, perhaps by changing places.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moved {
    pub unit: Entity,
    pub from: Cell,
    pub to: Cell,
    pub swapped_with: Option<Entity>,
}

/// The step `toward` another cell was barred: by the `blocker`, if that was a unit.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blocked {
    pub unit: Entity,
    pub toward: Offset,
    pub by: Obstacle,
    pub blocker: Option<Entity>,
}

/// It lost `cell` to the `winner`.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LostContest {
    pub unit: Entity,
    pub cell: Cell,
    pub winner: Entity,
}

/// Its attack did not happen. There is a `target` if it aimed at a unit that is on the map.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fizzled {
    pub unit: Entity,
    pub attack: Attack,
    pub target: Option<Entity>,
    pub why: Fizzle,
}

/// Its shot failed the `launch` roll.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Misfired {
    pub unit: Entity,
    pub launch: Chance,
}

/// Its shot came down `drift` away from its aim; `landed` is `None` off the map.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shot {
    pub unit: Entity,
    pub aimed: Cell,
    pub drift: Offset,
    pub landed: Option<Cell>,
    pub victim: Option<Entity>,
}

/// It rolled to hit with a weapon. The damage lands in the last stage.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Struck {
    pub unit: Entity,
    pub victim: Entity,
    pub action: Action,
    pub blow: Blow,
    pub hit: bool,
}

/// Its spell went off on `cell`.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cast {
    pub unit: Entity,
    pub spell: SpellId,
    pub cell: Cell,
}

/// Its spell reached `victim`.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Affected {
    pub unit: Entity,
    pub victim: Entity,
    pub spell: SpellId,
    pub damage: u32,
    pub heal: u32,
}

/// The terrain on which it ended its move hurt or healed it.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exposed {
    pub unit: Entity,
    pub at: Cell,
    pub damage: u32,
    pub heal: u32,
}

/// It ran out of hit points.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Died {
    pub unit: Entity,
    pub at: Cell,
}

/// It left by an exit.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Escaped {
    pub unit: Entity,
    pub at: Cell,
}

/// An enemy has stood on the team's base for `rounds` of the `hold` that it takes.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BaseHeld {
    pub team: TeamId,
    pub rounds: u32,
    pub hold: u32,
}

/// The team lost its base, and its `units` leave the map.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Captured {
    pub team: TeamId,
    pub units: Vec<Entity>,
}

/// The trigger with that `goal` fired, for better or worse.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decided {
    pub goal: String,
}

/// A trigger had something to say.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Said {
    pub text: String,
}

/// It came out of reserve, and its entity has just been spawned.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arrived {
    pub unit: Entity,
    pub at: Cell,
}

/// A trigger put the team out, and its `units` leave the map.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Defeated {
    pub team: TeamId,
    pub units: Vec<Entity>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Moved>().add_message::<Blocked>().add_message::<LostContest>();
    app.add_message::<Fizzled>().add_message::<Misfired>().add_message::<Shot>();
    app.add_message::<Struck>().add_message::<Cast>().add_message::<Affected>();
    app.add_message::<Exposed>().add_message::<Died>().add_message::<Escaped>();
    app.add_message::<BaseHeld>().add_message::<Captured>();
    app.add_message::<Decided>().add_message::<Said>();
    app.add_message::<Arrived>().add_message::<Defeated>();
}

/// Runs before the units that have left the map lose their [`Mirror`](super::Mirror).
pub(super) fn write(
    mut commands: Commands,
    mut happened: MessageReader<Happened<Tactics>>,
    game: Option<Res<Game<Tactics>>>,
    entities: Res<UnitEntities>,
    on_map: Query<(Entity, &super::Mirror)>,
) {
    let Some(game) = game.filter(|game| !game.is_new) else { return happened.clear() };
    let entity = |unit| entities.get(unit).expect("a unit in an event was on the map");
    let rules = game.current().rules();
    let units_of = |team| {
        let units = on_map.iter().filter(|(_, unit)| rules.team(unit.id()) == team);
        units.map(|(entity, _)| entity).collect()
    };
    for &Happened { event, .. } in happened.read() {
        match event {
            Event::Moved { unit, from, to, swapped_with } => {
                let swapped_with = swapped_with.map(entity);
                commands.write_message(Moved { unit: entity(unit), from, to, swapped_with })
            }
            Event::Blocked { unit, toward, by, .. } => {
                let blocker =
                    if let Obstacle::Unit(other) = by { Some(entity(other)) } else { None };
                commands.write_message(Blocked { unit: entity(unit), toward, by, blocker })
            }
            Event::LostContest { unit, cell, to, .. } => {
                commands.write_message(LostContest { unit: entity(unit), cell, winner: entity(to) })
            }
            Event::Fizzled { unit, attack, why } => {
                let target = match attack.target {
                    Target::Unit(other) if why != Fizzle::TargetGone => Some(entity(other)),
                    _ => None,
                };
                commands.write_message(Fizzled { unit: entity(unit), attack, target, why })
            }
            Event::Misfired { unit, launch } => {
                commands.write_message(Misfired { unit: entity(unit), launch })
            }
            Event::Shot { unit, aimed, drift, landed, victim } => {
                let (unit, victim) = (entity(unit), victim.map(entity));
                commands.write_message(Shot { unit, aimed, drift, landed, victim })
            }
            Event::Struck { unit, victim, action, blow, hit } => {
                let (unit, victim) = (entity(unit), entity(victim));
                commands.write_message(Struck { unit, victim, action, blow, hit })
            }
            Event::Cast { unit, spell, cell } => {
                commands.write_message(Cast { unit: entity(unit), spell, cell })
            }
            Event::Affected { unit, victim, spell, damage, heal } => {
                let (unit, victim) = (entity(unit), entity(victim));
                commands.write_message(Affected { unit, victim, spell, damage, heal })
            }
            Event::Exposed { unit, at, damage, heal } => {
                commands.write_message(Exposed { unit: entity(unit), at, damage, heal })
            }
            Event::Died { unit, at } => commands.write_message(Died { unit: entity(unit), at }),
            Event::Escaped { unit, at } => {
                commands.write_message(Escaped { unit: entity(unit), at })
            }
            Event::BaseHeld { team, rounds, hold } => {
                commands.write_message(BaseHeld { team, rounds, hold })
            }
            Event::Captured { team } => {
                commands.write_message(Captured { team, units: units_of(team) })
            }
            Event::Decided { goal } => {
                commands.write_message(Decided { goal: rules.text(goal).into() })
            }
            Event::Said { text } => commands.write_message(Said { text: rules.text(text).into() }),
            Event::Arrived { unit, at } => {
                commands.write_message(Arrived { unit: entity(unit), at })
            }
            Event::Defeated { team } => {
                commands.write_message(Defeated { team, units: units_of(team) })
            }
        };
    }
}
