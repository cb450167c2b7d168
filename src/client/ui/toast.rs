//! A short message, such as why an order was refused.

use std::time::Duration;

use bevy::{platform::time::Instant, prelude::*};

use super::{Widget, text};
use crate::client::{Step, cues::Cue, pacing::Pace, sound::Sound, theme};

const LASTS: Duration = Duration::from_secs(5);

#[derive(Resource, Default)]
pub struct Toast {
    shown: Option<(String, Color, Instant)>,
    sound: Option<Sound>,
}

impl Toast {
    pub fn refuse(&mut self, why: impl std::fmt::Display) {
        self.warn(format!("Refused: {}.", why.to_string().replace('`', "")));
    }

    pub fn warn(&mut self, message: String) {
        self.shown = Some((message, theme::DANGER, Instant::now()));
        self.sound = Some(Sound::Refuse);
    }

    pub fn tell(&mut self, news: impl Into<String>) {
        self.shown = Some((news.into(), theme::ACCENT, Instant::now()));
    }

    pub fn clear(&mut self) {
        self.shown = None;
    }

    pub fn widget(&self) -> Option<Widget> {
        self.shown.as_ref().map(|(message, colour, _)| text(message).colour(*colour).bold())
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Toast>().add_systems(Update, follow.in_set(Step::Describe));
}

fn follow(mut toast: ResMut<Toast>, mut pace: ResMut<Pace>, mut cues: MessageWriter<Cue>) {
    if let Some(sound) = toast.sound.take() {
        cues.write(sound.into());
    }
    match toast.shown.as_ref().and_then(|(.., since)| LASTS.checked_sub(since.elapsed())) {
        Some(left) => pace.wake_within(left),
        None => toast.clear(),
    }
}
