//! A turn of the Duel in time: the pawn jumps, the player acts, the zombie acts, the token turns.

use bevy::prelude::*;

use crate::{
    client::{
        board::{Pose, arc, centre, ease, progress},
        play::{Reveal, Scene},
        sound::Sound,
        theme,
    },
    rules::duel::{Duel, Event},
};

const JUMPED: f32 = 0.4;
const ACTED: f32 = 0.95;
const ANSWERED: f32 = 1.5;
const DURATION: f32 = 1.9;
/// When the player's blow lands, and when the zombie's.
const STRUCK: f32 = 0.62;
const MAULED: f32 = 1.2;

pub struct Script(Vec<Event>);

fn fires(rules: &Duel, weapon: u8) -> bool {
    *rules.weapons[usize::from(weapon)].range.end() > 1
}

pub fn reveal(rules: &Duel, events: &[Event]) -> Reveal<Script> {
    let cue = |event: &Event| {
        Some(match *event {
            Event::Landed { .. } => (JUMPED, Sound::Place),
            Event::Shifted { .. } => (JUMPED, Sound::Steps),
            Event::Attacked { weapon, .. } if fires(rules, weapon) => (STRUCK, Sound::Gunshot),
            Event::Attacked { .. } => (STRUCK, Sound::Hit),
            Event::OutOfRange { .. } | Event::OutOfShots { .. } => (STRUCK, Sound::Miss),
            Event::Equipped { .. } => (STRUCK, Sound::Select),
            Event::Used { damage: 0, .. } => (STRUCK, Sound::Heal),
            Event::Used { .. } => (STRUCK, Sound::Fire),
            Event::BrokeFree => (STRUCK, Sound::Clash),
            Event::Approached { .. } => (ACTED, Sound::Groan),
            Event::Mauled { .. } => (MAULED, Sound::Charge),
            Event::Waited => return None,
        })
    };
    let cues = events.iter().filter_map(cue).map(|(time, sound)| (time, sound.into())).collect();
    Reveal {
        script: Script(events.to_vec()),
        duration: DURATION,
        cues,
        acts: vec![
            (0.0, "You jump"),
            (JUMPED, "You act"),
            (ACTED, "The zombie answers"),
            (ANSWERED, "The token turns"),
        ],
    }
}

/// How everything stands in one frame.
pub struct Moment {
    pub pawn: Vec2,
    /// How far the token has made its quarter turn.
    pub spin: f32,
    pub distance: f32,
    pub is_grabbed: bool,
    /// How bright the flash of a shot is.
    pub shot: f32,
    pub survivor: Fighter,
    pub zombie: Fighter,
}

pub struct Fighter {
    pub hp: u32,
    pub pose: Pose,
    /// What rises over it, and how far that has come.
    pub news: Vec<(String, Color, f32)>,
}

impl Fighter {
    fn new(hp: u32, facing: f32, breath: f32) -> Self {
        let pose = Pose {
            facing,
            stretch: 0.015 * breath,
            swing: 0.06 * breath,
            has_base: false,
            ..default()
        };
        Self { hp, pose, news: Vec::new() }
    }

    /// Each of these has `since` seconds since it happened, which may be fewer than none.
    fn tell(&mut self, words: impl Into<String>, colour: Color, since: f32) {
        self.news.push((words.into(), colour, progress(since, 0.0, 0.7)));
    }

    fn strike(&mut self, since: f32) {
        let swing = 2.0 * progress(since, -0.08, 0.0) - progress(since, -0.25, -0.08);
        self.pose.swing = swing * (1.0 - progress(since, 0.1, 0.3));
        self.pose.lean += 0.12 * self.pose.swing;
    }

    fn suffer(&mut self, damage: u32, since: f32) {
        if since > 0.0 && damage > 0 {
            self.hp = self.hp.saturating_sub(damage);
            self.pose.flash = 1.0 - progress(since, 0.06, 0.18);
            self.pose.lean -= 0.25 * arc(progress(since, 0.0, 0.35));
            self.tell(format!("-{damage}"), theme::DANGER, since);
        }
    }

    fn walk(&mut self, progress: f32) {
        self.pose.lift += 0.06 * arc((2.0 * progress).fract());
    }
}

