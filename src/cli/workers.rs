//! The threads on which `simulate` and `arena` play their matches.

use std::{
    panic,
    sync::{
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc::{self, Sender},
    },
    thread,
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{Console, Failure, interrupt::Interrupt};

/// A bot that forfeits once is likely to forfeit every match.
const MAX_WARNINGS: usize = 5;

/// Results that add up the same in any order, and so for any number of threads.
pub trait Totals: Default + Send {
    fn merge(&mut self, other: Self);
}

/// A numbered piece of work.
pub struct Job<'a> {
    pub index: u64,
    warnings: &'a Sender<String>,
}

impl Job<'_> {
    /// Tells the user now, since the report may be a long time coming.
    pub fn warn(&self, warning: String) {
        let _ = self.warnings.send(warning);
    }
}

pub struct Workers {
    pool: ThreadPool,
    interrupt: Interrupt,
    progress: ProgressBar,
    warnings: usize,
}

impl Workers {
    /// For so many `jobs` in all, which the progress bar calls by that `noun`.
    pub fn new(threads: Option<u16>, jobs: u64, noun: &'static str) -> Result<Self, Failure> {
        let pool = ThreadPoolBuilder::new()
            .num_threads(threads.map_or(0, usize::from))
            .build()
            .map_err(|error| Failure::System(format!("cannot start the threads: {error}")))?;
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let progress = ProgressBar::new(jobs)
            .with_style(style)
            .with_message(noun)
            .with_finish(ProgressFinish::AndClear);
        Ok(Self { pool, interrupt: Interrupt::watch(), progress, warnings: 0 })
    }

    pub fn are_interrupted(&self) -> bool {
        self.interrupt.has_come()
    }

    /// Does so many `jobs`, or fewer after Ctrl-C. They are handed out in order and always
    /// finished, so those that are done have no gaps.
    pub fn add_up<T: Totals>(
        &mut self,
        jobs: u64,
        console: &mut Console<'_>,
        work: impl Fn(Job<'_>, &mut T) -> Result<(), Failure> + Sync,
    ) -> Result<T, Failure> {
        let Self { pool, interrupt, progress, warnings: warned } = self;
        let next = AtomicU64::new(0);
        let take_jobs = |warnings: &Sender<String>| -> Result<T, Failure> {
            let mut totals = T::default();
            while !interrupt.has_come() {
                let index = next.fetch_add(1, Relaxed);
                if index >= jobs {
                    break;
                }
                // After a failure, the other threads find nothing left to do.
                work(Job { index, warnings }, &mut totals)
                    .inspect_err(|_| next.store(jobs, Relaxed))?;
                progress.inc(1);
            }
            Ok(totals)
        };

        let (sender, warnings) = mpsc::channel();
        let by_thread = thread::scope(|scope| {
            let working = scope.spawn(move || pool.broadcast(|_| take_jobs(&sender)));
            for warning in warnings {
                *warned += 1;
                if *warned <= MAX_WARNINGS {
                    progress.suspend(|| console.tell(format!("warning: {warning}")));
                } else if *warned == MAX_WARNINGS + 1 {
                    progress.suspend(|| {
                        console.tell("note: further forfeits are only counted, in the report")
                    });
                }
            }
            working.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
        });

        let mut all = T::default();
        for totals in by_thread {
            all.merge(totals?);
        }
        Ok(all)
    }
}
