//! Checks the best plans by playing them, and searching the round that follows.

use super::{Budget, Field, equilibrium::Matrix, regret};
use crate::bots::{
    BotRng,
    tactics::{evaluation::network::Network, rehearsal::Rehearsal, side::Side},
};

/// How many of our plans are checked.
const FINALISTS: usize = 8;
/// The work of each search of the next round.
const NESTED_WORK: u32 = 300;

/// Keeps our best plans, and adds to the payoffs of each what the network has overlooked in it.
pub fn revise(
    field: &Field<'_>,
    network: &Network,
    matrix: &mut Matrix,
    trials: usize,
    rng: &mut BotRng,
) {
    let [ours, theirs] = matrix.mixes();
    let plans = std::mem::take(&mut matrix.plans[Side::Ours]);
    let payoffs = std::mem::take(&mut matrix.payoffs);
    let merit = |(share, row): (&f32, &Vec<f32>)| 0.1 * share + regret::mean(row, &theirs);
    let merits: Vec<_> = ours.iter().zip(&payoffs).map(merit).collect();
    let mut rows: Vec<_> = merits.into_iter().zip(plans.into_iter().zip(payoffs)).collect();
    rows.sort_by(|a, b| b.0.total_cmp(&a.0));
    rows.truncate(FINALISTS);
    (matrix.plans[Side::Ours], matrix.payoffs) = rows.into_iter().map(|(_, row)| row).unzip();

    let budget = Budget { patience: f32::INFINITY, ..Budget::quick(NESTED_WORK) };
    let Field { context, battle, seat, team, .. } = *field;
    let mut rehearsal = Rehearsal::new(context, battle, team, network);
    for column in regret::sample(&theirs, trials, rng) {
        // Every plan gets the same luck, so that only the plans differ.
        let luck = rng.fork();
        for (plan, row) in matrix.plans[Side::Ours].iter().zip(&mut matrix.payoffs) {
            let rng = &mut luck.clone();
            let orders: Vec<_> =
                field.orders([plan, &matrix.plans[Side::Theirs][column]]).collect();
            let Some((after, foreseen)) = rehearsal.play(&orders, [rng.dice(); 2]) else {
                continue;
            };
            let next = Field::new(context, &after, seat, rng).matrix(network, budget, rng);
            let overlooked = regret::value(&next.payoffs, &next.mixes()) - foreseen.worth();
            for payoff in row {
                *payoff += overlooked / trials as f32;
            }
        }
    }
}
