//! Orders and queues with their units named, as records and the network hold them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    grid::{Cell, Direction, Offset},
    rules::{
        Refusal,
        tactics::{Action, Attack, Order, OrderQueue, Orders, Tactics, Target, UnitId},
    },
};

pub type WireOrders = BTreeMap<String, Vec<Command>>;

/// One item of a unit's list, shaped as in an orders file.
#[derive(Debug, Serialize, Deserialize)]
pub enum Command {
    Move(Direction),
    Melee(WireTarget),
    Shoot(WireTarget),
    Cast(String, WireTarget),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum WireTarget {
    Unit(String),
    Cell(i16, i16),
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
                "`{}` has a second {what}: one a round is allowed",
                rules.name(order.unit)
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

fn find_unit(rules: &Tactics, name: &str) -> Result<UnitId, Refusal> {
    rules.unit_named(name).ok_or_else(|| Refusal::new(format!("there is no unit `{name}`")))
}

impl Command {
    fn of(rules: &Tactics, attack: Attack) -> Self {
        let target = match attack.target {
            Target::Unit(unit) => WireTarget::Unit(rules.name(unit).into()),
            Target::Cell(offset) => WireTarget::Cell(offset.dx, offset.dy),
        };
        match attack.action {
            Action::Melee => Self::Melee(target),
            Action::Shoot => Self::Shoot(target),
            Action::Cast(spell) => Self::Cast(rules.spell(spell).name.clone(), target),
        }
    }

    fn resolve(self, rules: &Tactics) -> Result<Part, Refusal> {
        let (action, target) = match self {
            Self::Move(direction) => return Ok(Part::Step(direction)),
            Self::Melee(target) => (Action::Melee, target),
            Self::Shoot(target) => (Action::Shoot, target),
            Self::Cast(name, target) => {
                let spell = rules
                    .spell_named(&name)
                    .ok_or_else(|| Refusal::new(format!("there is no spell `{name}`")))?;
                (Action::Cast(spell), target)
            }
        };
        let target = match target {
            WireTarget::Unit(name) => Target::Unit(find_unit(rules, &name)?),
            WireTarget::Cell(dx, dy) => Target::Cell(Offset::new(dx, dy)),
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
        let mut order = Order::hold(find_unit(rules, &name)?);
        for command in commands {
            order = command.resolve(rules)?.add_to(order, rules)?;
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
}

impl SavedQueue {
    pub fn of(rules: &Tactics, unit: UnitId, queue: &OrderQueue) -> Self {
        Self {
            unit: rules.name(unit).into(),
            path: queue.path.iter().copied().collect(),
            attack: queue.attack.map(|attack| Command::of(rules, attack)),
            chase: queue.chase.map(|quarry| rules.name(quarry).into()),
        }
    }

    pub fn restore(self, rules: &Tactics) -> Result<(UnitId, OrderQueue), Refusal> {
        let attack = match self.attack.map(|command| command.resolve(rules)).transpose()? {
            Some(Part::Attack(attack)) => Some(attack),
            _ => None,
        };
        let path = self.path.into_iter().take_while(|&cell| rules.grid.contains(cell)).collect();
        let chase = self.chase.map(|name| find_unit(rules, &name)).transpose()?;
        Ok((find_unit(rules, &self.unit)?, OrderQueue { path, attack, chase }))
    }
}
