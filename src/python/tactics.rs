//! What only a match of Tactics can be asked.

use std::collections::{BTreeMap, BTreeSet};

use pyo3::{
    prelude::*,
    types::{PyDict, PyList},
};

use super::convert::{value, value_error};
use crate::{
    files::Format,
    grid::Cell,
    odds::Forecast,
    rules::{
        Match, TeamId,
        tactics::{Order, Tactics, Unit, UnitId, Who},
    },
};

pub fn unit_id(rules: &Tactics, id: &str) -> PyResult<UnitId> {
    rules.unit_named(id).ok_or_else(|| value_error(format!("there is no unit `{id}`")))
}

pub fn unit<'py>(
    py: Python<'py>,
    game: &Match<Tactics>,
    (id, unit): (UnitId, Unit),
) -> PyResult<Bound<'py, PyAny>> {
    let rules = game.rules();
    let (kind, stats) = (rules.kind(id), rules.stats(game.state(), id));
    let (player, team) = (rules.header.player(rules.owner(id)), rules.team(id).0);
    let fields = (
        rules.name(id),
        player,
        team,
        &kind.name,
        (unit.at.x, unit.at.y),
        unit.hp,
        kind.hp,
        stats.armor,
        stats.initiative,
        stats.points,
    );
    value(py, "Unit", fields)
}

/// The list that is one unit's part of a seat's orders.
pub fn order<'py>(py: Python<'py>, rules: &Tactics, order: Order) -> PyResult<Bound<'py, PyAny>> {
    let commands = rules.to_wire(&[order].into_iter().collect()).into_values().next();
    Ok(pythonize::pythonize(py, &commands.unwrap_or_default())?)
}

pub fn orders<'py>(
    py: Python<'py>,
    rules: &Tactics,
    orders: impl IntoIterator<Item = Order>,
) -> PyResult<Bound<'py, PyList>> {
    let orders: PyResult<Vec<_>> = orders.into_iter().map(|it| order(py, rules, it)).collect();
    PyList::new(py, orders?)
}

pub fn forecast<'py>(
    py: Python<'py>,
    rules: &Tactics,
    forecast: &Forecast,
) -> PyResult<Bound<'py, PyAny>> {
    let units = PyDict::new(py);
    for (&id, prospect) in &forecast.units {
        let cells = prospect.cells.iter().map(|(cell, &chance)| ((cell.x, cell.y), chance));
        let hits = prospect.hits.iter().map(|(&victim, &chance)| (rules.name(victim), chance));
        let (cells, hits) = (BTreeMap::from_iter(cells), BTreeMap::from_iter(hits));
        let fields = (cells, &prospect.hp, hits, prospect.death(), prospect.mean_hp());
        units.set_item(rules.name(id), value(py, "Prospect", fields)?)?;
    }
    value(py, "Forecast", (units, forecast.is_exact))
}

/// Exits, enemy bases and the cells of open goals, each with who wants to be there.
pub fn goal_places(game: &Match<Tactics>) -> impl Iterator<Item = (Cell, Who)> {
    let (rules, battle) = (game.rules(), game.state());
    let objectives = rules.team_ids().flat_map(move |team| {
        let cells = rules.goals(team, |owner| !battle.is_out(owner));
        cells.into_iter().map(move |cell| (cell, Who::Team(team)))
    });
    objectives.chain(rules.goal_places(battle))
}

/// The cells of those that are for `team`, or for one of its units.
pub fn goal_cells(game: &Match<Tactics>, team: TeamId) -> BTreeSet<Cell> {
    let own = goal_places(game).filter(|&(_, who)| game.rules().team_of(who) == team);
    own.map(|(cell, _)| cell).collect()
}
