//! `gridlock::engine`: the game, its phases and its system sets.

use bevy::{prelude::*, state::app::StatesPlugin};
use gridlock::{
    bots,
    engine::{Game, MatchPlugin, Mirror, Phase, Stage, TacticsPlugin, TurnResolved, TurnSet},
    files,
    rules::{
        BotKind, Controller, Match, Outcome, Seed,
        duel::{Duel, Move},
        reactor::Reactor,
        tactics::{Event, Orders, Tactics},
    },
};

use super::support::{
    BLUE, JOUST, JOUST_ORDERS, RED, app_with, at, game, phase, play, run_to_turn, settle,
};

#[derive(Resource, Default)]
struct Log(Vec<String>);

fn joust() -> Game<Tactics> {
    Game::new(files::parse::<Tactics>(JOUST).unwrap(), Seed(1), |_| Controller::Human)
}

fn joust_app() -> App {
    let mut app = app_with(TacticsPlugin::default(), joust());
    app.init_resource::<Log>();
    app
}

fn table(app: &mut App) -> Mut<'_, Game<Tactics>> {
    game(app)
}

fn log(app: &App) -> &[String] {
    &app.world().resource::<Log>().0
}

/// What the seats do in that round of the joust, from 0.
fn orders(round: usize) -> [Orders; 2] {
    let given = files::parse_orders(joust().current(), JOUST_ORDERS[round]).unwrap();
    [0, 1].map(|seat| given[seat].1.clone())
}

fn submit(app: &mut App, round: usize) {
    for (seat, orders) in [RED, BLUE].into_iter().zip(orders(round)) {
        table(app).submit(seat, orders).unwrap();
    }
}

#[test]
fn the_plugin_plays_what_a_match_plays() {
    let (mut app, mut direct) = (joust_app(), joust().current().clone());
    assert!(table(&mut app).history().is_empty() && table(&mut app).events().is_empty());
    for (round, entry) in JOUST_ORDERS.into_iter().enumerate() {
        let events = play(&mut direct, entry);
        submit(&mut app, round);
        settle(&mut app);
        let table = table(&mut app);
        assert_eq!((table.current().state(), table.events()), (direct.state(), &events[..]));
        let ([red, blue], turn) = (orders(round), &table.history()[round]);
        assert_eq!(turn.orders, [(RED, red), (BLUE, blue)]);
        assert_eq!(turn.dice, Seed(1).dice(round as u32 + 1));
    }
    let mut table = table(&mut app);
    assert_eq!(table.current().outcome(), Some(&Outcome::new([], "annihilation")));
    assert!(table.waiting_for().next().is_none() && table.confirm(RED).is_err());
}

#[test]
fn the_phase_follows_the_game() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, StatesPlugin, TacticsPlugin::default()))
        .init_resource::<Log>();
    settle(&mut app);
    assert_eq!([phase(&app), Phase::default()], [Phase::Idle; 2]);
    for (phase, name) in [
        (Phase::Idle, "idle"),
        (Phase::Planning, "plan"),
        (Phase::Resolving, "resolve"),
        (Phase::Over, "over"),
    ] {
        app.add_systems(OnEnter(phase), move |mut log: ResMut<Log>| log.0.push(name.into()));
    }
    app.insert_resource(joust());
    settle(&mut app);
    assert_eq!(phase(&app), Phase::Planning);
    for round in 0..3 {
        submit(&mut app, round);
        settle(&mut app);
    }
    assert_eq!(phase(&app), Phase::Over);
    assert!(app.world_mut().remove_resource::<Game<Tactics>>().is_some());
    settle(&mut app);
    assert_eq!(log(&app).join(" "), "plan resolve plan resolve plan resolve over idle");
}

