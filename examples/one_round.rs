//! Resolves a round with no Bevy app.

use gridlock::{
    files,
    grid::Direction,
    report,
    rules::{
        Match, Seed, Turn,
        tactics::{Action, Order, Tactics, Target},
    },
};

const JOUST: &str = r#"Tactics(
    name: "Joust",
    map: (size: (4, 1)),
    kinds: {"knight": (hp: 25, melee: (damage: 10))},
    players: [
        (name: "Red", units: [(id: "r", kind: "knight", at: (0, 0))]),
        (name: "Blue", units: [(id: "b", kind: "knight", at: (3, 0))]),
    ],
)"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules: Tactics = files::parse(JOUST)?;
    let red = rules.unit_named("r").ok_or("there is no r")?;
    let blue = rules.unit_named("b").ok_or("there is no b")?;
    let charge = |unit, direction, enemy| {
        let order =
            Order::hold(unit).moving(direction).attacking(Action::Melee.at(Target::Unit(enemy)));
        (rules.owner(unit), [order].into_iter().collect())
    };
    let orders = vec![charge(red, Direction::East, blue), charge(blue, Direction::West, red)];

    let mut game = Match::new(rules);
    let mut events = Vec::new();
    game.play(&Turn { orders, dice: Seed(3).dice(game.next_turn()) }, &mut events)?;
    println!("{}", report::turn_text(&game, &events));
    Ok(())
}
