//! The reveal: a round's events, laid out in time.
//!
//! Both sides' orders appear; everyone moves; the blows land; the dead fall. The script is made
//! once from the events, and each frame is then a function of the script and the time.

mod cues;
mod effects;
mod poses;
mod spells;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use bevy::prelude::*;

pub use effects::draw as draw_effects;

use super::looks::Magic;
use crate::{
    client::board::{centre, vector},
    grid::Cell,
    report::subjects,
    rules::tactics::{Action, Attack, Battle, Event, Obstacle, Tactics, Target, UnitId},
};

const WIND_UP: f32 = 0.24;
const STRIKE: f32 = 0.09;
const FLIGHT: f32 = 0.34;
/// Everything about a blow stands still for this long as it lands.
const FREEZE: f32 = 0.08;
/// Few blows land this far apart, and any number within `VOLLEY`.
const BEAT: f32 = 0.36;
const VOLLEY: f32 = 1.3;
const FALL: f32 = 1.0;
/// Of a line that stops, only so many stop one after the other.
const LONGEST_CHAIN: usize = 6;

#[derive(Default)]
pub struct Script {
    /// When the moves start and end, when the dead fall, and when it is over.
    moving: f32,
    moved: f32,
    falling: f32,
    pub end: f32,
    steps: BTreeMap<UnitId, Step>,
    /// By attacker.
    blows: BTreeMap<UnitId, Blow>,
    /// By victim.
    wounds: BTreeMap<UnitId, Vec<Wound>>,
    exits: BTreeMap<UnitId, Exit>,
    pub arrivals: BTreeMap<UnitId, Cell>,
    /// Whether a trigger has decided something.
    has_news: bool,
}

#[derive(Clone, Copy)]
struct Step {
    way: Vec2,
    gait: Gait,
}

#[derive(Clone, Copy, PartialEq)]
enum Gait {
    Walk,
    Swap,
    /// It loses the cell.
    Bounce,
    /// It is barred, by a unit or by the ground.
    Stall(Option<UnitId>),
}

struct Blow {
    from: Vec2,
    /// To where it is aimed.
    way: Vec2,
    kind: BlowKind,
    impact: f32,
    /// Whether the dice made it miss.
    misses: bool,
    /// Whether it has a hand in a death.
    kills: bool,
}

enum BlowKind {
    Melee {
        percent: u32,
        /// Whether the speed is the attacker's own, and not only its victim's.
        has_run_up: bool,
    },
    /// With the target that has stepped away, if it was aimed at a unit.
    Air(Option<UnitId>),
    Shot {
        drift: Vec2,
        finds_a_unit: bool,
        percent: u32,
    },
    Misfire,
    Spell {
        magic: Magic,
        cells: Vec<Cell>,
    },
}

#[derive(Clone, Copy)]
struct Wound {
    /// `None` for the terrain.
    by: Option<UnitId>,
    damage: u32,
    heal: u32,
    is_miss: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Exit {
    Dies,
    /// The death of what cannot move.
    Crumbles,
    Leaves,
}

impl Blow {
    fn release(&self) -> f32 {
        let flies = matches!(self.kind, BlowKind::Shot { .. } | BlowKind::Spell { .. });
        self.impact - if flies { FLIGHT } else { STRIKE }
    }
}

impl Script {
    pub fn new(rules: &Tactics, before: &Battle, events: &[Event]) -> Self {
        let mut writer = Writer { rules, before, moved: BTreeMap::new(), script: Self::default() };
        for event in events {
            writer.add_movement(event);
            writer.add_attack(event);
            writer.add_outcome(event);
        }
        writer.script.set_times();
        writer.script
    }

