//! The two sides of a search: the bot's team, and all the others together.

use std::ops::{Index, IndexMut};

use crate::rules::TeamId;

/// Indexes a pair, with ours first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Ours,
    Theirs,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Ours, Self::Theirs];

    /// The side that `team` is on, for a bot in `our_team`.
    #[inline]
    pub fn of(team: TeamId, our_team: TeamId) -> Self {
        if team == our_team { Self::Ours } else { Self::Theirs }
    }

    #[inline]
    pub fn other(self) -> Self {
        match self {
            Self::Ours => Self::Theirs,
            Self::Theirs => Self::Ours,
        }
    }

    /// A pair with `own` in this side's place.
    #[inline]
    pub fn pair<T>(self, own: T, other: T) -> [T; 2] {
        match self {
            Self::Ours => [own, other],
            Self::Theirs => [other, own],
        }
    }

    /// Turns a value for this side into its value for ours.
    #[inline]
    pub fn sign(self) -> f32 {
        match self {
            Self::Ours => 1.0,
            Self::Theirs => -1.0,
        }
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}
