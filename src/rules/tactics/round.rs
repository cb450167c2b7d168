//! What the stages of a round hand on to each other.

use super::{Attack, Battle, Order, Orders, SpellId, Tactics, UnitId, battle::Slot};
use crate::grid::{Cell, Direction};

/// A round being resolved. Its tables are reused, so a round allocates nothing after the
/// first, and only the entries that it touched are wiped, so the map's area does not matter.
#[derive(Debug, Default)]
pub struct Round {
    pub(super) steps: Vec<(UnitId, Direction)>,
    pub(crate) attacks: Vec<(UnitId, Attack)>,
    /// The steps that lead onto open ground.
    pub(super) moves: Vec<Move>,
    /// By cell: the unit that has won it.
    pub(super) claims: Vec<Slot>,
    /// By unit: whether it still expects to leave its cell.
    pub(super) leaving: Vec<bool>,
    /// By unit: where it began the round.
    pub(super) origins: Vec<Cell>,
    /// By unit: healing less damage.
    pub(super) hp_changes: Vec<i64>,
    /// By unit: one bit for each spell whose change begins next round.
    pub(super) enchantments: Vec<u16>,
    /// The spells that went off.
    pub(super) casts: Vec<(UnitId, SpellId)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub unit: UnitId,
    pub from: Cell,
    pub to: Cell,
}

impl Round {
    #[inline]
    pub(crate) fn take(&mut self, order: Order) {
        if let Some(step) = order.step {
            self.steps.push((order.unit, step));
        }
        if let Some(attack) = order.attack {
            self.attacks.push((order.unit, attack));
        }
    }

    pub(super) fn take_all(&mut self, orders: &Orders) {
        self.steps.extend_from_slice(&orders.steps);
        self.attacks
            .extend(orders.attacking.iter().filter_map(|order| Some((order.unit, order.attack?))));
    }

    /// Forgets the orders taken.
    pub(crate) fn clear(&mut self) {
        self.steps.clear();
        self.attacks.clear();
    }

    pub(crate) fn begin(&mut self, rules: &Tactics, battle: &Battle) {
        let units = battle.units.len();
        self.claims.resize(rules.grid.area(), Slot::EMPTY);
        if self.leaving.is_empty() {
            // Room for the most that any round can need.
            self.steps.reserve_exact(units.saturating_sub(self.steps.len()));
            self.attacks.reserve_exact(units.saturating_sub(self.attacks.len()));
            self.moves.reserve_exact(units);
            self.casts.reserve_exact(if rules.spells.is_empty() { 0 } else { units });
        }
        self.leaving.resize(units, false);
        self.hp_changes.resize(units, 0);
        self.enchantments.resize(if rules.spells.is_empty() { 0 } else { units }, 0);
        self.origins.clear();
        self.origins.extend(battle.units.iter().map(|unit| unit.at));
    }
}
