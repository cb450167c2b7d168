//! Guests coming and going.

use super::{Arrival, GuestId, Happening, Peer, Room, seating::MAX_SPECTATORS, turns::Detail};
use crate::{
    bots::Strategy,
    files::{Error, Format},
    net::{
        fit,
        protocol::{Cause, Hello, LONGEST_NAME, Refused, ToGuest, refuse},
        secret::{self, TOKEN_LENGTH},
    },
    referee::Feed,
    rules::SeatId,
};

const LONGEST_CLAIM: usize = 64;

impl<R: Format + Strategy> Room<R> {
    pub(super) fn admit(&mut self, arrival: Arrival) -> Result<(), Error> {
        let Arrival { guest, hello, outbox, address, by_code } = arrival;
        let name = hello.name.as_deref().map(|name| fit(name.trim(), LONGEST_NAME));
        let name = name.filter(|name| !name.is_empty());
        let seat = match self.seat_for(&hello, by_code) {
            Ok(seat) => seat,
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
        } else if hello.brief {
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
            has_token: hello.token.is_some(),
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
        let has_free_seat = self.referee.header().seat_ids().any(|seat| self.is_open(seat));
        let is_returning = hello.player.is_some() && hello.token.is_some();
        if by_code && !is_returning && (self.is_over() || !has_free_seat) {
            return Err(Refused::spent_code());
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
            None if self.is_open(seat) => Ok(Some(seat)),
            None if self.keys.token(seat).is_some() => {
                refuse(Cause::Seat, "that seat is taken: only its token gets it back")
            }
            None => refuse(Cause::Seat, "a bot plays that seat"),
        }
    }

    fn sit(&mut self, seat: SeatId, hello: &Hello, name: Option<&str>) -> Result<(), Error> {
        self.keys.set_in_doubt(seat, false);
        if hello.token.is_none() {
            let token = hello
                .claim
                .clone()
                .filter(|it| is_sound_claim(it))
                .map_or_else(|| secret::new(TOKEN_LENGTH), Ok)?;
            self.keys.set_token(seat, Some(token));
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
        welcome.accepts.extend(self.setting.accepts().iter().map(|&it| it.into()));
        welcome.room = self.setting.info().cloned();
        ToGuest::Welcome(Box::new(welcome))
    }

    /// The guest has been heard from, so it has its token, and is there.
    pub(super) fn mark_present(&mut self, guest: GuestId) {
        let Some(peer) = self.peers.get_mut(&guest) else { return };
        peer.has_token = true;
        let Some(seat) = peer.seat() else { return };
        self.keys.set_in_doubt(seat, false);
        if !self.referee.is_present(seat) {
            self.referee.arrive(seat);
            self.happenings.push(Happening::Joined(seat));
        }
    }

    pub(super) fn mark_absent(&mut self, guest: GuestId) {
        if let Some(peer) = self.peers.get(&guest)
            && let Some(seat) = peer.seat().filter(|&seat| self.referee.is_present(seat))
        {
            self.keys.set_in_doubt(seat, !peer.has_token);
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
}

/// Any other is passed over, and the guest gets a token of the host's making.
fn is_sound_claim(claim: &str) -> bool {
    (TOKEN_LENGTH..=LONGEST_CLAIM).contains(&claim.len())
        && claim.chars().all(|it| it.is_ascii_alphanumeric())
}
