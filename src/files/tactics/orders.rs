//! An entry of a Tactics orders file.

use super::{armies::MAX_UNITS, wire::Part};
use crate::{
    files::{Node, fields::Entry},
    grid::{Direction, Offset},
    rules::tactics::{Action, Order, Orders, SpellId, Tactics, Target, UnitId},
};

const DIRECTIONS: [(&str, Direction); 8] = [
    ("North", Direction::North),
    ("NorthEast", Direction::NorthEast),
    ("East", Direction::East),
    ("SouthEast", Direction::SouthEast),
    ("South", Direction::South),
    ("SouthWest", Direction::SouthWest),
    ("West", Direction::West),
    ("NorthWest", Direction::NorthWest),
];

#[derive(Clone, Copy)]
enum Verb {
    Move,
    Melee,
    Shoot,
    Cast,
}

const VERBS: [(&str, Verb); 4] =
    [("Move", Verb::Move), ("Melee", Verb::Melee), ("Shoot", Verb::Shoot), ("Cast", Verb::Cast)];

#[derive(Clone, Copy)]
enum TargetKind {
    Unit,
    Cell,
}

const TARGET_KINDS: [(&str, TargetKind); 2] =
    [("Unit", TargetKind::Unit), ("Cell", TargetKind::Cell)];

/// Reads the orders, and points at the part of each that `check` first objects to.
pub fn read(
    rules: &Tactics,
    entry: Node<'_>,
    check: impl Fn(&Order) -> Result<(), String>,
) -> Option<Orders> {
    let entries = entry.entries(MAX_UNITS, "unit")?;
    Some(entries.iter().filter_map(|entry| read_order(rules, entry, &check)).collect())
}

fn read_order(
    rules: &Tactics,
    entry: &Entry<'_>,
    check: impl Fn(&Order) -> Result<(), String>,
) -> Option<Order> {
    let parts = entry.value.list()?;
    let mut order = Order::hold(read_unit(rules, entry.key)?);
    for node in parts {
        let part = read_part(rules, node)?;
        order = node.check(part.add_to(order, rules))?;
        node.check(check(&order))?;
    }
    Some(order)
}

fn read_unit(rules: &Tactics, node: Node<'_>) -> Option<UnitId> {
    let name = node.name()?;
    let unit = rules.unit_named(&name);
    if unit.is_none() {
        node.unknown("unit", &name, rules.names.iter().map(AsRef::as_ref));
    }
    unit
}

fn read_part(rules: &Tactics, node: Node<'_>) -> Option<Part> {
    let (action, target) = match node.variant("order", &VERBS)? {
        Verb::Move => {
            let [direction] = node.tuple("Move(direction)")?;
            return direction.keyword("direction", &DIRECTIONS).map(Part::Step);
        }
        Verb::Melee => {
            let [target] = node.tuple("Melee(target)")?;
            (Action::Melee, target)
        }
        Verb::Shoot => {
            let [target] = node.tuple("Shoot(target)")?;
            (Action::Shoot, target)
        }
        Verb::Cast => {
            let [name, target] = node.tuple("Cast(\"name\", target)")?;
            let spell = name.reference("spell", rules.spells.iter().map(|it| it.name.as_str()))?;
            (Action::Cast(SpellId(spell as u8)), target)
        }
    };
    Some(Part::Attack(action.at(read_target(rules, target)?)))
}

fn read_target(rules: &Tactics, node: Node<'_>) -> Option<Target> {
    if node.head().is_empty() {
        return node.mismatch("`Unit(\"id\")` or `Cell(dx, dy)`");
    }
    match node.variant("target", &TARGET_KINDS)? {
        TargetKind::Unit => {
            let [name] = node.tuple("Unit(\"id\")")?;
            read_unit(rules, name).map(Target::Unit)
        }
        TargetKind::Cell => {
            let [dx, dy] = node.tuple("Cell(dx, dy)")?.map(|it| it.number(-i16::MAX..=i16::MAX));
            Some(Target::Cell(Offset::new(dx?, dy?)))
        }
    }
}
