//! The `kinds` and `spells` of a scenario.

use crate::{
    files::{Fields, Node, fields::Entry, format::MILLION},
    grid::{Cell, Grid},
    rules::tactics::{Change, Icon, Kind, Melee, Ranged, Spell, SpellId, Tactics},
};

const MAX_KINDS: usize = 1000;
const MAX_POINTS: u32 = 100;
const MAX_RANGE: u32 = 64;
const MAX_AREA: u32 = 8;
const MAX_ROUNDS: u16 = 1000;
const KIND_FIELDS: [&str; 9] =
    ["hp", "armor", "initiative", "points", "move_cost", "melee", "ranged", "spells", "icon"];
const SPELL_FIELDS: [&str; 7] = ["range", "cost", "area", "cooldown", "damage", "heal", "change"];

/// A kind with a mistake is kept, so that its units do not each report an unknown kind.
pub fn read_kinds(node: Node<'_>, grid: Option<&Grid>, spells: &[Spell]) -> Option<Vec<Kind>> {
    let read = |Entry { name, value, .. }| {
        let mut kind = Kind {
            name,
            hp: MILLION,
            armor: 0,
            initiative: 0,
            points: 2,
            move_cost: 1,
            melee: None,
            ranged: None,
            spells: Vec::new(),
            icon: Icon::Banner,
        };
        if let Some(fields) = value.fields("a kind", &KIND_FIELDS) {
            fill_kind(&mut kind, fields, grid, spells);
        }
        kind
    };
    Some(node.entries(MAX_KINDS, "kind")?.into_iter().map(read).collect())
}

fn fill_kind(kind: &mut Kind, fields: Fields<'_>, grid: Option<&Grid>, spells: &[Spell]) {
    kind.hp = fields.number("hp", 1..=MILLION).unwrap_or(kind.hp);
    kind.armor = fields.number_or("armor", kind.armor, 0..=MILLION);
    kind.initiative = fields.number_or("initiative", kind.initiative, 0..=MILLION);
    kind.points = fields.number_or("points", kind.points, 0..=MAX_POINTS);
    kind.move_cost = fields.number_or("move_cost", kind.move_cost, 0..=MAX_POINTS);
    kind.melee = fields.get("melee").and_then(read_melee);
    kind.ranged = fields.get("ranged").and_then(|node| read_ranged(node, grid));

    let boosts = spells.iter().filter_map(|spell| u32::try_from(spell.change?.points).ok());
    let most = kind.points + boosts.sum::<u32>();
    let afford = |spot: Node<'_>, what: &str, cost: u32| {
        if cost > most {
            let message = format!(
                "no `{}` can afford {what}: it costs {cost}, and `points` is {}",
                kind.name, kind.points
            );
            spot.error_with(message, "lower the cost, or give the kind more `points`");
        }
    };
    afford(fields.get("move_cost").unwrap_or(fields.location("points")), "a step", kind.move_cost);
    afford(fields.location("melee"), "a blow", kind.melee.map_or(0, |weapon| weapon.cost));
    afford(fields.location("ranged"), "a shot", kind.ranged.map_or(0, |weapon| weapon.cost));
    for node in fields.items("spells", Tactics::MAX_SPELLS) {
        let Some(place) = node.reference("spell", spells.iter().map(|it| it.name.as_str())) else {
            continue;
        };
        afford(node, "this spell", spells[place].cost);
        if kind.spells.contains(&SpellId(place as u8)) {
            node.error("this spell is listed twice");
        }
        kind.spells.push(SpellId(place as u8));
    }

    let icon = fields.get("icon").and_then(|node| node.keyword("icon", &Icon::NAMES));
    kind.icon = icon.unwrap_or(default_icon(kind));
}

fn default_icon(kind: &Kind) -> Icon {
    match kind {
        Kind { spells, .. } if !spells.is_empty() => Icon::Staff,
        Kind { ranged: Some(_), .. } => Icon::Bow,
        Kind { melee: Some(_), armor: 2.., .. } => Icon::Shield,
        Kind { melee: Some(_), .. } => Icon::Sword,
        _ => Icon::Banner,
    }
}

