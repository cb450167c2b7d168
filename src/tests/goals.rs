//! Meters, and who is on the brink.

use super::play_out;
use crate::{
    files,
    report::goals::{Brink, Meter, brinks, meters},
    rules::{
        Match, Ruleset, Seed, TeamId, Turn,
        tactics::{Event, Tactics},
    },
};

const RED: TeamId = TeamId(0);
const BLUE: TeamId = TeamId(1);

/// Red's `a` at x = 0 and Blue's `b` at x = `gap`, on a road. They have 10 and 8 hit points, and deal
/// 4, or 8 in a charge. `more` is further fields, and the reserve `r` is Blue's.
fn road(gap: u16, more: &str) -> Match<Tactics> {
    let text = format!(
        r#"Tactics(name: "Road", map: (size: (9, 1)), kinds: {{"k": (hp: 10, melee: (damage: 4))}}, {more}
            players: [(name: "Red", units: [(id: "a", kind: "k", at: (0, 0))]),
                      (name: "Blue", units: [(id: "b", kind: "k", at: ({gap}, 0), hp: 8),
                                             (id: "r", kind: "k", at: (7, 0), reserve: true)])])"#
    );
    Match::new(files::parse::<Tactics>(&text).unwrap())
}

fn march(mut game: Match<Tactics>, rounds: u32) -> Match<Tactics> {
    for _ in 0..rounds {
        let orders = files::parse_orders(&game, r#"{"a": [Move(East)]}"#).unwrap();
        game.play(&Turn { orders, dice: Seed(0).dice(1) }, &mut ()).unwrap();
    }
    game
}

fn bars(game: &Match<Tactics>) -> Vec<(String, Option<TeamId>, u32, u32)> {
    let bar = |meter: Meter| (meter.text, meter.team, meter.done, meter.of);
    meters(game.rules(), game.state()).into_iter().map(bar).collect()
}

fn warnings(game: &Match<Tactics>) -> String {
    let sentence = |Brink { team, wins, how }| {
        format!("{} can {} {how}.", game.rules().team_name(team), if wins { "win" } else { "lose" })
    };
    brinks(game.rules(), game.state()).into_iter().map(sentence).collect::<Vec<_>>().join(" ")
}

#[test]
fn bases_and_exits_have_meters_and_annihilation_has_none() {
    assert_eq!(bars(&road(8, "")), []);
    let base =
        march(road(8, r#"victory: Capture(hold: 3, bases: {"Blue": [(2, 0), (3, 0)]}),"#), 2);
    assert_eq!(bars(&base), [("Take Blue's base".into(), Some(RED), 1, 3)]);
    let exit = road(8, r#"victory: Breakout(team: "Red", exits: [(1, 0)]),"#);
    assert_eq!(bars(&exit), [("Get 1 out".into(), Some(RED), 0, 1)]);
    assert_eq!(bars(&march(exit, 1)), [("Get 1 out".into(), Some(RED), 1, 1)]);
}

#[test]
fn shown_triggers_have_meters_with_the_open_and_deciding_first() {
    let triggers = r#"triggers: [
        (goal: "Done", when: Round(1), then: []),
        (goal: "Help", when: Any([Round(4), Dead(["b"])]), then: [Arrive(["r"])]),
        (when: Round(9), then: [Win("Blue")]),
        (goal: "Go", when: At(Unit("a"), [(5, 0)]), then: [Win("Red")]),
        (goal: "Live", when: Dead(["a"]), then: [Lose("Red")])],"#;
    let expected = [
        ("Go".into(), Some(RED), 2, 5),
        ("Live".into(), Some(BLUE), 0, 10),
        ("Help".into(), Some(BLUE), 2, 4),
        ("Done".into(), None, 1, 1),
    ];
    assert_eq!(bars(&march(road(8, triggers), 2)), expected);
}

#[test]
fn a_brink_comes_in_the_round_that_could_decide_and_no_sooner() {
    let trigger = |when, then| format!("triggers: [(when: {when}, then: [{then}])],");
    let (red_wins, blue_loses) = (r#"Win("Red")"#, r#"Lose("Blue")"#);
    for (more, warning) in [
        (
            r#"victory: Capture(bases: {"Blue": [(2, 0)]}),"#.into(),
            "Red can win by taking the base.",
        ),
        (
            r#"victory: Capture(hold: 2, bases: {"Blue": [(1, 0)]}),"#.into(),
            "Red can win by holding the base.",
        ),
        (
            r#"victory: Breakout(team: "Red", exits: [(2, 0)]),"#.into(),
            "Red can win by reaching an exit.",
        ),
        (
            r#"rules: (round_limit: 2, at_limit: Team("Blue")),"#.into(),
            "Blue can win by holding out.",
        ),
        (trigger(r#"At(Unit("a"), [(2, 0)])"#, red_wins), "Red can win if a reaches the goal."),
        (
            trigger(r#"Held("Red", [(1, 0)], 2)"#, blue_loses),
            "Blue can lose if Red holds the zone.",
        ),
        (trigger(r#"Any([Dead(["b"]), Round(2)])"#, red_wins), "Red can win as time runs out."),
        (
            trigger("Round(2)", r#"Arrive(["r"])"#)
                + r#"victory: Capture(bases: {"Red": [(7, 0)]}),"#,
            "Blue can win by taking the base.",
        ),
    ] {
        let game = road(5, &more);
        assert_eq!(warnings(&game), "", "{more}");
        assert_eq!(warnings(&march(game, 1)), warning);
    }
}

#[test]
fn a_unit_could_fall_only_if_those_in_reach_could_deal_its_hit_points() {
    let by_gap = [1, 2, 3, 4].map(|gap| warnings(&road(gap, "")));
    assert_eq!(by_gap, ["", "", "Red can win if Blue's last unit falls.", ""]);
    let goal = r#"triggers: [(when: Dead(["b"]), then: [Arrive(["r"]), Lose("Blue")])],"#;
    assert_eq!(warnings(&road(3, goal)), "Blue can lose if b falls.");
    let next_wave = r#"triggers: [(when: Dead(["b"]), then: [Arrive(["r"])])],"#;
    assert_eq!(warnings(&road(3, next_wave)), "");
}

#[test]
fn no_built_in_battle_is_won_without_warning() {
    let battles = files::builtin::names().filter(|&name| name != "legions");
    for rules in battles
        .filter_map(|name| files::load::<Tactics>(name).ok())
        .filter(|it| it.puzzle.is_none())
    {
        for seed in 0..10 {
            play_out(&rules, seed, |before, _, events, game| {
                assert!(
                    meters(&rules, game.state()).iter().all(|it| it.done <= it.of && it.of > 0)
                );
                let Some(outcome) = game.outcome() else { return };
                let Some(&winner) = outcome.winners.first() else { return };
                let deaths = events.iter().filter(|it| matches!(it, Event::Died { .. })).count();
                if deaths > 2 && matches!(outcome.reason, "annihilation" | "breakout_stopped") {
                    return;
                }
                // A warning is of what enemies can do, and not of one's own spells.
                let backfires = |event: &Event| {
                    matches!(*event, Event::Affected { unit, victim, damage: 1.., .. }
                        if rules.team(unit) == rules.team(victim))
                };
                if events.iter().any(backfires) {
                    return;
                }
                let winner = rules.header().team(winner);
                let foretells = |brink: &Brink| brink.wins == (brink.team == winner);
                let name = &rules.header().name;
                assert!(brinks(&rules, before).iter().any(foretells), "{name}, seed {seed}");
            });
        }
    }
}

#[test]
fn a_meter_tells_whose_units_must_live_and_the_nearest_of_several_long_ways() {
    let triggers = r#"triggers: [
        (goal: "Live", when: Dead(["a"]), then: [Lose("Red")]),
        (goal: "Either", when: Any([All([Round(9), Round(8)]), All([Round(3), Round(4)])]), then: [Win("Red")])],"#;
    let game = march(road(8, triggers), 2);
    let [live, either] = &meters(game.rules(), game.state())[..] else { panic!() };
    assert_eq!((live.endangers, either.endangers), (Some(RED), None));
    assert_eq!(either.progress, "2 of 3 rounds played; 2 of 4 rounds played");
}
