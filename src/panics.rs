//! For libraries that tell of bad input only by a panic.

use std::{
    panic::{self, AssertUnwindSafe},
    thread,
};

/// Runs `work`. If that panics, nothing is printed.
pub fn catch<T>(work: impl FnOnce() -> T) -> thread::Result<T> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    panic::set_hook(hook);
    result
}
