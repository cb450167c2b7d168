//! Fits the search bot's evaluation; see `docs/bots.md`.

use clap::Parser;
use gridlock::bots::fitting::{Options, fit};

fn main() -> std::io::Result<()> {
    fit(&Options::parse(), &mut std::io::stdout())
}
