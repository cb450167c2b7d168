//! Keeps the engine in step with a host.

use std::{
    net::SocketAddr,
    path::PathBuf,
    sync::{Arc, OnceLock, atomic::Ordering::Relaxed},
    time::{Duration, Instant},
};

use bevy::prelude::*;

use super::{BoardView, Proposal, Session};
use crate::{
    client::{
        pacing::{self, Pace},
        ui::{Dialog, Intent, PlayIntent, Toast},
    },
    engine::Game,
    files::record,
    net::{Controls, Guest, Host, Status, Update},
};

/// A host that runs in a thread of this window, until this is dropped.
pub struct Hosting {
    pub address: SocketAddr,
    pub code: Option<String>,
    controls: Arc<Controls>,
    failure: Arc<OnceLock<String>>,
}

impl Hosting {
    pub fn start<R: BoardView>(host: Host<R>) -> Self {
        let hosting = Self {
            address: host.address(),
            code: host.code().map(Into::into),
            controls: host.controls.clone(),
            failure: Arc::default(),
        };
        let failure = Arc::clone(&hosting.failure);
        std::thread::spawn(move || {
            if let Err(error) = host.run(|_| {}) {
                let _ = failure.set(error.to_string());
                pacing::wake();
            }
        });
        hosting
    }
}

impl Drop for Hosting {
    fn drop(&mut self) {
        self.controls.stop.store(true, Relaxed);
    }
}

/// Who is there, as the host last said.
#[derive(Resource)]
pub struct Lobby {
    pub status: Status,
    pub hosting: Option<Hosting>,
    /// What is wrong with the connection.
    pub trouble: Option<String>,
    deadline: Option<Instant>,
}

impl Lobby {
    pub fn new(hosting: Option<Hosting>) -> Self {
        Self { status: Status::default(), hosting, trouble: None, deadline: None }
    }
}

#[derive(Resource)]
pub struct Online<R: BoardView> {
    guest: Guest<R>,
    record: Option<PathBuf>,
    /// The draft that the host has, and whether it is confirmed. `None` until the host takes orders.
    sent: Option<(Option<R::Orders>, bool)>,
    /// Whether this window has yet to take part in planning.
    is_new: bool,
}

impl<R: BoardView> Online<R> {
    pub fn new(guest: Guest<R>, record: Option<PathBuf>) -> Self {
        Self { guest, record, sent: None, is_new: true }
    }

    /// Tells the host of any change to the seat's orders.
    fn send_changes(&mut self, game: &Game<R>) {
        let (Some(seat), Some((draft, confirmed))) = (self.guest.seat, &mut self.sent) else {
            return;
        };
        let (orders, is_confirmed) = (game.drafted(seat), game.is_confirmed(seat));
        match (orders, *confirmed, is_confirmed) {
            (_, true, false) => self.guest.withdraw(),
            (Some(orders), false, true) => self.guest.confirm(orders),
            (Some(orders), false, false) if draft.as_ref() != Some(orders) => {
                self.guest.draft(orders)
            }
            _ => return,
        }
        (*draft, *confirmed) = (orders.cloned(), is_confirmed);
    }
}

pub fn exchange<R: BoardView>(
    mut commands: Commands,
    mut intents: MessageReader<Intent>,
    (mut online, mut lobby): (If<ResMut<Online<R>>>, If<ResMut<Lobby>>),
    (mut game, mut session): (ResMut<Game<R>>, ResMut<Session>),
    (mut pace, mut toast): (ResMut<Pace>, ResMut<Toast>),
) {
    if let Some(hosting) = &lobby.hosting
        && intents.read().any(|it| *it == Intent::Play(PlayIntent::FillWithBots))
    {
        hosting.controls.fill_with_bots.store(true, Relaxed);
    }
    session.time_left =
        lobby.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
    if session.time_left.is_some() {
        pace.wake_within(Duration::from_millis(250));
    }
    // Later news is about a position that the engine has yet to reach.
    if online.guest.game.turns_played() != game.current().turns_played() {
        return;
    }
    online.send_changes(&game);
    let failure = lobby.hosting.as_ref().and_then(|hosting| hosting.failure.get().cloned());
    let update = match failure
        .map_or_else(|| online.guest.poll(Duration::ZERO).map_err(|error| error.to_string()), Err)
    {
        Ok(None) => return,
        Ok(Some(update)) => update,
        Err(why) => {
            (lobby.trouble, lobby.deadline) = (Some("Disconnected.".into()), None);
            session.seats.clear();
            commands.insert_resource(Dialog::Error(format!("error: {why}")));
            return commands.remove_resource::<Online<R>>();
        }
    };
    pace.keep_going();
    match update {
        Update::Turn(turn, _) => {
            game.feed(turn);
            (online.sent, lobby.deadline) = (None, None);
            lobby.status.ready.clear();
        }
        Update::Plan { confirmed } => {
            if let Some(seat) = online.guest.seat.filter(|_| online.is_new && confirmed) {
                let _ = game.confirm(seat);
            }
            (online.sent, online.is_new) = (Some((None, confirmed)), false);
        }
        Update::Status(status) => {
            lobby.deadline = status
                .seconds_left
                .map(|seconds| Instant::now() + Duration::from_secs(seconds.into()));
            (lobby.status, lobby.trouble) = (status, None);
        }
        Update::Draft(seat, orders) if Some(seat) != online.guest.seat => {
            _ = game.draft(seat, orders)
        }
        Update::Draft(_, orders) if online.is_new => {
            commands.insert_resource(Proposal::<R>(orders))
        }
        Update::Draft(..) => {}
        Update::Refused(why) => toast.refuse(why),
        Update::Reconnecting(why) => {
            (online.sent, lobby.trouble) = (None, Some(format!("Reconnecting: {why}.")))
        }
        Update::Ended(loaded) => {
            session.seed = Some(loaded.seed);
            // A window that hosts has the record already.
            if lobby.hosting.is_none()
                && let Err(error) = record::keep(&loaded, online.record.take())
            {
                commands.insert_resource(Dialog::Error(error.to_string()));
            }
            commands.remove_resource::<Online<R>>();
        }
    }
}
