//! A Duel as data, and its validator.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{
    files::{
        checks::{Entry, MILLION},
        draft::{Table, drop_default, is_unset},
        findings::Spot,
    },
    grid::{Adjacency, Cell, Edges, Grid},
    rules::{
        Seat, TeamId,
        duel::{self, Action, Duel, RING, Symbol},
    },
};

const MAX_TRACK: u8 = 20;
const MAX_USES: u8 = 99;
// The defaults.
pub const HIT: u32 = 1;
pub const GRAB: u32 = 2;
pub const TURN_LIMIT: u32 = 200;
pub const COUNT: u8 = 1;
pub const RANGE: (u8, u8) = (0, MAX_TRACK);
/// The places in [`RING`] as the rows of the board show them.
const ROWS: [&[usize]; 3] = [&[0, 1, 2], &[7, 3], &[6, 5, 4]];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a Duel scenario")]
pub struct Draft {
    #[serde(skip_serializing_if = "is_unset")]
    format: Option<u32>,
    pub name: String,
    #[serde(skip_serializing_if = "is_unset")]
    pub description: Option<String>,
    pub board: Vec<Vec<Action>>,
    pub token: Vec<Vec<Symbol>>,
    #[serde(skip_serializing_if = "is_unset")]
    pub pawn: Option<Cell>,
    pub track: u8,
    pub player: Player,
    pub zombie: Zombie,
    pub weapons: Table<Weapon>,
    pub in_hand: String,
    #[serde(default, skip_serializing_if = "is_unset")]
    pub items: Table<Item>,
    #[serde(skip_serializing_if = "is_unset")]
    pub turn_limit: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "the player")]
pub struct Player {
    pub hp: u32,
    #[serde(skip_serializing_if = "is_unset")]
    pub max_hp: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "the zombie")]
pub struct Zombie {
    pub hp: u32,
    pub at: u8,
    #[serde(skip_serializing_if = "is_unset")]
    pub hit: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub grab: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a weapon")]
pub struct Weapon {
    pub damage: u32,
    #[serde(skip_serializing_if = "is_unset")]
    pub range: Option<(u8, u8)>,
    #[serde(skip_serializing_if = "is_unset")]
    pub shots: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "an item")]
pub struct Item {
    #[serde(skip_serializing_if = "is_unset")]
    pub count: Option<u8>,
    #[serde(skip_serializing_if = "is_unset")]
    pub heal: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub damage: Option<u32>,
    #[serde(skip_serializing_if = "is_unset")]
    pub range: Option<(u8, u8)>,
}

impl Draft {
    /// The duel with every default filled in.
    pub fn of(duel: &Duel) -> Self {
        let weapons = duel.weapons.iter().map(|it| {
            let range = Some(it.range.clone().into_inner());
            (it.name.clone(), Weapon { damage: it.damage, range, shots: it.shots })
        });
        let items = duel.items.iter().map(|it| {
            let (count, heal, damage) = (Some(it.count), Some(it.heal), Some(it.damage));
            (
                it.name.clone(),
                Item { count, heal, damage, range: Some(it.range.clone().into_inner()) },
            )
        });
        Self {
            format: Some(1),
            name: duel.header.name.clone(),
            description: Some(duel.header.description.clone()),
            board: rows_of(duel.actions),
            token: rows_of(duel.token),
            pawn: Some(duel.pawn),
            track: duel.track,
            player: Player { hp: duel.hp, max_hp: Some(duel.max_hp) },
            zombie: Zombie {
                hp: duel.zombie_hp,
                at: duel.distance,
                hit: Some(duel.hit_damage),
                grab: Some(duel.grab_damage),
            },
            weapons: weapons.collect(),
            in_hand: duel.weapon_name(duel.in_hand).into(),
            items: items.collect(),
            turn_limit: Some(duel.turn_limit),
        }
    }

    pub fn drop_defaults(&mut self) {
        drop_default(&mut self.description, String::new());
        drop_default(&mut self.pawn, Cell::default());
        drop_default(&mut self.player.max_hp, self.player.hp);
        drop_default(&mut self.zombie.hit, HIT);
        drop_default(&mut self.zombie.grab, GRAB);
        drop_default(&mut self.turn_limit, TURN_LIMIT);
        for (_, weapon) in &mut self.weapons.0 {
            drop_default(&mut weapon.range, RANGE);
        }
        for (_, item) in &mut self.items.0 {
            drop_default(&mut item.count, COUNT);
            drop_default(&mut item.heal, 0);
            drop_default(&mut item.damage, 0);
            drop_default(&mut item.range, RANGE);
        }
    }

