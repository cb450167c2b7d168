//! How a scenario is won, beside its triggers.

use std::collections::{BTreeMap, BTreeSet};

use super::{armies::Armies, defaults, draft};
use crate::{
    files::{checks::MILLION, draft::Table, findings::Spot},
    grid::{Cell, Grid},
    rules::{
        TeamId,
        tactics::{AtLimit, Tactics, Victory},
    },
};

pub fn validate_at_limit(at_limit: &draft::AtLimit, armies: &Armies, spot: &Spot<'_>) -> AtLimit {
    match at_limit {
        draft::AtLimit::Draw => AtLimit::Draw,
        draft::AtLimit::MostHp => AtLimit::MostHp,
        draft::AtLimit::Team(name) => {
            armies.find_team(name, &spot.item(0)).map_or(AtLimit::Draw, AtLimit::Team)
        }
    }
}

pub fn validate(
    victory: Option<&draft::Victory>,
    grid: Option<&Grid>,
    armies: &Armies,
    spot: &Spot<'_>,
) -> Option<Victory> {
    match victory {
        None | Some(draft::Victory::Annihilation) => Some(Victory::Annihilation),
        Some(draft::Victory::Capture { bases, hold }) => Some(Victory::Capture {
            bases: check_bases(bases, grid, armies, &spot.field("bases")),
            hold: spot.number_or("hold", *hold, defaults::HOLD, 1..=MILLION),
        }),
        Some(draft::Victory::Breakout { team, exits, need }) => {
            if armies.teams.len() > 2 {
                let teams = armies.teams.len();
                spot.error(format!("a breakout needs exactly two teams, and there are {teams}"));
            }
            let mut exits =
                check_cells(exits, grid, "this exit", &mut BTreeSet::new(), &spot.field("exits"));
            exits.sort_unstable();
            let need = spot.number_or("need", *need, defaults::NEED, 1..=MILLION);
            let team = armies.find_team(team, &spot.field("team"))?;
            let size = armies.placements.iter().filter(|placement| placement.team == team).count();
            if need as usize > size && size > 0 {
                let cause = format!("`need` is {need}, and the team has only {size} to bring out");
                spot.field("need").error(cause);
            }
            Some(Victory::Breakout { team, exits, need })
        }
    }
}

fn check_bases(
    bases: &Table<Vec<Cell>>,
    grid: Option<&Grid>,
    armies: &Armies,
    spot: &Spot<'_>,
) -> BTreeMap<Cell, TeamId> {
    if bases.0.is_empty() {
        spot.error("a capture needs at least one base");
    }
    let (mut owners, mut taken) = (BTreeMap::new(), BTreeSet::new());
    for entry in spot.entries(bases, Tactics::MAX_PLAYERS, "base") {
        let cells = check_cells(entry.value, grid, "this base", &mut taken, &entry.spot);
        if let Some(team) = armies.find_team(&entry.name, &entry.key) {
            owners.extend(cells.into_iter().map(|cell| (cell, team)));
        }
    }
    owners
}

/// A list of at least one open cell, none of them in `taken` before.
pub fn check_cells(
    cells: &[Cell],
    grid: Option<&Grid>,
    what: &str,
    taken: &mut BTreeSet<Cell>,
    spot: &Spot<'_>,
) -> Vec<Cell> {
    if cells.is_empty() {
        spot.error(format!("{what} needs at least one cell"));
    }
    let mut sound = Vec::new();
    for (spot, &cell) in spot.items(cells) {
        let Some(cell) = spot.open_cell(cell, grid, what) else { continue };
        if !taken.insert(cell) {
            spot.on(cell).error(format!("{cell} is listed twice"));
        }
        sound.push(cell);
    }
    sound
}
