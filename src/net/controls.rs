//! Lets another thread, such as the window's, steer a running host.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use tokio::sync::Notify;

#[derive(Debug)]
pub struct Controls {
    pub(super) stop: AtomicBool,
    pub(super) fill_with_bots: AtomicBool,
    pub(super) bell: Arc<Notify>,
}

impl Controls {
    /// A match that is over still says its goodbyes.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
        self.bell.notify_one();
    }

    /// Hands every seat that has no guest to a bot.
    pub fn fill_with_bots(&self) {
        self.fill_with_bots.store(true, Relaxed);
        self.bell.notify_one();
    }
}
