//! The sound thread: turns requests into voices, and holds the device only while it is needed.

use std::{
    sync::mpsc::{self, Receiver, SyncSender},
    thread,
    time::{Duration, Instant},
};

use super::{
    Request,
    device::Device,
    library::Library,
    mixer::{Mixer, Voice},
};

/// How long the device stays open after the last sound ends.
const LINGER: Duration = Duration::from_secs(4);
/// How long to go without sound before looking for a device again.
const RETRY: Duration = Duration::from_secs(15);
/// How many sounds may wait to start. More than this could not be heard anyway.
const QUEUE: usize = 256;

/// Where there is no sound device, it does nothing.
pub struct Player(SyncSender<Request>);

impl Player {
    /// Starts a thread that sleeps until the first sound, and ends when this is dropped.
    pub fn open() -> Self {
        let (requests, inbox) = mpsc::sync_channel(QUEUE);
        // A game without sound is still a game.
        let _ = thread::Builder::new().name("sound".into()).spawn(move || run(&inbox));
        Self(requests)
    }

    pub fn play(&mut self, request: Request) {
        let _ = self.0.try_send(request);
    }
}

fn run(requests: &Receiver<Request>) {
    let mut library = Library::new();
    while let Ok(first) = requests.recv() {
        let (voices, arrivals) = mpsc::sync_channel(QUEUE);
        let Some(_device) = open_device(arrivals) else {
            let retry_at = Instant::now() + RETRY;
            while next_before(requests, retry_at).is_some() {}
            continue;
        };

        let mut close_at = Instant::now();
        let mut next = Some(first);
        while let Some(request) = next {
            let voice = library.voice(request);
            close_at = close_at.max(Instant::now() + voice.time_left() + LINGER);
            let _ = voices.try_send(voice);
            next = next_before(requests, close_at);
        }
    }
}

/// The device's callback must never wait, so it owns the mixer and takes voices from a queue.
fn open_device(arrivals: Receiver<Voice>) -> Option<Device> {
    let mut mixer = Mixer::new();
    Device::open(move |out| {
        for voice in arrivals.try_iter() {
            mixer.start(voice);
        }
        mixer.fill(out);
    })
}

fn next_before(requests: &Receiver<Request>, deadline: Instant) -> Option<Request> {
    requests.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok()
}
