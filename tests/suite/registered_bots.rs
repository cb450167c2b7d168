//! Bots that a Rust program adds to the command line.

use gridlock::{
    bots::Strategy,
    cli::Cli,
    grid::Cell,
    rules::{reactor::Reactor, tactics::Tactics},
};

use crate::common::{Output, assert_contains};

/// `twin` is `greedy` by another name, and `clumsy` plays off the board.
fn run(args: &str) -> Output {
    let cli = Cli::default()
        .bot("twin", Tactics::greedy)
        .bot("twin", Reactor::greedy)
        .bot::<Reactor>("clumsy", |_, _| Cell::new(99, 99))
        .bot::<Reactor>("search", |_, _| Cell::new(99, 99));
    let (mut out, mut err) = (Vec::new(), Vec::new());
    let status = cli.run(format!("gridlock {args}").split(' '), &mut out, &mut err);
    let [out, err] = [out, err].map(|bytes| String::from_utf8(bytes).unwrap());
    Output { status: Some(status.into()), out, err }
}

#[test]
fn it_plays_in_run_simulate_and_arena_with_a_built_in_bots_randomness() {
    for command in [
        "run skirmish --seed 1 --seat Red=WHO",
        "simulate reactor --games 4 --seed 1 --seat Red=WHO --json",
        "arena skirmish reactor --games 2 --seed 1 --bot WHO --bot random --json",
    ] {
        let [twin, greedy] = ["twin", "greedy"].map(|who| run(&command.replace("WHO", who)).ok());
        assert_contains(&twin, &["twin"]);
        assert_eq!(twin.replace("twin", "greedy"), greedy);
    }
}

#[test]
fn illegal_orders_forfeit_and_a_built_in_name_can_be_taken() {
    for name in ["clumsy", "search"] {
        let output = run(&format!("run reactor --seat Yellow={name}"));
        assert_contains(
            &output.err,
            &[&format!("{name} forfeits as Yellow on turn 1: its orders")],
        );
        assert_contains(&output.ok(), &["Red wins."]);
    }
}

#[test]
fn a_wrong_name_or_ruleset_is_refused() {
    run("run skirmish --seat Red=clumsy").refused(&["`clumsy` plays Reactor, not Tactics"]);
    run("run skirmish --seat Red=nobody").refused(&["`nobody`", "greedy", "twin"]);
    run("run skirmish --seat Red=twin --program twin=x").refused(&["a name of its own"]);
}
