//! Players of Tactics with one idea each.

use gridlock::{
    bots::BotRng,
    grid::{Cell, DistanceField},
    odds::Forecast,
    report::Report,
    rules::{
        Ruleset, View,
        tactics::{Action, Order, Orders, Tactics, Target, UnitId},
    },
};

pub type Script = fn(View<'_, Tactics>, BotRng) -> Orders;

pub const ALL: [(&str, Script); 7] = [
    ("stand", stand),
    ("pack", pack),
    ("kite", kite),
    ("rush", rush),
    ("keeper", keeper),
    ("reply", reply),
    ("lurk", lurk),
];

/// Never moves, and attacks whoever is nearest.
fn stand(view: View<'_, Tactics>, _: BotRng) -> Orders {
    own_units(view).map(|(id, at)| armed(view, Order::hold(id), at)).collect()
}

/// Everyone goes for the enemy with the fewest hit points.
fn pack(view: View<'_, Tactics>, rng: BotRng) -> Orders {
    let weakest = enemies(view, team_of(view)).min_by_key(|&(id, _)| hp(view, id));
    let prey = DistanceField::new(view.rules.grid(), weakest.map(|(_, at)| at));
    march(view, rng, |_| &prey, Haste::StopToShoot)
}

/// Keeps three steps from the enemy, and shoots from there.
fn kite(view: View<'_, Tactics>, mut rng: BotRng) -> Orders {
    let grid = view.rules.grid();
    let danger = DistanceField::new(grid, enemies(view, team_of(view)).map(|(_, at)| at));
    let order = |(id, at)| {
        let away = grid.neighbours(at).max_by_key(|&(_, cell)| (danger.get(cell), rng.roll()));
        match away {
            Some((step, to)) if danger.get(at).is_some_and(|steps| steps < 3) => {
                armed(view, legal(view, Order::hold(id).moving(step)), to)
            }
            _ => armed(view, Order::hold(id), at),
        }
    };
    own_units(view).map(order).collect()
}

/// Everyone runs for the goal, or at the enemy if there is none.
fn rush(view: View<'_, Tactics>, rng: BotRng) -> Orders {
    let (goal, haste) = goal(view);
    march(view, rng, |_| &goal, haste)
}

/// The toughest unit stays home, and the rest run for the goal.
fn keeper(view: View<'_, Tactics>, rng: BotRng) -> Orders {
    let (goal, haste) = goal(view);
    let toughest = own_units(view).max_by_key(|&(id, _)| view.rules.kind(id).hp).map(|(id, _)| id);
    let home =
        DistanceField::new(view.rules.grid(), goal_cells(view, |team| team != team_of(view)));
    march(view, rng, |id| if Some(id) == toughest { &home } else { &goal }, haste)
}

/// Assumes that every enemy advances and attacks, and gives each unit in turn its best reply.
fn reply(view: View<'_, Tactics>, mut rng: BotRng) -> Orders {
    let View { rules, state, .. } = view;
    let grid = rules.grid();
    let theirs = DistanceField::new(grid, enemies(view, team_of(view)).map(|(_, at)| at));
    let friends = state.units().filter(|&(id, _)| team(view, id) == team_of(view));
    let ours = DistanceField::new(grid, friends.map(|(_, unit)| unit.at));
    let mut orders = Vec::new();
    for (id, unit) in state.units() {
        let field = if team(view, id) == team_of(view) { &theirs } else { &ours };
        orders.push((
            unit.at,
            advance(view, (id, unit.at), field, Haste::StopToShoot, &[], &mut rng).0,
        ));
    }
    let (goal, _) = goal(view);
    for place in 0..orders.len() {
        let (at, Order { unit, .. }) = orders[place];
        if rules.owner(unit) != view.seat || theirs.get(at).is_none_or(|steps| steps > 7) {
            continue;
        }
        let mut near: Vec<_> = orders.iter().filter(|(_, other)| other.unit != unit).collect();
        near.sort_by_key(|&&(other, _)| grid.distance(at, other));
        let others: Vec<_> = near.iter().take(13).map(|&&(_, order)| order).collect();
        let mut worth = |&option: &Order| {
            let round = others.iter().copied().chain([option]).collect();
            let forecast = Forecast::new(rules, state, &round).expect("the orders are legal");
            let mut worth = f64::from(rng.roll().below(10));
            for (&id, prospect) in &forecast.units {
                let change = prospect.mean_hp() - f64::from(hp(view, id)) - 5.0 * prospect.death();
                worth += 1000.0 * if team(view, id) == team_of(view) { change } else { -change };
            }
            let steps = |cell| f64::from(goal.get(cell).unwrap_or(0));
            for (&cell, chance) in forecast.units.get(&unit).into_iter().flat_map(|it| &it.cells) {
                worth += 150.0 * chance * (steps(at) - steps(cell));
            }
            worth as i64
        };
        let best = rules.options(state, unit).into_iter().max_by_key(&mut worth);
        orders[place].1 = best.unwrap_or(Order::hold(unit));
    }
    orders.iter().map(|&(_, order)| order).filter(|it| rules.owner(it.unit) == view.seat).collect()
}

/// Stands for five rounds, so that it is taken for `stand`, and then is `rush`.
///
/// Tune nothing against this one: it is the check on what was tuned against the others.
fn lurk(view: View<'_, Tactics>, rng: BotRng) -> Orders {
    if view.state.rounds_played() < 5 { stand(view, rng) } else { rush(view, rng) }
}

#[derive(Clone, Copy, PartialEq)]
enum Haste {
    StopToShoot,
    Run,
}

fn team_of(view: View<'_, Tactics>) -> u64 {
    view.rules.header().team(view.seat).0.into()
}

fn team(view: View<'_, Tactics>, id: UnitId) -> u64 {
    view.rules.team(id).0.into()
}

fn hp(view: View<'_, Tactics>, id: UnitId) -> u32 {
    view.state.unit(id).map_or(0, |unit| unit.hp)
}

fn own_units(view: View<'_, Tactics>) -> impl Iterator<Item = (UnitId, Cell)> {
    let own = view.state.units().filter(move |&(id, _)| view.rules.owner(id) == view.seat);
    own.map(|(id, unit)| (id, unit.at))
}

fn enemies(view: View<'_, Tactics>, of: u64) -> impl Iterator<Item = (UnitId, Cell)> {
    view.state.units().filter(move |&(id, _)| team(view, id) != of).map(|(id, unit)| (id, unit.at))
}

/// The cells on which the teams that `count` win.
fn goal_cells(view: View<'_, Tactics>, counts: impl Fn(u64) -> bool) -> Vec<Cell> {
    let rules = view.rules;
    let bases = rules.bases().filter(|(_, owner)| !counts(owner.0.into()));
    let exits = rules.exits().filter(|(_, team)| counts(team.0.into()));
    let mut cells: Vec<_> = bases.chain(exits).map(|(cell, _)| cell).collect();
    let info = rules.scenario_json();
    for trigger in info["triggers"].as_array().into_iter().flatten() {
        let effect = &trigger["then"][0];
        if effect["type"] == "win" && effect["team"].as_u64().is_some_and(&counts) {
            let named = serde_json::from_value::<Vec<Cell>>(trigger["when"]["cells"].clone());
            cells.extend(named.unwrap_or_default());
        }
    }
    cells
}

fn goal(view: View<'_, Tactics>) -> (DistanceField<'_>, Haste) {
    let cells = goal_cells(view, |team| team == team_of(view));
    if cells.is_empty() {
        let enemies = enemies(view, team_of(view)).map(|(_, at)| at);
        return (DistanceField::new(view.rules.grid(), enemies), Haste::StopToShoot);
    }
    (DistanceField::new(view.rules.grid(), cells), Haste::Run)
}

/// Everyone goes down their field, the front rank first, and no two to one cell.
fn march<'a>(
    view: View<'_, Tactics>,
    mut rng: BotRng,
    field: impl Fn(UnitId) -> &'a DistanceField<'a>,
    haste: Haste,
) -> Orders {
    let mut units: Vec<_> = own_units(view).collect();
    units.sort_by_cached_key(|&(id, at)| (field(id).get(at), rng.roll()));
    let mut taken = Vec::new();
    let order = |(id, at)| {
        let (order, to) = advance(view, (id, at), field(id), haste, &taken, &mut rng);
        taken.push(to);
        order
    };
    units.into_iter().map(order).collect()
}

