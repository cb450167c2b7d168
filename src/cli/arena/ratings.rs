//! Elo ratings: the Bradley-Terry strengths under which the scores are likeliest.

use std::f64::consts::LN_10;

use super::results::{Pairing, Scores, Z_95, share_at};

/// A lead of 400 is odds of ten to one. Strengths are natural logarithms of the odds.
const ELO_PER_STRENGTH: f64 = 400.0 / LN_10;
/// Far from the answer, Newton's method can overshoot.
const LONGEST_STEP: f64 = 1.0;
const MAX_STEPS: usize = 1000;
const CLOSE_ENOUGH: f64 = 1e-9;

type Matrix = Vec<Vec<f64>>;

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    /// Above the mean of all the bots.
    pub elo: f64,
    /// At 95% confidence.
    pub interval: [f64; 2],
}

/// A rating for each of so many `bots`.
pub fn rate(bots: usize, scores: &Scores) -> Vec<Rating> {
    let mut fit = Fit { scores, strengths: vec![0.0; bots] };
    for _ in 0..MAX_STEPS {
        if fit.improve() < CLOSE_ENOUGH {
            break;
        }
    }
    let ratings = fit.strengths.iter().zip(fit.sensitivity()).map(|(strength, sensitivity)| {
        let elo = ELO_PER_STRENGTH * strength;
        let margin = ELO_PER_STRENGTH * Z_95 * fit.variance(&sensitivity).sqrt();
        Rating { elo, interval: [elo - margin, elo + margin] }
    });
    ratings.collect()
}

struct Fit<'a> {
    scores: &'a Scores,
    /// They add up to nothing.
    strengths: Vec<f64>,
}

impl Fit<'_> {
    fn pairings(&self) -> impl Iterator<Item = Pairing> {
        Pairing::all(self.strengths.len())
    }

    fn expected_share(&self, Pairing { bot, opponent }: Pairing) -> f64 {
        share_at(self.strengths[bot] - self.strengths[opponent])
    }

    /// Takes a step of Newton's method, and says how far from the answer it was.
    fn improve(&mut self) -> f64 {
        let mut surplus = vec![0.0; self.strengths.len()];
        for pairing in self.pairings() {
            let score = self.scores.of_pairing(pairing);
            let expected = score.smoothed_games() * self.expected_share(pairing);
            surplus[pairing.bot] += score.smoothed_points() - expected;
            surplus[pairing.opponent] -= score.smoothed_points() - expected;
        }
        let dot = |row: &Vec<f64>| row.iter().zip(&surplus).map(|(a, b)| a * b).sum();
        let steps: Vec<f64> = self.sensitivity().iter().map(dot).collect();
        let longest = steps.iter().map(|step| step.abs()).fold(0.0, f64::max);
        for (strength, step) in self.strengths.iter_mut().zip(steps) {
            *strength += step * LONGEST_STEP / longest.max(LONGEST_STEP);
        }
        longest
    }

    /// How far each bot's strength moves for a point more to each bot: the inverse of the Fisher
    /// information. Scores tell only of differences, so the ones added to that hold the mean still.
    fn sensitivity(&self) -> Matrix {
        let mut information = vec![vec![1.0; self.strengths.len()]; self.strengths.len()];
        for pairing @ Pairing { bot, opponent } in self.pairings() {
            let share = self.expected_share(pairing);
            let weight = self.scores.of_pairing(pairing).smoothed_games() * share * (1.0 - share);
            information[bot][bot] += weight;
            information[opponent][opponent] += weight;
            information[bot][opponent] -= weight;
            information[opponent][bot] -= weight;
        }
        invert(information)
    }

    /// Of the strength with that `sensitivity`, from the spread that the pairs of matches did have.
    fn variance(&self, sensitivity: &[f64]) -> f64 {
        let parts = self.pairings().map(|pairing| {
            let of_points = self.scores.of_pairing(pairing).variance(self.expected_share(pairing));
            of_points * (sensitivity[pairing.bot] - sensitivity[pairing.opponent]).powi(2)
        });
        parts.sum()
    }
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no exchange of rows.
fn invert(mut matrix: Matrix) -> Matrix {
    for place in 0..matrix.len() {
        let pivot = std::mem::replace(&mut matrix[place][place], 1.0);
        let pivot_row: Vec<_> = matrix[place].iter().map(|entry| entry / pivot).collect();
        for row in &mut matrix {
            let factor = std::mem::take(&mut row[place]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
        }
        matrix[place] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        cli::arena::results::Score,
        rules::{Chance, Dice},
    };

    #[test]
    fn a_clean_sweep_has_finite_ratings_in_the_right_order() {
        for pairs in [1, 50, 500_000_000_000] {
            let sweep = Score { wins: 2 * pairs, pairs: [0, 0, 0, 0, pairs], ..Score::default() };
            let mut scores = Scores::default();
            Pairing::all(6).for_each(|pairing| scores.add(pairing, sweep));
            let ratings = rate(6, &scores);
            assert!(ratings.is_sorted_by(|a, b| a.elo > b.elo), "{ratings:?}");
            assert!(ratings.iter().flat_map(|it| it.interval).all(f64::is_finite), "{ratings:?}");
        }
    }

    #[test]
    fn two_bots_are_as_far_apart_as_their_score_says() {
        let score = Score { wins: 1300, draws: 400, losses: 300, pairs: [50, 0, 200, 400, 350] };
        let mut scores = Scores::default();
        scores.add(Pairing { bot: 0, opponent: 1 }, score);
        let best = rate(2, &scores)[0];
        // Three points in four are a lead of 191.
        assert_eq!((score.share(), (2.0 * best.elo).round()), (Some(0.75), 191.0));
        for (elo, share) in best.interval.into_iter().zip(score.interval()) {
            assert!((share_at(2.0 * elo / ELO_PER_STRENGTH) - share).abs() < 1e-9);
        }
    }

    #[test]
    fn the_intervals_hold_the_true_ratings_95_times_in_100() {
        const TRUE_ELO: [f64; 3] = [150.0, -20.0, -130.0];
        const ARENAS: u64 = 400;
        let mut held = 0;
        for arena in 0..ARENAS {
            let mut scores = Scores::default();
            for (place, pairing @ Pairing { bot, opponent }) in (0..).zip(Pairing::all(3)) {
                let share = 1.0 / (1.0 + 10_f64.powf((TRUE_ELO[opponent] - TRUE_ELO[bot]) / 400.0));
                let chance = Chance { ways: (share * 1e6) as u32, out_of: 1_000_000 };
                for pair in 0..50 {
                    let winners = [2 * pair, 2 * pair + 1].map(|game| {
                        Some(if Dice(arena).roll(game, place).passes(chance) {
                            bot
                        } else {
                            opponent
                        })
                    });
                    scores.add(pairing, Score::of_pair(bot, winners));
                }
            }
            let holds = |(rating, elo): &(Rating, f64)| {
                (rating.interval[0]..=rating.interval[1]).contains(elo)
            };
            held += rate(3, &scores).into_iter().zip(TRUE_ELO).filter(holds).count();
        }
        let share = held as f64 / (3 * ARENAS) as f64;
        assert!((0.93..0.98).contains(&share), "{share}");
    }
}
