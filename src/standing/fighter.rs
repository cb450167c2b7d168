//! What one unit can do from where it stands.

use crate::{
    grid::Cell,
    rules::tactics::{Action, Affects, Attack, Battle, Order, Tactics, Target, UnitId},
};

/// A unit on the map, with the position that it is in.
#[derive(Clone, Copy)]
pub struct Fighter<'a> {
    pub rules: &'a Tactics,
    pub battle: &'a Battle,
    pub id: UnitId,
    pub at: Cell,
    pub hp: u32,
}

pub fn is_weapon(action: Action) -> bool {
    !matches!(action, Action::Cast(_))
}

impl<'a> Fighter<'a> {
    /// `None` if the unit is not on the map.
    pub fn new(rules: &'a Tactics, battle: &'a Battle, id: UnitId) -> Option<Self> {
        let unit = battle.unit(id)?;
        Some(Self { rules, battle, id, at: unit.at, hp: unit.hp })
    }

    pub fn other(self, id: UnitId) -> Option<Self> {
        Self::new(self.rules, self.battle, id)
    }

    pub fn is_enemy(self, other: UnitId) -> bool {
        self.rules.team(other) != self.rules.team(self.id)
    }

    pub fn has_enemy_on(self, cell: Cell) -> bool {
        self.rules.occupant(self.battle, cell).is_some_and(|other| self.is_enemy(other))
    }

    pub fn distance(self, cell: Cell) -> u32 {
        self.rules.grid.distance(self.at, cell)
    }

    /// The enemies within `radius`, nearest first.
    pub fn enemies_within(self, radius: u32) -> Vec<Self> {
        let near = self.rules.units_near(self.battle, self.at, radius).into_iter();
        let mut enemies: Vec<_> =
            near.filter(|&id| self.is_enemy(id)).filter_map(|id| self.other(id)).collect();
        enemies.sort_by_key(|enemy| self.distance(enemy.at));
        enemies
    }

    /// Its weapons and its damaging spells, ready or not.
    pub fn harmful_actions(self) -> impl Iterator<Item = Action> + Clone {
        self.rules.actions(self.id).filter(move |&action| {
            let Action::Cast(spell) = action else { return true };
            let spell = self.rules.spell(spell);
            spell.damage > 0 && spell.heal == 0 && spell.affects != Affects::Friends
        })
    }

    /// What it fights with unless told otherwise: its weapons, or else its damaging spells.
    pub fn arms(self) -> Vec<Action> {
        let has_weapon = self.harmful_actions().any(is_weapon);
        self.harmful_actions().filter(|&action| is_weapon(action) == has_weapon).collect()
    }

    /// The furthest that any of `actions` can be aimed.
    pub fn range(self, actions: &[Action]) -> u32 {
        let kind = self.rules.kind(self.id);
        let reaches = actions.iter().filter_map(|&action| self.rules.reach(kind, action));
        reaches.map(|reach| reach.range).max().unwrap_or(0)
    }

    /// Whether any of `actions` has `target` in range and sight from `from`.
    pub fn reaches(self, actions: &[Action], from: Cell, target: Cell) -> bool {
        let (grid, kind) = (&self.rules.grid, self.rules.kind(self.id));
        let distance = grid.distance(from, target);
        let mut reaches = actions.iter().filter_map(|&action| self.rules.reach(kind, action));
        reaches.any(|reach| reach.covers(distance)) && (distance <= 1 || grid.sees(from, target))
    }

    /// Whether `action` could have `target` in reach once the unit is on `to`, wherever `target`
    /// steps.
    pub fn could_reach(self, action: Action, to: Cell, target: Self) -> bool {
        target.destinations().any(|cell| self.reaches_after_step(action, to, cell))
    }

    /// Whether `action` reaches a unit that ends on `cell`, if this one has headed for `to`.
    pub fn reaches_after_step(self, action: Action, to: Cell, cell: Cell) -> bool {
        // If the other has the cell, this one has stayed behind.
        let from = if cell == to { self.at } else { to };
        self.reaches(&[action], from, cell)
    }

    /// The order to end the round on `to`, which is its own cell or one next to it.
    pub fn order_to(self, to: Cell) -> Order {
        Order::hold(self.id).moving(self.rules.grid.direction(self.at, to))
    }

    pub fn can_step(self, to: Cell) -> bool {
        let order = self.order_to(to);
        order.step.is_some() && self.rules.allows(self.battle, &order)
    }

    /// The cells that it can afford to step onto, whoever is there now.
    pub fn steps(self) -> impl Iterator<Item = Cell> {
        let allowed = self.rules.grid.neighbours(self.at).filter(move |&(step, _)| {
            self.rules.allows(self.battle, &Order::hold(self.id).moving(step))
        });
        allowed.map(|(_, cell)| cell)
    }

    /// The cells on which it could end the round, its own first.
    pub fn destinations(self) -> impl Iterator<Item = Cell> {
        std::iter::once(self.at).chain(self.steps())
    }

    /// Whether one of its own actions is ready, and its points cover that and the step to `to`.
    pub fn can_use(self, action: Action, to: Cell) -> bool {
        if let Action::Cast(spell) = action
            && self.rules.cooldown(self.battle, self.id, spell) > 0
        {
            return false;
        }
        // The target makes no difference to the cost.
        let order = self.order_to(to).attacking(action.at(Target::Nearest));
        self.rules.cost(self.battle, &order) <= self.rules.stats(self.battle, self.id).points
    }

    /// Where it makes `action` from, if its walk leads to `next`: there if it can afford both.
    pub fn attacks_from(self, action: Action, next: Option<Cell>) -> Cell {
        match next {
            Some(next) if self.can_step(next) && self.can_use(action, next) => next,
            _ => self.at,
        }
    }

    /// The enemy that `attack` is kept up against. `None` for an attack that is made once.
    pub fn lasting_target(self, attack: Attack) -> Option<UnitId> {
        match attack.target {
            Target::Unit(target) if is_weapon(attack.action) && self.is_enemy(target) => {
                Some(target)
            }
            _ => None,
        }
    }
}
