//! The Duel's files.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{
    Fields, Format, Node, Setup,
    fields::Entry,
    format::{MILLION, commas, quote, write_header},
};
use crate::{
    grid::{Adjacency, Cell, Edges, Grid},
    rules::{
        Refusal, Ruleset, Seat, TeamId,
        duel::{Action, Choice, Duel, Item, Move, RING, Symbol, Weapon},
    },
};

const MAX_TRACK: u8 = 20;
const MAX_USES: u8 = 99;
const FIELDS: [&str; 13] = [
    "format",
    "name",
    "description",
    "board",
    "token",
    "pawn",
    "track",
    "player",
    "zombie",
    "weapons",
    "in_hand",
    "items",
    "turn_limit",
];
const ACTIONS: [(&str, Action); 5] = [
    ("Move", Action::Move),
    ("Flee", Action::Flee),
    ("Attack", Action::Attack),
    ("Backpack", Action::Backpack),
    ("Kick", Action::Kick),
];
const SYMBOLS: [(&str, Symbol); 3] =
    [("Arrow", Symbol::Arrow), ("Filled", Symbol::Filled), ("Dot", Symbol::Dot)];

/// A move with its gear named.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WireMove {
    to: Cell,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    choose: Option<WireChoice>,
}

#[derive(Serialize, Deserialize)]
enum WireChoice {
    Closer,
    Away,
    Equip(String),
    Use(String),
}

impl Format for Duel {
    type Wire = WireMove;

    fn read(scenario: Node<'_>, setup: &Setup) -> Option<Self> {
        let fields = scenario.fields("a Duel scenario", &FIELDS)?;
        let header = fields.header(vec![Seat::new("Player", TeamId(0))]);
        let actions = fields.need("board").and_then(|node| read_ring(node, "action", &ACTIONS));
        let token = fields.need("token").and_then(|node| read_ring(node, "symbol", &SYMBOLS));
        let pawn = fields.get("pawn").and_then(Node::cell).unwrap_or_default();
        if !RING.contains(&pawn) {
            fields
                .location("pawn")
                .error("the pawn starts on one of the eight cells round the token");
        }
        let track = fields.number("track", 1..=MAX_TRACK).unwrap_or(MAX_TRACK);
        let player =
            fields.need("player").and_then(|node| node.fields("the player", &["hp", "max_hp"]));
        let hp = player.and_then(|player| player.number("hp", 1..=MILLION)).unwrap_or(1);
        let zombie = fields
            .need("zombie")
            .and_then(|node| node.fields("the zombie", &["hp", "at", "hit", "grab"]));
        let zombie_hp = zombie.and_then(|zombie| zombie.number("hp", 1..=MILLION));
        let distance = zombie.and_then(|zombie| zombie.number("at", 0..=track));
        let weapons =
            fields.need("weapons").and_then(|node| node.entries(Self::MAX_GEAR, "weapon"));
        let names = weapons.iter().flatten().map(|entry| entry.name.as_str());
        let in_hand = match fields.need("in_hand") {
            Some(node) if weapons.is_some() => node.reference("weapon", names),
            _ => None,
        };
        let weapons = weapons.into_iter().flatten().filter_map(read_weapon).collect();
        let items = fields
            .entries("items", Self::MAX_GEAR, "item")
            .into_iter()
            .filter_map(read_item)
            .collect();
        let turn_limit = fields.number_or("turn_limit", 200, 1..=MILLION);
        let duel = Self {
            max_hp: player?.number_or("max_hp", hp, hp..=MILLION),
            hit_damage: zombie?.number_or("hit", 1, 0..=MILLION),
            grab_damage: zombie?.number_or("grab", 2, 0..=MILLION),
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
            weapons,
            items,
            turn_limit,
        };
        if setup.lint && !scenario.document.has_errors() {
            match duel.solve(&duel.start()) {
                Ok(Some(_)) => {}
                Ok(None) => scenario.warn("this duel cannot be won"),
                Err(limit) => {
                    scenario.warn(format!("it is not known whether this duel can be won: {limit}"))
                }
            }
        }
        Some(duel)
    }

    fn write(&self) -> String {
        let range = |range: &RangeInclusive<u8>| format!("({}, {})", range.start(), range.end());
        let weapons = self.weapons.iter().map(|it| {
            let shots = it.shots.map(|shots| format!(", shots: {shots}")).unwrap_or_default();
            format!(
                "{}: (damage: {}, range: {}{shots})",
                quote(&it.name),
                it.damage,
                range(&it.range)
            )
        });
        let items = self.items.iter().map(|Item { name, count, heal, damage, range: reach }| {
            format!(
                "{}: (count: {count}, heal: {heal}, damage: {damage}, range: {})",
                quote(name),
                range(reach)
            )
        });
        let Self {
            pawn,
            track,
            hp,
            max_hp,
            zombie_hp,
            distance,
            hit_damage,
            grab_damage,
            turn_limit,
            ..
        } = self;
        format!(
            "Duel({}, board: {}, token: {}, pawn: {pawn}, track: {track}, player: (hp: {hp}, max_hp: {max_hp}), \
             zombie: (hp: {zombie_hp}, at: {distance}, hit: {hit_damage}, grab: {grab_damage}), \
             weapons: {{{}}}, in_hand: {}, items: {{{}}}, turn_limit: {turn_limit})",
            write_header(&self.header),
            write_ring(&self.actions),
            write_ring(&self.token),
            commas(weapons),
            quote(self.weapon_name(self.in_hand)),
            commas(items),
        )
    }

