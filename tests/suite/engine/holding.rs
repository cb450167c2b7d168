//! What a plugin user's systems must not be able to break.

use gridlock::rules::tactics::OrderQueue;

use super::*;

#[derive(Resource)]
struct Open(bool);

/// `set` does not run until it is [`Open`].
fn held(field: &Field, set: impl SystemSet, controller: Controller) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TacticsPlugin::default()));
    app.insert_resource(Open(false)).configure_sets(Update, set.run_if(|open: Res<Open>| open.0));
    app.insert_resource(Game::<Tactics>::new(field.start().game.rules().clone(), Seed(0), |_| {
        controller
    }));
    app
}

fn confirm_both(app: &mut App) {
    for seat in [0, 1] {
        game(app).confirm(SeatId(seat)).unwrap();
    }
}

fn frames(app: &mut App) {
    for _ in 0..6 {
        app.update();
    }
}

fn red_walks_to(app: &mut App, goal: Cell) {
    let game = game(app).current().clone();
    let mut units = app.world_mut().query::<(&Mirror, &mut Queue)>();
    let (unit, mut queue) = units.iter_mut(app.world_mut()).min_by_key(|it| it.0.id()).unwrap();
    queue.0 =
        OrderQueue::default().walking_to(game.rules(), game.state(), unit.id(), goal).unwrap();
}

/// Holds back `set` for some frames of a round, which must then come out as if it had not.
fn hold(set: impl SystemSet) {
    let field =
        Field::new("A.b.").kind("Ab", "hp: 20, points: 2, melee: (damage: 5, accuracy: 100)");
    let mut app = held(&field, set, Controller::Bot(BotKind::Greedy));
    while game(&mut app).waiting_for().next().is_some() {
        app.update();
    }
    frames(&mut app);
    assert!(game(&mut app).history().is_empty());

    app.insert_resource(Open(true));
    while game(&mut app).history().is_empty() {
        app.update();
    }
    let (mut direct, mut events) = (field.start().game, Vec::new());
    direct.play(&game(&mut app).history()[0], &mut events).unwrap();
    assert!(!events.is_empty());
    assert_eq!(game(&mut app).events(), events);
    assert_eq!(game(&mut app).current().hash(), direct.hash());
}

#[test]
fn a_run_condition_on_resolve_only_delays_the_turn() {
    hold(TurnSet::Resolve);
}

#[test]
fn a_run_condition_on_one_stage_only_delays_the_turn() {
    hold(Stage("attack"));
}

#[test]
fn a_run_condition_on_judge_runs_no_stage_again() {
    hold(TurnSet::Judge);

    // A cooldown counts each time that the last stage runs.
    let field = Field::new("A.b......")
        .kind("A", r#"hp: 20, spells: ["zap"]"#)
        .with(r#"spells: {"zap": (range: 3, damage: 1, cooldown: 9)}"#);
    let mut app = held(&field, TurnSet::Judge, Controller::Human);
    let orders = r#"{"A": [Cast("zap", Unit("b"))]}"#;
    let orders = gridlock::files::parse_orders(game(&mut app).current(), orders).unwrap();
    game(&mut app).draft(SeatId(0), orders[0].1.clone()).unwrap();
    confirm_both(&mut app);
    frames(&mut app);
    app.insert_resource(Open(true));
    frames(&mut app);
    let mut direct = field.start().game;
    direct.play(&game(&mut app).history()[0], &mut ()).unwrap();
    assert_eq!(game(&mut app).current().hash(), direct.hash());
}

#[test]
fn editing_a_queue_after_confirming_leaves_the_confirmed_orders_alone() {
    let mut app = hot_seat(Field::new(".A. ..b"));
    red_walks_to(&mut app, Cell::new(0, 0));
    game(&mut app).confirm(SeatId(0)).unwrap();
    app.update();
    red_walks_to(&mut app, Cell::new(2, 0));
    game(&mut app).confirm(SeatId(1)).unwrap();
    frames(&mut app);
    assert_eq!(mirrors(&mut app)[0].0, Cell::new(0, 0));
}

#[test]
fn an_edit_and_the_last_confirmation_in_one_system_count_wherever_it_runs() {
    let order = |mut game: ResMut<Game<Tactics>>, mut units: Query<(&Mirror, &mut Queue)>| {
        let (unit, mut queue) = units.iter_mut().min_by_key(|it| it.0.id()).unwrap();
        let step = Order::hold(unit.id()).moving(Direction::West);
        if game.waiting_for().eq([SeatId(0)]) {
            queue.0 = OrderQueue::of(game.current().rules(), game.current().state(), step);
            game.confirm(SeatId(0)).unwrap();
        }
    };
    // The last moment before the commit.
    let mut app = hot_seat(Field::new(".A. ..b"));
    app.add_systems(Update, order.after(TurnSet::Plan).before(TurnSet::Commit));
    game(&mut app).confirm(SeatId(1)).unwrap();
    frames(&mut app);
    assert_eq!(mirrors(&mut app)[0].0, Cell::new(0, 0));
}

#[test]
fn such_an_edit_counts_once_the_confirmation_is_withdrawn() {
    let mut app = hot_seat(Field::new(".A. ..b"));
    game(&mut app).confirm(SeatId(0)).unwrap();
    app.update();
    red_walks_to(&mut app, Cell::new(2, 0));
    app.update();
    game(&mut app).withdraw(SeatId(0)).unwrap();
    confirm_both(&mut app);
    frames(&mut app);
    assert_eq!(mirrors(&mut app)[0].0, Cell::new(2, 0));
}
