//! `gridlock serve`

use std::io;

use super::{Console, Failure, args};
use crate::{
    bots::Strategy,
    files::{Format, Origin, printable},
    net::{Host, HostError, HostNews, Keys, Terms},
    rules::{Controller, Match},
};

impl From<HostError> for Failure {
    fn from(error: HostError) -> Self {
        match error {
            HostError::Save(error) => Self::Input(error),
            listen @ HostError::Listen(..) => Self::input(listen),
        }
    }
}

pub fn serve<R: Format + Strategy>(
    origin: Origin,
    args: &args::Serve,
    console: &mut Console<'_>,
) -> Result<(), Failure> {
    let choices = args.start.options.choices(args.start.record.as_ref())?;
    let started = origin.start::<R>(&choices, |_, _| Controller::Human)?;
    let (loaded, keys) = (&started.loaded, Keys::stored(&started.loaded)?);
    if loaded.seats().len() < 2 {
        return Err(Failure::input(
            "this scenario has one seat, so there is nobody to play online with",
        ));
    }
    // With its keys still there, the host was stopped before it had told everyone.
    if loaded.game.outcome().is_some() && keys.is_none() {
        return Err(Failure::input("this match is over; `gridlock replay` shows it"));
    }
    console.warn_if_cut_short(loaded);
    let header = loaded.game.rules().header();
    let before = keys.and_then(|keys| keys.terms()).unwrap_or_default();
    let terms = Terms {
        listen: args.listen,
        require_code: args.require_code || before.require_code,
        timer: args.timer.or(before.timer),
        takeover: if args.no_takeover { None } else { args.takeover.or(before.takeover) },
        ..before
    };
    let is_timed = terms.timer.or(header.planning_seconds).is_some_and(|seconds| seconds > 0);
    let host = Host::open(started, &choices, terms)?;

    console.tell(format!("listening on {}", host.address()));
    if let Some(code) = host.keys().code() {
        console.tell(format!("code: {code}"));
    }
    if let Some(key) = host.keys().key()
        && is_timed
    {
        console.tell(format!("key for pausing: {key}"));
    }
    console.tell(format!("recording in {}", printable(&host.record_path().to_string_lossy())));
    if host.keys().is_paused() {
        console.tell("paused");
    }
    let awaited: Vec<_> = host.awaited().collect();
    if !awaited.is_empty() {
        console.tell(format!("waiting for: {}", awaited.join(", ")));
    }

    // The guests play on, even if the host's output cannot be written any more.
    let mut unprinted = None;
    let mut game = host.game().clone();
    let served = host.run(|news| {
        if let Err(error) = print(news, &mut game, args.json, console) {
            unprinted = Some(error);
        }
    });
    served.map_err(|error| Failure::System(error.to_string()))?;
    unprinted.map_or(Ok(()), |error| Err(error.into()))
}

/// It plays each turn again on `game`, so that only orders pile up while the output is not read.
fn print<R: Format>(
    news: HostNews<R>,
    game: &mut Match<R>,
    json: bool,
    console: &mut Console<'_>,
) -> io::Result<()> {
    const WAS_LEGAL: &str = "the host has done the same";
    match news {
        HostNews::Turn(turn) => {
            let mut events = Vec::new();
            game.play(&turn, &mut events).expect(WAS_LEGAL);
            console.turn(json, game, &events)
        }
        HostNews::Resigned(seat) => {
            game.resign(seat).expect(WAS_LEGAL);
            console.resignation(json, game, seat)
        }
        HostNews::Note(note) => {
            console.tell(note);
            Ok(())
        }
    }
}
