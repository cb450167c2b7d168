//! Fits the search bot's evaluation by self-play. The `fit` program runs it.
//!
//! Each generation, the search plays both sides of many matches with the network so far. The
//! network then learns to foresee what it makes of the following rounds, and at last the result.

mod scenarios;
mod self_play;
mod training;

use std::{collections::VecDeque, io, path::PathBuf};

use rayon::prelude::*;

use self::{self_play::Game, training::Trainer};
use super::{evaluation::network::Network, search::Budget};
use crate::{
    bots::BotRng,
    rules::{SeatId, Seed},
};

/// Fits the evaluation of the search bot in Tactics by self-play.
#[derive(clap::Parser)]
pub struct Options {
    /// The file of weights to write after each generation
    weights: PathBuf,
    /// Start from these weights [default: from matches between greedy bots]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// How many generations to play
    #[arg(long, default_value_t = 20)]
    generations: u32,
    /// The matches in each
    #[arg(long, default_value_t = 2000)]
    matches: u32,
    /// How many generations' matches to learn from
    #[arg(long, default_value_t = 12)]
    memory: usize,
    /// The rounds that the search tries in each turn
    #[arg(long, default_value_t = 600)]
    work: u32,
    /// The same seed and options give the same weights
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Runs the generations, and tells `progress` of each.
pub fn fit(options: &Options, progress: &mut impl io::Write) -> io::Result<()> {
    let rng = |generation, index: u32| {
        BotRng::new(Seed(options.seed << 32 | u64::from(index)), SeatId(0), generation)
    };
    let play = |generation, matches, network: &Network, budget| -> Vec<Game> {
        let play = |index| self_play::play(network, budget, &mut rng(generation, index));
        (1..=matches).into_par_iter().map(play).collect()
    };
    let mut trainer = match &options.from {
        Some(path) => Trainer::new(Network::from_bytes(&std::fs::read(path)?)),
        None => {
            let mut trainer = Trainer::new(training::random_network(&mut rng(0, 0)));
            let games = play(0, 8 * options.matches, &Network::ZERO, None);
            trainer.learn(&games.iter().collect::<Vec<_>>(), 6, &mut rng(0, 0));
            trainer
        }
    };
    let budget = Budget::quick(options.work);
    let mut memory = VecDeque::new();
    for generation in 1..=options.generations {
        let games = play(generation, options.matches, &trainer.average, Some(budget));
        let rounds: usize = games.iter().map(|game| game.rounds.len()).sum();
        let error = training::error(&trainer.average, &games);
        writeln!(
            progress,
            "generation {generation}: {rounds} rounds, foreseen with an error of {error:.4}"
        )?;
        memory.push_front(games);
        memory.truncate(options.memory);
        trainer.learn(&memory.iter().flatten().collect::<Vec<_>>(), 1, &mut rng(generation, 0));
        let bytes: Vec<u8> = trainer.average.weights().flat_map(|it| it.to_le_bytes()).collect();
        std::fs::write(&options.weights, bytes)?;
    }
    Ok(())
}
