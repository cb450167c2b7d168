//! What the window remembers between runs.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{
    Step,
    pacing::Pace,
    platform,
    ui::{FieldId, Fields},
};
use crate::{
    files::{Error, disk, folders},
    grid::Edges,
    net::{fit, protocol::LONGEST_NAME},
    rules::Controller,
};

const FILE: &str = "settings.json";
pub const SPEEDS: [f32; 4] = [0.5, 1.0, 2.0, 4.0];
pub const INTERFACE_SIZES: [(&str, f32); 3] = [("Small", 0.85), ("Medium", 1.0), ("Large", 1.15)];
pub const SMALLEST_WINDOW: UVec2 = UVec2::new(960, 600);
const LARGEST_WINDOW: UVec2 = UVec2::new(7680, 4320);

/// A missing field takes its default, so that an older file always opens.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub window: (u32, u32),
    pub full_screen: bool,
    pub interface_size: f32,
    /// How fast animations play.
    pub speed: f32,
    /// No idle motion, shaking or flashing.
    pub reduced_motion: bool,
    /// In percent.
    pub volume: u8,
    /// Whether the log is open beside the board.
    pub log: bool,
    /// What others see the player as.
    pub name: String,
    /// Where rooms are made and listed; empty until the player has named one.
    pub server: String,
    pub join_address: String,
    pub join_player: String,
    /// The path that Open was last given.
    pub opened: String,
    /// The last choices for each scenario, by its path or built-in name.
    pub setups: BTreeMap<String, LastSetup>,
    /// The titles of the scenarios that have been won against bots.
    pub beaten: BTreeSet<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LastSetup {
    /// By player name.
    pub seats: BTreeMap<String, Controller>,
    pub players: Option<u8>,
    pub edges: Option<Edges>,
    pub planning_seconds: Option<u32>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            window: (1280, 800),
            full_screen: false,
            interface_size: 1.0,
            speed: 1.0,
            reduced_motion: false,
            volume: 75,
            log: false,
            name: default(),
            server: default(),
            join_address: "127.0.0.1:7464".into(),
            join_player: "Blue".into(),
            opened: default(),
            setups: default(),
            beaten: default(),
        }
    }
}

impl Settings {
    pub fn load() -> Self {
        let text = folders::data(FILE).ok().and_then(|path| disk::read(path).ok());
        let mut settings = Self::read(&text.unwrap_or_default());
        if settings.server.is_empty() {
            settings.server = platform::server();
        }
        settings
    }

    fn save(mut self) -> Result<(), Error> {
        // A page's own server may move.
        if self.server == platform::server() {
            self.server.clear();
        }
        folders::replace(&folders::data(FILE)?, format!("{:#}\n", json!(self)).as_bytes())
    }

    /// A faulty value costs only itself.
    fn read(text: &[u8]) -> Self {
        let mut values: Map<String, Value> = serde_json::from_slice(text).unwrap_or_default();
        values.retain(|name, value| Self::deserialize(json!({ name: value })).is_ok());
        let read = Self::deserialize(values).unwrap_or_default();
        Self {
            window: UVec2::from(read.window).clamp(SMALLEST_WINDOW, LARGEST_WINDOW).into(),
            interface_size: read.interface_size.clamp(INTERFACE_SIZES[0].1, INTERFACE_SIZES[2].1),
            speed: read.speed.clamp(SPEEDS[0], 100.0),
            volume: read.volume.min(100),
            ..read
        }
    }

    pub fn name(&self) -> Option<String> {
        Some(fit(&self.name, LONGEST_NAME)).filter(|name| !name.is_empty())
    }

    /// Takes the name and the server as they have been typed. An empty server changes nothing.
    pub fn take_online_fields(&mut self, fields: &Fields) {
        self.name = fields.typed(FieldId::Name).unwrap_or(&self.name).into();
        let server = fields.typed(FieldId::Server).filter(|typed| !typed.is_empty());
        self.server = server.unwrap_or(&self.server).into();
    }

    pub fn next_speed(&self) -> f32 {
        SPEEDS.into_iter().find(|&speed| speed > self.speed).unwrap_or(SPEEDS[0])
    }

    /// A window that is minimised or fills the screen has no size to come back to.
    fn note_size(&mut self, size: UVec2) {
        if !self.full_screen && size.cmpge(SMALLEST_WINDOW).all() {
            self.window = size.into();
        }
    }
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Volume(u8),
    Speed(f32),
    InterfaceSize(f32),
    FullScreen(bool),
    ReducedMotion(bool),
    Log(bool),
}

pub fn plugin(app: &mut App) {
    app.add_message::<Change>().add_systems(Update, change.in_set(Step::Act));
    app.add_systems(Last, remember);
}

fn change(
    mut changes: MessageReader<Change>,
    mut settings: ResMut<Settings>,
    mut window: Single<&mut Window>,
) {
    for &change in changes.read() {
        match change {
            Change::Volume(percent) => settings.volume = percent,
            Change::Speed(speed) => settings.speed = speed,
            Change::InterfaceSize(size) => settings.interface_size = size,
            Change::ReducedMotion(is_reduced) => settings.reduced_motion = is_reduced,
            Change::Log(is_open) => settings.log = is_open,
            Change::FullScreen(is_full) => {
                settings.full_screen = is_full;
                platform::set_full_screen(&mut window, is_full);
            }
        }
    }
}

fn remember(
    mut settings: ResMut<Settings>,
    window: Single<&Window>,
    pace: Res<Pace>,
    mut saved: Local<Option<Settings>>,
) {
    settings.note_size(window.size().round().as_uvec2());
    let saved = saved.get_or_insert_with(|| settings.clone());
    // Not while the window is being dragged to a new size.
    if *saved != *settings && (pace.is_settled() || saved.window == settings.window) {
        // Another window may have won a battle meanwhile.
        settings.beaten.extend(Settings::load().beaten);
        *saved = settings.clone();
        // Losing a preference is not worth interrupting a match for.
        let _ = settings.clone().save();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_faulty_value_leaves_the_others_as_they_are() {
        let read = Settings::read(br#"{"volume": "loud", "speed": 2, "beaten": ["Siege"]}"#);
        assert_eq!(read, Settings { speed: 2.0, beaten: ["Siege".into()].into(), ..default() });
    }

    #[test]
    fn only_the_size_of_an_ordinary_window_is_kept() {
        let mut settings = Settings::default();
        settings.note_size(UVec2::new(1000, 700));
        settings.note_size(UVec2::ZERO);
        settings.full_screen = true;
        settings.note_size(UVec2::new(1920, 1080));
        assert_eq!(settings.window, (1000, 700));
    }
}
