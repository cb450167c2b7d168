//! Triggers, goals and reserves.

use gridlock::{
    engine::Game,
    files,
    rules::{Controller, Match, Ruleset, SeatId, Seed, Turn, tactics::Tactics},
};

use crate::common::{Field, Played, assert_contains};

/// The round in which `condition` fires, if these are the orders.
fn fires(field: &Field, condition: &str, rounds: &[&str]) -> Option<usize> {
    let mut played =
        field.clone().triggers(&format!(r#"(when: {condition}, then: [Say("Now")])"#)).start();
    let mut fired = Vec::new();
    for (round, orders) in (1..).zip(rounds) {
        played = played.play(orders);
        if played.told().contains("Now") {
            fired.push(round);
        }
    }
    assert!(fired.len() <= 1, "a trigger fires once");
    fired.pop()
}

#[test]
fn round_counts_the_one_that_is_ending() {
    assert_eq!(fires(&Field::new("A.b"), "Round(2)", &["", "", ""]), Some(2));
}

#[test]
fn dead_needs_all_of_them_to_have_died() {
    let field = Field::new("bAc.d").kind("bc", "hp: 10");
    assert_eq!(fires(&field, r#"Dead(["b", "c"])"#, &["A Melee(b)", "", "A Melee(c)"]), Some(3));
}

#[test]
fn a_unit_that_escaped_or_has_yet_to_arrive_is_neither_dead_nor_hurt() {
    let exits = r#"victory: Breakout(team: "Red", need: 2, exits: [(0, 0)])"#;
    let field = Field::new(".AB.c").with(exits).reserve('R', (3, 0));
    let any = r#"Any([Dead(["A"]), Dead(["R"]), Hurt("A", 5), Hurt("R", 20)])"#;
    assert_eq!(fires(&field, any, &["A West", ""]), None);
}

#[test]
fn hurt_holds_at_that_many_hit_points_or_after_death() {
    let blows = ["A Melee(b)", "A Melee(b)"];
    assert_eq!(fires(&Field::new("Ab.c"), r#"Hurt("b", 10)"#, &blows), Some(1));
    assert_eq!(fires(&Field::new("Ab.c"), r#"Hurt("b", 9)"#, &blows), Some(2));
}

#[test]
fn at_looks_for_that_unit_or_any_of_the_team() {
    let (field, rounds) = (Field::new("A.B.c"), ["B West", "A East; B East"]);
    assert_eq!(fires(&field, r#"At(Unit("A"), [(3, 0), (1, 0)])"#, &rounds), Some(2));
    assert_eq!(fires(&field, r#"At(Team("Red"), [(3, 0), (1, 0)])"#, &rounds), Some(1));
    assert_eq!(fires(&field, r#"At(Team("Blue"), [(1, 0)])"#, &rounds), None);
}

#[test]
fn a_unit_that_dies_on_the_cell_is_not_at_it() {
    let field = Field::new("BA.c").kind("A", "hp: 1");
    assert_eq!(fires(&field, r#"At(Unit("A"), [(2, 0)])"#, &["A East; c Melee(A)"]), None);
}

#[test]
fn held_counts_the_rounds_in_all_with_no_enemy_on_any_of_the_cells() {
    let rounds = ["A East", "b West", "b East", "A West", "A East"];
    assert_eq!(fires(&Field::new("A..b"), r#"Held("Red", [(1, 0), (2, 0)], 3)"#, &rounds), Some(5));
}

#[test]
fn all_and_any_are_tested_at_one_moment_and_held_counts_on_inside_them() {
    let (field, rounds) = (Field::new("A..b"), ["A East", "A West", "", "A East"]);
    let (there, held) = (r#"At(Unit("A"), [(1, 0)])"#, r#"Held("Red", [(1, 0)], 1)"#);
    assert_eq!(fires(&field, &format!("All([Round(3), {there}])"), &rounds), Some(4));
    assert_eq!(fires(&field, &format!("All([Round(3), {held}])"), &rounds), Some(3));
    assert_eq!(fires(&field, &format!("Any([Round(3), {there}])"), &rounds), Some(1));
}

fn calling(field: Field, more: &str) -> Field {
    field.triggers(&format!(r#"(when: Round(1), then: [Arrive(["R"])]), {more}"#))
}

#[test]
fn a_reserve_arrives_when_called_and_acts_from_the_next_round() {
    let start = calling(Field::new("A..b").reserve('R', (2, 0)), "").start();
    assert_eq!(start.picture(), "A..b");
    let arrived = start.play("R Melee(b); b Melee(R)");
    assert_eq!(arrived.told(), "b cannot strike: R is not on the map.\nR arrives at (2, 0).\n");
    assert_eq!(arrived.play("R Melee(b)").hp("b"), 10);
}

#[test]
fn a_reserve_waits_until_its_cell_is_free_and_comes_only_once() {
    let again = r#"(when: Round(3), then: [Arrive(["R"])])"#;
    let waiting =
        calling(Field::new("Ab.").reserve('R', (1, 0)).kind("R", "hp: 1"), again).play("");
    assert_eq!(waiting.picture(), "Ab.");
    let arrived = waiting.play("b East");
    assert_eq!(arrived.picture(), "ARb");
    assert_eq!(arrived.play("b Melee(R)").play("").picture(), "A.b");
}

#[test]
fn no_trigger_sees_what_another_does_in_the_same_round() {
    let seen = r#"(when: At(Unit("R"), [(2, 0)]), then: [Win("Red")])"#;
    let first = calling(Field::new("A..b").reserve('R', (2, 0)), seen).play("");
    assert_eq!((first.result(), first.play("").result()), ("".into(), "Red by goal".into()));
}

#[test]
fn a_reserve_saves_a_team_whose_last_unit_has_just_fallen_unless_its_cell_is_taken() {
    let result = |cell| {
        calling(Field::new("Ab").reserve('R', cell).kind("A", "hp: 1"), "")
            .play("b Melee(A)")
            .result()
    };
    assert_eq!([(0, 0), (1, 0)].map(result), ["", "Blue by annihilation"]);
}

#[test]
fn reserves_count_towards_a_breakout_while_they_may_still_come() {
    let exits = r#"victory: Breakout(team: "Red", need: 2, exits: [(0, 0)])"#;
    let field = Field::new(".A..b").with(exits).reserve('R', (2, 0));
    let called = field.clone().triggers(r#"(when: Round(2), then: [Arrive(["R"])])"#).play("");
    assert_eq!(called.play("A West").play("R West").play("R West").result(), "Red by breakout");
    assert_eq!(field.play("A West").result(), "Blue by breakout_stopped");
}

fn ending(field: Field, effects: &str, orders: &str) -> Played {
    field.triggers(&format!("(when: Round(1), then: [{effects}])")).play(orders)
}

#[test]
fn a_team_that_loses_is_out_and_its_units_leave() {
    let lost = ending(Field::new("AB.c"), r#"Lose("Red")"#, "");
    assert_eq!((lost.result().as_str(), lost.picture().as_str()), ("Blue by goal", "...c"));
    assert_eq!(
        ending(Field::new("A.c"), r#"Lose("Red"), Lose("Blue")"#, "").result(),
        "draw by goal"
    );
}

#[test]
fn a_win_stands_even_if_the_last_unit_fell_but_not_against_a_lose() {
    let frail = || Field::new("Ab").kind("A", "hp: 1");
    assert_eq!(ending(frail(), r#"Win("Red")"#, "b Melee(A)").result(), "Red by goal");
    assert_eq!(ending(frail(), r#"Win("Red"), Lose("Red")"#, "").result(), "Blue by goal");
}

#[test]
fn several_winners_at_once_are_a_draw() {
    let breakout = || Field::new(".A.b").with(r#"victory: Breakout(team: "Red", exits: [(0, 0)])"#);
    assert_eq!(
        ending(Field::new("A.b"), r#"Win("Red"), Win("Blue")"#, "").result(),
        "draw by goal"
    );
    assert_eq!(ending(breakout(), r#"Win("Blue")"#, "A West").result(), "draw by goal");
    assert_eq!(ending(breakout(), r#"Win("Red")"#, "A West").result(), "Red by goal");
}

#[test]
fn a_team_that_loses_leaves_before_exits_and_bases_are_checked() {
    let breakout = Field::new(".A.b").with(r#"victory: Breakout(team: "Red", exits: [(0, 0)])"#);
    assert_eq!(ending(breakout, r#"Lose("Red")"#, "A West").result(), "Blue by goal");
    let capture = Field::new(".A.b").with(r#"victory: Capture(bases: {"Blue": [(0, 0)]})"#);
    assert_eq!(ending(capture.clone(), r#"Lose("Red")"#, "A West").result(), "Blue by goal");
    assert_eq!(ending(capture, r#"Win("Blue")"#, "A West").result(), "Blue by goal");
}

#[test]
fn a_win_comes_before_the_round_limit() {
    let field = Field::new("A.b").rules(r#"round_limit: 1, at_limit: Team("Blue")"#);
    assert_eq!(ending(field, r#"Win("Red")"#, "").result(), "Red by goal");
}

/// Three teams. `Late` is an ally of `C` with only a reserve.
fn three_teams(triggers: &str) -> Tactics {
    let text = format!(
        r#"Tactics(name: "Three", map: (size: (5, 1)), kinds: {{"k": (hp: 1)}}, triggers: [{triggers}], players: [
            (name: "A", units: [(id: "a", kind: "k", at: (0, 0))]),
            (name: "B", units: [(id: "b", kind: "k", at: (1, 0))]),
            (name: "C", units: [(id: "c", kind: "k", at: (2, 0))]),
            (name: "Late", team: "C", units: [(id: "r", kind: "k", at: (4, 0), reserve: true)])])"#
    );
    files::parse(&text).unwrap()
}

fn pass(game: &mut Match<Tactics>) {
    game.play(&Turn { orders: Vec::new(), dice: Seed(0).dice(1) }, &mut ()).unwrap();
}

#[test]
fn a_team_that_was_out_gets_no_reserves_no_win_and_has_no_dead() {
    let mut game = Match::new(three_teams(
        r#"(when: Round(1), then: [Lose("C")]), (when: Round(2), then: [Arrive(["r"]), Win("C")]),
           (when: Dead(["c"]), then: [Win("A")])"#,
    ));
    (0..3).for_each(|_| pass(&mut game));
    assert_eq!((game.outcome(), game.state().units().count()), (None, 2));
    assert!(game.rules().is_out(game.state(), SeatId(3)));
}

#[test]
fn a_player_with_only_reserves_waits_for_them_and_is_not_out() {
    let rules = three_teams(r#"(when: Round(1), then: [Arrive(["r"])])"#);
    let mut game = Match::new(rules.clone());
    assert_eq!(game.acting().count(), 3);
    pass(&mut game);
    assert_eq!(game.acting().count(), 4);
    Game::new(rules, Seed(0), |_| Controller::Human).resign(SeatId(3)).unwrap();
}

#[test]
fn a_goal_is_shown_with_its_progress_and_what_it_decides() {
    let goals = r#"(goal: "Hold the hill", when: Held("Red", [(1, 0)], 3), then: [Win("Red")]),
        (goal: "Last a round", when: Round(1), then: [])"#;
    let played = Field::new("A..b").triggers(goals).play("A East");
    assert_contains(
        &gridlock::report::turn_text(&played.game, &played.events),
        &[
            "A goal is decided: Last a round (round 1 ends).",
            "Hold the hill (1 of 3 rounds held). If Red holds it for 3 rounds, Red wins.",
        ],
    );
}

#[test]
fn the_hash_tells_apart_positions_that_differ_only_in_their_progress() {
    let field =
        Field::new("A..b").triggers(r#"(when: Held("Red", [(1, 0)], 3), then: [Win("Red")])"#);
    assert_ne!(
        field.play("A East").play("A West").game.hash(),
        field.play("").play("").game.hash()
    );
}
