//! What guests send: admitting them, and passing their commands to the referee.

use super::Host;
use crate::{
    bots::Strategy,
    files::{self, Format, OrdersJson},
    net::protocol::{Cause, Hello, ToHost, VERSION},
    referee::{Command, Feed, Rejection},
    rules::{Controller, SeatId},
};

const MAX_SPECTATORS: usize = 32;
/// Messages that one guest may have handled before the next gets a turn.
const MESSAGES_PER_TICK: usize = 16;
/// Connections that have not said hello, or are on their way out. Beyond this, the oldest go.
const MAX_STRANGERS: usize = 64;

struct Refused(Cause, String);

fn refuse<T>(cause: Cause, why: impl Into<String>) -> Result<T, Refused> {
    Err(Refused(cause, why.into()))
}

impl From<Rejection> for Refused {
    fn from(rejection: Rejection) -> Self {
        let cause = match rejection {
            Rejection::Confirmed | Rejection::NotConfirmed | Rejection::Resigned => Cause::Repeated,
            Rejection::UnderWay | Rejection::TimeIsUp | Rejection::Over => Cause::Stale,
            Rejection::Illegal(_) => Cause::Illegal,
        };
        Self(cause, rejection.to_string())
    }
}

impl<R: Format + Strategy> Host<R> {
    /// Admits newcomers and hears everyone, and says whether anyone had something to say.
    pub(super) fn listen(&mut self) -> Result<bool, files::Error> {
        while self.peers.iter().filter(|peer| !peer.is_welcome()).count() > MAX_STRANGERS
            && let Some(oldest) = self.peers.iter().position(|peer| !peer.is_welcome())
        {
            self.peers.remove(oldest);
        }
        self.peers.extend(self.listener.admit());
        let mut has_heard = false;
        for index in 0..self.peers.len() {
            for _ in 0..MESSAGES_PER_TICK {
                let Some(message) = self.peers[index].receive() else { break };
                has_heard = true;
                self.handle(index, message)?;
            }
        }
        Ok(has_heard)
    }

    fn handle(&mut self, index: usize, message: ToHost) -> Result<(), files::Error> {
        let peer = &mut self.peers[index];
        let handled = match message {
            ToHost::Hello(hello) if !peer.is_welcome() => return self.greet(index, &hello),
            _ if !peer.is_welcome() => {
                peer.dismiss(Cause::Malformed, "the first message must be `hello`");
                return Ok(());
            }
            ToHost::Hello(_) => refuse(Cause::Repeated, "you have said hello already"),
            ToHost::Pause | ToHost::Unpause if !peer.has_key => {
                refuse(Cause::Key, "only the host may pause: give its key in `hello`")
            }
            ToHost::Pause => return self.set_paused(true),
            ToHost::Unpause => return self.set_paused(false),
            ToHost::Draft { turn, orders } => self.seat_of(index, Some(turn)).and_then(|seat| {
                let orders = self.decode(seat, orders)?;
                Ok(self.referee.command(seat, Command::Draft(orders))?)
            }),
            ToHost::Confirm { turn, orders } => self.seat_of(index, Some(turn)).and_then(|seat| {
                let orders = orders.map(|orders| self.decode(seat, orders)).transpose()?;
                Ok(self.referee.command(seat, Command::Confirm(orders))?)
            }),
            ToHost::Withdraw { turn } => self
                .seat_of(index, Some(turn))
                .and_then(|seat| Ok(self.referee.command(seat, Command::Withdraw)?)),
            ToHost::Resign => self
                .seat_of(index, None)
                .and_then(|seat| Ok(self.referee.command(seat, Command::Resign)?)),
        };
        if let Err(Refused(cause, why)) = handled {
            self.peers[index].refuse(cause, &why);
        }
        Ok(())
    }

    /// The seat of a guest whose message is about that `turn`, if it names one.
    fn seat_of(&self, index: usize, turn: Option<u32>) -> Result<SeatId, Refused> {
        let next = self.referee.game().next_turn();
        match (self.peers[index].seat(), turn) {
            (None, _) => refuse(Cause::Seat, "a spectator gives no orders"),
            (_, Some(turn)) if turn != next => {
                refuse(Cause::Stale, format!("turn {next} is being planned, not turn {turn}"))
            }
            (Some(seat), _) => Ok(seat),
        }
    }

    fn decode(&self, seat: SeatId, orders: serde_json::Value) -> Result<R::Orders, Rejection> {
        if self.referee.is_confirmed(seat) {
            return Err(Rejection::Confirmed);
        }
        Ok(OrdersJson::decode(&**self.referee.game().rules(), orders)?)
    }

    fn set_paused(&mut self, is_paused: bool) -> Result<(), files::Error> {
        if is_paused != self.referee.is_paused() {
            self.referee.set_paused(is_paused);
            self.notes.push(if is_paused { "paused" } else { "unpaused" }.into());
            self.keys.set_paused(is_paused)?;
        }
        Ok(())
    }

    fn greet(&mut self, index: usize, hello: &Hello) -> Result<(), files::Error> {
        let seat = match self.seat_for(hello) {
            Ok(seat) => seat,
            Err(Refused(cause, why)) => {
                self.peers[index].dismiss(cause, &why);
                return Ok(());
            }
        };
        let mut token = None;
        if let Some(seat) = seat {
            token = Some(self.keys.claim(seat)?);
            for earlier in self.peers.iter_mut().filter(|peer| peer.seat() == Some(seat)) {
                earlier
                    .dismiss(Cause::Replaced, "the seat has been taken up from another connection");
            }
            self.referee.arrive(seat);
            self.notes.push(format!("joined: {}", self.referee.header().player(seat)));
        }
        let peer = &mut self.peers[index];
        peer.welcome(Feed::new(seat, hello.have), self.messages.max_incoming());
        peer.has_key = hello.key.is_some();
        peer.is_brief = hello.brief;
        peer.send(self.messages.welcome(self.referee.game(), seat, token));
        Ok(())
    }

    /// The seat that `hello` may take; `None` for a spectator.
    fn seat_for(&self, hello: &Hello) -> Result<Option<SeatId>, Refused> {
        if hello.version != VERSION {
            let why = format!(
                "this host speaks version {VERSION} of the protocol, not {}",
                hello.version
            );
            return refuse(Cause::Version, why);
        }
        if !self.keys.accepts_code(hello.code.as_deref()) {
            return refuse(Cause::Code, "the code is wrong or missing: ask the host for it");
        }
        if hello.key.as_ref().is_some_and(|key| !self.keys.accepts_key(key)) {
            return refuse(Cause::Key, "that is not the host's key");
        }
        let Some(player) = &hello.player else {
            let spectators = self.peers.iter().filter(|it| it.is_welcome() && it.seat().is_none());
            if spectators.count() >= MAX_SPECTATORS {
                return refuse(Cause::Full, "there is no room for more spectators");
            }
            return Ok(None);
        };
        let found = self.referee.header().find(player);
        let seat = found.map_err(|why| Refused(Cause::Seat, why.to_string()))?;
        match &hello.token {
            Some(token) if self.keys.accepts_token(seat, token) => Ok(Some(seat)),
            Some(_) => refuse(Cause::Token, "the token is wrong for that seat"),
            None if self.keys.token(seat).is_some() => {
                refuse(Cause::Seat, "that seat is taken: only its token gets it back")
            }
            None if self.referee.controller(seat) != Controller::Human => {
                refuse(Cause::Seat, "a bot plays that seat")
            }
            None => Ok(Some(seat)),
        }
    }
}
