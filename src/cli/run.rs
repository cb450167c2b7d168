//! `gridlock run`

use std::io::{self, IsTerminal};

use super::{
    Console, Failure, args, interrupt,
    roster::{Contender, Lineup, Roster},
    table::Table,
};
use crate::{
    bots::Strategy,
    files::{Format, Origin, Script, Started},
    rules::Controller,
};

pub fn run<R: Format + Strategy>(
    origin: Origin,
    roster: Roster<'_>,
    args: &args::Run,
    console: &mut Console<'_>,
) -> Result<(), Failure> {
    let lineup = roster.lineup::<R>(&args.start.options)?;
    let choices = args.start.options.choices_with(lineup.controllers(), args.start.record.as_ref());
    let has_orders = args.orders.is_some();
    let started = origin.start::<R>(&choices, |header, seat| {
        if has_orders { Controller::Human } else { header.default_bot(seat) }
    })?;
    let rules = started.loaded.game.rules().clone();
    let mut script = args.orders.as_deref().map(|path| Script::open(path, &*rules)).transpose()?;
    let seats = seats_for_this_run(&started, &lineup, has_orders, console)?;
    let scripted: Vec<_> =
        rules.header().seat_ids().filter(|seat| seats[seat.index()].is_human()).collect();
    console.warn_if_cut_short(&started.loaded);
    if started.loaded.game.outcome().is_some() {
        console.tell("note: this match is over; `gridlock replay` shows it");
    } else if args.json && choices.seed.is_none() && io::stderr().is_terminal() {
        console.tell(format!("seed {}", started.loaded.seed()));
    }
    if !args.programs.list.is_empty() {
        interrupt::install_handler();
    }
    let shown = lineup.seat(rules.header(), started.loaded.seats())?;
    // The programs come first, so that one that cannot be started leaves no record behind.
    let mut table = Table::new(started.loaded.game.clone(), started.loaded.seed(), seats)?;
    let mut recorder = started.recorder(&choices)?;
    console.opening(args.json, &started.loaded, &shown)?;

    let mut confirmed = Vec::new();
    for draft in started.loaded.drafts.into_iter().filter(|draft| draft.is_confirmed) {
        let player = rules.header().player(draft.seat);
        if scripted.contains(&draft.seat) {
            console
                .tell(format!("note: the orders file replaces the orders that {player} confirmed"));
        } else {
            confirmed.push((draft.seat, draft.orders));
        }
    }
    for _ in 0..args.turns.unwrap_or(u64::MAX) {
        if table.game().outcome().is_some() {
            if script.is_some_and(|script| script.entries_left() > 0) {
                console.tell("note: the match ended before the orders file did");
            }
            break;
        }
        let given = match &mut script {
            Some(script) => script.next(table.game(), &scripted)?,
            None => Some(Vec::new()),
        };
        let Some(mut given) = given else {
            if !args.json {
                console.tell("note: the orders file ends here; `--resume` plays on from a record");
            }
            break;
        };
        given.append(&mut confirmed);
        let mut events = Vec::new();
        let step = table
            .play(given, &mut events)
            .map_err(|why| Failure::input(format!("turn {}: {why}", table.game().next_turn())))?;
        if let Some((recorder, _)) = &mut recorder {
            step.record(table.game(), recorder);
            recorder.save().map_err(|error| Failure::System(error.message().into()))?;
        }
        for forfeit in &step.forfeits {
            console.tell(format!("warning: {}", forfeit.message));
        }
        for &seat in &step.resigned {
            console.resignation(args.json, table.game(), seat)?;
        }
        if step.turn.is_some() {
            console.turn(args.json, table.game(), &events)?;
        }
    }
    Ok(())
}

/// Who plays, where a human is the orders file. A record keeps its own seats, so that a person can
/// still come back to theirs.
fn seats_for_this_run<'a, R: Format>(
    started: &Started<R>,
    lineup: &Lineup<'a, R>,
    has_orders: bool,
    console: &mut Console<'_>,
) -> Result<Vec<Contender<'a, R>>, Failure> {
    let header = started.loaded.game.rules().header();
    let mut seats = lineup.seat(header, started.loaded.seats())?;
    let has_humans = seats.iter().any(|who| who.is_human());
    for &seat in &started.unnamed {
        let who = &mut seats[seat.index()];
        if has_orders && !has_humans {
            *who = Contender::Plain(Controller::Human);
        } else if !has_orders && who.is_human() {
            *who = Contender::Plain(header.default_bot(seat));
            console.tell(format!("note: {who} stands in for {}", header.player(seat)));
        }
    }
    match header.seat_ids().find(|seat| !has_orders && seats[seat.index()].is_human()) {
        Some(seat) => Err(Failure::input(format!(
            "a human is to play {}: give --orders, or use `gridlock play`",
            header.player(seat)
        ))),
        None => Ok(seats),
    }
}
