//! The forfeits in many matches.

use std::collections::BTreeMap;

use serde::Serialize;

use super::workers::{Job, Totals};
use crate::report::count;

/// By the place of a seat, or of a bot in an arena.
#[derive(Default)]
pub struct Forfeits(BTreeMap<usize, Forfeited>);

#[derive(Serialize)]
pub struct Forfeited {
    pub games: u64,
    /// Where and why it first happened.
    first: String,
    #[serde(skip)]
    first_job: u64,
}

impl Forfeits {
    /// Counts one, and warns of it.
    pub fn count(&mut self, place: usize, job: &Job<'_>, message: String) {
        job.warn(message.clone());
        self.add(place, Forfeited { games: 1, first: message, first_job: job.index });
    }

    fn add(&mut self, place: usize, mut new: Forfeited) {
        if let Some(old) = self.0.remove(&place) {
            let games = old.games + new.games;
            new = Forfeited { games, ..std::cmp::min_by_key(old, new, |it| it.first_job) };
        }
        self.0.insert(place, new);
    }

    /// By the `name` of each place that has any.
    pub fn by_name<'a>(&self, name: impl Fn(usize) -> &'a str) -> BTreeMap<&'a str, &Forfeited> {
        self.0.iter().map(|(&place, forfeited)| (name(place), forfeited)).collect()
    }

    /// A paragraph for each place that has any.
    pub fn text<'a>(&self, name: impl Fn(usize) -> &'a str) -> String {
        let paragraphs = self.0.iter().map(|(&place, Forfeited { games, first, .. })| {
            format!(
                "\n  {} by {}. The first:\n    {first}\n",
                count(*games, "forfeit"),
                name(place)
            )
        });
        paragraphs.collect()
    }
}

impl Totals for Forfeits {
    fn merge(&mut self, other: Self) {
        for (place, forfeited) in other.0 {
            self.add(place, forfeited);
        }
    }
}
