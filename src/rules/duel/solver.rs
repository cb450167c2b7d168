//! Best play, found by trying every position.

use std::{cmp::Reverse, collections::HashSet};

use super::{Duel, Fight, Move};

/// The best way to win: the most hit points left, and then the fewest turns.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The moves to make.
    pub line: Vec<Move>,
    /// The player's hit points at the end.
    pub hp: u32,
    /// The fewest turns in which the duel can be won at all.
    pub fastest: usize,
}

/// The solver stopped before it had seen every position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the duel has more than {} states, which is the solver's limit", Duel::MAX_STATES)]
#[non_exhaustive]
pub struct TooManyStates;

struct Node {
    fight: Fight,
    /// The node that led here, and the move that did.
    from: Option<(u32, Move)>,
}

impl Duel {
    /// The most positions that [`solve`](Self::solve) looks at.
    pub const MAX_STATES: usize = 1_000_000;

    /// Best play from `start`, or `None` if the duel cannot be won.
    pub fn solve(&self, start: &Fight) -> Result<Option<Solution>, TooManyStates> {
        // Breadth first, so a position is first met by its shortest line.
        let mut seen = HashSet::from([start.timeless()]);
        let mut nodes = vec![Node { fight: *start, from: None }];
        let mut next = 0;
        while let Some(&Node { fight, .. }) = nodes.get(next) {
            if nodes.len() > Self::MAX_STATES {
                return Err(TooManyStates);
            }
            if !self.is_over(&fight) {
                for step in self.moves(&fight) {
                    let fight = self.after(fight, step, &mut ());
                    if seen.insert(fight.timeless()) {
                        nodes.push(Node { fight, from: Some((next as u32, step)) });
                    }
                }
            }
            next += 1;
        }
        let wins = nodes.iter().filter(|node| node.fight.zombie_hp == 0);
        let Some(first) = wins.clone().next() else { return Ok(None) };
        let best = wins.min_by_key(|node| Reverse(node.fight.hp)).unwrap_or(first);
        let fastest = (first.fight.turns_played - start.turns_played) as usize;
        Ok(Some(Solution { line: line_to(best, &nodes), hp: best.fight.hp, fastest }))
    }
}

/// The moves that lead from the start to `end`.
fn line_to(end: &Node, nodes: &[Node]) -> Vec<Move> {
    let mut line = Vec::new();
    let mut from = end.from;
    while let Some((parent, step)) = from {
        line.push(step);
        from = nodes[parent as usize].from;
    }
    line.reverse();
    line
}
