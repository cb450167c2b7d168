//! Reactor's files.

use std::collections::BTreeSet;

use super::{
    Fields, Format, Node, Setup,
    format::{commas, quote, write_header},
    map::write_grid,
};
use crate::{
    grid::{Adjacency, Cell, DistanceField, Grid},
    rules::{
        Refusal, Seat, SeatId, TeamId,
        reactor::{Reactor, Stack},
    },
};

const MAX_SIDE: u16 = 64;

impl Format for Reactor {
    type Wire = Cell;

    fn read(scenario: Node<'_>, setup: &Setup) -> Option<Self> {
        let fields = scenario.fields(
            "a Reactor scenario",
            &["format", "name", "description", "map", "players", "atoms"],
        )?;
        let range = 2..=Self::PLAYERS.len() as u8;
        let written = fields.number("players", range.clone());
        let players = setup.players.filter(|it| range.contains(it)).or(written);
        let names = &Self::PLAYERS[..players.map_or(Self::PLAYERS.len(), usize::from)];
        let seats = (0..).zip(names).map(|(team, &name)| Seat::new(name, TeamId(team)));
        let header = fields.header(seats.collect());
        let map = fields.need("map")?;
        let grid = map.grid(MAX_SIDE, setup)?;
        check_board(map, &grid, players.map_or(0, usize::from));
        let atoms = read_atoms(fields, &grid, names);
        Some(Self::new(header, grid, atoms))
    }

    fn write(&self) -> String {
        let atoms = self.atoms.iter().map(|(at, stack)| {
            format!(
                "(at: {at}, player: {}, atoms: {})",
                quote(self.header.player(stack.owner)),
                stack.atoms
            )
        });
        let (header, map, players) =
            (write_header(&self.header), write_grid(&self.grid), self.header.seats.len());
        format!("Reactor({header}, map: {map}, players: {players}, atoms: [{}])", commas(atoms))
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
fn check_board(map: Node<'_>, grid: &Grid, players: usize) {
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
        map.error_with(format!("the open cell {cell} has fewer than two open neighbours"), WHY);
    }
    let reached = DistanceField::new(grid, open.first().copied());
    if let Some(cell) = open.iter().find(|&&cell| reached.get(cell).is_none()) {
        map.error_with(
            format!("the open cells are not connected: {cell} is cut off from {}", open[0]),
            WHY,
        );
    }
}

fn read_atoms(fields: Fields<'_>, grid: &Grid, players: &[&str]) -> Vec<(Cell, Stack)> {
    let seats: Vec<_> = players.iter().copied().zip((0..).map(SeatId)).collect();
    let mut taken = BTreeSet::new();
    let mut atoms = Vec::new();
    for node in fields.items("atoms", grid.area()) {
        if let Some(stack) = read_stack(node, grid, &seats, &mut taken) {
            atoms.push(stack);
        }
    }
    check_start(fields.location("atoms"), grid, &seats, &atoms);
    atoms
}

fn read_stack(
    node: Node<'_>,
    grid: &Grid,
    seats: &[(&str, SeatId)],
    taken: &mut BTreeSet<Cell>,
) -> Option<(Cell, Stack)> {
    let fields = node.fields("a stack of atoms", &["at", "player", "atoms"])?;
    let owner = fields.need("player").and_then(|player| player.keyword("player", seats));
    let atoms = fields.number("atoms", 1..=u8::MAX);
    let at = fields.need("at")?.open_cell(Some(grid), "this stack")?;
    if !taken.insert(at) {
        fields.location("at").error(format!("{at} has atoms already"));
    }
    let (atoms, mass) = (atoms?, grid.neighbours(at).count());
    if usize::from(atoms) >= mass {
        let message = format!("the start must be stable, and {at} has a critical mass of {mass}");
        fields.location("atoms").error(message);
    }
    Some((at, Stack { owner: owner?, atoms }))
}

/// Refuses starting atoms with which some player might never get to move.
fn check_start(node: Node<'_>, grid: &Grid, seats: &[(&str, SeatId)], atoms: &[(Cell, Stack)]) {
    // Until everyone has moved, nobody can win, so nothing would cut a cascade short. One always
    // ends by itself while there are fewer atoms than open cells, and that leaves a cell to play.
    let total: usize = atoms.iter().map(|(_, stack)| usize::from(stack.atoms)).sum();
    let room = grid.cells().filter(|&cell| grid.is_open(cell)).count().saturating_sub(seats.len());
    let has_atoms = |seat| atoms.iter().any(|(_, stack)| stack.owner == seat);
    let (first_name, first_seat) = seats[0];
    if total > room
        && let Some((name, _)) = seats[1..].iter().find(|&&(_, seat)| !has_atoms(seat))
    {
        node.error_with(
            format!("a cascade could run for ever, or fill the board, before {name} has moved"),
            format!("give {name} an atom, or start with at most {room} atoms"),
        );
    } else if atoms.len() == room + seats.len() && !has_atoms(first_seat) {
        node.error(format!("{first_name} has no cell to play on"));
    }
}
