//! `gridlock run`

use std::io::{self, IsTerminal, Write};

use super::{
    Failure, args,
    output::{Printer, default_bot, tell, warn_if_cut_short},
};
use crate::{
    bots::{self, Strategy},
    files::{Format, Origin, Script, record::Loaded},
    rules::Controller,
};

pub fn run<R: Format + Strategy>(
    origin: Origin,
    args: &args::Run,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let choices = args.start.choices();
    let started = origin.start::<R>(&choices, |header, seat, recorded| match recorded {
        Some(bot @ Controller::Bot(_)) => bot,
        _ if args.orders.is_some() => Controller::Human,
        _ => default_bot(header, seat),
    })?;
    let header = started.loaded.game.rules().header();
    let scripted: Vec<_> = header
        .seat_ids()
        .filter(|seat| started.loaded.seats[seat.index()] == Controller::Human)
        .collect();
    let mut script = args.orders.as_deref().map(Script::open).transpose()?;
    if let (Some(&seat), None) = (scripted.first(), &script) {
        let player = header.player(seat);
        return Err(Failure::input(format!(
            "{player} is to be played by a human: give --orders, or use `gridlock play`"
        )));
    }
    warn_if_cut_short(&started.loaded);
    if started.loaded.game.outcome().is_some() {
        tell("note: this match is over; `gridlock replay` shows it");
    } else if args.json && choices.seed.is_none() && io::stderr().is_terminal() {
        tell(format!("seed {}", started.loaded.seed));
    }
    let mut recorder = started.recorder(&choices)?;
    let mut printer = Printer { out, json: args.json };
    printer.opening(&started.loaded)?;

    let Loaded { mut game, seed, seats, .. } = started.loaded;
    for _ in 0..args.turns.unwrap_or(u64::MAX) {
        if game.outcome().is_some() {
            break;
        }
        let given =
            script.as_mut().map_or(Ok(Some(Vec::new())), |script| script.next(&game, &scripted))?;
        let Some(given) = given else { break };
        let mut turn = bots::turn(&game, seed, |seat| seats[seat.index()].bot());
        turn.orders.extend(given);
        let mut events = Vec::new();
        game.play(&turn, &mut events)
            .map_err(|why| Failure::input(format!("turn {}: {why}", game.next_turn())))?;
        if let Some(recorder) = &mut recorder {
            recorder.turn(&game, &turn);
            recorder.save().map_err(|error| Failure::System(error.message().into()))?;
        }
        printer.turn(&game, &events)?;
    }
    Ok(())
}
