//! The sentences that the window has in place of the command line's.

use crate::{
    files::{self, Format},
    report::ending,
    rules::{Match, Seed, Turn, reactor::Reactor, tactics::Tactics},
};

const SMITE: &str = r#"Tactics(name: "x", map: (size: (9, 1)),
    spells: {"mend": (range: 1, heal: 4), "smite": (range: 1, damage: 4)},
    kinds: {"k": (hp: 4, spells: ["mend", "smite"])},
    players: [(name: "You", units: [(id: "a", kind: "k", at: (0, 0))]),
              (name: "Blue", units: [(id: "b", kind: "k", at: (1, 0))])])"#;

fn play<R: Format>(scenario: &str, orders: &str) -> (Match<R>, Vec<R::Event>) {
    let mut game = Match::<R>::new(files::parse::<R>(scenario).unwrap());
    let (orders, mut events) = (files::parse_orders(&game, orders).unwrap(), Vec::new());
    game.play(&Turn { orders, dice: Seed(0).dice(1) }, &mut events).unwrap();
    (game, events)
}

#[test]
fn the_ending_names_who_has_nothing_left() {
    let (battle, _) = play::<Tactics>(SMITE, r#"{"b": [Cast("smite", Unit("a"))]}"#);
    assert_eq!(ending(&battle, battle.outcome().unwrap()), "You have no units left.");

    let corner = r#"Reactor(name: "x", map: (size: (4, 3)), players: 2,
        atoms: [(at: (0, 0), player: "Yellow", atoms: 1), (at: (1, 0), player: "Red", atoms: 2)])"#;
    let (board, _) = play::<Reactor>(corner, "(0, 0)");
    assert_eq!(ending(&board, board.outcome().unwrap()), "Red has no atoms left.");
}

#[test]
fn healing_promises_no_more_than_it_gives() {
    let (game, events) = play::<Tactics>(SMITE, r#"{"a": [Cast("mend", Unit("a"))]}"#);
    assert_eq!(
        game.rules().caption(&events[1], &|_| "a".into()),
        "The mend reaches a: heals up to 4."
    );
}
