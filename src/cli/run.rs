//! `gridlock run`

use std::io::{self, IsTerminal};

use super::{Console, Failure, args, output::default_bot};
use crate::{
    bots::{self, Strategy},
    files::{Format, Origin, Script, Started},
    rules::Controller,
};

pub fn run<R: Format + Strategy>(
    origin: Origin,
    args: &args::Run,
    console: &mut Console<'_>,
) -> Result<(), Failure> {
    let choices = args.start.choices();
    let has_orders = args.orders.is_some();
    let started = origin.start::<R>(&choices, |header, seat| {
        if has_orders { Controller::Human } else { default_bot(header, seat) }
    })?;
    let rules = started.loaded.game.rules().clone();
    let mut script = args.orders.as_deref().map(|path| Script::open(path, &*rules)).transpose()?;
    let seats = seats_for_this_run(&started, has_orders, console)?;
    let scripted: Vec<_> =
        rules.header().seat_ids().filter(|seat| seats[seat.index()] == Controller::Human).collect();
    console.warn_if_cut_short(&started.loaded);
    if started.loaded.game.outcome().is_some() {
        console.tell("note: this match is over; `gridlock replay` shows it");
    } else if args.json && choices.seed.is_none() && io::stderr().is_terminal() {
        console.tell(format!("seed {}", started.loaded.seed()));
    }
    let mut recorder = started.recorder(&choices)?;
    console.opening(args.json, &started.loaded)?;

    let seed = started.loaded.seed();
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
    let mut game = started.loaded.game;
    for _ in 0..args.turns.unwrap_or(u64::MAX) {
        if game.outcome().is_some() {
            if script.is_some_and(|script| script.entries_left() > 0) {
                console.tell("note: the match ended before the orders file did");
            }
            break;
        }
        let given = match &mut script {
            Some(script) => script.next(&game, &scripted)?,
            None => Some(Vec::new()),
        };
        let Some(given) = given else {
            if !args.json {
                console.tell("note: the orders file ends here, and the match has not");
            }
            break;
        };
        let mut turn = bots::turn(&game, seed, |seat| seats[seat.index()].bot());
        turn.orders.retain(|(seat, _)| confirmed.iter().all(|(other, _)| other != seat));
        turn.orders.append(&mut confirmed);
        turn.orders.extend(given);
        let mut events = Vec::new();
        game.play(&turn, &mut events)
            .map_err(|why| Failure::input(format!("turn {}: {why}", game.next_turn())))?;
        if let Some((recorder, _)) = &mut recorder {
            recorder.add_turn(&game, &turn);
            recorder.save().map_err(|error| Failure::System(error.message().into()))?;
        }
        console.turn(args.json, &game, &events)?;
    }
    Ok(())
}

/// Who plays, where a human is the orders file. A record keeps its own seats, so that a person can
/// still come back to theirs.
fn seats_for_this_run<R: Format>(
    started: &Started<R>,
    has_orders: bool,
    console: &mut Console<'_>,
) -> Result<Vec<Controller>, Failure> {
    let (header, mut seats) =
        (started.loaded.game.rules().header(), started.loaded.seats().to_vec());
    let has_humans = seats.contains(&Controller::Human);
    for &seat in &started.unnamed {
        let controller = &mut seats[seat.index()];
        if has_orders && !has_humans {
            *controller = Controller::Human;
        } else if !has_orders && *controller == Controller::Human {
            *controller = default_bot(header, seat);
            console.tell(format!("note: {controller} stands in for {}", header.player(seat)));
        }
    }
    match header.seat_ids().find(|seat| !has_orders && seats[seat.index()] == Controller::Human) {
        Some(seat) => Err(Failure::input(format!(
            "a human is to play {}: give --orders, or use `gridlock play`",
            header.player(seat)
        ))),
        None => Ok(seats),
    }
}
