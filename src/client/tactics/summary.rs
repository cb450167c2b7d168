//! A round in a few lines, deaths first; and who did best in a whole battle.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use super::{
    looks::{self, multiplier, sentence, title},
    reveal::Script,
};
use crate::{
    client::{
        play::{Account, Attempt, Hero, Line, Looks, Played},
        theme::Art,
    },
    grid::Cell,
    odds,
    report::{
        capitalised, count,
        goals::{Meter, meters},
        subjects,
    },
    rules::{
        SeatId, Turn,
        tactics::{Action, Battle, Event, Tactics, UnitId},
        words::{clause, possessive},
    },
};

/// With more deaths than this, each player's are told together.
const MOST_OBITUARIES: usize = 2;

pub fn account(
    rules: &Tactics,
    before: &Battle,
    turn: &Turn<Tactics>,
    events: &[Event],
) -> Account {
    let orders = turn.orders.iter().flat_map(|(_, orders)| orders.iter());
    let attempts = odds::attempts(rules, before, orders, events);
    let mut remarks = BTreeMap::new();
    for (place, event) in events.iter().enumerate() {
        if let Event::Shot { unit, .. } | Event::Misfired { unit, .. } = *event
            && let Ok(found) = attempts.binary_search_by_key(&unit, |attempt| attempt.unit)
        {
            let chance = super::odds::percentage(attempts[found].chance);
            remarks.insert(place, format!(" With launch and scatter, its chance was {chance}."));
        }
    }
    let attempt =
        |it: &odds::Attempt| Attempt { seat: rules.owner(it.unit), chance: it.chance, hit: it.hit };
    Account {
        summary: lines(rules, before, events),
        attempts: attempts.iter().map(attempt).collect(),
        remarks,
    }
}

pub fn death(event: &Event) -> Option<(UnitId, Cell)> {
    if let Event::Died { unit, at } = *event { Some((unit, at)) } else { None }
}

/// Who hurt whom, and by how much. The terrain is nobody.
fn harm(event: &Event) -> Option<(Option<UnitId>, UnitId, u32)> {
    match *event {
        Event::Struck { unit, victim, blow, hit: true, .. } => {
            Some((Some(unit), victim, blow.damage))
        }
        Event::Affected { unit, victim, damage: damage @ 1.., .. } => {
            Some((Some(unit), victim, damage))
        }
        Event::Exposed { unit, damage: damage @ 1.., .. } => Some((None, unit, damage)),
        _ => None,
    }
}

fn lines(rules: &Tactics, before: &Battle, events: &[Event]) -> Vec<Line> {
    let mut lines = deaths(rules, events);
    lines.extend(news(rules, before, events));
    lines.extend(heaviest_hit(rules, events));
    lines.extend(damage(rules, before, events));
    lines.extend(events.iter().filter_map(|event| manoeuvre(rules, event)).take(2));
    if lines.is_empty() {
        let has_moved = events.iter().any(|event| matches!(event, Event::Moved { .. }));
        let text = if has_moved { "Units move. No blow is struck." } else { "Nobody moves." };
        lines.push(Line { icon: Art::Boot, seat: None, text: text.into(), cells: Vec::new() });
    }
    lines.into_iter().map(|line| Line { text: capitalised(&line.text), ..line }).collect()
}

fn deaths(rules: &Tactics, events: &[Event]) -> Vec<Line> {
    let dead: Vec<_> = events.iter().filter_map(death).collect();
    let line = |seat, text, cells| Line { icon: Art::Skull, seat: Some(seat), text, cells };
    if dead.len() <= MOST_OBITUARIES {
        let obituary =
            |&(unit, at)| line(rules.owner(unit), obituary(rules, events, unit), vec![at]);
        return dead.iter().map(obituary).collect();
    }
    let losses = rules.header.seat_ids().filter_map(|seat| {
        let own = dead.iter().filter(|&&(unit, _)| rules.owner(unit) == seat);
        let (units, cells): (Vec<UnitId>, Vec<Cell>) = own.copied().unzip();
        let kinds: BTreeSet<_> = units.iter().map(|&unit| rules.kind(unit).name.as_str()).collect();
        let text = match units[..] {
            [] => return None,
            [unit] => obituary(rules, events, unit),
            _ => {
                let (whose, kinds) = (possessive(rules.header.player(seat)), Vec::from_iter(kinds));
                format!("{} of {whose} units fall: {}.", units.len(), kinds.join(", "))
            }
        };
        Some(line(seat, text, cells))
    });
    losses.collect()
}

