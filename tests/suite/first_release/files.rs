//! `gridlock::files` and `gridlock::report`, for the built-in rulesets.

use std::{collections::BTreeMap, fmt::Debug};

use gridlock::{
    files::{self, Error, Format, Setup},
    grid::{Direction, Edges},
    report::{self, Report},
    rules::{
        BotKind, Controller, Match, Refusal, Ruleset, SeatId, TeamId,
        duel::{Choice, Duel, Move},
        reactor::Reactor,
        tactics::{Order, Orders, Tactics},
    },
};
use serde_json::{Value, json};

use super::{
    duel::CELLAR,
    reactor::CORNER,
    support::{
        BLUE, Folder, JOUST, JOUST_ORDERS, RED, assert_json, assert_says, at, field, ids, play,
    },
};

#[test]
fn a_scenario_is_loaded_from_a_file_or_by_name() {
    let folder = Folder::with(&[("joust.ron", JOUST)]);
    let joust: Tactics = files::load(folder.path("joust.ron")).unwrap();
    assert_eq!(Ok(joust), files::parse(JOUST));
    assert_eq!(files::load::<Tactics>("skirmish").unwrap().grid().width(), 13);
    assert_says(files::load::<Tactics>(folder.path("gone.ron")).unwrap_err(), "gone.ron");
    assert!(files::load::<Reactor>("skirmish").is_err());
}

#[test]
fn mistakes_are_named() {
    let error: Error = files::parse::<Tactics>(&JOUST.replace("hp:", "hq:")).unwrap_err();
    assert_says(&error, "hq");
    assert_says(format!("{error:?}"), "hq");
    assert!(files::parse::<Duel>("Duel(").is_err());
    assert_says(Error::from(Refusal::new("not now")), "not now");
}

#[test]
fn what_a_scenario_leaves_out_has_its_default() {
    let text = r#"Tactics(
        format: 1, name: "Defaults", description: "Three.", map: (size: (9, 2), adjacency: Eight),
        rules: (planning_seconds: 45), spells: {"zap": (range: 1, damage: 2)},
        kinds: {"k": (
            hp: 9, melee: (damage: 1), ranged: (damage: 2, range: 3), spells: ["zap"], icon: "axe",
        )},
        players: [
            (name: "A", team: "West", units: [(id: "a", kind: "k", at: (0, 0), hp: 4)]),
            (name: "B", seat: "random", units: [(id: "b", kind: "k", at: (8, 0))]),
            (name: "C", team: "West", units: [(id: "c", kind: "k", at: (0, 1))]),
        ],
    )"#;
    let rules: Tactics = files::parse(text).unwrap();
    let header = rules.header();
    assert_eq!((&*header.name, &*header.description), ("Defaults", "Three."));
    assert_eq!(header.planning_seconds, Some(45));
    let seats: Vec<_> = header.seats.iter().map(|seat| (seat.team, seat.preferred)).collect();
    let random = Some(Controller::Bot(BotKind::Random));
    assert_eq!(seats, [(TeamId(0), None), (TeamId(1), random), (TeamId(0), None)]);
    assert!(rules.start().units().map(|(_, unit)| unit.hp).eq([4, 9, 9]));
    assert_json(
        &rules.scenario_json(),
        json!({
            "map": { "rows": [".........", "........."], "edges": "Bounded", "adjacency": "Eight" },
            "speed_damage": 50, "speed_miss": 25, "round_limit": 200,
            "victory": { "type": "annihilation" },
            "unit_kinds": { "a": "k", "b": "k", "c": "k" },
            "kinds": { "k": {
                "hp": 9, "armor": 0, "initiative": 0, "points": 2, "move_cost": 1,
                "spells": ["zap"], "melee": { "damage": 1, "accuracy": 90, "cost": 1 },
                "ranged": {
                    "damage": 2, "range": 3, "accuracy": 90, "launch": 95, "spread": 25, "cost": 2,
                },
            }},
            "spells": { "zap": {
                "range": 1, "cost": 2, "area": 0, "cooldown": 0, "damage": 2, "heal": 0,
                "change": null,
            }},
        }),
    );
    assert_json(
        &files::parse::<Reactor>(CORNER).unwrap().scenario_json(),
        json!({ "map": { "rows": ["....", "....", "...."], "edges": "Bounded", "adjacency": "Four" } }),
    );
}

