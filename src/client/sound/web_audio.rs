//! In a browser, Web Audio mixes the voices, so that no slow frame can make them stutter.

use wasm_bindgen::prelude::*;

use super::{
    RATE, Request,
    library::Library,
    mixer::{MOST_OF_ONE_SOUND, MOST_VOICES},
};

#[wasm_bindgen(raw_module = "./sound.js")]
extern "C" {
    fn setUp(rate: f32, most_voices: usize, most_of_one_sound: usize);
    fn play(sound: u8, samples: &[f32], speed: f64, volume: f32);
}

pub struct Player(Library);

impl Player {
    pub fn open() -> Self {
        setUp(RATE, MOST_VOICES, MOST_OF_ONE_SOUND);
        Self(Library::new())
    }

    pub fn play(&mut self, request: Request) {
        let voice = self.0.voice(request);
        play(request.sound as u8, &voice.samples, voice.speed, voice.volume);
    }
}
