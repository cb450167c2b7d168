//! The game's sounds, all synthesised. Nothing here depends on Bevy or on the rest of the crate.

mod device;
mod instruments;
mod level;
mod mixer;
mod player;
mod random;
mod recipes;
#[cfg(test)]
mod tests;
mod wave;

use std::{
    sync::mpsc::{self, SyncSender},
    thread,
};

/// Samples per second. The device converts to its own rate.
const RATE: f32 = 48_000.0;
/// How many sounds may wait to start. More than this could not be heard anyway.
const QUEUE: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sound {
    /// A button is pressed.
    Click,
    /// A unit is selected.
    Select,
    /// An order is given.
    Order,
    /// An order is refused.
    Refuse,
    /// The reveal begins.
    EndTurn,
    /// Half a second of marching.
    Steps,
    /// Two units collide over a cell.
    Clash,
    Hit,
    /// A heavier hit.
    Charge,
    Miss,
    /// An arrow is loosed.
    Bow,
    /// An arrow strikes the ground.
    Thud,
    Fire,
    Frost,
    Heal,
    Ward,
    /// A harmful spell that has no sound of its own.
    Hex,
    Death,
    /// Reinforcements arrive, or a goal is decided.
    Horn,
    /// Someone is one round from winning.
    Warning,
    /// One of a timer's last seconds.
    Tick,
    Victory,
    Defeat,
    Draw,
    /// An atom is placed.
    Place,
    /// One wave of a chain reaction.
    Burst,
    Gunshot,
    Groan,
}

/// Plays sounds without ever blocking. Where there is no sound device, it does nothing.
pub struct Speaker {
    requests: SyncSender<Request>,
}

impl Speaker {
    /// Starts a thread that sleeps until the first sound, and ends when the speaker is dropped.
    pub fn open() -> Self {
        let (requests, inbox) = mpsc::sync_channel(QUEUE);
        // A game without sound is still a game.
        let _ = thread::Builder::new().name("sound".into()).spawn(move || player::run(&inbox));
        Self { requests }
    }

    /// Plays `sound`, raised by `semitones` (from -24 to 24), at `volume` (from 0 to 1).
    pub fn play(&self, sound: Sound, semitones: f32, volume: f32) {
        if let Some(request) = Request::new(sound, semitones, volume) {
            let _ = self.requests.try_send(request);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Request {
    sound: Sound,
    semitones: f32,
    volume: f32,
}

impl Request {
    /// `None` if there is nothing to hear, so that a muted game never opens the device.
    fn new(sound: Sound, semitones: f32, volume: f32) -> Option<Self> {
        let audible = volume > 0.0 && !semitones.is_nan();
        audible.then(|| Self {
            sound,
            semitones: semitones.clamp(-24.0, 24.0),
            volume: volume.min(1.0),
        })
    }
}
