//! Tactics units as entities, and what happens to them as messages.
//!
//! Each message is written in the [`Stage`] in which it happens, or in [`TurnSet::Judge`], once the
//! components are up to date. Its `unit` is the one that acted. For the order of events of
//! different kinds, read [`Happened`](super::Happened).

mod messages;
mod queues;
mod units;

use bevy::prelude::*;

pub use messages::*;
pub use queues::Queue;
pub(crate) use queues::StandingOrders;
pub use units::{HitPoints, Mirror, OffMap, UnitEntities, UnitKind};

use super::{Core, MatchPlugin, Stage, TurnResolved, TurnSet};
use crate::rules::{Ruleset, tactics::Tactics};

/// Runs matches of Tactics, with an entity for each unit, which [`UnitEntities`] finds.
///
/// It has an [`Owner`](super::Owner), a [`UnitKind`], a [`Position`](super::Position),
/// [`HitPoints`] and a [`Name`]. On the map it also has a [`Mirror`] and a [`Queue`], and then for a
/// few frames [`OffMap`] in their place. A reserve has no entity until it arrives.
#[derive(Default)]
#[non_exhaustive]
pub struct TacticsPlugin;

impl Plugin for TacticsPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((MatchPlugin::<Tactics>::default(), units::plugin, messages::plugin));
        app.init_resource::<queues::Edited>().register_type::<Queue>();

        // So often, that a confirmation is sealed before any later schedule can edit a queue.
        app.add_systems(PreUpdate, (units::spawn, units::despawn_gone, queues::read).chain());
        app.add_systems(Update, queues::read.after(TurnSet::Plan).before(TurnSet::Commit));
        app.add_systems(Last, (queues::read, queues::write_plans).chain().before(Core::Save));

        for (index, &name) in Tactics::STAGES.iter().enumerate() {
            app.add_systems(Update, follow.in_set(Stage(name)).after(Core::Stage(index)));
        }
        let after_judging = (follow, queues::advance.run_if(on_message::<TurnResolved>));
        app.add_systems(Update, after_judging.chain().in_set(TurnSet::Judge).after(Core::Judge));
    }
}

/// Brings the entities up to date with a stage, and tells of its events.
fn follow(world: &mut World) -> Result {
    // One instance for all the stages, so that each event is read once.
    world.run_system_cached(units::spawn_arrivals)?;
    world.run_system_cached(messages::write)?;
    Ok(world.run_system_cached(units::update)?)
}
