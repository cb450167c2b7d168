//! Which orders may be given.

use super::{
    Action, Attack, Battle, Kind, Order, Orders, Tactics, Target, UnitId, precedents::Precedents,
};
use crate::{
    grid::{Adjacency, Cell, Direction, Edges, Offset},
    rules::{Refusal, SeatId},
};

/// What every way of attacking has.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    pub cost: u32,
    pub min_range: u32,
    pub range: u32,
}

impl Reach {
    pub fn covers(self, distance: u32) -> bool {
        (self.min_range..=self.range).contains(&distance)
    }
}

/// Why an order is illegal. It has no text, so that bots can try orders cheaply.
#[derive(Clone, Copy)]
enum Fault {
    NoSuchTarget,
    Diagonal,
    Immobile,
    NoReactions,
    SpellAtNearest,
    Unarmed(Action),
    TargetsItself,
    BeyondRange(Offset, u32),
    Recharging(u16),
    TooCostly { cost: u32, points: u32 },
}

impl Tactics {
    /// Refuses an order that `seat` may not give.
    #[inline]
    pub fn check_order(&self, battle: &Battle, seat: SeatId, order: &Order) -> Result<(), Refusal> {
        let Some(placement) = self.placements.get(order.unit.index()) else {
            return Err(Refusal::new("the unit is not in this scenario"));
        };
        if placement.seat != seat {
            let (unit, owner) = (self.mention(order.unit), self.header.player(placement.seat));
            return Err(Refusal::new(format!("{unit} belongs to {owner}")));
        }
        self.find_fault(battle, order).map_err(|fault| self.explain(order.unit, fault))
    }

    /// Whether `seat` may give all the `orders`.
    #[inline(never)]
    pub(super) fn allows_all(&self, battle: &Battle, seat: SeatId, orders: &Orders) -> bool {
        let (Orders { steps, attacking }, own) = (orders, self.places_of(seat));
        // Both lists are sorted, and a player's units are numbered in a row.
        let steppers = [steps.first(), steps.last()].into_iter().flatten().map(|&(unit, _)| unit);
        let attackers =
            [attacking.first(), attacking.last()].into_iter().flatten().map(|it| it.unit);
        if !steppers.chain(attackers).all(|unit| own.contains(&unit.0)) {
            return false;
        }
        let mut steps = steps.iter().map(|&(unit, step)| Order::hold(unit).moving(step));
        if !self.treats_kinds_alike() {
            return steps.all(|order| self.allows(battle, &order))
                && attacking.iter().all(|order| self.allows(battle, order));
        }
        let mut precedents = Precedents::new(self, battle);
        for order in steps {
            if !precedents.allow(order) {
                return false;
            }
        }
        for &order in attacking {
            if !precedents.allow(order) {
                return false;
            }
        }
        true
    }

    /// Whether all units of a kind may be given the same orders, wherever and whenever. Spells and
    /// terrain can set one apart.
    pub(super) fn treats_kinds_alike(&self) -> bool {
        self.spells.is_empty() && !self.grid.has_features()
    }

    /// Whether the unit's owner may give that order.
    #[inline(always)]
    pub(crate) fn allows(&self, battle: &Battle, order: &Order) -> bool {
        self.find_fault(battle, order).is_ok()
    }

    /// The action points that `order` spends.
    pub(crate) fn cost(&self, battle: &Battle, order: &Order) -> u32 {
        let kind = self.kind(order.unit);
        let attack = order.attack.and_then(|attack| self.reach(kind, attack.action));
        self.step_cost(battle, kind, order) + attack.map_or(0, |reach| reach.cost)
    }

    #[inline(always)]
    fn step_cost(&self, battle: &Battle, kind: &Kind, order: &Order) -> u32 {
        match order.step {
            None => 0,
            Some(_) if !self.grid.has_features() => kind.move_cost,
            Some(step) => kind.move_cost + self.entry_cost_of_step(battle, order.unit, step),
        }
    }

