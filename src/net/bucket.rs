//! A token bucket: so many at once, and earned back with time.

use std::time::{Duration, Instant};

#[derive(Clone, Debug)]
pub struct Bucket {
    /// How long it takes to earn one back.
    period: Duration,
    burst: u32,
    /// When all that has been taken will have been earned back.
    full_at: Instant,
}

impl Bucket {
    pub fn new(burst: u32, period: Duration) -> Self {
        Self { period, burst, full_at: Instant::now() }
    }

    /// How long it is until there is one to take.
    pub fn wait(&self) -> Duration {
        let owed = self.full_at.saturating_duration_since(Instant::now()) + self.period;
        owed.saturating_sub(self.period * self.burst)
    }

    /// Takes one if there is one, and says whether there was.
    pub fn take(&mut self) -> bool {
        let has_one = self.wait().is_zero();
        if has_one {
            self.full_at = self.full_at.max(Instant::now()) + self.period;
        }
        has_one
    }

    pub fn give_back(&mut self, count: u32) {
        self.full_at = self.full_at.checked_sub(self.period * count).unwrap_or(self.full_at);
    }

    pub fn is_full(&self) -> bool {
        self.full_at <= Instant::now()
    }
}
