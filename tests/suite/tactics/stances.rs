//! Stances, and what else bots make of a scenario's triggers.

use gridlock::{
    files,
    grid::Cell,
    rules::{BotKind, Effort, tactics::Tactics},
};

use crate::common::{Field, play_out};

const BOTS: [BotKind; 3] = [BotKind::Random, BotKind::Greedy, BotKind::Search(Effort::Easy)];
const DUMMY: &str = "hp: 1000, moves: false, melee: None";

/// For each bot and a few seeds: the cells of `A` after each round, and who won.
fn trails(field: Field, bots: &[BotKind]) -> Vec<(Vec<Cell>, Vec<u8>)> {
    let rules = (**field.rules("round_limit: 12").start().game.rules()).clone();
    let unit = rules.unit_named("A").unwrap();
    let play = |(bot, seed)| {
        let mut trail = Vec::new();
        let game = play_out(rules.clone(), seed, &[bot], |game, _| {
            trail.extend(game.state().unit(unit).map(|unit| unit.at));
        });
        (trail, game.outcome().unwrap().winners.iter().map(|seat| seat.0).collect())
    };
    bots.iter().flat_map(|&bot| (0..3).map(move |seed| (bot, seed))).map(play).collect()
}

#[test]
fn a_unit_on_hold_never_steps_for_a_bot_and_does_for_a_person() {
    let field = Field::new("A...b").kind("b", DUMMY).unit("A", "stance: Hold");
    assert_eq!(field.play("A East").picture(), ".A..b");
    assert!(trails(field, &BOTS).iter().all(|(trail, _)| trail == &[Cell::new(0, 0); 12]));
}

#[test]
fn a_guard_stays_near_its_start() {
    let trails =
        trails(Field::new("A.....b").kind("b", DUMMY).unit("A", "stance: Guard(2)"), &BOTS);
    assert_eq!(trails.iter().flat_map(|(trail, _)| trail).map(|cell| cell.x).max(), Some(2));
}

#[test]
fn a_unit_goes_where_it_is_sent_round_those_that_stand_and_stays_there() {
    let field = Field::new("b.AB.. ......").kind("Bb", DUMMY).unit("A", "stance: Goto((5, 0))");
    assert!(trails(field, &BOTS).iter().all(|(trail, _)| trail[4..] == [Cell::new(5, 0); 8]));
}

#[test]
fn a_trigger_changes_a_stance_and_the_later_of_two_counts() {
    let field = Field::new("A.....b").kind("b", DUMMY).unit("A", "stance: Goto((3, 0))").triggers(
        r#"(when: Round(4), then: [Stance(["A"], Hold)]), (when: Round(4), then: [Stance(["A"], Guard(0))])"#,
    );
    for (trail, _) in trails(field, &BOTS) {
        assert!(trail.iter().map(|cell| cell.x).eq([1, 2, 3, 3, 2, 1, 0, 0, 0, 0, 0, 0]));
    }
}

#[test]
fn bots_play_for_every_win_and_against_every_lose() {
    for triggers in [
        r#"(when: At(Unit("A"), [(6, 0)]), then: [Win("Red")])"#,
        r#"(when: At(Team("Red"), [(6, 0)]), then: [Lose("Blue")])"#,
        r#"(when: Held("Red", [(6, 0)], 3), then: [Win("Red")])"#,
        r#"(when: Dead(["c"]), then: [Win("Red")])"#,
        r#"(when: At(Unit("A"), [(6, 0)]), then: [Win("Red")]), (when: At(Team("Red"), [(4, 0)]), then: [Lose("Red")])"#,
    ] {
        let field = Field::new("b..A... ....... ......c").kind("b", DUMMY).triggers(triggers);
        let trails = trails(field.kind("c", "hp: 5, moves: false, melee: None"), &BOTS[1..]);
        assert!(trails.iter().all(|(_, winners)| winners == &[0]), "{triggers}: {trails:?}");
    }
}

#[test]
fn bots_fetch_the_reserve_that_a_win_is_about() {
    let field = Field::new("b~..A...").kind("b", DUMMY).reserve('R', (5, 0)).triggers(
        r#"(when: At(Unit("A"), [(7, 0)]), then: [Arrive(["R"])]), (when: At(Unit("R"), [(3, 0)]), then: [Win("Red")])"#,
    );
    assert!(trails(field, &BOTS[1..]).iter().all(|(_, winners)| winners == &[0]));
}

#[test]
fn bots_keep_out_of_fire() {
    let field = Field::new("A.*b ....").kind("b", DUMMY);
    let trails = trails(field.with(r#"terrain: {"*": (name: "fire", damage: 20)}"#), &BOTS[1..]);
    assert!(trails.iter().all(|(trail, _)| trail.len() == 12));
}

#[test]
fn a_unit_whose_way_a_friend_takes_still_attacks() {
    let field = Field::new("bA.Bc ##.##").kind("bc", DUMMY).unit("AB", "stance: Goto((2, 1))");
    let rules = (**field.rules("round_limit: 1").start().game.rules()).clone();
    let game = play_out(rules, 0, &[BotKind::Greedy], |_, _| {});
    assert!(game.state().units().any(|(_, unit)| (21..1000).contains(&unit.hp)));
}

#[test]
fn any_number_of_units_reach_cells_of_their_own_even_on_a_large_map() {
    let each = |item: &dyn Fn(u32) -> String| (0..12).map(item).collect::<String>();
    for (side, bot, has_stances) in [(12, BotKind::Greedy, false), (512, BotKind::Random, true)] {
        let units = each(&|y| {
            let stance = if has_stances { format!("Goto((5, {y}))") } else { "Attack".into() };
            format!(r#"(id: "a{y}", kind: "k", at: (0, {y}), stance: {stance}),"#)
        });
        let places = each(&|y| format!(r#"At(Unit("a{y}"), [(5, {y})]),"#));
        let text = format!(
            r#"Tactics(name: "x", map: (size: ({side}, {side})), rules: (round_limit: 12), kinds: {{"k": (hp: 1)}},
            players: [(name: "A", units: [{units}]), (name: "B", units: [(id: "b", kind: "k", at: (11, 0), stance: Hold)])],
            triggers: [(when: All([{places}]), then: [Win("A")])])"#
        );
        let game = play_out(files::parse::<Tactics>(&text).unwrap(), 0, &[bot], |_, _| {});
        assert_eq!(game.outcome().unwrap().reason, "goal", "{bot:?}");
    }
}