    #[inline(never)]
    fn entry_cost_of_step(&self, battle: &Battle, unit: UnitId, step: Direction) -> u32 {
        let aimed_at = battle.unit(unit).and_then(|unit| self.grid.shift(unit.at, step.offset()));
        aimed_at.map_or(0, |cell| self.entry_cost(cell))
    }

    /// The cost and range of `action`, if that kind has it.
    #[inline(always)]
    pub(crate) fn reach(&self, kind: &Kind, action: Action) -> Option<Reach> {
        match action {
            Action::Melee => {
                kind.melee.map(|weapon| Reach { cost: weapon.cost, min_range: 1, range: 1 })
            }
            Action::Shoot => kind.ranged.map(|it| Reach {
                cost: it.cost,
                min_range: it.min_range,
                range: it.range,
            }),
            Action::Cast(spell) if kind.spells.contains(&spell) => {
                let spell = self.spell(spell);
                Some(Reach { cost: spell.cost, min_range: 0, range: spell.range })
            }
            Action::Cast(_) => None,
        }
    }

    /// The ways in which the unit can attack.
    pub fn actions(&self, unit: UnitId) -> impl Iterator<Item = Action> + Clone {
        let kind = self.kind(unit);
        let weapons = [kind.melee.map(|_| Action::Melee), kind.ranged.map(|_| Action::Shoot)];
        weapons.into_iter().flatten().chain(kind.spells.iter().copied().map(Action::Cast))
    }

    /// A spread of legal orders for a unit: holding and each step onto open ground, alone and with
    /// each attack on a unit that could be in range, or on the nearest. Weapons are aimed at
    /// enemies only.
    pub fn options(&self, battle: &Battle, id: UnitId) -> Vec<Order> {
        let Some(unit) = battle.unit(id) else { return Vec::new() };
        let mut attacks = vec![None];
        for action in self.actions(id) {
            let range = self.reach(self.kind(id), action).map_or(0, |reach| reach.range);
            let is_target =
                |&other: &UnitId| !action.is_weapon() || self.team(other) != self.team(id);
            // Both may take a step before the attack.
            let near = self.units_near(battle, unit.at, range + 2).into_iter().filter(is_target);
            let before = attacks.len();
            attacks.extend(near.map(|other| Some(action.at(Target::Unit(other)))));
            if self.settings.reaction.is_some() && attacks.len() > before {
                attacks.push(Some(action.at(Target::Nearest)));
            }
        }
        let steps = self.grid.neighbours(unit.at).map(|(direction, _)| Some(direction));
        let moves = [None].into_iter().chain(steps).map(|step| Order::hold(id).moving(step));
        moves
            .flat_map(|order| attacks.iter().map(move |&attack| order.attacking(attack)))
            .filter(|order| self.allows(battle, order))
            .collect()
    }

    /// The units within `radius` of `centre`, in the scenario's order.
    pub(crate) fn units_near(&self, battle: &Battle, centre: Cell, radius: u32) -> Vec<UnitId> {
        // Whichever is fewer: the units of the battle or the cells around.
        if battle.units.len() <= 2 * (radius as usize + 1).pow(2) {
            let near =
                battle.units().filter(|(_, unit)| self.grid.distance(centre, unit.at) <= radius);
            return near.map(|(id, _)| id).collect();
        }
        let cells = self.grid.adjacency().disc(radius).filter_map(|it| self.grid.shift(centre, it));
        let mut near: Vec<_> = cells.filter_map(|cell| self.occupant(battle, cell)).collect();
        near.sort_unstable();
        near.dedup();
        near
    }

