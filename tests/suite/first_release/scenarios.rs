//! Every built-in scenario plays as it did. The orders follow from dice alone, and from no bot.

use gridlock::{
    files::{self, Format},
    grid::{Cell, DistanceField},
    rules::{
        Dice, Match, Ruleset, Seed, Turn, View,
        duel::{Choice, Duel, Move},
        reactor::Reactor,
        tactics::{Order, Orders, Tactics, Target},
    },
};

use super::support::Folder;

/// A scenario's name, the turns played and the hash after them.
type Pinned = (&'static str, u32, &'static str);

const TACTICS: [Pinned; 11] = [
    ("tutorial", 5, "ef8b362e84dfb6971811c104dc426fff"),
    ("skirmish", 11, "c9632291f054f30dcae47d70438b494f"),
    ("ringworld", 14, "88b49433537d2764223a156600c6a055"),
    ("bridges", 13, "fb1c0265ef68018d6e4a565446e9040a"),
    ("breakout", 10, "d619a3baee438f745a62a45b52d4a6c7"),
    ("crossroads", 16, "335c95e82e5d19c412309e3ad07af8d2"),
    ("alliance", 16, "4a7ee5ab43a0426ac06a0367891a6a1c"),
    ("arcana", 16, "cddb705550c78478e8ca0ed28ff74e7e"),
    ("labyrinth", 16, "92ba01ccc82ab46a64adb4eb51c30578"),
    ("orbit", 7, "a6c40be7317b56659c4c9a527282e24d"),
    ("legions", 10, "8e20fcb868fc27b17e123c910506ea60"),
];

const REACTOR: [Pinned; 3] = [
    ("reactor", 108, "89e266d11f02e8e487c483e6f1d3702c"),
    ("reactor-torus", 100, "7e8c32c2b298f28f1a0ae5f07b1f646b"),
    ("reactor-walls", 91, "7302a238bc654b83dd169388b9948274"),
];

const DUEL: [Pinned; 3] = [
    ("zombie", 12, "c3ceba7a7422786695ea52fb81e88e76"),
    ("zombie-hard", 10, "5ab557d4927326514186dd0172036229"),
    ("zombie-arsenal", 10, "01fe175c3b53addd439ac0296e42f4b2"),
];

fn pick<T: Copy>(items: &[T], dice: Dice, roller: usize, purpose: u8) -> Option<T> {
    items.get(dice.roll(roller as u64, purpose).below(items.len() as u32) as usize).copied()
}

/// Each unit mostly heads for the nearest enemy, and attacks it in one of the ways that it has.
fn skirmish(View { rules, state, seat, .. }: View<'_, Tactics>, dice: Dice) -> Orders {
    let grid = rules.grid();
    let enemies: Vec<_> =
        state.units().filter(|&(id, _)| rules.team(id) != rules.header().team(seat)).collect();
    let steps = DistanceField::new(grid, enemies.iter().map(|(_, enemy)| enemy.at));
    let own = state.units().filter(|&(id, _)| rules.owner(id) == seat);
    own.filter_map(|(id, unit)| {
        let &(target, enemy) =
            enemies.iter().min_by_key(|(_, it)| grid.distance(unit.at, it.at))?;
        let strays = dice.roll(id.index() as u64, 0).below(5) == 0;
        let ways = grid
            .neighbours(unit.at)
            .filter(|&(_, to)| strays || steps.get(to) < steps.get(unit.at));
        let step =
            pick(&ways.map(|(direction, _)| direction).collect::<Vec<_>>(), dice, id.index(), 1);
        let action = pick(&rules.actions(id).collect::<Vec<_>>(), dice, id.index(), 2);
        let is_near = grid.distance(unit.at, enemy.at) <= 4 && grid.sees(unit.at, enemy.at);
        let attack = action.filter(|_| is_near).map(|action| action.at(Target::Unit(target)));
        let hold = Order::hold(id);
        [hold.moving(step).attacking(attack), hold.attacking(attack), hold.moving(step)]
            .into_iter()
            .find(|order| rules.check_order(state, seat, order).is_ok())
    })
    .collect()
}

fn any_cell(View { rules, state, seat, .. }: View<'_, Reactor>, dice: Dice) -> Cell {
    let cells = rules.grid().cells().filter(|cell| rules.check(state, seat, cell).is_ok());
    pick(&cells.collect::<Vec<_>>(), dice, 0, 0).unwrap()
}

fn any_move(View { rules, state, seat, .. }: View<'_, Duel>, dice: Dice) -> Move {
    let gear = (0..6).flat_map(|index| [Choice::Equip(index), Choice::Use(index)]);
    let choices =
        [None].into_iter().chain([Choice::Closer, Choice::Away].into_iter().chain(gear).map(Some));
    let moves = choices
        .flat_map(|choose| (0..9).map(move |it| Move { to: Cell::new(it % 3, it / 3), choose }));
    let legal: Vec<_> = moves.filter(|step| rules.check(state, seat, step).is_ok()).collect();
    pick(&legal, dice, 0, 0).unwrap()
}

fn assert_pinned<R: Format>(scenarios: &[Pinned], orders: fn(View<'_, R>, Dice) -> R::Orders) {
    for &(name, turns, hash) in scenarios {
        let mut game = Match::new(files::load::<R>(name).unwrap());
        while game.turns_played() < turns && game.outcome().is_none() {
            let number = game.next_turn();
            let given =
                game.acting().map(|seat| (seat, orders(game.view(seat), Seed(2).dice(number))));
            let turn = Turn { orders: given.collect(), dice: Seed(1).dice(number) };
            game.play(&turn, &mut ()).unwrap();
        }
        assert_eq!((name, game.turns_played(), &*game.hash()), (name, turns, hash));
    }
}

#[test]
fn those_of_tactics() {
    assert_pinned(&TACTICS, skirmish);
}

#[test]
fn those_of_reactor() {
    assert_pinned(&REACTOR, any_cell);
}

#[test]
fn those_of_the_duel() {
    assert_pinned(&DUEL, any_move);
}

#[test]
fn a_puzzle_follows_from_its_seed() {
    assert_pinned(&[("puzzle:7", 9, "9f3e39d42cb91200f1685d2c1a34ae71")], any_move);
}

#[test]
fn all_are_listed() {
    let list = Folder::with(&[]).run("list").ok();
    for (name, ..) in [&TACTICS[..], &REACTOR, &DUEL].concat() {
        assert!(list.lines().any(|line| line.split_whitespace().next() == Some(name)), "{name}");
    }
}
