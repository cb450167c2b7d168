//! How a scenario is won, and whether it can be.

use std::collections::{BTreeMap, BTreeSet};

use super::armies::Armies;
use crate::{
    files::{Fields, Node, format::MILLION},
    grid::{Cell, DistanceField, Grid},
    rules::{
        TeamId,
        tactics::{AtLimit, Tactics, UnitId, Victory},
    },
};

fn read_team(node: Node<'_>, teams: &[String]) -> Option<TeamId> {
    node.reference("team", teams.iter().map(String::as_str)).map(|place| TeamId(place as u8))
}

pub fn read_at_limit(node: Node<'_>, teams: &[String]) -> Option<AtLimit> {
    const KNOWN: [(&str, AtLimit); 3] =
        [("Draw", AtLimit::Draw), ("MostHp", AtLimit::MostHp), ("Team", AtLimit::Team(TeamId(0)))];
    match node.variant("result", &KNOWN)? {
        AtLimit::Team(_) => {
            let [name] = node.tuple("Team(\"name\")")?;
            read_team(name, teams).map(AtLimit::Team)
        }
        _ => node.keyword("result", &KNOWN),
    }
}

#[derive(Clone, Copy)]
enum VictoryKind {
    Annihilation,
    Capture,
    Breakout,
}

pub fn read(node: Node<'_>, grid: Option<&Grid>, armies: &Armies) -> Option<Victory> {
    const KNOWN: [(&str, VictoryKind); 3] = [
        ("Annihilation", VictoryKind::Annihilation),
        ("Capture", VictoryKind::Capture),
        ("Breakout", VictoryKind::Breakout),
    ];
    match node.variant("victory", &KNOWN)? {
        VictoryKind::Annihilation => {
            node.keyword("victory", &KNOWN)?;
            Some(Victory::Annihilation)
        }
        VictoryKind::Capture => read_capture(node, grid, armies),
        VictoryKind::Breakout => read_breakout(node, grid, armies),
    }
}

/// A list of at least one cell, none of them in `taken` before.
fn read_cells(
    node: Node<'_>,
    grid: Option<&Grid>,
    what: &str,
    taken: &mut BTreeSet<Cell>,
) -> Vec<Cell> {
    let Some(list) = node.list() else { return Vec::new() };
    if list.clone().next().is_none() {
        node.error("this list needs at least one cell");
    }
    let mut cells = Vec::new();
    for node in list {
        if node.document.is_full() {
            break;
        }
        let Some(cell) = node.open_cell(grid, what) else { continue };
        if !taken.insert(cell) {
            node.error(format!("{cell} is listed twice"));
        }
        cells.push(cell);
    }
    cells
}

fn read_capture(node: Node<'_>, grid: Option<&Grid>, armies: &Armies) -> Option<Victory> {
    let fields = node.fields("a capture", &["bases", "hold"])?;
    let hold = fields.number_or("hold", 1, 1..=MILLION);
    let entries = fields.need("bases")?.entries(Tactics::MAX_PLAYERS, "base")?;
    if entries.is_empty() {
        fields.location("bases").error("a capture needs at least one base");
    }
    let (mut bases, mut taken) = (BTreeMap::new(), BTreeSet::new());
    for entry in entries {
        let cells = read_cells(entry.value, grid, "this base", &mut taken);
        if let Some(team) = read_team(entry.key, &armies.teams) {
            bases.extend(cells.into_iter().map(|cell| (cell, team)));
        }
    }
    Some(Victory::Capture { bases, hold })
}

fn read_breakout(node: Node<'_>, grid: Option<&Grid>, armies: &Armies) -> Option<Victory> {
    let fields = node.fields("a breakout", &["team", "exits", "need"])?;
    if armies.teams.len() > 2 {
        node.error(format!(
            "a breakout needs exactly two teams, and there are {}",
            armies.teams.len()
        ));
    }
    let exits =
        fields.need("exits").map(|node| read_cells(node, grid, "this exit", &mut BTreeSet::new()));
    let need = fields.number_or("need", 1, 1..=MILLION);
    let team = read_team(fields.need("team")?, &armies.teams)?;
    let size = armies.placements.iter().filter(|placement| placement.team == team).count();
    if need as usize > size {
        fields
            .location("need")
            .error(format!("`need` is {need}, and the team has only {size} to bring out"));
    }
    let mut exits = exits?;
    exits.sort_unstable();
    Some(Victory::Breakout { team, exits, need })
}

/// Warns of a capture that is impossible, or under way from the start.
pub fn warn_of_odd_captures(scenario: Fields<'_>, rules: &Tactics) {
    let Victory::Capture { hold, .. } = rules.victory else { return };
    if hold > rules.settings.round_limit {
        scenario
            .location("victory")
            .warn(format!("no base can be held for {hold} rounds before `round_limit`"));
    }
    let mut units = rules.unit_ids().zip(&rules.placements);
    if let Some((id, _)) =
        units.find(|(_, it)| rules.base_owner(it.at).is_some_and(|owner| owner != it.team))
    {
        scenario
            .location("victory")
            .warn(format!("`{}` starts on an enemy's base", rules.name(id)));
    }
}

/// Warns of a base, exit or enemy that cannot be walked to.
pub fn warn_of_unreachable_cells(scenario: Fields<'_>, rules: &Tactics) {
    for team in rules.team_ids() {
        let name = &rules.teams[team.index()];
        let own = rules.placements.iter().filter(|placement| placement.team == team);
        let reach = DistanceField::new(&rules.grid, own.map(|placement| placement.at));
        let is_cut_off = |cell: Cell| reach.get(cell).is_none();
        if let Some(cell) = rules.goals(team, |_| true).into_iter().find(|&cell| is_cut_off(cell)) {
            let what =
                if matches!(rules.victory, Victory::Capture { .. }) { "base" } else { "exit" };
            scenario
                .location("victory")
                .warn(format!("no unit of {name} can reach the {what} at {cell}"));
        }
        let mut enemies = rules.unit_ids().zip(&rules.placements).filter(|(_, it)| it.team != team);
        if let Some((id, enemy)) = enemies.find(|(_, enemy)| is_cut_off(enemy.at)) {
            unit_location(scenario, id).warn(format!(
                "no unit of {name} can reach the enemy `{}` at {}",
                rules.name(id),
                enemy.at
            ));
        }
    }
}

/// Where the scenario lists the unit.
fn unit_location(scenario: Fields<'_>, id: UnitId) -> Node<'_> {
    let players = scenario.location("players");
    let lists = players.children().filter_map(|it| it.unchecked_fields("")?.get("units"));
    lists.flat_map(Node::children).nth(id.index()).unwrap_or(players)
}
