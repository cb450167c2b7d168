//! Orders in a puzzle, where a unit does just what it is told: one step and one attack.

use super::{Command, Plans, commands::pick_action, fighter::Fighter};
use crate::rules::{
    Refusal,
    tactics::{Battle, Order, OrderQueue, Orders, Tactics, Target},
};

/// Nothing is added, and nobody gives way: a contest between friends may be the point.
pub fn orders(rules: &Tactics, battle: &Battle, plans: &Plans<'_>) -> Orders {
    plans.iter().map(|(&id, queue)| queue.order(rules, battle, id)).collect()
}

/// A new step keeps the attack, and a new attack the step, if the points cover both.
pub fn command(
    unit: Fighter<'_>,
    old: &OrderQueue,
    command: Command,
) -> Result<OrderQueue, Refusal> {
    let Fighter { rules, battle, id, .. } = unit;
    let (old, next) = (old.order(rules, battle, id), old.path.front().copied());
    let attack = |action: Option<_>, cell, target: Option<Target>| {
        let action = action.unwrap_or_else(|| pick_action(unit, next, cell));
        let from = unit.attacks_from(action, next);
        let target = target.unwrap_or(Target::Cell(rules.grid.offset(from, cell)));
        unit.order_to(from).attacking(action.at(target))
    };
    let order = match command {
        Command::Walk(cell) | Command::AttackMove(cell) => {
            if unit.distance(cell) > 1 {
                return Err(Refusal::new("in a puzzle, each order is for one step"));
            }
            if !rules.grid.is_open(cell) {
                return Err(Refusal::new(format!(
                    "nobody can stand on {cell}: it is not open ground"
                )));
            }
            // An attack on a cell is aimed from the end of the old step.
            let kept = old.attack.filter(|it| matches!(it.target, Target::Unit(_)));
            let both = unit.order_to(cell).attacking(kept);
            if rules.allows(battle, &both) { both } else { unit.order_to(cell) }
        }
        Command::Attack { target, action } => {
            let cell = unit.other(target).map_or(unit.at, |other| other.at);
            attack(action, cell, Some(Target::Unit(target)))
        }
        Command::AttackCell { cell, action } => attack(action, cell, None),
        Command::Chase(_) => return Err(Refusal::new("in a puzzle, each order is for one round")),
        Command::HoldFire(_) => old.attacking(None),
        Command::Clear => Order::hold(id),
    };
    rules.check_order(battle, rules.owner(id), &order)?;
    Ok(OrderQueue::of(rules, battle, order))
}
