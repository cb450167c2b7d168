//! Reactor's files.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{
    Format, Node, Setup,
    draft::{Keyword, drop_default, is_unset},
    findings::Spot,
    map::{Legend, Map},
    print,
};
use crate::{
    grid::{Adjacency, Cell, DistanceField, Grid},
    rules::{
        Refusal, Ruleset, Seat, SeatId, TeamId,
        reactor::{Reactor, Stack},
    },
};

const MAX_SIDE: u16 = 64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a Reactor scenario")]
pub struct Draft {
    #[serde(skip_serializing_if = "is_unset")]
    format: Option<u32>,
    pub name: String,
    #[serde(skip_serializing_if = "is_unset")]
    pub description: Option<String>,
    pub map: Map,
    pub players: u8,
    #[serde(default, skip_serializing_if = "is_unset")]
    pub atoms: Vec<Atoms>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a stack of atoms")]
pub struct Atoms {
    pub at: Cell,
    pub player: Keyword,
    pub atoms: u8,
}

impl Draft {
    fn of(rules: &Reactor) -> Self {
        let atoms = rules.atoms.iter().map(|&(at, stack)| Atoms {
            at,
            player: Keyword(rules.header.player(stack.owner).into()),
            atoms: stack.atoms,
        });
        Self {
            format: Some(1),
            name: rules.header.name.clone(),
            description: Some(rules.header.description.clone()),
            map: Map::of(&rules.grid),
            players: rules.header.seats.len() as u8,
            atoms: atoms.collect(),
        }
    }

    pub fn drop_defaults(&mut self) {
        self.map.drop_defaults();
        drop_default(&mut self.description, String::new());
    }

    pub fn validate(&self, setup: &Setup, spot: &Spot<'_>) -> Option<Reactor> {
        let range = 2..=Reactor::PLAYERS.len() as u8;
        let written = spot.number("players", self.players, range.clone());
        let players = setup.players.filter(|it| range.contains(it)).or(written);
        let names = player_names(players.unwrap_or(u8::MAX));
        let header = spot.header(&self.name, self.description.as_deref(), seats(names));
        let grid = self.map.validate(MAX_SIDE, Legend::default(), setup, &spot.field("map"))?;
        check_board(&spot.field("map"), &grid, players.map_or(0, usize::from));
        let atoms = check_atoms(&self.atoms, &grid, names, &spot.field("atoms"))?;
        if spot.any_errors() { None } else { Some(Reactor::new(header, grid, atoms)) }
    }
}

/// Of so many players, or of all that there can be.
pub fn player_names(players: u8) -> &'static [&'static str] {
    Reactor::PLAYERS.get(..players.into()).unwrap_or(&Reactor::PLAYERS)
}

pub fn seats(names: &[&str]) -> Vec<Seat> {
    (0..).zip(names).map(|(team, &name)| Seat::new(name, TeamId(team))).collect()
}

impl Format for Reactor {
    type Wire = Cell;

    fn read(scenario: Node<'_>, setup: &Setup) -> Option<Self> {
        scenario.read_draft(|draft: &Draft, spot| draft.validate(setup, spot))
    }

    fn write(&self) -> String {
        print::scenario(Self::NAME, &Draft::of(self), &[])
    }

    fn to_wire(&self, cell: &Cell) -> Cell {
        *cell
    }

    fn from_wire(&self, cell: Cell) -> Result<Cell, Refusal> {
        Ok(cell)
    }

    fn proofread(&self, entry: Node<'_>) {
        self.read_orders(entry);
    }

    fn read_orders(&self, entry: Node<'_>) -> Option<Cell> {
        entry.cell()
    }
}

/// Refuses the boards on which a cascade might never end.
fn check_board(map: &Spot<'_>, grid: &Grid, players: usize) {
    const WHY: &str = "on such a board a cascade could run for ever";
    if grid.adjacency() != Adjacency::Four {
        return map.error("Reactor's adjacency is always `Four`");
    }
    let open: Vec<Cell> = grid.cells().filter(|&cell| grid.is_open(cell)).collect();
    if open.len() < players {
        map.error(format!(
            "{players} players need at least {players} open cells, and this board has {}",
            open.len()
        ));
    }
    if let Some(cell) = open.iter().find(|&&cell| grid.neighbours(cell).count() < 2) {
        map.clone()
            .on(*cell)
            .error_with(format!("the open cell {cell} has fewer than two open neighbours"), WHY);
    }
    let reached = DistanceField::new(grid, open.first().copied());
    if let Some(cell) = open.iter().find(|&&cell| reached.get(cell).is_none()) {
        map.clone().on(*cell).error_with(
            format!("the open cells are not connected: {cell} is cut off from {}", open[0]),
            WHY,
        );
    }
}

fn check_atoms(
    stacks: &[Atoms],
    grid: &Grid,
    players: &[&str],
    spot: &Spot<'_>,
) -> Option<Vec<(Cell, Stack)>> {
    spot.limit(stacks.len(), grid.area(), "stacks of atoms")?;
    let seats: Vec<_> = players.iter().copied().zip((0..).map(SeatId)).collect();
    let mut taken = BTreeSet::new();
    let mut atoms = Vec::new();
    for (spot, stack) in spot.items(stacks) {
        let spot = spot.on(stack.at);
        let owner = spot.field("player").keyword("player", &stack.player.0, &seats);
        let count = spot.number("atoms", stack.atoms, 1..=u8::MAX);
        let Some(at) = spot.field("at").open_cell(stack.at, Some(grid), "this stack") else {
            continue;
        };
        if !taken.insert(at) {
            spot.field("at").error(format!("{at} has atoms already"));
        }
        let mass = grid.neighbours(at).count();
        if usize::from(stack.atoms) >= mass {
            let cause = format!("the start must be stable, and {at} has a critical mass of {mass}");
            spot.field("atoms").error(cause);
        } else if let (Some(owner), Some(count)) = (owner, count) {
            atoms.push((at, Stack { owner, atoms: count }));
        }
    }
    check_start(spot, grid, &seats, &atoms);
    Some(atoms)
}

/// Refuses starting atoms with which some player might never get to move.
fn check_start(spot: &Spot<'_>, grid: &Grid, seats: &[(&str, SeatId)], atoms: &[(Cell, Stack)]) {
    // Until everyone has moved, nobody can win, so nothing would cut a cascade short. One always
    // ends by itself while there are fewer atoms than open cells, and that leaves a cell to play.
    let total: usize = atoms.iter().map(|(_, stack)| usize::from(stack.atoms)).sum();
    let room = grid.cells().filter(|&cell| grid.is_open(cell)).count().saturating_sub(seats.len());
    let has_atoms = |seat| atoms.iter().any(|(_, stack)| stack.owner == seat);
    let (first_name, first_seat) = seats[0];
    if total > room
        && let Some((name, _)) = seats[1..].iter().find(|&&(_, seat)| !has_atoms(seat))
    {
        spot.error_with(
            format!("a cascade could run for ever, or fill the board, before {name} has moved"),
            format!("give {name} an atom, or start with at most {room} atoms"),
        );
    } else if atoms.len() == room + seats.len() && !has_atoms(first_seat) {
        spot.error(format!("{first_name} has no cell to play on"));
    }
}
