//! Steps towards a fight, with each unit bound for a cell of its own to attack from.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    fighter::Fighter,
    ground::{Ground, Lost, Quest, crookedness},
    intent::ENGAGING_STEPS,
};
use crate::{
    grid::{Cell, DistanceField},
    rules::tactics::{Action, UnitId, routes::STEP},
};

/// What a seat's units share as they close in.
#[derive(Default)]
pub struct Closing<'a> {
    /// The cells that units are bound for.
    taken: BTreeSet<Cell>,
    /// Each quarry, with a range, for which a search has given up. Those behind need not try.
    hopeless: BTreeSet<(UnitId, u32)>,
    /// The way to each quarry, by the points that a chaser has for terrain.
    maps: BTreeMap<(UnitId, u32), DistanceField<'a>>,
}

impl<'a> Closing<'a> {
    /// The steps towards `quarry`, best first.
    pub fn chase(
        &mut self,
        ground: &mut Ground<'_>,
        unit: Fighter<'a>,
        quarry: Fighter<'_>,
        arms: &[Action],
    ) -> Vec<Cell> {
        let attempt = (quarry.id, unit.range(arms));
        if !arms.is_empty() && !self.hopeless.contains(&attempt) {
            match self.take_position(ground, unit, &[quarry.at], arms, u32::MAX) {
                Ok(steps) => return steps,
                Err(Lost::GaveUp) => _ = self.hopeless.insert(attempt),
                Err(Lost::NoWay) => {}
            }
        }
        let mut steps = self.steps_towards(unit, quarry);
        steps.retain(|&cell| unit.can_step(cell) && !ground.is_barred(unit, cell));
        steps.sort_by_key(|&cell| crookedness(&unit.rules.grid, cell, quarry.at));
        steps
    }

    /// The steps towards one of `enemies`, best first. `None` if none can be got at in a few steps.
    pub fn engage(
        &mut self,
        ground: &mut Ground<'_>,
        unit: Fighter<'_>,
        enemies: &[Cell],
    ) -> Option<Vec<Cell>> {
        self.take_position(ground, unit, enemies, &unit.arms(), ENGAGING_STEPS * STEP).ok()
    }

    /// Takes the nearest free cell from which `arms` reach a target, and gives the steps to it.
    fn take_position(
        &mut self,
        ground: &mut Ground<'_>,
        unit: Fighter<'_>,
        targets: &[Cell],
        arms: &[Action],
        limit: u32,
    ) -> Result<Vec<Cell>, Lost> {
        let quest = Quest {
            near: targets,
            range: unit.range(arms),
            limit,
            preferred: None,
            changes_places: false,
        };
        let way = ground.search(unit, &quest, |ground, cell| {
            !ground.is_barred(unit, cell)
                && !unit.has_enemy_on(cell)
                && targets.iter().any(|&target| unit.reaches(arms, cell, target))
                && !self.taken.contains(&cell)
        })?;
        self.taken.insert(way.end);
        let steps = ground.steps_like(unit, way.first, way.end);
        if steps.contains(&way.end) {
            ground.hold(way.end);
        }
        Ok(steps)
    }

    /// The steps that lead to `quarry`, were nobody in the way.
    fn steps_towards(&mut self, unit: Fighter<'a>, quarry: Fighter<'_>) -> Vec<Cell> {
        let (rules, grid) = (unit.rules, &unit.rules.grid);
        let spare = rules.spare_points(unit.battle, unit.id);
        let weight = |cell| {
            if grid.has_features() && cell != quarry.at {
                rules.step_weight(cell, spare)
            } else {
                Some(1)
            }
        };
        let map = self.maps.entry((quarry.id, spare)).or_insert_with(|| {
            if grid.has_features() {
                DistanceField::weighted(grid, [quarry.at], weight, |_| false)
            } else {
                DistanceField::new(grid, [quarry.at])
            }
        });
        if map.get(unit.at).is_none() {
            // It may still come into range across the water.
            let is_nearer = |&cell: &Cell| quarry.distance(cell) < quarry.distance(unit.at);
            return unit.steps().filter(is_nearer).collect();
        }
        map.best_steps(unit.at, weight).map(|(_, cell)| cell).collect()
    }
}
