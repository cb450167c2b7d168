//! The battles that `random:SEED` makes.

use std::collections::BTreeSet;

use gridlock::{
    files::{self, Format},
    grid::{Cell, Edges},
    rules::{Ruleset, SeatId, tactics::Tactics},
};

use crate::common::Folder;

fn generated() -> impl Iterator<Item = Tactics> {
    (0..100).map(|seed| files::load(format!("random:{seed}")).unwrap())
}

#[test]
fn a_hundred_pass_check_without_a_warning() {
    let names = Vec::from_iter((0..99).chain([u64::MAX]).map(|seed| format!("random:{seed}")));
    let output = Folder::new().run(&format!("check {}", names.join(" ")));
    assert_eq!(output.err, "");
    assert_eq!(output.ok().lines().count(), 100);
}

#[test]
fn each_is_the_same_for_both_sides_when_turned_half_round() {
    for rules in generated() {
        let (grid, start) = (rules.grid(), rules.start());
        let opposite = |at: Cell| Cell::new(grid.width() - 1 - at.x, grid.height() - 1 - at.y);
        for cell in grid.cells() {
            assert_eq!(grid.terrain(cell), grid.terrain(opposite(cell)));
            assert_eq!(rules.terrain(cell), rules.terrain(opposite(cell)));
        }
        for (id, unit) in start.units().filter(|&(id, _)| rules.owner(id) == SeatId(0)) {
            let twin = rules.occupant(&start, opposite(unit.at)).unwrap();
            assert_eq!((rules.owner(twin), rules.kind(twin)), (SeatId(1), rules.kind(id)));
        }
        assert_eq!(start.unit_count(SeatId(0)), start.unit_count(SeatId(1)));
    }
}

#[test]
fn they_differ_in_their_edges_and_their_goals() {
    let wrapping = generated().filter(|rules| rules.grid().edges() == Edges::Wrap).count();
    assert!((10..=40).contains(&wrapping), "{wrapping}");
    let goal = |rules: Tactics| rules.header().description.split('.').next().unwrap().to_owned();
    assert_eq!(BTreeSet::from_iter(generated().map(goal)).len(), 4);
}

#[test]
fn a_seed_always_gives_the_same_battle() {
    let all: String = generated().map(|rules| rules.write()).collect();
    assert_eq!(&blake3::hash(all.as_bytes()).to_hex()[..16], "9527005e4fa6370b");
}

#[test]
fn a_seed_that_is_no_number_is_explained() {
    for name in ["random", "random:", "random:-1", "random:x"] {
        Folder::new().run(&format!("run {name}")).refused(&["`random:SEED` takes a whole number"]);
    }
}
