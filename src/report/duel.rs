//! The Duel in text and JSON.

use std::{fmt::Write as _, ops::RangeInclusive};

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{Report, count};
use crate::{
    grid::Cell,
    rules::duel::{Duel, Event, Fight, Item, RING, Symbol, Weapon},
};

#[derive(Serialize)]
struct State {
    pawn: Cell,
    distance: u8,
    hp: u32,
    zombie_hp: u32,
    grabbed: bool,
}

impl Duel {
    pub(crate) fn weapon_name(&self, weapon: u8) -> &str {
        &self.weapons[usize::from(weapon)].name
    }

    pub(crate) fn item_name(&self, item: u8) -> &str {
        &self.items[usize::from(item)].name
    }

    /// A weapon with its numbers and the shots it has left.
    pub(crate) fn describe_weapon(&self, fight: &Fight, index: usize) -> String {
        let weapon = &self.weapons[index];
        let distances = self.distances(&weapon.range);
        let mut text = format!("{}: {} damage at {distances}", weapon.name, weapon.damage);
        if weapon.shots.is_some() {
            let _ = write!(text, ", {}", count(fight.shots[index], "shot"));
        }
        text
    }

    /// Everything in the backpack, with its numbers.
    pub(crate) fn describe_backpack(&self, fight: &Fight) -> Vec<String> {
        let mut lines = Vec::new();
        for index in 0..self.weapons.len() {
            if index != usize::from(fight.in_hand) {
                lines.push(self.describe_weapon(fight, index));
            }
        }
        for (item, left) in self.items.iter().zip(fight.items) {
            if left > 0 {
                lines.push(format!("{left} x {}", self.describe_item(item)));
            }
        }
        lines
    }

    fn describe_item(&self, item: &Item) -> String {
        let mut effects = Vec::new();
        if item.heal > 0 {
            effects.push(format!("heals {}", item.heal));
        }
        if item.damage > 0 {
            effects.push(format!("{} damage at {}", item.damage, self.distances(&item.range)));
        }
        format!("{}: {}", item.name, effects.join(", "))
    }

    fn distances(&self, range: &RangeInclusive<u8>) -> String {
        match (*range.start(), *range.end()) {
            (0, far) if far >= self.track => "any distance".into(),
            (near, far) if near == far => format!("distance {near}"),
            (near, far) => format!("distance {near} to {far}"),
        }
    }
}

impl Report for Duel {
    fn state_json(&self, fight: &Fight) -> impl Serialize {
        let Fight { pawn, distance, hp, zombie_hp, grabbed, .. } = *fight;
        State { pawn, distance, hp, zombie_hp, grabbed }
    }

    fn standing_json(&self, fight: &Fight) -> Map<String, Value> {
        let shots = self.weapons.iter().zip(fight.shots).map(|(it, left)| it.shots.map(|_| left));
        Map::from_iter([
            ("in_hand".into(), fight.in_hand.into()),
            ("shots".into(), shots.collect()),
            ("items".into(), fight.items[..self.items.len()].into()),
        ])
    }

    fn scenario_json(&self) -> Value {
        let ends = |range: &RangeInclusive<u8>| [*range.start(), *range.end()];
        let weapons = self.weapons.iter().map(|Weapon { name, damage, range, shots }| {
            json!({ "name": name, "damage": damage, "range": ends(range), "shots": shots })
        });
        let items = self.items.iter().map(|Item { name, count, heal, damage, range }| {
            json!({ "name": name, "count": count, "heal": heal, "damage": damage, "range": ends(range) })
        });
        let ring = RING
            .map(|at| json!({ "at": at, "action": self.action(at), "symbol": self.symbol(at, 0) }));
        json!({
            "ring": ring,
            "track": self.track,
            "max_hp": self.max_hp,
            "zombie_hp": self.zombie_hp,
            "hit_damage": self.hit_damage,
            "grab_damage": self.grab_damage,
            "turn_limit": self.turn_limit,
            "weapons": weapons.collect::<Value>(),
            "items": items.collect::<Value>(),
        })
    }

