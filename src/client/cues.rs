//! Plays the sounds that the playback and the interface ask for.

use bevy::prelude::*;

use super::{
    settings::Settings,
    sound::{Sound, Speaker},
};

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub sound: Sound,
    /// Above its own pitch.
    pub semitones: f32,
}

impl From<Sound> for Cue {
    fn from(sound: Sound) -> Self {
        Self { sound, semitones: 0.0 }
    }
}

#[derive(Resource, Deref, DerefMut)]
struct Output(Speaker);

pub fn plugin(app: &mut App) {
    app.add_message::<Cue>().insert_resource(Output(Speaker::open())).add_systems(PostUpdate, play);
}

fn play(mut cues: MessageReader<Cue>, mut speaker: ResMut<Output>, settings: Res<Settings>) {
    let mut cues: Vec<_> = cues.read().filter(|_| settings.volume > 0).collect();
    // A crowd that acts in one frame is heard as one.
    cues.sort_by_key(|cue| cue.sound);
    cues.dedup_by_key(|cue| cue.sound);
    // The ear takes a quarter of the amplitude for about half as loud.
    let volume = (f32::from(settings.volume) / 100.0).powi(2);
    for cue in cues {
        speaker.play(cue.sound, cue.semitones, volume);
    }
}
