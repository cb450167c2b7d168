//! How soon the fighting starts, and how often it stops.

use serde::Serialize;

/// The rounds of one match in which there was contact.
#[derive(Clone, Copy, Default)]
pub struct Pace {
    first_contact: Option<u32>,
    contact_rounds: u32,
}

impl Pace {
    pub fn add_contact(&mut self, round: u32) {
        self.first_contact.get_or_insert(round);
        self.contact_rounds += 1;
    }
}

/// Totals over many matches.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Pacing {
    /// The matches that had any contact.
    pub games_with_contact: u64,
    /// The sum of the rounds in which those first did.
    rounds_to_contact: u64,
    pub quiet_rounds: u64,
    pub quiet_rounds_after_contact: u64,
}

impl Pacing {
    /// Counts a match of so many `rounds`.
    pub fn count(&mut self, pace: Pace, rounds: u32) {
        let quiet = rounds - pace.contact_rounds;
        self.quiet_rounds += u64::from(quiet);
        if let Some(first) = pace.first_contact {
            self.games_with_contact += 1;
            self.rounds_to_contact += u64::from(first);
            self.quiet_rounds_after_contact += u64::from(quiet - (first - 1));
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.games_with_contact += other.games_with_contact;
        self.rounds_to_contact += other.rounds_to_contact;
        self.quiet_rounds += other.quiet_rounds;
        self.quiet_rounds_after_contact += other.quiet_rounds_after_contact;
    }

    /// The mean round of first contact, in the matches that had any.
    pub fn first_contact(&self) -> Option<f64> {
        (self.games_with_contact > 0)
            .then(|| self.rounds_to_contact as f64 / self.games_with_contact as f64)
    }
}
