//! The walks that units plan. They weigh length against the cost and harm of the terrain.

use super::{Battle, Tactics, UnitId};
use crate::grid::Cell;

/// What a step weighs. Action points do not carry over, so one more weighs less than a round lost.
pub(crate) const STEP: u32 = 2;
const POINT: u32 = 1;
const HIT_POINT: u32 = 6;
/// More harm than this weighs the same, so that no walk's weight can overflow.
const MOST_HARM: i64 = 500;

impl Tactics {
    /// The action points that the unit has for terrain, once it has paid for a step. A spell that
    /// drains them will wear off, so it does not count.
    pub(crate) fn spare_points(&self, battle: &Battle, unit: UnitId) -> u32 {
        let kind = self.kind(unit);
        kind.points.max(self.stats(battle, unit).points).saturating_sub(kind.move_cost)
    }

    /// What a step onto `cell` weighs. `None` if it takes more than the `spare` points.
    pub(crate) fn step_weight(&self, cell: Cell, spare: u32) -> Option<u32> {
        let points = self.entry_cost(cell);
        if points > spare {
            return None;
        }
        let harm = (-self.terrain_hp_change(cell)).clamp(0, MOST_HARM) as u32;
        Some(STEP + POINT * points + HIT_POINT * harm)
    }

    /// The best walk to `goal`, and one clear of other units if that is no worse.
    pub(crate) fn route(&self, battle: &Battle, unit: UnitId, goal: Cell) -> Option<Vec<Cell>> {
        let spare = self.spare_points(battle, unit);
        let weigh = |walk: &[Cell]| -> Option<u32> {
            walk.iter().map(|&cell| self.step_weight(cell, spare)).sum()
        };
        let direct = self.walk(battle, unit, goal, |_| true)?;
        match self.walk(battle, unit, goal, |cell| self.occupant(battle, cell).is_none()) {
            Some(clear) if weigh(&clear) == weigh(&direct) => Some(clear),
            _ => Some(direct),
        }
    }

    /// The best walk to `goal` by way of `passable` cells. The goal itself counts as free.
    pub(super) fn walk(
        &self,
        battle: &Battle,
        unit: UnitId,
        goal: Cell,
        passable: impl Fn(Cell) -> bool,
    ) -> Option<Vec<Cell>> {
        let from = battle.unit(unit)?.at;
        if !self.grid.has_features() {
            return self.grid.path_over(from, goal, passable);
        }
        let spare = self.spare_points(battle, unit);
        self.grid.cheapest_path(from, goal, |cell| {
            if cell == goal {
                Some(STEP)
            } else if passable(cell) {
                self.step_weight(cell, spare)
            } else {
                None
            }
        })
    }
}
