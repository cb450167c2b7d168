use std::time::{Duration, Instant};

use super::*;
use crate::bots::BotRng;

/// The share of Blue's hit points that Red takes in `legions`, in percent, after one command.
fn damage_in_legions(what: Command, seed: u64) -> u32 {
    let mut table = Table::against(BotKind::Greedy, "legions", seed);
    let before = table.total_hp(BLUE);
    table.tell_all(what);
    table.play(150);
    100 - 100 * table.total_hp(BLUE) / before
}

#[test]
fn an_army_that_only_walks_fights_back() {
    assert!(damage_in_legions(walk(30, 15), 1) >= 50);
}

#[test]
fn an_army_on_an_attack_move_makes_a_fair_fight_of_it() {
    for seed in 0..4 {
        assert!(damage_in_legions(attack_move(30, 15), seed) >= 85);
    }
}

/// Red's wins in `games` of `scenario` against `greedy`, with `think` called before each round.
fn wins(scenario: &str, games: u64, think: impl Fn(&mut Table)) -> usize {
    let is_won = |&seed: &u64| {
        let mut table = Table::against(BotKind::Greedy, scenario, seed);
        while !table.is_over() {
            think(&mut table);
            table.round();
        }
        table.total_hp(RED) > table.total_hp(BLUE)
    };
    (0..games).filter(is_won).count()
}

/// The enemy that is nearest to Red's units as a whole, with its cell.
fn nearest_enemy(table: &Table) -> (UnitId, Cell) {
    let cell = |id| table.battle().unit(id).unwrap().at;
    let distance = |&enemy: &UnitId| -> u32 {
        table.army(RED).iter().map(|&id| table.rules().grid.distance(cell(id), cell(enemy))).sum()
    };
    let enemy = table.army(BLUE).into_iter().min_by_key(distance).unwrap();
    (enemy, cell(enemy))
}

fn attack_move_now_and_then(table: &mut Table) {
    if table.battle().rounds_played().is_multiple_of(10) {
        table.tell_all(Command::AttackMove(nearest_enemy(table).1));
    }
}

fn focus_fire(table: &mut Table) {
    if table.plans().values().all(|queue| queue.chase.is_none()) {
        table.tell_all(Command::Attack { target: nearest_enemy(table).0, action: None });
    }
}

#[test]
fn simple_commands_hold_their_own_in_a_skirmish() {
    let (marching, focusing) =
        (wins("skirmish", 100, attack_move_now_and_then), wins("skirmish", 100, focus_fire));
    assert!(marching >= 40 && focusing >= 40, "of 100, they win {marching} and {focusing}");
}

fn random_command(table: &Table, rng: &mut BotRng, first: UnitId) -> Command {
    let mut below = |count: usize| rng.roll().below(count as u32) as usize;
    let (rules, units) = (table.rules(), table.rules().unit_ids().collect::<Vec<_>>());
    let cell = rules.grid.cell_at(below(rules.grid.area()));
    let (target, action) = (units[below(units.len())], rules.actions(first).nth(below(4)));
    match below(9) {
        0 | 1 => Command::Walk(cell),
        2 | 3 => Command::AttackMove(cell),
        4 | 5 => Command::Attack { target, action },
        6 => Command::AttackCell { cell, action },
        7 => Command::Chase(target),
        _ => [Command::HoldFire(true), Command::HoldFire(false), Command::Clear][below(3)],
    }
}

#[test]
fn whatever_is_commanded_the_orders_are_legal_and_friends_never_contest_a_cell() {
    let is_a_battle =
        |name: &&str| files::load::<Tactics>(name).is_ok_and(|it| it.puzzle.is_none());
    for name in files::builtin::names().filter(is_a_battle) {
        for seed in 0..4 {
            let mut table = Table::against(BotKind::Random, name, seed);
            let mut rng = BotRng::new(Seed(seed), RED, 0);
            while !table.is_over() && table.battle().rounds_played() < 30 {
                for _ in 0..2 {
                    let mut group = table.army(RED);
                    group.sort_by_cached_key(|_| rng.roll());
                    group.truncate(1 + rng.roll().below(group.len() as u32) as usize);
                    _ = table.try_command(&group, random_command(&table, &mut rng, group[0]));
                }
                table.round();
            }
        }
    }
}

/// A thousand units a side on 128 x 128, with scattered walls.
fn horde() -> Table {
    let wall = |x: usize, y: usize| (30..98).contains(&x) && (x * 7 + y * 13).is_multiple_of(11);
    let row = |y| (0..128).map(|x| if wall(x, y) { '#' } else { '.' }).collect::<String>();
    let army = |left: usize| -> String {
        let unit = |n: usize| {
            let (kind, x, y) = (["sword", "bow"][n % 2], left + n % 10, 14 + n / 10);
            format!(r#"(id: "u{left}_{n}", kind: "{kind}", at: ({x}, {y})),"#)
        };
        (0..1000).map(unit).collect()
    };
    let text = format!(
        r#"Tactics(name: "Horde", map: (rows: {:?}), kinds: {{"sword": ({SWORD}), "bow": ({BOW})}},
            players: [(name: "Red", units: [{}]), (name: "Blue", units: [{}])])"#,
        (0..128).map(row).collect::<Vec<_>>(),
        army(15),
        army(100)
    );
    Table { bot: Some(BotKind::Greedy), ..Table::of(files::parse(&text).unwrap()) }
}

#[test]
#[ignore = "prints timings"]
fn speed() {
    let legions = || Table::against(BotKind::Greedy, "legions", 0);
    for (name, new, goal) in
        [("legions", legions as fn() -> Table, (30, 15)), ("horde", horde, (115, 64))]
    {
        let chase = Command::Attack { target: new().army(BLUE)[80], action: None };
        for what in [walk(goal.0, goal.1), attack_move(goal.0, goal.1), chase] {
            let mut table = new();
            let start = Instant::now();
            table.tell_all(what);
            let commanding = start.elapsed();
            let (mut planning, mut round) = (Duration::ZERO, Duration::ZERO);
            while !table.is_over() && table.battle().rounds_played() < 60 {
                let start = Instant::now();
                table.orders();
                planning = planning.max(start.elapsed());
                table.round();
                round = round.max(start.elapsed());
            }
            println!(
                "{name} {what:?}: command {commanding:?}, orders {planning:?}, round {round:?}"
            );
        }
    }
}
