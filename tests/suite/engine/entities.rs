//! The components and messages that a game is built from.

use std::collections::BTreeSet;

use bevy::{reflect::ReflectRef, time::TimeUpdateStrategy};
use gridlock::{
    engine::{
        Happened, Owner, Position, ReactorPlugin, Resigned,
        reactor::{Atoms, CellEntities, Eliminated, Exploded, Placed},
        tactics::*,
    },
    files,
    rules::{
        TeamId,
        reactor::Reactor,
        tactics::{Event, OrderQueue},
    },
};

use super::*;

#[derive(Resource, Deref, DerefMut)]
struct Heard<M>(Vec<M>);

fn listen<M: Message + Clone>(app: &mut App) {
    let hear = |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| {
        heard.extend(messages.read().cloned());
    };
    app.insert_resource(Heard::<M>(Vec::new())).add_systems(PostUpdate, hear);
}

fn heard<M: Message>(app: &App) -> &[M] {
    app.world().resource::<Heard<M>>()
}

fn entity(app: &mut App, name: &str) -> Option<Entity> {
    let unit = game(app).current().rules().unit_named(name).unwrap();
    app.world().resource::<UnitEntities>().get(unit)
}

fn play(app: &mut App, orders: &str) {
    let turns = game(app).history().len();
    for (seat, orders) in files::parse_orders(game(app).current(), orders).unwrap() {
        game(app).submit(seat, orders).unwrap();
    }
    while game(app).history().len() == turns {
        app.update();
    }
}