#[test]
fn a_setup_chooses_nothing_by_default() {
    let mut setup = Setup::default();
    let Setup { players, edges, planning_seconds, lint, .. } = setup;
    assert_eq!((players, edges, planning_seconds, lint), (None, None, None, false));
    (setup.players, setup.edges) = (Some(3_u8), Some(Edges::Wrap));
    (setup.planning_seconds, setup.lint) = (Some(30_u32), true);
    assert_ne!(setup, Setup::default());
}

/// Checks the stored form of the first seat's orders in `entry`, and gives them.
#[track_caller]
fn stored_as<R: Format + Debug + PartialEq>(
    game: &Match<R>,
    entry: &str,
    wire: Value,
) -> R::Orders {
    let rules = &**game.rules();
    assert_eq!(&files::parse::<R>(&rules.write()).unwrap(), rules);
    let (_, orders) = files::parse_orders(game, entry).unwrap().remove(0);
    assert_json(&json!(rules.to_wire(&orders)), wire.clone());
    assert_eq!(rules.from_wire(serde_json::from_value(wire).unwrap()), Ok(orders.clone()));
    orders
}

#[test]
fn orders_of_tactics_are_read_and_stored() {
    let red = [("k", "knight", 0, 0), ("a", "archer", 0, 1), ("m", "mage", 0, 2)];
    let game = Match::new(field(&red, &[("b", "knight", 2, 0)], ""));
    let orders = stored_as(
        &game,
        r#"{"k": [Move(East), Melee(Unit("b"))], "a": [Shoot(Cell(2, -1))],
            "m": [Cast("ward", Unit("k"))]}"#,
        json!({
            "k": [{ "Move": "East" }, { "Melee": { "Unit": "b" } }],
            "a": [{ "Shoot": { "Cell": [2, -1] } }],
            "m": [{ "Cast": ["ward", { "Unit": "k" }] }],
        }),
    );
    let mut wire: BTreeMap<String, Vec<_>> = game.rules().to_wire(&orders);
    let commands = wire.remove("k").unwrap();
    wire.insert("nobody".into(), commands);
    assert_says(game.rules().from_wire(wire).unwrap_err(), "nobody");

    let [b] = ids(game.rules(), ["b"]);
    let step = Orders::from_iter([Order::hold(b).moving(Direction::South)]);
    let given = files::parse_orders(&game, r#"{"b": [Move(South)]}"#);
    assert_eq!(given, Ok(vec![(RED, Orders::default()), (BLUE, step)]));
    assert!(files::parse_orders(&game, r#"{"b": [Move(SouthEast)]}"#).is_err());
}

#[test]
fn orders_of_reactor_and_the_duel_are_read_and_stored() {
    let game = Match::new(files::parse::<Reactor>(CORNER).unwrap());
    assert_eq!(stored_as(&game, "(3, 2)", json!([3, 2])), at(3, 2));
    assert_eq!(files::parse_orders(&game, "(3, 2)"), Ok(vec![(SeatId(0), at(3, 2))]));
    assert!(files::parse_orders(&game, "(1, 0)").is_err());

    let game = Match::new(files::parse::<Duel>(CELLAR).unwrap());
    let step = stored_as(&game, "(to: (2, 1))", json!({ "to": [2, 1] }));
    assert_eq!(step, Move { to: at(2, 1), choose: None });
    let step =
        stored_as(&game, "(to: (1, 2), choose: Away)", json!({ "to": [1, 2], "choose": "Away" }));
    assert_eq!(step.choose, Some(Choice::Away));
    for (choice, wire) in [
        (Choice::Closer, json!("Closer")),
        (Choice::Equip(1), json!({ "Equip": "knife" })),
        (Choice::Use(0), json!({ "Use": "bandage" })),
    ] {
        let step = Move { to: at(0, 0), choose: Some(choice) };
        assert_eq!(json!(game.rules().to_wire(&step))["choose"], wire);
    }
}

#[test]
fn a_turn_is_told_in_words() {
    fn tells<R: Format>(scenario: &str, entry: &str, word: &str) {
        let mut game = Match::new(files::parse::<R>(scenario).unwrap());
        let events = play(&mut game, entry);
        let (rules, text) = (game.rules(), report::turn_text(&game, &events));
        assert_says(rules.picture(game.state()), word);
        assert_says(&text, &rules.picture(game.state()));
        assert!(!rules.narrate(&events[0]).is_empty());
        assert_says(&text, &rules.narrate(&events[0]));
    }
    tells::<Tactics>(JOUST, JOUST_ORDERS[0], "Red");
    tells::<Reactor>(CORNER, "(0, 0)", "Yellow");
    tells::<Duel>(CELLAR, "(to: (2, 1))", "pistol");
}
