//! Reaction attacks, which find their target after movement.

use super::{Action, Battle, Purpose, Tactics, Target, UnitId, scatter};
use crate::rules::Dice;

impl Tactics {
    /// The enemies that `action` on [`Target::Nearest`] draws among: of those in range and sight the
    /// nearest, and of them those with the fewest hit points. They replace what `found` holds.
    pub(crate) fn find_nearest(
        &self,
        battle: &Battle,
        unit: UnitId,
        action: Action,
        found: &mut Vec<UnitId>,
    ) {
        found.clear();
        let from = battle.units[unit.index()].at;
        let range = self.reach(self.kind(unit), action).map_or(0, |reach| reach.range);
        for distance in 1..=range {
            for offset in scatter::ring(self.grid.adjacency(), distance) {
                if let Some(cell) = self.grid.shift(from, offset)
                    && let Some(other) = self.occupant(battle, cell)
                    && self.team(other) != self.team(unit)
                    // On a small wrapping map, several offsets lead to one cell.
                    && self.grid.offset(from, cell) == offset
                    && self.aim(battle, unit, action.at(Target::Unit(other))).is_ok()
                {
                    found.push(other);
                }
            }
            let hp = |other: &UnitId| battle.units[other.index()].hp;
            if let Some(fewest) = found.iter().map(hp).min() {
                return found.retain(|other| hp(other) == fewest);
            }
        }
    }

    /// One of `found`. Each pair of units has a roll of its own, so their order does not matter.
    pub(super) fn draw_target(&self, dice: Dice, unit: UnitId, found: &[UnitId]) -> Option<UnitId> {
        let key = |unit: UnitId| self.dice_keys[unit.index()];
        let roller = |other| key(unit) ^ key(other).rotate_left(32);
        found.iter().copied().max_by_key(|&other| dice.roll(roller(other), Purpose::Target as u8))
    }
}
