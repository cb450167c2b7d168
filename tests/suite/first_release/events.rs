//! Every event of Tactics, as a value and as JSON; and `gridlock::odds`, which foresees them.

use std::collections::BTreeMap;

use gridlock::{
    grid::{Cell, Direction, Offset},
    odds::{Forecast, Prospect},
    report::{self, Report, Tally},
    rules::{
        Chance, Match, Outcome, Ruleset, TeamId,
        tactics::{
            Action, Attack, Blow, Event, Fizzle, Obstacle, Order, Orders, SpellId, Tactics, Target,
            UnitId,
        },
    },
};
use serde_json::{Value, json};

use super::support::{BLUE, RED, assert_json, at, field, ids, json_lines, play};

/// An event's released fields. Unlike an `Event`, it can be built outside the library.
#[derive(Debug, PartialEq)]
enum Seen {
    Moved(UnitId, Cell, Cell, Option<UnitId>),
    Blocked(UnitId, Cell, Offset, Obstacle),
    LostContest(UnitId, Cell, Cell, UnitId, u32, u32),
    Fizzled(UnitId, Attack, Fizzle),
    Misfired(UnitId, Chance),
    Shot(UnitId, Cell, Offset, Option<Cell>, Option<UnitId>),
    Struck(UnitId, UnitId, Action, (i32, Chance, [u32; 4]), bool),
    Cast(UnitId, SpellId, Cell),
    Affected(UnitId, UnitId, SpellId, u32, u32),
    Died(UnitId, Cell),
    Escaped(UnitId, Cell),
    BaseHeld(TeamId, u32, u32),
    Captured(TeamId),
}

fn seen(event: Event) -> Option<Seen> {
    Some(match event {
        Event::Moved { unit, from, to, swapped_with, .. } => {
            Seen::Moved(unit, from, to, swapped_with)
        }
        Event::Blocked { unit, at, toward, by, .. } => Seen::Blocked(unit, at, toward, by),
        Event::LostContest { unit, at, cell, to, initiative, against, .. } => {
            Seen::LostContest(unit, at, cell, to, initiative, against)
        }
        Event::Fizzled { unit, attack, why, .. } => Seen::Fizzled(unit, attack, why),
        Event::Misfired { unit, launch, .. } => Seen::Misfired(unit, launch),
        Event::Shot { unit, aimed, drift, landed, victim, .. } => {
            Seen::Shot(unit, aimed, drift, landed, victim)
        }
        Event::Struck { unit, victim, action, blow, hit, .. } => {
            let Blow { speed, chance, base, percent, armor, damage, .. } = blow;
            Seen::Struck(unit, victim, action, (speed, chance, [base, percent, armor, damage]), hit)
        }
        Event::Cast { unit, spell, cell, .. } => Seen::Cast(unit, spell, cell),
        Event::Affected { unit, victim, spell, damage, heal, .. } => {
            Seen::Affected(unit, victim, spell, damage, heal)
        }
        Event::Died { unit, at, .. } => Seen::Died(unit, at),
        Event::Escaped { unit, at, .. } => Seen::Escaped(unit, at),
        Event::BaseHeld { team, rounds, hold, .. } => Seen::BaseHeld(team, rounds, hold),
        Event::Captured { team, .. } => Seen::Captured(team),
        _ => return None,
    })
}

/// Plays a round, checks its events in both forms, and gives its line of JSON.
#[track_caller]
fn expect(game: &mut Match<Tactics>, entry: &str, values: &[Seen], as_json: Value) -> Value {
    let events = play(game, entry);
    assert_eq!(events.iter().copied().filter_map(seen).collect::<Vec<_>>(), values);
    let rules = game.rules();
    assert!(events.iter().all(|event| !rules.narrate(event).is_empty()));
    rules.tally(&events, true, &mut Tally::default());
    let line = json_lines(&report::turn_json(game, &events))[0].take();
    assert_json(&line, json!({ "events": as_json }));
    line
}

