//! The files of Tactics.

mod armies;
pub(crate) mod defaults;
pub(crate) mod draft;
mod drafting;
mod kinds;
pub(crate) mod libraries;
mod lints;
mod orders;
mod outline;
mod prompts;
pub(crate) mod puzzle;
mod scenery;
mod terrain;
mod triggers;
mod validate;
mod victory;
pub(crate) mod wire;

pub(crate) use draft::Draft;
#[cfg(feature = "client")]
pub(crate) use libraries::library_paths;
pub(crate) use outline::{Catalogue, Defined};
pub(crate) use scenery::Scenery;
pub(crate) use wire::SavedQueue;

use super::{
    Format, Node, Setup,
    findings::{self, Finding, Severity, Spot},
    print,
};
use crate::rules::{
    Match, Refusal, Ruleset, SeatId,
    tactics::{Order, Orders, Tactics},
};

/// A scenario's draft with those of its libraries, for a caller that alters it before it is played.
#[derive(Clone)]
pub(super) struct Editable {
    pub draft: Draft,
    libraries: Vec<draft::Library>,
}

impl Editable {
    pub fn read(scenario: Node<'_>) -> Option<Self> {
        let draft: Draft = scenario.decode()?;
        let (_, libraries) = libraries::open_all(scenario, &draft.libraries)?;
        Some(Self { draft, libraries })
    }

    /// The rules, or else the first mistake.
    pub fn validate(&self) -> Result<Tactics, Refusal> {
        let validate =
            |spot: &Spot<'_>| self.draft.validate(&self.libraries, &Setup::default(), spot);
        let (rules, findings) = findings::collect(validate);
        let first = findings.into_iter().find(|it| it.severity == Severity::Error);
        rules.ok_or_else(|| {
            let Some(Finding { cause, help, .. }) = first else {
                return Refusal::new("it is faulty");
            };
            Refusal::new(help.map_or(cause.clone(), |help| format!("{cause} ({help})")))
        })
    }
}

impl Tactics {
    /// One round's orders as an entry of an orders file.
    pub(crate) fn write_orders(&self, orders: &Orders) -> String {
        print::inline(&self.to_wire(orders))
    }
}

impl Format for Tactics {
    type Wire = wire::WireOrders;

    fn read(scenario: Node<'_>, setup: &Setup) -> Option<Self> {
        let draft: Draft = scenario.decode()?;
        let (documents, libraries) = libraries::open_all(scenario, &draft.libraries)?;
        // A blank in the draft would give warnings of things that the file does not say.
        let setup = Setup { lint: setup.lint && !scenario.document.has_errors(), ..*setup };
        let folder = scenario.document.source.folder.as_deref();
        let (rules, findings) =
            findings::collect(|spot| draft.validate_in(folder, &libraries, &setup, spot));
        libraries::report(findings, scenario, &documents);
        rules
    }

    fn write(&self) -> String {
        print::scenario(Self::NAME, &Draft::of(self), &[])
    }

    fn to_wire(&self, orders: &Orders) -> Self::Wire {
        wire::encode(self, orders)
    }

    fn from_wire(&self, wire: Self::Wire) -> Result<Orders, Refusal> {
        wire::decode(self, wire)
    }

    fn proofread(&self, entry: Node<'_>) {
        entry.read_draft(|table, spot| Some(orders::validate(self, table, |_| Ok(()), spot)));
    }

    fn read_turn(
        game: &Match<Self>,
        entry: Node<'_>,
        seats: &[SeatId],
    ) -> Option<Vec<(SeatId, Orders)>> {
        let (rules, turn) = (game.rules(), game.next_turn());
        let check = |order: &Order| {
            let owner = rules.owner(order.unit);
            if !seats.contains(&owner) {
                let (unit, owner) = (rules.mention(order.unit), rules.header.player(owner));
                return Err(format!("turn {turn}: {unit} belongs to {owner}, which a bot plays"));
            }
            rules
                .check_order(game.state(), owner, order)
                .map_err(|why| format!("turn {turn}: {why}"))
        };
        let orders =
            entry.read_draft(|table, spot| Some(orders::validate(rules, table, check, spot)))?;
        let of = |seat| orders.iter().filter(|order| rules.owner(order.unit) == seat).collect();
        let acting = game.acting().filter(|seat| seats.contains(seat));
        Some(acting.map(|seat| (seat, of(seat))).collect())
    }
}
