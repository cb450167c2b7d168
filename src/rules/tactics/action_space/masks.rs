//! Which numbers are legal, for programs that ask it of every unit in every round.

use super::ActionSpace;
use crate::{
    grid::{Cell, Grid, Offset},
    rules::{
        Match, SeatId,
        tactics::{Battle, Order, Orders, Tactics, Target, UnitId},
    },
};

/// Gives the same as [`ActionSpace::legal`], many times as fast.
#[derive(Clone)]
pub struct Masks {
    /// By kind: the mask of a unit that has someone on every cell around it. Empty until needed.
    surrounded: Vec<Vec<i8>>,
    /// For each attack that names a unit: how far on its cell is, in a table of the cells.
    strides: Vec<isize>,
    /// How far those cells lie along a row or a column.
    reach: u16,
}

impl Masks {
    pub fn new(rules: &Tactics, space: &ActionSpace) -> Self {
        let offsets = space.naming.iter().map(|&(_, offset)| offset);
        let stride = |it: Offset| isize::from(it.dy) * rules.grid.width() as isize + it.dx as isize;
        Self {
            surrounded: vec![Vec::new(); rules.kinds.len()],
            strides: offsets.clone().map(stride).collect(),
            reach: offsets.map(|it| it.dx.unsigned_abs()).max().unwrap_or(0),
        }
    }

    /// Sets the `mask` to 1 for each legal number, and to 0 for the others.
    #[inline]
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
        let is_inland = self.is_inland(&rules.grid, unit.at);
        let surrounded = &mut self.surrounded[usize::from(rules.placements[id.index()].kind)];
        if surrounded.is_empty() || !rules.treats_kinds_alike() {
            surrounded.resize(mask.len(), 0);
            space.mask_if_surrounded(rules, battle, id, unit.at, surrounded);
        }
        let (plain, naming) = mask.split_at_mut(space.plain.len());
        let (allowed_plain, allowed) = surrounded.split_at(plain.len());
        plain.copy_from_slice(allowed_plain);
        naming.fill(0);
        // Most cells are empty. So the others are found with no branch, and only their rows are copied.
        let (own, steps) = (rules.grid.index(unit.at), space.steps.len());
        for first in (0..space.naming.len()).step_by(64) {
            let mut taken = if is_inland {
                let is_taken =
                    |&it: &isize| battle.occupants[own.wrapping_add_signed(it)].get().is_some();
                bits(&self.strides[first..], is_taken)
            } else {
                bits(&space.naming[first..], |&(_, offset)| {
                    let cell = rules.grid.shift(unit.at, offset);
                    cell.is_some_and(|it| rules.occupant(battle, it).is_some())
                })
            };
            while taken != 0 {
                let start = (first + taken.trailing_zeros() as usize) * steps;
                match steps {
                    // With its length known, a row takes no call.
                    5 => naming[start..][..5].copy_from_slice(&allowed[start..][..5]),
                    _ => naming[start..][..steps].copy_from_slice(&allowed[start..][..steps]),
                }
                taken &= taken - 1;
            }
        }
    }

    /// Whether no attack from `cell` goes over an edge.
    fn is_inland(&self, grid: &Grid, cell: Cell) -> bool {
        let fits = |place: u16, side: u16| place >= self.reach && place + self.reach < side;
        fits(cell.x, grid.width()) && fits(cell.y, grid.height())
    }
}

/// A bit for each of the first 64 `items`, from the lowest.
#[inline(never)]
fn bits<T>(items: &[T], is_set: impl Fn(&T) -> bool) -> u64 {
    items[..items.len().min(64)].iter().rfold(0, |bits, it| 2 * bits + u64::from(is_set(it)))
}

impl ActionSpace {
    /// The order that `number` stands for, if `unit` may be given it.
    #[inline(always)]
    pub(crate) fn legal_order(
        &self,
        game: &Match<Tactics>,
        unit: UnitId,
        number: u32,
    ) -> Option<Order> {
        let order = self.decode(game, unit, number).ok()?;
        if game.rules().allows(game.state(), &order) { Some(order) } else { None }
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
}