#[test]
fn a_turn_resolves_in_one_frame_through_the_sets_in_order() {
    let mut app = joust_app();
    let note = |name: &'static str| move |mut log: ResMut<Log>| log.0.push(name.into());
    app.add_systems(Update, note("judge").in_set(TurnSet::Judge));
    for name in ["damage", "attack", "move"] {
        let Stage(name) = Stage(name);
        app.add_systems(Update, note(name).in_set(Stage(name)));
    }
    app.add_systems(Update, note("resolve").in_set(TurnSet::Resolve).before(Stage("move")));
    app.add_systems(Update, note("commit").in_set(TurnSet::Commit));
    app.add_systems(Update, note("plan").in_set(TurnSet::Plan));
    app.add_systems(Last, note("|"));
    settle(&mut app);
    submit(&mut app, 0);
    settle(&mut app);
    let text = log(&app).join(" ");
    let mut frames: Vec<_> = text.split('|').map(str::trim).filter(|it| !it.is_empty()).collect();
    assert_eq!(text.matches("judge").count(), 1);
    frames.dedup();
    assert_eq!(frames, ["plan commit", "resolve move attack damage judge", "plan commit"]);
}

#[test]
fn a_system_between_stages_sees_the_turn_so_far() {
    fn look(game: Res<Game<Tactics>>, units: Query<&Mirror>, mut log: ResMut<Log>) {
        let red = units.iter().find(|unit| unit.id().index() == 0).unwrap();
        let unit = game.current().state().unit(red.id()).unwrap();
        assert_eq!((unit.at, unit.hp, game.waiting_for().count()), (red.at(), red.hp(), 0));
        let blows = game.events().iter().filter(|it| matches!(it, Event::Struck { .. })).count();
        let turn = game.current().next_turn();
        log.0.push(format!("turn {turn}: {} {} hp, {blows} blows", red.at(), red.hp()));
    }
    let mut app = joust_app();
    let looks = (
        look.before(Stage("move")),
        look.after(Stage("move")).before(Stage("attack")),
        look.after(Stage("attack")).before(Stage("damage")),
        look.after(Stage("damage")),
    );
    app.add_systems(Update, looks.in_set(TurnSet::Resolve));
    submit(&mut app, 0);
    settle(&mut app);
    assert_eq!(
        log(&app),
        [
            "turn 1: (1, 1) 25 hp, 0 blows",
            "turn 1: (0, 1) 25 hp, 0 blows",
            "turn 1: (0, 1) 25 hp, 2 blows",
            "turn 1: (0, 1) 5 hp, 2 blows",
        ]
    );
}

#[test]
fn each_turn_is_announced_once_with_its_events() {
    fn listen(
        mut resolved: MessageReader<TurnResolved>,
        game: Res<Game<Tactics>>,
        mut log: ResMut<Log>,
    ) {
        for &TurnResolved { turn, .. } in resolved.read() {
            assert_eq!(
                (turn, turn as usize),
                (game.current().turns_played(), game.history().len())
            );
            let deaths = game.events().iter().filter(|it| matches!(it, Event::Died { .. })).count();
            log.0.push(format!("{turn}: {deaths} fell"));
        }
    }
    let mut app = joust_app();
    app.add_systems(Update, listen.after(TurnSet::Judge));
    for round in 0..3 {
        submit(&mut app, round);
        run_to_turn::<Tactics>(&mut app, round as u32 + 1);
        assert_eq!(log(&app).len(), round + 1);
    }
    settle(&mut app);
    assert_eq!(log(&app), ["1: 0 fell", "2: 0 fell", "3: 2 fell"]);
}

#[test]
fn a_run_condition_on_commit_holds_the_match_back() {
    #[derive(Resource)]
    struct Animation;
    let mut app = joust_app();
    app.insert_resource(Animation);
    app.configure_sets(Update, TurnSet::Commit.run_if(not(resource_exists::<Animation>)));
    submit(&mut app, 0);
    settle(&mut app);
    assert_eq!(phase(&app), Phase::Planning);
    assert_eq!(table(&mut app).current().state(), joust().current().state());
    app.world_mut().remove_resource::<Animation>();
    settle(&mut app);
    assert_eq!(table(&mut app).current().turns_played(), 1);
    assert_eq!(table(&mut app).history()[0].orders[0], (RED, orders(0)[0].clone()));
}

