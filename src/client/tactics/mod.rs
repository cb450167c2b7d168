//! Tactics in the window.

mod cards;
mod forecast;
mod goals;
mod orders;
mod overlay;
mod panel;
mod planner;
mod scene;

use bevy::prelude::*;

use super::{
    Step,
    board::{Canvas, Ground},
    play::{self, BoardView, Help, Scene},
    theme::{Art, Liveries},
};
use crate::{
    engine::{Game, TacticsPlugin},
    grid::Cell,
    report::{count, subjects},
    rules::{
        Ruleset, SeatId,
        tactics::{Battle, Event, Icon, Look, Tactics},
    },
};

pub fn plugin(app: &mut App) {
    let describe = (overlay::draw, forecast::describe, panel::describe).chain();
    app.add_plugins((logic, play::view::<Tactics>));
    app.add_systems(
        Update,
        describe
            .after(orders::keep_current)
            .in_set(Step::Describe)
            .run_if(resource_exists::<Game<Tactics>>),
    );
}

/// All that draws nothing.
pub fn logic(app: &mut App) {
    let plan = (orders::give_orders.in_set(Step::Act), orders::keep_current.in_set(Step::Describe));
    app.add_plugins((TacticsPlugin, play::logic::<Tactics>))
        .init_resource::<planner::PlannerState>();
    app.add_systems(Update, plan.run_if(resource_exists::<Game<Tactics>>));
}

fn art(icon: Icon) -> Art {
    match icon {
        Icon::Sword => Art::Sword,
        Icon::Shield => Art::Shield,
        Icon::Axe => Art::Axe,
        Icon::Lance => Art::Lance,
        Icon::Bow => Art::Bow,
        Icon::Crossbow => Art::Crossbow,
        Icon::Staff => Art::Staff,
        Icon::Cross => Art::Cross,
        Icon::Banner => Art::Banner,
        Icon::Gate => Art::Gate,
        Icon::Tower => Art::Tower,
    }
}

fn tile(look: Look) -> Art {
    match look {
        Look::Forest => Art::TileForest,
        Look::Bridge => Art::TileBridge,
        Look::Rubble => Art::TileRubble,
        Look::Fire => Art::TileFire,
        Look::Shrine => Art::TileShrine,
        Look::Marsh => Art::TileMarsh,
        Look::Hill => Art::TileHill,
        Look::Road => Art::TileRoad,
        Look::Rock => Art::TileRock,
        Look::Grass => Art::TileGrass,
        Look::Water => Art::TileWater,
        Look::Wall => Art::TileWall,
    }
}

impl BoardView for Tactics {
    const TURN: &'static str = "Round";
    const STRENGTH: &'static str = "Hit points";
    const HELP: Help = (
        "Give each unit a step and an attack, as far as its action points go (the yellow dots), and end the turn. Then \
         all units move at once: the highest initiative wins a contested cell, and two that step into each other's cells \
         swap. Attacks come next, from the new cells. Closing in adds damage and parting takes it away, and any speed \
         makes a hit less likely. Long shots scatter, onto friends too. All damage lands together.",
        &[
            ("Click a unit", "Select it; Shift adds; or drag a box. N selects none, E everyone"),
            ("Click a cell", "Walk there, one step a round"),
            ("Click an enemy", "Attack it, or chase it if it is far"),
            ("Right click, X", "Attack a cell, whoever is there"),
            ("A", "Attack whichever enemy ends up nearest, if the battle allows it"),
            ("M, C, 1 to 9", "Make the next click move, chase, or use that attack"),
            ("Tab", "Go to the next unit without orders"),
            ("Del, Z, Y", "Clear orders; undo; redo"),
            ("W, G", "What-if: guess enemy orders; G guesses for you"),
            ("S", "Have the search bot suggest orders"),
            ("Enter", "End the turn"),
        ],
    );

    fn ground(&self) -> Ground {
        Ground::outdoors(
            &self.grid,
            self.terrains.iter().map(|terrain| tile(terrain.look)).collect(),
        )
    }

    fn pieces(&self, liveries: &Liveries) -> Vec<(Cell, Color)> {
        let start = self.start();
        let places = goals::places(self, &start, liveries).into_iter();
        let places = places.map(|(cell, _, colour)| (cell, colour.mix(&Color::WHITE, 0.6)));
        let units = start.units().map(|(id, unit)| (unit.at, liveries.of(self.owner(id)).colour));
        places.chain(units).collect()
    }

    fn draw(&self, scene: &Scene<'_, Self>, canvas: &mut Canvas) {
        scene::draw(self, scene, canvas);
    }

    fn duration(events: &[Event]) -> f32 {
        scene::duration(events)
    }

    fn standing(&self, battle: &Battle, seat: SeatId) -> String {
        let hp = self.strengths(battle)[seat.index()];
        let reserves = self.reserves_to_come(battle).filter(|&id| self.owner(id) == seat).count();
        match (battle.unit_count(seat), reserves) {
            (0, 0) => "no units".into(),
            (0, reserves) => format!("{reserves} in reserve"),
            (units, 0) => format!("{}, {hp} hp", count(units, "unit")),
            (units, reserves) => format!("{units}+{reserves} units, {hp} hp"),
        }
    }

    fn strengths(&self, battle: &Battle) -> Vec<u64> {
        let mut totals = vec![0; self.header.seats.len()];
        battle.units().for_each(|(id, unit)| totals[self.owner(id).index()] += u64::from(unit.hp));
        totals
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

    fn roll(&self, event: &Event) -> Option<(SeatId, f64, bool)> {
        let Event::Struck { unit, blow, hit, .. } = *event else { return None };
        Some((self.owner(unit), blow.chance.probability(), hit))
    }
}
