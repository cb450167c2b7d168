//! `gridlock::rules::tactics`: scenarios, positions and orders.

use gridlock::{
    files,
    grid::{Direction, Offset},
    rules::{
        Dice, Match, Outcome, Ruleset, TeamId, Turn,
        tactics::{
            Action, Attack, Battle, Kind, Melee, Order, OrderQueue, Orders, Ranged, Round, Spell,
            SpellId, Stats, Tactics, Target, Unit,
        },
    },
};
use serde_json::json;

use super::support::{BLUE, JOUST, RED, assert_json, at, field, ids, play};

fn armies() -> Tactics {
    let red = [("k", "knight", 0, 0), ("m", "mage", 0, 1)];
    field(&red, &[("n", "novice", 2, 0), ("s", "squire", 8, 4)], "")
}

#[test]
fn a_scenario_describes_its_units() {
    assert_eq!((Tactics::NAME, Tactics::VERSION), ("Tactics", 1));
    assert_eq!(Tactics::STAGES, ["move", "attack", "damage"]);
    let rules = armies();
    let [k, m, n, s] = ids(&rules, ["k", "m", "n", "s"]);
    assert!(rules.unit_ids().eq([k, m, n, s]) && k < m);
    assert_eq!((n.index(), rules.name(n), rules.unit_named("N")), (2, "n", None));
    assert_eq!(
        [m, n].map(|it| (rules.owner(it), rules.team(it))),
        [(RED, TeamId(0)), (BLUE, TeamId(1))]
    );

    let Kind { name, hp, armor, initiative, points, move_cost, melee, ranged, spells, .. } =
        rules.kind(k).clone();
    assert_eq!([hp, armor, initiative, points, move_cost], [25_u32, 1, 2, 2, 1]);
    let rest: (String, Option<Ranged>, Vec<SpellId>) = (name, ranged, spells);
    assert_eq!(rest, ("knight".into(), None, vec![]));
    let Melee { damage, accuracy, cost, .. } = melee.unwrap();
    assert_eq!([damage, accuracy, cost], [10_u32, 100, 1]);
    let bow = rules.kind(n).ranged.unwrap();
    let Ranged { damage, range, accuracy, launch, spread, cost, .. } = bow;
    assert_eq!([damage, range, accuracy, launch, spread, cost], [2_u32, 4, 60, 0, 50, 2]);
    assert_eq!([1, 2, 4].map(|distance| bow.scatter_radius(distance)), [0, 1, 2]);

    let [fire, ward] = ["fire", "ward"].map(|name| rules.spell_named(name).unwrap());
    assert!(fire < ward && rules.spell_named("ice").is_none());
    assert_eq!(rules.kind(m).spells, [fire, ward]);
    let Spell { name, cost, range, area, cooldown, damage, heal, .. } = rules.spell(fire).clone();
    assert_eq!((name, cooldown), (String::from("fire"), 2_u16));
    assert_eq!([cost, range, area, damage, heal], [2_u32, 3, 1, 4, 0]);

    assert!(rules.actions(k).eq([Action::Melee]) && rules.actions(n).eq([Action::Shoot]));
    assert!(rules.actions(m).eq([Action::Cast(fire), Action::Cast(ward)]));
}

#[test]
fn kinds_weapons_and_spells_serialize() {
    let rules = armies();
    let [k, n] = ids(&rules, ["k", "n"]);
    assert_json(
        &json!(rules.kind(k)),
        json!({
            "hp": 25, "armor": 1, "initiative": 2, "points": 2, "move_cost": 1,
            "melee": { "damage": 10, "accuracy": 100, "cost": 1 }, "ranged": null,
        }),
    );
    assert_json(
        &json!(rules.kind(n).ranged),
        json!({ "damage": 2, "range": 4, "accuracy": 60, "launch": 0, "spread": 50, "cost": 2 }),
    );
    assert_json(
        &json!(rules.spell(rules.spell_named("ward").unwrap())),
        json!({
            "cost": 1, "range": 2, "area": 0, "cooldown": 0, "damage": 0, "heal": 3,
            "change": {
                "rounds": 2, "armor": 3, "damage": 1, "accuracy": -5, "initiative": 4, "points": 2,
            },
        }),
    );
}

