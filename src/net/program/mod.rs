//! An outside program in a seat: a guest whose messages are lines on its standard input and output.

mod fault;
mod process;

use std::{
    io,
    process::Command,
    time::{Duration, Instant},
};

use serde_json::Value;
use tungstenite::Utf8Bytes;

use self::process::Process;
pub use self::{fault::Fault, process::kill_all_and_exit};
use super::{
    protocol::{Hello, ToGuest, ToHost, VERSION, Welcome},
    room::messages::{self, Messages},
};
use crate::{
    files::{Format, OrdersJson, brief},
    rules::{Dice, Match, Refusal, Ruleset, SeatId, Turn, words::clause},
};

const MAX_LINES_PER_TURN: usize = 200;

/// What comes of asking a seat for its orders.
pub enum Answer<Orders> {
    Orders(Orders),
    Resign,
}

/// It plays one match. Dropping it closes its input, and kills it unless it then exits.
pub struct Program {
    process: Process,
    seat: SeatId,
    /// Found while it was being told something, and held against it when it next has to move.
    fault: Option<Fault>,
}

impl Program {
    /// Starts it and welcomes it, with no need for a `hello`.
    pub fn start<R: Format>(
        command: Command,
        time_limit: Duration,
        game: &Match<R>,
        seat: SeatId,
    ) -> io::Result<Self> {
        let messages = Messages::new(&**game.rules());
        let process = Process::start(command, time_limit, messages.max_incoming())?;
        let mut program = Self { process, seat, fault: None };
        let info = game.rules().scenario_json();
        let welcome = Welcome { info, ..messages.welcome(game, Some(seat)) };
        program.tell(ToGuest::Welcome(Box::new(welcome)).encode());
        Ok(program)
    }

    pub fn tell_plan<R: Format>(&mut self, game: &Match<R>, is_confirmed: bool) {
        self.tell(messages::plan(game, is_confirmed));
    }

    /// Tells of the turn that `game` has just played, but not of its dice: other matches of a study
    /// have the same, or the next seed.
    pub fn tell_turn<R: Format>(&mut self, game: &Match<R>, turn: &Turn<R>, events: &[R::Event]) {
        let turn = Turn { orders: turn.orders.clone(), dice: Dice(0) };
        self.tell(messages::turn_of(game, Some(&turn), events));
    }

    pub fn tell_resignation(&mut self, player: &str) {
        self.tell(ToGuest::Resigned { player: player.into() }.encode());
    }

    /// There is no `record`, which would have the seed.
    pub fn tell_end<R: Format>(&mut self, game: &Match<R>) {
        if game.ended_between_turns() {
            self.tell(messages::turn_of(game, None, &[]));
        }
        self.tell(ToGuest::End.encode());
    }

    fn tell(&mut self, message: Utf8Bytes) {
        if self.fault.is_none() {
            self.fault = self.process.send(message).err();
        }
    }

    /// Waits for its answer to the plan that it has just been told.
    pub fn ask<R: Format>(&mut self, game: &Match<R>) -> Result<Answer<R::Orders>, Fault> {
        let answer = self.fault.take().map_or_else(|| self.listen(game), Err);
        if let Err(fault) = &answer
            && let Some(cause) = fault.cause()
        {
            self.tell(ToGuest::Refused { cause, message: fault.to_string(), fatal: true }.encode());
        }
        answer
    }

    fn listen<R: Format>(&self, game: &Match<R>) -> Result<Answer<R::Orders>, Fault> {
        let deadline = Instant::now() + self.process.time_limit();
        let mut draft = game.rules().pass();
        for _ in 0..MAX_LINES_PER_TURN {
            let line = self.process.receive(deadline)?;
            if line.trim_ascii().is_empty() {
                continue;
            }
            match decode(line.trim_ascii())? {
                ToHost::Hello(hello) => self.check_hello(game, &hello)?,
                ToHost::Draft { turn, .. } | ToHost::Confirm { turn, .. }
                    if turn != game.next_turn() =>
                {
                    return Err(Fault::OtherTurn { given: turn, due: game.next_turn() });
                }
                ToHost::Draft { orders, .. } => draft = Some(self.legal_orders(game, orders)?),
                ToHost::Confirm { orders: Some(orders), .. } => {
                    return Ok(Answer::Orders(self.legal_orders(game, orders)?));
                }
                ToHost::Confirm { orders: None, .. } => {
                    let player = game.rules().header().player(self.seat);
                    let no_orders = || Refusal::new(clause(player, "has to move")).into();
                    return draft.map(Answer::Orders).ok_or_else(no_orders);
                }
                ToHost::Resign => return Ok(Answer::Resign),
                ToHost::Withdraw { .. } => return Err(Fault::NotForPrograms("withdraw")),
                ToHost::Pause => return Err(Fault::NotForPrograms("pause")),
                ToHost::Unpause => return Err(Fault::NotForPrograms("unpause")),
                ToHost::Chat { .. } => return Err(Fault::NotForPrograms("chat")),
                ToHost::Seat { .. } => return Err(Fault::NotForPrograms("seat")),
                ToHost::Stand => return Err(Fault::NotForPrograms("stand")),
                ToHost::Rematch => return Err(Fault::NotForPrograms("rematch")),
                ToHost::Look => return Err(Fault::NotForPrograms("look")),
            }
        }
        Err(Fault::Flood)
    }

    fn check_hello<R: Ruleset>(&self, game: &Match<R>, hello: &Hello) -> Result<(), Fault> {
        if hello.version != VERSION {
            return Err(Fault::Version(hello.version));
        }
        match &hello.player {
            Some(player) if game.rules().header().find(player) != Ok(self.seat) => {
                Err(Fault::OtherSeat(brief(player)))
            }
            _ => Ok(()),
        }
    }

    fn legal_orders<R: Format>(&self, game: &Match<R>, json: Value) -> Result<R::Orders, Refusal> {
        let orders = OrdersJson::decode(&**game.rules(), json)?;
        game.check(self.seat, &orders)?;
        Ok(orders)
    }
}

fn decode(line: &[u8]) -> Result<ToHost, Fault> {
    serde_json::from_slice(line)
        .map_err(|why| Fault::Malformed { line: brief(&String::from_utf8_lossy(line)), why })
}
