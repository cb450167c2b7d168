//! The card in the side panel: a unit, a terrain, or how the battle is won.

use bevy::prelude::*;

use super::{art, goals, tile};
use crate::{
    client::{
        theme::{self, Liveries},
        ui::*,
    },
    grid::Cell,
    report::count,
    rules::{
        SeatId,
        tactics::{Affects, Battle, Ranged, SpellId, Tactics, TerrainKind, UnitId},
    },
};

pub fn victory(rules: &Tactics, battle: &Battle) -> Widget {
    let has_goals = rules.triggers.list.iter().any(|trigger| trigger.goal.is_some());
    let mut lines = goals::overflow(rules, battle);
    lines.push(heading(if has_goals { "Another way to win" } else { "To win" }));
    lines.push(note(rules.objective(battle)));
    for team in rules.team_ids() {
        let players = rules.header.seats.iter().filter(|seat| seat.team == team);
        let players: Vec<_> = players.map(|seat| seat.name.as_str()).collect();
        if players.len() > 1 {
            lines.push(note(format!("{}: {}", rules.team_name(team), players.join(", "))));
        }
    }
    column(lines)
}

/// The reserve that arrives on `cell`, if it has been called or is of the `viewer`'s team.
pub fn reserve(
    rules: &Tactics,
    battle: &Battle,
    cell: Cell,
    viewer: Option<SeatId>,
) -> Option<Widget> {
    let id = rules.reserves_to_come(battle).find(|id| rules.placements[id.index()].at == cell)?;
    let is_own = viewer.is_some_and(|seat| rules.header.team(seat) == rules.team(id));
    let when = match (battle.is_called(id), is_own) {
        (true, _) => "once this cell is free",
        (false, true) => "when called",
        (false, false) => return None,
    };
    let (name, kind) = (rules.display_name(id), &rules.kind(id).name);
    Some(note(format!("{name}, {kind}, arrives here {when}.")).colour(theme::ACCENT))
}

pub fn terrain(terrain: &TerrainKind) -> Widget {
    let name =
        row([icon(tile(terrain.look), Color::WHITE, 24.0), text(&terrain.name).bold().grow()]);
    let traits = terrain.traits();
    let traits = if traits.is_empty() { vec!["open ground".into()] } else { traits };
    column([name]).with(traits.into_iter().map(note))
}

pub fn unit(rules: &Tactics, battle: &Battle, id: UnitId, liveries: &Liveries) -> Widget {
    let (kind, stats) = (rules.kind(id), rules.stats(battle, id));
    let hp = battle.unit(id).map_or(0, |unit| unit.hp);
    let name = row([
        icon(art(kind.icon), liveries.of(rules.owner(id)).colour, 20.0),
        text(format!("{}, {}", rules.display_name(id), kind.name)).bold().grow(),
        text(format!("{hp}/{} hp", kind.hp)),
    ]);
    let points = count(stats.points, "point");
    let mut lines =
        vec![format!("Armor {}, initiative {}, {points}", stats.armor, stats.initiative)];
    if !kind.moves {
        lines.push("Cannot move".into());
    } else if kind.move_cost != 1 {
        lines.push(format!("A step costs {}", kind.move_cost));
    }
    if let Some(it) = kind.melee {
        let charge = describe_charge(rules, it.speed_damage);
        lines.push(format!(
            "Strike: {} damage, {}%, costs {}{charge}",
            it.damage, it.accuracy, it.cost
        ));
    }
    lines.extend(kind.ranged.map(|weapon| describe_shot(rules, weapon)));
    lines.extend(kind.spells.iter().map(|&spell| describe_spell(rules, battle, id, spell)));

    let ground = battle.unit(id).and_then(|unit| rules.terrain(unit.at));
    let ground =
        ground.map(|terrain| note(format!("On {}", terrain.describe())).colour(theme::GOOD));
    let changes = rules.changes(battle, id).map(|(spell, rounds)| {
        note(format!("Under {} for {}", rules.spell(spell).name, count(rounds, "round")))
            .colour(theme::MAGIC)
    });
    column([name]).with(lines.into_iter().map(note)).with(ground).with(changes)
}

/// What speed does for a weapon, unless that is what it does for all.
fn describe_charge(rules: &Tactics, speed_damage: u32) -> String {
    match speed_damage {
        usual if usual == rules.settings.speed_damage => String::new(),
        0 => "; speed adds nothing".into(),
        percent => format!("; closing in adds {percent}%"),
    }
}

fn describe_shot(rules: &Tactics, weapon: Ranged) -> String {
    let Ranged { damage, range, min_range, accuracy, launch, cost, .. } = weapon;
    let range = if min_range > 1 { format!("{min_range} to {range}") } else { range.to_string() };
    let charge = describe_charge(rules, weapon.speed_damage);
    format!(
        "Shoot: {damage} damage, range {range}, {accuracy}%, launch {launch}%, costs {cost}{charge}"
    )
}

fn describe_spell(rules: &Tactics, battle: &Battle, caster: UnitId, id: SpellId) -> String {
    let spell = rules.spell(id);
    let mut words =
        format!("{}: {}; range {}", spell.name, spell.effects(spell.damage), spell.range);
    if spell.area > 0 {
        words += &format!(", area {}", spell.area);
    }
    words += match spell.affects {
        Affects::All => "",
        Affects::Enemies => ", enemies only",
        Affects::Friends => ", friends only",
    };
    words += &format!(", costs {}", spell.cost);
    match rules.cooldown(battle, caster, id) {
        0 => words,
        rounds => format!("{words}. Waits {}", count(rounds, "round")),
    }
}
