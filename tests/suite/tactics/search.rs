//! The search bot against opponents that move, and in battles that change their size.

use gridlock::{
    bots, files,
    rules::{
        BotKind, Effort, Match, SeatId, Seed,
        tactics::{Event, Tactics},
    },
};

use crate::common::{Field, play_out};

const NORMAL: BotKind = BotKind::Search(Effort::Normal);

#[test]
fn a_guard_goes_home_when_the_race_is_lost() {
    // Blue is five steps from Red's base, and Red nine from Blue's.
    let field = Field::new("#####b###### ...A........").kind("A", "hp: 40");
    let game = field.with(r#"victory: Capture(bases: {"Red": [(0, 1)], "Blue": [(11, 1)]})"#);
    let rules = game.start().game.rules().clone();
    for seed in 0..5 {
        let end = play_out((*rules).clone(), seed, &[NORMAL, BotKind::Greedy], |_, _| {});
        assert_eq!(end.outcome().unwrap().winners, [SeatId(0)], "seed {seed}");
    }
}

#[test]
fn the_stronger_side_ends_a_stand_off() {
    let rules = Field::new("A....... B....... .......b").start().game.rules().clone();
    for seed in 0..5 {
        let end = play_out((*rules).clone(), seed, &[NORMAL], |_, _| {});
        assert_eq!(end.outcome().unwrap().reason, "annihilation", "seed {seed}");
    }
}

#[test]
fn friends_do_not_change_places_for_nothing() {
    let mut game = Match::new(files::load::<Tactics>("skirmish").unwrap());
    let mut events = Vec::new();
    while game.outcome().is_none() {
        game.play(&bots::turn(&game, Seed(1), |_| Some(NORMAL)), &mut events).unwrap();
    }
    let team = |id| game.rules().team(id);
    let is_friendly = |event: &&Event| match **event {
        Event::Moved { unit, swapped_with: Some(other), .. } => team(unit) == team(other),
        _ => false,
    };
    // Both units report a swap.
    assert!(events.iter().filter(is_friendly).count() / 2 < 3);
}

#[test]
fn reserves_may_make_a_crowd_of_a_small_battle() {
    let field =
        Field::new("ABCDEFGHIJ ########## abcdefghij ########## ..........").reserve('k', (0, 4));
    let mut game = field.triggers(r#"(when: Round(1), then: [Arrive(["k"])])"#).start().game;
    let turn = bots::turn(&game, Seed(1), |_| Some(BotKind::Search(Effort::Hard)));
    game.play(&turn, &mut ()).unwrap();
    assert_eq!(game.state().units().count(), 21);
}

#[test]
fn a_crowd_in_which_only_an_idle_ally_is_engaged_is_played() {
    let posts =
        |y| (0..10).map(move |x| format!(r#"(id: "p{x}-{y}", kind: "post", at: ({x}, {y})),"#));
    let text = format!(
        r#"Tactics(name: "Idle", map: (size: (10, 40)), rules: (round_limit: 6),
        kinds: {{"post": (hp: 9, moves: false), "tower": (hp: 9, moves: false, ranged: (damage: 1, range: 5))}},
        players: [
            (name: "Red", team: "North", units: [{}]),
            (name: "Green", team: "North", units: [(id: "g", kind: "tower", at: (0, 33))]),
            (name: "Blue", units: [{}]),
        ])"#,
        posts(0).collect::<String>(),
        posts(39).collect::<String>(),
    );
    let end = play_out(files::parse::<Tactics>(&text).unwrap(), 1, &[NORMAL], |_, _| {});
    assert_eq!(end.outcome().unwrap().reason, "round_limit");
}
