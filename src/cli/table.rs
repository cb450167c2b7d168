//! A match with someone in every seat, as `run`, `simulate` and `arena` play it.

use std::{collections::BTreeMap, path::Path};

use super::{Failure, roster::Contender};
use crate::{
    bots::{self, BotRng, Strategy},
    files::{self, Format, printable, record::Recorder},
    net::program::{Answer, Fault, Program},
    rules::{Events, Match, Refusal, STAND_IN, SeatId, Seed, Turn},
};

/// The most characters of a forfeit's cause, which may quote the program.
const LONGEST_CAUSE: usize = 400;

pub struct Table<'a, R: Format> {
    game: Match<R>,
    seed: Seed,
    seats: Vec<Contender<'a, R>>,
    programs: BTreeMap<SeatId, Program>,
}

/// All that came of asking for one turn.
pub struct Step<R: Format> {
    pub forfeits: Vec<Forfeit>,
    /// Before the turn, and in order. A forfeit is a resignation too.
    pub resigned: Vec<SeatId>,
    /// `None` if a resignation ended the match.
    pub turn: Option<Turn<R>>,
}

pub struct Forfeit {
    pub seat: SeatId,
    /// Who, when and why.
    pub message: String,
}

impl<R: Format> Step<R> {
    /// Adds this, which `game` has just been through, to a record.
    pub fn record(&self, game: &Match<R>, recorder: &mut Recorder) {
        for &seat in &self.resigned {
            recorder.add_resignation(game.rules().header().player(seat));
        }
        if let Some(turn) = &self.turn {
            recorder.add_turn(game, turn);
        }
    }
}

impl<'a, R: Format + Strategy> Table<'a, R> {
    /// Starts a process for each seat that a program has.
    pub fn new(game: Match<R>, seed: Seed, seats: Vec<Contender<'a, R>>) -> Result<Self, Failure> {
        let mut programs = BTreeMap::new();
        for (seat, contender) in game.rules().header().seat_ids().zip(&seats) {
            if let Contender::Program { program, time_limit } = *contender
                && game.outcome().is_none()
            {
                let started = Program::start(program.command(), time_limit, &game, seat).map_err(
                    |error| {
                        files::Error::io("start", Path::new(&program.path), &error).with_help(
                            "the command must be on the PATH, or start with `./` or another folder",
                        )
                    },
                )?;
                programs.insert(seat, started);
            }
        }
        Ok(Self { game, seed, seats, programs })
    }

    pub fn game(&self) -> &Match<R> {
        &self.game
    }

    /// Plays the orders `given`, and those of the other seats. They are asked one at a time, so
    /// that no program's time goes on waiting for another's processor.
    pub fn play(
        &mut self,
        given: Vec<(SeatId, R::Orders)>,
        events: &mut impl Events<R::Event>,
    ) -> Result<Step<R>, Refusal> {
        let mut step = Step { forfeits: Vec::new(), resigned: Vec::new(), turn: None };
        let mut turn = Turn { orders: given, dice: self.seed.dice(self.game.next_turn()) };
        for seat in self.game.rules().header().seat_ids() {
            let is_given = turn.orders.iter().any(|&(from, _)| from == seat);
            if let Some(program) = self.programs.get_mut(&seat)
                && self.game.outcome().is_none()
            {
                program.tell_plan(&self.game, is_given);
            }
            if !is_given && let Some(orders) = self.orders_of(seat, &mut step) {
                turn.orders.push((seat, orders));
            }
        }
        if self.game.outcome().is_none() {
            self.resolve(&turn, events)?;
            step.turn = Some(turn);
        }
        if self.game.outcome().is_some() {
            self.programs.values_mut().for_each(|program| program.tell_end(&self.game));
        }
        Ok(step)
    }

    /// If the seat is given up, its stand-in is asked in turn.
    fn orders_of(&mut self, seat: SeatId, step: &mut Step<R>) -> Option<R::Orders> {
        while self.game.outcome().is_none() && self.game.rules().acts(self.game.state(), seat) {
            match self.ask(seat)? {
                Ok(Answer::Orders(orders)) => return Some(orders),
                Ok(Answer::Resign) => self.resign(seat, step),
                Err(fault) => self.forfeit(seat, &fault, step),
            }
        }
        None
    }

    /// `None` for a human, whose orders are given or not at all.
    fn ask(&mut self, seat: SeatId) -> Option<Result<Answer<R::Orders>, Fault>> {
        let view = self.game.view(seat);
        Some(match self.seats[seat.index()] {
            Contender::Plain(who) => {
                Ok(Answer::Orders(bots::decide_in_match(who.bot()?, &self.game, seat, self.seed)))
            }
            Contender::Registered { decide, .. } => {
                let orders = decide(view, &mut BotRng::new(self.seed, seat, self.game.next_turn()));
                self.game.check(seat, &orders).map(|()| Answer::Orders(orders)).map_err(Fault::from)
            }
            Contender::Program { .. } => self.programs.get_mut(&seat)?.ask(&self.game),
        })
    }

    /// A bot gives up all the seats that it has in that team, or their stand-in could win for it.
    fn forfeit(&mut self, seat: SeatId, fault: &Fault, step: &mut Step<R>) {
        let header = self.game.rules().header();
        let (player, name) = (header.player(seat), self.seats[seat.index()].to_string());
        let (turn, cause) = (self.game.next_turn(), printable(&fault.to_string()));
        let message =
            format!("{name} forfeits as {player} on turn {turn}: {cause:.LONGEST_CAUSE$}");
        step.forfeits.push(Forfeit { seat, message });
        let is_its = |&other: &SeatId| {
            header.team(other) == header.team(seat) && self.seats[other.index()].to_string() == name
        };
        for seat in header.seat_ids().filter(is_its).collect::<Vec<_>>() {
            self.resign(seat, step);
        }
    }

    fn resign(&mut self, seat: SeatId, step: &mut Step<R>) {
        self.seats[seat.index()] = Contender::Plain(STAND_IN);
        self.programs.remove(&seat);
        // A seat that is out already has nothing to give up.
        if self.game.resign(seat).is_ok() {
            step.resigned.push(seat);
            for program in self.programs.values_mut() {
                program.tell_resignation(self.game.rules().header().player(seat));
            }
        }
    }

    fn resolve(
        &mut self,
        turn: &Turn<R>,
        events: &mut impl Events<R::Event>,
    ) -> Result<(), Refusal> {
        // Only programs need the events to be kept.
        if self.programs.is_empty() {
            return self.game.play(turn, events);
        }
        let mut kept = Vec::new();
        self.game.play(turn, &mut kept)?;
        for program in self.programs.values_mut() {
            program.tell_turn(&self.game, turn, &kept);
        }
        kept.into_iter().for_each(|event| events.emit(|| event));
        Ok(())
    }
}

/// Where only bots play, a turn is refused only if a ruleset's own bot breaks its rules.
pub fn broken_bot(why: Refusal) -> Failure {
    Failure::System(format!("a bot gave illegal orders: {why}"))
}
