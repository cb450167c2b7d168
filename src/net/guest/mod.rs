//! A guest. It keeps a referee in step with the host's. That plays each announced turn by its own
//! copy of the rules, and so takes nothing on trust.

mod address;
mod company;
mod error;
mod link;
pub mod lobby;
mod socket;
mod ticket;

use std::{fmt::Display, io::Cursor, sync::Arc};

pub use self::{
    address::Address,
    company::{Company, fit},
    error::LinkError,
    link::{Invitation, Link},
    socket::{spawn, within},
    ticket::{PlansFile, Ticket},
};
use self::{error::untrusted, link::Heard};
use super::protocol::{Cause, ToGuest, ToHost};
use crate::{
    files::{Document, Format, OrdersJson, Setup, Source, printable, record::Opened},
    referee::Referee,
    rules::{Dice, Refusal, SeatId, Turn},
};

/// The record repeats what has been sent already, so it can be only a little larger than all that.
const RECORD_ALLOWANCE: usize = 1 << 20;

/// What the referee has just been told.
pub enum Update<R: Format> {
    /// It has the next turn, which has to be played before there is any more news.
    Turn {
        /// Whether the seat's latest orders reached the host too late for it.
        missed_changes: bool,
    },
    Resigned(SeatId),
    /// The host takes orders for the next turn. It comes again after a reconnection.
    Plan,
    /// The seat's own orders, from before this guest came.
    OwnDraft(R::Orders),
    /// Who is there or ready, a team-mate's orders, or anything of the [`Company`].
    Status,
    /// One message was refused.
    Refused(String),
    /// The connection dropped, and is being made again.
    Reconnecting(String),
    /// The match is over, and the referee has its whole history.
    Ended,
}

pub struct Guest<R: Format> {
    link: Link,
    /// `None` for a spectator.
    seat: Option<SeatId>,
    /// The number and the hash of a turn that has been announced, and not yet checked.
    expected: Option<(u32, String)>,
    /// `None` until the host takes orders.
    at_host: Option<AtHost<R>>,
    /// The seat's own orders, as the host told them on connecting.
    told_draft: Option<R::Orders>,
    /// Whether it has yet to take part in planning.
    is_new: bool,
    has_resigned: bool,
    /// Whether the host has said that it has the seat's confirmation.
    is_acknowledged: bool,
    has_ended: bool,
    record: String,
    pub company: Company,
}

/// The seat's orders as the host has them.
struct AtHost<R: Format> {
    draft: Option<R::Orders>,
    is_confirmed: bool,
}

fn wrong_turn(number: u32, why: impl Display) -> LinkError {
    untrusted(format!("turn {number} is wrong: {why}"))
}

impl<R: Format> Guest<R> {
    /// The guest, and the referee to [`poll`](Self::poll) it with.
    pub fn new(link: Link) -> Result<(Self, Referee<R>), LinkError> {
        let welcome = &link.welcome;
        if welcome.rules != R::VERSION {
            return Err(untrusted(format!(
                "it plays version {} of the rules, and this is version {}",
                welcome.rules,
                R::VERSION
            )));
        }
        let rules: R = Document::parse(Source::new("the host's scenario", &welcome.scenario))
            .and_then(|document| document.scenario(&Setup::default()))
            .map_err(|error| untrusted(error.message()))?;
        let seat = welcome.you.as_deref().map(|name| rules.header().find(name));
        let seat = seat.transpose().map_err(untrusted)?;
        let guest = Self {
            link,
            seat,
            expected: None,
            at_host: None,
            told_draft: None,
            is_new: true,
            has_resigned: false,
            is_acknowledged: false,
            has_ended: false,
            record: String::new(),
            company: Company::default(),
        };
        Ok((guest, Referee::following(Arc::new(rules), seat)))
    }

    pub fn link(&self) -> &Link {
        &self.link
    }

    /// `None` for a spectator.
    pub fn seat(&self) -> Option<SeatId> {
        self.seat
    }

