//! The rules of Reactor.

use gridlock::{
    bots, files,
    grid::Cell,
    rules::{
        BotKind, Dice, Match, Ruleset, Seed, Turn,
        reactor::{Board, Event, PackedRules, Reactor},
    },
};
use proptest::prelude::*;

use crate::common::{assert_contains, play_out, seeded};

/// A position for six players on a 7 x 5 board, with Yellow to move. `picture` is the 3 x 3 cells
/// from (2, 1), each `.` or an owner's initial and a count. Everyone also has an atom far away.
fn position(picture: &str) -> Match<Reactor> {
    const PLAYERS: [&str; 6] = ["Yellow", "Red", "Blue", "Grey", "Purple", "White"];
    let stack = |x, y, player: &str, atoms: &str| {
        format!("(at: ({x}, {y}), player: \"{player}\", atoms: {atoms}),")
    };
    let shown = picture.split_whitespace().enumerate().filter_map(|(place, word)| {
        Some(stack(
            2 + place % 3,
            1 + place / 3,
            PLAYERS.iter().find(|it| it.starts_with(&word[..1]))?,
            &word[1..],
        ))
    });
    let far = PLAYERS
        .iter()
        .enumerate()
        .map(|(place, player)| stack(6 * (place % 2), place / 2, player, "1"));
    let text = format!(
        "Reactor(name: \"R\", map: (size: (7, 5)), players: 6, atoms: [{}])",
        shown.chain(far).collect::<String>()
    );
    Match::new(files::parse::<Reactor>(&text).unwrap())
}

fn picture(game: &Match<Reactor>) -> String {
    let word = |place: u16| match game
        .rules()
        .stack(game.state(), Cell::new(2 + place % 3, 1 + place / 3))
    {
        Some(stack) => format!("{:.1}{}", game.rules().header().player(stack.owner), stack.atoms),
        None => ".".into(),
    };
    (0..9).map(word).collect::<Vec<_>>().join(" ")
}

fn place(game: &mut Match<Reactor>, x: u16, y: u16) -> Result<Vec<Event>, String> {
    let (seat, mut events) = (game.acting().next().unwrap(), Vec::new());
    game.play(&Turn { orders: vec![(seat, Cell::new(x, y))], dice: Dice(0) }, &mut events)
        .map_err(|why| why.to_string())?;
    Ok(events)
}

fn waves(events: &[Event]) -> Vec<Vec<Cell>> {
    events
        .iter()
        .filter_map(
            |event| if let Event::Wave { cells, .. } = event { Some(cells.clone()) } else { None },
        )
        .collect()
}

fn board(map: &str, rest: &str) -> Result<Reactor, String> {
    files::parse(&format!("Reactor(name: \"R\", map: ({map}), {rest})"))
        .map_err(|error| error.to_string())
}

