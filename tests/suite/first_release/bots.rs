//! `gridlock::bots`. Their orders are legal and repeatable; which ones they are may change.

use gridlock::{
    bots::{self, BotRng, Strategy},
    files,
    grid::Direction,
    rules::{
        BotKind, Effort, Match, Seed,
        duel::Duel,
        reactor::Reactor,
        tactics::{Order, Orders, Tactics},
    },
};

use super::{
    duel::CELLAR,
    nim::{NIM, Nim},
    reactor::CORNER,
    support::{BLUE, JOUST, RED, field, ids},
};

fn gives_legal_orders<R: Strategy>(rules: R) {
    let game = Match::new(rules);
    let (view, rng) = (game.view(RED), BotRng::new(Seed(5), RED, 1));
    for bot in [BotKind::Random, BotKind::Greedy, BotKind::Search(Effort::Easy)] {
        let turn = bots::turn(&game, Seed(5), |_| Some(bot));
        assert_eq!(turn.dice, Seed(5).dice(1));
        assert!(turn.orders.iter().map(|(seat, _)| *seat).eq(game.acting()));
        assert_eq!(turn.orders[0].1, bots::decide(bot, view, rng.clone()));
        assert_eq!(game.clone().play(&turn, &mut ()), Ok(()));
    }
    let mut rng = rng;
    for orders in [
        R::greedy(view, &mut rng),
        R::search(view, Effort::Easy, &mut rng),
        view.rules.random_orders(view.state, RED, &mut || rng.roll()),
    ] {
        assert_eq!(game.check(RED, &orders), Ok(()));
    }
    assert_eq!(R::scripted(view), None);
    assert!(bots::turn(&game, Seed(5), |_| None).orders.is_empty());
}

#[test]
fn every_ruleset_has_bots() {
    gives_legal_orders(files::parse::<Tactics>(JOUST).unwrap());
    gives_legal_orders(files::parse::<Reactor>(CORNER).unwrap());
    gives_legal_orders(files::parse::<Duel>(CELLAR).unwrap());
    gives_legal_orders(files::parse::<Nim>(NIM).unwrap());
}

#[test]
fn a_bots_randomness_follows_from_the_seed_the_seat_and_the_turn() {
    let rolls = |seed, seat, turn| {
        let mut rng = BotRng::new(Seed(seed), seat, turn);
        [rng.roll(), rng.roll()]
    };
    let first = rolls(1, RED, 1);
    assert!(first == rolls(1, RED, 1) && first[0] != first[1]);
    assert!(![rolls(2, RED, 1), rolls(1, BLUE, 1), rolls(1, RED, 2)].contains(&first));
}

#[test]
fn a_tutorial_lays_down_a_bots_orders() {
    let prompts = r#"prompts: [(say: "Watch.", mark: [(8, 1)], orders: {"b": [Move(North)]})]"#;
    let game = Match::new(field(&[("r", "knight", 0, 2)], &[("b", "knight", 8, 2)], prompts));
    let [b] = ids(game.rules(), ["b"]);
    let told = Orders::from_iter([Order::hold(b).moving(Direction::North)]);
    assert_eq!(
        [RED, BLUE].map(|seat| Tactics::scripted(game.view(seat))),
        [None, Some(told.clone())]
    );
    let turn = bots::turn(&game, Seed(1), |seat| (seat == BLUE).then_some(BotKind::Random));
    assert_eq!(turn.orders, [(BLUE, told)]);
}
