//! What a ruleset's files look like, and the document that they are read from.

use std::{cell::RefCell, collections::BTreeMap, path::Path};

use serde::{Serialize, de::DeserializeOwned};

use super::{
    Error, Fields, Node, Source,
    diagnostics::{self, Finding, MAX_FINDINGS},
    syntax::{self, Value},
};
use crate::{
    grid::Edges,
    report::Report,
    rules::{Header, Match, Refusal, Seat, SeatId, Turn},
};

/// The newest `format` of scenario files.
const FORMAT: u32 = 1;

/// The most for hit points, damage and the like.
pub(super) const MILLION: u32 = 1_000_000;

/// How a ruleset is read from and written to files.
pub trait Format: Report {
    /// One seat's orders as records and the network hold them.
    type Wire: Serialize + DeserializeOwned;

    /// Reads the scenario `Name(...)`, and reports every mistake on the node that has it.
    fn read(scenario: Node<'_>, setup: &Setup) -> Option<Self>;

    /// The scenario as RON, with every default filled in. Reading it must give an equal scenario.
    fn write(&self) -> String;

    /// Orders in their stored form.
    fn to_wire(&self, orders: &Self::Orders) -> Self::Wire;

    /// Orders from their stored form. They are checked for legality afterwards.
    #[expect(clippy::wrong_self_convention, reason = "it makes orders, and mirrors `to_wire`")]
    fn from_wire(&self, wire: Self::Wire) -> Result<Self::Orders, Refusal>;

    /// Reads one seat's orders in an orders file; by default, their stored form written as RON.
    fn read_orders(&self, entry: Node<'_>) -> Option<Self::Orders> {
        entry.check(self.from_wire(entry.deserialize()?))
    }

    /// Reports what is wrong with an entry of an orders file in any position, before play begins.
    fn proofread(&self, _entry: Node<'_>) {}

    /// Reads and checks an entry of an orders file, which plays `seats`. By default the entry is
    /// the orders of the one that acts, or a list if several do.
    fn read_turn(
        game: &Match<Self>,
        entry: Node<'_>,
        seats: &[SeatId],
    ) -> Option<Vec<(SeatId, Self::Orders)>> {
        let acting: Vec<_> = game.acting().filter(|seat| seats.contains(seat)).collect();
        let parts: Vec<_> = if acting.len() == 1 { vec![entry] } else { entry.list()?.collect() };
        if parts.len() != acting.len() {
            entry.error(format!("expected the orders of {} players", acting.len()));
        }
        let mut turn = Vec::new();
        for (seat, part) in acting.into_iter().zip(parts) {
            let orders = game.rules().read_orders(part)?;
            if let Err(why) = game.check(seat, &orders) {
                part.error(format!("turn {}: {why}", game.next_turn()));
                return None;
            }
            turn.push((seat, orders));
        }
        Some(turn)
    }
}

/// Choices made before a match, which override the scenario file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The number of players, where the ruleset lets it vary.
    pub players: Option<u8>,
    /// Bounded or wrapping.
    pub edges: Option<Edges>,
    /// The planning time; 0 for no limit.
    pub planning_seconds: Option<u32>,
    /// Whether slow searches for warnings are wanted.
    pub lint: bool,
}

/// A turn's orders by player name, as records and the network hold them.
#[derive(Debug, Default, Serialize, serde::Deserialize)]
pub(crate) struct OrdersJson(BTreeMap<String, serde_json::Value>);

impl OrdersJson {
    pub fn of<R: Format>(rules: &R, turn: &Turn<R>) -> Self {
        let named = turn.orders.iter().map(|(seat, orders)| {
            (rules.header().player(*seat).to_owned(), Self::encode(rules, orders))
        });
        Self(named.collect())
    }

    pub fn into_orders<R: Format>(self, rules: &R) -> Result<Vec<(SeatId, R::Orders)>, Refusal> {
        self.0
            .into_iter()
            .map(|(player, json)| Ok((rules.header().find(&player)?, Self::decode(rules, json)?)))
            .collect()
    }

    pub fn encode<R: Format>(rules: &R, orders: &R::Orders) -> serde_json::Value {
        serde_json::json!(rules.to_wire(orders))
    }

