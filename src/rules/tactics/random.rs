//! Random orders. They are drawn, never listed, so a unit costs the same whatever it could do.

use super::{Action, Battle, Leashes, Order, Orders, Tactics, Target, UnitId};
use crate::{
    grid::{Adjacency, Cell, Offset},
    rules::{Roll, SeatId},
};

/// The cells or units that a unit looks at, before it gives up on an attack.
const GLANCES: u32 = 8;

pub(super) fn orders(
    rules: &Tactics,
    battle: &Battle,
    seat: SeatId,
    roll: &mut impl FnMut() -> Roll,
) -> Orders {
    let leashes = &Leashes::new(rules, battle, rules.header.team(seat));
    let order = |unit| {
        let at = battle.unit(unit)?.at;
        Whim { rules, battle, leashes, unit, at, roll: roll() }.order()
    };
    rules.places_of(seat).map(UnitId).filter_map(order).collect()
}

/// One unit, and the roll from which all its choices are drawn.
struct Whim<'a> {
    rules: &'a Tactics,
    battle: &'a Battle,
    leashes: &'a Leashes,
    unit: UnitId,
    at: Cell,
    roll: Roll,
}

impl Whim<'_> {
    #[inline]
    fn order(mut self) -> Option<Order> {
        let (walk, end) = self.walk()?;
        let Some((action, victim)) = self.quarry() else { return Some(walk) };
        let named = action.at(Target::Unit(victim));
        let attack = match self.roll.draw(16) {
            0 => action.at(Target::Cell(
                self.rules.grid.offset(end, self.battle.units[victim.index()].at),
            )),
            1 => action.at(Target::Nearest),
            _ => named,
        };
        // With points for only one of the two, it attacks and does not step.
        for order in
            [walk.attacking(attack), walk.attacking(named), walk.moving(None).attacking(attack)]
        {
            if self.may(&order) {
                return Some(order);
            }
        }
        Some(walk)
    }

    /// A step onto open ground, or none, and the cell that it ends on.
    #[inline]
    fn walk(&mut self) -> Option<(Order, Cell)> {
        let grid = &self.rules.grid;
        let directions = grid.adjacency().directions();
        // The place after the last direction is for staying.
        let mut place = self.roll.draw(directions.len() as u32 + 1) as usize;
        for _ in 0..=directions.len() {
            let order = Order::hold(self.unit).moving(directions.get(place).copied());
            if let Some(end) = order.step.map_or(Some(self.at), |step| grid.step(self.at, step))
                && self.may(&order)
            {
                return Some((order, end));
            }
            place = (place + 1) % (directions.len() + 1);
        }
        None
    }

    /// One of the unit's actions, and someone near enough to use it on. One time in four, it rests.
    #[inline]
    fn quarry(&mut self) -> Option<(Action, UnitId)> {
        if self.roll.draw(4) == 0 {
            return None;
        }
        let Self { rules, unit, .. } = *self;
        let place = self.roll.draw(rules.actions(unit).count() as u32);
        let action = rules.actions(unit).nth(place as usize)?;
        let range = rules.reach(rules.kind(unit), action)?.range;
        let victim = if action.is_weapon() {
            // A step may yet bring it within range.
            let team = rules.team(unit);
            self.someone_within(range + 1, |other| rules.team(other) != team)?
        } else {
            // Now and then it casts on itself.
            let other = self.someone_within(range, |other| other != unit);
            if self.roll.draw(8) == 0 { unit } else { other? }
        };
        Some((action, victim))
    }

    /// Someone else. It glances at the cells around or at the units of the battle, whichever are fewer.
    #[inline]
    fn someone_within(
        &mut self,
        radius: u32,
        is_wanted: impl Fn(UnitId) -> bool,
    ) -> Option<UnitId> {
        let Self { rules, battle, at, .. } = *self;
        let units = battle.units.len() as u32;
        if units > 2 * (radius + 1).pow(2) {
            for _ in 0..GLANCES {
                let Some(cell) = rules.grid.shift(at, self.offset_within(radius)) else { continue };
                // An empty cell counts as the unit's own, which saves a branch.
                let other = battle.occupants[rules.grid.index(cell)].unwrap_or(self.unit);
                if is_wanted(other) {
                    return Some(other);
                }
            }
            return None;
        }
        let is_near =
            |other| battle.unit(other).is_some_and(|it| rules.grid.distance(at, it.at) <= radius);
        // Evenly spaced, because an army's units are listed together.
        let (first, stride) = (self.roll.draw(units), units.div_ceil(GLANCES) as usize);
        let mut others = (first..first + units).step_by(stride).map(|it| UnitId(it % units));
        others.find(|&other| is_wanted(other) && is_near(other))
    }

    #[inline]
    fn offset_within(&mut self, radius: u32) -> Offset {
        let mut either_way = |most: u32| self.roll.draw(2 * most + 1) as i16 - most as i16;
        let dy = either_way(radius);
        let across = match self.rules.grid.adjacency() {
            Adjacency::Four => radius - u32::from(dy.unsigned_abs()),
            Adjacency::Eight => radius,
        };
        Offset::new(either_way(across), dy)
    }

    #[inline(always)]
    fn may(&self, order: &Order) -> bool {
        self.leashes.allow(order) && self.rules.allows(self.battle, order)
    }
}
