//! Questions about a position that take long to answer. They are plain data, since in a browser
//! they go to a worker, which shares no memory with the page.

use bevy::tasks::{AsyncComputeTaskPool, Task};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{platform, play::BoardView};
use crate::{
    bots::{self, BotRng},
    files::{OrdersJson, fresh_seed},
    referee::{BotTurn, Referee},
    rules::{Controller, Effort, Match, SeatId, Seed},
};

/// Each has its line in the worker's list.
pub trait Question<R: BoardView>: Serialize + DeserializeOwned + Send + 'static {
    type Answer: Serialize + DeserializeOwned + Send + 'static;

    fn answer(self, game: &Match<R>) -> Self::Answer;
}

/// Dropping the task gives up.
pub fn ask<R: BoardView, Q: Question<R>>(referee: &Referee<R>, question: Q) -> Task<Q::Answer> {
    AsyncComputeTaskPool::get().spawn(platform::think(referee, question))
}

/// What would this bot do in this seat?
#[derive(Serialize, Deserialize)]
pub struct BotOrders {
    seat: u8,
    /// `None` for advice, which follows no script.
    bot: Option<Controller>,
    seed: u64,
}

impl<R: BoardView> Question<R> for BotOrders {
    type Answer = Value;

    fn answer(self, game: &Match<R>) -> Value {
        let (seat, seed) = (SeatId(self.seat), Seed(self.seed));
        let orders = match self.bot.and_then(Controller::bot) {
            Some(bot) => bots::decide_in_match(bot, game, seat, seed),
            None => {
                let mut rng = BotRng::new(seed, seat, game.next_turn());
                R::search(game.view(seat), Effort::Normal, &mut rng)
            }
        };
        OrdersJson::encode(&**game.rules(), &orders)
    }
}

pub fn decide<R: BoardView>(referee: &Referee<R>, asked: BotTurn) -> Task<R::Orders> {
    let (bot, Seed(seed)) = (Some(Controller::Bot(asked.bot)), referee.history().seed());
    orders(referee, BotOrders { seat: asked.seat.0, bot, seed })
}

pub fn advise<R: BoardView>(referee: &Referee<R>, seat: SeatId) -> Task<R::Orders> {
    // Not the match's seed: advice must tell nothing of what the bots will do.
    orders(referee, BotOrders { seat: seat.0, bot: None, seed: fresh_seed().0 })
}

fn orders<R: BoardView>(referee: &Referee<R>, question: BotOrders) -> Task<R::Orders> {
    let (rules, answer) = (referee.game().rules().clone(), platform::think(referee, question));
    AsyncComputeTaskPool::get().spawn(async move { read_orders(&*rules, answer.await) })
}

/// Orders that were part of an answer.
pub fn read_orders<R: BoardView>(rules: &R, orders: Value) -> R::Orders {
    OrdersJson::decode(rules, orders).expect("orders read back as they were written")
}
