//! What an environment asks of its agents: how a match begins, is stepped and ends.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use pyo3::prelude::*;

use super::{
    rewards::{Rewards, is_beaten},
    starts::{are_alike, jittered},
};
use crate::{
    python::{
        convert::{self, Seats, value_error},
        game::Game,
    },
    rules::{
        Controller, Dice, Match, Refusal, SeatId, Seed, Turn,
        tactics::{ActionSpace, Tactics, UnitId},
    },
};

/// The part of the package's `Options` that concerns play. It has checked their ranges.
#[derive(FromPyObject)]
pub struct Terms {
    rewards: BTreeMap<String, f32>,
    jitter: u32,
    max_rounds: Option<u32>,
    stay: bool,
    strict: bool,
    records: bool,
}

pub struct Task {
    pub rules: Arc<Tactics>,
    pub space: ActionSpace,
    pub agents: Vec<UnitId>,
    /// The seats that have no bot, each with the places of its units among the agents.
    pub learners: Vec<(SeatId, Range<usize>)>,
    /// By unit: its place among the agents.
    places: Vec<Option<u32>>,
    seats: Vec<Controller>,
    rewards: Rewards,
    terms: Terms,
}

pub struct Episode {
    pub game: Game<Tactics>,
    /// Kept for its buffers.
    turn: Turn<Tactics>,
}

/// What a step brings, by agent.
pub struct Feedback<'a> {
    pub rewards: &'a mut [f32],
    pub terminated: &'a mut [bool],
    pub truncated: &'a mut [bool],
    pub won: &'a mut [bool],
}

impl Task {
    pub fn new(rules: Arc<Tactics>, seats: &Seats, terms: Terms) -> PyResult<Self> {
        let seats = convert::controllers(&rules.header, seats)?;
        let (mut agents, mut learners) = (Vec::new(), Vec::new());
        for seat in rules.header.seat_ids().filter(|it| seats[it.index()] == Controller::Human) {
            let first = agents.len();
            agents.extend(rules.unit_ids().filter(|&id| rules.owner(id) == seat));
            learners.push((seat, first..agents.len()));
        }
        if agents.is_empty() {
            return Err(value_error("every seat has a bot, so there are no agents"));
        }
        if terms.jitter > 0 && (rules.puzzle.is_some() || !rules.prompts.is_empty()) {
            return Err(value_error(
                "a puzzle or a tutorial has one start, so it takes no `jitter`",
            ));
        }
        let places = rules.unit_ids().map(|id| agents.binary_search(&id).ok().map(|it| it as u32));
        Ok(Self {
            places: places.collect(),
            space: ActionSpace::new(&rules),
            rewards: Rewards::new(&terms.rewards)?,
            rules,
            agents,
            learners,
            seats,
            terms,
        })
    }

    pub fn begin(&self, seed: Seed) -> Result<Episode, Refusal> {
        let rules = match self.terms.jitter {
            0 => Arc::clone(&self.rules),
            steps => Arc::new(jittered(&self.rules, steps, seed)),
        };
        let seats = self.seats.clone();
        self.enter(if self.terms.records {
            Game::new(rules, seed, seats)
        } else {
            Game::unrecorded(Match::new(rules), seed, seats)
        })
    }

    pub fn carry_on(&self, mut game: Game<Tactics>) -> Result<Episode, Refusal> {
        if !are_alike(game.rules(), &self.rules) {
            return Err(Refusal::new("that match is of another scenario"));
        }
        if !self.terms.records {
            game.stop_recording();
        }
        game.change(game.seed(), self.seats.clone());
        self.enter(game)
    }

    fn enter(&self, game: Game<Tactics>) -> Result<Episode, Refusal> {
        let mut episode = Episode { game, turn: Turn { orders: Vec::new(), dice: Dice(0) } };
        self.wait_for_agents(&mut episode)?;
        Ok(episode)
    }

    pub fn is_over(&self, game: &Match<Tactics>) -> bool {
        let is_out = |&(seat, _): &(SeatId, _)| game.state().is_out(self.rules.header.team(seat));
        game.outcome().is_some()
            || self.learners.iter().all(is_out)
            || self.terms.max_rounds.is_some_and(|it| game.turns_played() >= it)
    }

