//! All of the reveal but the figures and the spells: orders, collisions, blows, arrows and numbers.

use std::collections::HashSet;

use bevy::prelude::*;

use super::{Blow, BlowKind, Exit, FALL, FREEZE, Gait, Script, spells};
use crate::{
    client::{
        board::{Canvas, Figure, Layer, Pose, Tag, centre, ease, pop, progress, vector},
        play::Scene,
        tactics::{
            looks::{self, multiplier},
            pen::{self, GROUND},
            trails,
        },
        theme::{self, Art, Livery},
    },
    grid::{Cell, Offset},
    rules::tactics::{Tactics, UnitId},
};

/// Pixels to a cell below which words would only hide the fight.
const WORDS_FROM: f32 = 30.0;
/// How long words stay that tell of no damage.
const REMARK: f32 = 0.7;
/// From a figure's middle: over its head, words tell what it did; on its base, what it suffered.
const HEAD: Vec2 = Vec2::new(0.0, -0.43);
const BASE: Vec2 = Vec2::new(0.0, 0.25);

struct Stage<'a> {
    rules: &'a Tactics,
    scene: &'a Scene<'a, Tactics>,
    script: &'a Script,
    time: f32,
    canvas: &'a mut Canvas,
}

struct Remark {
    words: String,
    at: Vec2,
    /// When it appears, and for how many seconds at most.
    span: (f32, f32),
    tag: Tag,
}

pub fn draw(rules: &Tactics, scene: &Scene<'_, Tactics>, canvas: &mut Canvas) {
    let Some((script, time)) = scene.reveal else { return };
    let mut stage = Stage { rules, scene, script, time, canvas };
    stage.steps();
    stage.aims();
    stage.collisions();
    stage.verdicts();
    for blow in script.blows.values().filter(|blow| time >= blow.release()) {
        stage.blow(blow);
    }
    for &unit in script.wounds.keys() {
        stage.wounds(unit);
    }
    stage.endings();
}

fn offset(way: Vec2) -> Offset {
    Offset::new(way.x as i16, way.y as i16)
}