#[test]
fn a_unit_is_found_by_its_id_and_its_components_follow_it() {
    let mut app = hot_seat(Field::new("Ab."));
    play(&mut app, r#"{"A": [Melee(Unit("b"))]}"#);
    play(&mut app, r#"{"b": [Move(East)]}"#);
    let b = entity(&mut app, "b").unwrap();
    let b = app.world().entity(b);
    let (name, owner, kind, at, hp) =
        b.components::<(&Name, &Owner, &UnitKind, &Position, &HitPoints)>();
    assert_eq!((name.as_str(), owner.0, kind.as_str()), ("b", SeatId(1), "b"));
    assert_eq!((at.0, hp.current, hp.max), (Cell::new(2, 0), 10, 20));
}

#[test]
fn every_component_of_a_unit_can_be_inspected_by_reflection() {
    let mut app = hot_seat(Field::new("A.b"));
    let (a, b) = (entity(&mut app, "A").unwrap(), game(&mut app).current().rules().unit_named("b"));
    app.world_mut().get_mut::<Queue>(a).unwrap().0 = OrderQueue::chasing(b.unwrap());
    let registry = app.world().resource::<AppTypeRegistry>().read();
    let reflect = |name| {
        let component = registry.get_with_short_type_path(name).unwrap().data::<ReflectComponent>();
        component.unwrap().reflect(app.world().entity(a)).unwrap()
    };
    assert_eq!(reflect("Position").path::<u16>(".0.x"), Ok(&0));
    assert_eq!(reflect("Owner").path::<u8>(".0.0"), Ok(&0));
    assert_eq!(reflect("HitPoints").path::<u32>("current"), Ok(&20));
    assert_eq!(reflect("UnitKind").path::<String>(".0").unwrap(), "A");
    assert_eq!(reflect("Queue").path::<u32>(".0.chase.0.0"), Ok(&1));
    assert!(matches!(reflect("Mirror").reflect_ref(), ReflectRef::Struct(_)));
}

#[test]
fn a_dead_units_entity_lasts_until_even_a_slow_reader_has_read_its_death() {
    let mut app = hot_seat(Field::new("Ab.c").kind("b", "hp: 1"));
    let mourn = |mut deaths: MessageReader<Died>,
                 dead: Query<&Name, With<OffMap>>,
                 mut heard: ResMut<Heard<String>>| {
        heard.extend(deaths.read().map(|death| dead.get(death.unit).unwrap().to_string()));
    };
    // `FixedUpdate` runs in every tenth frame.
    let frame = Time::<Fixed>::default().timestep() / 10;
    app.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
    app.insert_resource(Heard::<String>(Vec::new())).add_systems(FixedUpdate, mourn);
    let b = entity(&mut app, "b").unwrap();
    play(&mut app, r#"{"A": [Melee(Unit("b"))]}"#);
    assert_eq!((mirrors(&mut app).len(), app.world().get::<HitPoints>(b).unwrap().current), (2, 0));
    for _ in 0..40 {
        app.update();
    }
    assert_eq!(**app.world().resource::<Heard<String>>(), ["b"]);
    assert!(app.world().get_entity(b).is_err() && entity(&mut app, "b").is_none());
}

#[test]
fn messages_name_the_entities_involved() {
    let mut app = hot_seat(Field::new("Ab.C.d").kind("C", "hp: 20, initiative: 5"));
    listen::<Moved>(&mut app);
    listen::<LostContest>(&mut app);
    listen::<Struck>(&mut app);
    let [a, b, c, d] = ["A", "b", "C", "d"].map(|name| entity(&mut app, name).unwrap());
    play(
        &mut app,
        r#"{"A": [Move(East)], "b": [Move(West)], "C": [Move(East)], "d": [Move(West)]}"#,
    );
    play(&mut app, r#"{"b": [Melee(Unit("A"))]}"#);
    let moves: BTreeSet<_> =
        heard::<Moved>(&app).iter().map(|it| (it.unit, it.swapped_with)).collect();
    assert_eq!(moves, [(a, Some(b)), (b, Some(a)), (c, None)].into());
    let (contest, blow) = (heard::<LostContest>(&app)[0], heard::<Struck>(&app)[0]);
    assert_eq!((contest.unit, contest.winner, blow.unit, blow.victim), (d, c, b, a));
}

#[test]
fn each_event_of_a_whole_match_is_one_message_of_its_kind() {
    fn count<M: Message>(app: &App) -> usize {
        heard::<M>(app).len()
    }
    macro_rules! compare {
        ($($kind:ident),*) => {{
            let mut kinds_seen = BTreeSet::new();
            for (name, seed) in ["arcana", "bridges", "breakout", "alliance", "ambush", "ogre"].into_iter().flat_map(|it| [(it, 1), (it, 2)]) {
                let rules = || files::load::<Tactics>(name).unwrap();
                let mut app = App::new();
                app.add_plugins((MinimalPlugins, TacticsPlugin::default()));
                $(listen::<$kind>(&mut app);)*
                let bots = [BotKind::Greedy, [BotKind::Random, BotKind::Greedy][seed as usize - 1]];
                app.insert_resource(Game::new(rules(), Seed(seed), |seat| Controller::Bot(bots[seat.index() % 2])));
                while game(&mut app).current().outcome().is_none() {
                    app.update();
                }
                let (mut direct, mut events) = (gridlock::rules::Match::new(rules()), Vec::new());
                for turn in game(&mut app).history() {
                    direct.play(turn, &mut events).unwrap();
                }
                $(
                    let expected = events.iter().filter(|it| matches!(it, Event::$kind { .. })).count();
                    assert_eq!(count::<$kind>(&app), expected, "{name}: {}", stringify!($kind));
                    kinds_seen.extend((expected > 0).then_some(stringify!($kind)));
                )*
                assert_eq!(0 $(+ count::<$kind>(&app))*, events.len(), "{name}");
            }
            kinds_seen
        }};
    }
    let seen = compare!(
        Moved,
        Blocked,
        LostContest,
        Fizzled,
        Misfired,
        Shot,
        Struck,
        Cast,
        Affected,
        Died,
        Escaped,
        BaseHeld,
        Captured,
        Exposed,
        Decided,
        Said,
        Arrived,
        Defeated
    );
    assert!(seen.len() >= 16, "{seen:?}");
}

#[test]
fn a_reserve_gets_its_entity_as_it_arrives_and_then_follows_its_queue() {
    let called = r#"(when: Round(1), then: [Arrive(["R"]), Say("Here!")])"#;
    let mut app = hot_seat(Field::new("A...b").reserve('R', (1, 0)).triggers(called));
    listen::<Arrived>(&mut app);
    listen::<Said>(&mut app);
    assert_eq!(entity(&mut app, "R"), None);
    play(&mut app, "{}");
    let reserve = entity(&mut app, "R").unwrap();
    assert_eq!((heard::<Arrived>(&app)[0].unit, &*heard::<Said>(&app)[0].text), (reserve, "Here!"));

    let now = game(&mut app).current().clone();
    let id = now.rules().unit_named("R").unwrap();
    let queue = OrderQueue::default().walking_to(now.rules(), now.state(), id, Cell::new(3, 0));
    app.world_mut().get_mut::<Queue>(reserve).unwrap().0 = queue.unwrap();
    end_turn(&mut app, None);
    assert_eq!(app.world().get::<Position>(reserve).unwrap().0, Cell::new(2, 0));
}

#[test]
fn a_lone_reserve_follows_a_queue_that_is_set_in_the_frame_of_its_arrival() {
    let field = Field::new("A...b").kind("A", "hp: 1").on("A", '*').reserve('R', (1, 0));
    let field = field.with(r#"terrain: {"*": (name: "fire", damage: 1)}"#);
    let mut app = hot_seat(field.triggers(r#"(when: Round(1), then: [Arrive(["R"])])"#));
    let send_east = |mut arrivals: MessageReader<Arrived>,
                     game: Res<Game<Tactics>>,
                     mut units: Query<(&Mirror, &mut Queue)>| {
        for arrival in arrivals.read() {
            let (now, (unit, mut queue)) = (game.current(), units.get_mut(arrival.unit).unwrap());
            queue.0 =
                queue.walking_to(now.rules(), now.state(), unit.id(), Cell::new(2, 0)).unwrap();
        }
    };
    app.add_systems(PostUpdate, send_east);
    end_turn(&mut app, None);
    end_turn(&mut app, None);
    let reserve = entity(&mut app, "R").unwrap();
    assert_eq!(app.world().get::<Position>(reserve).unwrap().0, Cell::new(2, 0));
}

#[test]
fn a_defeat_names_the_units_that_leave_even_one_that_has_just_arrived() {
    let triggers = r#"(when: Round(1), then: [Arrive(["R"]), Lose("Red")])"#;
    let mut app = hot_seat(Field::new("A..b").reserve('R', (1, 0)).triggers(triggers));
    listen::<Defeated>(&mut app);
    play(&mut app, "{}");
    let units = BTreeSet::from(["A", "R"].map(|name| entity(&mut app, name).unwrap()));
    assert_eq!(BTreeSet::from_iter(heard::<Defeated>(&app)[0].units.clone()), units);
    assert!(units.iter().all(|&unit| app.world().get::<OffMap>(unit).is_some()));
}

#[test]
fn a_capture_names_the_units_that_leave() {
    let bases = r#"victory: Capture(bases: {"Red": [(0, 0)], "Blue": [(2, 0)]}, hold: 1)"#;
    let mut app = hot_seat(Field::new(".A.b").with(bases));
    listen::<Captured>(&mut app);
    let rules = game(&mut app).current().rules().clone();
    assert_eq!(
        rules.bases().collect::<Vec<_>>(),
        [(Cell::new(0, 0), TeamId(0)), (Cell::new(2, 0), TeamId(1))]
    );
    let b = entity(&mut app, "b").unwrap();
    play(&mut app, r#"{"A": [Move(East)]}"#);
    assert_eq!(heard::<Captured>(&app)[0].units, [b]);
    assert!(app.world().get::<OffMap>(b).is_some());
}

#[test]
fn exits_and_scatter_are_open_to_a_plugin_user() {
    let rules: Tactics = files::load("breakout").unwrap();
    assert!(rules.exits().count() > 0 && rules.bases().count() == 0);
    let bow = Field::new("A.b........")
        .kind("A", "hp: 1, ranged: (damage: 1, range: 4, spread: 50)")
        .start();
    let rules = bow.game.rules();
    let weapon = rules.kind(rules.unit_named("A").unwrap()).ranged.unwrap();
    let ways: Vec<_> = rules.scatter(&weapon, 2).map(|(_, it)| (it.ways, it.out_of)).collect();
    assert_eq!(ways, [(4, 8), (1, 8), (1, 8), (1, 8), (1, 8)]);
}

#[test]
fn a_resignation_ends_the_match_and_is_a_message() {
    let mut app = hot_seat(Field::new("A.b"));
    listen::<Resigned>(&mut app);
    game(&mut app).resign(SeatId(1)).unwrap();
    for _ in 0..3 {
        app.update();
    }
    assert_eq!(*app.world().resource::<State<Phase>>().get(), Phase::Over);
    assert_eq!(game(&mut app).current().outcome().unwrap().reason, "resigned");
    assert_eq!(heard::<Resigned>(&app).iter().map(|it| it.seat).collect::<Vec<_>>(), [SeatId(1)]);
}

#[test]
fn reactors_cells_are_entities() {
    let rules: Reactor =
        files::parse(r#"Reactor(name: "R", map: (rows: ["...", "...", "..#"]), players: 2)"#)
            .unwrap();
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, ReactorPlugin::default()));
    listen::<Placed>(&mut app);
    listen::<Exploded>(&mut app);
    listen::<Eliminated>(&mut app);
    app.insert_resource(Game::new(rules, Seed(1), |_| Controller::Human));
    let mut in_order = Vec::new();
    let mut cursor = app.world().resource::<Messages<Happened<Reactor>>>().get_cursor();
    for (seat, x) in [(0, 0), (1, 1), (0, 0)] {
        let mut game = app.world_mut().resource_mut::<Game<Reactor>>();
        game.submit(SeatId(seat), Cell::new(x, 0)).unwrap();
        for _ in 0..4 {
            app.update();
            in_order.extend(cursor.read(app.world().resource()).map(|it| it.turn));
        }
    }
    assert_eq!(in_order, [1, 2, 3, 3, 3]);
    let cell = |x, y| app.world().resource::<CellEntities>().get(Cell::new(x, y));
    let look = |x, y| {
        let (atoms, owner) =
            app.world().entity(cell(x, y).unwrap()).components::<(&Atoms, Option<&Owner>)>();
        (atoms.count, atoms.critical_mass, owner.map(|owner| owner.0.0))
    };
    assert_eq!(
        [look(0, 0), look(1, 0), look(0, 1)],
        [(0, 2, None), (2, 3, Some(0)), (1, 3, Some(0))]
    );
    assert_eq!((cell(2, 2), Some(heard::<Placed>(&app)[1].cell)), (None, cell(1, 0)));
    assert_eq!(heard::<Exploded>(&app)[0].cells, [cell(0, 0).unwrap()]);
    assert_eq!(heard::<Eliminated>(&app)[0].seat, SeatId(1));
}
