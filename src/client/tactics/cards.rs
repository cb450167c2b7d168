//! The card in the bottom bar: a unit, or a terrain.

use bevy::prelude::*;

use super::looks::{self, Magic};
use crate::{
    client::{
        play::Looks,
        theme::{self, Art, Part},
        ui::*,
    },
    grid::Cell,
    report::{capitalised, count},
    rules::{
        SeatId,
        tactics::{Action, Affects, Battle, Spell, Tactics, TerrainKind, UnitId},
    },
};

/// The reserve that arrives on `cell`, if it has been called or is of the `viewer`'s team.
pub fn reserve(
    rules: &Tactics,
    battle: &Battle,
    cell: Cell,
    viewer: Option<SeatId>,
) -> Option<String> {
    let id = rules.reserves_to_come(battle).find(|id| rules.placements[id.index()].at == cell)?;
    let is_own = viewer.is_some_and(|seat| rules.header.team(seat) == rules.team(id));
    let when = match (battle.is_called(id), is_own) {
        (true, _) => "once this cell is free",
        (false, true) => "when called",
        (false, false) => return None,
    };
    Some(format!("{} arrives here {when}.", capitalised(&looks::title(rules, id))))
}

pub fn terrain(terrain: &TerrainKind) -> Widget {
    let traits = terrain.traits();
    let traits = if traits.is_empty() { "open ground".into() } else { traits.join(", ") };
    column([text(&terrain.name).bold(), note(traits)]).gap(0.0)
}

pub fn portrait(rules: &Tactics, looks: &Looks, id: UnitId, size: f32) -> Widget {
    let livery = looks.liveries.of(rules.owner(id));
    let face = figure(looks::model(rules, looks, id), livery.colour, Part::Portrait, size - 4.0);
    let frame = row([face]).centred().width(size).height(size);
    frame.fill(livery.light().mix(&theme::TEXT, 0.5)).outlined(livery.colour).rounded(5.0)
}

pub fn group(rules: &Tactics, looks: &Looks, units: &[UnitId]) -> Widget {
    const MOST_SHOWN: usize = 8;
    let faces = units.iter().take(MOST_SHOWN).map(|&id| portrait(rules, looks, id, 36.0));
    column([
        text(format!("{} units", units.len())).bold(),
        row(faces).gap(3.0).when_compact(Widget::wrapping),
    ])
    .gap(3.0)
}

fn stat(art: Art, colour: Color, value: impl ToString, name: &str) -> Widget {
    let value = text(value.to_string()).size(13.5).bold();
    row([icon(art, colour, 15.0), value, note(name).size(11.0)]).gap(3.0)
}

/// With the action points that its orders have `spent`.
pub fn unit(rules: &Tactics, battle: &Battle, looks: &Looks, id: UnitId, spent: u32) -> Widget {
    let (kind, stats, state) = (rules.kind(id), rules.stats(battle, id), battle.unit(id));
    let title = looks::title(rules, id);
    let kind_name = (!title.ends_with(&kind.name)).then(|| note(&kind.name));
    let ground = state.and_then(|unit| rules.terrain(unit.at));
    let ground =
        ground.map(|terrain| note(format!("on {}", terrain.describe())).colour(theme::GOOD));
    let name = row([text(capitalised(&title)).bold()]).with(kind_name).with(ground);

    let hp = format!("{}/{}", state.map_or(0, |unit| unit.hp), kind.hp);
    let points = format!("{}/{}", stats.points.saturating_sub(spent), stats.points);
    let mut numbers = vec![
        stat(Art::Heart, theme::DANGER, hp, "hp").hint("Hit points"),
        stat(Art::Armor, theme::MUTED, stats.armor, "armor").hint("Armor: taken off each blow"),
        stat(Art::Bolt, theme::MOVE, stats.initiative, "initiative")
            .hint("Initiative: the highest wins a contested cell"),
        stat(Art::Disc, theme::ACCENT, points, "points").hint("Action points left this round"),
    ];
    if !kind.moves {
        numbers.push(note("Cannot move"));
    }
    for (spell, rounds) in rules.changes(battle, id) {
        let (spell, rounds) = (rules.spell(spell), count(rounds, "round"));
        let magic = Magic::of(spell);
        let hint = format!("Under {} for {rounds}", spell.name);
        numbers.push(stat(magic.art(), magic.colour(), &spell.name, &rounds).hint(hint));
    }
    let attacks = rules.actions(id).map(|action| {
        let art = looks::action_art(rules, action);
        row([icon(art, theme::ATTACK, 15.0), note(in_brief(rules, id, action))])
            .gap(3.0)
            .hint(in_full(rules, battle, id, action))
    });
    let lines = [name, row(numbers).gap(8.0), row(attacks).gap(12.0)];
    let lines =
        lines.map(|it| it.when_compact(|it| it.wrapping().style(|node| node.row_gap = px(0))));
    let lines = column(lines).gap(2.0).one_line();
    let lines = lines.when_compact(|it| it.style(|node| node.flex_shrink = 1.0));
    row([portrait(rules, looks, id, 60.0).optional(), lines]).gap(10.0)
}

