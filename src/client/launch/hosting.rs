//! A window that hosts its match, which a browser cannot.

use std::{
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    path::PathBuf,
};

use bevy::{tasks::block_on, utils::default};

use super::{Prepared, WindowError, check_size, starting};
use crate::{
    client::{
        pacing,
        play::{BoardView, Hosting, Lobby, Visit},
        settings::Settings,
    },
    files::{self, Choices, Origin, Started, disk, record::Loaded},
    net::{Host, HostError, Invitation, Keys, Link, Terms},
    rules::{Controller, SeatId},
};

impl From<HostError> for WindowError {
    fn from(error: HostError) -> Self {
        match error {
            HostError::Save(error) => error.into(),
            HostError::Listen(..) => files::Error::new(error).into(),
        }
    }
}

pub fn was_hosted<R: BoardView>(loaded: &Loaded<R>) -> bool {
    matches!(Keys::stored(loaded), Ok(Some(_)))
}

/// A match that was being hosted is hosted again.
pub fn carry_on<R: BoardView>(started: Started<R>) -> Prepared {
    let choices = Choices::default();
    let Some(keys) = Keys::stored(&started.loaded)? else {
        return starting::play_here(started, &choices, None);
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
    disk::touch(host.record_path());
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
        name: Settings::load().name(),
        is_social: true,
    };
    let hosting = Some(Hosting::start(host));
    let link = block_on(Link::connect(&invitation, pacing::wake))?;
    let visit = Visit { invitation, ..default() };
    block_on(starting::join::<R>(link, Lobby { hosting, visit, folder, ..default() }))
}