fn read_melee(node: Node<'_>) -> Option<Melee> {
    let fields = node.fields("a melee weapon", &["damage", "accuracy", "cost"])?;
    Some(Melee {
        accuracy: fields.number_or("accuracy", 90, 0..=100),
        cost: fields.number_or("cost", 1, 0..=MAX_POINTS),
        damage: fields.number("damage", 0..=MILLION)?,
    })
}

fn read_ranged(node: Node<'_>, grid: Option<&Grid>) -> Option<Ranged> {
    let fields = node
        .fields("a ranged weapon", &["damage", "range", "accuracy", "launch", "spread", "cost"])?;
    let (damage, range) = (fields.number("damage", 0..=MILLION), read_range(fields, 1, grid));
    Some(Ranged {
        accuracy: fields.number_or("accuracy", 90, 0..=100),
        launch: fields.number_or("launch", 95, 0..=100),
        spread: fields.number_or("spread", 25, 0..=99),
        cost: fields.number_or("cost", 2, 0..=MAX_POINTS),
        damage: damage?,
        range: range?,
    })
}

fn read_range(fields: Fields<'_>, least: u32, grid: Option<&Grid>) -> Option<u32> {
    let range = fields.number("range", least..=MAX_RANGE)?;
    let Some(grid) = grid else { return Some(range) };
    let limit = grid.distance(Cell::new(0, 0), Cell::new(grid.width() / 2, grid.height() / 2));
    if range >= limit {
        fields.location("range").error_with(
            format!("a range of {range} covers the whole map"),
            format!("it must be less than {limit}, the distance from a corner to the centre"),
        );
    }
    Some(range)
}

pub fn read_spells(scenario: Fields<'_>, grid: Option<&Grid>) -> Vec<Spell> {
    let entries = scenario.entries("spells", Tactics::MAX_SPELLS, "spell");
    entries.into_iter().map(|entry| read_spell(entry, grid)).collect()
}

/// A spell with a mistake is kept, so that its casters do not each report an unknown spell.
fn read_spell(Entry { name, value, .. }: Entry<'_>, grid: Option<&Grid>) -> Spell {
    let mut spell =
        Spell { name, range: 0, cost: 2, area: 0, cooldown: 0, damage: 0, heal: 0, change: None };
    let Some(fields) = value.fields("a spell", &SPELL_FIELDS) else { return spell };
    spell.range = read_range(fields, 0, grid).unwrap_or(spell.range);
    spell.cost = fields.number_or("cost", spell.cost, 0..=MAX_POINTS);
    spell.area = fields.number_or("area", spell.area, 0..=MAX_AREA);
    spell.cooldown = fields.number_or("cooldown", spell.cooldown, 0..=MAX_ROUNDS);
    spell.damage = fields.number_or("damage", spell.damage, 0..=MILLION);
    spell.heal = fields.number_or("heal", spell.heal, 0..=MILLION);
    spell.change = fields.get("change").and_then(read_change);
    if spell.damage == 0 && spell.heal == 0 && fields.get("change").is_none() {
        value.error("a spell needs an effect: `damage`, `heal` or `change`");
    }
    spell
}

fn read_change(node: Node<'_>) -> Option<Change> {
    let fields = node
        .fields("a change", &["rounds", "armor", "damage", "accuracy", "initiative", "points"])?;
    let amount = |name, most: u32| fields.number_or(name, 0, -(most as i32)..=most as i32);
    let change = Change {
        armor: amount("armor", MILLION),
        damage: amount("damage", MILLION),
        accuracy: amount("accuracy", 100),
        initiative: amount("initiative", MILLION),
        points: amount("points", MAX_POINTS),
        rounds: fields.number("rounds", 1..=MAX_ROUNDS)?,
    };
    if change.amounts().iter().all(|&(_, amount)| amount == 0) {
        node.error("a change needs a stat to change: `armor`, `damage`, `accuracy`, `initiative` or `points`");
    }
    Some(change)
}
