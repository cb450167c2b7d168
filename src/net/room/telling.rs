//! The only way by which a room's news reaches its guests.

use super::{Peer, Room, messages, turns::Detail};
use crate::{
    bots::Strategy,
    files::Format,
    net::{
        outbox::Outgoing,
        protocol::{Cause, Refused, Seating, Status, ToGuest},
    },
    referee::News,
};

impl<R: Format + Strategy> Room<R> {
    /// Ends a step. It must come after the save.
    pub fn tell(&mut self) {
        let (seating, is_over) = (self.seating(), self.is_over());
        let mut peers = std::mem::take(&mut self.peers);
        let mut leaving = Vec::new();
        for (&guest, peer) in &mut peers {
            if peer.is_social {
                self.tell_company(peer, &seating);
            }
            for news in peer.feed.news(&self.referee) {
                self.tell_news(peer, news);
            }
            let may_stay = peer.is_social && self.setting.outlasts_match();
            if !peer.unsent.drain(..).all(|message| peer.outbox.send(message)) {
                let why = "too many messages have piled up unread";
                leaving.push((guest, Some(Refused::new(Cause::Unavailable, why))));
            } else if is_over && !may_stay || peer.outbox.is_closed() {
                leaving.push((guest, None));
            }
        }
        self.peers = peers;
        for (guest, why) in leaving {
            self.show_out(guest, why);
            // The others have yet to hear of it.
            self.bots.bell.notify_one();
        }
    }

    fn tell_company(&self, peer: &mut Peer, seating: &Seating) {
        if peer.told.0 != *seating {
            peer.told.0.clone_from(seating);
            peer.send(ToGuest::Seats(seating.clone()).encode());
        }
        for line in self.keys.chat() {
            if line.number > peer.told.1 {
                peer.told.1 = line.number;
                peer.send(ToGuest::Chat(line.clone()).encode());
            }
        }
    }

    fn tell_news(&mut self, peer: &mut Peer, news: News<R::Orders>) {
        let (game, header) = (self.referee.game(), self.referee.header());
        match news {
            News::Turn(number) => peer.unsent.push(self.turns.tell(number, peer.detail)),
            News::Resigned(seat) => {
                peer.send(ToGuest::Resigned { player: header.player(seat).into() }.encode());
            }
            News::Draft(seat, orders) => peer.send(messages::draft(game, seat, &orders)),
            News::Plan { confirmed } if peer.detail == Detail::Bare => {
                peer.send(messages::bare_plan(game, confirmed));
            }
            News::Plan { confirmed } => peer.send(messages::plan(game, confirmed)),
            News::Status(status) => {
                peer.send(ToGuest::Status(Status::of(header, &status)).encode())
            }
            News::Over => {
                let ending = self.messages.ending(&self.referee);
                peer.unsent.extend(ending.iter().cloned().map(Outgoing::Shared));
            }
        }
    }
}
