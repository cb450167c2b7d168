//! The units' entities.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::Deserialize;

use super::{Queue, queues::Edited};
use crate::{
    engine::{Game, Happened, Owner, Position},
    files::SavedQueue,
    grid::Cell,
    rules::tactics::{Event, Tactics, UnitId},
};

/// Which unit an entity is, and how it stands after the latest stage. Only those on the map have it.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component)]
#[require(Queue, super::queues::NextOrder)]
pub struct Mirror {
    id: UnitId,
    at: Cell,
    hp: u32,
}

impl Mirror {
    /// The unit.
    pub fn id(&self) -> UnitId {
        self.id
    }

    /// Where it stands.
    pub fn at(&self) -> Cell {
        self.at
    }

    /// The hit points it has left.
    pub fn hp(&self) -> u32 {
        self.hp
    }
}

/// The name of the unit's kind in the scenario. [`Tactics::kind`] has the rest.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Eq, Deref)]
#[reflect(Component)]
pub struct UnitKind(pub String);

/// How hurt the unit is.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component)]
#[non_exhaustive]
pub struct HitPoints {
    /// Those it has left; none once it is off the map.
    pub current: u32,
    /// The most it can have.
    pub max: u32,
}

/// The unit has died, escaped or left with its team. Its entity is despawned once Bevy has dropped the
/// messages that name it, so whoever reads one finds the entity still there.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component)]
pub struct OffMap {
    id: UnitId,
    /// How many events had been written when it left.
    events: usize,
}

impl OffMap {
    /// The unit.
    pub fn id(&self) -> UnitId {
        self.id
    }
}

/// Finds a unit's entity.
#[derive(Resource, Debug, Default)]
pub struct UnitEntities(Vec<Option<Entity>>);

impl UnitEntities {
    /// The entity of `unit`, for as long as it has one.
    pub fn get(&self, unit: UnitId) -> Option<Entity> {
        *self.0.get(unit.index())?
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<UnitEntities>().register_type::<Mirror>().register_type::<UnitKind>();
    app.register_type::<HitPoints>().register_type::<OffMap>();
}

/// Replaces the entities when the match is replaced or removed.
pub(super) fn spawn(
    mut commands: Commands,
    game: Option<ResMut<Game<Tactics>>>,
    mut entities: ResMut<UnitEntities>,
    mut edited: ResMut<Edited>,
) {
    let is_current = game.as_ref().map_or(entities.0.is_empty(), |game| !game.is_new);
    if is_current {
        return;
    }
    for entity in entities.0.drain(..).flatten() {
        commands.entity(entity).try_despawn();
    }
    let Some(mut game) = game else { return };
    (game.is_new, game.has_queues) = (false, true);
    *edited = Edited::at_start(&game);
    let (rules, battle) = (game.current().rules(), game.current().state());
    let mut queues: BTreeMap<_, _> = game
        .plans
        .iter()
        .filter_map(|plan| SavedQueue::deserialize(plan).ok()?.restore(rules).ok())
        .collect();
    for id in rules.unit_ids() {
        let entity = battle.unit(id).map(|unit| {
            let queue = Queue(queues.remove(&id).unwrap_or_default());
            commands.spawn((components(rules, id, unit.at, unit.hp), queue)).id()
        });
        entities.0.push(entity);
    }
}

/// Goes by the events, so that even a reserve that leaves as it arrives has an entity to name.
pub(super) fn spawn_arrivals(
    mut commands: Commands,
    mut happened: MessageReader<Happened<Tactics>>,
    game: Option<Res<Game<Tactics>>>,
    mut entities: ResMut<UnitEntities>,
    mut edited: ResMut<Edited>,
) {
    let Some(game) = game.filter(|game| !game.is_new) else { return happened.clear() };
    let rules = game.current().rules();
    for message in happened.read() {
        if let Event::Arrived { unit, at } = message.event {
            let hp = rules.placements[unit.index()].hp;
            entities.0[unit.index()] = Some(commands.spawn(components(rules, unit, at, hp)).id());
            // An edit to a queue that is still new would go unnoticed.
            edited.mark(rules.owner(unit));
        }
    }
}

fn components(rules: &Tactics, id: UnitId, at: Cell, hp: u32) -> impl Bundle {
    let kind = rules.kind(id);
    (
        Mirror { id, at, hp },
        Name::new(rules.name(id).to_owned()),
        Owner(rules.owner(id)),
        UnitKind(kind.name.clone()),
        Position(at),
        HitPoints { current: hp, max: kind.hp },
    )
}

pub(super) fn update(
    mut commands: Commands,
    game: Option<Res<Game<Tactics>>>,
    happened: Res<Messages<Happened<Tactics>>>,
    mut units: Query<(Entity, &mut Mirror, &mut Position, &mut HitPoints)>,
) {
    let Some(game) = game.filter(|game| !game.is_new) else { return };
    for (entity, mut mirror, mut position, mut hp) in &mut units {
        let id = mirror.id;
        if let Some(unit) = game.current().state().unit(id) {
            mirror.set_if_neq(Mirror { id, at: unit.at, hp: unit.hp });
            position.set_if_neq(Position(unit.at));
            hp.set_if_neq(HitPoints { current: unit.hp, ..*hp });
        } else {
            hp.current = 0;
            let events = happened.oldest_message_count() + happened.len();
            commands.entity(entity).remove_with_requires::<Mirror>().insert(OffMap { id, events });
        }
    }
}

pub(super) fn despawn_gone(
    mut commands: Commands,
    happened: Res<Messages<Happened<Tactics>>>,
    mut entities: ResMut<UnitEntities>,
    gone: Query<(Entity, &OffMap)>,
) {
    // Bevy drops the messages of all types together.
    for (entity, unit) in &gone {
        if happened.oldest_message_count() >= unit.events {
            commands.entity(entity).despawn();
            entities.0[unit.id.index()] = None;
        }
    }
}
