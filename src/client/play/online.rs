//! Keeps the engine in step with a host.

use std::{
    net::SocketAddr,
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use bevy::prelude::*;

use super::{BoardView, PlayIntent, Proposal, REMOVED, Session, Visit};
use crate::{
    client::{
        pacing::{self, Pace},
        rooms,
        ui::{Dialog, Dialogs, Toast},
    },
    engine::Game,
    files::record::{self, Plans, RecordFile, Storage},
    net::{Controls, Guest, LinkError, PlansFile, Update, protocol::Cause},
};

/// A host that runs in a thread of this window, until this is dropped.
pub struct Hosting {
    pub address: SocketAddr,
    pub code: Option<String>,
    controls: Arc<Controls>,
    failure: Arc<OnceLock<String>>,
}

#[cfg(not(target_family = "wasm"))]
impl Hosting {
    pub fn start<R: BoardView>(host: crate::net::Host<R>) -> Self {
        let hosting = Self {
            address: host.address(),
            code: host.keys().code().map(Into::into),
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
        self.controls.stop();
    }
}

/// The window's part in an online match.
#[derive(Resource, Default)]
pub struct Lobby {
    pub hosting: Option<Hosting>,
    pub visit: Visit,
    /// Where the record goes at the end. A window that hosts has it already.
    pub record: Option<RecordFile>,
    /// Where the scenario's pictures are, if this window has its file.
    pub folder: Option<PathBuf>,
    /// What is wrong with the connection.
    pub trouble: Option<String>,
}

impl Lobby {
    /// Whether it has the host's key.
    pub fn may_pause(&self) -> bool {
        self.visit.invitation.key.is_some()
    }

    /// Whether leaving would stop the match for the guests too.
    pub fn is_hosting(&self) -> bool {
        self.hosting.is_some()
    }
}

/// It lasts as long as the host has something to tell.
#[derive(Resource)]
pub struct Online<R: BoardView> {
    pub guest: Guest<R>,
    plans_file: Option<PlansFile>,
    /// The turn and the plans that were last written there.
    pub(super) kept: (u32, Plans),
}

impl<R: BoardView> Online<R> {
    /// With the queues that the seat left on this machine, if it has missed no turn but the one that
    /// it gave orders for. That one the engine has to play, so that the queues move on with it.
    pub fn new(guest: Guest<R>) -> Self {
        let next = guest.link().turns_before_joining().saturating_add(1);
        let plans_file = guest.link().token().and_then(|token| PlansFile::of(token).ok());
        let kept = plans_file.as_ref().and_then(PlansFile::read);
        let kept = kept.filter(|(turn, _)| ((next - 1).max(1)..=next).contains(turn));
        Self { guest, plans_file, kept: kept.unwrap_or((next, Plans::new())) }
    }
}

pub fn steer_host<R: BoardView>(
    mut intents: MessageReader<PlayIntent>,
    online: If<Res<Online<R>>>,
    lobby: If<Res<Lobby>>,
) {
    for intent in intents.read() {
        match (intent, &lobby.hosting) {
            (PlayIntent::FillWithBots, Some(hosting)) => hosting.controls.fill_with_bots(),
            (PlayIntent::Pause(is_paused), _) => online.guest.set_paused(*is_paused),
            _ => {}
        }
    }
}

pub fn exchange<R: BoardView>(
    mut commands: Commands,
    (mut online, mut lobby): (If<ResMut<Online<R>>>, If<ResMut<Lobby>>),
    (mut game, mut session): (ResMut<Game<R>>, ResMut<Session>),
    (mut pace, mut toast, mut dialogs): (ResMut<Pace>, ResMut<Toast>, ResMut<Dialogs>),
) {
    let polled = match lobby.hosting.as_ref().and_then(|hosting| hosting.failure.get()) {
        Some(failure) => Err(Dialog::Error(format!("error: {failure}"))),
        None => match online.guest.poll(&mut game.referee) {
            Err(LinkError::Refused(Cause::Seat, _)) if online.guest.link().room().is_some() => {
                commands.insert_resource(lobby.leave_seat(Some(REMOVED)));
                Err(Dialog::Notice(REMOVED.into()))
            }
            polled => polled.map_err(|error| rooms::dialog_for(&error)),
        },
    };
    let update = match polled {
        Ok(None) => return,
        Ok(Some(update)) => update,
        // Only the chat is lost.
        Err(_) if online.guest.has_ended() => return commands.remove_resource::<Online<R>>(),
        Err(dialog) => {
            (lobby.trouble, lobby.hosting) = (Some("Disconnected.".into()), None);
            session.may_play = false;
            game.referee.lose_touch();
            dialogs.push(dialog);
            return commands.remove_resource::<Online<R>>();
        }
    };
    pace.keep_going();
    lobby.trouble = None;
    match update {
        Update::Turn { missed_changes: true } => {
            toast.tell("Your last change to your orders reached the host too late.");
        }
        Update::Turn { .. } | Update::Resigned(_) | Update::Plan | Update::Status => {}
        Update::OwnDraft(orders) => commands.insert_resource(Proposal::<R>(orders)),
        Update::Refused(why) => {
            lobby.visit.wants_rematch = false;
            toast.refuse(why);
        }
        Update::Reconnecting(why) => {
            lobby.trouble =
                Some(format!("Reconnecting: {why}. Your orders go out when that works."))
        }
        Update::Ended => {
            let text = record::transcript(&**game.current().rules(), game.referee.history());
            match lobby.record.take().map_or(Ok(()), |mut file| file.append(&text)) {
                // From here on it is among the past matches.
                Ok(()) => lobby.visit.forget_bookmark(),
                Err(error) => dialogs.fail(error),
            }
            // The host's thread finishes its goodbyes by itself.
            lobby.hosting = None;
            if let Some(file) = online.plans_file.take() {
                file.discard();
            }
            if online.guest.link().room().is_none() {
                commands.remove_resource::<Online<R>>();
            }
        }
    }
}

pub fn keep_plans<R: BoardView>(
    mut online: If<ResMut<Online<R>>>,
    game: If<Res<Game<R>>>,
    mut toast: ResMut<Toast>,
) {
    let Online { plans_file: Some(file), kept, .. } = &mut **online else { return };
    let turn = game.current().next_turn();
    if kept.0 == turn && kept.1 == game.plans {
        return;
    }
    *kept = (turn, game.plans.clone());
    if let Err(error) = file.write(turn, &game.plans) {
        toast.tell(format!("Orders for later rounds are not saved: {}.", error.message()));
    }
}
