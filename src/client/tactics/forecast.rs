//! Shows the odds: of the attack under the mouse, and of a whole round with guessed orders.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::planner::Planner;
use crate::{
    client::{
        board::{Canvas, Layer, Viewport, centre},
        play::Hud,
        theme::{self, Art},
        ui::*,
    },
    grid::{Cell, Direction},
    odds::{Forecast, Prospect},
    rules::tactics::{Action, Affects, Order, Orders, Target, UnitId},
};

const MOST_LISTED: usize = 40;

fn percentage(chance: f64) -> String {
    match chance * 100.0 {
        // Rounding must not promise a certainty.
        percent if percent > 1e-9 && percent < 1.0 => "<1%".into(),
        percent if percent > 99.0 && percent < 100.0 - 1e-9 => ">99%".into(),
        percent => format!("{percent:.0}%"),
    }
}

pub fn describe(
    planner: Planner,
    (cursor, viewport): (Res<Cursor>, Res<Viewport>),
    (mut canvas, mut hud): (ResMut<Canvas>, ResMut<Hud>),
    mut what_if: Local<Option<(Orders, Forecast)>>,
) {
    if planner.session.active.is_none() {
        *what_if = None;
        return;
    }
    let orders = planner.orders();
    if planner.state.what_if {
        let orders: Orders = orders.into_values().collect();
        if what_if.as_ref().is_none_or(|(cached, _)| *cached != orders) {
            *what_if = Forecast::new(planner.rules(), planner.battle(), &orders)
                .ok()
                .map(|forecast| (orders, forecast));
        }
        hud.panel.extend(
            what_if.as_ref().map(|(_, forecast)| show_round(&planner, forecast, &mut canvas)),
        );
        return;
    }
    *what_if = None;
    let Some(cell) = cursor.cell.filter(|_| planner.state.selected.len() == 1) else { return };
    let edit = planner.edit_for_click(cell, false).unwrap_or_default();
    let Some(order) =
        edit.first().map(|(unit, queue)| queue.order(planner.rules(), planner.battle(), *unit))
    else {
        return;
    };
    let target = planner.rules().occupant(planner.battle(), cell);
    let is_at_cell = |target: Target| {
        matches!(target, Target::Cell(_))
            && order.attack != orders.get(&order.unit).and_then(|it| it.attack)
    };
    if order.attack.is_some_and(|attack| {
        Some(attack.target) == target.map(Target::Unit) || is_at_cell(attack.target)
    }) {
        let warning = show_spread(&planner, &orders, &order, cell, &mut canvas);
        let odds = target.map(|target| odds_table(&planner, &order, target));
        if odds.is_some() || warning.is_some() {
            // In the corner furthest from the target, to hide as little of the fight as it can.
            let away = viewport.visible().center() - centre(cell);
            let odds = card(odds.into_iter().chain(warning)).width(300.0);
            hud.inset = Some(odds.style(|node| {
                node.position_type = PositionType::Absolute;
                *if away.x > 0.0 { &mut node.right } else { &mut node.left } = px(8);
                *if away.y > 0.0 { &mut node.bottom } else { &mut node.top } = px(8);
            }));
        }
    }
}