#[test]
fn a_confirmation_can_be_withdrawn_until_the_last_one_arrives() {
    let (mut app, [red, blue]) = (joust_app(), orders(0));
    assert!(table(&mut app).withdraw(RED).is_err());
    assert!(table(&mut app).draft(RED, blue.clone()).is_err());
    table(&mut app).draft(RED, Orders::default()).unwrap();
    table(&mut app).draft(RED, red.clone()).unwrap();
    assert!(table(&mut app).waiting_for().eq([RED, BLUE]));
    table(&mut app).confirm(RED).unwrap();
    settle(&mut app);

    let mut game = table(&mut app);
    assert!(game.waiting_for().eq([BLUE]));
    assert!(game.confirm(RED).is_err() && game.draft(RED, Orders::default()).is_err());
    game.withdraw(RED).unwrap();
    game.submit(BLUE, blue.clone()).unwrap();
    settle(&mut app);

    let mut game = table(&mut app);
    assert!(game.history().is_empty() && game.waiting_for().eq([RED]));
    game.confirm(RED).unwrap();
    assert!(game.withdraw(RED).is_err() && game.withdraw(BLUE).is_err());
    settle(&mut app);
    assert_eq!(table(&mut app).history()[0].orders, [(RED, red), (BLUE, blue)]);
}

#[test]
fn a_time_out_plays_the_draft_or_else_holds() {
    let (mut app, [red, _]) = (joust_app(), orders(0));
    let mut game = table(&mut app);
    game.draft(RED, red.clone()).unwrap();
    game.time_out(RED);
    game.time_out(BLUE);
    settle(&mut app);
    assert_eq!(table(&mut app).history()[0].orders, [(RED, red), (BLUE, Orders::default())]);
}

#[test]
fn a_seat_is_handed_to_a_bot_and_back() {
    let (mut app, bot) = (joust_app(), Controller::Bot(BotKind::Random));
    table(&mut app).confirm(RED).unwrap();
    settle(&mut app);
    table(&mut app).set_controller(BLUE, bot);
    assert_eq!(table(&mut app).controllers(), [Controller::Human, bot]);
    run_to_turn::<Tactics>(&mut app, 1);
    table(&mut app).set_controller(BLUE, Controller::Human);
    table(&mut app).confirm(RED).unwrap();
    settle(&mut app);
    assert!(table(&mut app).waiting_for().eq([BLUE]));
    assert_eq!(table(&mut app).current().turns_played(), 1);
}

#[test]
fn bots_play_in_the_app_as_they_do_outside() {
    let mut direct = Match::new(files::load::<Tactics>("skirmish").unwrap());
    let bots_only =
        Game::<Tactics>::new(direct.rules().clone(), Seed(9), |_| Controller::Bot(BotKind::Greedy));
    let mut app = app_with(TacticsPlugin::default(), bots_only);
    for turn in 1..=3 {
        direct.play(&bots::turn(&direct, Seed(9), |_| Some(BotKind::Greedy)), &mut ()).unwrap();
        run_to_turn::<Tactics>(&mut app, turn);
        assert_eq!(table(&mut app).current().hash(), direct.hash());
    }
}

#[test]
fn one_app_runs_each_ruleset_in_turn() {
    let mut app = app_with(MatchPlugin::<Tactics>::default(), joust());
    app.add_plugins((MatchPlugin::<Reactor>::default(), MatchPlugin::<Duel>::default()));
    submit(&mut app, 0);
    run_to_turn::<Tactics>(&mut app, 1);
    assert_eq!(app.world_mut().query::<&Mirror>().iter(app.world()).count(), 0);
    app.world_mut().remove_resource::<Game<Tactics>>();

    let rules: Reactor = files::parse(super::reactor::CORNER).unwrap();
    app.insert_resource(Game::new(rules, Seed(1), |_| Controller::Human));
    game::<Reactor>(&mut app).submit(RED, at(0, 0)).unwrap();
    settle(&mut app);
    assert_eq!(phase(&app), Phase::Over);
    app.world_mut().remove_resource::<Game<Reactor>>();

    let rules: Duel = files::parse(super::duel::CELLAR).unwrap();
    app.insert_resource(Game::new(rules, Seed(1), |_| Controller::Human));
    game::<Duel>(&mut app).submit(RED, Move { to: at(1, 2), choose: None }).unwrap();
    settle(&mut app);
    assert_eq!(
        (phase(&app), game::<Duel>(&mut app).current().state().distance),
        (Phase::Planning, 3)
    );
}