    fn to_wire(&self, step: &Move) -> WireMove {
        let choose = step.choose.map(|choice| match choice {
            Choice::Closer => WireChoice::Closer,
            Choice::Away => WireChoice::Away,
            Choice::Equip(weapon) => WireChoice::Equip(self.weapon_name(weapon).into()),
            Choice::Use(item) => WireChoice::Use(self.item_name(item).into()),
        });
        WireMove { to: step.to, choose }
    }

    fn from_wire(&self, wire: WireMove) -> Result<Move, Refusal> {
        let choose = match wire.choose {
            None => None,
            Some(WireChoice::Closer) => Some(Choice::Closer),
            Some(WireChoice::Away) => Some(Choice::Away),
            Some(WireChoice::Equip(name)) => {
                Some(Choice::Equip(find_gear(self.weapon_names(), &name)?))
            }
            Some(WireChoice::Use(name)) => Some(Choice::Use(find_gear(self.item_names(), &name)?)),
        };
        Ok(Move { to: wire.to, choose })
    }

    fn proofread(&self, entry: Node<'_>) {
        self.read_orders(entry);
    }

    fn read_orders(&self, entry: Node<'_>) -> Option<Move> {
        let fields = entry.fields("a move", &["to", "choose"])?;
        let choose = fields.get("choose").and_then(|node| self.read_choice(node));
        Some(Move { to: fields.need("to")?.cell()?, choose })
    }
}

impl Duel {
    fn read_choice(&self, node: Node<'_>) -> Option<Choice> {
        const CHOICES: [(&str, Choice); 4] = [
            ("Closer", Choice::Closer),
            ("Away", Choice::Away),
            ("Equip", Choice::Equip(0)),
            ("Use", Choice::Use(0)),
        ];
        match node.variant("choice", &CHOICES)? {
            Choice::Equip(_) => {
                let [name] = node.tuple("Equip(\"name\")")?;
                Some(Choice::Equip(name.reference("weapon", self.weapon_names())? as u8))
            }
            Choice::Use(_) => {
                let [name] = node.tuple("Use(\"name\")")?;
                Some(Choice::Use(name.reference("item", self.item_names())? as u8))
            }
            Choice::Closer | Choice::Away => node.keyword("choice", &CHOICES),
        }
    }

    /// A move as an entry of an orders file.
    pub(crate) fn write_move(&self, step: Move) -> String {
        let choice = match step.choose {
            None => return format!("(to: {})", step.to),
            Some(Choice::Equip(weapon)) => format!("Equip({})", quote(self.weapon_name(weapon))),
            Some(Choice::Use(item)) => format!("Use({})", quote(self.item_name(item))),
            Some(plain) => format!("{plain:?}"),
        };
        format!("(to: {}, choose: {choice})", step.to)
    }
}

fn find_gear<'a>(mut names: impl Iterator<Item = &'a str>, name: &str) -> Result<u8, Refusal> {
    match names.position(|known| known == name) {
        Some(place) => Ok(place as u8),
        None => Err(Refusal::new(format!("there is no `{name}` in this duel"))),
    }
}

/// Three rows as they look on the board, the middle one without its centre.
fn read_ring<T: Copy>(node: Node<'_>, what: &str, known: &[(&str, T)]) -> Option<[T; 8]> {
    let mut rows: Vec<Vec<Node<'_>>> = Vec::new();
    for row in node.list_of(3, "rows")? {
        rows.push(row.list_of(3, "cells")?.collect());
    }
    if !rows.iter().map(Vec::len).eq([3, 2, 3]) {
        node.error_with(
            "expected rows of 3, 2 and 3",
            "the middle row leaves out the centre, where the token lies",
        );
        return None;
    }
    let ring = RING.map(|Cell { x, y }| {
        let row = &rows[usize::from(y)];
        row[usize::from(x).min(row.len() - 1)].keyword(what, known)
    });
    ring.into_iter().collect::<Option<Vec<T>>>()?.try_into().ok()
}

fn write_ring(ring: &[impl std::fmt::Debug; 8]) -> String {
    let [a, b, c, d, e, f, g, h] = ring;
    format!("[[{a:?}, {b:?}, {c:?}], [{h:?}, {d:?}], [{g:?}, {f:?}, {e:?}]]")
}

fn read_range(fields: Fields<'_>) -> Option<RangeInclusive<u8>> {
    let Some(node) = fields.get("range") else { return Some(0..=MAX_TRACK) };
    let (near, far) = node.pair("(nearest, furthest)", 0..=MAX_TRACK)?;
    if near > far {
        node.error("a range is `(nearest, furthest)`, in that order");
    }
    Some(near..=far)
}

fn read_weapon(Entry { name, value, .. }: Entry<'_>) -> Option<Weapon> {
    let fields = value.fields("a weapon", &["damage", "range", "shots"])?;
    let shots = fields.get("shots").and_then(|node| node.number(0..=MAX_USES));
    let (damage, range) = (fields.number("damage", 1..=MILLION), read_range(fields));
    Some(Weapon { name, damage: damage?, range: range?, shots })
}

fn read_item(Entry { name, value, .. }: Entry<'_>) -> Option<Item> {
    let fields = value.fields("an item", &["count", "heal", "damage", "range"])?;
    let [heal, damage] = ["heal", "damage"].map(|field| fields.number_or(field, 0, 0..=MILLION));
    if heal == 0 && damage == 0 {
        value.error("an item needs `heal` or `damage`");
    }
    Some(Item {
        name,
        count: fields.number_or("count", 1, 1..=MAX_USES),
        heal,
        damage,
        range: read_range(fields)?,
    })
}
