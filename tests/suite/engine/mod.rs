//! The match as the ECS runs it.

mod entities;
mod holding;
mod saving;

use bevy::prelude::*;
use gridlock::{
    engine::{Game, Mirror, Phase, Queue, Stage, TacticsPlugin, TurnSet},
    grid::{Cell, Direction},
    rules::{
        BotKind, Controller, SeatId, Seed,
        tactics::{Order, Tactics},
    },
};
use proptest::prelude::*;

use crate::common::{Field, melee, play_out, seeded};

fn app_for(rules: Tactics, seed: u64, controller: Controller) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TacticsPlugin::default())).insert_resource(Game::new(
        rules,
        Seed(seed),
        |_| controller,
    ));
    app.update();
    app
}

fn hot_seat(field: Field) -> App {
    app_for((**field.start().game.rules()).clone(), 0, Controller::Human)
}

fn game(app: &mut App) -> Mut<'_, Game<Tactics>> {
    app.world_mut().resource_mut()
}

fn mirrors(app: &mut App) -> Vec<(Cell, u32)> {
    let mut mirrors: Vec<Mirror> =
        app.world_mut().query::<&Mirror>().iter(app.world()).copied().collect();
    mirrors.sort_by_key(Mirror::id);
    mirrors.iter().map(|unit| (unit.at(), unit.hp())).collect()
}

/// Confirms for both seats, with Blue's first unit taking `step`, and waits for the round.
fn end_turn(app: &mut App, step: Option<Direction>) {
    let (turns, blue) =
        (game(app).history().len(), game(app).current().rules().unit_named("b").unwrap());
    game(app).submit(SeatId(1), [Order::hold(blue).moving(step)].into_iter().collect()).unwrap();
    game(app).confirm(SeatId(0)).unwrap();
    while game(app).history().len() == turns {
        app.update();
    }
}

#[test]
fn a_queued_path_is_walked_one_step_a_round_and_a_blocked_step_is_tried_again() {
    let mut app = hot_seat(Field::new("A.b. ##.#"));
    let start = game(&mut app).current().clone();
    let (unit, mut queue) =
        app.world_mut().query::<(&Mirror, &mut Queue)>().iter_mut(app.world_mut()).next().unwrap();
    queue.0 = queue.walking_to(start.rules(), start.state(), unit.id(), Cell::new(3, 0)).unwrap();
    for (blue, x) in [(None, 1), (None, 1), (Some(Direction::South), 2), (None, 3), (None, 3)] {
        end_turn(&mut app, blue);
        assert_eq!(mirrors(&mut app)[0].0, Cell::new(x, 0));
    }
}

#[test]
fn a_system_between_two_stages_sees_the_moves_before_the_attacks() {
    #[derive(Resource, Default)]
    struct Seen(Vec<u16>);
    let mut app = hot_seat(Field::new("A..b"));
    let look = |units: Query<&Mirror>, mut seen: ResMut<Seen>| {
        seen.0.extend(units.iter().map(|unit| unit.at().x))
    };
    app.init_resource::<Seen>().add_systems(
        Update,
        look.in_set(TurnSet::Resolve).after(Stage("move")).before(Stage("attack")),
    );
    end_turn(&mut app, Some(Direction::West));
    assert_eq!(app.world().resource::<Seen>().0, [0, 2]);
}

#[test]
fn a_confirmation_can_be_withdrawn_until_the_last_one_arrives() {
    let mut app = hot_seat(Field::new("A..b"));
    let mut game = game(&mut app);
    game.confirm(SeatId(0)).unwrap();
    game.withdraw(SeatId(0)).unwrap();
    assert_eq!(game.waiting_for().count(), 2);
    [0, 1].into_iter().for_each(|seat| game.confirm(SeatId(seat)).unwrap());
    assert!(game.withdraw(SeatId(0)).is_err());
}

#[test]
fn removing_the_game_removes_its_entities() {
    let mut app = hot_seat(Field::new("A..b"));
    app.update();
    assert_eq!(
        (*app.world().resource::<State<Phase>>().get(), mirrors(&mut app).len()),
        (Phase::Planning, 2)
    );
    app.world_mut().remove_resource::<Game<Tactics>>();
    (0..2).for_each(|_| app.update());
    assert_eq!(
        (*app.world().resource::<State<Phase>>().get(), mirrors(&mut app).len()),
        (Phase::Idle, 0)
    );
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_ecs_and_the_direct_path_agree(melee in melee(), bot in prop::sample::select(vec![BotKind::Random, BotKind::Greedy])) {
        let mut app = app_for(melee.scenario(), melee.seed, Controller::Bot(bot));
        play_out(melee.scenario(), melee.seed, &[bot], |direct, turn| {
            while game(&mut app).current().turns_played() < direct.turns_played() {
                app.update();
            }
            assert_eq!(game(&mut app).history().last().unwrap().orders, turn.orders);
            assert_eq!(game(&mut app).current().state(), direct.state());
            assert_eq!(game(&mut app).current().outcome(), direct.outcome());
            assert!(mirrors(&mut app).into_iter().eq(direct.state().units().map(|(_, unit)| (unit.at, unit.hp))));
        });
    }
}
