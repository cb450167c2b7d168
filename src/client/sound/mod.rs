//! The game's sounds, all synthesised. Nothing here depends on Bevy or on the rest of the crate.

#[cfg(not(target_family = "wasm"))]
mod device;
mod instruments;
mod level;
mod library;
mod mixer;
#[cfg_attr(target_family = "wasm", path = "web_audio.rs")]
mod player;
mod random;
mod recipes;
#[cfg(test)]
mod tests;
mod wave;

/// Samples per second. The device converts to its own rate.
const RATE: f32 = 48_000.0;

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
pub struct Speaker(player::Player);

impl Speaker {
    pub fn open() -> Self {
        Self(player::Player::open())
    }

    /// Plays `sound`, raised by `semitones` (from -24 to 24), at `volume` (from 0 to 1).
    pub fn play(&mut self, sound: Sound, semitones: f32, volume: f32) {
        if let Some(request) = Request::new(sound, semitones, volume) {
            self.0.play(request);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Request {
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
