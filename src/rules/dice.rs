//! Dice that depend only on the seed, the turn, who rolls and what for.
//!
//! Every byte and constant here is part of the record format: a change alters stored matches.

use std::{fmt, num::ParseIntError, str::FromStr};

use serde::Serialize;

/// The secret from which all of a match's chance follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Seed(pub u64);

impl Seed {
    /// The dice of a turn, counted from 1. They are a one-way hash, so a host can publish the dice
    /// of a finished turn and give away nothing about the next.
    pub fn dice(self, turn: u32) -> Dice {
        Dice(self.derive(b"dice", turn, 0))
    }

    pub(crate) fn derive(self, purpose: &[u8; 4], turn: u32, index: u32) -> u64 {
        let mut bytes = [0; 20];
        bytes[..4].copy_from_slice(purpose);
        bytes[4..12].copy_from_slice(&self.0.to_le_bytes());
        bytes[12..16].copy_from_slice(&turn.to_le_bytes());
        bytes[16..].copy_from_slice(&index.to_le_bytes());
        digest(&bytes)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Seed {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

/// The first eight bytes of a BLAKE3 hash, little-endian.
pub(crate) fn digest(bytes: &[u8]) -> u64 {
    let hash = blake3::hash(bytes);
    u64::from_le_bytes(std::array::from_fn(|index| hash.as_bytes()[index]))
}

/// All the rolls of one turn. They have no order, so no roll can disturb another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dice(pub u64);

impl Dice {
    /// What `roller` rolls for `purpose`. The same question always gets the same answer.
    #[inline]
    pub fn roll(self, roller: u64, purpose: u8) -> Roll {
        let salt = GOLDEN_GAMMA.wrapping_mul(u64::from(purpose) + 1);
        Roll(mix(mix(self.0.wrapping_add(salt)) ^ roller))
    }
}

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// The SplitMix64 finaliser. It is a bijection, so two rollers never roll the same.
#[inline]
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// Sixty-four random bits. The higher roll wins a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Roll(u64);

impl Roll {
    /// The roll as a number from 0 up to, and without, `bound`.
    #[inline]
    pub fn below(self, bound: u32) -> u32 {
        ((u128::from(self.0) * u128::from(bound)) >> 64) as u32
    }

    /// As [`below`](Self::below), and leaves the rest of its randomness for further draws.
    #[inline]
    pub(super) fn draw(&mut self, bound: u32) -> u32 {
        let drawn = self.below(bound);
        self.0 = self.0.wrapping_mul(u64::from(bound));
        drawn
    }

    #[inline]
    pub(super) fn bits(self) -> u64 {
        self.0
    }

    /// Whether something with that chance happens.
    #[inline]
    pub fn passes(self, chance: Chance) -> bool {
        self.below(chance.out_of) < chance.ways
    }
}

/// An exact probability.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chance {
    /// The ways in which it happens.
    pub ways: u32,
    /// All the ways there are.
    pub out_of: u32,
}

impl Chance {
    /// So many in a hundred.
    pub const fn percent(ways: u32) -> Self {
        Self { ways, out_of: 100 }
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (ways, out_of) = (u64::from(self.ways), u64::from(self.out_of.max(1)));
        write!(f, "{}%", (200 * ways + out_of) / (2 * out_of))
    }
}
