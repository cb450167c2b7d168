//! How a battle ends.

use crate::common::{Field, Folder};

const BASES: &str =
    r#"victory: Capture(hold: 2, bases: {"Red": [(0, 0)], "Blue": [(5, 0), (5, 1)]})"#;
const EXITS: &str = r#"victory: Breakout(team: "Red", need: 2, exits: [(0, 0)])"#;

#[test]
fn the_last_team_left_wins_and_none_left_is_a_draw() {
    let field = Field::new("Ab").kind("Ab", "hp: 10");
    assert_eq!(field.play("b Melee(A)").result(), "Blue by annihilation");
    assert_eq!(field.play("b Melee(A); A Melee(b)").result(), "draw by annihilation");
}

#[test]
fn the_round_limit_is_decided_as_the_scenario_says() {
    let result = |at_limit: &str, orders| {
        Field::new("Ab")
            .rules(&format!("round_limit: 2, at_limit: {at_limit}"))
            .play(orders)
            .play("")
            .result()
    };
    assert_eq!(result("Draw", "A Melee(b)"), "draw by round_limit");
    assert_eq!(result("MostHp", "A Melee(b)"), "Red by round_limit");
    assert_eq!(result("MostHp", ""), "draw by round_limit");
    assert_eq!(result("Team(\"Blue\")", "A Melee(b)"), "Blue by round_limit");
}

#[test]
fn a_base_falls_when_any_of_its_cells_is_held_for_enough_rounds_in_a_row() {
    let field = Field::new("..b.A. ......").with(BASES);
    assert_eq!(field.play("A East").play("A West").play("A East").result(), "");
    let fallen = field.play("A East").play("A South");
    assert_eq!(
        (fallen.result().as_str(), fallen.picture().as_str()),
        ("Red by capture", "...... .....A")
    );
}

#[test]
fn only_a_living_enemy_holds_a_base() {
    assert_eq!(
        Field::new("B...cA .....d").with(BASES).play("c Melee(A)").play("c Melee(A)").result(),
        ""
    );
}

#[test]
fn all_bases_are_judged_together() {
    assert_eq!(
        Field::new("b....A ......").with(BASES).play("").play("").result(),
        "draw by capture"
    );
}

#[test]
fn a_breakout_wins_once_enough_have_left() {
    let first = Field::new(".AB.c").with(EXITS).play("A West; B West");
    assert_eq!((first.result().as_str(), first.picture().as_str()), ("", ".B..c"));
    assert_eq!(first.play("B West").result(), "Red by breakout");
}

#[test]
fn a_breakout_fails_once_too_few_are_left_and_the_dead_do_not_escape() {
    assert_eq!(
        Field::new(".AB. c...").with(EXITS).kind("A", "hp: 1").play("A West; c Melee(A)").result(),
        "Blue by breakout_stopped"
    );
}

/// Three teams, one of two players. In the first round `b` and `d` die.
fn teams(at_limit: &str, orders: &str) -> serde_json::Value {
    let player = |name: &str, team: &str, x: u8| {
        format!(
            r#"(name: "{name}", team: "{team}", units: [(id: "{name}", kind: "k", at: ({x}, 0))]),"#
        )
    };
    let scenario = format!(
        r#"Tactics(name: "Teams", map: (size: (4, 1)), rules: (speed_miss: 0, round_limit: 2, at_limit: {at_limit}),
        kinds: {{"k": (hp: 1, melee: (damage: 1, accuracy: 100))}}, players: [{}])"#,
        [
            player("a", "One", 0),
            player("b", "One", 1),
            player("c", "Two", 2),
            player("d", "Three", 3)
        ]
        .concat(),
    );
    let folder = Folder::new();
    folder.write("s.ron", scenario).write(
        "o.ron",
        format!(r#"[{{"c": [Melee(Unit("d"))], "a": [Melee(Unit("b"))]}}, {orders}]"#),
    );
    folder.run("run s.ron --orders o.ron --json").json()[1]["outcome"]["winners"].clone()
}

#[test]
fn a_team_wins_with_all_its_players_even_those_without_units() {
    let orders = r#"{"a": [Move(East), Melee(Unit("c"))], "b": [Move(East)]}"#;
    assert_eq!(teams("Draw", orders), serde_json::json!(["a", "b"]));
}

#[test]
fn a_defender_that_is_out_makes_the_limit_a_draw() {
    assert_eq!(teams("Team(\"Three\")", "{}"), serde_json::json!([]));
}