/// The death of `unit`, and the heaviest of the blows that brought it.
fn obituary(rules: &Tactics, events: &[Event], unit: UnitId) -> String {
    let mut blows: Vec<_> = events
        .iter()
        .filter_map(|event| Some((event, harm(event).filter(|it| it.1 == unit)?)))
        .collect();
    blows.sort_by_key(|(_, (.., damage))| Reverse(*damage));
    let cause = |place: usize| cause(rules, events, blows[place].0);
    let name = title(rules, unit);
    match blows.len() {
        0 => format!("{name} falls."),
        1 => format!("{name} falls to {}.", cause(0)),
        2 => format!("{name} falls to {} and {}.", cause(0), cause(1)),
        all => format!("{name} falls to {} and {} lesser hits.", cause(0), all - 1),
    }
}

/// Of those that were survived.
fn heaviest_hit(rules: &Tactics, events: &[Event]) -> Option<Line> {
    let dead: BTreeMap<_, _> = events.iter().filter_map(death).collect();
    let hits = events.iter().filter_map(|event| Some((event, harm(event)?)));
    let survived = hits.filter(|(_, (_, victim, _))| !dead.contains_key(victim));
    let (event, (_, victim, damage)) = survived.max_by_key(|(_, (.., damage))| *damage)?;
    let text =
        format!("{} takes {damage} from {}.", title(rules, victim), cause(rules, events, event));
    Some(Line { icon: Art::Heart, seat: Some(rules.owner(victim)), text, cells: Vec::new() })
}

fn cause(rules: &Tactics, events: &[Event], harm: &Event) -> String {
    let by = subjects(harm)[0].map(|unit| title(rules, unit)).unwrap_or_default();
    match *harm {
        Event::Exposed { at, .. } => {
            format!("the {}", rules.terrain(at).map_or("ground", |it| &it.name))
        }
        Event::Affected { spell, .. } => format!("the {} of {by}", rules.spell(spell).name),
        Event::Struck { action: Action::Shoot, blow, .. } if blow.percent > 100 => {
            format!("a {} shot by {by}", multiplier(blow.percent))
        }
        Event::Struck { action: Action::Shoot, .. } => format!("a shot by {by}"),
        Event::Struck { unit, blow, .. } if blow.percent > 100 => {
            let is_own_step =
                |it: &Event| matches!(*it, Event::Moved { unit: other, .. } if other == unit);
            let rush = looks::rush(events.iter().any(is_own_step));
            format!("a {} {rush} by {by}", multiplier(blow.percent))
        }
        _ => format!("a blow by {by}"),
    }
}

/// Of goals, bases, exits and reserves.
fn news(rules: &Tactics, before: &Battle, events: &[Event]) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut arrivals = BTreeMap::<SeatId, Vec<Cell>>::new();
    for event in events {
        let seat = subjects(event)[0].map(|unit| rules.owner(unit));
        let (icon, text) = match *event {
            Event::Decided { goal } => {
                let is_in_play = |it: &Meter| it.stakes.is_some() && it.text == rules.text(goal);
                // One that decides nothing is plain news, such as "Relief arrives".
                let lead =
                    if meters(rules, before).iter().any(is_in_play) { "Decided: " } else { "" };
                (Art::Banner, format!("{lead}{}.", rules.text(goal).trim_end_matches('.')))
            }
            Event::Captured { .. } | Event::Defeated { .. } => {
                (Art::Banner, sentence(rules, event))
            }
            Event::BaseHeld { .. } => (Art::Base, sentence(rules, event)),
            Event::Escaped { unit, .. } => (Art::Exit, format!("{} escapes.", title(rules, unit))),
            Event::Arrived { unit, at } => {
                arrivals.entry(rules.owner(unit)).or_default().push(at);
                continue;
            }
            _ => continue,
        };
        lines.push(Line { icon, seat, text, cells: Vec::new() });
    }
    for (seat, cells) in arrivals {
        let whose = possessive(rules.header.player(seat));
        let text = format!("{whose} reserves arrive: {}.", count(cells.len() as u64, "unit"));
        lines.push(Line { icon: Art::Group, seat: Some(seat), text, cells });
    }
    lines
}

