//! What a ruleset's files look like.

use std::collections::BTreeMap;

use serde::{Serialize, de::DeserializeOwned};

use super::Node;
use crate::{
    grid::Edges,
    report::Report,
    rules::{Match, Refusal, SeatId, Turn},
};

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