#[test]
fn steps_succeed_or_are_barred() {
    let red = [("a", "knight", 0, 0), ("w", "squire", 3, 0), ("s", "squire", 3, 4)];
    let rules = field(&red, &[("b", "knight", 1, 0), ("c", "knight", 1, 4)], "");
    let [a, w, s, b, c] = ids(&rules, ["a", "w", "s", "b", "c"]);
    let (mut game, east) = (Match::new(rules), Offset::new(1, 0));
    for (entry, value, name, toward, by, blocker) in [
        ("North", (a, at(0, 0), Offset::new(0, -1), Obstacle::Edge), "a", [0, -1], "edge", None),
        ("East", (w, at(3, 0), east, Obstacle::Wall), "w", [1, 0], "wall", None),
        ("East", (s, at(3, 4), east, Obstacle::Water), "s", [1, 0], "water", None),
        ("East", (a, at(0, 0), east, Obstacle::Unit(b)), "a", [1, 0], "unit", Some("b")),
    ] {
        expect(
            &mut game,
            &format!("{{{name:?}: [Move({entry})]}}"),
            &[Seen::Blocked(value.0, value.1, value.2, value.3)],
            json!([{
                "type": "blocked", "unit": name, "at": value.1, "toward": toward,
                "by": by, "blocker": blocker,
            }]),
        );
    }
    expect(
        &mut game,
        r#"{"a": [Move(East)], "b": [Move(West)]}"#,
        &[Seen::Moved(a, at(0, 0), at(1, 0), Some(b)), Seen::Moved(b, at(1, 0), at(0, 0), Some(a))],
        json!([
            { "type": "moved", "unit": "a", "from": [0, 0], "to": [1, 0], "swapped_with": "b" },
            { "type": "moved", "unit": "b", "from": [1, 0], "to": [0, 0], "swapped_with": "a" },
        ]),
    );
    expect(
        &mut game,
        r#"{"s": [Move(West)], "c": [Move(East)]}"#,
        &[
            Seen::LostContest(s, at(3, 4), at(2, 4), c, 0, 2),
            Seen::Moved(c, at(1, 4), at(2, 4), None),
        ],
        json!([
            { "type": "lost_contest", "unit": "s", "cell": [2, 4], "to": "c", "tied": false },
            { "type": "moved", "unit": "c", "from": [1, 4], "to": [2, 4], "swapped_with": null },
        ]),
    );
}

