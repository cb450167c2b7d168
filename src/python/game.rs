//! A match with its seed, its bots and its record.

use std::sync::Arc;

use crate::{
    bots::{self, Strategy},
    files::{Format, record::transcript},
    report,
    rules::{Controller, History, Match, Refusal, Ruleset, Seed, Turn, dice::digest},
};

pub struct Game<R: Ruleset> {
    now: Match<R>,
    seed: Seed,
    seats: Vec<Controller>,
    /// Copies share it until one of them plays on. A bot's view has none.
    history: Option<Arc<History<R>>>,
    /// Of the last turn.
    events: Vec<R::Event>,
}

impl<R: Ruleset> Clone for Game<R> {
    fn clone(&self) -> Self {
        Self {
            now: self.now.clone(),
            seed: self.seed,
            seats: self.seats.clone(),
            history: self.history.clone(),
            events: self.events.clone(),
        }
    }
}

impl<R: Format + Strategy> Game<R> {
    pub fn new(rules: Arc<R>, seed: Seed, seats: Vec<Controller>) -> Self {
        Self::recorded(rules, History::new(seed, seats))
    }

    pub fn recorded(rules: Arc<R>, history: History<R>) -> Self {
        let mut events = Vec::new();
        let now = history.replay(rules, |_, of_turn| events = of_turn);
        let (seed, seats) = (history.seed(), history.seats().to_vec());
        Self { now, seed, seats, history: Some(Arc::new(history)), events }
    }

    pub fn unrecorded(now: Match<R>, seed: Seed, seats: Vec<Controller>) -> Self {
        Self { now, seed, seats, history: None, events: Vec::new() }
    }

    /// What a bot is given. Its seed follows from the position, so it tells nothing of the real
    /// one, and the bot plays the same wherever the match is held.
    pub fn view(now: Match<R>) -> Self {
        let position = serde_json::json!([now.next_turn(), report::position(&now)]);
        let seed = Seed(digest(position.to_string().as_bytes()));
        let seats = vec![Controller::Human; now.rules().header().seats.len()];
        Self::unrecorded(now, seed, seats)
    }

    pub fn now(&self) -> &Match<R> {
        &self.now
    }

    pub fn rules(&self) -> &R {
        self.now.rules()
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// For the match that follows. It is a hash, so that the runs from neighbouring seeds never meet.
    pub fn next_seed(&self) -> Seed {
        Seed(self.seed.derive(b"next", 0, 0))
    }

    pub fn seats(&self) -> &[Controller] {
        &self.seats
    }

    pub fn events(&self) -> &[R::Event] {
        &self.events
    }

    pub fn record(&self) -> Option<String> {
        Some(transcript(self.rules(), self.history.as_ref()?))
    }

    pub fn stop_recording(&mut self) {
        self.history = None;
    }

    /// Goes on with other dice, or other bots.
    pub fn change(&mut self, seed: Seed, seats: Vec<Controller>) {
        if let Some(history) = self.history.as_mut().map(Arc::make_mut) {
            if history.entries().is_empty() {
                *history = History::new(seed, seats.clone());
            }
            if seed != history.seed() {
                history.reseed(seed);
            }
            history.set_seats(seats.clone());
        }
        (self.seed, self.seats) = (seed, seats);
    }

    /// Plays the `given` orders, and adds those of the bots whose seats have none.
    pub fn play(&mut self, given: &mut Turn<R>) -> Result<(), Refusal> {
        for seat in self.now.acting() {
            if let Some(bot) = self.seats[seat.index()].bot()
                && given.orders.iter().all(|&(from, _)| from != seat)
            {
                given.orders.push((seat, bots::decide_in_match(bot, &self.now, seat, self.seed)));
            }
        }
        let (number, earlier) = (self.now.next_turn(), self.events.len());
        given.dice = self.seed.dice(number);
        self.now.play(given, &mut self.events)?;
        self.events.drain(..earlier);
        if let Some(history) = &mut self.history {
            Arc::make_mut(history).add_turn(number, given.clone(), self.now.hash());
        }
        Ok(())
    }
}
