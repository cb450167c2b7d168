//! The `kinds` and `spells` of a scenario.

use super::{defaults, draft, validate::MAX_SPEED_EFFECT};
use crate::{
    files::{
        checks::{Entry, MILLION},
        findings::Spot,
    },
    grid::{Cell, Grid},
    rules::tactics::{Change, Icon, Kind, Melee, Ranged, Spell, SpellId, Tactics},
};

pub const MAX_POINTS: u32 = 100;
const MAX_RANGE: u32 = 64;
const MAX_AREA: u32 = 8;
const MAX_ROUNDS: u16 = 1000;

/// What kinds are checked against.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub grid: Option<&'a Grid>,
    pub spells: &'a [Spell],
    /// The other spells that could have been meant. `None` if it is not known what spells there are.
    pub unused_spells: Option<&'a [String]>,
    pub speed_damage: u32,
}

/// A kind with a mistake is kept, so that its units do not each report an unknown kind.
pub fn validate(entries: &[Entry<'_, draft::Kind>], context: Context<'_>) -> Vec<Kind> {
    entries.iter().map(|entry| check_kind(entry, context)).collect()
}

fn check_kind(
    Entry { name, value, spot, .. }: &Entry<'_, draft::Kind>,
    context: Context<'_>,
) -> Kind {
    let mut kind = Kind {
        name: name.clone(),
        hp: spot.number("hp", value.hp, 1..=MILLION).unwrap_or(MILLION),
        armor: spot.number_or("armor", value.armor, 0, 0..=MILLION),
        initiative: spot.number_or("initiative", value.initiative, 0, 0..=MILLION),
        points: spot.number_or("points", value.points, defaults::POINTS, 0..=MAX_POINTS),
        move_cost: spot.number_or(
            "move_cost",
            value.move_cost,
            defaults::MOVE_COST,
            0..=MAX_POINTS,
        ),
        moves: value.moves.unwrap_or(true),
        melee: value.melee.as_ref().map(|it| check_melee(it, context, &spot.field("melee"))),
        ranged: value.ranged.as_ref().map(|it| check_ranged(it, context, &spot.field("ranged"))),
        spells: Vec::new(),
        icon: Icon::Banner,
        picture: value.picture.as_ref().and_then(|it| spot.field("picture").picture(it)),
    };
    // Without the spells, nor is it known what they could add to the kind's points.
    if let Some(unused) = context.unused_spells {
        kind.spells =
            check_spell_list(&value.spells, context.spells, unused, &spot.field("spells"));
        check_costs(&kind, value, context.spells, spot);
    }
    let icon =
        value.icon.as_ref().and_then(|it| spot.field("icon").keyword("icon", &it.0, &Icon::NAMES));
    kind.icon = icon.unwrap_or(default_icon(&kind));
    kind
}

fn check_spell_list(
    names: &[String],
    spells: &[Spell],
    unused: &[String],
    spot: &Spot<'_>,
) -> Vec<SpellId> {
    let mut known = Vec::new();
    if spot.limit(names.len(), Tactics::MAX_SPELLS, "spells").is_none() {
        return known;
    }
    let all = spells.iter().map(|spell| &spell.name).chain(unused).map(String::as_str);
    for (spot, name) in spot.items(names) {
        let Some(place) = spot.reference("spell", name, all.clone()) else { continue };
        if known.contains(&SpellId(place as u8)) {
            spot.error("this spell is listed twice");
        }
        known.push(SpellId(place as u8));
    }
    known
}

/// The most action points that a kind can have, with the help of all the `spells`.
pub fn most_points(kind: &Kind, spells: &[Spell]) -> u32 {
    let boosts = spells.iter().filter_map(|spell| u32::try_from(spell.change?.points).ok());
    kind.points + boosts.sum::<u32>()
}

fn check_costs(kind: &Kind, draft: &draft::Kind, spells: &[Spell], spot: &Spot<'_>) {
    let afford = |spot: Spot<'_>, what: &str, cost: u32| {
        if cost > most_points(kind, spells) {
            let cause = format!(
                "no `{}` can afford {what}: it costs {cost}, and `points` is {}",
                kind.name, kind.points
            );
            spot.error_with(cause, "lower the cost, or give the kind more `points`");
        }
    };
    if kind.moves {
        let blamed = if draft.move_cost.is_some() { "move_cost" } else { "points" };
        afford(spot.field(blamed), "a step", kind.move_cost);
    }
    afford(spot.field("melee"), "a blow", kind.melee.map_or(0, |weapon| weapon.cost));
    afford(spot.field("ranged"), "a shot", kind.ranged.map_or(0, |weapon| weapon.cost));
    for spell in kind.spells.iter().map(|spell| &spells[usize::from(spell.0)]) {
        afford(spot.field("spells"), &format!("the spell `{}`", spell.name), spell.cost);
    }
}