/// A step down the `field` with an attack, and where it leads.
fn advance(
    view: View<'_, Tactics>,
    (id, at): (UnitId, Cell),
    field: &DistanceField<'_>,
    haste: Haste,
    taken: &[Cell],
    rng: &mut BotRng,
) -> (Order, Cell) {
    let View { rules, state, .. } = view;
    let standing = armed(view, Order::hold(id), at);
    let has_a_shot = standing.attack.is_some_and(|attack| {
        let Target::Unit(target) = attack.target else { return false };
        let there = state.unit(target).map_or(at, |unit| unit.at);
        rules.grid().distance(at, there) <= range(rules, id, attack.action)
            && rules.grid().sees(at, there)
    });
    let is_better = |&(step, to): &(_, Cell)| {
        field.get(to) < field.get(at)
            && !taken.contains(&to)
            && !legal(view, Order::hold(id).moving(step)).is_hold()
    };
    let steps = rules.grid().neighbours(at).filter(is_better);
    match steps.min_by_key(|&(_, to)| (rules.occupant(state, to).is_some(), rng.roll())) {
        Some((step, to)) if haste == Haste::Run || !has_a_shot => {
            (armed(view, Order::hold(id).moving(step), to), to)
        }
        _ => (standing, at),
    }
}

fn range(rules: &Tactics, id: UnitId, action: Action) -> u32 {
    match action {
        Action::Shoot => rules.kind(id).ranged.map_or(0, |weapon| weapon.range),
        Action::Cast(spell) => rules.spell(spell).range.max(1),
        _ => 1,
    }
}

/// `order` with an attack on the enemy nearest to `to`, if the unit can afford one.
fn armed(view: View<'_, Tactics>, order: Order, to: Cell) -> Order {
    let View { rules, state, .. } = view;
    let rank = |&(id, at): &(UnitId, Cell)| (rules.grid().distance(to, at), hp(view, id));
    let Some((nearest, _)) = enemies(view, team(view, order.unit)).min_by_key(rank) else {
        return order;
    };
    let harms =
        |action: &Action| !matches!(*action, Action::Cast(it) if rules.spell(it).damage == 0);
    let actions = rules.actions(order.unit).filter(harms);
    let mut attacks = actions.map(|action| order.attacking(action.at(Target::Unit(nearest))));
    attacks.find(|it| rules.check_order(state, rules.owner(it.unit), it).is_ok()).unwrap_or(order)
}

/// `order`, or to hold if it may not be given.
fn legal(view: View<'_, Tactics>, order: Order) -> Order {
    let verdict = view.rules.check_order(view.state, view.rules.owner(order.unit), &order);
    if verdict.is_ok() { order } else { Order::hold(order.unit) }
}
