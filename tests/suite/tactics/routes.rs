//! The walks that a queue plans over terrain.

use gridlock::{grid::Cell, rules::tactics::OrderQueue};

use crate::common::Field;

const TERRAIN: &str = r#"terrain: {
    "%": (name: "marsh", enter: 1), "*": (name: "fire", damage: 2), "@": (name: "cliff", enter: 2),
}"#;

/// The picture with an `o` on each cell of the walk of `A` to the end of the first row.
fn walk(picture: &str) -> String {
    let played = Field::new(picture).with(TERRAIN).start();
    let (rules, battle) = (played.game.rules(), played.game.state());
    let (unit, width) = (rules.unit_named("A").unwrap(), rules.grid().width());
    let queue = match OrderQueue::default().walking_to(rules, battle, unit, Cell::new(width - 1, 0))
    {
        Ok(queue) => queue,
        Err(why) => return why.to_string(),
    };
    let mut drawn: Vec<char> = picture.chars().collect();
    for cell in queue.route() {
        drawn[usize::from(cell.y * (width + 1) + cell.x)] = 'o';
    }
    drawn.into_iter().collect()
}

#[test]
fn of_equally_long_walks_it_takes_the_cheapest() {
    assert_eq!(walk("%%. A.. b.."), "%%o Aoo b..");
    assert_eq!(walk("... A%% b.."), "ooo A%% b..");
}

#[test]
fn it_wades_through_a_little_marsh_and_goes_round_a_lot() {
    assert_eq!(walk("A%%. .... b..."), "Aooo .... b...");
    assert_eq!(walk("A%%%%%. ....... b......"), "A%%%%%o ooooooo b......");
}

#[test]
fn it_goes_round_fire_unless_that_is_far_or_impossible() {
    assert_eq!(walk("A*. ... b.."), "A*o ooo b..");
    assert_eq!(walk("A*. .#. b#."), "Aoo .#. b#.");
}

#[test]
fn it_never_crosses_what_the_unit_cannot_afford() {
    assert_eq!(walk("A@. ... b.."), "A@o ooo b..");
    assert_eq!(walk("A@. .#. b#."), "there is no way to (2, 0)");
    assert_eq!(walk("A.@ ... b.."), "`A` cannot afford a step into the cliff");
}

#[test]
fn a_chase_goes_round_fire_too() {
    let played = Field::new("A*.b ....").with(TERRAIN).start();
    let (rules, battle) = (played.game.rules(), played.game.state());
    let [chaser, quarry] = ["A", "b"].map(|id| rules.unit_named(id).unwrap());
    let step = OrderQueue::chasing(quarry).order(rules, battle, chaser).step;
    assert_eq!(step, Some(gridlock::grid::Direction::South));
}
