//! Lets bots think off the main thread.

use bevy::{
    log::warn,
    tasks::{AsyncComputeTaskPool, Task, TaskPool, futures::check_ready},
};

use crate::{
    bots::Strategy,
    referee::{BotTurn, Referee},
    rules::{Controller, Ruleset},
};

pub struct BotTasks<R: Ruleset> {
    thinking: Vec<(BotTurn, Task<R::Orders>)>,
    /// In place of Bevy's threads, of which a browser has none.
    pub start: Option<Start<R>>,
}

type Start<R> = fn(&Referee<R>, BotTurn) -> Task<<R as Ruleset>::Orders>;

impl<R: Ruleset> Default for BotTasks<R> {
    fn default() -> Self {
        Self { thinking: Vec::new(), start: None }
    }
}

impl<R: Strategy> BotTasks<R> {
    /// Sets each bot that is due thinking, and gives the referee what they have decided.
    pub fn run(&mut self, referee: &mut Referee<R>) {
        let due: Vec<_> = referee.bots_due().collect();
        self.thinking.retain(|(asked, _)| due.contains(asked));
        for turn in due {
            if self.thinking.iter().all(|(asked, _)| *asked != turn) {
                let start = self.start.unwrap_or(on_a_thread);
                self.thinking.push((turn, start(referee, turn)));
            }
        }
        self.thinking.retain_mut(|(asked, task)| {
            let Some(orders) = check_ready(task) else { return true };
            if let Err(why) = referee.take_decision(*asked, Some(orders)) {
                warn!("the {} bot gave illegal orders: {why}", Controller::Bot(asked.bot));
            }
            false
        });
    }
}

fn on_a_thread<R: Strategy>(referee: &Referee<R>, asked: BotTurn) -> Task<R::Orders> {
    let job = referee.bot_job(asked);
    AsyncComputeTaskPool::get_or_init(TaskPool::default).spawn(async { job() })
}
