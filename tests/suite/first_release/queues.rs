//! `gridlock::engine`: the units of Tactics as entities, with a `Mirror` and a `Queue`.

use bevy::prelude::*;
use gridlock::{
    engine::{Game, Mirror, Phase, Queue, Stage, TacticsPlugin, TurnSet},
    grid::{Cell, Direction},
    rules::{
        Controller, Seed,
        tactics::{Order, OrderQueue, Orders, Tactics},
    },
};

use super::support::{BLUE, RED, app_with, at, field, game, ids, run_to_turn, settle};

fn new_game(more: &str) -> Game<Tactics> {
    let blue = [("s", "squire", 3, 2), ("b", "knight", 8, 2)];
    Game::new(field(&[("r", "knight", 0, 2)], &blue, more), Seed(1), |_| Controller::Human)
}

fn planning(more: &str) -> App {
    let mut app = app_with(TacticsPlugin::default(), new_game(more));
    app.update();
    app
}

fn table(app: &mut App) -> Mut<'_, Game<Tactics>> {
    game(app)
}

/// Every `Mirror`, as its unit's index, cell and hit points.
fn mirrors(app: &mut App) -> Vec<(usize, Cell, u32)> {
    let mut query = app.world_mut().query::<&Mirror>();
    let mut units: Vec<_> =
        query.iter(app.world()).map(|it| (it.id().index(), it.at(), it.hp())).collect();
    units.sort();
    units
}

fn entity(app: &mut App, name: &str) -> Entity {
    let [id] = ids(table(app).current().rules(), [name]);
    let mut query = app.world_mut().query::<(Entity, &Mirror)>();
    query.iter(app.world()).find(|(_, unit)| unit.id() == id).unwrap().0
}

fn queue<'a>(app: &'a mut App, name: &str) -> Mut<'a, Queue> {
    let entity = entity(app, name);
    app.world_mut().get_mut(entity).unwrap()
}

fn walk(app: &mut App, name: &str, goal: Cell) {
    let now = table(app).current().clone();
    let ([id], mut queue) = (ids(now.rules(), [name]), queue(app, name));
    queue.0 = queue.walking_to(now.rules(), now.state(), id, goal).unwrap();
}

fn end_turn(app: &mut App) {
    let mut game = table(app);
    let turn = game.current().next_turn();
    for seat in game.waiting_for().collect::<Vec<_>>() {
        game.confirm(seat).unwrap();
    }
    run_to_turn::<Tactics>(app, turn);
}

#[test]
fn each_unit_is_an_entity_for_as_long_as_its_game() {
    let mut app = planning("");
    let start = [(0, at(0, 2), 25), (1, at(3, 2), 5), (2, at(8, 2), 25)];
    assert_eq!(mirrors(&mut app), start);
    assert_eq!(app.world_mut().query::<&Queue>().iter(app.world()).count(), 3);
    let Queue(plan) = queue(&mut app, "r").clone();
    assert_eq!((&plan, &*Queue::default()), (&OrderQueue::default(), &OrderQueue::default()));

    walk(&mut app, "r", at(0, 0));
    end_turn(&mut app);
    app.insert_resource(new_game(""));
    app.update();
    assert_eq!(mirrors(&mut app), start);
    assert!(queue(&mut app, "r").is_empty());

    app.world_mut().remove_resource::<Game<Tactics>>();
    app.update();
    assert_eq!(mirrors(&mut app), []);
}

#[test]
fn a_path_is_walked_a_step_a_round_and_a_blocked_step_is_tried_again() {
    let mut app = planning("");
    walk(&mut app, "r", at(3, 2));
    for x in [1, 2, 2] {
        end_turn(&mut app);
        assert_eq!(mirrors(&mut app)[0].1, at(x, 2));
    }
    walk(&mut app, "s", at(3, 1));
    end_turn(&mut app);
    assert_eq!(mirrors(&mut app)[..2], [(0, at(3, 2), 25), (1, at(3, 1), 5)]);
    assert!(queue(&mut app, "r").is_empty());
}

#[test]
fn a_unit_that_dies_loses_its_entity_and_the_others_keep_theirs() {
    #[derive(Component)]
    struct Banner;
    #[derive(Resource, Default)]
    struct Counts(Vec<usize>);
    let mut app = planning("");
    let count =
        |units: Query<&Mirror>, mut counts: ResMut<Counts>| counts.0.push(units.iter().count());
    app.init_resource::<Counts>()
        .add_systems(Update, count.in_set(TurnSet::Resolve).after(Stage("damage")));
    let ([s], [red, squire]) = (
        ids(table(&mut app).current().rules(), ["s"]),
        ["r", "s"].map(|name| entity(&mut app, name)),
    );
    app.world_mut().entity_mut(red).insert(Banner);
    **queue(&mut app, "r") = OrderQueue::chasing(s);
    end_turn(&mut app);
    end_turn(&mut app);
    assert_eq!(app.world().resource::<Counts>().0, [3, 2]);
    assert_eq!(mirrors(&mut app), [(0, at(2, 2), 25), (2, at(8, 2), 25)]);
    // How many frames it takes to go is left open.
    for _ in 0..10 {
        std::thread::sleep(std::time::Duration::from_millis(20));
        app.update();
    }
    assert!(app.world().get_entity(squire).is_err() && app.world().get::<Banner>(red).is_some());
    assert!(entity(&mut app, "r") == red && queue(&mut app, "r").is_empty());
}

