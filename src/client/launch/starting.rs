//! The ways into a match of one ruleset: playing, watching, hosting and joining.

use std::{
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    path::{Path, PathBuf},
    time::SystemTime,
};

use bevy::utils::default;

use super::{Prepared, check_size, default_controller};
use crate::{
    client::{
        own_name, pacing,
        play::{BoardView, Hosting, Lobby, Mode, Opening, Visit, Watcher},
    },
    files::{Choices, Origin, Started, record::Opened},
    net::{Guest, Host, Invitation, Keys, Link, Terms},
    rules::{Controller, SeatId},
};

pub fn play<R: BoardView>(origin: Origin, choices: Choices, watcher: Option<Watcher>) -> Prepared {
    play_here(origin.start::<R>(&choices, default_controller)?, &choices, watcher)
}

fn play_here<R: BoardView>(
    started: Started<R>,
    choices: &Choices,
    watcher: Option<Watcher>,
) -> Prepared {
    check_size(&**started.loaded.game.rules())?;
    let recorder = started.recorder(choices)?;
    if let Some((_, path)) = &recorder {
        mark_as_played(path);
    }
    Ok(Opening::local(started.loaded, Mode::Local, watcher).saved(recorder).install())
}

/// The menu's Continue goes by the time of the file, even if no turn is added to it now.
fn mark_as_played(record: &Path) {
    if record.is_file() {
        let file = std::fs::File::options().write(true).open(record);
        let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
    }
}

pub fn watch<R: BoardView>(record: Opened) -> Prepared {
    let loaded = record.load::<R>()?;
    check_size(&**loaded.game.rules())?;
    Ok(Opening::local(loaded, Mode::Watch, None).install())
}

pub fn carry_on<R: BoardView>(record: Opened) -> Prepared {
    let choices = Choices::default();
    let started = Origin::Record(record).start::<R>(&choices, default_controller)?;
    let Some(keys) = Keys::stored(&started.loaded)? else {
        return play_here(started, &choices, None);
    };
    let terms = match keys.terms() {
        Some(terms @ Terms { own_seat: Some(_), .. }) => terms,
        // `serve` hosted it, so a seat that has been claimed is a guest's.
        Some(terms) => {
            Terms { own_seat: own_seat(&started, |it| keys.token(it).is_none()), ..terms }
        }
        None => Terms { own_seat: own_seat(&started, |_| true), ..default() },
    };
    host_here(started, &choices, terms, None)
}

pub fn host<R: BoardView>(
    origin: Origin,
    choices: Choices,
    listen: SocketAddr,
    folder: Option<PathBuf>,
) -> Prepared {
    let started = origin.start::<R>(&choices, |_, _| Controller::Human)?;
    let terms = Terms { listen, own_seat: own_seat(&started, |_| true), ..default() };
    host_here(started, &choices, terms, folder)
}

/// The first seat for a person that `is_free`.
fn own_seat<R: BoardView>(started: &Started<R>, is_free: impl Fn(SeatId) -> bool) -> Option<u8> {
    let is_for_a_person = |seat: SeatId| started.loaded.seats()[seat.index()] == Controller::Human;
    let mut seats = started.loaded.game.rules().header().seat_ids();
    seats.find(|&seat| is_for_a_person(seat) && is_free(seat)).map(|seat| seat.0)
}

/// The window hosts in a thread, and joins that host like any other guest.
fn host_here<R: BoardView>(
    started: Started<R>,
    choices: &Choices,
    terms: Terms,
    folder: Option<PathBuf>,
) -> Prepared {
    let rules = started.loaded.game.rules().clone();
    check_size(&*rules)?;
    let host = Host::open(started, choices, terms)?;
    mark_as_played(host.record_path());
    let mut address = host.address();
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    let seat = rules.header().seat_ids().find(|seat| Some(seat.0) == terms.own_seat);
    let invitation = Invitation {
        address: address.to_string(),
        player: seat.map(|seat| rules.header().player(seat).into()),
        code: host.keys().code().map(Into::into),
        token: seat.and_then(|seat| host.keys().token(seat)).map(Into::into),
        key: host.keys().key().map(Into::into),
        name: own_name(),
        is_social: true,
    };
    let hosting = Some(Hosting::start(host));
    let link = Link::connect(&invitation, pacing::wake)?;
    let visit = Visit { invitation, ..default() };
    join::<R>(link, Lobby { hosting, visit, folder, ..default() })
}

pub fn join<R: BoardView>(link: Link, lobby: Lobby) -> Prepared {
    let (guest, referee) = Guest::<R>::new(link)?;
    check_size(&**referee.game().rules())?;
    Ok(Opening::online(guest, referee, lobby)?.install())
}
