//! The turn being planned. It changes with every order and is secret, so it is kept beside the
//! record and never in it.

use std::{error::Error, io::ErrorKind, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::{FORMAT, Loaded, Plans};
use crate::{
    files::{self, Format, OrdersJson, disk, folders},
    rules::{Match, Ruleset, SeatId, Seed},
};

/// A person's orders for the next turn.
pub struct Draft<R: Ruleset> {
    pub seat: SeatId,
    pub orders: R::Orders,
    pub is_confirmed: bool,
}

#[derive(Serialize, Deserialize)]
struct Pending {
    format: u32,
    /// With the turn, it tells a file that is left over from one that applies.
    seed: String,
    turn: u32,
    drafts: Vec<StoredDraft>,
    /// In place of the record's.
    #[serde(skip_serializing_if = "Option::is_none")]
    plans: Option<Plans>,
}

#[derive(Serialize, Deserialize)]
struct StoredDraft {
    player: String,
    orders: serde_json::Value,
    confirmed: bool,
}

pub(super) fn beside(record: &std::path::Path) -> PathBuf {
    folders::beside(record, "pending")
}

/// The file's text; `None` if there is nothing to keep.
pub(super) fn write<R: Format>(
    game: &Match<R>,
    seed: Seed,
    drafts: Vec<Draft<R>>,
    plans: Option<Plans>,
) -> Option<String> {
    if game.outcome().is_some() || drafts.is_empty() && plans.is_none() {
        return None;
    }
    let rules = &**game.rules();
    let drafts = drafts.into_iter().map(|draft| StoredDraft {
        player: rules.header().player(draft.seat).into(),
        orders: OrdersJson::encode(rules, &draft.orders),
        confirmed: draft.is_confirmed,
    });
    let (seed, turn) = (seed.to_string(), game.next_turn());
    let pending = Pending { format: FORMAT, seed, turn, drafts: drafts.collect(), plans };
    Some(serde_json::json!(pending).to_string())
}

impl<R: Format> Loaded<R> {
    /// Adds the orders that were being planned when the record was last played.
    pub fn with_pending(mut self) -> Result<Self, files::Error> {
        let Some(path) = self.origin().map(beside) else { return Ok(self) };
        let bytes = match disk::read(&path) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(self),
            Err(error) => return Err(files::Error::io("read", &path, &error)),
        };
        match self.restore(&bytes) {
            Ok(()) => Ok(self),
            Err(why) => Err(files::Error::new(format!("{} is damaged: {why}", path.display()))
                .with_help("it holds only the orders for the next turn: delete it to plan anew")),
        }
    }

    pub fn restore(&mut self, pending: &[u8]) -> Result<(), Box<dyn Error>> {
        let pending: Pending = serde_json::from_slice(pending)?;
        let applies = pending.seed == self.seed().to_string()
            && pending.turn == self.game.next_turn()
            && self.game.outcome().is_none();
        if !applies {
            return Ok(());
        }
        let rules = &**self.game.rules();
        for StoredDraft { player, orders, confirmed } in pending.drafts {
            let (seat, orders) =
                (rules.header().find(&player)?, OrdersJson::decode(rules, orders)?);
            self.game.check(seat, &orders)?;
            self.drafts.push(Draft { seat, orders, is_confirmed: confirmed });
        }
        if let Some(plans) = pending.plans {
            self.plans = plans;
        }
        Ok(())
    }
}
