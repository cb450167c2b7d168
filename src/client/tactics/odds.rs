//! The odds of the attack under the pointer, for each thing that its target might do.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{gauge::Gauge, looks, outlook::Outlook, planner::Planner};
use crate::{
    client::{
        board::{Canvas, Layer, Viewport, centre, vector},
        play::Hud,
        theme::{self, Art},
        ui::*,
    },
    grid::{Cell, Direction},
    odds::{Forecast, Prospect},
    rules::tactics::{Action, Affects, Order, Orders, Target, UnitId},
};

const WIDTH: f32 = 236.0;
const ROW_HEIGHT: f32 = 18.0;

pub fn percentage(chance: f64) -> String {
    match chance * 100.0 {
        // Rounding must not promise a certainty.
        percent if percent > 1e-9 && percent < 1.0 => "<1%".into(),
        percent if percent > 99.0 && percent < 100.0 - 1e-9 => ">99%".into(),
        percent => format!("{percent:.0}%"),
    }
}

pub struct Odds {
    aim: Cell,
    replies: Vec<Reply>,
    /// What a spell does, or why a blow is less sure than the unit's card says.
    remark: Option<String>,
    /// The hit points that a spell leaves each unit with, if no enemy moves.
    victims: Vec<(UnitId, f64)>,
    /// The chance that a shot lands on each cell.
    scatter: BTreeMap<Cell, f64>,
    /// The cells that a spell reaches.
    blast: Vec<Cell>,
    /// Who of the viewer's side may be hit, and how likely that is.
    friends: Vec<(UnitId, f64)>,
}

struct Reply {
    name: &'static str,
    hit: f64,
    damage: String,
    fate: Prospect,
}

impl Odds {
    /// For those of the `orders` that attack the cell of `aim` or its unit, if any does.
    pub fn new(
        planner: &Planner<'_, '_>,
        outlook: &Outlook,
        orders: &[Order],
        aim: Cell,
    ) -> Option<Self> {
        let target = planner.rules().occupant(planner.battle(), aim);
        let is_aimed = |order: &&Order| match order.attack.map(|attack| attack.target) {
            Some(Target::Unit(unit)) => Some(unit) == target,
            Some(Target::Cell(_)) => true,
            _ => false,
        };
        let attacks: Vec<Order> = orders.iter().filter(is_aimed).copied().collect();
        let first = attacks.first()?;
        let replies = target.map_or(Vec::new(), |target| {
            let steps = steps(planner, first, target).into_iter();
            steps
                .filter_map(|(name, step)| {
                    reply(planner, &attacks, name, Order::hold(target).moving(step))
                })
                .collect()
        });
        let mut odds = Self {
            aim,
            replies,
            remark: None,
            victims: default(),
            scatter: default(),
            blast: default(),
            friends: default(),
        };
        if let [only] = &attacks[..] {
            odds.add_spread(planner, outlook, only);
        }
        Some(odds)
    }

    fn add_spread(&mut self, planner: &Planner<'_, '_>, outlook: &Outlook, order: &Order) {
        let (rules, from) = (planner.rules(), planner.destination(order));
        let mut hurts_friends = false;
        match (order.attack.map(|attack| attack.action), rules.kind(order.unit).ranged) {
            (Some(Action::Shoot), Some(weapon)) => {
                for (drift, chance) in rules.scatter(&weapon, rules.grid.distance(from, self.aim)) {
                    if let Some(cell) = rules.grid.shift(self.aim, drift) {
                        *self.scatter.entry(cell).or_default() += chance.probability();
                    }
                }
            }
            (Some(Action::Cast(spell)), _) => {
                self.remark = Some(rules.spell(spell).effects(rules.spell(spell).damage));
                self.victims = victims(planner, outlook, order).unwrap_or_default();
                self.blast = rules.spell_cells(spell, self.aim).collect();
                hurts_friends =
                    rules.spell(spell).damage > 0 && rules.spell(spell).affects != Affects::Enemies;
            }
            _ if order.step.is_some() && rules.settings.speed_miss > 0 => {
                self.remark = Some("Speed makes a hit less likely.".into());
            }
            _ => {}
        }
        for (unit, _) in planner.battle().units().filter(|&(unit, _)| !planner.is_enemy(unit)) {
            let end =
                if unit == order.unit { from } else { planner.destination(&outlook.order(unit)) };
            let in_blast = (hurts_friends && self.blast.contains(&end)).then_some(1.0);
            if let Some(chance) = self.scatter.get(&end).copied().or(in_blast) {
                self.friends.push((unit, chance));
            }
        }
    }

