//! `gridlock::rules`: dice, seats and matches.

use std::sync::Arc;

use gridlock::{
    files,
    rules::{
        BotKind, Chance, Controller, Dice, Effort, Events, Header, Match, Outcome, Refusal,
        Ruleset, Seat, SeatId, Seed, TeamId, Turn, View,
        reactor::Reactor,
        tactics::{Event, Orders, Tactics},
    },
};
use serde_json::json;

use super::support::{BLUE, JOUST, JOUST_ORDERS, RED, assert_says, at, play};

#[test]
fn dice_follow_from_the_seed() {
    let Seed(number) = "7".parse().unwrap();
    assert_eq!((number, Seed(7).to_string(), json!(Seed(7))), (7, "7".into(), json!(7)));
    assert!("seven".parse::<Seed>().is_err() && Seed(7) < Seed(8));
    let Dice(bits) = Seed(7).dice(1);
    assert_eq!((bits, Seed(7).dice(2).0), (14_788_530_201_789_273_508, 17_337_356_346_193_928_173));
    let rolls = [(0, 0), (1, 0), (0, 1)].map(|(roller, purpose)| Dice(bits).roll(roller, purpose));
    assert_eq!(rolls.map(|roll| roll.below(1000)), [293, 79, 360]);
    assert!(rolls[0] > rolls[1]);
    assert!(rolls[0].passes(Chance { ways: 294, out_of: 1000 }));
    assert!(!rolls[0].passes(Chance { ways: 293, out_of: 1000 }));
}

#[test]
fn chances_are_exact() {
    const LIKELY: Chance = Chance::percent(75);
    let Chance { ways, out_of } = LIKELY;
    assert_eq!((ways, out_of, LIKELY.probability()), (75_u32, 100_u32, 0.75));
    assert_eq!(Chance { ways: 2, out_of: 3 }.to_string(), "67%");
}

#[test]
fn controllers_have_names() {
    let search = |effort| Some(BotKind::Search(effort));
    for (name, bot) in [
        ("human", None),
        ("random", Some(BotKind::Random)),
        ("greedy", Some(BotKind::Greedy)),
        ("search:easy", search(Effort::Easy)),
        ("search:normal", search(Effort::Normal)),
        ("search:hard", search(Effort::Hard)),
    ] {
        let controller = bot.map_or(Controller::Human, Controller::Bot);
        assert_eq!(controller.bot(), bot);
        assert_eq!([controller.to_string(), String::from(controller)], [name; 2]);
        assert_eq!(name.parse(), Ok(controller));
        assert_eq!(Controller::try_from(name.to_owned()), Ok(controller));
        assert_eq!(json!(controller), json!(name));
        assert_eq!(serde_json::from_value::<Controller>(json!(name)).unwrap(), controller);
    }
    assert_eq!(" Search ".parse(), Ok(Controller::Bot(BotKind::Search(Effort::Normal))));
    assert_says("no such bot".parse::<Controller>().unwrap_err(), "no such bot");
}

#[test]
fn a_header_names_the_seats() {
    let (SeatId(seat), TeamId(team)) = Default::default();
    assert_eq!((seat, team, SeatId(2).index(), TeamId(3).index()), (0, 0, 2, 3));
    assert!(SeatId(0) < SeatId(1) && TeamId(0) < TeamId(1));

    let mut ann = Seat::new("Ann", TeamId(1));
    let Seat { name, team, preferred, .. } = ann.clone();
    assert_eq!((name, team, preferred), (String::from("Ann"), TeamId(1), None));
    ann.preferred = Some(Controller::Human);
    let seats = vec![ann, Seat::new(String::from("Bo"), TeamId(0))];
    let header = Header::new("Title", seats.clone());
    assert!(header.seat_ids().eq([SeatId(0), SeatId(1)]));
    assert_eq!((header.player(SeatId(1)), header.team(SeatId(0))), ("Bo", TeamId(1)));
    assert_eq!([header.find("Ann"), header.find("bO")], [Ok(SeatId(0)), Ok(SeatId(1))]);
    assert_says(header.find("Cy").unwrap_err(), "Cy");
    let Header { name, description, seats: listed, planning_seconds, .. } = header;
    let fields: (String, String, Vec<Seat>, Option<u32>) =
        (name, description, listed, planning_seconds);
    assert_eq!(fields, ("Title".into(), String::new(), seats, None));
}