    pub fn decode<R: Format>(rules: &R, json: serde_json::Value) -> Result<R::Orders, Refusal> {
        let wire = serde_json::from_value(json)
            .map_err(|error| Refusal::new(format!("the orders are malformed: {error}")))?;
        rules.from_wire(wire)
    }
}

/// A parsed file, and what has been found wrong with it so far.
pub(crate) struct Document {
    pub(super) source: Source,
    pub(super) tree: Vec<Value>,
    findings: RefCell<Vec<Finding>>,
}

impl Document {
    /// A scenario file, or the built-in scenario of that name.
    pub fn open(scenario: &Path) -> Result<Self, Error> {
        Self::parse(Source::scenario(scenario)?)
    }

    pub fn parse(source: Source) -> Result<Self, Error> {
        if source.text.starts_with("{\"format\":") && source.text.contains("\"check\":") {
            let error = Error::new(format!("{} is a record of a match", source.name));
            return Err(
                error.with_help("`replay` shows it, and `resume` or --resume plays on from it")
            );
        }
        match syntax::parse(&source.text) {
            Ok(tree) => Ok(Self { source, tree, findings: RefCell::default() }),
            Err(finding) => Err(Error::of(&source, vec![finding])),
        }
    }

    pub(super) fn root(&self) -> Node<'_> {
        Node { document: self, index: 0 }
    }

    pub(super) fn is_full(&self) -> bool {
        self.findings.borrow().len() >= MAX_FINDINGS
    }

    pub(super) fn note(&self, make: impl FnOnce() -> Finding) {
        if !self.is_full() {
            let finding = make();
            self.findings.borrow_mut().push(finding);
        }
    }

    pub(super) fn has_errors(&self) -> bool {
        self.findings.borrow().iter().any(|finding| finding.is_error)
    }

    pub(super) fn has_error_at(&self, node: Node<'_>) -> bool {
        let start = self.tree[node.index as usize].start as usize;
        self.findings.borrow().iter().any(|finding| finding.span.start == start)
    }

    /// The place among `known` of the scenario's ruleset.
    pub fn ruleset(&self, known: &[&str]) -> Result<usize, Error> {
        let known: Vec<_> = known.iter().copied().zip(0..).collect();
        if self.root().shape() == syntax::Shape::List {
            self.root().error_with(
                "this is a list, not a scenario",
                "an orders file is checked by `run --orders`",
            );
            return self.conclude(None);
        }
        self.conclude(self.root().variant("ruleset", &known))
    }

    pub fn scenario<R: Format>(&self, setup: &Setup) -> Result<R, Error> {
        self.ruleset(&[R::NAME])?;
        // A newer file may well have fields that are unknown here: that is not the cause to name.
        let fields = self.conclude(self.root().unchecked_fields("a scenario"))?;
        if let Some(node) = fields.get("format")
            && let Some(format) = node.number(1..=u32::MAX)
            && format > FORMAT
        {
            let message = format!(
                "this scenario is in format {format}, and the newest known here is {FORMAT}"
            );
            node.error_with(message, "open it with a newer Gridlock");
            return self.conclude(None);
        }
        self.conclude(R::read(self.root(), setup))
    }

    /// The warnings of a successful read, written out.
    pub fn warnings(&self) -> String {
        diagnostics::render(&self.source, self.findings.take())
    }

    /// `value`, unless reading it found errors.
    pub(super) fn conclude<T>(&self, value: Option<T>) -> Result<T, Error> {
        if !self.has_errors() {
            match value {
                Some(value) => return Ok(value),
                None => self.root().error("this cannot be read"),
            }
        }
        Err(Error::of(&self.source, self.findings.take()))
    }
}

impl Fields<'_> {
    /// A header from the `name` and `description` that every scenario takes.
    pub fn header(self, seats: Vec<Seat>) -> Header {
        let mut header =
            Header::new(self.need("name").and_then(Node::name).unwrap_or_default(), seats);
        header.description = self.get("description").and_then(Node::prose).unwrap_or_default();
        header
    }
}

/// `text` as a RON string.
pub(super) fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

/// `items`, separated by commas.
pub(super) fn commas(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// The fields that every written scenario begins with.
pub(super) fn write_header(header: &Header) -> String {
    format!(
        "format: {FORMAT}, name: {}, description: {}",
        quote(&header.name),
        quote(&header.description)
    )
}
