//! Order files. All are proofread first; whether an entry is legal shows when its turn comes.

use std::path::Path;

use super::{Document, Error, Format, Node, Source, syntax::Shape};
use crate::rules::{Match, Ruleset, SeatId};

/// One turn's orders, by seat.
type SeatOrders<R> = Vec<(SeatId, <R as Ruleset>::Orders)>;

/// An orders file being played.
pub(crate) struct Script {
    document: Document,
    entries: std::vec::IntoIter<u32>,
}

impl Script {
    pub fn open(path: &Path, rules: &impl Format) -> Result<Self, Error> {
        let document = Document::parse(Source::read(path)?)?;
        if document.root().shape() != Shape::List {
            document.root().error_with(
                "an orders file is a list",
                "put `[ ]` round it, with one entry for each turn",
            );
        }
        document.conclude(Some(()))?;
        let mut entries = Vec::new();
        for entry in document.root().children() {
            if document.is_full() {
                break;
            }
            rules.proofread(entry);
            entries.push(entry.index);
        }
        let entries = document.conclude(Some(entries))?;
        Ok(Self { document, entries: entries.into_iter() })
    }

    pub fn entries_left(&self) -> usize {
        self.entries.len()
    }

    /// The next turn's orders for those of `seats` that act. `None` once the file has run out.
    pub fn next<R: Format>(
        &mut self,
        game: &Match<R>,
        seats: &[SeatId],
    ) -> Result<Option<SeatOrders<R>>, Error> {
        // Where seats may pass, every turn has an entry, even if it is empty.
        if game.rules().pass().is_none() && !game.acting().any(|seat| seats.contains(&seat)) {
            return Ok(Some(Vec::new()));
        }
        let Some(index) = self.entries.next() else { return Ok(None) };
        let entry = Node { document: &self.document, index };
        self.document.conclude(R::read_turn(game, entry, seats)).map(Some)
    }
}
