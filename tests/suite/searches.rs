//! The bots of Reactor and the Duel, where there is too much to search it all.

use gridlock::{
    bots::{self, BotRng},
    files,
    rules::{BotKind, Effort, Match, Ruleset, SeatId, Seed, duel::Duel, reactor::Reactor},
};

use crate::common::play_out;

const EASY: BotKind = BotKind::Search(Effort::Easy);
const NORMAL: BotKind = BotKind::Search(Effort::Normal);

#[test]
fn search_beats_greedy_on_a_large_board() {
    let rules: Reactor =
        files::parse(r#"Reactor(name: "R", map: (size: (12, 12)), players: 2)"#).unwrap();
    let won = |&seed: &u8| {
        let bots = if seed % 2 == 0 { [EASY, BotKind::Greedy] } else { [BotKind::Greedy, EASY] };
        let game = play_out(rules.clone(), seed.into(), &bots, |_, _| {});
        game.outcome().unwrap().winners == [SeatId(seed % 2)]
    };
    assert!((0..6).filter(won).count() >= 5);
}

/// Yellow has primed all of a ring of 2,000 cells or so but for a gap, in which Red has one atom.
/// Each of its moves starts a cascade of hundreds of thousands of bursts.
#[test]
fn the_bots_move_on_a_board_of_long_fuses() {
    // The first column joins the two ends of a path that winds through the rest.
    let is_open = |x: usize, y: usize| match x {
        0 => true,
        1 => y == 0 || y == 62,
        _ => y.is_multiple_of(2) || x == if y % 4 == 1 { 63 } else { 2 },
    };
    let rows: Vec<String> =
        (0..63).map(|y| (0..64).map(|x| if is_open(x, y) { '.' } else { '#' }).collect()).collect();
    let cells = (0..63).flat_map(|y| (0..64).map(move |x| (x, y))).filter(|&(x, y)| is_open(x, y));
    let atoms: String = cells
        .filter(|&(x, y)| x > 0 || y == 30)
        .map(|(x, y)| {
            format!(
                r#"(at: ({x}, {y}), player: "{}", atoms: 1),"#,
                if x == 0 { "Red" } else { "Yellow" }
            )
        })
        .collect();
    let text =
        format!(r#"Reactor(name: "R", map: (rows: {rows:?}), players: 2, atoms: [{atoms}])"#);
    let game = Match::new(files::parse::<Reactor>(&text).unwrap());
    for bot in [BotKind::Greedy, EASY, NORMAL] {
        let cell = bots::decide(bot, game.view(SeatId(0)), BotRng::new(Seed(1), SeatId(0), 1));
        assert_eq!(game.check(SeatId(0), &cell), Ok(()));
    }
}

#[test]
fn search_wins_the_built_in_duels_and_puzzles_at_any_effort() {
    let puzzles = (0..20).map(|seed| format!("puzzle:{seed}"));
    for name in
        ["zombie", "zombie-hard", "zombie-arsenal"].map(String::from).into_iter().chain(puzzles)
    {
        for bot in [EASY, NORMAL, BotKind::Search(Effort::Hard)] {
            let game = play_out(files::load::<Duel>(&name).unwrap(), 1, &[bot], |_, _| {});
            assert_eq!(game.outcome().unwrap().reason, "zombie_slain", "{name}, {bot:?}");
        }
    }
}

#[test]
fn search_wins_a_duel_that_is_too_large_to_solve_and_too_close_for_greedy() {
    let text = include_str!("../../scenarios/zombie-arsenal.ron")
        .replace("(hp: 7)", "(hp: 150)")
        .replace("hp: 16,", "hp: 210,")
        .replace("shots: 2", "shots: 20")
        .replace("shots: 1", "shots: 10");
    let duel: Duel = files::parse(&text).unwrap();
    assert!(duel.solve(&duel.start()).is_err());
    let ending = |bot| play_out(duel.clone(), 1, &[bot], |_, _| {}).outcome().unwrap().reason;
    assert_eq!(ending(EASY), "zombie_slain");
    assert_ne!(ending(BotKind::Greedy), "zombie_slain");
}
