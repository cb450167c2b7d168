//! Wakes a window that sleeps.

use std::{
    sync::{
        OnceLock,
        mpsc::{self, RecvTimeoutError, Sender},
    },
    time::Duration,
};

use bevy::{
    prelude::*,
    winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent},
};

static EVENT_LOOP: OnceLock<EventLoopProxy<WinitUserEvent>> = OnceLock::new();

pub fn plugin(app: &mut App) {
    let _ = EVENT_LOOP.set((**app.world().resource::<EventLoopProxyWrapper>()).clone());
}

/// Asks for a frame, from any thread.
pub fn wake() {
    if let Some(event_loop) = EVENT_LOOP.get() {
        let _ = event_loop.send_event(WinitUserEvent::WakeUp);
    }
}

/// Wakes the window after the delay that it was last set to. Bevy's own timeout will not do for a
/// delay that varies: each change of it draws a frame, which changes it again.
#[derive(Resource)]
pub struct Alarm(Sender<Duration>);

impl Default for Alarm {
    fn default() -> Self {
        let (sender, delays) = mpsc::channel();
        std::thread::spawn(move || {
            let mut delay = Duration::MAX;
            loop {
                match delays.recv_timeout(std::mem::replace(&mut delay, Duration::MAX)) {
                    Ok(next) => delay = next,
                    Err(RecvTimeoutError::Timeout) => wake(),
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
        });
        Self(sender)
    }
}

impl Alarm {
    pub fn set(&mut self, delay: Duration) {
        let _ = self.0.send(delay);
    }
}
