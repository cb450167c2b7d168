//! `gridlock room`

use super::{Cli, Console, Failure, args};
use crate::{
    files::{Document, Setup, Source, printable},
    net::{Address, lobby, protocol::Create},
};

pub fn room(cli: &Cli, args: args::Room, console: &mut Console<'_>) -> Result<(), Failure> {
    let server = Address::parse(&args.server)?;
    let scenario = Source::scenario(&args.scenario)?.portable(|source| {
        let scenario = Document::parse(source)?;
        let setup = Setup { players: args.players, ..Setup::default() };
        cli.of_scenario(&scenario)?.flatten(&scenario, &setup)
    })?;
    let create = Create {
        seats: args.seats.into_iter().collect(),
        players: args.players,
        timer: args.timer,
        listed: args.listed,
        ..scenario.into()
    };
    let (room, key) = bevy::tasks::block_on(lobby::create(&server, create))?;
    writeln!(console.out, "{}", server.room(&room.id).link())?;
    console.tell(format!("code: {}", printable(&room.code)));
    console.tell(format!("key: {}", printable(&key)));
    Ok(())
}
