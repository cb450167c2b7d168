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

const LONGEST_SIDE: u16 = 64;

impl Format for Reactor {
    type Wire = Cell;

    fn read(scenario: Node<'_>, setup: &Setup) -> Option<Self> {
        let fields = scenario.fields(
            "a Reactor scenario",
            &["format", "name", "description", "map", "players", "atoms"],
        )?;
        let range = 2..=Self::PLAYERS.len() as u8;
        let players =
            setup.players.filter(|it| range.contains(it)).or(fields.number("players", range));
        let names = &Self::PLAYERS[..players.map_or(Self::PLAYERS.len(), usize::from)];
        let header = fields
            .header((0..).zip(names).map(|(team, &name)| Seat::new(name, TeamId(team))).collect());
        let map = fields.need("map")?;
        let grid = map.grid(LONGEST_SIDE, setup)?;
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
    let names: Vec<_> = players.iter().copied().zip((0..).map(SeatId)).collect();
    let mut taken = BTreeSet::new();
    let read = |node: Node<'_>| {
        let fields = node.fields("a stack of atoms", &["at", "player", "atoms"])?;
        let owner = fields.need("player").and_then(|player| player.keyword("player", &names));
        let atoms = fields.number("atoms", 1..=u8::MAX);
        let at = fields.need("at")?.open_cell(Some(grid), "this stack")?;
        if !taken.insert(at) {
            fields.spot("at").error(format!("{at} has atoms already"));
        }
        let mass = grid.neighbours(at).count();
        if usize::from(atoms?) >= mass {
            fields
                .spot("atoms")
                .error(format!("the start must be stable, and {at} has a critical mass of {mass}"));
        }
        Some((at, Stack { owner: owner?, atoms: atoms? }))
    };
    let atoms: Vec<_> = fields.items("atoms", grid.area()).filter_map(read).collect();

    // Until everyone has moved, nobody can win, so nothing would cut a cascade short. One always
    // ends by itself while there are fewer atoms than open cells, and that leaves a cell to play.
    let total: usize = atoms.iter().map(|(_, stack)| usize::from(stack.atoms)).sum();
    let room =
        grid.cells().filter(|&cell| grid.is_open(cell)).count().saturating_sub(players.len());
    let atomless =
        names.iter().skip(1).find(|(_, seat)| atoms.iter().all(|(_, stack)| stack.owner != *seat));
    let first_is_stuck =
        atoms.len() == room + players.len() && atoms.iter().all(|(_, it)| it.owner != SeatId(0));
    if let Some((name, _)) = atomless.filter(|_| total > room) {
        fields.spot("atoms").error_with(
            format!("a cascade could run for ever, or fill the board, before {name} has moved"),
            format!("give {name} an atom, or start with at most {room} atoms"),
        );
    } else if first_is_stuck {
        fields.spot("atoms").error(format!("{} has no cell to play on", players[0]));
    }
    atoms
}
