//! `gridlock.join`

use std::{
    ffi::CString,
    pin::pin,
    process,
    sync::{Arc, OnceLock},
    time::Duration,
};

use bevy::tasks::block_on;
use pyo3::{
    exceptions::{PyConnectionError, PyRuntimeError, PyUserWarning},
    prelude::*,
};

use super::{
    convert::{self, order_error, value_error},
    game::Game,
    matches::PyMatch,
    restore::Restore,
    rulesets::{Any, AnyGame},
};
use crate::{
    net::{Guest, Invitation, Link, LinkError, Update, within},
    referee::{Command, Referee},
    rules::{Ruleset, reactor::Reactor, tactics::Tactics},
};

/// How long Ctrl-C may have to wait.
const PATIENCE: Duration = Duration::from_millis(100);
const LONGEST_FAREWELL: Duration = Duration::from_secs(2);

/// The one that has the connections' thread. A fork of it would wait for that for ever.
static CONNECTING_PROCESS: OnceLock<u32> = OnceLock::new();

impl From<LinkError> for PyErr {
    fn from(error: LinkError) -> Self {
        match error {
            LinkError::Address(_) => value_error(error),
            _ => PyConnectionError::new_err(error.to_string()),
        }
    }
}

/// Lets `bot` play the seat of `player` online, and returns the finished match.
///
/// `address` is a room's link, HOST:PORT, or a ws:// or wss:// URL. `code` is the one that the host
/// shows, and `name` what others see. As `gridlock join` does, it reconnects after a drop and keeps
/// the seat's token in the data folder. A refusal raises `ConnectionError`.
#[pyfunction]
#[pyo3(signature = (bot, address, player, *, code = None, name = None, token = None))]
pub fn join(
    bot: &Bound<'_, PyAny>,
    address: String,
    player: String,
    code: Option<String>,
    name: Option<String>,
    token: Option<String>,
) -> PyResult<PyMatch> {
    if !bot.is_callable() {
        return Err(convert::type_error("a bot is a function", bot));
    }
    if *CONNECTING_PROCESS.get_or_init(process::id) != process::id() {
        return Err(PyRuntimeError::new_err(
            "a process that was forked after a `join` cannot join: use the start method \"spawn\"",
        ));
    }
    let (py, player) = (bot.py(), Some(player));
    let invitation = Invitation { address, player, code, name, token, ..Invitation::default() };
    let link = wait(py, Link::connect(&invitation, || {}))??;
    if let Some(warning) = link.token_warning() {
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(warning)?, 1)?;
    }
    let game = match link.ruleset(&[Tactics::NAME, Reactor::NAME])? {
        0 => play(link, bot, Any::Tactics)?,
        _ => play(link, bot, Any::Reactor)?,
    };
    Ok(PyMatch { game })
}

fn play<R: Restore>(
    link: Link,
    bot: &Bound<'_, PyAny>,
    any: fn(Game<R>) -> AnyGame,
) -> PyResult<AnyGame> {
    let (mut guest, referee) = Guest::<R>::new(link)?;
    let played = follow(&mut guest, referee, bot, any);
    wait(bot.py(), within(LONGEST_FAREWELL, guest.leave()))?;
    played
}

fn follow<R: Restore>(
    guest: &mut Guest<R>,
    mut referee: Referee<R>,
    bot: &Bound<'_, PyAny>,
    any: fn(Game<R>) -> AnyGame,
) -> PyResult<AnyGame> {
    let rules = Arc::clone(referee.game().rules());
    loop {
        match wait(bot.py(), guest.next(&mut referee))?? {
            Update::Plan => {
                let Some(seat) = referee.due() else { continue };
                let view = PyMatch { game: any(Game::view(referee.game().clone())) };
                let orders = bot.call1((view, rules.header().player(seat)))?;
                let orders = convert::orders(&*rules, &orders)?;
                referee.command(seat, Command::Confirm(Some(orders))).map_err(order_error)?;
            }
            Update::Turn { .. } => {
                referee.play_turn();
            }
            Update::Refused(why) => return Err(order_error(why)),
            Update::Ended => return Ok(any(Game::recorded(rules, referee.history().clone()))),
            Update::Resigned(_)
            | Update::Reconnecting(_)
            | Update::OwnDraft(_)
            | Update::Status => {}
        }
    }
}

/// Waits without the GIL, and lets signals interrupt.
fn wait<T: Send>(py: Python<'_>, work: impl Future<Output = T> + Send) -> PyResult<T> {
    let mut work = pin!(work);
    loop {
        if let Some(done) = py.detach(|| block_on(within(PATIENCE, &mut work))) {
            return Ok(done);
        }
        py.check_signals()?;
    }
}
