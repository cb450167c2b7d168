//! An entry of a Tactics orders file.

use super::{armies::MAX_UNITS, wire::Part};
use crate::{
    files::Node,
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

/// Reads the orders, and points at the part of each that `check` first objects to.
pub fn read(
    rules: &Tactics,
    entry: Node<'_>,
    check: impl Fn(&Order) -> Result<(), String>,
) -> Option<Orders> {
    let orders = entry.entries(MAX_UNITS, "unit")?.into_iter().filter_map(|entry| {
        entry.value.list()?.try_fold(Order::hold(read_unit(rules, entry.key)?), |order, node| {
            let order = node.check(read_part(rules, node)?.add_to(order, rules))?;
            node.check(check(&order)).map(|()| order)
        })
    });
    Some(orders.collect())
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
    const VERBS: [(&str, Option<Action>); 4] = [
        ("Move", None),
        ("Melee", Some(Action::Melee)),
        ("Shoot", Some(Action::Shoot)),
        ("Cast", Some(Action::Cast(SpellId(0)))),
    ];
    let (action, target) = match node.variant("order", &VERBS)? {
        None => {
            let [direction] = node.tuple("Move(direction)")?;
            return direction.keyword("direction", &DIRECTIONS).map(Part::Step);
        }
        Some(Action::Cast(_)) => {
            let [name, target] = node.tuple("Cast(\"name\", target)")?;
            let spell = name.reference("spell", rules.spells.iter().map(|it| it.name.as_str()))?;
            (Action::Cast(SpellId(spell as u8)), target)
        }
        Some(action) => (action, node.tuple::<1>(&format!("{action:?}(target)"))?[0]),
    };
    Some(Part::Attack(action.at(read_target(rules, target)?)))
}

fn read_target(rules: &Tactics, node: Node<'_>) -> Option<Target> {
    if node.head().is_empty() {
        return node.mismatch("`Unit(\"id\")` or `Cell(dx, dy)`");
    }
    if node.variant("target", &[("Unit", true), ("Cell", false)])? {
        let [name] = node.tuple("Unit(\"id\")")?;
        return read_unit(rules, name).map(Target::Unit);
    }
    let [dx, dy] = node.tuple("Cell(dx, dy)")?.map(|it| it.number(-i16::MAX..=i16::MAX));
    Some(Target::Cell(Offset::new(dx?, dy?)))
}
