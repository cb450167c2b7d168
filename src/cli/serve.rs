//! `gridlock serve`

use std::time::Duration;

use super::{Console, Failure, args};
use crate::{
    bots::Strategy,
    files::{Format, Origin, printable},
    net::{Host, HostError, HostNews, Terms},
    rules::Controller,
};

pub fn serve<R: Format + Strategy>(
    origin: Origin,
    args: &args::Serve,
    console: &mut Console<'_>,
) -> Result<(), Failure> {
    let choices = args.start.choices();
    let started = origin.start::<R>(&choices, |_, _| Controller::Human)?;
    if started.loaded.seats.len() < 2 {
        return Err(Failure::input(
            "this scenario has one seat, so there is nobody to play online with",
        ));
    } else if started.loaded.game.outcome().is_some() && !Host::is_unsettled(&started.loaded) {
        return Err(Failure::input("this match is over; `gridlock replay` shows it"));
    }
    console.warn_if_cut_short(&started.loaded);
    let header = started.loaded.game.rules().header();
    let open =
        header.seat_ids().filter(|seat| started.loaded.seats[seat.index()] == Controller::Human);
    let open = open.map(|seat| header.player(seat)).collect::<Vec<_>>().join(", ");
    let takeover = args.takeover.map(|seconds| Duration::from_secs(seconds.into()));
    let terms =
        Terms { listen: args.listen, require_code: args.require_code, timer: args.timer, takeover };
    let host = Host::open(terms, || Ok((started.recorder_or_default(&choices)?, started.loaded)));
    let host = host.map_err(|error| match error {
        HostError::Save(error) => Failure::Input(error),
        listen @ HostError::Listen(..) => Failure::input(listen),
    })?;
    console.tell(format!("listening on {}", host.address()));
    if let Some(code) = host.code() {
        console.tell(format!("code: {code}"));
    }
    console.tell(format!("recording in {}", printable(&host.record_path().to_string_lossy())));

    if !open.is_empty() {
        console.tell(format!("waiting for: {open}"));
    }

    let served = host.run(|news| match news {
        // The guests play on, even if nobody reads the host's output any more.
        HostNews::Turn(game, events) => _ = console.turn(args.json, game, events),
        HostNews::Note(note) => console.tell(note),
    });
    served.map_err(|error| Failure::System(error.to_string()))
}
