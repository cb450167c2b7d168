//! The `players` of a scenario, and their units.

use std::collections::BTreeMap;

use super::{
    draft,
    libraries::{STANDARD, TRY_STANDARD},
};
use crate::{
    files::{checks::MILLION, findings::Spot},
    grid::{Cell, Grid},
    rules::{
        Color, Controller, Seat, SeatId, TeamId,
        tactics::{Kind, Placement, Stance, Tactics, UnitId},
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
    pub display_names: BTreeMap<UnitId, String>,
    pub reserves: Vec<UnitId>,
    pub stances: BTreeMap<UnitId, Stance>,
    /// Whether a mistake has hidden some unit's id, so that an unknown one may be no further mistake.
    pub lacks_ids: bool,
}

impl Armies {
    pub fn add_seat(&mut self, player: &draft::Player, spot: &Spot<'_>) -> (SeatId, TeamId) {
        let seat = SeatId(self.seats.len() as u8);
        let name = spot.field("name").name(&player.name);
        let name = name.unwrap_or_else(|| format!("player {}", seat.0 + 1));
        if self.seats.iter().any(|other| other.name == name) {
            spot.field("name").error(format!("two players are named `{name}`"));
        }
        let team = player.team.as_ref().and_then(|team| spot.field("team").name(team));
        let team = self.team_named(team.unwrap_or_else(|| name.clone()));
        let preferred = player
            .seat
            .as_ref()
            .and_then(|it| spot.field("seat").keyword("seat", &it.0, &Controller::NAMES));
        let color = player
            .color
            .as_ref()
            .and_then(|it| spot.field("color").keyword("color", &it.0, &Color::NAMES));
        self.seats.push(Seat { preferred, color, ..Seat::new(name, team) });

        (seat, team)
    }

    /// The team of that name, which is added if it is new.
    fn team_named(&mut self, name: String) -> TeamId {
        if let Some(place) = self.teams.iter().position(|known| *known == name) {
            return TeamId(place as u8);
        }
        self.teams.push(name);
        TeamId(self.teams.len() as u8 - 1)
    }

    /// The team whose `name` is at `spot`.
    pub fn find_team(&self, name: &str, spot: &Spot<'_>) -> Option<TeamId> {
        let teams = self.teams.iter().map(String::as_str);
        spot.reference("team", name, teams).map(|place| TeamId(place as u8))
    }
}

/// What units are checked against. A part that could not be read is left out, or empty.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub grid: Option<&'a Grid>,
    pub kinds: &'a [Kind],
    /// The other kinds that could have been meant.
    pub unused_kinds: &'a [String],
}

pub fn validate(players: &[draft::Player], known: Known<'_>, spot: &Spot<'_>) -> Option<Armies> {
    spot.limit(players.len(), Tactics::MAX_PLAYERS, "players")?;
    spot.limit(players.iter().map(|player| player.units.len()).sum(), MAX_UNITS, "units")?;
    if players.len() < 2 {
        spot.error("a battle needs at least two `players`");
    }
    let mut builder = Builder {
        known,
        kind_places: known.kinds.iter().map(|kind| kind.name.as_str()).zip(0..).collect(),
        armies: Armies::default(),
        occupants: vec![None; known.grid.map_or(0, Grid::area)],
        reserved: BTreeMap::new(),
    };
    for (spot, player) in spot.items(players) {
        builder.add_player(player, &spot)?;
    }
    let mut armies = builder.armies;
    if players.len() >= 2 && armies.teams.len() < 2 {
        spot.error_with("all players are in one team", "a battle needs at least two teams");
    }
    check_teams_start_on_the_map(players, &armies, spot);
    armies.by_key = index_ids(players, &armies, spot);
    if players.is_empty() { None } else { Some(armies) }
}

/// Where the `players` at `spot` list the unit.
pub fn unit_spot<'a>(players: &[draft::Player], unit: UnitId, spot: &Spot<'a>) -> Spot<'a> {
    let mut index = unit.index();
    for (spot, player) in spot.items(players) {
        if index < player.units.len() {
            return spot.field("units").item(index).on(player.units[index].at);
        }
        index -= player.units.len();
    }
    spot.clone()
}

pub fn check_stance(stance: Stance, grid: Option<&Grid>, spot: &Spot<'_>) -> Option<Stance> {
    let widest = 2 * u32::from(Grid::MAX_SIDE);
    match stance {
        Stance::Attack | Stance::Hold => Some(stance),
        Stance::Guard(radius) => spot.item(0).within(radius, 0..=widest).map(Stance::Guard),
        Stance::Goto(cell) => {
            spot.item(0).open_cell(cell, grid, "this destination").map(Stance::Goto)
        }
    }
}

struct Builder<'a> {
    known: Known<'a>,
    kind_places: BTreeMap<&'a str, u16>,
    armies: Armies,
    /// By cell: the unit that starts there.
    occupants: Vec<Option<UnitId>>,
    /// The cells on which reserves arrive.
    reserved: BTreeMap<Cell, UnitId>,
}