    fn set_times(&mut self) {
        let is_quiet = self.blows.is_empty() && self.steps.values().all(|it| it.gait == Gait::Walk);
        self.moving = if is_quiet { 0.25 } else { 0.6 };
        let walk = if is_quiet { 0.4 } else { 0.55 };
        self.moved = self.moving + if self.steps.is_empty() { 0.0 } else { walk };

        // Those that hurt nobody come first, and those that kill come last.
        let mut weights: BTreeMap<UnitId, _> = self.blows.keys().map(|&it| (it, None)).collect();
        for (victim, wounds) in &self.wounds {
            for by in wounds.iter().filter(|wound| !wound.is_miss).filter_map(|wound| wound.by) {
                weights.insert(by, Some((self.dies(*victim), *victim)));
            }
        }
        let mut order: Vec<_> = weights.into_iter().collect();
        order.sort_by_key(|&(_, weight)| weight);
        // Those that hurt nobody need less of the stage.
        let beats = |weight: Option<_>| if weight.is_some() { 1.0 } else { 0.4 };
        let gap = BEAT.min(VOLLEY / order.iter().map(|&(_, it)| beats(it)).sum::<f32>());
        let (mut last, mut next) = (self.moved, self.moved + FLIGHT);
        for (unit, weight) in order {
            (last, next) = (next, next + gap * beats(weight));
            let kills = weight.is_some_and(|(kills, _)| kills);
            self.blows.entry(unit).and_modify(|blow| (blow.impact, blow.kills) = (last, kills));
        }

        let is_eventful = !self.blows.is_empty() || !self.wounds.is_empty();
        self.falling = last + if is_eventful { 0.4 } else { 0.0 };
        let has_ending = !self.exits.is_empty() || !self.arrivals.is_empty();
        self.end = self.falling
            + if has_ending {
                FALL
            } else if is_eventful {
                0.3
            } else {
                0.02
            };
    }

    /// The parts that this round has, each with its start.
    pub fn acts(&self) -> Vec<(f32, &'static str)> {
        let has_deaths = self.dead().next().is_some();
        let acts = [
            (true, 0.0, "Orders revealed"),
            (!self.steps.is_empty(), self.moving, "Everyone moves"),
            (!self.blows.is_empty(), self.moved, "Blows land"),
            (has_deaths, self.falling, "The dead fall"),
        ];
        acts.into_iter().filter(|act| act.0).map(|(_, start, name)| (start, name)).collect()
    }

    /// How many attacks are seen to come to nothing.
    pub fn misses(&self) -> usize {
        use BlowKind::*;
        let is_wasted =
            |kind: &_| matches!(kind, Air(_) | Misfire | Shot { finds_a_unit: false, .. });
        self.blows.values().filter(|blow| blow.misses || is_wasted(&blow.kind)).count()
    }

    /// How many wounds and healings are felt.
    pub fn hits(&self) -> usize {
        self.wounds.values().flatten().filter(|wound| !wound.is_miss).count()
    }

    fn dies(&self, unit: UnitId) -> bool {
        self.exits.get(&unit).is_some_and(|&exit| exit != Exit::Leaves)
    }

    fn dead(&self) -> impl Iterator<Item = UnitId> {
        self.exits.keys().copied().filter(|&unit| self.dies(unit))
    }

    /// When a wound shows.
    fn time_of(&self, wound: &Wound) -> f32 {
        wound.by.and_then(|by| self.blows.get(&by)).map_or(self.moved, |blow| blow.impact)
    }

    fn wounds_by(&self, unit: UnitId, time: f32) -> impl Iterator<Item = &Wound> + Clone {
        self.wounds.get(&unit).into_iter().flatten().filter(move |it| self.time_of(it) <= time)
    }

    /// Healing less damage, as far as it has been shown.
    pub fn hp_change(&self, unit: UnitId, time: f32) -> i64 {
        self.wounds_by(unit, time).map(|it| i64::from(it.heal) - i64::from(it.damage)).sum()
    }

    /// How many units of its line have stopped ahead of one that stalls.
    fn place_in_chain(&self, unit: UnitId) -> usize {
        let ahead = |unit: &UnitId| match self.steps.get(unit)?.gait {
            Gait::Stall(other) => other.filter(|other| self.steps.contains_key(other)),
            _ => None,
        };
        std::iter::successors(ahead(&unit), ahead).take(LONGEST_CHAIN).count()
    }
}

struct Writer<'a> {
    rules: &'a Tactics,
    before: &'a Battle,
    moved: BTreeMap<UnitId, Cell>,
    script: Script,
}

