//! What a scenario asks of a team: places to reach or guard, and units to kill or protect.

use std::{
    cell::OnceCell,
    collections::{BTreeMap, BTreeSet},
};

use crate::{
    grid::{Cell, DistanceField, Distances, Grid},
    rules::{
        TeamId,
        tactics::{Battle, Condition, Effect, Tactics, Trigger, UnitId, Victory, Who},
    },
};

/// The cells that a team's searches for errands may cover. Further errands go as the crow flies.
const MAX_SEARCHED: usize = 1 << 21;
/// The most places, wanted all at once, that each get a unit sent to them.
const MAX_DETACHED: usize = 16;
/// The most cells of such a place by which the nearest unit is chosen.
const MAX_CELLS_COMPARED: usize = 16;

#[derive(Default)]
pub struct Goals<'a> {
    /// Where any of its units can win.
    pub shared: Option<Place<'a>>,
    /// Where one of its units has to go.
    pub errands: BTreeMap<UnitId, Place<'a>>,
    /// Where an enemy can win.
    pub home: Option<Place<'a>>,
    /// Cells that one of its units, or with `None` any of them, must keep off.
    traps: BTreeSet<(Option<UnitId>, Cell)>,
    /// Enemies that must fall.
    pub quarry: BTreeSet<UnitId>,
    /// Its own units that must live.
    pub wards: BTreeSet<UnitId>,
}

/// Some cells, of which any will do.
pub struct Place<'a> {
    grid: &'a Grid,
    pub cells: Vec<Cell>,
    pub demand: Demand,
    /// `None` where a search of the map would cost too much.
    steps: Option<OnceCell<Distances>>,
}

/// What it takes to win at a place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Demand {
    /// That a unit arrives.
    Arrive,
    /// That so many leave by it in all.
    Escape(u32),
    /// That it is stood on for so many rounds in a row. It is that team's base.
    Capture(TeamId, u32),
    /// That it is held, with no enemy on it. It is this one of the scenario's zones.
    Hold(usize),
}

impl<'a> Place<'a> {
    /// Adds `cells` to the place, which keeps its first demand.
    fn extend(place: &mut Option<Self>, grid: &'a Grid, demand: Demand, cells: &[Cell]) {
        if !cells.is_empty() {
            place.get_or_insert_with(|| Self::new(grid, demand)).cells.extend(cells);
        }
    }

    fn new(grid: &'a Grid, demand: Demand) -> Self {
        Self { grid, cells: Vec::new(), demand, steps: Some(OnceCell::new()) }
    }

    /// The steps from `cell`, round walls but through units. `None` if there is no way.
    #[inline]
    pub fn steps(&self, cell: Cell) -> Option<u32> {
        let Some(steps) = &self.steps else {
            return self.cells.iter().map(|&goal| self.grid.distance(cell, goal)).min();
        };
        let measure = || DistanceField::new(self.grid, self.cells.iter().copied()).into();
        steps.get_or_init(measure).get(self.grid, cell)
    }

    /// The rounds that must still end with a unit here.
    pub fn rounds_to_hold(&self, rules: &Tactics, battle: &Battle) -> u32 {
        match self.demand {
            Demand::Arrive | Demand::Escape(_) => 1,
            Demand::Capture(owner, hold) => hold.saturating_sub(battle.held_for(owner)),
            Demand::Hold(zone) => {
                rules.triggers.zones[zone].rounds.saturating_sub(battle.progress.held[zone])
            }
        }
    }
}

/// What it means for a team if a trigger fires.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stake {
    Good,
    Bad,
}

impl Stake {
    pub fn of(trigger: &Trigger, team: TeamId) -> Option<Self> {
        let mut stake = None;
        for effect in &trigger.then {
            match *effect {
                Effect::Lose(loser) if loser == team => return Some(Self::Bad),
                Effect::Win(winner) if winner != team => return Some(Self::Bad),
                Effect::Win(_) | Effect::Lose(_) => stake = Some(Self::Good),
                _ => {}
            }
        }
        stake
    }
}

impl<'a> Goals<'a> {
    pub fn new(rules: &'a Tactics, battle: &Battle, team: TeamId) -> Self {
        let mut reader = Reader { rules, battle, team, goals: Self::default(), detached: 0 };
        reader.read_victory();
        reader.read_triggers();
        let mut goals = reader.goals;
        for errand in goals.errands.values_mut().skip(MAX_SEARCHED / rules.grid.area()) {
            errand.steps = None;
        }
        goals
    }

    /// Where the unit can help to win.
    #[inline]
    pub fn place_for(&self, unit: UnitId) -> Option<&Place<'a>> {
        self.errands.get(&unit).or(self.shared.as_ref())
    }

    /// Whether that unit, or with `None` every one, must keep off `cell`.
    #[inline]
    pub fn is_trap(&self, unit: Option<UnitId>, cell: Cell) -> bool {
        !self.traps.is_empty()
            && (self.traps.contains(&(None, cell)) || self.traps.contains(&(unit, cell)))
    }

    /// Whether the match may turn on the unit's life.
    pub fn is_vital(&self, unit: UnitId) -> bool {
        self.quarry.contains(&unit) || self.wards.contains(&unit)
    }
}

struct Reader<'a, 'b> {
    rules: &'a Tactics,
    battle: &'b Battle,
    team: TeamId,
    goals: Goals<'a>,
    detached: usize,
}