impl Builder<'_> {
    /// `None` if the findings are full before all of the player's units have been added.
    fn add_player(&mut self, player: &draft::Player, spot: &Spot<'_>) -> Option<()> {
        let (seat, team) = self.armies.add_seat(player, spot);
        if player.units.is_empty() {
            spot.field("units").error("a player needs at least one unit");
            self.armies.lacks_ids = true;
        }
        for (spot, unit) in spot.field("units").items(&player.units) {
            self.add_unit(unit, seat, team, &spot.on(unit.at));
        }
        if spot.is_full() { None } else { Some(()) }
    }

    /// A unit with a mistake is kept, so that the triggers do not report it as unknown.
    fn add_unit(&mut self, unit: &draft::Unit, seat: SeatId, team: TeamId, spot: &Spot<'_>) {
        let id = UnitId(self.armies.names.len() as u32);
        let name = spot.field("id").name(&unit.id);
        let label = name.as_ref().map_or("this unit".into(), |name| format!("the unit `{name}`"));
        self.armies.lacks_ids |= name.is_none();
        let name = name.unwrap_or_default();

        let kind = self.find_kind(&unit.kind, &spot.field("kind"));
        let full = kind.map_or(MILLION, |place| self.known.kinds[usize::from(place)].hp);
        let hp = spot.number_or("hp", unit.hp, full, 1..=MILLION);
        if hp > full {
            let kind = unit.kind.trim();
            spot.field("hp")
                .error(format!("{label} has {hp} hp, and the most for `{kind}` is {full}"));
        }

        let is_reserve = unit.reserve.unwrap_or(false);
        if let Some(at) = spot.field("at").open_cell(unit.at, self.known.grid, &label)
            && let Some(other) = self.take_cell(at, id, is_reserve)
        {
            let (other, what) =
                (&self.armies.names[other.index()], if is_reserve { "reserves" } else { "units" });
            spot.field("at")
                .error(format!("two {what} on one cell: `{name}` and `{other}` are both at {at}"));
        }

        if is_reserve {
            self.armies.reserves.push(id);
        }
        if let Some(text) = &unit.name
            && let Some(display_name) = spot.field("name").name(text)
        {
            self.armies.display_names.insert(id, display_name);
        }
        if let Some(stance) = unit.stance.filter(|&stance| stance != Stance::Attack)
            && let Some(stance) = check_stance(stance, self.known.grid, &spot.field("stance"))
        {
            self.armies.stances.insert(id, stance);
        }
        self.armies.placements.push(Placement {
            at: unit.at,
            hp,
            kind: kind.unwrap_or(0),
            seat,
            team,
        });
        self.armies.dice_keys.push(Placement::dice_key(&name));
        self.armies.names.push(name.into());
    }

    /// Gives the unit that had `cell` already. A reserve may share one only with a unit that starts.
    fn take_cell(&mut self, cell: Cell, unit: UnitId, is_reserve: bool) -> Option<UnitId> {
        let index = self.known.grid?.index(cell);
        if is_reserve {
            self.reserved.insert(cell, unit)
        } else {
            self.occupants[index].replace(unit)
        }
    }

    /// The place among the kinds of the one whose `name` is at `spot`.
    fn find_kind(&self, name: &str, spot: &Spot<'_>) -> Option<u16> {
        let name = spot.name(name)?;
        let place = self.kind_places.get(name.as_str()).copied();
        let Known { kinds, unused_kinds, .. } = self.known;
        // With no kinds at all, that is the mistake.
        if place.is_some() || kinds.is_empty() && unused_kinds.is_empty() {
            return place;
        }
        if STANDARD.kinds.0.iter().any(|(standard, _)| *standard == name) {
            spot.error_with(format!("unknown kind `{name}`"), TRY_STANDARD);
        } else {
            let all = kinds.iter().map(|kind| &kind.name).chain(unused_kinds);
            spot.unknown("kind", &name, all.map(String::as_str));
        }
        None
    }
}

fn check_teams_start_on_the_map(players: &[draft::Player], armies: &Armies, spot: &Spot<'_>) {
    let mut reported = Vec::new();
    for (seat, first) in armies.seats.iter().enumerate() {
        let team = players.iter().zip(&armies.seats).filter(|(_, other)| other.team == first.team);
        let mut units = team.flat_map(|(player, _)| &player.units).peekable();
        let is_all_reserves =
            units.peek().is_some() && units.all(|unit| unit.reserve == Some(true));
        if is_all_reserves && !reported.contains(&first.team) {
            reported.push(first.team);
            spot.item(seat).field("name").error_with(
                format!("the team `{}` has only reserves", armies.teams[first.team.index()]),
                "each team starts with a unit on the map",
            );
        }
    }
}

/// Every unit, sorted by the hash of its id. Reports the ids that two units have.
fn index_ids(players: &[draft::Player], armies: &Armies, spot: &Spot<'_>) -> Vec<UnitId> {
    let mut keyed: Vec<_> = armies.dice_keys.iter().copied().zip((0..).map(UnitId)).collect();
    keyed.sort_unstable();
    for &[(key, first), (next_key, second)] in keyed.array_windows() {
        if key != next_key || spot.is_full() {
            continue;
        }
        let name = &armies.names[first.index()];
        if !name.is_empty() && *name == armies.names[second.index()] {
            unit_spot(players, second, spot)
                .field("id")
                .error(format!("two units have the id `{name}`"));
        }
    }
    keyed.iter().map(|&(_, unit)| unit).collect()
}
