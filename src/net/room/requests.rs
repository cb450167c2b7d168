//! What guests send, and passing their commands to the referee.

use super::{Event, GuestId, Happening, Room};
use crate::{
    bots::Strategy,
    files::{Error, Format, OrdersJson},
    net::protocol::{self, Cause, MAX_HELLO, Refused, ToHost, refuse},
    referee::{Command, Rejection},
    rules::SeatId,
};

pub fn no_use_here() -> Refused {
    Refused::new(Cause::Malformed, "that message has no use here")
}

impl<R: Format + Strategy> Room<R> {
    /// Handles `event`, or gives back a message that only a server has a use for.
    pub fn handle(&mut self, event: Event) -> Result<Option<(GuestId, ToHost)>, Error> {
        match event {
            Event::Arrived(arrival) => self.admit(*arrival)?,
            // Only a server is asked that, and answers it itself.
            Event::Looked(_) => {}
            Event::Said(guest, text) => return Ok(self.hear(guest, &text).map(|it| (guest, it))),
            Event::FellSilent(guest) => self.mark_absent(guest),
            Event::Answered(guest) => self.mark_present(guest),
            Event::Left(guest) => self.show_out(guest, None),
        }
        Ok(None)
    }

    fn hear(&mut self, guest: GuestId, text: &str) -> Option<ToHost> {
        let peer = self.peers.get(&guest)?;
        let (seat, has_key) = (peer.seat(), peer.has_key);
        let limit = if seat.is_some() { self.max_incoming() } else { MAX_HELLO };
        let decoded = if text.len() > limit {
            Err(Refused::too_large(limit))
        } else {
            protocol::decode(text)
        };
        let message = match decoded {
            Ok(message) => message,
            Err(why) => {
                self.show_out(guest, Some(why));
                return None;
            }
        };
        let handled = match message {
            ToHost::Hello(_) => refuse(Cause::Repeated, "you have said hello already"),
            ToHost::Pause | ToHost::Unpause if !has_key => {
                refuse(Cause::Key, "only the host may pause: give its key in `hello`")
            }
            ToHost::Pause | ToHost::Unpause => {
                self.set_paused(matches!(message, ToHost::Pause));
                Ok(())
            }
            ToHost::Draft { turn, orders } => {
                self.command(seat, Some(turn), Command::Draft(orders))
            }
            ToHost::Confirm { turn, orders } => {
                self.command(seat, Some(turn), Command::Confirm(orders))
            }
            ToHost::Withdraw { turn } => self.command(seat, Some(turn), Command::Withdraw),
            ToHost::Resign => self.command(seat, None, Command::Resign),
            ToHost::Chat { text } => self.chat(guest, &text),
            ToHost::Seat { .. } | ToHost::Stand | ToHost::Rematch | ToHost::Look => {
                return Some(message);
            }
        };
        if let Err(why) = handled {
            self.peers.get_mut(&guest)?.refuse(why);
        }
        None
    }

    /// Passes on a command that is about that `turn`, if it names one.
    fn command(
        &mut self,
        seat: Option<SeatId>,
        turn: Option<u32>,
        command: Command<serde_json::Value>,
    ) -> Result<(), Refused> {
        let Some(seat) = seat else { return refuse(Cause::Seat, "a spectator gives no orders") };
        let next = self.referee.game().next_turn();
        if let Some(turn) = turn.filter(|&turn| turn != next) {
            return refuse(Cause::Stale, format!("turn {next} is being planned, not turn {turn}"));
        }
        let decode = |orders| self.decode(seat, orders);
        let command = match command {
            Command::Draft(orders) => Command::Draft(decode(orders)?),
            Command::Confirm(orders) => Command::Confirm(orders.map(decode).transpose()?),
            Command::Withdraw => Command::Withdraw,
            Command::Resign => Command::Resign,
        };
        let is_resignation = command == Command::Resign;
        self.referee.command(seat, command)?;
        if is_resignation {
            self.happenings.push(Happening::Resigned(seat));
        }
        Ok(())
    }

    fn decode(&self, seat: SeatId, orders: serde_json::Value) -> Result<R::Orders, Rejection> {
        if self.referee.is_confirmed(seat) {
            return Err(Rejection::Confirmed);
        }
        Ok(OrdersJson::decode(&**self.referee.game().rules(), orders)?)
    }

    fn set_paused(&mut self, is_paused: bool) {
        if is_paused != self.referee.is_paused() {
            self.referee.set_paused(is_paused);
            self.keys.set_paused(is_paused);
            self.happenings.push(Happening::Paused(is_paused));
        }
    }
}
