//! A room's bots think on threads of their own, which give way to everything else.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    time::{Duration, Instant},
};

use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{Notify, oneshot};

use crate::{
    bots::Strategy,
    files::Error,
    referee::{BotTurn, Referee},
    rules::Ruleset,
};

/// More than there are cores, so that a bot with little to do need not wait for those with much.
const THREADS_PER_CORE: usize = 8;

/// The threads that the bots of all rooms share.
#[derive(Clone)]
pub struct BotPool(Arc<ThreadPool>);

impl BotPool {
    pub fn new() -> Result<Self, Error> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let pool = ThreadPoolBuilder::new()
            .num_threads(cores * THREADS_PER_CORE)
            .thread_name(|_| "bot".into())
            .start_handler(|_| {
                // Elsewhere it would slow the whole process, and not this thread alone.
                #[cfg(target_os = "linux")]
                let _ = rustix::process::nice(5);
            });
        let pool =
            pool.build().map_err(|why| Error::new(format!("cannot start threads: {why}")))?;
        Ok(Self(Arc::new(pool)))
    }
}

pub struct Bots<R: Ruleset> {
    pool: BotPool,
    at_once: usize,
    thinking: Vec<Thinking<R>>,
    pub bell: Arc<Notify>,
    pub time_spent: Duration,
}

struct Thinking<R: Ruleset> {
    asked: BotTurn,
    /// It has no orders if the bot has panicked.
    answer: oneshot::Receiver<(Option<R::Orders>, Duration)>,
}

impl<R: Strategy> Bots<R> {
    pub fn new(pool: BotPool, at_once: usize) -> Self {
        let (bell, time_spent) = Default::default();
        Self { pool, at_once, thinking: Vec::new(), bell, time_spent }
    }

    pub fn is_thinking(&self) -> bool {
        !self.thinking.is_empty()
    }

    /// Gives the referee what the bots have decided, unless it no longer wants that.
    pub fn collect(&mut self, referee: &mut Referee<R>) {
        self.thinking.retain_mut(|Thinking { asked, answer }| {
            let Ok((orders, time)) = answer.try_recv() else { return true };
            self.time_spent += time;
            let _ = referee.take_decision(*asked, orders);
            false
        });
    }

    pub fn start(&mut self, referee: &Referee<R>) {
        for asked in referee.bots_due() {
            let is_busy = self.thinking.iter().any(|thinking| thinking.asked.seat == asked.seat);
            if is_busy || self.thinking.len() >= self.at_once {
                continue;
            }
            let (decide, bell) = (referee.bot_job(asked), Arc::clone(&self.bell));
            let (reply, answer) = oneshot::channel();
            self.pool.0.spawn(move || {
                let start = Instant::now();
                let orders = catch_unwind(AssertUnwindSafe(decide)).ok();
                let _ = reply.send((orders, start.elapsed()));
                bell.notify_one();
            });
            self.thinking.push(Thinking { asked, answer });
        }
    }
}