impl Writer<'_> {
    fn origin(&self, unit: UnitId) -> Option<Cell> {
        Some(self.before.unit(unit)?.at)
    }

    /// Once everyone has moved.
    fn cell(&self, unit: UnitId) -> Cell {
        self.moved.get(&unit).copied().or(self.origin(unit)).unwrap_or_default()
    }

    /// The short way, which may lead across the seam.
    fn way(&self, from: Cell, to: Cell) -> Vec2 {
        vector(self.rules.grid.offset(from, to))
    }

    fn add_movement(&mut self, event: &Event) {
        let (unit, way, gait) = match *event {
            Event::Moved { unit, from, to, swapped_with } => {
                self.moved.insert(unit, to);
                (
                    unit,
                    self.way(from, to),
                    if swapped_with.is_some() { Gait::Swap } else { Gait::Walk },
                )
            }
            Event::LostContest { unit, at, cell, .. } => (unit, self.way(at, cell), Gait::Bounce),
            Event::Blocked { unit, toward, by: Obstacle::Unit(other), .. } => {
                (unit, vector(toward), Gait::Stall(Some(other)))
            }
            Event::Blocked { unit, toward, .. } => (unit, vector(toward), Gait::Stall(None)),
            _ => return,
        };
        self.script.steps.insert(unit, Step { way, gait });
    }

    fn add_attack(&mut self, event: &Event) {
        let (unit, aim, kind) = match *event {
            Event::Struck { unit, victim, action: Action::Melee, blow, .. } => {
                let has_run_up = self.moved.contains_key(&unit);
                (unit, self.cell(victim), BlowKind::Melee { percent: blow.percent, has_run_up })
            }
            Event::Shot { unit, aimed, drift, victim, .. } => {
                let (drift, finds_a_unit) = (vector(drift), victim.is_some());
                (unit, aimed, BlowKind::Shot { drift, finds_a_unit, percent: 100 })
            }
            Event::Misfired { unit, .. } => (unit, self.cell(unit), BlowKind::Misfire),
            Event::Cast { unit, spell, cell } => {
                let cells = self.rules.spell_cells(spell, cell).collect();
                (unit, cell, BlowKind::Spell { magic: Magic::of(self.rules.spell(spell)), cells })
            }
            Event::Fizzled { unit, attack, .. } => match self.vacated_cell(unit, attack) {
                Some(cell) => (unit, cell, BlowKind::Air(subjects(event)[1])),
                None => return,
            },
            _ => return,
        };
        let from = self.cell(unit);
        let (from, way) = (centre(from), self.way(from, aim));
        let blow = Blow { from, way, kind, impact: 0.0, misses: false, kills: false };
        self.script.blows.insert(unit, blow);
    }

    /// Where an attack that came to nothing would have landed, had its target stood still. One
    /// that only waited for an enemy that never came is not worth showing.
    fn vacated_cell(&self, unit: UnitId, attack: Attack) -> Option<Cell> {
        let (grid, from) = (&self.rules.grid, self.cell(unit));
        let cell = match attack.target {
            Target::Unit(other) if self.moved.contains_key(&other) => self.origin(other)?,
            Target::Cell(offset) => grid.shift(from, offset)?,
            _ => return None,
        };
        let reach = self.rules.reach(self.rules.kind(unit), attack.action)?;
        if cell == from
            && let Target::Unit(other) = attack.target
        {
            // It has followed its target onto that cell, and swings after it.
            return grid.shift(from, grid.offset(cell, self.cell(other)));
        }
        reach.covers(grid.distance(from, cell)).then_some(cell)
    }

    fn add_outcome(&mut self, event: &Event) {
        let script = &mut self.script;
        let mut wound = |victim, by, damage, heal, is_miss| {
            script.wounds.entry(victim).or_default().push(Wound { by, damage, heal, is_miss });
        };
        match *event {
            Event::Struck { unit, victim, blow, hit, .. } => {
                wound(victim, Some(unit), if hit { blow.damage } else { 0 }, 0, !hit);
                if let Some(shown) = script.blows.get_mut(&unit) {
                    shown.misses = !hit;
                    if let BlowKind::Shot { percent, .. } = &mut shown.kind {
                        *percent = blow.percent;
                    }
                }
            }
            Event::Affected { unit, victim, damage, heal, .. } => {
                wound(victim, Some(unit), damage, heal, false);
            }
            Event::Exposed { unit, damage, heal, .. } => wound(unit, None, damage, heal, false),
            Event::Died { unit, .. } => {
                let exit = if self.rules.kind(unit).moves { Exit::Dies } else { Exit::Crumbles };
                script.exits.insert(unit, exit);
            }
            Event::Escaped { unit, .. } => _ = script.exits.insert(unit, Exit::Leaves),
            Event::Arrived { unit, at } => _ = script.arrivals.insert(unit, at),
            Event::Decided { .. } => script.has_news = true,
            Event::Captured { team } | Event::Defeated { team } => {
                script.has_news = true;
                for (id, _) in self.before.units().filter(|&(id, _)| self.rules.team(id) == team) {
                    script.exits.entry(id).or_insert(Exit::Leaves);
                }
            }
            _ => {}
        }
    }
}