    /// Whether the seat's confirmation is safe with the host, so that the guest may leave.
    pub fn is_acknowledged(&self) -> bool {
        self.is_acknowledged && self.at_host.as_ref().is_some_and(|it| it.is_confirmed)
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Asks the host to take the seat's resignation, which counts once it comes back as news.
    pub fn resign(&mut self) -> Result<(), Refusal> {
        if !self.link.accepts("resign") {
            return Err(Refusal::new("the host's Gridlock is too old to take a resignation"));
        }
        self.has_resigned = true;
        self.link.send(ToHost::Resign);
        Ok(())
    }

    /// For a guest that has the host's key.
    pub fn set_paused(&self, is_paused: bool) {
        self.link.send(if is_paused { ToHost::Pause } else { ToHost::Unpause });
    }

    /// As dropping it, for a process that may join again at once.
    #[cfg(feature = "python")]
    pub async fn leave(self) {
        self.link.close().await;
    }

    /// As [`poll`](Self::poll), but waits for news. The referee must have played its last turn.
    pub async fn next(&mut self, referee: &mut Referee<R>) -> Result<Update<R>, LinkError> {
        loop {
            if let Some(update) = self.poll(referee)? {
                return Ok(update);
            }
            self.link.news().await;
        }
    }

    /// Tells the host of any change to the seat's orders, and then the referee of the next news.
    pub fn poll(&mut self, referee: &mut Referee<R>) -> Result<Option<Update<R>>, LinkError> {
        // Later news is about a position that the referee has yet to reach.
        if referee.is_busy() {
            return Ok(None);
        }
        self.check_turn(referee)?;
        self.send_changes(referee);
        while let Some(heard) = self.link.hear()? {
            let update = match heard {
                Heard::Message(message) => self.take(message, referee)?,
                Heard::Reconnecting(why) => {
                    self.record.clear();
                    (self.at_host, self.told_draft) = (None, None);
                    referee.lose_touch();
                    Some(Update::Reconnecting(why))
                }
            };
            if update.is_some() {
                return Ok(update);
            }
        }
        Ok(None)
    }

    /// Refuses the turn just played if it has not given the position that the host announced.
    pub fn check_turn(&mut self, referee: &Referee<R>) -> Result<(), LinkError> {
        match self.expected.take() {
            Some((number, hash)) if referee.history().last_hash() != Some(&hash) => {
                Err(wrong_turn(number, "playing it here gives another position"))
            }
            _ => Ok(()),
        }
    }

    fn send_changes(&mut self, referee: &Referee<R>) {
        let (Some(seat), Some(at_host)) = (self.seat, &mut self.at_host) else { return };
        if self.has_ended || !referee.is_played_here(seat) {
            return;
        }
        let (orders, is_confirmed) = (referee.orders(seat), referee.is_confirmed(seat));
        let turn = referee.game().next_turn();
        let encode = |orders| OrdersJson::encode(&**referee.game().rules(), orders);
        // They can be withdrawn, changed and confirmed again while the host is out of reach.
        if at_host.is_confirmed && (!is_confirmed || at_host.draft.as_ref() != orders) {
            self.link.send(ToHost::Withdraw { turn });
            (at_host.is_confirmed, self.is_acknowledged) = (false, false);
        }
        let Some(orders) = orders else { return };
        if at_host.is_confirmed {
            return;
        }
        if is_confirmed {
            self.link.send(ToHost::Confirm { turn, orders: Some(encode(orders)) });
        } else if at_host.draft.as_ref() != Some(orders) {
            self.link.send(ToHost::Draft { turn, orders: encode(orders) });
        } else {
            return;
        }
        *at_host = AtHost { draft: Some(orders.clone()), is_confirmed };
    }

    fn take(
        &mut self,
        message: ToGuest,
        referee: &mut Referee<R>,
    ) -> Result<Option<Update<R>>, LinkError> {
        let (rules, next) = (Arc::clone(referee.game().rules()), referee.game().next_turn());
        let update = match message {
            ToGuest::Seats(seating) => {
                self.company.hear_seating(seating);
                Update::Status
            }
            ToGuest::Chat(line) => {
                self.company.hear_chat(line);
                Update::Status
            }
            ToGuest::Rematch { room, key } => {
                let earlier_key = self.company.rematch.take().and_then(|(_, key)| key);
                self.company.rematch = Some((room, key.or(earlier_key)));
                Update::Status
            }
            // Each connection to a room whose match is over is told all of that again.
            ToGuest::Record { .. } | ToGuest::Turn { .. } | ToGuest::End if self.has_ended => {
                Update::Status
            }
            // It only repeats the result, for guests that have no rules of their own.
            ToGuest::Turn { .. } if referee.game().ended_between_turns() => return Ok(None),
            ToGuest::Turn { turn, .. } if turn != next => {
                return Err(wrong_turn(next, format!("turn {turn} came in its place")));
            }
            ToGuest::Turn { orders, dice, hash, .. } => {
                let dice = Dice(dice.parse().map_err(|why| wrong_turn(next, why))?);
                let orders = orders.into_orders(&*rules).map_err(|why| wrong_turn(next, why))?;
                let missed_changes = orders.iter().any(|(seat, played)| {
                    referee.is_played_here(*seat)
                        && referee.has_draft(*seat)
                        && referee.orders(*seat) != Some(played)
                });
                referee.hear_turn(Turn { orders, dice }).map_err(|why| wrong_turn(next, why))?;
                (self.expected, self.at_host) = (Some((next, hash)), None);
                Update::Turn { missed_changes }
            }
            ToGuest::Resigned { player } => {
                let seat = rules.header().find(&player).map_err(untrusted)?;
                // Each connection is told of them all.
                if referee.game().has_resigned(seat) {
                    return Ok(None);
                }
                referee.hear_resignation(seat).map_err(untrusted)?;
                Update::Resigned(seat)
            }
            ToGuest::Plan { turn, confirmed, .. } if turn == next => {
                self.join_planning(confirmed, referee);
                Update::Plan
            }
            ToGuest::Status(status) if status.turn == next => {
                let status = status.with_seats(rules.header());
                self.is_acknowledged = self.seat.is_some_and(|seat| status.ready.contains(&seat));
                referee.hear_status(&status);
                Update::Status
            }
            ToGuest::Draft { turn, player, orders } if turn == next => {
                let seat = rules.header().find(&player).map_err(untrusted)?;
                let is_own = Some(seat) == self.seat;
                let orders = OrdersJson::decode(&*rules, orders).map_err(untrusted)?;
                if is_own {
                    self.told_draft = Some(orders.clone());
                }
                // After a reconnection, the orders here are the newer ones.
                if is_own && !self.is_new {
                    return Ok(None);
                }
                referee.hear_draft(seat, orders.clone()).map_err(untrusted)?;
                if is_own { Update::OwnDraft(orders) } else { Update::Status }
            }
            // Orders that crossed with the end of a turn are nobody's fault.
            ToGuest::Refused { cause: Cause::Stale | Cause::Repeated, .. } => return Ok(None),
            ToGuest::Refused { message, .. } => {
                self.has_resigned = false;
                Update::Refused(printable(&message))
            }
            ToGuest::Record { text } => {
                if self.record.len() + text.len() > self.link.match_bytes() + RECORD_ALLOWANCE {
                    return Err(untrusted("the record is larger than the match"));
                }
                self.record += &text;
                return Ok(None);
            }
            ToGuest::End => {
                self.take_record(referee)?;
                self.has_ended = true;
                Update::Ended
            }
            _ => return Ok(None),
        };
        Ok(Some(update))
    }

    fn join_planning(&mut self, is_confirmed: bool, referee: &mut Referee<R>) {
        let Some(seat) = self.seat else { return };
        if self.is_new && is_confirmed {
            referee.hear_confirmation(seat);
        }
        // A dropped connection may have swallowed it.
        if self.has_resigned {
            self.link.send(ToHost::Resign);
        }
        (self.is_new, self.is_acknowledged) = (false, is_confirmed);
        self.at_host = Some(AtHost { draft: self.told_draft.take(), is_confirmed });
    }

    /// The record has to be of the match just played, with a seed that gives the dice that were used.
    fn take_record(&mut self, referee: &mut Referee<R>) -> Result<(), LinkError> {
        let text = Box::new(Cursor::new(std::mem::take(&mut self.record)));
        let record = Opened::stream("the host's record", text);
        let record = record.map_err(|error| untrusted(error.message()))?;
        if record.scenario() != self.link.welcome.scenario {
            return Err(untrusted("the record is of another scenario"));
        }
        let history = record.skim().map_err(|error| untrusted(error.message()))?;
        referee.hear_record(history).map_err(untrusted)
    }
}
