//! One round's orders.

use super::{SpellId, UnitId, branchless::Sieve};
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

    #[inline]
    pub(super) fn is_weapon(self) -> bool {
        !matches!(self, Self::Cast(_))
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

    /// Becomes `orders`, which are sorted by unit. It keeps room for all of them to step and attack.
    pub(super) fn refill(&mut self, orders: impl ExactSizeIterator<Item = Order>) {
        self.steps.clear();
        self.steps.reserve_exact(orders.len());
        self.attacking.clear();
        self.attacking.reserve_exact(orders.len());
        orders.for_each(|order| self.push(order));
    }

    /// As [`refill`](Self::refill) but with no branch, where each unit does as its model does.
    #[inline]
    pub(super) fn copy<'a>(&mut self, models: impl ExactSizeIterator<Item = (UnitId, &'a Order)>) {
        self.steps.resize(models.len(), (UnitId(0), Direction::North));
        self.attacking.resize(models.len(), Order::hold(UnitId(0)));
        let (mut steps, mut attacking) =
            (Sieve::new(&mut self.steps), Sieve::new(&mut self.attacking));
        for (unit, model) in models {
            steps.push_if(model.step.is_some(), (unit, model.step.unwrap_or(Direction::North)));
            // Changed where it lies, an order is copied whole and not field by field.
            attacking.push_if(model.attack.is_some(), *model).unit = unit;
        }
        let (steps, attacking) = (steps.kept().len(), attacking.kept().len());
        self.steps.truncate(steps);
        self.attacking.truncate(attacking);
    }

    /// Adds the order of a unit that comes after all the others.
    #[inline]
    fn push(&mut self, order: Order) {
        if let Some(step) = order.step {
            self.steps.push((order.unit, step));
        }
        if order.attack.is_some() {
            self.attacking.push(order);
        }
    }

    fn from_unsorted(mut orders: Vec<Order>) -> Self {
        // The sort is stable and `dedup` keeps the first, so reversing keeps the latest.
        orders.reverse();
        orders.sort_by_key(|order| order.unit);
        orders.dedup_by_key(|order| order.unit);
        let mut sorted = Self::default();
        orders.into_iter().for_each(|order| sorted.push(order));
        sorted
    }
}

impl FromIterator<Order> for Orders {
    fn from_iter<I: IntoIterator<Item = Order>>(orders: I) -> Self {
        let (mut orders, mut sorted, mut last) = (orders.into_iter(), Self::default(), None);
        while let Some(order) = orders.next() {
            if last.replace(order.unit) >= Some(order.unit) {
                return Self::from_unsorted(sorted.iter().chain([order]).chain(orders).collect());
            }
            sorted.push(order);
        }
        sorted
    }
}
