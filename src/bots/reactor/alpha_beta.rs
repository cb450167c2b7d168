//! Alpha-beta with iterative deepening and a transposition table. With more than two players it
//! supposes that all the others play against it.

use std::hash::{Hash, Hasher};

use super::{position::Searchable, work::Work};
use crate::rules::SeatId;

const WIN: i32 = 1_000_000;
const MAX_DEPTH: u8 = 32;
const NO_MOVE: u16 = u16::MAX;
/// What an exposed atom costs. It matters far more when the enemy moves next.
const RISK_WHEN_MOVING: u32 = 1;
const RISK_WHEN_WAITING: u32 = 6;

/// What is known of a position: its value lies between two bounds.
#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    bounds: (i32, i32),
    depth: u8,
    best: u16,
}

struct Search<'a, S> {
    rules: &'a mut S,
    seat: SeatId,
    work: Work,
    table: Vec<Entry>,
    /// By depth: the last move that cut the search short.
    killers: [u16; MAX_DEPTH as usize + 1],
    /// The moves of every position on the current line.
    moves: Vec<u16>,
}

/// The best of the `candidates`, as far as the `work` goes. Among equals, the first.
pub fn best_move<S: Searchable>(
    rules: &mut S,
    board: &S::Board,
    seat: SeatId,
    mut candidates: Vec<u16>,
    work: Work,
) -> Option<u16> {
    let table = vec![Entry::default(); (work.left() as usize / 16).next_power_of_two()];
    let mut search = Search { rules, seat, work, table, killers: [NO_MOVE; _], moves: Vec::new() };
    for depth in 0..MAX_DEPTH {
        let mut best = -2 * WIN;
        for place in 0..candidates.len() {
            let Some(value) = search.value(board, candidates[place], depth, best, 2 * WIN) else {
                return Some(candidates[0]);
            };
            if value > best {
                best = value;
                candidates[..=place].rotate_right(1);
            }
        }
        if best.abs() >= WIN {
            break;
        }
    }
    candidates.first().copied()
}

/// The value for `seat` as the board stands. With more `depth` left to search, an end came sooner.
#[inline]
pub fn glance<S: Searchable>(rules: &S, board: &S::Board, seat: SeatId, depth: u8) -> i32 {
    if S::is_out(board, seat) {
        return -WIN - i32::from(depth);
    }
    let Some(mover) = S::next(board) else { return WIN + i32::from(depth) };
    let [own, others] = rules.material(board, seat);
    let (own_risk, others_risk) = if mover == seat {
        (RISK_WHEN_MOVING, RISK_WHEN_WAITING)
    } else {
        (RISK_WHEN_WAITING, RISK_WHEN_MOVING)
    };
    own.worth(own_risk) - others.worth(others_risk)
}

impl<S: Searchable> Search<'_, S> {
    /// The value for `seat` of a move on `cell`, or `None` once the work has run out.
    #[inline]
    fn value(
        &mut self,
        before: &S::Board,
        cell: u16,
        depth: u8,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        let board = self.rules.after(before, cell, &mut self.work)?;
        if depth > 0
            && !S::is_out(&board, self.seat)
            && let Some(mover) = S::next(&board)
        {
            return self.expand(&board, mover, depth, alpha, beta);
        }
        Some(glance(self.rules, &board, self.seat, depth))
    }

    fn expand(
        &mut self,
        board: &S::Board,
        mover: SeatId,
        depth: u8,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        let key = hash(board);
        let slot = key as usize & (self.table.len() - 1);
        let entry = self.table[slot];
        let is_known = entry.key == key;
        if is_known && entry.depth >= depth {
            let (least, most) = entry.bounds;
            if least >= beta || least == most {
                return Some(least);
            } else if most <= alpha {
                return Some(most);
            }
        }

        let sign = if mover == self.seat { 1 } else { -1 };
        let (mut best, mut best_move) = (-2 * WIN * sign, NO_MOVE);
        if S::LISTS_ONLY_EXPLOSIONS {
            best = glance(self.rules, board, self.seat, depth);
        }
        let window =
            |best: i32| if sign > 0 { (alpha.max(best), beta) } else { (alpha, beta.min(best)) };
        let is_cut_short = |(low, high)| low >= high;
        if is_cut_short(window(best)) {
            return Some(best);
        }

        let first = self.moves.len();
        self.rules.moves(board, mover, &mut self.moves, &mut self.work)?;
        let best_before = if is_known { entry.best } else { NO_MOVE };
        for promising in [self.killers[usize::from(depth)], best_before] {
            if let Some(place) = self.moves[first..].iter().position(|&cell| cell == promising) {
                self.moves[first..=first + place].rotate_right(1);
            }
        }
        for place in first..self.moves.len() {
            let (cell, (low, high)) = (self.moves[place], window(best));
            let value = self.value(board, cell, depth - 1, low, high)?;
            if value * sign > best * sign {
                (best, best_move) = (value, cell);
                if is_cut_short(window(best)) {
                    self.killers[usize::from(depth)] = cell;
                    break;
                }
            }
        }
        self.moves.truncate(first);

        let least = if best > alpha { best } else { i32::MIN };
        let most = if best < beta { best } else { i32::MAX };
        self.table[slot] = Entry { key, bounds: (least, most), depth, best: best_move };
        Some(best)
    }
}

/// A quick hash that, unlike the standard one, is the same in every run and release.
pub fn hash(value: &impl Hash) -> u64 {
    struct FoldHasher(u64);

    impl Hasher for FoldHasher {
        fn write(&mut self, bytes: &[u8]) {
            let (words, rest) = bytes.as_chunks();
            let words = words.iter().copied().map(u64::from_le_bytes);
            for word in words.chain(rest.iter().copied().map(u64::from)) {
                let product = u128::from(self.0 ^ word) * 0x9e37_79b9_7f4a_7c15;
                self.0 = (product >> 64) as u64 ^ product as u64;
            }
        }

        fn finish(&self) -> u64 {
            self.0
        }
    }

    let mut hasher = FoldHasher(0x243f_6a88_85a3_08d3);
    value.hash(&mut hasher);
    hasher.finish()
}