impl Stage<'_> {
    fn origin(&self, unit: UnitId) -> Vec2 {
        self.scene.state.unit(unit).map_or(Vec2::ZERO, |unit| centre(unit.at))
    }

    /// Once everyone has moved.
    fn place(&self, unit: UnitId) -> Vec2 {
        let step =
            self.script.steps.get(&unit).filter(|it| matches!(it.gait, Gait::Walk | Gait::Swap));
        self.origin(unit) + step.map_or(Vec2::ZERO, |step| step.way)
    }

    /// `way`, or on a wrapping map the shortest that leads to the same cell.
    fn short_way(&self, way: Vec2) -> Vec2 {
        let (grid, origin) = (&self.rules.grid, Cell::default());
        let end = grid.shift(origin, offset(way));
        end.map_or(way, |end| vector(grid.offset(origin, end)))
    }

    fn livery(&self, unit: UnitId) -> Livery {
        self.scene.looks.liveries.of(self.rules.owner(unit))
    }

    /// From 0 to 1 in the `seconds` after `start`, and `None` before and after.
    fn during(&self, start: f32, seconds: f32) -> Option<f32> {
        (start..start + seconds).contains(&self.time).then(|| (self.time - start) / seconds)
    }

    /// Words that appear at `start`, and stay for at most so many seconds.
    fn say(&mut self, words: &str, at: Vec2, (start, seconds): (f32, f32), tag: Tag) {
        let end = (start + seconds).min(self.script.end);
        let scale =
            pop(progress(self.time, start, start + 0.16)) * progress(-self.time, -end, 0.1 - end);
        if self.canvas.cell_size >= WORDS_FROM {
            self.canvas.tag(words, at, Tag { scale: scale * tag.scale, ..tag });
        }
    }

    /// Words over units' heads. Those of neighbours in a row lean apart, so that both can be read.
    fn remark(&mut self, remarks: Vec<Remark>) {
        let speakers: HashSet<_> = remarks.iter().map(|it| it.at.as_ivec2()).collect();
        for Remark { words, at, span, tag } in remarks {
            let crowding = |side| f32::from(speakers.contains(&(at.as_ivec2() + side)));
            let lean = crowding(IVec2::NEG_X) - crowding(IVec2::X);
            self.say(&words, at + HEAD, span, Tag { lean, ..tag });
        }
    }

    /// Of the orders, as they appear and then fade with the moves.
    fn opacity_of_orders(&self) -> f32 {
        let Script { moving, moved, .. } = *self.script;
        progress(self.time, 0.0, 0.12) - progress(self.time, moving, moved.max(moving + 0.2))
    }

    fn steps(&mut self) {
        let opacity = self.opacity_of_orders();
        if opacity <= 0.0 {
            return;
        }
        for (&unit, step) in &self.script.steps {
            let from = self.scene.state.unit(unit).map(|unit| unit.at).unwrap_or_default();
            let to = self.rules.grid.shift(from, offset(step.way));
            let is_taken = to.is_some_and(|to| self.rules.occupant(self.scene.state, to).is_some());
            pen::draw_step(
                self.canvas,
                centre(from),
                step.way,
                is_taken,
                self.livery(unit),
                opacity,
            );
        }
    }

    fn aims(&mut self) {
        let (script, time) = (self.script, self.time);
        for (&unit, blow) in script.blows.iter().filter(|(_, blow)| blow.way != Vec2::ZERO) {
            // Among the steps, the arrows between neighbours would be a knot. They wait for those.
            let opacity = if blow.way.length() < 1.5 && !script.steps.is_empty() {
                progress(time, script.moved - 0.15, script.moved)
                    - progress(time, blow.release(), blow.impact)
            } else {
                self.opacity_of_orders()
            };
            if opacity <= 0.0 {
                continue;
            }
            let mut colour = theme::ATTACK.with_alpha(opacity);
            if let BlowKind::Spell { magic, cells } = &blow.kind {
                colour = magic.aim_colour().with_alpha(opacity);
                self.canvas.region(Layer::Path, &cells.iter().copied().collect(), colour);
            }
            let ends = (blow.from, blow.from + blow.way);
            pen::draw_aim(self.canvas, ends, 0.06, colour, self.livery(unit));
        }
    }

    fn collisions(&mut self) {
        let meeting = self.script.moving.midpoint(self.script.moved);
        let mut remarks = Vec::new();
        for (&unit, step) in self.script.steps.iter().filter(|(_, it)| it.gait == Gait::Bounce) {
            let origin = self.origin(unit);
            if let Some(burst) = self.during(meeting, 0.3) {
                let at = origin + step.way * 0.8;
                let colour = Color::WHITE.with_alpha(1.0 - burst * burst);
                self.canvas.emblem(Layer::Effect, Art::Impact, at, 0.4 + 0.4 * burst, colour);
            }
            let tag = Tag { icon: Some(Art::Bolt), ..Tag::new(0.17, theme::MOVE) };
            let span = (meeting + 0.05, 0.55);
            remarks.push(Remark { words: "outpaced".into(), at: origin, span, tag });
        }
        self.remark(remarks);
    }

    fn verdicts(&mut self) {
        // Far out there may be thousands, and none would be shown.
        if self.canvas.cell_size < WORDS_FROM {
            return;
        }
        let remarks = self.script.blows.values().filter_map(|blow| {
            let (words, tag) = blow.verdict()?;
            // The reason for a death is still there when the victim falls.
            let seconds = if blow.kills { f32::MAX } else { REMARK };
            Some(Remark { words, at: blow.from, span: (blow.impact, seconds), tag })
        });
        self.remark(remarks.collect());
    }

    fn blow(&mut self, blow: &Blow) {
        let aim = blow.from + blow.way;
        match blow.kind {
            BlowKind::Melee { percent, .. } => {
                self.slash(blow, if percent > 100 { 1.1 } else { 0.85 })
            }
            BlowKind::Air(dodger) => {
                if blow.is_swing_at_air() {
                    self.slash(blow, 0.85);
                }
                self.dust(aim + GROUND, blow.impact);
                if let (Some(unit), Some(gone)) = (dodger, self.during(blow.release(), REMARK)) {
                    self.ghost(unit, 0.55 * (1.0 - gone * gone));
                }
            }
            BlowKind::Misfire => {}
            BlowKind::Shot { drift, finds_a_unit, .. } => {
                self.arrow(blow, aim + drift, finds_a_unit)
            }
            BlowKind::Spell { magic, ref cells } => {
                spells::draw(self.canvas, blow, magic, cells, self.time)
            }
        }
    }

    /// Where a unit stood when the attack on it was planned.
    fn ghost(&mut self, unit: UnitId, opacity: f32) {
        let pose = Pose { opacity, flash: 0.12, has_base: false, ..default() };
        self.canvas.stand(Figure {
            id: u32::MAX - unit.0,
            model: looks::model(self.rules, self.scene.looks, unit),
            livery: self.livery(unit),
            // Behind whoever stands there now.
            at: self.origin(unit) - Vec2::Y * 0.13,
            pose,
        });
    }

    fn slash(&mut self, blow: &Blow, size: f32) {
        let Some(swept) = self.during(blow.release(), 0.34) else { return };
        let at = blow.from + blow.way.normalize_or_zero() * 0.55;
        let colour = Color::WHITE.with_alpha(1.0 - progress(swept, 0.5, 1.0));
        let sweep = (ease(progress(swept, 0.0, 0.35)) - 1.0) * blow.way.x.signum();
        self.canvas.put(Layer::Effect, Art::Slash, at, size, colour).turn =
            blow.way.to_angle() + sweep;
    }

    fn dust(&mut self, at: Vec2, start: f32) {
        let Some(spread) = self.during(start, 0.45) else { return };
        for side in [-1.0, 1.0] {
            let at = at + Vec2::new(side * 0.24 * ease(spread), -0.08 * spread);
            let colour = theme::TEXT.with_alpha(0.9 * (1.0 - spread));
            self.canvas.put(Layer::Effect, Art::Puff, at, 0.24 + 0.2 * spread, colour);
        }
    }

    fn arrow(&mut self, blow: &Blow, target: Vec2, finds_a_unit: bool) {
        let flown = progress(self.time, blow.release(), blow.impact);
        let target = target + if finds_a_unit { Vec2::ZERO } else { GROUND };
        let height = (0.22 * blow.from.distance(target)).min(1.2);
        let path =
            |part: f32| blow.from.lerp(target, part) - Vec2::Y * 4.0 * height * part * (1.0 - part);
        let trail = Color::WHITE
            .with_alpha(0.75 * (1.0 - progress(self.time, blow.impact, blow.impact + 0.6)));
        for dash in (1..16).map(|dash| dash as f32 / 16.0).take_while(|&part| part < flown) {
            self.canvas.line(Layer::Aim, path(dash - 0.035), path(dash), 0.04, trail);
        }
        if finds_a_unit && self.time > self.script.falling {
            return;
        }
        // It stays where it has landed.
        let heading = (path(flown) - path(flown - 0.02)).normalize_or_zero();
        let at = path(flown) - heading * 0.24;
        self.canvas.put(Layer::Effect, Art::Missile, at, 0.62, Color::WHITE).turn =
            heading.to_angle();
        if !finds_a_unit {
            self.dust(target, blow.impact);
        }
    }

    /// One number for all that a unit has suffered so far. It leaps up with each blow, and then
    /// sinks to the unit's base.
    fn wounds(&mut self, unit: UnitId) {
        let (script, at) = (self.script, self.place(unit));
        let felt: Vec<_> = script.wounds_by(unit, self.time).filter(|it| !it.is_miss).collect();
        let Some(start) = felt.iter().map(|wound| script.time_of(wound)).reduce(f32::max) else {
            return;
        };
        for blow in
            felt.iter().filter(|it| it.damage > 0).filter_map(|it| script.blows.get(&it.by?))
        {
            self.impact(blow, at);
        }
        let damage: i64 = felt.iter().map(|wound| i64::from(wound.damage)).sum();
        let hp = self.scene.state.unit(unit).map_or(0, |unit| unit.hp);
        let now = self.rules.hp_after(unit, hp, script.hp_change(unit, self.time));
        let has_healing = felt.iter().any(|wound| wound.heal > 0);
        let healed = if has_healing { (i64::from(now) - i64::from(hp) + damage).max(0) } else { 0 };
        let hurt = if self.time > script.falling && script.dies(unit) {
            Tag { icon: Some(Art::Skull), plate: theme::ALARM, ..Tag::new(0.23, Color::WHITE) }
        } else {
            Tag { plate: Color::WHITE, ..Tag::new(0.23, theme::ALARM) }
        };
        let height = 1.0 - ease(progress(self.time, start + 0.3, start + 0.5));
        let scale = 1.0 + 0.35 * height;
        let apart = if damage > 0 && healed > 0 { 0.25 * scale } else { 0.0 };
        let numbers = [(-damage, -apart, hurt), (healed, apart, Tag::new(0.23, theme::GOOD))];
        for (change, aside, tag) in numbers.into_iter().filter(|&(change, ..)| change != 0) {
            let at = at + BASE + Vec2::new(aside, -0.3 * height);
            self.say(&format!("{change:+}"), at, (start, f32::MAX), Tag { scale, ..tag });
        }
    }

    /// The flash of a blow that hurts.
    fn impact(&mut self, blow: &Blow, at: Vec2) {
        if let Some(burst) = self.during(blow.impact, FREEZE + 0.14) {
            let colour = theme::ATTACK.mix(&Color::WHITE, 0.6).with_alpha(1.0 - burst * burst);
            let edge = at - 0.2 * blow.way.normalize_or_zero();
            self.canvas.put(Layer::Effect, Art::Impact, edge, 0.45 + 0.3 * burst, colour);
        }
    }

    fn endings(&mut self) {
        let script = self.script;
        let grown = ease(progress(self.time, script.falling - 0.1, script.falling + 0.15));
        for unit in script.dead().filter(|_| grown > 0.0) {
            let at = self.place(unit);
            self.dust(at + GROUND, script.falling + 0.2 * FALL);
            if script.exits[&unit] == Exit::Crumbles {
                for (puff, shift) in [(0.0, -0.25), (0.15, 0.25), (0.35, 0.0)] {
                    self.dust(at + Vec2::new(shift, puff - 0.2), script.falling + puff);
                }
            }
            let wounds = script.wounds_by(unit, self.time).filter(|wound| wound.damage > 0);
            for killer in wounds.filter_map(|wound| wound.by) {
                let Some(blow) = script.blows.get(&killer) else { continue };
                let (way, livery) = (self.short_way(at - blow.from), self.livery(killer));
                let halo = blow.from + Figure::FEET;
                self.canvas.put(Layer::Path, Art::Disc, halo, 0.0, theme::ATTACK).size =
                    Vec2::new(1.06, 0.62) * grown;
                trails::draw_killing(
                    self.canvas,
                    Layer::Effect,
                    blow.from,
                    way * grown,
                    livery,
                    1.0,
                );
            }
        }
        for &cell in script.arrivals.values() {
            self.dust(centre(cell) + GROUND, script.falling + 0.1);
        }
    }
}

