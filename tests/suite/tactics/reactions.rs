//! Attacks on the nearest enemy.

use gridlock::rules::tactics::Event;

use crate::common::{Field, Played, assert_contains, assert_frequency};

const BOW: &str = "ranged: (damage: 4, range: 3, accuracy: 90, launch: 100, spread: 0)";

fn field(picture: &str) -> Field {
    Field::new(picture).rules("speed_miss: 0, reaction: 75")
}

/// Who was struck at.
fn victim(played: &Played) -> String {
    let victims = played.events.iter().filter_map(|event| match *event {
        Event::Struck { victim, .. } => Some(played.game.rules().name(victim)),
        _ => None,
    });
    victims.collect()
}

#[test]
fn they_are_legal_only_with_the_rule_and_only_for_weapons() {
    assert_contains(&Field::new("Ab").start().refusal("A Melee(*)"), &["no `reaction` rule"]);
    let mage = field("Ab.....").with(r#"spells: {"zap": (range: 1, damage: 3)}"#);
    let refusal = mage.kind("A", r#"spells: ["zap"]"#).start().refusal("A zap(*)");
    assert_contains(&refusal, &["a spell needs a target"]);
}

#[test]
fn the_target_is_the_nearest_enemy_after_movement() {
    let field = field("b.AB.c...").kind("A", BOW);
    assert_eq!(victim(&field.play("A Shoot(*)")), "b");
    let field = self::field(".b.AB.c..").kind("A", BOW);
    assert_eq!(victim(&field.play("A Shoot(*); b West; c West")), "c");
}

#[test]
fn of_the_nearest_it_is_the_one_with_fewest_hit_points_at_the_start_of_the_round() {
    let field = field("BbAc").unit("c", "hp: 19");
    assert!(field.trials("B Melee(b); A Melee(*)", 20).all(|played| victim(&played) == "bc"));
}

#[test]
fn a_fair_draw_settles_the_rest() {
    let trials: Vec<_> =
        field(".b. cAd ...").trials("A Melee(*)", 3000).map(|it| victim(&it)).collect();
    for id in ["b", "c", "d"] {
        assert_frequency(trials.iter().filter(|it| *it == id).count(), 3000, 1.0 / 3.0, id);
    }
}

#[test]
fn an_enemy_that_two_ways_lead_to_is_drawn_no_more_often() {
    let field = field("A.b...... ......... c........ .........").wrapping().kind("A", BOW);
    let count = field.trials("A Shoot(*)", 2000).filter(|played| victim(played) == "c").count();
    assert_frequency(count, 2000, 0.5, "c");
}

#[test]
fn enemies_out_of_sight_or_too_near_are_passed_over() {
    assert_eq!(victim(&field("b#A..c...").kind("A", BOW).play("A Shoot(*)")), "c");
    let catapult = BOW.replace("range: 3", "range: 3, min_range: 2");
    assert_eq!(victim(&field(".bA..c...").kind("A", &catapult).play("A Shoot(*)")), "c");
}

#[test]
fn the_accuracy_is_scaled_by_the_rule_and_then_by_cover() {
    assert_eq!(field("Ab").play("A Melee(*)").chances(), [75]);
    let wood = field("A.b......").with(r#"terrain: {"%": (name: "wood", cover: 40)}"#).on("b", '%');
    // 90 * 75 / 100 is 67, and 67 * 60 / 100 is 40.
    assert_eq!(wood.kind("A", BOW).play("A Shoot(*)").chances(), [40]);
}

#[test]
fn with_no_enemy_in_range_nothing_happens_and_nothing_is_reported() {
    assert_eq!(field("AB.c").play("A Melee(*)").told(), "");
}
