//! Warnings of what cannot matter.

use crate::common::{Folder, built_ins};

/// The name of a doubt, some text of `gate.ron`, and what an author wrote in its place.
const DOUBTS: &[(&str, &str, &str)] = &[
    ("points_never_spent", "hp: 9,", "hp: 9, points: 4,"),
    ("spread_never_scatters", "min_range: 2", "spread: 20"),
    ("terrain_too_dear", "damage: 2)", "damage: 2, enter: 2)"),
    ("reserve_never_called", r#"Arrive(["late"]), "#, ""),
    ("reserve_called_by_its_death", r#"Any([Round(6), Hurt("envoy", 4)])"#, r#"Dead(["late"])"#),
    ("hurt_from_the_start", r#"Hurt("envoy", 4)"#, r#"Hurt("envoy", 50)"#),
    ("goal_walled_off", "\"............\"", "\".......~~~..\""),
    ("goal_for_a_tower", r#"Unit("envoy")"#, r#"Unit("tower")"#),
    ("goal_too_far", "round_limit: 30", "round_limit: 8"),
    ("round_after_the_limit", r#"Any([Round(6), Hurt("envoy", 4)])"#, "Round(31)"),
    ("held_too_long", r#"At(Unit("envoy"), [(9, 2)])"#, r#"Held("Crown", [(9, 2)], 31)"#),
];

#[test]
fn each_doubt_has_its_warning() {
    let folder = Folder::new();
    let gate = folder.read("gate.ron");
    let warnings = DOUBTS.iter().map(|&(name, right, wrong)| {
        assert!(gate.contains(right), "{name}");
        let text = gate.replacen(right, wrong, 1).replace("(7, 2)", "(6, 2)");
        let text =
            if name == "goal_walled_off" { text.replace("[(9, 2)]", "[(10, 2)]") } else { text };
        let output = folder.write("x.ron", text).run("check x.ron");
        assert_eq!(output.status, Some(0), "{name}: {}", output.err);
        format!("--- {name}\n{}", output.err)
    });
    insta::assert_snapshot!(warnings.collect::<String>());
}

#[test]
fn what_can_matter_gets_none() {
    let folder = Folder::new();
    let gate = folder.read("gate.ron");
    let drain = r#"spells: {"chill": (range: 1, change: (points: -1, rounds: 1)),"#;
    for text in [
        gate.replace("hp: 9,", "hp: 9, points: 3,"),
        gate.replace("hp: 9,", "hp: 9, points: 4,").replace("spells: {", drain),
        gate.replace("min_range: 2", "spread: 25"),
        gate.replace("min_range: 2", "spread: 0"),
        gate.replace("Round(6)", "Round(31)"),
        gate.replace("round_limit: 30", "round_limit: 9"),
    ] {
        assert_eq!(folder.write("x.ron", text).run("check x.ron").err, "");
    }
}

#[test]
fn no_built_in_scenario_gets_one() {
    let names: Vec<_> = built_ins().into_iter().map(|(name, _)| name).collect();
    assert_eq!(Folder::new().run(&format!("check {}", names.join(" "))).err, "");
}
