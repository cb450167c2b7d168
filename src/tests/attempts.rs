//! The odds of rounds that have been played.

use super::play_out;
use crate::{
    files,
    odds::{Attempt, Forecast, attempts},
    rules::{
        Turn,
        tactics::{Event, Order, Tactics},
    },
};

const SCENARIOS: [&str; 4] = ["skirmish", "ringworld", "ambush", "arcana"];

fn orders(turn: &Turn<Tactics>) -> impl Iterator<Item = Order> {
    turn.orders.iter().flat_map(|(_, orders)| orders.iter())
}

#[test]
fn an_attempt_has_the_chance_that_the_forecast_gave_it() {
    let mut compared = 0;
    for name in SCENARIOS {
        let rules: Tactics = files::load(name).unwrap();
        play_out(&rules, 1, |before, turn, events, _| {
            let forecast = Forecast::new(&rules, before, &orders(turn).collect()).unwrap();
            // A forecast cannot know how a tied contest fell.
            if forecast.units.values().any(|prospect| prospect.cells.len() > 1) {
                return;
            }
            let made = attempts(&rules, before, orders(turn), events);
            assert!(made.is_sorted_by_key(|attempt| attempt.unit));
            for Attempt { unit, chance, .. } in made {
                let hits = forecast.units[&unit].hits.iter();
                let on_enemies = hits.filter(|&(&other, _)| rules.team(other) != rules.team(unit));
                assert!((on_enemies.map(|(_, it)| it).sum::<f64>() - chance).abs() < 1e-9);
                compared += 1;
            }
        });
    }
    assert!(compared > 50, "{compared}");
}

#[test]
fn over_many_rounds_the_hits_match_the_chances() {
    let (mut luck, mut variance, mut misfires) = (0.0, 0.0, 0);
    for name in SCENARIOS {
        let rules: Tactics = files::load(name).unwrap();
        for seed in 0..50 {
            play_out(&rules, seed, |before, turn, events, _| {
                let made = attempts(&rules, before, orders(turn), events);
                let has_tried = |unit| made.iter().any(|attempt| attempt.unit == unit);
                for event in events {
                    match *event {
                        Event::Misfired { unit, .. } => misfires += u32::from(has_tried(unit)),
                        Event::Fizzled { unit, .. } | Event::Cast { unit, .. } => {
                            assert!(!has_tried(unit));
                        }
                        _ => {}
                    }
                }
                for Attempt { chance, hit, .. } in made {
                    luck += f64::from(hit) - chance;
                    variance += chance * (1.0 - chance);
                }
            });
        }
    }
    assert!(misfires > 50, "{misfires}");
    assert!(luck.abs() < 3.5 * f64::sqrt(variance), "{luck} of {variance}");
}
