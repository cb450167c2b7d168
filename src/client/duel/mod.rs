//! The Duel in the window.

mod choosing;
mod scene;

use bevy::prelude::*;

use super::{
    Step,
    board::{Canvas, Ground},
    play::{self, BoardView, Help, Scene},
    theme::{self, Liveries},
};
use crate::{
    engine::{Game, MatchPlugin},
    grid::Cell,
    rules::{
        SeatId,
        duel::{Duel, Event, Fight},
    },
};

pub fn plugin(app: &mut App) {
    let playing = resource_exists::<Game<Duel>>;
    app.add_plugins((MatchPlugin::<Duel>::default(), play::logic::<Duel>, play::view::<Duel>))
        .init_resource::<choosing::Chooser>();
    app.add_systems(
        Update,
        (choosing::choose_move.in_set(Step::Act), choosing::describe.in_set(Step::Describe))
            .run_if(playing),
    );
}

impl BoardView for Duel {
    const TURN: &'static str = "Turn";
    const STRENGTH: &'static str = "Hit points";
    const HELP: Help = (
        "Your pawn jumps like a chess knight, so you always have two cells to choose from. You take the action of the \
         cell where it lands. Then the zombie obeys the symbol on the token that faces that cell, and the token turns a \
         quarter clockwise. There are no dice: everything can be foreseen. Bring the zombie to 0 hit points.",
        &[
            ("Point at a cell", "See what you and the zombie would do"),
            ("Click, Space", "Jump there"),
            ("S", "Show the best move"),
        ],
    );

    fn ground(&self) -> Ground {
        let mut ground = Ground::indoors(&self.grid);
        ground.extent = scene::EXTENT;
        ground
    }

    fn pieces(&self, _: &Liveries) -> Vec<(Cell, Color)> {
        Vec::new()
    }

    fn draw(&self, scene: &Scene<'_, Self>, canvas: &mut Canvas) {
        scene::draw(self, scene, canvas);
    }

    fn duration(_: &[Event]) -> f32 {
        scene::DURATION
    }

    fn standing(&self, fight: &Fight, _: SeatId) -> String {
        format!("{} of {} hp", fight.hp, self.max_hp)
    }

    fn strengths(&self, fight: &Fight) -> Vec<u64> {
        vec![fight.hp.into(), fight.zombie_hp.into()]
    }

    fn sides(&self, liveries: &Liveries) -> Vec<(String, Color)> {
        vec![("You".into(), liveries.of(SeatId(0)).colour), ("Zombie".into(), theme::GOOD)]
    }

    fn subject(&self, _: &Fight, event: &Event) -> (Option<SeatId>, Vec<Cell>) {
        match *event {
            Event::Landed { on, .. } => (Some(SeatId(0)), vec![on]),
            Event::Approached { .. } | Event::Mauled { .. } | Event::Waited => (None, Vec::new()),
            _ => (Some(SeatId(0)), Vec::new()),
        }
    }
}
