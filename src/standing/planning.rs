//! A round's orders from the queues: first everyone's step, and then an attack to go with it.

use super::{
    Plans,
    fighter::{Fighter, is_weapon},
    intent::chasing_arms,
    literal,
    targets::{Prospect, Targets, best, hurts_friends},
    traffic,
};
use crate::{
    grid::Cell,
    rules::tactics::{Action, Attack, Battle, OrderQueue, Orders, Tactics, Target},
};

/// This round's orders, which are always legal. No seat's orders depend on another's plans.
pub fn orders(rules: &Tactics, battle: &Battle, plans: &Plans<'_>) -> Orders {
    if rules.puzzle.is_some() {
        return literal::orders(rules, battle, plans);
    }
    let mut orders = Vec::new();
    for seat in rules.header.seat_ids() {
        let own = plans.iter().filter(|&(&id, _)| rules.owner(id) == seat);
        let units: Vec<_> = own
            .filter_map(|(&id, &queue)| Some((Fighter::new(rules, battle, id)?, queue)))
            .collect();
        let mut moves = traffic::destinations(&units);
        let mut targets = Targets::new(moves.iter().map(|&(.., to)| to).collect());
        // Those who choose freely go last, and so know which enemies are taken care of.
        moves.sort_by_key(|(_, queue, _)| queue.attack.is_none() && queue.chase.is_none());
        for (unit, queue, to) in moves {
            let step = unit.order_to(to);
            let armed = step.attacking(attack(&mut targets, unit, queue, to));
            orders.push(if rules.allows(battle, &armed) { armed } else { step });
        }
    }
    Orders::from_iter(orders)
}

/// The attack that `unit` makes once it is on `to`.
fn attack(
    targets: &mut Targets,
    unit: Fighter<'_>,
    queue: &OrderQueue,
    to: Cell,
) -> Option<Attack> {
    if let Some(attack) = queue.attack
        && queue.chase.is_none()
        && unit.lasting_target(attack).is_none()
    {
        return Some(aimed_from(unit, queue, attack, to));
    }
    let ordered = ordered_prospect(targets, unit, queue, to);
    // A chaser that has yet to catch up strikes at whoever it passes.
    let is_firm = ordered.is_some_and(|it| it.is_likely() || queue.chase.is_none());
    if !is_firm && let Some(attack) = own_choice(targets, unit, queue, to) {
        return Some(attack);
    }
    let ordered = ordered?;
    targets.count_on(ordered);
    Some(ordered.attack())
}

/// `attack` on the cell that was meant, even if the unit cannot take the step that it had planned.
fn aimed_from(unit: Fighter<'_>, queue: &OrderQueue, attack: Attack, to: Cell) -> Attack {
    let grid = &unit.rules.grid;
    let planned = unit.attacks_from(attack.action, queue.path.front().copied());
    if let Target::Cell(offset) = attack.target
        && let Some(cell) = grid.shift(planned, offset)
    {
        return attack.action.at(Target::Cell(grid.offset(to, cell)));
    }
    attack
}

/// The attack on the enemy that the unit has been set on, if that could be in reach.
fn ordered_prospect(
    targets: &mut Targets,
    unit: Fighter<'_>,
    queue: &OrderQueue,
    to: Cell,
) -> Option<Prospect> {
    let target = match queue.attack {
        // An attack that is made once is saved until the chase has ended.
        Some(attack) => unit.lasting_target(attack)?,
        None => queue.chase?,
    };
    let prospects = targets.against(unit, to, &chasing_arms(unit, queue), unit.other(target)?);
    best(prospects.into_iter().filter(|it| it.is_safe || is_weapon(it.action)))
}

/// The attack that the unit makes unbidden, if an enemy could be in reach.
fn own_choice(
    targets: &mut Targets,
    unit: Fighter<'_>,
    queue: &OrderQueue,
    to: Cell,
) -> Option<Attack> {
    let Fighter { rules, battle, .. } = unit;
    // A lesson must come out as it is told.
    let is_lesson = rules.prompt(battle).is_some();
    if queue.holds_fire || is_lesson && !queue.engages {
        return None;
    }
    let mut arms = unit.arms();
    arms.retain(|&action| queue.engages || is_free_to_use(unit, action));
    let prospects = targets.around(unit, to, &arms);
    let choice = best(prospects.iter().copied().filter(|it| it.is_safe))?;
    targets.count_on(choice);

    let nearest = prospects.iter().find(|it| it.action == choice.action);
    let may_react = rules.settings.reaction.is_some()
        && is_weapon(choice.action)
        && nearest.is_some_and(|it| it.is_safe);
    // A named target is hit more often, which pays when it can hardly get away.
    if may_react && !(queue.engages && choice.is_sure()) {
        return Some(choice.action.at(Target::Nearest));
    }
    Some(choice.attack())
}

/// Whether `action` spends nothing that the player might be saving, and is no danger to friends.
fn is_free_to_use(unit: Fighter<'_>, action: Action) -> bool {
    let Action::Cast(spell) = action else { return true };
    unit.rules.spell(spell).cooldown == 0 && !hurts_friends(unit, action)
}
