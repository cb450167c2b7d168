use super::*;
use crate::rules::tactics::{Action, Target};

const FRAIL: &str = "hp: 3, melee: (damage: 1)";

#[test]
fn a_unit_names_its_likeliest_target_and_nobody_in_a_quiet_round() {
    let table = Table::new("y.Az.......B");
    assert_eq!(table.attack_of("A"), Some(Action::Melee.at(Target::Unit(table.id("z")))));
    assert_eq!(table.attack_of("B"), None);
}

#[test]
fn of_two_as_likely_it_takes_the_one_that_it_can_finish() {
    let table = Table::with("yAz", &[("y", FRAIL)]);
    assert_eq!(table.attack_of("A").unwrap().target, Target::Unit(table.id("y")));
}

#[test]
fn it_attacks_the_nearest_where_the_scenario_allows() {
    let table = Table::of(scenario("A.z....B", &[], "reaction: 75"));
    assert_eq!(table.attack_of("A"), Some(Action::Melee.at(Target::Nearest)));
    assert_eq!(table.attack_of("B"), None);
}

#[test]
fn it_takes_no_shot_that_would_sooner_hit_a_friend() {
    let wild = [("A", "hp: 5, ranged: (damage: 1, range: 4, spread: 50)")];
    assert!(Table::with("...... A...z. ......", &wild).attack_of("A").is_some());
    assert!(Table::with("....B. A..CzD ....E.", &wild).attack_of("A").is_none());
}

#[test]
fn fire_is_held_until_an_attack_is_ordered() {
    let mut table = Table::new("Az ..");
    table.tell("A", Command::HoldFire(true));
    table.tell("A", walk(0, 1));
    table.play(2);
    assert!(table.queue("A").holds_fire && table.attack_of("A").is_none());
    table.tell("A", table.attack_on("z"));
    assert!(!table.queue("A").holds_fire && table.attack_of("A").is_some());
}

#[test]
fn an_attack_lasts_until_its_target_is_gone() {
    let mut table = Table::with("A...y....z", &[("y", FRAIL)]);
    table.tell("A", table.attack_on("y"));
    table.play(6);
    assert_eq!(table.picture(), "...A.....z");
    assert!(table.queue("A").is_empty());
}

#[test]
fn a_lone_attacker_keeps_its_walk_only_for_a_charge() {
    for (picture, keeps_walk) in [("A..z..", true), ("A....z", false)] {
        let mut table = Table::new(picture);
        table.tell("A", walk(1, 0));
        table.tell("A", table.attack_on("z"));
        assert_eq!(table.queue("A").path.len(), usize::from(keeps_walk));
        table.play(1);
        assert_eq!(table.queue("A").chase, Some(table.id("z")));
    }
}

#[test]
fn six_told_to_attack_one_target_all_do() {
    let picture = "AB........ CD........ EF.....z.. .......... ..........";
    let mut table = Table::with(picture, &[("BD", BOW)]);
    table.tell_all(table.attack_on("z"));
    table.play(20);
    let before = table.hp("z");
    table.play(1);
    assert_eq!(before - table.hp("z"), 6, "{}", table.picture());
}

#[test]
fn an_attack_move_fights_what_it_meets_and_then_goes_on() {
    let picture = "A.........#z ..........#. .....y....#.";
    for kind in [SWORD, BOW, MAGE] {
        let mut table = Table::with(picture, &[("A", kind), ("y", FRAIL), ("z", "hp: 1")]);
        table.tell("A", attack_move(9, 0));
        table.play(20);
        assert_eq!((table.at("A"), table.hp("y")), ((9, 0), 0), "{kind}");
        assert!(table.queue("A").engages);
    }
}

#[test]
fn an_attack_move_makes_no_detour_to_a_tower() {
    let mut table = Table::with("A..... ...... ..t...", &[("t", "hp: 100, moves: false")]);
    table.tell("A", attack_move(5, 0));
    table.play(5);
    assert_eq!(table.at("A"), (5, 0));
}

#[test]
fn no_fight_draws_an_attack_move_away_from_a_goal_that_is_near() {
    let scenario = r#"Tactics(name: "x", map: (size: (9, 4)), kinds: {"k": (hp: 99, melee: (damage: 1))},
        players: [(name: "Red", units: [(id: "A", kind: "k", at: (0, 0))]),
                  (name: "Blue", units: [(id: "b", kind: "k", at: (7, 3))])],
        triggers: [(goal: "Hold", when: Held("Red", [(6, 0)], 3), then: [Win("Red")])])"#;
    let mut table = Table::of(files::parse(scenario).unwrap());
    table.tell("A", attack_move(6, 0));
    table.play(8);
    assert_eq!((table.at("A"), table.is_over()), ((6, 0), true));
}

#[test]
fn an_archer_on_an_attack_move_stops_at_range() {
    let mut table = Table::with("A......z.", &[("A", BOW)]);
    table.tell("A", attack_move(8, 0));
    table.play(8);
    assert_eq!((table.picture().as_str(), table.hp("z")), ("....A..z.", 96));
}

#[test]
fn a_caster_goes_into_range_and_casts_as_its_spells_come_ready() {
    let mut table = Table::with("A....z", &[("A", MAGE)]);
    table.tell("A", table.attack_on("z"));
    table.play(7);
    assert_eq!((table.picture().as_str(), table.hp("z")), ("..A..z", 85));
}

#[test]
fn a_named_spell_is_taken_into_range_and_cast_once() {
    for target in ["A", "B"] {
        let mut table = Table::with("A....B#z", &[("A", MAGE)]);
        let action = table.rules().spell_named("mend").map(Action::Cast);
        table.tell("A", Command::Attack { target: table.id(target), action });
        let events: Vec<_> = (0..8).flat_map(|_| table.round()).collect();
        assert_eq!(events.iter().filter(|it| matches!(it, Event::Cast { .. })).count(), 1);
        assert!(table.queue("A").is_empty());
    }
}

#[test]
fn a_shot_at_a_cell_is_made_once_and_the_walk_goes_on_afterwards() {
    let mut table = Table::with("..A..z", &[("A", BOW)]);
    table.tell("A", walk(0, 0));
    table.tell("A", Command::AttackCell { cell: Cell::new(5, 0), action: None });
    table.play(4);
    assert_eq!((table.picture().as_str(), table.hp("z")), ("A....z", 99));
}

#[test]
fn the_tutorial_comes_out_as_told() {
    let mut table = Table::against(BotKind::Greedy, "tutorial", 1);
    let ada = [table.id("Ada")];
    for x in 4..8 {
        table.try_command(&ada, walk(x, 2)).unwrap();
        assert!(table.orders().iter().all(|order| order.attack.is_none()));
        table.play(1);
        assert_eq!(table.at("Ada"), (x, 2));
    }
    table.try_command(&ada, walk(6, 2)).unwrap();
    table.try_command(&ada, table.attack_on("Cal")).unwrap();
    table.play(1);
    assert_eq!(table.hp("Cal"), 0);
}
