//! Reactor's cells as entities, and what happens to them as messages.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{Core, Game, Happened, MatchPlugin, Owner, Position, Stage};
use crate::{
    grid::Cell,
    rules::{
        Ruleset, SeatId,
        reactor::{Event, Reactor},
    },
};

/// Runs matches of Reactor, with an entity for each open cell: a [`Position`], its [`Atoms`] and,
/// while it has any, their [`Owner`].
#[derive(Default)]
#[non_exhaustive]
pub struct ReactorPlugin;

/// What a cell holds.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component)]
#[non_exhaustive]
pub struct Atoms {
    /// How many there are.
    pub count: u8,
    /// The number at which they explode.
    pub critical_mass: u8,
}

/// Finds a cell's entity.
#[derive(Resource, Debug, Default)]
pub struct CellEntities(BTreeMap<Cell, Entity>);

impl CellEntities {
    /// The entity of `cell`, unless that is a wall or off the board.
    pub fn get(&self, cell: Cell) -> Option<Entity> {
        self.0.get(&cell).copied()
    }
}

/// A player put an atom on a cell.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placed {
    /// The player.
    pub seat: SeatId,
    /// The cell.
    pub cell: Entity,
}

/// Cells exploded together. A cascade has one of these for each wave, in order.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exploded {
    /// The cells, row by row.
    pub cells: Vec<Entity>,
}

/// A player lost their last atom.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Eliminated {
    /// The player.
    pub seat: SeatId,
}

impl Plugin for ReactorPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<MatchPlugin<Reactor>>() {
            app.add_plugins(MatchPlugin::<Reactor>::default());
        }
        app.init_resource::<CellEntities>().register_type::<Atoms>();
        app.add_message::<Placed>().add_message::<Exploded>().add_message::<Eliminated>();
        app.add_systems(
            PreUpdate,
            (spawn_cells, update_cells.run_if(resource_changed::<CellEntities>)).chain(),
        );
        let follow = (update_cells.run_if(on_message::<Happened<Reactor>>), write_messages);
        app.add_systems(Update, follow.in_set(Stage(Reactor::STAGES[0])).after(Core::Stage(0)));
    }
}

/// Replaces the entities when the match is replaced or removed.
fn spawn_cells(
    mut commands: Commands,
    game: Option<ResMut<Game<Reactor>>>,
    mut entities: ResMut<CellEntities>,
) {
    let is_current = game.as_ref().map_or(entities.0.is_empty(), |game| !game.is_new);
    if is_current {
        return;
    }
    for entity in std::mem::take(&mut entities.0).into_values() {
        commands.entity(entity).try_despawn();
    }
    let Some(mut game) = game else { return };
    game.is_new = false;
    let rules = game.current().rules();
    for cell in rules.grid().cells().filter(|&cell| rules.grid().is_open(cell)) {
        let atoms = Atoms { count: 0, critical_mass: rules.critical_mass(cell) };
        entities.0.insert(cell, commands.spawn((Position(cell), atoms)).id());
    }
}

fn update_cells(
    mut commands: Commands,
    game: If<Res<Game<Reactor>>>,
    mut cells: Query<(Entity, &Position, &mut Atoms, Option<&Owner>)>,
) {
    let (rules, board) = (game.current().rules(), game.current().state());
    for (entity, position, mut atoms, owner) in &mut cells {
        let stack = rules.stack(board, position.0);
        atoms.set_if_neq(Atoms { count: stack.map_or(0, |stack| stack.atoms), ..*atoms });
        match stack.map(|stack| Owner(stack.owner)) {
            new if new.as_ref() == owner => {}
            Some(new) => _ = commands.entity(entity).insert(new),
            None => _ = commands.entity(entity).remove::<Owner>(),
        }
    }
}

fn write_messages(
    mut happened: MessageReader<Happened<Reactor>>,
    entities: Res<CellEntities>,
    mut placed: MessageWriter<Placed>,
    mut exploded: MessageWriter<Exploded>,
    mut eliminated: MessageWriter<Eliminated>,
) {
    for Happened { event, .. } in happened.read() {
        match *event {
            Event::Placed { seat, at } => {
                placed.write_batch(entities.get(at).map(|cell| Placed { seat, cell }));
            }
            Event::Wave { ref cells } => {
                let cells = cells.iter().filter_map(|&cell| entities.get(cell)).collect();
                exploded.write(Exploded { cells });
            }
            Event::Eliminated { seat } => {
                eliminated.write(Eliminated { seat });
            }
        }
    }
}
