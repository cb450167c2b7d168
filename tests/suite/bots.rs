//! The bots, and the playout that every built-in scenario has to pass.

use gridlock::{
    bots::Strategy,
    files::{self, Format},
    report,
    rules::{BotKind, Effort, Match, SeatId, duel::Duel, reactor::Reactor, tactics::Tactics},
};

use crate::common::{Field, built_ins, play_out};

const EASY: BotKind = BotKind::Search(Effort::Easy);

/// Every bot gives legal orders to the end, and the match is the same when played again from the
/// written scenario and the stored orders.
fn playout<R: Format + Strategy + PartialEq + std::fmt::Debug>(name: &str) {
    for (seed, bots) in
        [[BotKind::Random, BotKind::Greedy], [BotKind::Greedy, EASY], [EASY, BotKind::Random]]
            .iter()
            .enumerate()
    {
        let rules: R = files::load(name).unwrap();
        let mut copy = Match::new(files::parse::<R>(&rules.write()).unwrap());
        assert_eq!(**copy.rules(), rules, "{name}");
        play_out(rules, seed as u64, bots, |game, turn| {
            let (mut turn, mut events) = (turn.clone(), Vec::new());
            for (_, orders) in &mut turn.orders {
                let stored = serde_json::to_string(&game.rules().to_wire(orders)).unwrap();
                *orders = game.rules().from_wire(serde_json::from_str(&stored).unwrap()).unwrap();
            }
            copy.play(&turn, &mut events).unwrap();
            assert_eq!((copy.hash(), copy.outcome()), (game.hash(), game.outcome()), "{name}");
            assert_eq!(game.acting().next().is_none(), game.outcome().is_some(), "{name}");
            assert!(
                report::turn_json(&copy, &events)
                    .starts_with(&format!("{{\"turn\":{},", game.turns_played()))
            );
            assert!(report::turn_text(&copy, &events).lines().count() > events.len());
        });
    }
}

#[test]
fn every_built_in_scenario_plays_out() {
    let scenarios = built_ins();
    let files = |folder| {
        let folder = format!("{}/scenarios/{folder}", env!("CARGO_MANIFEST_DIR"));
        std::fs::read_dir(folder).unwrap().flatten().filter(|it| it.path().is_file()).count()
    };
    // The campaign's own file is no scenario.
    assert_eq!(scenarios.len() + 1, files("") + files("puzzles") + files("campaign"));
    for (name, ruleset) in scenarios {
        match ruleset.as_str() {
            "Tactics" => playout::<Tactics>(&name),
            "Reactor" => playout::<Reactor>(&name),
            _ => playout::<Duel>(&name),
        }
    }
}

/// How many of `matches` the first bot wins, taking each seat in turn.
fn wins<R: Format + Strategy>(name: &str, [bot, other]: [BotKind; 2], matches: u64) -> usize {
    let won = |&seed: &u64| {
        let seat = SeatId(seed as u8 % 2);
        let bots = if seat.0 == 0 { [bot, other] } else { [other, bot] };
        play_out(files::load::<R>(name).unwrap(), seed, &bots, |_, _| {}).outcome().unwrap().winners
            == [seat]
    };
    (0..matches).filter(won).count()
}

#[test]
fn greedy_beats_random_and_search_beats_greedy() {
    assert!(wins::<Tactics>("skirmish", [BotKind::Greedy, BotKind::Random], 20) >= 19);
    let normal = BotKind::Search(Effort::Normal);
    assert!(wins::<Tactics>("skirmish", [normal, BotKind::Greedy], 10) >= 8);
    assert!(wins::<Reactor>("reactor", [BotKind::Greedy, BotKind::Random], 20) >= 17);
    assert!(wins::<Reactor>("reactor", [EASY, BotKind::Greedy], 10) >= 9);
}

/// The turn and the cause of the end, when Red is `bot` and Blue cannot move or fight.
fn alone(field: Field, bot: BotKind) -> (u32, &'static str) {
    let mut game = field.start().game;
    while game.outcome().is_none() {
        let turn = gridlock::bots::turn(&game, gridlock::rules::Seed(1), |seat| {
            (seat == SeatId(0)).then_some(bot)
        });
        game.play(&turn, &mut ()).unwrap();
    }
    (game.turns_played(), game.outcome().unwrap().reason)
}

#[test]
fn bots_find_their_way_round_walls_and_across_the_seam_and_play_for_the_goal() {
    for bot in [BotKind::Greedy, EASY] {
        let is_soon =
            |field, reason| matches!(alone(field, bot), (..=12, ended) if ended == reason);
        assert!(is_soon(Field::new("A#b .#. .#. ..."), "annihilation"));
        assert!(is_soon(Field::new("A#.b... .#..... .#.....").wrapping(), "annihilation"));
        assert!(is_soon(
            Field::new("...A.....b").with(r#"victory: Capture(bases: {"Blue": [(0, 0)]})"#),
            "capture"
        ));
        assert!(is_soon(
            Field::new(".....A....b").with(r#"victory: Breakout(team: "Red", exits: [(0, 0)])"#),
            "breakout"
        ));
    }
}

#[test]
fn two_greedy_archers_do_not_stand_off_for_ever() {
    let rules = Field::new("A.....b.....")
        .kind("Ab", "hp: 5, melee: None, ranged: (damage: 3, range: 5)")
        .start()
        .game
        .rules()
        .clone();
    assert!((0..10).all(|seed| {
        play_out((*rules).clone(), seed, &[BotKind::Greedy], |_, _| {}).outcome().unwrap().reason
            == "annihilation"
    }));
}

#[test]
fn the_search_bot_plays_a_board_too_large_to_pack() {
    let rules: Reactor =
        files::parse("Reactor(name: \"R\", map: (size: (9, 8)), players: 2)").unwrap();
    assert_eq!(
        play_out(rules, 1, &[EASY, BotKind::Random], |_, _| {}).outcome().unwrap().winners,
        [SeatId(0)]
    );
}
