//! Plans that last several rounds. They only yield each round's order: the rules never see them.

use std::collections::VecDeque;

use super::{Action, Attack, Battle, Order, Tactics, Target, UnitId};
use crate::{grid::Cell, rules::Refusal};

/// What a unit means to do: walk a path and make an attack, or chase another unit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OrderQueue {
    pub(crate) path: VecDeque<Cell>,
    pub(crate) attack: Option<Attack>,
    pub(crate) chase: Option<UnitId>,
    /// Under standing orders: it makes no attack unbidden.
    pub(crate) holds_fire: bool,
    /// Under standing orders: it leaves its path to fight the enemies that it meets.
    pub(crate) engages: bool,
}

impl OrderQueue {
    /// The queue that yields `order` this round, and then nothing.
    pub fn of(rules: &Tactics, battle: &Battle, order: Order) -> Self {
        let mut path = VecDeque::new();
        if let Some(unit) = battle.unit(order.unit)
            && let Some(step) = order.step
            && let Some(next) = rules.grid.step(unit.at, step)
        {
            path.push_back(next);
        }
        Self { path, attack: order.attack, ..Self::default() }
    }

    /// The standing order to go after `target` and attack it, until it leaves the map.
    pub fn chasing(target: UnitId) -> Self {
        Self { chase: Some(target), ..Self::default() }
    }

    /// Whether nothing is planned.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The cells that it has yet to step on, one a round.
    // Not `path`, which Bevy's prelude gives to every reflected type.
    #[doc(alias = "path")]
    pub fn route(&self) -> impl ExactSizeIterator<Item = Cell> + Clone {
        self.path.iter().copied()
    }

    /// The attack that it makes this round. A chase picks its own: see [`order`](Self::order).
    pub fn attack(&self) -> Option<Attack> {
        self.attack
    }

    /// The unit that it is chasing.
    pub fn chase(&self) -> Option<UnitId> {
        self.chase
    }

    /// This queue with the unit walking to `goal`, one step a round. It goes round terrain that it
    /// cannot afford, and round costly or harmful terrain where that is worth the detour.
    pub fn walking_to(
        &self,
        rules: &Tactics,
        battle: &Battle,
        id: UnitId,
        goal: Cell,
    ) -> Result<Self, Refusal> {
        let from = battle.unit(id).ok_or_else(|| Refusal::new("the unit has left the map"))?.at;
        if !rules.grid.contains(goal) || !rules.grid.is_open(goal) {
            return Err(Refusal::new(format!("nobody can stand on {goal}: it is not open ground")));
        }
        if let Some(terrain) = rules.terrain(goal)
            && terrain.enter > rules.spare_points(battle, id)
            && goal != from
        {
            let (unit, terrain) = (rules.mention(id), &terrain.name);
            return Err(Refusal::new(format!("{unit} cannot afford a step into the {terrain}")));
        }
        let path = rules.route(battle, id, goal);
        let path = path.ok_or_else(|| Refusal::new(format!("there is no way to {goal}")))?;
        Self { path: path.into(), attack: self.attack, ..Self::default() }
            .checked(rules, battle, id)
    }

    /// This queue with the unit making `attack` this round.
    pub fn attacking(
        &self,
        rules: &Tactics,
        battle: &Battle,
        id: UnitId,
        attack: Attack,
    ) -> Result<Self, Refusal> {
        Self { path: self.path.clone(), attack: Some(attack), ..Self::default() }
            .checked(rules, battle, id)
    }

    fn checked(self, rules: &Tactics, battle: &Battle, id: UnitId) -> Result<Self, Refusal> {
        rules.check_order(battle, rules.owner(id), &self.intended_order(rules, battle, id))?;
        Ok(self)
    }

    /// This round's order. It is always legal: a unit that cannot follow its plan now waits.
    pub fn order(&self, rules: &Tactics, battle: &Battle, id: UnitId) -> Order {
        let intended = self.intended_order(rules, battle, id);
        if rules.allows(battle, &intended) { intended } else { Order::hold(id) }
    }

    fn intended_order(&self, rules: &Tactics, battle: &Battle, id: UnitId) -> Order {
        let hold = Order::hold(id);
        let Some(unit) = battle.unit(id) else { return hold };
        if let Some(target) = self.chase {
            return chase(rules, battle, id, target).unwrap_or(hold);
        }
        let step = self.path.front().and_then(|&next| rules.grid.direction(unit.at, next));
        hold.moving(step).attacking(self.attack)
    }

    /// Drops what the round just played has used up. A blocked step stays, to be tried again.
    pub fn advance(&mut self, battle: &Battle, id: UnitId) {
        self.attack = None;
        if self.chase.is_some_and(|target| battle.unit(target).is_none()) {
            self.chase = None;
        }
        if let Some(unit) = battle.unit(id)
            && self.path.front() == Some(&unit.at)
        {
            self.path.pop_front();
        }
    }
}

/// Attacks `target` if it is in reach, and otherwise steps towards it, attacking if that is legal.
fn chase(rules: &Tactics, battle: &Battle, id: UnitId, target: UnitId) -> Option<Order> {
    let (from, to) = (battle.unit(id)?.at, battle.unit(target)?.at);
    let attacks = [Action::Melee, Action::Shoot].map(|action| action.at(Target::Unit(target)));
    let with_attack = |order: Order| {
        attacks
            .map(|attack| order.attacking(attack))
            .into_iter()
            .filter(|it| rules.allows(battle, it))
    };
    let lands = |order: &Order| order.attack.is_some_and(|it| rules.aim(battle, id, it).is_ok());
    if let Some(order) = with_attack(Order::hold(id)).find(lands) {
        return Some(order);
    }
    let clear = rules.walk(battle, id, to, |cell| rules.occupant(battle, cell).is_none());
    let path = clear.or_else(|| rules.walk(battle, id, to, |_| true))?;
    let advance = Order::hold(id).moving(rules.grid.direction(from, *path.first()?));
    if !rules.allows(battle, &advance) {
        // The target may yet come to it.
        return with_attack(Order::hold(id)).next();
    }
    Some(with_attack(advance).next().unwrap_or(advance))
}
