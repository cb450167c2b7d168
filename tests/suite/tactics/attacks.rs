//! Melee, shots, speed and damage.

use gridlock::rules::tactics::{Event, Fizzle};

use crate::common::Field;

const ARCHER: &str =
    "points: 3, ranged: (damage: 10, range: 3, accuracy: 100, launch: 100, spread: 0)";

#[test]
fn damage_follows_relative_speed() {
    let damage = |picture, orders| {
        30 - Field::new(picture).kind("b", "hp: 30").kind("A", ARCHER).play(orders).hp("b")
    };
    assert_eq!(damage(".Ab.....", "A East Melee(b); b West"), 1);
    assert_eq!(damage(".Ab.....", "A Shoot(b); b East"), 5);
    assert_eq!(damage(".Ab.....", "A East Melee(b); b East"), 10);
    assert_eq!(damage("A.b.....", "A East Melee(b)"), 15);
    assert_eq!(damage("A..b....", "A East Melee(b); b West"), 20);
}

#[test]
fn armor_comes_off_after_rounding_down_and_a_hit_deals_at_least_one() {
    let field = Field::new("A.b").kind("A", "melee: (damage: 5, accuracy: 100)");
    assert_eq!(field.clone().kind("b", "armor: 2").play("A East Melee(b)").hp("b"), 15);
    assert_eq!(field.kind("b", "armor: 50").play("A East Melee(b)").hp("b"), 19);
}

#[test]
fn a_cell_is_an_offset_from_the_new_position_and_holds_friend_or_foe() {
    assert_eq!(Field::new("A.B.c").play("A East Melee(1,0)").hp("B"), 5);
    assert!(matches!(
        Field::new("A.B.c").play("A Melee(1,0)").events[0],
        Event::Fizzled { why: Fizzle::NobodyThere, .. }
    ));
}

#[test]
fn a_blocked_unit_attacks_from_where_it_stays() {
    assert_eq!(Field::new("Ab").play("A East Melee(b)").hp("b"), 10);
}

#[test]
fn a_shot_needs_range_and_sight_after_movement() {
    let why =
        |picture, orders| match Field::new(picture).kind("A", ARCHER).play(orders).events.last() {
            Some(Event::Fizzled { why, .. }) => Some(*why),
            _ => None,
        };
    assert_eq!(why("A~Cb....", "A Shoot(b)"), None);
    assert_eq!(why("A..b....", "A Shoot(b); b East"), Some(Fizzle::OutOfRange));
    assert_eq!(why("A.#b....", "A Shoot(b)"), Some(Fizzle::OutOfSight));
}

#[test]
fn a_shot_crosses_the_seam() {
    assert_eq!(
        Field::new("A#....b. ........ ........")
            .wrapping()
            .kind("A", ARCHER)
            .play("A Shoot(b)")
            .hp("b"),
        10
    );
}

#[test]
fn a_stray_shot_hits_a_friend_at_their_own_relative_speed() {
    let field = Field::new("A..b.C..")
        .kind("A", "ranged: (damage: 10, range: 3, accuracy: 100, launch: 100, spread: 50)");
    let hps: std::collections::BTreeSet<_> =
        field.trials("A Shoot(b); C West", 100).map(|it| (it.hp("b"), it.hp("C"))).collect();
    assert_eq!(hps, [(10, 20), (20, 5), (20, 20)].into());
}

#[test]
fn damage_lands_together_so_the_dying_still_move_and_strike() {
    let played = Field::new("CA..bd").play("A East Melee(b); b West Melee(A)");
    assert_eq!(played.picture(), "C....d");
}

#[test]
fn blows_on_one_unit_add_up() {
    assert_eq!(
        Field::new("AbC").kind("b", "hp: 25, armor: 1").play("A Melee(b); C Melee(b)").hp("b"),
        7
    );
}

#[test]
fn the_largest_numbers_do_not_overflow() {
    let field = Field::new("A..b").rules("speed_miss: 0, speed_damage: 1000");
    let played = field
        .kind("Ab", "hp: 1000000, melee: (damage: 1000000, accuracy: 100)")
        .play("A East Melee(b); b West");
    assert_eq!(played.result(), "Red by annihilation");
}