    /// By agent: whether its episode goes on.
    pub fn write_active(&self, game: &Match<Tactics>, active: &mut [bool]) {
        let goes_on = !self.is_over(game);
        for (is_active, &agent) in active.iter_mut().zip(&self.agents) {
            *is_active = goes_on & self.takes_part(game, agent);
        }
    }

    #[inline]
    fn takes_part(&self, game: &Match<Tactics>, agent: UnitId) -> bool {
        self.terms.stay || game.state().unit(agent).is_some()
    }

    /// If the task is strict, refuses an action that the mask rules out.
    pub fn check(&self, game: &Match<Tactics>, actions: &[u32]) -> Result<(), Refusal> {
        if !self.terms.strict {
            return Ok(());
        }
        for (&agent, &action) in self.agents.iter().zip(actions) {
            let order = self.space.order(game, agent, action)?;
            let seat = game.rules().owner(agent);
            game.rules().check_order(game.state(), seat, &order)?;
        }
        Ok(())
    }

    /// Plays a round, and any that follow it with no agent on the map.
    pub fn step(
        &self,
        episode: &mut Episode,
        actions: &[u32],
        Feedback { rewards, terminated, truncated, won }: Feedback<'_>,
    ) -> Result<(), Refusal> {
        // Until the round has been played, this holds who was active before it.
        self.write_active(episode.game.now(), terminated);
        rewards.fill(0.0);
        truncated.fill(false);
        won.fill(false);
        if self.is_over(episode.game.now()) {
            return Ok(());
        }

        let mut earn = |unit: UnitId, worth| {
            if let Some(place) = self.places[unit.index()].filter(|&it| terminated[it as usize]) {
                rewards[place as usize] += worth;
            }
        };
        let goals = self.rewards.goals(episode.game.now());
        self.play(episode, actions)?;
        let gone = self.rewards.of_round(&episode.game, &goals, &mut earn);
        self.wait_for_agents(episode)?;

        let game = episode.game.now();
        for (unit, worth) in gone {
            // If the last to go got the result as well, it would pay to die first or escape last.
            if self.terms.stay || self.rewards.of_result(game, unit) == 0.0 {
                earn(unit, worth);
            }
        }
        let winners = game.outcome().map_or(&[][..], |outcome| &outcome.winners);
        let is_out_of_time =
            game.outcome().is_none_or(|it| it.reason == "round_limit" && winners.is_empty());
        let is_over = self.is_over(game);
        for (place, &agent) in self.agents.iter().enumerate() {
            terminated[place] &= is_over || !self.takes_part(game, agent);
            if terminated[place] {
                rewards[place] += self.rewards.of_result(game, agent);
                truncated[place] =
                    is_out_of_time && self.takes_part(game, agent) && !is_beaten(game, agent);
                terminated[place] = !truncated[place];
            }
        }
        for (_, places) in self.learners.iter().filter(|(seat, _)| winners.contains(seat)) {
            won[places.clone()].fill(true);
        }
        Ok(())
    }

    fn play(&self, Episode { game, turn }: &mut Episode, actions: &[u32]) -> Result<(), Refusal> {
        let has_units = |(seat, _): &&(SeatId, _)| game.now().state().unit_count(*seat) > 0;
        let acting = self.learners.iter().filter(has_units);
        turn.orders.resize_with(acting.clone().count(), Default::default);
        for ((seat, places), (from, orders)) in acting.zip(&mut turn.orders) {
            *from = *seat;
            self.space.fill_legal(game.now(), *seat, &actions[places.clone()], orders);
        }
        game.play(turn)
    }

    /// Allied bots play on by themselves, until an agent arrives or the episode ends.
    fn wait_for_agents(&self, episode: &mut Episode) -> Result<(), Refusal> {
        loop {
            let game = episode.game.now();
            let any_on_map = self.learners.iter().any(|&(it, _)| game.state().unit_count(it) > 0);
            if any_on_map || self.is_over(game) {
                return Ok(());
            }
            self.play(episode, &[])?;
        }
    }
}
