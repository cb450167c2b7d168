//! The four rules of movement with no care for speed, and tests that the resolver agrees.

use std::collections::BTreeMap;

use gridlock::{
    grid::{Cell, Direction},
    rules::{
        Dice, Match, Ruleset, Seed, Turn,
        tactics::{Battle, Order, Tactics, UnitId},
    },
};
use proptest::prelude::*;

use crate::common::{melee, seeded};

/// Where each unit ends its move.
fn plain_movement(
    rules: &Tactics,
    battle: &Battle,
    steps: &BTreeMap<UnitId, Direction>,
    dice: Dice,
) -> BTreeMap<UnitId, Cell> {
    let mut cells = positions(battle);

    // 1. A step into a wall, water or solid terrain, or off the map, fails.
    let mut moves = BTreeMap::new();
    for (&unit, &step) in steps {
        if let Some(to) = rules.grid().step(cells[&unit], step) {
            moves.insert(unit, to);
        }
    }

    // 2. Units that head for one cell contest it. The highest initiative wins, then the draw.
    let rank = |unit| {
        let draw = dice.roll(digest(rules.name(unit)), 0);
        (rules.stats(battle, unit).initiative, draw)
    };
    let contenders = moves.clone();
    for (&unit, to) in &contenders {
        if contenders.iter().any(|(&rival, cell)| cell == to && rank(rival) > rank(unit)) {
            moves.remove(&unit);
        }
    }

    // 3. A step onto a unit that stays fails, and then that unit stays too.
    loop {
        let stays = |unit| !moves.contains_key(&unit);
        let barred = moves.iter().find(|&(_, &to)| rules.occupant(battle, to).is_some_and(stays));
        let Some((&unit, _)) = barred else { break };
        moves.remove(&unit);
    }

    // 4. Every other step succeeds.
    cells.extend(moves);
    cells
}

fn positions(battle: &Battle) -> BTreeMap<UnitId, Cell> {
    battle.units().map(|(id, unit)| (id, unit.at)).collect()
}

/// As `docs/records.md` defines it.
fn digest(id: &str) -> u64 {
    u64::from_le_bytes(*blake3::hash(id.as_bytes()).as_bytes().first_chunk().unwrap())
}

/// A step for most units that can pay for one, into whatever lies there.
fn random_steps(rules: &Tactics, battle: &Battle, dice: Dice) -> BTreeMap<UnitId, Direction> {
    let directions = rules.grid().adjacency().directions();
    let mut steps = BTreeMap::new();
    for (unit, _) in battle.units() {
        let pick = dice.roll(unit.index() as u64, 9).below(directions.len() as u32 + 1);
        if let Some(&step) = directions.get(pick as usize)
            && rules.check_order(battle, rules.owner(unit), &Order::hold(unit).moving(step)).is_ok()
        {
            steps.insert(unit, step);
        }
    }
    steps
}

fn turn_of(
    game: &Match<Tactics>,
    steps: &BTreeMap<UnitId, Direction>,
    dice: Dice,
) -> Turn<Tactics> {
    let rules = game.rules();
    let orders_of = |seat| {
        let own = steps.iter().filter(|&(&unit, _)| rules.owner(unit) == seat);
        (seat, own.map(|(&unit, &step)| Order::hold(unit).moving(step)).collect())
    };
    Turn { orders: game.acting().map(orders_of).collect(), dice }
}

/// Plays random steps until the rounds run out.
fn assert_plain_movement(rules: &Tactics, seed: Seed) {
    let mut game = Match::new(rules.clone());
    while game.outcome().is_none() {
        let dice = seed.dice(game.next_turn());
        let steps = random_steps(rules, game.state(), dice);
        let expected = plain_movement(rules, game.state(), &steps, dice);
        let turn = turn_of(&game, &steps, dice);
        // Only the first stage, since terrain and triggers go on to remove and add units.
        let (mut moved, mut round) = (game.state().clone(), Default::default());
        for (seat, orders) in &turn.orders {
            rules.commit(&mut round, *seat, orders);
        }
        rules.resolve(0, &mut moved, &mut round, dice, &mut ());
        assert_eq!(positions(&moved), expected);
        game.play(&turn, &mut ()).unwrap();
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_resolver_moves_units_as_the_plain_rules_do(melee in melee()) {
        assert_plain_movement(&melee.scenario(), Seed(melee.seed));
    }
}

/// The resolver looks for barred steps a batch at a time, and here chains cross between batches.
#[test]
fn a_dense_crowd_moves_as_the_plain_rules_say() {
    let army = |parity: usize| {
        let cells = (0..900).filter(|cell| cell % 2 == parity && cell % 7 != 0);
        let unit =
            |cell| format!(r#"(id: "{cell}", kind: "k", at: ({}, {})),"#, cell % 30, cell / 30);
        cells.map(unit).collect::<String>()
    };
    let text = format!(
        r#"Tactics(name: "Crowd", map: (size: (30, 30), edges: Wrap), rules: (round_limit: 5),
        kinds: {{"k": (hp: 1)}}, players: [(name: "A", units: [{}]), (name: "B", units: [{}])])"#,
        army(0),
        army(1),
    );
    assert_plain_movement(&gridlock::files::parse(&text).unwrap(), Seed(1));
}
