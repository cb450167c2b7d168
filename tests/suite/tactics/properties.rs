//! What holds for every battle.

use std::collections::{BTreeMap, BTreeSet};

use gridlock::{
    files::Format,
    rules::{BotKind, Match, Turn, tactics::Tactics},
};
use proptest::prelude::*;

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

/// Plays a random match, and the same orders in a rearranged copy of its scenario.
fn assert_same_match(melee: &Melee, shift: (usize, usize), shuffle: u64) {
    let mut copy = Match::new(melee.rearranged(shift, shuffle));
    play_out(melee.scenario(), melee.seed, &[BotKind::Random], |game, turn| {
        use gridlock::rules::Ruleset;
        let (rules, other) = (game.rules(), copy.rules().clone());
        let translated = turn.orders.iter().rev().map(|(seat, orders)| {
            (
                other.header().find(rules.header().player(*seat)).unwrap(),
                other.from_wire(rules.to_wire(orders)).unwrap(),
            )
        });
        copy.play(&Turn { orders: translated.collect(), dice: turn.dice }, &mut ()).unwrap();
        assert_eq!(positions(game, melee, (0, 0)), positions(&copy, melee, shift));
        assert_eq!(game.outcome().map(|it| it.reason), copy.outcome().map(|it| it.reason));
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
                assert!(rules.grid().distance(before.unit(id).unwrap().at, unit.at) <= 1);
            }
            assert_eq!(rules.grid().cells().filter_map(|cell| rules.occupant(battle, cell)).count(), cells.len());
            before = battle.clone();
        });
    }

    #[test]
    fn shuffling_players_units_and_orders_changes_nothing(melee in melee(), shuffle in 1..u64::MAX) {
        assert_same_match(&melee, (0, 0), shuffle);
    }

    #[test]
    fn the_events_do_not_depend_on_which_seat_was_first(melee in melee()) {
        let start = Match::new(melee.scenario());
        let mut turn = gridlock::bots::turn(&start, gridlock::rules::Seed(melee.seed), |_| Some(BotKind::Random));
        let [forwards, backwards] = [(); 2].map(|()| {
            let mut events = Vec::new();
            start.clone().play(&turn, &mut events).unwrap();
            turn.orders.reverse();
            events
        });
        prop_assert_eq!(forwards, backwards);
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