#[test]
fn critical_mass_is_the_number_of_open_neighbours() {
    let masses = |map| {
        [(0, 0), (1, 0), (1, 1)]
            .map(|cell| board(map, "players: 2").unwrap().critical_mass(cell.into()))
    };
    assert_eq!(masses("size: (10, 6)"), [2, 3, 4]);
    assert_eq!(masses("size: (10, 6), edges: Wrap"), [4, 4, 4]);
    assert_eq!(masses(r#"rows: ["....", "..~.", "...."]"#), [2, 3, 3]);
}

#[test]
fn a_lone_explosion_leaves_its_cell_empty() {
    let mut game = position(". . . . Y3 . . . .");
    place(&mut game, 3, 2).unwrap();
    assert_eq!(picture(&game), ". Y1 . Y1 . Y1 . Y1 .");
}

#[test]
fn a_takeover_explodes_in_the_next_wave() {
    let mut game = position(". G1 W2 . Y3 . . P3 .");
    assert_eq!(waves(&place(&mut game, 3, 2).unwrap()), [[Cell::new(3, 2)], [Cell::new(3, 3)]]);
    assert_eq!(picture(&game), ". Y2 W2 Y1 Y1 Y1 Y1 . Y1");
}

#[test]
fn critical_cells_explode_together_and_any_excess_stays() {
    let mut game = position("Y3 R3 . R3 R3 . . . .");
    assert_eq!(
        waves(&place(&mut game, 2, 1).unwrap()).iter().map(Vec::len).collect::<Vec<_>>(),
        [1, 2, 1]
    );
    assert_eq!(picture(&game), "Y2 Y1 Y1 Y1 Y1 Y1 Y1 Y1 .");
}

#[test]
fn a_player_without_atoms_is_out_and_skipped_but_not_before_a_first_move() {
    let mut game = Match::new(board("size: (5, 5)", "players: 3").unwrap());
    for (x, y) in [(0, 0), (1, 0), (4, 4), (0, 0)] {
        place(&mut game, x, y).unwrap();
    }
    assert_eq!(game.state().next().map(|seat| game.rules().header().player(seat)), Some("Blue"));
}

#[test]
fn illegal_moves_are_refused_with_the_cause() {
    let mut game = Match::new(board(r#"rows: ["...", ".#.", "..."]"#, "players: 2").unwrap());
    place(&mut game, 0, 0).unwrap();
    for ((x, y), cause) in
        [((0, 0), "belongs to Yellow"), ((3, 0), "off the 3 x 3 board"), ((1, 1), "is a wall")]
    {
        assert_contains(&place(&mut game, x, y).unwrap_err(), &[cause]);
    }
}

#[test]
fn boards_that_could_cascade_for_ever_are_refused() {
    let crowded = r#"players: 2, atoms: [(at: (0, 0), player: "Yellow", atoms: 1), (at: (1, 0), player: "Yellow", atoms: 1), (at: (0, 1), player: "Yellow", atoms: 1)]"#;
    for (map, rest, cause) in [
        ("size: (5, 1)", "players: 2", "fewer than two open neighbours"),
        (r#"rows: ["..#..", "..#.."]"#, "players: 2", "not connected"),
        ("size: (2, 2)", "players: 5", "at least 5 open cells"),
        ("size: (2, 2)", crowded, "for ever"),
        ("size: (4, 4), adjacency: Eight", "players: 2", "always `Four`"),
        (
            "size: (4, 4)",
            r#"players: 2, atoms: [(at: (0, 0), player: "Red", atoms: 2)]"#,
            "must be stable",
        ),
    ] {
        assert_contains(&board(map, rest).unwrap_err(), &[cause]);
    }
}

fn sequences(rules: &Reactor, board: &Board, length: u32) -> usize {
    let Some(seat) = board.next() else { return 0 };
    if length == 1 {
        return rules.moves(board, seat).count();
    }
    let after = |cell| {
        let (mut board, mut pending) = (board.clone(), Default::default());
        rules.commit(&mut pending, seat, &cell);
        rules.resolve(0, &mut board, &mut pending, Dice(0), &mut ());
        sequences(rules, &board, length - 1)
    };
    rules.moves(board, seat).map(after).sum()
}

#[test]
fn the_numbers_of_move_sequences_are_the_known_ones() {
    let rules: Reactor = files::load("reactor").unwrap();
    assert_eq!(
        [1, 2, 3, 4].map(|length| sequences(&rules, &rules.start(), length)),
        [60, 3_540, 208_860, 12_116_720]
    );
}

/// A stable board holds 148 atoms, so the 149th has to end the game; and a game can get that far.
#[test]
fn the_longest_game_has_149_moves() {
    let mut game = Match::new(files::load::<Reactor>("reactor").unwrap());
    let rules = game.rules().clone();
    assert_eq!(
        rules.grid().cells().map(|cell| u32::from(rules.critical_mass(cell)) - 1).sum::<u32>(),
        148
    );
    while let Some(seat) = game.state().next() {
        let has_room = |cell: &Cell| {
            rules.stack(game.state(), *cell).map_or(0, |it| it.atoms) + 1
                < rules.critical_mass(*cell)
        };
        let cell = rules
            .moves(game.state(), seat)
            .min_by_key(|cell| (!has_room(cell), u16::from(cell.x < 5) == u16::from(seat.0)))
            .unwrap();
        place(&mut game, cell.x, cell.y).unwrap();
    }
    assert_eq!(game.turns_played(), 149);
}

/// Any small board that the loader accepts: with walls, wrapping, and starting atoms or not.
fn any_board() -> impl Strategy<Value = Reactor> {
    let cells = prop::collection::vec((0..12_u8, 0..6_usize, 1..3_u8), 64);
    (2..9_usize, 2..9_usize, any::<bool>(), 2..=6_usize, 0..8_u8, cells).prop_filter_map(
        "refused",
        |(width, height, wraps, players, density, cells)| {
            let cells = &cells[..width * height];
            let rows: Vec<String> = cells
                .chunks(width)
                .map(|row| row.iter().map(|it| if it.0 == 11 { '#' } else { '.' }).collect())
                .collect();
            let map = format!("rows: {rows:?}, edges: {}", if wraps { "Wrap" } else { "Bounded" });
            let empty = board(&map, &format!("players: {players}")).ok()?;
            let stacks = empty.grid().cells().zip(cells).filter(|(_, it)| it.0 + 2 < density).map(
                |(cell, &(_, owner, atoms))| {
                    format!(
                        "(at: {cell}, player: \"{}\", atoms: {}),",
                        empty.header().seats[owner % players].name,
                        atoms.min(empty.critical_mass(cell) - 1)
                    )
                },
            );
            board(&map, &format!("players: {players}, atoms: [{}]", stacks.collect::<String>()))
                .ok()
        },
    )
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn atoms_are_conserved_and_every_game_ends(rules in any_board(), seed: u64) {
        let total = |board: &Board| rules.stacks(board).map(|(_, stack)| u32::from(stack.atoms)).sum::<u32>();
        let at_start = total(&rules.start());
        let end = play_out(rules.clone(), seed, &[BotKind::Random], |game, _| {
            assert_eq!(total(game.state()), at_start + game.turns_played());
            assert_eq!(total(game.state()), rules.header().seat_ids().map(|seat| game.state().atoms(seat)).sum::<u32>());
            assert!(game.outcome().is_some() || rules.stacks(game.state()).all(|(cell, it)| it.atoms < rules.critical_mass(cell)));
        });
        prop_assert_eq!(end.state().atoms(end.outcome().unwrap().winners[0]), total(end.state()));
    }

    #[test]
    fn the_bit_planes_agree_with_the_general_code(rules in any_board(), seed: u64) {
        let packed = PackedRules::new(&rules).unwrap();
        let mut game = Match::new(rules.clone());
        let mut board = packed.pack(game.state());
        while let Some(seat) = game.state().next() {
            prop_assert_eq!(packed.moves(&board), rules.moves(game.state(), seat).map(|cell| 1 << rules.grid().index(cell)).sum::<u64>());
            let turn = bots::turn(&game, Seed(seed), |_| Some(BotKind::Random));
            packed.place(&mut board, rules.grid().index(turn.orders[0].1) as u32);
            game.play(&turn, &mut ()).unwrap();
            prop_assert_eq!(board, packed.pack(game.state()));
        }
    }
}