/// What each player has lost or gained, and how many attacks came to nothing.
fn damage(rules: &Tactics, before: &Battle, events: &[Event]) -> Option<Line> {
    let script = Script::new(rules, before, events);
    let mut by_seat = BTreeMap::<SeatId, i64>::new();
    for (id, unit) in before.units() {
        let after = rules.hp_after(id, unit.hp, script.hp_change(id, script.end));
        *by_seat.entry(rules.owner(id)).or_default() += i64::from(after) - i64::from(unit.hp);
    }
    let changes = by_seat.into_iter().filter(|&(_, change)| change != 0).map(|(seat, change)| {
        let verb = if change < 0 { "loses" } else { "gains" };
        clause(rules.header.player(seat), &format!("{verb} {} hp", change.abs()))
    });
    let changes = Vec::from_iter(changes).join(", ");
    // A single blow has had a line of its own.
    let is_told = script.hits() == 1 && events.iter().any(|event| harm(event).is_some());
    let losses = (!changes.is_empty() && !is_told).then(|| format!("{changes}."));
    let misses = match script.misses() {
        0 => None,
        1 => Some("1 attack misses.".into()),
        misses => Some(format!("{misses} attacks miss.")),
    };
    let text = Vec::from_iter(losses.into_iter().chain(misses)).join(" ");
    (!text.is_empty()).then_some(Line { icon: Art::Swords, seat: None, text, cells: Vec::new() })
}

/// A contest or a swap between enemies, or a spell that hurts nobody.
fn manoeuvre(rules: &Tactics, event: &Event) -> Option<Line> {
    let are_enemies = |a, b| rules.team(a) != rules.team(b);
    let (icon, unit, text, cell) = match *event {
        Event::LostContest { unit, to, cell, initiative, against, .. } if are_enemies(unit, to) => {
            let how = if initiative == against { "by a coin toss" } else { "by initiative" };
            (Art::Bolt, to, format!("wins a cell from {}, {how}", title(rules, unit)), cell)
        }
        Event::Moved { unit, to, swapped_with: Some(other), .. }
            if unit < other && are_enemies(unit, other) =>
        {
            (Art::Move, unit, format!("swaps places with {}", title(rules, other)), to)
        }
        Event::Cast { unit, spell, cell } if rules.spell(spell).damage == 0 => {
            let art = looks::action_art(rules, Action::Cast(spell));
            (art, unit, format!("casts {}", rules.spell(spell).name), cell)
        }
        _ => return None,
    };
    let text = format!("{} {text}.", title(rules, unit));
    Some(Line { icon, seat: Some(rules.owner(unit)), text, cells: vec![cell] })
}

