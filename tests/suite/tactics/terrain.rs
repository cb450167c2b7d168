//! A scenario's own terrain.

use crate::common::{Field, assert_contains};

const BOW: &str = "ranged: (damage: 4, range: 3, accuracy: 90, launch: 100, spread: 0)";

/// A field in which `%` is a terrain with those `fields`.
fn field(picture: &str, fields: &str) -> Field {
    Field::new(picture).with(&format!(r#"terrain: {{"%": (name: "bog", {fields})}}"#))
}

#[test]
fn entering_adds_to_the_cost_of_a_step() {
    let start = field("A%b", "enter: 1").start();
    assert_eq!(start.clone().play("A East").picture(), ".Ab");
    assert_contains(&start.refusal("A East Melee(b)"), &["costs 3 in action points, and it has 2"]);
    assert_contains(&field("A%b", "enter: 2").start().refusal("A East"), &["costs 3"]);
}

#[test]
fn leaving_costs_nothing_more() {
    assert_eq!(field("A.b", "enter: 5").on("A", '%').play("A East Melee(b)").picture(), "%Ab");
}

#[test]
fn a_step_that_would_fail_has_to_be_paid_for_too() {
    assert_contains(&field("Ab", "enter: 2").on("b", '%').start().refusal("A East"), &["costs 3"]);
    assert_contains(&field("A%b", "enter: 2, solid: true").start().refusal("A East"), &["costs 3"]);
}

#[test]
fn the_cost_is_that_of_the_cell_across_the_seam() {
    let start = field("A.% .b. ...", "enter: 2").wrapping().start();
    assert_contains(&start.refusal("A West"), &["costs 3"]);
}

#[test]
fn cover_counts_against_shots_where_the_victim_ends_its_move() {
    let field = field("A.%b.....", "cover: 45").kind("A", BOW);
    assert_eq!(field.play("A Shoot(b); b West").chances(), [49]);
    assert_eq!(field.clone().on("b", '%').play("A Shoot(b)").chances(), [49]);
    assert_eq!(field.on("A", '%').play("A Shoot(b)").chances(), [90]);
}

#[test]
fn cover_is_no_help_against_a_blow_or_a_spell() {
    let field = field("Ab.....", "cover: 100").on("b", '%').kind("A", r#"spells: ["zap"]"#);
    let field = field.with(r#"spells: {"zap": (range: 1, damage: 3)}"#);
    assert_eq!((field.play("A Melee(b)").hp("b"), field.play("A zap(b)").hp("b")), (10, 17));
}

#[test]
fn terrain_hurts_whoever_ends_its_move_there_whatever_its_armor() {
    let first = field("A%.b", "damage: 3").kind("A", "armor: 5").play("A East");
    assert_eq!(first.told(), "A moves to (1, 0).\nA takes 3 damage from the bog.\n");
    assert_eq!(first.clone().play("").hp("A"), 14);
    assert_eq!(first.play("A East").hp("A"), 17);
}

#[test]
fn terrain_can_kill_and_its_victim_still_strikes() {
    let played = field("Ab", "damage: 20").on("A", '%').play("A Melee(b)");
    assert_eq!((played.result().as_str(), played.hp("b")), ("Blue by annihilation", 10));
}

#[test]
fn healing_is_summed_with_the_rounds_damage_and_stops_at_full() {
    let field = field("Ab", "heal: 4").on("A", '%');
    assert_eq!(field.clone().unit("A", "hp: 7").play("b Melee(A)").hp("A"), 1);
    assert_eq!(field.play("b Melee(A)").hp("A"), 14);
    assert_eq!(field.clone().unit("A", "hp: 19").play("").hp("A"), 20);
    assert_eq!(field.play("").told(), "");
}

#[test]
fn solid_terrain_stops_a_step_and_no_shot() {
    let field = field("A%b......", "solid: true").kind("A", &BOW.replace("90", "100"));
    assert_eq!(field.play("A East").told(), "A is blocked by the bog.\n");
    assert_eq!(field.play("A Shoot(b)").hp("b"), 16);
}

#[test]
fn opaque_terrain_blocks_sight_except_to_or_from_itself() {
    let shoot = |field: Field| field.kind("A", BOW).play("A Shoot(b)");
    let hidden = shoot(field("A%b......", "opaque: true"));
    assert_eq!(hidden.told(), "A cannot shoot: b is out of sight.\n");
    assert_eq!(shoot(field("A.b......", "opaque: true").on("Ab", '%')).chances(), [90]);
}

#[test]
fn opaque_terrain_shelters_what_is_behind_it_from_a_blast() {
    let field = field("A.bcd......", "opaque: true").on("c", '%').kind("A", r#"spells: ["zap"]"#);
    let played = field.with(r#"spells: {"zap": (range: 2, area: 2, damage: 3)}"#).play("A zap(b)");
    assert_eq!(["b", "c", "d"].map(|id| played.hp(id)), [17, 17, 20]);
}
