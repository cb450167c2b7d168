//! `gridlock::rules::duel`

use gridlock::{
    files,
    grid::Cell,
    report::{self, Report},
    rules::{
        Dice, Match, Outcome, Ruleset, SeatId, Turn,
        duel::{Action, Choice, Duel, Event, Fight, Move, Solution, Symbol},
    },
};
use serde_json::{Value, json};

use super::support::{assert_json, at, json_lines, play};

const PLAYER: SeatId = SeatId(0);

pub const CELLAR: &str = r#"Duel(
    name: "Cellar",
    board: [[Backpack, Move, Kick], [Attack, Kick], [Backpack, Flee, Attack]],
    token: [[Filled, Filled, Arrow], [Dot, Dot], [Filled, Arrow, Filled]],
    track: 5,
    player: (hp: 6),
    zombie: (hp: 5, at: 4),
    weapons: {"pistol": (damage: 2, range: (1, 3), shots: 2), "knife": (damage: 1, range: (0, 0))},
    in_hand: "pistol",
    items: {"bandage": (heal: 2)},
)"#;

#[derive(Debug, PartialEq)]
enum Seen {
    Landed(Cell, Action),
    Shifted(u8),
    Attacked(u8, u32),
    OutOfRange(u8),
    OutOfShots(u8),
    Equipped(u8),
    Used(u8, u32, u32),
    BrokeFree,
    Approached(Symbol, u8),
    Mauled(u32, bool),
    Waited,
}

fn seen(event: Event) -> Option<Seen> {
    Some(match event {
        Event::Landed { on, action, .. } => Seen::Landed(on, action),
        Event::Shifted { distance, .. } => Seen::Shifted(distance),
        Event::Attacked { weapon, damage, .. } => Seen::Attacked(weapon, damage),
        Event::OutOfRange { weapon, .. } => Seen::OutOfRange(weapon),
        Event::OutOfShots { weapon, .. } => Seen::OutOfShots(weapon),
        Event::Equipped { weapon, .. } => Seen::Equipped(weapon),
        Event::Used { item, healed, damage, .. } => Seen::Used(item, healed, damage),
        Event::BrokeFree => Seen::BrokeFree,
        Event::Approached { symbol, distance, .. } => Seen::Approached(symbol, distance),
        Event::Mauled { damage, grabbed, .. } => Seen::Mauled(damage, grabbed),
        Event::Waited => Seen::Waited,
        _ => return None,
    })
}

/// A duel in which every cell has that action, and every side of the token that symbol.
fn uniform(action: &str, symbol: &str, distance: u8) -> Match<Duel> {
    let ring = |word| "[[_, _, _], [_, _], [_, _, _]]".replace('_', word);
    let text = format!(
        r#"Duel(
            name: "Uniform", board: {}, token: {}, track: 5, turn_limit: 3,
            player: (hp: 3, max_hp: 4), zombie: (hp: 5, at: {distance}), in_hand: "pistol",
            weapons: {{"knife": (damage: 1), "pistol": (damage: 2, range: (1, 3), shots: 1)}},
            items: {{"flask": (heal: 2, damage: 3)}},
        )"#,
        ring(action),
        ring(symbol),
    );
    Match::new(files::parse::<Duel>(&text).unwrap())
}

/// Jumps between (0, 0) and (1, 2), and checks what happens after the landing.
#[track_caller]
fn expect(game: &mut Match<Duel>, choose: Option<Choice>, values: [Seen; 2], as_json: [Value; 2]) {
    let to = if game.state().pawn == at(0, 0) { at(1, 2) } else { at(0, 0) };
    let mut events = Vec::new();
    let turn = Turn { orders: vec![(PLAYER, Move { to, choose })], dice: Dice(0) };
    game.play(&turn, &mut events).unwrap();
    let line = &json_lines(&report::turn_json(game, &events))[0];
    assert_json(
        line,
        json!({ "events": [{ "type": "landed", "on": to }, as_json[0], as_json[1]] }),
    );
    let events: Vec<_> = events.into_iter().filter_map(seen).collect();
    assert_eq!(events[0], Seen::Landed(to, game.rules().action(to).unwrap()));
    assert_eq!(events[1..], values);
}

