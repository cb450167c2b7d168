//! The threads of a batch.

use std::{
    iter, process,
    sync::{Mutex, PoisonError},
};

use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

use super::observer::Observer;
use crate::rules::Refusal;

pub struct Workers {
    /// By thread.
    observers: Vec<Mutex<Observer>>,
    /// With the process that started it.
    pool: Option<(u32, ThreadPool)>,
}

impl Workers {
    pub fn new(threads: usize, observer: Observer) -> Self {
        let observers = iter::repeat_n(observer, threads).map(Mutex::new);
        Self { observers: observers.collect(), pool: None }
    }

    /// Does all the `jobs`, in any order. A single thread is the caller's own.
    pub fn run<J: Send>(
        &mut self,
        jobs: Vec<J>,
        work: impl Fn(&mut Observer, J) -> Result<(), Refusal> + Sync,
    ) -> Result<(), Refusal> {
        let Self { observers, pool } = self;
        let work_on = |thread: usize, job| {
            work(&mut observers[thread].lock().unwrap_or_else(PoisonError::into_inner), job)
        };
        if observers.len() == 1 {
            return jobs.into_iter().try_for_each(|job| work_on(0, job));
        }
        // A forked process has the pool without its threads, and would wait for them for ever.
        std::mem::forget(pool.take_if(|(owner, _)| *owner != process::id()));
        let (_, pool) = match pool {
            Some(pool) => pool,
            None => {
                let started = ThreadPoolBuilder::new().num_threads(observers.len()).build();
                let failed = |why| Refusal::new(format!("cannot start the threads: {why}"));
                pool.insert((process::id(), started.map_err(failed)?))
            }
        };
        let thread = || rayon::current_thread_index().unwrap_or(0);
        pool.install(|| jobs.into_par_iter().try_for_each(|job| work_on(thread(), job)))
    }
}
