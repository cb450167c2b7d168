//! The Duel in the window.

mod action_board;
mod choosing;
mod script;
mod street;

use bevy::prelude::*;

#[cfg(target_family = "wasm")]
pub use choosing::SolveDuel;

use super::{
    Step,
    board::{Canvas, Ground},
    play::{self, Account, BoardView, Help, Line, Reveal, Scene, Side},
    theme::{self, Art, Liveries, Livery, Pictures},
};
use crate::{
    engine::{Game, MatchPlugin},
    grid::{Cell, Grid},
    report::Report,
    rules::{
        SeatId, Turn,
        duel::{Duel, Event, Fight},
    },
};

/// The action board, with the street to its right.
const EXTENT: Rect = Rect { min: Vec2::new(-0.6, -0.6), max: Vec2::new(7.1, 2.6) };
const ZOMBIE: Livery = Livery { colour: theme::rgb(0x7fb85a), shape: Art::Skull };

pub fn plugin(app: &mut App) {
    let playing = resource_exists::<Game<Duel>>;
    app.add_plugins((MatchPlugin::<Duel>::default(), play::logic::<Duel>, play::view::<Duel>))
        .add_message::<choosing::DuelIntent>()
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

    type Script = script::Script;

    fn board(&self) -> &Grid {
        &self.grid
    }

    fn ground(&self, _: &Pictures) -> Ground {
        let mut ground = Ground::indoors(&self.grid);
        ground.extent = EXTENT;
        ground
    }

    fn reveal(&self, _: &Fight, events: &[Event]) -> Reveal<script::Script> {
        script::reveal(self, events)
    }

    fn draw(&self, scene: &Scene<'_, Self>, canvas: &mut Canvas) {
        let moment = script::Moment::new(self, scene);
        action_board::draw(self, scene, &moment, canvas);
        street::draw(self, scene, &moment, canvas);
    }

    fn sides(&self, fight: &Fight, liveries: &Liveries) -> Vec<Side> {
        let side = |seat, name: &str, livery, hp, most| Side {
            seat,
            name: name.into(),
            livery,
            standing: format!("{hp} of {most} hp"),
        };
        vec![
            side(Some(SeatId(0)), "You", liveries.of(SeatId(0)), fight.hp, self.max_hp),
            side(None, "Zombie", ZOMBIE, fight.zombie_hp, self.zombie_hp),
        ]
    }

    fn account(&self, before: &Fight, _: &Turn<Self>, events: &[Event]) -> Account {
        let told = events.iter().filter(|event| !matches!(event, Event::Landed { .. }));
        let line = |event| {
            let (seat, cells) = self.subject(before, event);
            let icon = if seat.is_some() { Art::Pawn } else { Art::Filled };
            Line { icon, seat, text: self.narrate(event), cells }
        };
        Account { summary: told.map(line).collect(), ..default() }
    }

    fn strengths(&self, fight: &Fight) -> Vec<u64> {
        vec![fight.hp.into(), fight.zombie_hp.into()]
    }

    fn subject(&self, _: &Fight, event: &Event) -> (Option<SeatId>, Vec<Cell>) {
        match *event {
            Event::Landed { on, .. } => (Some(SeatId(0)), vec![on]),
            Event::Approached { .. } | Event::Mauled { .. } | Event::Waited => (None, Vec::new()),
            _ => (Some(SeatId(0)), Vec::new()),
        }
    }
}
