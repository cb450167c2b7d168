//! Which orders are legal, and queues of them.

use gridlock::{
    grid::{Cell, Direction},
    rules::{
        Dice, SeatId, Turn,
        tactics::{Order, OrderQueue},
    },
};

use crate::common::{Field, assert_contains};

const ARCHER: &str = "melee: None, ranged: (damage: 4, range: 3, accuracy: 100, launch: 100)";

#[test]
fn each_illegal_order_is_refused_with_its_reason() {
    let start = Field::new("AB......c").kind("B", ARCHER).start();
    for (orders, reason) in [
        ("Z East", "unknown unit `Z`"),
        ("A Melee(z)", "unknown unit `z`"),
        ("A East West", "second move"),
        ("A Melee(c) Melee(B)", "second attack"),
        ("B East Shoot(c)", "it costs 3 in action points, and it has 2"),
        ("A Shoot(c)", "no ranged weapon"),
        ("B Melee(c)", "no melee weapon"),
        ("A NorthEast", "diagonally"),
        ("A Melee(A)", "itself"),
        ("A Melee(0,0)", "its own cell"),
        ("A Melee(1,1)", "2 away, beyond its range of 1"),
        ("B Shoot(4,0)", "4 away, beyond its range of 3"),
    ] {
        assert_contains(&start.refusal(orders), &[reason]);
    }
}

#[test]
fn an_offset_counts_as_written_but_a_full_lap_is_the_own_cell() {
    let start = Field::new("B.......c ......... .........").wrapping().kind("B", ARCHER).start();
    assert_contains(&start.refusal("B Shoot(8,0)"), &["beyond its range"]);
    assert_contains(&start.refusal("B Shoot(0,3)"), &["its own cell"]);
}

#[test]
fn an_order_for_another_players_unit_is_refused_and_changes_nothing() {
    let mut game = Field::new("A..b").start().game;
    let [a, b] = ["A", "b"].map(|id| game.rules().unit_named(id).unwrap());
    let orders = [Order::hold(a).moving(Direction::East), Order::hold(b).moving(Direction::West)]
        .into_iter()
        .collect();
    let before = game.hash();
    let refusal =
        game.play(&Turn { orders: vec![(SeatId(0), orders)], dice: Dice(0) }, &mut ()).unwrap_err();
    assert_eq!((refusal.to_string().as_str(), game.hash()), ("`b` belongs to Blue", before));
}

#[test]
fn unspent_points_are_lost() {
    assert_contains(
        &Field::new("B.......c").kind("B", ARCHER).play("").refusal("B East Shoot(c)"),
        &["it has 2"],
    );
}

#[test]
fn a_unit_out_of_range_may_be_named_since_it_may_come_closer() {
    assert_eq!(Field::new("A.b").play("A Melee(b); b West").hp("b"), 5);
    assert_eq!(Field::new("A.b").play("A Melee(b)").hp("b"), 20);
}

#[test]
fn orders_for_or_against_a_unit_that_has_left_lapse() {
    let played = Field::new("Abc")
        .kind("b", "hp: 1")
        .play("A Melee(b)")
        .play("A East Melee(b); b West Melee(A)");
    assert_eq!((played.picture().as_str(), played.hp("A"), played.hp("c")), (".Ac", 20, 20));
}

#[test]
fn a_chase_closes_in_attacks_and_ends_with_its_quarry() {
    let mut game = Field::new("A#b ... ..c").start().game;
    let (rules, mut rounds) = (game.rules().clone(), 0);
    let [a, b] = ["A", "b"].map(|id| rules.unit_named(id).unwrap());
    let mut queue = OrderQueue::chasing(b);
    while !queue.is_empty() {
        let orders = [queue.order(&rules, game.state(), a)].into_iter().collect();
        game.play(&Turn { orders: vec![(SeatId(0), orders)], dice: Dice(0) }, &mut ()).unwrap();
        queue.advance(game.state(), a);
        rounds += 1;
    }
    assert_eq!(
        (rounds, game.state().unit(b), game.state().unit(a).unwrap().at),
        (4, None, Cell::new(2, 1))
    );
}
