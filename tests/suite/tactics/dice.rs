//! Frequencies against the formulas, and the dice pinned for good.

use gridlock::rules::{Seed, tactics::Event};

use crate::common::{Field, assert_frequency};

const TRIALS: usize = 20_000;

/// Worked out by another program from the description in `docs/records.md`.
#[test]
fn the_dice_never_change() {
    assert_eq!(Seed(1).dice(1).0, 2_311_892_530_454_316_842);
    assert_eq!(
        [0, 1, 2, 3].map(|purpose| Seed(1).dice(1).roll(42, purpose).below(1_000_000)),
        [510_316, 820_199, 428_525, 732_558]
    );
}

#[test]
fn a_tie_is_a_fair_draw_among_the_tied() {
    let moves = ["A South", "B East", "c West", "d North"];
    for contenders in 2..=4 {
        let pictures: Vec<_> = Field::new(".A. B.c .d.")
            .trials(&moves[..contenders].join(";"), TRIALS)
            .map(|it| it.picture())
            .collect();
        for unit in "ABcd".chars().take(contenders) {
            let wins =
                pictures.iter().filter(|picture| picture.chars().nth(5) == Some(unit)).count();
            assert_frequency(
                wins,
                TRIALS,
                1.0 / contenders as f64,
                &format!("{unit} of {contenders}"),
            );
        }
    }
}

#[test]
fn the_chance_to_hit_falls_with_speed() {
    for (picture, orders, chance) in [
        (".Ab.....", "A East Melee(b); b West", 0.60),
        (".Ab.....", "A Shoot(b); b East", 0.72),
        (".Ab.....", "A Melee(b)", 0.90),
        ("A.b.....", "A East Melee(b)", 0.72),
        ("A..b....", "A East Melee(b); b West", 0.60),
    ] {
        let field = Field::new(picture)
            .rules("")
            .kind("A", "melee: (damage: 1), ranged: (damage: 1, range: 3, launch: 100)");
        assert_frequency(
            field.trials(orders, TRIALS).filter(|it| it.hp("b") < 20).count(),
            TRIALS,
            chance,
            orders,
        );
    }
}

#[test]
fn launch_and_hit_are_separate_rolls() {
    let field =
        Field::new("A.b.....").kind("A", "ranged: (damage: 1, range: 3, launch: 60, accuracy: 50)");
    let misfires = field
        .trials("A Shoot(b)", TRIALS)
        .filter(|it| matches!(it.events[0], Event::Misfired { .. }));
    assert_frequency(misfires.count(), TRIALS, 0.4, "misfires");
    assert_frequency(
        field.trials("A Shoot(b)", TRIALS).filter(|it| it.hp("b") < 20).count(),
        TRIALS,
        0.3,
        "hits",
    );
}

#[test]
fn scatter_follows_its_weights_off_the_edge_and_round_the_seam() {
    let field = Field::new("............ A....b...... ............")
        .kind("A", "ranged: (damage: 1, range: 5, launch: 100, spread: 40)");
    for (wraps, diagonal) in [(false, false), (false, true), (true, false), (true, true)] {
        let field = if wraps { field.clone().wrapping() } else { field.clone() };
        let field = if diagonal { field.diagonal() } else { field };
        let mut weights = std::collections::BTreeMap::<_, f64>::new();
        for (dx, dy) in (-2..=2_i32).flat_map(|dx| (-2..=2_i32).map(move |dy| (dx, dy))) {
            let distance = if diagonal { dx.abs().max(dy.abs()) } else { dx.abs() + dy.abs() };
            let cell =
                (wraps || dy.abs() < 2).then(|| ((5 + dx) as u16, (1 + dy).rem_euclid(3) as u16));
            *weights.entry(cell).or_default() += f64::from((3 - distance).max(0).pow(2));
        }
        let landing = |event| {
            if let Event::Shot { landed, .. } = event {
                landed.map(|it| (it.x, it.y))
            } else {
                panic!("no shot")
            }
        };
        let landings: Vec<_> =
            field.trials("A Shoot(b)", TRIALS).map(|it| landing(it.events[0])).collect();
        for (cell, weight) in &weights {
            let count = landings.iter().filter(|&it| it == cell).count();
            assert_frequency(
                count,
                TRIALS,
                weight / weights.values().sum::<f64>(),
                &format!("{cell:?}"),
            );
        }
        assert!(landings.iter().all(|cell| weights.contains_key(cell)));
    }
}