impl Moment {
    pub fn new(rules: &Duel, scene: &Scene<'_, Duel>) -> Self {
        let fight = scene.state;
        let (events, time) =
            scene.reveal.map_or((&[][..], 0.0), |(script, time)| (&script.0, time));
        let mut moment = Self {
            pawn: centre(fight.pawn),
            spin: ease(progress(time, ANSWERED, DURATION)),
            distance: fight.distance.into(),
            is_grabbed: fight.grabbed,
            shot: 0.0,
            survivor: Fighter::new(fight.hp, 1.0, scene.idle.wave(0, 0.5)),
            zombie: Fighter::new(fight.zombie_hp, -1.0, 2.0 * scene.idle.wave(1, 0.35)),
        };
        for event in events {
            moment.add(rules, event, time);
        }
        let fallen =
            if scene.reveal.is_some() { progress(time, MAULED + 0.1, DURATION) } else { 1.0 };
        for Fighter { hp, pose, .. } in [&mut moment.survivor, &mut moment.zombie] {
            if *hp == 0 {
                pose.lean -= 1.5 * EaseFunction::BounceOut.sample_clamped(fallen);
            }
            if scene.is_calm {
                pose.flash = 0.0;
            }
        }
        moment
    }

    fn add(&mut self, rules: &Duel, event: &Event, time: f32) {
        let (acting, answering) = (progress(time, JUMPED, ACTED), progress(time, ACTED, ANSWERED));
        let since = time - STRUCK;
        match *event {
            Event::Landed { on, .. } => {
                let jump = ease(progress(time, 0.0, JUMPED));
                self.pawn = self.pawn.lerp(centre(on), jump) - Vec2::Y * 0.3 * arc(jump);
            }
            Event::Shifted { distance } => {
                self.distance = self.distance.lerp(distance.into(), ease(acting));
                self.survivor.walk(acting);
            }
            Event::Attacked { weapon, damage } => {
                self.survivor.strike(since);
                self.zombie.suffer(damage, since);
                if fires(rules, weapon) && since > 0.0 {
                    self.shot = 1.0 - progress(since, 0.05, 0.2);
                }
            }
            Event::Used { healed, damage, .. } => {
                self.zombie.suffer(damage, since);
                if healed > 0 && since > 0.0 {
                    self.survivor.hp += healed;
                    self.survivor.tell(format!("+{healed}"), theme::GOOD, since);
                }
            }
            Event::OutOfRange { .. } => self.survivor.tell("out of range", theme::TEXT, since),
            Event::OutOfShots { .. } => self.survivor.tell("no shots", theme::TEXT, since),
            Event::Equipped { weapon } => {
                self.survivor.tell(&rules.weapons[usize::from(weapon)].name, theme::TEXT, since);
            }
            Event::BrokeFree => {
                self.survivor.strike(since);
                self.is_grabbed &= since < 0.0;
            }
            Event::Approached { distance, .. } => {
                self.distance = self.distance.lerp(distance.into(), ease(answering));
                self.zombie.walk(answering);
                self.zombie.pose.lean += 0.15 * arc(answering);
            }
            Event::Mauled { damage, grabbed } => {
                self.zombie.strike(time - MAULED);
                self.survivor.suffer(damage, time - MAULED);
                self.is_grabbed |= grabbed && time > MAULED;
            }
            Event::Waited => self.zombie.tell("waits", theme::TEXT, time - ACTED),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_event_has_its_sound() {
        let rules: Duel = crate::files::load("zombie").unwrap();
        let (pistol, knife, symbol) = (0, 1, crate::rules::duel::Symbol::Arrow);
        for (event, sound) in [
            (Event::Shifted { distance: 2 }, Sound::Steps),
            (Event::Attacked { weapon: pistol, damage: 2 }, Sound::Gunshot),
            (Event::Attacked { weapon: knife, damage: 1 }, Sound::Hit),
            (Event::OutOfShots { weapon: pistol }, Sound::Miss),
            (Event::Used { item: 0, healed: 2, damage: 0 }, Sound::Heal),
            (Event::BrokeFree, Sound::Clash),
            (Event::Approached { symbol, distance: 1 }, Sound::Groan),
            (Event::Mauled { damage: 1, grabbed: false }, Sound::Charge),
        ] {
            assert_eq!(reveal(&rules, &[event]).cues[0].1.sound, sound);
        }
    }
}
