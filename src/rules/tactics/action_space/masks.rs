//! Which numbers are legal, for programs that ask it of every unit in every round.

use super::ActionSpace;
use crate::{
    grid::Cell,
    rules::{
        Match, SeatId,
        tactics::{Battle, Order, Orders, Tactics, Target, UnitId},
    },
};

/// Gives the same as [`ActionSpace::legal`], many times as fast.
#[derive(Default)]
pub struct Masks {
    /// By kind: the mask of a unit that has someone on every cell around it. Empty until needed.
    surrounded: Vec<Vec<i8>>,
}

impl Masks {
    /// Sets the `mask` to 1 for each legal number, and to 0 for the others.
    pub fn write(
        &mut self,
        space: &ActionSpace,
        game: &Match<Tactics>,
        id: UnitId,
        mask: &mut [i8],
    ) {
        let (rules, battle) = (&**game.rules(), game.state());
        let Some(unit) = battle.unit(id) else {
            mask.fill(0);
            mask[0] = 1;
            return;
        };
        if rules.treats_kinds_alike() {
            self.surrounded.resize_with(rules.kinds.len(), Vec::new);
            let known = &mut self.surrounded[usize::from(rules.placements[id.index()].kind)];
            if known.is_empty() {
                known.resize(mask.len(), 0);
                space.mask_if_surrounded(rules, battle, id, unit.at, known);
            }
            mask.copy_from_slice(known);
        } else {
            space.mask_if_surrounded(rules, battle, id, unit.at, mask);
        }
        let naming = &mut mask[space.plain.len()..];
        match space.steps.len() {
            5 => space.rule_out_empty_cells::<5>(rules, battle, unit.at, naming),
            _ => space.rule_out_empty_cells::<9>(rules, battle, unit.at, naming),
        }
    }
}

impl ActionSpace {
    /// The order that `number` stands for, if `unit` may be given it.
    #[inline]
    pub(crate) fn legal_order(
        &self,
        game: &Match<Tactics>,
        unit: UnitId,
        number: u32,
    ) -> Option<Order> {
        self.decode(game, unit, number).ok().filter(|it| game.rules().allows(game.state(), it))
    }

    /// Replaces the `orders` with those of `numbers`, which has one for each unit of `seat`. A
    /// number that is not legal holds.
    pub(crate) fn fill_legal(
        &self,
        game: &Match<Tactics>,
        seat: SeatId,
        numbers: &[u32],
        orders: &mut Orders,
    ) {
        let units = game.rules().places_of(seat).map(UnitId);
        orders.refill(units.zip(numbers).map(|(unit, &number)| {
            self.legal_order(game, unit, number).unwrap_or(Order::hold(unit))
        }));
    }

    /// The mask has a row of steps for each attack.
    fn mask_if_surrounded(
        &self,
        rules: &Tactics,
        battle: &Battle,
        id: UnitId,
        at: Cell,
        mask: &mut [i8],
    ) {
        // Any other unit is as legal a target as the next.
        let other = UnitId(u32::from(id.0 == 0));
        let naming = self.naming.iter().map(|&(action, offset)| {
            let is_itself = rules.grid.shift(at, offset) == Some(at);
            Some(action.at(Target::Unit(if is_itself { id } else { other })))
        });
        let plain = self.plain.iter().step_by(self.steps.len()).map(|order| order.attack);

        // Which steps a unit can afford as well depends on the action, and not on its target.
        let (mut action, mut affordable) = (None, [0; 9]);
        for (attack, row) in plain.chain(naming).zip(mask.chunks_exact_mut(self.steps.len())) {
            let order = Order::hold(id).attacking(attack);
            if !rules.allows(battle, &order) {
                row.fill(0);
                continue;
            }
            if attack.is_none() || action != attack.map(|it| it.action) {
                action = attack.map(|it| it.action);
                for (is_legal, &step) in affordable.iter_mut().zip(&self.steps) {
                    *is_legal = rules.allows(battle, &order.moving(step)).into();
                }
            }
            row.copy_from_slice(&affordable[..row.len()]);
        }
    }

    /// With the length of a row known, clearing one takes no call and no branch.
    fn rule_out_empty_cells<const STEPS: usize>(
        &self,
        rules: &Tactics,
        battle: &Battle,
        at: Cell,
        naming: &mut [i8],
    ) {
        for (row, &(_, offset)) in naming.as_chunks_mut::<STEPS>().0.iter_mut().zip(&self.naming) {
            let cell = rules.grid.shift(at, offset);
            let is_taken = cell.is_some_and(|cell| rules.occupant(battle, cell).is_some());
            *row = row.map(|is_legal| is_legal & i8::from(is_taken));
        }
    }
}