impl Reader<'_, '_> {
    fn read_victory(&mut self) {
        let rules = self.rules;
        match rules.victory {
            Victory::Annihilation => {}
            Victory::Capture { hold, .. } => {
                for owner in rules.team_ids().filter(|&it| rules.team_size(self.battle, it) > 0) {
                    let stake = if owner == self.team { Stake::Bad } else { Stake::Good };
                    self.add_place(stake, Demand::Capture(owner, hold), &rules.base_of(owner));
                }
            }
            Victory::Breakout { team, ref exits, need } => {
                let stake = if team == self.team { Stake::Good } else { Stake::Bad };
                self.add_place(stake, Demand::Escape(need), exits);
            }
        }
    }

    fn read_triggers(&mut self) {
        let Self { rules, battle, team, .. } = *self;
        // The units that the team's wins are about.
        let mut wanted = BTreeSet::<UnitId>::new();
        let mut others = Vec::new();
        for trigger in rules.open_triggers(battle) {
            match Stake::of(trigger, team) {
                Some(Stake::Good) => {
                    self.read(Stake::Good, &trigger.when);
                    wanted.extend(trigger.when.leaves().into_iter().flat_map(Condition::units));
                }
                Some(Stake::Bad) => self.read(Stake::Bad, &trigger.when),
                None => others.push(trigger),
            }
        }
        // A prisoner has to be freed before she can be brought home, and her jailer may have to be
        // drawn out before that.
        wanted.retain(|&unit| battle.unit(unit).is_none() && !battle.has_died(unit));
        while let Some(place) = others.iter().position(|it| brings_one_of(it, &wanted)) {
            let trigger = others.swap_remove(place);
            self.read(Stake::Good, &trigger.when);
            wanted.extend(trigger.when.leaves().into_iter().flat_map(Condition::units));
        }
    }

    fn read(&mut self, stake: Stake, condition: &Condition) {
        let Self { rules, battle, team, .. } = *self;
        let is_own = |unit| rules.team(unit) == team;
        match (condition, stake) {
            (Condition::Round(_), _) => {}
            (Condition::Dead(_) | Condition::Hurt(..), _) => {
                for &unit in condition.units() {
                    match (is_own(unit), stake) {
                        (true, Stake::Bad) => _ = self.goals.wards.insert(unit),
                        (false, Stake::Good) => _ = self.goals.quarry.insert(unit),
                        _ => {}
                    }
                }
            }
            (&Condition::At(Who::Unit(unit), ref cells), Stake::Good) => {
                if is_own(unit) {
                    self.add_errand(unit, cells);
                    self.goals.wards.insert(unit);
                }
            }
            (&Condition::At(Who::Unit(unit), ref cells), Stake::Bad) => {
                if is_own(unit) {
                    self.goals.traps.extend(cells.iter().map(|&cell| (Some(unit), cell)));
                } else {
                    self.goals.quarry.insert(unit);
                    self.add_place(stake, Demand::Arrive, cells);
                }
            }
            (&Condition::At(Who::Team(who), ref cells), _) => {
                self.add_ground(who, stake, Demand::Arrive, cells);
            }
            (&Condition::Held(place), _) => {
                let zone = &rules.triggers.zones[place];
                if !rules.holds(battle, condition) {
                    self.add_ground(zone.team, stake, Demand::Hold(place), &zone.cells);
                }
            }
            (Condition::All(parts), Stake::Good) => self.read_all_at_once(parts),
            (Condition::All(parts) | Condition::Any(parts), _) => {
                for part in parts {
                    self.read(stake, part);
                }
            }
        }
    }

    /// Several places at once take a unit for each.
    fn read_all_at_once(&mut self, parts: &[Condition]) {
        let Self { rules, battle, team, .. } = *self;
        let is_post =
            |it: &&Condition| matches!(it, Condition::At(Who::Team(who), _) if *who == team);
        let are_several = parts.iter().filter(is_post).count() > 1;
        for part in parts {
            if let Condition::At(_, cells) = part
                && are_several
                && is_post(&part)
                && self.detached < MAX_DETACHED
            {
                self.detached += 1;
                let free = battle.units().filter(|&(id, _)| {
                    rules.team(id) == team && !self.goals.errands.contains_key(&id)
                });
                let some_cells = cells.iter().step_by(1 + cells.len() / MAX_CELLS_COMPARED);
                let gap = |at| some_cells.clone().map(|&cell| rules.grid.distance(at, cell)).min();
                if let Some((nearest, _)) = free.min_by_key(|(_, unit)| gap(unit.at)) {
                    self.add_errand(nearest, cells);
                }
            } else {
                self.read(Stake::Good, part);
            }
        }
    }

    /// Adds cells on which the team `who` makes a trigger fire.
    fn add_ground(&mut self, who: TeamId, stake: Stake, demand: Demand, cells: &[Cell]) {
        match (who == self.team, stake) {
            (true, Stake::Good) | (false, Stake::Bad) => self.add_place(stake, demand, cells),
            (true, Stake::Bad) => self.goals.traps.extend(cells.iter().map(|&it| (None, it))),
            (false, Stake::Good) => {}
        }
    }

    fn add_place(&mut self, stake: Stake, demand: Demand, cells: &[Cell]) {
        let place = match stake {
            Stake::Good => &mut self.goals.shared,
            Stake::Bad => &mut self.goals.home,
        };
        Place::extend(place, &self.rules.grid, demand, cells);
    }

    fn add_errand(&mut self, unit: UnitId, cells: &[Cell]) {
        let errand = self.goals.errands.entry(unit);
        errand.or_insert_with(|| Place::new(&self.rules.grid, Demand::Arrive)).cells.extend(cells);
    }
}

fn brings_one_of(trigger: &Trigger, wanted: &BTreeSet<UnitId>) -> bool {
    trigger.then.iter().any(|effect| match effect {
        Effect::Arrive(units) => units.iter().any(|unit| wanted.contains(unit)),
        _ => false,
    })
}
