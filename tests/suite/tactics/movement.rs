//! Contests, chains, swaps and rings.

use gridlock::{
    files,
    grid::{Cell, Direction},
    rules::{
        Dice, Match, SeatId, Turn,
        tactics::{Event, Obstacle, Order, Tactics},
    },
};

use crate::common::Field;

#[test]
fn a_unit_without_orders_holds() {
    assert_eq!(Field::new("A..b").play("A East").picture(), ".A.b");
}

#[test]
fn walls_water_and_the_edge_stop_a_move() {
    let played = Field::new("A#B~c").play("A East; B East; c East");
    assert_eq!(played.picture(), "A#B~c");
    let causes = played
        .events
        .iter()
        .filter_map(|it| if let Event::Blocked { by, .. } = it { Some(*by) } else { None });
    assert!(causes.eq([Obstacle::Wall, Obstacle::Water, Obstacle::Edge]));
}

#[test]
fn a_step_off_a_wrapping_edge_arrives_opposite() {
    assert_eq!(
        Field::new("A.b. .... ....").wrapping().play("A West; b North").picture(),
        "...A .... ..b."
    );
}

#[test]
fn the_highest_initiative_wins_a_contest() {
    let played = Field::new("A.b").kind("b", "initiative: 1").play("A East; b West");
    assert_eq!(played.picture(), "Ab.");
    assert!(matches!(played.events[0], Event::LostContest { initiative: 0, against: 1, .. }));
}

#[test]
fn a_cell_being_left_is_contested_too() {
    assert_eq!(
        Field::new("ABc ...").kind("A", "initiative: 1").play("A East; B South; c West").picture(),
        ".Ac .B."
    );
}

#[test]
fn a_chain_moves_behind_its_leader() {
    assert_eq!(Field::new("ABc.").play("A East; B East; c East").picture(), ".ABc");
}

#[test]
fn a_chain_stops_whatever_stops_its_leader() {
    assert_eq!(Field::new("ABc.").play("A East; B East").picture(), "ABc.");
    assert_eq!(Field::new("ABc#").play("A East; B East; c East").picture(), "ABc#");
    assert_eq!(
        Field::new("ABC.d")
            .kind("d", "initiative: 1")
            .play("A East; B East; C East; d West")
            .picture(),
        "ABCd."
    );
}

#[test]
fn friends_and_enemies_swap() {
    assert_eq!(Field::new("ABCd").play("A East; B West; C East; d West").picture(), "BAdC");
}

#[test]
fn rings_turn() {
    assert_eq!(Field::new("AB dC").play("A East; B South; C West; d North").picture(), "dA CB");
    assert_eq!(
        Field::new("ABc ... ...").wrapping().play("A East; B East; c East").picture(),
        "cAB ... ..."
    );
}

#[test]
fn an_outsider_that_wins_a_cell_stops_a_swap_or_ring_and_itself() {
    assert_eq!(
        Field::new("ABe").kind("e", "initiative: 1").play("A East; B West; e West").picture(),
        "ABe"
    );
    let ring = "A East; B South; C West; D North; e West";
    assert_eq!(Field::new("ABe DC.").kind("e", "initiative: 1").play(ring).picture(), "ABe DC.");
    assert_eq!(Field::new("ABe DC.").kind("A", "initiative: 1").play(ring).picture(), "DAe CB.");
}

#[test]
fn diagonal_moves_cross_and_pass_between_walls() {
    assert_eq!(Field::new("Ab ..").diagonal().play("A SouthEast; b SouthWest").picture(), ".. bA");
    assert_eq!(Field::new("A#b #..").diagonal().play("A SouthEast").picture(), ".#b #A.");
}

/// Puts a unit on each of the first `units` cells of `trail`, orders each on to the next cell, and
/// counts those that get there.
fn follow_the_trail(map: &str, trail: &[(Cell, Direction)], units: usize) -> usize {
    let listed = |range: std::ops::Range<usize>| {
        range
            .map(|it| format!("(id: \"{it}\", kind: \"k\", at: {}),", trail[it].0))
            .collect::<String>()
    };
    let text = format!(
        r#"Tactics(name: "Trail", map: {map}, kinds: {{"k": (hp: 1)}},
        players: [(name: "A", units: [{}]), (name: "B", units: [{}])])"#,
        listed(0..1),
        listed(1..units),
    );
    let mut game = Match::new(files::parse::<Tactics>(&text).unwrap());
    let rules = game.rules().clone();
    let of = |seat| {
        rules
            .unit_ids()
            .filter(|&id| rules.owner(id) == seat)
            .map(|id| Order::hold(id).moving(trail[id.index()].1))
            .collect()
    };
    game.play(
        &Turn { orders: [SeatId(0), SeatId(1)].map(|seat| (seat, of(seat))).into(), dice: Dice(0) },
        &mut (),
    )
    .unwrap();
    game.state().units().filter(|(id, unit)| unit.at != trail[id.index()].0).count()
}

/// A trail that winds through every cell of a map 1000 wide and 100 high, and leaves it southwards.
fn snake() -> Vec<(Cell, Direction)> {
    let step = |y: u16, along: u16| match (y % 2, along) {
        (0, 999) => (Cell::new(along, y), Direction::South),
        (0, _) => (Cell::new(along, y), Direction::East),
        (_, 999) => (Cell::new(0, y), Direction::South),
        _ => (Cell::new(999 - along, y), Direction::West),
    };
    (0..100).flat_map(|y| (0..1000).map(move |along| step(y, along))).collect()
}

#[test]
fn a_free_chain_of_100_000_moves() {
    assert_eq!(follow_the_trail("(size: (1000, 101))", &snake(), 100_000), 100_000);
}

#[test]
fn a_blocked_chain_of_100_000_stays() {
    assert_eq!(follow_the_trail("(size: (1000, 100))", &snake(), 100_000), 0);
}

#[test]
fn a_ring_of_100_000_turns_round_a_torus() {
    assert_eq!(follow_the_trail("(size: (1000, 100), edges: Wrap)", &snake(), 100_000), 100_000);
}
