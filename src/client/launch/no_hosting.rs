//! What stands for hosting in a browser, which can listen for no guests.

use std::{net::SocketAddr, path::PathBuf};

use super::{Prepared, WindowError, starting};
use crate::{
    client::play::BoardView,
    files::{Choices, Origin, Started, record::Loaded},
};

pub fn was_hosted<R: BoardView>(_: &Loaded<R>) -> bool {
    false
}

pub fn carry_on<R: BoardView>(started: Started<R>) -> Prepared {
    starting::play_here(started, &Choices::default(), None)
}

pub fn host<R: BoardView>(_: Origin, _: Choices, _: SocketAddr, _: Option<PathBuf>) -> Prepared {
    Err(WindowError::Unavailable("a browser cannot host: make a room on a server".into()))
}
