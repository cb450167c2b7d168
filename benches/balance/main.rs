//! Measures the bots' strength and the scenarios' balance, with the search bot at normal.
//!
//! `cargo bench --no-default-features --bench balance -- [SECTION [MATCHES [SCENARIO...]]]`, where
//! a section is `strength`, `fairness`, `scripts`, `kinds` or `mirror`. Run it from the checkout.

mod players;

use std::{collections::BTreeMap, sync::Arc, time::Instant};

use gridlock::{
    bots::Strategy,
    files::{self, Format},
    rules::{BotKind, Effort, Match, Seed, TeamId, Turn, reactor::Reactor, tactics::Tactics},
};
use players::Player;
use rayon::prelude::*;

const TWO_TEAMS: [&str; 9] = [
    "skirmish",
    "ringworld",
    "bridges",
    "breakout",
    "alliance",
    "arcana",
    "labyrinth",
    "orbit",
    "legions",
];
const SEARCH: BotKind = BotKind::Search(Effort::Normal);

fn main() {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with("--")).collect();
    let wanted = |section| args.first().is_none_or(|it| it == section);
    let matches = args.get(1).map_or(200, |it| it.parse().expect("MATCHES is a number"));
    let scenarios: Vec<&str> = if args.len() > 2 {
        args[2..].iter().map(String::as_str).collect()
    } else {
        TWO_TEAMS.into()
    };
    let [search, greedy, random] =
        [SEARCH, BotKind::Greedy, BotKind::Random].map(Player::<Tactics>::Bot);
    let each = |title: &str, players: [Player<Tactics>; 2]| {
        let seating = if players[0] == players[1] { Seating::Fixed } else { Seating::Alternating };
        for name in scenarios.iter().filter(|&&name| name != "reactor") {
            println!("{name}: {title}: {}", series(&load(name), players, matches, seating));
        }
    };
    if wanted("strength") {
        println!(
            "skirmish: greedy against random: {}",
            series(&load("skirmish"), [greedy, random], matches, Seating::Alternating)
        );
        each("search against greedy", [search, greedy]);
        if args.len() <= 2 || scenarios.contains(&"reactor") {
            let reactor = load::<Reactor>("reactor");
            for (name, other) in [
                ("greedy", Player::Bot(BotKind::Greedy)),
                ("four plies", Player::Script(players::four_plies)),
            ] {
                println!(
                    "reactor: search against {name}: {}",
                    series(&reactor, [Player::Bot(SEARCH), other], matches, Seating::Alternating)
                );
            }
        }
    }
    if wanted("fairness") {
        each("first team, between search bots", [search, search]);
        if args.len() <= 2 {
            println!(
                "crossroads: first player, among search bots: {}",
                series(&load("crossroads"), [search, search], matches, Seating::Fixed)
            );
        }
    }
    if wanted("scripts") {
        each("standing against search", [Player::Script(players::stand), search]);
        each("running against search", [Player::Script(players::run), search]);
    }
    if wanted("kinds") {
        round_robin(search, matches);
    }
    if wanted("mirror") {
        println!(
            "skirmish: first team, between greedy bots: {}",
            series(&load("skirmish"), [greedy, greedy], 40_000, Seating::Fixed)
        );
    }
}

fn load<R: Format>(name: &str) -> Arc<R> {
    Arc::new(files::load(format!("scenarios/{name}.ron")).unwrap())
}

#[derive(Default)]
struct Score {
    /// Two for a win and one for a draw.
    half_points: u32,
    matches: u32,
    turns: u32,
    reasons: BTreeMap<&'static str, u32>,
    seconds: f64,
}

impl std::fmt::Display for Score {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { half_points, matches, turns, reasons, seconds } = self;
        let (score, turn) = (
            50.0 * f64::from(*half_points) / f64::from(*matches),
            1000.0 * seconds / f64::from(*turns),
        );
        write!(
            f,
            "{score:.1}% of {matches}; {} turns, {turn:.1} ms each; {reasons:?}",
            turns / matches
        )
    }
}

