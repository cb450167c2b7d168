//! The next room, for the same players.

use std::sync::Arc;

use super::Tenant;
use crate::{
    bots::Strategy,
    files::{Format, fresh_seed, record::Loaded},
    net::{
        protocol::{Cause, Refused, RoomInfo, ToGuest, refuse},
        room::{GuestId, Room},
        server::making::Manner,
    },
    rules::Controller,
};

impl<R: Format + Strategy> Tenant<R> {
    /// The first player to ask makes the room, and the others are told of it.
    pub(super) fn rematch(&mut self, guest: GuestId) -> Result<(), Refused> {
        let Some(peer) = self.room.peer(guest).filter(|peer| peer.seat().is_some()) else {
            return refuse(Cause::Seat, "only a player may ask for a rematch");
        };
        let address = peer.address;
        if !self.room.is_over() {
            return refuse(Cause::Stale, "the match is not over yet");
        }
        if self.next_room().is_some() {
            self.tell_of_rematch(guest, None);
            return Ok(());
        }
        let (Room { referee, keys, .. }, info) = (&self.room, &self.charter.listing.room);
        let who = |seat| keys.token(seat).map_or(referee.controller(seat), |_| Controller::Human);
        let seats = referee.header().seat_ids().map(who).collect();
        let loaded = Loaded::<R>::fresh(Arc::clone(referee.game().rules()), fresh_seed(), seats);
        let manner = Manner { timer: info.timer, is_live: info.live, is_listed: false };
        let made = self.shared.make_for(address, || self.shared.found(&loaded, manner))?;
        self.charter.rematch = Some(made.room);
        for other in self.room.guests() {
            self.tell_of_rematch(other, (other == guest).then(|| made.key.clone()));
        }
        Ok(())
    }

    /// Not a spectator, who could take a player's seat there.
    pub(super) fn tell_of_rematch(&mut self, guest: GuestId, key: Option<String>) {
        if let (Some(room), Some(peer)) = (self.next_room(), self.room.peer(guest))
            && peer.is_social
            && peer.seat().is_some()
        {
            peer.send(ToGuest::Rematch { room, key }.encode());
        }
    }

    /// That of the rematch, unless it has expired.
    fn next_room(&self) -> Option<RoomInfo> {
        self.charter.rematch.clone().filter(|room| self.shared.registry.has(&room.code))
    }
}
