//! The orders of the `random` bot. The property tests hold them legal, and `stances` to the stances.

use std::collections::BTreeSet;

use gridlock::{
    bots::{self, BotRng},
    rules::{
        BotKind, SeatId, Seed,
        tactics::{Action, Order, Target},
    },
};

use crate::common::Field;

const DRAWS: u32 = 2000;

/// What `A`, the only unit of Red, is told with many seeds.
fn draws(field: &Field) -> Vec<Order> {
    let game = field.start().game;
    let (seat, unit) = (SeatId(0), game.rules().unit_named("A").unwrap());
    let draw = |turn| {
        let orders =
            bots::decide(BotKind::Random, game.view(seat), BotRng::new(Seed(1), seat, turn));
        game.check(seat, &orders).unwrap();
        orders.iter().next().unwrap_or(Order::hold(unit))
    };
    (0..DRAWS).map(draw).collect()
}

#[test]
fn it_gives_every_kind_of_order() {
    let field = Field::new("....... ...Ab.. .......")
        .diagonal()
        .rules("reaction: 50")
        .with(r#"spells: {"zap": (range: 1, damage: 1)}"#)
        .kind("A", r#"points: 3, ranged: (damage: 1, range: 2), spells: ["zap"]"#);
    let shape = |order: &Order| {
        let attack = order.attack.map(|attack| {
            let action = match attack.action {
                Action::Melee => "melee",
                Action::Shoot => "shoot",
                _ => "cast",
            };
            let target = match attack.target {
                Target::Unit(unit) if unit == order.unit => "itself",
                Target::Unit(_) => "unit",
                Target::Cell(_) => "cell",
                _ => "nearest",
            };
            (action, target)
        });
        (order.step.is_some(), attack)
    };
    let orders = draws(&field);
    let shapes: BTreeSet<_> = orders.iter().map(shape).collect();
    // With a step or without: no attack, or one of three actions at one of its three kinds of target.
    assert_eq!(shapes.len(), 2 * (1 + 3 * 3), "{shapes:?}");
    let steps: BTreeSet<_> = orders.iter().map(|it| it.step.map(|step| step as u8)).collect();
    assert_eq!(steps.len(), 9);
}

#[test]
fn it_attacks_more_often_than_not_with_an_enemy_near_and_never_without() {
    let archer = "melee: None, ranged: (damage: 1, range: 9)";
    let share = |field: Field| {
        draws(&field).iter().filter(|order| order.attack.is_some()).count() as f64
            / f64::from(DRAWS)
    };
    assert!(share(Field::new("Ab")) > 0.5);
    assert!(share(Field::new("A........b..........").kind("A", archer)) > 0.5);
    assert!(share(Field::new("bcdef ghijk lmAno pqrst uvwxy")) > 0.5);
    assert_eq!(share(Field::new("A...........b.......").kind("A", archer)), 0.0);
}
