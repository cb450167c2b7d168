//! One round's orders as a file has them: an entry of an orders file, a prompt or a puzzle.

use super::{
    armies::MAX_UNITS,
    wire::{Command, Names},
};
use crate::{
    files::{checks::Entry, draft::Table, findings::Spot},
    rules::tactics::{Order, Orders, SpellId, Tactics, UnitId},
};

/// Gives the sound orders, and points at the part of each other one that is wrong, or that `check`
/// first objects to.
pub fn validate(
    rules: &Tactics,
    table: &Table<Vec<Command>>,
    check: impl Fn(&Order) -> Result<(), String>,
    spot: &Spot<'_>,
) -> Orders {
    let check_order = |Entry { name, value, key, spot }: Entry<'_, Vec<Command>>| {
        let mut order = Order::hold(find_unit(rules, &name, &key)?);
        for (spot, command) in spot.items(value) {
            let part = command.resolve(&InFile(rules, &spot)).ok()?;
            order = spot.check(part.add_to(order, rules))?;
            spot.check(check(&order))?;
        }
        Some(order)
    };
    spot.entries(table, MAX_UNITS, "unit").into_iter().filter_map(check_order).collect()
}

/// The unit whose `id` is at `spot`.
pub fn find_unit(rules: &Tactics, id: &str, spot: &Spot<'_>) -> Option<UnitId> {
    InFile(rules, spot).unit(id).ok()
}

/// Looks up names as people type them, and reports those that it cannot find.
struct InFile<'a>(&'a Tactics, &'a Spot<'a>);

impl Names for InFile<'_> {
    type Error = ();

    fn unit(&self, name: &str) -> Result<UnitId, ()> {
        let Self(rules, spot) = self;
        let name = spot.name(name).ok_or(())?;
        let ids = rules.names.iter().map(AsRef::as_ref);
        rules.unit_named(&name).ok_or_else(|| spot.unknown("unit", &name, ids))
    }

    fn spell(&self, name: &str) -> Result<SpellId, ()> {
        let Self(rules, spot) = self;
        let place = spot.reference("spell", name, rules.spells.iter().map(|it| it.name.as_str()));
        place.map(|place| SpellId(place as u8)).ok_or(())
    }
}
