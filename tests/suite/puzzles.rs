//! The built-in puzzles, `solve`, and puzzles of one's own.

use std::{collections::BTreeSet, sync::Arc};

use gridlock::{
    bots::{self, BotRng},
    files,
    rules::{BotKind, Match, SeatId, Seed, tactics::Tactics},
};
use serde_json::{Value, json};

use crate::common::{Folder, assert_contains};

const SOLVER: SeatId = SeatId(0);

fn names() -> impl Iterator<Item = String> {
    (1..=20).map(|number| format!("puzzle-{number}"))
}

/// The turns of the line that `solve` gives.
fn solution(folder: &Folder, name: &str, seed: u32) -> Vec<Value> {
    folder.write("line.ron", folder.run(&format!("solve {name}")).ok());
    folder.run(&format!("run {name} --orders line.ron --json --seed {seed}")).json()
}

#[test]
fn what_solve_prints_wins_each_within_three_rounds_whatever_the_dice() {
    let folder = Folder::new();
    for name in names() {
        let turns = solution(&folder, &name, 1);
        assert_eq!(turns.last().unwrap()["outcome"]["winners"], json!(["You"]), "{name}");
        assert!(turns.len() <= 3, "{name}");
        assert_eq!(turns, solution(&folder, &name, 2), "{name}");
    }
}

#[test]
fn the_solutions_turn_on_the_rules_of_moving_at_once() {
    let folder = Folder::new();
    let moves = |name| {
        let events = solution(&folder, name, 1).remove(0)["events"].as_array().unwrap().clone();
        Vec::from_iter(events.into_iter().filter(|it| it["type"] == "moved"))
    };
    let cells = |moves: &[Value], end: &str| {
        BTreeSet::from_iter(moves.iter().map(|it| it[end].to_string()))
    };
    assert_eq!(moves("puzzle-2")[0]["swapped_with"], "pikeman");
    let (chain, ring) = (moves("puzzle-4"), moves("puzzle-6"));
    assert_eq!(cells(&chain, "from").intersection(&cells(&chain, "to")).count(), 4);
    assert!(ring.len() == 4 && cells(&ring, "from") == cells(&ring, "to"));
    assert!(ring.iter().all(|it| it["swapped_with"].is_null()));
    let solve = |name| folder.run(&format!("solve {name}")).ok();
    assert_contains(&solve("puzzle-3"), &["Wolf loses (2, 3) to Wren"]);
    assert_contains(&solve("puzzle-7"), &["Ada falls.", "Wren falls.", "Ogre falls."]);
    assert_contains(&solve("puzzle-19"), &["Brock swaps with Thief, passing to (4, 1)"]);
}

/// Each unit's order is drawn from all its options, or else by the `random` bot.
fn wins_by_chance(rules: &Arc<Tactics>, seed: Seed, by_options: bool) -> bool {
    let mut game = Match::<Tactics>::new(rules.clone());
    while game.outcome().is_none() {
        let mut turn = bots::turn(&game, seed, |_| Some(BotKind::Random));
        if by_options {
            let mut rng = BotRng::new(seed, SOLVER, game.next_turn());
            let own = game.state().units().filter(|&(id, _)| rules.owner(id) == SOLVER);
            let options = own.map(|(id, _)| rules.options(game.state(), id));
            turn.orders[0].1 =
                options.map(|it| it[rng.roll().below(it.len() as u32) as usize]).collect();
        }
        game.play(&turn, &mut ()).unwrap();
    }
    game.outcome().unwrap().winners == [SOLVER]
}

#[test]
fn at_most_one_in_fifty_random_sets_of_orders_wins_any() {
    for name in names() {
        let rules = Arc::new(files::load(&name).unwrap());
        for by_options in [false, true] {
            let wins = (0..2000).filter(|&it| wins_by_chance(&rules, Seed(it), by_options)).count();
            assert!(wins <= 40, "{name}: {wins} of 2000");
        }
    }
}

