//! `gridlock serve`

use std::{io::Write, time::Duration};

use super::{
    Failure, args,
    output::{Printer, tell, warn_if_cut_short},
};
use crate::{
    bots::Strategy,
    files::{Format, Origin, printable},
    net::{Host, HostError, HostNews, Terms},
    rules::Controller,
};

pub fn serve<R: Format + Strategy>(
    origin: Origin,
    args: &args::Serve,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let choices = args.start.choices();
    let started =
        origin.start::<R>(&choices, |_, _, recorded| recorded.unwrap_or(Controller::Human))?;
    if started.loaded.seats.len() < 2 {
        return Err(Failure::input(
            "this scenario has one seat, so there is nobody to play online with",
        ));
    } else if started.loaded.game.outcome().is_some() {
        return Err(Failure::input("this match is over; `gridlock replay` shows it"));
    }
    warn_if_cut_short(&started.loaded);
    let takeover = args.takeover.map(|seconds| Duration::from_secs(seconds.into()));
    let terms =
        Terms { listen: args.listen, require_code: args.require_code, timer: args.timer, takeover };
    let host = Host::open(terms, || Ok((started.recorder_or_default(&choices)?, started.loaded)));
    let host = host.map_err(|error| match error {
        HostError::Save(error) => Failure::Input(error),
        listen @ HostError::Listen(..) => Failure::input(listen),
    })?;
    tell(format!("listening on {}", host.address()));
    if let Some(code) = host.code() {
        tell(format!("code: {code}"));
    }
    tell(format!("recording in {}", printable(&host.record_path().to_string_lossy())));

    let mut printer = Printer { out, json: args.json };
    let served = host.run(|news| match news {
        // The guests play on, even if nobody reads the host's output any more.
        HostNews::Turn(game, events) => _ = printer.turn(game, events),
        HostNews::Note(note) => tell(note),
    });
    served.map_err(|error| Failure::System(error.to_string()))
}
