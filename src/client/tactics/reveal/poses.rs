//! Where each figure is at a moment of the reveal, and how it stands.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::{Blow, BlowKind, Exit, FALL, FREEZE, Gait, Script, Step, WIND_UP};
use crate::{
    client::board::{Figure, arc, ease, pop, progress},
    rules::tactics::UnitId,
};

const RECOVERY: f32 = 0.26;

impl Script {
    /// Moves and bends a `figure` that stands at rest where the round began.
    pub fn pose(&self, unit: UnitId, figure: &mut Figure, time: f32, is_calm: bool) {
        if let Some(&step) = self.steps.get(&unit) {
            self.pose_step(unit, step, figure, time);
        }
        if let Some(blow) = self.blows.get(&unit) {
            pose_blow(blow, figure, time);
        }
        for wound in self.wounds_by(unit, time) {
            let since = time - self.time_of(wound);
            let blow = wound.by.and_then(|by| self.blows.get(&by));
            let away = blow.map_or(Vec2::ZERO, |blow| blow.way.normalize_or_zero());
            if wound.is_miss {
                let duck = arc(progress(since, -0.05, RECOVERY));
                figure.pose.lean -= 0.35 * duck;
                figure.at += 0.12 * duck * away.perp();
            } else if wound.damage > 0 {
                let recoil = arc(progress(since, FREEZE, FREEZE + RECOVERY));
                figure.at += 0.14 * recoil * away;
                figure.pose.lean += 0.3 * recoil * away.x * figure.pose.facing;
                if !is_calm {
                    figure.pose.flash += 1.0 - progress(since, FREEZE, FREEZE + 0.1);
                }
            }
        }
        let fall = progress(time, self.falling, self.falling + FALL);
        match self.exits.get(&unit) {
            Some(Exit::Crumbles) if fall > 0.0 => {
                let tremor = if is_calm { 0.0 } else { (70.0 * time).sin() * (1.0 - fall) };
                figure.at.x += 0.04 * tremor;
                figure.pose.stretch = -0.7 * ease(progress(fall, 0.15, 0.7));
                figure.pose.opacity = 1.0 - progress(fall, 0.55, 0.8);
            }
            Some(Exit::Dies) if fall > 0.0 => {
                let topple = EaseFunction::BounceOut.sample_clamped(progress(fall, 0.0, 0.55));
                figure.pose.lean = -FRAC_PI_2 * 0.95 * topple;
                figure.pose.opacity = 1.0 - progress(fall, 0.65, 0.95);
            }
            Some(Exit::Leaves) => {
                figure.pose.lift += 0.5 * ease(fall);
                figure.pose.opacity = 1.0 - ease(fall);
            }
            _ => {}
        }
        if self.arrivals.contains_key(&unit) {
            figure.pose.size = pop(progress(fall, 0.1, 0.7));
        }
    }

    fn pose_step(&self, unit: UnitId, Step { way, gait }: Step, figure: &mut Figure, time: f32) {
        let walked = progress(time, self.moving, self.moved);
        if way.x != 0.0 && time < self.moved {
            figure.pose.facing = way.x.signum();
        }
        match gait {
            Gait::Walk | Gait::Swap => {
                // The two of a swap go opposite ways, so each passes on its own side.
                let aside = if gait == Gait::Swap { 0.26 * arc(walked) } else { 0.0 };
                figure.at += way * ease(walked) + way.perp() * aside;
                figure.pose.lift += 0.1 * arc((2.0 * walked).fract());
                figure.pose.lean += 0.12 * arc(walked);
            }
            Gait::Bounce => {
                let (there, back) = (progress(walked, 0.0, 0.5), progress(walked, 0.58, 1.0));
                figure.at += way * 0.62 * (there * there - ease(back));
                figure.pose.lift += 0.28 * arc(back);
                figure.pose.lean += 0.2 * there * (1.0 - back) - 0.6 * arc(back);
            }
            Gait::Stall(_) => {
                let start = 0.15 + 0.09 * self.place_in_chain(unit) as f32;
                let bump = arc(progress(walked, start, (start + 0.45).min(1.0)));
                figure.at += way * 0.24 * bump;
                figure.pose.lean += 0.32 * bump;
            }
        }
    }

    /// How far the remains of a unit that dies have appeared.
    pub fn remains(&self, unit: UnitId, time: f32) -> Option<f32> {
        let shown = progress(time, self.falling + 0.55 * FALL, self.end);
        self.dies(unit).then_some(shown)
    }

    /// Whether a unit's health bar still shows.
    pub fn has_gauge(&self, unit: UnitId, time: f32) -> bool {
        let changes = self.exits.contains_key(&unit) || self.arrivals.contains_key(&unit);
        !changes || time < self.falling && self.exits.contains_key(&unit)
    }
}

fn pose_blow(blow: &Blow, figure: &mut Figure, time: f32) {
    let release = blow.release();
    let drawn = ease(progress(time, release - WIND_UP, release));
    let struck = progress(time, release, release + super::STRIKE);
    let held = 1.0 - ease(progress(time - super::STRIKE - FREEZE, release, release + RECOVERY));
    if drawn > 0.0 && blow.way.x != 0.0 {
        figure.pose.facing = blow.way.x.signum();
    }
    let swing = (2.0 * struck - drawn) * held;
    figure.pose.swing = swing;
    let lunges = matches!(blow.kind, BlowKind::Melee { .. }) || blow.is_swing_at_air();
    if lunges {
        figure.at += blow.way.normalize_or_zero() * swing * if swing < 0.0 { 0.08 } else { 0.3 };
        figure.pose.lean += 0.22 * swing;
    } else {
        figure.pose.stretch += 0.06 * swing.abs();
    }
}

impl Blow {
    pub(super) fn is_swing_at_air(&self) -> bool {
        matches!(self.kind, BlowKind::Air(_)) && self.way.abs().max_element() <= 1.0
    }
}
