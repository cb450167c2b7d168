//! `gridlock::rules::reactor`

use gridlock::{
    files,
    grid::Cell,
    report,
    rules::{
        Dice, Match, Outcome, Ruleset, SeatId,
        reactor::{Board, Cascade, Event, PackedBoard, PackedRules, Reactor, Stack},
    },
};
use serde_json::json;

use super::support::{assert_json, at, json_lines, play};

const YELLOW: SeatId = SeatId(0);
const RED: SeatId = SeatId(1);

pub const CORNER: &str = r#"Reactor(
    name: "Win in one",
    map: (size: (4, 3)),
    players: 2,
    atoms: [(at: (0, 0), player: "Yellow", atoms: 1), (at: (1, 0), player: "Red", atoms: 1)],
)"#;

#[derive(Debug, PartialEq)]
enum Seen {
    Placed(SeatId, Cell),
    Wave(Vec<Cell>),
    Eliminated(SeatId),
}

fn seen(event: Event) -> Option<Seen> {
    match event {
        Event::Placed { seat, at, .. } => Some(Seen::Placed(seat, at)),
        Event::Wave { cells, .. } => Some(Seen::Wave(cells)),
        Event::Eliminated { seat, .. } => Some(Seen::Eliminated(seat)),
        _ => None,
    }
}

#[test]
fn a_board_holds_stacks() {
    assert_eq!((Reactor::NAME, Reactor::VERSION, Reactor::STAGES), ("Reactor", 1, &["play"][..]));
    let rules: Reactor = files::parse(CORNER).unwrap();
    let board: Board = rules.start();
    assert_eq!((rules.grid().area(), rules.pass()), (12, None));
    assert_eq!([at(0, 0), at(1, 0), at(1, 1)].map(|cell| rules.critical_mass(cell)), [2, 3, 4]);
    let stacks =
        rules.stacks(&board).map(|(cell, Stack { owner, atoms, .. })| (cell, owner, atoms));
    assert!(stacks.eq([(at(0, 0), YELLOW, 1_u8), (at(1, 0), RED, 1)]));
    let mut red = Stack::default();
    assert_eq!((red.owner, red.atoms), (YELLOW, 0));
    (red.owner, red.atoms) = (RED, 1);
    assert_eq!([at(1, 0), at(2, 0)].map(|cell| rules.stack(&board, cell)), [Some(red), None]);
    assert!(rules.moves(&board, YELLOW).eq(rules.grid().cells().filter(|&cell| cell != at(1, 0))));
    assert_eq!((board.next(), board.atoms(RED), board.is_out(RED)), (Some(YELLOW), 1, false));
    assert!(rules.acts(&board, YELLOW) && !rules.acts(&board, RED));
    assert!(rules.check(&board, YELLOW, &at(1, 0)).is_err());
}

#[test]
fn an_explosion_wins() {
    let mut game = Match::new(files::parse::<Reactor>(CORNER).unwrap());
    let events = play(&mut game, "(0, 0)");
    assert_json(
        &json_lines(&report::turn_json(&game, &events)),
        json!([{
            "turn": 1,
            "cells": [
                { "at": [1, 0], "player": "Yellow", "atoms": 2 },
                { "at": [0, 1], "player": "Yellow", "atoms": 1 },
            ],
            "next": null,
            "events": [
                { "type": "placed", "player": "Yellow", "at": [0, 0] },
                { "type": "wave", "cells": [[0, 0]] },
                { "type": "eliminated", "player": "Red" },
            ],
            "outcome": { "winners": ["Yellow"], "reason": "last_standing" },
        }]),
    );
    assert_eq!(
        events.into_iter().filter_map(seen).collect::<Vec<_>>(),
        [Seen::Placed(YELLOW, at(0, 0)), Seen::Wave(vec![at(0, 0)]), Seen::Eliminated(RED)]
    );
    let board = game.state();
    assert_eq!((board.next(), board.atoms(YELLOW), board.is_out(RED)), (None, 3, true));
}

#[test]
fn the_packed_board_plays_the_same() {
    let rules: Reactor = files::parse(CORNER).unwrap();
    let (mut board, mut cascade) = (rules.start(), Cascade::default());
    let packed = PackedRules::new(&rules).unwrap();
    let mut bits: PackedBoard = packed.pack(&board);
    assert_eq!(packed.moves(&bits), 0b1111_1111_1101);
    for (seat, cell, index, next) in [
        (YELLOW, at(3, 2), 11, Some(RED)),
        (RED, at(1, 0), 1, Some(YELLOW)),
        (YELLOW, at(0, 0), 0, None),
    ] {
        rules.commit(&mut cascade, seat, &cell);
        rules.resolve(0, &mut board, &mut cascade, Dice(0), &mut ());
        packed.place(&mut bits, index);
        assert_eq!((bits, bits.next()), (packed.pack(&board), next));
    }
    assert_eq!(rules.judge(&mut board, &mut ()), Some(Outcome::new([YELLOW], "last_standing")));
    let large: Reactor = files::parse(&CORNER.replace("(4, 3)", "(13, 5)")).unwrap();
    assert!(PackedRules::new(&large).is_none());
}
