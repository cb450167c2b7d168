//! What any player would see at a glance, the bots of Tactics see too.

use gridlock::{
    bots, files,
    rules::{
        BotKind, Effort, Match, SeatId, Seed,
        tactics::{Event, Tactics},
    },
};

use crate::common::{Field, Played, play_out};

const NORMAL: BotKind = BotKind::Search(Effort::Normal);
const BOTS: [BotKind; 4] =
    [BotKind::Greedy, BotKind::Search(Effort::Easy), NORMAL, BotKind::Search(Effort::Hard)];
const UNARMED: &str = "hp: 10, melee: None";

/// The whole match and its events, when only the first seat gives orders.
fn alone(mut game: Match<Tactics>, bot: BotKind, seed: u64) -> Played {
    let mut events = Vec::new();
    while game.outcome().is_none() {
        let turn = bots::turn(&game, Seed(seed), |seat| (seat == SeatId(0)).then_some(bot));
        game.play(&turn, &mut events).unwrap();
    }
    Played { game, events }
}

/// Every bot gets that `result` within so many `rounds`, and loses no unit.
#[track_caller]
fn assert_wins(game: Match<Tactics>, result: &str, rounds: u32) {
    for (bot, seed) in BOTS.into_iter().flat_map(|bot| [(bot, 1), (bot, 2)]) {
        let end = alone(game.clone(), bot, seed);
        let own_units = |game: &Match<Tactics>| game.state().unit_count(SeatId(0));
        let escaped = end.game.state().escaped();
        let seen = (end.result(), own_units(&end.game) + escaped);
        assert_eq!(seen, (result.to_owned(), own_units(&game)), "{bot:?}:\n{}", end.told());
        assert!(end.game.turns_played() <= rounds, "{bot:?}:\n{}", end.told());
    }
}

#[test]
fn a_spell_on_itself_is_no_reason_to_stay_away() {
    let field = Field::new(".............. A............b ..............")
        .with(r#"spells: {"ward": (range: 2, change: (armor: 3, rounds: 3))}"#)
        .kind("A", r#"hp: 10, melee: (damage: 2), spells: ["ward"]"#)
        .kind("b", UNARMED);
    assert_wins(field.start().game, "Red by annihilation", 30);
}

#[test]
fn it_leaves_by_the_exit_that_nobody_guards() {
    let field = Field::new("............... ........A.....b ...............")
        .rules(r#"round_limit: 30, at_limit: Team("Blue")"#)
        .kind("A", "hp: 10, melee: (damage: 5)")
        .kind("b", "hp: 60, armor: 4, melee: (damage: 5)")
        .with(r#"victory: Breakout(team: "Red", exits: [(14, 1), (0, 1)])"#);
    assert_wins(field.start().game, "Red by breakout", 20);
}

#[test]
fn it_goes_round_an_ally_who_stands_in_the_door() {
    let text = r##"Tactics(name: "Doors",
        map: (rows: [".....#.....", "...........", ".....#.....", ".....#.....", "..........."]),
        kinds: {"sword": (hp: 10, melee: (damage: 5)), "dummy": (hp: 10)},
        players: [
            (name: "Red", team: "West", units: [(id: "r", kind: "sword", at: (0, 1))]),
            (name: "Green", team: "West", units: [(id: "g", kind: "dummy", at: (5, 1))]),
            (name: "Blue", units: [(id: "b", kind: "dummy", at: (10, 1))]),
        ])"##;
    let game = Match::new(files::parse::<Tactics>(text).unwrap());
    assert_wins(game, "Red+Green by annihilation", 30);
}

#[test]
fn archers_walk_to_the_bank_from_which_they_can_shoot() {
    let field = Field::new("A.......~... ........~b.. B.......~...")
        .kind("AB", "hp: 8, melee: None, ranged: (damage: 4, range: 4)")
        .kind("b", UNARMED);
    assert_wins(field.start().game, "Red by annihilation", 20);
}

#[test]
fn a_mage_spares_the_friends_who_walk_up_to_its_target() {
    let field = Field::new(".....B... ......... .A...b.C. ......... .....D...")
        .with(r#"spells: {"blast": (range: 4, area: 1, damage: 6)}"#)
        .kind("A", r#"hp: 8, melee: None, spells: ["blast"]"#)
        .kind("BCD", "hp: 5, melee: (damage: 3)")
        .kind("b", "hp: 60, melee: None");
    assert_wins(field.start().game, "Red by annihilation", 20);
}

#[test]
fn a_healer_lets_the_fighter_by() {
    let field = Field::new("...########## ..AB........b ...##########")
        .with(r#"spells: {"mend": (range: 2, heal: 4)}"#)
        .kind("B", r#"hp: 8, melee: None, spells: ["mend"]"#)
        .kind("b", UNARMED);
    assert_wins(field.start().game, "Red by annihilation", 20);
}

#[test]
fn it_leaves_a_decoy_for_an_open_base() {
    let field = Field::new("........ bA...... ........")
        .kind("b", "hp: 1000, melee: None")
        .with(r#"victory: Capture(bases: {"Blue": [(7, 1)]})"#);
    assert_wins(field.start().game, "Red by capture", 10);
}

#[test]
fn it_plays_for_each_kind_of_goal() {
    let field = Field::new("......... c..A....b .........").kind("bc", "hp: 1000, melee: None");
    for goal in [
        r#"At(Unit("A"), [(5, 0)])"#,
        r#"At(Team("Red"), [(1, 2)])"#,
        r#"Held("Red", [(5, 2), (6, 2)], 3)"#,
        r#"All([Round(3), At(Unit("A"), [(5, 0)])])"#,
        r#"Any([Dead(["b", "c"]), At(Unit("A"), [(5, 0)])])"#,
    ] {
        let field = field.clone().triggers(&format!(r#"(when: {goal}, then: [Win("Red")])"#));
        assert_wins(field.start().game, "Red by goal", 12);
    }
    let hunt = field.kind("b", UNARMED).triggers(r#"(when: Dead(["b"]), then: [Lose("Blue")])"#);
    assert_wins(hunt.start().game, "Red by goal", 12);
}

#[test]
fn it_keeps_off_deadly_ground_and_cells_that_lose() {
    let field = Field::new("A.***.b ....... .......").kind("A", "hp: 2").kind("b", UNARMED);
    let trap = r#"(when: At(Team("Red"), [(3, 1)]), then: [Lose("Red")])"#;
    assert_wins(field.triggers(trap).start().game, "Red by annihilation", 20);
}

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
    let team = |&id| game.rules().team(id);
    let is_friendly = |event: &&Event| match event {
        Event::Moved { unit, swapped_with: Some(other), .. } => team(unit) == team(other),
        _ => false,
    };
    // Both units report a swap.
    assert!(events.iter().filter(is_friendly).count() / 2 < 3);
}

#[test]
fn reserves_may_make_a_crowd_of_a_small_battle() {
    let field = Field::new("ABCDEFGHIJ .......... abcdefghij ..........").reserve('K', (0, 3));
    let start = field.triggers(r#"(when: Round(1), then: [Arrive(["K"])])"#).start().game;
    for bot in BOTS {
        let mut game = start.clone();
        game.play(&bots::turn(&game, Seed(1), |_| Some(bot)), &mut ()).unwrap();
        assert!(game.state().unit(game.rules().unit_named("K").unwrap()).is_some());
    }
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
    let end = alone(Match::new(files::parse::<Tactics>(&text).unwrap()), NORMAL, 1);
    assert_eq!(end.result(), "draw by round_limit");
}