    pub fn validate(&self, spot: &Spot<'_>) -> Option<Duel> {
        let seats = vec![Seat::new("Player", TeamId(0))];
        let header = spot.header(&self.name, self.description.as_deref(), seats);
        let actions = ring_of(&self.board, "board", spot);
        let token = ring_of(&self.token, "token", spot);
        let pawn = self.pawn.unwrap_or_default();
        if !RING.contains(&pawn) {
            spot.field("pawn").error("the pawn starts on one of the eight cells round the token");
        }
        let track = spot.number("track", self.track, 1..=MAX_TRACK).unwrap_or(MAX_TRACK);
        let (player, zombie) = (spot.field("player"), spot.field("zombie"));
        let hp = player.number("hp", self.player.hp, 1..=MILLION).unwrap_or(1);
        let zombie_hp = zombie.number("hp", self.zombie.hp, 1..=MILLION);
        let distance = zombie.number("at", self.zombie.at, 0..=track);

        let weapons = spot.field("weapons").entries(&self.weapons, Duel::MAX_GEAR, "weapon");
        let mut in_hand = None;
        if self.weapons.0.is_empty() {
            spot.field("weapons").error("a duel needs at least one weapon");
        } else if !weapons.is_empty() {
            let names = weapons.iter().map(|entry| entry.name.as_str());
            in_hand = spot.field("in_hand").reference("weapon", &self.in_hand, names);
        }
        let items = spot.field("items").entries(&self.items, Duel::MAX_GEAR, "item");
        let duel = Duel {
            weapons: weapons.into_iter().filter_map(check_weapon).collect(),
            items: items.into_iter().filter_map(check_item).collect(),
            max_hp: player.number_or("max_hp", self.player.max_hp, hp, hp..=MILLION),
            hit_damage: zombie.number_or("hit", self.zombie.hit, HIT, 0..=MILLION),
            grab_damage: zombie.number_or("grab", self.zombie.grab, GRAB, 0..=MILLION),
            turn_limit: spot.number_or("turn_limit", self.turn_limit, TURN_LIMIT, 1..=MILLION),
            grid: Grid::open(3, 3, Edges::Bounded, Adjacency::Four)?,
            actions: actions?,
            token: token?,
            distance: distance?,
            zombie_hp: zombie_hp?,
            in_hand: in_hand? as u8,
            header,
            pawn,
            track,
            hp,
        };
        if spot.any_errors() { None } else { Some(duel) }
    }
}

fn rows_of<T: Copy>(ring: [T; 8]) -> Vec<Vec<T>> {
    ROWS.iter().map(|row| row.iter().map(|&place| ring[place]).collect()).collect()
}

fn ring_of<T: Copy>(rows: &[Vec<T>], field: &'static str, spot: &Spot<'_>) -> Option<[T; 8]> {
    if !rows.iter().map(Vec::len).eq(ROWS.map(<[usize]>::len)) {
        spot.field(field).error_with(
            format!("`{field}` needs rows of 3, 2 and 3"),
            "the middle row leaves out the centre, where the token lies",
        );
        return None;
    }
    let mut ring = [rows[0][0]; 8];
    for (&place, &value) in ROWS.into_iter().flatten().zip(rows.iter().flatten()) {
        ring[place] = value;
    }
    Some(ring)
}

fn check_range(range: Option<(u8, u8)>, spot: &Spot<'_>) -> Option<RangeInclusive<u8>> {
    let (near, far) = range.unwrap_or(RANGE);
    let spot = spot.field("range");
    let (near, far) =
        spot.item(0).within(near, 0..=MAX_TRACK).zip(spot.item(1).within(far, 0..=MAX_TRACK))?;
    if near > far {
        spot.error("a range is `(nearest, furthest)`, in that order");
    }
    Some(near..=far)
}

fn check_weapon(Entry { name, value, spot, .. }: Entry<'_, Weapon>) -> Option<duel::Weapon> {
    let shots = value.shots.and_then(|shots| spot.number("shots", shots, 0..=MAX_USES));
    let range = check_range(value.range, &spot);
    let damage = spot.number("damage", value.damage, 1..=MILLION)?;
    Some(duel::Weapon { name, damage, range: range?, shots })
}

fn check_item(Entry { name, value, spot, .. }: Entry<'_, Item>) -> Option<duel::Item> {
    if value.heal.unwrap_or(0) == 0 && value.damage.unwrap_or(0) == 0 {
        spot.error("an item needs `heal` or `damage`");
    }
    Some(duel::Item {
        name,
        count: spot.number_or("count", value.count, COUNT, 1..=MAX_USES),
        heal: spot.number_or("heal", value.heal, 0, 0..=MILLION),
        damage: spot.number_or("damage", value.damage, 0, 0..=MILLION),
        range: check_range(value.range, &spot)?,
    })
}
