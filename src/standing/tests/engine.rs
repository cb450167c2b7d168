use bevy::prelude::{App, MinimalPlugins};

use super::*;
use crate::{
    engine::{Game, StandingOrders, TacticsPlugin},
    files::SavedQueue,
    rules::Controller,
};

/// The hit points of both units after two rounds in which nobody touches a queue.
fn hp_when_left_alone(has_standing_orders: bool) -> Vec<u32> {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TacticsPlugin::default()));
    app.insert_resource(Game::new(scenario("Az", &[], ""), Seed(0), |_| Controller::Human));
    if has_standing_orders {
        app.init_resource::<StandingOrders>();
    }
    app.update();
    for round in 0..2 {
        let mut game = app.world_mut().resource_mut::<Game<Tactics>>();
        game.confirm(RED).unwrap();
        game.confirm(BLUE).unwrap();
        while app.world().resource::<Game<Tactics>>().history().len() == round {
            app.update();
        }
        app.update();
    }
    let battle = app.world().resource::<Game<Tactics>>().current().state();
    battle.units().map(|(_, unit)| unit.hp).collect()
}

#[test]
fn units_defend_themselves_only_while_the_resource_exists() {
    assert_eq!(hp_when_left_alone(true), [98, 98]);
    assert_eq!(hp_when_left_alone(false), [100, 100]);
}

#[test]
fn the_flags_of_a_queue_are_saved_only_when_set() {
    let rules = scenario("Az", &[], "");
    let unit = rules.unit_named("A").unwrap();
    for is_set in [false, true] {
        let queue = OrderQueue { holds_fire: is_set, engages: is_set, ..OrderQueue::default() };
        let text = serde_json::to_string(&SavedQueue::of(&rules, unit, &queue)).unwrap();
        assert_eq!((text.contains("holds_fire"), text.contains("engages")), (is_set, is_set));
        let saved: SavedQueue = serde_json::from_str(&text).unwrap();
        assert_eq!(saved.restore(&rules).unwrap(), (unit, queue));
    }
}
