//! Tactics in the window.

mod bar;
mod cards;
mod gauge;
mod goals;
mod lessons;
mod looks;
mod marching;
mod odds;
mod orders;
mod outlook;
mod overlay;
mod pen;
mod planner;
mod puzzle;
mod reveal;
mod scene;
mod summary;
mod trails;
mod what_if;

use bevy::prelude::*;

#[cfg(target_family = "wasm")]
pub use puzzle::SolvePuzzle;
pub use {
    cards::{facts, portrait},
    goals::mark_places,
    looks::{model, model_of_kind},
};
#[cfg(test)]
pub use {
    orders::PlanIntent,
    planner::{PlannerState, Tool},
    puzzle::AskForHint,
};

use super::{
    Step,
    board::{Canvas, Ground},
    play::{self, Account, BoardView, Help, Hero, Looks, Played, Reveal, Scene, Side},
    screens::PUZZLES,
    theme::{Liveries, Pictures, tiles::Surface},
};
use crate::{
    engine::{Game, StandingOrders, TacticsPlugin},
    grid::{Cell, Grid},
    report::{count, subjects},
    rules::{
        Ruleset, SeatId, Turn,
        tactics::{Battle, Event, Tactics},
    },
};

pub fn plugin(app: &mut App) {
    let describe = (
        outlook::update,
        overlay::draw,
        odds::describe,
        what_if::describe,
        goals::describe,
        lessons::describe,
        bar::describe,
        puzzle::describe,
    );
    let describe = describe.chain().after(marching::go_on).in_set(Step::Describe);
    app.add_plugins((logic, play::view::<Tactics>)).init_resource::<outlook::Outlook>();
    app.add_systems(Update, describe.run_if(resource_exists::<Game<Tactics>>));
}

/// All that draws nothing.
pub fn logic(app: &mut App) {
    let plan = (
        (orders::click, orders::obey, puzzle::give_hints).in_set(Step::Act),
        (orders::keep_current, lessons::follow, marching::go_on).chain().in_set(Step::Describe),
    );
    app.add_plugins((TacticsPlugin, play::logic::<Tactics>)).add_message::<orders::PlanIntent>();
    app.add_message::<puzzle::AskForHint>();
    app.init_resource::<StandingOrders>().init_resource::<planner::PlannerState>();
    app.add_systems(Update, plan.run_if(resource_exists::<Game<Tactics>>));
}

impl BoardView for Tactics {
    const TURN: &'static str = "Round";
    const STRENGTH: &'static str = "Hit points";
    const HELP: Help = (
        "Give orders in secret, and end the turn. Then all units move at once: the highest initiative wins a \
         contested cell, and two that step into each other's cells swap. Attacks come next, from the new cells. \
         Closing in adds damage and parting takes it away, and any speed makes a hit less likely. Long shots \
         scatter, onto friends too. All damage lands together. Orders last until they are done, and a unit with \
         a point to spare defends itself.",
        &[
            (
                "Click a unit",
                "Select it; Shift adds; or drag a box. E selects everyone, Tab the next",
            ),
            ("Click a cell", "Walk there, one step a round"),
            ("Click an enemy", "Attack it, round after round"),
            ("Right click, X", "Attack a cell, whoever is there"),
            ("A", "Attack-move: walk, and fight whatever is on the way"),
            ("M, C, 1 to 9", "Make the next click move, chase, or use that attack"),
            ("H", "Hold fire"),
            ("Del, Z, Y", "Clear orders; undo; redo"),
            ("D", "Show where the enemy can strike"),
            ("W", "What-if: guess the enemy's orders"),
            ("S", "Have the search bot suggest orders"),
            ("Enter, G", "End the turn; go on until contact"),
        ],
    );

    type Script = reveal::Script;

    fn picture_names(&self) -> Vec<&str> {
        let kinds = self.kinds.iter().map(|kind| &kind.picture);
        let terrains = self.terrains.iter().map(|terrain| &terrain.picture);
        kinds.chain(terrains).filter_map(Option::as_deref).collect()
    }

    fn shelf(&self) -> &'static str {
        if self.puzzle.is_some() { PUZZLES } else { Self::NAME }
    }

    fn board(&self) -> &Grid {
        &self.grid
    }

    fn ground(&self, pictures: &Pictures) -> Ground {
        let features = self.terrains.iter().map(|terrain| Surface::of(terrain, pictures));
        Ground::outdoors(&self.grid, self.palette(), features.collect())
    }

    fn reveal(&self, before: &Battle, events: &[Event]) -> Reveal<reveal::Script> {
        let script = reveal::Script::new(self, before, events);
        Reveal { duration: script.end, cues: script.cues(), acts: script.acts(), script }
    }

    fn draw(&self, scene: &Scene<'_, Self>, canvas: &mut Canvas) {
        scene::draw(self, scene, canvas);
    }

    fn sides(&self, battle: &Battle, liveries: &Liveries) -> Vec<Side> {
        let side = |(seat, hp): (SeatId, u64)| {
            let standing = match (battle.unit_count(seat), self.reserves_of(battle, seat)) {
                (0, 0) => "no units".into(),
                (0, reserves) => format!("{reserves} in reserve"),
                (units, 0) => format!("{}, {hp} hp", count(units, "unit")),
                (units, reserves) => {
                    format!("{}, {hp} hp, {reserves} to come", count(units, "unit"))
                }
            };
            let name = self.header.player(seat).into();
            Side { seat: Some(seat), name, livery: liveries.of(seat), standing }
        };
        self.header.seat_ids().zip(self.strengths(battle)).map(side).collect()
    }

    fn strengths(&self, battle: &Battle) -> Vec<u64> {
        let mut totals = vec![0; self.header.seats.len()];
        for (id, unit) in battle.units() {
            totals[self.owner(id).index()] += u64::from(unit.hp);
        }
        totals
    }

    fn account(&self, before: &Battle, turn: &Turn<Self>, events: &[Event]) -> Account {
        summary::account(self, before, turn, events)
    }

    fn log_line(&self, event: &Event) -> String {
        looks::sentence(self, event)
    }

    fn subject(&self, battle: &Battle, event: &Event) -> (Option<SeatId>, Vec<Cell>) {
        let units = subjects(event);
        let place = match *event {
            Event::Died { at, .. } | Event::Escaped { at, .. } => Some(at),
            Event::Shot { landed, .. } => landed,
            _ => None,
        };
        let cells = units.into_iter().filter_map(|id| Some(battle.unit(id?)?.at)).chain(place);
        (units[0].map(|unit| self.owner(unit)), cells.collect())
    }

    fn is_routine(event: &Event) -> bool {
        matches!(
            event,
            Event::Moved { .. }
                | Event::Blocked { .. }
                | Event::LostContest { .. }
                | Event::Fizzled { .. }
        )
    }

    fn hero(&self, turns: &[Played<Self>], seats: &[SeatId], looks: &Looks) -> Option<Hero> {
        summary::hero(self, turns, seats, looks)
    }
}
