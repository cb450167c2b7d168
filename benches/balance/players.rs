//! The yardsticks that the bots are measured against.

use gridlock::{
    bots::{self, BotRng, Strategy},
    grid::{Cell, DistanceField},
    rules::{
        BotKind, Match, Ruleset, SeatId, Seed, View,
        reactor::{Board, Reactor},
        tactics::{Order, Orders, Tactics, Target, UnitId},
    },
};

pub enum Player<R: Ruleset> {
    Bot(BotKind),
    Script(fn(View<'_, R>, BotRng) -> R::Orders),
}

impl<R: Ruleset> Clone for Player<R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: Ruleset> Copy for Player<R> {}

/// Only the same bot is the same player.
impl<R: Ruleset> PartialEq for Player<R> {
    fn eq(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Bot(a), Self::Bot(b)) if a == b)
    }
}

impl<R: Strategy> Player<R> {
    pub fn orders(self, game: &Match<R>, seat: SeatId, seed: Seed) -> R::Orders {
        let rng = BotRng::new(seed, seat, game.next_turn());
        match self {
            Self::Bot(bot) => bots::decide(bot, game.view(seat), rng),
            Self::Script(script) => script(game.view(seat), rng),
        }
    }
}

fn own_units(view: View<'_, Tactics>) -> impl Iterator<Item = (UnitId, Cell)> {
    view.state
        .units()
        .filter(move |&(id, _)| view.rules.owner(id) == view.seat)
        .map(|(id, unit)| (id, unit.at))
}

fn enemies(view: View<'_, Tactics>) -> impl Iterator<Item = (UnitId, Cell)> {
    let team = view.rules.header().team(view.seat);
    view.state
        .units()
        .filter(move |&(id, _)| view.rules.team(id) != team)
        .map(|(id, unit)| (id, unit.at))
}

/// Never moves, and attacks the nearest enemy with the first action that is ready.
pub fn stand(view: View<'_, Tactics>, _: BotRng) -> Orders {
    let View { rules, state, seat, .. } = view;
    let order = |(id, at)| {
        let (nearest, _) =
            enemies(view).min_by_key(|&(_, cell)| rules.grid().distance(at, cell))?;
        let mut attacks = rules
            .actions(id)
            .map(|action| Order::hold(id).attacking(action.at(Target::Unit(nearest))));
        attacks.find(|order| rules.check_order(state, seat, order).is_ok())
    };
    own_units(view).filter_map(order).collect()
}

/// Never attacks, and steps away from the nearest enemy.
pub fn run(view: View<'_, Tactics>, mut rng: BotRng) -> Orders {
    let View { rules, state, seat, .. } = view;
    let danger = DistanceField::new(rules.grid(), enemies(view).map(|(_, cell)| cell));
    let order = |(id, at)| {
        let (step, _) =
            rules.grid().neighbours(at).max_by_key(|&(_, cell)| (danger.get(cell), rng.roll()))?;
        let order = Order::hold(id).moving(step);
        rules.check_order(state, seat, &order).ok()?;
        Some(order)
    };
    own_units(view).filter_map(order).collect()
}

/// A plain four-ply alpha-beta on the count of atoms, for two players.
pub fn four_plies(View { rules, state, seat, .. }: View<'_, Reactor>, mut rng: BotRng) -> Cell {
    let mut moves: Vec<Cell> = rules.moves(state, seat).collect();
    moves.sort_by_cached_key(|_| rng.roll());
    let mut best = (-i32::MAX, moves[0]);
    for cell in moves {
        let value = value_of_move(rules, state, (seat, cell), 3, best.0, i32::MAX);
        if value > best.0 {
            best = (value, cell);
        }
    }
    best.1
}

/// The move's value to its mover, who can have `least` otherwise and will be allowed `most`.
fn value_of_move(
    rules: &Reactor,
    board: &Board,
    (seat, cell): (SeatId, Cell),
    plies: i32,
    least: i32,
    mut most: i32,
) -> i32 {
    let (mut board, mut pending) = (board.clone(), Default::default());
    rules.commit(&mut pending, seat, &cell);
    rules.resolve(0, &mut board, &mut pending, gridlock::rules::Dice(0), &mut ());
    let Some(other) = board.next() else { return 1000 + plies };
    if plies == 0 {
        return board.atoms(seat) as i32 - board.atoms(other) as i32;
    }
    for reply in rules.moves(&board, other) {
        most = most.min(-value_of_move(rules, &board, (other, reply), plies - 1, -most, -least));
        if most <= least {
            break;
        }
    }
    most
}
