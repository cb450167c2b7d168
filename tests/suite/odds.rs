//! Forecasts against the real resolver.

use std::collections::BTreeMap;

use gridlock::{
    bots,
    engine::Game,
    odds::Forecast,
    rules::{
        BotKind, Controller, Match, Ruleset, SeatId, Seed,
        tactics::{Event, Orders},
    },
};
use proptest::prelude::*;

use crate::common::{assert_frequency, melee, seeded};

const TRIALS: usize = 3000;

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_odds_match_the_frequencies_of_the_real_resolver(melee in melee()) {
        let mut start = Match::new(melee.scenario());
        let guess = |game: &Match<_>| bots::turn(game, Seed(melee.seed), |_| Some(BotKind::Random));
        // One round first, so that some units are hurt or enchanted.
        start.play(&guess(&start), &mut ()).unwrap();
        prop_assume!(start.outcome().is_none());
        let guessed = guess(&start).orders;
        let all: Orders = guessed.iter().flat_map(|(_, orders)| orders.iter()).collect();
        let forecast = Forecast::new(start.rules(), start.state(), &all).unwrap();
        prop_assume!(forecast.is_exact);

        let (mut cells, mut hps, mut hits) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        for seed in 0..TRIALS as u64 {
            // Up to the damage, as a forecast goes: after that, a trigger may take a team away.
            let (rules, mut battle, mut round, mut events) = (start.rules(), start.state().clone(), Default::default(), Vec::new());
            guessed.iter().for_each(|(seat, orders)| rules.commit(&mut round, *seat, orders));
            (0..3).for_each(|stage| rules.resolve(stage, &mut battle, &mut round, Seed(seed).dice(2), &mut events));
            for (id, before) in start.state().units() {
                let hp = battle.unit(id).map_or(0, |unit| unit.hp);
                *hps.entry((id, hp)).or_insert(0) += 1;
                prop_assert!(forecast.units.get(&id).map_or(hp == before.hp, |it| it.hp.contains_key(&hp)));
            }
            for event in events {
                match event {
                    Event::Moved { unit, to, .. } => *cells.entry((unit, to)).or_insert(0) += 1,
                    Event::Struck { unit, victim, hit: true, .. } | Event::Affected { unit, victim, .. } => *hits.entry((unit, victim)).or_insert(0) += 1,
                    _ => {}
                }
            }
        }
        for (&id, prospect) in &forecast.units {
            let check = |count: Option<&usize>, chance, what| assert_frequency(count.copied().unwrap_or(0), TRIALS, chance, what);
            let from = start.state().unit(id).unwrap().at;
            prospect.cells.iter().filter(|&(&cell, _)| cell != from).for_each(|(&cell, &chance)| check(cells.get(&(id, cell)), chance, "cell"));
            prospect.hp.iter().for_each(|(&hp, &chance)| check(hps.get(&(id, hp)), chance, "hp"));
            prospect.hits.iter().for_each(|(&victim, &chance)| check(hits.get(&(id, victim)), chance, "hit"));
        }
    }

    #[test]
    fn a_forecast_is_the_same_whatever_the_seed_and_the_hidden_orders(melee in melee(), seeds in any::<[u64; 2]>()) {
        let orders = |seed| bots::turn(&Match::new(melee.scenario()), Seed(seed), |_| Some(BotKind::Random)).orders;
        let guessed: Orders = orders(0).iter().flat_map(|(_, orders)| orders.iter()).collect();
        let [first, second] = seeds.map(|seed| {
            let mut game = Game::new(melee.scenario(), Seed(seed), |_| Controller::Human);
            orders(seed).into_iter().skip(1).for_each(|(seat, hidden)| game.submit(seat, hidden).unwrap());
            let view = game.current().view(SeatId(0));
            Forecast::new(view.rules, view.state, &guessed).unwrap()
        });
        prop_assert_eq!(first, second);
    }
}
