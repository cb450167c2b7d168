//! The way from a room to one of its connections. The room never waits for it.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot};
use tungstenite::Utf8Bytes;

use super::protocol::Refused;

/// The bytes that may wait for one guest, beyond the turns and the record.
const BACKLOG: usize = 16 << 20;
/// What a message counts for, at least and at most. So a few of any size can always wait.
const LIGHTEST: usize = 256;
const HEAVIEST: usize = 1 << 20;

pub type Pieces = Box<dyn Iterator<Item = Utf8Bytes> + Send + Sync>;

pub enum Outgoing {
    /// Made for this guest.
    Own(Utf8Bytes),
    /// The room keeps it anyway, so it takes no memory to wait.
    Shared(Utf8Bytes),
    /// Messages that are made one at a time, since together they may be too large to hold.
    Stream(Pieces),
}

/// With the space that it takes.
type Waiting = (Outgoing, Option<OwnedSemaphorePermit>);

/// The room's end. Dropping it hangs up, once the guest has all that was sent.
pub struct Outbox {
    queue: mpsc::UnboundedSender<Waiting>,
    space: Arc<Semaphore>,
    dismissal: oneshot::Sender<Dismissed>,
}

/// The connection's end.
pub struct Queue(mpsc::UnboundedReceiver<Waiting>);

/// It fails if the room lets go of the guest without one.
pub type Dismissal = oneshot::Receiver<Dismissed>;

pub struct Dismissed {
    pub why: Refused,
    /// Keeps the queue open, so that a dismissal is never taken for a goodbye.
    _queue: mpsc::UnboundedSender<Waiting>,
}

pub fn channel() -> (Outbox, Queue, Dismissal) {
    let (queue, waiting) = mpsc::unbounded_channel();
    let (dismissal, dismissed) = oneshot::channel();
    let space = Arc::new(Semaphore::new(BACKLOG));
    (Outbox { queue, space, dismissal }, Queue(waiting), dismissed)
}

impl Outbox {
    /// Says whether the guest had room for it.
    #[must_use]
    pub fn send(&self, message: Outgoing) -> bool {
        let mut space = None;
        if let Outgoing::Own(text) = &message {
            let weight = text.len().clamp(LIGHTEST, HEAVIEST) as u32;
            space = Arc::clone(&self.space).try_acquire_many_owned(weight).ok();
            if space.is_none() {
                return false;
            }
        }
        let _ = self.queue.send((message, space));
        true
    }

    /// Whether the connection has ended.
    pub fn is_closed(&self) -> bool {
        self.queue.is_closed()
    }

    /// Hangs up with that reason, in place of all that still waits.
    pub fn dismiss(self, why: Refused) {
        let _ = self.dismissal.send(Dismissed { why, _queue: self.queue });
    }
}

impl Queue {
    pub async fn next(&mut self) -> Option<Outgoing> {
        self.0.recv().await.map(|(message, _space)| message)
    }
}
