//! Sentences that must suit every name, and every reader.

use gridlock::report::turn_text;

use crate::common::{Field, Folder, assert_contains};

fn text(field: &Field, orders: &str) -> String {
    let played = field.play(orders);
    turn_text(&played.game, &played.events)
}

#[test]
fn a_player_called_you_takes_the_verbs_of_the_second_person() {
    let folder = Folder::new();
    let gate = folder.read("gate.ron");
    folder.write("a.ron", gate.replace("Crown", "You"));
    assert_contains(
        &folder.run("run a.ron --orders gate.orders.ron --seed 1").ok(),
        &["gets there, You win.", "falls, You lose.", "\nYou win. "],
    );
    let held = r#"Held("You", [(7, 2)], 1), then: [Lose("You")]"#;
    let rest = gate.replace(r#"Dead(["envoy"]), then: [Lose("Crown")]"#, held);
    folder.write("b.ron", rest.replace("Raiders", "You").replace("\"search\"", "\"human\""));
    assert_contains(
        &folder.write("o.ron", "[{}]").run("run b.ron --orders o.ron").ok(),
        &["You hold it for 1 round", "You are defeated."],
    );
    let study = folder.run("simulate tutorial --games 20 --seed 1").ok();
    assert!(!study.contains("You wins"), "{study}");
}

#[test]
fn the_cause_names_the_goal_and_the_part_of_it_that_held() {
    let field = Field::new("Abc").kind("b", "hp: 1");
    let trigger = r#"when: Any([Round(9), Dead(["b"])]), then: [Lose("Blue")]"#;
    for (goal, cause) in [
        (r#"goal: "b must live.","#, r#"Red wins. "b must live" is decided: b falls."#),
        ("", "Red wins. A hidden goal is decided: b falls."),
    ] {
        let field = field.clone().triggers(&format!("({goal} {trigger})"));
        assert_contains(&text(&field, "A Melee(b)"), &[cause]);
    }
}

#[test]
fn a_held_base_calls_nobody_an_enemy() {
    let field = Field::new("A..b").with(r#"victory: Capture(hold: 2, bases: {"Blue": [(1, 0)]})"#);
    assert_contains(&text(&field, "A East"), &["The base of Blue is being taken: round 1 of 2."]);
}
