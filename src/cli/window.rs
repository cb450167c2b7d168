//! The commands that open the window: `gridlock`, `play`, `edit`, `resume`, `replay --watch` and
//! `join`.

use super::{Failure, args::Command};

#[cfg(not(feature = "client"))]
pub fn open(_: Option<Command>) -> Result<(), Failure> {
    Err(Failure::input("this build has no window: `gridlock run SCENARIO` plays without one"))
}

#[cfg(feature = "client")]
pub fn open(command: Option<Command>) -> Result<(), Failure> {
    use crate::{
        client::{self, Request, WindowError},
        files::Choices,
    };

    let instead = match command {
        Some(Command::Resume(_)) => "gridlock run --resume RECORD",
        Some(Command::Edit(_)) => "gridlock new FILE",
        Some(Command::Replay(_)) => "gridlock replay RECORD",
        Some(Command::Join(_)) => "gridlock join ADDRESS --as PLAYER --bot BOT",
        _ => "gridlock run skirmish",
    };
    let request = match command {
        Some(Command::Play(args)) => {
            Some(Request::play(&args.scenario, args.options.choices(args.record.as_ref())?)?)
        }
        Some(Command::Resume(args)) if args.seats.is_empty() && args.copy.is_none() => {
            Some(Request::Continue(args.record))
        }
        Some(Command::Resume(args)) => Some(Request::Resume(
            args.record,
            Choices { seats: args.seats, record: args.copy, ..Choices::default() },
        )),
        Some(Command::Edit(args)) => Some(Request::Edit(args.scenario)),
        Some(Command::Replay(args)) => Some(Request::Watch(args.record)),
        Some(Command::Join(args)) => {
            let mut invitation = args.invitation();
            invitation.name = invitation.name.or_else(client::own_name);
            let is_decided = args.watch || args.player.is_some();
            Some(if is_decided { Request::Join } else { Request::Enter }(invitation, args.record))
        }
        _ => None,
    };
    client::open(request).map_err(|error| match error {
        WindowError::File(error) => Failure::Input(error),
        WindowError::Link(error) => error.into(),
        WindowError::Interrupted => Failure::Quiet(client::INTERRUPTED),
        WindowError::Unavailable(why) => {
            Failure::System(format!("{why}. To do without a window, try `{instead}`."))
        }
    })
}