const OWN: &str = r#"Tactics(name: "Mine", use: ["standard"], map: (size: (11, 3)),
    players: [
        (name: "Me", units: [(id: "a", kind: "axeman", at: (0, 0)), (id: "b", kind: "archer", at: (0, 2))]),
        (name: "It", units: [(id: "x", kind: "fencer", at: (4, 0))]),
    ],
    puzzle: (rounds: [{"x": [Move(West)]}, {"x": [Move(West), Melee(Unit("a"))]}]),
)"#;

#[test]
fn in_a_puzzle_any_kind_always_hits_and_the_enemy_keeps_to_its_orders() {
    let folder = Folder::new();
    folder.write("own.ron", OWN);
    assert_eq!(folder.run("check own.ron").err, "");
    for seed in 0..8 {
        assert_eq!(solution(&folder, "own.ron", seed)[1]["outcome"]["winners"], json!(["Me"]));
    }
    folder.write("idle.ron", "[{}, {}]");
    let turns = folder.run("run own.ron --orders idle.ron --json --record r.jsonl").json();
    assert_eq!(turns[1]["units"][2]["at"], json!([2, 0]));
    assert_eq!(turns[1]["outcome"], json!({ "winners": ["It"], "reason": "round_limit" }));
    assert_eq!(folder.run("replay r.jsonl --json").json(), turns);
}

#[test]
fn solve_says_when_there_is_no_win_or_too_much_to_try() {
    let folder = Folder::new();
    folder.write("lost.ron", OWN.replace("at: (4, 0)", "at: (8, 0)"));
    assert_eq!(folder.run("solve lost.ron").ok(), "// Mine cannot be won.\n");
    folder.run("solve skirmish").refused(&["not a Duel or a puzzle"]);

    let kinds: String = (0..12).map(|n| format!(r#""k{n}": (hp: 1, initiative: {n}),"#)).collect();
    let units: String =
        (0..12).map(|n| format!(r#"(id: "u{n}", kind: "k{n}", at: ({n}, 1)),"#)).collect();
    let crowd = format!(
        r#"Tactics(name: "Crowd", map: (size: (13, 3)), kinds: {{{kinds}}}, puzzle: (rounds: [{{}}, {{}}]),
            players: [(name: "A", units: [{units}]), (name: "B", units: [(id: "x", kind: "k0", at: (12, 0))])])"#
    );
    folder.write("crowd.ron", crowd).run("solve crowd.ron").refused(&["than the solver can try"]);
}

#[test]
fn each_mistake_in_a_puzzle_has_its_message() {
    let mistakes = [
        ("unwinnable", "at: (4, 0)", "at: (8, 0)"),
        ("like_initiatives", r#""archer""#, r#""fencer""#),
        ("own_unit", r#"{"x": [Move(West)]}"#, r#"{"a": [Move(East)]}"#),
        ("unarmed", "Melee(", "Shoot("),
        ("no_rounds", r#"{"x": [Move(West)]}, {"x": [Move(West), Melee(Unit("a"))]}"#, ""),
        ("too_many_rounds", "rounds: [", "rounds: [{}, {}, {}, {}, "),
        ("another_limit", "players:", "rules: (round_limit: 5), players:"),
        ("reactions", "players:", "rules: (reaction: 100), players:"),
        ("too_large", "(11, 3)", "(90, 3)"),
    ];
    insta::assert_snapshot!(Folder::new().write("own.ron", OWN).messages_for("own.ron", &mistakes));
}

#[test]
fn an_order_that_the_enemy_can_never_pay_for_is_refused_in_any_round() {
    let shooter = OWN.replace(r#""fencer""#, r#""crossbow""#).replace("Melee(", "Shoot(");
    Folder::new()
        .write("own.ron", shooter)
        .run("check own.ron")
        .refused(&["costs 3 in action points"]);
}
