//! The `gridlock` command, with a bot of your own in it:
//!
//! ```text
//! cargo run --example own_command -- arena reactor --bot corners --bot random
//! ```

use std::process::ExitCode;

use gridlock::{
    bots::BotRng,
    cli::Cli,
    grid::Cell,
    rules::{Ruleset, View, reactor::Reactor},
};

/// Plays on a cell with the fewest neighbours, since those burst soonest.
fn corners(View { rules, state, seat, .. }: View<'_, Reactor>, rng: &mut BotRng) -> Cell {
    let grid = rules.grid();
    let legal = grid.cells().filter(|cell| rules.check(state, seat, cell).is_ok());
    let best = legal.min_by_key(|&cell| (grid.neighbours(cell).count(), rng.roll()));
    best.expect("a seat that acts has a legal move")
}

fn main() -> ExitCode {
    Cli::default().bot("corners", corners).main()
}