/// Draws where a shot may land or a spell reaches, and warns of friends there.
fn show_spread(
    planner: &Planner<'_, '_>,
    orders: &BTreeMap<UnitId, Order>,
    order: &Order,
    aim: Cell,
    canvas: &mut Canvas,
) -> Option<Widget> {
    let (rules, from) = (planner.rules(), planner.destination(order));
    let mut heat = BTreeMap::<Cell, f64>::new();
    match (order.attack?.action, rules.kind(order.unit).ranged) {
        (Action::Shoot, Some(weapon)) => {
            for (drift, chance) in rules.scatter(&weapon, rules.grid.distance(from, aim)) {
                if let Some(cell) = rules.grid.shift(aim, drift) {
                    *heat.entry(cell).or_default() += chance.probability();
                }
            }
        }
        (Action::Cast(spell), _) => {
            rules.spell_cells(spell, aim).for_each(|cell| {
                _ = canvas.put(
                    Layer::Goal,
                    Art::Plate,
                    centre(cell),
                    1.0,
                    theme::MAGIC.with_alpha(0.4),
                )
            });
            heat.extend(
                rules
                    .spell_cells(spell, aim)
                    .filter(|_| {
                        rules.spell(spell).damage > 0
                            && rules.spell(spell).affects != Affects::Enemies
                    })
                    .map(|cell| (cell, 1.0)),
            );
        }
        _ => {}
    }
    if order.attack?.action == Action::Shoot {
        let hottest = heat.values().copied().fold(0.0, f64::max);
        for (&cell, &chance) in &heat {
            canvas.put(
                Layer::Goal,
                Art::Plate,
                centre(cell),
                1.0,
                Color::srgb(1.0, 0.5, 0.15).with_alpha((0.1 + 0.7 * chance / hottest) as f32),
            );
            if cell != aim {
                canvas.caption(
                    percentage(chance),
                    centre(cell) + Vec2::new(0.2, -0.36),
                    0.16,
                    theme::ACCENT,
                );
            }
        }
    }
    let friends = planner.battle().units().filter(|&(unit, _)| !planner.is_enemy(unit)).filter_map(
        |(unit, state)| {
            let end = if unit == order.unit {
                from
            } else {
                orders.get(&unit).map_or(state.at, |order| planner.destination(order))
            };
            Some(format!("{} ({})", rules.display_name(unit), percentage(*heat.get(&end)?)))
        },
    );
    let friends: Vec<_> = friends.take(6).collect();
    (!friends.is_empty()).then(|| {
        text(format!("Friendly fire: it may land on {}.", friends.join(", ")))
            .size(13.0)
            .colour(theme::DANGER)
    })
}

/// The odds of `order` for each thing that its target might do.
fn odds_table(planner: &Planner<'_, '_>, order: &Order, target: UnitId) -> Widget {
    let (rules, battle) = (planner.rules(), planner.battle());
    let (start, end, at) =
        (planner.cell(order.unit), planner.destination(order), planner.cell(target));
    let steps = rules.grid.neighbours(at).filter(|&(step, cell)| {
        rules.allows(battle, &Order::hold(target).moving(step))
            && (cell == start || rules.occupant(battle, cell).is_none())
    });
    let by_distance =
        |&(_, cell): &(Direction, Cell)| (rules.grid.distance(cell, end), cell == end);
    let closing = steps
        .clone()
        .filter(|&(_, cell)| cell != start || end != at && end != start)
        .min_by_key(by_distance);
    let closing = closing.filter(|step| by_distance(step).0 < rules.grid.distance(at, end));
    let fleeing = steps
        .clone()
        .max_by_key(by_distance)
        .filter(|&(_, cell)| rules.grid.distance(cell, start) > rules.grid.distance(at, start));
    let swapping = steps.clone().find(|&(_, cell)| cell == start && end == at);
    let moves = [("closes in", closing), ("flees", fleeing), ("swaps", swapping)]
        .into_iter()
        .filter(|_| planner.is_enemy(target));
    let replies = [("stands", None)]
        .into_iter()
        .chain(moves.filter_map(|(name, step)| Some((name, Some(step?.0)))));

    let line = |cells: [Widget; 4]| {
        row(cells
            .into_iter()
            .zip([84.0, 52.0, 72.0, 46.0])
            .map(|(cell, width)| cell.one_line().width(width)))
    };
    let hp = battle.unit(target).map_or(0, |unit| unit.hp);
    let lines = replies.filter_map(|(name, step)| {
        let forecast = |order: Order| {
            let orders = [Order::hold(target).moving(step), order].into_iter().collect();
            Forecast::new(rules, battle, &orders).ok()
        };
        let attacked = forecast(*order)?;
        let spared = forecast(Order::hold(order.unit).moving(order.step))?;
        let hit = attacked.units.get(&order.unit)?.hits.get(&target).copied().unwrap_or(0.0);
        let fate = attacked.units.get(&target).cloned().unwrap_or_default();
        let spared =
            spared.units.get(&target).map_or(vec![hp], |it| it.hp.keys().copied().collect());
        let damage = describe_damage(&spared, &fate);
        let colour = if hit > 0.0 { theme::TEXT } else { theme::MUTED };
        Some(line(
            [name.into(), percentage(hit), damage, percentage(fate.death())]
                .map(|words: String| text(words).colour(colour)),
        ))
    });
    let verb = order.attack.map(|attack| rules.verb(attack.action)).unwrap_or_default();
    column([
        heading(format!(
            "If {} tries to {verb} at {}",
            rules.display_name(order.unit),
            rules.display_name(target)
        )),
        line(["And it", "Hit", "Damage", "Kill"].map(note)),
    ])
    .with(lines)
    .gap(3.0)
}

