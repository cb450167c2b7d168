//! How much to search, and what to suppose of the enemy.

use crate::rules::Effort;

#[derive(Clone, Copy)]
pub struct Budget {
    /// The share of its turns in which it searches at all. In the others it is `greedy`.
    pub attention: f32,
    /// Rounds to try and judge.
    pub work: u32,
    /// How many of the other side's plans each change to an order is tried against.
    pub replies: usize,
    /// How many postures each side has.
    pub postures: usize,
    /// How often each pair of them is played out.
    pub playouts: usize,
    /// How often it searches from the enemy's seat, to guess its plans. With none, it expects plain ones.
    pub guesses: usize,
    /// How often each of its best plans is played, and the next round searched.
    pub trials: usize,
    /// How often the enemy is supposed to follow its habits, and not to play its best. Pure game
    /// theory would never lose to a trick, but would never punish a simple opponent either.
    pub trust: f32,
    /// The share of those habits that is spread over every plan found, and not on the expected ones.
    pub spread: f32,
    /// How many rounds of a stand-off it bears before it pays to end it.
    pub patience: f32,
}

impl Budget {
    pub const EASY: Self =
        Self { attention: 0.25, postures: 2, trust: 0.8, patience: 3.0, ..Self::quick(150) };
    pub const NORMAL: Self =
        Self { replies: 4, postures: 5, playouts: 1, trust: 0.3, ..Self::quick(3000) };
    pub const HARD: Self = Self {
        attention: 1.0,
        work: 12_000,
        replies: 12,
        postures: 8,
        playouts: 4,
        guesses: 8,
        trials: 8,
        trust: 0.7,
        spread: 0.2,
        patience: 14.0,
    };

    pub fn of(effort: Effort) -> Self {
        match effort {
            Effort::Easy => Self::EASY,
            Effort::Normal => Self::NORMAL,
            Effort::Hard => Self::HARD,
        }
    }

    /// One round by game theory alone.
    pub const fn quick(work: u32) -> Self {
        Self {
            attention: 1.0,
            work,
            replies: 2,
            postures: 3,
            playouts: 0,
            guesses: 0,
            trials: 0,
            trust: 0.0,
            spread: 0.7,
            patience: 9.0,
        }
    }
}
