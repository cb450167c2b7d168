//! Who sits where, and changing that before the match.

use super::{GuestId, Peer, Room};
use crate::{
    bots::Strategy,
    files::Format,
    net::protocol::{Cause, Refused, SeatInfo, Seating, refuse},
    rules::{Controller, SeatId},
};

pub const MAX_SPECTATORS: usize = 32;
/// Each is a line of the record.
const MAX_SEAT_CHANGES: usize = 100;

impl<R: Format + Strategy> Room<R> {
    pub fn seating(&self) -> Seating {
        let header = self.referee.header();
        let seats = header.seat_ids().map(|seat| SeatInfo {
            player: header.player(seat).into(),
            who: self.referee.controller(seat),
            open: self.is_open(seat),
            name: self.keys.name(seat).map(Into::into),
        });
        Seating { seats: seats.collect(), spectators: self.spectators() }
    }

    pub(super) fn spectators(&self) -> usize {
        self.peers.values().filter(|peer| peer.seat().is_none()).count()
    }

    pub(super) fn guest_in(&self, seat: SeatId) -> Option<GuestId> {
        self.peers.iter().find(|(_, peer)| peer.seat() == Some(seat)).map(|(&guest, _)| guest)
    }

    /// Whether a guest without a token may take the seat.
    pub(super) fn is_open(&self, seat: SeatId) -> bool {
        match self.keys.token(seat) {
            None => self.referee.controller(seat) == Controller::Human,
            // The token may have been lost on its way, and the seat must not be lost with it.
            Some(_) => self.keys.is_in_doubt(seat),
        }
    }

    pub(super) fn find(&self, player: &str) -> Result<SeatId, Refused> {
        self.referee.header().find(player).map_err(|why| Refused::new(Cause::Seat, why))
    }

    /// The holder of the key gives a seat to a bot, or opens it.
    pub fn reseat(&mut self, guest: GuestId, player: &str, who: Controller) -> Result<(), Refused> {
        if !self.peers.get(&guest).is_some_and(|peer| peer.has_key) {
            return refuse(Cause::Key, "only the room's maker may change seats");
        }
        let seat = self.find(player)?;
        // Otherwise a player who is losing could have a weak bot play for the other side.
        if !self.is_open(seat) || self.is_over() {
            self.check_movable(seat)?;
        }
        let history = self.referee.history();
        if history.entries().len() - history.turns().len() >= MAX_SEAT_CHANGES {
            return refuse(
                Cause::Limit,
                format!("seats may change {MAX_SEAT_CHANGES} times in a room"),
            );
        }
        if self.referee.header().seats[seat.index()].is_scripted {
            return refuse(Cause::Seat, "the scenario itself plays that seat");
        }
        if let Some(sitting) = self.guest_in(seat) {
            let why = Refused::new(Cause::Seat, "the room's maker has given the seat away");
            self.show_out(sitting, Some(why));
        }
        self.vacate(seat, who);
        Ok(())
    }

    /// The guest gives up its seat, and stays as a spectator.
    pub fn stand(&mut self, guest: GuestId) -> Result<(), Refused> {
        let Some(seat) = self.peers.get(&guest).and_then(Peer::seat) else {
            return refuse(Cause::Seat, "a spectator has no seat to give up");
        };
        self.check_movable(seat)?;
        if self.spectators() >= MAX_SPECTATORS {
            return refuse(Cause::Full, "there is no room for more spectators");
        }
        self.mark_absent(guest);
        self.vacate(seat, Controller::Human);
        if let Some(peer) = self.peers.get_mut(&guest) {
            peer.feed.stand();
        }
        Ok(())
    }

    fn check_movable(&self, seat: SeatId) -> Result<(), Refused> {
        let game = self.referee.game();
        if game.turns_played() > 0 || game.has_resigned(seat) || self.is_over() {
            return refuse(Cause::Stale, "the match has begun, so that seat stays as it is");
        }
        if self.referee.is_seated() && self.referee.header().has_allies() {
            return refuse(
                Cause::Stale,
                "allies now see each other's orders, so the seats stay as they are",
            );
        }
        Ok(())
    }

    fn vacate(&mut self, seat: SeatId, who: Controller) {
        self.keys.set_token(seat, None);
        self.referee.vacate(seat, who);
    }
}