pub fn default_icon(kind: &Kind) -> Icon {
    match kind {
        Kind { moves: false, ranged: Some(_), .. } => Icon::Tower,
        Kind { moves: false, melee: None, spells, .. } if spells.is_empty() => Icon::Gate,
        Kind { spells, .. } if !spells.is_empty() => Icon::Staff,
        Kind { ranged: Some(_), .. } => Icon::Bow,
        Kind { melee: Some(_), armor: 2.., .. } => Icon::Shield,
        Kind { melee: Some(_), .. } => Icon::Sword,
        _ => Icon::Banner,
    }
}

fn check_melee(weapon: &draft::Melee, context: Context<'_>, spot: &Spot<'_>) -> Melee {
    Melee {
        damage: spot.number("damage", weapon.damage, 0..=MILLION).unwrap_or(0),
        accuracy: spot.number_or("accuracy", weapon.accuracy, defaults::ACCURACY, 0..=100),
        cost: spot.number_or("cost", weapon.cost, defaults::MELEE_COST, 0..=MAX_POINTS),
        speed_damage: check_speed_damage(weapon.speed_damage, context, spot),
    }
}

fn check_ranged(weapon: &draft::Ranged, context: Context<'_>, spot: &Spot<'_>) -> Ranged {
    let range = check_range(weapon.range, 1, context.grid, spot).unwrap_or(MAX_RANGE);
    Ranged {
        damage: spot.number("damage", weapon.damage, 0..=MILLION).unwrap_or(0),
        range,
        min_range: spot.number_or("min_range", weapon.min_range, defaults::MIN_RANGE, 1..=range),
        accuracy: spot.number_or("accuracy", weapon.accuracy, defaults::ACCURACY, 0..=100),
        launch: spot.number_or("launch", weapon.launch, defaults::LAUNCH, 0..=100),
        spread: spot.number_or("spread", weapon.spread, defaults::SPREAD, 0..=99),
        cost: spot.number_or("cost", weapon.cost, defaults::SHOT_COST, 0..=MAX_POINTS),
        speed_damage: check_speed_damage(weapon.speed_damage, context, spot),
    }
}

fn check_speed_damage(percent: Option<u32>, context: Context<'_>, spot: &Spot<'_>) -> u32 {
    spot.number_or("speed_damage", percent, context.speed_damage, 0..=MAX_SPEED_EFFECT)
}

fn check_range(range: u32, least: u32, grid: Option<&Grid>, spot: &Spot<'_>) -> Option<u32> {
    let range = spot.number("range", range, least..=MAX_RANGE)?;
    let Some(grid) = grid else { return Some(range) };
    let limit = grid.distance(Cell::new(0, 0), Cell::new(grid.width() / 2, grid.height() / 2));
    if range >= limit {
        spot.field("range").error_with(
            format!("a range of {range} covers the whole map"),
            format!("it must be less than {limit}, the distance from a corner to the centre; or enlarge the map"),
        );
    }
    Some(range)
}

/// A spell with a mistake is kept, so that its casters do not each report an unknown spell.
pub fn validate_spells(entries: &[Entry<'_, draft::Spell>], grid: Option<&Grid>) -> Vec<Spell> {
    entries.iter().map(|entry| check_spell(entry, grid)).collect()
}

fn check_spell(
    Entry { name, value, spot, .. }: &Entry<'_, draft::Spell>,
    grid: Option<&Grid>,
) -> Spell {
    if value.damage.unwrap_or(0) == 0 && value.heal.unwrap_or(0) == 0 && value.change.is_none() {
        spot.error("a spell needs an effect: `damage`, `heal` or `change`");
    }
    Spell {
        name: name.clone(),
        range: check_range(value.range, 0, grid, spot).unwrap_or(0),
        cost: spot.number_or("cost", value.cost, defaults::SPELL_COST, 0..=MAX_POINTS),
        area: spot.number_or("area", value.area, 0, 0..=MAX_AREA),
        cooldown: spot.number_or("cooldown", value.cooldown, 0, 0..=MAX_ROUNDS),
        damage: spot.number_or("damage", value.damage, 0, 0..=MILLION),
        heal: spot.number_or("heal", value.heal, 0, 0..=MILLION),
        change: value.change.as_ref().map(|change| check_change(change, &spot.field("change"))),
        affects: value.affects.unwrap_or_default(),
    }
}

fn check_change(change: &draft::Change, spot: &Spot<'_>) -> Change {
    let &draft::Change { rounds, armor, damage, accuracy, initiative, points } = change;
    if [armor, damage, accuracy, initiative, points].iter().all(|it| it.unwrap_or(0) == 0) {
        spot.error("a change needs a stat to change: `armor`, `damage`, `accuracy`, `initiative` or `points`");
    }
    let amount =
        |name, value, most: u32| spot.number_or(name, value, 0, -(most as i32)..=most as i32);
    Change {
        rounds: spot.number("rounds", rounds, 1..=MAX_ROUNDS).unwrap_or(1),
        armor: amount("armor", armor, MILLION),
        damage: amount("damage", damage, MILLION),
        accuracy: amount("accuracy", accuracy, 100),
        initiative: amount("initiative", initiative, MILLION),
        points: amount("points", points, MAX_POINTS),
    }
}
