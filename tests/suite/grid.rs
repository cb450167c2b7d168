//! Distance, sight and paths.

use gridlock::grid::{Adjacency, Cell, Edges, Grid, Terrain};
use proptest::prelude::*;

use crate::common::{Field, melee, seeded};

/// Whether `A` sees `b`.
fn sees(field: Field) -> bool {
    let game = field.start().game;
    let cells: Vec<_> = game.state().units().map(|(_, unit)| unit.at).collect();
    game.rules().grid().sees(cells[0], cells[cells.len() - 1])
}

#[test]
fn distance_follows_adjacency_and_takes_the_short_way_round() {
    let distance = |edges, adjacency| {
        Grid::open(10, 5, edges, adjacency).unwrap().distance(Cell::new(1, 0), Cell::new(8, 4))
    };
    assert_eq!(distance(Edges::Bounded, Adjacency::Four), 11);
    assert_eq!(distance(Edges::Bounded, Adjacency::Eight), 7);
    assert_eq!(distance(Edges::Wrap, Adjacency::Four), 4);
    assert_eq!(distance(Edges::Wrap, Adjacency::Eight), 3);
}

#[test]
fn each_side_of_a_wrapping_map_is_at_least_three() {
    assert!(Grid::open(9, 2, Edges::Wrap, Adjacency::Four).is_none());
    assert!(Grid::open(3, 3, Edges::Wrap, Adjacency::Four).is_some());
}

#[test]
fn only_the_inside_of_a_wall_blocks_sight() {
    assert!(!sees(Field::new("A#b")));
    assert!(!sees(Field::new("A#. ..b")));
    assert!(sees(Field::new("A~Bb")));
    assert!(sees(Field::new("A#. #.# .#b")));
}

#[test]
fn one_clear_way_round_is_enough_if_both_are_as_short() {
    assert!(sees(Field::new("A#b. .... ....").wrapping()));
    assert!(!sees(Field::new("A#b# .... ....").wrapping()));
    assert!(!sees(Field::new("A#b.. ..... .....").wrapping()));
}

#[test]
fn a_path_goes_round_walls_or_across_the_seam() {
    let path = |field: Field| {
        field
            .start()
            .game
            .rules()
            .grid()
            .path(Cell::new(0, 0), Cell::new(2, 0))
            .map(|path| path.len())
    };
    assert_eq!(path(Field::new("A#b. .#.. ....")), Some(6));
    assert_eq!(path(Field::new("A#b. .#.. ....").wrapping()), Some(2));
    assert_eq!(path(Field::new("A#b. .~.. .#..")), None);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn sight_is_symmetric(melee in melee()) {
        let rules = melee.scenario();
        let grid = rules.grid();
        let cells: Vec<_> = grid.cells().filter(|&cell| grid.terrain(cell) != Terrain::Wall).collect();
        for (&a, &b) in cells.iter().flat_map(|a| cells.iter().map(move |b| (a, b))) {
            prop_assert_eq!(grid.sees(a, b), grid.sees(b, a));
        }
    }
}
