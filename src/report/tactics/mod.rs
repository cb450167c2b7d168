//! Tactics in text and JSON.

mod json;
mod words;

use std::{collections::BTreeMap, fmt::Write as _};

use serde::Serialize;
use serde_json::Value;

pub(crate) use words::subjects;

use super::{Report, Tally, draw_grid, tally::KindTally};
use crate::rules::tactics::{Battle, Event, Tactics, UnitId, Victory};

impl Report for Tactics {
    fn state_json(&self, battle: &Battle) -> impl Serialize {
        json::state(self, battle)
    }

    fn event_json(&self, event: &Event) -> Value {
        json::event(self, event)
    }

    fn scenario_json(&self) -> Value {
        json::scenario(self)
    }

    fn narrate(&self, event: &Event) -> String {
        words::narrate(self, event)
    }

    fn picture(&self, battle: &Battle) -> String {
        let ids_fit = self.names.iter().all(|name| name.len() <= 3 && name.is_ascii());
        let label = |id: UnitId| match ids_fit {
            true => self.name(id).to_owned(),
            false => format!("{}{}", char::from(b'A' + self.owner(id).0), id.index() + 1),
        };
        let width = self.unit_ids().map(|id| label(id).len()).fold(2, usize::max);
        let mut text = draw_grid(&self.grid, width, |cell| {
            self.occupant(battle, cell).map(label).or_else(|| match &self.victory {
                Victory::Capture { bases, .. } if bases.contains_key(&cell) => Some("[]".into()),
                Victory::Breakout { exits, .. } if exits.binary_search(&cell).is_ok() => {
                    Some(">>".into())
                }
                _ => None,
            })
        });
        for seat in self.header.seat_ids() {
            const LISTED: usize = 12;
            let own = battle.units().filter(|&(id, _)| self.owner(id) == seat);
            let described = own.take(LISTED).map(|(id, unit)| {
                let (kind, alias) =
                    (self.kind(id), if ids_fit { String::new() } else { label(id) + "=" });
                format!("{alias}{} {} {}/{}", self.name(id), kind.name, unit.hp, kind.hp)
            });
            let mut units = described.collect::<Vec<_>>().join(", ");
            match battle.unit_count(seat) as usize {
                0 => units += "no units",
                all if all > LISTED => units += &format!(" and {} more", all - LISTED),
                _ => {}
            }
            let _ = write!(text, "\n  {}: {units}", self.header.player(seat));
        }
        match self.victory {
            Victory::Annihilation => text,
            Victory::Capture { .. } => {
                format!("{text}\n  [] is a base. {}", self.objective(battle))
            }
            Victory::Breakout { .. } => {
                format!("{text}\n  >> is an exit. {}", self.objective(battle))
            }
        }
    }

    fn tally(&self, events: &[Event], are_last: bool, tally: &mut Tally) {
        let mut kinds = BTreeMap::<&str, KindTally>::new();
        let kind = |unit: UnitId| self.kind(unit).name.as_str();
        for unit in self.unit_ids().filter(|_| are_last) {
            kinds.entry(kind(unit)).or_default().fielded += 1;
        }
        for event in events {
            let (unit, victim, damage) = match *event {
                Event::Struck { unit, victim, blow, hit: true, .. } => (unit, victim, blow.damage),
                Event::Affected { unit, victim, damage, .. } => (unit, victim, damage),
                Event::Died { unit, at } => {
                    kinds.entry(kind(unit)).or_default().died += 1;
                    *tally.deaths.entry(at).or_default() += 1;
                    continue;
                }
                _ => continue,
            };
            kinds.entry(kind(unit)).or_default().damage_dealt += u64::from(damage);
            kinds.entry(kind(victim)).or_default().damage_taken += u64::from(damage);
        }
        for (name, counts) in kinds {
            tally.kinds.entry(name.to_owned()).or_default().add(counts);
        }
        tally.grid.get_or_insert_with(|| self.grid.clone());
    }
}
