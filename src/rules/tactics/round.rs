//! What the stages of a round hand on to each other.

use super::{Battle, Order, Orders, SpellId, Tactics, Unit, UnitId, battle::Slot};
use crate::grid::{Cell, Direction, Grid};

/// A round being resolved. Its tables are reused, so a round allocates nothing after the
/// first, and only the entries that it touched are wiped, so the map's area does not matter.
#[derive(Debug, Default)]
pub struct Round {
    pub(super) steps: Vec<(UnitId, Direction)>,
    /// The orders that have an attack. They are kept whole, so that taking them is a plain copy.
    pub(crate) attacks: Vec<Order>,
    /// The steps that lead onto open ground.
    pub(super) moves: Vec<Move>,
    /// By cell: the unit that has won it.
    pub(super) claims: Vec<Slot>,
    /// By unit: whether it still expects to leave its cell.
    pub(super) leaving: Vec<bool>,
    /// Room for the units whose way is barred.
    pub(super) stopped: Vec<UnitId>,
    /// By unit: how it began the round.
    pub(super) origins: Vec<Unit>,
    /// Room for the melee attackers that have found a victim, each with it.
    pub(super) blows: Vec<(UnitId, UnitId)>,
    /// By unit: healing less damage.
    pub(super) hp_changes: Vec<i64>,
    /// By unit: one bit for each spell whose change begins next round.
    pub(super) new_changes: Vec<u16>,
    /// The spells that went off.
    pub(super) casts: Vec<(UnitId, SpellId)>,
    /// The enemies that the current reaction attack draws among.
    pub(super) nearest: Vec<UnitId>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub unit: UnitId,
    /// Where it starts, and where it would end.
    pub cells: [Cell; 2],
    /// The [indexes](Grid::index) of those cells, which every rule of movement asks for.
    indexes: [u32; 2],
}

impl Move {
    #[inline]
    pub fn new(grid: &Grid, unit: UnitId, from: Cell, to: Cell) -> Self {
        Self { unit, cells: [from, to], indexes: [from, to].map(|cell| grid.index(cell) as u32) }
    }

    #[inline]
    pub fn origin(&self) -> usize {
        self.indexes[0] as usize
    }

    #[inline]
    pub fn goal(&self) -> usize {
        self.indexes[1] as usize
    }
}

impl Round {
    #[inline]
    pub(crate) fn take(&mut self, order: Order) {
        if let Some(step) = order.step {
            self.steps.push((order.unit, step));
        }
        if order.attack.is_some() {
            self.attacks.push(order);
        }
    }

    pub(super) fn take_all(&mut self, orders: &Orders) {
        self.steps.extend_from_slice(&orders.steps);
        self.attacks.extend_from_slice(&orders.attacking);
    }

    /// Forgets the orders taken.
    pub(crate) fn clear(&mut self) {
        self.steps.clear();
        self.attacks.clear();
    }

    pub(crate) fn begin(&mut self, rules: &Tactics, battle: &Battle) {
        let units = battle.units.len();
        let spell_slots = if rules.spells.is_empty() { 0 } else { units };
        self.claims.resize(rules.grid.area(), Slot::EMPTY);
        if self.leaving.is_empty() {
            // Room for the most that any round can need.
            self.steps.reserve_exact(units.saturating_sub(self.steps.len()));
            self.attacks.reserve_exact(units.saturating_sub(self.attacks.len()));
            self.moves.reserve_exact(units);
            self.casts.reserve_exact(spell_slots);
        }
        self.leaving.resize(units, false);
        self.stopped.resize(units + 1, UnitId(0));
        self.blows.resize(units, (UnitId(0), UnitId(0)));
        self.hp_changes.resize(units, 0);
        self.new_changes.resize(spell_slots, 0);
        self.origins.clone_from(&battle.units);
    }
}

/// The tables of movement. Who moves looks random to the processor, so these do not branch on it.
impl Round {
    /// The unit that has won `cell`.
    #[inline]
    pub(super) fn claimant(&self, grid: &Grid, cell: Cell) -> Option<UnitId> {
        self.claims[grid.index(cell)].get()
    }

    /// Moves the units that are leaving, and wipes the tables for the next round.
    pub(super) fn apply_moves(&mut self, battle: &mut Battle) {
        // Every unit that tried is lifted, and then set down at one end or the other.
        for step in &self.moves {
            battle.occupants[step.origin()] = Slot::EMPTY;
            self.claims[step.goal()] = Slot::EMPTY;
        }
        for step in &self.moves {
            let moved = std::mem::take(&mut self.leaving[step.unit.index()]);
            let end = usize::from(moved);
            battle.units[step.unit.index()].at = step.cells[end];
            battle.occupants[step.indexes[end] as usize] = Slot::of(step.unit);
        }
    }

    /// Puts everyone back, so that a forecast or a bot can try other orders on the same position.
    pub(crate) fn undo_moves(&mut self, grid: &Grid, battle: &mut Battle) {
        for &Move { unit, .. } in &self.moves {
            battle.occupants[grid.index(battle.units[unit.index()].at)] = Slot::EMPTY;
        }
        for Move { unit, cells: [from, _], .. } in self.moves.drain(..) {
            battle.units[unit.index()].at = from;
            battle.occupants[grid.index(from)] = Slot::of(unit);
        }
    }
}
