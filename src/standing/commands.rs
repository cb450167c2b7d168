//! What a player tells a group to do, and the queues that come of it.

use super::{
    Plans,
    fighter::{Fighter, is_weapon},
    formation, literal, orders,
};
use crate::{
    grid::Cell,
    rules::{
        Refusal,
        tactics::{Action, Attack, Battle, Order, OrderQueue, Tactics, Target, UnitId},
    },
};

/// What a group is told to do. Without an `action`, each unit picks one that is meant for enemies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Walk(Cell),
    /// Walk, but fight whatever comes near.
    AttackMove(Cell),
    Attack {
        target: UnitId,
        action: Option<Action>,
    },
    AttackCell {
        cell: Cell,
        action: Option<Action>,
    },
    Chase(UnitId),
    HoldFire(bool),
    Clear,
}

/// The new queues of those in `group` that can obey, or the first refusal if none can. A friend
/// who has to make way gets one too.
pub fn command(
    rules: &Tactics,
    battle: &Battle,
    plans: &Plans<'_>,
    group: &[UnitId],
    command: Command,
) -> Result<Vec<(UnitId, OrderQueue)>, Refusal> {
    if let Command::Walk(cell) | Command::AttackMove(cell) | Command::AttackCell { cell, .. } =
        command
        && !rules.grid.contains(cell)
    {
        return Err(Refusal::new(format!("{cell} is not on the map")));
    }
    let group: Vec<_> = group.iter().filter_map(|&id| Fighter::new(rules, battle, id)).collect();
    let is_alone = group.len() == 1;
    let places = match command {
        Command::Walk(goal) | Command::AttackMove(goal) if !is_alone => {
            Some(formation::places(plans, &group, goal))
        }
        _ => None,
    };
    let route = |unit: Fighter<'_>, goal| match &places {
        Some(places) => route_in_group(unit, places.get(&unit.id).copied(), goal),
        None => route(unit, goal),
    };

    let empty = OrderQueue::default();
    let (mut queues, mut refusal) = (Vec::new(), None);
    for &unit in &group {
        let old = plans.get(&unit.id).copied().unwrap_or(&empty);
        let new = match command {
            _ if rules.puzzle.is_some() => literal::command(unit, old, command),
            Command::Walk(goal) => route(unit, goal).map(|walk| walking(old, walk)),
            Command::AttackMove(goal) => route(unit, goal).map(|walk| OrderQueue {
                engages: !super::upkeep::is_closing_on_a_goal(&walk.path, unit),
                ..walk
            }),
            Command::Attack { target, action } => {
                attacking(unit, plans, old, target, action, is_alone)
            }
            Command::AttackCell { cell, action } => attacking_cell(unit, old, cell, action),
            Command::Chase(target) => chasing(unit, old, target),
            Command::HoldFire(true) => {
                Ok(OrderQueue { path: old.path.clone(), holds_fire: true, ..empty.clone() })
            }
            Command::HoldFire(false) => Ok(OrderQueue { holds_fire: false, ..old.clone() }),
            Command::Clear => Ok(empty.clone()),
        };
        match new {
            Ok(queue) => queues.push((unit.id, queue)),
            Err(why) => _ = refusal.get_or_insert(why),
        }
    }
    if let (Command::Walk(goal), &[unit], None) = (command, &group[..], &refusal) {
        queues.extend(making_way(unit, plans, goal));
    }
    match refusal {
        Some(why) if queues.is_empty() => Err(why),
        _ => Ok(queues),
    }
}

/// A step onto a friend who would stay there is meant as a swap. This is the friend's half of it.
fn making_way(unit: Fighter<'_>, plans: &Plans<'_>, goal: Cell) -> Option<(UnitId, OrderQueue)> {
    let Fighter { rules, battle, .. } = unit;
    let friend = unit.other(rules.occupant(battle, goal)?)?;
    let old = plans.get(&friend.id).filter(|old| old.path.is_empty())?;
    let may_swap = rules.puzzle.is_none()
        && rules.owner(friend.id) == rules.owner(unit.id)
        && unit.distance(goal) == 1
        && unit.can_step(goal)
        && friend.can_step(unit.at);
    let stays = |order: Order| order.unit != friend.id || order.step.is_none();
    let step = OrderQueue { path: [unit.at].into(), ..OrderQueue::default() };
    (may_swap && orders(rules, battle, plans).iter().all(stays))
        .then(|| (friend.id, walking(old, step)))
}

/// The queue that only walks to `goal`.
fn route(unit: Fighter<'_>, goal: Cell) -> Result<OrderQueue, Refusal> {
    OrderQueue::default().walking_to(unit.rules, unit.battle, unit.id, goal)
}

