//! The ways into a match of one ruleset: playing, watching and joining.

use super::{Prepared, check_size, default_controller, hosting};
use crate::{
    client::play::{BoardView, Lobby, Mode, Opening, Watcher},
    files::{Choices, Origin, Started, disk, record::Opened},
    net::{Guest, Link},
};

pub fn play<R: BoardView>(origin: Origin, choices: Choices, watcher: Option<Watcher>) -> Prepared {
    play_here(origin.start::<R>(&choices, default_controller)?, &choices, watcher)
}

pub fn play_here<R: BoardView>(
    started: Started<R>,
    choices: &Choices,
    watcher: Option<Watcher>,
) -> Prepared {
    check_size(&**started.loaded.game.rules())?;
    let recorder = started.recorder(choices)?;
    if let Some((_, path)) = &recorder {
        // The menu's Continue goes by the time of the file, even if no turn is added to it now.
        disk::touch(path);
    }
    Ok(Opening::local(started.loaded, Mode::Local, watcher).saved(recorder).install())
}

pub fn watch<R: BoardView>(record: Opened) -> Prepared {
    let loaded = record.load::<R>()?;
    check_size(&**loaded.game.rules())?;
    Ok(Opening::local(loaded, Mode::Watch, None).install())
}

pub fn carry_on<R: BoardView>(record: Opened) -> Prepared {
    hosting::carry_on(Origin::Record(record).start::<R>(&Choices::default(), default_controller)?)
}

pub async fn join<R: BoardView>(link: Link, lobby: Lobby) -> Prepared {
    let (guest, referee) = Guest::<R>::new(link)?;
    check_size(&**referee.game().rules())?;
    Ok(Opening::online(guest, referee, lobby).await?.install())
}