impl Blow {
    /// Why it came to nothing, or to more than usual. Bad luck has a die, and a wrong guess a boot.
    fn verdict(&self) -> Option<(String, Tag)> {
        let unlucky = Tag { icon: Some(Art::Dice), ..Tag::new(0.16, theme::TEXT) };
        let outguessed =
            Tag { icon: Some(Art::Boot), plate: theme::MOVE, ..Tag::new(0.16, theme::INK) };
        let stamp = Tag { plate: theme::ATTACK, ..Tag::new(0.16, theme::INK) };
        Some(match self.kind {
            _ if self.misses => ("misses".into(), unlucky),
            BlowKind::Misfire => ("misfires".into(), unlucky),
            BlowKind::Shot { finds_a_unit: false, .. } => ("shoots wide".into(), unlucky),
            BlowKind::Shot { percent: percent @ 101.., .. } => {
                (format!("shot {}", multiplier(percent)), stamp)
            }
            BlowKind::Air(Some(_)) => ("foe left".into(), outguessed),
            BlowKind::Air(None) => ("nobody".into(), outguessed),
            BlowKind::Melee { percent: percent @ 101.., has_run_up } => {
                (format!("{} {}", looks::rush(has_run_up), multiplier(percent)), stamp)
            }
            _ => return None,
        })
    }
}
