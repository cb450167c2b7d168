//! Orders that have been found legal, so that a crowd's many like orders are judged once.

use std::num::NonZeroU64;

use super::{Action, Attack, Battle, Order, Placement, Tactics, Target};

const SLOT_BITS: u32 = 7;

/// A small cache of legal cases. It is sound only in a scenario that
/// [treats kinds alike](Tactics::treats_kinds_alike).
pub(super) struct Precedents<'a> {
    rules: &'a Tactics,
    battle: &'a Battle,
    cases: [Option<Case>; 1 << SLOT_BITS],
}

/// A kind, a step, and any weapon with the cell that it is aimed at, packed to compare at once.
type Case = NonZeroU64;

impl<'a> Precedents<'a> {
    pub fn new(rules: &'a Tactics, battle: &'a Battle) -> Self {
        Self { rules, battle, cases: [None; _] }
    }

    /// The same as [`Tactics::allows`].
    #[inline(always)]
    pub fn allow(&mut self, order: Order) -> bool {
        let Placement { kind, .. } = self.rules.placements[order.unit.index()];
        let Some(case) = case(kind, order) else { return self.rules.allows(self.battle, &order) };
        let slot =
            (case.get().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - SLOT_BITS)) as usize;
        if self.cases[slot] != Some(case) {
            std::hint::cold_path();
            if !self.rules.allows(self.battle, &order) {
                return false;
            }
            self.cases[slot] = Some(case);
        }
        true
    }
}

/// `None` if more than the kind can matter, such as whom the order names.
#[inline(always)]
fn case(kind: u16, order: Order) -> Option<Case> {
    let aim = match order.attack {
        None => 0,
        Some(Attack { action, target: Target::Cell(offset) }) => {
            let weapon = match action {
                Action::Melee => 1,
                Action::Shoot => 2,
                Action::Cast(_) => return None,
            };
            let (dx, dy) = (offset.dx.cast_unsigned(), offset.dy.cast_unsigned());
            weapon << 32 | u64::from(dy) << 16 | u64::from(dx)
        }
        Some(_) => return None,
    };
    let step = order.step.map_or(8, |step| step as u64) + 1;
    Case::new(aim << 24 | u64::from(kind) << 8 | step)
}
