//! The task that keeps a room moving. Each step runs on a thread that may block, so one room's long
//! turn or slow disk holds up no other. Between steps it costs nothing.

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::{Notify, mpsc, oneshot},
    task::spawn_blocking,
    time::sleep,
};
use tokio_util::sync::CancellationToken;
use tungstenite::Utf8Bytes;

use super::{Arrival, GuestId};
use crate::{files::Error, net::protocol::Glance};

/// The events that may wait for a room. Beyond them, its own guests wait.
const INBOX: usize = 16;

/// What connections tell a room.
pub enum Event {
    Arrived(Box<Arrival>),
    /// Someone wants to know how the match stands, and no more.
    Looked(oneshot::Sender<Glance>),
    Said(GuestId, Utf8Bytes),
    /// It has shown no life for a while, and is still connected.
    FellSilent(GuestId),
    /// It has answered for the first time, or for the first time since it fell silent.
    Answered(GuestId),
    Left(GuestId),
}

pub type Door = mpsc::Sender<Event>;
pub type Inbox = mpsc::Receiver<Event>;

pub fn door() -> (Door, Inbox) {
    mpsc::channel(INBOX)
}

pub enum Next {
    /// Another step is due after so long, if nothing calls for one sooner.
    Wait(Option<Duration>),
    Close,
}

/// A room together with whatever runs it, for any ruleset.
pub trait Step: Send + 'static {
    fn step(&mut self, events: Vec<Event>) -> Result<Next, Error>;

    /// Notifying it calls for a step.
    fn bell(&self) -> Arc<Notify>;
}

/// Runs the room until it closes, fails or is stopped. By then it has let go of its files.
pub async fn run(
    mut room: Box<dyn Step>,
    inbox: &mut Inbox,
    stop: &CancellationToken,
) -> Result<(), Error> {
    let bell = room.bell();
    // Without those who have woken it, it would find itself empty and close.
    let mut events: Vec<_> = std::iter::from_fn(|| inbox.try_recv().ok()).take(INBOX).collect();
    loop {
        let step = spawn_blocking(move || match room.step(events)? {
            Next::Wait(alarm) => Ok(Some((room, alarm))),
            Next::Close => Ok::<_, Error>(None),
        });
        let Some((stepped, alarm)) = step.await.map_err(Error::new)?? else { return Ok(()) };
        (room, events) = (stepped, Vec::new());
        tokio::select! {
            biased;
            () = stop.cancelled() => return Ok(()),
            1.. = inbox.recv_many(&mut events, INBOX) => {}
            () = bell.notified() => {}
            () = sleep(alarm.unwrap_or_default()), if alarm.is_some() => {}
        }
    }
}