    fn draw(&self, planner: &Planner<'_, '_>, canvas: &mut Canvas) {
        for &cell in &self.blast {
            canvas.put(Layer::Trail, Art::Plate, centre(cell), 1.0, theme::MAGIC.with_alpha(0.7));
        }
        let likeliest = self.scatter.values().copied().fold(0.0, f64::max);
        for (&cell, &chance) in self.scatter.iter().filter(|_| self.scatter.len() > 1) {
            let heat = theme::rgb(0xff8a1f).with_alpha((0.45 + 0.5 * chance / likeliest) as f32);
            canvas.put(Layer::Trail, Art::Plate, centre(cell), 1.0, heat);
            if cell != self.aim {
                canvas.caption(
                    percentage(chance),
                    centre(cell) + Vec2::new(0.2, -0.34),
                    0.16,
                    theme::ATTACK,
                );
            }
        }
        for &(unit, hp) in &self.victims {
            draw_forecast(planner, canvas, unit, hp);
        }
        if let Some(target) = planner.rules().occupant(planner.battle(), self.aim)
            && let Some(reply) = self.replies.iter().find(|reply| reply.hit > 0.0)
        {
            let worst = reply.fate.hp.keys().next().copied().unwrap_or_default();
            draw_forecast(planner, canvas, target, worst.into());
        }
    }

    fn table(&self, planner: &Planner<'_, '_>) -> (Widget, Vec2) {
        let line = |cells: [Widget; 4]| {
            let cells = cells.into_iter().zip([68.0, 38.0, 62.0, 36.0]);
            row(cells.map(|(cell, width)| cell.size(13.0).one_line().width(width)))
                .gap(4.0)
                .height(ROW_HEIGHT)
        };
        let mut lines = Vec::new();
        if !self.replies.is_empty() {
            lines.push(line(["If it", "Hit", "Damage", "Kill"].map(heading)));
        }
        for Reply { name, hit, damage, fate } in &self.replies {
            let colour =
                if *hit > 0.0 { theme::TEXT } else { theme::MUTED.mix(&theme::PANEL, 0.25) };
            let kill = text(percentage(fate.death()));
            let kill = if fate.death() > 0.0 {
                kill.bold().colour(theme::GOOD)
            } else {
                kill.colour(colour)
            };
            let [name, hit, damage] =
                [*name, &percentage(*hit), damage].map(|it| text(it).colour(colour));
            lines.push(line([name, hit, damage, kill]));
        }
        lines.extend(self.remark.iter().map(|it| row([note(it)]).one_line().height(ROW_HEIGHT)));
        for &(friend, chance) in self.friends.iter().take(3) {
            let friend = looks::title(planner.rules(), friend);
            let words = format!("{} to reach {friend}", percentage(chance));
            let warning =
                [icon(Art::Warning, theme::DANGER, 14.0), note(words).colour(theme::DANGER)];
            lines.push(row(warning).one_line().height(ROW_HEIGHT));
        }
        let size = Vec2::new(WIDTH, ROW_HEIGHT * lines.len() as f32 + 14.0);
        (card(lines).gap(0.0).pad(10.0, 6.0).width(WIDTH).clipped(), size)
    }
}

/// The hit points of each unit that `order` reaches, once the viewer's side has moved.
fn victims(
    planner: &Planner<'_, '_>,
    outlook: &Outlook,
    order: &Order,
) -> Option<Vec<(UnitId, f64)>> {
    let others = outlook.orders.values().filter(|it| it.unit != order.unit);
    let orders = others.map(|it| it.attacking(None)).chain([*order]).collect();
    let units = Forecast::new(planner.rules(), planner.battle(), &orders).ok()?.units;
    let reached = units.get(&order.unit)?.hits.keys();
    reached.map(|&unit| Some((unit, units.get(&unit)?.mean_hp()))).collect()
}

/// Marks on a unit's own health bar what it would be left with.
pub fn draw_forecast(planner: &Planner<'_, '_>, canvas: &mut Canvas, unit: UnitId, hp: f64) {
    let Some(now) = planner.battle().unit(unit) else { return };
    if let Some(gauge) = Gauge::new(canvas, centre(now.at), planner.rules().kind(unit).hp) {
        let colour = if hp < f64::from(now.hp) { theme::ATTACK } else { theme::GOOD };
        gauge.mark(canvas, hp as f32, now.hp as f32, colour);
    }
}

pub fn describe(
    (planner, outlook, viewport): (Planner, Res<Outlook>, Res<Viewport>),
    (mut canvas, mut hud): (ResMut<Canvas>, ResMut<Hud>),
) {
    let Some(odds) = &outlook.pointed.odds else { return };
    odds.draw(&planner, &mut canvas);
    if odds.replies.is_empty() && odds.friends.is_empty() && odds.remark.is_none() {
        return;
    }
    let (table, size) = odds.table(&planner);
    let units = planner.battle().units().map(|(_, unit)| (unit.at, 4.0));
    let marked = odds.scatter.keys().chain(&odds.blast).map(|&cell| (cell, 1.0));
    let steps = outlook.pointed.orders.iter().map(|order| (planner.destination(order), 2.0));
    let taken: Vec<_> = units.chain(marked).chain(steps).collect();
    let corner =
        clear_place(centre(odds.aim), viewport.cells_under(size), viewport.visible(), &taken);
    hud.overlays.push(table.at(viewport.to_widget(corner)).inert());
}