#[test]
fn a_battle_says_where_everyone_stands() {
    let rules = armies();
    let [k, m, n, s] = ids(&rules, ["k", "m", "n", "s"]);
    let battle: Battle = rules.start();
    let units: Vec<_> = battle.units().map(|(id, Unit { at, hp, .. })| (id, at, hp)).collect();
    assert_eq!(
        units,
        [(k, at(0, 0), 25_u32), (m, at(0, 1), 6), (n, at(2, 0), 7), (s, at(8, 4), 5)]
    );
    assert_eq!(battle.unit(n).map(|unit| unit.at), Some(at(2, 0)));
    assert_eq!([at(2, 0), at(1, 0)].map(|cell| rules.occupant(&battle, cell)), [Some(n), None]);
    assert_eq!((battle.unit_count(RED), battle.rounds_played()), (2, 0));
    assert_eq!((battle.held_for(TeamId(0)), battle.escaped()), (0, 0));
}

#[test]
fn spells_change_stats_and_recharge() {
    let rules = armies();
    let [k, m] = ids(&rules, ["k", "m"]);
    let [fire, ward] = ["fire", "ward"].map(|name| rules.spell_named(name).unwrap());
    let stats = |game: &Match<Tactics>| {
        let Stats { armor, initiative, points, extra_damage, extra_accuracy, .. } =
            rules.stats(game.state(), k);
        ([armor, initiative, points], [extra_damage, extra_accuracy])
    };
    let mut game = Match::new(rules.clone());
    play(&mut game, r#"{"m": [Cast("ward", Unit("k"))]}"#);
    assert_eq!(stats(&game), ([4_u32, 6, 4], [1_i32, -5]));
    assert!(rules.changes(game.state(), k).eq([(ward, 2)]));
    play(&mut game, r#"{"m": [Cast("fire", Cell(0, 3))]}"#);
    assert_eq!(rules.cooldown(game.state(), m, fire), 2);
    let again = Order::hold(m).attacking(Action::Cast(fire).at(Target::Unit(k)));
    assert!(rules.check_order(game.state(), RED, &again).is_err());
    play(&mut game, "{}");
    assert_eq!((stats(&game), rules.cooldown(game.state(), m, fire)), (([1, 2, 2], [0, 0]), 1));
}

#[test]
fn orders_are_built_and_collected() {
    let [k, m, n] = ids(&armies(), ["k", "m", "n"]);
    let blow = Action::Melee.at(Target::Unit(n));
    let Attack { action, target, .. } = blow;
    assert_eq!((action, target), (Action::Melee, Target::Unit(n)));
    let charge = Order::hold(k).moving(Direction::East).attacking(blow);
    let Order { unit, step, attack, .. } = charge;
    assert_eq!((unit, step, attack), (k, Some(Direction::East), Some(blow)));
    assert!(!charge.is_hold() && charge.moving(None).attacking(None).is_hold());

    let mut walk = Order::hold(m);
    walk.step = Some(Direction::South);
    let orders: Orders = [walk, Order::hold(k).moving(Direction::South), Order::hold(n), charge]
        .into_iter()
        .collect();
    assert_eq!(orders.iter().collect::<Vec<_>>(), [charge, walk]);
    assert_eq!(Orders::default().iter().count(), 0);
}

#[test]
fn illegal_orders_are_refused() {
    let rules = armies();
    let ([k, n], battle) = (ids(&rules, ["k", "n"]), rules.start());
    let blow = Action::Melee.at(Target::Unit(n));
    let shot = Action::Shoot.at(Target::Unit(k));
    for (seat, order, is_legal) in [
        (RED, Order::hold(k).moving(Direction::East).attacking(blow), true),
        (RED, Order::hold(k).moving(Direction::North), true),
        (BLUE, Order::hold(n).attacking(shot), true),
        (BLUE, Order::hold(k).moving(Direction::East), false),
        (RED, Order::hold(k).moving(Direction::SouthEast), false),
        (RED, Order::hold(k).attacking(Action::Shoot.at(Target::Unit(n))), false),
        (RED, Order::hold(k).attacking(Action::Melee.at(Target::Unit(k))), false),
        (RED, Order::hold(k).attacking(Action::Melee.at(Target::Cell(Offset::new(2, 0)))), false),
        (BLUE, Order::hold(n).moving(Direction::West).attacking(shot), false),
    ] {
        assert_eq!(rules.check_order(&battle, seat, &order).is_ok(), is_legal, "{order:?}");
        assert_eq!(rules.check(&battle, seat, &Orders::from_iter([order])).is_ok(), is_legal);
    }

    let options = rules.options(&battle, k);
    for step in [None, Some(Direction::East), Some(Direction::South)] {
        let order = Order::hold(k).moving(step);
        assert!(options.contains(&order) && options.contains(&order.attacking(blow)));
    }
    assert!(options.iter().all(|order| rules.check_order(&battle, RED, order).is_ok()));
}

#[test]
fn a_round_is_resolved_stage_by_stage() {
    let rules = armies();
    let [k, n] = ids(&rules, ["k", "n"]);
    let charge =
        Order::hold(k).moving(Direction::East).attacking(Action::Melee.at(Target::Unit(n)));
    let (mut battle, mut round) = (rules.start(), Round::default());
    assert!(rules.acts(&battle, RED) && rules.pass() == Some(Orders::default()));
    rules.commit(&mut round, RED, &Orders::from_iter([charge]));
    let seen = [0, 1, 2].map(|stage| {
        rules.resolve(stage, &mut battle, &mut round, Dice(0), &mut ());
        (battle.unit(k).unwrap().at, battle.unit(n).map(|unit| unit.hp))
    });
    assert_eq!(seen, [(at(1, 0), Some(7)), (at(1, 0), Some(7)), (at(1, 0), None)]);
    assert_eq!(rules.judge(&mut battle, &mut ()), None);
    assert_eq!((battle.rounds_played(), battle.unit_count(BLUE)), (1, 1));
    assert_eq!((rules.occupant(&battle, at(2, 0)), rules.options(&battle, n)), (None, vec![]));
}

#[test]
fn the_round_limit_decides() {
    for (at_limit, winners) in
        [("Draw", vec![]), ("MostHp", vec![]), (r#"Team("Blue")"#, vec![BLUE])]
    {
        let text = JOUST.replace("speed_miss: 0", &format!("round_limit: 1, at_limit: {at_limit}"));
        let mut game = Match::new(files::parse::<Tactics>(&text).unwrap());
        game.play(&Turn { orders: vec![], dice: Dice(0) }, &mut ()).unwrap();
        assert_eq!(game.outcome(), Some(&Outcome::new(winners, "round_limit")));
    }
}

/// Plays a round in which only that queue gives an order.
fn follow(game: &mut Match<Tactics>, queue: &mut OrderQueue, name: &str) -> Order {
    let [id] = ids(game.rules(), [name]);
    let order = queue.order(game.rules(), game.state(), id);
    let orders = vec![(game.rules().owner(id), Orders::from_iter([order]))];
    game.play(&Turn { orders, dice: Dice(0) }, &mut ()).unwrap();
    queue.advance(game.state(), id);
    order
}

#[test]
fn a_queue_walks_and_attacks() {
    let rules = field(&[("k", "knight", 3, 0)], &[("b", "knight", 2, 1)], "");
    let ([k, b], battle) = (ids(&rules, ["k", "b"]), rules.start());
    let (hold, blow) = (Order::hold(k), Action::Melee.at(Target::Unit(b)));
    let empty = OrderQueue::default();
    assert!(empty.is_empty() && empty.order(&rules, &battle, k) == hold);
    assert!(empty.walking_to(&rules, &battle, k, at(4, 0)).is_err());
    assert!(empty.attacking(&rules, &battle, k, Action::Shoot.at(Target::Unit(b))).is_err());

    let walk = empty.walking_to(&rules, &battle, k, at(5, 0)).unwrap();
    let mut queue = walk.attacking(&rules, &battle, k, blow).unwrap();
    let mut game = Match::new(rules.clone());
    assert_eq!(follow(&mut game, &mut queue, "k"), hold.moving(Direction::South).attacking(blow));
    for step in [Direction::East, Direction::East, Direction::North] {
        assert!(!queue.is_empty());
        assert_eq!(follow(&mut game, &mut queue, "k"), hold.moving(step));
    }
    assert!(queue.is_empty());

    let order = hold.moving(Direction::West).attacking(blow);
    let mut queue = OrderQueue::of(&rules, &battle, order);
    assert_eq!(follow(&mut Match::new(rules), &mut queue, "k"), order);
    assert!(queue.is_empty());
}

#[test]
fn a_queue_chases_until_the_quarry_is_gone() {
    let rules = field(&[("k", "knight", 0, 2)], &[("s", "squire", 3, 2)], "");
    let [s] = ids(&rules, ["s"]);
    let (mut game, mut queue) = (Match::new(rules), OrderQueue::chasing(s));
    let steps = [(); 2].map(|()| follow(&mut game, &mut queue, "k").step);
    assert_eq!(steps, [Some(Direction::East); 2]);
    assert!(queue.is_empty());
    assert_eq!(game.outcome(), Some(&Outcome::new([RED], "annihilation")));
}