#[test]
fn blows_land_or_fizzle() {
    let red = [("k", "knight", 0, 2), ("a", "archer", 3, 0)];
    let rules = field(&red, &[("s", "squire", 2, 2), ("b", "knight", 5, 0)], "");
    let [k, a, s, b] = ids(&rules, ["k", "a", "s", "b"]);
    let mut game = Match::new(rules);
    expect(
        &mut game,
        r#"{"k": [Move(East), Melee(Unit("s"))]}"#,
        &[
            Seen::Moved(k, at(0, 2), at(1, 2), None),
            Seen::Struck(k, s, Action::Melee, (1, Chance::percent(100), [10, 150, 0, 15]), true),
            Seen::Died(s, at(2, 2)),
        ],
        json!([
            { "type": "moved" },
            {
                "type": "hit", "unit": "k", "victim": "s", "action": "melee",
                "speed": 1, "chance": [100, 100], "damage": 15,
            },
            { "type": "died", "unit": "s", "at": [2, 2] },
        ]),
    );
    for (attack, target, why, word) in [
        (r#"Unit("s")"#, Target::Unit(s), Fizzle::TargetGone, "target_gone"),
        ("Cell(1, 0)", Target::Cell(Offset::new(1, 0)), Fizzle::NobodyThere, "nobody_there"),
        (r#"Unit("b")"#, Target::Unit(b), Fizzle::OutOfRange, "out_of_range"),
    ] {
        expect(
            &mut game,
            &format!(r#"{{"k": [Melee({attack})]}}"#),
            &[Seen::Fizzled(k, Action::Melee.at(target), why)],
            json!([{ "type": "fizzled", "unit": "k", "action": "melee", "why": word }]),
        );
    }
    expect(
        &mut game,
        r#"{"a": [Shoot(Unit("b"))]}"#,
        &[Seen::Fizzled(a, Action::Shoot.at(Target::Unit(b)), Fizzle::OutOfSight)],
        json!([{ "type": "fizzled", "unit": "a", "action": "shoot", "why": "out_of_sight" }]),
    );
}

#[test]
fn a_blow_may_miss() {
    let text =
        super::support::JOUST.replace("accuracy: 100", "accuracy: 0").replace("(5, 1)", "(2, 1)");
    let rules: Tactics = gridlock::files::parse(&text).unwrap();
    let [r, b] = ids(&rules, ["r", "b"]);
    expect(
        &mut Match::new(rules),
        r#"{"r": [Melee(Unit("b"))]}"#,
        &[Seen::Struck(r, b, Action::Melee, (0, Chance::percent(0), [10, 100, 0, 10]), false)],
        json!([{
            "type": "missed", "unit": "r", "victim": "b", "action": "melee",
            "speed": 0, "chance": [0, 100], "damage": 0,
        }]),
    );
}

#[test]
fn shots_and_spells() {
    let red = [("a", "archer", 0, 2), ("n", "novice", 0, 3), ("m", "mage", 1, 1)];
    let rules = field(&red, &[("b", "knight", 3, 2)], "");
    let [a, n, m, b] = ids(&rules, ["a", "n", "m", "b"]);
    let [fire, ward] = ["fire", "ward"].map(|name| rules.spell_named(name).unwrap());
    let mut game = Match::new(rules);
    expect(
        &mut game,
        r#"{"a": [Shoot(Unit("b"))], "n": [Shoot(Unit("b"))]}"#,
        &[
            Seen::Shot(a, at(3, 2), Offset::ZERO, Some(at(3, 2)), Some(b)),
            Seen::Struck(a, b, Action::Shoot, (0, Chance::percent(100), [4, 100, 1, 3]), true),
            Seen::Misfired(n, Chance::percent(0)),
        ],
        json!([
            { "type": "shot", "unit": "a", "aimed": [3, 2], "landed": [3, 2], "victim": "b" },
            { "type": "hit", "action": "shoot", "damage": 3 },
            { "type": "misfired", "unit": "n" },
        ]),
    );
    expect(
        &mut game,
        r#"{"m": [Cast("fire", Cell(2, 0))]}"#,
        &[Seen::Cast(m, fire, at(3, 1)), Seen::Affected(m, b, fire, 3, 0)],
        json!([
            { "type": "cast", "unit": "m", "spell": "fire", "cell": [3, 1] },
            {
                "type": "affected", "unit": "m", "victim": "b", "spell": "fire",
                "damage": 3, "heal": 0,
            },
        ]),
    );
    let line = expect(
        &mut game,
        r#"{"m": [Cast("ward", Unit("m"))]}"#,
        &[Seen::Cast(m, ward, at(1, 1)), Seen::Affected(m, m, ward, 0, 3)],
        json!([{ "type": "cast" }, { "type": "affected", "damage": 0, "heal": 3 }]),
    );
    assert_json(
        &line["units"][2],
        json!({ "hp": 6, "cooldowns": { "fire": 1 }, "changes": { "ward": 2 } }),
    );
    assert_json(&line["units"][3], json!({ "id": "b", "player": "Blue", "at": [3, 2], "hp": 19 }));
}

#[test]
fn a_base_is_held_and_captured() {
    let victory = r#"victory: Capture(hold: 2, bases: {"Blue": [(1, 2)]})"#;
    let rules = field(&[("r", "knight", 0, 2)], &[("b", "knight", 8, 2)], victory);
    assert_json(
        &rules.scenario_json()["victory"],
        json!({ "type": "capture", "hold": 2, "bases": [{ "at": [1, 2], "team": 1 }] }),
    );
    let ([r], mut game) = (ids(&rules, ["r"]), Match::new(rules));
    expect(
        &mut game,
        r#"{"r": [Move(East)]}"#,
        &[Seen::Moved(r, at(0, 2), at(1, 2), None), Seen::BaseHeld(TeamId(1), 1, 2)],
        json!([
            { "type": "moved" },
            { "type": "base_held", "team": "Blue", "rounds": 1, "hold": 2 },
        ]),
    );
    assert_eq!(game.state().held_for(TeamId(1)), 1);
    let captured = json!([{ "type": "captured", "team": "Blue" }]);
    let line = expect(&mut game, "{}", &[Seen::Captured(TeamId(1))], captured);
    assert_json(&line["outcome"], json!({ "winners": ["Red"], "reason": "capture" }));
}

#[test]
fn a_breakout_succeeds_or_is_stopped() {
    let red = [("r", "squire", 0, 2), ("q", "squire", 7, 2)];
    let victory = r#"victory: Breakout(team: "Red", exits: [(0, 1), (7, 1)], need: 2)"#;
    let rules = field(&red, &[("b", "knight", 8, 2)], victory);
    assert_json(
        &rules.scenario_json()["victory"],
        json!({ "type": "breakout", "team": 0, "exits": [[0, 1], [7, 1]], "need": 2 }),
    );
    let ([r], mut game) = (ids(&rules, ["r"]), Match::new(rules));
    expect(
        &mut game,
        r#"{"r": [Move(North)]}"#,
        &[Seen::Moved(r, at(0, 2), at(0, 1), None), Seen::Escaped(r, at(0, 1))],
        json!([{ "type": "moved" }, { "type": "escaped", "unit": "r", "at": [0, 1] }]),
    );
    assert_eq!((game.state().escaped(), game.state().unit(r)), (1, None));
    let mut stopped = game.clone();
    play(&mut game, r#"{"q": [Move(North)]}"#);
    assert_eq!(game.outcome(), Some(&Outcome::new([RED], "breakout")));
    play(&mut stopped, r#"{"b": [Melee(Unit("q"))]}"#);
    assert_eq!(stopped.outcome(), Some(&Outcome::new([BLUE], "breakout_stopped")));
}

#[test]
fn a_forecast_gives_exact_odds() {
    let rules =
        field(&[("r", "squire", 0, 2)], &[("b", "squire", 1, 2), ("c", "squire", 0, 0)], "");
    let [r, b, c] = ids(&rules, ["r", "b", "c"]);
    let forecast = |orders: &[Order]| {
        Forecast::new(&rules, &rules.start(), &orders.iter().copied().collect::<Orders>())
    };
    let blow = Order::hold(r).attacking(Action::Melee.at(Target::Unit(b)));
    let Forecast { units, is_exact, .. } = forecast(&[blow]).unwrap();
    let units: BTreeMap<UnitId, Prospect> = units;
    assert!(is_exact && units.keys().eq([&r, &b]));
    let Prospect { cells, hp, hits, .. } = units[&r].clone();
    assert_eq!(cells, BTreeMap::from([(at(0, 2), 1.0_f64)]));
    assert_eq!(hp, BTreeMap::from([(5_u32, 1.0_f64)]));
    assert_eq!(hits, BTreeMap::from([(b, 0.75_f64)]));
    assert_eq!(units[&b].hp, BTreeMap::from([(0, 0.75), (5, 0.25)]));
    assert_eq!((units[&b].death(), units[&b].mean_hp()), (0.75, 1.25));
    assert_eq!((Prospect::default().death(), Prospect::default().mean_hp()), (0.0, 0.0));

    let tie = [Order::hold(r).moving(Direction::North), Order::hold(c).moving(Direction::South)];
    let cells = &forecast(&tie).unwrap().units[&r].cells;
    assert_eq!(*cells, BTreeMap::from([(at(0, 1), 0.5), (at(0, 2), 0.5)]));
    assert!(forecast(&[Order::hold(r).moving(Direction::NorthEast)]).is_err());
}