fn route_in_group(
    unit: Fighter<'_>,
    place: Option<Cell>,
    goal: Cell,
) -> Result<OrderQueue, Refusal> {
    let Some(place) = place else {
        // Whatever would stop it on its own is the better reason.
        route(unit, goal)?;
        let unit = unit.rules.mention(unit.id);
        return Err(Refusal::new(format!("there is no room for {unit} near {goal}")));
    };
    match formation::straight_walk(unit, place) {
        Some(walk) => Ok(OrderQueue { path: walk.into(), ..OrderQueue::default() }),
        None => route(unit, place),
    }
}

/// A walk calls off a fight, or a unit that had fled would turn back. A spell on a unit stays.
fn walking(old: &OrderQueue, walk: OrderQueue) -> OrderQueue {
    let stays = |attack: &Attack| {
        old.chase.is_none() && !is_weapon(attack.action) && matches!(attack.target, Target::Unit(_))
    };
    OrderQueue { attack: old.attack.filter(stays), holds_fire: old.holds_fire, ..walk }
}

fn chasing(unit: Fighter<'_>, old: &OrderQueue, target: UnitId) -> Result<OrderQueue, Refusal> {
    find(unit, target)?;
    if !unit.is_enemy(target) {
        return Err(Refusal::new("only an enemy can be chased"));
    }
    Ok(OrderQueue { engages: old.engages, ..OrderQueue::chasing(target) })
}

fn attacking(
    unit: Fighter<'_>,
    plans: &Plans<'_>,
    old: &OrderQueue,
    target: UnitId,
    named: Option<Action>,
    is_alone: bool,
) -> Result<OrderQueue, Refusal> {
    let target = find(unit, target)?;
    if named.is_none() && !unit.is_enemy(target.id) {
        return Err(Refusal::new("only an enemy can be attacked"));
    }
    let next = old.path.front().copied();
    let action = named.unwrap_or_else(|| pick_action(unit, next, target.at));
    let attack = action.at(Target::Unit(target.id));
    let from = unit.attacks_from(action, next);
    let is_lasting = unit.lasting_target(attack).is_some();

    // Left to itself, a unit fights on with its arms as they come ready.
    let uses_its_arms = named.is_none() && unit.arms().contains(&action);
    if !uses_its_arms {
        check(unit, unit.at, attack)?;
    }
    let could_reach = if unit.is_enemy(target.id) {
        unit.could_reach(action, from, target)
    } else {
        let planned = plans.get(&target.id).and_then(|queue| queue.path.front().copied());
        target.id == unit.id || unit.reaches(&[action], from, planned.unwrap_or(target.at))
    };
    let charges = is_alone && !old.engages && from != unit.at;
    let is_made_once = !is_lasting && !uses_its_arms;
    if could_reach && (charges || is_made_once) {
        return Ok(with_attack(old, attack));
    }
    Ok(OrderQueue {
        attack: if uses_its_arms { None } else { Some(attack) },
        engages: old.engages,
        ..OrderQueue::chasing(target.id)
    })
}

fn attacking_cell(
    unit: Fighter<'_>,
    old: &OrderQueue,
    cell: Cell,
    named: Option<Action>,
) -> Result<OrderQueue, Refusal> {
    let next = old.path.front().copied();
    let action = named.unwrap_or_else(|| pick_action(unit, next, cell));
    let from = unit.attacks_from(action, next);
    let attack = action.at(Target::Cell(unit.rules.grid.offset(from, cell)));
    check(unit, from, attack)?;
    Ok(with_attack(old, attack))
}

/// The walk of `old`, with `attack`.
fn with_attack(old: &OrderQueue, attack: Attack) -> OrderQueue {
    OrderQueue { attack: Some(attack), chase: None, holds_fire: false, ..old.clone() }
}

/// The first action that is meant for enemies, has `target` in range and can be afforded. A unit
/// with none gets one that is refused with the reason.
pub(super) fn pick_action(unit: Fighter<'_>, next: Option<Cell>, target: Cell) -> Action {
    let best = unit.harmful_actions().min_by_key(|&action| {
        let from = unit.attacks_from(action, next);
        let is_usable = unit.can_use(action, from);
        let lands = is_usable && unit.reaches(&[action], from, target);
        (!lands, !is_usable, from == unit.at)
    });
    best.unwrap_or(Action::Melee)
}

fn find<'a>(unit: Fighter<'a>, target: UnitId) -> Result<Fighter<'a>, Refusal> {
    unit.other(target).ok_or_else(|| Refusal::new("the target has left the map"))
}

fn check(unit: Fighter<'_>, from: Cell, attack: Attack) -> Result<(), Refusal> {
    let order = unit.order_to(from).attacking(attack);
    unit.rules.check_order(unit.battle, unit.rules.owner(unit.id), &order)
}
