//! Ctrl-C. A process has one handler, for good, and may run many commands.

use std::{
    io::Write as _,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError, Weak,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use crate::net::program;

/// What a shell reports of a process that Ctrl-C has killed.
const INTERRUPTED: i32 = 130;

/// While one lives, the first Ctrl-C only asks its command to wind up.
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn watch() -> Self {
        let is_asked = Arc::new(AtomicBool::new(false));
        let mut watchers = watchers();
        watchers.retain(|watcher| watcher.strong_count() > 0);
        watchers.push(Arc::downgrade(&is_asked));
        install_handler();
        Self(is_asked)
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Relaxed)
    }
}

fn watchers() -> MutexGuard<'static, Vec<Weak<AtomicBool>>> {
    static WATCHERS: Mutex<Vec<Weak<AtomicBool>>> = Mutex::new(Vec::new());
    WATCHERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Has Ctrl-C take outside programs with it when it ends the process. If a program that embeds this
/// has a handler of its own, that one stays.
pub fn install_handler() {
    let _ = if is_ignored() { ctrlc::set_handler(handle) } else { ctrlc::try_set_handler(handle) };
}

fn handle() {
    let mut is_heeded = false;
    for is_asked in watchers().iter().filter_map(Weak::upgrade) {
        is_heeded |= !is_asked.swap(true, Relaxed);
    }
    if !is_heeded {
        program::kill_all_and_exit(INTERRUPTED);
    }
    let _ = std::io::stderr()
        .write_all(b"\nFinishing the matches under way. Press Ctrl-C again to stop at once.\n");
}

/// A script's background job starts with the signal ignored, which `ctrlc` takes for a handler.
#[cfg(unix)]
fn is_ignored() -> bool {
    // SAFETY: all zeroes are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGINT, std::ptr::null(), &raw mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored() -> bool {
    false
}