/// What an attack itself does, apart from the terrain: the unit's `fate` against the hit points
/// that it may have if `spared`.
fn describe_damage(spared: &[u32], fate: &Prospect) -> String {
    let untouched = spared.last().map_or(0, |&hp| i64::from(hp));
    let changed = fate.hp.keys().filter(|hp| !spared.contains(hp));
    let losses: Vec<_> = changed.map(|&after| untouched - i64::from(after)).collect();
    match (losses.last(), losses.first()) {
        (Some(&least), _) if least < 0 => format!("heals {}", -least),
        (Some(least), Some(most)) if least != most => format!("{least} to {most}"),
        (Some(only), _) => only.to_string(),
        _ => "-".into(),
    }
}

/// Draws where everyone may end up and what they may suffer, and lists it.
fn show_round(planner: &Planner<'_, '_>, forecast: &Forecast, canvas: &mut Canvas) -> Widget {
    let rules = planner.rules();
    let mut lines = Vec::new();
    for (&id, prospect) in &forecast.units {
        let Some(unit) = planner.battle().unit(id) else { continue };
        let livery = planner.session.liveries.of(rules.owner(id));
        for (&cell, &chance) in prospect.cells.iter().filter(|&(&cell, _)| cell != unit.at) {
            canvas.put(
                Layer::Path,
                livery.shape,
                centre(cell),
                0.8,
                livery.colour.with_alpha(0.1 + 0.3 * chance as f32),
            );
        }
        let change = prospect.mean_hp() - f64::from(unit.hp);
        if change.abs() > 1e-9 {
            let words = if prospect.death() > 0.0 {
                format!("☠{}", percentage(prospect.death()))
            } else {
                format!("{change:+.1}")
            };
            canvas.caption(
                words,
                centre(unit.at) - Vec2::Y * 0.68,
                0.22,
                if change < 0.0 { theme::DANGER } else { theme::GOOD },
            );
        }
        if lines.len() < MOST_LISTED {
            let words =
                format!("{} {}", rules.display_name(id), outlook(prospect, unit.at, change));
            lines.push(
                row([note(words).colour(livery.colour.mix(&theme::TEXT, 0.55)).grow()])
                    .role(Role::PointsAt(vec![unit.at])),
            );
        }
    }
    if lines.is_empty() {
        lines.push(note("Nobody has orders yet."));
    }
    let name = if forecast.is_exact { "What if: exact odds" } else { "What if: estimated odds" };
    column([heading(name), scroll("what-if", lines).gap(2.0)]).grow()
}

fn outlook(prospect: &Prospect, from: Cell, change: f64) -> String {
    let mut parts = vec![match prospect.cells.iter().find(|&(&cell, _)| cell != from) {
        Some((cell, &chance)) if chance < 1.0 - 1e-9 => {
            format!("reaches {cell} {}", percentage(chance))
        }
        Some((cell, _)) => format!("reaches {cell}"),
        None => "stays".into(),
    }];
    parts.extend(
        prospect
            .hits
            .values()
            .copied()
            .reduce(f64::max)
            .map(|chance| format!("hits {}", percentage(chance))),
    );
    parts.extend((change.abs() > 1e-9).then(|| format!("{change:+.1} hp on average")));
    parts
        .extend((prospect.death() > 0.0).then(|| format!("dies {}", percentage(prospect.death()))));
    parts.join(", ") + "."
}
