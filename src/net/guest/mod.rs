//! A guest. It plays each turn that the host announces by its own copy of the rules, and so takes
//! nothing on trust.

mod link;
mod ticket;

use std::{io::Cursor, sync::Arc, time::Duration};

pub use link::{Invitation, Link, LinkError};

use self::link::Heard;
use super::protocol::{Cause, Status, ToGuest, ToHost};
use crate::{
    files::{
        Document, Format, OrdersJson, Setup, Source, printable,
        record::{Loaded, Opened},
    },
    rules::{Dice, Match, SeatId, Turn},
};

/// The record repeats what has been sent already, so it can be only a little larger than all that.
const RECORD_ALLOWANCE: usize = 1 << 20;

/// News from the host, checked.
pub enum Update<R: Format> {
    /// A turn has been played.
    Turn(Turn<R>, Vec<R::Event>),
    /// The host takes orders for the next turn. It comes again after a reconnection.
    Plan {
        confirmed: bool,
    },
    Status(Status),
    /// A team-mate's draft, or the guest's own from before it left.
    Draft(SeatId, R::Orders),
    /// One message was refused.
    Refused(String),
    /// The connection dropped, and is being made again.
    Reconnecting(String),
    /// The match is over, and this is its record.
    Ended(Loaded<R>),
}

pub struct Guest<R: Format> {
    link: Link,
    /// `None` for a spectator.
    pub seat: Option<SeatId>,
    pub game: Match<R>,
    dice: Vec<Dice>,
    record: String,
}

fn untrusted(why: impl std::fmt::Display) -> LinkError {
    LinkError::Untrusted(printable(&why.to_string()))
}

impl<R: Format> Guest<R> {
    pub fn new(link: Link) -> Result<Self, LinkError> {
        let welcome = &link.welcome;
        if welcome.rules != R::VERSION {
            return Err(untrusted(format!(
                "it plays version {} of the rules, and this is version {}",
                welcome.rules,
                R::VERSION
            )));
        }
        let document = Document::parse(Source::new("the host's scenario", &welcome.scenario));
        let rules: R = document
            .and_then(|it| it.scenario(&Setup::default()))
            .map_err(|error| untrusted(error.message()))?;
        let seat = welcome
            .you
            .as_deref()
            .map(|name| rules.header().find(name))
            .transpose()
            .map_err(untrusted)?;
        Ok(Self {
            link,
            seat,
            game: Match::new(Arc::new(rules)),
            dice: Vec::new(),
            record: String::new(),
        })
    }

    /// How many turns had been played when the guest first joined.
    pub fn turns_before_joining(&self) -> u32 {
        self.link.welcome.turns_played
    }

    pub fn draft(&self, orders: &R::Orders) {
        self.link.send(ToHost::Draft {
            turn: self.game.next_turn(),
            orders: OrdersJson::encode(&**self.game.rules(), orders),
        });
    }

    pub fn confirm(&self, orders: &R::Orders) {
        let orders = Some(OrdersJson::encode(&**self.game.rules(), orders));
        self.link.send(ToHost::Confirm { turn: self.game.next_turn(), orders });
    }

    pub fn withdraw(&self) {
        self.link.send(ToHost::Withdraw { turn: self.game.next_turn() });
    }

    /// The next news, waiting at most `patience` for each message.
    pub fn poll(&mut self, patience: Duration) -> Result<Option<Update<R>>, LinkError> {
        while let Some(heard) = self.link.hear(patience)? {
            let update = match heard {
                Heard::Message(message) => self.digest(message)?,
                Heard::Reconnecting(why) => {
                    self.record.clear();
                    Some(Update::Reconnecting(why))
                }
            };
            if update.is_some() {
                return Ok(update);
            }
        }
        Ok(None)
    }

    fn digest(&mut self, message: ToGuest) -> Result<Option<Update<R>>, LinkError> {
        let (rules, next) = (Arc::clone(self.game.rules()), self.game.next_turn());
        Ok(Some(match message {
            ToGuest::Turn { turn, orders, dice, hash, .. } => {
                let wrong =
                    |why: &dyn std::fmt::Display| untrusted(format!("turn {next} is wrong: {why}"));
                if turn != next {
                    return Err(wrong(&format!("turn {turn} came in its place")));
                }
                let dice = Dice(dice.parse().map_err(|why| wrong(&why))?);
                let turn =
                    Turn { orders: orders.into_orders(&*rules).map_err(|why| wrong(&why))?, dice };
                let mut events = Vec::new();
                self.game.play(&turn, &mut events).map_err(|why| wrong(&why))?;
                if self.game.hash() != hash {
                    return Err(wrong(&"playing it here gives another position"));
                }
                self.dice.push(dice);
                Update::Turn(turn, events)
            }
            ToGuest::Plan { turn, confirmed, .. } if turn == next => Update::Plan { confirmed },
            ToGuest::Status(status) if status.turn == next => Update::Status(status),
            ToGuest::Draft { turn, player, orders } if turn == next => {
                let seat = rules.header().find(&player).map_err(untrusted)?;
                let orders = OrdersJson::decode(&*rules, orders).map_err(untrusted)?;
                self.game.check(seat, &orders).map_err(untrusted)?;
                Update::Draft(seat, orders)
            }
            // Orders that crossed with the end of a turn are nobody's fault.
            ToGuest::Refused { cause: Cause::Stale | Cause::Repeated, .. } => return Ok(None),
            ToGuest::Refused { message, .. } => Update::Refused(printable(&message)),
            ToGuest::Record { text }
                if self.record.len() + text.len() <= self.link.match_bytes() + RECORD_ALLOWANCE =>
            {
                self.record += &text;
                return Ok(None);
            }
            ToGuest::Record { .. } => return Err(untrusted("the record is larger than the match")),
            ToGuest::End => Update::Ended(self.verified_record()?),
            _ => return Ok(None),
        }))
    }

    /// The record, if it is of the match just played and its seed gives the dice that were used.
    fn verified_record(&mut self) -> Result<Loaded<R>, LinkError> {
        let text = Cursor::new(std::mem::take(&mut self.record));
        let loaded =
            Opened::stream("the host's record", Box::new(text)).and_then(Opened::load::<R>);
        let loaded = loaded.map_err(|error| untrusted(error.message()))?;
        let same_dice = loaded.turns.iter().map(|turn| turn.dice).eq(self.dice.iter().copied());
        let is_same =
            same_dice && loaded.game.hash() == self.game.hash() && self.game.outcome().is_some();
        is_same
            .then_some(loaded)
            .ok_or_else(|| untrusted("the record is not of the match that was played"))
    }
}