/// The unit that had a hand in most deaths, and then dealt most damage.
pub fn hero(
    rules: &Tactics,
    turns: &[Played<Tactics>],
    seats: &[SeatId],
    looks: &Looks,
) -> Option<Hero> {
    let mut deeds = BTreeMap::<UnitId, (u32, u64)>::new();
    for Played { events, .. } in turns {
        let dead: BTreeMap<_, _> = events.iter().filter_map(death).collect();
        for (by, victim, damage) in events.iter().filter_map(harm) {
            if let Some(by) = by
                && seats.contains(&rules.owner(by))
                && rules.team(by) != rules.team(victim)
            {
                let (kills, dealt) = deeds.entry(by).or_default();
                *kills += u32::from(dead.contains_key(&victim));
                *dealt += u64::from(damage);
            }
        }
    }
    let (unit, (kills, dealt)) = deeds.into_iter().max_by_key(|&(_, deeds)| deeds)?;
    let deeds = format!("{}, {dealt} damage", count(kills, "kill"));
    let model = looks::model(rules, looks, unit);
    Some(Hero { model, seat: rules.owner(unit), name: capitalised(&title(rules, unit)), deeds })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        files,
        grid::Direction,
        rules::{
            Dice, Match,
            tactics::{Order, Target},
        },
    };

    #[test]
    fn a_death_comes_first_with_its_cause_and_a_shot_has_its_whole_chance() {
        let rules: Tactics = files::parse(
            r#"Tactics(name: "x", map: (size: (12, 2)), rules: (speed_miss: 0), kinds: {
                "lancer": (hp: 9, melee: (damage: 6, accuracy: 100)),
                "archer": (hp: 9, ranged: (damage: 1, range: 5, accuracy: 80, launch: 50, spread: 0))}, players: [
                (name: "You", units: [(id: "r1", kind: "lancer", at: (0, 0)), (id: "r2", kind: "archer", at: (0, 1))]),
                (name: "Blue", units: [(id: "b1", kind: "archer", at: (2, 0)), (id: "Bo", kind: "archer", at: (4, 1))])])"#,
        )
        .unwrap();
        let [r1, r2, b1, bo] = ["r1", "r2", "b1", "Bo"].map(|id| rules.unit_named(id).unwrap());
        let charge =
            Order::hold(r1).moving(Direction::East).attacking(Action::Melee.at(Target::Unit(b1)));
        let shot = Order::hold(r2).attacking(Action::Shoot.at(Target::Unit(bo)));
        let orders = vec![
            (SeatId(0), [charge, shot].into_iter().collect()),
            (SeatId(1), Default::default()),
        ];
        let (mut game, mut events) = (Match::<Tactics>::new(rules), Vec::new());
        let (before, turn) = (game.state().clone(), Turn { orders, dice: Dice(0) });
        game.play(&turn, &mut events).unwrap();

        let told = account(game.rules(), &before, &turn, &events);
        assert_eq!(told.summary[0].text, "Blue's archer falls to a ×1.5 charge by your lancer.");
        assert!(told.remarks.values().eq([" With launch and scatter, its chance was 40%."]));
    }

    #[test]
    fn the_totals_count_healing_and_leave_out_damage_beyond_death() {
        let rules: Tactics = files::parse(
            r#"Tactics(name: "x", map: (size: (9, 1)), spells: {"mend": (range: 2, heal: 4)}, kinds: {
                "k": (hp: 9, melee: (damage: 7, accuracy: 100), spells: ["mend"])}, players: [
                (name: "You", units: [(id: "r1", kind: "k", at: (0, 0), hp: 6), (id: "r2", kind: "k", at: (1, 0))]),
                (name: "Blue", units: [(id: "b1", kind: "k", at: (2, 0), hp: 2), (id: "b2", kind: "k", at: (8, 0))])])"#,
        )
        .unwrap();
        let [r1, r2, b1] = ["r1", "r2", "b1"].map(|id| rules.unit_named(id).unwrap());
        let mend = rules.actions(r1).last().unwrap().at(Target::Unit(r1));
        let blow = Action::Melee.at(Target::Unit(b1));
        let own = [Order::hold(r1).attacking(mend), Order::hold(r2).attacking(blow)];
        let orders = vec![(SeatId(0), own.into_iter().collect()), (SeatId(1), Default::default())];
        let (mut game, mut events) = (Match::<Tactics>::new(rules), Vec::new());
        let before = game.state().clone();
        game.play(&Turn { orders, dice: Dice(0) }, &mut events).unwrap();

        let totals = damage(game.rules(), &before, &events).unwrap();
        assert_eq!(totals.text, "You gain 3 hp, Blue loses 2 hp.");
    }
}
