//! The yardstick for Reactor's bots.

use gridlock::{
    bots::BotRng,
    grid::Cell,
    rules::{
        Ruleset, SeatId, View,
        reactor::{Board, Reactor},
    },
};

/// A plain four-ply alpha-beta on the count of atoms, for two players.
pub fn four_plies(View { rules, state, seat, .. }: View<'_, Reactor>, mut rng: BotRng) -> Cell {
    let mut moves: Vec<Cell> = rules.moves(state, seat).collect();
    moves.sort_by_cached_key(|_| rng.roll());
    let mut best = (-i32::MAX, moves[0]);
    for cell in moves {
        let value = value_of_move(rules, state, (seat, cell), 3, best.0, i32::MAX);
        if value > best.0 {
            best = (value, cell);
        }
    }
    best.1
}

/// The move's value to its mover, who can have `least` otherwise and will be allowed `most`.
fn value_of_move(
    rules: &Reactor,
    board: &Board,
    (seat, cell): (SeatId, Cell),
    plies: i32,
    least: i32,
    mut most: i32,
) -> i32 {
    let (mut board, mut pending) = (board.clone(), Default::default());
    rules.commit(&mut pending, seat, &cell);
    rules.resolve(0, &mut board, &mut pending, gridlock::rules::Dice(0), &mut ());
    let Some(other) = board.next() else { return 1000 + plies };
    if plies == 0 {
        return board.atoms(seat) as i32 - board.atoms(other) as i32;
    }
    for reply in rules.moves(&board, other) {
        most = most.min(-value_of_move(rules, &board, (other, reply), plies - 1, -most, -least));
        if most <= least {
            break;
        }
    }
    most
}
