use bevy::{ecs::message::MessageCursor, prelude::*};

use super::Window;
use crate::{
    client::{
        board::BoardInput,
        cues::Cue,
        play::{PlayIntent, Playback, PlaybackIntent},
        settings::Settings,
        sound::Sound,
        tactics::PlanIntent,
    },
    grid::Cell,
    rules::tactics::{Battle, Tactics},
};

impl Window {
    fn playback(&self) -> &Playback<Tactics> {
        self.0.world().resource()
    }

    fn play_round(&mut self) -> Battle {
        let round = self.playback().turn() + 1;
        self.send(PlayIntent::EndTurn).wait_until(|window| window.playback().turn() == round);
        self.settle();
        self.playback().state().clone()
    }

    /// What is cued in the frames after `message`.
    fn hear(&mut self, message: impl Message) -> Vec<Sound> {
        let mut cursor: MessageCursor<Cue> =
            self.0.world().resource::<Messages<Cue>>().get_cursor_current();
        self.0.world_mut().write_message(message);
        let mut heard = Vec::new();
        for _ in 0..4 {
            self.0.update();
            heard.extend(cursor.read(self.0.world().resource()).map(|cue| cue.sound));
        }
        heard
    }
}

#[test]
fn at_one_screen_the_round_waits_until_everyone_is_looking() {
    let mut window = Window::hot_seat();
    for _ in 0..2 {
        window.send(PlayIntent::TakeSeat).send(PlayIntent::EndTurn);
    }
    assert_eq!(window.game().history().len(), 0);
    assert_eq!(window.send(PlayIntent::Reveal).game().history().len(), 1);
}

#[test]
fn rewinding_shows_each_position_exactly() {
    let mut window = Window::against_a_bot("skirmish");
    window.send(PlanIntent::SelectAll).click(8, 4);
    let positions = [(); 7].map(|()| window.play_round());
    for position in positions.iter().rev().skip(1) {
        assert_eq!(window.send(PlaybackIntent::StepBack).playback().state(), position);
    }
}

#[test]
fn selecting_ordering_and_losing_are_heard() {
    let click =
        |x, y| BoardInput::Click { cell: Cell::new(x, y), is_secondary: false, adds: false };
    let mut window = Window::against_a_bot("skirmish");
    assert_eq!(window.hear(click(2, 4)), [Sound::Select]);
    assert_eq!(window.hear(click(3, 4)), [Sound::Order]);
    assert_eq!(window.hear(PlayIntent::Resign(super::RED)), [Sound::Defeat]);
    assert!(window.0.world().resource::<Settings>().beaten.is_empty());
}
