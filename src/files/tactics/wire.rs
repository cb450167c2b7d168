//! Orders and queues with their units named, as records and the network hold them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    grid::{Cell, Direction, Offset},
    rules::{
        Refusal,
        tactics::{Action, Attack, Order, OrderQueue, Orders, SpellId, Tactics, Target, UnitId},
    },
};

pub type WireOrders = BTreeMap<String, Vec<Command>>;

/// One item of a unit's list, shaped as in an orders file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "an order")]
pub enum Command {
    // First, because its blank is no order at all, which a blank `Move` would be.
    Cast(String, WireTarget),
    Melee(WireTarget),
    Move(Direction),
    Shoot(WireTarget),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a target")]
pub enum WireTarget {
    Unit(String),
    Cell(i16, i16),
    Nearest,
}

/// Half of an order.
pub enum Part {
    Step(Direction),
    Attack(Attack),
}

impl Part {
    pub fn add_to(self, order: Order, rules: &Tactics) -> Result<Order, Refusal> {
        let twice = |what| {
            Err(Refusal::new(format!(
                "{} has a second {what}: one a round is allowed",
                rules.mention(order.unit)
            )))
        };
        match self {
            Self::Step(_) if order.step.is_some() => twice("move"),
            Self::Attack(_) if order.attack.is_some() => twice("attack"),
            Self::Step(direction) => Ok(order.moving(direction)),
            Self::Attack(attack) => Ok(order.attacking(attack)),
        }
    }
}

/// Where the names in orders are looked up.
pub trait Names {
    type Error;

    fn unit(&self, name: &str) -> Result<UnitId, Self::Error>;
    fn spell(&self, name: &str) -> Result<SpellId, Self::Error>;
}

/// Looks up names exactly as they are stored.
struct Stored<'a>(&'a Tactics);

impl Names for Stored<'_> {
    type Error = Refusal;

    fn unit(&self, name: &str) -> Result<UnitId, Refusal> {
        self.0.unit_named(name).ok_or_else(|| Refusal::new(format!("there is no unit `{name}`")))
    }

    fn spell(&self, name: &str) -> Result<SpellId, Refusal> {
        self.0.spell_named(name).ok_or_else(|| Refusal::new(format!("there is no spell `{name}`")))
    }
}

impl Command {
    fn of(rules: &Tactics, attack: Attack) -> Self {
        let target = match attack.target {
            Target::Unit(unit) => WireTarget::Unit(rules.name(unit).into()),
            Target::Cell(offset) => WireTarget::Cell(offset.dx, offset.dy),
            Target::Nearest => WireTarget::Nearest,
        };
        match attack.action {
            Action::Melee => Self::Melee(target),
            Action::Shoot => Self::Shoot(target),
            Action::Cast(spell) => Self::Cast(rules.spell(spell).name.clone(), target),
        }
    }

    pub(super) fn resolve<N: Names>(&self, names: &N) -> Result<Part, N::Error> {
        let (action, target) = match self {
            Self::Move(direction) => return Ok(Part::Step(*direction)),
            Self::Melee(target) => (Action::Melee, target),
            Self::Shoot(target) => (Action::Shoot, target),
            Self::Cast(name, target) => (Action::Cast(names.spell(name)?), target),
        };
        let target = match target {
            WireTarget::Unit(name) => Target::Unit(names.unit(name)?),
            WireTarget::Cell(dx, dy) => Target::Cell(Offset::new(*dx, *dy)),
            WireTarget::Nearest => Target::Nearest,
        };
        Ok(Part::Attack(action.at(target)))
    }
}

pub fn encode(rules: &Tactics, orders: &Orders) -> WireOrders {
    let mut wire = WireOrders::new();
    for order in orders.iter() {
        let mut commands = Vec::new();
        if let Some(step) = order.step {
            commands.push(Command::Move(step));
        }
        if let Some(attack) = order.attack {
            commands.push(Command::of(rules, attack));
        }
        wire.insert(rules.name(order.unit).to_owned(), commands);
    }
    wire
}

pub fn decode(rules: &Tactics, wire: WireOrders) -> Result<Orders, Refusal> {
    let mut orders = Vec::new();
    for (name, commands) in wire {
        let mut order = Order::hold(Stored(rules).unit(&name)?);
        for command in commands {
            order = command.resolve(&Stored(rules))?.add_to(order, rules)?;
        }
        orders.push(order);
    }
    Ok(Orders::from_iter(orders))
}

/// One unit's queued orders in a save.
#[derive(Debug, Serialize, Deserialize)]
pub struct SavedQueue {
    unit: String,
    path: Vec<Cell>,
    attack: Option<Command>,
    chase: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    holds_fire: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    engages: bool,
}

impl SavedQueue {
    pub fn of(rules: &Tactics, unit: UnitId, queue: &OrderQueue) -> Self {
        Self {
            unit: rules.name(unit).into(),
            path: queue.path.iter().copied().collect(),
            attack: queue.attack.map(|attack| Command::of(rules, attack)),
            chase: queue.chase.map(|quarry| rules.name(quarry).into()),
            holds_fire: queue.holds_fire,
            engages: queue.engages,
        }
    }

    pub fn restore(self, rules: &Tactics) -> Result<(UnitId, OrderQueue), Refusal> {
        let attack = match self.attack.map(|command| command.resolve(&Stored(rules))).transpose()? {
            Some(Part::Attack(attack)) => Some(attack),
            _ => None,
        };
        let path = self.path.into_iter().take_while(|&cell| rules.grid.contains(cell)).collect();
        let chase = self.chase.map(|name| Stored(rules).unit(&name)).transpose()?;
        let Self { holds_fire, engages, .. } = self;
        Ok((
            Stored(rules).unit(&self.unit)?,
            OrderQueue { path, attack, chase, holds_fire, engages },
        ))
    }
}
