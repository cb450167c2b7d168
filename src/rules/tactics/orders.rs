//! One round's orders.

use super::{SpellId, UnitId};
use crate::grid::{Direction, Offset};

/// What an attack aims at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// That unit, wherever it ends its move.
    Unit(UnitId),
    /// The cell that far from where the attacker ends its move.
    Cell(Offset),
    /// The nearest enemy in range and sight once all have moved, at the accuracy that the
    /// scenario's `reaction` leaves. Only for weapons, and only if the scenario has that rule.
    Nearest,
}

/// A way to attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// With the melee weapon.
    Melee,
    /// With the ranged weapon.
    Shoot,
    /// With a spell.
    Cast(SpellId),
}

impl Action {
    /// This action against `target`.
    pub fn at(self, target: Target) -> Attack {
        Attack { action: self, target }
    }
}

/// An action and its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attack {
    /// How to attack.
    pub action: Action,
    /// What to attack.
    pub target: Target,
}

/// What one unit does in one round: at most one step and one attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Order {
    /// Who does it.
    pub unit: UnitId,
    /// Its step.
    pub step: Option<Direction>,
    /// Its attack.
    pub attack: Option<Attack>,
}

impl Order {
    /// The order to do nothing.
    pub fn hold(unit: UnitId) -> Self {
        Self { unit, step: None, attack: None }
    }

    /// This order with that step.
    #[must_use]
    pub fn moving(self, step: impl Into<Option<Direction>>) -> Self {
        Self { step: step.into(), ..self }
    }

    /// This order with that attack.
    #[must_use]
    pub fn attacking(self, attack: impl Into<Option<Attack>>) -> Self {
        Self { attack: attack.into(), ..self }
    }

    /// Whether it neither moves nor attacks.
    pub fn is_hold(&self) -> bool {
        self.step.is_none() && self.attack.is_none()
    }
}

/// A round's orders, at most one for each unit. Units without one hold.
///
/// Collect it from [`Order`]s; of two for the same unit, the later counts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Orders {
    // One list for each stage that reads them, both sorted by unit.
    pub(super) steps: Vec<(UnitId, Direction)>,
    /// The orders that have an attack, whole.
    pub(super) attacking: Vec<Order>,
}

impl Orders {
    /// The orders, by unit.
    pub fn iter(&self) -> impl Iterator<Item = Order> + Clone {
        let mut steps =
            self.steps.iter().map(|&(unit, step)| Order::hold(unit).moving(step)).peekable();
        let mut attacking = self.attacking.iter().copied().peekable();
        std::iter::from_fn(move || {
            let Some(attacker) = attacking.peek() else { return steps.next() };
            match steps.next_if(|step| step.unit <= attacker.unit) {
                Some(step) if step.unit < attacker.unit => Some(step),
                // An attacker's order has its step already.
                _ => attacking.next(),
            }
        })
    }
}

impl FromIterator<Order> for Orders {
    fn from_iter<I: IntoIterator<Item = Order>>(orders: I) -> Self {
        let mut orders: Vec<Order> = orders.into_iter().collect();
        if !orders.is_sorted_by(|earlier, later| earlier.unit < later.unit) {
            // The sort is stable and `dedup` keeps the first, so reversing keeps the latest.
            orders.reverse();
            orders.sort_by_key(|order| order.unit);
            orders.dedup_by_key(|order| order.unit);
        }
        let steps = orders.iter().filter_map(|order| Some((order.unit, order.step?))).collect();
        orders.retain(|order| order.attack.is_some());
        orders.shrink_to_fit();
        Self { steps, attacking: orders }
    }
}
