//! The components that every ruleset's entities share.

use bevy::{prelude::*, reflect::impl_reflect};

use crate::{grid::Cell, rules::SeatId};

/// The cell that an entity is on.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq, Deref)]
#[reflect(Component)]
pub struct Position(pub Cell);

/// The player that an entity belongs to.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq, Deref)]
#[reflect(Component)]
pub struct Owner(pub SeatId);

// Not derived, since the rules know nothing of Bevy.
impl_reflect!(
    #[type_path = "gridlock::grid"]
    struct Cell {
        x: u16,
        y: u16,
    }
);
impl_reflect!(
    #[type_path = "gridlock::rules"]
    struct SeatId(u8);
);
