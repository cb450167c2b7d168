//! The rules of the Duel, and its solver.

use gridlock::{
    files,
    rules::{
        Dice, Match, Ruleset, Turn,
        duel::{Duel, Fight},
    },
};

use crate::common::{Folder, assert_contains};

const ZOMBIE: &str = include_str!("../../scenarios/zombie.ron");

/// The built-in duel, with some of its text replaced.
fn zombie(changes: &[(&str, &str)]) -> String {
    changes.iter().fold(ZOMBIE.into(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    })
}

/// The fight after `moves`, which are separated by semicolons.
fn fight(changes: &[(&str, &str)], moves: &str) -> Result<Fight, String> {
    let mut game = Match::new(files::parse::<Duel>(&zombie(changes)).unwrap());
    for step in moves.split(';') {
        let orders = files::parse_orders(&game, &format!("(to: {step})"))
            .map_err(|error| error.to_string())?;
        game.play(&Turn { orders, dice: Dice(0) }, &mut ()).unwrap();
    }
    Ok(*game.state())
}

#[test]
fn the_zombie_walks_runs_or_waits_as_the_turning_token_says() {
    let distance = |moves| fight(&[], moves).unwrap().distance;
    assert_eq!([distance("(2, 1)"), distance("(1, 2)"), distance("(1, 2); (2, 0)")], [4, 3, 1]);
}

#[test]
fn arriving_on_x_does_no_damage_but_then_it_hits_and_grabs() {
    let state = |at, moves| {
        fight(&[("at: 4", at)], moves).map(|it| (it.distance, it.hp, it.grabbed)).unwrap()
    };
    assert_eq!(state("at: 2", "(1, 2); (2, 0)"), (0, 6, false));
    assert_eq!(state("at: 0", "(1, 2)"), (0, 5, false));
    assert_eq!(state("at: 0", "(1, 2); (2, 0)"), (0, 3, true));
    assert!(fight(&[("at: 4", "at: 0")], "(1, 2); (2, 0); (0, 1)").unwrap().grabbed);
}

#[test]
fn fleeing_stops_at_the_end_of_the_track() {
    assert_eq!(fight(&[], "(1, 2), choose: Away").unwrap().distance, 5 - 1);
}

#[test]
fn an_attack_out_of_range_or_shots_does_nothing() {
    assert_eq!(fight(&[("at: 4", "at: 3")], "(1, 2); (2, 0); (0, 1)").unwrap().zombie_hp, 5);
    assert_eq!(
        fight(&[("shots: 2", "shots: 1")], "(1, 2); (2, 0); (0, 1); (2, 2)").unwrap().zombie_hp,
        3
    );
}

#[test]
fn impossible_moves_and_choices_are_refused_with_the_cause() {
    for (at, moves, cause) in [
        ("at: 4", "(1, 1)", "not a knight's move from (0, 0): go to (2, 1) or (1, 2)"),
        ("at: 4", "(2, 1), choose: Away", "take no choice"),
        ("at: 4", "(1, 2), choose: Closer", "Flee takes only Away"),
        ("at: 5", "(1, 2), choose: Away", "end of the track"),
        ("at: 0", "(1, 2); (2, 0); (1, 2), choose: Away", "grabbed"),
        ("at: 0", "(2, 1); (0, 2); (1, 0), choose: Closer", "already on X"),
        ("at: 4", "(2, 1); (0, 2), choose: Equip(\"pistol\")", "already in hand"),
        ("at: 4", "(2, 1); (0, 2), choose: Use(\"bandage\")", "not hurt"),
        ("at: 4", "(2, 1); (0, 2), choose: Equip(\"knive\")", "did you mean `knife`"),
    ] {
        assert_contains(&fight(&[("at: 4", at)], moves).unwrap_err(), &[cause]);
    }
}

#[test]
fn the_solver_finds_the_known_values() {
    let solve = |changes: &[_]| {
        let duel: Duel = files::parse(&zombie(changes)).unwrap();
        duel.solve(&duel.start()).unwrap().map(|best| (best.hp, best.line.len(), best.fastest))
    };
    assert_eq!(solve(&[]), Some((5, 11, 8)));
    assert_eq!(solve(&[("(hp: 6)", "(hp: 3)")]).map(|best| best.0), Some(2));
    assert_eq!(solve(&[("(hp: 6)", "(hp: 2)")]), None);
    assert_eq!(solve(&[("track: 5", "track: 5, turn_limit: 7")]), None);
}

#[test]
fn the_example_line_wins_with_five_hit_points() {
    let lines = Folder::new().run("run zombie --orders zombie.orders.ron --json").json();
    let last = lines.last().unwrap();
    assert_eq!(
        (lines.len(), last["hp"].as_u64(), &last["outcome"]["winners"][0]),
        (11, Some(5), &"Player".into())
    );
}

#[test]
fn reaching_the_turn_limit_loses() {
    let folder = Folder::new();
    let lines = folder
        .write("short.ron", zombie(&[("track: 5", "track: 5, turn_limit: 2")]))
        .run("run short.ron --json")
        .json();
    assert_eq!(lines[1]["outcome"], serde_json::json!({ "winners": [], "reason": "turn_limit" }));
}

#[test]
fn solve_prints_a_winning_orders_file_for_every_built_in_duel_and_for_puzzles() {
    let folder = Folder::new();
    for name in [
        "zombie",
        "zombie-hard",
        "zombie-arsenal",
        "puzzle:1",
        "puzzle:2",
        "puzzle:18446744073709551615",
    ] {
        folder.write("best.ron", folder.run(&format!("solve {name}")).ok());
        assert_contains(
            &folder.run(&format!("run {name} --orders best.ron")).ok(),
            &["Player wins"],
        );
    }
    assert_eq!(files::load::<Duel>("puzzle:1"), files::load::<Duel>("puzzle:1"));
}

#[test]
fn check_warns_of_a_hopeless_duel_and_the_solver_stops_at_its_limit() {
    let folder = Folder::new();
    let checked =
        folder.write("hopeless.ron", zombie(&[("(hp: 6)", "(hp: 2)")])).run("check hopeless.ron");
    assert_contains(&checked.err, &["warning: this duel cannot be won"]);
    checked.ok();
    folder.write(
        "vast.ron",
        zombie(&[
            ("(hp: 6)", "(hp: 9999)"),
            ("hp: 5,", "hp: 9999,"),
            ("track: 5", "track: 5, turn_limit: 99999"),
        ]),
    );
    folder.run("solve vast.ron").refused(&["more than 1000000 states"]);
}
