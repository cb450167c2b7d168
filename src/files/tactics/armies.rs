//! The `players` of a scenario, and their units.

use crate::{
    files::{Fields, Node, format::MILLION},
    grid::Grid,
    rules::{
        Controller, Seat, SeatId, TeamId,
        tactics::{Kind, Placement, Tactics, UnitId},
    },
};

pub const MAX_UNITS: usize = 250_000;

#[derive(Default)]
pub struct Armies {
    pub seats: Vec<Seat>,
    pub teams: Vec<String>,
    pub placements: Vec<Placement>,
    pub names: Vec<Box<str>>,
    pub dice_keys: Vec<u64>,
    pub by_key: Vec<UnitId>,
}

impl Armies {
    /// The team of that name, which is added if it is new.
    fn team_named(&mut self, name: String) -> TeamId {
        if let Some(place) = self.teams.iter().position(|known| *known == name) {
            return TeamId(place as u8);
        }
        self.teams.push(name);
        TeamId(self.teams.len() as u8 - 1)
    }
}

/// What units are checked against; a part that could not be read is left out.
struct Reader<'a, 'n> {
    grid: Option<&'a Grid>,
    kinds: Option<&'a [Kind]>,
    armies: Armies,
    /// By cell.
    occupants: Vec<Option<u32>>,
    /// By unit.
    id_nodes: Vec<Node<'n>>,
}

pub fn read(node: Node<'_>, grid: Option<&Grid>, kinds: Option<&[Kind]>) -> Option<Armies> {
    let players = node.list_of(Tactics::MAX_PLAYERS, "players")?;
    let players: Vec<_> =
        players.map(|it| it.fields("a player", &["name", "units", "team", "seat"])).collect();
    let players: Vec<Fields<'_>> = players.into_iter().collect::<Option<_>>()?;
    let units =
        players.iter().filter_map(|player| player.get("units")).map(|it| it.children().count());
    node.check_limit(units.sum(), MAX_UNITS, "units")?;

    let mut reader = Reader {
        grid,
        kinds,
        armies: Armies::default(),
        occupants: vec![None; grid.map_or(0, Grid::area)],
        id_nodes: Vec::new(),
    };
    for &player in &players {
        reader.add_player(player);
    }
    if players.len() < 2 {
        node.error("a battle needs at least two players");
    } else if reader.armies.teams.len() < 2 {
        node.error_with("all players are in one team", "a battle needs at least two teams");
    }
    reader.index_names();
    Some(reader.armies)
}

impl<'a, 'n> Reader<'a, 'n> {
    fn add_player(&mut self, player: Fields<'n>) {
        let seat = SeatId(self.armies.seats.len() as u8);
        let name = player
            .need("name")
            .and_then(Node::name)
            .unwrap_or_else(|| format!("player {}", seat.0 + 1));
        if self.armies.seats.iter().any(|other| other.name == name) {
            player.location("name").error(format!("two players are named `{name}`"));
        }
        let team_name = player.get("team").and_then(Node::name).unwrap_or_else(|| name.clone());
        let team = self.armies.team_named(team_name);
        let preferred =
            player.get("seat").and_then(|node| node.keyword("seat", &Controller::NAMES));
        self.armies.seats.push(Seat { name, team, preferred });

        let Some(units) = player.need("units").and_then(Node::list) else { return };
        if units.clone().next().is_none() {
            player.location("units").error("a player needs at least one unit");
        }
        for unit in units {
            if unit.document.is_full() {
                break;
            }
            self.add_unit(unit, seat, team);
        }
    }

    fn add_unit(&mut self, node: Node<'n>, seat: SeatId, team: TeamId) {
        let Some(fields) = node.fields("a unit", &["id", "kind", "at", "hp"]) else { return };
        let id = fields.need("id").and_then(Node::name);
        let label = id.as_ref().map_or("this unit".into(), |id| format!("the unit `{id}`"));
        let kind = self.read_kind(fields);
        let full = kind.map_or(MILLION, |(_, kind)| kind.hp);
        let hp = fields.number_or("hp", full, 1..=MILLION);
        if let Some((_, kind)) = kind
            && hp > full
        {
            fields
                .location("hp")
                .error(format!("{label} has {hp} hp, and the most for `{}` is {full}", kind.name));
        }
        let at = fields.need("at").and_then(|node| node.open_cell(self.grid, &label));
        let Some(id) = id else { return };
        if let Some(at) = at
            && let Some(grid) = self.grid
            && let Some(other) =
                self.occupants[grid.index(at)].replace(self.armies.names.len() as u32)
        {
            let other = &self.armies.names[other as usize];
            fields
                .location("at")
                .error(format!("two units on one cell: `{id}` and `{other}` are both at {at}"));
        }
        let (at, kind) = (at.unwrap_or_default(), kind.map_or(0, |(place, _)| place));
        self.armies.dice_keys.push(Placement::dice_key(&id));
        self.armies.placements.push(Placement { at, hp, kind, seat, team });
        self.armies.names.push(id.into());
        self.id_nodes.push(fields.location("id"));
    }

    /// A unit's kind, and its place among the kinds.
    fn read_kind(&self, unit: Fields<'n>) -> Option<(u16, &'a Kind)> {
        let node = unit.need("kind")?;
        let kinds = self.kinds?;
        let place = node.reference("kind", kinds.iter().map(|kind| kind.name.as_str()))?;
        Some((place as u16, &kinds[place]))
    }

    fn index_names(&mut self) {
        let Armies { names, dice_keys, by_key, .. } = &mut self.armies;
        let mut keyed: Vec<_> = dice_keys.iter().copied().zip((0..).map(UnitId)).collect();
        keyed.sort_unstable();
        by_key.extend(keyed.iter().map(|&(_, unit)| unit));
        for &[(key, first), (next_key, second)] in keyed.array_windows() {
            if key == next_key && names[first.index()] == names[second.index()] {
                self.id_nodes[second.index()]
                    .error(format!("two units have the id `{}`", names[first.index()]));
            }
        }
    }
}
