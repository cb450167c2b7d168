//! Order files. Each entry is read when its turn comes, since legality depends on the position.

use std::path::Path;

use super::{Document, Error, Format, Node, Source};
use crate::rules::{Match, SeatId};

/// One turn's orders, by seat.
type Given<R> = Vec<(SeatId, <R as crate::rules::Ruleset>::Orders)>;

/// An orders file being played.
pub(crate) struct Script {
    document: Document,
    entries: std::vec::IntoIter<u32>,
}

impl Script {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let document = Document::parse(Source::read(path)?)?;
        let entries = document.root().list().map(|list| list.map(|entry| entry.index).collect());
        let entries: Vec<u32> = document.conclude(entries)?;
        Ok(Self { document, entries: entries.into_iter() })
    }

    /// The next turn's orders for those of `seats` that act. `None` once the file has run out.
    pub fn next<R: Format>(
        &mut self,
        game: &Match<R>,
        seats: &[SeatId],
    ) -> Result<Option<Given<R>>, Error> {
        // Where seats may pass, every turn has an entry, even if it is empty.
        if game.rules().pass().is_none() && !game.acting().any(|seat| seats.contains(&seat)) {
            return Ok(Some(Vec::new()));
        }
        let Some(index) = self.entries.next() else { return Ok(None) };
        let entry = Node { document: &self.document, index };
        self.document.conclude(R::read_turn(game, entry, seats)).map(Some)
    }
}
