//! What the triggers ask of a team: it plays for every `Win` and against every `Lose`.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    grid::Cell,
    rules::{
        TeamId,
        tactics::{Battle, Condition, Effect, Tactics, Trigger, UnitId, Who},
    },
};

#[derive(Default)]
pub struct Objectives {
    /// Cells that any of its units should stand on.
    pub posts: Vec<Cell>,
    /// Cells that one of its units should reach.
    pub errands: BTreeMap<UnitId, Vec<Cell>>,
    /// Cells that an enemy must be kept from.
    pub gates: Vec<Cell>,
    /// Cells that one of its units, or with `None` any of them, must keep off.
    traps: BTreeSet<(Option<UnitId>, Cell)>,
    /// Enemies that must fall.
    pub quarry: BTreeSet<UnitId>,
    /// Its own units that must live.
    pub wards: BTreeSet<UnitId>,
}

/// What it means for a team if a trigger fires.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stake {
    Good,
    Bad,
}

impl Objectives {
    pub fn new(rules: &Tactics, battle: &Battle, team: TeamId) -> Self {
        let mut objectives = Self::default();
        // The units that the team's wins are about.
        let mut wanted = BTreeSet::<UnitId>::new();
        for trigger in rules.open_triggers(battle) {
            let Some(stake) = stake(trigger, team) else { continue };
            for condition in trigger.when.leaves() {
                objectives.add(rules, battle, team, stake, condition);
                if stake == Stake::Good {
                    wanted.extend(condition.units());
                }
            }
        }
        // A prisoner has to be freed before she can be brought home.
        let brings_one = |effect: &Effect| match effect {
            Effect::Arrive(units) => units.iter().any(|unit| wanted.contains(unit)),
            _ => false,
        };
        for trigger in rules.open_triggers(battle) {
            if stake(trigger, team).is_none() && trigger.then.iter().any(brings_one) {
                for condition in trigger.when.leaves() {
                    objectives.add(rules, battle, team, Stake::Good, condition);
                }
            }
        }
        objectives
    }

    fn add(
        &mut self,
        rules: &Tactics,
        battle: &Battle,
        team: TeamId,
        stake: Stake,
        condition: &Condition,
    ) {
        let is_own = |unit| rules.team(unit) == team;
        match (condition, stake) {
            (Condition::Dead(units), _) => {
                for &unit in units {
                    self.add_life(unit, is_own(unit), stake);
                }
            }
            (&Condition::Hurt(unit, _), _) => self.add_life(unit, is_own(unit), stake),
            (&Condition::At(Who::Unit(unit), ref cells), Stake::Good) if is_own(unit) => {
                self.errands.entry(unit).or_default().extend(cells);
                self.wards.insert(unit);
            }
            (&Condition::At(Who::Unit(unit), ref cells), Stake::Bad) if is_own(unit) => {
                self.traps.extend(cells.iter().map(|&cell| (Some(unit), cell)));
            }
            (&Condition::At(Who::Unit(unit), ref cells), Stake::Bad) => {
                self.quarry.insert(unit);
                self.gates.extend(cells);
            }
            (&Condition::At(Who::Team(side), ref cells), _) => match (side == team, stake) {
                (true, Stake::Good) => self.posts.extend(cells),
                (true, Stake::Bad) => self.traps.extend(cells.iter().map(|&cell| (None, cell))),
                (false, Stake::Bad) => self.gates.extend(cells),
                (false, Stake::Good) => {}
            },
            (&Condition::Held(zone), _) if !rules.holds(battle, condition) => {
                let zone = &rules.triggers.zones[zone];
                match (zone.team == team, stake) {
                    // Standing in an enemy's zone stops its count.
                    (true, Stake::Good) | (false, Stake::Bad) => self.posts.extend(&zone.cells),
                    (true, Stake::Bad) => {
                        self.traps.extend(zone.cells.iter().map(|&it| (None, it)))
                    }
                    (false, Stake::Good) => {}
                }
            }
            _ => {}
        }
    }

    /// Adds a unit whose death or wounds make a trigger fire.
    fn add_life(&mut self, unit: UnitId, is_own: bool, stake: Stake) {
        match (is_own, stake) {
            (true, Stake::Bad) => _ = self.wards.insert(unit),
            (false, Stake::Good) => _ = self.quarry.insert(unit),
            _ => {}
        }
    }

    pub fn has_traps(&self) -> bool {
        !self.traps.is_empty()
    }

    /// Whether that unit, or with `None` every one, must keep off `cell`.
    pub fn is_trap(&self, unit: Option<UnitId>, cell: Cell) -> bool {
        self.traps.contains(&(None, cell)) || self.traps.contains(&(unit, cell))
    }

    /// Whether the match may turn on the unit's life.
    pub fn is_vital(&self, unit: UnitId) -> bool {
        self.quarry.contains(&unit) || self.wards.contains(&unit)
    }
}

fn stake(trigger: &Trigger, team: TeamId) -> Option<Stake> {
    let mut stake = None;
    for effect in &trigger.then {
        match *effect {
            Effect::Lose(loser) if loser == team => return Some(Stake::Bad),
            Effect::Win(winner) if winner != team => return Some(Stake::Bad),
            Effect::Win(_) | Effect::Lose(_) => stake = Some(Stake::Good),
            _ => {}
        }
    }
    stake
}
