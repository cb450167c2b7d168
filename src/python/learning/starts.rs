//! Varied starts. Each is a scenario of its own, so its record replays like any other.

use std::collections::BTreeSet;

use crate::{
    grid::Cell,
    rules::{Dice, Ruleset, Seed, tactics::Tactics},
};

/// The scenario with each unit up to so many `steps` from its place. They are walked, so no unit
/// ends up behind a wall.
pub fn jittered(rules: &Tactics, steps: u32, seed: Seed) -> Tactics {
    // Who starts on these decides a battle, so nobody walks onto one or off it.
    let objectives = rules.bases().chain(rules.exits()).map(|(cell, _)| cell);
    let watched = rules.triggers.list.iter().flat_map(|it| rules.places(it)).map(|(cell, _)| cell);
    let arrivals = rules.reserves.iter().map(|it| rules.placements[it.index()].at);
    let marked: BTreeSet<Cell> = objectives.chain(watched).chain(arrivals).collect();
    let start = rules.start();
    let mut taken: BTreeSet<Cell> = start.units().map(|(_, unit)| unit.at).collect();
    let is_plain = |cell| !marked.contains(&cell) && rules.terrain_hp_change(cell) >= 0;

    let mut moved = rules.clone();
    let directions = rules.grid.adjacency().directions();
    for step in 0..steps {
        let dice = Dice(seed.derive(b"walk", step, 0));
        for (id, _) in start.units().filter(|&(id, _)| rules.kind(id).moves) {
            let at = &mut moved.placements[id.index()].at;
            // The place after the last direction is for staying.
            let place = dice.roll(id.0.into(), 0).below(directions.len() as u32 + 1);
            let to = directions.get(place as usize).and_then(|&it| rules.grid.step(*at, it));
            if let Some(to) = to
                && !marked.contains(at)
                && is_plain(to)
                && rules.step_weight(to, rules.spare_points(&start, id)).is_some()
                && taken.insert(to)
            {
                taken.remove(at);
                *at = to;
            }
        }
    }
    moved
}

/// Whether two scenarios differ in nothing that an environment relies on, such as by a varied start.
pub fn are_alike(a: &Tactics, b: &Tactics) -> bool {
    let units = |rules: &Tactics| {
        Vec::from_iter(rules.placements.iter().map(|it| (it.kind, it.seat, it.team)))
    };
    (&a.grid, &a.terrains, &a.kinds, &a.spells) == (&b.grid, &b.terrains, &b.kinds, &b.spells)
        && (&a.names, &a.teams, a.settings.reaction) == (&b.names, &b.teams, b.settings.reaction)
        && units(a) == units(b)
}
