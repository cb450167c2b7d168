//! `gridlock simulate`

mod statistics;
mod summary;

use std::{
    io::Write as _,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::{ThreadPool, ThreadPoolBuilder};

use self::{statistics::Statistics, summary::Summary};
use super::{Console, Failure, args, output::default_bot};
use crate::{
    bots::{self, Strategy},
    files::{Format, Origin, fresh_seed, record::Loaded},
    rules::{Controller, Refusal, Seed},
};

const MAX_EVENTS_KEPT: usize = 10_000;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn simulate<R: Format + Strategy>(
    origin: Origin,
    args: &args::Simulate,
    console: &mut Console<'_>,
) -> Result<(), Failure> {
    let mut choices = args.options.choices(None);
    // Short enough to type, and for any JSON reader to keep exact.
    choices.seed.get_or_insert_with(|| Seed(fresh_seed().0 >> 32));
    let start = origin.start::<R>(&choices, default_bot)?.loaded;
    if start.seats().contains(&Controller::Human) {
        return Err(Failure::input("`simulate` plays bots only, and --seat names a human"));
    }
    let pool = ThreadPoolBuilder::new()
        .num_threads(args.threads.map_or(0, usize::from))
        .build()
        .map_err(|error| Failure::System(format!("cannot start the threads: {error}")))?;
    // If a program that embeds this has its own handler, that one stays.
    let _ = ctrlc::set_handler(interrupt);
    let statistics = play_all(&start, args.games, &pool)
        .map_err(|why| Failure::System(format!("a bot gave illegal orders: {why}")))?;
    let summary = Summary { statistics: &statistics, start: &start, wanted: args.games };
    let text = if args.json { summary.json().to_string() } else { summary.text() };
    writeln!(console.out, "{text}")?;
    Ok(())
}

fn interrupt() {
    if INTERRUPTED.swap(true, Relaxed) {
        std::process::exit(130);
    }
    let _ = std::io::stderr()
        .write_all(b"\nFinishing the matches under way. Press Ctrl-C again to stop at once.\n");
}

fn play_all<R: Format + Strategy>(
    start: &Loaded<R>,
    games: u64,
    pool: &ThreadPool,
) -> Result<Statistics, Refusal> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} matches, {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let progress = ProgressBar::new(games).with_style(style);

    // Matches are handed out in order and always finished, so an interrupted run has no gaps.
    let next = AtomicU64::new(0);
    let by_thread = pool.broadcast(|_| -> Result<Statistics, Refusal> {
        let mut statistics = Statistics::default();
        while !INTERRUPTED.load(Relaxed) {
            let index = next.fetch_add(1, Relaxed);
            if index >= games {
                break;
            }
            play(start, Seed(start.seed().0.wrapping_add(index)), &mut statistics)?;
            progress.inc(1);
        }
        Ok(statistics)
    });
    progress.finish_and_clear();

    let mut total = Statistics::default();
    for statistics in by_thread {
        total.merge(statistics?);
    }
    Ok(total)
}

fn play<R: Format + Strategy>(
    start: &Loaded<R>,
    seed: Seed,
    statistics: &mut Statistics,
) -> Result<(), Refusal> {
    let (mut game, mut events) = (start.game.clone(), Vec::new());
    loop {
        if let Some(outcome) = game.outcome() {
            game.rules().tally(&events, true, &mut statistics.tally);
            statistics.count(seed, game.turns_played(), outcome);
            return Ok(());
        } else if events.len() > MAX_EVENTS_KEPT {
            game.rules().tally(&events, false, &mut statistics.tally);
            events.clear();
        }
        game.play(&bots::turn(&game, seed, |seat| start.seats()[seat.index()].bot()), &mut events)?;
    }
}
