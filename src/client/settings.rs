//! What the window remembers between runs.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::pacing::Pace;
use crate::files::folders;

const FILE: &str = "settings.json";
const SPEEDS: [f32; 4] = [0.5, 1.0, 2.0, 4.0];

/// A missing field takes its default, so that an older file always opens.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub window: (u32, u32),
    /// How fast animations play.
    pub speed: f32,
    pub join_address: String,
    pub join_player: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            window: (1280, 800),
            speed: 1.0,
            join_address: "127.0.0.1:7464".into(),
            join_player: "Blue".into(),
        }
    }
}

impl Settings {
    pub fn load() -> Self {
        let text = folders::data(FILE).ok().and_then(|path| std::fs::read(path).ok());
        let mut settings: Self =
            text.and_then(|text| serde_json::from_slice(&text).ok()).unwrap_or_default();
        settings.window = (settings.window.0.clamp(960, 7680), settings.window.1.clamp(600, 4320));
        settings.speed = settings.speed.clamp(SPEEDS[0], 100.0);
        settings
    }

    pub fn next_speed(&mut self) {
        self.speed = SPEEDS.into_iter().find(|&speed| speed > self.speed).unwrap_or(SPEEDS[0]);
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Last, remember);
}

fn remember(
    mut settings: ResMut<Settings>,
    window: Single<&Window>,
    pace: Res<Pace>,
    mut saved: Local<Option<Settings>>,
) {
    settings.window = (window.width() as u32, window.height() as u32);
    let saved = saved.get_or_insert_with(|| settings.clone());
    // Not while the window is being dragged to a new size.
    if *saved != *settings && (pace.is_settled() || saved.window == settings.window) {
        *saved = settings.clone();
        // Losing a preference is not worth interrupting a match for.
        let _ = folders::data(FILE).and_then(|path| {
            folders::replace(&path, format!("{:#}\n", serde_json::json!(*saved)).as_bytes())
        });
    }
}
