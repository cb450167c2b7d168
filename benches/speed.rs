//! Timings. `benches/ratios.py` runs them and prints the ratios that matter.

mod common;

use std::{cell::LazyCell, hint::black_box, time::Duration};

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use gridlock::{
    bots::{self, BotRng},
    files,
    rules::{
        BotKind, Dice, Match, Ruleset, SeatId, Seed, Turn,
        reactor::{PackedRules, Reactor},
        tactics::{ActionSpace, Tactics},
    },
};

/// A round without events, from each of the forms that its orders can start in.
fn rounds(criterion: &mut Criterion) {
    for units in [1_000, 10_000, 100_000] {
        // Built only if this size is asked for.
        let brawl = LazyCell::new(|| common::brawl(units, 50));
        criterion.bench_with_input(BenchmarkId::new("round", units), &brawl, |bencher, brawl| {
            let (start, drawn) = &**brawl;
            let turns: Vec<_> = drawn.iter().map(|it| it.collect(start.rules())).collect();
            let (mut game, mut turns) = (start.clone(), turns.iter().cycle());
            game.play(turns.next().unwrap(), &mut ()).unwrap();
            bencher.iter(|| game.play(turns.next().unwrap(), &mut ()).unwrap());
        });
        criterion.bench_with_input(BenchmarkId::new("flat", units), &brawl, |bencher, brawl| {
            let (mut game, mut drawn) = (brawl.0.clone(), brawl.1.iter().cycle());
            let space = ActionSpace::new(game.rules());
            let mut turn = Turn { orders: Vec::new(), dice: Dice(0) };
            let mut play = || drawn.next().unwrap().play_flat(&mut game, &space, &mut turn);
            play();
            bencher.iter(play);
        });
        criterion.bench_with_input(BenchmarkId::new("collect", units), &brawl, |bencher, brawl| {
            let (mut game, mut drawn) = (brawl.0.clone(), brawl.1.iter().cycle());
            let mut play = || {
                let turn = drawn.next().unwrap().collect(game.rules());
                game.play(&turn, &mut ()).unwrap();
            };
            play();
            bencher.iter(play);
        });
    }
}

/// A round of 1,000 units with so many triggers, none of which ever fires.
fn triggers(criterion: &mut Criterion) {
    for count in [100, 1_000] {
        let (plain, drawn) = common::brawl(1_000, 50);
        let crowd = plain.rules();
        let turns: Vec<_> = drawn.iter().map(|it| it.collect(crowd)).collect();
        let units: Vec<_> = crowd.unit_ids().map(|unit| crowd.name(unit)).collect();
        let trigger = |(index, unit): (usize, &&str)| {
            let cells: Vec<_> = (0..20).map(|x| (x, index % 40)).collect();
            format!(
                r#"(when: Any([Dead(["{unit}"]), Held("Red", {cells:?}, 1000000),
                    All([At(Team("Blue"), {cells:?}), Hurt("{unit}", 1)])]), then: [Win("Red")]),"#
            )
        };
        let triggers: String = units.iter().enumerate().take(count).map(trigger).collect();
        let text =
            common::crowd(1_000).replacen("kinds:", &format!("triggers: [{triggers}], kinds:"), 1);
        let start = Match::new(files::parse::<Tactics>(&text).unwrap());
        criterion.bench_with_input(
            BenchmarkId::new("triggers", count),
            &start,
            |bencher, start| {
                let (mut game, mut turns) = (start.clone(), turns.iter().cycle());
                bencher.iter(|| game.play(turns.next().unwrap(), &mut ()).unwrap());
            },
        );
    }
}

/// Whole random games, whose moves are drawn beforehand.
fn reactor(criterion: &mut Criterion) {
    let start = Match::new(files::load::<Reactor>("reactor").unwrap());
    let record = |seed| {
        let (mut game, mut cells) = (start.clone(), Vec::new());
        while game.outcome().is_none() {
            let turn = bots::turn(&game, Seed(seed), |_| Some(BotKind::Random));
            cells.push((turn.orders[0].1, game.rules().grid().index(turn.orders[0].1) as u32));
            game.play(&turn, &mut ()).unwrap();
        }
        cells
    };
    let games: Vec<_> = (0..200).map(record).collect();
    let (rules, mut group) = (start.rules(), criterion.benchmark_group("reactor"));
    group.throughput(Throughput::Elements(games.iter().map(|game| game.len() as u64).sum()));
    let mut pending = Default::default();
    group.bench_function("general", |bencher| {
        bencher.iter(|| {
            for game in &games {
                let mut board = start.state().clone();
                for (cell, _) in game {
                    rules.commit(&mut pending, SeatId(0), cell);
                    rules.resolve(0, &mut board, &mut pending, Dice(0), &mut ());
                }
                black_box(board);
            }
        });
    });
    let packed = PackedRules::new(rules).unwrap();
    let empty = packed.pack(start.state());
    group.bench_function("packed", |bencher| {
        bencher.iter(|| {
            for game in &games {
                let mut board = empty;
                for &(_, index) in game {
                    packed.place(&mut board, index);
                }
                black_box(board);
            }
        });
    });
}

fn scaling(criterion: &mut Criterion) {
    for units in [10_000, 100_000] {
        let text = common::crowd(units);
        criterion.bench_with_input(BenchmarkId::new("load", units), &text, |bencher, text| {
            bencher.iter(|| files::parse::<Tactics>(text).unwrap());
        });
    }
    for units in [1_000, 10_000] {
        let (game, _) = common::brawl(units, 0);
        let mut turn = 0;
        criterion.bench_with_input(BenchmarkId::new("greedy", units), &game, |bencher, game| {
            bencher.iter(|| {
                turn += 1;
                bots::decide(
                    BotKind::Greedy,
                    game.view(SeatId(0)),
                    BotRng::new(Seed(1), SeatId(0), turn),
                )
            });
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(15).warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(2));
    targets = rounds, triggers, reactor, scaling
}
criterion_main!(benches);
