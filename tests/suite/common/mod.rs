//! What the tests share.

mod field;
mod process;
mod strategies;

pub use field::{Field, Played};
pub use process::{Folder, Output, Running, wait_until};
pub use strategies::{Melee, melee, seeded};

use gridlock::{
    bots::{self, Strategy},
    rules::{BotKind, Match, Seed, Turn},
};

/// The names of the built-in scenarios, with their rulesets.
pub fn built_ins() -> Vec<(String, String)> {
    let listed = Folder::new().run("list").ok();
    let columns =
        |line: &str| line.split_whitespace().map(str::to_owned).take(2).collect::<Vec<_>>();
    listed.lines().map(columns).map(|words| (words[0].clone(), words[1].clone())).collect()
}

/// The built-in battles that are won and lost by their goals, each with its two players.
pub const GOAL_BATTLES: [(&str, [&str; 2]); 5] = [
    ("ambush", ["Patrol", "Outlaws"]),
    ("siege", ["Besiegers", "Garrison"]),
    ("escort", ["Escort", "Raiders"]),
    ("hill", ["Red", "Blue"]),
    ("ogre", ["Heroes", "Ogres"]),
];

/// Plays bots against each other, and shows `watch` each turn after it has been played.
pub fn play_out<R: Strategy>(
    rules: R,
    seed: u64,
    bots: &[BotKind],
    mut watch: impl FnMut(&Match<R>, &Turn<R>),
) -> Match<R> {
    let mut game = Match::new(rules);
    while game.outcome().is_none() {
        let turn = bots::turn(&game, Seed(seed), |seat| Some(bots[seat.index() % bots.len()]));
        game.play(&turn, &mut ()).unwrap();
        watch(&game, &turn);
    }
    game
}

/// Asserts that `count` out of `trials` is within four and a half standard deviations of `chance`.
#[track_caller]
pub fn assert_frequency(count: usize, trials: usize, chance: f64, what: &str) {
    let (count, trials) = (count as f64, trials as f64);
    let tolerance = 4.5 * (trials * chance * (1.0 - chance)).max(0.0).sqrt() + 1e-6;
    // The normal curve is too strict for what is expected only a few times.
    let slack = if chance > 1e-9 && chance < 1.0 - 1e-9 { 2.0 } else { 0.0 };
    assert!(
        (count - trials * chance).abs() <= tolerance + slack,
        "{what}: {count} of {trials}, expected {chance}"
    );
}

#[track_caller]
pub fn assert_contains(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}
