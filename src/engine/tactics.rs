//! Tactics units as entities.

use bevy::prelude::*;

use super::{
    Game, MatchPlugin, Stage, TurnSet,
    plugin::Core,
    saving::{Autosave, SaveNow},
};
use crate::{
    files::SavedQueue,
    grid::Cell,
    rules::{
        Ruleset,
        tactics::{Order, OrderQueue, Tactics, Unit, UnitId},
    },
};

/// Runs matches of Tactics, with an entity for each unit on the map: a [`Mirror`] and a [`Queue`].
#[derive(Default)]
#[non_exhaustive]
pub struct TacticsPlugin;

/// Which unit an entity is, and how it stands after the latest stage.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Queue, NextOrder)]
pub struct Mirror {
    id: UnitId,
    unit: Unit,
}

impl Mirror {
    /// The unit.
    pub fn id(&self) -> UnitId {
        self.id
    }

    /// Where it stands.
    pub fn at(&self) -> Cell {
        self.unit.at
    }

    /// The hit points it has left.
    pub fn hp(&self) -> u32 {
        self.unit.hp
    }
}

/// The unit's plan. It yields the unit's order each round, unless its seat is a bot's or has been
/// given orders with [`Game::draft`].
#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
pub struct Queue(pub OrderQueue);

/// What the queue yields this round. It is kept, because a chase has to search for its path.
#[derive(Component, Default)]
struct NextOrder(Option<Order>);

impl Plugin for TacticsPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(MatchPlugin::<Tactics>::default());
        app.add_systems(PreUpdate, muster);
        app.add_systems(Update, draft_from_queues.after(TurnSet::Plan).before(TurnSet::Commit));
        for (index, &name) in Tactics::STAGES.iter().enumerate() {
            app.add_systems(Update, mirror.in_set(Stage(name)).after(Core::Stage(index)));
        }
        app.add_systems(
            Update,
            (mirror, advance_queues)
                .chain()
                .after(Core::Judge)
                .before(Core::Gather)
                .in_set(TurnSet::Judge),
        );
        app.add_systems(Update, gather_plans.in_set(Core::Save).before(super::saving::save));
        app.add_systems(SaveNow, gather_plans.before(super::saving::save));
    }
}

/// Replaces the entities when the match is replaced or removed.
fn muster(
    mut commands: Commands,
    game: Option<ResMut<Game<Tactics>>>,
    units: Query<Entity, With<Mirror>>,
) {
    if game.as_ref().is_some_and(|game| !game.is_new) {
        return;
    }
    units.iter().for_each(|unit| commands.entity(unit).despawn());
    let Some(mut game) = game else { return };
    game.is_new = false;
    let saved: Vec<SavedQueue> =
        game.saved_plans.take().and_then(|it| serde_json::from_value(it).ok()).unwrap_or_default();
    let rules = game.current().rules();
    let mut queues: std::collections::BTreeMap<_, _> =
        saved.into_iter().flat_map(|it| it.restore(rules)).collect();
    let entity = |(id, unit)| (Mirror { id, unit }, Queue(queues.remove(&id).unwrap_or_default()));
    commands.spawn_batch(game.current().state().units().map(entity).collect::<Vec<_>>());
}

fn draft_from_queues(
    mut game: If<ResMut<Game<Tactics>>>,
    mut units: Query<(&Mirror, Ref<Queue>, &mut NextOrder)>,
) {
    if game.is_new || units.iter().all(|(_, queue, _)| !queue.is_changed()) {
        return;
    }
    let (rules, battle) = (game.current().rules().clone(), game.current().state());
    for (unit, queue, mut next) in units.iter_mut().filter(|(_, queue, _)| queue.is_changed()) {
        next.0 = Some(queue.order(&rules, battle, unit.id));
    }
    for seat in game.current().acting().collect::<Vec<_>>() {
        let orders = units.iter().filter_map(|(.., next)| next.0);
        game.draft_from_queues(
            seat,
            orders.filter(|order| rules.owner(order.unit) == seat).collect(),
        );
    }
}

fn mirror(
    mut commands: Commands,
    game: If<Res<Game<Tactics>>>,
    mut units: Query<(Entity, &mut Mirror)>,
) {
    for (entity, mut mirror) in &mut units {
        match game.current().state().unit(mirror.id) {
            Some(unit) => _ = mirror.set_if_neq(Mirror { id: mirror.id, unit }),
            None => commands.entity(entity).despawn(),
        }
    }
}

fn advance_queues(game: If<Res<Game<Tactics>>>, mut units: Query<(&Mirror, &mut Queue)>) {
    for (unit, mut queue) in &mut units {
        queue.advance(game.current().state(), unit.id);
    }
}

fn gather_plans(
    game: If<Res<Game<Tactics>>>,
    mut autosave: If<ResMut<Autosave>>,
    units: Query<(&Mirror, &Queue)>,
) {
    let planned = units.iter().filter(|(_, queue)| !queue.is_empty());
    let plans: Vec<_> = planned
        .map(|(unit, queue)| SavedQueue::of(game.current().rules(), unit.id, queue))
        .collect();
    if !game.is_new && !game.is_resolving() {
        autosave.set_plans(serde_json::json!(plans));
    }
}