    #[inline(always)]
    fn find_fault(&self, battle: &Battle, order: &Order) -> Result<(), Fault> {
        let (kind, points) = (self.kind(order.unit), self.stats(battle, order.unit).points);
        let diagonal = order.step.is_some_and(|step| step.is_diagonal());
        // `&`, since whether a step is diagonal is a branch that the processor cannot guess.
        if diagonal & (self.grid.adjacency() == Adjacency::Four) {
            return Err(Fault::Diagonal);
        }
        if !kind.moves && order.step.is_some() {
            return Err(Fault::Immobile);
        }
        let mut cost = self.step_cost(battle, kind, order);
        if let Some(attack) = order.attack {
            let reach = self.reach(kind, attack.action).ok_or(Fault::Unarmed(attack.action))?;
            self.check_aim(battle, order.unit, attack, reach.range)?;
            cost += reach.cost;
        }
        if cost > points { Err(Fault::TooCostly { cost, points }) } else { Ok(()) }
    }

    #[inline(always)]
    fn check_aim(
        &self,
        battle: &Battle,
        unit: UnitId,
        attack: Attack,
        range: u32,
    ) -> Result<(), Fault> {
        let at_itself = match attack.target {
            Target::Unit(other) if other.index() >= self.placements.len() => {
                return Err(Fault::NoSuchTarget);
            }
            Target::Unit(other) => other == unit,
            Target::Cell(offset) if self.grid.adjacency().length(offset) > range => {
                return Err(Fault::BeyondRange(offset, range));
            }
            Target::Cell(offset) => self.is_own_cell(offset),
            Target::Nearest if self.settings.reaction.is_none() => return Err(Fault::NoReactions),
            Target::Nearest if matches!(attack.action, Action::Cast(_)) => {
                return Err(Fault::SpellAtNearest);
            }
            Target::Nearest => false,
        };
        match attack.action {
            Action::Cast(spell) => match self.cooldown(battle, unit, spell) {
                0 => Ok(()),
                rounds => Err(Fault::Recharging(rounds)),
            },
            _ if at_itself => Err(Fault::TargetsItself),
            _ => Ok(()),
        }
    }

    /// Whether `offset` ends where it began, which a full lap of a wrapping map does too.
    #[inline]
    fn is_own_cell(&self, offset: Offset) -> bool {
        offset == Offset::ZERO
            || self.grid.edges() == Edges::Wrap
                && offset.dx.unsigned_abs().is_multiple_of(self.grid.width())
                && offset.dy.unsigned_abs().is_multiple_of(self.grid.height())
    }

    #[cold]
    fn explain(&self, unit: UnitId, fault: Fault) -> Refusal {
        let reason = match fault {
            Fault::NoSuchTarget => "aims at a unit that is not in this scenario".into(),
            Fault::Diagonal => "cannot step diagonally: this map's adjacency is Four".into(),
            Fault::Immobile => "cannot move".into(),
            Fault::NoReactions => {
                "cannot attack the nearest enemy: this scenario has no `reaction` rule".into()
            }
            Fault::SpellAtNearest => {
                "cannot cast at the nearest enemy: a spell needs a target".into()
            }
            Fault::Unarmed(Action::Melee) => "has no melee weapon".into(),
            Fault::Unarmed(Action::Shoot) => "has no ranged weapon".into(),
            Fault::Unarmed(Action::Cast(_)) => "does not know that spell".into(),
            Fault::TargetsItself => "cannot attack itself or its own cell".into(),
            Fault::BeyondRange(offset, range) => {
                let length = self.grid.adjacency().length(offset);
                format!(
                    "aims at the offset {offset}: that is {length} away, beyond its range of {range}"
                )
            }
            Fault::Recharging(1) => "must wait 1 more round to cast that again".into(),
            Fault::Recharging(rounds) => {
                format!("must wait {rounds} more rounds to cast that again")
            }
            Fault::TooCostly { cost, points } => {
                format!("cannot afford that: it costs {cost} in action points, and it has {points}")
            }
        };
        Refusal::new(format!("{} {reason}", self.mention(unit)))
    }

    /// The unit as a refusal names it, for a player and a programmer alike.
    pub(crate) fn mention(&self, unit: UnitId) -> String {
        match self.display_names.get(&unit) {
            Some(name) => format!("{name} (`{}`)", self.name(unit)),
            None => format!("`{}`", self.name(unit)),
        }
    }
}
