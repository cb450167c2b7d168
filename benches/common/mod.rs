//! The crowded battle that the speed and memory benchmarks share.

use gridlock::{
    files,
    grid::Direction,
    rules::{
        Dice, Match, Ruleset, Seed, Turn,
        tactics::{Action, Order, Tactics, Target, UnitId},
    },
};

/// Two armies, too sturdy to die, scattered over half the cells of a square.
pub fn crowd(units: usize) -> String {
    let side = (2 * units).isqrt() + 1;
    let mut cells: Vec<usize> = (0..side * side).collect();
    cells.sort_by_cached_key(|&cell| Dice(1).roll(cell as u64, 0));
    let army = |name: &str, cells: &[usize]| {
        let unit = |&cell: &usize| {
            format!("(id: \"u{cell}\", kind: \"k\", at: ({}, {})),\n", cell % side, cell / side)
        };
        format!("(name: \"{name}\", units: [\n{}])", cells.iter().map(unit).collect::<String>())
    };
    format!(
        "Tactics(name: \"Crowd\", map: (size: ({side}, {side})), rules: (round_limit: 1000000),
         kinds: {{\"k\": (hp: 1000000, melee: (damage: 1))}}, players: [{}, {}])",
        army("Red", &cells[..units / 2]),
        army("Blue", &cells[units / 2..units]),
    )
}

/// A crowd, and turns in which each unit holds, takes one of four steps or strikes one of four ways.
pub fn brawl(units: usize, turns: u32) -> (Match<Tactics>, Vec<Turn<Tactics>>) {
    let rules: Tactics = files::parse(&crowd(units)).expect("the crowd is a valid scenario");
    let turn = |number| {
        let dice = Seed(2).dice(number);
        let order = |unit: UnitId| match dice.roll(unit.index() as u64, 9).below(9) as usize {
            way @ 0..4 => Order::hold(unit).moving(Direction::ALL[way]),
            way @ 4..8 => Order::hold(unit)
                .attacking(Action::Melee.at(Target::Cell(Direction::ALL[way - 4].offset()))),
            _ => Order::hold(unit),
        };
        let of = |seat| {
            (seat, rules.unit_ids().filter(|&unit| rules.owner(unit) == seat).map(order).collect())
        };
        Turn { orders: rules.header().seat_ids().map(of).collect(), dice }
    };
    let turns = (1..=turns).map(turn).collect();
    (Match::new(rules), turns)
}
