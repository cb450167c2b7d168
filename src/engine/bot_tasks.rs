//! Lets bots think off the main thread.

use bevy::{
    log::warn,
    tasks::{AsyncComputeTaskPool, Task, TaskPool, futures::check_ready},
};

use crate::{
    bots::Strategy,
    referee::Referee,
    rules::{BotKind, Controller, Ruleset, SeatId},
};

pub struct BotTasks<R: Ruleset>(Vec<(Question, Task<R::Orders>)>);

/// What a bot has been asked.
#[derive(Clone, Copy, PartialEq)]
struct Question {
    seat: SeatId,
    bot: BotKind,
    turn: u32,
}

impl<R: Ruleset> Default for BotTasks<R> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<R: Strategy> BotTasks<R> {
    /// Sets each bot that is due thinking, and gives the referee what they have decided.
    pub fn run(&mut self, referee: &mut Referee<R>) {
        let turn = referee.game().next_turn();
        let due: Vec<_> =
            referee.bots_due().map(|(seat, bot)| Question { seat, bot, turn }).collect();
        self.0.retain(|(asked, _)| due.contains(asked));
        for question in due {
            if self.0.iter().all(|(asked, _)| *asked != question) {
                let job = referee.bot_job(question.seat, question.bot);
                let pool = AsyncComputeTaskPool::get_or_init(TaskPool::default);
                self.0.push((question, pool.spawn(async { job() })));
            }
        }
        self.0.retain_mut(|(Question { seat, bot, .. }, task)| {
            let Some(orders) = check_ready(task) else { return true };
            if let Err(why) = referee.take_bot_orders(*seat, orders) {
                warn!("the {} bot gave illegal orders: {why}", Controller::Bot(*bot));
                referee.time_out(*seat);
            }
            false
        });
    }
}