    fn event_json(&self, event: &Event) -> Value {
        let name = |weapon| self.weapon_name(weapon);
        match *event {
            Event::Landed { on, action } => {
                json!({ "type": "landed", "on": on, "action": format!("{action:?}") })
            }
            Event::Shifted { distance } => json!({ "type": "shifted", "distance": distance }),
            Event::Attacked { weapon, damage } => {
                json!({ "type": "attacked", "weapon": name(weapon), "damage": damage })
            }
            Event::OutOfRange { weapon } => {
                json!({ "type": "out_of_range", "weapon": name(weapon) })
            }
            Event::OutOfShots { weapon } => {
                json!({ "type": "out_of_shots", "weapon": name(weapon) })
            }
            Event::Equipped { weapon } => json!({ "type": "equipped", "weapon": name(weapon) }),
            Event::Used { item, healed, damage } => {
                json!({ "type": "used", "item": self.item_name(item), "healed": healed, "damage": damage })
            }
            Event::BrokeFree => json!({ "type": "broke_free" }),
            Event::Approached { distance, .. } => {
                json!({ "type": "approached", "distance": distance })
            }
            Event::Mauled { damage, grabbed } => {
                json!({ "type": "mauled", "damage": damage, "grabbed": grabbed })
            }
            Event::Waited => json!({ "type": "waited" }),
        }
    }

    fn picture(&self, fight: &Fight) -> String {
        let mut text = String::new();
        for cell in self.grid.cells() {
            let label = match (self.action(cell), self.symbol(cell, fight.turns_played)) {
                (Some(action), Some(symbol)) => format!("{action:?}, {symbol:?}"),
                _ => "(token)".into(),
            };
            let pawn = if cell == fight.pawn { '*' } else { ' ' };
            let _ = if cell.x == 2 {
                writeln!(text, "  {pawn}{label}")
            } else {
                write!(text, "  {pawn}{label:<17}")
            };
        }
        let track: Vec<_> = (0..=self.track)
            .map(|cell| match cell {
                _ if cell == fight.distance => "Z",
                0 => "X",
                _ => ".",
            })
            .collect();
        let grabbed = if fight.grabbed { ", grabbed" } else { "" };
        format!(
            "{text}\n  Track: {}\n  You: {} hp{grabbed}. Zombie: {} hp.\n  In hand: {}\n  Backpack: {}",
            track.join(" "),
            fight.hp,
            fight.zombie_hp,
            self.describe_weapon(fight, fight.in_hand.into()),
            self.describe_backpack(fight).join("; "),
        )
    }

    fn narrate(&self, event: &Event) -> String {
        let name = |weapon| self.weapon_name(weapon);
        match *event {
            Event::Landed { on, action } => format!("The pawn jumps to {action:?} at {on}."),
            Event::Shifted { distance } => format!("You make the distance {distance}."),
            Event::Attacked { weapon, damage } => {
                format!("Your {} deals {damage} damage.", name(weapon))
            }
            Event::OutOfRange { weapon } => {
                format!("The zombie is out of range of your {}.", name(weapon))
            }
            Event::OutOfShots { weapon } => format!("Your {} has no shots left.", name(weapon)),
            Event::Equipped { weapon } => format!("You take the {} in hand.", name(weapon)),
            Event::Used { item, healed, damage: 0 } => {
                format!("The {} heals {healed}.", self.item_name(item))
            }
            Event::Used { item, healed: 0, damage } => {
                format!("The {} deals {damage} damage.", self.item_name(item))
            }
            Event::Used { item, healed, damage } => {
                format!("The {} heals {healed} and deals {damage} damage.", self.item_name(item))
            }
            Event::BrokeFree => "You kick free of the grab.".into(),
            Event::Approached { symbol, distance } => {
                let gait = if symbol == Symbol::Filled { "runs" } else { "walks" };
                match distance {
                    0 => format!("The zombie {gait} onto X."),
                    _ => format!("The zombie {gait} to distance {distance}."),
                }
            }
            Event::Mauled { damage, grabbed: true } => {
                format!("The zombie grabs you for {damage} damage.")
            }
            Event::Mauled { damage, .. } => format!("The zombie hits you for {damage} damage."),
            Event::Waited => "The zombie waits.".into(),
        }
    }
}
