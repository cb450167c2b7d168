//! Spells.

use gridlock::rules::tactics::Event;

use crate::common::{Field, assert_contains};

/// `A`, `B` and `c` know one spell, `zap`.
fn casters(picture: &str, zap: &str) -> Field {
    Field::new(picture)
        .with(&format!("spells: {{\"zap\": (range: 3, {zap})}}"))
        .kind("ABc", "points: 3, spells: [\"zap\"]")
}

#[test]
fn a_spell_never_misses_and_ignores_speed_but_not_armor() {
    let field = casters("A...d...", "damage: 5").rules("").kind("d", "armor: 2");
    assert!(field.trials("A East zap(d); d West", 50).all(|played| played.hp("d") == 17));
}

#[test]
fn a_spell_needs_range_and_sight() {
    assert_eq!(casters("A...d...", "damage: 5").play("A zap(d)").hp("d"), 20);
    assert_eq!(casters("A#d.....", "damage: 5").play("A zap(d)").hp("d"), 20);
}

#[test]
fn an_area_may_be_aimed_at_an_empty_cell_and_reaches_friend_and_foe_but_not_through_walls() {
    let played = casters("AE.d.f.. ..#..... ..g.....", "damage: 5, area: 2").play("A zap(2,0)");
    assert_eq!(["A", "E", "d", "f", "g"].map(|id| played.hp(id)), [15, 15, 15, 20, 20]);
}

#[test]
fn an_area_that_wraps_onto_itself_reaches_each_unit_once() {
    assert_eq!(
        casters("A..d.... ...e.... ........", "damage: 5, area: 2")
            .wrapping()
            .play("A zap(d)")
            .hp("e"),
        15
    );
}

#[test]
fn damage_and_healing_are_summed_before_anyone_dies_and_healing_stops_at_full() {
    let field = casters("dA......", "heal: 6");
    assert_eq!(field.play("d Melee(A)").play("d Melee(A); A zap(A)").hp("A"), 6);
    assert_eq!(field.play("d Melee(A)").play("A zap(0,0)").play("A zap(A)").hp("A"), 20);
}

#[test]
fn a_change_begins_next_round_and_wears_off() {
    let mut played =
        casters("dA......", "change: (armor: 8, rounds: 2)").play("A zap(A); d Melee(A)");
    for expected in [10, 8, 6] {
        assert_eq!(played.hp("A"), expected);
        played = played.play("d Melee(A)");
    }
    assert_eq!(played.hp("A"), 0);
}

#[test]
fn each_stat_can_be_changed() {
    let changed = |change: &str| {
        casters("A.d.....", &format!("change: ({change}, rounds: 1)")).play("A zap(d)")
    };
    assert_eq!(changed("damage: -6").play("d West Melee(A)").hp("A"), 14);
    assert_eq!(changed("accuracy: -100").play("d West Melee(A)").hp("A"), 20);
    assert!(matches!(
        changed("initiative: 3").play("A East; d West").events[0],
        Event::LostContest { against: 3, .. }
    ));
    assert_contains(&changed("points: -5").refusal("d West"), &["it has 0"]);
}

#[test]
fn the_same_spell_from_two_casters_does_not_stack() {
    assert_eq!(
        casters("ABd.....", "change: (damage: -3, rounds: 1)")
            .play("A zap(d); B zap(d)")
            .play("d Melee(B)")
            .hp("B"),
        13
    );
}

#[test]
fn a_spell_that_went_off_has_to_recharge() {
    let field = casters("A..d....", "damage: 1, cooldown: 2");
    assert_contains(&field.play("A zap(d)").refusal("A zap(d)"), &["wait 2 more rounds"]);
    assert_eq!(field.play("A zap(d)").play("").play("").play("A zap(d)").hp("d"), 18);
    assert_eq!(field.play("A zap(d); d East").play("A East zap(d)").hp("d"), 19);
}

#[test]
fn a_spell_takes_the_rounds_attack_and_has_to_be_known() {
    let start = casters("Ad......", "damage: 1").start();
    assert_contains(&start.refusal("A Melee(d) zap(d)"), &["second attack"]);
    assert_contains(&start.refusal("d zap(A)"), &["does not know"]);
}