/// Which team the first player has.
#[derive(Clone, Copy)]
enum Seating {
    /// Always the first.
    Fixed,
    /// Each in turn.
    Alternating,
}

/// The first player's score.
fn series<R: Strategy>(
    rules: &Arc<R>,
    players: [Player<R>; 2],
    matches: u32,
    seating: Seating,
) -> Score {
    let play = |index: u32| {
        let seed = Seed(index.into());
        let team = match seating {
            Seating::Fixed => TeamId(0),
            Seating::Alternating => TeamId(index as u8 % 2),
        };
        let (mut game, start) = (Match::<R>::new(rules.clone()), Instant::now());
        let side = |seat| usize::from(rules.header().team(seat) != team);
        while game.outcome().is_none() {
            let orders = game
                .acting()
                .map(|seat| (seat, players[side(seat)].orders(&game, seat, seed)))
                .collect();
            game.play(&Turn { orders, dice: seed.dice(game.next_turn()) }, &mut ()).unwrap();
        }
        let outcome = game.outcome().unwrap();
        let half_points = outcome.winners.first().map_or(1, |&seat| 2 - 2 * side(seat) as u32);
        (half_points, game.turns_played(), outcome.reason, start.elapsed())
    };
    let mut score = Score { matches, ..Score::default() };
    for (half_points, turns, reason, time) in
        (0..matches).into_par_iter().map(play).collect::<Vec<_>>()
    {
        score.half_points += half_points;
        score.turns += turns;
        score.seconds += time.as_secs_f64();
        *score.reasons.entry(reason).or_default() += 1;
    }
    score
}

/// Every kind against every other, four a side on the map of `skirmish`, about `matches` for each.
fn round_robin(player: Player<Tactics>, matches: u32) {
    let lines = |name: &str, from: &str| {
        let text = std::fs::read_to_string(format!("scenarios/{name}.ron")).unwrap();
        let section = text
            .lines()
            .skip_while(|line| line.trim() != from)
            .skip(1)
            .take_while(|line| line.contains('"'));
        section.map(|line| line.trim().to_owned()).collect::<Vec<_>>()
    };
    let kinds: std::collections::BTreeSet<String> =
        ["skirmish", "bridges", "arcana"].iter().flat_map(|it| lines(it, "kinds: {")).collect();
    let names: Vec<&str> = kinds.iter().filter_map(|line| line.split('"').nth(1)).collect();
    let army = |kind: &str, x: u16| {
        let units =
            [2, 3, 5, 6].map(|y| format!("(id: \"{x}/{y}\", kind: \"{kind}\", at: ({x}, {y})),"));
        format!("(name: \"{kind}\", units: [{}])", units.concat())
    };
    let each_pair = matches.div_ceil(names.len() as u32 - 1);
    let mut half_points = vec![0; names.len()];
    for (first, second) in
        (0..names.len()).flat_map(|first| (0..first).map(move |second| (first, second)))
    {
        let text = format!(
            "Tactics(name: \"Kinds\", map: (rows: [{}]), rules: (round_limit: 80), spells: {{{}}}, kinds: {{{}}}, players: [{}, {}])",
            lines("skirmish", "rows: [").concat(),
            lines("arcana", "spells: {").concat(),
            kinds.iter().cloned().collect::<String>(),
            army(names[first], 2),
            army(names[second], 10),
        );
        let score = series(
            &Arc::new(files::parse(&text).unwrap()),
            [player, player],
            each_pair,
            Seating::Fixed,
        );
        half_points[first] += score.half_points;
        half_points[second] += 2 * each_pair - score.half_points;
    }
    let played = each_pair * (names.len() as u32 - 1);
    for (name, half_points) in names.iter().zip(half_points) {
        println!(
            "{name}: round robin: {:.1}% of {played}",
            50.0 * f64::from(half_points) / f64::from(played)
        );
    }
}
