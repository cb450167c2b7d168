//! Who may come in, and who sits where.

use super::{Arrival, GuestId, Happening, Peer, Room, chat, turns::Detail};
use crate::{
    bots::Strategy,
    files::{Error, Format},
    net::{
        protocol::{Cause, Hello, Refused, SeatInfo, Seating, ToGuest, refuse},
        secret::{self, TOKEN_LENGTH},
    },
    referee::Feed,
    rules::{Controller, SeatId},
};

const MAX_SPECTATORS: usize = 32;
const LONGEST_CLAIM: usize = 64;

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

    fn spectators(&self) -> usize {
        self.peers.values().filter(|peer| peer.seat().is_none()).count()
    }

    fn guest_in(&self, seat: SeatId) -> Option<GuestId> {
        self.peers.iter().find(|(_, peer)| peer.seat() == Some(seat)).map(|(&guest, _)| guest)
    }

    /// Whether a guest without a token may take the seat.
    fn is_open(&self, seat: SeatId) -> bool {
        match self.keys.token(seat) {
            None => self.referee.controller(seat) == Controller::Human,
            // The token may have been lost on its way, and the seat must not be lost with it.
            Some(_) => self.unacknowledged.contains(&seat) && !self.referee.is_present(seat),
        }
    }

    /// A code is short enough to be guessed in time, so it admits strangers only while it has to.
    pub fn check_code_is_needed(&self) -> Result<(), Refused> {
        if self.is_over() || !self.referee.header().seat_ids().any(|seat| self.is_open(seat)) {
            return refuse(
                Cause::Code,
                "every seat is taken, so only the room's link opens it now",
            );
        }
        Ok(())
    }

    pub(super) fn admit(&mut self, arrival: Arrival) -> Result<(), Error> {
        let Arrival { guest, hello, outbox, address, by_code } = arrival;
        let name = hello.name.as_deref().map(chat::checked_name).transpose();
        let (seat, name) = match name.and_then(|name| Ok((self.seat_for(&hello, by_code)?, name))) {
            Ok((seat, name)) => (seat, name.filter(|name| !name.is_empty())),
            Err(refused) => {
                outbox.dismiss(refused);
                return Ok(());
            }
        };
        if let Some(seat) = seat {
            self.sit(seat, &hello, name.as_deref())?;
        }
        let detail = if hello.bare {
            Detail::Bare
        } else if hello.brief || self.info.is_some() {
            Detail::Brief
        } else {
            Detail::Full
        };
        let mut peer = Peer {
            outbox,
            unsent: Vec::new(),
            feed: Feed::new(seat, hello.have),
            detail,
            name,
            has_key: hello.key.is_some(),
            told: Default::default(),
            is_social: hello.social,
            address,
        };
        peer.send(self.welcome(seat, detail).encode());
        self.peers.insert(guest, peer);
        Ok(())
    }

    /// The seat that `hello` may take; `None` for a spectator.
    fn seat_for(&self, hello: &Hello, by_code: bool) -> Result<Option<SeatId>, Refused> {
        if !self.keys.accepts_code(hello.code.as_deref()) {
            return refuse(Cause::Code, "the code is wrong or missing: ask the host for it");
        }
        if hello.key.as_ref().is_some_and(|key| !self.keys.accepts_key(key)) {
            return refuse(Cause::Key, "that is not the host's key");
        }
        if by_code && (hello.player.is_none() || hello.token.is_none()) {
            self.check_code_is_needed()?;
        }
        let Some(player) = &hello.player else {
            if self.spectators() >= MAX_SPECTATORS {
                return refuse(Cause::Full, "there is no room for more spectators");
            }
            return Ok(None);
        };
        let seat = self.find(player)?;
        match &hello.token {
            Some(token) if self.keys.accepts_token(seat, token) => Ok(Some(seat)),
            Some(_) => refuse(Cause::Token, "the token is wrong for that seat"),
            None if self.is_open(seat) => check_claim(hello).map(|()| Some(seat)),
            None if self.keys.token(seat).is_some() => {
                refuse(Cause::Seat, "that seat is taken: only its token gets it back")
            }
            None => refuse(Cause::Seat, "a bot plays that seat"),
        }
    }

    fn find(&self, player: &str) -> Result<SeatId, Refused> {
        self.referee.header().find(player).map_err(|why| Refused::new(Cause::Seat, why))
    }

    fn sit(&mut self, seat: SeatId, hello: &Hello, name: Option<&str>) -> Result<(), Error> {
        if hello.token.is_some() {
            self.unacknowledged.remove(&seat);
        } else {
            let token = hello.claim.clone().map_or_else(|| secret::new(TOKEN_LENGTH), Ok)?;
            self.keys.set_token(seat, Some(token));
            self.unacknowledged.insert(seat);
        }
        if let Some(name) = name {
            self.keys.set_name(seat, name);
        }
        if let Some(earlier) = self.guest_in(seat).and_then(|guest| self.peers.remove(&guest)) {
            let why = "the seat has been taken up from another connection";
            earlier.outbox.dismiss(Refused::new(Cause::Replaced, why));
        }
        self.referee.arrive(seat);
        self.happenings.push(Happening::Joined(seat));
        Ok(())
    }

    fn welcome(&self, seat: Option<SeatId>, detail: Detail) -> ToGuest {
        let game = self.referee.game();
        let mut welcome = self.messages.welcome(game, seat);
        welcome.token = seat.and_then(|seat| self.keys.token(seat)).map(Into::into);
        if detail != Detail::Bare {
            welcome.info = game.rules().scenario_json();
        }
        welcome.accepts.push("chat".into());
        if self.info.is_some() {
            welcome.accepts.extend(["seat", "stand", "rematch"].map(String::from));
            welcome.room.clone_from(&self.info);
        }
        ToGuest::Welcome(Box::new(welcome))
    }

    /// The guest has been heard from, so it has its token, and is there.
    pub(super) fn mark_present(&mut self, guest: GuestId) {
        let Some(seat) = self.peers.get(&guest).and_then(Peer::seat) else { return };
        self.unacknowledged.remove(&seat);
        if !self.referee.is_present(seat) {
            self.referee.arrive(seat);
            self.happenings.push(Happening::Joined(seat));
        }
    }

    pub(super) fn mark_absent(&mut self, guest: GuestId) {
        if let Some(seat) = self.peers.get(&guest).and_then(Peer::seat)
            && self.referee.is_present(seat)
        {
            self.referee.leave(seat);
            self.happenings.push(Happening::Left(seat));
        }
    }

    /// Hangs up: with a reason at once, or without one when the guest has all its messages.
    pub fn show_out(&mut self, guest: GuestId, why: Option<Refused>) {
        self.mark_absent(guest);
        if let (Some(peer), Some(why)) = (self.peers.remove(&guest), why) {
            peer.outbox.dismiss(why);
        }
    }

    pub fn dismiss_all(&mut self, why: &Refused) {
        for guest in self.guests() {
            self.show_out(guest, Some(why.clone()));
        }
    }

    /// The holder of the key gives a seat to a bot, or opens it.
    pub fn reseat(&mut self, guest: GuestId, player: &str, who: Controller) -> Result<(), Refused> {
        if !self.peers.get(&guest).is_some_and(|peer| peer.has_key) {
            return refuse(Cause::Key, "only the room's maker may change seats");
        }
        let seat = self.find(player)?;
        // Otherwise a player who is losing could have a weak bot play for the other side.
        if !self.is_open(seat) || self.is_over() {
            self.check_not_begun(seat)?;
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
        self.check_not_begun(seat)?;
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

    fn check_not_begun(&self, seat: SeatId) -> Result<(), Refused> {
        let game = self.referee.game();
        if game.turns_played() > 0 || game.has_resigned(seat) || self.is_over() {
            return refuse(Cause::Stale, "the match has begun, so that seat stays as it is");
        }
        Ok(())
    }

    fn vacate(&mut self, seat: SeatId, who: Controller) {
        self.keys.set_token(seat, None);
        self.unacknowledged.remove(&seat);
        self.referee.vacate(seat, who);
    }
}

fn check_claim(hello: &Hello) -> Result<(), Refused> {
    let is_sound = |claim: &String| {
        (TOKEN_LENGTH..=LONGEST_CLAIM).contains(&claim.len())
            && claim.chars().all(|it| it.is_ascii_alphanumeric())
    };
    if hello.claim.as_ref().is_none_or(is_sound) {
        return Ok(());
    }
    refuse(Cause::Token, format!("a claim is {TOKEN_LENGTH} to {LONGEST_CLAIM} letters and digits"))
}
