//! Battles that any sensible bot wins, against an enemy and allies that give no orders.

use gridlock::{
    bots, files,
    report::Report,
    rules::{
        BotKind, Effort, Match, SeatId, Seed,
        tactics::{Event, Tactics},
    },
};

use crate::common::Field;

const BOTS: [BotKind; 4] = [
    BotKind::Greedy,
    BotKind::Search(Effort::Easy),
    BotKind::Search(Effort::Normal),
    BotKind::Search(Effort::Hard),
];
const UNARMED: &str = "hp: 10, melee: None";

/// Every bot wins from the first seat within so many `rounds`, and loses no unit.
#[track_caller]
fn assert_wins(start: &Match<Tactics>, rounds: u32) {
    for (bot, seed) in BOTS.into_iter().flat_map(|bot| [(bot, 1), (bot, 2)]) {
        let (mut game, mut events) = (start.clone(), Vec::new());
        while game.outcome().is_none() && game.turns_played() < rounds {
            let turn = bots::turn(&game, Seed(seed), |seat| (seat == SeatId(0)).then_some(bot));
            game.play(&turn, &mut events).unwrap();
        }
        let has_won = game.outcome().is_some_and(|it| it.winners.contains(&SeatId(0)));
        let board = game.rules().picture(game.state());
        assert!(has_won, "{bot:?} has not won with seed {seed}:\n{board}");
        let is_a_loss = |event: &Event| matches!(*event, Event::Died { unit, .. } if game.rules().owner(unit) == SeatId(0));
        assert!(!events.iter().any(is_a_loss), "{bot:?} lost a unit with seed {seed}");
    }
}

fn start(field: Field) -> Match<Tactics> {
    field.rules("round_limit: 60").start().game
}

#[test]
fn a_spell_that_wins_nothing_is_not_cast_for_ever() {
    for change in ["armor: 3", "damage: 5", "points: 1, accuracy: 20"] {
        let field = Field::new("A.........b ...........")
            .kind("A", r#"melee: (damage: 2), spells: ["ward"]"#)
            .kind("b", UNARMED)
            .with(&format!(r#"spells: {{"ward": (range: 2, change: ({change}, rounds: 3))}}"#));
        assert_wins(&start(field), 25);
    }
}

#[test]
fn a_runner_takes_the_exit_that_is_free() {
    let field = Field::new("............. ........A...b .............")
        .kind("b", "hp: 60, armor: 4")
        .with(r#"victory: Breakout(team: "Red", exits: [(12, 1), (0, 1)])"#);
    assert_wins(&start(field), 20);
}

#[test]
fn a_unit_goes_round_an_ally_in_a_doorway_however_far_that_is() {
    for (rows, rounds) in [(3, 25), (9, 55)] {
        let walls = r#""....#....","#.repeat(rows - 1);
        let rules: Tactics = files::parse(&format!(
            r#"Tactics(name: "Door", map: (rows: [".........", {walls} "........."]),
               kinds: {{"sword": (hp: 10, melee: (damage: 10)), "post": (hp: 10)}}, players: [
                 (name: "Red", team: "A", units: [(id: "r", kind: "sword", at: (0, 0))]),
                 (name: "Green", team: "A", units: [(id: "g", kind: "post", at: (4, 0))]),
                 (name: "Blue", team: "B", units: [(id: "b", kind: "post", at: (8, 0))])])"#
        ))
        .unwrap();
        assert_wins(&Match::new(rules), rounds);
    }
}

#[test]
fn those_who_fight_from_afar_walk_to_where_they_can() {
    let bow = "melee: None, ranged: (damage: 4, range: 4)";
    let river = Field::new("A.......~.. ........~.b B.......~..").kind("b", UNARMED);
    assert_wins(&start(river.clone().kind("AB", bow)), 25);
    let bolt = r#"spells: {"bolt": (range: 3, damage: 4)}"#;
    assert_wins(&start(river.kind("AB", r#"melee: None, spells: ["bolt"]"#).with(bolt)), 20);
    let loophole = Field::new("A..#.. ...#.. ...#.. ...~.b ...#..").kind("b", UNARMED);
    assert_wins(&start(loophole.kind("A", bow)), 25);
    let mortar = "melee: None, ranged: (damage: 5, range: 5, min_range: 3, spread: 0)";
    assert_wins(&start(Field::new("..........Ab").kind("A", mortar).kind("b", UNARMED)), 12);
}

#[test]
fn a_blast_spares_the_friends_that_walk_into_it() {
    let field = Field::new("....B.. ....... A...b.C ....... ....D..")
        .kind("A", r#"melee: None, spells: ["blast"]"#)
        .kind("BCD", "hp: 5, melee: (damage: 3)")
        .kind("b", "hp: 60, melee: None")
        .with(r#"spells: {"blast": (range: 4, area: 1, damage: 6)}"#);
    assert_wins(&start(field), 25);
}

#[test]
fn one_that_cannot_fight_makes_way_in_a_corridor() {
    let mend = r#"spells: {"mend": (range: 2, heal: 4)}"#;
    for picture in ["AB........b", "A.....BC..b", "A........Bb"] {
        let field = Field::new(picture).kind("BC", r#"melee: None, spells: ["mend"]"#);
        assert_wins(&start(field.kind("b", UNARMED).with(mend)), 20);
    }
}

#[test]
fn a_decoy_does_not_keep_a_unit_from_an_open_goal() {
    for goal in [
        r#"victory: Capture(bases: {"Blue": [(9, 1)]}, hold: 2)"#,
        r#"triggers: [(when: Held("Red", [(9, 1)], 3), then: [Win("Red")])]"#,
    ] {
        for picture in [".......... .bA....... ..........", ".......... .Ab....... .........."] {
            assert_wins(
                &start(Field::new(picture).kind("b", "hp: 1000, melee: None").with(goal)),
                25,
            );
        }
    }
}

#[test]
fn two_places_at_once_get_a_unit_each() {
    let field = Field::new("......... ..AB..... ......... ########b")
        .kind("b", "hp: 1000, melee: None")
        .triggers(
            r#"(when: All([At(Team("Red"), [(0, 0), (0, 1)]), At(Team("Red"), [(8, 0)])]), then: [Win("Red")])"#,
        );
    assert_wins(&start(field), 12);
}

#[test]
fn each_kind_of_goal_is_played_for() {
    let field = Field::new("......... c..A....b .........").kind("bc", "hp: 1000, melee: None");
    for goal in [
        r#"At(Unit("A"), [(5, 0)])"#,
        r#"At(Team("Red"), [(1, 2)])"#,
        r#"Held("Red", [(5, 2), (6, 2)], 3)"#,
        r#"All([Round(3), At(Unit("A"), [(5, 0)])])"#,
        r#"Any([Dead(["b", "c"]), At(Unit("A"), [(5, 0)])])"#,
    ] {
        let field = field.clone().triggers(&format!(r#"(when: {goal}, then: [Win("Red")])"#));
        assert_wins(&start(field), 12);
    }
    let hunt = field.kind("b", UNARMED).triggers(r#"(when: Dead(["b"]), then: [Lose("Blue")])"#);
    assert_wins(&start(hunt), 12);
}

#[test]
fn a_unit_keeps_off_deadly_ground_and_cells_that_lose() {
    let field = Field::new("A.***.b ....... .......")
        .with(r#"use: ["standard"]"#)
        .kind("A", "hp: 2")
        .kind("b", UNARMED);
    let trap = r#"(when: At(Team("Red"), [(3, 1)]), then: [Lose("Red")])"#;
    assert_wins(&start(field.triggers(trap)), 20);
}
