//! Repeatable randomness, so that a sound is the same on every run.

pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// From -1 to 1.
    pub fn signed(&mut self) -> f32 {
        // Knuth's MMIX generator, of which only the high bits are good.
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 32) as i32 as f32 / i32::MAX as f32
    }
}
