//! What holds for every battle.

use std::collections::{BTreeMap, BTreeSet};

use gridlock::{
    files::Format,
    report::Report,
    rules::{BotKind, Match, Ruleset, Seed, Turn, tactics::Tactics},
};
use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};

use crate::common::{Melee, melee, play_out, seeded};

/// Each unit by name, with its cell moved back by `shift`.
fn positions(
    game: &Match<Tactics>,
    melee: &Melee,
    shift: (usize, usize),
) -> BTreeMap<String, (usize, usize, u32)> {
    let back = |at: u16, by: usize, side: usize| (usize::from(at) + side - by % side) % side;
    let units = game.state().units().map(|(id, unit)| {
        (
            game.rules().name(id).to_owned(),
            (
                back(unit.at.x, shift.0, melee.width),
                back(unit.at.y, shift.1, melee.height),
                unit.hp,
            ),
        )
    });
    units.collect()
}

fn result(game: &Match<Tactics>) -> Option<(Vec<&str>, &str)> {
    let outcome = game.outcome()?;
    let winners = outcome.winners.iter().map(|&seat| game.rules().header().player(seat));
    Some((winners.collect(), outcome.reason))
}

/// Plays a random match, and the same orders in a rearranged copy of its scenario.
fn assert_same_match(melee: &Melee, shift: (usize, usize), shuffle: u64) {
    let mut copy = Match::new(melee.rearranged(shift, shuffle));
    play_out(melee.scenario(), melee.seed, &[BotKind::Random], |game, turn| {
        let (rules, other) = (game.rules(), copy.rules().clone());
        let translated = turn.orders.iter().rev().map(|(seat, orders)| {
            (
                other.header().find(rules.header().player(*seat)).unwrap(),
                other.from_wire(rules.to_wire(orders)).unwrap(),
            )
        });
        copy.play(&Turn { orders: translated.collect(), dice: turn.dice }, &mut ()).unwrap();
        assert_eq!(positions(game, melee, (0, 0)), positions(&copy, melee, shift));
        assert_eq!(result(game), result(&copy));
    });
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_two_units_share_a_cell_and_nobody_moves_more_than_one(melee in melee()) {
        let mut before = Match::new(melee.scenario()).state().clone();
        play_out(melee.scenario(), melee.seed, &[BotKind::Random], |game, _| {
            let (rules, battle) = (game.rules(), game.state());
            let mut cells = BTreeSet::new();
            for (id, unit) in battle.units() {
                assert!(cells.insert(unit.at) && rules.grid().is_open(unit.at));
                assert_eq!(rules.occupant(battle, unit.at), Some(id));
                assert!(before.unit(id).is_none_or(|before| rules.grid().distance(before.at, unit.at) <= 1));
            }
            assert_eq!(rules.grid().cells().filter_map(|cell| rules.occupant(battle, cell)).count(), cells.len());
            before = battle.clone();
        });
    }

    #[test]
    fn shuffling_players_units_triggers_and_orders_changes_nothing(melee in melee(), shuffle in 1..u64::MAX) {
        assert_same_match(&melee, (0, 0), shuffle);
    }

    #[test]
    fn the_events_do_not_depend_on_which_seat_was_first(melee in melee()) {
        let start = Match::new(melee.scenario());
        let mut turn = gridlock::bots::turn(&start, Seed(melee.seed), |_| Some(BotKind::Random));
        let [forwards, backwards] = [(); 2].map(|()| {
            let mut events = Vec::new();
            start.clone().play(&turn, &mut events).unwrap();
            turn.orders.reverse();
            events
        });
        prop_assert_eq!(forwards, backwards);
    }

    #[test]
    fn a_streamed_event_prints_as_its_value_does(melee in melee()) {
        let mut game = Match::new(melee.scenario());
        while game.outcome().is_none() {
            let turn = gridlock::bots::turn(&game, Seed(melee.seed), |_| Some(BotKind::Random));
            let mut events = Vec::new();
            game.play(&turn, &mut events).unwrap();
            let values: serde_json::Value = events.iter().map(|it| game.rules().event_json(it)).collect();
            let expected = format!("\"events\":{values},");
            prop_assert!(gridlock::report::turn_json(&game, &events).contains(&expected));
        }
    }

    #[test]
    fn shifting_a_wrapping_map_shifts_the_result(mut melee in melee(), shift in (0..11_usize, 0..8_usize)) {
        melee.wraps = true;
        assert_same_match(&melee, shift, 0);
    }

    #[test]
    fn a_written_scenario_reads_back_the_same(melee in melee()) {
        let rules = melee.scenario();
        prop_assert_eq!(gridlock::files::parse::<Tactics>(&rules.write()).unwrap(), rules);
    }
}

/// The property tests are only as good as what their battles bring about.
#[test]
fn the_random_battles_draw_on_every_feature() {
    let mut runner = TestRunner::new(seeded(0));
    let mut told = String::new();
    for _ in 0..40 {
        let melee = melee().new_tree(&mut runner).unwrap().current();
        let mut game = Match::new(melee.scenario());
        while game.outcome().is_none() {
            let (turn, mut events) =
                (gridlock::bots::turn(&game, Seed(1), |_| Some(BotKind::Random)), Vec::new());
            game.play(&turn, &mut events).unwrap();
            told += &gridlock::report::turn_json(&game, &events);
        }
    }
    let kinds = ["exposed", "arrived", "said", "decided", "defeated", "goal", "stomp", "rally"];
    for word in kinds.into_iter().chain(["reaction", "cover", "guard", "goto", "round_limit"]) {
        assert!(told.contains(&format!("\"{word}\"")), "{word}");
    }
    assert!(told.contains(r#""called":true"#));
}
