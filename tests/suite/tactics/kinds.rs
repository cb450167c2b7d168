//! What sets a kind, a weapon or a unit apart.

use crate::common::{Field, assert_contains};

#[test]
fn a_kind_that_does_not_move_can_take_no_step_and_still_fights() {
    let start = Field::new(".Ab").kind("A", "moves: false").start();
    assert_contains(&start.refusal("A West"), &["`A` cannot move"]);
    assert_eq!(start.play("A Melee(b); b West").picture(), ".Ab");
}

#[test]
fn a_weapon_may_have_its_own_speed_damage() {
    let charge = |weapon: &str| {
        let field =
            Field::new("A.b").kind("A", &format!("melee: (damage: 4, accuracy: 100, {weapon})"));
        20 - field.play("A East Melee(b)").hp("b")
    };
    assert_eq!(["", "speed_damage: 200", "speed_damage: 0"].map(charge), [6, 12, 4]);
    let bow = "ranged: (damage: 4, range: 3, accuracy: 100, launch: 100, speed_damage: 0)";
    assert_eq!(Field::new("A..b.....").kind("A", bow).play("A Shoot(b); b West").hp("b"), 16);
}

#[test]
fn a_target_nearer_than_min_range_is_out_of_range() {
    let bow = "ranged: (damage: 4, range: 3, min_range: 2, accuracy: 100, launch: 100)";
    let field = Field::new("A.b......").kind("A", bow);
    assert_eq!(field.play("A Shoot(b)").hp("b"), 16);
    assert_contains(&field.play("A Shoot(b); b West").told(), &["b is out of range"]);
}

#[test]
fn a_spell_affects_all_or_only_enemies_or_only_friends() {
    let hp = |affects: &str| {
        let spell = format!(r#"spells: {{"zap": (range: 0, area: 1, damage: 3, {affects})}}"#);
        let played =
            Field::new("BAc").with(&spell).kind("A", r#"spells: ["zap"]"#).play("A zap(A)");
        ["A", "B", "c"].map(|id| played.hp(id))
    };
    assert_eq!(hp(""), [17, 17, 17]);
    assert_eq!(hp("affects: Enemies"), [20, 20, 17]);
    assert_eq!(hp("affects: Friends"), [17, 17, 20]);
}

#[test]
fn people_are_shown_a_units_name_and_orders_use_its_id() {
    let start = Field::new("A.b").unit("A", r#"name: "The envoy""#).start();
    assert_contains(&start.refusal("A Shoot(b)"), &["The envoy (`A`) has no ranged weapon"]);
    assert_eq!(start.play("A East").told(), "The envoy moves to (1, 0).\n");
}