#[test]
fn the_board_and_the_token() {
    assert_eq!((Duel::NAME, Duel::VERSION, Duel::STAGES), ("Duel", 1, &["player", "zombie"][..]));
    let rules: Duel = files::parse(CELLAR).unwrap();
    assert_eq!(
        [at(1, 0), at(1, 2), at(0, 1), at(0, 0), at(2, 0)].map(|cell| rules.action(cell).unwrap()),
        [Action::Move, Action::Flee, Action::Attack, Action::Backpack, Action::Kick]
    );
    assert_eq!(
        [0, 1, 2, 3].map(|turns| rules.symbol(at(1, 0), turns).unwrap()),
        [Symbol::Filled, Symbol::Dot, Symbol::Arrow, Symbol::Dot]
    );
    assert_eq!((rules.action(at(1, 1)), rules.symbol(at(1, 1), 0)), (None, None));
    assert!(rules.destinations(at(0, 0)).eq([at(2, 1), at(1, 2)]));
    assert!(rules.weapon_names().eq(["pistol", "knife"]) && rules.item_names().eq(["bandage"]));

    let fight = rules.start();
    let Fight { turns_played, pawn, distance, hp, zombie_hp, grabbed, .. } = fight;
    assert_eq!((turns_played, pawn, distance), (0_u32, at(0, 0), 4_u8));
    assert_eq!((hp, zombie_hp, grabbed), (6_u32, 5_u32, false));
    let moves: Vec<_> = rules.moves(&fight).map(|Move { to, choose }| (to, choose)).collect();
    assert_eq!(moves, [(at(2, 1), None), (at(1, 2), None), (at(1, 2), Some(Choice::Away))]);
    assert!(rules.check(&fight, PLAYER, &Move { to: at(1, 0), choose: None }).is_err());
    assert!(rules.acts(&fight, PLAYER) && rules.pass().is_none());
}

#[test]
fn moving_and_attacking() {
    let (mut game, waited) = (uniform("Move", "Arrow", 3), || json!({ "type": "waited" }));
    expect(
        &mut game,
        Some(Choice::Closer),
        [Seen::Shifted(2), Seen::Approached(Symbol::Arrow, 1)],
        [
            json!({ "type": "shifted", "distance": 2 }),
            json!({ "type": "approached", "distance": 1 }),
        ],
    );
    let mut game = uniform("Attack", "Dot", 3);
    let attacked = json!({ "type": "attacked", "weapon": "pistol", "damage": 2 });
    expect(&mut game, None, [Seen::Attacked(1, 2), Seen::Waited], [attacked, waited()]);
    let empty = json!({ "type": "out_of_shots", "weapon": "pistol" });
    expect(&mut game, None, [Seen::OutOfShots(1), Seen::Waited], [empty, waited()]);
    play(&mut game, "(to: (2, 1))");
    assert_eq!(game.outcome(), Some(&Outcome::new([], "turn_limit")));
    let far = json!({ "type": "out_of_range", "weapon": "pistol" });
    let mut game = uniform("Attack", "Dot", 4);
    expect(&mut game, None, [Seen::OutOfRange(1), Seen::Waited], [far, waited()]);
}

#[test]
fn the_backpack_and_the_grab() {
    let mut game = uniform("Backpack", "Arrow", 0);
    let hit = || json!({ "type": "mauled", "damage": 1, "grabbed": false });
    let used = json!({ "type": "used", "item": "flask", "healed": 1, "damage": 3 });
    let values = [Seen::Used(0, 1, 3), Seen::Mauled(1, false)];
    expect(&mut game, Some(Choice::Use(0_u8)), values, [used, hit()]);
    let equipped = json!({ "type": "equipped", "weapon": "knife" });
    let values = [Seen::Equipped(0), Seen::Mauled(1, false)];
    expect(&mut game, Some(Choice::Equip(0_u8)), values, [equipped, hit()]);

    let mut game = uniform("Kick", "Filled", 0);
    let events = play(&mut game, "(to: (1, 2))");
    let landed = game.rules().event_json(&events[0]);
    assert_json(&landed, json!({ "type": "landed", "on": [1, 2], "action": "Kick" }));
    assert_json(
        &json!(game.rules().state_json(game.state())),
        json!({ "pawn": [1, 2], "distance": 0, "hp": 1, "zombie_hp": 5, "grabbed": true }),
    );
    expect(
        &mut game,
        None,
        [Seen::BrokeFree, Seen::Mauled(2, true)],
        [
            json!({ "type": "broke_free" }),
            json!({ "type": "mauled", "damage": 2, "grabbed": true }),
        ],
    );
    assert_eq!(game.outcome(), Some(&Outcome::new([], "player_slain")));
}

#[test]
fn the_solver_finds_best_play() {
    const { assert!(Duel::MAX_STATES >= 1_000_000) };
    let mut game = Match::new(files::parse::<Duel>(CELLAR).unwrap());
    let Solution { line, hp, fastest, .. } = game.rules().solve(game.state()).unwrap().unwrap();
    let line: Vec<Move> = line;
    assert_eq!((line.len(), hp, fastest), (11, 5_u32, 8_usize));
    for step in line {
        game.play(&Turn { orders: vec![(PLAYER, step)], dice: Dice(0) }, &mut ()).unwrap();
    }
    assert_eq!(
        (game.outcome(), game.state().hp),
        (Some(&Outcome::new([PLAYER], "zombie_slain")), 5)
    );
    let hopeless = uniform("Kick", "Filled", 0);
    assert_eq!(hopeless.rules().solve(hopeless.state()), Ok(None));
}