#[test]
fn outcomes_and_refusals() {
    let Outcome { winners, reason, .. } = Outcome::new([BLUE], "luck");
    let fields: (Vec<SeatId>, &'static str) = (winners, reason);
    assert_eq!(fields, (vec![BLUE], "luck"));
    let error: Box<dyn std::error::Error + Send + Sync> = Refusal::new("not now").into();
    assert_eq!(error.to_string(), "not now");
}

#[test]
fn a_match_is_played_to_its_end() {
    let rules: Arc<Tactics> = Arc::new(files::parse(JOUST).unwrap());
    let mut game = Match::<Tactics>::new(rules.clone());
    let start = game.clone();
    assert!(Arc::ptr_eq(game.rules(), &rules) && game.acting().eq([RED, BLUE]));
    assert_eq!((game.turns_played(), game.next_turn(), game.outcome()), (0, 1, None));
    let View { rules: seen, state, seat, .. } = game.view(BLUE);
    assert_eq!((seen, state, seat), (&*rules, &rules.start(), BLUE));

    let hashes = JOUST_ORDERS.map(|entry| {
        play(&mut game, entry);
        game.hash()
    });
    assert_eq!(
        hashes,
        [
            "06ac28b4eebd76fe93b4f64e705df2da",
            "04729fb60ed85914c7dcfbbe8a219cad",
            "f054e8109de64ec8e9f112489d3e3c6f"
        ]
    );
    assert_eq!((game.turns_played(), game.next_turn(), game.acting().count()), (3, 4, 0));
    assert_eq!(game.outcome(), Some(&Outcome::new([], "annihilation")));
    assert!(game.check(RED, &Orders::default()).is_err());
    assert!(game.play(&Turn { orders: vec![], dice: Dice(0) }, &mut ()).is_err());
    assert_eq!((start.turns_played(), start.state()), (0, &rules.start()));
}

#[test]
fn a_refused_turn_changes_nothing() {
    let mut game = Match::new(files::load::<Reactor>("reactor").unwrap());
    let before = game.hash();
    for orders in [
        vec![],
        vec![(SeatId(0), at(99, 0))],
        vec![(SeatId(0), at(0, 0)), (SeatId(0), at(1, 0))],
        vec![(SeatId(0), at(0, 0)), (SeatId(1), at(1, 0))],
        vec![(SeatId(0), at(0, 0)), (SeatId(9), at(1, 0))],
    ] {
        let mut events = Vec::new();
        assert!(game.play(&Turn { orders, dice: Dice(0) }, &mut events).is_err());
        assert_eq!((&game.hash(), game.turns_played(), events.len()), (&before, 0, 0));
    }
    assert_eq!(game.check(SeatId(0), &at(0, 0)), Ok(()));
}

#[test]
fn events_go_to_any_sink() {
    struct Moves(u32);
    impl Events<Event> for Moves {
        fn emit(&mut self, make: impl FnOnce() -> Event) {
            self.0 += u32::from(matches!(make(), Event::Moved { .. }));
        }
    }
    let mut game = Match::new(files::parse::<Tactics>(JOUST).unwrap());
    let turn = Turn { orders: files::parse_orders(&game, JOUST_ORDERS[0]).unwrap(), dice: Dice(0) };
    let mut moves = Moves(0);
    game.play(&turn, &mut moves).unwrap();
    assert_eq!(moves.0, 2);

    let mut kept = vec![1];
    kept.emit(|| 2);
    assert_eq!(kept, [1, 2]);
    ().emit(|| -> u8 { panic!("`()` makes no events") });
}