#[test]
fn units_that_escape_or_are_captured_leave_the_query() {
    let mut app = planning(r#"victory: Breakout(team: "Blue", exits: [(3, 1)], need: 2)"#);
    walk(&mut app, "s", at(3, 1));
    end_turn(&mut app);
    assert_eq!(mirrors(&mut app), [(0, at(0, 2), 25), (2, at(8, 2), 25)]);

    let mut app = planning(r#"victory: Capture(bases: {"Blue": [(1, 2)]})"#);
    walk(&mut app, "r", at(1, 2));
    end_turn(&mut app);
    assert_eq!(mirrors(&mut app), [(0, at(1, 2), 25)]);
}

#[test]
fn only_a_unit_that_changed_is_marked_as_changed() {
    #[derive(Resource, Default)]
    struct Moved(Vec<Cell>);
    let mut app = planning("");
    let note = |units: Query<&Mirror, Changed<Mirror>>, mut moved: ResMut<Moved>| {
        moved.0.extend(units.iter().map(Mirror::at));
    };
    app.init_resource::<Moved>().add_systems(PostUpdate, note);
    settle(&mut app);
    app.insert_resource(Moved::default());
    walk(&mut app, "b", at(8, 1));
    end_turn(&mut app);
    settle(&mut app);
    assert_eq!(app.world().resource::<Moved>().0, [at(8, 1)]);
}

fn is_red_planning(game: Res<Game<Tactics>>) -> bool {
    game.history().is_empty() && game.waiting_for().any(|seat| seat == RED)
}

fn march(game: &Game<Tactics>, units: &mut Query<(&Mirror, &mut Queue)>) {
    let (rules, battle) = (game.current().rules(), game.current().state());
    for (unit, mut queue) in units.iter_mut().filter(|(unit, _)| rules.owner(unit.id()) == RED) {
        queue.0 = OrderQueue::of(rules, battle, Order::hold(unit.id()).moving(Direction::North));
    }
}

fn edit(game: Res<Game<Tactics>>, mut units: Query<(&Mirror, &mut Queue)>) {
    march(&game, &mut units);
}

fn confirm(mut game: ResMut<Game<Tactics>>) {
    game.confirm(RED).unwrap();
}

fn edit_and_confirm(mut game: ResMut<Game<Tactics>>, mut units: Query<(&Mirror, &mut Queue)>) {
    march(&game, &mut units);
    game.confirm(RED).unwrap();
}

#[test]
fn a_queue_that_is_edited_and_then_confirmed_in_one_frame_counts() {
    let ways: [fn(&mut App); 7] = [
        |app| {
            _ = app
                .add_systems(Update, edit_and_confirm.run_if(is_red_planning).in_set(TurnSet::Plan))
        },
        |app| {
            _ = app.add_systems(
                Update,
                (edit, confirm).chain().run_if(is_red_planning).in_set(TurnSet::Plan),
            )
        },
        |app| {
            _ = app
                .add_systems(Update, edit_and_confirm.run_if(is_red_planning).before(TurnSet::Plan))
        },
        |app| _ = app.add_systems(PreUpdate, edit_and_confirm.run_if(is_red_planning)),
        |app| _ = app.add_systems(PostUpdate, edit_and_confirm.run_if(is_red_planning)),
        |app| {
            _ = app.add_systems(OnEnter(Phase::Planning), edit_and_confirm.run_if(is_red_planning))
        },
        |app| app.world_mut().run_system_cached(edit_and_confirm).unwrap(),
    ];
    for (way, add) in ways.into_iter().enumerate() {
        for is_red_last in [true, false] {
            let mut app = planning("");
            if is_red_last {
                table(&mut app).confirm(BLUE).unwrap();
            }
            add(&mut app);
            settle(&mut app);
            if !is_red_last {
                table(&mut app).confirm(BLUE).unwrap();
            }
            run_to_turn::<Tactics>(&mut app, 1);
            assert_eq!(mirrors(&mut app)[0].1, at(0, 1), "way {way}, Red last: {is_red_last}");
        }
    }
}

#[test]
fn a_queue_counts_after_a_withdrawal_and_at_a_time_out() {
    let mut app = planning("");
    walk(&mut app, "r", at(0, 1));
    table(&mut app).confirm(RED).unwrap();
    settle(&mut app);
    table(&mut app).withdraw(RED).unwrap();
    walk(&mut app, "r", at(0, 3));
    walk(&mut app, "b", at(7, 2));
    table(&mut app).time_out(BLUE);
    end_turn(&mut app);
    assert_eq!(mirrors(&mut app), [(0, at(0, 3), 25), (1, at(3, 2), 5), (2, at(7, 2), 25)]);
}

#[test]
fn a_draft_overrides_the_queues_for_one_round() {
    let mut app = planning("");
    table(&mut app).draft(RED, Orders::default()).unwrap();
    walk(&mut app, "r", at(0, 0));
    settle(&mut app);
    end_turn(&mut app);
    assert_eq!(mirrors(&mut app)[0].1, at(0, 2));
    end_turn(&mut app);
    assert_eq!(mirrors(&mut app)[0].1, at(0, 1));
}

#[test]
fn a_bot_ignores_its_units_queues() {
    let mut app = planning(r#"prompts: [(say: "Watch.", orders: {"b": [Move(North)]})]"#);
    table(&mut app).set_controller(BLUE, "random".parse().unwrap());
    walk(&mut app, "b", at(8, 4));
    table(&mut app).confirm(RED).unwrap();
    run_to_turn::<Tactics>(&mut app, 1);
    assert_eq!(mirrors(&mut app)[2].1, at(8, 1));
}
