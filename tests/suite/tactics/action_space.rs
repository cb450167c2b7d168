//! Orders as numbers.

use gridlock::{
    files::Format,
    rules::{
        Dice, Match, Ruleset, Seed, Turn,
        tactics::{ActionSpace, Order, Tactics, UnitId},
    },
};
use proptest::prelude::*;
use serde_json::json;

use crate::common::{Field, melee, seeded};

fn blank_turn() -> Turn<Tactics> {
    Turn { orders: Vec::new(), dice: Dice(0) }
}

/// The same turn by the ordinary route.
fn collected(game: &Match<Tactics>, orders: &[Order], dice: Dice) -> Turn<Tactics> {
    let of = |seat| {
        let own = orders.iter().filter(|order| game.rules().owner(order.unit) == seat);
        (seat, own.copied().collect())
    };
    Turn { orders: game.acting().map(of).collect(), dice }
}

#[test]
fn the_numbering_is_as_documented() {
    let field = Field::new("A.b. ....")
        .rules("reaction: 50")
        .with(r#"spells: {"zap": (range: 1, cost: 0, damage: 1), "mend": (range: 0, heal: 1)}"#)
        .kind("A", r#"spells: ["zap", "mend"]"#)
        .kind("b", "ranged: (damage: 1, range: 2)");
    let game = field.start().game;
    let (space, unit) = (ActionSpace::new(game.rules()), game.rules().unit_named("A").unwrap());
    let meaning = |number| {
        let orders = [space.order(&game, unit, number).unwrap()].into_iter().collect();
        json!(game.rules().to_wire(&orders))["A"].take()
    };
    for (number, order) in [
        (0, json!(null)),
        (1, json!([{ "Move": "North" }])),
        (4, json!([{ "Move": "West" }])),
        (5, json!([{ "Melee": { "Cell": [0, -1] } }])),
        (5 * 2 + 3, json!([{ "Move": "South" }, { "Melee": { "Cell": [1, 0] } }])),
        (5 * 5, json!([{ "Shoot": { "Cell": [0, -1] } }])),
        (5 * 10, json!([{ "Shoot": { "Cell": [1, -1] } }])),
        (5 * 17, json!([{ "Cast": ["mend", { "Cell": [0, 0] }] }])),
        (5 * 19, json!([{ "Cast": ["zap", { "Cell": [0, -1] }] }])),
        (5 * 23, json!([{ "Melee": "Nearest" }])),
        (5 * 24, json!([{ "Shoot": "Nearest" }])),
        (5 * 31 + 2, json!([{ "Move": "East" }, { "Melee": { "Unit": "b" } }])),
        (5 * 89, json!([{ "Cast": ["mend", { "Unit": "A" }] }])),
    ] {
        assert_eq!(meaning(number), order, "{number}");
    }
    assert_eq!(space.size(), 5 * (25 + 24 + 40 + 13 + 25));

    let game = Field::new("A.b").diagonal().start().game;
    let (space, unit) = (ActionSpace::new(game.rules()), game.rules().unit_named("A").unwrap());
    let orders = [space.order(&game, unit, 9 + 5).unwrap()].into_iter().collect();
    assert_eq!(
        json!(game.rules().to_wire(&orders))["A"],
        json!([{ "Move": "NorthEast" }, { "Melee": { "Cell": [-1, -1] } }])
    );
}

#[test]
fn bad_numbers_and_illegal_actions_are_refused_and_change_nothing() {
    let mut game = Field::new("A..b").kind("b", "moves: false").start().game;
    let (space, mut turn, start) = (ActionSpace::new(game.rules()), blank_turn(), game.hash());
    space.fill(&game, &[2, 0], &mut turn).unwrap();
    let filled = turn.orders.clone();
    for (numbers, reason) in [
        (&[0][..], "expected an action for each of the scenario's 2 units, and got 1"),
        (&[1, 145], "`b` cannot take action 145: the actions go from 0 to 144"),
        (&[u32::MAX, 0], "`A` cannot take action 4294967295: the actions go from 0 to 144"),
        (
            &[30, 0],
            "`A` cannot take action 30: it names the unit at the offset (1, 0), and none is there",
        ),
    ] {
        assert_eq!(space.fill(&game, numbers, &mut turn).unwrap_err().to_string(), reason);
        assert_eq!(turn.orders, filled);
    }
    space.fill(&game, &[2, 4], &mut turn).unwrap();
    assert_eq!(game.play(&turn, &mut ()).unwrap_err().to_string(), "`b` cannot move");
    assert_eq!(game.hash(), start);
}

#[test]
fn a_unit_off_the_map_holds_whatever_its_number() {
    let game = Field::new("Abc").kind("b", "hp: 1, moves: false").play("A Melee(b)").game;
    let (space, mut turn) = (ActionSpace::new(game.rules()), blank_turn());
    for number in [7, 30] {
        space.fill(&game, &[0, number, 0], &mut turn).unwrap();
        assert_eq!(turn.orders, collected(&game, &[], Dice(0)).orders);
    }
    assert!(space.legal(&game, game.rules().unit_named("b").unwrap()).eq([0]));
}

#[test]
fn a_legal_order_is_no_precedent_for_another_kind() {
    let start = Field::new("ABc").kind("B", "melee: None, moves: false").start().game;
    let (space, mut turn) = (ActionSpace::new(start.rules()), blank_turn());
    for (number, reason) in [(1, "`B` cannot move"), (10, "`B` has no melee weapon")] {
        space.fill(&start, &[number, number, 0], &mut turn).unwrap();
        assert_eq!(start.clone().play(&turn, &mut ()).unwrap_err().to_string(), reason);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// One match has events and the other none, since the resolver then goes another way about blows.
    #[test]
    fn numbers_play_the_same_match_as_their_orders(melee in melee()) {
        let mut flat = Match::new(melee.scenario());
        let mut ordinary = flat.clone();
        let (space, mut turn) = (ActionSpace::new(flat.rules()), blank_turn());
        let steps = flat.rules().grid().adjacency().directions().len() as u32 + 1;
        while flat.outcome().is_none() {
            let dice = Seed(melee.seed).dice(flat.next_turn());
            // Every other round has only steps and melee, and so names no unit.
            let end = if flat.next_turn().is_multiple_of(2) { space.size() } else { steps * steps };
            let draw = |unit: UnitId| {
                let legal: Vec<_> = space.legal(&flat, unit).take_while(|&it| it < end).collect();
                legal[dice.roll(unit.index() as u64, 9).below(legal.len() as u32) as usize]
            };
            let numbers: Vec<_> = flat.rules().unit_ids().map(draw).collect();
            let numbered = flat.rules().unit_ids().zip(&numbers);
            let orders: Vec<_> = numbered.map(|(unit, &it)| space.order(&flat, unit, it).unwrap()).collect();

            turn.dice = dice;
            space.fill(&flat, &numbers, &mut turn).unwrap();
            let expected = collected(&ordinary, &orders, dice);
            prop_assert_eq!(&turn.orders, &expected.orders);
            flat.play(&turn, &mut ()).unwrap();
            ordinary.play(&expected, &mut Vec::new()).unwrap();
            prop_assert_eq!((flat.state(), flat.outcome()), (ordinary.state(), ordinary.outcome()));
        }
    }

    #[test]
    fn the_legal_numbers_pass_the_check_and_cover_the_options(melee in melee()) {
        let game = Match::new(melee.scenario());
        let (rules, battle) = (game.rules(), game.state());
        let space = ActionSpace::new(rules);
        for (unit, _) in battle.units().take(4) {
            let legal: Vec<_> = space.legal(&game, unit).map(|it| space.order(&game, unit, it).unwrap()).collect();
            for order in &legal {
                prop_assert!(rules.check(battle, rules.owner(unit), &[*order].into_iter().collect()).is_ok());
            }
            prop_assert!(rules.options(battle, unit).iter().all(|order| legal.contains(order)));
        }
    }
}
