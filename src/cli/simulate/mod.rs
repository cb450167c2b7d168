//! `gridlock simulate`

mod study;
mod summary;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use indicatif::{ProgressBar, ProgressStyle};

use self::study::Study;
use super::{Console, Failure, args, output::default_bot};
use crate::{
    bots::{self, Strategy},
    files::{Format, Origin, fresh_seed, record::Loaded},
    rules::{Controller, Refusal, Seed},
};

const MOST_EVENTS_KEPT: usize = 10_000;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn simulate<R: Format + Strategy>(
    origin: Origin,
    args: &args::Simulate,
    console: &mut Console<'_>,
) -> Result<(), Failure> {
    let mut choices = args.table.choices(None);
    // Short enough to type, and for any JSON reader to keep exact.
    choices.seed.get_or_insert_with(|| Seed(fresh_seed().0 >> 32));
    let start = origin.start::<R>(&choices, default_bot)?.loaded;
    if start.seats.contains(&Controller::Human) {
        return Err(Failure::input("`simulate` plays bots only, and --seat names a human"));
    }
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, usize::from)).build();
    let pool =
        pool.map_err(|error| Failure::System(format!("cannot start the threads: {error}")))?;
    // If a program that embeds this has its own handler, that one stays.
    let _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Relaxed) {
            std::process::exit(130);
        }
        let _ = std::io::Write::write_all(
            &mut std::io::stderr(),
            b"\nFinishing the matches under way. Press Ctrl-C again to stop at once.\n",
        );
    });
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} matches, {eta} left");
    let progress = ProgressBar::new(args.games)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));

    // Matches are handed out in order and always finished, so a partial study has no gaps.
    let next = AtomicU64::new(0);
    let take = || {
        (!INTERRUPTED.load(Relaxed))
            .then(|| next.fetch_add(1, Relaxed))
            .filter(|&index| index < args.games)
    };
    let studies = pool.broadcast(|_| {
        let mut study = Study::default();
        while let Some(index) = take() {
            play(&start, Seed(start.seed.0.wrapping_add(index)), &mut study)?;
            progress.inc(1);
        }
        Ok(study)
    });
    progress.finish_and_clear();
    let studies: Result<Vec<Study>, Refusal> = studies.into_iter().collect();
    let studies =
        studies.map_err(|why| Failure::System(format!("a bot gave illegal orders: {why}")))?;
    let study = studies.into_iter().fold(Study::default(), Study::merge);
    let summary = summary::Summary { study: &study, start: &start, wanted: args.games };
    Ok(writeln!(
        console.out,
        "{}",
        if args.json { summary.json().to_string() } else { summary.text() }
    )?)
}

fn play<R: Format + Strategy>(
    start: &Loaded<R>,
    seed: Seed,
    study: &mut Study,
) -> Result<(), Refusal> {
    let (mut game, mut events) = (start.game.clone(), Vec::new());
    loop {
        if let Some(outcome) = game.outcome() {
            game.rules().tally(&events, true, &mut study.tally);
            study.count(seed, game.turns_played(), outcome);
            return Ok(());
        } else if events.len() > MOST_EVENTS_KEPT {
            game.rules().tally(&events, false, &mut study.tally);
            events.clear();
        }
        game.play(&bots::turn(&game, seed, |seat| start.seats[seat.index()].bot()), &mut events)?;
    }
}