/// What the unit's kind is good for, a line for each thing.
pub fn facts(rules: &Tactics, id: UnitId) -> Vec<(Art, String)> {
    let kind = rules.kind(id);
    let mut facts = vec![(Art::Heart, count(kind.hp, "hit point"))];
    if kind.armor > 0 {
        facts.push((Art::Armor, format!("{} armor", kind.armor)));
    }
    facts.push((Art::Bolt, format!("{} initiative", kind.initiative)));
    facts.extend(
        rules.actions(id).map(|it| (looks::action_art(rules, it), in_brief(rules, id, it))),
    );
    facts
}

fn in_brief(rules: &Tactics, id: UnitId, action: Action) -> String {
    match (action, rules.kind(id).melee, rules.kind(id).ranged) {
        (Action::Melee, Some(it), _) => format!("{} damage, {}%", it.damage, it.accuracy),
        (Action::Shoot, _, Some(it)) => format!("{} damage, range {}", it.damage, it.range),
        (Action::Cast(spell), ..) => match rules.spell(spell) {
            Spell { name, damage: damage @ 1.., .. } => format!("{name}, {damage} damage"),
            Spell { name, heal: heal @ 1.., .. } => format!("{name}, +{heal} hp"),
            Spell { name, .. } => name.clone(),
        },
        _ => String::new(),
    }
}

/// All that there is to know of one of a unit's attacks.
pub fn in_full(rules: &Tactics, battle: &Battle, id: UnitId, action: Action) -> String {
    let charge = |speed_damage| match speed_damage {
        0 => "speed adds nothing".into(),
        percent => format!("each step of closing adds {percent}%"),
    };
    let Some(reach) = rules.reach(rules.kind(id), action) else { return String::new() };
    let range = match reach.min_range {
        0 | 1 => format!("range {}", reach.range),
        least => format!("range {least} to {}", reach.range),
    };
    let effect = match (action, rules.kind(id).melee, rules.kind(id).ranged) {
        (Action::Melee, Some(it), _) => {
            format!("{} damage, {}% to hit; {}", it.damage, it.accuracy, charge(it.speed_damage))
        }
        (Action::Shoot, _, Some(it)) => {
            let odds = format!("{}% to launch, {}% to hit", it.launch, it.accuracy);
            format!("{} damage, {range}, {odds}; {}", it.damage, charge(it.speed_damage))
        }
        (Action::Cast(spell), ..) => {
            let (waits, spell) = (rules.cooldown(battle, id, spell), rules.spell(spell));
            let mut words = format!("{}; {range}", spell.effects(spell.damage));
            if spell.area > 0 {
                words += &format!(", area {}", spell.area);
            }
            words += match spell.affects {
                Affects::All => "",
                Affects::Enemies => ", enemies only",
                Affects::Friends => ", friends only",
            };
            match (waits, spell.cooldown) {
                (0, 0) => words,
                (0, rounds) => format!("{words}; then waits {}", count(rounds, "round")),
                (rounds, _) => format!("{words}. Ready in {}", count(rounds, "round")),
            }
        }
        _ => String::new(),
    };
    format!(
        "{}: {effect}. Costs {}.",
        looks::action_name(rules, action),
        count(reach.cost, "point")
    )
}
