//! Thinks in a worker, which is this same program without a window. It gets the scenario and the
//! turns, and plays them to the position in question.

use std::any::type_name;

use js_sys::Promise;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::wake;
use crate::{
    client::{
        duel::SolveDuel,
        play::BoardView,
        tactics::SolvePuzzle,
        thinking::{BotOrders, Question},
    },
    files::{self, OrdersJson},
    referee::Referee,
    rules::{Dice, Match, Turn, duel::Duel, reactor::Reactor, tactics::Tactics},
};

#[wasm_bindgen(raw_module = "./workers.js")]
extern "C" {
    type Thought;

    #[wasm_bindgen(constructor)]
    fn new(kind: &str, request: &str) -> Thought;
    /// If the worker fails, the page says so, and this never comes.
    #[wasm_bindgen(method, getter)]
    fn answer(this: &Thought) -> Promise;
    /// Stops the worker, unless it has answered.
    #[wasm_bindgen(method)]
    fn cancel(this: &Thought);
}

struct Cancelling(Thought);

impl Drop for Cancelling {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

#[derive(Serialize, Deserialize)]
struct Request<Q> {
    scenario: String,
    /// With their dice.
    turns: Vec<(OrdersJson, u64)>,
    question: Q,
}

const SAME_PROGRAM: &str = "the page and its workers are the same program";

pub fn think<R: BoardView, Q: Question<R>>(
    referee: &Referee<R>,
    question: Q,
) -> impl Future<Output = Q::Answer> + use<R, Q> {
    let rules = &**referee.game().rules();
    let turns = referee.history().turns().iter().map(|it| (OrdersJson::of(rules, it), it.dice.0));
    let request = Request { scenario: rules.write(), turns: turns.collect(), question };
    let request = serde_json::to_string(&request).expect(SAME_PROGRAM);
    let thought = Cancelling(Thought::new(type_name::<(R, Q)>(), &request));
    async move {
        let thought = thought;
        let answer = JsFuture::from(thought.0.answer()).await.ok().and_then(|it| it.as_string());
        wake();
        serde_json::from_str(&answer.unwrap_or_default()).expect(SAME_PROGRAM)
    }
}

/// What a worker calls for each question.
#[wasm_bindgen]
pub fn answer(kind: &str, request: &str) -> String {
    let answerers = [
        try_to_answer::<Tactics, BotOrders>,
        try_to_answer::<Reactor, BotOrders>,
        try_to_answer::<Duel, BotOrders>,
        try_to_answer::<Tactics, SolvePuzzle>,
        try_to_answer::<Duel, SolveDuel>,
    ];
    let answer = answerers.into_iter().find_map(|answerer| answerer(kind, request));
    answer.expect("every question is in the list")
}

/// `None` if the question is of another `kind`.
fn try_to_answer<R: BoardView, Q: Question<R>>(kind: &str, request: &str) -> Option<String> {
    if kind != type_name::<(R, Q)>() {
        return None;
    }
    let request: Request<Q> = serde_json::from_str(request).expect(SAME_PROGRAM);
    let mut game = Match::new(files::parse::<R>(&request.scenario).expect(SAME_PROGRAM));
    for (orders, dice) in request.turns {
        let orders = orders.into_orders(&**game.rules()).expect(SAME_PROGRAM);
        game.play(&Turn { orders, dice: Dice(dice) }, &mut ()).expect(SAME_PROGRAM);
    }
    Some(serde_json::to_string(&request.question.answer(&game)).expect(SAME_PROGRAM))
}
