//! `gridlock room`

use super::{Cli, Console, Failure, args};
use crate::{
    files::{Document, Setup, Source, printable},
    net::{Address, lobby, protocol::Create},
};

pub fn room(cli: &Cli, args: args::Room, console: &mut Console<'_>) -> Result<(), Failure> {
    let server = Address::parse(&args.server)?;
    let mut create = Create {
        seats: args.seats.into_iter().collect(),
        players: args.players,
        timer: args.timer,
        listed: args.listed,
        ..Create::default()
    };
    let source = Source::scenario(&args.scenario)?;
    if source.folder.is_none() {
        create.scenario = Some(source.name);
    } else {
        // The server has none of the files that it uses.
        let (scenario, setup) =
            (Document::parse(source)?, Setup { players: args.players, ..Setup::default() });
        create.text = Some(cli.of_scenario(&scenario)?.flatten(&scenario, &setup)?);
    }
    let (room, key) = bevy::tasks::block_on(lobby::create(&server, create))?;
    writeln!(console.out, "{}", server.room(&room.id).link())?;
    console.tell(format!("code: {}", printable(&room.code)));
    console.tell(format!("key: {}", printable(&key)));
    Ok(())
}