/// The corner for a box of `size` that is near `target` and within `room`, and covers as little
/// as it can of the cells that are `taken`, each of which has a weight.
fn clear_place(target: Vec2, size: Vec2, room: Rect, taken: &[(Cell, f32)]) -> Vec2 {
    const FURTHEST: f32 = 6.0;
    let is_near =
        |(cell, _): &&(Cell, f32)| (centre(*cell) - target).abs().cmplt(size + FURTHEST).all();
    let near: Vec<_> = taken.iter().filter(is_near).collect();
    let cost = |corner: &Vec2| {
        let place = Rect::from_corners(*corner, *corner + size);
        let is_covered = |cell| place.inflate(0.48).contains(centre(cell));
        let covered: f32 =
            near.iter().filter(|(cell, _)| is_covered(*cell)).map(|(_, weight)| weight).sum();
        let hides_target = if place.inflate(0.48).contains(target) { 1e4 } else { 0.0 };
        hides_target
            + 3.0 * covered
            + target.distance(target.clamp(place.min, place.max))
            + 0.1 * target.distance(place.center())
    };
    let shifts = || (-24..=24).map(|step| step as f32 / 24.0);
    let corners = shifts().flat_map(|x| shifts().map(move |y| Vec2::new(x, y)));
    let corners = corners.map(|shift| target - size / 2.0 + shift * (size / 2.0 + FURTHEST));
    let corners = corners.map(|corner| corner.min(room.max - size).max(room.min));
    corners
        .map(|corner| (cost(&corner), corner))
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(target, |it| it.1)
}

/// What `target` might do about `order`, by name.
fn steps(
    planner: &Planner<'_, '_>,
    order: &Order,
    target: UnitId,
) -> Vec<(&'static str, Option<Direction>)> {
    let (rules, battle) = (planner.rules(), planner.battle());
    let (start, end, at) =
        (planner.cell(order.unit), planner.destination(order), planner.cell(target));
    let mut named = vec![("stands", None)];
    if !planner.is_enemy(target) {
        return named;
    }
    let steps = rules.grid.neighbours(at).filter(|&(step, cell)| {
        rules.allows(battle, &Order::hold(target).moving(step))
            && (cell == start || rules.occupant(battle, cell).is_none())
    });
    // By how directly each leads towards the attacker.
    let toward = vector(rules.grid.offset(at, if end == at { start } else { end }));
    let alignment = |step: Direction| {
        (100.0 * vector(step.offset()).normalize().dot(toward.normalize_or_zero())) as i32
    };
    let free = steps
        .clone()
        .filter(|&(_, cell)| cell != start || end != at && end != start)
        .map(|(step, _)| step);
    let closing = free.clone().filter(|&it| alignment(it) > 50).max_by_key(|&it| alignment(it));
    let aside =
        free.clone().filter(|&it| alignment(it).abs() <= 50).min_by_key(|&it| alignment(it).abs());
    let fleeing = free.filter(|&it| alignment(it) < -50).min_by_key(|&it| alignment(it));
    let swapping =
        steps.clone().find(|&(_, cell)| cell == start && end == at).map(|(step, _)| step);
    for (name, step) in
        [("closes in", closing), ("sidesteps", aside), ("flees", fleeing), ("swaps", swapping)]
    {
        if step.is_some() {
            named.push((name, step));
        }
    }
    named
}

/// How the `attacks` go if their target does as `answer` says.
fn reply(
    planner: &Planner<'_, '_>,
    attacks: &[Order],
    name: &'static str,
    answer: Order,
) -> Option<Reply> {
    let (rules, battle, target) = (planner.rules(), planner.battle(), answer.unit);
    let forecast = |orders: Orders| Forecast::new(rules, battle, &orders).ok();
    let attacked = forecast([answer].into_iter().chain(attacks.iter().copied()).collect())?;
    let spared = forecast(
        [answer].into_iter().chain(attacks.iter().map(|it| it.attacking(None))).collect(),
    )?;
    let hits =
        attacks.iter().filter_map(|order| attacked.units.get(&order.unit)?.hits.get(&target));
    let hit = 1.0 - hits.map(|chance| 1.0 - chance).product::<f64>();
    let hp = battle.unit(target)?.hp;
    let fate = attacked.units.get(&target).cloned().unwrap_or_default();
    let spared = spared.units.get(&target).map_or(vec![hp], |it| it.hp.keys().copied().collect());
    Some(Reply { name, hit, damage: describe_damage(&spared, &fate), fate })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_lies_beside_its_target_and_covers_no_unit() {
        let units = [(5, 4), (6, 4), (6, 3), (4, 4), (5, 5), (7, 5), (4, 2)]
            .map(|(x, y)| (Cell::new(x, y), 4.0));
        let (size, room) = (Vec2::new(3.5, 1.6), Rect::new(-0.5, -0.5, 12.5, 8.5));
        let corner = clear_place(Vec2::new(6.0, 4.0), size, room, &units);
        let place = Rect::from_corners(corner, corner + size);
        assert!(units.iter().all(|&(cell, _)| !place.inflate(0.45).contains(centre(cell))));
        assert!(place.inflate(1.5).contains(Vec2::new(6.0, 4.0)), "{place:?}");
    }
}
