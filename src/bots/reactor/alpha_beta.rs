//! Alpha-beta with iterative deepening and a transposition table. With more than two players it
//! supposes that all the others play against it.

use std::hash::{Hash, Hasher};

use super::position::Searchable;
use crate::{bots::BotRng, rules::SeatId};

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
    rules: &'a S,
    seat: SeatId,
    work_left: u64,
    table: Vec<Entry>,
    /// By depth: the last move that cut the search short.
    killers: [u16; MAX_DEPTH as usize + 1],
    /// The moves of every position on the current line.
    moves: Vec<u16>,
}

/// The best move found in `work` tries, if that was enough to try each move once.
pub fn best_move<S: Searchable>(
    rules: &S,
    board: &S::Board,
    seat: SeatId,
    area: usize,
    work: u64,
    rng: &mut BotRng,
) -> Option<u16> {
    let table = vec![Entry::default(); (work as usize / 16).next_power_of_two()];
    let mut search = Search {
        rules,
        seat,
        work_left: work,
        table,
        killers: [NO_MOVE; _],
        moves: Vec::with_capacity(area),
    };
    let mut candidates = Vec::new();
    rules.moves(board, seat, &mut candidates);
    rng.shuffle(&mut candidates);
    for depth in 0..MAX_DEPTH {
        let mut best = -2 * WIN;
        for place in 0..candidates.len() {
            let after = rules.after(board, candidates[place]);
            let Some(value) = search.value(&after, depth, best, 2 * WIN) else {
                return if depth == 0 { None } else { Some(candidates[0]) };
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

impl<S: Searchable> Search<'_, S> {
    /// The value for `seat`, or `None` once the work has run out.
    #[inline]
    fn value(&mut self, board: &S::Board, depth: u8, alpha: i32, beta: i32) -> Option<i32> {
        self.work_left = self.work_left.checked_sub(1)?;
        // With more depth left, the end came sooner.
        if S::is_out(board, self.seat) {
            return Some(-WIN - i32::from(depth));
        }
        let Some(mover) = S::next(board) else { return Some(WIN + i32::from(depth)) };
        if depth == 0 {
            let [own, others] = self.rules.material(board, self.seat);
            let (own_risk, others_risk) = if mover == self.seat {
                (RISK_WHEN_MOVING, RISK_WHEN_WAITING)
            } else {
                (RISK_WHEN_WAITING, RISK_WHEN_MOVING)
            };
            return Some(own.worth(own_risk) - others.worth(others_risk));
        }
        self.expand(board, mover, depth, alpha, beta)
    }

    fn expand(
        &mut self,
        board: &S::Board,
        mover: SeatId,
        depth: u8,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        let key = key(board);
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

        let first = self.moves.len();
        self.rules.moves(board, mover, &mut self.moves);
        let best_before = if is_known { entry.best } else { NO_MOVE };
        for promising in [self.killers[usize::from(depth)], best_before] {
            if let Some(place) = self.moves[first..].iter().position(|&cell| cell == promising) {
                self.moves[first..=first + place].rotate_right(1);
            }
        }

        let sign = if mover == self.seat { 1 } else { -1 };
        let (mut low, mut high) = (alpha, beta);
        let (mut best, mut best_move) = (-2 * WIN * sign, NO_MOVE);
        for place in first..self.moves.len() {
            let cell = self.moves[place];
            let value = self.value(&self.rules.after(board, cell), depth - 1, low, high)?;
            if value * sign > best * sign {
                (best, best_move) = (value, cell);
                if sign > 0 {
                    low = low.max(value)
                } else {
                    high = high.min(value)
                }
                if low >= high {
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
fn key(board: &impl Hash) -> u64 {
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
    board.hash(&mut hasher);
    hasher.finish()
}
